//! `Table`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::cards::PyHand;
use super::convert;
use super::position::PyPosition;
use super::rules::{self, PyRules};
use crate::base::names;
use crate::base::stored;
use crate::blackjack::{Bet, Chips, Counts, Move, Penetration, Phase, Round, Setup, Stack, Table};
use crate::python::Reduced;
use crate::python::base::args::{self, Given, Object};
use crate::python::base::display;

/// The one legal move between rounds.
const BET: &str = "bet";

/// One player's game against the house. It is lost with fewer chips than `min_bet`, and won at
/// `goal` (never, if that is None).
///
/// `cards` stacks the shoe: they are dealt first, as player, up-card, player, hole card, and so
/// on. `penetration` is the share of the shoe in front of the cut card.
///
/// >>> table = bj.Table(bj.Rules(), cards=["10", "6", "9", "K", "Q"])
/// >>> table.bet(10)
/// >>> table.stand()
/// >>> table.dealer.total, table.chips
/// (26, 110)
#[pyclass(name = "Table", module = "rollwise.blackjack", eq)]
#[derive(PartialEq)]
pub struct PyTable(pub Table);

#[pymethods]
impl PyTable {
    #[new]
    #[pyo3(
        signature = (
            rules, chips = Given(None), min_bet = Given(None), goal = Given(None), seed = None, *,
            cards = None, penetration = Given(None)
        ),
        text_signature = "(rules, chips=100, min_bet=10, goal=200, seed=None, *, cards=None, \
            penetration=0.75)"
    )]
    fn new(
        rules: &Object<'_>,
        chips: Given<'_>,
        min_bet: Given<'_>,
        goal: Given<'_>,
        seed: Option<&Object<'_>>,
        cards: Option<&Object<'_>>,
        penetration: Given<'_>,
    ) -> PyResult<Self> {
        let setup = Setup {
            rules: rules::rules(rules)?,
            stakes: convert::stakes(chips, min_bet, goal)?,
            penetration: convert::penetration(penetration, Penetration::USUAL)?,
            seed: args::seed(seed)?,
        };
        let stack = cards.map(|cards| convert::cards("cards", cards, Stack::MAX_CARDS));
        Ok(Self(Table::new(setup, stack.transpose()?.unwrap_or_default().try_into()?)?))
    }

    /// Stakes a whole number of chips and deals a round.
    fn bet(slf: &Bound<'_, Self>, chips: &Object<'_>) -> PyResult<()> {
        let bet = convert::from_whole("a bet", chips)?;
        Ok(slf.try_borrow_mut()?.0.bet(bet)?)
    }

    /// Takes a card. A hand that reaches 21 stands by itself.
    fn hit(&mut self) -> PyResult<()> {
        Ok(self.0.play(Move::Hit)?)
    }

    /// Ends this hand.
    fn stand(&mut self) -> PyResult<()> {
        Ok(self.0.play(Move::Stand)?)
    }

    /// Doubles the bet and takes one last card.
    fn double(&mut self) -> PyResult<()> {
        Ok(self.0.play(Move::Double)?)
    }

    /// Makes two hands of a pair. The second gets its next card when its turn comes.
    fn split(&mut self) -> PyResult<()> {
        Ok(self.0.play(Move::Split)?)
    }

    /// Gives up the hand and half the bet.
    fn surrender(&mut self) -> PyResult<()> {
        Ok(self.0.play(Move::Surrender)?)
    }

    /// Takes or declines insurance: half the bet, paid 2:1 if the dealer has a natural.
    #[pyo3(signature = (take = Given(None)), text_signature = "($self, take=True)")]
    fn insure(&mut self, take: Given<'_>) -> PyResult<()> {
        let take = take.0.map_or(Ok(true), |take| convert::flag("take", &take))?;
        Ok(self.0.play(if take { Move::Insure } else { Move::Decline })?)
    }

    /// Makes any of `legal_moves()` by name. "bet" stakes the minimum.
    fn play(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        let known = Move::ALL.into_iter().map(Move::name).chain([BET]);
        let place = names::find("move", args::text("a move", r#move)?, known, Move::SYNONYMS)?;
        Ok(match Move::ALL.get(place) {
            Some(&action) => self.0.play(action),
            None => self.0.bet(self.0.setup().stakes.min_bet),
        }?)
    }

    /// What can be done now: "bet" between rounds; "insure" and "decline"; some of "hit", "stand",
    /// "double", "split" and "surrender"; or nothing once the game is over.
    fn legal_moves(&self) -> Vec<&'static str> {
        match self.0.phase() {
            Phase::Betting => vec![BET],
            _ => self.0.legal_moves().iter().map(Move::name).collect(),
        }
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.setup().rules)
    }

    /// The player's chips, without those at stake: an int, or a float if there is a fraction.
    #[getter]
    fn chips(&self) -> Chips {
        self.0.chips()
    }

    /// The chips that the game began with.
    #[getter]
    fn starting_chips(&self) -> Chips {
        self.0.setup().stakes.chips
    }

    /// The smallest bet.
    #[getter]
    fn min_bet(&self) -> u32 {
        self.0.setup().stakes.min_bet.get()
    }

    /// The largest bet that the chips cover.
    #[getter]
    fn max_bet(&self) -> u32 {
        self.0.chips().largest_bet().map_or(0, Bet::get)
    }

    /// The chips that win the game, or None.
    #[getter]
    fn goal(&self) -> Option<Chips> {
        self.0.setup().stakes.goal
    }

    /// "playing", "won" or "lost".
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    /// What the table waits for: "betting", "insurance" or "playing"; or "over" with the game.
    #[getter]
    fn phase(&self) -> &'static str {
        self.0.phase().name()
    }

    /// How many rounds have been dealt.
    #[getter]
    fn rounds(&self) -> u64 {
        self.0.rounds()
    }

    /// The player's hands in this round, or between rounds in the last.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Some(round) = self.0.round() else { return Ok(PyTuple::empty(py)) };
        let show = |wager| PyHand::of_wager(wager, round.bet(), &self.0.setup().rules);
        PyTuple::new(py, round.wagers().iter().map(show))
    }

    /// The place in `hands` of the hand to be played, or None between rounds.
    #[getter]
    fn active(&self) -> Option<usize> {
        self.0.round()?.active()
    }

    /// The dealer's face-up cards: only the up-card until the round is over.
    #[getter]
    fn dealer(&self) -> PyHand {
        let show = |round: &Round| PyHand::of_cards(round.dealer(), (!round.is_over()).into());
        self.0.round().map(show).unwrap_or_default()
    }

    /// The opening bet of this round or the last, or None before the first.
    #[getter]
    fn last_bet(&self) -> Option<u32> {
        Some(self.0.round()?.bet().get())
    }

    /// The chips on insurance in this round or the last.
    #[getter]
    fn insurance(&self) -> Chips {
        self.0.round().map_or(Chips::ZERO, Round::insurance)
    }

    /// What insurance won (or lost) in the round just ended, or None in mid-round.
    #[getter]
    fn insurance_winnings(&self) -> Option<Chips> {
        self.0.round()?.insurance_winnings()
    }

    /// What the round just ended won (or lost) in all, or None in mid-round.
    #[getter]
    fn winnings(&self) -> Option<Chips> {
        self.0.round()?.winnings()
    }

    /// What the player knows about the move at hand, or None between rounds.
    #[getter]
    fn position(&self) -> Option<PyPosition> {
        self.0.position().map(PyPosition)
    }

    /// Ten counts, ace to ten, of the cards not yet seen, as a `Solver` takes for its shoe.
    #[getter]
    fn unseen(&self) -> Counts {
        self.0.unseen()
    }

    /// How many cards are left in the shoe.
    #[getter]
    fn cards_left(&self) -> usize {
        self.0.cards_left()
    }

    /// The share of the shoe in front of the cut card.
    #[getter]
    fn penetration(&self) -> f64 {
        self.0.setup().penetration.get()
    }

    /// Whether the next bet will be dealt from a newly shuffled shoe.
    #[getter]
    fn shuffle_due(&self) -> bool {
        self.0.shuffle_due()
    }

    /// The game as JSON text, from which it goes on with the same cards to come.
    fn to_json(&self) -> PyResult<String> {
        Ok(self.0.to_json()?)
    }

    /// The game that `to_json` described.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Object<'_>) -> PyResult<Self> {
        Ok(Self(Table::from_json(args::text("a saved game", text)?)?))
    }

    /// Writes the game to a file, in mid-round too. A failure leaves any old file whole.
    fn save(slf: &Bound<'_, Self>, path: PathBuf) -> PyResult<()> {
        // Borrowed only for this line: reading a `Path` runs Python, so other threads may move.
        let text = slf.try_borrow()?.to_json()?;
        Ok(slf.py().detach(|| stored::write(&path, &text))?)
    }

    /// The game that `save` wrote.
    #[classmethod]
    fn load(class: &Bound<'_, PyType>, path: PathBuf) -> PyResult<Self> {
        class.py().detach(|| Ok(Self(Table::from_json(&stored::read(&path)?)?)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json()?,)))
    }

    /// An independent game with the same past and the same cards to come.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = format!("<Table {}, {} chips", self.status(), self.chips());
        if self.0.round().is_some() {
            let hands: Vec<String> = self.hands(py)?.iter().map(|hand| hand.to_string()).collect();
            text += &format!(": {} against {}", hands.join(", "), self.dealer().__str__());
        }
        Ok(text + ">")
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }
}
