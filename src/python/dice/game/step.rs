use crate::dice::rules::Bonus;
use pyo3::prelude::*;

use crate::dice::game::{Action, Step};
use crate::dice::roll::Places;
use crate::dice::rules::{Entry, Points};
use crate::python::base::args::Object;
use crate::python::base::display::quoted;
use crate::python::dice::game::moves;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::roll;
use crate::python::dice::rules::{PyRules, find_box};

/// One event in a game's history: a roll, or a box being filled.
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

/// The places kept, the dice and `real`.
type Rolled<'py> = (Vec<usize>, Object<'py>, bool);

impl PyStep {
    fn entry(&self) -> Option<Entry> {
        match self.core.action {
            Action::Score { entry, .. } => Some(entry),
            Action::Roll { .. } => None,
        }
    }
}

#[pymethods]
impl PyStep {
    /// The index of the player who moved.
    #[getter]
    fn player(&self) -> usize {
        self.core.player
    }

    /// Counted from 1.
    #[getter]
    fn round(&self) -> usize {
        self.core.before.card().state().filled.len() + 1
    }

    /// The player's position before the move.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.core.before }
    }

    /// A `Keep` for a roll (`Keep([])` for a turn's first), or a `Score`.
    #[getter(r#move)]
    fn played<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        moves::object(py, self.rules.get(), self.core.played())
    }

    /// The dice that the roll left showing, or those that were scored.
    #[getter]
    fn dice<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        match &self.core.action {
            Action::Roll { dice, .. } => roll::drawable(py, dice).map(Some),
            Action::Score { .. } => self.position(py).dice(py),
        }
    }

    /// Whether this is a roll of real dice, typed in.
    #[getter]
    fn is_real_roll(&self) -> bool {
        matches!(self.core.action, Action::Roll { real: true, .. })
    }

    /// The points written in the box; None for a roll.
    #[getter]
    fn points(&self) -> Option<Points> {
        self.entry().map(|entry| entry.points)
    }

    /// The upper bonus, if this step earned it, or else 0.
    #[getter]
    fn upper_bonus(&self) -> Points {
        self.entry().map_or(0, |entry| entry.bonuses[Bonus::Upper])
    }

    /// The extra bonus, if this step earned one, or else 0.
    #[getter]
    fn extra_bonus(&self) -> Points {
        self.entry().map_or(0, |entry| entry.bonuses[Bonus::Extra])
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.core == other.core && self.rules.get().core == other.rules.get().core
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(&(self.core.player, self.core.played(), self.core.before.card()))
    }

    #[getter]
    fn _rolled<'py>(&self, py: Python<'py>) -> PyResult<Option<Rolled<'py>>> {
        let Action::Roll { kept, dice, real } = self.core.action else { return Ok(None) };
        Ok(Some((kept.iter().collect(), roll::tuple(py, &dice)?.into_any(), real)))
    }

    #[staticmethod]
    fn _restore(
        player: usize,
        position: &PyPosition,
        played: &Object<'_>,
        rolled: Option<Rolled<'_>>,
    ) -> PyResult<Self> {
        let (rules, before) = (position.rules.clone_ref(played.py()), position.core);
        let core = &rules.get().core;
        let action = match rolled {
            Some((kept, dice, real)) => {
                let kept = Places::new(kept, core.dice())?;
                Action::Roll { kept, dice: roll::extract("dice", &dice)?, real }
            }
            None => {
                let id = find_box(core, &played.getattr("category")?)?;
                Action::Score { id, entry: before.check_score(core, id)? }
            }
        };
        Ok(Self { rules, core: Step { player, before, action } })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let event = match (self.core.action, self.core.before.dice()) {
            (Action::Roll { dice, .. }, None) => format!("rolls {dice}"),
            (Action::Roll { dice, .. }, _) => {
                format!("plays {}, gets {dice}", self.played(py)?.repr()?)
            }
            (Action::Score { id, entry }, _) => {
                format!(
                    "scores {} in {}",
                    entry.points,
                    quoted(py, self.rules.get().core.name_of(id))?
                )
            }
        };
        Ok(format!("<Step: player {} {event}>", self.core.player))
    }
}
