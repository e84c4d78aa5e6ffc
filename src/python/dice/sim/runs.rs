//! `simulate` and `Solver.evaluate`. Their results are classes written in Python.

use std::ops::Range;

use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::policy::{Policy, Scripted};
use crate::base::job::{MemoryLimit, Threads};
use crate::dice::sim::{Losses, Mistake, Results, Run};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job::{self, Watcher};
use crate::python::dice::game::engine::PyGame;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::points::PySolver;

/// The checked arguments that both calls share.
struct Request<'py> {
    rules: Py<PyRules>,
    policy: Object<'py>,
    run: Run,
    numbers: Range<u64>,
}

impl<'py> Request<'py> {
    fn new(
        rules: Py<PyRules>,
        policy: &Object<'py>,
        games: u64,
        first: u64,
        seed: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        if games == 0 {
            return Err(InvalidValueError::new_err("games must be at least 1"));
        }
        let too_large = || InvalidValueError::new_err("first + games must be below 2**64");
        let numbers = first..first.checked_add(games).ok_or_else(too_large)?;
        let run = Run { rules: rules.get().core.clone(), seed: args::seed(seed)?, judge: None };
        Ok(Self { rules, policy: policy.clone(), run, numbers })
    }

    fn games(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    fn play(&self, label: &'static str, threads: Threads, limit: MemoryLimit) -> PyResult<Results> {
        let policy = Policy::extract(&self.rules, &self.policy)?;
        let (run, numbers) = (&self.run, self.numbers.clone());
        let mut results = run.reserve(self.games(), limit)?;
        match policy {
            Policy::Native(bot, seed) => job::run(self.policy.py(), label, threads, |progress| {
                run.simulate(&bot, seed, numbers, &mut results, progress)
            })?,
            Policy::Python(policy) => self.play_scripted(&policy, label, &mut results)?,
        }
        Ok(results)
    }

    fn play_scripted(
        &self,
        policy: &Scripted<'_>,
        label: &'static str,
        results: &mut Results,
    ) -> PyResult<()> {
        let py = self.policy.py();
        let mut watcher = Watcher::new(label);
        let outcome = policy.play(&self.run, self.numbers.clone(), |game| {
            self.run.record(&game, results);
            watcher.tick(py, results.totals.len() as f64 / self.games() as f64)
        });
        watcher.close(py)?;
        outcome
    }

    fn simulation(&self, totals: Vec<i32>, boxes: Vec<i16>) -> PyResult<Object<'py>> {
        let py = self.policy.py();
        let boxes =
            boxes.into_pyarray(py).reshape([totals.len(), Results::width(&self.run.rules)])?;
        let (seed, first) = (self.run.seed.0, self.numbers.start);
        let fields = (&self.rules, &self.policy, seed, first, totals.into_pyarray(py), boxes);
        py.import("rollwise.results.simulation")?.call_method1("Simulation", fields)
    }
}

/// Plays solitaire games with a policy, and returns a `Simulation`.
///
/// A policy is a `Solver`, a `TargetSolver`, a `Bot`, a `BatchPolicy`, or a function from a
/// `Position` to a move. The games are numbers `first`, `first + 1`, ... of the seed, and their
/// dice depend on nothing else. `executor`, any `concurrent.futures.Executor`, plays them in
/// shards, by default on one thread each. Results over `memory_limit` bytes (2 GB) are refused.
///
/// >>> result = rw.simulate(rw.YACHT, rw.Solver(rw.YACHT), games=10_000, seed=1)
/// >>> 165 < result.mean < 169, result.game(0).cards[0].total == int(result.scores[0])
/// (True, True)
#[pyfunction]
#[pyo3(
    signature = (
        rules, policy, games = Given(None), seed = None, threads = None, executor = None, *,
        first = Given(None), memory_limit = None
    ),
    text_signature = "(rules, policy, games=10000, seed=None, threads=None, executor=None, *, first=0, memory_limit=None)"
)]
#[expect(clippy::too_many_arguments)]
pub fn simulate<'py>(
    rules: &Object<'py>,
    policy: &Object<'py>,
    games: Given<'py>,
    seed: Option<&Object<'py>>,
    threads: Option<&Object<'py>>,
    executor: Option<&Object<'py>>,
    first: Given<'py>,
    memory_limit: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let games = games.0.map_or(Ok(10_000), |games| args::whole("games", &games))?;
    let first = first.0.map_or(Ok(0), |first| args::whole("first", &first))?;
    let request = Request::new(PyRules::extract(rules)?, policy, games, first, seed)?;
    let (local_threads, limit) = (args::threads(threads)?, args::memory_limit(memory_limit)?);
    let Some(executor) = executor else {
        let results = request.play("Simulating", local_threads, limit)?;
        return request.simulation(results.totals, results.boxes);
    };
    Policy::extract(&request.rules, policy)?;
    request.run.admit(games, limit)?;
    let arguments = (executor, request.rules, policy, request.run.seed.0, first, games, threads);
    rules.py().import("rollwise.results.shards")?.call_method1("simulate_on", arguments)
}

