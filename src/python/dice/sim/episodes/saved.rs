//! Episodes as plain values, so that copies and pickles go on with the same dice.

use pyo3::prelude::*;

use super::Episodes;
use crate::base::Seed;
use crate::dice::sim::{Episode, Format, Seat};
use crate::python::dice::game::position::PyPosition;

/// A position, and whether its player is out.
type SavedSeat = (Py<PyPosition>, bool);
/// The seed, the number, the steps, the mover, the outright winner and the seats.
type SavedEpisode = (u64, u64, u64, usize, Option<usize>, Vec<SavedSeat>);
/// The episodes, whether they are duels, and the draws.
pub type Saved = (Vec<SavedEpisode>, bool, u64);

impl Episodes {
    pub(super) fn save(&self, py: Python<'_>) -> PyResult<Saved> {
        let save = |episode: &Episode| {
            let seat = |(seat, Seat { is_out, .. }): (_, &Seat)| {
                Ok((Py::new(py, self.position(py, episode, seat))?, *is_out))
            };
            let seats = episode.seats.iter().enumerate().map(seat).collect::<PyResult<_>>()?;
            let Episode { seed, number, steps, outright_winner, .. } = *episode;
            Ok((seed.0, number, steps, episode.mover(), outright_winner, seats))
        };
        let episodes = self.episodes.iter().map(save).collect::<PyResult<_>>()?;
        Ok((episodes, self.format == Format::Duel, self.draws))
    }

    pub(super) fn restore(&mut self, (episodes, is_duel, draws): Saved) {
        let format = if is_duel { Format::Duel } else { self.format };
        let seat =
            |(position, is_out): SavedSeat| Seat { card: *position.get().core.card(), is_out };
        let resume = |(seed, number, steps, mover, outright_winner, seats): SavedEpisode| {
            let turn = seats[mover].0.get().core.turn();
            let seats = seats.into_iter().map(seat).collect();
            let mut episode = Episode::resume(format, Seed(seed), number, seats, mover, turn);
            (episode.steps, episode.outright_winner) = (steps, outright_winner);
            episode
        };
        self.episodes = episodes.into_iter().map(resume).collect();
        (self.format, self.draws) = (format, draws);
    }
}
