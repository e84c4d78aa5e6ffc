//! Bots, simulation and environments.

mod advise;
mod arrays;
mod bot;
mod encoding;
mod episodes;
mod policy;
mod runs;

use pyo3::prelude::*;

use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<bot::PyBot>::add(module)?.pickled_by("_restore", &["_parts"])?;
    Class::<policy::PyBatchPolicy>::add(module)?.pickled(&["function", "size"])?;
    Class::<encoding::PyEncoding>::add(module)?.pickled(&["rules"])?;
    module.add_class::<episodes::PyEpisodes>()?;
    module.add_class::<runs::PyRun>()?;
    module.add_function(wrap_pyfunction!(advise::advise_many, module)?)
}
