//! How optimally played turns end: probability is sent forward through their plans, a state in
//! each lane.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8, u16x8};

use crate::dice::game::{Move, Position};
use crate::dice::roll::Combo;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::lanes::LANES;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::plan::Planner;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// No fewer than there are different rolls.
const ROOM: usize = 512;

/// A move that is given, from which a turn is followed.
#[derive(Clone, Copy)]
pub struct Opening {
    tag: u16,
    rolls_left: u8,
    weight: f64,
}

impl Opening {
    /// For a legal move.
    pub fn new(space: &Space, position: &Position, chosen: Move, weight: f64) -> Self {
        let (state, rolls_left) = (position.card().state(), position.rolls_left());
        let tag = match (chosen, position.roll()) {
            (Move::Score(id), Some(roll)) => {
                let ending = space.ending(state, roll, rolls_left, id);
                ending.outcome.tag(ending.roll_bonus > 0)
            }
            _ => Rank::tag(chosen),
        };
        Self { tag, rolls_left, weight }
    }
}

/// The place in a tally of each keep, and then of each outcome without and with a roll's bonus.
pub struct Slots {
    keeps: usize,
    /// Has a place for any tag, so that it needs no bounds check.
    by_tag: Box<[u16; 1 << u16::BITS]>,
}

impl Slots {
    pub fn new(space: &Space) -> Self {
        let keeps = Combo::indices(space.rules.dice()).start;
        let tags = (0..keeps).map(|keep| Rank::tag(Move::Keep(Combo::from_index(keep))));
        let scores = space.outcomes.all().iter().flat_map(|o| [o.tag(false), o.tag(true)]);
        let mut by_tag = vec![0; 1 << u16::BITS];
        tags.chain(scores).zip(0..).for_each(|(tag, slot)| by_tag[usize::from(tag)] = slot);
        Self { keeps, by_tag: by_tag.try_into().expect("the lengths are the same") }
    }
}

/// The chance of each move that has been made and not followed up.
pub struct Tally<'a, S: Simd> {
    slots: &'a Slots,
    sums: Vec<f64x8<S>>,
    /// Working memory: rolls, each above a bit for each of its lanes that is left.
    pending: [u32; ROOM],
}

impl<S: Simd> Tally<'_, S> {
    /// Leaves 0 in its place.
    #[inline(always)]
    pub fn take(&mut self, outcome: &Outcome, earns_roll_bonus: bool) -> f64x8<S> {
        let sum =
            &mut self.sums[self.slots.keeps + 2 * outcome.index + usize::from(earns_roll_bonus)];
        mem::replace(sum, f64x8::splat(sum.simd, 0.0))
    }

    /// Adds the `chances` of each roll to the moves that its `tags` name.
    ///
    /// Lanes mostly agree, so a round takes the first lane left of each roll, with all that agree.
    /// Rolls with lanes left over are listed for the next round: a branch would be guessed wrong.
    #[inline(always)]
    fn scatter(&mut self, tags: &[[u16; LANES]], chances: impl Fn(usize) -> f64x8<S>) {
        let (simd, slots, sums) = (self.sums[0].simd, &*self.slots.by_tag, &mut self.sums[..]);
        let pending = &mut self.pending;
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut count = 0;
                let mut take = std::convert::identity(
                    #[inline(always)]
                    move |roll: usize, lanes: u8| {
                        let tag = tags[roll][lanes.trailing_zeros() as usize % LANES];
                        let agree =
                            u16x8::load_array_ref(simd, &tags[roll]).simd_eq(tag).to_bitmask();
                        let sum = &mut sums[usize::from(slots[usize::from(tag)])];
                        *sum += mask64x8::from_bitmask(simd, agree)
                            .select(chances(roll), f64x8::splat(simd, 0.0));
                        lanes ^ agree as u8
                    },
                );
                for roll in 0..tags.len() {
                    let rest = take(roll, u8::MAX);
                    pending[count % ROOM] = (roll as u32) << LANES | u32::from(rest);
                    count += usize::from(rest != 0);
                }
                while count > 0 {
                    for next in 0..mem::take(&mut count) {
                        let lanes = pending[next % ROOM];
                        let rest = take(lanes as usize >> LANES, lanes as u8);
                        pending[count % ROOM] = lanes & !0xff | u32::from(rest);
                        count += usize::from(rest != 0);
                    }
                }
            },
        );
    }
}

pub struct Flow<'a, S: Simd> {
    simd: S,
    space: &'a Space,
    planner: Planner<'a, S>,
    /// By roll: its chance in a throw of all the dice.
    thrown: Vec<f64>,
    tally: Tally<'a, S>,
}

impl<'a, S: Simd> Flow<'a, S> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, slots: &'a Slots, simd: S) -> Self {
        let (space, dice) = (&solver.space, solver.rules().dice());
        let chance = |roll: Combo| f64::from(roll.orderings()) / f64::from(6u32.pow(dice as u32));
        let sums = vec![f64x8::splat(simd, 0.0); slots.keeps + 2 * space.outcomes.all().len()];
        Self {
            simd,
            space,
            planner: Planner::new(solver, simd),
            thrown: Combo::of_size(dice).map(chance).collect(),
            tally: Tally { slots, sums, pending: [0; _] },
        }
    }

    /// Follows a turn from each of `nodes`: the whole turn, or from its opening if they have any.
    /// `ended` is given a number of saved rolls, and must take all such endings from the tally.
    #[inline(always)]
    pub fn follow(
        &mut self,
        nodes: &[Node],
        openings: &[Opening],
        mut ended: impl FnMut(u8, &mut Tally<'_, S>),
    ) {
        let Self { simd, space, planner, thrown, tally } = self;
        let (simd, rules, (plans, mass)) = (*simd, &*space.rules, planner.plan(nodes));
        let (zero, lattice, mut rolls) = (f64x8::splat(simd, 0.0), mass.lattice, [0; LANES]);
        if openings.is_empty() {
            rolls
                .iter_mut()
                .zip(nodes)
                .for_each(|(rolls, n)| *rolls = rules.rolls_in_turn(n.state));
        }
        let top = openings
            .first()
            .map_or_else(|| rolls.into_iter().fold(1, u8::max) - 1, |o| o.rolls_left);
        for rolls_left in (0..=top).rev() {
            let starts = f64x8::from_fn(simd, |lane| (rolls[lane] == rolls_left + 1).into());
            if rolls_left < top {
                tally.sums[Combo::EMPTY.index()] += starts;
                for (&row, sum) in lattice.keeps().iter().zip(&mut tally.sums) {
                    mass[row] = mem::replace(sum, zero);
                }
                lattice.rolls().iter().for_each(|&row| mass[row] = zero);
                mass.roll_keeps();
                let (mass, rows) = (&*mass, lattice.rolls());
                tally.scatter(
                    plans.tags(rolls_left),
                    #[inline(always)]
                    move |roll| mass[rows[roll]],
                );
            } else if openings.is_empty() {
                let thrown = &thrown[..];
                tally.scatter(
                    plans.tags(rolls_left),
                    #[inline(always)]
                    move |roll| starts * thrown[roll],
                );
            } else {
                for (lane, opening) in openings.iter().enumerate() {
                    let slot = tally.slots.by_tag[usize::from(opening.tag)];
                    tally.sums[usize::from(slot)][lane] = opening.weight;
                }
            }
            if rolls_left == 0 || rules.saves_rolls() {
                ended(rolls_left, tally);
            }
        }
    }
}
