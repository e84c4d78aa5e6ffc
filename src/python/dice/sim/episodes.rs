//! The state behind all three environments: one episode, many apart, or a table of them.

use numpy::prelude::*;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{self, Matrix, Vector};
use super::encoding::PyEncoding;
use crate::base::Seed;
use crate::dice::game::{Game, Position};
use crate::dice::sim::{Action, Deal, Encoding, Episode, Table};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{IllegalMoveError, InvalidValueError};
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::solve::points::PySolver;

pyo3::import_exception!(gymnasium.error, ResetNeeded);

const MAX_ENVS: usize = 1_000_000;

type Info<'py> = Bound<'py, PyDict>;
/// The seed, game number, position and forfeit of an episode.
type Saved = (u64, u64, Py<PyPosition>, bool);

#[pyclass(name = "_Episodes", module = "rollwise._core")]
pub struct PyEpisodes {
    encoding: Py<PyEncoding>,
    #[pyo3(get)]
    count: usize,
    /// Whether the episodes are the seats of one game.
    seated: bool,
    /// Empty until the first reset.
    episodes: Vec<Episode>,
    /// How many times actions have been sampled.
    draws: u64,
}

impl PyEpisodes {
    fn encoding(&self) -> &Encoding {
        &self.encoding.get().core
    }

    fn started(&self) -> PyResult<&[Episode]> {
        if self.episodes.is_empty() {
            return Err(ResetNeeded::new_err("call reset() first"));
        }
        Ok(&self.episodes)
    }

    fn table(&self, seat: usize) -> PyResult<Table<'_>> {
        if seat >= self.count {
            return Err(InvalidValueError::new_err(format!("there is no seat {seat}")));
        }
        self.started().map(Table)
    }

    fn mover_or_error(&self) -> PyResult<usize> {
        let over = || IllegalMoveError::new_err("the episode is over: call reset()");
        Table(self.started()?).mover().ok_or_else(over)
    }

    fn deal(&self, place: usize, seed: Seed, number: u64) -> Deal {
        let (seat, players) = if self.seated { (place, self.count) } else { (0, 1) };
        Deal { seed, number, seat: seat as u16, players: players as u16 }
    }

    fn solver<'a>(&self, solver: &'a Bound<'_, PySolver>) -> PyResult<&'a PySolver> {
        let rules = self.encoding.get().rules.get();
        rules.check_same(solver.py(), "this solver", solver.get().rules.get())?;
        solver.get().whole_game().map(|_| solver.get())
    }

    /// One action for each episode, all checked before any is used.
    fn actions(&self, actions: &Object<'_>) -> PyResult<Vec<Action>> {
        let numbers = arrays::action_numbers(actions, self.started()?.len())?.try_readonly()?;
        let mut actions = Vec::with_capacity(self.count);
        for &number in numbers.as_slice()? {
            actions.push(self.encoding().action(number)?);
        }
        Ok(actions)
    }

    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Vector<'py, T> {
        self.episodes.iter().map(value).collect::<Vec<_>>().into_pyarray(py)
    }

    fn wrap(&self, py: Python<'_>, core: Position) -> PyPosition {
        PyPosition { rules: self.encoding.get().rules.clone_ref(py), core }
    }
}

#[pymethods]
impl PyEpisodes {
    #[new]
    fn new(encoding: Py<PyEncoding>, count: &Object<'_>, seated: bool) -> PyResult<Self> {
        let count = args::whole(if seated { "players" } else { "num_envs" }, count)?;
        if seated {
            Game::numbered_players(count)?;
        } else if !(1..=MAX_ENVS).contains(&count) {
            let message = format!("num_envs must be from 1 to {MAX_ENVS}, not {count}");
            return Err(InvalidValueError::new_err(message));
        }
        Ok(Self { encoding, count, seated, episodes: Vec::new(), draws: 0 })
    }

