//! What a player can do once the cards are dealt.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::names::{self, NameError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    Hit,
    Stand,
    Double,
    Split,
    Surrender,
    Insure,
    /// Turn insurance down.
    Decline,
}

impl Move {
    pub const ALL: [Self; 7] = [
        Self::Hit,
        Self::Stand,
        Self::Double,
        Self::Split,
        Self::Surrender,
        Self::Insure,
        Self::Decline,
    ];
    pub const SYNONYMS: &[&[&str]] =
        &[&["double", "double down"], &["stand", "stay"], &["insure", "insurance"]];

    pub fn name(self) -> &'static str {
        ["hit", "stand", "double", "split", "surrender", "insure", "decline"][self as usize]
    }
}

impl FromStr for Move {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let known = Self::ALL.into_iter().map(Self::name);
        Ok(Self::ALL[names::find("move", name, known, Self::SYNONYMS)?])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveSet(u8);

impl MoveSet {
    /// The moves that pass a test.
    pub fn matching(test: impl Fn(Move) -> bool) -> Self {
        Self(Move::ALL.into_iter().map(|action| u8::from(test(action)) << action as u8).sum())
    }

    pub fn without(self, action: Move) -> Self {
        Self(self.0 & !(1 << action as u8))
    }

    #[inline]
    pub fn contains(self, action: Move) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&action| self.contains(action))
    }
}
