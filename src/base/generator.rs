//! Seeded randomness that is the same on every platform and in every release.
//!
//! Only named generators are used, and callers map their words to ranges by multiplication:
//! rand's own range sampling may change between its releases.

use std::io;

use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// What SplitMix64 adds to its state for each word, which lets us jump to any word.
const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
fn splitmix_word(state: u64, index: u64) -> u64 {
    SplitMix64::seed_from_u64(state.wrapping_add(index.wrapping_mul(SPLITMIX_STEP))).next_u64()
}

/// Fixes all the chance in a game, or in a whole run of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// A seed from the operating system, so that forked processes differ.
    ///
    /// It has 53 bits, which survive JSON tools that read every number as a double.
    pub fn fresh() -> io::Result<Self> {
        Ok(Self(SysRng.try_next_u64().map_err(io::Error::other)? >> 11))
    }

    /// The stream of one game (or one shoe) among those of this seed.
    #[inline]
    pub fn stream(self, number: u64) -> Stream {
        self.streams().branch(number)
    }

    /// A word for each of this seed's streams.
    #[inline]
    pub fn streams(self) -> Stream {
        Stream(splitmix_word(self.0, 0))
    }
}

/// An endless row of random words, any of which can be read directly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stream(u64);

impl Stream {
    #[inline]
    pub fn word(self, index: u64) -> u64 {
        splitmix_word(self.0, index)
    }

    /// The stream that one word starts.
    #[inline]
    pub fn branch(self, index: u64) -> Self {
        Self(self.word(index))
    }

    /// The words from `index` on.
    #[inline]
    pub fn skip(self, index: u64) -> Self {
        Self(self.0.wrapping_add(index.wrapping_mul(SPLITMIX_STEP)))
    }

    /// A word as a number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(self, index: u64) -> f64 {
        (self.word(index) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A word as a whole number below `count`.
    #[inline]
    pub fn below(self, index: u64, count: usize) -> usize {
        ((u128::from(self.word(index)) * count as u128) >> 64) as usize
    }

    /// A seed for chance of another kind, such as a bot's choices, which no dice share.
    #[inline]
    pub fn fork(self, variant: Seed) -> Seed {
        Seed(self.word(u64::MAX) ^ variant.0)
    }

    /// A generator for callers that want many words in order.
    pub fn generator(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_those_of_splitmix64_in_order() {
        let mut reference = SplitMix64::seed_from_u64(12345);
        for index in 0..100 {
            assert_eq!(Stream(12345).word(index), reference.next_u64());
        }
    }
}
