//! `Advice` and its `Choice`s, for every solver.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::dice::game::Position;
use crate::dice::rules::Points;
use crate::dice::solve::Choice;
use crate::python::base::args::Object;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;

/// One legal move, with what it is worth.
#[pyclass(name = "Choice", module = "rollwise", frozen, generic)]
pub struct PyChoice {
    /// A `Keep` or a `Score`.
    #[pyo3(get, name = "move")]
    chosen: Py<PyAny>,
    /// The expected final total after this move, playing for expected score from then on.
    #[pyo3(get)]
    expected_score: f64,
    /// The chance of reaching the target, or the share of the win, after this move; or None.
    #[pyo3(get)]
    probability: Option<f64>,
    /// How far below the best move, in `probability` if there is one, or else in expected points.
    /// It is 0 for the best move and for any that tie with it.
    #[pyo3(get)]
    loss: f64,
}

impl PyChoice {
    pub fn wrap(
        py: Python<'_>,
        rules: &PyRules,
        choice: &Choice,
        probability: Option<f64>,
    ) -> PyResult<Self> {
        let chosen = moves::object(py, rules, choice.chosen)?.unbind();
        Ok(Self { chosen, expected_score: choice.expected_score, probability, loss: choice.loss })
    }

    /// What is maximised: its name, its value and the loss, as text.
    fn figures(&self) -> (&'static str, String, String) {
        let percent = |chance: f64| format!("{:.2}%", 100.0 * chance);
        match self.probability {
            Some(chance) => ("chance", percent(chance), percent(self.loss)),
            None => {
                ("expected", format!("{:.2}", self.expected_score), format!("{:.2}", self.loss))
            }
        }
    }
}

#[pymethods]
impl PyChoice {
    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let numbers = |choice: &Self| (choice.expected_score, choice.probability, choice.loss);
        Ok(numbers(self) == numbers(other) && self.chosen.bind(py).eq(&other.chosen)?)
    }

    #[staticmethod]
    fn _restore(
        chosen: Py<PyAny>,
        expected_score: f64,
        probability: Option<f64>,
        loss: f64,
    ) -> Self {
        Self { chosen, expected_score, probability, loss }
    }

    fn __repr__(&self) -> String {
        let (name, value, loss) = self.figures();
        format!("<Choice {}: {name} {value}, loss {loss}>", self.chosen)
    }
}

/// What advice for a target, or for the win, adds: the chance of success after each move.
pub struct Chances {
    pub target: Option<Points>,
    pub is_exact: bool,
    pub probabilities: Vec<f64>,
}

/// Every legal move of a position, best first: a sequence of `Choice`.
#[pyclass(name = "Advice", module = "rollwise", frozen, sequence, generic)]
pub struct PyAdvice {
    pub rules: Py<PyRules>,
    pub position: Position,
    pub choices: Vec<Choice>,
    pub chances: Option<Chances>,
}

impl PyAdvice {
    fn choice(&self, py: Python<'_>, index: usize) -> PyResult<PyChoice> {
        let probability = self.chances.as_ref().map(|chances| chances.probabilities[index]);
        PyChoice::wrap(py, self.rules.get(), &self.choices[index], probability)
    }
}

#[pymethods]
impl PyAdvice {
    /// The position that the advice is for.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.position }
    }

    /// The total being played for; None when playing for expected score, or to win.
    #[getter]
    fn target(&self) -> Option<Points> {
        self.chances.as_ref().and_then(|chances| chances.target)
    }

    /// False if the chances are estimates, as a `WinSolver`'s are early in a game.
    #[getter]
    fn is_exact(&self) -> bool {
        self.chances.as_ref().is_none_or(|chances| chances.is_exact)
    }

    #[getter(_choices)]
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let choices = (0..self.choices.len()).map(|index| self.choice(py, index));
        PyList::new(py, choices.collect::<PyResult<Vec<_>>>()?)
    }

    fn __len__(&self) -> usize {
        self.choices.len()
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        match index.extract() {
            Ok(place) if place < self.choices.len() => {
                self.choice(index.py(), place)?.into_bound_py_any(index.py())
            }
            _ => self.list(index.py())?.as_any().get_item(index),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __eq__(&self, other: &Object<'_>) -> PyResult<bool> {
        match other.cast::<Self>() {
            Ok(advice) => self.list(other.py())?.eq(advice.get().list(other.py())?),
            Err(_) => self.list(other.py())?.eq(other),
        }
    }

    #[staticmethod]
    fn _restore(
        py: Python<'_>,
        position: &PyPosition,
        choices: Vec<PyRef<'_, PyChoice>>,
        target: Option<Points>,
        is_exact: bool,
    ) -> PyResult<Self> {
        let rules = position.rules.clone_ref(py);
        let probabilities: Option<_> = choices.iter().map(|choice| choice.probability).collect();
        let chances =
            probabilities.map(|probabilities| Chances { target, is_exact, probabilities });
        let choices = choices.iter().map(|choice| {
            let chosen = moves::extract(&rules.get().core, choice.chosen.bind(py))?;
            Ok(Choice { chosen, expected_score: choice.expected_score, loss: choice.loss })
        });
        let choices = choices.collect::<PyResult<_>>()?;
        Ok(Self { rules, position: position.core, choices, chances })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        const SHOWN: usize = 8;
        let mut lines = Vec::new();
        for index in 0..self.choices.len().min(SHOWN) {
            let choice = self.choice(py, index)?;
            let (name, value, loss) = choice.figures();
            if index == 0 {
                lines.push(format!("{name:>8}    loss  move"));
            }
            lines.push(format!("{value:>8} {loss:>7}  {}", choice.chosen));
        }
        if self.choices.is_empty() {
            lines.push("<Advice: the card is full>".into());
        }
        if self.choices.len() > SHOWN {
            lines.push(format!("and {} more", self.choices.len() - SHOWN));
        }
        Ok(lines.join("\n"))
    }
}
