//! The state behind all three environments: one episode or many, each with one or more seats.

use numpy::prelude::*;
use pyo3::exceptions::PyUserWarning;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{self, Matrix, Vector};
use super::encoding::PyEncoding;
use super::opponent;
use super::policy::Policy;
use crate::base::Seed;
use crate::dice::game::{Game, MAX_PLAYERS, Position, seats_from};
use crate::dice::sim::{Action, Encoding, Episode, Format, Seat, StartError};
use crate::dice::solve::Solver;
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{IllegalMoveError, InvalidValueError, raise_as};
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::solve::points::PySolver;

pyo3::import_exception!(gymnasium.error, ResetNeeded);
raise_as!(InvalidValueError: StartError);

const MAX_ENVS: usize = 1_000_000;
/// How many episodes are solved for between two looks at Ctrl-C.
const CHUNK: usize = 4096;

type Info<'py> = Bound<'py, PyDict>;
/// An episode's seed, number, steps, mover and outright winner; each seat's position and if it is out.
type Saved = (u64, u64, u64, usize, Option<usize>, Vec<(Py<PyPosition>, bool)>);

#[pyclass(name = "_Episodes", module = "rollwise._core")]
pub struct PyEpisodes {
    encoding: Py<PyEncoding>,
    #[pyo3(get)]
    count: usize,
    format: Format,
    max_steps: u64,
    /// Empty until the first reset.
    episodes: Vec<Episode>,
    /// How many times actions have been sampled.
    draws: u64,
    has_warned: bool,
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

    /// A solver that covers every learner's card.
    fn solver<'a>(&self, solver: &'a Bound<'_, PySolver>) -> PyResult<&'a Solver> {
        let PySolver { rules, core, .. } = solver.get();
        self.encoding.get().rules.get().check_same(solver.py(), "this solver", rules.get())?;
        self.started()?.iter().try_for_each(|episode| core.check(episode.learner_turn().state))?;
        Ok(core)
    }

    fn learner_position(&self, episode: &Episode) -> Position {
        episode.position(self.encoding().rules(), episode.learner())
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

    /// A `Position`, or a list of one for each player.
    fn start_table(&self, value: &Object<'_>) -> PyResult<Vec<Position>> {
        let is_list = !value.is_instance_of::<PyPosition>() && self.format != Format::Solitaire;
        let items = if is_list {
            args::ordered_items("position", value, MAX_PLAYERS)?
        } else {
            vec![value.clone()]
        };
        let rules = self.encoding.get().rules.get();
        items.iter().map(|item| PyPosition::extract(rules, item).copied()).collect()
    }

    /// Lets the opponent play wherever it is to move. If it fails, only a reset can follow.
    fn answer(&mut self, opponent: Option<&Object<'_>>) -> PyResult<()> {
        let Some(opponent) = opponent else { return Ok(()) };
        let answered = opponent::answer(opponent, &self.encoding.get().rules, &mut self.episodes);
        answered.inspect_err(|_| self.episodes.clear())
    }

    fn warn_of_masked_actions(&mut self, py: Python<'_>) -> PyResult<()> {
        if self.has_warned {
            return Ok(());
        }
        self.has_warned = true;
        let message = c"A masked action ended an episode. Choose among those that \
            info['action_mask'] allows; info['illegal_action'] reports each case. \
            This environment warns only once.";
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), message, 2)
    }
}

#[pymethods]
impl PyEpisodes {
    /// With `players`, each of them is a learner. With `opponent`, which is only checked here,
    /// the episodes are duels.
    #[new]
    #[pyo3(signature = (encoding, count, players = None, opponent = None, max_steps = None))]
    fn new(
        encoding: Py<PyEncoding>,
        count: &Object<'_>,
        players: Option<&Object<'_>>,
        opponent: Option<&Object<'_>>,
        max_steps: Option<&Object<'_>>,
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
        let format = match (players, opponent) {
            (Some(players), _) => {
                Format::Table(Game::numbered_players(args::whole("players", players)?)?.len())
            }
            (_, Some(opponent)) => {
                Policy::extract(&encoding.get().rules, opponent).map(|_| Format::Duel)?
            }
            _ => Format::Solitaire,
        };
        Ok(Self {
            encoding,
            count,
            format,
            max_steps,
            episodes: Vec::new(),
            draws: 0,
            has_warned: false,
        })
    }

