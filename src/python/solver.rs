use std::sync::Arc;

use pyo3::prelude::*;

use super::advice::PyAdvice;
use super::args::{self, Object};
use super::position::PyPosition;
use super::rules::PyRules;
use super::{Reduced, job, moves};
use crate::game::MoveError;
use crate::solver::Solver;

/// Optimal play for the highest expected total. Making one solves the whole game, exactly.
///
/// `threads` defaults to all cores and never changes a result. Rules that would need more than
/// `memory_limit` bytes (2 GB by default) are refused. A solver can be shared between threads.
///
/// >>> solver = rw.Solver(rw.YACHT)
/// >>> round(solver.expected_score, 4)
/// 166.9551
/// >>> solver.best(rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6]))
/// Keep([6, 6, 6])
#[pyclass(name = "Solver", module = "rollwise", frozen)]
pub struct PySolver {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Arc<Solver>,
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
        Ok(Self { rules, core: Arc::new(core) })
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

    /// The expected final total from a position, the points on the card included.
    fn value(&self, position: &Object<'_>) -> PyResult<f64> {
        Ok(self.core.value(PyPosition::extract(self.rules.get(), position)?))
    }

    /// The best move. Of moves that tie: scoring before rolling, an earlier box before a later,
    /// more kept dice before fewer, and higher dice before lower.
    fn best<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        let best = self.core.best(PyPosition::extract(self.rules.get(), position)?);
        moves::object(position.py(), self.rules.get(), best.ok_or(MoveError::GameOver)?.chosen)
    }

    /// Every legal move, best first, each with `.move`, `.expected_score` and `.loss`.
    fn advise(&self, position: &Object<'_>) -> PyResult<PyAdvice> {
        let rules = self.rules.clone_ref(position.py());
        let position = *PyPosition::extract(rules.get(), position)?;
        Ok(PyAdvice { choices: self.core.advise(&position), rules, position })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("rollwise.Solver({})", self.rules.get().__repr__(py)?))
    }

    /// A solver travels as its rules, and is solved again on arrival.
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Py<PyRules>,)> {
        Ok((slf.get_type().into_any(), (slf.get().rules.clone_ref(slf.py()),)))
    }
}
