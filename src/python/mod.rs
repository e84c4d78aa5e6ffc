//! The Python classes: thin wrappers that convert arguments and results, and decide nothing.

mod args;
mod display;
mod errors;
mod job;

use pyo3::prelude::*;

#[pymodule(name = "_core")]
mod core {
    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
