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

#[derive(Clone)]
pub struct Shoe {
    /// Those dealt, then the rest of the stack, then the others in no meaningful order.
    cards: Vec<Card>,
    dealt: usize,
    /// From this place on, a draw is a plain step of the shuffle.
    shuffled_from: usize,
    /// How many cards were dealt before this round.
    discards: usize,
    /// How many cards are dealt before the next shuffle, unless a round runs dry.
    cut: usize,
    ran_dry: bool,
    generator: Xoshiro256PlusPlus,
    /// The sum of the `weights` of the cards dealt.
    score: f64,
    /// By value, and padded so that indexing needs no check.
    weights: [f64; 16],
    stacked: usize,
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
            shuffled_from: if is_infinite { usize::MAX } else { 0 },
            discards: 0,
            cut: if is_infinite { 0 } else { cut },
            ran_dry: false,
            generator: stream.generator(),
            score: 0.0,
            weights: [0.0; 16],
            stacked: 0,
            is_infinite,
            whole,
        }
    }

    /// Keeps a count of the cards as they are dealt.
    pub fn counted(mut self, count: &Count) -> Self {
        if !self.is_infinite {
            self.weights[..Value::COUNT].copy_from_slice(&count.weights());
        }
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
        self.stacked = top.len();
        self.shuffled_from = self.shuffled_from.max(self.stacked);
        self.cut = self.cut.max(self.stacked);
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
        [self.draw(), self.draw(), self.draw(), self.draw()]
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Card {
        let next = self.dealt;
        if next < self.shuffled_from || next >= self.cards.len() {
            return self.draw_otherwise();
        }
        let place = self.pick();
        let card = self.cards[place];
        self.cards.swap(place, next);
        self.dealt += 1;
        self.score += self.weights[card.value().index()];
        card
    }

    /// The place of any card that is not yet dealt.
    #[inline(always)]
    fn pick(&mut self) -> usize {
        // No card's chance is off by as much as one part in 10^14.
        let choices = (self.cards.len() - self.dealt) as u128;
        self.dealt + ((u128::from(self.generator.next_u64()) * choices) >> 64) as usize
    }

    #[cold]
    fn draw_otherwise(&mut self) -> Card {
        if self.dealt < self.stacked {
            self.dealt += 1;
            self.cards[self.dealt - 1]
        } else if self.is_infinite {
            let place = self.pick();
            self.cards[place]
        } else {
            self.shuffle_discards();
            self.draw()
        }
    }

    /// Lets a round that has run dry go on, as casinos do.
    fn shuffle_discards(&mut self) {
        assert!(self.discards > 0, "a whole shoe outlasts a round");
        self.cards.rotate_left(self.discards);
        self.dealt -= self.discards;
        let weight = |card: &Card| self.weights[card.value().index()];
        self.score = self.cards[..self.dealt].iter().map(weight).sum();
        (self.discards, self.stacked, self.shuffled_from, self.ran_dry) = (0, 0, 0, true);
    }

    /// Whether the cut card is out.
    #[inline]
    pub fn is_spent(&self) -> bool {
        (self.dealt >= self.cut) | self.ran_dry
    }

    /// Whether the stack is dealt, and the cards left have no more than these pips.
    pub(super) fn is_down_to(&self, pips: usize) -> bool {
        let left = self.cards[self.dealt..].iter().map(|card| usize::from(card.value().pips()));
        self.dealt >= self.stacked && left.sum::<usize>() <= pips
    }

    /// Takes all the cards back.
    #[inline]
    pub fn shuffle(&mut self) {
        (self.dealt, self.score, self.ran_dry) = (0, 0.0, false);
    }

    /// The true count of a `counted` shoe, without a card that is dealt but `hidden`.
    #[inline(always)]
    pub fn true_count(&self, hidden: Option<Value>) -> TrueCount {
        let left = self.cards.len() - self.dealt + usize::from(hidden.is_some());
        let unseen = hidden.map_or(0.0, |value| self.weights[value.index()]);
        TrueCount::floor((self.score - unseen) / f64::from(left as u32))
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
