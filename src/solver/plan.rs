//! The optimal policy in bulk: every decision of a turn, for several states at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::Solver;
use super::endings::{Endings, batch};
use super::kernel::Turn;
use super::lanes::{Doubles, LANES};
use super::rank::Rank;
use super::space::Node;
use crate::dice::Combo;
use crate::game::Move;
use crate::rules::State;

/// The best moves for one turn of up to [`LANES`] states: those that [`Solver::best`] gives.
pub struct Plans {
    first_roll: usize,
    rolls: usize,
    /// By rolls left, then by roll.
    ranks: Vec<[f64; LANES]>,
}

impl Plans {
    #[inline(always)]
    pub fn best(&self, lane: usize, roll: Combo, rolls_left: u8) -> Move {
        let row = usize::from(rolls_left) * self.rolls + roll.index() - self.first_roll;
        Rank(self.ranks[row][lane]).chosen()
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
    pub fn plan_turns(&self, states: &[State], visit: &mut dyn FnMut(usize, &Plans)) {
        let nodes: Vec<_> = states.iter().map(|&state| self.node(state)).collect();
        self.plan_nodes(&nodes, visit);
    }

    pub(super) fn plan_nodes(&self, nodes: &[Node], visit: &mut dyn FnMut(usize, &Plans)) {
        dispatch!(self.level, simd => self.plan_with(simd, nodes, visit));
    }

    #[inline(always)]
    fn plan_with<S: Simd>(&self, simd: S, nodes: &[Node], visit: &mut dyn FnMut(usize, &Plans)) {
        let (dice, rolls) = (self.rules.dice(), self.rules.rolls());
        let roll_rows = Combo::indices(dice);
        let zero = f64x8::splat(simd, 0.0);
        let mut endings = Endings::new(self, zero);
        let (mut values, mut ranks) = (Turn::new(dice, zero), Turn::new(dice, zero));
        let lattice = values.lattice;
        let mut plans = Plans {
            first_roll: roll_rows.start,
            rolls: roll_rows.len(),
            ranks: vec![[0.0; LANES]; usize::from(rolls) * roll_rows.len()],
        };
        for (number, nodes) in nodes.chunks(LANES).enumerate() {
            let batch = batch(nodes);
            endings.load(&batch);
            endings.set_stops(&batch, &mut values, |worth, _| worth);
            endings.set_stops(
                &batch,
                &mut ranks,
                #[inline(always)]
                |worth, id| worth.ranked(Rank::tag(Move::Score(id))),
            );
            for rolls_left in 0..usize::from(rolls) {
                if rolls_left > 0 {
                    if rolls_left > 1 {
                        values.choose_keeps();
                    }
                    values.average_keeps();
                    for (keep, &row) in lattice.keeps().iter().enumerate() {
                        ranks[row] =
                            values[row].ranked(Rank::tag(Move::Keep(Combo::from_index(keep))));
                    }
                    // Rerolls compete with stopping, not with the previous pass's choice.
                    for (&row, stop) in lattice.rolls().iter().zip(&plans.ranks) {
                        ranks[row] = f64x8::load_array_ref(simd, stop);
                    }
                    ranks.choose_keeps();
                }
                let planned = &mut plans.ranks[rolls_left * roll_rows.len()..];
                for (&row, planned) in lattice.rolls().iter().zip(planned) {
                    ranks[row].store_array(planned);
                }
            }
            visit(number * LANES, &plans);
        }
    }
}
