//! The optimal policy in bulk: every decision of a turn, for several states at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::Solver;
use super::worths::Worths;
use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::rules::{Points, State};
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::{Doubles, LANES, Line};
use crate::dice::solve::kernel::lattice::Row;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// One turn of up to [`LANES`] states, solved: the same moves and values that [`Solver::best`]
/// and [`Solver::move_values`] give.
pub struct Plans<'a> {
    solver: &'a Solver,
    nodes: [Node; LANES],
    keep_count: usize,
    roll_count: usize,
    /// By rolls left, then by roll.
    ranks: Vec<Line>,
    /// By rolls left less one, then by keep.
    keep_values: Vec<Line>,
}

impl Plans<'_> {
    #[inline(always)]
    pub fn best(&self, lane: usize, roll: Combo, rolls_left: u8) -> Move {
        Rank(self.ranks(roll, rolls_left).0[lane]).chosen()
    }

    /// The expected points still to come after a legal move with dice showing.
    #[inline]
    pub fn value(&self, lane: usize, roll: Combo, rolls_left: u8, chosen: Move) -> f64 {
        match chosen {
            Move::Keep(keep) => {
                let first = usize::from(rolls_left - 1) * self.keep_count;
                self.keep_values[first + keep.index()].0[lane]
            }
            Move::Score(id) => {
                let node = &self.nodes[lane];
                self.solver.worth(node, self.solver.space.ending(node.state, roll, rolls_left, id))
            }
        }
    }

    /// The expected points that a legal move gives away; exactly 0 if it ties with the best.
    pub fn loss(&self, lane: usize, roll: Combo, rolls_left: u8, chosen: Move) -> f64 {
        let best = self.best(lane, roll, rolls_left);
        let [most, value] = [best, chosen].map(|chosen| self.value(lane, roll, rolls_left, chosen));
        if Rank::new(most, 0) == Rank::new(value, 0) { 0.0 } else { most - value }
    }

    /// A state that has this lane's plan.
    #[inline]
    pub fn state(&self, lane: usize) -> State {
        self.nodes[lane].state
    }

    /// The expected points to come before the turn's first roll.
    pub fn before_turn(&self, lane: usize) -> f64 {
        self.solver.remaining(self.nodes[lane].index)
    }

    #[inline(always)]
    pub(in crate::dice) fn ranks(&self, roll: Combo, rolls_left: u8) -> &Line {
        &self.ranks[usize::from(rolls_left) * self.roll_count + roll.index() - self.keep_count]
    }
}

/// An objective whose worths carry their boxes.
struct Ranked<'a, O>(&'a mut O);

impl<V: Doubles, O: Objective<V>> Objective<V> for Ranked<'_, O> {
    #[inline(always)]
    fn space(&self) -> &Space {
        self.0.space()
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        self.0.nodes()
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        self.0.set_saved_rolls(saved_rolls);
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        self.0.worth(outcome, roll_bonus).ranked(Rank::tag(Move::Score(outcome.id)))
    }
}

/// The working memory for making plans.
pub(in crate::dice) struct Planner<'a, S: Simd> {
    simd: S,
    worths: Worths<'a, f64x8<S>, LANES>,
    kernel: Kernel<f64x8<S>>,
    plans: Plans<'a>,
}

