//! `Card` and `Hand`.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple, PyType};

use super::convert;
use crate::blackjack::{Bet, Card, Chips, Hand, Outcome, Rules, Wager};
use crate::python::Reduced;
use crate::python::base::args::Object;
use crate::python::base::pickle;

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
        Ok(Self(convert::card(name)?.card()))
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

/// The face-up cards of one hand at one moment, as a sequence.
///
/// >>> hand = bj.Hand(["A", "6"])
/// >>> hand.total, hand.is_soft
/// (17, True)
#[pyclass(name = "Hand", module = "rollwise.blackjack", frozen, eq, sequence)]
#[derive(Default, PartialEq)]
pub struct PyHand {
    hand: Hand,
    /// How many more cards lie face down: one for the dealer in mid-round, and else none.
    #[pyo3(get)]
    face_down: usize,
    /// The chips on this hand, a double included.
    #[pyo3(get)]
    bet: Chips,
    /// Whether it was doubled.
    #[pyo3(get)]
    is_doubled: bool,
    outcome: Option<Outcome>,
    /// The chips that it won (negative if it lost), or None until the round is over.
    #[pyo3(get)]
    winnings: Option<Chips>,
}

impl PyHand {
    pub fn of_cards(hand: Hand, face_down: usize) -> Self {
        Self { hand, face_down, ..Self::default() }
    }

    pub fn of_wager(wager: &Wager, bet: Bet, rules: &Rules) -> Self {
        Self {
            hand: wager.hand.clone(),
            face_down: 0,
            bet: wager.stake(bet),
            is_doubled: wager.doubled,
            outcome: wager.outcome,
            winnings: wager.winnings(bet, rules),
        }
    }
}

#[pymethods]
impl PyHand {
    #[new]
    fn new(cards: &Object<'_>) -> PyResult<Self> {
        Ok(Self::of_cards(convert::hand(cards)?, 0))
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
        self.hand.is_natural()
    }

    /// "blackjack", "win", "push", "lose", "bust" or "surrender", or None until the round is over.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.outcome.map(Outcome::name)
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        // A stored amount is never negative, so amounts go as hundredths.
        let (Self { hand, face_down, is_doubled, outcome, .. }, bet) =
            (self, self.bet.hundredths());
        let winnings = self.winnings.map(Chips::hundredths);
        pickle::as_json::<Self>(py, &(hand, face_down, bet, is_doubled, outcome, winnings))
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        let (hand, face_down, bet, is_doubled, outcome, winnings) = pickle::read_json(text)?;
        let (bet, winnings) =
            (Chips::from_hundredths(bet), Option::map(winnings, Chips::from_hundredths));
        Ok(Self { hand, face_down, bet, is_doubled, outcome, winnings })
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
