//! `Advice` and `Choice`.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use serde::{Deserialize, Serialize};

use super::cards::{PyCard, PyHand};
use crate::blackjack::{Card, Choice, Hand, Move};
use crate::python::Reduced;
use crate::python::base::args::Object;
use crate::python::base::display;
use crate::python::base::pickle;

/// One legal move, with what it is worth.
#[pyclass(name = "Choice", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PyChoice {
    action: Move,
    /// The expected winnings for each chip of the opening bet, with the best play from then on.
    #[pyo3(get)]
    expected_value: f64,
    /// How much less that is than for the best move.
    #[pyo3(get)]
    loss: f64,
}

#[pymethods]
impl PyChoice {
    /// "hit", "stand", "double", "split", "surrender", "insure" or "decline".
    #[getter]
    fn r#move(&self) -> &'static str {
        self.action.name()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        pickle::as_json::<Self>(py, self)
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        pickle::read_json(text)
    }

    fn __repr__(&self) -> String {
        let (name, Self { expected_value, loss, .. }) = (self.r#move(), self);
        format!("<Choice {name}: expected value {expected_value:+.4}, loss {loss:.4}>")
    }
}

/// Every legal move on a hand, best first: a sequence of `Choice`.
#[pyclass(name = "Advice", module = "rollwise.blackjack", frozen, sequence)]
#[derive(Serialize, Deserialize)]
pub struct PyAdvice {
    pub hand: Hand,
    pub up: Card,
    pub choices: Vec<Choice>,
}

impl PyAdvice {
    fn wrapped(&self) -> impl ExactSizeIterator<Item = PyChoice> {
        self.choices.iter().map(|&Choice { action, expected_value }| PyChoice {
            action,
            expected_value,
            loss: self.choices[0].expected_value - expected_value,
        })
    }
}

#[pymethods]
impl PyAdvice {
    /// The cards that the advice is for.
    #[getter]
    fn hand(&self) -> PyHand {
        PyHand::of_cards(self.hand.clone(), 0)
    }

    /// The dealer's up-card.
    #[getter]
    fn dealer(&self) -> PyCard {
        PyCard(self.up)
    }

    fn __len__(&self) -> usize {
        self.choices.len()
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        PyList::new(index.py(), self.wrapped())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.wrapped())?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.choices == other.choices
    }

    fn __repr__(&self) -> String {
        let line =
            |c: PyChoice| format!("\n{:+8.4} {:7.4}  {}", c.expected_value, c.loss, c.r#move());
        self.wrapped()
            .map(line)
            .fold("expected    loss  move".to_owned(), |text, line| text + &line)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        pickle::as_json::<Self>(py, self)
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        pickle::read_json(text)
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }
}
