//! A game in progress: whose turn it is, what has happened, and how to take it back.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::Arc;

use thiserror::Error;

use super::{Card, Move, MoveError, Position};
use crate::base::names::{self, NameError};
use crate::base::{Seed, Stream};
use crate::dice::roll::{Combo, Dice, DiceError, Places, Throw};
use crate::dice::rules::{BoxId, Entry, Rules};

pub const MAX_PLAYERS: usize = 1000;
pub const MAX_TAGS: usize = 10_000;
const MAX_TAG_BYTES: usize = 1_000_000;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum SetupError {
    #[error("the number of players must be from 1 to {MAX_PLAYERS}, not {0}")]
    Players(usize),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("two players are called {0:?}")]
    SameName(String),
    #[error("a game can have at most {MAX_TAGS} tags, of {MAX_TAG_BYTES} bytes in all")]
    Tags,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum GameError {
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("give all the dice that now show: the kept {keep} as well as {dice}")]
    OnlyNewDice { keep: Dice, dice: Dice },
}

/// The dice to keep, in either way that people name them.
#[derive(Clone, Copy, Debug)]
pub enum Kept {
    Faces(Combo),
    Places(Places),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `kept` are places in the dice before the roll; `real` dice were typed in.
    Roll {
        kept: Places,
        dice: Dice,
        real: bool,
    },
    Score {
        id: BoxId,
        entry: Entry,
    },
}

/// One event of a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub player: usize,
    pub before: Position,
    pub action: Action,
}

impl Step {
    pub fn played(&self) -> Move {
        match self.action {
            Action::Roll { kept, .. } => {
                Move::Keep(self.before.dice().map_or(Combo::EMPTY, |dice| dice.at(kept)))
            }
            Action::Score { id, .. } => Move::Score(id),
        }
    }

