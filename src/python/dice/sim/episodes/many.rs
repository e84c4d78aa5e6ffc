//! The episodes of a vector environment. Each array has a row for each.

use numpy::prelude::*;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Episodes;
use super::saved::Saved;
use crate::dice::game::Turn;
use crate::dice::sim::{Action, Episode, Format};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::sim::arrays::{self, Matrix, Vector};
use crate::python::dice::sim::encoding::PyEncoding;
use crate::python::dice::solve::points::PySolver;

const MAX_ENVS: usize = 1_000_000;
/// How many episodes are solved for between two looks at Ctrl-C.
const CHUNK: usize = 4096;

#[pyclass(name = "_ManyEpisodes", module = "rollwise._core")]
pub struct PyManyEpisodes {
    base: Episodes,
    #[pyo3(get)]
    count: usize,
    max_steps: u64,
}

impl PyManyEpisodes {
    /// One action for each episode, all checked before any is used.
    fn actions(&self, actions: &Object<'_>) -> PyResult<Vec<Action>> {
        let numbers =
            arrays::action_numbers(actions, self.base.started()?.len())?.try_readonly()?;
        let mut actions = vec![Action::default(); self.count];
        for (action, &number) in actions.iter_mut().zip(numbers.as_slice()?) {
            *action = self.base.encoding().action(number)?;
        }
        Ok(actions)
    }

    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Vector<'py, T> {
        self.base.episodes.iter().map(value).collect::<Vec<_>>().to_pyarray(py)
    }

    /// Joins what `solve` gives for each chunk of the learners' turns, from the row of its first.
    fn solved<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        solve: impl Fn(usize, &[Turn]) -> Vec<T>,
    ) -> PyResult<Vector<'py, T>> {
        let mut column = Vec::with_capacity(self.count);
        for episodes in self.base.episodes.chunks(CHUNK) {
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
    ) -> PyResult<Self> {
        let count = args::whole("num_envs", count)?;
        let max_steps =
            max_steps.map_or(Ok(u64::MAX), |most| args::whole("max_episode_steps", most))?;
        if !(1..=MAX_ENVS).contains(&count) {
            let message = format!("num_envs must be from 1 to {MAX_ENVS}, not {count}");
            return Err(InvalidValueError::new_err(message));
        } else if max_steps == 0 {
            return Err(InvalidValueError::new_err("max_episode_steps must be at least 1"));
        }
        let base = Episodes::new(encoding, opponent)?;
        Ok(Self { base, count, max_steps })
    }

    fn reset(
        &mut self,
        seeds: &Object<'_>,
        starts: Option<&Object<'_>>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<()> {
        let (count, none) = (self.count, seeds.py().None().into_bound(seeds.py()));
        let for_each = |what, list| match args::items(what, list, count)? {
            items if items.len() == count => Ok(items),
            items => Err(InvalidValueError::new_err(format!(
                "give one {what} or {count}, not {}",
                items.len()
            ))),
        };
        let seeds = for_each("seed", seeds)?;
        let starts = starts.map_or(Ok(Vec::new()), |starts| for_each("position", starts))?;
        let episode = |row| self.base.episode(row, &seeds[row], starts.get(row).unwrap_or(&none));
        self.base.begin((0..count).map(episode).collect::<PyResult<_>>()?, opponent)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, f32>> {
        let encoding = self.base.encoding();
        arrays::rows(py, self.features(), self.base.started()?, |episode, row| {
            episode.observe(encoding, episode.learner(), row);
        })
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i8>> {
        let encoding = self.base.encoding();
        arrays::rows(py, encoding.actions(), self.base.started()?, |episode, row| {
            episode.mask(encoding, episode.learner(), row);
        })
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (info, everywhere) = (PyDict::new(py), vec![true; self.count]);
        // Gymnasium wants a second column for each, which says that every environment has it.
        macro_rules! add {
            ($key:literal, $column:expr) => {
                info.set_item(intern!(py, $key), $column)?;
                info.set_item(intern!(py, concat!("_", $key)), everywhere.to_pyarray(py))?;
            };
        }
        let total = |episode: &Episode, seat: usize| i64::from(episode.seats[seat].card.total());
        add!("action_mask", self.mask(py)?);
        add!("total", self.column(py, |episode| total(episode, episode.learner())));
        add!("illegal_action", self.column(py, Episode::learner_is_out));
        if self.base.format == Format::Duel {
            add!("opponent_total", self.column(py, |duel| total(duel, 1 - duel.learner())));
            add!("seat", self.column(py, |duel| duel.learner() as i64));
        }
        Ok(info)
    }

    /// The rewards, terminations and truncations. An episode that had ended starts its next game.
    fn step<'py>(
        &mut self,
        actions: &Object<'py>,
        opponent: Option<&Object<'py>>,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, bool>, Vector<'py, bool>)> {
        let (py, actions, most, base) =
            (actions.py(), self.actions(actions)?, self.max_steps, &mut self.base);
        let encoding = &base.encoding.get().core;
        let step = |(episode, action): (&mut Episode, Action)| {
            if episode.has_terminated() || episode.steps >= most {
                episode.restart(encoding.rules());
                return 0;
            }
            episode.step(encoding, action)
        };
        let points: Vec<_> = base.episodes.iter_mut().zip(actions).map(step).collect();
        base.answer(opponent)?;
        let (mut rewards, mut any_out) = (vec![0.0; self.count], false);
        let (mut terminated, mut truncated) = (vec![false; self.count], vec![false; self.count]);
        for (row, (episode, points)) in base.episodes.iter().zip(points).enumerate() {
            rewards[row] = episode.reward(points);
            (terminated[row], truncated[row]) = (episode.has_terminated(), episode.steps >= most);
            any_out |= episode.learner_is_out();
        }
        if any_out {
            base.warn_of_masked_actions(py)?;
        }
        Ok((rewards.to_pyarray(py), terminated.to_pyarray(py), truncated.to_pyarray(py)))
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> PyResult<Vector<'py, i64>> {
        self.base.started()?;
        self.base.draws += 1;
        let (encoding, draw) = (self.base.encoding(), self.base.draws);
        Ok(self.column(py, |episode| episode.sample(encoding, draw).index() as i64))
    }

    fn best<'py>(&self, solver: &Bound<'py, PySolver>) -> PyResult<Vector<'py, i64>> {
        let (py, solver) = (solver.py(), self.base.solver(solver)?);
        self.solved(py, |_, turns| {
            let actions = self.base.encoding().best_actions(solver, turns);
            actions.into_iter().map(|action| action.index() as i64).collect()
        })
    }

    fn loss<'py>(
        &self,
        solver: &Bound<'py, PySolver>,
        actions: &Object<'py>,
    ) -> PyResult<Vector<'py, f64>> {
        let (py, solver, actions) =
            (solver.py(), self.base.solver(solver)?, self.actions(actions)?);
        self.solved(py, |first, turns| {
            self.base.encoding().losses(solver, turns, &actions[first..])
        })
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<PyEncoding>, usize, u64) {
        (self.base.encoding.clone_ref(py), self.count, self.max_steps)
    }

    #[getter]
    fn is_started(&self) -> bool {
        !self.base.episodes.is_empty()
    }

    #[getter]
    fn features(&self) -> usize {
        self.base.features()
    }

    fn tables(&self, py: Python<'_>, from_learner: bool) -> PyResult<Vec<Vec<PyPosition>>> {
        self.base.tables(py, from_learner)
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<Saved> {
        self.base.save(py)
    }

    fn __setstate__(&mut self, saved: Saved) {
        self.base.restore(saved);
    }
}
