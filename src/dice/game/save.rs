//! The stored form of a game: its rules and its events, which are played again when it is read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use thiserror::Error;

use super::{Action, Game, GameError, Kept, MAX_PLAYERS, MAX_TAGS, SetupError};
use crate::base::Seed;
use crate::base::names::NameError;
use crate::base::stored::{Old, Stored, StoredError};
use crate::dice::roll::{Dice, MAX_DICE, Places};
use crate::dice::rules::{Points, Rules, RulesV1};

#[derive(Debug, Error)]
pub enum LoadError {
    #[error(transparent)]
    Stored(#[from] StoredError),
    #[error("the saved game cannot be set up: {0}")]
    Setup(#[from] SetupError),
    #[error("event {number} of the saved game cannot be replayed: {source}")]
    Replay { number: usize, source: ReplayError },
}

#[derive(Debug, Error)]
pub enum ReplayError {
    #[error(transparent)]
    Illegal(#[from] GameError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("it shows {saved}, but the seed gives {replayed}")]
    Dice { saved: Dice, replayed: Dice },
    #[error("it gives {saved} points, but the dice score {replayed}")]
    Points { saved: Points, replayed: Points },
}

/// Lists of small items are capped as they are read: in memory they would far outgrow the file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedGame<'a, R = Cow<'a, Rules>> {
    players: ArrayVec<String, MAX_PLAYERS>,
    seed: Seed,
    number: u64,
    #[serde(deserialize_with = "capped_tags")]
    tags: BTreeMap<String, String>,
    rules: R,
    history: Vec<Event<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Event<'a> {
    /// `keep` holds positions in the dice before this roll.
    Roll {
        keep: ArrayVec<usize, MAX_DICE>,
        dice: Dice,
    },
    RealRoll {
        keep: ArrayVec<usize, MAX_DICE>,
        dice: Dice,
    },
    Score {
        category: Cow<'a, str>,
        points: Points,
    },
}

fn capped_tags<'de, D: Deserializer<'de>>(source: D) -> Result<BTreeMap<String, String>, D::Error> {
    struct Tags;

    impl<'de> Visitor<'de> for Tags {
        type Value = BTreeMap<String, String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object of tags")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut tags = BTreeMap::new();
            while let Some((name, value)) = map.next_entry()? {
                tags.insert(name, value);
                if tags.len() > MAX_TAGS {
                    return Err(A::Error::custom(SetupError::Tags));
                }
            }
            Ok(tags)
        }
    }

    source.deserialize_map(Tags)
}

impl Stored for SavedGame<'_> {
    const FORMAT: &'static str = "rollwise-game";
    const VERSION: u64 = 2;

    fn migrate(old: Old<'_>) -> Result<Self, StoredError> {
        let SavedGame { players, seed, number, tags, rules: RulesV1(rules), history } =
            old.content()?;
        Ok(Self { players, seed, number, tags, rules: Cow::Owned(rules), history })
    }
}

impl Game {
    pub fn to_json(&self) -> Result<String, StoredError> {
        let events = self.history().iter().map(|step| match step.action {
            Action::Roll { kept, dice, real: false } => {
                Event::Roll { keep: kept.iter().collect(), dice }
            }
            Action::Roll { kept, dice, real: true } => {
                Event::RealRoll { keep: kept.iter().collect(), dice }
            }
            Action::Score { id, entry } => {
                Event::Score { category: self.rules().name_of(id).into(), points: entry.points }
            }
        });
        let saved: SavedGame<'_> = SavedGame {
            players: self.players().iter().cloned().collect(),
            seed: self.seed(),
            number: self.number(),
            tags: self.tags().clone(),
            rules: Cow::Borrowed(self.rules()),
            history: events.collect(),
        };
        saved.to_json()
    }

    pub fn from_json(text: &str) -> Result<Self, LoadError> {
        let saved = SavedGame::from_json(text)?;
        let rules = Arc::new(saved.rules.into_owned());
        let mut game = Self::new(rules, &saved.players, saved.seed, saved.number)?;
        game.set_tags(saved.tags)?;
        for (number, event) in (1..).zip(saved.history) {
            game.replay(event).map_err(|source| LoadError::Replay { number, source })?;
        }
        Ok(game)
    }

    fn replay(&mut self, event: Event<'_>) -> Result<(), ReplayError> {
        let (keep, saved, real) = match event {
            Event::Roll { keep, dice } => (keep, dice, None),
            Event::RealRoll { keep, dice } => (keep, dice, Some(dice)),
            Event::Score { category, points: saved } => {
                let id = self.rules().find(&category)?;
                let replayed = self.score(id).map_err(GameError::from)?.points;
                return if replayed == saved {
                    Ok(())
                } else {
                    Err(ReplayError::Points { saved, replayed })
                };
            }
        };
        let kept = Places::new(keep, self.rules().dice()).map_err(GameError::from)?;
        let replayed = self.roll(Kept::Places(kept), real)?;
        if replayed == saved { Ok(()) } else { Err(ReplayError::Dice { saved, replayed }) }
    }
}
