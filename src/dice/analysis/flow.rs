//! How optimally played turns end: probability is sent forward through their plans, a state in
//! each lane.

use std::mem;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::tally::{Slots, Tally};
use crate::dice::game::{Move, Position};
use crate::dice::roll::Combo;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::lanes::LANES;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::points::plan::Planner;
use crate::dice::solve::space::{Node, Space};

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

/// What the flows of one forecast share.
pub struct Tables {
    slots: Slots,
    /// By roll: its chance in a throw of all the dice.
    thrown: Vec<f64>,
}

impl Tables {
    pub fn new(space: &Space) -> Self {
        let dice = space.rules.dice();
        let chance = |roll: Combo| f64::from(roll.orderings()) / f64::from(6u32.pow(dice as u32));
        Self { slots: Slots::new(space), thrown: Combo::of_size(dice).map(chance).collect() }
    }
}

pub struct Flow<'a, S: Simd> {
    simd: S,
    space: &'a Space,
    planner: Planner<'a, S>,
    thrown: &'a [f64],
    tally: Tally<'a, S>,
}

impl<'a, S: Simd> Flow<'a, S> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, Tables { slots, thrown }: &'a Tables, simd: S) -> Self {
        let (planner, tally) = (Planner::new(solver, simd), Tally::new(simd, slots));
        Self { simd, space: &solver.space, planner, thrown, tally }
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
        let (zero, lattice) = (f64x8::splat(simd, 0.0), mass.lattice);
        // By lane: the rolls of a whole turn, which differ where rolls are saved.
        let mut rolls = [0; LANES];
        let top = if let Some(opening) = openings.first() {
            opening.rolls_left
        } else {
            for (rolls, node) in rolls.iter_mut().zip(nodes) {
                *rolls = rules.rolls_in_turn(node.state);
            }
            rolls.into_iter().fold(1, u8::max) - 1
        };
        for rolls_left in (0..=top).rev() {
            let starts = f64x8::from_fn(simd, |lane| (rolls[lane] == rolls_left + 1).into());
            if rolls_left < top {
                tally.keeps()[Combo::EMPTY.index()] += starts;
                for (&row, sum) in lattice.keeps().iter().zip(tally.keeps()) {
                    mass[row] = mem::replace(sum, zero);
                }
                lattice.rolls().iter().for_each(|&row| mass[row] = zero);
                mass.roll_keeps();
                let (mass, rows) = (&*mass, lattice.rolls());
                tally.add(
                    plans.tags(rolls_left),
                    #[inline(always)]
                    move |roll| mass[rows[roll]],
                );
            } else if openings.is_empty() {
                let thrown = *thrown;
                tally.add(
                    plans.tags(rolls_left),
                    #[inline(always)]
                    move |roll| starts * thrown[roll],
                );
            } else {
                for (lane, opening) in openings.iter().enumerate() {
                    tally.of(opening.tag)[lane] = opening.weight;
                }
            }
            if rolls_left == 0 || rules.saves_rolls() {
                ended(rolls_left, tally);
            }
        }
    }
}
