//! `Position`.

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::blackjack::game::Position;
use crate::blackjack::rules::{Composition, Move};
use crate::python::base::args::Object;
use crate::python::blackjack::convert::Number;
use crate::python::blackjack::rules::PyRules;
use crate::python::blackjack::rules::cards::{PyCard, PyHand};
use crate::python::blackjack::rules::count::count_or_hi_lo;

/// All that a player knows when choosing a move. A policy is called with one.
///
/// >>> table = bj.Table(bj.Rules(), cards=["10", "9", "6", "K"])
/// >>> table.bet(10)
/// >>> table.position.hand.total, table.position.dealer.value
/// (16, 9)
#[pyclass(name = "Position", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The cards of the hand to be played.
    #[getter]
    fn hand(&self) -> PyHand {
        self.0.hand().clone().into()
    }

    /// The dealer's up-card.
    #[getter]
    fn dealer(&self) -> PyCard {
        PyCard(self.0.up())
    }

    /// Ten counts, ace to ten, of the cards not yet seen: the shoe's and the hole card.
    #[getter]
    fn unseen(&self) -> Composition {
        self.0.tracked().unseen
    }

    /// The running count of the cards seen since the shuffle, by default in Hi-Lo.
    #[pyo3(signature = (count = None))]
    fn running_count(&self, count: Option<&Object<'_>>) -> PyResult<Number> {
        Ok(Number(count_or_hi_lo(count)?.running(&self.0.tracked().seen, self.0.rules().decks)))
    }

    /// The running count for each deck not yet seen, rounded down.
    #[pyo3(signature = (count = None))]
    fn true_count(&self, count: Option<&Object<'_>>) -> PyResult<i64> {
        Ok(self.0.tracked().true_count(&count_or_hi_lo(count)?))
    }

    /// The names of the moves that can be made.
    fn legal_moves(&self) -> Vec<&'static str> {
        self.0.legal_moves().iter().map(Move::name).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Position {} against {}>", self.hand().__str__(), self.0.up())
    }
}
