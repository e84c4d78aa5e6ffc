//! The keep lattice: each combination is joined to those with one die more and one die less.

use std::sync::LazyLock;

use crate::dice::{Combo, Face, MAX_DICE};

/// Rows in the kernel's table: as many as a [`Row`] can name, so it needs no bounds checks.
pub const ROWS: usize = 1 << (u16::BITS - Row::SHIFT);

/// A combination's place in the kernel's table, stored as the byte offset of a 64-byte vector
/// to save a shift on every load.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row(u16);

impl Row {
    const SHIFT: u32 = 6;

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 >> Self::SHIFT)
    }
}

impl From<Combo> for Row {
    #[inline(always)]
    fn from(combo: Combo) -> Self {
        Self((combo.index() as u16) << Self::SHIFT)
    }
}

/// A combination and those with one die less, of which there is one for each face that shows.
#[derive(Clone, Copy, Debug)]
pub struct Removals {
    pub row: Row,
    pub smaller: [Row; 6],
    /// In how many orders the combination can fall.
    pub orderings: f64,
}

pub struct Lattice {
    /// For each combination of under six dice, the six with one die more.
    pub extensions: Vec<[Row; 6]>,
    /// By size, then by the number of different faces less one, so that loops have fixed lengths.
    pub removals: [[Vec<Removals>; 6]; MAX_DICE + 1],
}

pub static LATTICE: LazyLock<Lattice> = LazyLock::new(|| {
    let keeps = (0..MAX_DICE).flat_map(Combo::of_size);
    let extensions = keeps.map(|keep| Face::ALL.map(|face| keep.plus([face]).into())).collect();
    let mut removals: [[Vec<Removals>; 6]; MAX_DICE + 1] = Default::default();
    for combo in (1..=MAX_DICE).flat_map(Combo::of_size) {
        let (mut smaller, mut faces) = ([Row::default(); 6], 0);
        for keep in Face::ALL.into_iter().filter_map(|face| combo.minus(face)) {
            smaller[faces] = keep.into();
            faces += 1;
        }
        let orderings = combo.orderings().into();
        removals[combo.size()][faces - 1].push(Removals { row: combo.into(), smaller, orderings });
    }
    Lattice { extensions, removals }
});
