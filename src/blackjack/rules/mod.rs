//! Cards, chips and a casino's options. [`Shape`] says which moves they allow and [`Showing`] who
//! wins, for the table, the solver and the simulator alike.

mod card;
mod chips;
mod composition;
mod count;
mod describe;
mod error;
mod hand;
mod moves;
mod options;
mod outcome;

use serde::{Deserialize, Serialize};

pub use self::card::{Card, CardName, Rank, Suit, Value};
pub use self::chips::{Bet, Chips, Payout};
pub use self::composition::Composition;
pub use self::count::{Count, TrueCount};
pub use self::error::{Illegal, Invalid};
pub use self::hand::{Hand, Shape, Total};
pub use self::moves::{Move, MoveSet};
pub use self::options::{Charlie, Decks, DoubleOn, HandLimit, Peek, Setting, Surrender};
pub use self::outcome::{Outcome, Showing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub decks: Decks,
    pub hit_soft_17: bool,
    pub double_after_split: bool,
    pub double_on: DoubleOn,
    pub max_hands: HandLimit,
    pub resplit_aces: bool,
    pub surrender: Surrender,
    pub insurance: bool,
    pub peek: Peek,
    pub payout: Payout,
    #[serde(default)]
    pub hit_split_aces: bool,
    #[serde(default)]
    pub double_split_aces: bool,
    #[serde(default)]
    pub double_any_cards: bool,
    #[serde(default)]
    pub charlie: Option<Charlie>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            decks: Decks::SIX,
            hit_soft_17: false,
            double_after_split: true,
            double_on: DoubleOn::Any,
            max_hands: HandLimit::FOUR,
            resplit_aces: false,
            surrender: Surrender::Never,
            insurance: true,
            peek: Peek::Always,
            payout: Payout::THREE_TO_TWO,
            hit_split_aces: false,
            double_split_aces: false,
            double_any_cards: false,
            charlie: None,
        }
    }
}

impl Rules {
    #[inline]
    pub fn dealer_hits(&self, total: Total) -> bool {
        total.points() < 17 + u8::from(self.hit_soft_17 & total.is_soft())
    }

    /// Whether a natural under this up-card ends the round before any hand is played.
    #[inline]
    pub fn peeks_under(&self, up: Value) -> bool {
        match self.peek {
            Peek::Always => up.partner().is_some(),
            Peek::UnderAce => up == Value::ACE,
            Peek::Never => false,
        }
    }

    /// Whether a surrender saves half the bet even from a natural. Any peek then waits for it.
    #[inline]
    pub fn surrenders_early(&self, up: Value) -> bool {
        match self.surrender {
            Surrender::Early => true,
            Surrender::EarlyAgainstTen => up != Value::ACE,
            Surrender::Never | Surrender::Late => false,
        }
    }

    /// Whether a hand of this many cards wins if it is not bust.
    #[inline]
    pub fn is_charlie(&self, cards: u8) -> bool {
        self.charlie.is_some_and(|charlie| cards >= charlie.get())
    }
}
