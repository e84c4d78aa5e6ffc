//! How an optimally played turn ends: probability is sent forward through the turn's plan.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, u64x8};

use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::{LANES, Line};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::plan::{Planner, Plans, store_rows};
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
    /// By roll: the chance that it has just been thrown, and then that the turn stops with it.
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
            store_rows(&self.mass, lattice.rolls(), &mut self.arrived);
            for &row in &lattice.rows {
                self.mass[row] = zero;
            }
            // Otherwise a roll that stops stays where it is: with fewer rolls left it stops all
            // the more, in the same box.
            let ends_here = rolls_left == 0 || space.stops_change(true);
            if rolls_left > 0 {
                self.keep_dice(plans, rolls_left, ends_here);
            }
            if ends_here {
                self.fill_boxes(plans, nodes, rolls_left);
            }
        }
    }

    #[inline(always)]
    fn keep_dice(&mut self, plans: &Plans<'_>, rolls_left: u8, ends_here: bool) {
        let Self { simd, mass, arrived, .. } = self;
        for (roll, arrived) in Combo::of_size(mass.lattice.dice).zip(arrived) {
            let chances = mem::take(arrived).load(*simd);
            split_by_move(
                plans.ranks(roll, rolls_left),
                chances,
                #[inline(always)]
                |rank, part| match rank.chosen() {
                    Move::Score(_) if ends_here => arrived.store(arrived.load(*simd) + part),
                    chosen => {
                        let row = mass.row(if let Move::Keep(keep) = chosen { keep } else { roll });
                        mass[row] += part;
                    }
                },
            );
        }
    }

    /// Turns the chances of stopping with each roll into branches.
    #[inline(always)]
    fn fill_boxes(&mut self, plans: &Plans<'_>, nodes: &[Node], rolls_left: u8) {
        let Self { simd, space, arrived, tally, branches, .. } = self;
        let (space, rules): (&'a Space, _) = (space, &*space.rules);
        let rolls = Combo::of_size(rules.dice());
        let first_roll = Combo::indices(rules.dice()).start;
        let saved_rolls = if rules.saves_rolls() { rolls_left } else { 0 };
        let usual = space.outcomes.usual(false);
        // The rules are asked about each roll that may not have its usual outcome.
        for (lane, (node, branches)) in nodes.iter().zip(&mut *branches).enumerate() {
            let state = node.state;
            let mut ask = |roll: Combo| {
                let chance = mem::take(&mut arrived[roll.index() - first_roll].0[lane]);
                if chance > 0.0 {
                    let id = Rank(plans.ranks(roll, rolls_left).0[lane]).scored();
                    branches.push((space.ending(state, roll, rolls_left, id), chance));
                }
            };
            if rules.first_roll_matters() && rules.is_first_roll(state, rolls_left)
                || !rules.locked_boxes(state).is_empty()
            {
                rolls.clone().for_each(ask);
            } else {
                rules.special_rolls(state).iter().for_each(|&roll| ask(roll));
            }
        }
        tally.fill(Line::default());
        for ((roll, by_box), arrived) in rolls.zip(&usual.by_roll).zip(&*arrived) {
            split_by_move(
                plans.ranks(roll, rolls_left),
                arrived.load(*simd),
                #[inline(always)]
                |rank, part| {
                    if let Move::Score(id) = rank.chosen() {
                        let sum = &mut tally[usize::from(by_box[id.index()])];
                        sum.store(sum.load(*simd) + part);
                    }
                },
            );
        }
        for (lane, (node, branches)) in nodes.iter().zip(branches).enumerate() {
            for id in rules.open_boxes(node.state).iter() {
                for outcome in space.outcomes.of(id) {
                    let chance = tally[outcome.index].0[lane];
                    if chance > 0.0 {
                        branches.push((Ending { outcome, roll_bonus: 0, saved_rolls }, chance));
                    }
                }
            }
        }
    }
}

/// Calls `visit` for each different move among the lanes, with the chances of the lanes that make
/// it and zero in the others. Neighbouring states mostly agree, so that is seldom more than once.
#[inline(always)]
fn split_by_move<S: Simd>(ranks: &Line, chances: f64x8<S>, mut visit: impl FnMut(Rank, f64x8<S>)) {
    let tags = ranks.load(chances.simd).bitcast::<u64x8<S>>() & !Rank::VALUE_BITS;
    let mut lanes_left: u64 = (1 << LANES) - 1;
    while lanes_left != 0 {
        let rank = ranks.0[lanes_left.trailing_zeros() as usize % LANES];
        let same = tags.simd_eq(rank.to_bits() & !Rank::VALUE_BITS);
        visit(Rank(rank), same.select(chances, f64x8::splat(chances.simd, 0.0)));
        lanes_left &= !same.to_bitmask();
    }
}
