//! What a table remembers: a shuffle, and all that the player has done since. The seed gives the
//! cards, so that is enough to play it all again.

use super::{Setup, Shoe, Stack};
use crate::blackjack::rules::{Bet, Chips, Composition, Move, Rules};

/// Past this, the next shuffle forgets what came before it.
const MOST_ROUNDS_REMEMBERED: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Bet(Bet),
    Move(Move),
}

/// The game as it stood at a shuffle.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Checkpoint {
    pub shuffles: u64,
    pub earlier_rounds: u64,
    pub chips: Chips,
    pub stack: Stack,
    /// The shoe was begun in version 1 of the format, which shuffled before a round could run dry.
    pub cut_early: bool,
}

impl Checkpoint {
    /// More shuffles or rounds than can be played. No count passes it, so every save loads.
    pub const MAX_COUNT: u64 = 1 << 53;

    /// The pips that a shoe which is cut early never deals into.
    pub fn reserve(&self, rules: &Rules) -> Option<usize> {
        self.cut_early.then(|| 30 * rules.max_hands.get() + 10)
    }

    pub fn shoe(&self, Setup { rules, penetration, seed, .. }: &Setup) -> Shoe {
        let whole = Composition::full(rules.decks);
        Shoe::new(rules.decks, whole, *penetration, seed.stream(self.shuffles))
            .stacked(&self.stack, self.reserve(rules))
    }
}

#[derive(Clone)]
pub(super) struct History {
    start: Checkpoint,
    actions: Vec<Action>,
    last_shuffle: Checkpoint,
    actions_before_shuffle: usize,
    rounds: u64,
}

impl History {
    pub fn new(start: Checkpoint) -> Self {
        let (last_shuffle, rounds) = (start.clone(), start.earlier_rounds);
        Self { start, actions: vec![], last_shuffle, actions_before_shuffle: 0, rounds }
    }

    pub fn push(&mut self, action: Action) {
        self.rounds += u64::from(matches!(action, Action::Bet(_)));
        self.actions.push(action);
    }

    /// Notes a shuffle, at which the player has `chips`.
    pub fn shuffle(&mut self, chips: Chips) -> &Checkpoint {
        self.last_shuffle = Checkpoint {
            shuffles: self.last_shuffle.shuffles % Checkpoint::MAX_COUNT + 1,
            earlier_rounds: self.rounds.min(Checkpoint::MAX_COUNT),
            chips,
            ..Checkpoint::default()
        };
        self.actions_before_shuffle = self.actions.len();
        if self.rounds - self.start.earlier_rounds >= MOST_ROUNDS_REMEMBERED {
            *self = Self::new(self.last_shuffle.clone());
        }
        &self.last_shuffle
    }

    /// How many rounds have been dealt in the whole game.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    pub fn remembered(&self) -> (&Checkpoint, &[Action]) {
        (&self.start, &self.actions)
    }

    pub fn since_shuffle(&self) -> (&Checkpoint, &[Action]) {
        (&self.last_shuffle, &self.actions[self.actions_before_shuffle..])
    }
}
