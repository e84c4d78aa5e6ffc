//! The chance of each move of a turn, for a state in each lane.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8, u16x8};

use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::solve::LANES;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::space::Space;
use crate::dice::solve::space::outcomes::Outcome;

/// No fewer than there are different rolls, and a power of two.
const ROLLS: usize = 512;

/// The place in a tally of each keep, and then of each outcome without and with a roll's bonus.
pub struct Slots {
    keeps: usize,
    len: usize,
    /// Has a place for any tag, so that it needs no bounds check.
    by_tag: Box<[u16; 1 << u16::BITS]>,
}

impl Slots {
    pub fn new(space: &Space) -> Self {
        let (keeps, outcomes) = (Combo::indices(space.rules.dice()).start, space.outcomes.all());
        let tags = (0..keeps).map(|keep| Rank::tag(Move::Keep(Combo::from_index(keep))));
        let scores = outcomes.iter().flat_map(|outcome| [outcome.tag(false), outcome.tag(true)]);
        let mut by_tag = vec![0; 1 << u16::BITS];
        tags.chain(scores).zip(0..).for_each(|(tag, slot)| by_tag[usize::from(tag)] = slot);
        let by_tag = by_tag.try_into().expect("the lengths are the same");
        Self { keeps, len: keeps + 2 * outcomes.len(), by_tag }
    }
}

/// The moves that have been made and not followed up.
pub struct Tally<'a, S: Simd> {
    slots: &'a Slots,
    sums: Vec<f64x8<S>>,
    /// Working memory: rolls, each above a bit for each of its lanes that is left.
    pending: [u32; ROLLS],
}

impl<'a, S: Simd> Tally<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, slots: &'a Slots) -> Self {
        Self { slots, sums: vec![f64x8::splat(simd, 0.0); slots.len], pending: [0; _] }
    }

    /// The chance of the move with this tag.
    #[inline(always)]
    pub fn of(&mut self, tag: u16) -> &mut f64x8<S> {
        &mut self.sums[usize::from(self.slots.by_tag[usize::from(tag)])]
    }

    /// In the order of [`Combo`].
    #[inline(always)]
    pub fn keeps(&mut self) -> &mut [f64x8<S>] {
        &mut self.sums[..self.slots.keeps]
    }

    /// Leaves 0 in its place.
    #[inline(always)]
    pub fn take(&mut self, outcome: &Outcome, earns_roll_bonus: bool) -> f64x8<S> {
        let slot = self.slots.keeps + 2 * outcome.index + usize::from(earns_roll_bonus);
        let sum = &mut self.sums[slot];
        mem::replace(sum, f64x8::splat(sum.simd, 0.0))
    }

    /// Adds the `chances` of each roll to the moves that its `tags` name.
    ///
    /// Lanes mostly agree, so a round takes the first lane left of each roll, with all that agree.
    /// Rolls with lanes left over are listed for the next round: a branch would be guessed wrong.
    #[inline(always)]
    pub fn add(&mut self, tags: &[[u16; LANES]], chances: impl Fn(usize) -> f64x8<S>) {
        let (slots, sums, pending) = (&*self.slots.by_tag, &mut self.sums[..], &mut self.pending);
        let mut count = 0;
        for (roll, tags) in tags.iter().enumerate() {
            let rest = add_first(sums, slots, tags, chances(roll), u8::MAX);
            pending[count % ROLLS] = (roll as u32) << LANES | u32::from(rest);
            count += usize::from(rest != 0);
        }
        while count > 0 {
            for next in 0..mem::take(&mut count) {
                let (roll, lanes) = (pending[next % ROLLS] >> LANES, pending[next % ROLLS] as u8);
                let rest =
                    add_first(sums, slots, &tags[roll as usize], chances(roll as usize), lanes);
                pending[count % ROLLS] = roll << LANES | u32::from(rest);
                count += usize::from(rest != 0);
            }
        }
    }
}

/// Adds the first of `lanes`, with all that have its tag, and returns the rest.
#[inline(always)]
fn add_first<S: Simd>(
    sums: &mut [f64x8<S>],
    slots: &[u16; 1 << u16::BITS],
    tags: &[u16; LANES],
    chances: f64x8<S>,
    lanes: u8,
) -> u8 {
    let (simd, tag) = (chances.simd, tags[lanes.trailing_zeros() as usize % LANES]);
    let agree = u16x8::load_array_ref(simd, tags).simd_eq(tag).to_bitmask();
    let chances = mask64x8::from_bitmask(simd, agree).select(chances, f64x8::splat(simd, 0.0));
    sums[usize::from(slots[usize::from(tag)])] += chances;
    lanes ^ agree as u8
}
