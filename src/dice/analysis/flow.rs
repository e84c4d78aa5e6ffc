//! How an optimally played turn ends: probability is sent forward through the turn's plan.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use crate::dice::roll::Combo;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::{LANES, Line};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::plan::{Planner, Plans};
use crate::dice::solve::space::{Ending, Node, Space};

/// An ending, and its chance.
pub type Branch<'a> = (Ending<'a>, f64);

impl Solver {
    /// Calls `visit` with the place of each of `nodes` and the endings of its turn, played from the
    /// moment that `keep` is kept with `rolled` of the turn's rolls made.
    pub(super) fn follow_turns<'a>(
        &'a self,
        nodes: &[Node],
        keep: Combo,
        rolled: u8,
        visit: &mut dyn FnMut(usize, &[Branch<'a>]),
    ) {
        dispatch!(self.level, simd => {
            let (mut planner, mut flow) = (Planner::new(self, simd), Flow::new(&self.space, simd));
            for (number, nodes) in nodes.chunks(LANES).enumerate() {
                flow.send(planner.plan(nodes), nodes, keep, rolled);
                for (lane, branches) in flow.branches[..nodes.len()].iter_mut().enumerate() {
                    visit(number * LANES + lane, branches);
                    branches.clear();
                }
            }
        });
    }
}

struct Flow<'a, S: Simd> {
    simd: S,
    space: &'a Space,
    /// The chance of being at each keep or roll. All zero between turns.
    mass: Kernel<f64x8<S>>,
    /// By roll: the chance that it has just been thrown.
    arrived: Vec<Line>,
    /// By outcome.
    tally: Vec<Line>,
    branches: [Vec<Branch<'a>>; LANES],
}

impl<'a, S: Simd> Flow<'a, S> {
    #[inline(always)]
    fn new(space: &'a Space, simd: S) -> Self {
        let mass = Kernel::new(space.rules.dice(), f64x8::splat(simd, 0.0));
        Self {
            simd,
            space,
            arrived: vec![Line::default(); mass.lattice.rolls().len()],
            tally: vec![Line::default(); space.outcomes.all().len()],
            branches: Default::default(),
            mass,
        }
    }

    #[inline(always)]
    fn send(&mut self, plans: &Plans<'_>, nodes: &[Node], keep: Combo, rolled: u8) {
        let (simd, space, lattice) = (self.simd, self.space, self.mass.lattice);
        let rolls = |lane: usize| {
            nodes.get(lane).map_or(0, |node| space.rules.rolls_in_turn(node.state) - rolled)
        };
        let (zero, start) = (f64x8::splat(simd, 0.0), self.mass.row(keep));
        for rolls_left in (0..(0..LANES).map(rolls).fold(0, u8::max)).rev() {
            self.mass[start] += f64x8::from_fn(simd, |lane| (rolls(lane) == rolls_left + 1).into());
            self.mass.roll_keeps();
            for &row in lattice.keeps() {
                self.mass[row] = zero;
            }
            if rolls_left > 0 {
                self.keep_dice(plans, rolls_left);
            }
            // Otherwise a roll that stops stays where it is: with fewer rolls left it stops all
            // the more, in the same box.
            if rolls_left == 0 || space.stops_change(true) {
                self.fill_boxes(plans, nodes, rolls_left);
            }
        }
    }

    /// Moves each roll's chance to its keep. Lanes often disagree, and a branch on that would cost
    /// more than taking them one by one.
    #[inline(always)]
    fn keep_dice(&mut self, plans: &Plans<'_>, rolls_left: u8) {
        let Self { simd, mass, arrived, .. } = self;
        let lattice = mass.lattice;
        for (&row, arrived) in lattice.rolls().iter().zip(&mut *arrived) {
            arrived.store(mem::replace(&mut mass[row], f64x8::splat(*simd, 0.0)));
        }
        for (roll, arrived) in Combo::of_size(lattice.dice).zip(&*arrived) {
            let (ranks, rows) = (plans.ranks(roll, rolls_left), &lattice.rows[..=roll.index()]);
            for lane in 0..LANES {
                mass[rows[Rank(ranks.0[lane]).kept(roll).index()]][lane] += arrived.0[lane];
            }
        }
    }

    /// Turns the chances of stopping with each roll into branches.
    #[inline(always)]
    fn fill_boxes(&mut self, plans: &Plans<'_>, nodes: &[Node], rolls_left: u8) {
        let Self { simd, space, mass, tally, branches, .. } = self;
        let (space, rules): (&'a Space, _) = (space, &*space.rules);
        let rolls = Combo::of_size(rules.dice());
        // The rules are asked about each roll that may not have its usual outcome.
        for (lane, (node, branches)) in nodes.iter().zip(&mut *branches).enumerate() {
            let state = node.state;
            let mut ask = |roll: Combo| {
                let row = mass.row(roll);
                let chance = mem::take(&mut mass[row][lane]);
                if chance > 0.0 {
                    let id = Rank(plans.ranks(roll, rolls_left).0[lane]).scored();
                    branches.push((space.ending(state, roll, rolls_left, id), chance));
                }
            };
            if rules.first_roll_matters() && rules.is_first_roll(state, rolls_left) {
                rolls.clone().for_each(ask);
            } else {
                rules.special_rolls(state).iter().for_each(|&roll| ask(roll));
            }
        }
        tally.fill(Line::default());
        let rows = mass.lattice.rolls().iter().zip(&space.outcomes.usual(false).by_roll);
        for (roll, (&row, by_box)) in rolls.zip(rows) {
            let (ranks, stopping) = (plans.ranks(roll, rolls_left), &mut mass[row]);
            for lane in 0..LANES {
                let outcome = by_box[Rank(ranks.0[lane]).scored().index()];
                tally[usize::from(outcome)].0[lane] += stopping[lane];
            }
            *stopping = f64x8::splat(*simd, 0.0);
        }
        let saved_rolls = if rules.saves_rolls() { rolls_left } else { 0 };
        for (lane, (node, branches)) in nodes.iter().zip(branches).enumerate() {
            let locked = rules.locked_boxes(node.state);
            for id in rules.open_boxes(node.state).iter() {
                let outcomes = space.outcomes.of(id);
                for (outcome, tally) in outcomes.iter().zip(&tally[outcomes[0].index..]) {
                    if tally.0[lane] > 0.0 {
                        let outcome = if locked.contains(id) { &outcomes[0] } else { outcome };
                        branches
                            .push((Ending { outcome, roll_bonus: 0, saved_rolls }, tally.0[lane]));
                    }
                }
            }
        }
    }
}
