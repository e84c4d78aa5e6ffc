//! Rounds at a flat bet, with chips to spare.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::{Dealing, Experiment, Player};
use crate::blackjack::{Bet, Chips, HandLimit, Shoe};

/// The most that a round can win or lose on a bet of one, in hundredths: every hand doubled.
const WIDEST: i64 = 200 * HandLimit::MAX as i64;

pub struct Rounds {
    pub dealing: Dealing,
    pub rounds: NonZeroU64,
}

impl Experiment for Rounds {
    type Tally = RoundTally;
    const PART: u64 = 1 << 15;

    fn size(&self) -> NonZeroU64 {
        self.rounds
    }

    fn dealing(&self) -> &Dealing {
        &self.dealing
    }

    fn play<P: Player>(
        &self,
        player: &mut P,
        mut shoe: Shoe,
        rounds: u64,
    ) -> Result<RoundTally, P::Error> {
        let mut tally = RoundTally::default();
        for _ in 0..rounds {
            shoe.shuffle_if_spent();
            let winnings = player.play(&mut shoe, Bet::ONE, Chips::MAX)?;
            tally.0[(WIDEST + winnings.hundredths()) as usize] += 1;
        }
        Ok(tally)
    }

    fn merge(mut one: RoundTally, other: RoundTally) -> RoundTally {
        one.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
        one
    }
}

/// How many rounds won each amount, on a bet of one.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundTally(Vec<u64>);

impl Default for RoundTally {
    fn default() -> Self {
        Self(vec![0; 2 * WIDEST as usize + 1])
    }
}

impl RoundTally {
    /// Each amount that was won, from the lowest, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (f64, u64)> {
        let amounts = (-WIDEST..).map(|hundredths| hundredths as f64 / 100.0);
        amounts.zip(self.0.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub fn rounds(&self) -> u64 {
        self.0.iter().sum()
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.counts().map(|(amount, count)| term(amount) * count as f64).sum()
    }

    pub fn mean(&self) -> f64 {
        self.sum(|amount| amount) / self.rounds() as f64
    }

    /// The sample standard deviation of one round, which is NaN for a single round.
    pub fn std(&self) -> f64 {
        let mean = self.mean();
        (self.sum(|amount| (amount - mean) * (amount - mean)) / (self.rounds() as f64 - 1.0)).sqrt()
    }

    pub fn stderr(&self) -> f64 {
        self.std() / (self.rounds() as f64).sqrt()
    }
}
