//! A whole game: one player's chips against the house, round after round.

use serde::{Deserialize, Serialize};

use super::history::{Action, Checkpoint, History};
use super::{Penetration, Position, Round, Shoe, Stack, Stakes, Status, Tracked};
use crate::base::Seed;
use crate::blackjack::rules::{
    Bet, Chips, Composition, Decks, Illegal, Invalid, Move, MoveSet, Rules,
};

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

#[derive(Clone)]
pub struct Table {
    setup: Setup,
    history: History,
    shoe: Shoe,
    /// The round in play, or else the last one.
    round: Option<Round>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup && self.history.since_shuffle() == other.history.since_shuffle()
    }
}

impl Table {
    pub fn new(setup: Setup, stack: Stack) -> Result<Self, Invalid> {
        setup.stakes.check()?;
        Ok(Self::at(
            setup,
            Checkpoint { chips: setup.stakes.chips, stack, ..Checkpoint::default() },
        ))
    }

    pub(super) fn at(setup: Setup, start: Checkpoint) -> Self {
        Self { setup, shoe: start.shoe(&setup), history: History::new(start), round: None }
    }

    /// The table as far back as it remembers, and all that was done from there.
    pub fn rewound(&self) -> (Self, &[Action]) {
        let (start, actions) = self.history.remembered();
        (Self::at(self.setup, start.clone()), actions)
    }

    pub fn apply(&mut self, action: Action) -> Result<(), Illegal> {
        match action {
            Action::Bet(bet) => self.bet(bet),
            Action::Move(action) => self.play(action),
        }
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
        if self.is_shoe_spent() {
            self.shoe = self.history.shuffle(chips).shoe(&self.setup);
        }
        self.round = Some(Round::deal(self.setup.rules, bet, chips, self.shoe.deal()));
        self.history.push(Action::Bet(bet));
        Ok(())
    }

    /// Makes a move, or changes nothing and says why not.
    pub fn play(&mut self, action: Move) -> Result<(), Illegal> {
        self.check_not_over()?;
        let round = self.round.as_mut().ok_or(Illegal::NoRound(action))?;
        round.play(action, || self.shoe.draw())?;
        self.history.push(Action::Move(action));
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

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    /// The round in play, or else the last one.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// How many rounds have been dealt.
    pub fn rounds(&self) -> u64 {
        self.history.rounds()
    }

    /// The player's chips, without those at stake.
    pub fn chips(&self) -> Chips {
        self.round().map_or(self.history.since_shuffle().0.chips, Round::chips)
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

    pub(super) fn is_shoe_spent(&self) -> bool {
        let reserve = self.history.since_shuffle().0.reserve(&self.setup.rules);
        let is_low = reserve.is_some_and(|pips| self.shoe.is_down_to(pips));
        self.round.is_some() && (self.shoe.is_spent() || is_low)
    }

    /// Whether the next bet will be dealt from a new shoe.
    pub fn shuffle_due(&self) -> bool {
        let is_finite = self.setup.rules.decks != Decks::INFINITE;
        is_finite && self.open_round().is_none() && self.is_shoe_spent()
    }

    pub fn cards_left(&self) -> Option<usize> {
        self.shoe.cards_left()
    }

    /// What the player knows of the shoe that the next card will come from.
    pub fn tracked(&self) -> Tracked {
        if self.shuffle_due() {
            let unseen = Composition::full(self.setup.rules.decks);
            return Tracked { seen: Composition::default(), unseen };
        }
        self.shoe.tracked(self.round().and_then(Round::hidden))
    }

    /// What the player knows, if there is a move to make.
    pub fn position(&self) -> Option<Position> {
        self.round()?.position(&self.shoe)
    }
}
