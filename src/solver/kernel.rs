//! The turn kernel: every hot loop of every solver.
//!
//! One table holds a value for each keep and each roll. Given what stopping with each roll is
//! worth, two passes over the keep lattice add one more roll to the turn:
//!
//! - a keep is worth the mean of its six one-die extensions, from the largest keeps down;
//! - a roll is worth the best of its keeps, a running maximum from the smallest keeps up.
//!
//! Each pass takes one operation per edge: 1,260 for five dice. All sums have a fixed order.

use std::ops::{Index, IndexMut};

use super::lanes::Lanes;
use super::lattice::{LATTICE, Lattice, ROWS, Removals, Row};
use super::outcomes::{Outcome, Outcomes};
use crate::dice::Combo;
use crate::rules::BoxSet;

#[derive(Clone)]
pub struct Turn<V> {
    values: [V; ROWS],
    dice: usize,
    lattice: &'static Lattice,
}

impl<V> Index<Combo> for Turn<V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, combo: Combo) -> &V {
        &self.values[combo.index()]
    }
}

impl<V> IndexMut<Combo> for Turn<V> {
    #[inline(always)]
    fn index_mut(&mut self, combo: Combo) -> &mut V {
        &mut self.values[combo.index()]
    }
}

/// What a pass up the lattice does with each combination and the best of its smaller keeps.
trait Visit<V> {
    fn visit(&mut self, value: &mut V, best_smaller: V, node: &Removals);
}

/// Stores the running maximum.
struct Store;

impl<V: Lanes> Visit<V> for Store {
    #[inline(always)]
    fn visit(&mut self, value: &mut V, best_smaller: V, _: &Removals) {
        *value = value.larger(best_smaller);
    }
}

/// Adds the maximum to a weighted sum, since a turn's first roll needs nothing else.
struct Weigh<V>(V);

impl<V: Lanes> Visit<V> for Weigh<V> {
    #[inline(always)]
    fn visit(&mut self, value: &mut V, best_smaller: V, node: &Removals) {
        self.0 = self.0 + value.larger(best_smaller) * value.all(node.orderings);
    }
}

impl<V: Lanes> Turn<V> {
    #[inline(always)]
    pub fn new(dice: usize, zero: V) -> Self {
        Self { values: [zero; ROWS], dice, lattice: &LATTICE }
    }

    #[inline(always)]
    pub fn rolls_mut(&mut self) -> &mut [V] {
        &mut self.values[Combo::indices(self.dice)]
    }

    /// Gives each roll the worth of its best outcome among the `open` boxes.
    ///
    /// More points in a box are never worse than fewer, so every roll starts from the best of the
    /// boxes' lowest outcomes, and only the rolls that score more than that need a visit.
    #[inline(always)]
    pub fn set_stops(&mut self, outcomes: &Outcomes, open: BoxSet, worth: impl Fn(&Outcome) -> V) {
        let mut floor = self.values[0].all(f64::MIN);
        for id in open.iter() {
            floor = floor.larger(worth(&outcomes.of(id)[0]));
        }
        self.rolls_mut().fill(floor);
        for id in open.iter() {
            for outcome in &outcomes.of(id)[1..] {
                let worth = worth(outcome);
                for row in &outcome.rolls {
                    self.values[row.index()] = self.values[row.index()].larger(worth);
                }
            }
        }
    }

    /// From the values of the rolls, finds the value of rolling on with each keep.
    #[inline(always)]
    pub fn average_keeps(&mut self) {
        let sixth = self.values[0].all(1.0 / 6.0);
        let keeps = Combo::indices(self.dice).start;
        for (keep, larger) in self.lattice.extensions[..keeps].iter().enumerate().rev() {
            let at = |face: usize| self.values[larger[face].index()];
            let sum = ((at(0) + at(1)) + (at(2) + at(3))) + (at(4) + at(5));
            self.values[keep % ROWS] = sum * sixth;
        }
    }

    /// Raises each roll to the value of its best keep. The keeps' own values are lost.
    #[inline(always)]
    pub fn choose_keeps(&mut self) {
        for size in 1..=self.dice {
            self.climb(size, &mut Store);
        }
    }

    /// The value of a whole turn of `rolls` rolls, from the values of stopping.
    #[inline(always)]
    pub fn solve(&mut self, rolls: u8) -> V {
        let zero = self.values[0].all(0.0);
        if rolls == 1 {
            self.average_keeps();
            return self[Combo::EMPTY];
        }
        for rolls_left in 1..rolls {
            self.average_keeps();
            // The last pass leaves the rolls themselves to the weighted sum.
            for size in 1..=self.dice - usize::from(rolls_left == rolls - 1) {
                self.climb(size, &mut Store);
            }
        }
        let mut sum = Weigh(zero);
        self.climb(self.dice, &mut sum);
        sum.0 / zero.all(6u32.pow(self.dice as u32).into())
    }

    /// From the values of stopping, finds those of the keeps when `rolls_left` rolls remain.
    #[inline(always)]
    pub fn solve_keeps(&mut self, rolls_left: u8) {
        for roll in 0..rolls_left {
            if roll > 0 {
                self.choose_keeps();
            }
            self.average_keeps();
        }
    }

    #[inline(always)]
    fn climb(&mut self, size: usize, visitor: &mut impl Visit<V>) {
        let groups = &self.lattice.removals[size];
        self.climb_group::<1>(&groups[0], visitor);
        self.climb_group::<2>(&groups[1], visitor);
        self.climb_group::<3>(&groups[2], visitor);
        self.climb_group::<4>(&groups[3], visitor);
        self.climb_group::<5>(&groups[4], visitor);
        self.climb_group::<6>(&groups[5], visitor);
    }

    #[inline(always)]
    fn climb_group<const FACES: usize>(&mut self, group: &[Removals], visitor: &mut impl Visit<V>) {
        for node in group {
            let at = |row: Row| self.values[row.index()];
            let mut best = at(node.smaller[0]);
            for &row in &node.smaller[1..FACES] {
                best = best.larger(at(row));
            }
            visitor.visit(&mut self.values[node.row.index()], best, node);
        }
    }
}
