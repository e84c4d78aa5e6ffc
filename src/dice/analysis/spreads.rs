//! The chances of reaching the states of one tract, and of each total gained on the way there.
//!
//! A state stores only the totals that optimal play can bring. Each row starts on a cache line and
//! ends in zeros, so a shifted row is added with whole vectors and aligned stores.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::base::job::{self, JobError};
use crate::dice::rules::{Bonus, Bonuses, Points};
use crate::dice::solve::LANES;
use crate::dice::solve::space::reach::Span;

const WIDTH: usize = 8;

/// What is known of a state's past, if totals are followed.
#[derive(Clone, Copy)]
pub struct Past {
    /// The part of the state's chance in which each bonus has not come yet.
    pub unrewarded: Bonuses<f64>,
    gained: Span,
    /// Where the chances of the totals in `gained` start.
    offset: usize,
}

impl Past {
    const NONE: Self = Self { unrewarded: Bonuses([0.0; _]), gained: Span::NONE, offset: 0 };
}

/// One way to end the turns of a batch of states, and the state to which it leads from each.
pub struct Transfer {
    /// The index of each lane's next state. It is any number where the chance is 0.
    pub to: [u32; LANES],
    /// Of being in the lane's state and then going this way.
    pub chances: [f64; LANES],
}

/// What a [`Transfer`] gains.
pub struct Gain {
    /// The batch's place among the reached states.
    pub from: u32,
    pub bonus: [Points; LANES],
    /// For each bonus, a bit for each lane that earns it.
    pub rewarded: Bonuses<u8>,
    /// In the parcel's `terms`, from the fewest points up.
    pub terms: Range<u32>,
}

/// The points in the box, and their chance in each lane's turn.
pub struct Term {
    pub points: Points,
    pub chances: [f64; LANES],
}

/// Transfers from one tract to another.
#[derive(Default)]
pub struct Parcel {
    pub transfers: Vec<Transfer>,
    /// One for each transfer, if totals are followed.
    pub gains: Vec<Gain>,
    pub terms: Vec<Term>,
}

/// A parcel, and the tract that sent it, which is freed with the last of them.
pub type Sent = (Arc<Spreads>, Parcel);

/// Each list has an entry for each state that is reached, in rising order.
pub struct Spreads {
    pub indices: Vec<u32>,
    pub chances: Vec<f64>,
    /// Empty if totals are not followed.
    pub pasts: Vec<Past>,
    rows: Vec<f64>,
}

impl Spreads {
    /// Some copies of a certainty of being in one state, with nothing gained.
    pub fn start(index: u32, copies: usize, with_totals: bool) -> Self {
        let past = Past { unrewarded: Bonuses([1.0; _]), gained: Span::only(0), offset: WIDTH };
        let mut rows = vec![0.0; 3 * WIDTH];
        rows[WIDTH] = 1.0;
        let pasts = vec![past; if with_totals { copies } else { 0 }];
        Self { indices: vec![index; copies], chances: vec![1.0; copies], pasts, rows }
    }

    /// The tract with these indices, to which `parcels` were sent.
    #[inline(always)]
    pub fn receive<S: Simd>(
        simd: S,
        indices: Range<u32>,
        parcels: &[Sent],
    ) -> Result<Self, JobError> {
        let mut chances = vec![0.0; indices.len()];
        for Transfer { to, chances: more } in parcels.iter().flat_map(|sent| &sent.1.transfers) {
            for lane in 0..LANES {
                if let Some(chance) = chances.get_mut(to[lane].wrapping_sub(indices.start) as usize)
                {
                    *chance += more[lane];
                }
            }
        }
        let (mut pasts, mut rows) = (Vec::new(), Vec::new());
        if parcels.iter().any(|(source, _)| !source.pasts.is_empty()) {
            pasts = vec![Past::NONE; indices.len()];
            rows = Self::receive_totals(simd, indices.start, parcels, &mut pasts)?;
        }
        let reached = Vec::from_iter((0..chances.len()).filter(|&place| chances[place] != 0.0));
        let with_pasts = if pasts.is_empty() { &[] } else { &reached[..] };
        Ok(Self {
            indices: reached.iter().map(|&place| indices.start + place as u32).collect(),
            chances: reached.iter().map(|&place| chances[place]).collect(),
            pasts: with_pasts.iter().map(|&place| pasts[place]).collect(),
            rows,
        })
    }

