//! The stored form of a game: its rules and its events, which are played again when it is read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use thiserror::Error;

use super::{Card, Claim, Event, Game, GameError, Kept, SetupError, Step, Stop};
use super::{Correction, MAX_PLAYERS, MAX_TAGS, Position};
use crate::base::Seed;
use crate::base::names::NameError;
use crate::base::stored::{Old, Stored, StoredError};
use crate::dice::roll::{Dice, MAX_DICE, Places};
use crate::dice::rules::{Bonus, MAX_CATEGORIES, Points, Rules, RulesV1, SharedRules};

#[derive(Debug, Error)]
pub enum LoadError {
    #[error(transparent)]
    Stored(#[from] StoredError),
    #[error("the saved game cannot be set up: {0}")]
    Setup(#[from] SetupError),
    #[error("starting card {number} of the saved game is not valid: {source}")]
    Card { number: usize, source: ReplayError },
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
struct SavedGame<'a, R = SharedRules> {
    players: ArrayVec<String, MAX_PLAYERS>,
    seed: Seed,
    number: u64,
    #[serde(deserialize_with = "capped_tags")]
    tags: BTreeMap<String, String>,
    rules: R,
    /// Left out if all started empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "capped_cards")]
    cards: Vec<SavedCard<'a>>,
    history: Vec<SavedStep<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedCard<'a> {
    boxes: Box<ArrayVec<(Cow<'a, str>, Points), MAX_CATEGORIES>>,
    extra_bonus: Points,
    saved_rolls: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum SavedStep<'a> {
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
    FinalDice {
        dice: Dice,
        stop: Stop,
    },
    Write {
        category: Cow<'a, str>,
        points: Points,
        extra_bonus: Points,
        stop: Stop,
    },
    Correction {
        player: usize,
        category: Cow<'a, str>,
        to: Cow<'a, str>,
        points: Points,
        extra_bonus: Points,
    },
}

fn capped_cards<'de, 'a, D: Deserializer<'de>>(source: D) -> Result<Vec<SavedCard<'a>>, D::Error> {
    ArrayVec::<_, MAX_PLAYERS>::deserialize(source).map(Vec::from_iter)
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
        let SavedGame { players, seed, number, tags, rules: RulesV1(rules), cards, history } =
            old.content()?;
        Ok(Self { players, seed, number, tags, rules: SharedRules(rules.into()), cards, history })
    }
}

impl<'a> SavedCard<'a> {
    fn new(rules: &'a Rules, card: &Card) -> Self {
        let boxes = card.boxes().map(|(id, points)| (rules.name_of(id).into(), points));
        Self {
            boxes: Box::new(boxes.collect()),
            extra_bonus: card.bonuses()[Bonus::Extra],
            saved_rolls: card.state().saved_rolls.into(),
        }
    }

    fn card(&self, rules: &Rules) -> Result<Card, ReplayError> {
        let boxes = self.boxes.iter().map(|(name, points)| Ok((rules.find(name)?, *points)));
        let card =
            Card::new(rules, boxes.collect::<Result<Vec<_>, NameError>>()?, self.extra_bonus);
        let card = card.and_then(|card| card.with_saved_rolls(rules, self.saved_rolls));
        Ok(card.map_err(GameError::from)?)
    }
}

impl<'a> SavedStep<'a> {
    fn new(rules: &'a Rules, step: &Step) -> Self {
        let name = |id| rules.name_of(id).into();
        match step.event {
            Event::Roll { kept, dice, real: false } => {
                Self::Roll { keep: kept.iter().collect(), dice }
            }
            Event::Roll { kept, dice, .. } => Self::RealRoll { keep: kept.iter().collect(), dice },
            Event::FinalDice { dice, stop, .. } => Self::FinalDice { dice, stop },
            Event::Score { id, entry } => Self::Score { category: name(id), points: entry.points },
            Event::Write { id, entry, stop } => {
                let extra_bonus = entry.bonuses[Bonus::Extra];
                Self::Write { category: name(id), points: entry.points, extra_bonus, stop }
            }
            Event::Correction(correction) => Self::Correction {
                player: step.player,
                category: name(correction.from),
                to: name(correction.to),
                points: correction.points,
                extra_bonus: correction.extra_bonus,
            },
        }
    }

    fn between(
        self,
        rules: &Rules,
        before: &Position,
        after: &Position,
    ) -> Result<Event, ReplayError> {
        let real = matches!(self, Self::RealRoll { .. });
        Ok(match self {
            Self::Roll { keep, dice } | Self::RealRoll { keep, dice } => Event::Roll {
                kept: Places::new(keep, rules.dice()).map_err(GameError::from)?,
                dice,
                real,
            },
            Self::FinalDice { dice, stop } => {
                Event::FinalDice { dice, stop, rolls_left: after.rolls_left() }
            }
            Self::Score { category, .. } => {
                let id = rules.find(&category)?;
                Event::Score { id, entry: before.check_score(rules, id).map_err(GameError::from)? }
            }
            Self::Write { category, points, extra_bonus, stop } => {
                let claim = claim(rules, &category, points, extra_bonus)?;
                Event::Write { id: claim.id, entry: before.settle(rules, claim, stop)?.entry, stop }
            }
            Self::Correction { category, to, points, extra_bonus, .. } => {
                let (from, to) = (rules.find(&category)?, rules.find(&to)?);
                Event::Correction(Correction { from, to, points, extra_bonus, card: *after.card() })
            }
        })
    }

    fn replay(self, game: &mut Game, rules: &Rules) -> Result<(), ReplayError> {
        let mut roll = |keep, saved, real| {
            let kept = Places::new(keep, rules.dice()).map_err(GameError::from)?;
            let replayed = game.roll(Kept::Places(kept), real)?;
            if replayed == saved { Ok(()) } else { Err(ReplayError::Dice { saved, replayed }) }
        };
        match self {
            Self::Roll { keep, dice } => roll(keep, dice, None)?,
            Self::RealRoll { keep, dice } => roll(keep, dice, Some(dice))?,
            Self::FinalDice { dice, stop } => game.roll_final(dice, stop)?,
            Self::Score { category, points: saved } => {
                let replayed = game.score(rules.find(&category)?).map_err(GameError::from)?.points;
                if replayed != saved {
                    return Err(ReplayError::Points { saved, replayed });
                }
            }
            Self::Write { category, points, extra_bonus, stop } => {
                game.write(claim(rules, &category, points, extra_bonus)?, stop)?;
            }
            Self::Correction { player, category, to, points, extra_bonus } => {
                let claim = claim(rules, &to, points, extra_bonus)?;
                let from = rules.find(&category)?;
                let card = game.positions().get(player).map(Position::card);
                if from == claim.id || card.is_none_or(|card| card.get(claim.id).is_none()) {
                    game.correct(player, from, claim)?;
                } else if let Event::Correction(swap) = game.swap(player, from, claim.id)?.event
                    && swap.points != points
                {
                    return Err(ReplayError::Points { saved: points, replayed: swap.points });
                }
            }
        }
        Ok(())
    }
}

fn claim(rules: &Rules, name: &str, points: Points, bonus: Points) -> Result<Claim, NameError> {
    Ok(Claim { id: rules.find(name)?, points: Some(points), extra_bonus: Some(bonus) })
}

/// A step on its own travels as its event and the positions on both sides of it.
impl Step {
    pub fn event_json(&self, rules: &Rules) -> Result<String, StoredError> {
        Ok(serde_json::to_string(&SavedStep::new(rules, self))?)
    }

    pub fn restore(
        rules: &Rules,
        player: usize,
        before: Position,
        after: &Position,
        event_json: &str,
    ) -> Result<Self, LoadError> {
        let saved = serde_json::from_str::<SavedStep<'_>>(event_json).map_err(StoredError::from)?;
        let event = saved.between(rules, &before, after);
        Ok(Self {
            player,
            before,
            event: event.map_err(|source| LoadError::Replay { number: 1, source })?,
        })
    }
}

impl Game {
    pub fn to_json(&self) -> Result<String, StoredError> {
        let (rules, cards) = (&**self.rules(), self.starting_cards());
        let cards = if cards.iter().all(|&card| card == Card::default()) { &[] } else { cards };
        let saved: SavedGame<'_> = SavedGame {
            players: self.players().iter().cloned().collect(),
            seed: self.seed(),
            number: self.number(),
            tags: self.tags().clone(),
            rules: SharedRules(self.rules().clone()),
            cards: cards.iter().map(|card| SavedCard::new(rules, card)).collect(),
            history: self.history().iter().map(|step| SavedStep::new(rules, step)).collect(),
        };
        saved.to_json()
    }

    pub fn from_json(text: &str) -> Result<Self, LoadError> {
        let saved = SavedGame::from_json(text)?;
        let SharedRules(rules) = saved.rules;
        let mut cards = Vec::new();
        for (number, card) in (1..).zip(&saved.cards) {
            cards.push(card.card(&rules).map_err(|source| LoadError::Card { number, source })?);
        }
        if cards.is_empty() {
            cards.resize(saved.players.len(), Card::default());
        }
        let mut game =
            Self::from_cards(rules.clone(), &saved.players, cards, saved.seed, saved.number)?;
        game.set_tags(saved.tags)?;
        game.reserve(saved.history.len());
        for (number, step) in (1..).zip(saved.history) {
            step.replay(&mut game, &rules)
                .map_err(|source| LoadError::Replay { number, source })?;
        }
        Ok(game)
    }
}
