//! What the analysis methods of `Rules` and `Solver` do, and the classes that they return.

mod distribution;

pub use distribution::PyDistribution;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::dice::analysis::Shares;
use crate::dice::game::{Card, Game, Position};
use crate::dice::rules::Bonus;
use crate::python::base::args::{self, Object};
use crate::python::base::job;
use crate::python::dice::game::engine::PyGame;
use crate::python::dice::game::moves;
use crate::python::dice::game::step::PyStep;
use crate::python::dice::roll;
use crate::python::dice::rules::{PyRules, find_box};
use crate::python::dice::solve::advice::PyChoice;
use crate::python::dice::solve::points::PySolver;

/// A copy of a `game` argument, which must be under `rules`. Another thread may play on meanwhile.
fn game_under(rules: &PyRules, value: &Object<'_>) -> PyResult<Game> {
    let game = value
        .cast::<PyGame>()
        .map_err(|_| args::wrong_type("game", "a Game", value))?
        .try_borrow()?;
    rules.check_same(value.py(), "this game", game.rules.get())?;
    Ok(game.core.clone())
}

/// The boxes by name, then each bonus that the rules have.
fn shares_dict<'py>(
    py: Python<'py>,
    rules: &PyRules,
    shares: &Shares,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = rules.by_name(py, rules.core.boxes().iter().zip(&shares.boxes))?;
    for bonus in rules.core.bonuses() {
        let share = if bonus == Bonus::Upper { shares.upper_bonus } else { shares.extra_bonus };
        let name = bonus.name();
        // Added, in case a user's own category has the same name.
        let own: f64 = dict.get_item(name)?.map_or(Ok(0.0), |own| own.extract())?;
        dict.set_item(name, own + share)?;
    }
    Ok(dict)
}

pub fn odds<'py>(
    rules: &PyRules,
    category: &Object<'py>,
    dice: Option<&Object<'py>>,
    rolls_left: Option<&Object<'py>>,
    at_least: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let py = category.py();
    let id = find_box(&rules.core, category)?;
    let dice = dice.map(|dice| roll::extract("dice", dice)).transpose()?;
    let rolls_left = rolls_left.map(|rolls| args::whole("rolls_left", rolls)).transpose()?;
    let points = at_least.map_or(Ok(1), |points| args::whole("at_least", points))?;
    let position = Position::new(&rules.core, Card::default(), dice, rolls_left)?;
    let odds = crate::dice::analysis::odds(&rules.core, &position, id, points);
    let keep = odds.keep.map(|keep| roll::tuple(py, &keep.sorted())).transpose()?;
    py.import("rollwise.results.chances")?.call_method1("Odds", (odds.probability, keep))
}

pub fn review<'py>(solver: &Bound<'py, PySolver>, game: &Object<'py>) -> PyResult<Object<'py>> {
    let (py, PySolver { rules, core, .. }) = (solver.py(), solver.get());
    let game = game_under(rules.get(), game)?;
    let verdicts = py.detach(|| core.review(&game));
    let verdicts = verdicts.iter().map(|verdict| {
        let step = PyStep { rules: rules.clone_ref(py), core: verdict.step };
        let best = PyChoice::wrap(py, rules.get(), &verdict.best, None)?;
        Ok((step, best, verdict.played.loss, verdict.luck(), verdict.expected_score))
    });
    let verdicts = verdicts.collect::<PyResult<Vec<_>>>()?;
    let game = PyGame { rules: rules.clone_ref(py), core: game };
    py.import("rollwise.results.review")?.call_method1("by_player", (solver, game, verdicts))
}

pub fn explain<'py>(
    solver: &PySolver,
    position: &Position,
    chosen: &Object<'py>,
    memory_limit: Option<&Object<'py>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, rules, core) = (chosen.py(), solver.rules.get(), &solver.core);
    let (chosen, limit) = (moves::extract(&rules.core, chosen)?, solver.limit_or(memory_limit)?);
    position.check(&rules.core, chosen)?;
    let best = core.best(position).map_or(chosen, |best| best.chosen);
    let compare = |progress: &_| core.compare(position, best, chosen, limit, progress);
    shares_dict(py, rules, &job::run(py, "Comparing moves", solver.threads, compare)?)
}

pub fn win_chances<'py>(
    solver: &PySolver,
    game: &Object<'py>,
    memory_limit: Option<&Object<'py>>,
) -> PyResult<Vec<Object<'py>>> {
    let (py, core, limit) = (game.py(), &solver.core, solver.limit_or(memory_limit)?);
    let game = game_under(solver.rules.get(), game)?;
    let work = |progress: &_| core.win_chances(game.positions(), limit, progress);
    let chances = job::run(py, "Finding win chances", solver.threads, work)?;
    let class = py.import("rollwise.results.chances")?.getattr("WinChance")?;
    chances.iter().map(|chance| class.call1((chance.win, chance.tie))).collect()
}
