//! Why the solver has no answer.

use thiserror::Error;

use super::{Row, Spread, Supply};
use crate::base::job::JobError;
use crate::blackjack::rules::{Bet, Invalid, Move, Value};

/// A question about a shoe, a hand or a strategy that has no answer.
#[derive(Debug, Error, PartialEq)]
pub enum Unanswerable {
    #[error(transparent)]
    Job(#[from] JobError),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("a shoe can hold at most {} cards of one value", Supply::MAX_COUNT)]
    ShoeTooLarge,
    #[error(
        "the shoe is too small: its {cards} cards might not finish a round of up to {hands} {}",
        if *hands == 1 { "hand" } else { "hands; add cards, or lower max_hands" }
    )]
    ShoeTooSmall { cards: u32, hands: usize },
    #[error("a hand needs at least two cards")]
    TooFewCards,
    #[error("the hand is bust at {0}, so it has no move")]
    Bust(u8),
    #[error("a hand of {0} cards has won as a Charlie, so it cannot hold more")]
    PastCharlie(u8),
    #[error("that takes {needed} of the card {}, but the shoe holds {held}", value.name())]
    NotInShoe { value: Value, needed: u32, held: u32 },
    #[error("the hole card must make a natural, so the peek ends the round before any move")]
    CertainNatural,
    #[error("this is for other rules than the table's; make one from Solver(table.rules)")]
    OtherRules,
    #[error("the chart's shoe cannot deal this hand against this up-card")]
    NotInChart,
    #[error("{0:?} is no row of a chart; write \"hard 16\", \"soft 18\" or a pair such as \"8-8\"")]
    NotARow(String),
    #[error("this chart has no row {0}")]
    NoSuchRow(Row),
    #[error("{0:?} is no entry of a chart; write a move, or H, S, P, Dh, Ds, Rh, Rs or Rp")]
    NotAnEntry(String),
    #[error("these rules do not let {row} {action} against {}", up.name())]
    NotAllowed { row: Row, up: Value, action: Move },
    #[error("there are two indices for whether to {action} with {row} against {}", up.name())]
    TwoIndices { row: Row, up: Value, action: Move },
    #[error("a bet must be from 0 to {max} units in steps of 0.01, not {0:?}", max = Spread::MAX)]
    Units(f64),
    #[error("these bets never stake anything")]
    NoBets,
    #[error("indices, and bets that vary, need a count: pass one such as count=HI_LO")]
    NoCount,
    #[error("there is nothing to count when {0}")]
    NothingToCount(&'static str),
    #[error("bets can be planned for a goal of at most {} chips", Bet::MAX)]
    GoalTooFar,
    #[error("the plan is for another minimum bet or goal")]
    OtherStakes,
}
