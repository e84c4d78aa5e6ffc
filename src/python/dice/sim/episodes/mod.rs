//! The state behind the environments. Here is what [`one`] episode and [`many`] share.

pub mod many;
pub mod one;
mod opponent;
mod saved;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use super::encoding::PyEncoding;
use super::policy::Policy;
use crate::dice::game::{MAX_PLAYERS, Position, seats_from};
use crate::dice::sim::{Encoding, Episode, Format, StartError};
use crate::dice::solve::Solver;
use crate::python::base::args::{self, Object};
use crate::python::base::errors::raise_as;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::solve::points::PySolver;

pyo3::import_exception!(gymnasium.error, ResetNeeded);
raise_as!(InvalidValueError: StartError);

struct Episodes {
    encoding: Py<PyEncoding>,
    format: Format,
    /// Empty until the first reset.
    episodes: Vec<Episode>,
    /// How many times actions have been sampled.
    draws: u64,
    has_warned: bool,
}

impl Episodes {
    /// With `opponent`, which is only checked here, the episodes are duels.
    fn new(encoding: Py<PyEncoding>, opponent: Option<&Object<'_>>) -> PyResult<Self> {
        let format = match opponent {
            Some(opponent) => {
                Policy::extract(&encoding.get().rules, opponent).map(|_| Format::Duel)?
            }
            None => Format::Solitaire,
        };
        Ok(Self { encoding, format, episodes: Vec::new(), draws: 0, has_warned: false })
    }

    #[inline]
    fn encoding(&self) -> &Encoding {
        &self.encoding.get().core
    }

    #[inline]
    fn started(&self) -> PyResult<&[Episode]> {
        if self.episodes.is_empty() {
            return Err(ResetNeeded::new_err("call reset() first"));
        }
        Ok(&self.episodes)
    }

    /// A solver that covers every learner's card.
    fn solver<'a>(&self, solver: &'a Bound<'_, PySolver>) -> PyResult<&'a Solver> {
        let PySolver { rules, core, .. } = solver.get();
        self.encoding.get().rules.get().check_same(solver.py(), "this solver", rules.get())?;
        self.started()?.iter().try_for_each(|episode| core.check(episode.learner_turn().state))?;
        Ok(core)
    }

    fn position(&self, py: Python<'_>, episode: &Episode, seat: usize) -> PyPosition {
        let core = episode.position(self.encoding().rules(), seat);
        PyPosition { rules: self.encoding.get().rules.clone_ref(py), core }
    }

    /// Game 0 of `seed`, or if that is None the game after the one in `place`. `start` is a table
    /// to start from, or None.
    fn episode(&self, place: usize, seed: &Object<'_>, start: &Object<'_>) -> PyResult<Episode> {
        let (seed, number) = match self.episodes.get(place) {
            Some(last) if seed.is_none() => (last.seed, last.number.wrapping_add(1)),
            _ => (args::seed(Some(seed).filter(|seed| !seed.is_none()))?, 0),
        };
        let (rules, format) = (self.encoding().rules(), self.format);
        if start.is_none() {
            return Ok(Episode::new(rules, format, seed, number));
        }
        Ok(Episode::from_table(rules, format, seed, number, &self.start_table(start)?)?)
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

    fn begin(&mut self, episodes: Vec<Episode>, opponent: Option<&Object<'_>>) -> PyResult<()> {
        (self.episodes, self.draws) = (episodes, 0);
        self.answer(opponent)
    }

    /// Lets the opponent play wherever it is to move. If it fails, only a reset can follow.
    #[inline]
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

    #[inline]
    fn features(&self) -> usize {
        self.format.features(self.encoding())
    }

    /// For each episode, every seat's position, from the learner's or else the first.
    fn tables(&self, py: Python<'_>, from_learner: bool) -> PyResult<Vec<Vec<PyPosition>>> {
        let table = |episode: &Episode| {
            let seats =
                seats_from(if from_learner { episode.learner() } else { 0 }, episode.seats.len());
            seats.map(|seat| self.position(py, episode, seat)).collect()
        };
        Ok(self.started()?.iter().map(table).collect())
    }
}
