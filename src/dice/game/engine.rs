//! A game in progress: whose turn it is, what has happened, and how to take it back.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::{fmt, mem};

use super::claim::Way;
use super::ledger::{Ledger, Line};
use super::{
    Card, CardError, Claim, Event, GameError, Luck, Move, MoveError, Position, SetupError, Step,
    Stop,
};
use super::{first_seat, next_seat, seats_from, winners};
use crate::base::names;
use crate::base::{Seed, Stream};
use crate::dice::roll::{Combo, Dice, Places};
use crate::dice::rules::{BoxId, Entry, Refusal, Rules};

pub const MAX_PLAYERS: usize = 1000;
pub const MAX_CORRECTIONS: usize = 10_000;
pub const MAX_TAGS: usize = 10_000;
pub(super) const MAX_TAG_BYTES: usize = 1_000_000;

/// The dice to keep, in either way that people name them.
#[derive(Clone, Copy, Debug)]
pub enum Kept {
    Faces(Combo),
    Places(Places),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    rules: Arc<Rules>,
    players: Vec<String>,
    seed: Seed,
    number: u64,
    stream: Stream,
    starting_cards: Vec<Card>,
    positions: Vec<Position>,
    ledgers: Vec<Ledger>,
    /// The ledger that each correction replaced.
    superseded: Vec<Ledger>,
    /// The seat that is next to fill a box, or the last that did once all are full.
    mover: usize,
    outright_winner: Option<usize>,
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
        Self::from_cards(rules, players, vec![Card::default(); players.len()], seed, number)
    }

    /// A game that goes on from these cards. The first player with the fewest boxes moves.
    pub fn from_cards(
        rules: Arc<Rules>,
        players: &[impl AsRef<str>],
        cards: Vec<Card>,
        seed: Seed,
        number: u64,
    ) -> Result<Self, SetupError> {
        check_player_count(players.len())?;
        let players = players.iter().map(|name| names::checked("player", name.as_ref()));
        let players = players.collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        if let Some(twin) = players.iter().find(|&name| !seen.insert(name)) {
            return Err(SetupError::SameName(twin.clone()));
        } else if cards.len() != players.len() {
            return Err(SetupError::Cards { players: players.len(), cards: cards.len() });
        }
        Ok(Self {
            positions: cards.iter().map(|&card| Position::between_turns(&rules, card)).collect(),
            ledgers: cards.iter().map(|&start| Ledger { start, lines: Vec::new() }).collect(),
            superseded: Vec::new(),
            mover: first_seat(cards.iter()),
            starting_cards: cards,
            stream: seed.stream(number),
            outright_winner: None,
            history: Vec::new(),
            tags: BTreeMap::new(),
            rules,
            players,
            seed,
            number,
        })
    }

    /// Changes the cards that the game starts from, which is possible until its first step.
    pub fn start_from(&mut self, cards: Vec<Card>) -> Result<(), SetupError> {
        if !self.history.is_empty() {
            return Err(SetupError::Begun);
        }
        let game =
            Self::from_cards(self.rules.clone(), &self.players, cards, self.seed, self.number)?;
        *self = Self { tags: mem::take(&mut self.tags), ..game };
        Ok(())
    }

    /// The same game with `seat` to move, whose card must not be full. A save would forget this.
    pub(in crate::dice) fn with_mover(self, seat: usize) -> Self {
        Self { mover: seat, ..self }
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

    /// The cards that the history starts from, without any later correction.
    pub fn starting_cards(&self) -> &[Card] {
        &self.starting_cards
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

    #[inline]
    pub fn is_over(&self) -> bool {
        self.won_outright() || self.position().card().is_full(&self.rules)
    }

    /// Whether one roll won the game, with boxes still open.
    #[inline]
    pub fn won_outright(&self) -> bool {
        self.outright_winner.is_some()
    }

    /// Whose turn it is, or who played last once the game is over.
    #[inline]
    pub fn player(&self) -> usize {
        self.outright_winner.unwrap_or(self.mover)
    }

    /// That of [`Game::player`], counted from 1.
    pub fn round(&self) -> usize {
        self.position().card().state().filled.len() + usize::from(!self.is_over())
    }

    /// The position of [`Game::player`].
    #[inline]
    pub fn position(&self) -> &Position {
        &self.positions[self.player()]
    }

    /// The position of the player to move, unless the game is over.
    #[inline]
    pub fn to_move(&self) -> Result<&Position, MoveError> {
        if self.is_over() { Err(MoveError::GameOver) } else { Ok(self.position()) }
    }

    /// Every player's position; only the current one can have dice.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The position of [`Game::player`], then the others' in order of play.
    pub fn table(&self) -> impl Iterator<Item = &Position> {
        seats_from(self.player(), self.players.len()).map(|seat| &self.positions[seat])
    }

    pub fn cards(&self) -> impl ExactSizeIterator<Item = &Card> + Clone {
        self.positions.iter().map(Position::card)
    }

    /// Whoever won outright, or all who share the highest total; nobody before the end.
    pub fn winners(&self) -> Vec<usize> {
        let totals = self.cards().map(|card| self.is_over().then(|| card.total()));
        winners(self.outright_winner, totals).collect()
    }

    /// Where the dice that were kept for the last roll now lie.
    pub fn kept(&self) -> Places {
        let last = self.history.iter().rfind(|step| !matches!(step.event, Event::Correction(_)));
        let Some(step) = last else { return Places::NONE };
        match (step.event, step.played()) {
            (Event::Roll { kept, dice, .. }, Some(Move::Keep(keep))) if dice.at(kept) == keep => {
                kept
            }
            // Real dice may be typed in any order.
            (Event::Roll { dice, .. }, Some(Move::Keep(keep))) => {
                dice.places_of(keep).unwrap_or(Places::NONE)
            }
            _ => Places::NONE,
        }
    }

    /// The seeded dice of the turn being played.
    #[inline]
    pub(in crate::dice) fn luck(&self) -> Luck {
        let boxes = self.position().card().state().filled.len();
        Luck::new(self.stream, boxes, self.mover, self.players.len())
    }

    /// Rolls all dice but the kept ones. With `real`, those are all the dice that now show.
    pub fn roll(&mut self, kept: Kept, real: Option<Dice>) -> Result<Dice, GameError> {
        let position = self.to_move()?;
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
                let throw = position.turn().throw(&self.rules, self.luck());
                throw.onto(position.dice().unwrap_or(&Dice::NONE), kept, self.rules.dice())
            }
        };
        self.apply(self.mover, Event::Roll { kept, dice, real: real.is_some() });
        Ok(dice)
    }

    /// Shows the real dice as the turn's rolling ended, however they got there.
    pub fn roll_final(&mut self, dice: Dice, stop: Stop) -> Result<(), GameError> {
        let rolls_left = self.to_move()?.rolls_left_at(&self.rules, stop)?;
        self.rules.roll(&dice)?;
        self.apply(self.mover, Event::FinalDice { dice, stop, rolls_left });
        Ok(())
    }

    /// Fills a box and passes the turn on.
    pub fn score(&mut self, id: BoxId) -> Result<Entry, MoveError> {
        let position = self.to_move()?;
        let entry = position.check_score(&self.rules, id)?;
        let line = Line::new(id, Way { entry, rolls_left: position.rolls_left() }, position.roll());
        self.end_turn(Event::Score { id, entry }, line);
        Ok(entry)
    }

    /// Ends the turn on the player's word. Once no roll is left, the dice must bear it out.
    pub fn write(&mut self, claim: Claim, stop: Stop) -> Result<Entry, GameError> {
        let (position, id) = (self.to_move()?, claim.id);
        let way = position.settle(&self.rules, claim, stop)?;
        if position.rolls_left() == 0 {
            return Ok(self.score(id)?);
        }
        self.end_turn(Event::Write { id, entry: way.entry, stop }, Line::new(id, way, None));
        Ok(way.entry)
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), GameError> {
        match chosen {
            Move::Keep(keep) => self.roll(Kept::Faces(keep), None).map(drop),
            Move::Score(id) => Ok(self.score(id).map(drop)?),
        }
    }

    /// Changes the turn that filled a player's box `from` to what `claim` says, in that box or in
    /// an open one. Later turns stay, and may earn more for it.
    pub fn correct(&mut self, seat: usize, from: BoxId, claim: Claim) -> Result<Step, GameError> {
        self.amend(seat, &[(from, claim)])
    }

    /// Moves the turns that filled two of a player's boxes, each to the other box.
    pub fn swap(&mut self, seat: usize, one: BoxId, other: BoxId) -> Result<Step, GameError> {
        if one == other {
            return Err(GameError::SwapsItself(self.rules.name_of(one).into()));
        }
        let to = |id| Claim { id, points: None, extra_bonus: None };
        self.amend(seat, &[(one, to(other)), (other, to(one))]).map_err(|error| match error {
            GameError::Card(CardError::NoPrice { name, .. }) => GameError::SwapNeedsPoints(name),
            error => error,
        })
    }

    fn amend(&mut self, seat: usize, changes: &[(BoxId, Claim)]) -> Result<Step, GameError> {
        let (rules, players) = (&*self.rules, self.players.len());
        let card = self.positions.get(seat).ok_or(GameError::NoPlayer { seat, players })?.card();
        for &(from, Claim { id: to, .. }) in changes {
            if card.get(from).is_none() {
                return Err(MoveError::NothingToCorrect(rules.name_of(from).into()).into());
            } else if card.get(to).is_some() && changes.iter().all(|change| change.0 != to) {
                return Err(MoveError::refused(rules, card, to, Refusal::Filled).into());
            }
        }
        if self.superseded.len() == MAX_CORRECTIONS {
            return Err(MoveError::Corrections.into());
        }
        let (ledger, correction) = self.ledgers[seat].corrected(rules, changes)?;
        if players > 1 && ledger.wins().ne(self.ledgers[seat].wins()) && ledger.wins().count() > 0 {
            return Err(MoveError::WouldHaveWon.into());
        }
        self.superseded.push(mem::replace(&mut self.ledgers[seat], ledger));
        self.follow_ledger(seat);
        Ok(self.apply(seat, Event::Correction(correction)))
    }

    /// Takes back the last step. Rolling again gives the same dice.
    pub fn undo(&mut self) -> Result<Step, MoveError> {
        let step = self.history.pop().ok_or(MoveError::NothingToUndo)?;
        self.positions[step.player] = step.before;
        if let Event::Correction(_) = step.event {
            self.ledgers[step.player] = self.superseded.pop().expect("each correction keeps one");
        } else if step.entry().is_some() {
            self.ledgers[step.player].lines.pop();
            self.mover = step.player;
        }
        self.follow_ledger(step.player);
        Ok(step)
    }

    /// Makes room for so many more steps.
    pub(super) fn reserve(&mut self, steps: usize) {
        self.history.reserve(steps);
    }

    #[inline]
    fn apply(&mut self, player: usize, event: Event) -> Step {
        let step = Step { player, before: self.positions[player], event };
        self.positions[player] = step.after(&self.rules);
        if self.history.is_empty() {
            self.reserve(4 * self.rules.boxes().len());
        }
        self.history.push(step);
        step
    }

    fn end_turn(&mut self, event: Event, line: Line) {
        let seat = self.mover;
        self.apply(seat, event);
        let lines = &mut self.ledgers[seat].lines;
        lines.reserve_exact(self.rules.boxes().len() - lines.len());
        lines.push(line);
        self.follow_ledger(seat);
        let plays = |seat: usize| !self.positions[seat].card().is_full(&self.rules);
        self.mover = next_seat(seat, self.players.len(), plays).unwrap_or(seat);
    }

    /// Gives `seat` the outright win, or takes it away, as its turns now stand.
    #[inline]
    fn follow_ledger(&mut self, seat: usize) {
        let can_be_won = self.players.len() > 1 && self.rules.first_roll_matters();
        if can_be_won && self.outright_winner.is_none_or(|winner| winner == seat) {
            self.outright_winner = self.ledgers[seat].wins().next().map(|_| seat);
        }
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
        let player = &self.players[self.player()];
        if self.won_outright() {
            return write!(f, "{game}, won outright by {player}: {totals}");
        } else if self.is_over() {
            return write!(f, "{game}, over: {totals}");
        }
        let (round, rounds) = (self.round(), self.rules.boxes().len());
        let task = self.position().dice().map_or("roll".into(), |dice| format!("play {dice}"));
        write!(f, "{game}, round {round} of {rounds}: {totals}; {player} to {task}")
    }
}

fn check_player_count(count: usize) -> Result<(), SetupError> {
    if (1..=MAX_PLAYERS).contains(&count) { Ok(()) } else { Err(SetupError::Players(count)) }
}
