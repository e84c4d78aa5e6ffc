//! The dice games. Each folder uses only those before it in `export`.

mod analysis;
mod game;
mod roll;
mod rules;
pub mod sim;
mod solve;

use pyo3::prelude::*;

use crate::python::base::class::Module;

pub fn export(module: &Module<'_>) -> PyResult<()> {
    [roll::export, rules::export, game::export, solve::export, analysis::export, sim::export]
        .iter()
        .try_for_each(|export| export(module))
}
