//! Dice as they lie, dice as unordered combinations, and throwing them.

mod combo;
mod face;
mod row;
mod throw;

pub use combo::Combo;
pub use face::Face;
pub use row::{Dice, Places};
use thiserror::Error;
pub use throw::{Completions, Throw, Throws};

pub const MAX_DICE: usize = 6;
pub const MAX_ROLLS: u8 = 10;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum DiceError {
    #[error("a die shows 1 to 6, not {0}")]
    Face(i128),
    #[error("there can be at most {MAX_DICE} dice, not {0}")]
    TooMany(usize),
    #[error("these rules use {expected} {}, not {found}", if *expected == 1 { "die" } else { "dice" })]
    Count { expected: usize, found: usize },
    #[error("position {place} is out of range: the dice are at positions 0 to {}", dice - 1)]
    Place { place: usize, dice: usize },
    #[error("position {0} is given twice")]
    RepeatedPlace(usize),
}