    /// The same player's position after this step.
    pub fn after(&self, rules: &Rules) -> Position {
        match self.action {
            Action::Roll { dice, .. } => self.before.after_roll(dice),
            Action::Score { id, entry } => self.before.after_score(rules, id, &entry),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    rules: Arc<Rules>,
    players: Vec<String>,
    seed: Seed,
    number: u64,
    stream: Stream,
    positions: Vec<Position>,
    /// How many turns have been finished, by all players together.
    turns: usize,
    history: Vec<Step>,
    tags: BTreeMap<String, String>,
}

impl Game {
    /// Game `number` among those of `seed`.
    pub fn new(
        rules: Arc<Rules>,
        players: &[impl AsRef<str>],
        seed: Seed,
        number: u64,
    ) -> Result<Self, SetupError> {
        check_player_count(players.len())?;
        let players = players.iter().map(|name| names::checked("player", name.as_ref()));
        let players = players.collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        if let Some(twin) = players.iter().find(|&name| !seen.insert(name)) {
            return Err(SetupError::SameName(twin.clone()));
        }
        Ok(Self {
            positions: vec![Position::start(&rules); players.len()],
            stream: seed.stream(number),
            turns: 0,
            history: Vec::new(),
            tags: BTreeMap::new(),
            rules,
            players,
            seed,
            number,
        })
    }

    /// "Player 1", "Player 2" and so on.
    pub fn numbered_players(count: usize) -> Result<Vec<String>, SetupError> {
        check_player_count(count)?;
        Ok((1..=count).map(|seat| format!("Player {seat}")).collect())
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn players(&self) -> &[String] {
        &self.players
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn history(&self) -> &[Step] {
        &self.history
    }

    /// An application's own notes, which are saved with the game.
    pub fn tags(&self) -> &BTreeMap<String, String> {
        &self.tags
    }

    pub fn set_tags(&mut self, tags: BTreeMap<String, String>) -> Result<(), SetupError> {
        let bytes: usize = tags.iter().map(|(key, value)| key.len() + value.len()).sum();
        if tags.len() > MAX_TAGS || bytes > MAX_TAG_BYTES {
            return Err(SetupError::Tags);
        }
        self.tags = tags;
        Ok(())
    }

    /// The turn being played, or the last one once the game is over.
    fn turn(&self) -> usize {
        self.turns - usize::from(self.is_over())
    }

    pub fn is_over(&self) -> bool {
        self.turns == self.players.len() * self.rules.boxes().len()
    }

    pub fn player(&self) -> usize {
        self.turn() % self.players.len()
    }

    /// Counted from 1.
    pub fn round(&self) -> usize {
        self.turn() / self.players.len() + 1
    }

    /// The position of the player whose turn it is.
    pub fn position(&self) -> &Position {
        &self.positions[self.player()]
    }

    /// Every player's position; only the current one can have dice.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn cards(&self) -> impl ExactSizeIterator<Item = &Card> {
        self.positions.iter().map(Position::card)
    }

    /// All who share the highest total, or nobody before the end.
    pub fn winners(&self) -> Vec<usize> {
        let highest = self.cards().map(Card::total).max().filter(|_| self.is_over());
        let seats = self.cards().enumerate();
        seats.filter(|(_, card)| Some(card.total()) == highest).map(|(seat, _)| seat).collect()
    }

    /// Where the dice that were kept for the last roll now lie.
    pub fn kept(&self) -> Places {
        let Some(step) = self.history.last() else { return Places::NONE };
        match (step.action, step.played()) {
            (Action::Roll { kept, dice, .. }, Move::Keep(keep)) if dice.at(kept) == keep => kept,
            // Real dice may be typed in any order.
            (Action::Roll { dice, .. }, Move::Keep(keep)) => {
                dice.places_of(keep).unwrap_or(Places::NONE)
            }
            _ => Places::NONE,
        }
    }

    /// Rolls all dice but the kept ones. With `real`, those are all the dice that now show.
    pub fn roll(&mut self, kept: Kept, real: Option<Dice>) -> Result<Dice, GameError> {
        let position = self.position();
        let (keep, kept) = match kept {
            Kept::Faces(keep) => (keep, position.check_keep(keep)?),
            Kept::Places(places) => (position.check_places(places)?, places),
        };
        let dice = match real {
            Some(dice) if keep != Combo::EMPTY && keep.size() + dice.len() == self.rules.dice() => {
                return Err(GameError::OnlyNewDice { keep: keep.sorted(), dice });
            }
            Some(dice) if self.rules.roll(&dice)?.contains(keep) => dice,
            Some(dice) => {
                return Err(MoveError::KeptDiceMissing { keep: keep.sorted(), dice }.into());
            }
            None => {
                let throw = Throw::new(
                    self.stream,
                    self.turns,
                    self.rules.rolls_in_turn(position.card().state()) - position.rolls_left(),
                );
                position.thrown(&self.rules, kept, throw)
            }
        };
        self.apply(Action::Roll { kept, dice, real: real.is_some() });
        Ok(dice)
    }

    /// Fills a box and passes the turn on.
    pub fn score(&mut self, id: BoxId) -> Result<Entry, MoveError> {
        let entry = self.position().check_score(&self.rules, id)?;
        self.apply(Action::Score { id, entry });
        self.turns += 1;
        Ok(entry)
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), GameError> {
        match chosen {
            Move::Keep(keep) => self.roll(Kept::Faces(keep), None).map(drop),
            Move::Score(id) => Ok(self.score(id).map(drop)?),
        }
    }

    /// Takes back the last roll or score. Playing it again gives the same dice.
    pub fn undo(&mut self) -> Result<Step, MoveError> {
        let step = self.history.pop().ok_or(MoveError::NothingToUndo)?;
        self.positions[step.player] = step.before;
        self.turns -= usize::from(matches!(step.action, Action::Score { .. }));
        Ok(step)
    }

    fn apply(&mut self, action: Action) {
        let player = self.player();
        let step = Step { player, before: self.positions[player], action };
        self.positions[player] = step.after(&self.rules);
        self.history.push(step);
    }
}

/// One line, like `yahtzee, round 2 of 13: Ann 18, Bo 25; Ann to play 1-1-6-6-6`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 6;
        let seats = self.players.iter().zip(self.cards()).take(SHOWN);
        let mut totals: Vec<_> =
            seats.map(|(name, card)| format!("{name} {}", card.total())).collect();
        if self.players.len() > SHOWN {
            totals.push(format!("and {} more", self.players.len() - SHOWN));
        }
        let (game, totals) = (&self.rules.spec().name, totals.join(", "));
        if self.is_over() {
            return write!(f, "{game}, over: {totals}");
        }
        let (round, rounds) = (self.round(), self.rules.boxes().len());
        let task = self.position().dice().map_or("roll".into(), |dice| format!("play {dice}"));
        write!(
            f,
            "{game}, round {round} of {rounds}: {totals}; {} to {task}",
            self.players[self.player()]
        )
    }
}

fn check_player_count(count: usize) -> Result<(), SetupError> {
    if (1..=MAX_PLAYERS).contains(&count) { Ok(()) } else { Err(SetupError::Players(count)) }
}
