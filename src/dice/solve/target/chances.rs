//! The objective of reaching the target, for neighbouring totals of one state.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::table::{Curve, TargetTable, WIDTH};
use crate::dice::rules::Points;
use crate::dice::solve::kernel::lanes::Lanes;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// For one state at `gained` points and the totals above.
pub struct Chances<'a, Load> {
    table: &'a TargetTable,
    space: &'a Space,
    node: [Node; 1],
    pub gained: Points,
    /// By [`Outcome::column`]: the next state's chances, after any bonus on the way.
    curves: Vec<Curve<'a>>,
    /// The saved rolls for which `curves` hold, if any.
    saved_rolls: Option<u8>,
    /// Takes the lanes that are wanted.
    load: Load,
}

/// For `gained` points alone.
#[inline(always)]
pub fn of_one_total<'a>(
    table: &'a TargetTable,
    space: &'a Space,
    node: Node,
    gained: Points,
) -> Chances<'a, impl Fn(&[f32; WIDTH]) -> f64> {
    Chances::new(table, space, node, gained, |chances: &[f32; WIDTH]| f64::from(chances[0]))
}

impl<'a, V, Load: Fn(&[f32; WIDTH]) -> V> Chances<'a, Load> {
    #[inline(always)]
    pub fn new(
        table: &'a TargetTable,
        space: &'a Space,
        node: Node,
        gained: Points,
        load: Load,
    ) -> Self {
        let curves = vec![Curve::HOPELESS; space.outcomes.columns()];
        Self { table, space, node: [node], gained, curves, saved_rolls: None, load }
    }

    #[inline(always)]
    pub fn set_node(&mut self, node: Node) {
        (self.node, self.saved_rolls) = ([node], None);
    }
}

impl<S: Simd, Load: Fn(&[f32; WIDTH]) -> f32x16<S>> Chances<'_, Load> {
    /// In how many lanes, from the first on, `other` has the same turn: the same boxes, and the same
    /// worth for every ending, with any of `saved_counts` rolls saved before it.
    #[inline(always)]
    pub fn lanes_like(&mut self, other: &mut Self, saved_counts: usize) -> usize {
        let Space { rules, outcomes, .. } = self.space;
        let (state, others) = (self.node[0].state, other.node[0].state);
        if (state.filled, state.holding) != (others.filled, others.holding) {
            return 0;
        }
        other.gained = self.gained;
        let (bonuses, mut equal) = ([0, rules.most_roll_bonus(state)], u64::MAX);
        for saved_rolls in 0..saved_counts as u8 + rules.most_saved(1) {
            self.set_saved_rolls(saved_rolls);
            other.set_saved_rolls(saved_rolls);
            for &bonus in &bonuses[..=usize::from(bonuses[1] > 0)] {
                for id in rules.open_boxes(state).iter() {
                    for outcome in outcomes.of(id) {
                        let (own, others) =
                            (self.worth(outcome, bonus), other.worth(outcome, bonus));
                        equal &= own.simd_eq(others).to_bitmask();
                        if equal & 1 == 0 {
                            return 0;
                        }
                    }
                }
            }
        }
        equal.trailing_ones() as usize
    }
}

impl<V: Lanes, Load: Fn(&[f32; WIDTH]) -> V> Objective<V> for Chances<'_, Load> {
    #[inline(always)]
    fn space(&self) -> &Space {
        self.space
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.node
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        if self.saved_rolls.replace(saved_rolls) == Some(saved_rolls) {
            return;
        }
        self.space.visit_successors(&self.node[0], |column, next| {
            let curve = &mut self.curves[column];
            *curve = Curve::HOPELESS;
            if next.is_possible() {
                *curve = self.table.curve(next.index + u32::from(saved_rolls));
                curve.shift += next.bonus;
            }
        });
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        (self.load)(self.curves[outcome.column].at(self.gained + outcome.points + roll_bonus))
    }
}
