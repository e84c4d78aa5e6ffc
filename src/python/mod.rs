//! The extension module: it converts arguments and results, and decides nothing.
//!
//! Of the Python package it knows only the exceptions (`base::errors`) and the hook for presenting
//! (`base::display`). Names with an underscore return plain values, for `rollwise.results` to wrap.

mod base;
mod blackjack;
mod dice;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use pyo3::prelude::*;

fn hash_of(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[pymodule(name = "_core")]
mod core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::base::args::{real, whole_number};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        super::dice::export(module)?;
        super::blackjack::export(module)?;
        // The package says what is public.
        module.delattr("__all__")
    }
}
