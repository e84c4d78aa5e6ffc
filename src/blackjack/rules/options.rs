//! The options in which casinos differ, each checked as it is made.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Invalid, Total};
use crate::base::names::{self, NameError};

/// The decks in the shoe. Infinitely many are stored as null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Option<u64>")]
pub struct Decks(Option<u8>);

impl Decks {
    pub const MAX: u8 = 100;
    pub const SIX: Self = Self(Some(6));
    pub const INFINITE: Self = Self(None);

    pub fn finite(self) -> Option<u8> {
        self.0
    }
}

impl TryFrom<Option<u64>> for Decks {
    type Error = Invalid;

    fn try_from(count: Option<u64>) -> Result<Self, Invalid> {
        match count {
            Some(count) if !(1..=Self::MAX.into()).contains(&count) => Err(Invalid::Decks(count)),
            _ => Ok(Self(count.map(|count| count as u8))),
        }
    }
}

/// The most hands that splitting may make. One forbids splitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct HandLimit(u8);

impl HandLimit {
    pub const MAX: usize = 8;
    pub const FOUR: Self = Self(4);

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

/// How many cards win without a bust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Charlie(u8);

impl Charlie {
    pub const MIN: u8 = 3;
    pub const MAX: u8 = 10;

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u64> for Charlie {
    type Error = Invalid;

    fn try_from(cards: u64) -> Result<Self, Invalid> {
        let allowed = (Self::MIN.into()..=Self::MAX.into()).contains(&cards);
        if allowed { Ok(Self(cards as u8)) } else { Err(Invalid::Charlie(cards)) }
    }
}

/// The totals that may be doubled. The ranges are of hard totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DoubleOn {
    #[serde(rename = "any")]
    Any,
    #[serde(rename = "9-11")]
    NineToEleven,
    #[serde(rename = "10-11")]
    TenOrEleven,
    #[serde(rename = "none")]
    Nothing,
}

impl DoubleOn {
    const ALL: [Self; 4] = [Self::Any, Self::NineToEleven, Self::TenOrEleven, Self::Nothing];

    pub fn name(self) -> &'static str {
        ["any", "9-11", "10-11", "none"][self as usize]
    }

    #[inline]
    pub fn allows(self, total: Total) -> bool {
        // A soft hand has at least twelve points, so it falls outside both ranges.
        match self {
            Self::Any => true,
            Self::NineToEleven => (9..=11).contains(&total.points()),
            Self::TenOrEleven => (10..=11).contains(&total.points()),
            Self::Nothing => false,
        }
    }
}

impl FromStr for DoubleOn {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let known = Self::ALL.into_iter().map(Self::name);
        Ok(Self::ALL[names::find("double_on option", name, known, &[&["none", "never"]])?])
    }
}

/// An option as users write it: off, on in the usual way, or one of its other ways by name.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    Flag(bool),
    Name(String),
}

impl Setting {
    /// Its place among `known`, whose first two are what false and true mean.
    fn place(self, kind: &'static str, known: &[&str]) -> Result<usize, NameError> {
        match self {
            Self::Flag(flag) => Ok(flag.into()),
            Self::Name(name) => {
                let synonyms: &[&[&str]] = &[&["early vs ten", "early vs 10", "early against ten"]];
                names::find(kind, &name, known.iter().copied(), synonyms)
            }
        }
    }

    fn at(place: usize, known: &[&str]) -> Self {
        if place < 2 { Self::Flag(place == 1) } else { Self::Name(known[place].into()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Setting", into = "Setting")]
pub enum Surrender {
    Never,
    /// It saves nothing against a natural.
    Late,
    Early,
    /// Early, but never against an ace.
    EarlyAgainstTen,
}

impl Surrender {
    const NAMES: &[&str] = &["none", "late", "early", "early vs ten"];
}

impl TryFrom<Setting> for Surrender {
    type Error = NameError;

    fn try_from(setting: Setting) -> Result<Self, NameError> {
        let all = [Self::Never, Self::Late, Self::Early, Self::EarlyAgainstTen];
        Ok(all[setting.place("surrender option", Self::NAMES)?])
    }
}

impl From<Surrender> for Setting {
    fn from(surrender: Surrender) -> Self {
        Self::at(surrender as usize, Surrender::NAMES)
    }
}

/// When the dealer looks for a natural before the player acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Setting", into = "Setting")]
pub enum Peek {
    Never,
    Always,
    UnderAce,
}

impl Peek {
    const NAMES: &[&str] = &["none", "ace or ten", "ace"];
}

impl TryFrom<Setting> for Peek {
    type Error = NameError;

    fn try_from(setting: Setting) -> Result<Self, NameError> {
        Ok([Self::Never, Self::Always, Self::UnderAce]
            [setting.place("peek option", Self::NAMES)?])
    }
}

impl From<Peek> for Setting {
    fn from(peek: Peek) -> Self {
        Self::at(peek as usize, Peek::NAMES)
    }
}
