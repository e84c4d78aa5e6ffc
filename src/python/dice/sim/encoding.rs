//! `Encoding`: observations, masks and actions.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arrays::{self, Vector};
use crate::dice::game::{Position, Turn};
use crate::dice::sim::Encoding;
use crate::python::base::args::Object;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;

/// Positions and moves as the numbers that environments, batch policies and `advise_many` use.
///
/// With n dice, an action below 2**n - 1 keeps the dice that its bits pick from the sorted roll;
/// the actions after those fill the boxes in card order. Every feature is from 0 to 1.
///
/// >>> encoding = rw.Encoding(rw.YAHTZEE)
/// >>> position = rw.Position(rw.YAHTZEE, dice=[6, 1, 6, 1, 6])
/// >>> encoding.actions, encoding.observe(position).shape
/// (44, (52,))
/// >>> encoding.move(position, 0b11100), encoding.action(position, rw.Score("ones"))
/// (Keep([6, 6, 6]), 31)
#[pyclass(name = "Encoding", module = "rollwise", frozen)]
pub struct PyEncoding {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Encoding,
}

impl PyEncoding {
    fn turn(&self, position: &Object<'_>) -> PyResult<Turn> {
        PyPosition::extract(self.rules.get(), position).map(Position::turn)
    }
}

#[pymethods]
impl PyEncoding {
    #[new]
    fn new(rules: &Object<'_>) -> PyResult<Self> {
        let rules = PyRules::extract(rules)?;
        Ok(Self { core: Encoding::new(rules.get().core.clone()), rules })
    }

    /// How many actions there are.
    #[getter]
    fn actions(&self) -> usize {
        self.core.actions()
    }

    /// The name of each place in an observation.
    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core.feature_names())
    }

    /// A position as float32 features.
    fn observe<'py>(&self, position: &Object<'py>) -> PyResult<Vector<'py, f32>> {
        let turn = self.turn(position)?;
        Ok(arrays::vector(position.py(), self.core.features(), |row| self.core.observe(turn, row)))
    }

    /// An int8 for each action: 1 if it is legal.
    fn mask<'py>(&self, position: &Object<'py>) -> PyResult<Vector<'py, i8>> {
        let turn = self.turn(position)?;
        Ok(arrays::vector(position.py(), self.core.actions(), |row| self.core.mask(turn, row)))
    }

    /// The move that a legal action makes.
    #[pyo3(name = "move")]
    fn decode<'py>(&self, position: &Object<'py>, action: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, position) = (position.py(), PyPosition::extract(self.rules.get(), position)?);
        let action = arrays::action(&self.core, action)?;
        if action.index() > 0 {
            position.showing()?;
        }
        let chosen = self.core.decode(position.turn().roll, action);
        position.check(self.core.rules(), chosen)?;
        moves::object(py, self.rules.get(), chosen)
    }

    /// The lowest action that makes a legal move.
    fn action(&self, position: &Object<'_>, r#move: &Object<'_>) -> PyResult<usize> {
        let position = PyPosition::extract(self.rules.get(), position)?;
        let chosen = moves::extract(self.core.rules(), r#move)?;
        position.check(self.core.rules(), chosen)?;
        let action = self.core.encode(position.turn().roll, chosen);
        Ok(action.expect("every legal move has an action").index())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("rollwise.Encoding({})", self.rules.get().__repr__(py)?))
    }
}
