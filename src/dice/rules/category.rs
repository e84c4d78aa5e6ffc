//! A category as data: which rolls fit it, and what they earn.

use serde::{Deserialize, Serialize};

use super::Points;
use super::spec::is_default;
use crate::dice::roll::{Combo, Face, MAX_DICE};

/// One box of the scorecard, apart from any particular rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Category {
    pub name: String,
    pub scoring: Scoring,
    /// Whether it counts toward the upper bonus. The sum of a face always does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upper: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_roll: FirstRoll,
    /// The name of a box that must hold points before this one scores any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: Option<String>,
}

impl Category {
    pub fn new(name: impl Into<String>, scoring: Scoring) -> Self {
        let first_roll = FirstRoll::NOTHING;
        Self { name: name.into(), scoring, upper: false, first_roll, requires: None }
    }

    pub fn is_upper(&self) -> bool {
        self.upper || matches!(self.scoring, Scoring::Upper(_))
    }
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

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Scoring {
    /// The sum of one face, which counts toward the upper bonus.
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

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Any,
    /// Groups of at least these sizes, largest first, each of a different face.
    Groups(Vec<u8>),
    /// The same, or all dice alike.
    GroupsOrAlike(Vec<u8>),
    /// This many faces in a row.
    Run(u8),
    /// Every face from the first to the second.
    Straight(Face, Face),
    AllAlike,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Fixed(Points),
    AllDice,
    /// The sum of the dice in the pattern's groups, as high as it can be.
    MatchedDice,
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
                matched.map_or(0, |matched| match reward {
                    Reward::Fixed(points) => *points,
                    Reward::AllDice => roll.sum(),
                    Reward::MatchedDice => matched,
                })
            }
        }
    }
}

impl Pattern {
    /// Stored rules can hold anything, so they are checked before they are used.
    pub(super) fn is_sound(&self) -> bool {
        let fits = |size: &u8| (1..=MAX_DICE).contains(&usize::from(*size));
        match self {
            Self::Any | Self::AllAlike => true,
            Self::Groups(sizes) | Self::GroupsOrAlike(sizes) => {
                (1..=MAX_DICE).contains(&sizes.len())
                    && sizes.iter().all(fits)
                    && sizes.is_sorted_by(|a, b| a >= b)
            }
            Self::Run(length) => fits(length),
            Self::Straight(low, high) => low <= high,
        }
    }

    /// The sum of the dice that make the pattern, if `roll` has it.
    fn matched(&self, roll: Combo) -> Option<Points> {
        let counts = roll.counts();
        let all_show = |counts: &[u8]| counts.iter().all(|&count| count > 0);
        let fits = match self {
            Self::Groups(sizes) => return best_groups(counts, sizes),
            Self::GroupsOrAlike(sizes) => {
                roll.alike().is_some() || best_groups(counts, sizes).is_some()
            }
            Self::Any => true,
            Self::Run(length) => counts.windows(usize::from(*length)).any(all_show),
            Self::Straight(low, high) => all_show(&counts[low.index()..=high.index()]),
            Self::AllAlike => roll.alike().is_some(),
        };
        fits.then(|| roll.sum())
    }

    /// The sum of as many of a joker's equal dice as the pattern takes.
    fn joker_sum(&self, roll: Combo) -> Points {
        let dice = roll.size() as Points;
        match self {
            Self::Groups(sizes) => roll.sum() / dice * dice.min(sizes.iter().sum::<u8>().into()),
            _ => roll.sum(),
        }
    }
}

/// Giving each group in turn the highest face that can fill it is best, as the largest go first.
fn best_groups(mut counts: [u8; 6], sizes: &[u8]) -> Option<Points> {
    sizes.iter().try_fold(0, |sum, &size| {
        let face = Face::ALL.into_iter().rfind(|face| counts[face.index()] >= size)?;
        counts[face.index()] = 0;
        Some(sum + Points::from(size * face.pips()))
    })
}
