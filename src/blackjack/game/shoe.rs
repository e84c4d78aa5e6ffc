//! The shoe, which is shuffled as it is dealt: each draw is one step of Fisher-Yates.
//!
//! So cards behind the cut card cost nothing, and reshuffling only resets a counter.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::Tracked;
use crate::base::Stream;
use crate::blackjack::rules::{
    Card, CardName, Composition, Count, Decks, Invalid, Suit, TrueCount, Value,
};

/// The share of the shoe in front of the cut card. At zero, every round has a fresh shoe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Penetration(f64);

impl Penetration {
    pub const NONE: Self = Self(0.0);
    pub const USUAL: Self = Self(0.75);

    pub fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Penetration {
    type Error = Invalid;

    fn try_from(share: f64) -> Result<Self, Invalid> {
        if (0.0..=1.0).contains(&share) {
            Ok(Self(share))
        } else {
            Err(Invalid::Penetration(share))
        }
    }
}

/// Cards chosen to be dealt first, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<CardName>")]
pub struct Stack(Vec<CardName>);

impl Stack {
    pub const MAX_CARDS: usize = 10_000;
}

impl TryFrom<Vec<CardName>> for Stack {
    type Error = Invalid;

    fn try_from(cards: Vec<CardName>) -> Result<Self, Invalid> {
        if cards.len() <= Self::MAX_CARDS {
            Ok(Self(cards))
        } else {
            Err(Invalid::Stack(Self::MAX_CARDS))
        }
    }
}

/// No number's chance is off by as much as one part in 10^14.
#[inline(always)]
fn below(generator: &mut Xoshiro256PlusPlus, limit: usize) -> usize {
    ((u128::from(generator.next_u64()) * limit as u128) >> 64) as usize
}

/// Brings one of the cards from `place` on to that place, and returns it.
#[inline(always)]
fn pick(generator: &mut Xoshiro256PlusPlus, cards: &mut [Card], place: usize) -> Card {
    let other = place + below(generator, cards.len() - place);
    let card = cards[other];
    (cards[other], cards[place]) = (cards[place], card);
    card
}

#[derive(Clone)]
pub struct Shoe {
    /// Those dealt, then the rest of the stack, then the others in no meaningful order.
    cards: Vec<Card>,
    dealt: usize,
    /// How many cards have their places already: the stack, or those shuffled ahead.
    ready: usize,
    /// How many cards were dealt before this round.
    discards: usize,
    /// How many cards are dealt before the next shuffle, unless a round runs dry.
    cut: usize,
    ran_dry: bool,
    generator: Xoshiro256PlusPlus,
    is_counted: bool,
    /// The sum of the `scores` of the cards dealt.
    score: i64,
    /// By value, and padded so that indexing needs no check.
    scores: [i32; 16],
    /// If so, cards past the stack are put back as they are drawn.
    is_infinite: bool,
    whole: Composition,
}

impl Shoe {
    /// The cards `whole` must be enough for any one round.
    pub fn new(decks: Decks, whole: Composition, penetration: Penetration, stream: Stream) -> Self {
        let mut cards = Vec::with_capacity(whole.cards() as usize);
        let mut placed = Composition::default();
        for card in Card::deck() {
            // Each value's cards are shared evenly among its ranks and suits.
            let (value, before) = (card.value(), placed[card.value()]);
            let copies = (whole[value] + before) / Composition::DECK[value];
            cards.extend(std::iter::repeat_n(card, copies as usize));
            placed[value] += 1;
        }
        let is_infinite = decks == Decks::INFINITE;
        let cut = ((cards.len() as f64 * penetration.0).round() as usize).max(1);
        Self {
            cards,
            dealt: 0,
            ready: 0,
            discards: 0,
            cut: if is_infinite { 0 } else { cut },
            ran_dry: false,
            generator: stream.generator(),
            is_counted: false,
            score: 0,
            scores: [0; 16],
            is_infinite,
            whole,
        }
    }

    /// Keeps a count of the cards as they are dealt.
    pub fn counted(mut self, count: &Count) -> Self {
        self.is_counted = !self.is_infinite && *count != Count::NONE;
        self.scores[..Value::COUNT].copy_from_slice(&count.scores().map(|score| score as i32));
        self
    }

