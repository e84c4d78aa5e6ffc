//! The extension module: it converts arguments and results, and decides nothing.
//!
//! Of the Python package it knows only the exceptions (`base::errors`) and the hook for presenting
//! (`base::display`). Names with an underscore return plain values, for `rollwise.results` to wrap.

mod base;
mod blackjack;
mod dice;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PySequence;

/// What `__reduce__` returns: a callable that rebuilds the object, and its arguments.
type Reduced<'py, Arguments> = PyResult<(base::args::Object<'py>, Arguments)>;

fn hash_of(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Makes a class with `__len__` and `__getitem__` a whole `collections.abc.Sequence`.
fn make_sequence<Class: PyTypeInfo>(py: Python<'_>) -> PyResult<()> {
    for name in ["index", "count", "__contains__", "__reversed__"] {
        py.get_type::<Class>().setattr(name, py.get_type::<PySequence>().getattr(name)?)?;
    }
    PySequence::register::<Class>(py)
}

#[pymodule(name = "_core")]
mod core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::base::args::{real, whole_number};
    #[pymodule_export]
    use super::blackjack::module;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        super::dice::export(module)?;
        // The package says what is public.
        module.delattr("__all__")
    }
}
