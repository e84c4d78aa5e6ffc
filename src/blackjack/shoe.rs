//! The shoe, which is shuffled as it is dealt: each draw is one step of Fisher-Yates.
//!
//! So cards behind the cut card cost nothing, and reshuffling only resets a counter.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::{Card, CardName, Counts, Invalid, Rules, Suit};
use crate::base::Stream;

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
        if cards.len() <= Self::MAX_CARDS { Ok(Self(cards)) } else { Err(Invalid::Stack) }
    }
}

#[derive(Clone)]
pub struct Shoe {
    /// Those dealt, then the rest of the stack, then the others in no meaningful order.
    cards: Vec<Card>,
    dealt: usize,
    stacked: usize,
    cut: usize,
    /// No round can use up cards whose pips add up to more than this.
    round_pips: usize,
    /// Until this many are dealt, even the lowest cards would leave enough pips.
    surely_enough: usize,
    generator: Xoshiro256PlusPlus,
}

fn pips(cards: &[Card]) -> usize {
    cards.iter().map(|card| usize::from(card.value().pips())).sum()
}

impl Shoe {
    pub fn new(rules: &Rules, penetration: Penetration, stream: Stream) -> Self {
        let cards: Vec<Card> = Card::deck()
            .flat_map(|card| std::iter::repeat_n(card, rules.decks.get().into()))
            .collect();
        // When the last card is wanted, the dealer and one hand hold at most 20 pips each, and
        // every other hand at most 30.
        let round_pips = 30 * rules.max_hands.get() + 10;
        let lowest_first = cards.iter().scan(0, |sum, card| {
            *sum += usize::from(card.value().pips());
            Some(*sum)
        });
        Self {
            dealt: 0,
            stacked: 0,
            cut: ((cards.len() as f64 * penetration.0).round() as usize).max(1),
            round_pips,
            surely_enough: cards.len() - lowest_first.take_while(|&sum| sum <= round_pips).count(),
            generator: stream.generator(),
            cards,
        }
    }

    /// Moves the stack's cards to the top of a new shoe. Those that the decks lack are added.
    pub fn stacked(mut self, stack: &Stack) -> Self {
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
        if pips(&self.cards) <= self.round_pips {
            self.cards.extend(decks);
        }
        self.stacked = top.len();
        self.surely_enough = 0;
        self.cards.splice(..0, top);
        self
    }

    /// The next `N` cards.
    #[inline(always)]
    pub fn deal<const N: usize>(&mut self) -> [Card; N] {
        // Worked on as a copy, which stays in registers.
        let mut generator = self.generator.clone();
        let stacked = self.stacked.saturating_sub(self.dealt);
        let rest = &mut self.cards[self.dealt..];
        assert!(rest.len() >= N, "a shoe that is not spent outlasts a round");
        let mut dealt = [rest[0]; N];
        for (next, card) in dealt.iter_mut().enumerate() {
            let mut place = next;
            if next >= stacked {
                // No card's chance is off by as much as one part in 10^15.
                let choices = (rest.len() - next) as u128;
                place += ((u128::from(generator.next_u64()) * choices) >> 64) as usize;
            }
            *card = rest[place];
            (rest[place], rest[next]) = (rest[next], *card);
        }
        self.generator = generator;
        self.dealt += N;
        dealt
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Card {
        self.deal::<1>()[0]
    }

    /// Whether the cut card is out, or the cards left might not last another round.
    #[inline]
    pub fn is_spent(&self) -> bool {
        let runs_low = || self.dealt >= self.surely_enough && pips(self.rest()) <= self.round_pips;
        self.dealt >= self.stacked && (self.dealt >= self.cut || runs_low())
    }

    /// Takes all the cards back.
    #[inline]
    pub fn shuffle(&mut self) {
        self.dealt = 0;
    }

    #[inline]
    pub fn shuffle_if_spent(&mut self) {
        if self.is_spent() {
            self.shuffle();
        }
    }

    pub fn cards_left(&self) -> usize {
        self.rest().len()
    }

    pub fn undealt(&self) -> Counts {
        self.rest().iter().map(|card| card.value()).collect()
    }

    #[inline]
    fn rest(&self) -> &[Card] {
        &self.cards[self.dealt..]
    }
}
