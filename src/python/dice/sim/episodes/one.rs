//! One episode, for Gymnasium or PettingZoo. A seat defaults to the learner's.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Episodes;
use super::saved::Saved;
use crate::dice::game::{Game, seats_from};
use crate::dice::sim::{Episode, Format};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{IllegalMoveError, InvalidValueError};
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::sim::arrays::{self, Vector};
use crate::python::dice::sim::encoding::PyEncoding;
use crate::python::dice::solve::points::PySolver;

type Info<'py> = Bound<'py, PyDict>;

#[pyclass(name = "_OneEpisode", module = "rollwise._core")]
pub struct PyOneEpisode {
    base: Episodes,
}

impl PyOneEpisode {
    /// The episode, and this seat of it or else the learner's.
    #[inline]
    fn seated(&self, seat: Option<usize>) -> PyResult<(&Episode, usize)> {
        let episode = &self.base.started()?[0];
        match seat.unwrap_or(episode.learner()) {
            seat if seat < episode.seats.len() => Ok((episode, seat)),
            seat => Err(InvalidValueError::new_err(format!("there is no seat {seat}"))),
        }
    }

    #[inline]
    fn playing(&self) -> PyResult<&Episode> {
        let over = || IllegalMoveError::new_err("the episode is over: call reset()");
        self.base.started()?.first().filter(|episode| !episode.has_terminated()).ok_or_else(over)
    }

    /// Returns the seat that took the action, and its reward.
    #[inline(always)]
    fn play(
        &mut self,
        action: &Object<'_>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<(usize, f64)> {
        let (seat, base) = (self.playing()?.learner(), &mut self.base);
        let encoding = &base.encoding.get().core;
        let points = base.episodes[0].step(encoding, arrays::action(encoding, action)?);
        base.answer(opponent)?;
        if base.episodes[0].seats[seat].is_out {
            base.warn_of_masked_actions(action.py())?;
        }
        Ok((seat, base.episodes[0].reward(points)))
    }
}

#[pymethods]
impl PyOneEpisode {
    /// With `players`, each of them is a learner.
    #[new]
    #[pyo3(signature = (encoding, players = None, opponent = None))]
    fn new(
        encoding: Py<PyEncoding>,
        players: Option<&Object<'_>>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let mut base = Episodes::new(encoding, opponent)?;
        if let Some(players) = players {
            base.format =
                Format::Table(Game::numbered_players(args::whole("players", players)?)?.len());
        }
        Ok(Self { base })
    }

    #[pyo3(signature = (seed, start, opponent = None))]
    fn reset(
        &mut self,
        seed: &Object<'_>,
        start: &Object<'_>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<()> {
        self.base.begin(vec![self.base.episode(0, seed, start)?], opponent)
    }

    fn mover(&self) -> PyResult<Option<usize>> {
        let (episode, _) = self.seated(None)?;
        Ok((!episode.is_over()).then(|| episode.mover()))
    }

    /// The positions of all who are not out, from the learner's on.
    fn contenders(&self, py: Python<'_>) -> PyResult<Vec<PyPosition>> {
        let episode = self.playing()?;
        let seats = seats_from(episode.learner(), episode.seats.len());
        let seats = seats.filter(|&seat| !episode.seats[seat].is_out);
        Ok(seats.map(|seat| self.base.position(py, episode, seat)).collect())
    }

    fn shares(&self) -> PyResult<Vec<f64>> {
        let (episode, _) = self.seated(None)?;
        Ok((0..episode.seats.len()).map(|seat| episode.share(seat)).collect())
    }

    fn retire(&mut self, seat: usize) -> PyResult<()> {
        self.seated(Some(seat))?;
        self.base.episodes[0].retire(self.base.encoding.get().core.rules(), seat);
        Ok(())
    }

    #[inline]
    #[pyo3(signature = (seat = None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Vector<'py, f32>> {
        let ((episode, seat), encoding) = (self.seated(seat)?, self.base.encoding());
        Ok(arrays::vector(py, self.features(), |row| episode.observe(encoding, seat, row)))
    }

    #[inline]
    #[pyo3(signature = (seat = None))]
    fn mask<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Vector<'py, i8>> {
        let ((episode, seat), encoding) = (self.seated(seat)?, self.base.encoding());
        Ok(arrays::vector(py, encoding.actions(), |row| episode.mask(encoding, seat, row)))
    }

    #[inline]
    #[pyo3(signature = (seat = None))]
    fn info<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Info<'py>> {
        let ((episode, seat), info) = (self.seated(seat)?, PyDict::new(py));
        info.set_item(intern!(py, "action_mask"), self.mask(py, Some(seat))?)?;
        info.set_item(intern!(py, "total"), episode.seats[seat].card.total())?;
        info.set_item(intern!(py, "illegal_action"), episode.seats[seat].is_out)?;
        if self.base.format == Format::Duel {
            info.set_item(intern!(py, "opponent_total"), episode.seats[1 - seat].card.total())?;
            info.set_item(intern!(py, "seat"), seat)?;
        }
        Ok(info)
    }

    /// The reward and the info of the seat that takes the action.
    fn act<'py>(&mut self, action: &Object<'py>) -> PyResult<(f64, Info<'py>)> {
        let (seat, reward) = self.play(action, None)?;
        Ok((reward, self.info(action.py(), Some(seat))?))
    }

    /// Gymnasium's five results of a step.
    fn step<'py>(
        &mut self,
        action: &Object<'py>,
        opponent: Option<&Object<'py>>,
    ) -> PyResult<(Vector<'py, f32>, f64, bool, bool, Info<'py>)> {
        let (py, (_, reward)) = (action.py(), self.play(action, opponent)?);
        let is_over = self.base.episodes[0].is_over();
        Ok((self.observe(py, None)?, reward, is_over, false, self.info(py, None)?))
    }

    fn sample(&mut self) -> PyResult<usize> {
        let action = self.playing()?.sample(self.base.encoding(), self.base.draws + 1);
        self.base.draws += 1;
        Ok(action.index())
    }

    fn best(&self, solver: &Bound<'_, PySolver>) -> PyResult<usize> {
        let turn = self.playing()?.learner_turn();
        Ok(self.base.encoding().best_action(self.base.solver(solver)?, turn).index())
    }

    fn loss(&self, solver: &Bound<'_, PySolver>, action: &Object<'_>) -> PyResult<f64> {
        let (turn, encoding) = (self.playing()?.learner_turn(), self.base.encoding());
        let action = arrays::action(encoding, action)?;
        Ok(encoding.losses(self.base.solver(solver)?, &[turn], &[action])[0])
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<PyEncoding>, Option<usize>) {
        let players =
            if let Format::Table(players) = self.base.format { Some(players) } else { None };
        (self.base.encoding.clone_ref(py), players)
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
