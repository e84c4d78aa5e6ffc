//! How an optimally played turn ends: probability is sent forward through the turn's plan.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::Solver;
use super::kernel::Turn;
use super::lanes::LANES;
use super::plan::{Planner, Plans};
use super::space::Node;
use crate::dice::Combo;
use crate::game::Move;
use crate::rules::{BoxId, Points, State};

/// One way in which a turn ends.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The index of the outcome.
    pub outcome: usize,
    pub extra_bonus: Points,
    pub chance: f64,
}

impl Solver {
    /// Calls `visit` with the place of each of `nodes` and the exits of its turn, played from the
    /// moment that `keep` is kept with `rolls_left` rolls to go.
    pub(super) fn follow_turns(
        &self,
        nodes: &[Node],
        keep: Combo,
        rolls_left: u8,
        visit: &mut dyn FnMut(usize, &[Exit]),
    ) {
        dispatch!(self.level, simd => self.follow_with(simd, nodes, keep, rolls_left, visit));
    }

    /// The exit of putting `roll` in a box that allows it.
    pub(super) fn exit(&self, state: State, roll: Combo, id: BoxId, chance: f64) -> Exit {
        let entry = self.rules.score(state, roll, id).expect("the move was found to be legal");
        let outcome = self.space.outcomes.find(id, entry.points).index;
        Exit { outcome, extra_bonus: entry.extra_bonus, chance }
    }

    #[inline(always)]
    fn follow_with<S: Simd>(
        &self,
        simd: S,
        nodes: &[Node],
        keep: Combo,
        rolls_left: u8,
        visit: &mut dyn FnMut(usize, &[Exit]),
    ) {
        let zero = f64x8::splat(simd, 0.0);
        let outcomes = &self.space.outcomes;
        let mut planner = Planner::new(self, simd);
        let mut mass = Turn::new(self.rules.dice(), zero);
        let mut arrived = vec![[0.0; LANES]; mass.lattice.rolls().len()];
        let mut tally = vec![[0.0; LANES]; outcomes.all().len()];
        let mut exits = Vec::new();
        for (number, nodes) in nodes.chunks(LANES).enumerate() {
            let plans = planner.plan(nodes);
            send(&mut mass, plans, keep, rolls_left, &mut arrived);

            tally.fill([0.0; LANES]);
            let rolls = Combo::of_size(self.rules.dice()).zip(&arrived).zip(outcomes.by_roll());
            for ((roll, arrived), by_box) in rolls.filter(|((roll, _), _)| roll.alike().is_none()) {
                for (lane, stop) in plans.ranks(roll, 0).iter().enumerate() {
                    tally[usize::from(by_box[stop.scored().index()])][lane] += arrived[lane];
                }
            }
            for (lane, node) in nodes.iter().enumerate() {
                exits.clear();
                // All dice alike may be a repeat, so the rules are asked about each such roll.
                for roll in self.rules.alike_rolls() {
                    let chance = arrived[roll.index() - mass.lattice.keeps().len()][lane];
                    let exit =
                        self.exit(node.state, roll, plans.ranks(roll, 0)[lane].scored(), chance);
                    if exit.extra_bonus == 0 {
                        tally[exit.outcome][lane] += chance;
                    } else if chance > 0.0 {
                        exits.push(exit);
                    }
                }
                for id in (self.rules.boxes() - node.state.filled).iter() {
                    for outcome in outcomes.of(id) {
                        let chance = tally[outcome.index][lane];
                        if chance > 0.0 {
                            exits.push(Exit { outcome: outcome.index, extra_bonus: 0, chance });
                        }
                    }
                }
                visit(number * LANES + lane, &exits);
            }
        }
    }
}

/// Finds the chance that the turn ends with each roll. `mass` is all zero before and after.
#[inline(always)]
fn send<S: Simd>(
    mass: &mut Turn<f64x8<S>>,
    plans: &Plans<'_>,
    keep: Combo,
    rolls_left: u8,
    arrived: &mut [[f64; LANES]],
) {
    let (lattice, start) = (mass.lattice, mass.row(keep));
    let zero = mass[start];
    mass[start] = zero + 1.0;
    for rolls_left in (0..rolls_left).rev() {
        mass.roll_keeps();
        for (&row, arrived) in lattice.rolls().iter().zip(&mut *arrived) {
            mass[row].store_array(arrived);
        }
        for &row in &lattice.rows {
            mass[row] = zero;
        }
        if rolls_left == 0 {
            break;
        }
        for (roll, arrived) in Combo::of_size(lattice.dice).zip(&*arrived) {
            for (lane, rank) in plans.ranks(roll, rolls_left).iter().enumerate() {
                // A roll that stops stays where it is: with fewer rolls left it stops all the more.
                let kept = if let Move::Keep(keep) = rank.chosen() { keep } else { roll };
                let row = mass.row(kept);
                mass[row].as_mut_array()[lane] += arrived[lane];
            }
        }
    }
}
