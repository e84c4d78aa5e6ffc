//! What the rules remember of a card, and what filling a box does to it.

use std::ops::{AddAssign, Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{BoxSet, Points};

/// All that the rest of a player's game depends on, between turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub filled: BoxSet,
    /// Which of [`Rules::watched_boxes`](super::Rules::watched_boxes) hold more than 0.
    pub holding: BoxSet,
    pub upper_total: u16,
    /// Rolls left over from earlier turns.
    pub saved_rolls: u8,
}

/// Points on a card that are in no box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// Earned by the upper total.
    Upper,
    /// Earned by a roll, in whichever box it goes.
    Extra,
}

impl Bonus {
    pub const ALL: [Self; 2] = [Self::Upper, Self::Extra];

    pub fn name(self) -> &'static str {
        match self {
            Self::Upper => "upper bonus",
            Self::Extra => "extra bonus",
        }
    }
}

/// A number for each [`Bonus`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bonuses<T = Points>(pub [T; Bonus::ALL.len()]);

impl Bonuses {
    #[inline]
    pub fn total(self) -> Points {
        self.0.iter().sum()
    }
}

impl<T> Index<Bonus> for Bonuses<T> {
    type Output = T;

    #[inline]
    fn index(&self, bonus: Bonus) -> &T {
        &self.0[bonus as usize]
    }
}

impl<T> IndexMut<Bonus> for Bonuses<T> {
    #[inline]
    fn index_mut(&mut self, bonus: Bonus) -> &mut T {
        &mut self.0[bonus as usize]
    }
}

impl<T: AddAssign> AddAssign for Bonuses<T> {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.0.iter_mut().zip(more.0).for_each(|(sum, more)| *sum += more);
    }
}

/// What a roll leaves in a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    pub points: Points,
    /// Whether it ends a game of several players at once, as a win.
    pub wins: bool,
}

/// What filling one box does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub points: Points,
    /// Those earned in this turn.
    pub bonuses: Bonuses,
    /// Whether it ends a game of several players at once, as a win.
    pub wins: bool,
    pub next: State,
}

impl Entry {
    /// The rise in the card's total.
    #[inline]
    pub fn gain(&self) -> Points {
        self.points + self.bonuses.total()
    }
}

/// Why a roll may not go in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Filled,
    /// The rule in these words allows only those boxes.
    Elsewhere {
        allowed: BoxSet,
        rule: &'static str,
    },
}