pub fn evaluate<'py>(
    solver: &PySolver,
    policy: &Object<'py>,
    games: Given<'py>,
    seed: Option<&Object<'py>>,
    threads: Option<&Object<'py>>,
    memory_limit: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let py = policy.py();
    let games = games.0.map_or(Ok(1000), |games| args::whole("games", &games))?;
    let mut request = Request::new(solver.rules.clone_ref(py), policy, games, 0, seed)?;
    request.run.judge = Some(solver.core.clone());
    let (threads, limit) = (solver.threads_or(threads)?, solver.limit_or(memory_limit)?);
    let Results { totals, boxes, losses } = request.play("Evaluating", threads, limit)?;
    let fields = loss_fields(py, &solver.rules, losses)?;
    let arguments = (request.simulation(totals, boxes)?, solver.core.expected_score());
    py.import("rollwise.results.evaluation")?.call_method("Evaluation", arguments, Some(&fields))
}

fn loss_fields<'py>(
    py: Python<'py>,
    rules: &Py<PyRules>,
    losses: Losses,
) -> PyResult<Bound<'py, PyDict>> {
    let (core, games) = (&rules.get().core, losses.by_game.len() as f64);
    let by_number = |sums: &[f64], numbers: &mut dyn Iterator<Item = usize>| {
        let means = numbers.zip(sums).map(|(number, sum)| (number, sum / games));
        pyo3::types::IntoPyDict::into_py_dict(means, py)
    };
    let by_box = core.boxes().iter().map(|id| (id, losses.by_box[id.index()] / games));
    let class = py.import("rollwise.results.evaluation")?.getattr("Mistake")?;
    let mistake = |mistake: &Mistake| {
        let position = PyPosition { rules: rules.clone_ref(py), core: mistake.position };
        let [played, best] =
            [mistake.played, mistake.best].map(|m| moves::object(py, rules.get(), m));
        class.call1((mistake.game, position, played?, best?, mistake.loss))
    };
    let fields = PyDict::new(py);
    fields.set_item("by_round", by_number(&losses.by_round, &mut (1..=core.boxes().len()))?)?;
    let rolls = &mut (0..core.rolls().into());
    fields.set_item("by_rolls_left", by_number(&losses.by_rolls_left, rolls)?)?;
    fields.set_item("by_box", rules.get().by_name(py, by_box)?)?;
    fields.set_item("accuracy", losses.best_moves as f64 / losses.decisions as f64)?;
    fields.set_item("mistakes", losses.worst.iter().map(mistake).collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("losses", losses.by_game.into_pyarray(py))?;
    Ok(fields)
}

/// Plays one game of a seed again, keeping its history.
#[pyfunction]
#[pyo3(name = "_replay")]
pub fn replay(
    rules: &Object<'_>,
    policy: &Object<'_>,
    seed: &Object<'_>,
    number: u64,
) -> PyResult<Option<PyGame>> {
    let request = Request::new(PyRules::extract(rules)?, policy, 1, number, Some(seed))?;
    let mut played = None;
    match Policy::extract(&request.rules, policy)? {
        Policy::Native(bot, seed) => played = Some(request.run.play(&bot, seed, number)),
        Policy::Python(policy) => policy.play(&request.run, request.numbers, |game| {
            played = Some(game);
            Ok(())
        })?,
    }
    played.map(|game| PyGame::wrap(rules.py(), game)).transpose()
}
