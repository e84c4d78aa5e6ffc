//! How an optimally played turn ends: probability is sent forward through the turn's plan.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, u64x8};

use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxId, Points, State};
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Turn;
use crate::dice::solve::kernel::lanes::{LANES, Line};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::plan::{Planner, Plans, store_rows};
use crate::dice::solve::space::Node;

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
    pub(in crate::dice) fn follow_turns(
        &self,
        nodes: &[Node],
        keep: Combo,
        rolls_left: u8,
        visit: &mut dyn FnMut(usize, &[Exit]),
    ) {
        dispatch!(self.level, simd => self.follow_with(simd, nodes, keep, rolls_left, visit));
    }

    /// The exit of putting `roll` in a box that allows it.
    pub(in crate::dice) fn exit(&self, state: State, roll: Combo, id: BoxId, chance: f64) -> Exit {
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
        let mut arrived = vec![Line::default(); mass.lattice.rolls().len()];
        let mut tally = vec![Line::default(); outcomes.all().len()];
        let mut exits = Vec::new();
        for (number, nodes) in nodes.chunks(LANES).enumerate() {
            let plans = planner.plan(nodes);
            send(&mut mass, plans, keep, rolls_left, &mut arrived);

            tally.fill(Line::default());
            let rolls = Combo::of_size(self.rules.dice()).zip(outcomes.by_roll());
            for (place, (roll, by_box)) in
                rolls.enumerate().filter(|(_, (roll, _))| roll.alike().is_none())
            {
                split_by_move(
                    plans.ranks(roll, 0),
                    arrived[place].load(simd),
                    #[inline(always)]
                    |rank, part| {
                        let sum = &mut tally[usize::from(by_box[rank.scored().index()])];
                        sum.store(sum.load(simd) + part);
                    },
                );
            }
            for (lane, node) in nodes.iter().enumerate() {
                exits.clear();
                // All dice alike may be a repeat, so the rules are asked about each such roll.
                for roll in self.rules.alike_rolls() {
                    let chance = arrived[roll.index() - mass.lattice.keeps().len()].0[lane];
                    let exit = self.exit(
                        node.state,
                        roll,
                        Rank(plans.ranks(roll, 0).0[lane]).scored(),
                        chance,
                    );
                    if exit.extra_bonus == 0 {
                        tally[exit.outcome].0[lane] += chance;
                    } else if chance > 0.0 {
                        exits.push(exit);
                    }
                }
                for id in (self.rules.boxes() - node.state.filled).iter() {
                    for outcome in outcomes.of(id) {
                        let chance = tally[outcome.index].0[lane];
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
    arrived: &mut [Line],
) {
    let (lattice, start) = (mass.lattice, mass.row(keep));
    let zero = mass[start];
    mass[start] = zero + 1.0;
    for rolls_left in (0..rolls_left).rev() {
        mass.roll_keeps();
        store_rows(mass, lattice.rolls(), arrived);
        for &row in &lattice.rows {
            mass[row] = zero;
        }
        if rolls_left == 0 {
            break;
        }
        for (roll, arrived) in Combo::of_size(lattice.dice).zip(&*arrived) {
            split_by_move(
                plans.ranks(roll, rolls_left),
                arrived.load(zero.simd),
                #[inline(always)]
                |rank, part| {
                    // A roll that stops stays where it is: with fewer rolls left it stops all the more.
                    let row =
                        mass.row(if let Move::Keep(keep) = rank.chosen() { keep } else { roll });
                    mass[row] += part;
                },
            );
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
