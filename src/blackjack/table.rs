//! A whole game: one player's chips against the house, round after round.

use serde::{Deserialize, Serialize};

use super::{
    Bet, Chips, Counts, Illegal, Invalid, Move, MoveSet, Penetration, Position, Round, Rules, Shoe,
    Stack,
};
use crate::base::Seed;

/// What the player starts with, and what ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    pub chips: Chips,
    pub min_bet: Bet,
    #[serde(deserialize_with = "Option::deserialize")] // May be null, but not missing.
    pub goal: Option<Chips>,
}

impl Stakes {
    pub const USUAL: Self =
        Self { chips: Chips::whole(100), min_bet: Bet::TEN, goal: Some(Chips::whole(200)) };

    /// Refuses stakes past the limit, and a game that would be over before it began.
    pub fn check(&self) -> Result<(), Invalid> {
        let Self { chips, min_bet, goal } = *self;
        let most = chips.max(goal.unwrap_or_default());
        if most > Chips::MAX {
            return Err(Invalid::Chips(most.into()));
        }
        match (self.status(chips), goal) {
            (Status::Lost, _) => Err(Invalid::ChipsBelowMinimum { chips, min_bet }),
            (Status::Won, Some(goal)) => Err(Invalid::GoalReached { goal, chips }),
            _ => Ok(()),
        }
    }

    /// The state of the game for a player who has `chips` between rounds.
    #[inline]
    pub fn status(&self, chips: Chips) -> Status {
        if chips < self.min_bet.chips() {
            Status::Lost
        } else if chips >= self.goal.unwrap_or(Chips::BANK) {
            Status::Won
        } else {
            Status::Playing
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["playing", "won", "lost"][self as usize]
    }
}

/// What the table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Betting,
    Insurance,
    Playing,
    Over,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["betting", "insurance", "playing", "over"][self as usize]
    }
}

/// All that is fixed for a game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub rules: Rules,
    pub stakes: Stakes,
    pub penetration: Penetration,
    pub seed: Seed,
}

/// The game as it stood at the last shuffle, and what the player has done since. That is enough
/// to rebuild it, and stays short however long the game runs.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Log {
    pub shuffles: u64,
    pub earlier_rounds: u64,
    pub chips: Chips,
    pub stack: Stack,
    pub rounds: Vec<LoggedRound>,
}

impl Log {
    /// More shuffles or rounds than can be played. No count passes it, so every save loads.
    pub const MAX_COUNT: u64 = 1 << 53;
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LoggedRound {
    pub bet: Bet,
    pub moves: Vec<Move>,
}

#[derive(Clone)]
pub struct Table {
    setup: Setup,
    log: Log,
    shoe: Shoe,
    /// The round in play, or else the last one.
    round: Option<Round>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup && self.log == other.log
    }
}

impl Table {
    pub fn new(setup: Setup, stack: Stack) -> Result<Self, Invalid> {
        setup.stakes.check()?;
        let chips = setup.stakes.chips;
        Ok(Self::at_shuffle(
            setup,
            Log { shuffles: 0, earlier_rounds: 0, chips, stack, rounds: vec![] },
        ))
    }

    pub(super) fn at_shuffle(setup: Setup, log: Log) -> Self {
        let shoe = Shoe::new(&setup.rules, setup.penetration, setup.seed.stream(log.shuffles));
        Self { setup, shoe: shoe.stacked(&log.stack), log, round: None }
    }

    /// Stakes a bet and deals, or changes nothing and says why not.
    pub fn bet(&mut self, bet: Bet) -> Result<(), Illegal> {
        self.check_not_over()?;
        let (chips, min_bet) = (self.chips(), self.setup.stakes.min_bet);
        if self.open_round().is_some() {
            return Err(Illegal::RoundUnfinished);
        } else if bet < min_bet {
            return Err(Illegal::BelowMinimum { bet, min_bet });
        } else if bet.chips() > chips {
            return Err(Illegal::AboveChips { bet, chips });
        }
        if self.shuffle_due() {
            let log = Log {
                shuffles: self.log.shuffles % Log::MAX_COUNT + 1,
                earlier_rounds: self.rounds().min(Log::MAX_COUNT),
                chips,
                stack: Stack::default(),
                rounds: vec![],
            };
            *self = Self::at_shuffle(self.setup, log);
        }
        self.round = Some(Round::deal(self.setup.rules, bet, chips, self.shoe.deal()));
        self.log.rounds.push(LoggedRound { bet, moves: vec![] });
        Ok(())
    }

    /// Makes a move, or changes nothing and says why not.
    pub fn play(&mut self, action: Move) -> Result<(), Illegal> {
        self.check_not_over()?;
        let (Some(round), Some(logged)) = (&mut self.round, self.log.rounds.last_mut()) else {
            return Err(Illegal::NoRound(action));
        };
        round.play(action, || self.shoe.draw())?;
        logged.moves.push(action);
        Ok(())
    }

    fn check_not_over(&self) -> Result<(), Illegal> {
        match self.status() {
            Status::Playing => Ok(()),
            Status::Won => Err(Illegal::Won),
            Status::Lost => Err(Illegal::Lost),
        }
    }

    fn open_round(&self) -> Option<&Round> {
        self.round().filter(|round| !round.is_over())
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(super) fn log(&self) -> &Log {
        &self.log
    }

    /// The round in play, or else the last one.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// How many rounds have been dealt.
    pub fn rounds(&self) -> u64 {
        self.log.earlier_rounds + self.log.rounds.len() as u64
    }

    /// The player's chips, without those at stake.
    pub fn chips(&self) -> Chips {
        self.round().map_or(self.log.chips, Round::chips)
    }

    pub fn status(&self) -> Status {
        match self.open_round() {
            Some(_) => Status::Playing,
            None => self.setup.stakes.status(self.chips()),
        }
    }

    pub fn phase(&self) -> Phase {
        match self.open_round() {
            Some(round) if round.offers_insurance() => Phase::Insurance,
            Some(_) => Phase::Playing,
            None if self.status() == Status::Playing => Phase::Betting,
            None => Phase::Over,
        }
    }

    pub fn legal_moves(&self) -> MoveSet {
        MoveSet::matching(|action| self.round().is_some_and(|round| round.check(action).is_ok()))
    }

    /// Whether the next bet will be dealt from a new shoe.
    pub fn shuffle_due(&self) -> bool {
        self.open_round().is_none() && self.shoe.is_spent()
    }

    pub fn cards_left(&self) -> usize {
        self.shoe.cards_left()
    }

    /// The cards that the next draw might be, for all that the player knows.
    pub fn unseen(&self) -> Counts {
        match self.open_round() {
            Some(round) => round.unseen(self.shoe.undealt()),
            None if self.shuffle_due() => Counts::full(self.setup.rules.decks),
            None => self.shoe.undealt(),
        }
    }

    /// What the player knows, if there is a move to make.
    pub fn position(&self) -> Option<Position> {
        let round = self.round()?;
        Some(round.position(round.active()?, self.shoe.undealt()))
    }
}
