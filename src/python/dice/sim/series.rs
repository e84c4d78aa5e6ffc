//! The games behind `simulate` and `Solver.evaluate`, as arrays.

use std::ops::Range;

use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{self, Matrix, Vector};
use super::policy::{self, Native, Policy};
use super::scripted::Numbered;
use crate::base::job::Threads;
use crate::dice::game::Turn;
use crate::dice::sim::{Losses, Mistake, Series, Sheet};
use crate::dice::solve::Decision;
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job::{self, Watcher};
use crate::python::dice::game::engine::PyGame;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::points::PySolver;

/// The totals, the cards and, if there is a judge, the fields of an `Evaluation`.
type Played<'py> = (Vector<'py, i32>, Matrix<'py, i16>, Option<Bound<'py, PyDict>>);

/// The arguments `games` and `first`.
pub fn game_numbers(games: &Object<'_>, first: &Object<'_>) -> PyResult<Range<u64>> {
    let (games, first): (u64, u64) = (args::whole("games", games)?, args::whole("first", first)?);
    if games == 0 {
        return Err(InvalidValueError::new_err("games must be at least 1"));
    }
    let too_large = || InvalidValueError::new_err("first + games must be below 2**64");
    Ok(first..first.checked_add(games).ok_or_else(too_large)?)
}

/// Checked arguments, ready to be played here or cut into shards.
#[pyclass(name = "_Series", module = "rollwise._core", frozen)]
pub struct PySeries {
    #[pyo3(get)]
    rules: Py<PyRules>,
    #[pyo3(get)]
    policy: Py<PyAny>,
    series: Series,
    numbers: Range<u64>,
    threads: Threads,
}

#[pymethods]
impl PySeries {
    #[new]
    #[pyo3(signature = (rules, policy, games, first, seed, threads = None, memory_limit = None, judge = None))]
    #[expect(clippy::too_many_arguments, reason = "they are those of `simulate`")]
    fn new(
        rules: &Object<'_>,
        policy: &Object<'_>,
        games: &Object<'_>,
        first: &Object<'_>,
        seed: Option<&Object<'_>>,
        threads: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
        judge: Option<&PySolver>,
    ) -> PyResult<Self> {
        let rules = PyRules::extract(rules)?;
        let numbers = game_numbers(games, first)?;
        let (threads, limit) = match judge {
            Some(judge) => (judge.threads_or(threads)?, judge.limit_or(memory_limit)?),
            None => (args::threads(threads)?, args::memory_limit(memory_limit)?),
        };
        let judge = judge.map(PySolver::whole_game).transpose()?.cloned();
        let series = Series { rules: rules.get().core.clone(), seed: args::seed(seed)?, judge };
        Policy::extract(&rules, policy)?;
        series.admit(numbers.end - numbers.start, limit)?;
        Ok(Self { rules, policy: policy.clone().unbind(), series, numbers, threads })
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.series.seed.0
    }

    #[getter]
    fn first(&self) -> u64 {
        self.numbers.start
    }

    #[getter]
    fn games(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// How many columns the cards have.
    #[getter]
    fn width(&self) -> usize {
        Sheet::width(&self.series.rules)
    }

    fn play<'py>(&self, py: Python<'py>) -> PyResult<Played<'py>> {
        let (series, numbers) = (&self.series, self.numbers.clone());
        let label = if series.judge.is_some() { "Evaluating" } else { "Simulating" };
        // NumPy asks for huge pages, which spare most page faults.
        let games = self.games() as usize;
        let (totals, columns) =
            (arrays::empty(py, [games])?, arrays::empty(py, [self.width(), games])?);
        let (mut total_items, mut column_items) =
            (totals.try_readwrite()?, columns.try_readwrite()?);
        let mut sheet = Sheet::new(total_items.as_slice_mut()?, column_items.as_slice_mut()?);
        let losses = match Policy::extract(&self.rules, self.policy.bind(py))? {
            Policy::Native(Native { bot, .. }) => job::run(py, label, self.threads, |progress| {
                series.simulate(&bot, numbers, sheet, progress)
            })?,
            policy => {
                let (mut watcher, mut losses) = (Watcher::new(label), Losses::default());
                let finished = |Numbered { number, game }| {
                    let row = (number - self.first()) as usize;
                    series.record(&game, &mut sheet, row, &mut losses);
                    watcher.tick(py, (row + 1) as f64 / games as f64)
                };
                let outcome =
                    policy::play(&[policy], numbers, |n| series.start(n), |_, _| 0, finished);
                watcher.close(py).and(outcome).map(|()| losses)?
            }
        };
        let losses = series.judge.as_ref().map(|_| loss_fields(py, &self.rules, losses));
        Ok((totals, columns.transpose()?, losses.transpose()?))
    }

    /// The first game, with its history.
    fn replay(&self, py: Python<'_>) -> PyResult<PyGame> {
        let (policy, first) = (Policy::extract(&self.rules, self.policy.bind(py))?, self.first());
        PyGame::wrap(py, policy::replay(&[policy], first, self.series.start(first), |_| 0)?)
    }
}

fn loss_fields<'py>(
    py: Python<'py>,
    rules: &Py<PyRules>,
    mut losses: Losses,
) -> PyResult<Bound<'py, PyDict>> {
    let (core, games) = (&rules.get().core, losses.by_game.len() as f64);
    let by_number = |sums: &[f64], numbers: &mut dyn Iterator<Item = usize>| {
        let means = numbers.zip(sums).map(|(number, sum)| (number, sum / games));
        pyo3::types::IntoPyDict::into_py_dict(means, py)
    };
    let by_box = core.boxes().iter().map(|id| (id, losses.by_box[id.index()] / games));
    let mistake = |mistake: &Mistake| {
        let position = PyPosition { rules: rules.clone_ref(py), core: mistake.position };
        let Decision { played, best, loss } = mistake.decision;
        let [played, best] = [played, best].map(|chosen| moves::object(py, rules.get(), chosen));
        Ok((mistake.game, position, played?, best?, loss))
    };
    let fields = PyDict::new(py);
    fields.set_item("by_round", by_number(&losses.by_round, &mut (1..=core.boxes().len()))?)?;
    losses.by_rolls_left.resize(Turn::most_rolls(core).into(), 0.0);
    let rolls = &mut (0..);
    fields.set_item("by_rolls_left", by_number(&losses.by_rolls_left, rolls)?)?;
    fields.set_item("by_box", rules.get().by_name(py, by_box)?)?;
    fields.set_item("accuracy", losses.best_moves as f64 / losses.decisions as f64)?;
    fields.set_item("mistakes", losses.worst.iter().map(mistake).collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("losses", losses.by_game.into_pyarray(py))?;
    Ok(fields)
}
