//! `simulate` and `goal_chance`.

use std::num::NonZeroU64;

use pyo3::prelude::*;

use super::chart::PyChart;
use super::convert;
use super::position::PyPosition;
use super::results::{PyGoalChance, PySimulation};
use super::rules;
use super::solver::PySolver;
use crate::blackjack::{
    Automaton, Dealing, Experiment, Games, Penetration, Rounds, SolvableShoe, Solver,
};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job::{self, Watcher};

/// The most rounds, or games, in one call.
const MAX_SIZE: u64 = 1_000_000_000_000;
const LABEL: &str = "Simulating";

fn size(what: &str, value: Given<'_>, default: u64) -> PyResult<NonZeroU64> {
    let size = value.0.map_or(Ok(default), |value| args::whole(what, &value))?;
    NonZeroU64::new(size).filter(|size| size.get() <= MAX_SIZE).ok_or_else(|| {
        InvalidValueError::new_err(format!("{what} must be from 1 to {MAX_SIZE}, not {size}"))
    })
}

/// Runs an experiment with whichever kind of policy was given.
fn run<X: Experiment>(
    py: Python<'_>,
    experiment: &X,
    policy: Option<&Object<'_>>,
    threads: Option<&Object<'_>>,
) -> PyResult<X::Tally> {
    let (rules, threads) = (experiment.dealing().rules, args::threads(threads)?);
    let given = match policy {
        None => None,
        Some(policy) if policy.is_callable() => return run_asking(experiment, policy),
        Some(policy) => Some(match (policy.cast::<PySolver>(), policy.cast::<PyChart>()) {
            (Ok(solver), _) => solver.get().0.strategy(),
            (_, Ok(chart)) => chart.get().0.strategy(),
            _ => return Err(args::wrong_type("policy", "a Chart, a Solver or a function", policy)),
        }),
    };
    job::run(py, LABEL, threads, |progress| {
        let strategy = match given {
            Some(strategy) => strategy,
            None => Solver::new(rules, SolvableShoe::full(&rules), progress)?.strategy(),
        };
        experiment.run(&Automaton::new(rules, &strategy), progress)
    })
}

fn run_asking<X: Experiment>(experiment: &X, policy: &Object<'_>) -> PyResult<X::Tally> {
    let mut watcher = Watcher::new(LABEL);
    let tally = experiment.run_asking(|position, done| {
        watcher.tick(policy.py(), done)?;
        let answer = policy.call1((PyPosition(position),))?;
        Ok(args::text("a policy's move", &answer)?.parse()?)
    });
    watcher.close(policy.py())?;
    tally
}

/// Plays many rounds at a bet of one chip, and never insures.
///
/// `policy` is a `Chart`, a `Solver` (by default, the one for these rules), or a function from a
/// `Position` to a move. Each round has a fresh shoe, unless `penetration` puts that share of the
/// shoe in front of a cut card. A seed gives the same result on any number of `threads`.
///
/// >>> result = bj.simulate(bj.Rules(), rounds=1_000_000, seed=1)
/// >>> abs(result.mean - bj.Solver(bj.Rules()).expected_value) < 3 * result.stderr
/// True
#[pyfunction]
#[pyo3(
    signature = (
        rules, policy = None, *, rounds = Given(None), seed = None, threads = None,
        penetration = Given(None)
    ),
    text_signature = "(rules, policy=None, *, rounds=1000000, seed=None, threads=None, \
        penetration=0.0)"
)]
pub fn simulate(
    rules: &Object<'_>,
    policy: Option<&Object<'_>>,
    rounds: Given<'_>,
    seed: Option<&Object<'_>>,
    threads: Option<&Object<'_>>,
    penetration: Given<'_>,
) -> PyResult<PySimulation> {
    let dealing = dealing(rules, penetration, Penetration::NONE, seed)?;
    let experiment = Rounds { dealing, rounds: size("rounds", rounds, 1_000_000)? };
    Ok(PySimulation { dealing, tally: run(rules.py(), &experiment, policy, threads)? })
}

/// How likely these chips are to reach the goal, found by playing many games as at a `Table`.
///
/// The player stakes `bet` (by default the minimum) on each round, or all whole chips if that is
/// less, and doubles or splits only when the chips cover it. `policy` is as for `simulate`.
///
/// >>> round(bj.goal_chance(bj.Rules(), chips=100, goal=200, seed=1).probability, 1)
/// 0.5
#[pyfunction]
#[pyo3(
    signature = (
        rules, policy = None, *, chips = Given(None), min_bet = Given(None), goal = Given(None),
        bet = None, games = Given(None), seed = None, threads = None, penetration = Given(None)
    ),
    text_signature = "(rules, policy=None, *, chips=100, min_bet=10, goal=200, bet=None, \
        games=100000, seed=None, threads=None, penetration=0.75)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn goal_chance(
    rules: &Object<'_>,
    policy: Option<&Object<'_>>,
    chips: Given<'_>,
    min_bet: Given<'_>,
    goal: Given<'_>,
    bet: Option<&Object<'_>>,
    games: Given<'_>,
    seed: Option<&Object<'_>>,
    threads: Option<&Object<'_>>,
    penetration: Given<'_>,
) -> PyResult<PyGoalChance> {
    let dealing = dealing(rules, penetration, Penetration::USUAL, seed)?;
    let stakes = convert::stakes(chips, min_bet, goal)?;
    let bet = bet.map_or(Ok(stakes.min_bet), |bet| convert::from_whole("bet", bet))?;
    let experiment = Games::new(dealing, stakes, bet, size("games", games, 100_000)?)?;
    Ok(PyGoalChance { dealing, stakes, bet, tally: run(rules.py(), &experiment, policy, threads)? })
}

fn dealing(
    rules: &Object<'_>,
    penetration: Given<'_>,
    default: Penetration,
    seed: Option<&Object<'_>>,
) -> PyResult<Dealing> {
    Ok(Dealing {
        rules: rules::rules(rules)?,
        penetration: convert::penetration(penetration, default)?,
        seed: args::seed(seed)?,
    })
}
