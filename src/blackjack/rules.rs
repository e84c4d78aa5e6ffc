//! The options in which casinos differ.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Invalid, Payout, Total};
use crate::base::names::{self, NameError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub decks: Decks,
    pub hit_soft_17: bool,
    pub double_after_split: bool,
    pub double_on: DoubleOn,
    pub max_hands: HandLimit,
    pub resplit_aces: bool,
    /// Late surrender: it saves nothing against a natural.
    pub surrender: bool,
    pub insurance: bool,
    /// Whether the dealer looks for a natural before the player acts.
    pub peek: bool,
    pub payout: Payout,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            decks: Decks(6),
            hit_soft_17: false,
            double_after_split: true,
            double_on: DoubleOn::Any,
            max_hands: HandLimit(4),
            resplit_aces: false,
            surrender: false,
            insurance: true,
            peek: true,
            payout: Payout::THREE_TO_TWO,
        }
    }
}

impl Rules {
    #[inline]
    pub fn dealer_hits(&self, total: Total) -> bool {
        total.points() < 17 + u8::from(self.hit_soft_17 & total.is_soft())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Decks(u8);

impl Decks {
    pub const MAX: u8 = 100;

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u64> for Decks {
    type Error = Invalid;

    fn try_from(count: u64) -> Result<Self, Invalid> {
        let allowed = (1..=Self::MAX.into()).contains(&count);
        if allowed { Ok(Self(count as u8)) } else { Err(Invalid::Decks(count)) }
    }
}

/// The most hands that splitting may make. One forbids splitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct HandLimit(u8);

impl HandLimit {
    pub const MAX: usize = 8;

    pub fn get(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u64> for HandLimit {
    type Error = Invalid;

    fn try_from(count: u64) -> Result<Self, Invalid> {
        let allowed = (1..=Self::MAX as u64).contains(&count);
        if allowed { Ok(Self(count as u8)) } else { Err(Invalid::HandLimit(count)) }
    }
}

/// The two-card hands that may be doubled. The ranges are of hard totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DoubleOn {
    #[serde(rename = "any")]
    Any,
    #[serde(rename = "9-11")]
    NineToEleven,
    #[serde(rename = "10-11")]
    TenOrEleven,
}

impl DoubleOn {
    const ALL: [Self; 3] = [Self::Any, Self::NineToEleven, Self::TenOrEleven];

    pub fn name(self) -> &'static str {
        ["any", "9-11", "10-11"][self as usize]
    }

    pub fn allows(self, total: Total) -> bool {
        // A soft hand has at least twelve points, so it falls outside both ranges.
        match self {
            Self::Any => true,
            Self::NineToEleven => (9..=11).contains(&total.points()),
            Self::TenOrEleven => (10..=11).contains(&total.points()),
        }
    }
}

impl FromStr for DoubleOn {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let known = Self::ALL.into_iter().map(Self::name);
        Ok(Self::ALL[names::find("double_on option", name, known, &[])?])
    }
}
