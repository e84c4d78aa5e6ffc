//! `Solver`.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::advice::PyAdvice;
use super::chart::PyChart;
use super::convert;
use super::position::PyPosition;
use super::rules::{self, PyRules};
use crate::blackjack::{self, Chart, Counts, Hand, SolvableShoe, Solver};
use crate::python::Reduced;
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job;

/// The exact value of the game and of every move. Making one solves the whole game.
///
/// `shoe` is ten counts, ace to ten, and defaults to the full decks of the rules. `threads`
/// defaults to all cores and never changes a result. A solver can be shared between threads.
///
/// >>> coach = bj.Solver(bj.Rules())
/// >>> round(coach.expected_value, 6)
/// -0.004029
/// >>> coach.best(["A", "7"], dealer="4")
/// 'double'
#[pyclass(name = "Solver", module = "rollwise.blackjack", frozen)]
pub struct PySolver(pub Solver);

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (rules, shoe = None, threads = None))]
    fn new(
        rules: &Object<'_>,
        shoe: Option<&Object<'_>>,
        threads: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), rules::rules(rules)?);
        let shoe = match shoe {
            Some(shoe) => SolvableShoe::new(&rules, convert::counts(shoe)?)?,
            None => SolvableShoe::full(&rules),
        };
        let solve = |progress: &_| Solver::new(rules, shoe, progress);
        job::run(py, "Solving", args::threads(threads)?, solve).map(Self)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// Ten counts, ace to ten, of the cards that were solved for.
    #[getter]
    fn shoe(&self) -> Counts {
        self.0.shoe()
    }

    /// What a round wins for each chip bet, with the best play and no insurance.
    #[getter]
    fn expected_value(&self) -> f64 {
        self.0.expected_value()
    }

    /// Every legal move, best first, each with `.move`, `.expected_value` and `.loss`.
    ///
    /// `hand` is the player's cards, which come out of this solver's shoe with the `dealer`'s
    /// up-card. Or it is a `Table` or a `Position`, judged by the cards that the player has not
    /// seen.
    ///
    /// >>> bj.Solver(bj.Rules()).advise(["10", "6"], dealer="10")[0]
    /// <Choice hit: expected value -0.5347, loss 0.0000>
    #[pyo3(signature = (hand, dealer = None))]
    fn advise(&self, hand: &Object<'_>, dealer: Option<&Object<'_>>) -> PyResult<PyAdvice> {
        let Some(position) = PyPosition::asked_about(hand, dealer)? else {
            let (hand, up) = convert::hand_and_up(hand, dealer)?;
            return Ok(PyAdvice { choices: self.0.advise(&hand, up.value())?, hand, up });
        };
        if position.rules() != self.0.rules() {
            return Err(InvalidValueError::new_err(
                "this solver is for other rules than the table's; make one with Solver(table.rules)",
            ));
        }
        let choices = blackjack::advise(&position);
        Ok(PyAdvice { choices, hand: position.hand().clone(), up: position.up() })
    }

    /// The first move of `advise`.
    #[pyo3(signature = (hand, dealer = None))]
    fn best(&self, hand: &Object<'_>, dealer: Option<&Object<'_>>) -> PyResult<&'static str> {
        Ok(self.advise(hand, dealer)?.choices[0].action.name())
    }

    /// The chance of each end to the dealer's hand under an up-card, before any peek: "17" to
    /// "21", "blackjack" and "bust". The player's `hand`, if given, is out of the shoe.
    ///
    /// >>> round(bj.Solver(bj.Rules()).dealer_outcomes("6")["bust"], 4)
    /// 0.4228
    #[pyo3(signature = (dealer, hand = None))]
    fn dealer_outcomes<'py>(
        &self,
        dealer: &Object<'py>,
        hand: Option<&Object<'_>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let seen = hand.map_or(Ok(Hand::default()), convert::hand)?;
        let outcomes = self.0.dealer_outcomes(convert::card(dealer)?.rank.value(), &seen)?;
        let chances = PyDict::new(dealer.py());
        for (total, chance) in outcomes.totals {
            chances.set_item(total.to_string(), chance)?;
        }
        chances.set_item("blackjack", outcomes.natural)?;
        chances.set_item("bust", outcomes.bust)?;
        Ok(chances)
    }

    /// The basic strategy for these rules and this shoe.
    fn chart(&self) -> PyChart {
        PyChart(Chart::new(&self.0))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = Bound::new(py, self.rules())?.repr()?;
        Ok(match self.shoe() {
            shoe if shoe == Counts::full(self.0.rules().decks) => format!("Solver({rules})"),
            Counts(shoe) => format!("Solver({rules}, shoe={shoe:?})"),
        })
    }

    /// A solver travels as its rules and its shoe, and is solved again on arrival.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (PyRules, Counts)> {
        Ok((py.get_type::<Self>().into_any(), (self.rules(), self.shoe())))
    }
}
