//! The chances of reaching the states of one strip, and of each total gained on the way there.
//!
//! A state stores only the totals that optimal play can bring. Each row starts on a cache line and
//! ends in zeros, so a shifted row is added with whole vectors and aligned stores.

use std::sync::Arc;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::base::job::{self, JobError};
use crate::dice::rules::{Bonus, Bonuses, Points};
use crate::dice::solve::space::reach::Span;

const WIDTH: usize = 8;

#[derive(Clone, Copy)]
pub struct Cell {
    pub chance: f64,
    /// The part of `chance` in which each bonus has not come yet.
    pub unrewarded: Bonuses<f64>,
    gained: Span,
    /// Where the chances of the totals in `gained` start.
    offset: usize,
}

impl Default for Cell {
    fn default() -> Self {
        Self { chance: 0.0, unrewarded: Bonuses::default(), gained: Span::NONE, offset: 0 }
    }
}

/// A turn's way from a cell of one strip to a cell of a strip in the next layer.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub from: u32,
    /// The index of the state.
    pub to: u32,
    pub gain: Points,
    pub rewarded: Bonuses<bool>,
    pub chance: f64,
}

/// All the transfers from one strip to another. A strip is freed with the last of its parcels.
pub struct Parcel {
    pub source: Arc<Spreads>,
    pub transfers: Vec<Transfer>,
}

pub struct Spreads {
    /// By state, from the strip's first.
    pub cells: Vec<Cell>,
    /// Empty if totals are not followed.
    chances: Vec<f64>,
}

impl Spreads {
    /// A certainty of being in the last of `cells` cells, with nothing gained.
    pub fn start(cells: usize, with_totals: bool) -> Self {
        let mut start = Self { cells: vec![Cell::default(); cells], chances: Vec::new() };
        let (gained, unrewarded) = (Span::only(0), Bonuses([1.0; _]));
        start.cells[cells - 1] = Cell { chance: 1.0, unrewarded, gained, offset: WIDTH };
        if with_totals {
            start.chances = vec![0.0; 3 * WIDTH];
            start.chances[WIDTH] = 1.0;
        }
        start
    }

    /// The strip of `cells` states from the index `first`, to which `parcels` were sent.
    #[inline(always)]
    pub fn receive<S: Simd>(
        simd: S,
        first: u32,
        cells: usize,
        parcels: &[Parcel],
    ) -> Result<Self, JobError> {
        let mut cells = vec![Cell::default(); cells];
        for Parcel { source, transfers } in parcels {
            for transfer in transfers {
                let from = &source.cells[transfer.from as usize];
                let to = &mut cells[(transfer.to - first) as usize];
                to.chance += from.chance * transfer.chance;
                for bonus in Bonus::ALL {
                    let still = if transfer.rewarded[bonus] { 0.0 } else { transfer.chance };
                    to.unrewarded[bonus] += from.unrewarded[bonus] * still;
                }
                to.gained = to.gained.or(from.gained + Span::only(transfer.gain));
            }
        }
        let mut strip = Self { cells, chances: Vec::new() };
        if parcels.iter().any(|parcel| parcel.source.has_totals()) {
            strip.make_rows()?;
            for parcel in parcels {
                strip.add_rows(simd, first, parcel);
            }
        }
        Ok(strip)
    }

    pub fn has_totals(&self) -> bool {
        !self.chances.is_empty()
    }

    fn make_rows(&mut self) -> Result<(), JobError> {
        let room = |cell: &Cell| match cell.gained {
            Span::NONE => 0,
            gained => (gained.width() + WIDTH - 1).next_multiple_of(WIDTH),
        };
        self.chances = job::allocate(2 * WIDTH + self.cells.iter().map(room).sum::<usize>())?;
        let mut offset =
            WIDTH + self.chances.as_ptr().align_offset(size_of::<[f64; WIDTH]>()) % WIDTH;
        for cell in &mut self.cells {
            cell.offset = offset;
            offset += room(cell);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_rows<S: Simd>(&mut self, simd: S, first: u32, Parcel { source, transfers }: &Parcel) {
        for transfer in transfers {
            let from = &source.cells[transfer.from as usize];
            let to = &self.cells[(transfer.to - first) as usize];
            let shift = (from.gained.least + transfer.gain - to.gained.least) as usize;
            let lead = shift % WIDTH;
            let length = (lead + from.gained.width()).next_multiple_of(WIDTH);
            let (sums, _) = self.chances[to.offset + shift - lead..][..length].as_chunks_mut();
            let (parts, _) = source.chances[from.offset - lead..][..length].as_chunks();
            for (sum, part) in sums.iter_mut().zip(parts) {
                let part = f64x8::load_array_ref(simd, part) * transfer.chance;
                (f64x8::load_array_ref(simd, sum) + part).store_array(sum);
            }
        }
    }

    /// Adds each state's chance of each total to `gains`.
    pub fn add_totals(&self, gains: &mut Vec<f64>) {
        for cell in self.cells.iter().filter(|cell| cell.gained != Span::NONE && self.has_totals())
        {
            gains.resize(gains.len().max(cell.gained.most as usize + 1), 0.0);
            let row = &self.chances[cell.offset..][..cell.gained.width()];
            for (sum, chance) in gains[cell.gained.least as usize..].iter_mut().zip(row) {
                *sum += chance;
            }
        }
    }
}
