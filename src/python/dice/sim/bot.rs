//! `Bot`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::base::Seed;
use crate::dice::game::MoveError;
use crate::dice::sim::{Bot, Skill, SkillError, Style};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::raise_as;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::points::PySolver;

raise_as!(InvalidValueError: SkillError);

/// A computer player: call it with a position to get its move.
///
/// A bot never touches the dice. Called directly, it makes the same run of choices for the same
/// `seed`. In `simulate`, its choices follow from the run's seed, the game's number and its own
/// seed, if it has one.
///
/// >>> bot = rw.Bot.greedy()
/// >>> bot(rw.Position(rw.YAHTZEE, dice=[2, 3, 4, 5, 6]))
/// Score('large straight')
#[pyclass(name = "Bot", module = "rollwise", frozen)]
pub struct PyBot {
    kind: Kind,
    seed: Option<Seed>,
    calls: AtomicU64,
}

enum Kind {
    Greedy,
    Random,
    Human(Py<PySolver>, Skill),
}

impl PyBot {
    fn new(kind: Kind, seed: Option<&Object<'_>>) -> PyResult<Self> {
        let seed = seed.map(|seed| args::whole("seed", seed).map(Seed)).transpose()?;
        Ok(Self { kind, seed, calls: AtomicU64::new(0) })
    }

    /// This bot under `rules`, if it can play them.
    pub fn core(&self, py: Python<'_>, rules: &PyRules) -> PyResult<Bot> {
        let style = match &self.kind {
            Kind::Greedy => Style::Optimal(rules.greedy_solver().clone()),
            Kind::Random => Style::Random,
            Kind::Human(solver, skill) => {
                rules.check_same(py, "this bot", solver.get().rules.get())?;
                Style::human(solver.get().core.clone(), *skill)
            }
        };
        Ok(Bot { style, seed: self.seed.unwrap_or(Seed(0)) })
    }

    /// The constructor that made this bot, and its arguments.
    fn recipe<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyTuple>)> {
        let seed = self.seed.map(|seed| seed.0);
        Ok(match &self.kind {
            Kind::Greedy => ("greedy", PyTuple::empty(py)),
            Kind::Random => ("random", (seed,).into_pyobject(py)?),
            Kind::Human(solver, skill) => ("human", (solver, skill.get(), seed).into_pyobject(py)?),
        })
    }
}

#[pymethods]
impl PyBot {
    /// Plays each turn for the most points on average, ignoring later turns and the upper bonus.
    #[staticmethod]
    fn greedy() -> PyResult<Self> {
        Self::new(Kind::Greedy, None)
    }

    /// Picks any legal move, each as likely as the next.
    #[staticmethod]
    #[pyo3(signature = (seed = None))]
    fn random(seed: Option<&Object<'_>>) -> PyResult<Self> {
        Self::new(Kind::Random, seed)
    }

    /// Often errs in close calls, never in clear ones. `skill` is from 0, a beginner, to 1, perfect.
    ///
    /// >>> bot = rw.Bot.human(rw.Solver(rw.YACHT), skill=0.8, seed=1)
    /// >>> bot(rw.Position(rw.YACHT, dice=[4, 4, 4, 4, 4]))
    /// Score('yacht')
    #[staticmethod]
    #[pyo3(
        signature = (solver, skill = Given(None), seed = None),
        text_signature = "(solver, skill=0.5, seed=None)"
    )]
    fn human(solver: &Object<'_>, skill: Given<'_>, seed: Option<&Object<'_>>) -> PyResult<Self> {
        let solver = solver
            .cast::<PySolver>()
            .map_err(|_| args::wrong_type("solver", "a Solver", solver))?;
        let skill = skill.0.map_or(Ok(0.5), |skill| args::real("skill", &skill))?;
        Self::new(Kind::Human(solver.clone().unbind(), Skill::new(skill)?), seed)
    }

    fn __call__<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, position) = (position.py(), PyPosition::cast(position)?);
        let rules = position.rules.get();
        let bot = self.core(py, rules)?;
        bot.covers(position.core.card())?;
        // Forked, or a game with the same seed would draw its dice from the same words.
        let whims = self.seed.map_or_else(Seed::fresh, Ok)?.stream(0).fork(Seed(0));
        let whim = whims.stream(self.calls.fetch_add(1, Relaxed));
        let (turn, table) = (position.core.turn(), [position.core.card().standing()]);
        let chosen = match turn.has_dice() {
            true => bot.plan_turn(&rules.core, &table, None)?(turn, whim),
            false => *turn.legal_moves(&rules.core).first().ok_or(MoveError::GameOver)?,
        };
        moves::object(py, rules, chosen)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut arguments = Vec::new();
        if let Kind::Human(solver, skill) = &self.kind {
            arguments.push(format!("{}, skill={}", solver.bind(py).repr()?, skill.get()));
        }
        arguments.extend(self.seed.map(|seed| format!("seed={}", seed.0)));
        Ok(format!("rollwise.Bot.{}({})", self.recipe(py)?.0, arguments.join(", ")))
    }

    #[getter]
    fn _parts<'py>(&self, py: Python<'py>) -> PyResult<((&str, Bound<'py, PyTuple>), u64)> {
        Ok((self.recipe(py)?, self.calls.load(Relaxed)))
    }

    /// A copy goes on from the same place in its run of choices.
    #[staticmethod]
    fn _restore(parts: ((String, Bound<'_, PyTuple>), u64)) -> PyResult<Bound<'_, Self>> {
        let ((constructor, arguments), calls) = parts;
        let class = arguments.py().get_type::<Self>();
        let bot = class.call_method1(constructor, arguments)?.cast_into::<Self>()?;
        bot.get().calls.store(calls, Relaxed);
        Ok(bot)
    }
}
