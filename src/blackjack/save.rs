//! The stored form of a table. Loading plays the moves again, so only a legal game can be loaded.

use std::mem;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::table::Log;
use super::{CardName, Chips, Hand, Illegal, Invalid, Setup, Table};
use crate::base::stored::{Stored, StoredError};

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
    #[error("not a valid saved game: in round {round} since the shuffle, {source}")]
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
struct SavedTable {
    setup: Setup,
    since_shuffle: Log,
    shown: Shown,
}

impl Stored for SavedTable {
    const FORMAT: &'static str = "rollwise-blackjack";
    const VERSION: u64 = 1;
}

impl Table {
    pub fn to_json(&self) -> Result<String, StoredError> {
        SavedTable { setup: *self.setup(), since_shuffle: self.log().clone(), shown: self.into() }
            .to_json()
    }

    pub fn from_json(text: &str) -> Result<Self, LoadError> {
        if text.len() > MAX_BYTES {
            return Err(LoadError::TooLarge);
        }
        let SavedTable { setup, since_shuffle: mut log, shown } = SavedTable::from_json(text)?;
        setup.stakes.check()?;
        if log.shuffles.max(log.earlier_rounds) > Log::MAX_COUNT {
            return Err(LoadError::TooOld);
        }
        if log.shuffles == 0 && (log.chips, log.earlier_rounds) != (setup.stakes.chips, 0) {
            return Err(LoadError::Mismatch);
        }
        let rounds = mem::take(&mut log.rounds);
        let mut table = Self::at_shuffle(setup, log);
        for (round, logged) in (1..).zip(rounds) {
            if table.shuffle_due() {
                return Err(LoadError::TooManyRounds);
            }
            table
                .bet(logged.bet)
                .and_then(|()| logged.moves.into_iter().try_for_each(|action| table.play(action)))
                .map_err(|source| LoadError::Move { round, source })?;
        }
        if Shown::from(&table) == shown { Ok(table) } else { Err(LoadError::Mismatch) }
    }
}
