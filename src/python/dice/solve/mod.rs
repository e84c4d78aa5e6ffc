//! The solvers' quick methods, and their advice. `rollwise.results.solvers` adds the rest.

pub mod advice;
pub mod points;
pub mod target;
pub mod win;

use pyo3::prelude::*;

use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    let choice = Class::<advice::PyChoice>::add(module)?;
    choice.pickled_by("_restore", &["move", "expected_score", "probability", "loss"])?;
    let advice = Class::<advice::PyAdvice>::add(module)?.sequence()?.drawn()?;
    advice.pickled_by("_restore", &["position", "_choices", "target", "is_exact"])?;
    module.add_class::<points::PySolver>()?;
    module.add_class::<win::PyWinSolver>()?;
    module.add_class::<target::PyTargetSolver>()
}
