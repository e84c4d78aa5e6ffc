//! Which rolls fit a lower box, and what they earn there.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::dice::roll::{Combo, Dice, Face, MAX_DICE};

/// As many as there are different rolls.
pub(super) const MAX_LISTED_ROLLS: usize = Combo::COUNT - Combo::indices(MAX_DICE).start;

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
    /// The dice hold one of these.
    Rolls(Vec<Dice>),
    AllAlike,
    /// The dice add up to between the first and the second.
    Sum(Points, Points),
    /// Several at once, in the order of [`Pattern::KEYS`]. The first says which dice are matched.
    Each(Vec<Pattern>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Fixed(Points),
    AllDice,
    AllDicePlus(Points),
    /// The sum of the dice that make the pattern, as high as it can be.
    MatchedDice,
}

impl Reward {
    pub(super) fn points(self, roll: Combo, matched: Points) -> Points {
        match self {
            Self::Fixed(points) => points,
            Self::AllDice => roll.sum(),
            Self::AllDicePlus(more) => roll.sum().saturating_add(more),
            Self::MatchedDice => matched,
        }
    }
}

impl Pattern {
    /// What a rule file calls each pattern.
    pub(super) const KEYS: [&str; 8] =
        ["groups", "groups_or_alike", "run", "straight", "rolls", "all_alike", "sum", "any_dice"];

    /// The place in [`Pattern::KEYS`].
    pub(super) fn rank(&self) -> Option<usize> {
        match self {
            Self::Groups(_) => Some(0),
            Self::GroupsOrAlike(_) => Some(1),
            Self::Run(_) => Some(2),
            Self::Straight(..) => Some(3),
            Self::Rolls(_) => Some(4),
            Self::AllAlike => Some(5),
            Self::Sum(..) => Some(6),
            Self::Any => Some(7),
            Self::Each(_) => None,
        }
    }

    /// Files can hold anything, so a pattern is checked before it is used.
    pub(super) fn is_sound(&self) -> bool {
        let fits = |size: usize| (1..=MAX_DICE).contains(&size);
        match self {
            Self::Any | Self::AllAlike => true,
            Self::Groups(sizes) | Self::GroupsOrAlike(sizes) => {
                fits(sizes.len())
                    && sizes.iter().all(|&size| fits(size.into()))
                    && sizes.is_sorted_by(|a, b| a >= b)
            }
            Self::Run(length) => fits(usize::from(*length)),
            Self::Straight(low, high) => low <= high,
            Self::Rolls(rolls) => {
                (1..=MAX_LISTED_ROLLS).contains(&rolls.len())
                    && rolls.iter().all(|roll| fits(roll.len()))
            }
            Self::Sum(low, high) => low <= high,
            Self::Each(parts) => {
                parts.len() > 1
                    && parts.iter().all(|part| part.rank().is_some() && part.is_sound())
                    && parts.is_sorted_by(|a, b| a.rank() < b.rank())
            }
        }
    }

    /// The sum of the dice that make the pattern, if `roll` has it.
    pub(super) fn matched(&self, roll: Combo) -> Option<Points> {
        let held = |part: Combo| roll.contains(part).then(|| part.sum());
        let in_a_row = |faces: &[Face]| held(Combo::of(faces.iter().copied()));
        let all_if = |fits: bool| fits.then(|| roll.sum());
        match self {
            Self::Any => all_if(true),
            Self::Groups(sizes) => best_groups(roll, sizes),
            Self::GroupsOrAlike(sizes) => best_groups(roll, sizes).or(Self::AllAlike.matched(roll)),
            Self::Run(length) => Face::ALL.windows((*length).into()).rev().find_map(in_a_row),
            Self::Straight(low, high) => in_a_row(&Face::ALL[low.index()..=high.index()]),
            Self::Rolls(rolls) => rolls.iter().filter_map(|part| held(part.combo())).max(),
            Self::AllAlike => all_if(roll.alike().is_some()),
            Self::Sum(low, high) => all_if((*low..=*high).contains(&roll.sum())),
            Self::Each(parts) => parts.iter().rev().try_fold(0, |_, part| part.matched(roll)),
        }
    }

    /// The sum of as many of a joker's equal dice as the pattern takes.
    pub(super) fn joker_sum(&self, roll: Combo) -> Points {
        let dice = roll.size() as Points;
        match self {
            Self::Groups(sizes) => roll.sum() / dice * dice.min(sizes.iter().sum::<u8>().into()),
            Self::Each(parts) => parts[0].joker_sum(roll),
            _ => roll.sum(),
        }
    }
}

/// Giving each group in turn the highest face that can fill it is best, as the largest go first.
fn best_groups(roll: Combo, sizes: &[u8]) -> Option<Points> {
    let mut counts = roll.counts();
    sizes.iter().try_fold(0, |sum, &size| {
        let face = Face::ALL.into_iter().rfind(|face| counts[face.index()] >= size)?;
        counts[face.index()] = 0;
        Some(sum + Points::from(size * face.pips()))
    })
}
