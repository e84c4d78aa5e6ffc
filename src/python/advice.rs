use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice};

use super::args::Object;
use super::position::PyPosition;
use super::rules::PyRules;
use super::{display, moves};
use crate::game::Position;
use crate::solver::Choice;

/// One legal move, with what it is worth.
#[pyclass(name = "Choice", module = "rollwise", frozen)]
pub struct PyChoice {
    /// A `Keep` or a `Score`.
    #[pyo3(get, name = "move")]
    chosen: Py<PyAny>,
    /// The expected final total after this move, with optimal play from then on.
    #[pyo3(get)]
    expected_score: f64,
    /// The expected points lost against the best move: 0 for it and for any that tie with it.
    #[pyo3(get)]
    loss: f64,
}

impl PyChoice {
    pub fn wrap(py: Python<'_>, rules: &PyRules, choice: &Choice) -> PyResult<Self> {
        let chosen = moves::object(py, rules, choice.chosen)?.unbind();
        Ok(Self { chosen, expected_score: choice.expected_score, loss: choice.loss })
    }
}

#[pymethods]
impl PyChoice {
    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let same_numbers = (self.expected_score, self.loss) == (other.expected_score, other.loss);
        Ok(same_numbers && self.chosen.bind(py).eq(&other.chosen)?)
    }

    fn __repr__(&self) -> String {
        format!(
            "<Choice {}: expected score {:.2}, loss {:.2}>",
            self.chosen, self.expected_score, self.loss
        )
    }
}

/// Every legal move of a position, best first: a sequence of `Choice`.
#[pyclass(name = "Advice", module = "rollwise", frozen, sequence)]
pub struct PyAdvice {
    pub rules: Py<PyRules>,
    pub position: Position,
    pub choices: Vec<Choice>,
}

impl PyAdvice {
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let choices =
            self.choices.iter().map(|choice| PyChoice::wrap(py, self.rules.get(), choice));
        PyList::new(py, choices.collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl PyAdvice {
    /// The position that the advice is for.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.position }
    }

    fn __len__(&self) -> usize {
        self.choices.len()
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.list(py)?.as_any().get_item(index);
        }
        let index: isize = index.extract()?;
        let start = if index < 0 { self.choices.len() } else { 0 };
        let choice = start.checked_add_signed(index).and_then(|index| self.choices.get(index));
        let choice = choice.ok_or_else(|| PyIndexError::new_err("advice index out of range"))?;
        Ok(Bound::new(py, PyChoice::wrap(py, self.rules.get(), choice)?)?.into_any())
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

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        const SHOWN: usize = 8;
        let mut lines = vec!["expected    loss  move".to_owned()];
        for choice in self.choices.iter().take(SHOWN) {
            let chosen = moves::object(py, self.rules.get(), choice.chosen)?;
            lines.push(format!("{:8.2} {:7.2}  {chosen}", choice.expected_score, choice.loss));
        }
        if self.choices.len() > SHOWN {
            lines.push(format!("and {} more", self.choices.len() - SHOWN));
        }
        Ok(lines.join("\n"))
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }
}