impl<'a, S: Simd> Planner<'a, S> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, simd: S) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        let kernel = Kernel::new(solver.rules().dice(), zero);
        let plans = Plans {
            solver,
            nodes: Default::default(),
            keep_count: kernel.lattice.keeps().len(),
            roll_count: kernel.lattice.rolls().len(),
            ranks: Vec::new(),
            keep_values: Vec::new(),
        };
        Self { simd, worths: Worths::new(solver, zero), kernel, plans }
    }

    #[inline(always)]
    pub fn plan(&mut self, nodes: &[Node]) -> &Plans<'a> {
        self.worths.load(nodes);
        let plans = &mut self.plans;
        plans.nodes.copy_from_slice(self.worths.nodes());
        let rolls = plans.nodes.map(|node| plans.solver.rules().rolls_in_turn(node.state));
        let most = rolls.into_iter().fold(1, u8::max);
        plans.ranks.resize(usize::from(most) * plans.roll_count, Line::default());
        plans.keep_values.resize(usize::from(most - 1) * plans.keep_count, Line::default());
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.find_values();
                for rolls_left in 0..most {
                    self.find_ranks(rolls_left, rolls.map(|rolls| rolls == rolls_left + 1));
                }
            },
        );
        &self.plans
    }

    #[inline(always)]
    fn find_values(&mut self) {
        let Self { worths, kernel, plans, .. } = self;
        for (rolls_left, values) in (0..).zip(plans.keep_values.chunks_exact_mut(plans.keep_count))
        {
            kernel.choose_moves(worths, rolls_left, false);
            kernel.average_keeps();
            store_rows(kernel, kernel.lattice.keeps(), values);
        }
    }

    /// The same choice again, on values that carry their moves. `first_roll` is by lane.
    #[inline(always)]
    fn find_ranks(&mut self, rolls_left: u8, first_roll: [bool; LANES]) {
        let Self { simd, worths, kernel, plans } = self;
        let (space, lattice) = (&plans.solver.space, kernel.lattice);
        let (earlier, later) = plans.ranks.split_at_mut(usize::from(rolls_left) * plans.roll_count);
        let ranks = &mut later[..plans.roll_count];
        if rolls_left == 0 || space.stops_change(false) {
            kernel.set_stops(&mut Ranked(worths), rolls_left, false);
        } else {
            // Rerolls compete with stopping, not with the choice that had fewer rolls left.
            for (&row, stop) in lattice.rolls().iter().zip(&*earlier) {
                kernel[row] = stop.load(*simd);
            }
        }
        if space.rules.first_roll_matters() && first_roll.contains(&true) {
            store_rows(kernel, lattice.rolls(), ranks);
            kernel.set_stops(&mut Ranked(worths), rolls_left, true);
            let is_first = f64x8::from_fn(*simd, |lane| first_roll[lane].into()).simd_gt(0.0);
            for (&row, later) in lattice.rolls().iter().zip(&*ranks) {
                kernel[row] = is_first.select(kernel[row], later.load(*simd));
            }
        }
        if let Some(below) = rolls_left.checked_sub(1) {
            let values = &plans.keep_values[usize::from(below) * plans.keep_count..];
            for (keep, (&row, value)) in lattice.keeps().iter().zip(values).enumerate() {
                let tag = Rank::tag(Move::Keep(Combo::from_index(keep)));
                kernel[row] = value.load(*simd).ranked(tag);
            }
            kernel.choose_keeps();
        }
        store_rows(kernel, lattice.rolls(), ranks);
    }
}

#[inline(always)]
pub(in crate::dice) fn store_rows<S: Simd>(
    kernel: &Kernel<f64x8<S>>,
    rows: &[Row],
    lines: &mut [Line],
) {
    for (&row, line) in rows.iter().zip(lines) {
        line.store(kernel[row]);
    }
}

impl Solver {
    /// A number below [`Solver::states`] that is shared by states with the same plan.
    #[inline]
    pub fn state_index(&self, state: State) -> usize {
        self.node(state).index as usize
    }

    /// Plans a turn for each of `states`, none of which may be a full card, and calls `visit` with
    /// the place in `states` of each batch's first lane. Neighbouring indices are the quickest.
    pub fn plan_turns(&self, states: &[State], visit: &mut dyn FnMut(usize, &Plans<'_>)) {
        let nodes: Vec<_> = states.iter().map(|&state| self.node(state)).collect();
        dispatch!(self.level, simd => {
            let mut planner = Planner::new(self, simd);
            for (number, nodes) in nodes.chunks(LANES).enumerate() {
                visit(number * LANES, planner.plan(nodes));
            }
        });
    }
}
