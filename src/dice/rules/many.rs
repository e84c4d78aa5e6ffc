//! Scoring rolls in bulk.
//!
//! A roll's faces, read as a number in base 6, index a table of rolls. All faces are checked
//! first, in a pass of its own that the compiler can vectorise, so the scoring has no branches.

use std::sync::OnceLock;

use seq_macro::seq;
use thiserror::Error;

use super::{BoxId, Rules};
use crate::dice::roll::{Combo, DiceError, Face, MAX_DICE};

#[derive(Debug, Error, PartialEq, Eq)]
#[error("row {row}: {source}")]
pub struct RowError {
    pub row: usize,
    pub source: DiceError,
}

/// Any integer type.
pub trait Pips: Copy + Ord + Into<i128> {}

impl<T: Copy + Ord + Into<i128>> Pips for T {}

/// The faces of some rolls, in either order that arrays come in.
#[derive(Clone, Copy, Debug)]
pub enum Faces<'a, T> {
    /// One roll after another.
    Rows(&'a [T]),
    /// For each die, its face in every roll.
    Columns(&'a [&'a [T]]),
}

/// For each way that `dice` dice can fall, the place of that roll among all of its size.
fn rolls_in_order(dice: usize) -> &'static [u16] {
    static TABLES: [OnceLock<Vec<u16>>; MAX_DICE] = [const { OnceLock::new() }; MAX_DICE];
    TABLES[dice - 1].get_or_init(|| {
        let one_more = |rolls: Vec<Combo>, _| {
            rolls.into_iter().flat_map(|roll| Face::ALL.map(|face| roll.plus([face]))).collect()
        };
        let rolls = (0..dice).fold(vec![Combo::EMPTY], one_more).into_iter();
        rolls.map(|roll| (roll.index() - Combo::indices(dice).start) as u16).collect()
    })
}

/// Finds the first face that no die shows, with `per_row` faces in each row.
fn check<T: Pips>(faces: &[T], per_row: usize) -> Result<(), RowError> {
    let Some(&first) = faces.first() else { return Ok(()) };
    let (low, high) =
        faces.iter().fold((first, first), |(low, high), &pips| (low.min(pips), high.max(pips)));
    if Face::new(low).and(Face::new(high)).is_ok() {
        return Ok(());
    }
    faces.iter().enumerate().try_for_each(|(place, &pips)| {
        Face::new(pips).map(drop).map_err(|source| RowError { row: place / per_row, source })
    })
}

#[inline(always)]
fn append_digit<T: Pips>(number: u16, pips: &T) -> u16 {
    number * 6 + ((*pips).into() as u16 - 1)
}

fn number_rows<T: Pips, const DICE: usize>(faces: &[T], numbers: &mut [u16]) {
    for (number, roll) in numbers.iter_mut().zip(faces.as_chunks::<DICE>().0) {
        *number = roll.iter().fold(0, append_digit);
    }
}

impl Rules {
    /// Scores each roll in `only` that box, or else in each box in turn.
    pub fn score_many<T: Pips>(
        &self,
        faces: Faces<'_, T>,
        only: Option<BoxId>,
        scores: &mut [i32],
    ) -> Result<(), RowError> {
        let per_roll = if only.is_some() { 1 } else { self.boxes().len() };
        let mut numbers = vec![0; scores.len() / per_roll];
        match faces {
            Faces::Rows(faces) => {
                check(faces, self.dice())?;
                // A loop for each number of dice, so that the compiler can unroll it.
                seq!(DICE in 1..=6 {
                    if self.dice() == DICE {
                        number_rows::<T, DICE>(faces, &mut numbers);
                    }
                });
            }
            Faces::Columns(columns) => {
                let errors = columns.iter().filter_map(|column| check(column, 1).err());
                errors.min_by_key(|error| error.row).map_or(Ok(()), Err)?;
                for column in columns {
                    for (number, pips) in numbers.iter_mut().zip(*column) {
                        *number = append_digit(*number, pips);
                    }
                }
            }
        }
        self.look_up(&numbers, only, scores);
        Ok(())
    }

    fn look_up(&self, numbers: &[u16], only: Option<BoxId>, scores: &mut [i32]) {
        let rolls = rolls_in_order(self.dice());
        let row = |&roll: &u16| &self.points[usize::from(roll)];
        if let Some(id) = only {
            let column = || rolls.iter().map(|roll| row(roll)[id.index()]).collect();
            let points = self.points_in_order[id.index()].get_or_init(column);
            for (score, &number) in scores.iter_mut().zip(numbers) {
                *score = points[usize::from(number)].into();
            }
        } else {
            let points = numbers.iter().map(|&number| row(&rolls[usize::from(number)]));
            for (scores, points) in scores.chunks_exact_mut(self.boxes().len()).zip(points) {
                for (score, &points) in scores.iter_mut().zip(points) {
                    *score = points.into();
                }
            }
        }
    }
}
