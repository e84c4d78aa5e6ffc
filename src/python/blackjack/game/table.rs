//! `Table`.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple, PyType};

use super::position::PyPosition;
use crate::base::{names, stored};
use crate::blackjack::game::{Penetration, Phase, Position, Round, Setup, Stack, Table, Wager};
use crate::blackjack::rules::{Bet, Chips, Composition, Move};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::blackjack::convert::{self, Number};
use crate::python::blackjack::rules::cards::{self, PyHand};
use crate::python::blackjack::rules::count::count_or_hi_lo;
use crate::python::blackjack::rules::{self, PyRules};

/// The one legal move between rounds.
const BET: &str = "bet";
/// The attributes that a view has, of the table and of each hand.
const TABLE_VIEW: &str = "status phase rounds chips starting_chips goal min_bet max_bet last_bet \
    active insurance insurance_winnings winnings cards_left shuffle_due";
const HAND_VIEW: &str =
    "face_down total is_soft is_bust is_blackjack is_doubled bet outcome winnings";

fn attributes<'py>(thing: &Object<'py>, names: &str) -> PyResult<Bound<'py, PyDict>> {
    let entries = names.split(' ').map(|name| Ok((name, thing.getattr(name)?)));
    entries.collect::<PyResult<Vec<_>>>()?.into_py_dict(thing.py())
}

fn hand_view<'py>(hand: Object<'py>) -> PyResult<Bound<'py, PyDict>> {
    let view = attributes(&hand, HAND_VIEW)?;
    let cards = hand.cast::<PyHand>()?.get().hand.cards().iter().map(ToString::to_string);
    view.set_item("cards", cards.collect::<Vec<_>>()).map(|()| view)
}

/// The position, if `hand` is a table or a position and not cards, which need `more` said.
pub fn position_at(hand: &Object<'_>, more: Option<&Object<'_>>) -> PyResult<Option<Position>> {
    let position = match (hand.cast::<PyPosition>(), hand.cast::<PyTable>()) {
        (Ok(position), _) => Some(position.get().0.clone()),
        (_, Ok(table)) => table.try_borrow()?.0.position(),
        _ => return Ok(None),
    };
    if more.is_some() {
        return Err(PyTypeError::new_err("a table has its own up-card and count: give it alone"));
    }
    let no_hand = || InvalidValueError::new_err("no hand is in play at this table");
    position.ok_or_else(no_hand).map(Some)
}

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
            penetration: penetration.0.map_or(Ok(Penetration::USUAL), |share| {
                convert::from_real("penetration", &share)
            })?,
            seed: args::seed(seed)?,
        };
        let stack = cards.map(|cards| cards::cards("cards", cards, Stack::MAX_CARDS));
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
        let show = |wager: &Wager| PyHand {
            hand: wager.hand.clone(),
            face_down: 0,
            bet: wager.stake(round.bet()),
            is_doubled: wager.doubled,
            outcome: wager.outcome,
            winnings: wager.winnings(round.bet(), &self.0.setup().rules).map(Chips::hundredths),
        };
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
        let show = |round: &Round| PyHand {
            face_down: (!round.is_over()).into(),
            ..round.dealer().into()
        };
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
    fn unseen(&self) -> Composition {
        self.0.tracked().unseen
    }

    /// The running count of the cards seen since the shuffle, by default in Hi-Lo.
    #[pyo3(signature = (count = None))]
    fn running_count(&self, count: Option<&Object<'_>>) -> PyResult<Number> {
        let decks = self.0.setup().rules.decks;
        Ok(Number(count_or_hi_lo(count)?.running(&self.0.tracked().seen, decks)))
    }

    /// The running count for each deck not yet seen, rounded down.
    #[pyo3(signature = (count = None))]
    fn true_count(&self, count: Option<&Object<'_>>) -> PyResult<i64> {
        Ok(self.0.tracked().true_count(&count_or_hi_lo(count)?))
    }

    /// All that the player may see, as a dict for `json.dumps`. Nothing in it tells the hole card
    /// or the cards to come.
    fn view<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let (view, table) = (attributes(slf, TABLE_VIEW)?, slf.try_borrow()?);
        let hands = table.hands(slf.py())?.iter().map(hand_view);
        view.set_item("hands", hands.collect::<PyResult<Vec<_>>>()?)?;
        view.set_item("dealer", hand_view(slf.getattr("dealer")?)?)?;
        view.set_item("legal_moves", table.legal_moves())?;
        view.set_item("unseen", table.unseen().0)?;
        Ok(view)
    }

    /// How many cards are left in the shoe, or None if it is infinite.
    #[getter]
    fn cards_left(&self) -> Option<usize> {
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

    /// An independent game with the same past and the same cards to come.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let plural = if self.chips() == Chips::whole(1) { "" } else { "s" };
        let mut text = format!("<Table {}, {} chip{plural}", self.status(), self.chips());
        if self.0.round().is_some() {
            let hands: Vec<String> = self.hands(py)?.iter().map(|hand| hand.to_string()).collect();
            text += &format!(": {} against {}", hands.join(", "), self.dealer().__str__());
        }
        Ok(text + ">")
    }
}
