//! How a finished hand fares against the dealer.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Rules, Total};

/// All that matters about a finished hand, in order of strength: bust, its points, a Charlie or
/// a natural.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Showing(u8);

impl Showing {
    pub const BUST: Self = Self(0);
    pub const CHARLIE: Self = Self(22);
    pub const NATURAL: Self = Self(23);

    /// A hand that counts only for its points.
    #[inline]
    pub fn of_total(total: Total) -> Self {
        if total.is_bust() { Self::BUST } else { Self(total.points()) }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::BUST.0..=Self::NATURAL.0).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether the dealer has to draw to settle a player who shows this.
    pub fn is_live(self) -> bool {
        Self::BUST < self && self < Self::CHARLIE
    }

    /// How a player who shows this fares.
    pub fn against(self, dealer: Self) -> Outcome {
        match (self.cmp(&dealer), self) {
            (_, Self::BUST) => Outcome::Bust,
            (Ordering::Greater, Self::NATURAL) => Outcome::Blackjack,
            (Ordering::Greater, Self::CHARLIE) => Outcome::Charlie,
            (Ordering::Greater, _) => Outcome::Win,
            (Ordering::Equal, _) => Outcome::Push,
            (Ordering::Less, _) => Outcome::Lose,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Blackjack,
    Charlie,
    Win,
    Push,
    Lose,
    Bust,
    Surrender,
}

impl Outcome {
    /// A natural takes the whole bet, unless the surrender is early.
    pub fn of_surrender(is_early: bool, dealer: Showing) -> Self {
        if dealer == Showing::NATURAL && !is_early { Self::Lose } else { Self::Surrender }
    }

    pub fn name(self) -> &'static str {
        ["blackjack", "charlie", "win", "push", "lose", "bust", "surrender"][self as usize]
    }

    /// The winnings, in percent of the stake.
    #[inline]
    pub fn percent(self, rules: &Rules) -> i64 {
        [rules.payout.percent(), 100, 100, 0, -100, -100, -50][self as usize]
    }
}
