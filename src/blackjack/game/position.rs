//! All that a player knows when choosing a move, and nothing more.

use serde::{Deserialize, Serialize};

use crate::blackjack::rules::{Card, Composition, Count, Hand, Move, MoveSet, Rules, Value};

/// The shoe's cards, as known to a player who has watched it since the shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracked {
    pub seen: Composition,
    /// The rest of the shoe, and any card that is face down.
    pub unseen: Composition,
}

impl Tracked {
    pub fn true_count(&self, count: &Count) -> i64 {
        count.true_count(&self.seen, &self.unseen)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub(in crate::blackjack) rules: Rules,
    pub(in crate::blackjack) hand: Hand,
    pub(in crate::blackjack) up: Card,
    pub(in crate::blackjack) tracked: Tracked,
    /// How many hands the player holds, this one included.
    pub(in crate::blackjack) hands: usize,
    /// The moves open to the hand, once any insurance is declined.
    pub(in crate::blackjack) moves: MoveSet,
    /// While insurance is on offer, the moves that the chips would still cover after taking it.
    pub(in crate::blackjack) moves_if_insured: Option<MoveSet>,
}

impl Position {
    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn up(&self) -> Card {
        self.up
    }

    pub fn tracked(&self) -> Tracked {
        self.tracked
    }

    /// The hand, the up-card and the legal moves, if the game has these rules.
    pub fn decision(&self, rules: &Rules) -> Option<(&Hand, Value, MoveSet)> {
        (self.rules == *rules).then(|| (&self.hand, self.up.value(), self.legal_moves()))
    }

    pub fn legal_moves(&self) -> MoveSet {
        match self.moves_if_insured {
            Some(_) => MoveSet::matching(|action| matches!(action, Move::Insure | Move::Decline)),
            None => self.moves,
        }
    }
}
