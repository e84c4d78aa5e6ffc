//! The quick methods of `TargetSolver`.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::base::job::MemoryLimit;
use crate::dice::game::{MoveError, Position};
use crate::dice::rules::Points;
use crate::dice::solve::TargetSolver;
use crate::python::base::args::{self, Object};
use crate::python::base::job;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::advice::{Chances, PyAdvice};

/// The base of `rollwise.TargetSolver`.
#[pyclass(name = "_TargetSolver", module = "rollwise._core", frozen, subclass)]
pub struct PyTargetSolver {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub start: Position,
    pub core: Arc<TargetSolver>,
    limit: MemoryLimit,
}

#[pymethods]
impl PyTargetSolver {
    #[new]
    #[pyo3(signature = (rules, target, position = None, *, threads = None, memory_limit = None))]
    fn new(
        rules: &Object<'_>,
        target: &Object<'_>,
        position: Option<&Object<'_>>,
        threads: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), PyRules::extract(rules)?);
        let target = args::whole("target", target)?;
        let start = PyPosition::or_start(rules.get(), position)?;
        let (threads, limit) = (args::threads(threads)?, args::memory_limit(memory_limit)?);
        let core = rules.get().core.clone();
        let solve = |progress: &_| TargetSolver::new(core, target, *start.card(), limit, progress);
        let core = Arc::new(job::run(py, "Solving for the target", threads, solve)?);
        Ok(Self { rules, start, core, limit })
    }

    #[getter]
    fn target(&self) -> Points {
        self.core.target()
    }

    /// The most bytes that solving may take.
    #[getter]
    fn memory_limit(&self) -> u64 {
        self.limit.0
    }

    /// The position that solving started from.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.start }
    }

    /// The best chance of reaching the target from the starting position.
    #[getter]
    fn probability(&self) -> PyResult<f64> {
        Ok(self.core.value(&self.start)?)
    }

    /// The best chance of reaching the target from a position.
    fn value(&self, position: &Object<'_>) -> PyResult<f64> {
        Ok(self.core.value(PyPosition::extract(self.rules.get(), position)?)?)
    }

    /// The move with the best chance.
    fn best<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        let best = self.core.best(PyPosition::extract(self.rules.get(), position)?)?;
        moves::object(position.py(), self.rules.get(), best.ok_or(MoveError::GameOver)?)
    }

    /// Every legal move, best first, each with `.move`, `.probability`, and `.loss` in probability.
    fn advise(&self, position: &Object<'_>) -> PyResult<PyAdvice> {
        let rules = self.rules.clone_ref(position.py());
        let position = *PyPosition::extract(rules.get(), position)?;
        let advice = self.core.advise(&position)?.into_iter();
        let (choices, probabilities) = advice.map(|each| (each.choice, each.probability)).unzip();
        let chances = Some(Chances { target: Some(self.target()), is_exact: true, probabilities });
        Ok(PyAdvice { rules, position, choices, chances })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = self.rules.get();
        let mut arguments = vec![rules.__repr__(py)?, self.target().to_string()];
        if self.start != Position::start(&rules.core) {
            arguments.push(self.position(py).__repr__(py)?);
        }
        Ok(format!("rollwise.TargetSolver({})", arguments.join(", ")))
    }
}
