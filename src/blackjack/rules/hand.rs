//! One hand: its cards, its total, and the moves that the rules allow it.

use std::ops::Add;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Card, DoubleOn, Illegal, Invalid, Move, MoveSet, Rules, Showing, Surrender, Value};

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

    pub(in crate::blackjack) fn dealt(first: Card, second: Card) -> Self {
        let mut hand = Self::default();
        hand.take(first);
        hand.take(second);
        hand
    }

    /// One half of a pair, waiting for its second card.
    pub(in crate::blackjack) fn split_off(card: Card) -> Self {
        let mut hand = Self { from_split: true, ..Self::default() };
        hand.take(card);
        hand
    }

    pub(in crate::blackjack) fn take(&mut self, card: Card) {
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

    #[inline]
    pub fn shape(&self) -> Shape {
        Shape {
            total: self.total,
            cards: self.cards.len() as u8,
            pair: match *self.cards {
                [first, second] if first.value() == second.value() => Some(first.value()),
                _ => None,
            },
            split_from: self.values().next().filter(|_| self.from_split),
        }
    }
}

/// All that the rules ask about a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub total: Total,
    pub cards: u8,
    /// The value of its two cards, if they are alike.
    pub pair: Option<Value>,
    /// The value of the pair that it came from.
    pub split_from: Option<Value>,
}

impl Shape {
    #[inline]
    pub fn is_natural(self) -> bool {
        self.cards == 2 && self.total.points() == 21 && self.split_from.is_none()
    }

    /// What the hand shows if the player holds it.
    #[inline]
    pub fn showing(self, rules: &Rules) -> Showing {
        match rules.is_charlie(self.cards) && !self.total.is_bust() {
            true => Showing::CHARLIE,
            false => self.dealer_showing(),
        }
    }

    #[inline]
    pub fn dealer_showing(self) -> Showing {
        if self.is_natural() { Showing::NATURAL } else { Showing::of_total(self.total) }
    }

    /// Whether any card would make it a Charlie, which beats even 21.
    fn is_sure_of_charlie(self, rules: &Rules) -> bool {
        self.total.is_soft() && self.cards > 2 && rules.is_charlie(self.cards + 1)
    }

    /// Whether the rules allow a move against `up`, when the player holds `hands` in all.
    #[inline(always)]
    pub fn check(
        self,
        action: Move,
        rules: &Rules,
        up: Value,
        hands: usize,
    ) -> Result<(), Illegal> {
        let (is_split, split_aces) =
            (self.split_from.is_some(), self.split_from == Some(Value::ACE));
        Err(match action {
            Move::Stand => return Ok(()),
            Move::Insure | Move::Decline => Illegal::NoInsurance,
            _ if self.total.points() >= 21 && !self.is_sure_of_charlie(rules) => {
                Illegal::TwentyOne(action)
            }
            _ if rules.is_charlie(self.cards) => Illegal::Charlie(action),
            Move::Hit if split_aces && !rules.hit_split_aces => Illegal::SplitAces(action),
            Move::Hit => return Ok(()),
            Move::Double if rules.double_on == DoubleOn::Nothing => Illegal::NotInRules(action),
            Move::Double if split_aces && !rules.double_split_aces => match rules.hit_split_aces {
                true => Illegal::DoubleSplitAces,
                false => Illegal::SplitAces(action),
            },
            Move::Surrender if rules.surrender == Surrender::Never => Illegal::NotInRules(action),
            _ if self.cards != 2 && !(action == Move::Double && rules.double_any_cards) => {
                Illegal::NotTwoCards(action)
            }
            Move::Surrender if is_split => Illegal::SurrenderAfterSplit,
            Move::Surrender
                if rules.surrender == Surrender::EarlyAgainstTen && up == Value::ACE =>
            {
                Illegal::SurrenderToAce
            }
            Move::Double if is_split && !rules.double_after_split => Illegal::DoubleAfterSplit,
            Move::Double if !rules.double_on.allows(self.total) => {
                Illegal::DoubleTotal(rules.double_on)
            }
            Move::Split if self.pair.is_none() => Illegal::NotAPair,
            Move::Split if hands >= rules.max_hands.get() => Illegal::TooManyHands(rules.max_hands),
            Move::Split if split_aces && !rules.resplit_aces => Illegal::ResplitAces,
            Move::Surrender | Move::Double | Move::Split => return Ok(()),
        })
    }

    pub fn moves(self, rules: &Rules, up: Value, hands: usize) -> MoveSet {
        MoveSet::matching(|action| self.check(action, rules, up, hands).is_ok())
    }
}
