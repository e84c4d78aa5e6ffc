//! `Advice` and `Choice`.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use serde::{Deserialize, Serialize};

use crate::blackjack::rules::{Card, Hand, Move};
use crate::blackjack::solve::Choice;
use crate::python::base::args::Object;
use crate::python::blackjack::rules::cards::{PyCard, PyHand};

/// A value that prints to four places with no "-0.0000".
pub fn shown(value: f64) -> f64 {
    if value.abs() < 0.00005 { 0.0 } else { value }
}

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

    fn __repr__(&self) -> String {
        let (name, expected_value, loss) = (self.r#move(), shown(self.expected_value), self.loss);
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
        self.hand.clone().into()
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
        let line = |c: PyChoice| {
            format!("\n{:+8.4} {:7.4}  {}", shown(c.expected_value), c.loss, c.r#move())
        };
        self.wrapped()
            .map(line)
            .fold("expected    loss  move".to_owned(), |text, line| text + &line)
    }
}
