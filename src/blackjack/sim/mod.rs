//! Many rounds or many games, played by a tabulated strategy or by asking a caller for each move.
//!
//! An experiment is cut into parts of a fixed size, each dealt from its own stream of the seed and
//! tallied in integers, so its result does not depend on the number of threads.

mod automaton;
mod games;
mod rounds;

use std::num::NonZeroU64;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::automaton::Automaton;
pub use self::games::{GameTally, Games};
pub use self::rounds::{RoundTally, Rounds};
use super::{Bet, Card, Chips, Illegal, Move, Penetration, Position, Round, Rules, Shoe};
use crate::base::Seed;
use crate::base::job::{JobError, Progress};

/// How the cards of an experiment are dealt.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Dealing {
    pub rules: Rules,
    pub penetration: Penetration,
    pub seed: Seed,
}

impl Dealing {
    fn shoe(&self, part: u64) -> Shoe {
        Shoe::new(&self.rules, self.penetration, self.seed.stream(part))
    }
}

/// Plays whole rounds, and never insures.
pub trait Player {
    type Error;

    /// Deals a round, plays it with `chips` in all, and returns the winnings.
    fn play(&mut self, shoe: &mut Shoe, bet: Bet, chips: Chips) -> Result<Chips, Self::Error>;

    /// Called now and then in a long part, to allow stopping.
    fn pause(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

pub trait Experiment: Sync {
    type Tally: Default + Send;
    /// The rounds or games in one part.
    const PART: u64;

    /// The rounds or games in all.
    fn size(&self) -> NonZeroU64;
    fn dealing(&self) -> &Dealing;
    fn play<P: Player>(
        &self,
        player: &mut P,
        shoe: Shoe,
        size: u64,
    ) -> Result<Self::Tally, P::Error>;
    fn merge(one: Self::Tally, other: Self::Tally) -> Self::Tally;

    fn parts(&self) -> u64 {
        self.size().get().div_ceil(Self::PART)
    }

    fn play_part<P: Player>(&self, player: &mut P, part: u64) -> Result<Self::Tally, P::Error> {
        let size = Self::PART.min(self.size().get() - part * Self::PART);
        self.play(player, self.dealing().shoe(part), size)
    }

    /// Plays on the current rayon pool.
    fn run(&self, automaton: &Automaton<'_>, progress: &Progress) -> Result<Self::Tally, JobError> {
        progress.plan(self.parts());
        let play_part = |part| {
            let tally = self.play_part(&mut Tabulated { automaton, progress }, part)?;
            progress.advance(1).map(|()| tally)
        };
        let tallies = (0..self.parts()).into_par_iter().map(play_part);
        tallies.try_reduce(Self::Tally::default, |one, other| Ok(Self::merge(one, other)))
    }

    /// Plays on this thread. `ask` is given each position, and the fraction of the work done.
    fn run_asking<E: From<Illegal>>(
        &self,
        mut ask: impl FnMut(Position, f64) -> Result<Move, E>,
    ) -> Result<Self::Tally, E> {
        (0..self.parts()).try_fold(Self::Tally::default(), |tally, part| {
            let done = part as f64 / self.parts() as f64;
            let ask = |position| ask(position, done);
            let mut player = Asking { rules: self.dealing().rules, ask };
            Ok(Self::merge(tally, self.play_part(&mut player, part)?))
        })
    }
}

struct Tabulated<'a> {
    automaton: &'a Automaton<'a>,
    progress: &'a Progress,
}

impl Player for Tabulated<'_> {
    type Error = JobError;

    #[inline(always)]
    fn play(&mut self, shoe: &mut Shoe, bet: Bet, chips: Chips) -> Result<Chips, JobError> {
        Ok(self.automaton.play(shoe, bet, chips))
    }

    fn pause(&mut self) -> Result<(), JobError> {
        self.progress.advance(0)
    }
}

struct Asking<F> {
    rules: Rules,
    ask: F,
}

impl<E: From<Illegal>, F: FnMut(Position) -> Result<Move, E>> Player for Asking<F> {
    type Error = E;

    fn play(&mut self, shoe: &mut Shoe, bet: Bet, chips: Chips) -> Result<Chips, E> {
        play_out(self.rules, bet, chips, shoe.deal(), shoe, |round, place, shoe| {
            (self.ask)(round.position(place, shoe.undealt()))
        })
    }
}

/// Plays a round as a table would. `choose` is given the place of the hand in play.
fn play_out<E: From<Illegal>>(
    rules: Rules,
    bet: Bet,
    chips: Chips,
    deal: [Card; 4],
    shoe: &mut Shoe,
    mut choose: impl FnMut(&Round, usize, &Shoe) -> Result<Move, E>,
) -> Result<Chips, E> {
    let mut round = Round::deal(rules, bet, chips, deal);
    while let Some(place) = round.active() {
        let action =
            if round.offers_insurance() { Move::Decline } else { choose(&round, place, shoe)? };
        round.play(action, || shoe.draw())?;
    }
    Ok(round.chips() - chips)
}
