//! Several figures of one turn at one table, which go through the kernel together.

use std::array;
use std::hint::select_unpredictable;
use std::ops::{Add, Div, Mul};

use crate::dice::solve::kernel::lanes::Lanes;

/// If `LED`, the first figure makes every choice and the others follow it. Otherwise each makes
/// its own.
#[derive(Clone, Copy, Debug)]
pub struct Figures<const N: usize, const LED: bool>(pub [f64; N]);

macro_rules! elementwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize, const LED: bool> $operator for Figures<N, LED> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

elementwise!(Add add, Mul mul, Div div);

impl<const N: usize, const LED: bool> Lanes for Figures<N, LED> {
    #[inline(always)]
    fn all(self, value: f64) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if LED {
            select_unpredictable(self.anywhere_above(other), self, other)
        } else {
            Self(array::from_fn(|lane| self.0[lane].larger(other.0[lane])))
        }
    }

    #[inline(always)]
    fn anywhere_above(self, other: Self) -> bool {
        (0..if LED { 1 } else { N }).any(|lane| self.0[lane] > other.0[lane])
    }
}
