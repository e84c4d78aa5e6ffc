//! The episodes of a vector environment. Each array has a row for each.

use numpy::prelude::*;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::PyEpisodes;
use crate::dice::game::Turn;
use crate::dice::sim::{Action, Episode, Format};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::sim::arrays::{self, Matrix, Vector};
use crate::python::dice::sim::encoding::PyEncoding;
use crate::python::dice::solve::points::PySolver;

const MAX_ENVS: usize = 1_000_000;
/// How many episodes are solved for between two looks at Ctrl-C.
const CHUNK: usize = 4096;

/// Adds a column to an info, and the one by which Gymnasium knows that each environment has it.
macro_rules! set_column {
    ($info:ident, $key:literal, $column:expr, $rows:expr) => {
        $info.set_item(intern!($info.py(), $key), $column)?;
        $info.set_item(
            intern!($info.py(), concat!("_", $key)),
            vec![true; $rows].to_pyarray($info.py()),
        )?;
    };
}

#[pyclass(name = "_ManyEpisodes", module = "rollwise._core", extends = PyEpisodes)]
pub struct PyManyEpisodes {
    #[pyo3(get)]
    count: usize,
    max_steps: u64,
}

impl PyEpisodes {
    /// One action for each episode, all checked before any is used.
    fn actions(&self, actions: &Object<'_>) -> PyResult<Vec<Action>> {
        let numbers = arrays::action_numbers(actions, self.started()?.len())?.try_readonly()?;
        let mut actions = vec![Action::default(); self.episodes.len()];
        for (action, &number) in actions.iter_mut().zip(numbers.as_slice()?) {
            *action = self.encoding().action(number)?;
        }
        Ok(actions)
    }

    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Vector<'py, T> {
        self.episodes.iter().map(value).collect::<Vec<_>>().to_pyarray(py)
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i8>> {
        let encoding = self.encoding();
        arrays::rows(py, encoding.actions(), self.started()?, |episode, row| {
            episode.mask(encoding, episode.learner(), row);
        })
    }

    /// Joins what `solve` gives for each chunk of the learners' turns, from the row of its first.
    fn solved<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        solve: impl Fn(usize, &[Turn]) -> Vec<T>,
    ) -> PyResult<Vector<'py, T>> {
        let mut column = Vec::with_capacity(self.episodes.len());
        for episodes in self.episodes.chunks(CHUNK) {
            column.extend(solve(
                column.len(),
                &Vec::from_iter(episodes.iter().map(Episode::learner_turn)),
            ));
            py.check_signals()?;
        }
        Ok(column.into_pyarray(py))
    }
}

#[pymethods]
impl PyManyEpisodes {
    #[new]
    #[pyo3(signature = (encoding, count, max_steps, opponent = None))]
    fn new(
        encoding: Py<PyEncoding>,
        count: &Object<'_>,
        max_steps: Option<&Object<'_>>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let count = args::whole("num_envs", count)?;
        let max_steps =
            max_steps.map_or(Ok(u64::MAX), |most| args::whole("max_episode_steps", most))?;
        if !(1..=MAX_ENVS).contains(&count) {
            let message = format!("num_envs must be from 1 to {MAX_ENVS}, not {count}");
            return Err(InvalidValueError::new_err(message));
        } else if max_steps == 0 {
            return Err(InvalidValueError::new_err("max_episode_steps must be at least 1"));
        }
        let base = PyEpisodes::new(encoding, opponent)?;
        Ok(PyClassInitializer::from(base).add_subclass(Self { count, max_steps }))
    }

    fn __getnewargs__(this: PyRef<'_, Self>) -> (Py<PyEncoding>, usize, u64) {
        (this.as_super().encoding.clone_ref(this.py()), this.count, this.max_steps)
    }

    fn reset(
        this: PyRefMut<'_, Self>,
        seeds: &Object<'_>,
        starts: Option<&Object<'_>>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<()> {
        let (count, none, mut base) =
            (this.count, this.py().None().into_bound(this.py()), this.into_super());
        let for_each = |what, list| match args::items(what, list, count)? {
            items if items.len() == count => Ok(items),
            items => Err(InvalidValueError::new_err(format!(
                "give one {what} or {count}, not {}",
                items.len()
            ))),
        };
        let seeds = for_each("seed", seeds)?;
        let starts = starts.map_or(Ok(Vec::new()), |starts| for_each("position", starts))?;
        let episode =
            |place| base.episode(place, &seeds[place], starts.get(place).unwrap_or(&none));
        let episodes = (0..count).map(episode).collect::<PyResult<_>>()?;
        base.begin(episodes, opponent)
    }

