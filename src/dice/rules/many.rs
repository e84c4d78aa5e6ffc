//! Scoring rolls in bulk.
//!
//! A roll's faces, read as a number in base 6, index a table of rolls. All faces are checked
//! first, in passes that the compiler can vectorise, so the scoring has no branches.

use std::ops::BitOr;
use std::sync::OnceLock;

use thiserror::Error;

use super::{BoxId, Rules};
use crate::dice::roll::{Combo, DiceError, Face, MAX_DICE};

const WORD: usize = size_of::<u64>();

#[derive(Debug, Error, PartialEq, Eq)]
#[error("row {row}: {source}")]
pub struct RowError {
    pub row: usize,
    pub source: DiceError,
}

/// Any integer type.
pub trait Pips: Copy + BitOr<Output = Self> + Into<i128> {}

impl<T: Copy + BitOr<Output = T> + Into<i128>> Pips for T {}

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

/// Each face less one, then room to read a word from any; or else the first face that no die
/// shows, with `per_row` faces in each row.
fn digits<T: Pips>(faces: &[T], per_row: usize) -> Result<Vec<u8>, RowError> {
    let mut digits = Vec::with_capacity(faces.len() + WORD);
    digits.extend(faces.iter().map(|&pips| (pips.into() as u8).wrapping_sub(1)));
    let bits = faces.iter().copied().reduce(T::bitor).map_or(0, T::into);
    if !(0..8).contains(&bits) || digits.iter().fold(0, |most, &digit| digit.max(most)) > 5 {
        faces.iter().enumerate().try_for_each(|(place, &pips)| {
            Face::new(pips).map(drop).map_err(|source| RowError { row: place / per_row, source })
        })?;
    }
    digits.extend([0; WORD]);
    Ok(digits)
}

/// Reads each row of digits as one word. Digit by digit, the compiler makes poor vector code.
fn number_rows(digits: &[u8], dice: usize, numbers: &mut [u16]) {
    for (number, row) in numbers.iter_mut().zip(digits.windows(WORD).step_by(dice)) {
        let word = u64::from_le_bytes(row.try_into().expect("a window is a word"));
        let six_digits = word << (8 * (MAX_DICE - dice));
        let three_pairs = (six_digits * 6 + (six_digits >> 8)) & 0x00ff_00ff_00ff;
        *number = (three_pairs.wrapping_mul((36 * 36) << 32 | 36 << 16 | 1) >> 32) as u16;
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
                number_rows(&digits(faces, self.dice())?, self.dice(), &mut numbers)
            }
            Faces::Columns(columns) => {
                let mut columns: Vec<_> = columns.iter().map(|column| digits(column, 1)).collect();
                // The earliest bad row comes first; good columns keep their order.
                columns.sort_by_key(|column| {
                    column.as_ref().err().map_or(usize::MAX, |error| error.row)
                });
                for column in columns {
                    for (number, digit) in numbers.iter_mut().zip(column?) {
                        *number = *number * 6 + u16::from(digit);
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
