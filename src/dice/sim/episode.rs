//! A game as learners meet it: sorted dice, numbered actions, and no history.

use std::sync::Arc;

use thiserror::Error;

use super::cup::Lucks;
use super::movers::{Movers, Tables};
use super::{Action, Bot, Encoding, matches};
use crate::base::Seed;
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Card, Finish, Game, Luck, Move, Position, Turn};
use crate::dice::game::{first_seat, next_seat, seats_from, winners};
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxId, Entry, Points, Rules};

#[derive(Debug, Error, PartialEq, Eq)]
pub enum StartError {
    #[error("give a position for each player: {players}, not {found}")]
    Count { players: usize, found: usize },
    #[error("an episode cannot start with a full card to move")]
    Over,
    #[error("only the player to move can have dice")]
    Dice,
}

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Solitaire,
    /// A learner and an opponent, who change seats from game to game as in a match.
    Duel,
    /// This many learners.
    Table(usize),
}

impl Format {
    pub fn players(self) -> usize {
        match self {
            Self::Solitaire => 1,
            Self::Duel => 2,
            Self::Table(players) => players,
        }
    }

    /// How many features an observation has.
    pub fn features(self, encoding: &Encoding) -> usize {
        match self {
            Self::Solitaire => encoding.features(),
            _ => encoding.table_features(self.players()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub card: Card,
    /// Whether the player has left the game, and is passed over.
    pub is_out: bool,
}

/// Each turn's first roll is made for the player, so dice show until the game is over.
#[derive(Clone, Debug)]
pub struct Episode {
    pub seed: Seed,
    pub number: u64,
    /// How many actions have been taken.
    pub steps: u64,
    pub seats: Vec<Seat>,
    pub outright_winner: Option<usize>,
    format: Format,
    /// The seat whose actions come from outside: at a table of learners, the mover's.
    learner: u16,
    luck: Luck,
    turn: Turn,
}

impl Episode {
    /// Game `number` of a seed.
    pub fn new(rules: &Rules, format: Format, seed: Seed, number: u64) -> Self {
        Self::opening(rules, format, seed, number, vec![Seat::default(); format.players()])
    }

    #[inline]
    fn opening(rules: &Rules, format: Format, seed: Seed, number: u64, seats: Vec<Seat>) -> Self {
        let mut episode = Self::resume(format, seed, number, seats, 0, Turn::default());
        episode.open_turn(rules, Some(0));
        episode
    }

    /// The same game from a position for each learner, or in a duel for the learner, who moves,
    /// and the opponent.
    pub fn from_table(
        rules: &Rules,
        format: Format,
        seed: Seed,
        number: u64,
        table: &[Position],
    ) -> Result<Self, StartError> {
        let players = format.players();
        if table.len() != players {
            return Err(StartError::Count { players, found: table.len() });
        }
        let rolling = table.iter().position(|position| position.dice().is_some());
        let first = first_seat(table.iter().map(Position::card));
        let mover = if format == Format::Duel { 0 } else { rolling.unwrap_or(first) };
        if table[mover].card().is_full(rules) {
            return Err(StartError::Over);
        } else if (0..players).any(|seat| seat != mover && table[seat].dice().is_some()) {
            return Err(StartError::Dice);
        }
        let mut seats: Vec<_> =
            table.iter().map(|position| Seat { card: *position.card(), is_out: false }).collect();
        let (_, shift) = Self::deal(format, number);
        seats.rotate_right(shift);
        let mut episode =
            Self::resume(format, seed, number, seats, mover + shift, table[mover].turn());
        if rolling.is_none() {
            episode.open_turn(rules, Some(mover + shift));
        }
        Ok(episode)
    }

    /// The episode in which `mover` is at `turn`, or which is over if that has no dice.
    pub fn resume(
        format: Format,
        seed: Seed,
        number: u64,
        seats: Vec<Seat>,
        mover: usize,
        turn: Turn,
    ) -> Self {
        let (deal, seat) = Self::deal(format, number);
        let luck = Luck::new(seed.stream(deal), turn.state.filled.len(), mover, seats.len());
        let learner = if format == Format::Duel { seat } else { mover } as u16;
        Self { seed, number, steps: 0, seats, outright_winner: None, format, learner, luck, turn }
    }

    /// Which of the seed's dice a game has, and the seat of a lone learner.
    #[inline]
    fn deal(format: Format, number: u64) -> (u64, usize) {
        if format == Format::Duel { matches::deal(number, 2) } else { (number, 0) }
    }

    /// Goes on to the seed's next game.
    pub fn restart(&mut self, rules: &Rules) {
        let mut seats = std::mem::take(&mut self.seats);
        seats.fill(Seat::default());
        *self = Self::opening(rules, self.format, self.seed, self.number.wrapping_add(1), seats);
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        !self.turn.has_dice()
    }

    /// The seat to move, or the last that did.
    #[inline]
    pub fn mover(&self) -> usize {
        self.luck.seat.into()
    }

    #[inline]
    pub fn learner(&self) -> usize {
        self.learner.into()
    }

    #[inline]
    pub fn learner_turn(&self) -> Turn {
        self.turn(self.learner())
    }

    #[inline]
    pub fn learner_is_out(&self) -> bool {
        self.is_over() && self.seats[self.learner()].is_out
    }

    /// Whether a step has told the learner that the game is over. That takes one even if the
    /// opponent has won outright before the learner's first move.
    #[inline]
    pub fn has_terminated(&self) -> bool {
        self.is_over() && self.steps > 0
    }

    /// The reward for a step that earned `points`: in a duel, only the share of the win counts.
    #[inline]
    pub fn reward(&self, points: Points) -> f64 {
        match self.format {
            Format::Duel if self.has_terminated() => self.share(self.learner()),
            Format::Duel => 0.0,
            _ => points.into(),
        }
    }

    #[inline]
    pub fn awaits_opponent(&self) -> bool {
        !self.is_over() && self.mover() != self.learner()
    }

    /// A seat's turn, which has no dice and no rolls while its player waits.
    #[inline(always)]
    pub fn turn(&self, seat: usize) -> Turn {
        if seat == self.mover() && !self.is_over() {
            return self.turn;
        }
        Turn { state: self.seats[seat].card.state(), ..Turn::default() }
    }

    pub fn position(&self, rules: &Rules, seat: usize) -> Position {
        match (self.seats[seat].card, self.turn(seat)) {
            (card, turn) if turn.has_dice() => Position::of_turn(card, turn),
            (card, _) => Position::between_turns(rules, card),
        }
    }

    /// Fills `features`, which has [`Format::features`] places.
    #[inline(always)]
    pub fn observe(&self, encoding: &Encoding, seat: usize, features: &mut [f32]) {
        if self.format == Format::Solitaire {
            return encoding.observe(self.turn(seat), features);
        }
        let seats = seats_from(seat, self.seats.len()).map(|seat| self.seats[seat]);
        encoding.observe_table(self.turn(seat), seats, features);
    }

    /// A seat's legal actions. Once its play has ended, that is action 0, which is ignored: with
    /// none at all, a masked softmax would divide by zero.
    #[inline(always)]
    pub fn mask(&self, encoding: &Encoding, seat: usize, mask: &mut [i8]) {
        encoding.mask(self.turn(seat), mask);
        if self.is_over() || (seat != self.mover() && self.seats[seat].is_out) {
            mask[0] = 1;
        }
    }

    /// A seat's share of the win: 0 until the game is over.
    pub fn share(&self, seat: usize) -> f64 {
        let total = |seat: &Seat| (self.is_over() && !seat.is_out).then(|| seat.card.total());
        let winners = winners(self.outright_winner, self.seats.iter().map(total));
        if winners.clone().any(|winner| winner == seat) {
            1.0 / winners.count() as f64
        } else {
            0.0
        }
    }

    /// Takes the mover's action, and returns the points that it earns.
    ///
    /// An illegal action earns nothing and puts its player out. No legal action can do worse,
    /// since points are never negative.
    #[inline(always)]
    pub fn step(&mut self, encoding: &Encoding, action: Action) -> Points {
        let rules = &**encoding.rules();
        self.steps += 1;
        if self.is_over() {
            return 0;
        }
        match encoding.decode(self.turn.roll, action) {
            Move::Keep(keep) if self.turn.rolls_left > 0 => {
                self.turn = self.turn.rolled(rules, keep, self.luck);
            }
            Move::Score(id) if self.turn.boxes(rules).contains(id) => {
                return self.finish_turn(rules, self.turn.finish(id)).gain();
            }
            _ => self.retire(rules, self.mover()),
        }
        0
    }

    /// Puts a player out. The others play on, unless they are only a duel's opponent.
    pub fn retire(&mut self, rules: &Rules, seat: usize) {
        self.seats[seat].is_out = true;
        if seat == self.mover() && !self.is_over() {
            self.open_turn(rules, self.next_seat(rules).filter(|_| self.format != Format::Duel));
        }
    }

    #[inline]
    fn finish_turn(&mut self, rules: &Rules, finish: Finish) -> Entry {
        let entry = finish.entry(rules, self.turn.state);
        self.record(rules, finish.id, &entry);
        entry
    }

    /// Ends the mover's turn with a legal entry.
    #[inline]
    pub fn record(&mut self, rules: &Rules, id: BoxId, entry: &Entry) {
        let mover = self.mover();
        self.seats[mover].card.record(id, entry);
        self.outright_winner = (entry.wins && self.seats.len() > 1).then_some(mover);
        self.open_turn(rules, self.next_seat(rules).filter(|_| self.outright_winner.is_none()));
    }

    #[inline]
    fn next_seat(&self, rules: &Rules) -> Option<usize> {
        let plays = |seat: usize| !self.seats[seat].is_out && !self.seats[seat].card.is_full(rules);
        next_seat(self.mover(), self.seats.len(), plays)
    }

    /// Makes the first roll for a seat, or ends the game if there is none.
    #[inline]
    fn open_turn(&mut self, rules: &Rules, seat: Option<usize>) {
        let Some(seat) = seat else { return self.turn = Turn::default() };
        let state = self.seats[seat].card.state();
        self.luck = Luck::new(self.luck.stream, state.filled.len(), seat, self.seats.len());
        if self.format != Format::Duel {
            self.learner = self.luck.seat;
        }
        self.turn = Turn::open(rules, state).rolled(rules, Combo::EMPTY, self.luck);
    }

    /// The learner's legal actions are equally likely; action 0 once the game is over.
    /// Each `draw` gives a fresh choice, and none touches the dice.
    #[inline(always)]
    pub fn sample(&self, encoding: &Encoding, draw: u64) -> Action {
        // Dice come from the start of the stream, and these words from its end.
        let pick = |count| self.luck.stream.below(!draw, count);
        encoding.pick(self.learner_turn(), pick)
    }

    /// A game with these cards and dice, at the start of the mover's turn.
    pub fn game(&self, rules: &Arc<Rules>) -> Game {
        let names = Game::numbered_players(self.seats.len()).expect("the format was checked");
        let cards = self.seats.iter().map(|seat| seat.card).collect();
        let (number, _) = Self::deal(self.format, self.number);
        let game = Game::from_cards(rules.clone(), &names, cards, self.seed, number);
        game.expect("the names are valid").with_mover(self.mover())
    }

    /// Lets `bot` take the turn in each of these duels, which must all await it: in all or in
    /// none. `progress` is as for [`Bot::plan_turn`].
    pub fn answer(
        duels: &mut [&mut Self],
        rules: &Rules,
        bot: &Bot,
        progress: Option<&Progress>,
    ) -> Result<(), JobError> {
        let seats =
            |duel: &Self| [duel.mover(), duel.learner()].map(|s| duel.seats[s].card.standing());
        let standings: Vec<_> = duels.iter().flat_map(|duel| seats(duel)).collect();
        let lucks: Vec<_> = duels.iter().map(|duel| duel.luck).collect();
        let rows: Vec<_> = (0..duels.len() as u32).collect();
        let mut finishes = vec![Finish::NONE; duels.len()];
        let movers = Movers { rules, bot, lucks: Lucks::ByRow(&lucks), progress, log: None };
        movers.finish_turns(
            Tables { standings: &standings, players: 2, seat: 0 },
            &rows,
            &mut finishes,
        )?;
        for (duel, finish) in duels.iter_mut().zip(finishes) {
            duel.finish_turn(rules, finish);
        }
        Ok(())
    }
}
