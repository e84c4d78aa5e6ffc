//! The face of one die.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::DiceError;

/// What one die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Face(u8);

impl Face {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    #[inline]
    pub fn new(pips: impl Into<i128>) -> Result<Self, DiceError> {
        match pips.into() {
            pips @ 1..=6 => Ok(Self(pips as u8 - 1)),
            other => Err(DiceError::Face(other)),
        }
    }

    #[inline]
    pub const fn pips(self) -> u8 {
        self.0 + 1
    }

    /// The place in [`Face::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for Face {
    type Error = DiceError;

    fn try_from(pips: u8) -> Result<Self, DiceError> {
        Self::new(pips)
    }
}

impl From<Face> for u8 {
    fn from(face: Face) -> Self {
        face.pips()
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pips().fmt(f)
    }
}
