//! The plain values behind `simulate` and `goal_chance`, and the environments.

mod episodes;

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::convert;
use super::game::position::PyPosition;
use super::rules::{PyRules, rules};
use super::solve::PySolver;
use super::solve::chart::PyChart;
use super::solve::goal::PyBetPlan;
use super::solve::strategy::PyStrategy;
use crate::base::job::Threads;
use crate::blackjack::game::Penetration;
use crate::blackjack::rules::{Chips, Composition, Count, Rules};
use crate::blackjack::sim::{self, Automaton, Betting, Dealing, Experiment, Games, Rounds};
use crate::blackjack::solve::{Chart, Solver, Spread, Strategy, Supply};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::class::{Class, Module};
use crate::python::base::job::{self, Watcher};

/// The most rounds, or games, in one call.
const MAX_SIZE: u64 = 1_000_000_000_000;
const LABEL: &str = "Simulating";

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<episodes::PyEpisodes>::add(module)?;
    Class::<PyRun>::add(module).map(drop)
}

enum Policy<'a> {
    Best,
    Solver(&'a Solver),
    Chart(&'a Chart),
    Strategy(&'a Strategy),
    Function(&'a Object<'a>),
}

impl<'a> Policy<'a> {
    fn new(policy: &'a Object<'a>) -> PyResult<Self> {
        if let Ok(solver) = policy.cast::<PySolver>() {
            Ok(Self::Solver(&solver.get().0))
        } else if let Ok(chart) = policy.cast::<PyChart>() {
            Ok(Self::Chart(&chart.get().0))
        } else if let Ok(strategy) = policy.cast::<PyStrategy>() {
            Ok(Self::Strategy(&strategy.get().0))
        } else if policy.is_callable() {
            Ok(Self::Function(policy))
        } else if policy.is_none() {
            Ok(Self::Best)
        } else {
            Err(args::wrong_type("policy", "a Chart, a Strategy, a Solver or a function", policy))
        }
    }

    /// The shoe that it was made for, unless that is just the decks of its rules.
    fn custom_shoe(&self) -> Option<Composition> {
        let (rules, shoe) = match self {
            Self::Solver(solver) => (solver.rules(), solver.shoe()),
            Self::Chart(chart) => (chart.rules(), chart.shoe()),
            Self::Strategy(strategy) => (strategy.chart().rules(), strategy.chart().shoe()),
            Self::Best | Self::Function(_) => return None,
        };
        (shoe != Composition::full(rules.decks)).then_some(shoe)
    }
}

/// The checked arguments of a simulation.
#[pyclass(name = "_Run", frozen)]
struct PyRun {
    dealing: Dealing,
    rules: Rules,
    policy: Py<PyAny>,
    bets: Spread,
    threads: Threads,
    #[pyo3(get)]
    shoe: Composition,
    #[pyo3(get)]
    penetration: f64,
    #[pyo3(get)]
    seed: u64,
    /// How many rounds or games.
    #[pyo3(get)]
    size: u64,
}

#[pymethods]
impl PyRun {
    /// The rounds in one part. A run can be cut only between parts.
    #[classattr]
    const PART: u64 = Rounds::PART;

    #[new]
    fn new(
        rules: &Object<'_>,
        policy: &Object<'_>,
        size: (String, Object<'_>),
        shoe: Option<&Object<'_>>,
        penetration: &Object<'_>,
        seed: Option<&Object<'_>>,
        threads: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let (rules, kind, (what, size)) = (self::rules(rules)?, Policy::new(policy)?, size);
        let size = convert::size(&what, &size, MAX_SIZE)?;
        let shoe = shoe.map(convert::shoe).transpose()?.or(kind.custom_shoe());
        let shoe = shoe.unwrap_or(Composition::full(rules.decks));
        let penetration: Penetration = convert::from_real("penetration", penetration)?;
        let (count, bets) = match kind {
            Policy::Strategy(strategy) => (strategy.count(), strategy.bets().clone()),
            _ => (Count::NONE, Spread::flat()),
        };
        let seed = args::seed(seed)?;
        Ok(Self {
            dealing: Dealing::new(rules, shoe, penetration, count, seed)?,
            rules,
            policy: policy.clone().unbind(),
            bets,
            threads: args::threads(threads)?,
            shoe,
            penetration: penetration.get(),
            seed: seed.0,
            size,
        })
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.rules)
    }

    #[getter]
    fn summary(&self) -> String {
        self.rules.summary(&self.shoe)
    }

    /// The rounds by true count and percentage won, the shoes, and their moments.
    #[expect(clippy::type_complexity)]
    fn rounds(
        &self,
        py: Python<'_>,
        first: u64,
        insurance: &Object<'_>,
    ) -> PyResult<(BTreeMap<(i32, i64), u64>, u64, [i128; 3])> {
        let numbers = first..first + self.size;
        let rounds = Rounds { dealing: self.dealing, bets: self.bets.clone(), numbers };
        let tally = self.play(py, &rounds, convert::flag("insurance", insurance)?)?;
        let counts = tally.counts().map(|((at, percent), count)| ((at.get(), percent), count));
        Ok((counts.collect(), tally.shoes, tally.moments))
    }

    /// The chips, the goal and the flat bet, then the games won and the rounds played.
    #[expect(clippy::type_complexity)]
    fn games(
        &self,
        py: Python<'_>,
        stakes: (Given<'_>, Given<'_>, Given<'_>),
        bet: Option<&Object<'_>>,
    ) -> PyResult<(Chips, Option<Chips>, Option<u32>, u64, u64)> {
        let stakes = convert::stakes(stakes.0, stakes.1, stakes.2)?;
        let (flat, betting) = match bet.and_then(|bet| bet.cast::<PyBetPlan>().ok()) {
            Some(plan) => (None, Betting::Planned(&plan.get().plan)),
            None => {
                let bet = bet.map_or(Ok(stakes.min_bet), |bet| convert::from_whole("bet", bet))?;
                (Some(bet.get()), Betting::Units(bet, &self.bets))
            }
        };
        let tally = self.play(py, &Games::new(self.dealing, stakes, betting, self.size)?, true)?;
        Ok((stakes.chips, stakes.goal, flat, tally.won, tally.rounds))
    }
}

impl PyRun {
    fn play<X: Experiment>(
        &self,
        py: Python<'_>,
        experiment: &X,
        offers_insurance: bool,
    ) -> PyResult<X::Tally> {
        let (rules, supply) = (self.rules, Supply::checked(&self.rules, self.shoe)?);
        let given = match Policy::new(self.policy.bind(py))? {
            Policy::Function(policy) => return ask(experiment, policy, offers_insurance),
            Policy::Solver(solver) => Some(Automaton::flat(rules, solver.playbook())),
            Policy::Chart(chart) => Some(Automaton::flat(rules, chart.playbook())),
            Policy::Strategy(strategy) => Some(Automaton::counting(rules, strategy)),
            Policy::Best => None,
        };
        job::run(py, LABEL, self.threads, |progress| {
            let automaton = match given {
                Some(automaton) => automaton,
                None => Automaton::flat(rules, Solver::new(rules, supply, progress)?.playbook()),
            };
            sim::run(experiment, &automaton, progress)
        })
    }
}

fn ask<X: Experiment>(
    experiment: &X,
    policy: &Object<'_>,
    offers_insurance: bool,
) -> PyResult<X::Tally> {
    let mut watcher = Watcher::new(LABEL);
    let tally = sim::run_asking(experiment, offers_insurance, |position, done| {
        watcher.tick(policy.py(), done)?;
        let answer = policy.call1((PyPosition(position),))?;
        Ok(args::text("a policy's move", &answer)?.parse()?)
    });
    watcher.close(policy.py())?;
    tally
}
