//! Bounds on the points that lie behind and ahead of a state, which size the tables of the
//! analyses that follow totals.

use std::ops::Add;

use crate::dice::rules::{Bonus, BoxSet, Points};
use crate::dice::solve::space::outcomes::Outcomes;
use crate::dice::solve::space::{Node, Space, Strip};

/// The totals from `least` to `most`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub least: Points,
    pub most: Points,
}

impl Span {
    /// Holds no total, and adds none in [`Span::or`].
    pub const NONE: Self = Self { least: Points::MAX, most: 0 };

    pub fn only(points: Points) -> Self {
        Self { least: points, most: points }
    }

    pub fn up_to(most: Points) -> Self {
        Self { least: 0, most }
    }

    /// What some boxes can hold together.
    pub fn of_boxes(outcomes: &Outcomes, boxes: BoxSet) -> Self {
        boxes.iter().map(|id| outcomes.of(id)).fold(Self::default(), |sum, outcomes| {
            sum + Self { least: outcomes[0].points, most: outcomes[outcomes.len() - 1].points }
        })
    }

    /// The narrowest span that holds both.
    pub fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn width(self) -> usize {
        (self.most - self.least) as usize + 1
    }
}

impl Add for Span {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    /// The points that can have been gained since the start.
    pub gained: Span,
    /// The points that can still come.
    pub remaining: Span,
}

impl Add for Reach {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { gained: self.gained + other.gained, remaining: self.remaining + other.remaining }
    }
}

impl Space {
    /// The lowest total from `gained` on that is not in a gap of the state's `reach`. Rolls' bonuses
    /// can be so large that they leave gaps.
    #[inline]
    pub fn skip_gap(&self, node: &Node, reach: Reach, gained: Points) -> Points {
        let each = self.rules.most_roll_bonus(node.state);
        let bonuses = self.rules.most_bonuses(self.start, node.state)[Bonus::Extra];
        match (gained - reach.gained.least).checked_rem(each) {
            Some(rest) if rest + bonuses > reach.gained.most - reach.gained.least => {
                gained - rest + each
            }
            _ => gained,
        }
    }

    /// The points that can still come from one state.
    pub fn remaining(&self, node: &Node) -> Span {
        let class = node.class as usize;
        let strip = Strip { block: node.block as usize, classes: class..class + 1 };
        self.reaches(&strip).fold(Span::NONE, |span, reach| span.or(reach.remaining))
    }
}
