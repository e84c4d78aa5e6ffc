//! Policies that are written in Python, and run on the calling thread.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::prelude::*;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::arrays;
use crate::dice::game::{Game, Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::Rules;
use crate::dice::sim::{Encoding, Seat};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;

const DEFAULT_BATCH: u64 = 4096;
const MAX_BATCH: u64 = 16_384;

/// A game with the number by which its series, match or environment knows it.
pub struct Numbered {
    pub number: u64,
    pub game: Game,
}

/// A policy that decides for many games at once, such as a neural network.
///
/// `function(observations, masks)` gets a row for each of up to `size` games, as `Encoding`
/// writes them, and returns an integer action for each row. With `table`, the observations hold
/// every player's card, as in an environment with an opponent.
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
    #[pyo3(get)]
    table: bool,
    /// That of the rules last played. An environment asks for it at every step.
    encoding: Mutex<Option<Arc<Encoding>>>,
}

impl PyBatchPolicy {
    fn encoding(&self, rules: &Arc<Rules>) -> Arc<Encoding> {
        let mut last = self.encoding.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|encoding| !Arc::ptr_eq(encoding.rules(), rules));
        last.get_or_insert_with(|| Arc::new(Encoding::new(rules.clone()))).clone()
    }
}

#[pymethods]
impl PyBatchPolicy {
    #[new]
    #[pyo3(signature = (function, size = None, table = false), text_signature = "(function, size=4096, table=False)")]
    fn new(function: &Object<'_>, size: Option<&Object<'_>>, table: bool) -> PyResult<Self> {
        let size = size.map_or(Ok(DEFAULT_BATCH), |size| args::whole("size", size))?;
        if !(1..=MAX_BATCH).contains(&size) {
            let message = format!("size must be from 1 to {MAX_BATCH}, not {size}");
            return Err(InvalidValueError::new_err(message));
        }
        Ok(Self { function: callable(function)?, size, table, encoding: Mutex::default() })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (function, table) =
            (self.function.bind(py).repr()?, if self.table { ", table=True" } else { "" });
        Ok(format!("rollwise.BatchPolicy({function}, size={}{table})", self.size))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.function)
    }
}

/// A policy that sees the other players' cards.
///
/// `function(table)` gets a list of positions, the mover's and then the others' in order of play,
/// and returns a move.
///
/// >>> def keep_rolling_if_behind(table):
/// ...     behind = table[0].card.total < table[1].card.total
/// ...     return table[0].legal_moves()[-1 if behind else 0]
/// >>> rw.match(rw.YACHT, [rw.TablePolicy(keep_rolling_if_behind), rw.Bot.random()], 10).games
/// 10
#[pyclass(name = "TablePolicy", module = "rollwise", frozen)]
pub struct PyTablePolicy {
    #[pyo3(get)]
    function: Py<PyAny>,
}

#[pymethods]
impl PyTablePolicy {
    #[new]
    fn new(function: &Object<'_>) -> PyResult<Self> {
        Ok(Self { function: callable(function)? })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("rollwise.TablePolicy({})", self.function.bind(py).repr()?))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.function)
    }
}

fn callable(function: &Object<'_>) -> PyResult<Py<PyAny>> {
    let checked = function.is_callable().then(|| function.clone().unbind());
    checked.ok_or_else(|| args::wrong_type("function", "callable", function))
}

pub struct Scripted<'py> {
    rules: Py<PyRules>,
    function: Object<'py>,
    sees_table: bool,
    /// How many games it takes at once and how they are written, if it takes arrays.
    batch: Option<(u64, Arc<Encoding>)>,
}

