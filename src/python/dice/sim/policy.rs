//! What may be passed as a policy, and playing the kinds that are written in Python.

use std::ops::Range;

use numpy::prelude::*;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::arrays;
use super::bot::PyBot;
use crate::base::Seed;
use crate::dice::game::{Game, Move};
use crate::dice::sim::{Bot, Encoding, Run, View};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::points::PySolver;
use crate::python::dice::solve::target::PyTargetSolver;

const DEFAULT_BATCH: u64 = 4096;
const MAX_BATCH: u64 = 16_384;

/// A policy that decides for many games at once, such as a neural network.
///
/// `function(observations, masks)` gets a row for each of up to `size` games, as `Encoding`
/// writes them, and returns an integer action for each row.
///
/// >>> first_legal = rw.BatchPolicy(lambda observations, masks: masks.argmax(axis=1))
/// >>> len(rw.simulate(rw.YACHT, first_legal, games=5000, seed=1).scores)
/// 5000
#[pyclass(name = "BatchPolicy", module = "rollwise", frozen)]
pub struct PyBatchPolicy {
    #[pyo3(get)]
    function: Py<PyAny>,
    #[pyo3(get)]
    size: u64,
}

#[pymethods]
impl PyBatchPolicy {
    #[new]
    #[pyo3(signature = (function, size = None), text_signature = "(function, size=4096)")]
    fn new(function: &Object<'_>, size: Option<&Object<'_>>) -> PyResult<Self> {
        if !function.is_callable() {
            return Err(args::wrong_type("function", "callable", function));
        }
        let size = size.map_or(Ok(DEFAULT_BATCH), |size| args::whole("size", size))?;
        if !(1..=MAX_BATCH).contains(&size) {
            let message = format!("size must be from 1 to {MAX_BATCH}, not {size}");
            return Err(InvalidValueError::new_err(message));
        }
        Ok(Self { function: function.clone().unbind(), size })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("rollwise.BatchPolicy({}, size={})", self.function.bind(py).repr()?, self.size))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.function)
    }
}

pub enum Policy<'py> {
    /// A bot and its own seed.
    Native(Bot, Seed),
    Python(Scripted<'py>),
}

impl<'py> Policy<'py> {
    /// A `policy` argument, which must be able to play under `rules`.
    pub fn extract(rules: &Py<PyRules>, value: &Object<'py>) -> PyResult<Self> {
        let py = value.py();
        let check = |theirs: &Py<PyRules>| rules.get().check_same(py, "this policy", theirs.get());
        let scripted = |function: &Object<'py>, batch| {
            Self::Python(Scripted { rules: rules.clone_ref(py), function: function.clone(), batch })
        };
        if let Ok(solver) = value.cast::<PySolver>() {
            check(&solver.get().rules)?;
            Ok(Self::Native(Bot::Optimal(solver.get().whole_game()?.clone()), Seed(0)))
        } else if let Ok(solver) = value.cast::<PyTargetSolver>() {
            check(&solver.get().rules)?;
            if !solver.get().start.card().state().filled.is_empty() {
                let message = "this target solver began mid-game, so it cannot play whole games";
                return Err(InvalidValueError::new_err(message));
            }
            Ok(Self::Native(Bot::Target(solver.get().core.clone()), Seed(0)))
        } else if let Ok(bot) = value.cast::<PyBot>() {
            Ok(Self::Native(
                bot.get().core(py, rules.get(), None)?,
                bot.get().seed.unwrap_or(Seed(0)),
            ))
        } else if let Ok(batch) = value.cast::<PyBatchPolicy>() {
            Ok(scripted(batch.get().function.bind(py), Some(batch.get().size)))
        } else if value.is_callable() {
            Ok(scripted(value, None))
        } else {
            let expected = "a solver, a Bot, a BatchPolicy or a function from a Position to a move";
            Err(args::wrong_type("policy", expected, value))
        }
    }
}

