//! Bots, simulation, matches and environments.

mod advise;
pub mod arrays;
mod bot;
mod encoding;
mod episodes;
mod matches;
mod policy;
mod scripted;
mod series;

use pyo3::prelude::*;

use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<bot::PyBot>::add(module)?.pickled_by("_restore", &["_parts"])?;
    Class::<scripted::PyBatchPolicy>::add(module)?.pickled(&["function", "size", "table"])?;
    Class::<scripted::PyTablePolicy>::add(module)?.pickled(&["function"])?;
    Class::<encoding::PyEncoding>::add(module)?.pickled(&["rules"])?;
    module.add_class::<episodes::one::PyOneEpisode>()?;
    module.add_class::<episodes::many::PyManyEpisodes>()?;
    module.add_class::<matches::PyMatch>()?;
    module.add_class::<series::PySeries>()?;
    module.add_function(wrap_pyfunction!(advise::advise_many, module)?)
}