impl<'py> Scripted<'py> {
    pub fn extract(rules: &Py<PyRules>, value: &Object<'py>) -> Option<Self> {
        let py = value.py();
        let (function, sees_table, batch) = if let Ok(policy) = value.cast::<PyBatchPolicy>() {
            let PyBatchPolicy { function, size, table, .. } = policy.get();
            (function.bind(py), *table, Some((*size, policy.get().encoding(&rules.get().core))))
        } else if let Ok(policy) = value.cast::<PyTablePolicy>() {
            (policy.get().function.bind(py), true, None)
        } else {
            (value.is_callable().then_some(value)?, false, None)
        };
        Some(Self { rules: rules.clone_ref(py), function: function.clone(), sees_table, batch })
    }

    pub fn batch(&self) -> u64 {
        self.batch.as_ref().map_or(1, |(size, _)| *size)
    }

    /// Makes one move in each game, after the turn's first roll, in which there is no choice.
    pub fn advance(&self, games: &mut [&mut Numbered]) -> PyResult<()> {
        for at in games.iter_mut().filter(|at| at.game.position().dice().is_none()) {
            at.game.play(Move::Keep(Combo::EMPTY))?;
        }
        match &self.batch {
            Some((size, encoding)) => {
                games.chunks_mut(*size as usize).try_for_each(|games| self.ask_all(encoding, games))
            }
            None => games.iter_mut().try_for_each(|at| self.ask(at)),
        }
    }

    #[inline]
    fn ask(&self, at: &mut Numbered) -> PyResult<()> {
        let answer = if self.sees_table {
            self.function.call1((Vec::from_iter(at.game.table().map(|seen| self.position(seen))),))
        } else {
            self.function.call1((self.position(at.game.position()),))
        };
        let answer = answer.map_err(|error| self.raised(error, self.place(at)))?;
        let chosen = moves::extract(at.game.rules(), &answer);
        self.apply(at, chosen, || Ok(answer.repr()?.to_string()))
    }

    fn ask_all(&self, encoding: &Encoding, games: &mut [&mut Numbered]) -> PyResult<()> {
        let (py, players) = (self.function.py(), games[0].game.players().len());
        let turns: Vec<_> = games.iter().map(|at| at.game.position().turn()).collect();
        let observations = if self.sees_table {
            arrays::rows(py, encoding.table_features(players), games, |at, row| {
                let seats = at.game.table().map(|seen| Seat { card: *seen.card(), is_out: false });
                encoding.observe_table(at.game.position().turn(), seats, row);
            })
        } else {
            arrays::rows(py, encoding.features(), &turns, |&turn, row| encoding.observe(turn, row))
        };
        let masks =
            arrays::rows(py, encoding.actions(), &turns, |&turn, row| encoding.mask(turn, row));
        let answer = self.function.call1((observations?, masks?));
        let numbers = answer.and_then(|answer| arrays::action_numbers(&answer, games.len()));
        let numbers = numbers.map_err(|error| {
            let batch = |first| format!("a batch of {}, starting with {first}", games.len());
            self.raised(error, self.place(games[0]).map(batch))
        })?;
        for ((at, turn), number) in games.iter_mut().zip(turns).zip(numbers.to_vec()?) {
            let chosen = encoding.action(number).map(|action| encoding.decode(turn.roll, action));
            self.apply(at, chosen.map_err(PyErr::from), || Ok(format!("action {number}")))?;
        }
        py.check_signals()
    }

    /// Plays the policy's answer, or says where it went wrong, with the error's own class.
    #[inline]
    fn apply(
        &self,
        at: &mut Numbered,
        chosen: PyResult<Move>,
        answer: impl FnOnce() -> PyResult<String>,
    ) -> PyResult<()> {
        let Err(error) = chosen.and_then(|chosen| Ok(at.game.play(chosen)?)) else { return Ok(()) };
        let (py, answer, place) = (self.function.py(), answer()?, self.place(at)?);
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
    fn position(&self, position: &Position) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(self.function.py()), core: *position }
    }

    fn place(&self, Numbered { number, game }: &Numbered) -> PyResult<String> {
        let position = self.position(game.position()).__repr__(self.function.py())?;
        Ok(format!("game {number} of seed {}, at {position}", game.seed().0))
    }
}
