//! The quick methods of `WinSolver`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::base::job::Threads;
use crate::dice::game::{MAX_PLAYERS, MoveError, Position, Standing};
use crate::dice::solve::{Showing, TurnPlan, WinSolver};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job;
use crate::python::dice::game::engine::PyGame;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;
use crate::python::dice::solve::advice::{Chances, PyAdvice};
use crate::python::dice::solve::points::PySolver;

/// A `table` argument.
struct Table {
    /// The mover's, then the others' in order of play.
    positions: Vec<Position>,
    /// The mover's seat in a game.
    seat: usize,
    /// The seat that has won outright, which the cards do not show.
    winner: Option<usize>,
}

impl Table {
    fn extract(rules: &PyRules, value: &Object<'_>) -> PyResult<Self> {
        if let Ok(game) = value.cast::<PyGame>() {
            let PyGame { rules: its_rules, core: game } = &*game.try_borrow()?;
            rules.check_same(value.py(), "this game", its_rules.get())?;
            let winner = game.won_outright().then(|| game.winners()[0]);
            return Ok(Self {
                positions: game.table().copied().collect(),
                seat: game.player(),
                winner,
            });
        } else if value.is_instance_of::<PyPosition>() || value.try_iter().is_err() {
            let expected = "a Game, or a list of each player's Position with the mover's first";
            return Err(args::wrong_type("table", expected, value));
        }
        let items = args::ordered_items("table", value, MAX_PLAYERS)?;
        let positions = items.iter().map(|item| PyPosition::extract(rules, item).copied());
        let positions: Vec<_> = positions.collect::<PyResult<_>>()?;
        if positions.is_empty() {
            return Err(InvalidValueError::new_err("a table needs at least one position"));
        } else if positions[1..].iter().any(|position| position.dice().is_some()) {
            let message = "only a table's first position, the mover's, can have dice";
            return Err(InvalidValueError::new_err(message));
        }
        Ok(Self { positions, seat: 0, winner: None })
    }

    fn showing(&self) -> Showing {
        self.positions[0].roll().map(|roll| (roll, self.positions[0].rolls_left()))
    }
}

/// The base of `rollwise.WinSolver`.
#[pyclass(name = "_WinSolver", module = "rollwise._core", frozen, subclass)]
pub struct PyWinSolver {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Arc<WinSolver>,
    pub threads: Threads,
    /// All questions about one turn share a plan.
    last: Mutex<Option<Planned>>,
}

type Planned = (Vec<Standing>, Arc<TurnPlan>);

impl PyWinSolver {
    fn last(&self) -> MutexGuard<'_, Option<Planned>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn plan(&self, py: Python<'_>, table: &Table) -> PyResult<Arc<TurnPlan>> {
        let table: Vec<_> = table.positions.iter().map(|each| each.card().standing()).collect();
        // Another table's plan is dropped first, as it may hold on to a large solution.
        let last = self.last().take().filter(|(planned, _)| *planned == table);
        let plan = if let Some((_, plan)) = last {
            plan
        } else {
            let solve = |progress: &_| self.core.prepare(&table, progress);
            let ready = py.detach(|| self.core.ready(&table));
            ready.map_or_else(|| job::run(py, "Solving to win", self.threads, solve), Ok)?.into()
        };
        *self.last() = Some((table, plan.clone()));
        Ok(plan)
    }

    /// What `going` says of a table's plan, or `won` of a table that has been won outright.
    fn answer<T: Send>(
        &self,
        table: &Object<'_>,
        going: impl FnOnce(&Table, &TurnPlan) -> T + Send,
        won: impl FnOnce(&Table, usize) -> T,
    ) -> PyResult<T> {
        let (py, table) = (table.py(), Table::extract(self.rules.get(), table)?);
        Ok(match table.winner {
            Some(winner) => won(&table, winner),
            None => {
                let plan = self.plan(py, &table)?;
                py.detach(|| going(&table, &plan))
            }
        })
    }
}

