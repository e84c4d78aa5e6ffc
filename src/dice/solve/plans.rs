//! One turn of several states, solved at once for any objective and kept for many decisions.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::kernel::Kernel;
use super::kernel::lanes::{LANES, Line};
use super::kernel::lattice::Row;
use super::kernel::rank::Rank;
use super::objective::Objective;
use super::space::outcomes::Outcome;
use super::space::{Node, Space};
use crate::dice::game::{Finish, MAX_MOVES, Move};
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxSet, Points, State};

/// The moves and values of a turn for each lane: to the bit, those of solving it alone.
pub struct Plans<'a> {
    pub(super) space: &'a Space,
    nodes: [Node; LANES],
    open: [BoxSet; LANES],
    has_locked_box: [bool; LANES],
    /// By roll: whether it has been special in any lane so far.
    special: [bool; Combo::COUNT],
    pub(super) keep_count: usize,
    pub(super) roll_count: usize,
    /// By rolls left less one, then by keep.
    pub(super) keep_values: Vec<Line>,
    /// By rolls saved, then by outcome.
    worths: Vec<Line>,
    /// The best move by rolls left, then by roll, if `is_ranked`. That repays its cost once a
    /// state has a few games.
    pub(super) ranks: Vec<Line>,
    pub(super) is_ranked: bool,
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
            ranks: Vec::new(),
            is_ranked: false,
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
        self.is_ranked = false;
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

    /// The move with the highest value, with dice showing.
    #[inline(always)]
    pub fn best(&self, lane: usize, roll: Combo, rolls_left: u8) -> Move {
        self.best_rank(lane, roll, rolls_left).chosen()
    }

    #[inline(always)]
    pub(in crate::dice) fn best_rank(&self, lane: usize, roll: Combo, rolls_left: u8) -> Rank {
        if self.is_ranked {
            return Rank(self.ranks(roll, rolls_left).0[lane]);
        }
        // Listed first and compared in vectors: a running maximum would branch on each move.
        let (mut ranks, mut count) = ([0; MAX_MOVES.next_multiple_of(LANES)], 0);
        self.for_each_move(
            lane,
            roll,
            rolls_left,
            #[inline(always)]
            |chosen, value| {
                (ranks[count], count) =
                    (Rank::new(value, Rank::tag(chosen)).0.to_bits(), count + 1);
            },
        );
        Rank(f64::from_bits(ranks.into_iter().fold(0, u64::max)))
    }

    /// Shows `visit` each of [`Turn::legal_moves`](crate::dice::game::Turn::legal_moves) with its value, with dice showing.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        lane: usize,
        roll: Combo,
        rolls_left: u8,
        mut visit: impl FnMut(Move, f64),
    ) {
        let lane = lane % LANES;
        if let Some(made) = self.usual_outcomes(lane, roll, rolls_left) {
            let worths = self.worths(rolls_left);
            for id in self.open[lane].iter() {
                visit(Move::Score(id), worths[usize::from(made[id.index()])].0[lane]);
            }
        } else {
            for id in self.space.rules.allowed_boxes(self.state(lane), roll).iter() {
                visit(Move::Score(id), self.value(lane, roll, rolls_left, Move::Score(id)));
            }
        }
        if rolls_left > 0 {
            let values = self.keep_values(rolls_left);
            for &keep in roll.keeps() {
                visit(Move::Keep(keep), values[keep.index()].0[lane]);
            }
        }
    }

    /// The index of a roll's outcome in each box, unless that takes a closer look at the state.
    #[inline(always)]
    fn usual_outcomes(&self, lane: usize, roll: Combo, rolls_left: u8) -> Option<&[u16]> {
        let Space { rules, outcomes, .. } = self.space;
        if self.special[roll.index()] || self.has_locked_box[lane] {
            return None;
        }
        let usual = outcomes.usual(rules.is_first_roll(self.state(lane), rolls_left));
        Some(&usual.by_roll[roll.index() - self.keep_count])
    }

    /// The index of the state that a legal turn leads to, its outcome, and its roll's bonus.
    #[inline(always)]
    pub(in crate::dice) fn after(&self, lane: usize, finish: Finish) -> (u32, &Outcome, Points) {
        let (space, Finish { roll, rolls_left, id }) = (self.space, finish);
        let (outcome, roll_bonus) = match self.usual_outcomes(lane, roll, rolls_left) {
            Some(made) => (&space.outcomes.all()[usize::from(made[id.index()])], 0),
            None => self.ending(lane, finish),
        };
        let saved = if space.rules.saves_rolls() { rolls_left.into() } else { 0 };
        (space.next_index(&self.nodes[lane], outcome) + saved, outcome, roll_bonus)
    }

    #[inline(never)]
    fn ending(&self, lane: usize, finish: Finish) -> (&'a Outcome, Points) {
        let ending = self.space.ending(self.state(lane), finish.roll, finish.rolls_left, finish.id);
        (ending.outcome, ending.roll_bonus)
    }

    /// The value after a legal move with dice showing. What the roll earns outside its box is
    /// added on, which is right only for expected points.
    pub fn value(&self, lane: usize, roll: Combo, rolls_left: u8, chosen: Move) -> f64 {
        match chosen {
            Move::Keep(keep) => self.keep_values(rolls_left)[keep.index()].0[lane],
            Move::Score(id) => {
                let (outcome, roll_bonus) = self.ending(lane, Finish { roll, rolls_left, id });
                self.worths(rolls_left)[outcome.index].0[lane] + f64::from(roll_bonus)
            }
        }
    }

    /// What a legal move gives away; exactly 0 if it ties with the best.
    pub fn loss(&self, lane: usize, roll: Combo, rolls_left: u8, chosen: Move) -> f64 {
        let best = self.best(lane, roll, rolls_left);
        let [most, value] = [best, chosen].map(|chosen| self.value(lane, roll, rolls_left, chosen));
        if Rank::new(most, 0) == Rank::new(value, 0) { 0.0 } else { most - value }
    }

    #[inline(always)]
    pub(in crate::dice) fn ranks(&self, roll: Combo, rolls_left: u8) -> &Line {
        &self.ranks[usize::from(rolls_left) * self.roll_count + roll.index() - self.keep_count]
    }

    /// By roll.
    #[inline(always)]
    pub(in crate::dice) fn ranks_with(&self, rolls_left: u8) -> &[Line] {
        &self.ranks[usize::from(rolls_left) * self.roll_count..]
    }

    #[inline(always)]
    fn keep_values(&self, rolls_left: u8) -> &[Line] {
        &self.keep_values[usize::from(rolls_left - 1) * self.keep_count..]
    }

    #[inline(always)]
    fn worths(&self, rolls_left: u8) -> &[Line] {
        let saved = if self.space.rules.saves_rolls() { rolls_left } else { 0 };
        &self.worths[usize::from(saved) * self.space.outcomes.all().len()..]
    }
}

#[inline(always)]
pub(super) fn grow(lines: &mut Vec<Line>, len: usize) {
    if lines.len() < len {
        lines.resize(len, Line::default());
    }
}

#[inline(always)]
pub(super) fn store_rows<S: Simd>(kernel: &Kernel<f64x8<S>>, rows: &[Row], lines: &mut [Line]) {
    for (&row, line) in rows.iter().zip(lines) {
        line.store(kernel[row]);
    }
}