/// A policy written in Python, which runs on the calling thread.
pub struct Scripted<'py> {
    rules: Py<PyRules>,
    function: Object<'py>,
    /// How many games it takes at once, if it takes arrays.
    batch: Option<u64>,
}

impl Scripted<'_> {
    /// Plays the games with these numbers, and hands them to `finished` in order.
    pub fn play(
        &self,
        run: &Run,
        numbers: Range<u64>,
        mut finished: impl FnMut(Game) -> PyResult<()>,
    ) -> PyResult<()> {
        let Some(size) = self.batch else {
            return numbers.into_iter().try_for_each(|n| finished(self.play_one(run.start(n))?));
        };
        let encoding = Encoding::new(run.rules.clone());
        for numbers in Run::pieces(numbers, size) {
            let mut games: Vec<_> = numbers.map(|number| run.start(number)).collect();
            let mut playing: Vec<_> = games.iter_mut().collect();
            while !playing.is_empty() {
                self.step_all(&encoding, &mut playing)?;
                playing.retain(|game| !game.is_over());
            }
            games.into_iter().try_for_each(&mut finished)?;
        }
        Ok(())
    }

    fn play_one(&self, mut game: Game) -> PyResult<Game> {
        while !game.is_over() {
            let answer = self.function.call1((self.position(&game),));
            let answer = answer.map_err(|error| self.raised(error, self.place(&game)))?;
            let chosen = moves::extract(game.rules(), &answer);
            self.apply(&mut game, chosen, || Ok(answer.repr()?.to_string()))?;
        }
        Ok(game)
    }

    fn step_all(&self, encoding: &Encoding, games: &mut [&mut Game]) -> PyResult<()> {
        let py = self.function.py();
        let views: Vec<_> = games.iter().map(|game| View::from(game.position())).collect();
        let observations = arrays::observations(py, encoding, views.iter().copied())?;
        let masks = arrays::masks(py, encoding, views.iter().copied())?;
        let answer = self.function.call1((observations, masks));
        let numbers = answer.and_then(|answer| arrays::action_numbers(&answer, games.len()));
        let numbers = numbers.map_err(|error| {
            let batch = |first| format!("a batch of {}, starting with {first}", games.len());
            self.raised(error, self.place(games[0]).map(batch))
        })?;
        for ((game, view), number) in games.iter_mut().zip(views).zip(numbers.to_vec()?) {
            let chosen = encoding.action(number).map(|action| encoding.decode(view.roll, action));
            self.apply(game, chosen.map_err(PyErr::from), || Ok(format!("action {number}")))?;
        }
        py.check_signals()
    }

    /// Plays the policy's answer, or says where it went wrong, with the error's own class.
    #[inline]
    fn apply(
        &self,
        game: &mut Game,
        chosen: PyResult<Move>,
        answer: impl FnOnce() -> PyResult<String>,
    ) -> PyResult<()> {
        let Err(error) = chosen.and_then(|chosen| Ok(game.play(chosen)?)) else {
            Run::open_turn(game);
            return Ok(());
        };
        let (py, answer, place) = (self.function.py(), answer()?, self.place(game)?);
        let message = format!("{}; the policy chose {answer} in {place}", error.value(py));
        Err(PyErr::from_type(error.get_type(py), message))
    }

    /// The policy's own exception, with a note of where it was raised.
    fn raised(&self, error: PyErr, place: PyResult<String>) -> PyErr {
        let py = self.function.py();
        if !error.is_instance_of::<PyException>(py) {
            return error;
        }
        let noted =
            place.and_then(|place| error.add_note(py, format!("The policy failed in {place}")));
        noted.err().unwrap_or(error)
    }

    #[inline]
    fn position(&self, game: &Game) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(self.function.py()), core: *game.position() }
    }

    fn place(&self, game: &Game) -> PyResult<String> {
        let position = self.position(game).__repr__(self.function.py())?;
        Ok(format!("game {} of seed {}, at {position}", game.number(), game.seed().0))
    }
}
