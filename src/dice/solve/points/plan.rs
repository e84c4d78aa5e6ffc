//! The optimal policy in bulk: every decision of a turn, for several states at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::rules::State;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Turn;
use crate::dice::solve::kernel::lanes::{Doubles, LANES, Line};
use crate::dice::solve::kernel::lattice::Row;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::endings::{Batch, Endings, batch};
use crate::dice::solve::space::Node;

/// One turn of up to [`LANES`] states, solved: the same moves and values that [`Solver::best`]
/// and [`Solver::move_values`] give.
pub struct Plans<'a> {
    solver: &'a Solver,
    nodes: Batch,
    keep_count: usize,
    roll_count: usize,
    /// By rolls left, then by roll.
    ranks: Vec<Line>,
    /// By rolls left less one, then by keep.
    keep_values: Vec<Line>,
    /// By outcome.
    worth: Vec<Line>,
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
                self.keep_values[usize::from(rolls_left - 1) * self.keep_count + keep.index()].0
                    [lane]
            }
            Move::Score(id) => {
                let exit = self.solver.exit(self.nodes[lane].state, roll, id, 1.0);
                self.worth[exit.outcome].0[lane] + f64::from(exit.extra_bonus)
            }
        }
    }

    /// The expected points that a legal move gives away; exactly 0 if it ties with the best.
    pub fn loss(&self, lane: usize, roll: Combo, rolls_left: u8, chosen: Move) -> f64 {
        let best = self.best(lane, roll, rolls_left);
        let [most, value] = [best, chosen].map(|chosen| self.value(lane, roll, rolls_left, chosen));
        if Rank::new(most, 0) == Rank::new(value, 0) { 0.0 } else { most - value }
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

/// The working memory for making plans.
pub(in crate::dice) struct Planner<'a, S: Simd> {
    simd: S,
    endings: Endings<'a, f64x8<S>>,
    turn: Turn<f64x8<S>>,
    plans: Plans<'a>,
}

impl<'a, S: Simd> Planner<'a, S> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, simd: S) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        let turn = Turn::new(solver.rules.dice(), zero);
        let (keep_count, roll_count) = (turn.lattice.keeps().len(), turn.lattice.rolls().len());
        let rolls = usize::from(solver.rules.rolls());
        let plans = Plans {
            solver,
            nodes: Batch::default(),
            keep_count,
            roll_count,
            ranks: vec![Line::default(); rolls * roll_count],
            keep_values: vec![Line::default(); (rolls - 1) * keep_count],
            worth: vec![Line::default(); solver.space.outcomes.all().len()],
        };
        Self { simd, endings: Endings::new(solver, zero), turn, plans }
    }

    #[inline(always)]
    pub fn plan(&mut self, nodes: &[Node]) -> &Plans<'a> {
        self.plans.nodes = batch(nodes);
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.find_values();
                self.find_ranks();
            },
        );
        &self.plans
    }

    #[inline(always)]
    fn find_values(&mut self) {
        let Self { endings, turn, plans, .. } = self;
        endings.load(&plans.nodes);
        for (worth, stored) in endings.worths().iter().zip(&mut plans.worth) {
            stored.store(*worth);
        }
        endings.set_stops(&plans.nodes, turn, |worth, _| worth);
        for (roll, values) in plans.keep_values.chunks_exact_mut(plans.keep_count).enumerate() {
            turn.add_roll(roll == 0);
            store_rows(turn, turn.lattice.keeps(), values);
        }
    }

    /// The same passes again, on values that carry their moves.
    #[inline(always)]
    fn find_ranks(&mut self) {
        let Self { simd, endings, turn, plans } = self;
        endings.set_stops(
            &plans.nodes,
            turn,
            #[inline(always)]
            |worth, id| worth.ranked(Rank::tag(Move::Score(id))),
        );
        let lattice = turn.lattice;
        let (stops, later) = plans.ranks.split_at_mut(plans.roll_count);
        store_rows(turn, lattice.rolls(), stops);
        let keep_values = plans.keep_values.chunks_exact(plans.keep_count);
        for (ranks, values) in later.chunks_exact_mut(plans.roll_count).zip(keep_values) {
            for (keep, (&row, value)) in lattice.keeps().iter().zip(values).enumerate() {
                let tag = Rank::tag(Move::Keep(Combo::from_index(keep)));
                turn[row] = value.load(*simd).ranked(tag);
            }
            // Rerolls compete with stopping, not with the choice that had fewer rolls left.
            for (&row, stop) in lattice.rolls().iter().zip(&*stops) {
                turn[row] = stop.load(*simd);
            }
            turn.choose_keeps();
            store_rows(turn, lattice.rolls(), ranks);
        }
    }
}

#[inline(always)]
pub(in crate::dice) fn store_rows<S: Simd>(
    turn: &Turn<f64x8<S>>,
    rows: &[Row],
    lines: &mut [Line],
) {
    for (&row, line) in rows.iter().zip(lines) {
        line.store(turn[row]);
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
