//! The analyses, as plain values. Their classes and documentation are in `rollwise.results`.

mod review;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::dice::analysis::{self, Shares};
use crate::dice::rules::Bonuses;
use crate::python::base::args::{self, Object};
use crate::python::base::class::Module;
use crate::python::base::job;
use crate::python::dice::game::moves;
use crate::python::dice::roll;
use crate::python::dice::rules::{PyRules, find_box};
use crate::python::dice::solve::points::PySolver;

type Dict<'py> = Bound<'py, PyDict>;
/// Points by box, and by bonus.
type Split<'py> = (Dict<'py>, Dict<'py>);

pub fn export(module: &Module<'_>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(odds, module)?)?;
    module.add_function(wrap_pyfunction!(distribution, module)?)?;
    module.add_function(wrap_pyfunction!(explain, module)?)?;
    module.add_function(wrap_pyfunction!(review::review, module)?)?;
    module.add_function(wrap_pyfunction!(review::tallies, module)?)?;
    module.add_function(wrap_pyfunction!(review::kind_of_mistake, module)?)?;
    module.add_function(wrap_pyfunction!(win_chances, module)?)
}

/// The boxes by name, and each bonus that the rules have.
fn by_name<'py>(py: Python<'py>, rules: &PyRules, shares: &Shares) -> PyResult<Split<'py>> {
    let boxes = rules.by_name(py, rules.core.boxes().iter().zip(&shares.boxes))?;
    Ok((boxes, by_bonus(py, rules, shares.bonuses)?))
}

fn by_bonus<'py>(py: Python<'py>, rules: &PyRules, values: Bonuses<f64>) -> PyResult<Dict<'py>> {
    rules.core.bonuses().map(|bonus| (bonus.name(), values[bonus])).into_py_dict(py)
}

/// The chance, the faces to keep, the box's own name and the points asked for.
#[pyfunction(name = "_odds")]
fn odds<'py>(
    rules: &'py PyRules,
    category: &Object<'py>,
    dice: Option<&Object<'py>>,
    rolls_left: Option<&Object<'py>>,
    at_least: &Object<'py>,
) -> PyResult<(f64, Option<Bound<'py, PyTuple>>, &'py str, u32)> {
    let id = find_box(&rules.core, category)?;
    let dice = dice.map(|dice| roll::extract("dice", dice)).transpose()?;
    let rolls_left = rolls_left.map(|rolls| args::whole("rolls_left", rolls)).transpose()?;
    let points = args::whole("at_least", at_least)?;
    let odds = analysis::odds(&rules.core, dice, rolls_left, id, points)?;
    let keep = odds.keep.map(|keep| roll::tuple(category.py(), &keep.sorted())).transpose()?;
    Ok((odds.probability, keep, rules.core.name_of(id), points))
}

/// The chance of each total, the means, the chances of a 0 and those of the bonuses.
#[pyfunction(name = "_distribution")]
fn distribution<'py>(
    solver: &PySolver,
    position: &Object<'py>,
    memory_limit: Option<&Object<'py>>,
) -> PyResult<(Vec<f64>, Split<'py>, Dict<'py>, Dict<'py>)> {
    let (py, rules, limit) = (position.py(), solver.rules.get(), solver.limit_or(memory_limit)?);
    let start = solver.position(position)?;
    let work = |progress: &_| solver.core.distribution(start, limit, progress);
    let found = job::run(py, "Finding the distribution", solver.threads, work)?;
    let chances = by_bonus(py, rules, found.bonus_chances)?;
    let zero_chances = rules.by_name(py, rules.core.boxes().iter().zip(&found.zero_chances))?;
    Ok((found.pmf, by_name(py, rules, &found.means)?, zero_chances, chances))
}

/// What each box, and each bonus, would gain from the best move.
#[pyfunction(name = "_explain")]
fn explain<'py>(
    solver: &PySolver,
    position: &Object<'py>,
    chosen: &Object<'py>,
    memory_limit: Option<&Object<'py>>,
) -> PyResult<Split<'py>> {
    let (py, rules, core) = (chosen.py(), solver.rules.get(), &solver.core);
    let position = solver.position(position)?;
    let (chosen, limit) = (moves::extract(&rules.core, chosen)?, solver.limit_or(memory_limit)?);
    position.check(&rules.core, chosen)?;
    let best = core.best(position).map_or(chosen, |best| best.chosen);
    let compare = |progress: &_| core.compare(position, best, chosen, limit, progress);
    by_name(py, rules, &job::run(py, "Comparing moves", solver.threads, compare)?)
}

/// Each player's chance to win alone and to tie, and their share of the win.
#[pyfunction(name = "_win_chances")]
fn win_chances(
    solver: &PySolver,
    game: &Object<'_>,
    memory_limit: Option<&Object<'_>>,
) -> PyResult<Vec<(f64, f64, f64)>> {
    let (py, core, limit) = (game.py(), &solver.core, solver.limit_or(memory_limit)?);
    let game = review::game_for(solver, game)?;
    let work = |progress: &_| core.win_chances(&game, limit, progress);
    let chances = job::run(py, "Finding win chances", solver.threads, work)?;
    Ok(chances.iter().map(|chance| (chance.win, chance.tie, chance.share)).collect())
}
