//! The quick methods of `Solver`.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::base::job::{MemoryLimit, Threads};
use crate::dice::game::{MoveError, Position};
use crate::dice::rules::State;
use crate::dice::solve::{OutOfScope, Solver};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{InvalidValueError, raise_as};
use crate::python::base::job;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::advice::PyAdvice;

raise_as!(InvalidValueError: OutOfScope);

/// The base of `rollwise.Solver`.
#[pyclass(name = "_Solver", module = "rollwise._core", frozen, subclass)]
pub struct PySolver {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Arc<Solver>,
    start: Position,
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
        let position = PyPosition::extract(self.rules.get(), value)?;
        self.core.check(position.card().state())?;
        Ok(position)
    }

    /// The core, for those who play whole games.
    pub fn whole_game(&self) -> PyResult<&Arc<Solver>> {
        let message = "this solver began mid-game, so it cannot play or judge whole games";
        let covered = self.core.check(State::default());
        covered.map(|()| &self.core).map_err(|_| InvalidValueError::new_err(message))
    }
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (rules, threads = None, *, position = None, memory_limit = None))]
    fn new(
        rules: &Object<'_>,
        threads: Option<&Object<'_>>,
        position: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), PyRules::extract(rules)?);
        let (threads, limit) = (args::threads(threads)?, args::memory_limit(memory_limit)?);
        let (core, start) =
            (rules.get().core.clone(), PyPosition::or_start(rules.get(), position)?);
        let solve = |progress: &_| Solver::from_state(core, start.card().state(), limit, progress);
        let core = Arc::new(job::run(py, "Solving", threads, solve)?);
        Ok(Self { rules, core, start, threads, limit })
    }

    /// The position that solving started from.
    #[getter(position)]
    fn start(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.start }
    }

    /// The expected final total from the starting position: by default, of a whole game.
    #[getter]
    fn expected_score(&self) -> f64 {
        self.core.value(&self.start)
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
        let mut arguments = self.rules.get().__repr__(py)?;
        if self.start != Position::start(self.core.rules()) {
            arguments += &format!(", position={}", self.start(py).__repr__(py)?);
        }
        Ok(format!("rollwise.Solver({arguments})"))
    }
}