    /// Starts game 0 of a seed in each episode, or its next game where the seed is None. Each
    /// of `starts` is a table to start from, or None.
    #[pyo3(signature = (seeds, starts = None, opponent = None))]
    fn reset(
        &mut self,
        seeds: &Object<'_>,
        starts: Option<&Object<'_>>,
        opponent: Option<&Object<'_>>,
    ) -> PyResult<()> {
        let for_each = |what, list| match args::items(what, list, self.count)? {
            items if items.len() == self.count => Ok(items),
            items => Err(InvalidValueError::new_err(format!(
                "give one {what} or {}, not {}",
                self.count,
                items.len()
            ))),
        };
        let seeds = for_each("seed", seeds)?;
        let starts = starts.map(|starts| for_each("position", starts)).transpose()?;
        let (rules, format) = (self.encoding().rules(), self.format);
        let start = |(place, seed): (usize, &Object<'_>)| {
            let (seed, number) = match self.episodes.get(place) {
                Some(last) if seed.is_none() => (last.seed, last.number.wrapping_add(1)),
                _ => (args::seed(Some(seed).filter(|seed| !seed.is_none()))?, 0),
            };
            Ok(
                match starts.as_ref().map(|starts| &starts[place]).filter(|start| !start.is_none())
                {
                    Some(start) => {
                        Episode::from_table(rules, format, seed, number, &self.start_table(start)?)?
                    }
                    None => Episode::new(rules, format, seed, number),
                },
            )
        };
        self.episodes = seeds.iter().enumerate().map(start).collect::<PyResult<_>>()?;
        self.draws = 0;
        self.answer(opponent)
    }

    #[getter]
    fn is_started(&self) -> bool {
        !self.episodes.is_empty()
    }

    #[getter]
    fn features(&self) -> usize {
        self.format.features(self.encoding())
    }

    /// For each episode, every seat's position, from the learner's or else the first.
    fn tables(&self, py: Python<'_>, from_learner: bool) -> PyResult<Vec<Vec<PyPosition>>> {
        let table = |episode: &Episode| {
            let seats = 0..episode.seats.len();
            let mut table: Vec<_> = seats
                .map(|seat| self.wrap(py, episode.position(self.encoding().rules(), seat)))
                .collect();
            table.rotate_left(if from_learner { episode.learner() } else { 0 });
            table
        };
        Ok(self.started()?.iter().map(table).collect())
    }

    // One episode. A seat defaults to the learner's.

    fn mover(&self) -> PyResult<Option<usize>> {
        let (episode, _) = self.seated(None)?;
        Ok((!episode.is_over()).then(|| episode.mover()))
    }

    /// The positions of all who are not out, from the learner's on.
    fn contenders(&self, py: Python<'_>) -> PyResult<Vec<PyPosition>> {
        let (episode, rules) = (self.playing()?, self.encoding().rules());
        let seats = seats_from(episode.learner(), episode.seats.len());
        let seats = seats.filter(|&seat| !episode.seats[seat].is_out);
        Ok(seats.map(|seat| self.wrap(py, episode.position(rules, seat))).collect())
    }

    fn shares(&self) -> PyResult<Vec<f64>> {
        let (episode, _) = self.seated(None)?;
        Ok((0..episode.seats.len()).map(|seat| episode.share(seat)).collect())
    }

    fn retire(&mut self, seat: usize) -> PyResult<()> {
        self.seated(Some(seat))?;
        self.episodes[0].retire(self.encoding.get().core.rules(), seat);
        Ok(())
    }

