//! Cards, positions, moves and games.

pub mod card;
pub mod engine;
pub mod moves;
pub mod position;
pub mod step;

use pyo3::prelude::*;

use self::{card::PyCard, engine::PyGame, moves::PyKeep, position::PyPosition, step::PyStep};
use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<PyKeep>::add(module)?.pickled(&["faces"])?;
    let card = Class::<PyCard>::add(module)?.mapping()?.drawn()?;
    card.pickled_by("_restore", &["rules", "_boxes", "extra_bonus"])?;
    Class::<PyPosition>::add(module)?.drawn()?.pickled(&["rules", "card", "dice", "rolls_left"])?;
    let step = Class::<PyStep>::add(module)?;
    step.pickled_by("_restore", &["player", "position", "move", "_rolled"])?;
    Class::<PyGame>::add(module)?.drawn()?.pickled_by("from_json", &["to_json()"])
}
