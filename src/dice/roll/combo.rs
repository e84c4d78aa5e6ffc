//! Unordered dice. Rolls and keeps alike are numbered in one table of 924 combinations.

use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use super::{Dice, Face, MAX_DICE};

/// Where the combinations of each size start.
const FIRST: [u16; MAX_DICE + 2] = [0, 1, 7, 28, 84, 210, 462, 924];

/// A combination's code is its counts read in base 7, so joining two adds their codes.
const FACE_CODES: [u32; 6] = [1, 7, 49, 343, 2401, 16807];
const CODE_COUNT: usize = MAX_DICE * FACE_CODES[5] as usize + 1;

struct Tables {
    counts: [[u8; 6]; Combo::COUNT],
    sizes: [u8; Combo::COUNT],
    alike: [Option<Face>; Combo::COUNT],
    codes: [u32; Combo::COUNT],
    by_code: [u16; CODE_COUNT],
}

/// Each combination is an earlier one plus a die at least as high as any in it.
static TABLES: Tables = {
    let mut tables = Tables {
        counts: [[0; 6]; Combo::COUNT],
        sizes: [0; Combo::COUNT],
        alike: [None; Combo::COUNT],
        codes: [0; Combo::COUNT],
        by_code: [0; CODE_COUNT],
    };
    let mut highest = [0; Combo::COUNT];
    let (mut parent, mut child) = (0, 1);
    while child < Combo::COUNT {
        let mut face = highest[parent];
        while face < 6 {
            highest[child] = face;
            tables.counts[child] = tables.counts[parent];
            tables.counts[child][face] += 1;
            tables.sizes[child] = tables.sizes[parent] + 1;
            if tables.counts[child][face] == tables.sizes[child] {
                tables.alike[child] = Some(Face::ALL[face]);
            }
            tables.codes[child] = tables.codes[parent] + FACE_CODES[face];
            tables.by_code[tables.codes[child] as usize] = child as u16;
            (face, child) = (face + 1, child + 1);
        }
        parent += 1;
    }
    tables
};

/// Up to six dice, without their order. Ordered by size, then like sorted tuples of faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Combo(u16);

impl Combo {
    pub const COUNT: usize = FIRST[MAX_DICE + 1] as usize;
    pub const EMPTY: Self = Self(0);

    /// The indices of the combinations of `size` dice.
    #[inline]
    pub const fn indices(size: usize) -> Range<usize> {
        FIRST[size] as usize..FIRST[size + 1] as usize
    }

    pub fn of_size(
        size: usize,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        Self::indices(size).map(Self::from_index)
    }

    /// The combination of at most six faces.
    #[inline]
    pub fn of(faces: impl IntoIterator<Item = Face>) -> Self {
        Self::EMPTY.plus(faces)
    }

    #[inline]
    pub fn repeat(face: Face, size: usize) -> Self {
        Self::from_code(Self::face_code(face) * size as u32)
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn size(self) -> usize {
        TABLES.sizes[self.index()].into()
    }

    /// How many dice show each face.
    #[inline]
    pub fn counts(self) -> [u8; 6] {
        TABLES.counts[self.index()]
    }

    #[inline]
    pub fn count(self, face: Face) -> u8 {
        self.counts()[face.index()]
    }

    /// The dice in rising order.
    pub fn sorted(self) -> Dice {
        Face::ALL
            .into_iter()
            .flat_map(|face| iter::repeat_n(face, self.count(face).into()))
            .collect()
    }

    pub fn sum(self) -> u32 {
        Face::ALL.into_iter().map(|face| u32::from(face.pips() * self.count(face))).sum()
    }

    /// The face that all the dice show, if there is one.
    #[inline]
    pub fn alike(self) -> Option<Face> {
        TABLES.alike[self.index()]
    }

    /// In how many orders these dice can fall.
    pub fn orderings(self) -> u32 {
        const FACTORIALS: [u32; MAX_DICE + 1] = [1, 1, 2, 6, 24, 120, 720];
        let repeats: u32 =
            self.counts().iter().map(|&count| FACTORIALS[usize::from(count)]).product();
        FACTORIALS[self.size()] / repeats
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        iter::zip(self.counts(), other.counts()).all(|(mine, theirs)| mine >= theirs)
    }

    /// These dice and some more, at most six in all.
    #[inline]
    pub fn plus(self, faces: impl IntoIterator<Item = Face>) -> Self {
        Self::from_code(self.code() + faces.into_iter().map(Self::face_code).sum::<u32>())
    }

    /// Every different way to keep some but not all of these dice.
    #[inline]
    pub fn keeps(self) -> &'static [Self] {
        static KEEPS: LazyLock<[Vec<Combo>; Combo::COUNT]> =
            LazyLock::new(|| std::array::from_fn(|index| Combo::from_index(index).find_keeps()));
        &KEEPS[self.index()]
    }

    fn find_keeps(self) -> Vec<Self> {
        let mut keeps = vec![Self::EMPTY];
        for face in Face::ALL {
            // Each keep so far is extended by one die of this face, then those again, and so on.
            for parent in 0..keeps.len() * usize::from(self.count(face)) {
                keeps.push(keeps[parent].plus([face]));
            }
        }
        keeps.pop();
        keeps
    }

    #[inline]
    const fn face_code(face: Face) -> u32 {
        FACE_CODES[face.index()]
    }

    #[inline]
    fn code(self) -> u32 {
        TABLES.codes[self.index()]
    }

    #[inline]
    fn from_code(code: u32) -> Self {
        Self(TABLES.by_code[code as usize])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_size_lists_every_throw_once_in_tuple_order() {
        for size in 0..=MAX_DICE {
            let tuples: Vec<Vec<Face>> =
                Combo::of_size(size).map(|c| c.sorted().to_vec()).collect();
            assert!(tuples.is_sorted_by(|a, b| a < b));
            assert!(Combo::of_size(size).all(|c| Combo::of(c.sorted().iter().copied()) == c));
            assert_eq!(
                Combo::of_size(size).map(Combo::orderings).sum::<u32>(),
                6u32.pow(size as u32)
            );
        }
    }

    #[test]
    fn keeps_are_the_proper_subsets() {
        for roll in Combo::of_size(MAX_DICE) {
            let smaller = (0..MAX_DICE).flat_map(Combo::of_size);
            let expected: Vec<_> = smaller.filter(|&keep| roll.contains(keep)).collect();
            assert_eq!(roll.keeps().len(), expected.len());
            assert_eq!(BTreeSet::from_iter(roll.keeps()), BTreeSet::from_iter(&expected));
        }
    }
}
