//! Whole games, each until the goal is reached or the chips run out.

use std::ops::Range;

use super::{Dealing, Experiment, OpeningBet};
use crate::blackjack::game::{Shoe, Stakes, Status};
use crate::blackjack::rules::{Bet, Chips, Decks, Invalid, TrueCount};
use crate::blackjack::solve::{BetPlan, Spread, Unanswerable};

/// A player who cannot cover a bet stakes all the whole chips that are left.
pub enum Betting<'a> {
    /// Units of this many chips, by the true count.
    Units(Bet, &'a Spread),
    Planned(&'a BetPlan),
}

pub struct Games<'a> {
    dealing: Dealing,
    stakes: Stakes,
    betting: Betting<'a>,
    games: u64,
}

impl<'a> Games<'a> {
    pub fn new(
        dealing: Dealing,
        stakes: Stakes,
        betting: Betting<'a>,
        games: u64,
    ) -> Result<Self, Unanswerable> {
        stakes.checked_goal()?;
        let never_counts =
            dealing.penetration.get() == 0.0 || dealing.rules.decks == Decks::INFINITE;
        match betting {
            Betting::Units(bet, _) if bet < stakes.min_bet => {
                Err(Invalid::FlatBet { bet, min_bet: stakes.min_bet }.into())
            }
            Betting::Units(_, bets) if never_counts && bets.hundredths(TrueCount::ZERO) == 0 => {
                Err(Unanswerable::NoBets)
            }
            Betting::Planned(plan) if Stakes { chips: stakes.chips, ..plan.stakes() } != stakes => {
                Err(Unanswerable::OtherStakes)
            }
            _ => Ok(Self { dealing, stakes, betting, games }),
        }
    }

    /// The bet of a player whose game goes on, or none to sit out.
    #[inline(always)]
    fn bet(&self, chips: Chips, shoe: &Shoe) -> Option<Bet> {
        match self.betting {
            Betting::Planned(plan) => plan.bet(chips),
            Betting::Units(unit, bets) => {
                let wanted = unit.percent(bets.hundredths(shoe.true_count(None)).into());
                let bet = wanted.max(self.stakes.min_bet.chips()).min(chips).largest_bet();
                bet.filter(|_| wanted > Chips::ZERO)
            }
        }
    }
}

pub struct Part {
    games_left: u64,
    chips: Chips,
    sits_out: bool,
}

impl Experiment for Games<'_> {
    type Tally = GameTally;
    type Part = Part;
    const PART: u64 = 64;

    fn dealing(&self) -> &Dealing {
        &self.dealing
    }

    fn numbers(&self) -> Range<u64> {
        0..self.games
    }

    fn begin(&self, games_left: u64) -> Part {
        Part { games_left, chips: self.stakes.chips, sits_out: false }
    }

    #[inline(always)]
    fn stake(&self, part: &mut Part, shoe: &mut Shoe, tally: &mut GameTally) -> Option<OpeningBet> {
        let status = self.stakes.status(part.chips);
        if status != Status::Playing {
            tally.won += u64::from(status == Status::Won);
            *part = self.begin(Some(part.games_left - 1).filter(|&left| left > 0)?);
        }
        if status != Status::Playing || shoe.is_spent() {
            shoe.shuffle();
        }
        let bet = self.bet(part.chips, shoe);
        part.sits_out = bet.is_none();
        let by_another = OpeningBet { bet: Bet::ONE, chips: Chips::MAX };
        Some(bet.map_or(by_another, |bet| OpeningBet { bet, chips: part.chips }))
    }

    #[inline(always)]
    fn settle(&self, part: &mut Part, winnings: Chips, tally: &mut GameTally) {
        tally.rounds += 1;
        if !part.sits_out {
            part.chips += winnings;
        }
    }

    fn merge(one: GameTally, other: GameTally) -> GameTally {
        GameTally { won: one.won + other.won, rounds: one.rounds + other.rounds }
    }
}

#[derive(Default)]
pub struct GameTally {
    pub won: u64,
    pub rounds: u64,
}
