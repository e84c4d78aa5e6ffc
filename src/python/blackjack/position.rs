//! `Position`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::cards::{PyCard, PyHand};
use super::rules::PyRules;
use super::table::PyTable;
use crate::blackjack::{Counts, Move, Position};
use crate::python::Reduced;
use crate::python::base::args::Object;
use crate::python::base::errors::InvalidValueError;
use crate::python::base::pickle;

/// All that a player knows when choosing a move. A policy is called with one.
///
/// >>> table = bj.Table(bj.Rules(), cards=["10", "9", "6", "K"])
/// >>> table.bet(10)
/// >>> table.position.hand.total, table.position.dealer.value
/// (16, 9)
#[pyclass(name = "Position", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq)]
pub struct PyPosition(pub Position);

impl PyPosition {
    /// The position, if `hand` is a table or a position and not a list of cards.
    pub fn asked_about(
        hand: &Object<'_>,
        dealer: Option<&Object<'_>>,
    ) -> PyResult<Option<Position>> {
        let position = match (hand.cast::<Self>(), hand.cast::<PyTable>()) {
            (Ok(position), _) => Some(position.get().0.clone()),
            (_, Ok(table)) => table.try_borrow()?.0.position(),
            _ => return Ok(None),
        };
        if dealer.is_some() {
            return Err(PyTypeError::new_err("leave out dealer: a table has its own up-card"));
        }
        let no_hand = || InvalidValueError::new_err("no hand is in play at this table");
        position.ok_or_else(no_hand).map(Some)
    }
}

#[pymethods]
impl PyPosition {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The cards of the hand to be played.
    #[getter]
    fn hand(&self) -> PyHand {
        PyHand::of_cards(self.0.hand().clone(), 0)
    }

    /// The dealer's up-card.
    #[getter]
    fn dealer(&self) -> PyCard {
        PyCard(self.0.up())
    }

    /// Ten counts, ace to ten, of the cards not yet seen: the shoe's and the hole card.
    #[getter]
    fn unseen(&self) -> Counts {
        self.0.unseen()
    }

    /// The names of the moves that can be made.
    fn legal_moves(&self) -> Vec<&'static str> {
        self.0.legal_moves().iter().map(Move::name).collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        pickle::as_json::<Self>(py, &self.0)
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        pickle::read_json(text).map(Self)
    }

    fn __repr__(&self) -> String {
        format!("<Position {} against {}>", self.hand().__str__(), self.0.up())
    }
}
