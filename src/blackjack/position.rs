//! All that a player knows when choosing a move, and nothing more.

use serde::{Deserialize, Serialize};

use super::{Card, Counts, Hand, Move, MoveSet, Rules};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) hand: Hand,
    pub(super) up: Card,
    /// The rest of the shoe and the hole card.
    pub(super) unseen: Counts,
    /// How many hands the player holds, this one included.
    pub(super) hands: usize,
    /// The moves open to the hand, once any insurance is declined.
    pub(super) moves: MoveSet,
    /// While insurance is on offer, the moves that the chips would still cover after taking it.
    pub(super) moves_if_insured: Option<MoveSet>,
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

    pub fn unseen(&self) -> Counts {
        self.unseen
    }

    pub fn legal_moves(&self) -> MoveSet {
        match self.moves_if_insured {
            Some(_) => MoveSet::matching(|action| matches!(action, Move::Insure | Move::Decline)),
            None => self.moves,
        }
    }
}