    /// Starts game 0 of a seed in each episode, or its next game where the seed is None.
    fn reset(&mut self, seeds: &Object<'_>) -> PyResult<()> {
        let seeds = args::items("seed", seeds, self.count)?;
        if seeds.len() != self.count {
            let message = format!("give one seed or {}, not {}", self.count, seeds.len());
            return Err(InvalidValueError::new_err(message));
        }
        let start = |(place, seed): (usize, &Object<'_>)| {
            let deal = match self.episodes.get(place) {
                Some(episode) if seed.is_none() => episode.deal().next(),
                _ => self.deal(place, args::seed(Some(seed).filter(|seed| !seed.is_none()))?, 0),
            };
            Ok(Episode::new(self.encoding().rules(), deal))
        };
        self.episodes = seeds.iter().enumerate().map(start).collect::<PyResult<_>>()?;
        self.draws = 0;
        Ok(())
    }

    #[getter]
    fn is_started(&self) -> bool {
        !self.episodes.is_empty()
    }

    // One episode or one table: actions are those of the seat to move.

    fn mover(&self) -> PyResult<Option<usize>> {
        Ok(Table(self.started()?).mover())
    }

    fn leaders(&self) -> PyResult<Vec<usize>> {
        Ok(Table(self.started()?).leaders())
    }

    fn position(&self, py: Python<'_>, place: usize) -> PyResult<PyPosition> {
        let (table, rules) = (self.table(place)?, self.encoding().rules());
        let episode = &table.0[place];
        if self.seated && table.mover() != Some(place) {
            return Ok(self.wrap(py, Position::between_turns(rules, *episode.card())));
        }
        Ok(self.wrap(py, episode.position(rules)))
    }