    /// Moves the stack's cards to the top of a new shoe. Those that the decks lack are added, and
    /// so are the decks again if they are left with no more pips than a `reserve`.
    pub(super) fn stacked(mut self, stack: &Stack, reserve: Option<usize>) -> Self {
        if stack.0.is_empty() {
            return self;
        }
        let decks = self.cards.clone();
        let mut top = Vec::new();
        for (name, &any_suit) in stack.0.iter().zip(Suit::ALL.iter().cycle()) {
            let mut card = Card::new(name.rank, name.suit.unwrap_or(any_suit));
            let unlikeness = |other: Card| (other.rank() != card.rank(), other != card);
            let alike =
                self.cards.iter().enumerate().filter(|(_, other)| other.value() == card.value());
            if let Some((place, _)) = alike.min_by_key(|&(_, &other)| unlikeness(other)) {
                let taken = self.cards.remove(place);
                if name.suit.is_none() && taken.rank() == name.rank {
                    card = taken;
                }
            }
            top.push(card);
        }
        if self.is_infinite {
            self.cards = decks;
        } else if reserve.is_some_and(|reserve| self.is_down_to(reserve)) {
            self.cards.extend(decks);
        }
        self.ready = top.len();
        self.cut = self.cut.max(self.ready);
        self.cards.splice(..0, top);
        if !self.is_infinite {
            self.whole = self.cards.iter().map(|card| card.value()).collect();
        }
        self
    }

    /// The four cards that open a round.
    #[inline(always)]
    pub fn deal(&mut self) -> [Card; 4] {
        self.discards = self.dealt;
        self.take()
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Card {
        self.take::<1>()[0]
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self) -> [Card; N] {
        let (next, end) = (self.dealt, self.dealt + N);
        let taken: [Card; N] = if end <= self.ready {
            self.cards[next..end].try_into().expect("these are N places")
        } else if next < self.ready || end > self.cards.len() || self.is_infinite {
            return std::array::from_fn(|_| self.draw_carefully());
        } else {
            // Not read back from the shoe, which would wait for the writes.
            let (mut generator, rest) = (self.generator.clone(), &mut self.cards[next..]);
            let taken = std::array::from_fn(|place| pick(&mut generator, rest, place));
            self.generator = generator;
            taken
        };
        self.dealt = end;
        if self.is_counted {
            self.score += taken.iter().map(|card| self.score_of(card.value())).sum::<i64>();
        }
        taken
    }

    /// Draws from an infinite deck, or where the stack or the shoe ends.
    #[cold]
    fn draw_carefully(&mut self) -> Card {
        if self.is_infinite && self.dealt >= self.ready {
            let deck = &self.cards[self.ready..];
            return deck[below(&mut self.generator, deck.len())];
        } else if self.dealt == self.cards.len() {
            self.shuffle_discards();
        }
        self.draw()
    }

    /// Lets a round that has run dry go on, as casinos do.
    fn shuffle_discards(&mut self) {
        assert!(self.discards > 0, "a whole shoe outlasts a round");
        self.cards.rotate_left(self.discards);
        self.dealt -= self.discards;
        self.score = self.cards[..self.dealt].iter().map(|card| self.score_of(card.value())).sum();
        (self.discards, self.ready, self.ran_dry) = (0, 0, true);
    }

    /// Whether the cut card is out.
    #[inline]
    pub fn is_spent(&self) -> bool {
        (self.dealt >= self.cut) | self.ran_dry
    }

    /// Whether the stack is dealt, and the cards left have no more than these pips.
    pub(super) fn is_down_to(&self, pips: usize) -> bool {
        let left = self.cards[self.dealt..].iter().map(|card| usize::from(card.value().pips()));
        self.dealt >= self.ready && left.sum::<usize>() <= pips
    }

    /// Takes all the cards back.
    #[inline]
    pub fn shuffle(&mut self) {
        (self.dealt, self.ready, self.score, self.ran_dry) = (0, 0, 0, false);
    }

    /// The same, for a shoe that will be dealt to the cut card. It deals the same cards, faster.
    #[inline]
    pub fn shuffle_ahead(&mut self) {
        self.shuffle();
        if self.cut > 16 {
            // Worked on as copies, which stay in registers.
            let (mut generator, cards) = (self.generator.clone(), self.cards.as_mut_slice());
            (0..self.cut).for_each(|place| _ = pick(&mut generator, cards, place));
            (self.generator, self.ready) = (generator, self.cut);
        }
    }

    /// The true count of a `counted` shoe, without a card that is dealt but `hidden`.
    #[inline(always)]
    pub fn true_count(&self, hidden: Option<Value>) -> TrueCount {
        if !self.is_counted {
            return TrueCount::ZERO;
        }
        let unseen = self.cards.len() - self.dealt + usize::from(hidden.is_some());
        TrueCount::of_score(self.score - hidden.map_or(0, |value| self.score_of(value)), unseen)
    }

    #[inline(always)]
    fn score_of(&self, value: Value) -> i64 {
        self.scores[value.index()].into()
    }

    pub fn cards_left(&self) -> Option<usize> {
        (!self.is_infinite).then(|| self.cards.len() - self.dealt)
    }

    /// What has been seen and what has not, if one card that is dealt is `hidden`.
    pub fn tracked(&self, hidden: Option<Value>) -> Tracked {
        let mut seen = Composition::default();
        if !self.is_infinite {
            seen.extend(self.cards[..self.dealt].iter().map(|card| card.value()));
            seen = seen.less(&hidden.into_iter().collect());
        }
        Tracked { seen, unseen: self.whole.less(&seen) }
    }
}
