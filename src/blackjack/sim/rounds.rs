//! Rounds with chips to spare, each bet by the true count.

use std::ops::Range;

use super::{Dealing, Experiment, OpeningBet};
use crate::blackjack::game::{Penetration, Shoe};
use crate::blackjack::rules::{Bet, Chips, HandLimit, TrueCount};
use crate::blackjack::solve::Spread;

/// The most that a round can win or lose, in percent of its bet: every hand doubled, and insured.
const WIDEST: i64 = 200 * HandLimit::MAX as i64 + 100;

pub struct Rounds {
    pub dealing: Dealing,
    pub bets: Spread,
    pub numbers: Range<u64>,
}

pub struct Part {
    rounds_left: u64,
    true_count: TrueCount,
    /// Since the shuffle, in ten-thousandths of a unit.
    winnings: i64,
    rounds: i64,
}

impl Experiment for Rounds {
    type Tally = RoundTally;
    type Part = Part;
    const PART: u64 = 1 << 15;

    fn dealing(&self) -> &Dealing {
        &self.dealing
    }

    fn numbers(&self) -> Range<u64> {
        self.numbers.clone()
    }

    fn begin(&self, rounds_left: u64) -> Part {
        Part { rounds_left, true_count: TrueCount::ZERO, winnings: 0, rounds: 0 }
    }

    /// Every round is played for one chip, even if it is sat out, and scaled when it is tallied.
    #[inline(always)]
    fn stake(
        &self,
        part: &mut Part,
        shoe: &mut Shoe,
        tally: &mut RoundTally,
    ) -> Option<OpeningBet> {
        if shoe.is_spent() || part.rounds_left == 0 {
            if self.dealing.penetration != Penetration::NONE {
                tally.add_shoe(part.winnings.into(), part.rounds.into());
            }
            (part.winnings, part.rounds) = (0, 0);
            shoe.shuffle_ahead();
        }
        part.rounds_left = part.rounds_left.checked_sub(1)?;
        part.true_count = shoe.true_count(None);
        Some(OpeningBet { bet: Bet::ONE, chips: Chips::MAX })
    }

    #[inline(always)]
    fn settle(&self, part: &mut Part, winnings: Chips, tally: &mut RoundTally) {
        let percent = winnings.hundredths();
        part.winnings += percent * i64::from(self.bets.hundredths(part.true_count));
        part.rounds += 1;
        let (counts, place) =
            (&mut tally.counts[part.true_count.index()], (WIDEST + percent) as usize);
        if place >= counts.len() {
            counts.resize(2 * WIDEST as usize + 1, 0);
        }
        counts[place] += 1;
    }

    fn merge(mut one: RoundTally, other: RoundTally) -> RoundTally {
        for (counts, more) in one.counts.iter_mut().zip(other.counts) {
            counts.resize(counts.len().max(more.len()), 0);
            counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
        }
        one.shoes += other.shoes;
        one.moments = std::array::from_fn(|place| one.moments[place] + other.moments[place]);
        one
    }
}

pub struct RoundTally {
    /// By true count, and then by the winnings.
    counts: [Vec<u64>; TrueCount::COUNT],
    /// Those with a cut card.
    pub shoes: u64,
    /// The rounds of a shoe are not independent, so errors go by whole shoes. These are the sums of
    /// each shoe's winnings squared, its winnings times its rounds, and its rounds squared.
    pub moments: [i128; 3],
}

impl Default for RoundTally {
    fn default() -> Self {
        Self { counts: std::array::from_fn(|_| vec![]), shoes: 0, moments: [0; 3] }
    }
}

impl RoundTally {
    fn add_shoe(&mut self, winnings: i128, rounds: i128) {
        self.shoes += u64::from(rounds > 0);
        let terms = [winnings * winnings, winnings * rounds, rounds * rounds];
        self.moments.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }

    /// How many rounds began at each true count, and won each percentage of their bet.
    pub fn counts(&self) -> impl Iterator<Item = ((TrueCount, i64), u64)> {
        let counts = TrueCount::all().zip(&self.counts).flat_map(|(true_count, counts)| {
            (-WIDEST..).zip(counts).map(move |(percent, &count)| ((true_count, percent), count))
        });
        counts.filter(|&(_, count)| count > 0)
    }
}
