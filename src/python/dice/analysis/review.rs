//! Reviews, step by step for one game and summed for the many of a league.

use pyo3::prelude::*;
use rayon::prelude::*;

use crate::dice::analysis::{self, Habit, Tally};
use crate::dice::game::{Game, Position};
use crate::dice::solve::Decision;
use crate::python::base::args::{self, Object};
use crate::python::base::job;
use crate::python::dice::game::engine::PyGame;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::game::step::PyStep;
use crate::python::dice::solve::points::PySolver;

/// A copy of a `game` argument that `solver` covers. Another thread may play on meanwhile.
pub fn game_for(solver: &PySolver, value: &Object<'_>) -> PyResult<Game> {
    let game = value.cast::<PyGame>().map_err(|_| args::wrong_type("game", "a Game", value))?;
    let game = game.try_borrow()?;
    solver.rules.get().check_same(value.py(), "this game", game.rules.get())?;
    game.core.cards().try_for_each(|card| solver.core.check(card.state()))?;
    Ok(game.core.clone())
}

/// The position, the move, the best move and the loss.
type Judged<'py> = (PyPosition, Object<'py>, Object<'py>, f64);

fn judged<'py>(
    py: Python<'py>,
    solver: &PySolver,
    (core, decision): (Position, Decision),
) -> PyResult<Judged<'py>> {
    let rules = solver.rules.clone_ref(py);
    let [played, best] =
        [decision.played, decision.best].map(|m| moves::object(py, rules.get(), m));
    Ok((PyPosition { rules, core }, played?, best?, decision.loss))
}

#[pyfunction(name = "_kind_of_mistake")]
pub fn kind_of_mistake(
    position: &PyPosition,
    played: &Object<'_>,
    best: &Object<'_>,
) -> PyResult<&'static str> {
    let rules = &position.rules.get().core;
    let (played, best) = (moves::extract(rules, played)?, moves::extract(rules, best)?);
    Ok(analysis::kind_of_mistake(rules, &position.core, played, best))
}

/// A step, its decision, its luck, its unseen change and the expected total after it.
type Verdict<'py> = (PyStep, Option<Judged<'py>>, f64, Option<f64>, f64);

/// Each player's name, position and verdicts.
#[pyfunction(name = "_review")]
pub fn review<'py>(
    solver: &PySolver,
    game: &Object<'py>,
) -> PyResult<Vec<(String, PyPosition, Vec<Verdict<'py>>)>> {
    let (py, game) = (game.py(), game_for(solver, game)?);
    let seat = |(name, &core): (&String, _)| {
        (name.clone(), PyPosition { rules: solver.rules.clone_ref(py), core }, Vec::new())
    };
    let mut seats: Vec<_> = game.players().iter().zip(game.positions()).map(seat).collect();
    for (&core, verdict) in game.history().iter().zip(py.detach(|| solver.core.review(&game))?) {
        let step = PyStep { rules: solver.rules.clone_ref(py), core };
        let decision = verdict.decision.map(|made| judged(py, solver, (core.before, made)));
        let (luck, unseen, after) = (verdict.luck, verdict.unseen, verdict.expected_score);
        seats[core.player].2.push((step, decision.transpose()?, luck, unseen, after));
    }
    Ok(seats)
}

/// The luck, the unseen change, the number of decisions, and for each kind of mistake: its name,
/// how many, what they lost and the worst.
type Summed<'py> = (f64, f64, usize, Vec<(&'static str, usize, f64, Judged<'py>)>);

/// The sums of each seat of each game, one after another.
#[pyfunction(name = "_tallies")]
pub fn tallies<'py>(
    py: Python<'py>,
    solver: &PySolver,
    games: Vec<Object<'py>>,
) -> PyResult<Vec<Summed<'py>>> {
    let games = games.iter().map(|game| game_for(solver, game)).collect::<PyResult<Vec<_>>>()?;
    let tallies: Vec<_> = job::run(py, "Reviewing", solver.threads, |progress| {
        progress.plan(games.len() as u64);
        let tally = |game| PyResult::Ok((progress.advance(1)?, solver.core.tallies(game)?).1);
        games.par_iter().map(tally).collect::<PyResult<_>>()
    })?;
    let habit =
        |habit: Habit| Ok((habit.kind, habit.count, habit.lost, judged(py, solver, habit.worst)?));
    let summed = |Tally { luck, unseen, decisions, habits }| {
        Ok((luck, unseen, decisions, habits.into_iter().map(habit).collect::<PyResult<_>>()?))
    };
    tallies.into_iter().flatten().map(summed).collect()
}
