//! A box of the scorecard as data.

use serde::{Deserialize, Serialize};

use super::spec::is_default;
use super::{Fault, Pattern, Points, Reward};
use crate::dice::roll::{Combo, Face};

/// One box of the scorecard, apart from any particular rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Category {
    pub name: String,
    pub scoring: Scoring,
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_roll: FirstRoll,
    /// The name of a box that must hold points before this one scores any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: Option<String>,
    /// Whether it counts toward the upper bonus. Unless this is stated, the sum of a face does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upper: Option<bool>,
    /// It stands in for no built-in box, whatever it is called or scores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plain: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Scoring {
    /// The sum of one face.
    Upper(Face),
    Lower {
        pattern: Pattern,
        reward: Reward,
    },
    /// A user's own: the points of every roll of `dice` dice, in the order of [`Combo`].
    Table {
        dice: usize,
        points: Vec<Points>,
        description: String,
    },
}

/// The reward for scoring in a box, on the dice's own merits, with a turn's first roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FirstRoll {
    /// So many more in the box.
    Points(Points),
    /// A game of several players is won at once.
    Win,
}

impl FirstRoll {
    pub const NOTHING: Self = Self::Points(0);
}

impl Default for FirstRoll {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl Category {
    pub fn new(name: impl Into<String>, scoring: Scoring) -> Self {
        let (name, first_roll) = (name.into(), FirstRoll::NOTHING);
        Self { name, scoring, first_roll, requires: None, upper: None, plain: false }
    }

    pub fn is_upper(&self) -> bool {
        self.upper.unwrap_or(matches!(self.scoring, Scoring::Upper(_)))
    }

    /// Whether it can score rolls of so many dice, as a table can only those that it was made for.
    pub(super) fn is_for(&self, size: usize) -> bool {
        match &self.scoring {
            Scoring::Table { dice, points, .. } => {
                *dice == size && points.len() == Combo::of_size(size).len()
            }
            _ => true,
        }
    }

    /// Makes the rolls that score in the box earn `new`.
    pub(super) fn reprice(&mut self, new: Reward) -> Result<(), Fault> {
        match &mut self.scoring {
            Scoring::Upper(_) => return Err(Fault::NoPrice(self.name.clone())),
            Scoring::Lower { reward, .. } => *reward = new,
            Scoring::Table { .. } if new == Reward::MatchedDice => {
                return Err(Fault::NoPattern(self.name.clone()));
            }
            Scoring::Table { dice, points, .. } => {
                for (roll, points) in Combo::of_size(*dice).zip(points).filter(|(_, old)| **old > 0)
                {
                    *points = new.points(roll, 0);
                }
            }
        }
        Ok(())
    }
}

impl Scoring {
    /// What `roll` earns; as a joker, it fits every pattern.
    pub(super) fn points(&self, roll: Combo, joker: bool) -> Points {
        match self {
            Self::Upper(face) => Points::from(face.pips() * roll.count(*face)),
            Self::Table { dice, points, .. } => points[roll.index() - Combo::indices(*dice).start],
            Self::Lower { pattern, reward } => {
                let matched =
                    pattern.matched(roll).or_else(|| joker.then(|| pattern.joker_sum(roll)));
                matched.map_or(0, |matched| reward.points(roll, matched))
            }
        }
    }
}
