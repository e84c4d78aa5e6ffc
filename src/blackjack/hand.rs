//! One hand: its total, the moves that the rules allow it, and how it fares against the dealer.

use std::cmp::Ordering;
use std::ops::Add;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Card, Illegal, Invalid, Move, MoveSet, Rules, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Total {
    /// The sum with every ace as one.
    pips: u8,
    has_ace: bool,
}

impl Total {
    /// Whether an ace counts as eleven.
    #[inline]
    pub fn is_soft(self) -> bool {
        self.has_ace & (self.pips <= 11)
    }

    #[inline]
    pub fn points(self) -> u8 {
        self.pips + 10 * u8::from(self.is_soft())
    }

    #[inline]
    pub fn is_bust(self) -> bool {
        self.pips > 21
    }
}

impl Add<Value> for Total {
    type Output = Self;

    #[inline]
    fn add(self, value: Value) -> Self {
        Self { pips: self.pips + value.pips(), has_ace: self.has_ace | (value == Value::ACE) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand {
    cards: ArrayVec<Card, { Hand::MAX_CARDS }>,
    total: Total,
    from_split: bool,
}

impl Hand {
    /// Twenty-one aces, and the card that busts them.
    pub const MAX_CARDS: usize = 22;

    pub fn new(cards: impl IntoIterator<Item = Card>) -> Result<Self, Invalid> {
        let mut hand = Self::default();
        for card in cards {
            if hand.total.is_bust() {
                return Err(Invalid::CardsAfterBust);
            }
            hand.take(card);
        }
        Ok(hand)
    }

    pub(super) fn dealt(first: Card, second: Card) -> Self {
        let mut hand = Self::default();
        hand.take(first);
        hand.take(second);
        hand
    }

    /// One half of a pair, waiting for its second card.
    pub(super) fn split_off(card: Card) -> Self {
        let mut hand = Self { from_split: true, ..Self::default() };
        hand.take(card);
        hand
    }

    pub(super) fn take(&mut self, card: Card) {
        self.cards.push(card);
        self.total = self.total + card.value();
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.cards.iter().map(|card| card.value())
    }

    pub fn total(&self) -> Total {
        self.total
    }

    pub fn is_natural(&self) -> bool {
        self.cards.len() == 2 && self.total.points() == 21 && !self.from_split
    }

    /// The value of its two cards, if they are alike.
    pub fn pair(&self) -> Option<Value> {
        match *self.cards {
            [first, second] if first.value() == second.value() => Some(first.value()),
            _ => None,
        }
    }

    /// Whether the rules allow a move on this hand, when the player holds `hands` in all.
    pub fn check(&self, action: Move, rules: &Rules, hands: usize) -> Result<(), Illegal> {
        let split_aces = self.from_split && self.cards[0].value() == Value::ACE;
        Err(match action {
            Move::Stand => return Ok(()),
            Move::Insure | Move::Decline => Illegal::NoInsurance,
            _ if self.total.points() >= 21 => Illegal::TwentyOne(action),
            Move::Hit | Move::Double if split_aces => Illegal::SplitAces(action),
            Move::Hit => return Ok(()),
            Move::Surrender if !rules.surrender => Illegal::NoSurrender,
            _ if self.cards.len() != 2 => Illegal::NotTwoCards(action),
            Move::Surrender if self.from_split => Illegal::SurrenderAfterSplit,
            Move::Double if self.from_split && !rules.double_after_split => {
                Illegal::DoubleAfterSplit
            }
            Move::Double if !rules.double_on.allows(self.total) => {
                Illegal::DoubleTotal(rules.double_on)
            }
            Move::Split if self.pair().is_none() => Illegal::NotAPair,
            Move::Split if hands >= rules.max_hands.get() => Illegal::TooManyHands(rules.max_hands),
            Move::Split if split_aces && !rules.resplit_aces => Illegal::ResplitAces,
            Move::Surrender | Move::Double | Move::Split => return Ok(()),
        })
    }

    pub fn moves(&self, rules: &Rules, hands: usize) -> MoveSet {
        MoveSet::matching(|action| self.check(action, rules, hands).is_ok())
    }

    pub fn showing(&self) -> Showing {
        Showing::new(self.total, self.is_natural())
    }
}

/// All that matters about a finished hand, in order of strength: bust, its points, or a natural.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Showing(u8);

impl Showing {
    pub const BUST: Self = Self(0);
    pub const NATURAL: Self = Self(22);

    #[inline]
    pub fn new(total: Total, natural: bool) -> Self {
        Self((total.points() + u8::from(natural)) * u8::from(!total.is_bust()))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::BUST.0..=Self::NATURAL.0).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// How a player who shows this fares.
    pub fn against(self, dealer: Self) -> Outcome {
        match self.cmp(&dealer) {
            _ if self == Self::BUST => Outcome::Bust,
            Ordering::Greater if self == Self::NATURAL => Outcome::Blackjack,
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Push,
            Ordering::Less => Outcome::Lose,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Blackjack,
    Win,
    Push,
    Lose,
    Bust,
    Surrender,
}

impl Outcome {
    /// Surrender is late: where there is no peek, a natural still takes the whole bet.
    pub fn of_surrender(dealer: Showing) -> Self {
        if dealer == Showing::NATURAL { Self::Lose } else { Self::Surrender }
    }

    pub fn name(self) -> &'static str {
        ["blackjack", "win", "push", "lose", "bust", "surrender"][self as usize]
    }

    /// The winnings, in percent of the stake.
    #[inline]
    pub fn percent(self, rules: &Rules) -> i64 {
        [rules.payout.percent(), 100, 0, -100, -100, -50][self as usize]
    }
}
