//! What one core can do with vectors of eight doubles: prints the seconds that one addition takes
//! with its operands in registers, and then with one of them in the first-level cache.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

/// Enough independent sums to hide an addition's latency.
const SUMS: usize = 8;
const ROWS: usize = 256;
const PASSES: usize = 100_000;

#[inline(always)]
fn seconds_per_addition<S: Simd>(simd: S, from_memory: bool) -> f64 {
    let one = f64x8::splat(simd, black_box(1.0));
    let table = [[one; SUMS]; ROWS / SUMS];
    let mut best = f64::MAX;
    for _ in 0..20 {
        let mut sums: [_; SUMS] = std::array::from_fn(|place| one + place as f64);
        let start = Instant::now();
        for _ in 0..PASSES {
            for rows in black_box(&table) {
                for place in 0..SUMS {
                    sums[place] += if from_memory { rows[place] } else { one };
                }
            }
        }
        black_box(sums.into_iter().fold(one, |total, sum| total + sum));
        best = best.min(start.elapsed().as_secs_f64());
    }
    best / (PASSES * ROWS) as f64
}

fn main() {
    println!("{:e}", dispatch!(Level::new(), simd => seconds_per_addition(simd, false)));
    println!("{:e}", dispatch!(Level::new(), simd => seconds_per_addition(simd, true)));
}
