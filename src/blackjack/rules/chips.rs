//! Money, in whole hundredths of a chip, so that no payout is ever rounded.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Invalid;

/// The hundredths in `number`, if it is the float nearest to a whole number of them.
fn exact_hundredths(number: f64) -> Option<i64> {
    let hundredths = (number * 100.0).round();
    (hundredths / 100.0 == number).then_some(hundredths as i64)
}

/// An amount held, won or (if negative) lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Chips(i64);

impl Chips {
    pub const ZERO: Self = Self(0);
    /// The most that can be brought to a table.
    pub const MAX: Self = Self::whole(10_000_000_000_000);
    /// What breaks the bank, and so ends even a game with no goal.
    pub const BANK: Self = Self::whole(20_000_000_000_000);
    /// Above `BANK` by more than one round can win. A float still tells its hundredths apart.
    const MAX_HELD: Self = Self::whole(21_000_000_000_000);

    pub const fn whole(chips: i64) -> Self {
        Self(100 * chips)
    }

    pub const fn from_hundredths(hundredths: i64) -> Self {
        Self(hundredths)
    }

    #[inline]
    pub fn hundredths(self) -> i64 {
        self.0
    }

    /// The largest bet that these chips cover.
    #[inline]
    pub fn largest_bet(self) -> Option<Bet> {
        (self.0 >= 100).then(|| Bet((self.0 / 100).min(Bet::MAX.0.into()) as u32))
    }
}

impl TryFrom<f64> for Chips {
    type Error = Invalid;

    fn try_from(number: f64) -> Result<Self, Invalid> {
        let chips = exact_hundredths(number).map(Self);
        chips
            .filter(|chips| (Self::ZERO..=Self::MAX_HELD).contains(chips))
            .ok_or(Invalid::Chips(number))
    }
}

impl From<Chips> for f64 {
    fn from(chips: Chips) -> Self {
        chips.0 as f64 / 100.0
    }
}

impl fmt::Display for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl Add for Chips {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Chips {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Chips {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Chips {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Chips {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

/// A whole number of chips, at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Bet(u32);

impl Bet {
    pub const ONE: Self = Self(1);
    pub const TEN: Self = Self(10);
    pub const MAX: Self = Self(1_000_000_000);

    pub fn get(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn percent(self, percent: i64) -> Chips {
        Chips(i64::from(self.0) * percent)
    }

    #[inline]
    pub fn chips(self) -> Chips {
        self.percent(100)
    }
}

impl TryFrom<u64> for Bet {
    type Error = Invalid;

    fn try_from(chips: u64) -> Result<Self, Invalid> {
        let allowed = (1..=Self::MAX.0.into()).contains(&chips);
        if allowed { Ok(Self(chips as u32)) } else { Err(Invalid::Bet(chips)) }
    }
}

impl fmt::Display for Bet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a natural wins for each chip bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Payout(u16);

impl Payout {
    pub const THREE_TO_TWO: Self = Self(150);

    #[inline]
    pub fn percent(self) -> i64 {
        self.0.into()
    }
}

impl TryFrom<f64> for Payout {
    type Error = Invalid;

    fn try_from(ratio: f64) -> Result<Self, Invalid> {
        match exact_hundredths(ratio) {
            Some(percent @ 100..=300) => Ok(Self(percent as u16)),
            _ => Err(Invalid::Payout(ratio)),
        }
    }
}

impl From<Payout> for f64 {
    fn from(payout: Payout) -> Self {
        f64::from(payout.0) / 100.0
    }
}