    #[pyo3(signature = (seat = None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Vector<'py, f32>> {
        let (episode, seat) = self.seated(seat)?;
        Ok(arrays::vector(py, self.features(), |row| episode.observe(self.encoding(), seat, row)))
    }

    #[pyo3(signature = (seat = None))]
    fn mask<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Vector<'py, i8>> {
        let (episode, seat) = self.seated(seat)?;
        Ok(arrays::vector(py, self.encoding().actions(), |row| {
            episode.mask(self.encoding(), seat, row)
        }))
    }

    #[pyo3(signature = (seat = None))]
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

    /// Gymnasium's five results of a step, for the seat that took it.
    #[pyo3(signature = (action, opponent = None))]
    fn step<'py>(
        &mut self,
        action: &Object<'py>,
        opponent: Option<&Object<'py>>,
    ) -> PyResult<(Vector<'py, f32>, f64, bool, bool, Info<'py>)> {
        let (py, seat, encoding) =
            (action.py(), self.playing()?.learner(), &self.encoding.get().core);
        let points = self.episodes[0].step(encoding, arrays::action(encoding, action)?);
        self.answer(opponent)?;
        if self.episodes[0].seats[seat].is_out {
            self.warn_of_masked_actions(py)?;
        }
        let (reward, is_over) = (self.episodes[0].reward(points), self.episodes[0].is_over());
        Ok((self.observe(py, Some(seat))?, reward, is_over, false, self.info(py, Some(seat))?))
    }

    fn sample(&mut self) -> PyResult<usize> {
        let action = self.playing()?.sample(self.encoding(), self.draws + 1);
        self.draws += 1;
        Ok(action.index())
    }

    fn best(&self, solver: &Bound<'_, PySolver>) -> PyResult<usize> {
        let position = self.learner_position(self.playing()?);
        Ok(self.encoding().best_action(self.solver(solver)?, &position).index())
    }

    fn loss(&self, solver: &Bound<'_, PySolver>, action: &Object<'_>) -> PyResult<f64> {
        let position = self.learner_position(self.playing()?);
        let action = arrays::action(self.encoding(), action)?;
        Ok(self.encoding().loss(self.solver(solver)?, &position, action))
    }

    // Many episodes: a row for each.

    fn observe_all<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, f32>> {
        arrays::rows(py, self.features(), self.started()?, |episode, row| {
            episode.observe(self.encoding(), episode.learner(), row);
        })
    }

    fn mask_all<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i8>> {
        arrays::rows(py, self.encoding().actions(), self.started()?, |episode, row| {
            episode.mask(self.encoding(), episode.learner(), row);
        })
    }

    /// With Gymnasium's `_key` arrays, which say which environments have each key.
    fn info_all<'py>(&self, py: Python<'py>) -> PyResult<Info<'py>> {
        let info = PyDict::new(py);
        let total = |episode: &Episode, seat: usize| i64::from(episode.seats[seat].card.total());
        info.set_item("action_mask", self.mask_all(py)?)?;
        info.set_item("total", self.column(py, |episode| total(episode, episode.learner())))?;
        info.set_item("illegal_action", self.column(py, Episode::learner_is_out))?;
        if self.format == Format::Duel {
            info.set_item(
                "opponent_total",
                self.column(py, |duel| total(duel, 1 - duel.learner())),
            )?;
            info.set_item("seat", self.column(py, |duel| duel.learner() as i64))?;
        }
        for key in info.keys() {
            info.set_item(format!("_{key}"), vec![true; self.count].into_pyarray(py))?;
        }
        Ok(info)
    }

    /// The rewards, terminations and truncations. An episode that had ended starts its next game.
    #[pyo3(signature = (actions, opponent = None))]
    fn step_all<'py>(
        &mut self,
        actions: &Object<'py>,
        opponent: Option<&Object<'py>>,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, bool>, Vector<'py, bool>)> {
        let (py, actions, most) = (actions.py(), self.actions(actions)?, self.max_steps);
        let encoding = &self.encoding.get().core;
        let step = |(episode, action): (&mut Episode, Action)| {
            if episode.has_terminated() || episode.steps >= most {
                episode.restart(encoding.rules());
                return 0;
            }
            episode.step(encoding, action)
        };
        let points: Vec<_> = self.episodes.iter_mut().zip(actions).map(step).collect();
        self.answer(opponent)?;
        let (mut rewards, mut any_out) = (vec![0.0; self.count], false);
        let (mut terminated, mut truncated) = (vec![false; self.count], vec![false; self.count]);
        for (row, (episode, points)) in self.episodes.iter().zip(points).enumerate() {
            rewards[row] = episode.reward(points);
            (terminated[row], truncated[row]) = (episode.has_terminated(), episode.steps >= most);
            any_out |= episode.learner_is_out();
        }
        if any_out {
            self.warn_of_masked_actions(py)?;
        }
        Ok((rewards.into_pyarray(py), terminated.into_pyarray(py), truncated.into_pyarray(py)))
    }

    fn sample_all<'py>(&mut self, py: Python<'py>) -> PyResult<Vector<'py, i64>> {
        self.started()?;
        self.draws += 1;
        Ok(self.column(py, |episode| episode.sample(self.encoding(), self.draws).index() as i64))
    }

    fn best_all<'py>(&self, solver: &Bound<'py, PySolver>) -> PyResult<Vector<'py, i64>> {
        let (py, solver) = (solver.py(), self.solver(solver)?);
        let mut actions = Vec::with_capacity(self.count);
        for episodes in self.episodes.chunks(CHUNK) {
            let turns: Vec<_> = episodes.iter().map(Episode::learner_turn).collect();
            let best = self.encoding().best_actions(solver, &turns);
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
        let (py, solver) = (solver.py(), self.solver(solver)?);
        let losses = self.episodes.iter().zip(self.actions(actions)?).map(|(episode, action)| {
            let position = self.learner_position(episode);
            py.check_signals().map(|()| self.encoding().loss(solver, &position, action))
        });
        Ok(losses.collect::<PyResult<Vec<_>>>()?.into_pyarray(py))
    }

    // Copies and pickles go on with the same dice.

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<PyEncoding>, usize, Option<usize>) {
        let players = if let Format::Table(players) = self.format { Some(players) } else { None };
        (self.encoding.clone_ref(py), self.count, players)
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<(Vec<Saved>, bool, u64, u64)> {
        let saved = self.episodes.iter().map(|episode| {
            let seats = episode.seats.iter().enumerate().map(|(seat, Seat { is_out, .. })| {
                let position = episode.position(self.encoding().rules(), seat);
                Ok((Py::new(py, self.wrap(py, position))?, *is_out))
            });
            let Episode { seed, number, steps, outright_winner, .. } = *episode;
            Ok((
                seed.0,
                number,
                steps,
                episode.mover(),
                outright_winner,
                seats.collect::<PyResult<_>>()?,
            ))
        });
        Ok((
            saved.collect::<PyResult<_>>()?,
            self.format == Format::Duel,
            self.max_steps,
            self.draws,
        ))
    }

    fn __setstate__(&mut self, state: (Vec<Saved>, bool, u64, u64)) {
        let (saved, is_duel, max_steps, draws) = state;
        let format = if is_duel { Format::Duel } else { self.format };
        let resume = |(seed, number, steps, mover, outright_winner, seats): Saved| {
            let turn = seats[mover].0.get().core.turn();
            let seat = |(position, is_out): (Py<PyPosition>, bool)| Seat {
                card: *position.get().core.card(),
                is_out,
            };
            let seats = seats.into_iter().map(seat).collect();
            let mut episode = Episode::resume(format, Seed(seed), number, seats, mover, turn);
            (episode.steps, episode.outright_winner) = (steps, outright_winner);
            episode
        };
        self.episodes = saved.into_iter().map(resume).collect();
        (self.format, self.max_steps, self.draws) = (format, max_steps, draws);
    }
}
