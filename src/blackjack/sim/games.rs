//! Whole games at a flat bet, each until the goal is reached or the chips run out.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::{Dealing, Experiment, Player};
use crate::blackjack::{Bet, Invalid, Shoe, Stakes, Status};

const ROUNDS_BETWEEN_PAUSES: u64 = 1 << 16;

pub struct Games {
    dealing: Dealing,
    stakes: Stakes,
    bet: Bet,
    games: NonZeroU64,
}

impl Games {
    /// A player who cannot cover `bet` stakes all the whole chips that are left.
    pub fn new(
        dealing: Dealing,
        stakes: Stakes,
        bet: Bet,
        games: NonZeroU64,
    ) -> Result<Self, Invalid> {
        stakes.check()?;
        if stakes.goal.is_none() {
            Err(Invalid::NoGoal)
        } else if bet < stakes.min_bet {
            Err(Invalid::FlatBet { bet, min_bet: stakes.min_bet })
        } else {
            Ok(Self { dealing, stakes, bet, games })
        }
    }
}

impl Experiment for Games {
    type Tally = GameTally;
    const PART: u64 = 64;

    fn size(&self) -> NonZeroU64 {
        self.games
    }

    fn dealing(&self) -> &Dealing {
        &self.dealing
    }

    fn play<P: Player>(
        &self,
        player: &mut P,
        mut shoe: Shoe,
        games: u64,
    ) -> Result<GameTally, P::Error> {
        let mut tally = GameTally { games, won: 0, rounds: 0 };
        for _ in 0..games {
            shoe.shuffle();
            let mut chips = self.stakes.chips;
            while let (Status::Playing, Some(most)) =
                (self.stakes.status(chips), chips.largest_bet())
            {
                shoe.shuffle_if_spent();
                chips += player.play(&mut shoe, self.bet.min(most), chips)?;
                tally.rounds += 1;
                if tally.rounds.is_multiple_of(ROUNDS_BETWEEN_PAUSES) {
                    player.pause()?;
                }
            }
            tally.won += u64::from(self.stakes.status(chips) == Status::Won);
        }
        Ok(tally)
    }

    fn merge(one: GameTally, other: GameTally) -> GameTally {
        GameTally {
            games: one.games + other.games,
            won: one.won + other.won,
            rounds: one.rounds + other.rounds,
        }
    }
}

#[derive(Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameTally {
    pub games: u64,
    pub won: u64,
    pub rounds: u64,
}

impl GameTally {
    pub fn probability(&self) -> f64 {
        self.won as f64 / self.games as f64
    }

    pub fn stderr(&self) -> f64 {
        (self.probability() * (1.0 - self.probability()) / self.games as f64).sqrt()
    }

    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.games as f64
    }
}
