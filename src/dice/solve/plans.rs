//! One turn of several states, solved at once for any objective and kept for many decisions.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::kernel::Kernel;
use super::kernel::lanes::{LANES, Line};
use super::kernel::lattice::Row;
use super::objective::Objective;
use super::space::{Node, Space};
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxSet, State};

/// The moves and values of a turn for each lane: to the bit, those of solving it alone.
pub struct Plans<'a> {
    pub(super) space: &'a Space,
    pub(super) nodes: [Node; LANES],
    pub(super) open: [BoxSet; LANES],
    pub(super) has_locked_box: [bool; LANES],
    /// By roll: whether it has been special in any lane so far.
    pub(super) special: [bool; Combo::COUNT],
    pub(super) keep_count: usize,
    pub(super) roll_count: usize,
    /// By rolls left less one, then by keep.
    pub(super) keep_values: Vec<Line>,
    /// By rolls saved, then by outcome.
    worths: Vec<Line>,
    /// The best move's tag by rolls left, then by roll. Only ranked plans have them.
    pub(super) tags: Vec<[u16; LANES]>,
}

impl<'a> Plans<'a> {
    pub(super) fn new(space: &'a Space) -> Self {
        let rolls = Combo::indices(space.rules.dice());
        Self {
            space,
            nodes: Default::default(),
            open: Default::default(),
            has_locked_box: Default::default(),
            special: [false; _],
            keep_count: rolls.start,
            roll_count: rolls.len(),
            keep_values: Vec::new(),
            worths: Vec::new(),
            tags: Vec::new(),
        }
    }

    /// Solves the turn for an objective with a state in each lane.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        &mut self,
        kernel: &mut Kernel<f64x8<S>>,
        objective: &mut impl Objective<f64x8<S>>,
    ) {
        let Space { rules, outcomes, .. } = self.space;
        self.nodes.copy_from_slice(objective.nodes());
        let (mut rolls, mut open) = (1, BoxSet::EMPTY);
        for (lane, Node { state, .. }) in self.nodes.into_iter().enumerate() {
            self.open[lane] = rules.open_boxes(state);
            self.has_locked_box[lane] = !(self.open[lane] & rules.locked_boxes(state)).is_empty();
            rules.special_rolls(state).iter().for_each(|roll| self.special[roll.index()] = true);
            (rolls, open) = (rolls.max(rules.rolls_in_turn(state)), open | self.open[lane]);
        }
        let saved_counts = if rules.saves_rolls() { rolls } else { 1 };
        grow(&mut self.worths, usize::from(saved_counts) * outcomes.all().len());
        grow(&mut self.keep_values, usize::from(rolls - 1) * self.keep_count);
        for left in 0..rolls {
            if left < saved_counts {
                objective.set_saved_rolls(left);
                let worths = &mut self.worths[usize::from(left) * outcomes.all().len()..];
                for id in open.iter() {
                    for outcome in outcomes.of(id) {
                        worths[outcome.index].store(objective.worth(outcome, 0));
                    }
                }
            }
            if left + 1 < rolls {
                kernel.choose_moves(objective, left, false);
                kernel.average_keeps();
                let values = &mut self.keep_values[usize::from(left) * self.keep_count..];
                store_rows(kernel, kernel.lattice.keeps(), values);
            }
        }
    }

    /// A state that has this lane's plan.
    #[inline(always)]
    pub fn state(&self, lane: usize) -> State {
        self.nodes[lane % LANES].state
    }

    /// By roll.
    #[inline(always)]
    pub(in crate::dice) fn tags(&self, rolls_left: u8) -> &[[u16; LANES]] {
        &self.tags[usize::from(rolls_left) * self.roll_count..][..self.roll_count]
    }

    #[inline(always)]
    pub(super) fn keep_values(&self, rolls_left: u8) -> &[Line] {
        &self.keep_values[usize::from(rolls_left - 1) * self.keep_count..]
    }

    #[inline(always)]
    pub(super) fn worths(&self, rolls_left: u8) -> &[Line] {
        let saved = if self.space.rules.saves_rolls() { rolls_left } else { 0 };
        &self.worths[usize::from(saved) * self.space.outcomes.all().len()..]
    }
}

#[inline(always)]
pub(super) fn grow<T: Clone + Default>(lines: &mut Vec<T>, len: usize) {
    if lines.len() < len {
        lines.resize(len, T::default());
    }
}

#[inline(always)]
fn store_rows<S: Simd>(kernel: &Kernel<f64x8<S>>, rows: &[Row], lines: &mut [Line]) {
    for (&row, line) in rows.iter().zip(lines) {
        line.store(kernel[row]);
    }
}
