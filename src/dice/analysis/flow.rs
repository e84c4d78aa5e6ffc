//! How an optimally played turn ends: probability is sent forward through the turn's plan.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, u64x8};

use crate::dice::roll::Combo;
use crate::dice::solve::Plans;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::LANES;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::plan::Planner;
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
    /// By roll: chances taken out of `mass`.
    arrived: Vec<f64x8<S>>,
    /// By outcome.
    tally: Vec<f64x8<S>>,
    branches: [Vec<Branch<'a>>; LANES],
}

impl<'a, S: Simd> Flow<'a, S> {
    #[inline(always)]
    fn new(space: &'a Space, simd: S) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        let mass = Kernel::new(space.rules.dice(), zero);
        Self {
            simd,
            space,
            arrived: vec![zero; mass.lattice.rolls().len()],
            tally: vec![zero; space.outcomes.all().len()],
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

    #[inline(always)]
    fn take_rolls(&mut self) {
        for (&row, arrived) in self.mass.lattice.rolls().iter().zip(&mut self.arrived) {
            *arrived = mem::replace(&mut self.mass[row], f64x8::splat(self.simd, 0.0));
        }
    }

    /// Moves each roll's chance to its keep.
    #[inline(always)]
    fn keep_dice(&mut self, plans: &Plans<'_>, rolls_left: u8) {
        self.take_rolls();
        let lattice = self.mass.lattice;
        scatter(
            plans,
            rolls_left,
            Combo::indices(lattice.dice).start,
            &self.arrived,
            &mut self.mass.values,
            #[inline(always)]
            |roll, rank| lattice.rows[rank.kept(roll).index()].index(),
        );
    }

    /// Turns the chances of stopping with each roll into branches.
    #[inline(always)]
    fn fill_boxes(&mut self, plans: &Plans<'_>, nodes: &[Node], rolls_left: u8) {
        self.take_rolls();
        let Self { simd, space, arrived, tally, branches, .. } = self;
        let (space, rules): (&'a Space, _) = (space, &*space.rules);
        let (rolls, first) = (Combo::of_size(rules.dice()), Combo::indices(rules.dice()).start);
        // The rules are asked about each roll that may not have its usual outcome.
        for (lane, (node, branches)) in nodes.iter().zip(&mut *branches).enumerate() {
            let state = node.state;
            let mut ask = |roll: Combo| {
                let chance = mem::take(&mut arrived[roll.index() - first][lane]);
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
        tally.fill(f64x8::splat(*simd, 0.0));
        let by_roll = &space.outcomes.usual(false).by_roll[..];
        scatter(
            plans,
            rolls_left,
            first,
            arrived,
            tally,
            #[inline(always)]
            |roll, rank| by_roll[roll.index() - first][rank.scored().index()].into(),
        );
        let saved_rolls = if rules.saves_rolls() { rolls_left } else { 0 };
        for (lane, (node, branches)) in nodes.iter().zip(branches).enumerate() {
            let locked = rules.locked_boxes(node.state);
            for id in rules.open_boxes(node.state).iter() {
                let outcomes = space.outcomes.of(id);
                for (outcome, tally) in outcomes.iter().zip(&tally[outcomes[0].index..]) {
                    if tally[lane] > 0.0 {
                        let outcome = if locked.contains(id) { &outcomes[0] } else { outcome };
                        branches
                            .push((Ending { outcome, roll_bonus: 0, saved_rolls }, tally[lane]));
                    }
                }
            }
        }
    }
}

/// Adds the `chances` of the rolls, from the one with the index `first`, to the `sums` at the
/// `place` of each one's best move.
///
/// Most lanes agree with the first, and go as one vector. The others are noted and taken one by
/// one afterwards, since a branch on each roll would often be guessed wrong.
#[inline(always)]
fn scatter<S: Simd>(
    plans: &Plans<'_>,
    rolls_left: u8,
    first: usize,
    chances: &[f64x8<S>],
    sums: &mut [f64x8<S>],
    place: impl Fn(Combo, Rank) -> usize,
) {
    const ROLLS_PER_WORD: usize = u64::BITS as usize / LANES;
    let mut dissent = [0u64; Combo::COUNT / ROLLS_PER_WORD];
    for (number, &chances) in chances.iter().enumerate() {
        let roll = Combo::from_index(first + number);
        let ranks = plans.ranks(roll, rolls_left);
        let moves = ranks.load(chances.simd).bitcast::<u64x8<S>>() & !Rank::VALUE_BITS;
        let agree = moves.simd_eq(ranks.0[0].to_bits() & !Rank::VALUE_BITS);
        sums[place(roll, Rank(ranks.0[0]))] +=
            agree.select(chances, f64x8::splat(chances.simd, 0.0));
        dissent[number / ROLLS_PER_WORD] |=
            (!agree).to_bitmask() << (number % ROLLS_PER_WORD * LANES);
    }
    for (word, mut bits) in
        dissent.into_iter().enumerate().take(chances.len().div_ceil(ROLLS_PER_WORD))
    {
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            let (number, lane) = (word * ROLLS_PER_WORD + bit / LANES, bit % LANES);
            let roll = Combo::from_index(first + number);
            sums[place(roll, Rank(plans.ranks(roll, rolls_left).0[lane]))][lane] +=
                chances[number][lane];
            bits &= bits - 1;
        }
    }
}
