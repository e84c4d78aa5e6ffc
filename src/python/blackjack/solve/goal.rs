//! `best_bets` and `BetPlan`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use serde::{Deserialize, Serialize};

use crate::base::job::Threads;
use crate::blackjack::game::Stakes;
use crate::blackjack::rules::{Bet, Chips, Rules};
use crate::blackjack::solve::{BetPlan, Solver, Supply};
use crate::python::base::args::{Given, Object};
use crate::python::base::job;
use crate::python::blackjack::convert;
use crate::python::blackjack::rules::{PyRules, rules};

/// Finds the bet, for each number of chips, that is likeliest to reach the goal.
///
/// Hands are played as the `Solver` plays them off the top of the shoe, without the doubles and
/// splits that the chips can't cover. `goal_chance(rules, bet=plan)` plays the plan.
///
/// >>> plan = bj.best_bets(bj.Rules(), chips=100, min_bet=10, goal=200)
/// >>> round(plan.probability, 3), plan.bet(190)
/// (0.488, 10)
#[pyfunction]
#[pyo3(
    signature = (rules, chips = Given(None), min_bet = Given(None), goal = Given(None)),
    text_signature = "(rules, chips=100, min_bet=10, goal=200)"
)]
pub fn best_bets(
    rules: &Object<'_>,
    chips: Given<'_>,
    min_bet: Given<'_>,
    goal: Given<'_>,
) -> PyResult<PyBetPlan> {
    let (py, rules) = (rules.py(), self::rules(rules)?);
    let stakes = convert::stakes(chips, min_bet, goal)?;
    let plan = job::run(py, "Planning", Threads::all(), |progress| {
        BetPlan::new(&Solver::new(rules, Supply::full(&rules), progress)?, stakes, progress)
    });
    Ok(PyBetPlan { rules, plan: plan? })
}

/// The best bet for each number of chips, and the chance of the goal from there.
#[pyclass(name = "BetPlan", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PyBetPlan {
    rules: Rules,
    pub plan: BetPlan,
}

#[pymethods]
impl PyBetPlan {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.rules)
    }

    /// The chips that the game begins with.
    #[getter]
    fn chips(&self) -> Chips {
        self.plan.stakes().chips
    }

    /// The smallest bet.
    #[getter]
    fn min_bet(&self) -> u32 {
        self.plan.stakes().min_bet.get()
    }

    /// The chips that win the game.
    #[getter]
    fn goal(&self) -> Option<Chips> {
        self.plan.stakes().goal
    }

    /// The chance of reaching the goal from the starting chips.
    #[getter]
    fn probability(&self) -> f64 {
        self.plan.chance(self.chips())
    }

    /// The best bet for a player who has `chips`, or 0 if the game is over.
    fn bet(&self, chips: &Object<'_>) -> PyResult<u32> {
        Ok(self.plan.bet(convert::from_real("chips", chips)?).map_or(0, Bet::get))
    }

    /// The chance of reaching the goal from `chips`.
    fn chance(&self, chips: &Object<'_>) -> PyResult<f64> {
        Ok(self.plan.chance(convert::from_real("chips", chips)?))
    }

    /// Columns for a data frame: "chips", "bet" and "chance", for each amount that was planned.
    fn table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let amounts = || self.plan.amounts();
        let bets: Vec<_> = amounts().map(|chips| self.plan.bet(chips).map(Bet::get)).collect();
        let chances: Vec<_> = amounts().map(|chips| self.plan.chance(chips)).collect();
        let columns = [("chips", amounts().collect::<Vec<_>>())].into_py_dict(py)?;
        columns.set_item("bet", bets)?;
        columns.set_item("chance", chances)?;
        Ok(columns)
    }

    fn __repr__(&self) -> String {
        let Stakes { chips, goal, .. } = self.plan.stakes();
        let (goal, bet) = (goal.unwrap_or_default(), self.plan.bet(chips).map_or(0, Bet::get));
        format!(
            "<BetPlan from {chips} to {goal}: chance {:.4}, first bet {bet}>",
            self.probability()
        )
    }
}