#[pymethods]
impl PyWinSolver {
    #[new]
    #[pyo3(signature = (rules, exact = None, threads = None, memory_limit = None, *, solver = None))]
    fn new(
        rules: &Object<'_>,
        exact: Option<&Object<'_>>,
        threads: Option<&Object<'_>>,
        memory_limit: Option<&Object<'_>>,
        solver: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), PyRules::extract(rules)?);
        let flag = |exact: &Object<'_>| {
            exact.extract().map_err(|_| args::wrong_type("exact", "True, False or None", exact))
        };
        let (exact, threads) = (exact.map(flag).transpose()?, args::threads(threads)?);
        let limit = match (exact, memory_limit) {
            (Some(true), None) => WinSolver::EXACT_LIMIT,
            _ => args::memory_limit(memory_limit)?,
        };
        let mut core = py.detach(|| WinSolver::new(rules.get().core.clone(), exact, limit));
        if let Some(solver) = solver {
            let wrong_type = |_| args::wrong_type("solver", "a Solver", solver);
            let solver = solver.cast::<PySolver>().map_err(wrong_type)?.get();
            rules.get().check_same(py, "this solver", solver.rules.get())?;
            core = core.with_solver(solver.core.clone());
        }
        Ok(Self { rules, core: Arc::new(core), threads, last: Mutex::default() })
    }

    /// True: always exact. False: always the estimate. None: exact as soon as that is quick.
    #[getter]
    fn exact(&self) -> Option<bool> {
        self.core.exact()
    }

    /// The most bytes that one solution may take.
    #[getter]
    fn memory_limit(&self) -> u64 {
        self.core.limit().0
    }

    /// The mover's share of the win, if everybody plays to win.
    fn value(&self, table: &Object<'_>) -> PyResult<f64> {
        let won = |table: &Table, winner| f64::from(winner == table.seat);
        self.answer(table, |table, plan| plan.value(table.showing()), won)
    }

    /// Every player's share of the win: by seat for a game, and in a list's own order.
    fn shares(&self, table: &Object<'_>) -> PyResult<Vec<f64>> {
        let going = |table: &Table, plan: &TurnPlan| {
            let mut shares = plan.shares(table.showing());
            shares.rotate_right(table.seat);
            shares
        };
        self.answer(table, going, |table, winner| {
            (0..table.positions.len()).map(|seat| f64::from(seat == winner)).collect()
        })
    }

    /// Whether the answers for this table are exact, and not estimates.
    fn is_exact(&self, table: &Object<'_>) -> PyResult<bool> {
        self.answer(table, |_, plan| plan.is_exact(), |_, _| true)
    }

    /// How far ahead the mover is likely to end: their expected total less the best of the others'.
    fn lead(&self, table: &Object<'_>) -> PyResult<f64> {
        let (py, table) = (table.py(), Table::extract(self.rules.get(), table)?);
        let plan = self.plan(py, &table)?;
        Ok(py.detach(|| plan.lead(table.showing())))
    }

    /// The move with the largest share; among equal shares, the one with the most expected points.
    fn best<'py>(&self, table: &Object<'py>) -> PyResult<Object<'py>> {
        let advice = self.advise(table)?;
        let best = advice.choices.first().ok_or(MoveError::GameOver)?;
        moves::object(table.py(), self.rules.get(), best.chosen)
    }

    /// Every legal move, best first, each with its share as `.probability`, and `.loss` in share.
    fn advise(&self, table: &Object<'_>) -> PyResult<PyAdvice> {
        let (position, advice, is_exact) = self.answer(
            table,
            |table, plan| (table.positions[0], plan.advise(table.showing()), plan.is_exact()),
            |table, _| (table.positions[0], Vec::new(), true),
        )?;
        let (choices, probabilities) =
            advice.iter().map(|each| (each.choice, each.probability)).unzip();
        let chances = Some(Chances { target: None, is_exact, probabilities });
        Ok(PyAdvice { rules: self.rules.clone_ref(table.py()), position, choices, chances })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let exact =
            self.exact().map_or("", |exact| if exact { ", exact=True" } else { ", exact=False" });
        Ok(format!("rollwise.WinSolver({}{exact})", self.rules.get().__repr__(py)?))
    }
}
