//! One episode, for Gymnasium or PettingZoo. A seat defaults to the learner's.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::PyEpisodes;
use crate::dice::game::{Game, seats_from};
use crate::dice::sim::{Episode, Format};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{IllegalMoveError, InvalidValueError};
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::sim::arrays::{self, Vector};
use crate::python::dice::sim::encoding::PyEncoding;
use crate::python::dice::solve::points::PySolver;

type Info<'py> = Bound<'py, PyDict>;

#[pyclass(name = "_OneEpisode", module = "rollwise._core", extends = PyEpisodes)]
pub struct PyOneEpisode;

impl PyEpisodes {
    /// The first episode, and this seat of it or else the learner's.
    fn seated(&self, seat: Option<usize>) -> PyResult<(&Episode, usize)> {
        let episode = &self.started()?[0];
        match seat.unwrap_or(episode.learner()) {
            seat if seat < episode.seats.len() => Ok((episode, seat)),
            seat => Err(InvalidValueError::new_err(format!("there is no seat {seat}"))),
        }
    }

    fn playing(&self) -> PyResult<&Episode> {
        let over = || IllegalMoveError::new_err("the episode is over: call reset()");
        self.started()?.first().filter(|episode| !episode.has_terminated()).ok_or_else(over)
    }

    fn observe<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Vector<'py, f32>> {
        let (episode, seat) = self.seated(seat)?;
        Ok(arrays::vector(py, self.features(), |row| episode.observe(self.encoding(), seat, row)))
    }

    fn mask<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Vector<'py, i8>> {
        let (episode, seat) = self.seated(seat)?;
        Ok(arrays::vector(py, self.encoding().actions(), |row| {
            episode.mask(self.encoding(), seat, row)
        }))
    }

    fn info<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Info<'py>> {
        let ((episode, seat), info) = (self.seated(seat)?, PyDict::new(py));
        info.set_item(intern!(py, "action_mask"), self.mask(py, Some(seat))?)?;
        info.set_item(intern!(py, "total"), episode.seats[seat].card.total())?;
        info.set_item(intern!(py, "illegal_action"), episode.seats[seat].is_out)?;
        if self.format == Format::Duel {
            info.set_item(intern!(py, "opponent_total"), episode.seats[1 - seat].card.total())?;
            info.set_item(intern!(py, "seat"), seat)?;
        }
        Ok(info)
    }

    /// Returns the seat that took the action, and its reward.
    fn act(
        &mut self,
        action: &Object<'_>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<(usize, f64)> {
        let (seat, encoding) = (self.playing()?.learner(), &self.encoding.get().core);
        let points = self.episodes[0].step(encoding, arrays::action(encoding, action)?);
        self.answer(opponent)?;
        if self.episodes[0].seats[seat].is_out {
            self.warn_of_masked_actions(action.py())?;
        }
        Ok((seat, self.episodes[0].reward(points)))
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
    ) -> PyResult<PyClassInitializer<Self>> {
        let mut base = PyEpisodes::new(encoding, opponent)?;
        if let Some(players) = players {
            base.format =
                Format::Table(Game::numbered_players(args::whole("players", players)?)?.len());
        }
        Ok(PyClassInitializer::from(base).add_subclass(Self))
    }

    fn __getnewargs__(this: PyRef<'_, Self>) -> (Py<PyEncoding>, Option<usize>) {
        let base = this.as_super();
        let players = if let Format::Table(players) = base.format { Some(players) } else { None };
        (base.encoding.clone_ref(this.py()), players)
    }

    #[pyo3(signature = (seed, start, opponent = None))]
    fn reset(
        this: PyRefMut<'_, Self>,
        seed: &Object<'_>,
        start: &Object<'_>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<()> {
        let mut base = this.into_super();
        let episode = base.episode(0, seed, start)?;
        base.begin(vec![episode], opponent)
    }

    fn mover(this: PyRef<'_, Self>) -> PyResult<Option<usize>> {
        let (episode, _) = this.as_super().seated(None)?;
        Ok((!episode.is_over()).then(|| episode.mover()))
    }

    /// The positions of all who are not out, from the learner's on.
    fn contenders(this: PyRef<'_, Self>) -> PyResult<Vec<PyPosition>> {
        let episode = this.as_super().playing()?;
        let seats = seats_from(episode.learner(), episode.seats.len());
        let seats = seats.filter(|&seat| !episode.seats[seat].is_out);
        Ok(seats.map(|seat| this.as_super().position(this.py(), episode, seat)).collect())
    }

    fn shares(this: PyRef<'_, Self>) -> PyResult<Vec<f64>> {
        let (episode, _) = this.as_super().seated(None)?;
        Ok((0..episode.seats.len()).map(|seat| episode.share(seat)).collect())
    }

    fn retire(mut this: PyRefMut<'_, Self>, seat: usize) -> PyResult<()> {
        let base = &mut **this.as_super();
        base.seated(Some(seat))?;
        base.episodes[0].retire(base.encoding.get().core.rules(), seat);
        Ok(())
    }

    #[pyo3(signature = (seat = None))]
    fn observe(this: PyRef<'_, Self>, seat: Option<usize>) -> PyResult<Vector<'_, f32>> {
        this.as_super().observe(this.py(), seat)
    }

    #[pyo3(signature = (seat = None))]
    fn mask(this: PyRef<'_, Self>, seat: Option<usize>) -> PyResult<Vector<'_, i8>> {
        this.as_super().mask(this.py(), seat)
    }

    #[pyo3(signature = (seat = None))]
    fn info(this: PyRef<'_, Self>, seat: Option<usize>) -> PyResult<Info<'_>> {
        this.as_super().info(this.py(), seat)
    }

    /// The reward and the info of the seat that takes the action.
    fn act<'py>(this: PyRefMut<'py, Self>, action: &Object<'py>) -> PyResult<(f64, Info<'py>)> {
        let mut base = this.into_super();
        let (seat, reward) = base.act(action, None)?;
        Ok((reward, base.info(action.py(), Some(seat))?))
    }

    /// Gymnasium's five results of a step.
    fn step<'py>(
        mut this: PyRefMut<'py, Self>,
        action: &Object<'py>,
        opponent: Option<&Object<'py>>,
    ) -> PyResult<(Vector<'py, f32>, f64, bool, bool, Info<'py>)> {
        let (py, base) = (action.py(), this.as_super());
        let ((_, reward), is_over) = (base.act(action, opponent)?, base.episodes[0].is_over());
        Ok((base.observe(py, None)?, reward, is_over, false, base.info(py, None)?))
    }

    fn sample(mut this: PyRefMut<'_, Self>) -> PyResult<usize> {
        let base = this.as_super();
        let action = base.playing()?.sample(base.encoding(), base.draws + 1);
        base.draws += 1;
        Ok(action.index())
    }

    fn best(this: PyRef<'_, Self>, solver: &Bound<'_, PySolver>) -> PyResult<usize> {
        let base = this.as_super();
        let turn = base.playing()?.learner_turn();
        Ok(base.encoding().best_action(base.solver(solver)?, turn).index())
    }

    fn loss(
        this: PyRef<'_, Self>,
        solver: &Bound<'_, PySolver>,
        action: &Object<'_>,
    ) -> PyResult<f64> {
        let base = this.as_super();
        let (turn, action) =
            (base.playing()?.learner_turn(), arrays::action(base.encoding(), action)?);
        Ok(base.encoding().losses(base.solver(solver)?, &[turn], &[action])[0])
    }
}
