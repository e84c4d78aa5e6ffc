//! The episodes behind the Gymnasium environments, one or many.

use numpy::ndarray::Array2;
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::blackjack::game::Penetration;
use crate::blackjack::rules::{Hand, Move, Rules};
use crate::blackjack::sim::{ACTIONS, Episode, feature_names};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::blackjack::convert;
use crate::python::blackjack::game::position::PyPosition;
use crate::python::blackjack::rules::cards::PyHand;
use crate::python::blackjack::rules::rules;
use crate::python::dice::sim::arrays::action_numbers;

pyo3::import_exception!(gymnasium.error, ResetNeeded);

const MAX_ENVS: u64 = 100_000;

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Matrix<'py, T> = PyResult<Bound<'py, PyArray2<T>>>;
/// The rewards, and whether each episode ended, was cut short, or met a masked action.
type Results<'py> = (Vector<'py, f64>, Vector<'py, bool>, Vector<'py, bool>, Vector<'py, bool>);

#[pyclass(name = "_Episodes")]
#[derive(Clone)]
pub struct PyEpisodes {
    rules: Rules,
    penetration: Penetration,
    #[pyo3(get)]
    count: usize,
    most_steps: u64,
    episodes: Vec<Episode>,
}

impl PyEpisodes {
    fn started(&self) -> PyResult<&[Episode]> {
        match self.episodes.is_empty() {
            true => Err(ResetNeeded::new_err("call reset() first")),
            false => Ok(&self.episodes),
        }
    }

    /// A row for each episode.
    fn rows<'py, T: Element, const N: usize>(
        &self,
        py: Python<'py>,
        row: impl Fn(&Episode) -> PyResult<[T; N]>,
    ) -> Matrix<'py, T> {
        let mut rows = Vec::with_capacity(self.count);
        for episode in self.started()? {
            rows.push(row(episode)?);
        }
        let rows = Array2::from_shape_vec((self.count, N), rows.into_flattened());
        Ok(rows.expect("there is a row for each").into_pyarray(py))
    }

    fn read(&self, actions: &Object<'_>) -> PyResult<Vec<Move>> {
        let numbers = action_numbers(actions, self.started()?.len())?.try_readonly()?;
        numbers.as_slice()?.iter().map(|&number| action(number)).collect()
    }
}

fn action(number: i64) -> PyResult<Move> {
    ACTIONS.get(number as usize).copied().ok_or_else(|| {
        let last = ACTIONS.len() - 1;
        InvalidValueError::new_err(format!("an action must be from 0 to {last}, not {number}"))
    })
}

#[pymethods]
impl PyEpisodes {
    #[new]
    fn new(
        rules: &Object<'_>,
        penetration: &Object<'_>,
        count: &Object<'_>,
        most_steps: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let most_steps = most_steps.map(|most| convert::size("max_episode_steps", most, u64::MAX));
        Ok(Self {
            rules: self::rules(rules)?,
            penetration: convert::from_real("penetration", penetration)?,
            count: convert::size("num_envs", count, MAX_ENVS)? as usize,
            most_steps: most_steps.transpose()?.unwrap_or(u64::MAX),
            episodes: vec![],
        })
    }

    fn __deepcopy__(&self, _memo: &Object<'_>) -> Self {
        self.clone()
    }

    #[staticmethod]
    fn names() -> ([&'static str; ACTIONS.len()], Vec<String>) {
        (ACTIONS.map(Move::name), feature_names())
    }

    /// Starts each episode on a new shoe from its seed, or where that is None deals the next round.
    fn reset(&mut self, seeds: &Object<'_>) -> PyResult<()> {
        let seeds = args::items("seed", seeds, self.count)?;
        if seeds.len() != self.count {
            let message = format!("give one seed or {}, not {}", self.count, seeds.len());
            return Err(InvalidValueError::new_err(message));
        }
        let read = |seed: &Object<'_>| match (seed.is_none(), self.episodes.is_empty()) {
            (true, false) => Ok(None),
            (is_none, _) => args::seed((!is_none).then_some(seed)).map(Some),
        };
        let seeds = seeds.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        for (place, seed) in seeds.into_iter().enumerate() {
            let new = seed.map(|seed| Episode::new(self.rules, self.penetration, seed));
            match (new, self.episodes.get_mut(place)) {
                (Some(new), Some(episode)) => *episode = new,
                (None, Some(episode)) => episode.restart(),
                (new, None) => self.episodes.extend(new),
            }
        }
        Ok(())
    }

    /// The reward, whether the episode ended, and whether the action was masked.
    fn step(&mut self, number: &Object<'_>) -> PyResult<(f64, bool, bool)> {
        let action = action(args::whole("an action", number)?)?;
        if self.started()?[0].is_over() {
            return Err(ResetNeeded::new_err("the episode is over: call reset()"));
        }
        let episode = &mut self.episodes[0];
        let is_masked = !episode.allows(action);
        Ok((episode.step(action), episode.is_over(), is_masked))
    }

    /// An episode that is over ignores its action, and starts again.
    fn step_all<'py>(&mut self, actions: &Object<'py>) -> PyResult<Results<'py>> {
        let (py, actions, most) = (actions.py(), self.read(actions)?, self.most_steps);
        let step = |(episode, action): (&mut Episode, Move)| {
            if episode.is_over() || episode.steps() >= most {
                episode.restart();
                return (0.0, false, false, false);
            }
            let is_masked = !episode.allows(action);
            (episode.step(action), episode.is_over(), episode.steps() >= most, is_masked)
        };
        let (rewards, ended, cut, masked): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            self.episodes.iter_mut().zip(actions).map(step).collect();
        let [ended, cut, masked] = [ended, cut, masked].map(|flags| flags.into_pyarray(py));
        Ok((rewards.into_pyarray(py), ended, cut, masked))
    }

    fn observations<'py>(&self, py: Python<'py>) -> Matrix<'py, f32> {
        self.rows(py, |episode| Ok(episode.features()))
    }

    fn masks<'py>(&self, py: Python<'py>) -> Matrix<'py, i8> {
        self.rows(py, |episode| Ok(ACTIONS.map(|action| episode.allows(action).into())))
    }

    fn values<'py>(&self, py: Python<'py>) -> Matrix<'py, f64> {
        self.rows(py, |episode| py.check_signals().map(|()| episode.action_values()))
    }

    /// What each action gives away.
    fn losses<'py>(&self, actions: &Object<'py>) -> PyResult<Vector<'py, f64>> {
        let loss = |(episode, action): (&Episode, Move)| {
            actions.py().check_signals().map(|()| episode.loss(action))
        };
        let losses = self.episodes.iter().zip(self.read(actions)?).map(loss);
        Ok(losses.collect::<PyResult<Vec<_>>>()?.into_pyarray(actions.py()))
    }

    fn positions(&self) -> PyResult<Vec<Option<PyPosition>>> {
        Ok(self.started()?.iter().map(|episode| episode.position().map(PyPosition)).collect())
    }

    /// For each episode, the dealer's face-up cards and then the player's hands.
    fn hands(&self) -> PyResult<Vec<Vec<PyHand>>> {
        let hands = |episode: &Episode| {
            let own = episode.round().wagers().iter().map(|wager| wager.hand.clone());
            [episode.round().dealer()].into_iter().chain(own).map(Hand::into).collect()
        };
        Ok(self.started()?.iter().map(hands).collect())
    }
}
