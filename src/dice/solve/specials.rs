//! The stops of the few rolls whose boxes, marks or bonus depend on the card.

use arrayvec::ArrayVec;

use super::kernel::Kernel;
use super::kernel::lanes::Lanes;
use super::kernel::lattice::{Lattice, Row};
use super::objective::{NEVER, Objective};
use super::space::{Node, Space};
use crate::dice::rules::{BoxSet, MAX_CATEGORIES, Points, State};

/// What the special rolls allow on the last card that was asked about. The next is mostly alike.
#[derive(Default)]
pub struct Specials {
    /// The boxes filled and holding, and whether it is the first roll.
    asked: Option<(BoxSet, BoxSet, bool)>,
    /// Each roll's row and bonus, and how many of the `outcomes` are its own.
    rolls: ArrayVec<(Row, Points, u8), 6>,
    outcomes: ArrayVec<u16, { 6 * MAX_CATEGORIES }>,
}

impl Specials {
    #[inline(never)]
    fn ask(&mut self, space: &Space, state: State, first_roll: bool) {
        let (rules, rows) = (&*space.rules, &Lattice::of(space.rules.dice()).rows);
        *self = Self { asked: Some((state.filled, state.holding, first_roll)), ..Self::default() };
        for &roll in rules.special_rolls(state) {
            let boxes = rules.allowed_boxes(state, roll);
            self.rolls.push((rows[roll.index()], rules.roll_bonus(state, roll), boxes.len() as u8));
            for id in boxes.iter() {
                let outcome = space.outcomes.find(id, rules.mark(state, roll, first_roll, id));
                self.outcomes.push(outcome.index as u16);
            }
        }
    }
}

impl<V: Lanes> Kernel<V> {
    /// Mends the stops of the rolls that may not have their usual outcomes.
    #[inline(always)]
    pub(super) fn set_special_stops(&mut self, objective: &impl Objective<V>, first_roll: bool) {
        let (space, nodes) = (objective.space(), objective.nodes());
        let boxes = |node: &Node| (node.state.filled, node.state.holding);
        let mut lanes = 0..0;
        for alike in nodes.chunk_by(|a, b| boxes(a) == boxes(b)) {
            lanes = lanes.end..lanes.end + alike.len();
            let state = alike[0].state;
            if space.rules.special_rolls(state).is_empty() {
                continue;
            }
            if self.specials.asked != Some((state.filled, state.holding, first_roll)) {
                self.specials.ask(space, state, first_roll);
            }
            let (mut indices, outcomes) = (self.specials.outcomes.iter(), space.outcomes.all());
            for &(row, roll_bonus, count) in &self.specials.rolls {
                let stop = &mut self.values[row.index()];
                let mut best = stop.all(NEVER);
                for &index in indices.by_ref().take(count.into()) {
                    best = best.larger(objective.worth(&outcomes[usize::from(index)], roll_bonus));
                }
                *stop = if alike.len() == nodes.len() {
                    best
                } else {
                    stop.patched(lanes.clone(), best)
                };
            }
        }
    }
}
