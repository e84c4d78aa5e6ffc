//! The numbers that the kernel works on: one value, or a vector with a value for each of several
//! states. Lanes never mix and nothing is fused, so all of them give the same bits on any CPU.

use std::ops::{Add, Div, Mul, Range};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x4, f64x8, u64x4, u64x8};

use crate::dice::solve::kernel::rank::Rank;

/// `self` is passed to the constructors only as proof that the CPU has the instructions.
pub trait Lanes: Copy + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    fn all(self, value: f64) -> Self;
    fn larger(self, other: Self) -> Self;
    fn anywhere_above(self, other: Self) -> bool;

    /// `other` in the given lanes, and `self` in the rest. The default is for a single state.
    #[inline(always)]
    fn patched(self, _lanes: Range<usize>, other: Self) -> Self {
        other
    }

    /// Runs `work` as a function of its own that can use these lanes' instructions, so that a
    /// long unrolled pass is compiled once and not at each call.
    #[inline(never)]
    fn outlined(self, work: impl FnOnce()) {
        work();
    }
}

/// Lanes of `f64`, each for a state of its own.
pub trait Doubles: Lanes {
    /// Takes as many values as there are lanes.
    fn with(self, values: &[f64]) -> Self;
    fn lane(self, lane: usize) -> f64;
    fn set_lane(&mut self, lane: usize, value: f64);
    /// [`Rank::new`] in each lane.
    fn ranked(self, tag: u16) -> Self;
}

impl Lanes for f64 {
    #[inline(always)]
    fn all(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn anywhere_above(self, other: Self) -> bool {
        self > other
    }
}

impl Doubles for f64 {
    #[inline(always)]
    fn with(self, values: &[f64]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn lane(self, _: usize) -> f64 {
        self
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, value: f64) {
        *self = value;
    }

    #[inline(always)]
    fn ranked(self, tag: u16) -> Self {
        Rank::new(self, tag).0
    }
}

/// How many states are planned at once.
pub const LANES: usize = 8;

/// A value for each lane, in one cache line, for tables that outlive the choice of instructions.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Line(pub [f64; LANES]);

impl Line {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, values: f64x8<S>) {
        values.store_array(&mut self.0);
    }
}

macro_rules! vector_lanes {
    ($vector:ident of $element:ty) => {
        impl<S: Simd> Lanes for $vector<S> {
            #[inline(always)]
            fn all(self, value: f64) -> Self {
                Self::splat(self.simd, value as $element)
            }

            #[inline(always)]
            fn larger(self, other: Self) -> Self {
                self.max(other)
            }

            #[inline(always)]
            fn anywhere_above(self, other: Self) -> bool {
                self.simd_gt(other).any_true()
            }

            #[inline(always)]
            fn patched(self, lanes: Range<usize>, other: Self) -> Self {
                let lane = Self::from_fn(self.simd, |lane| lane as $element);
                let (start, end) = (lanes.start as $element, lanes.end as $element);
                (lane.simd_ge(start) & lane.simd_lt(end)).select(other, self)
            }

            #[inline(always)]
            fn outlined(self, work: impl FnOnce()) {
                self.simd.vectorize(work);
            }
        }
    };
}

vector_lanes!(f64x4 of f64);
vector_lanes!(f64x8 of f64);
vector_lanes!(f32x16 of f32);

macro_rules! vector_doubles {
    ($vector:ident with bits in $bits:ident) => {
        impl<S: Simd> Doubles for $vector<S> {
            #[inline(always)]
            fn with(self, values: &[f64]) -> Self {
                Self::from_slice(self.simd, values)
            }

            #[inline(always)]
            fn lane(self, lane: usize) -> f64 {
                self[lane]
            }

            #[inline(always)]
            fn set_lane(&mut self, lane: usize, value: f64) {
                self[lane] = value;
            }

            #[inline(always)]
            fn ranked(self, tag: u16) -> Self {
                let bits: $bits<S> = (self + Rank::OFFSET).bitcast();
                (((bits + Rank::HALF) & Rank::VALUE_BITS) | u64::from(tag)).bitcast()
            }
        }
    };
}

vector_doubles!(f64x4 with bits in u64x4);
vector_doubles!(f64x8 with bits in u64x8);
