//! Cards, positions, moves and games.

pub mod card;
pub mod engine;
pub mod moves;
pub mod position;
pub mod step;
pub mod typed;

use pyo3::prelude::*;

use self::{card::PyCard, engine::PyGame, moves::PyKeep, position::PyPosition, step::PyStep};
use crate::base::stored::StoredError;
use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<PyKeep>::add(module)?.pickled(&["faces"])?;
    let card = Class::<PyCard>::add(module)?.mapping()?.drawn()?;
    card.pickled_by("_restore", &["rules", "_boxes", "extra_bonus", "saved_rolls"])?;
    Class::<PyPosition>::add(module)?.drawn()?.pickled(&["rules", "card", "dice", "rolls_left"])?;
    let step = Class::<PyStep>::add(module)?;
    step.pickled_by("_restore", &["player", "position", "_after", "_event"])?;
    Class::<PyGame>::add(module)?.drawn()?.pickled_by("from_json", &["to_json()"])
}

/// The dicts and lists of some JSON.
fn from_json(py: Python<'_>, text: serde_json::Result<String>) -> PyResult<Bound<'_, PyAny>> {
    py.import("json")?.call_method1("loads", (text.map_err(StoredError::from)?,))
}
