//! Many rounds or many games, played by a tabulated strategy or by asking a caller for each move,
//! and single rounds as an agent's episodes.
//!
//! An experiment is cut into parts of a fixed size, each dealt from its own stream of the seed and
//! tallied in integers, so its result does not depend on the number of threads or machines.

mod asking;
mod automaton;
mod batch;
mod episode;
mod games;
mod rounds;

use std::ops::Range;

pub use self::asking::run_asking;
pub use self::automaton::Automaton;
pub use self::batch::run;
pub use self::episode::{ACTIONS, Episode, feature_names};
pub use self::games::{Betting, GameTally, Games};
pub use self::rounds::{RoundTally, Rounds};
use super::game::{Penetration, Round, Shoe};
use super::rules::{Bet, Card, Chips, Composition, Count, Illegal, Invalid, Move, Rules};
use super::solve::{Supply, Unanswerable};
use crate::base::Seed;

/// How the cards of an experiment are dealt, and counted.
#[derive(Clone, Copy)]
pub struct Dealing {
    rules: Rules,
    shoe: Composition,
    penetration: Penetration,
    count: Count,
    seed: Seed,
}

impl Dealing {
    const MOST_CARDS: u32 = 100_000;

    pub fn new(
        rules: Rules,
        shoe: Composition,
        penetration: Penetration,
        count: Count,
        seed: Seed,
    ) -> Result<Self, Unanswerable> {
        if Supply::checked(&rules, shoe)?.counts.cards() > Self::MOST_CARDS {
            return Err(Invalid::ShoeTooLarge(Self::MOST_CARDS).into());
        }
        Ok(Self { rules, shoe, penetration, count, seed })
    }

    fn shoe(&self, part: u64) -> Shoe {
        Shoe::new(self.rules.decks, self.shoe, self.penetration, self.seed.stream(part))
            .counted(&self.count)
    }
}

/// A round's opening bet, and the chips that it comes out of.
#[derive(Clone, Copy)]
pub struct OpeningBet {
    bet: Bet,
    chips: Chips,
}

/// What is bet on each round, and what is kept of the results.
pub trait Experiment: Sync {
    type Tally: Default + Send;
    /// How far one part has come.
    type Part: Send;
    /// The rounds or games in one part.
    const PART: u64;

    fn dealing(&self) -> &Dealing;
    /// The rounds or games to play, numbered from a multiple of `PART`.
    fn numbers(&self) -> Range<u64>;
    fn begin(&self, size: u64) -> Self::Part;
    /// Shuffles if that is due, and stakes the next round, unless the part is over.
    fn stake(
        &self,
        part: &mut Self::Part,
        shoe: &mut Shoe,
        tally: &mut Self::Tally,
    ) -> Option<OpeningBet>;
    fn settle(&self, part: &mut Self::Part, winnings: Chips, tally: &mut Self::Tally);
    fn merge(one: Self::Tally, other: Self::Tally) -> Self::Tally;

    fn parts(&self) -> Range<u64> {
        self.numbers().start / Self::PART..self.numbers().end.div_ceil(Self::PART)
    }

    fn open(&self, part: u64) -> (Self::Part, Shoe) {
        let size = Self::PART.min(self.numbers().end - part * Self::PART);
        (self.begin(size), self.dealing().shoe(part))
    }
}

/// Plays a round as a table would, and returns the winnings. `choose` is given the place of the
/// hand in play.
fn play_out<E: From<Illegal>>(
    rules: Rules,
    OpeningBet { bet, chips }: OpeningBet,
    deal: [Card; 4],
    shoe: &mut Shoe,
    mut choose: impl FnMut(&Round, usize, &Shoe) -> Result<Move, E>,
) -> Result<Chips, E> {
    let mut round = Round::deal(rules, bet, chips, deal);
    while let Some(place) = round.active() {
        let action = choose(&round, place, shoe)?;
        round.play(action, || shoe.draw())?;
    }
    Ok(round.chips() - chips)
}
