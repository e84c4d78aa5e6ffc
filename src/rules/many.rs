//! Scoring rolls in bulk.

use thiserror::Error;

use super::{BoxId, Rules};
use crate::dice::{Combo, DiceError, Face, MAX_DICE};

#[derive(Debug, Error, PartialEq, Eq)]
#[error("row {row}: {source}")]
pub struct RowError {
    pub row: usize,
    pub source: DiceError,
}

impl Rules {
    /// Scores each run of [`Rules::dice`] faces, in `only` that box or else in each box in turn.
    pub fn score_many<T: Copy + Into<i128>>(
        &self,
        faces: &[T],
        only: Option<BoxId>,
        scores: &mut [i32],
    ) -> Result<(), RowError> {
        // A loop for each number of dice, so that the compiler can unroll it.
        let loops: [_; MAX_DICE] = [
            Self::score_rows::<T, 1>,
            Self::score_rows::<T, 2>,
            Self::score_rows::<T, 3>,
            Self::score_rows::<T, 4>,
            Self::score_rows::<T, 5>,
            Self::score_rows::<T, 6>,
        ];
        loops[self.dice() - 1](self, faces, only, scores)
    }

    fn score_rows<T: Copy + Into<i128>, const DICE: usize>(
        &self,
        faces: &[T],
        only: Option<BoxId>,
        scores: &mut [i32],
    ) -> Result<(), RowError> {
        let roll_points = |row: usize, pips: &[T; DICE]| {
            let mut faces = [Face::ALL[0]; DICE];
            for (face, &pips) in faces.iter_mut().zip(pips) {
                *face = Face::new(pips).map_err(|source| RowError { row, source })?;
            }
            Ok(&self.points[Combo::of(faces).index() - Combo::indices(DICE).start])
        };
        let rows = faces.as_chunks::<DICE>().0.iter().enumerate();
        if let Some(id) = only {
            for ((row, pips), score) in rows.zip(scores) {
                *score = roll_points(row, pips)?[id.index()].into();
            }
        } else {
            for ((row, pips), scores) in rows.zip(scores.chunks_exact_mut(self.boxes().len())) {
                for (score, &points) in scores.iter_mut().zip(roll_points(row, pips)?) {
                    *score = points.into();
                }
            }
        }
        Ok(())
    }
}
