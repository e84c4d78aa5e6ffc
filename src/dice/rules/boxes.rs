//! Places on a scorecard.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

/// One box of a card, by its place in the rules' list of categories.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxId(u8);

impl BoxId {
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < super::MAX_CATEGORIES);
        Self(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BoxSet(u32);

impl BoxSet {
    pub const EMPTY: Self = Self(0);

    /// Bit `i` stands for the box with index `i`.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn with(self, id: BoxId) -> Self {
        Self(self.0 | 1 << id.0)
    }

    #[inline]
    pub const fn contains(self, id: BoxId) -> bool {
        self.0 >> id.0 & 1 == 1
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Only the earliest of these boxes, if any.
    #[inline]
    pub const fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The box at this place in card order, found without a branch; past the end, nonsense.
    #[inline]
    pub fn nth(self, place: usize) -> BoxId {
        const HALF: usize = super::MAX_CATEGORIES / 2;
        const LEN: usize = 15;
        /// For each half of a set: the indices of its boxes, and at `LEN` how many there are.
        static LISTS: [[u8; LEN + 1]; 1 << HALF] = {
            let (mut lists, mut step) = ([[0; _]; _], 0);
            while step < HALF << HALF {
                let (list, index): (&mut [u8; LEN + 1], _) = (&mut lists[step / HALF], step % HALF);
                if (step / HALF) >> index & 1 == 1 {
                    list[list[LEN] as usize] = index as u8;
                    list[LEN] += 1;
                }
                step += 1;
            }
            lists
        };
        let [low, high] = [self.0, self.0 >> HALF].map(|half| &LISTS[half as usize % (1 << HALF)]);
        let later = high[place.wrapping_sub(low[LEN].into()) & LEN] + HALF as u8;
        BoxId(select_unpredictable(place < low[LEN].into(), low[place & LEN], later))
    }

    /// The boxes in card order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = BoxId> + Clone {
        Boxes(self)
    }
}

#[derive(Clone)]
struct Boxes(BoxSet);

impl Iterator for Boxes {
    type Item = BoxId;

    #[inline]
    fn next(&mut self) -> Option<BoxId> {
        let Self(BoxSet(bits)) = self;
        let first = (*bits != 0).then(|| BoxId(bits.trailing_zeros() as u8))?;
        *bits &= *bits - 1;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Boxes {}

impl FromIterator<BoxId> for BoxSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = BoxId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitOr for BoxSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for BoxSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for BoxSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
