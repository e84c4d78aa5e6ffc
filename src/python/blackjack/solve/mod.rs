//! The core's part of `Solver`, and all that it makes.

mod advice;
pub mod chart;
pub mod goal;
pub mod strategy;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use self::advice::{PyAdvice, PyChoice};
use self::chart::{PyCell, PyChart};
use self::strategy::{PlainIndex, PyStrategy};
use super::convert;
use super::game::position::PyPosition;
use super::game::table::{PyTable, position_at};
use super::rules::{self, PyRules, cards, count};
use crate::base::job::Threads;
use crate::blackjack::rules::{Chips, Composition, Hand};
use crate::blackjack::solve::{self, Chart, Mistake, Review, Solver, Supply, Unanswerable};
use crate::python::base::args::{self, Object};
use crate::python::base::class::{Class, Module};
use crate::python::base::job;

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<PySolver>::add(module)?;
    Class::<PyChoice>::add(module)?.pickled_as_json()?;
    Class::<PyAdvice>::add(module)?.sequence()?.drawn()?.pickled_as_json()?;
    Class::<PyCell>::add(module)?.pickled_as_json()?;
    Class::<PyChart>::add(module)?.drawn()?.pickled_as_json()?;
    Class::<PyStrategy>::add(module)?;
    Class::<goal::PyBetPlan>::add(module)?.drawn()?.pickled_as_json()?;
    module.add_function(wrap_pyfunction!(goal::best_bets, module)?)?;
    module.add_function(wrap_pyfunction!(strategy::checked_index, module)?)?;
    module.add_function(wrap_pyfunction!(review, module)?)
}

/// The round, the position, the bet, the move made, the best one and the loss.
type PlainMistake = (u64, PyPosition, u32, &'static str, &'static str, f64);

/// The rounds, decisions, chips wagered, chips won and expected, and the mistakes.
#[pyfunction(name = "_review")]
fn review(table: &Object<'_>) -> PyResult<(u64, u64, Chips, Chips, f64, Vec<PlainMistake>)> {
    let not_a_table = |_| args::wrong_type("table", "a rollwise.blackjack.Table", table);
    let played = table.cast::<PyTable>().map_err(not_a_table)?.try_borrow()?.0.clone();
    let Review { rounds, decisions, wagered, winnings, expected, mistakes } =
        job::run(table.py(), "Reviewing", Threads::all(), |it| Review::new(&played, it))?;
    let plain = |Mistake { round, position, bet, made, best, loss }| {
        (round, PyPosition(position), bet.get(), made.name(), best.name(), loss)
    };
    Ok((rounds, decisions, wagered, winnings, expected, mistakes.into_iter().map(plain).collect()))
}

#[pyclass(name = "_Solver", frozen, subclass)]
pub struct PySolver(pub Solver, Threads);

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
            Some(shoe) => Supply::checked(&rules, convert::shoe(shoe)?)?,
            None => Supply::full(&rules),
        };
        let threads = args::threads(threads)?;
        Ok(Self(job::run(py, "Solving", threads, |it| Solver::new(rules, shoe, it))?, threads))
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// Ten counts, ace to ten, of the cards that were solved for.
    #[getter]
    fn shoe(&self) -> Composition {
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
        let Some(position) = position_at(hand, dealer)? else {
            let (hand, up) = cards::hand_and_up(hand, dealer)?;
            return Ok(PyAdvice { choices: self.0.advise(&hand, up.value())?, hand, up });
        };
        if position.rules() != self.0.rules() {
            return Err(Unanswerable::OtherRules.into());
        }
        let choices = solve::advise(&position);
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
        let seen = hand.map_or(Ok(Hand::default()), cards::hand)?;
        let outcomes = self.0.dealer_outcomes(cards::card(dealer)?.rank.value(), &seen)?;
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

    /// The exact change in `expected_value` for one card less in the shoe, ace to ten.
    ///
    /// >>> round(100 * bj.Solver(bj.Rules()).removal_effects()[4], 4)
    /// 0.1263
    fn removal_effects<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, job::run(py, "Solving", self.1, |it| self.0.removal_effects(it))?)
    }

    /// The plays and the true count for insurance, each with its gain.
    #[expect(clippy::type_complexity)]
    fn _indices(
        &self,
        count: &Object<'_>,
        penetration: &Object<'_>,
        bets: Option<&Object<'_>>,
    ) -> PyResult<(Vec<(PlainIndex, f64)>, Option<(i32, f64)>)> {
        let (py, count) = (count.py(), count::count(count)?);
        let penetration = convert::from_real("penetration", penetration)?;
        let bets = bets.map(strategy::spread).transpose()?;
        let found = job::run(py, "Solving", self.1, |progress| {
            self.0.indices(&count, penetration, bets.as_ref(), progress)
        })?;
        let plays = found.plays.into_iter().map(|(index, gain)| (strategy::plain(index), gain));
        Ok((plays.collect(), found.insurance.map(|(from, gain)| (from.get(), gain))))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = Bound::new(py, self.rules())?.repr()?;
        Ok(match self.shoe() {
            shoe if shoe == Composition::full(self.0.rules().decks) => format!("Solver({rules})"),
            Composition(shoe) => format!("Solver({rules}, shoe={shoe:?})"),
        })
    }
}
