use std::sync::Arc;

use pyo3::prelude::*;

use crate::base::job::{MemoryLimit, Threads};
use crate::dice::game::{MoveError, Position};
use crate::dice::solve::Solver;
use crate::python::base::args::{self, Object};
use crate::python::base::job;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::advice::PyAdvice;

/// The base of `rollwise.Solver`.
#[pyclass(name = "_Solver", module = "rollwise._core", frozen, subclass)]
pub struct PySolver {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Arc<Solver>,
    pub threads: Threads,
    limit: MemoryLimit,
}

impl PySolver {
    /// A `threads` argument, which defaults to the solver's own.
    pub fn threads_or(&self, value: Option<&Object<'_>>) -> PyResult<Threads> {
        value.map_or(Ok(self.threads), |_| args::threads(value))
    }

    /// A `memory_limit` argument, which defaults to the solver's own.
    pub fn limit_or(&self, value: Option<&Object<'_>>) -> PyResult<MemoryLimit> {
        value.map_or(Ok(self.limit), |_| args::memory_limit(value))
    }

    /// A `position` argument that this solver can answer for.
    pub fn position<'a>(&self, value: &'a Object<'_>) -> PyResult<&'a Position> {
        PyPosition::extract(self.rules.get(), value)
    }
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (rules, threads = None, *, memory_limit = None))]
    fn new(
        rules: &Object<'_>,
        threads: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), PyRules::extract(rules)?);
        let (threads, limit) = (args::threads(threads)?, args::memory_limit(memory_limit)?);
        let core = rules.get().core.clone();
        let core = job::run(py, "Solving", threads, |progress| Solver::new(core, limit, progress))?;
        Ok(Self { rules, core: Arc::new(core), threads, limit })
    }

    /// The expected final total of a whole game.
    #[getter]
    fn expected_score(&self) -> f64 {
        self.core.expected_score()
    }

    /// How many states between turns differ in their future, and so were solved.
    #[getter]
    fn states(&self) -> usize {
        self.core.states()
    }

    /// The most bytes that solving or an analysis may take.
    #[getter]
    fn memory_limit(&self) -> u64 {
        self.limit.0
    }

    /// The expected final total from a position, the points on the card included.
    fn value(&self, position: &Object<'_>) -> PyResult<f64> {
        Ok(self.core.value(self.position(position)?))
    }

    /// The best move. Of moves that tie: scoring before rolling, an earlier box before a later,
    /// fewer kept dice before more, and lower dice before higher.
    fn best<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        let best = self.core.best(self.position(position)?);
        moves::object(position.py(), self.rules.get(), best.ok_or(MoveError::GameOver)?.chosen)
    }

    /// Every legal move, best first, each with `.move`, `.expected_score` and `.loss`.
    fn advise(&self, position: &Object<'_>) -> PyResult<PyAdvice> {
        let (rules, position) = (self.rules.clone_ref(position.py()), *self.position(position)?);
        Ok(PyAdvice { choices: self.core.advise(&position), rules, position, chances: None })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("rollwise.Solver({})", self.rules.get().__repr__(py)?))
    }
}
