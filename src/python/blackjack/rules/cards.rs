//! `Card` and `Hand`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString, PyTuple};
use serde::{Deserialize, Serialize};

use crate::blackjack::rules::{Card, CardName, Chips, Hand, Outcome};
use crate::python::base::args::{self, Object};

pub fn card(value: &Object<'_>) -> PyResult<CardName> {
    if let Ok(card) = value.cast::<PyCard>() {
        Ok(card.get().0.into())
    } else if value.is_instance_of::<PyString>() {
        Ok(args::text("a card", value)?.parse()?)
    } else if value.hasattr("__index__")? {
        Ok(args::whole::<u64>("a card", value)?.to_string().parse()?)
    } else {
        Err(args::wrong_type("a card", "a string such as \"K\", a number or a Card", value))
    }
}

pub fn cards(what: &str, value: &Object<'_>, most: usize) -> PyResult<Vec<CardName>> {
    args::ordered_items(what, value, most)?.iter().map(card).collect()
}

pub fn hand(value: &Object<'_>) -> PyResult<Hand> {
    Ok(Hand::new(cards("a hand", value, Hand::MAX_CARDS)?.into_iter().map(CardName::card))?)
}

/// A hand given by its cards, which needs an up-card to go with it.
pub fn hand_and_up(cards: &Object<'_>, dealer: Option<&Object<'_>>) -> PyResult<(Hand, Card)> {
    let hand = hand(cards)?;
    let missing = || PyTypeError::new_err("give the dealer's up-card too, as in dealer=\"10\"");
    Ok((hand, card(dealer.ok_or_else(missing)?)?.card()))
}

/// A playing card. Wherever a card goes, its name works too: "K", "kh", "K♥" or a number.
///
/// >>> card = bj.Card("queen of hearts")
/// >>> str(card), card.rank, card.suit, card.value
/// ('Q♥', 'Q', 'hearts', 10)
#[pyclass(name = "Card", module = "rollwise.blackjack", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyCard(pub Card);

#[pymethods]
impl PyCard {
    #[new]
    fn new(name: &Object<'_>) -> PyResult<Self> {
        Ok(Self(card(name)?.card()))
    }

    /// "A", "2" to "10", "J", "Q" or "K".
    #[getter]
    fn rank(&self) -> &'static str {
        self.0.rank().name()
    }

    /// "spades", "hearts", "clubs" or "diamonds".
    #[getter]
    fn suit(&self) -> &'static str {
        self.0.suit().name()
    }

    /// The sign of its suit, such as "♥".
    #[getter]
    fn symbol(&self) -> &'static str {
        self.0.suit().symbol()
    }

    /// Whether it is a heart or a diamond.
    #[getter]
    fn is_red(&self) -> bool {
        self.0.suit().is_red()
    }

    /// Its points, from 1 for an ace to 10.
    #[getter]
    fn value(&self) -> u8 {
        self.0.value().pips()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }
}

/// The face-up cards of one hand at one moment, as a sequence.
///
/// >>> hand = bj.Hand(["A", "6"])
/// >>> hand.total, hand.is_soft
/// (17, True)
#[pyclass(name = "Hand", module = "rollwise.blackjack", frozen, eq, sequence)]
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct PyHand {
    pub hand: Hand,
    /// How many more cards lie face down: one for the dealer in mid-round, and else none.
    #[pyo3(get)]
    pub face_down: usize,
    /// The chips on this hand, a double included.
    #[pyo3(get)]
    pub bet: Chips,
    /// Whether it was doubled.
    #[pyo3(get)]
    pub is_doubled: bool,
    pub outcome: Option<Outcome>,
    /// In hundredths, as stored chips are never negative.
    pub winnings: Option<i64>,
}

impl From<Hand> for PyHand {
    fn from(hand: Hand) -> Self {
        Self { hand, ..Self::default() }
    }
}

#[pymethods]
impl PyHand {
    #[new]
    fn new(cards: &Object<'_>) -> PyResult<Self> {
        hand(cards).map(Self::from)
    }

    /// The face-up cards, in the order dealt.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.hand.cards().iter().map(|&card| PyCard(card)))
    }

    /// Their points, with an ace as 11 unless that would bust the hand.
    #[getter]
    fn total(&self) -> u8 {
        self.hand.total().points()
    }

    /// Whether an ace counts as 11.
    #[getter]
    fn is_soft(&self) -> bool {
        self.hand.total().is_soft()
    }

    /// Whether it is over 21.
    #[getter]
    fn is_bust(&self) -> bool {
        self.hand.total().is_bust()
    }

    /// Whether it is a natural: 21 in two cards, with no split.
    #[getter]
    fn is_blackjack(&self) -> bool {
        self.hand.shape().is_natural()
    }

    /// "blackjack", "charlie", "win", "push", "lose", "bust" or "surrender", or None until the
    /// round is over.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.outcome.map(Outcome::name)
    }

    /// The chips that it won (negative if it lost), or None until the round is over.
    #[getter]
    fn winnings(&self) -> Option<Chips> {
        self.winnings.map(Chips::from_hundredths)
    }

    fn __len__(&self) -> usize {
        self.hand.cards().len()
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        self.cards(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.cards(py)?.try_iter()
    }

    pub fn __str__(&self) -> String {
        if self.hand.cards().is_empty() {
            return "no cards".into();
        }
        let mut cards: Vec<String> = self.hand.cards().iter().map(Card::to_string).collect();
        cards.resize(cards.len() + self.face_down, "??".into());
        let softness = if self.is_soft() && !self.is_blackjack() { "soft " } else { "" };
        let outcome = self.outcome().map_or(String::new(), |outcome| format!(", {outcome}"));
        format!("{} ({softness}{}{outcome})", cards.join(" "), self.total())
    }

    fn __repr__(&self) -> String {
        format!("<Hand {}>", self.__str__())
    }
}
