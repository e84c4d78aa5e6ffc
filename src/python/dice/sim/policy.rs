//! What may be passed as a policy, and games in which any of them play, a move at a time.

use std::ops::Range;

use pyo3::prelude::*;

use super::bot::PyBot;
use super::scripted::{Numbered, Scripted};
use crate::base::Seed;
use crate::base::job::{JobError, Progress, Threads};
use crate::dice::game::{Card, Game};
use crate::dice::sim::{Bot, Style, pieces};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::points::PySolver;
use crate::python::dice::solve::target::PyTargetSolver;
use crate::python::dice::solve::win::PyWinSolver;

pub enum Policy<'py> {
    Native(Native<'py>),
    Python(Scripted<'py>),
}

pub struct Native<'py> {
    py: Python<'py>,
    pub bot: Bot,
    /// Only for a bot that solves as it plays.
    threads: Option<Threads>,
}

impl Native<'_> {
    /// Runs `work` on this thread, and again on a pool if it stops for want of one.
    pub fn run(
        &self,
        mut work: impl FnMut(&Bot, Option<&Progress>) -> Result<(), JobError> + Send,
    ) -> PyResult<()> {
        let (py, bot) = (self.py, &self.bot);
        let Some(threads) = self.threads else { return Ok(work(bot, None)?) };
        match py.detach(|| work(bot, None)) {
            Err(JobError::Stopped) => {
                job::run(py, "Solving", threads, |progress| work(bot, Some(progress)))
            }
            done => done.map_err(PyErr::from).and_then(|()| py.check_signals()),
        }
    }
}

impl<'py> Policy<'py> {
    /// A `policy` argument, which must be able to play whole games under `rules`.
    pub fn extract(rules: &Py<PyRules>, value: &Object<'py>) -> PyResult<Self> {
        let py = value.py();
        let native = |theirs: &Py<PyRules>, style| {
            rules.get().check_same(py, "this policy", theirs.get())?;
            PyResult::Ok(Bot { style, seed: Seed(0) })
        };
        let mut threads = None;
        let bot = if let Ok(solver) = value.cast::<PySolver>().map(Bound::get) {
            native(&solver.rules, Style::Optimal(solver.core.clone()))?
        } else if let Ok(solver) = value.cast::<PyTargetSolver>().map(Bound::get) {
            native(&solver.rules, Style::Target(solver.core.clone()))?
        } else if let Ok(solver) = value.cast::<PyWinSolver>().map(Bound::get) {
            threads = Some(solver.threads);
            native(&solver.rules, Style::Win(solver.core.clone()))?
        } else if let Ok(bot) = value.cast::<PyBot>() {
            bot.get().core(py, rules.get())?
        } else {
            let expected = "a solver, a Bot, a BatchPolicy, a TablePolicy \
                            or a function from a Position to a move";
            let scripted = Scripted::extract(rules, value).map(Self::Python);
            return scripted.ok_or_else(|| args::wrong_type("policy", expected, value));
        };
        let partial = "this solver began mid-game, so it cannot play whole games";
        bot.covers(&Card::default()).map_err(|_| InvalidValueError::new_err(partial))?;
        Ok(Self::Native(Native { py, bot, threads }))
    }

    pub fn native(&self) -> Option<&Bot> {
        if let Self::Native(native) = self { Some(&native.bot) } else { None }
    }

    /// How many games it likes to be given at once.
    pub fn batch(&self) -> u64 {
        if let Self::Python(scripted) = self { scripted.batch() } else { 1 }
    }

    /// Makes a move in each game, or plays a whole turn.
    pub fn advance(&self, games: &mut [&mut Numbered]) -> PyResult<()> {
        match self {
            Self::Native(native) => games.iter_mut().try_for_each(|at| {
                native.run(|bot, progress| bot.play_turn(&mut at.game, progress))
            }),
            Self::Python(scripted) => scripted.advance(games),
        }
    }
}

/// Plays the games with these numbers on this thread, and hands them to `finished` in order.
/// `seated` tells, from a game's number and a seat, which of the policies sits there.
pub fn play(
    policies: &[Policy<'_>],
    numbers: Range<u64>,
    start: impl Fn(u64) -> Game,
    seated: impl Fn(u64, usize) -> usize,
    mut finished: impl FnMut(Numbered) -> PyResult<()>,
) -> PyResult<()> {
    let batches = policies.iter().map(Policy::batch).filter(|&size| size > 1);
    let mover = |at: &Numbered| seated(at.number, at.game.player());
    for numbers in pieces(numbers, batches.min().unwrap_or(1)) {
        let mut games: Vec<_> =
            numbers.map(|number| Numbered { number, game: start(number) }).collect();
        let mut playing: Vec<_> = games.iter_mut().collect();
        while !playing.is_empty() {
            if policies.len() > 1 {
                playing.sort_by_key(|at| mover(at));
            }
            for games in playing.chunk_by_mut(|a, b| policies.len() == 1 || mover(a) == mover(b)) {
                policies[mover(games[0])].advance(games)?;
            }
            playing.retain(|at| !at.game.is_over());
        }
        games.into_iter().try_for_each(&mut finished)?;
    }
    Ok(())
}

/// Game `number` with its whole history.
pub fn replay(
    policies: &[Policy<'_>],
    number: u64,
    mut game: Game,
    seated: impl Fn(usize) -> usize,
) -> PyResult<Game> {
    while !game.is_over() {
        let mut at = Numbered { number, game };
        policies[seated(at.game.player())].advance(&mut [&mut at])?;
        game = at.game;
    }
    Ok(game)
}
