//! The chips that a game begins with, and those that end it.

use serde::{Deserialize, Serialize};

use crate::blackjack::rules::{Bet, Chips, Invalid};

/// What the player starts with, and what ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    pub chips: Chips,
    pub min_bet: Bet,
    #[serde(deserialize_with = "Option::deserialize")] // May be null, but not missing.
    pub goal: Option<Chips>,
}

impl Stakes {
    pub const USUAL: Self =
        Self { chips: Chips::whole(100), min_bet: Bet::TEN, goal: Some(Chips::whole(200)) };

    /// Refuses stakes past the limit, and a game that would be over before it began.
    pub fn check(&self) -> Result<(), Invalid> {
        let Self { chips, min_bet, goal } = *self;
        let most = chips.max(goal.unwrap_or_default());
        if most > Chips::MAX {
            return Err(Invalid::Chips(most.into()));
        }
        match (self.status(chips), goal) {
            (Status::Lost, _) => Err(Invalid::ChipsBelowMinimum { chips, min_bet }),
            (Status::Won, Some(goal)) => Err(Invalid::GoalReached { goal, chips }),
            _ => Ok(()),
        }
    }

    /// The goal, for work that needs one, of stakes that pass [`Self::check`].
    pub fn checked_goal(&self) -> Result<Chips, Invalid> {
        match self.check() {
            Err(Invalid::GoalReached { goal, chips }) => {
                Err(Invalid::NothingToReach { goal, chips })
            }
            checked => checked.and(self.goal.ok_or(Invalid::NoGoal)),
        }
    }

    /// The state of the game for a player who has `chips` between rounds.
    #[inline]
    pub fn status(&self, chips: Chips) -> Status {
        if chips < self.min_bet.chips() {
            Status::Lost
        } else if chips >= self.goal.unwrap_or(Chips::BANK) {
            Status::Won
        } else {
            Status::Playing
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["playing", "won", "lost"][self as usize]
    }
}