    fn observe(this: PyRef<'_, Self>) -> PyResult<Matrix<'_, f32>> {
        let (base, encoding) = (this.as_super(), this.as_super().encoding());
        arrays::rows(this.py(), base.features(), base.started()?, |episode, row| {
            episode.observe(encoding, episode.learner(), row);
        })
    }

    fn mask(this: PyRef<'_, Self>) -> PyResult<Matrix<'_, i8>> {
        this.as_super().masks(this.py())
    }

    fn info(this: PyRef<'_, Self>) -> PyResult<Bound<'_, PyDict>> {
        let (py, base, rows) = (this.py(), this.as_super(), this.count);
        let info = PyDict::new(py);
        let total = |episode: &Episode, seat: usize| i64::from(episode.seats[seat].card.total());
        set_column!(info, "action_mask", base.masks(py)?, rows);
        set_column!(
            info,
            "total",
            base.column(py, |episode| total(episode, episode.learner())),
            rows
        );
        set_column!(info, "illegal_action", base.column(py, Episode::learner_is_out), rows);
        if base.format == Format::Duel {
            set_column!(
                info,
                "opponent_total",
                base.column(py, |duel| total(duel, 1 - duel.learner())),
                rows
            );
            set_column!(info, "seat", base.column(py, |duel| duel.learner() as i64), rows);
        }
        Ok(info)
    }

    /// The rewards, terminations and truncations. An episode that had ended starts its next game.
    fn step<'py>(
        this: PyRefMut<'py, Self>,
        actions: &Object<'py>,
        opponent: Option<&Object<'py>>,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, bool>, Vector<'py, bool>)> {
        let (py, most, base) = (this.py(), this.max_steps, &mut *this.into_super());
        let (actions, encoding, mut any_out) =
            (base.actions(actions)?, &base.encoding.get().core, false);
        let step = |(episode, action): (&mut Episode, Action)| {
            if episode.has_terminated() || episode.steps >= most {
                episode.restart(encoding.rules());
                return 0.0;
            }
            let points = episode.step(encoding, action);
            any_out |= episode.learner_is_out();
            points.into()
        };
        let points: Vec<f64> = base.episodes.iter_mut().zip(actions).map(step).collect();
        base.answer(opponent)?;
        if any_out {
            base.warn_of_masked_actions(py)?;
        }
        let rewards = match base.format {
            Format::Duel => base.column(py, |duel| duel.reward(0)),
            _ => points.to_pyarray(py),
        };
        Ok((
            rewards,
            base.column(py, Episode::has_terminated),
            base.column(py, |episode| episode.steps >= most),
        ))
    }

    fn sample(mut this: PyRefMut<'_, Self>) -> PyResult<Vector<'_, i64>> {
        let (py, base) = (this.py(), &mut **this.as_super());
        base.started()?;
        base.draws += 1;
        let (encoding, draw) = (base.encoding(), base.draws);
        Ok(base.column(py, |episode| episode.sample(encoding, draw).index() as i64))
    }

    fn best<'py>(
        this: PyRef<'py, Self>,
        solver: &Bound<'py, PySolver>,
    ) -> PyResult<Vector<'py, i64>> {
        let (base, solver) = (this.as_super(), this.as_super().solver(solver)?);
        base.solved(this.py(), |_, turns| {
            base.encoding()
                .best_actions(solver, turns)
                .iter()
                .map(|action| action.index() as i64)
                .collect()
        })
    }

    fn loss<'py>(
        this: PyRef<'py, Self>,
        solver: &Bound<'py, PySolver>,
        actions: &Object<'py>,
    ) -> PyResult<Vector<'py, f64>> {
        let base = this.as_super();
        let (solver, actions) = (base.solver(solver)?, base.actions(actions)?);
        base.solved(this.py(), |first, turns| {
            base.encoding().losses(solver, turns, &actions[first..])
        })
    }
}