    /// Fills in the `pasts` of the states from the index `first`, and returns their rows.
    #[inline(always)]
    fn receive_totals<S: Simd>(
        simd: S,
        first: u32,
        parcels: &[Sent],
        pasts: &mut [Past],
    ) -> Result<Vec<f64>, JobError> {
        for_each_lane(
            first,
            parcels,
            #[inline(always)]
            |Lane { source, from, to, lane, transfer, gain, terms }| {
                let (past, to) = (&source.pasts[from], &mut pasts[to]);
                let chance = transfer.chances[lane] / source.chances[from];
                for bonus in Bonus::ALL {
                    let still = if gain.rewarded[bonus] >> lane & 1 == 1 { 0.0 } else { chance };
                    to.unrewarded[bonus] += past.unrewarded[bonus] * still;
                }
                let mut possible =
                    terms.iter().filter(|term| term.chances[lane] != 0.0).map(|term| term.points);
                let least = possible.next().unwrap_or(0);
                let points = Span { least, most: possible.next_back().unwrap_or(least) };
                to.gained = to.gained.or(past.gained + points + Span::only(gain.bonus[lane]));
            },
        );
        let mut rows = make_rows(pasts)?;
        for_each_lane(
            first,
            parcels,
            #[inline(always)]
            |Lane { source, from, to, lane, gain, terms, .. }| {
                let (from, to) = (&source.pasts[from], &pasts[to]);
                for Term { points, chances } in
                    terms.iter().filter(|term| term.chances[lane] != 0.0)
                {
                    let shift =
                        (from.gained.least + gain.bonus[lane] + points - to.gained.least) as usize;
                    let lead = shift % WIDTH;
                    let length = (lead + from.gained.width()).next_multiple_of(WIDTH);
                    let (sums, _) = rows[to.offset + shift - lead..][..length].as_chunks_mut();
                    let (parts, _) = source.rows[from.offset - lead..][..length].as_chunks();
                    let chance = f64x8::splat(simd, chances[lane]);
                    for (sum, part) in sums.iter_mut().zip(parts) {
                        let part = f64x8::load_array_ref(simd, part) * chance;
                        (f64x8::load_array_ref(simd, sum) + part).store_array(sum);
                    }
                }
            },
        );
        Ok(rows)
    }

    /// Adds each state's chance of each total to `gains`.
    pub fn add_totals(&self, gains: &mut Vec<f64>) {
        for &Past { gained, offset, .. } in &self.pasts {
            gains.resize(gains.len().max(gained.most as usize + 1), 0.0);
            let row = &self.rows[offset..][..gained.width()];
            for (sum, chance) in gains[gained.least as usize..].iter_mut().zip(row) {
                *sum += chance;
            }
        }
    }
}

/// One lane of a transfer, from and to these places in their tracts.
struct Lane<'a> {
    source: &'a Spreads,
    from: usize,
    to: usize,
    lane: usize,
    transfer: &'a Transfer,
    gain: &'a Gain,
    terms: &'a [Term],
}

/// Visits the lanes that have a chance.
#[inline(always)]
fn for_each_lane(first: u32, parcels: &[Sent], mut visit: impl FnMut(Lane<'_>)) {
    for (source, Parcel { transfers, gains, terms }) in parcels {
        for (transfer, gain) in transfers.iter().zip(gains) {
            let terms = &terms[gain.terms.start as usize..gain.terms.end as usize];
            for lane in (0..LANES).filter(|&lane| transfer.chances[lane] != 0.0) {
                let (from, to) = (gain.from as usize + lane, (transfer.to[lane] - first) as usize);
                visit(Lane { source, from, to, lane, transfer, gain, terms });
            }
        }
    }
}

/// Gives each past its offset in rows of zeros.
fn make_rows(pasts: &mut [Past]) -> Result<Vec<f64>, JobError> {
    let room = |past: &Past| match past.gained {
        Span::NONE => 0,
        gained => (gained.width() + WIDTH - 1).next_multiple_of(WIDTH),
    };
    let rows: Vec<f64> = job::allocate(2 * WIDTH + pasts.iter().map(room).sum::<usize>())?;
    let mut offset = WIDTH + rows.as_ptr().align_offset(size_of::<[f64; WIDTH]>()) % WIDTH;
    for past in pasts {
        past.offset = offset;
        offset += room(past);
    }
    Ok(rows)
}