    #[getter]
    fn features(&self) -> usize {
        let encoding = self.encoding();
        if self.seated { Table::features(encoding, self.count) } else { encoding.features() }
    }

    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Vector<'py, f32>> {
        let (table, encoding) = (self.table(seat)?, self.encoding());
        if self.seated {
            return Ok(table.observe(encoding, seat).into_pyarray(py));
        }
        Ok(arrays::observation(py, encoding, table.0[seat].view()))
    }

    fn mask<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Vector<'py, i8>> {
        Ok(arrays::mask(py, self.encoding(), self.table(seat)?.view(seat)))
    }

    fn info<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Info<'py>> {
        let (episode, info) = (&self.table(seat)?.0[seat], PyDict::new(py));
        info.set_item(intern!(py, "action_mask"), self.mask(py, seat)?)?;
        info.set_item(intern!(py, "total"), episode.card().total())?;
        info.set_item(intern!(py, "illegal_action"), episode.forfeited())?;
        Ok(info)
    }

    /// Gymnasium's five results of a step, for the seat that took it.
    fn step<'py>(
        &mut self,
        action: &Object<'py>,
    ) -> PyResult<(Vector<'py, f32>, f64, bool, bool, Info<'py>)> {
        let (py, seat, encoding) = (action.py(), self.mover_or_error()?, &self.encoding.get().core);
        let reward = self.episodes[seat].step(encoding, arrays::action(encoding, action)?);
        let is_over = self.episodes[seat].is_over();
        Ok((self.observe(py, seat)?, reward.into(), is_over, false, self.info(py, seat)?))
    }

    fn sample(&mut self) -> PyResult<usize> {
        let seat = self.mover_or_error()?;
        self.draws += 1;
        Ok(self.episodes[seat].sample(self.encoding(), self.draws).index())
    }

    fn best(&self, solver: &Bound<'_, PySolver>) -> PyResult<usize> {
        let (seat, solver) = (self.mover_or_error()?, &self.solver(solver)?.core);
        Ok(self.episodes[seat].best(self.encoding(), solver).index())
    }

    fn loss(&self, solver: &Bound<'_, PySolver>, action: &Object<'_>) -> PyResult<f64> {
        let (seat, action) = (self.mover_or_error()?, arrays::action(self.encoding(), action)?);
        Ok(self.episodes[seat].loss(self.encoding(), &self.solver(solver)?.core, action))
    }

    // Many episodes apart: a row for each.

    fn observe_all<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, f32>> {
        arrays::observations(py, self.encoding(), self.started()?.iter().map(Episode::view))
    }

    fn mask_all<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i8>> {
        arrays::masks(py, self.encoding(), self.started()?.iter().map(Episode::view))
    }

    /// With Gymnasium's `_key` arrays, which say which environments have each key.
    fn info_all<'py>(&self, py: Python<'py>) -> PyResult<Info<'py>> {
        let info = PyDict::new(py);
        info.set_item("action_mask", self.mask_all(py)?)?;
        info.set_item("total", self.column(py, |episode| i64::from(episode.card().total())))?;
        info.set_item("illegal_action", self.column(py, Episode::forfeited))?;
        for key in ["_action_mask", "_total", "_illegal_action"] {
            info.set_item(key, self.column(py, |_| true))?;
        }
        Ok(info)
    }

    /// The rewards, terminations and truncations. An episode that was over starts its next game.
    fn step_all<'py>(
        &mut self,
        actions: &Object<'py>,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, bool>, Vector<'py, bool>)> {
        let (py, actions, encoding) =
            (actions.py(), self.actions(actions)?, &self.encoding.get().core);
        let steps = self.episodes.iter_mut().zip(actions);
        let rewards =
            steps.map(|(episode, action)| episode.step_or_restart(encoding, action).into());
        let rewards = rewards.collect::<Vec<f64>>().into_pyarray(py);
        Ok((rewards, self.column(py, Episode::is_over), self.column(py, |_| false)))
    }

    fn sample_all<'py>(&mut self, py: Python<'py>) -> PyResult<Vector<'py, i64>> {
        self.started()?;
        self.draws += 1;
        Ok(self.column(py, |episode| episode.sample(self.encoding(), self.draws).index() as i64))
    }

    fn best_all<'py>(&self, solver: &Bound<'py, PySolver>) -> PyResult<Vector<'py, i64>> {
        let (py, solver) = (solver.py(), &self.solver(solver)?.core);
        let mut actions = Vec::with_capacity(self.count);
        for episodes in self.started()?.chunks(4096) {
            let best = Episode::best_of_each(episodes, self.encoding(), solver);
            actions.extend(best.into_iter().map(|action| action.index() as i64));
            py.check_signals()?;
        }
        Ok(actions.into_pyarray(py))
    }

    fn loss_all<'py>(
        &self,
        solver: &Bound<'py, PySolver>,
        actions: &Object<'py>,
    ) -> PyResult<Vector<'py, f64>> {
        let (py, solver) = (solver.py(), &self.solver(solver)?.core);
        let losses = self.episodes.iter().zip(self.actions(actions)?).map(|(episode, action)| {
            py.check_signals().map(|()| episode.loss(self.encoding(), solver, action))
        });
        Ok(losses.collect::<PyResult<Vec<_>>>()?.into_pyarray(py))
    }

    // Copies and pickles go on with the same dice.

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<PyEncoding>, usize, bool) {
        (self.encoding.clone_ref(py), self.count, self.seated)
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<(Vec<Saved>, u64)> {
        let saved = self.episodes.iter().map(|episode| {
            let position = Py::new(py, self.wrap(py, episode.position(self.encoding().rules())))?;
            Ok((episode.deal().seed.0, episode.deal().number, position, episode.forfeited()))
        });
        Ok((saved.collect::<PyResult<_>>()?, self.draws))
    }

    fn __setstate__(&mut self, state: (Vec<Saved>, u64)) {
        let resume = |(place, (seed, number, position, forfeited)): (usize, Saved)| {
            Episode::resume(self.deal(place, Seed(seed), number), &position.get().core, forfeited)
        };
        self.episodes = state.0.into_iter().enumerate().map(resume).collect();
        self.draws = state.1;
    }
}
