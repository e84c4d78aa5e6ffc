//! The optimal policy in bulk: every decision of a turn, for several states at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::Solver;
use super::worths::Worths;
use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::rules::{Points, State};
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::{Doubles, LANES};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::plans::{Plans, grow};
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// An objective whose worths carry their outcomes.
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
        self.0.worth(outcome, roll_bonus).ranked(outcome.tag(roll_bonus > 0))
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
        Self { simd, worths: Worths::new(solver, zero), kernel, plans: Plans::new(&solver.space) }
    }

    /// Plans in which the best move is found when it is asked for.
    #[inline(always)]
    pub fn plan_values(&mut self, nodes: &[Node]) -> &Plans<'a> {
        self.worths.load(nodes);
        self.simd.vectorize(
            #[inline(always)]
            || self.plans.solve(&mut self.kernel, &mut self.worths),
        );
        &self.plans
    }

    /// Plans with the best move for every roll. The kernel is lent too, since a second one would
    /// not fit in the first cache.
    #[inline(always)]
    pub fn plan(&mut self, nodes: &[Node]) -> (&Plans<'a>, &mut Kernel<f64x8<S>>) {
        self.plan_values(nodes);
        self.rank();
        (&self.plans, &mut self.kernel)
    }

    #[inline(always)]
    fn rank(&mut self) {
        let mut rolls = [0; LANES];
        for (lane, rolls) in rolls.iter_mut().enumerate() {
            *rolls = self.worths.space().rules.rolls_in_turn(self.plans.state(lane));
        }
        let most = rolls.into_iter().fold(1, u8::max);
        grow(&mut self.plans.tags, usize::from(most) * self.plans.roll_count);
        self.simd.vectorize(
            #[inline(always)]
            || {
                for rolls_left in 0..most {
                    self.find_ranks(rolls_left, rolls.map(|rolls| rolls == rolls_left + 1));
                }
            },
        );
    }

    /// The same choice again, on values that carry their moves. `first_roll` is by lane.
    #[inline(always)]
    fn find_ranks(&mut self, rolls_left: u8, first_roll: [bool; LANES]) {
        let Self { simd, worths, kernel, plans } = self;
        let (space, lattice) = (plans.space, kernel.lattice);
        let is_first = space.rules.first_roll_matters() && first_roll.contains(&true);
        if is_first && first_roll.contains(&false) {
            kernel.set_stops(&mut Ranked(worths), rolls_left, false);
            let later = Vec::from_iter(lattice.rolls().iter().map(|&row| kernel[row]));
            kernel.set_stops(&mut Ranked(worths), rolls_left, true);
            let is_first = f64x8::from_fn(*simd, |lane| first_roll[lane].into()).simd_gt(0.0);
            for (&row, later) in lattice.rolls().iter().zip(later) {
                kernel[row] = is_first.select(kernel[row], later);
            }
        } else if rolls_left == 0 || space.stops_change(is_first) {
            kernel.set_stops(&mut Ranked(worths), rolls_left, is_first);
        }
        // A roll may still hold a keep's rank with fewer rolls left, which is never the higher.
        if let Some(below) = rolls_left.checked_sub(1) {
            let values = &plans.keep_values[usize::from(below) * plans.keep_count..];
            for (keep, (&row, value)) in lattice.keeps().iter().zip(values).enumerate() {
                let tag = Rank::tag(Move::Keep(Combo::from_index(keep)));
                kernel[row] = value.load(*simd).ranked(tag);
            }
            kernel.choose_keeps();
        }
        let tags = &mut plans.tags[usize::from(rolls_left) * plans.roll_count..];
        for (&row, tags) in lattice.rolls().iter().zip(tags) {
            *tags = kernel[row].to_bits().to_array().map(|bits| bits as u16);
        }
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
        self.plan_nodes(&nodes, &[], visit);
    }

    /// The same, where `busy` marks the batches that will be asked for many best moves.
    pub(in crate::dice) fn plan_nodes(
        &self,
        nodes: &[Node],
        busy: &[bool],
        visit: &mut dyn FnMut(usize, &Plans<'_>),
    ) {
        dispatch!(self.level, simd => {
            let mut planner = Planner::new(self, simd);
            for (first, nodes) in (0..).step_by(LANES).zip(nodes.chunks(LANES)) {
                planner.plan_values(nodes);
                if busy.get(first / LANES) == Some(&true) {
                    planner.rank();
                }
                visit(first, &planner.plans);
            }
        });
    }

    /// The expected points to come before a turn from `state`.
    pub fn before_turn(&self, state: State) -> f64 {
        self.remaining(self.node(state).index)
    }
}
