//! The stored form of a table. Loading plays the moves again, so only a legal game can be loaded.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::history::{Action, Checkpoint};
use super::{Setup, Stack, Table};
use crate::base::stored::{Old, Stored, StoredError};
use crate::blackjack::rules::{Bet, CardName, Chips, Hand, Illegal, Invalid, Move};

/// A longer game is stored only from its last shuffle, so that files stay small.
const MOST_ROUNDS_STORED: u64 = 1000;
/// Several times the largest table, however it is indented.
const MAX_BYTES: usize = 4_000_000;

/// Why a text is not a game that could have been played.
#[derive(Debug, Error)]
pub enum LoadError {
    #[error(transparent)]
    Stored(#[from] StoredError),
    #[error("a saved Blackjack table can have at most {} MB", MAX_BYTES / 1_000_000)]
    TooLarge,
    #[error("not a valid saved game: {0}")]
    Setup(#[from] Invalid),
    #[error("not a valid saved game: in round {round} of those stored, {source}")]
    Move { round: usize, source: Illegal },
    #[error("not a valid saved game: it has more rounds than one shoe can deal")]
    TooManyRounds,
    #[error("not a valid saved game: it counts more shuffles or rounds than can have been played")]
    TooOld,
    #[error("not a valid saved game: its moves do not lead to the chips and cards that it shows")]
    Mismatch,
}

/// What is in plain sight, kept to catch a file whose seed, rules or moves were changed.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shown {
    chips: Chips,
    hands: Vec<Vec<CardName>>,
    dealer: Vec<CardName>,
}

impl From<&Table> for Shown {
    fn from(table: &Table) -> Self {
        let names = |hand: &Hand| hand.cards().iter().map(|&card| card.into()).collect();
        let wagers = table.round().map_or(&[][..], |round| round.wagers());
        Self {
            chips: table.chips(),
            hands: wagers.iter().map(|wager| names(&wager.hand)).collect(),
            dealer: table.round().map_or(vec![], |round| names(&round.dealer())),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRound {
    bet: Bet,
    moves: Vec<Move>,
}

/// A [`Checkpoint`], and every round from there on.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedHistory {
    shuffles: u64,
    earlier_rounds: u64,
    chips: Chips,
    stack: Stack,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut_early: bool,
    rounds: Vec<SavedRound>,
}

impl From<&Table> for SavedHistory {
    fn from(table: &Table) -> Self {
        let (mut start, mut actions) = table.history().remembered();
        if table.rounds() - start.earlier_rounds > MOST_ROUNDS_STORED {
            (start, actions) = table.history().since_shuffle();
        }
        let mut rounds: Vec<SavedRound> = vec![];
        for &action in actions {
            match action {
                Action::Bet(bet) => rounds.push(SavedRound { bet, moves: vec![] }),
                Action::Move(action) => {
                    rounds.last_mut().expect("a move follows a bet").moves.push(action);
                }
            }
        }
        let Checkpoint { shuffles, earlier_rounds, chips, stack, cut_early } = start.clone();
        Self { shuffles, earlier_rounds, chips, stack, cut_early, rounds }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTable {
    setup: Setup,
    since_shuffle: SavedHistory,
    shown: Shown,
}

impl Stored for SavedTable {
    const FORMAT: &'static str = "rollwise-blackjack";
    const VERSION: u64 = 2;

    fn migrate(old: Old<'_>) -> Result<Self, StoredError> {
        let mut table: Self = old.content()?;
        table.since_shuffle.cut_early = true;
        Ok(table)
    }
}

impl Table {
    pub fn to_json(&self) -> Result<String, StoredError> {
        SavedTable { setup: *self.setup(), since_shuffle: self.into(), shown: self.into() }
            .to_json()
    }

    pub fn from_json(text: &str) -> Result<Self, LoadError> {
        if text.len() > MAX_BYTES {
            return Err(LoadError::TooLarge);
        }
        let SavedTable { setup, since_shuffle, shown } = SavedTable::from_json(text)?;
        let SavedHistory { shuffles, earlier_rounds, chips, stack, cut_early, rounds } =
            since_shuffle;
        setup.stakes.check()?;
        if shuffles.max(earlier_rounds) > Checkpoint::MAX_COUNT {
            return Err(LoadError::TooOld);
        }
        if shuffles == 0 && (chips, earlier_rounds) != (setup.stakes.chips, 0) {
            return Err(LoadError::Mismatch);
        }
        let is_one_shoe = rounds.len() as u64 > MOST_ROUNDS_STORED;
        let mut table =
            Self::at(setup, Checkpoint { shuffles, earlier_rounds, chips, stack, cut_early });
        for (round, saved) in (1..).zip(rounds) {
            if is_one_shoe && table.is_shoe_spent() {
                return Err(LoadError::TooManyRounds);
            }
            table
                .bet(saved.bet)
                .and_then(|()| saved.moves.into_iter().try_for_each(|action| table.play(action)))
                .map_err(|source| LoadError::Move { round, source })?;
        }
        if Shown::from(&table) == shown { Ok(table) } else { Err(LoadError::Mismatch) }
    }
}
