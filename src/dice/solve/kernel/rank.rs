//! The tie-break, which makes "the best move" the same everywhere.
//!
//! Values are rounded to 36 bits, about 11 digits, so that rounding noise decides nothing. Among
//! equal values scoring comes before rolling, an earlier box before a later one, fewer kept dice
//! before more, and lower kept dice before higher. Ties leave the mean alone but not the spread;
//! this order gives the standard deviation that is published for Yahtzee.

use std::hint::select_unpredictable;

use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxId, MAX_CATEGORIES};

/// A rounded value with a move's *tag* in its low 16 bits: the largest rank names the best move.
///
/// Keeps have the lowest tags. A score's tag has its box in the high bits, and may have a
/// [detail](Rank::DETAILS) in the rest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rank(pub f64);

impl Rank {
    /// Keeps a value of 0 from becoming a subnormal number.
    pub const OFFSET: f64 = 1.0;
    pub const HALF: u64 = 1 << 15;
    pub const VALUE_BITS: u64 = !(u16::MAX as u64);
    /// How many tags a box has: enough for each of its outcomes, with and without a roll's bonus.
    pub const DETAILS: u16 = 1 << 11;

    /// For a move whose value is of no more use.
    #[inline(always)]
    pub fn of_tag(tag: u16) -> Self {
        Self(f64::from_bits(tag.into()))
    }

    #[inline(always)]
    pub fn new(value: f64, tag: u16) -> Self {
        let bits = (value + Self::OFFSET).to_bits();
        Self(f64::from_bits(((bits + Self::HALF) & Self::VALUE_BITS) | u64::from(tag)))
    }

    #[inline(always)]
    pub fn tag(chosen: Move) -> u16 {
        match chosen {
            Move::Keep(keep) => (Combo::COUNT - 1 - keep.index()) as u16,
            Move::Score(id) => (MAX_CATEGORIES - id.index()) as u16 * Self::DETAILS,
        }
    }

    #[inline(always)]
    pub fn chosen(self) -> Move {
        match (Combo::COUNT - 1).checked_sub((self.0.to_bits() as u16).into()) {
            Some(index) => Move::Keep(Combo::from_index(index)),
            None => Move::Score(self.scored()),
        }
    }

    /// The dice that the move leaves on the table: its keep, or all of `roll` if it is a score.
    #[inline(always)]
    pub fn kept(self, roll: Combo) -> Combo {
        let keep = (Combo::COUNT - 1).wrapping_sub((self.0.to_bits() as u16).into());
        Combo::from_index(select_unpredictable(keep < Combo::COUNT, keep, roll.index()))
    }

    /// The box, if the move is a score, and otherwise any.
    #[inline(always)]
    pub fn scored(self) -> BoxId {
        BoxId::from_index(
            MAX_CATEGORIES - usize::from(self.0.to_bits() as u16 / Self::DETAILS).max(1),
        )
    }

    /// The rank without its move: equal for moves that tie. Values must not be negative.
    #[inline(always)]
    pub fn level(self) -> u64 {
        self.0.to_bits() & Self::VALUE_BITS
    }
}
