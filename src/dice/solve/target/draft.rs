//! The chances of one card, while they are worked out from its lowest total up.
//!
//! Two kinds of total need no solving. Some lie in the gaps that a large extra bonus leaves. At
//! others, every ending is worth what it was to the card before, which has the same boxes and a
//! lower upper total: there the target cannot be reached without the upper bonus, or comes before it.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::chances::Chances;
use super::table::WIDTH;
use crate::dice::rules::Points;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::Node;
use crate::dice::solve::space::reach::Reach;

/// Smaller chances are stored as 0, before they become slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-25;
/// Fewer lanes than this are quicker to solve than to compare.
const WORTH_COPYING: usize = WIDTH / 4;

pub struct Draft<'a, Load> {
    objective: Chances<'a, Load>,
    /// The points gained at the first of the chances.
    first: Points,
    /// By saved rolls, and then by total. NaN in the gaps.
    found: Vec<Vec<f32>>,
}

impl<'a, S: Simd, Load: Fn(&[f32; WIDTH]) -> f32x16<S>> Draft<'a, Load> {
    #[inline(always)]
    pub fn new(objective: Chances<'a, Load>, saved_counts: usize) -> Self {
        Self { objective, first: 0, found: vec![Vec::new(); saved_counts] }
    }

    /// Finds a card's chances at these `totals`, as far as they are not certain.
    #[inline(always)]
    pub fn solve(
        &mut self,
        kernel: &mut Kernel<f32x16<S>>,
        (node, reach): (Node, Reach),
        totals: Range<Points>,
        before: &mut Self,
    ) {
        self.objective.set_node(node);
        self.first = totals.start;
        self.found.iter_mut().for_each(Vec::clear);
        // More points or more rolls can be no less certain.
        while !self.found[0].last().is_some_and(|&last| last >= 1.0) {
            let next = self.first + self.found[0].len() as Points;
            if next >= totals.end {
                break;
            }
            let gained = self.objective.space().skip_gap(&node, reach, next);
            self.objective.gained = gained;
            if gained > next {
                let len = (gained - self.first) as usize;
                self.found.iter_mut().for_each(|found| found.resize(len, f32::NAN));
            } else if !self.copy(before) {
                kernel.solve_turns(
                    &mut self.objective,
                    self.found.len(),
                    #[inline(always)]
                    |saved, chances| {
                        let zero = f32x16::splat(chances.simd, 0.0);
                        let chances = chances.simd_lt(NEGLIGIBLE).select(zero, chances);
                        self.found[usize::from(saved)].extend(chances.as_array());
                    },
                );
            }
        }
        self.found.iter_mut().for_each(|found| found.truncate(totals.len()));
    }

    /// Takes the next chances from the card `before`, if enough of them are the same.
    #[inline(always)]
    fn copy(&mut self, before: &mut Self) -> bool {
        let place = self.objective.gained.wrapping_sub(before.first) as usize;
        let Some(known) = before.found[0].get(place..).filter(|known| !known.is_empty()) else {
            return false;
        };
        let alike = self.objective.lanes_like(&mut before.objective, self.found.len());
        let alike = known.iter().take(alike).take_while(|chance| !chance.is_nan()).count();
        if alike >= WORTH_COPYING {
            for (found, known) in self.found.iter_mut().zip(&before.found) {
                found.extend(&known[place..place + alike]);
            }
        }
        alike >= WORTH_COPYING
    }

    /// By saved rolls. A gap has 0, so that a total that cannot be is never taken for a certainty.
    #[inline(always)]
    pub fn chances(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = f32>> {
        self.found.iter().map(|found| found.iter().map(|chance| chance.max(0.0)))
    }
}
