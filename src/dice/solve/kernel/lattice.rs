//! The keep lattice: each combination is joined to those with one die more and one die less.
//!
//! It is laid out as a product of two halves. The dice showing 4 to 6 pick a *block* of rows; the
//! dice showing 1 to 3 pick a row in it, in the same order in every block. So an edge either stays
//! in its block, at offsets known at compile time, or leads to the same offset in another block.
//! The kernel needs no table of edges, only a few words for each block.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use crate::dice::roll::{Combo, Face, MAX_DICE};

/// How many dice show each of three faces.
pub type Half = [usize; 3];

/// How many halves have fewer than `size` dice, which is where those of `size` start.
#[inline(always)]
pub const fn halves_below(size: usize) -> usize {
    size * (size + 1) * (size + 2) / 6
}

pub const HALF_COUNT: usize = halves_below(MAX_DICE + 1);

pub const fn size([a, b, c]: Half) -> usize {
    a + b + c
}

const fn place(half: Half) -> usize {
    let rest = half[1] + half[2];
    halves_below(size(half)) + rest * (rest + 1) / 2 + half[2]
}

/// All halves, ordered by size.
pub const HALVES: [Half; HALF_COUNT] = {
    const BASE: usize = MAX_DICE + 1;
    let mut halves = [[0; 3]; HALF_COUNT];
    let mut digits = 0;
    while digits < BASE.pow(3) {
        let half = [digits % BASE, digits / BASE % BASE, digits / BASE / BASE];
        if size(half) <= MAX_DICE {
            halves[place(half)] = half;
        }
        digits += 1;
    }
    halves
};

/// The places of the three halves with one die more than the half at `index`.
pub const fn larger(index: usize) -> [usize; 3] {
    let [a, b, c] = HALVES[index];
    [place([a + 1, b, c]), place([a, b + 1, c]), place([a, b, c + 1])]
}

/// The place of the half with one die of `face` less than the half at `index`, if it has one.
pub const fn smaller(index: usize, face: usize) -> Option<usize> {
    let mut half = HALVES[index];
    if half[face] == 0 {
        return None;
    }
    half[face] -= 1;
    Some(place(half))
}

/// Enough rows for any [`Row`] plus any offset in a block, so that no access needs a bounds check.
pub const ROWS: usize = (1 << (u16::BITS - Row::SHIFT)) + HALF_COUNT;

/// A place in the kernel's table, stored as the byte offset of a 64-byte vector to save a shift.
#[derive(Clone, Copy, Debug)]
pub struct Row(u32);

impl Row {
    const SHIFT: u32 = 6;
    /// Belongs to no combination, so it stays zero.
    const SPARE: Self = Self::new(Combo::COUNT);

    const fn new(index: usize) -> Self {
        Self((index as u32) << Self::SHIFT)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 as u16 >> Self::SHIFT)
    }
}

#[derive(Debug)]
pub struct Block {
    pub first: Row,
    /// The dice showing 4, 5 and 6.
    pub high: Half,
    /// How many low dice make a whole roll. The block has a row for each half up to this size.
    pub room: usize,
    /// The blocks with one high die more, if there is room.
    pub larger: [Row; 3],
    /// The blocks with one high die less.
    pub smaller: ArrayVec<Row, 3>,
}

#[derive(Debug)]
pub struct Lattice {
    pub dice: usize,
    /// From the fewest high dice to the most.
    pub blocks: Vec<Block>,
    /// By [`Combo::index`].
    pub rows: Vec<Row>,
    /// The rolls in sixes that can fall in equally many orders, with that number.
    pub equally_likely: Vec<([Row; 6], f64)>,
}

impl Lattice {
    pub fn of(dice: usize) -> &'static Self {
        static LATTICES: [OnceLock<Lattice>; MAX_DICE] = [const { OnceLock::new() }; MAX_DICE];
        LATTICES[dice - 1].get_or_init(|| Self::new(dice))
    }

    fn new(dice: usize) -> Self {
        let highs = &HALVES[..halves_below(dice + 1)];
        let mut firsts = vec![0];
        for (block, &high) in highs.iter().enumerate() {
            firsts.push(firsts[block] + halves_below(dice - size(high) + 1));
        }
        let first = |block: usize| firsts.get(block).map_or(Row::SPARE, |&first| Row::new(first));
        let block = |(index, &high): (usize, &Half)| Block {
            first: first(index),
            high,
            room: dice - size(high),
            larger: larger(index).map(first),
            smaller: (0..3).filter_map(|face| smaller(index, face)).map(first).collect(),
        };
        let row = |combo: Combo| {
            let half =
                |from: usize| [0, 1, 2].map(|face| combo.count(Face::ALL[from + face]).into());
            Row::new(firsts[place(half(3))] + place(half(0)))
        };

        let mut rolls: Vec<_> = Combo::of_size(dice).collect();
        rolls.sort_by_key(|roll| roll.orderings());
        let sixes =
            rolls.chunk_by(|a, b| a.orderings() == b.orderings()).flat_map(|rolls| rolls.chunks(6));
        let weighed = |six: &[Combo]| {
            let rows =
                std::array::from_fn(|place| six.get(place).map_or(Row::SPARE, |&roll| row(roll)));
            (rows, six[0].orderings().into())
        };
        Self {
            dice,
            blocks: highs.iter().enumerate().map(block).collect(),
            rows: (0..=dice).flat_map(Combo::of_size).map(row).collect(),
            equally_likely: sixes.map(weighed).collect(),
        }
    }

    /// No edge joins two of these, so they can be taken in any order.
    #[inline(always)]
    pub fn blocks_with_room(&self, room: usize) -> &[Block] {
        match self.dice.checked_sub(room) {
            Some(high) => &self.blocks[halves_below(high)..halves_below(high + 1)],
            None => &[],
        }
    }

    /// The rows of the keeps, in the order of [`Combo`].
    #[inline(always)]
    pub fn keeps(&self) -> &[Row] {
        &self.rows[..Combo::indices(self.dice).start]
    }

    /// The rows of the rolls, in the order of [`Combo`].
    #[inline(always)]
    pub fn rolls(&self) -> &[Row] {
        &self.rows[Combo::indices(self.dice)]
    }
}
