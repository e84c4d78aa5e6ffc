//! The games behind `match`, as arrays.

use numpy::prelude::*;
use pyo3::prelude::*;

use super::arrays::Matrix;
use super::policy::{self, Policy};
use super::scripted::Numbered;
use super::series::game_numbers;
use crate::dice::game::MAX_PLAYERS;
use crate::dice::sim::{Match, MatchResults};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job::{self, Watcher};
use crate::python::dice::game::engine::PyGame;
use crate::python::dice::game::typed;
use crate::python::dice::rules::PyRules;

const LABEL: &str = "Playing the match";

/// Who meets whom, under which rules and dice.
#[pyclass(name = "_Match", module = "rollwise._core", frozen)]
pub struct PyMatch {
    #[pyo3(get)]
    rules: Py<PyRules>,
    #[pyo3(get)]
    policies: Vec<Py<PyAny>>,
    core: Match,
}

impl PyMatch {
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Vec<Policy<'py>>> {
        self.policies.iter().map(|policy| Policy::extract(&self.rules, policy.bind(py))).collect()
    }
}

#[pymethods]
impl PyMatch {
    #[new]
    fn new(
        rules: &Object<'_>,
        policies: &Object<'_>,
        names: &Object<'_>,
        seed: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), PyRules::extract(rules)?);
        let policies = args::ordered_items("policies", policies, MAX_PLAYERS)?;
        if policies.len() < 2 {
            let message = "a match needs two policies or more; simulate plays one alone";
            return Err(InvalidValueError::new_err(message));
        }
        let names = typed::player_names(names)?;
        if names.len() != policies.len() {
            return Err(InvalidValueError::new_err("give a name for each policy"));
        }
        let core = Match::new(rules.get().core.clone(), names, args::seed(seed)?)?;
        let this =
            Self { rules, policies: policies.into_iter().map(Bound::unbind).collect(), core };
        this.players(py).map(|_| this)
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        self.core.names().to_vec()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.core.seed().0
    }

    /// `first` and `games`, once all the arguments of `play` have been checked.
    fn admit(
        &self,
        first: &Object<'_>,
        games: &Object<'_>,
        threads: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
    ) -> PyResult<(u64, u64)> {
        let numbers = game_numbers(games, first)?;
        args::threads(threads)?;
        self.core.admit(numbers.end - numbers.start, args::memory_limit(memory_limit)?)?;
        Ok((numbers.start, numbers.end - numbers.start))
    }

    /// Each policy's total and whether it won, in a row for each game.
    fn play<'py>(
        &self,
        first: &Object<'py>,
        games: &Object<'py>,
        threads: Option<&Object<'py>>,
        memory_limit: Option<&Object<'py>>,
    ) -> PyResult<(Matrix<'py, i32>, Matrix<'py, bool>)> {
        let (py, core, numbers) = (first.py(), &self.core, game_numbers(games, first)?);
        let (first, games, policies) =
            (numbers.start, numbers.end - numbers.start, self.players(py)?);
        let mut results = core.reserve(games, args::memory_limit(memory_limit)?)?;
        if let Some(bots) = policies.iter().map(Policy::native).collect::<Option<Vec<_>>>() {
            job::run(py, LABEL, args::threads(threads)?, |progress| {
                core.simulate(&bots, numbers, &mut results, progress)
            })?;
        } else {
            let mut watcher = Watcher::new(LABEL);
            let (start, seated) = (|n| core.start(n), |n, seat| core.policy(n, seat));
            let outcome =
                policy::play(&policies, numbers, start, seated, |Numbered { number, game }| {
                    core.record(number, &game, &mut results);
                    watcher.tick(py, (number - first) as f64 / games as f64)
                });
            watcher.close(py).and(outcome)?;
        }
        let (MatchResults { totals, won }, shape) = (results, [games as usize, policies.len()]);
        Ok((totals.into_pyarray(py).reshape(shape)?, won.into_pyarray(py).reshape(shape)?))
    }

    fn replay(&self, py: Python<'_>, number: u64) -> PyResult<PyGame> {
        let seated = |seat| self.core.policy(number, seat);
        PyGame::wrap(
            py,
            policy::replay(&self.players(py)?, number, self.core.start(number), seated)?,
        )
    }
}
