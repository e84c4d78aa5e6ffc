//! `Simulation` and `GoalChance`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use serde::{Deserialize, Serialize};

use super::rules::PyRules;
use crate::blackjack::{Bet, Chips, Dealing, GameTally, RoundTally, Stakes};
use crate::python::Reduced;
use crate::python::base::display;
use crate::python::base::pickle;

/// What `simulate` found. All amounts are for a bet of one chip.
#[pyclass(name = "Simulation", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PySimulation {
    pub dealing: Dealing,
    pub tally: RoundTally,
}

#[pymethods]
impl PySimulation {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.dealing.rules)
    }

    /// The seed that repeats this run.
    #[getter]
    fn seed(&self) -> u64 {
        self.dealing.seed.0
    }

    /// How many rounds were played.
    #[getter]
    fn rounds(&self) -> u64 {
        self.tally.rounds()
    }

    /// The mean winnings of a round.
    #[getter]
    fn mean(&self) -> f64 {
        self.tally.mean()
    }

    /// The standard deviation of a round's winnings.
    #[getter]
    fn std(&self) -> f64 {
        self.tally.std()
    }

    /// The standard error of `mean`.
    #[getter]
    fn stderr(&self) -> f64 {
        self.tally.stderr()
    }

    /// How many rounds won each amount, from the lowest.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.tally.counts().into_py_dict(py)
    }

    fn __repr__(&self) -> String {
        format!(
            "<Simulation of {} rounds, seed {}: mean {:+.5} ± {:.5}>",
            self.rounds(),
            self.seed(),
            self.mean(),
            self.stderr()
        )
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        pickle::as_json::<Self>(py, self)
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        pickle::read_json(text)
    }
}

/// What `goal_chance` found.
#[pyclass(name = "GoalChance", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PyGoalChance {
    pub dealing: Dealing,
    pub stakes: Stakes,
    pub bet: Bet,
    pub tally: GameTally,
}

#[pymethods]
impl PyGoalChance {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.dealing.rules)
    }

    /// The seed that repeats this run.
    #[getter]
    fn seed(&self) -> u64 {
        self.dealing.seed.0
    }

    /// The chips that each game began with.
    #[getter]
    fn chips(&self) -> Chips {
        self.stakes.chips
    }

    /// The chips that won a game.
    #[getter]
    fn goal(&self) -> Option<Chips> {
        self.stakes.goal
    }

    /// The bet on each round.
    #[getter]
    fn bet(&self) -> u32 {
        self.bet.get()
    }

    /// How many games were played.
    #[getter]
    fn games(&self) -> u64 {
        self.tally.games
    }

    /// The share of them that reached the goal.
    #[getter]
    fn probability(&self) -> f64 {
        self.tally.probability()
    }

    /// The standard error of `probability`.
    #[getter]
    fn stderr(&self) -> f64 {
        self.tally.stderr()
    }

    /// How many rounds a game lasted, on average.
    #[getter]
    fn mean_rounds(&self) -> f64 {
        self.tally.mean_rounds()
    }

    fn __repr__(&self) -> String {
        format!(
            "<GoalChance {:.4} ± {:.4}, in {:.1} rounds on average>",
            self.probability(),
            self.stderr(),
            self.mean_rounds()
        )
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        pickle::as_json::<Self>(py, self)
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        pickle::read_json(text)
    }
}
