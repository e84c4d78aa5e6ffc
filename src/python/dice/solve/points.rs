use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::base::job::{MemoryLimit, Threads};
use crate::dice::game::{MoveError, Position};
use crate::dice::solve::Solver;
use crate::python::Reduced;
use crate::python::base::args::{self, Object};
use crate::python::base::job;
use crate::python::dice::analysis::{self, PyDistribution};
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::sim;
use crate::python::dice::solve::advice::PyAdvice;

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
    pub threads: Threads,
    limit: MemoryLimit,
    /// The whole game's, kept because every review's percentile needs it.
    distribution: PyOnceLock<Py<PyDistribution>>,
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
        Ok(Self { rules, core: Arc::new(core), threads, limit, distribution: PyOnceLock::new() })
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
    /// fewer kept dice before more, and lower dice before higher.
    fn best<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        let best = self.core.best(PyPosition::extract(self.rules.get(), position)?);
        moves::object(position.py(), self.rules.get(), best.ok_or(MoveError::GameOver)?.chosen)
    }

    /// Every legal move, best first, each with `.move`, `.expected_score` and `.loss`.
    fn advise(&self, position: &Object<'_>) -> PyResult<PyAdvice> {
        let rules = self.rules.clone_ref(position.py());
        let position = *PyPosition::extract(rules.get(), position)?;
        Ok(PyAdvice { choices: self.core.advise(&position), rules, position, chances: None })
    }

    /// The exact distribution of the final total, from the start of a game or from a position.
    #[pyo3(signature = (position = None, *, memory_limit = None))]
    fn distribution(
        &self,
        py: Python<'_>,
        position: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
    ) -> PyResult<Py<PyDistribution>> {
        let position = PyPosition::or_start(self.rules.get(), position)?;
        let limit = self.limit_or(memory_limit)?;
        let whole_game = position == Position::start(self.core.rules());
        if let Some(known) = self.distribution.get(py).filter(|_| whole_game) {
            return Ok(known.clone_ref(py));
        }
        let work = |progress: &_| self.core.distribution(&position, limit, progress);
        let core = job::run(py, "Finding the distribution", self.threads, work)?;
        let found =
            Py::new(py, PyDistribution { rules: self.rules.clone_ref(py), position, core })?;
        if whole_game {
            self.distribution.get_or_init(py, || found.clone_ref(py));
        }
        Ok(found)
    }

    /// A `Review` for each player of a game, finished or not: luck, points lost, and mistakes.
    fn review<'py>(slf: &Bound<'py, Self>, game: &Object<'py>) -> PyResult<Object<'py>> {
        analysis::review(slf, game)
    }

    /// Why the best move beats `move`: how much more each box and bonus can expect after it.
    ///
    /// The values add up to the move's loss. Early in a game this takes a few solves' time.
    ///
    /// >>> position = rw.Position(rw.YACHT, dice=[6, 6, 6, 6, 1])
    /// >>> shares = rw.Solver(rw.YACHT).explain(position, rw.Score("ones"))
    /// >>> max(shares, key=shares.get)
    /// 'yacht'
    #[pyo3(signature = (position, r#move, *, memory_limit = None))]
    fn explain<'py>(
        &self,
        position: &Object<'py>,
        r#move: &Object<'py>,
        memory_limit: Option<&Object<'py>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        analysis::explain(
            self,
            PyPosition::extract(self.rules.get(), position)?,
            r#move,
            memory_limit,
        )
    }

    /// Each player's chance to win or tie from here, if all play for expected score.
    ///
    /// Each is a float that also has `.win` (alone) and `.tie`.
    ///
    /// >>> [round(chance, 3) for chance in rw.Solver(rw.YACHT).win_chances(rw.Game(rw.YACHT, 2))]
    /// [0.504, 0.504]
    #[pyo3(signature = (game, *, memory_limit = None))]
    fn win_chances<'py>(
        &self,
        game: &Object<'py>,
        memory_limit: Option<&Object<'py>>,
    ) -> PyResult<Vec<Object<'py>>> {
        analysis::win_chances(self, game, memory_limit)
    }

    /// The expected points still to come after each action, a row for each position.
    ///
    /// `positions` is a list of `Position`s or an array of observations. The columns are the
    /// actions of `Encoding`; illegal ones hold -inf.
    ///
    /// >>> position = rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6])
    /// >>> bin(rw.Solver(rw.YACHT).advise_many([position])[0].argmax())
    /// '0b11100'
    #[pyo3(signature = (positions, threads = None))]
    fn advise_many<'py>(
        &self,
        positions: &Object<'py>,
        threads: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        sim::advise_many(self, positions, threads).map(Bound::into_any)
    }

    /// Estimates a policy's mean as the optimum minus the exact losses of its moves.
    ///
    /// This is unbiased, and far more precise than averaging the scores of a good policy.
    /// The result, an `Evaluation`, also says where the points were lost.
    ///
    /// >>> solver = rw.Solver(rw.YACHT)
    /// >>> evaluation = solver.evaluate(rw.Bot.human(solver, skill=0.8), games=100, seed=1)
    /// >>> 165 < evaluation.mean < solver.expected_score, evaluation.stderr < 0.1
    /// (True, True)
    #[pyo3(
        signature = (policy, games = args::Given(None), seed = None, threads = None, *, memory_limit = None),
        text_signature = "($self, policy, games=1000, seed=None, threads=None, *, memory_limit=None)"
    )]
    fn evaluate<'py>(
        &self,
        policy: &Object<'py>,
        games: args::Given<'py>,
        seed: Option<&Object<'py>>,
        threads: Option<&Object<'py>>,
        memory_limit: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        sim::evaluate(self, policy, games, seed, threads, memory_limit)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("rollwise.Solver({})", self.rules.get().__repr__(py)?))
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __deepcopy__(slf: Py<Self>, _memo: &Object<'_>) -> Py<Self> {
        slf
    }

    /// A solver travels as its rules, and is solved once in each process where it arrives.
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Object<'py>, u64, Py<PyRules>)> {
        let solved = slf.py().import("rollwise.results.solved")?.getattr("solved")?;
        Ok((
            solved,
            (slf.get_type().into_any(), slf.get().limit.0, slf.get().rules.clone_ref(slf.py())),
        ))
    }
}
