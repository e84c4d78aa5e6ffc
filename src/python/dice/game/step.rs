//! `Step`: one event of a game's history.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::dice::game::{Correction, Event, Move, Step};
use crate::dice::rules::{Bonus, Bonuses, BoxId, Points};
use crate::python::base::args::Object;
use crate::python::base::display::quoted;
use crate::python::dice::game::card::bonus_dict;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::roll;
use crate::python::dice::rules::PyRules;

/// One event in a game's history: a roll, a box being filled, or a correction.
///
/// >>> game = rw.Game(rw.YACHT)
/// >>> game.roll(dice=[3, 3, 3, 5, 5]); game.score("full house")
/// (3, 3, 3, 5, 5)
/// 19
/// >>> game.history
/// [<Step: player 0 rolls 3-3-3-5-5>, <Step: player 0 scores 19 in 'full house'>]
#[pyclass(name = "Step", module = "rollwise", frozen)]
pub struct PyStep {
    pub rules: Py<PyRules>,
    pub core: Step,
}

impl PyStep {
    /// The box that the step filled or corrected, and its points.
    fn written(&self) -> Option<(BoxId, Points)> {
        match self.core.event {
            Event::Correction(Correction { to, points, .. }) => Some((to, points)),
            _ => self.core.entry().map(|(id, entry)| (id, entry.points)),
        }
    }

    fn earned(&self) -> Bonuses {
        self.core.entry().map(|(_, entry)| entry.bonuses).unwrap_or_default()
    }

    fn name(&self, id: BoxId) -> &str {
        self.rules.get().core.name_of(id)
    }
}

#[pymethods]
impl PyStep {
    /// "roll", "final dice", "score", "write" or "correction".
    #[getter]
    fn kind(&self) -> &'static str {
        match self.core.event {
            Event::Roll { .. } => "roll",
            Event::FinalDice { .. } => "final dice",
            Event::Score { .. } => "score",
            Event::Write { .. } => "write",
            Event::Correction(_) => "correction",
        }
    }

    /// The index of the player who moved, or whose card was corrected.
    #[getter]
    fn player(&self) -> usize {
        self.core.player
    }

    /// The player's round, counted from 1.
    #[getter]
    fn round(&self) -> usize {
        (self.core.before.card().state().filled.len() + 1).min(self.rules.get().core.boxes().len())
    }

    /// The player's position before the step.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.core.before }
    }

    /// A `Keep` for a roll (`Keep([])` for a turn's first), a `Score` for a box, or else None.
    #[getter(r#move)]
    fn played<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let played = self.core.played().or(self.core.entry().map(|(id, _)| Move::Score(id)));
        played.map(|played| moves::object(py, self.rules.get(), played)).transpose()
    }

    /// The dice that the step left showing, or those that were scored; None if none were seen.
    #[getter]
    fn dice<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        match &self.core.event {
            Event::Roll { dice, .. } | Event::FinalDice { dice, .. } => {
                roll::drawable(py, dice).map(Some)
            }
            Event::Score { .. } => self.position(py).dice(py),
            Event::Write { .. } | Event::Correction(_) => Ok(None),
        }
    }

    /// Whether the step shows real dice, typed in.
    #[getter]
    fn is_real_roll(&self) -> bool {
        matches!(self.core.event, Event::Roll { real: true, .. } | Event::FinalDice { .. })
    }

    /// The box that was filled or corrected; None for dice.
    #[getter]
    fn category(&self) -> Option<&str> {
        self.written().map(|(id, _)| self.name(id))
    }

    /// The points written in that box; None for dice.
    #[getter]
    fn points(&self) -> Option<Points> {
        self.written().map(|(_, points)| points)
    }

    /// The box and the points that a correction replaced; otherwise None.
    #[getter]
    fn replaced(&self) -> Option<(&str, Points)> {
        let Event::Correction(Correction { from, .. }) = self.core.event else { return None };
        Some((self.name(from), self.core.before.card().get(from)?))
    }

    /// Whether the step is a correction in which that box and `category` changed places.
    #[getter]
    fn is_swap(&self) -> bool {
        self.core.is_swap()
    }

    /// What the turn that this step ended earned of each of the rules' bonuses.
    #[getter]
    fn bonuses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        bonus_dict(py, &self.rules.get().core, self.earned())
    }

    /// The upper bonus, if this step earned it, or else 0.
    #[getter]
    fn upper_bonus(&self) -> Points {
        self.earned()[Bonus::Upper]
    }

    /// The extra bonus, if this step earned one, or else 0.
    #[getter]
    fn extra_bonus(&self) -> Points {
        self.earned()[Bonus::Extra]
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.core == other.core && self.rules.get().core == other.rules.get().core
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(&(self.core.player, self.core.played(), self.core.before.card()))
    }

    #[getter]
    fn _after(&self, py: Python<'_>) -> PyPosition {
        PyPosition {
            rules: self.rules.clone_ref(py),
            core: self.core.after(&self.rules.get().core),
        }
    }

    #[getter]
    fn _event(&self) -> PyResult<String> {
        Ok(self.core.event_json(&self.rules.get().core)?)
    }

    #[staticmethod]
    fn _restore(
        py: Python<'_>,
        player: usize,
        before: &PyPosition,
        after: &PyPosition,
        event: &str,
    ) -> PyResult<Self> {
        let core =
            Step::restore(&before.rules.get().core, player, before.core, &after.core, event)?;
        Ok(Self { rules: before.rules.clone_ref(py), core })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let filled =
            |id, points| PyResult::Ok(format!("{points} in {}", quoted(py, self.name(id))?));
        let event = match (self.core.event, self.played(py)?) {
            (Event::Roll { dice, .. }, Some(keep)) if self.core.before.dice().is_some() => {
                format!("plays {}, gets {dice}", keep.repr()?)
            }
            (Event::Roll { dice, .. }, _) => format!("rolls {dice}"),
            (Event::FinalDice { dice, .. }, _) => format!("ends with {dice}"),
            (Event::Score { id, entry }, _) => format!("scores {}", filled(id, entry.points)?),
            (Event::Write { id, entry, .. }, _) => format!("writes {}", filled(id, entry.points)?),
            (Event::Correction(Correction { from, to, .. }), _) if self.core.is_swap() => {
                format!("swaps {} and {}", quoted(py, self.name(from))?, quoted(py, self.name(to))?)
            }
            (Event::Correction(Correction { from, to, points, .. }), _) => {
                let old = self.core.before.card().get(from).unwrap_or(0);
                format!("corrects {} to {}", filled(from, old)?, filled(to, points)?)
            }
        };
        Ok(format!("<Step: player {} {event}>", self.core.player))
    }
}
