//! The target's policy in bulk. Here the lanes hold different cards, each with its own total.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::chances::{self, Chances};
use super::table::WIDTH;
use super::{TargetSolver, ties_with};
use crate::dice::game::{Standing, Turn};
use crate::dice::rules::{Points, State};
use crate::dice::solve::Plans;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::{LANES, Line};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::moves::{MAX_VECTORS, Moves, Plan};
use crate::dice::solve::objective::Objective;
use crate::dice::solve::points::plan::Planner;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// One turn of up to [`LANES`] cards, solved: the same moves that [`TargetSolver::best`] gives.
pub struct TargetPlans<'a> {
    solver: &'a TargetSolver,
    cards: &'a [Standing],
    chances: [Plan<'a>; LANES],
    /// These break ties.
    points: [Plan<'a>; LANES],
}

impl TargetPlans<'_> {
    #[inline(always)]
    pub fn state(&self, lane: usize) -> State {
        self.cards[lane].state
    }

    #[inline(always)]
    pub(in crate::dice) fn best_rank<S: Simd>(&self, simd: S, lane: usize, turn: Turn) -> Rank {
        let Turn { state, roll, rolls_left } = turn;
        if self.solver.rules().roll_bonus(state, roll) > 0 {
            return Rank::new(0.0, Rank::tag(self.solver.best_move(turn, self.cards[lane].total)));
        }
        let zero = f64x8::splat(simd, 0.0);
        let (mut chances, mut count, mut top) = ([zero; MAX_VECTORS], 0, zero);
        self.chances[lane].for_each_move(
            simd,
            roll,
            rolls_left,
            #[inline(always)]
            |Moves { values, .. }| {
                (chances[count], count, top) = (values, count + 1, top.max(values))
            },
        );
        let (top, mut best, mut place) = (top.reduce_max(), zero, 0);
        self.points[lane].for_each_move(
            simd,
            roll,
            rolls_left,
            #[inline(always)]
            |moves| {
                let ties = f64x8::from_fn(simd, |lane| ties_with(top, chances[place][lane]).into());
                (best, place) = (best.max(moves.ranks() * ties), place + 1);
            },
        );
        Rank(best.reduce_max())
    }
}

/// The objective of reaching the target, for a card in each lane.
struct LaneChances<'a, S, Load> {
    simd: S,
    nodes: [Node; LANES],
    lanes: [Chances<'a, Load>; LANES],
    /// By outcome, for turns that save `saved_rolls`.
    chances: Vec<Line>,
    saved_rolls: Option<u8>,
}

impl<S: Simd, Load: Fn(&[f32; WIDTH]) -> f64> Objective<f64x8<S>> for LaneChances<'_, S, Load> {
    #[inline(always)]
    fn space(&self) -> &Space {
        self.lanes[0].space()
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        if self.saved_rolls.replace(saved_rolls) == Some(saved_rolls) {
            return;
        }
        self.chances.fill(Line::default());
        for (lane, (objective, Node { state, .. })) in
            self.lanes.iter_mut().zip(self.nodes).enumerate()
        {
            // A lane with fewer rolls than its neighbours has no use for the longer turns.
            objective
                .set_saved_rolls(saved_rolls.min(objective.space().rules.rolls_in_turn(state) - 1));
            let Space { rules, outcomes, .. } = objective.space();
            for id in rules.open_boxes(state).iter() {
                for outcome in outcomes.of(id) {
                    self.chances[outcome.index].0[lane] = objective.worth(outcome, 0);
                }
            }
        }
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> f64x8<S> {
        if roll_bonus == 0 {
            return self.chances[outcome.index].load(self.simd);
        }
        // Only the lanes that earn the bonus are used.
        f64x8::from_fn(self.simd, |lane| self.lanes[lane].worth(outcome, roll_bonus))
    }
}

impl TargetSolver {
    /// A number that is shared by states with the same future.
    #[inline]
    pub fn state_index(&self, state: State) -> usize {
        self.expected.state_index(state)
    }

    /// As [`Solver::plan_turns`](crate::dice::solve::Solver::plan_turns), for cards that have been checked.
    pub fn plan_turns(&self, cards: &[Standing], visit: &mut dyn FnMut(usize, &TargetPlans<'_>)) {
        let space = &self.expected.space;
        dispatch!(self.expected.level, simd => {
            let mut kernel = Kernel::new(self.rules().dice(), f64x8::splat(simd, 0.0));
            let (mut chances, mut planner) = (Plans::new(space), Planner::new(&self.expected, simd));
            let mut objective = LaneChances {
                simd,
                nodes: Default::default(),
                lanes: [(); LANES].map(|()| chances::of_one_total(&self.table, space, space.first_node(), 0)),
                chances: vec![Line::default(); space.outcomes.all().len()],
                saved_rolls: None,
            };
            for (number, cards) in cards.chunks(LANES).enumerate() {
                for lane in 0..LANES {
                    let Standing { state, total } = cards[lane.min(cards.len() - 1)];
                    objective.nodes[lane] = self.expected.node(state);
                    objective.lanes[lane].set_node(objective.nodes[lane]);
                    objective.lanes[lane].gained = total - self.start.total();
                }
                objective.saved_rolls = None;
                chances.solve(&mut kernel, &mut objective);
                let points = planner.plan_values(&objective.nodes).lanes();
                visit(number * LANES, &TargetPlans { solver: self, cards, chances: chances.lanes(), points });
            }
        });
    }
}
