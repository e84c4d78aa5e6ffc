//! `Table` and `Position`.

pub mod position;
pub mod table;

use pyo3::prelude::*;

use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<position::PyPosition>::add(module)?.pickled_as_json()?;
    Class::<table::PyTable>::add(module)?.drawn()?.pickled_by("from_json", &["to_json()"])
}
