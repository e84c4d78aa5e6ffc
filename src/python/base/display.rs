//! Presenting is Python's job, and is reached through one hook.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::args::Object;

const HOOK: &str = "rollwise._hook";

/// The base class whose `_repr_html_` draws any of our objects.
pub fn drawn(py: Python<'_>) -> PyResult<Object<'_>> {
    py.import(HOOK)?.getattr("Drawn")
}

/// A progress bar, with `update(fraction)` and `close()`.
pub fn bar<'py>(py: Python<'py>, label: &str) -> PyResult<Object<'py>> {
    py.import(HOOK)?.call_method1("present", ("progress:Bar", label))
}

/// Text as Python would quote it, for reprs.
pub fn quoted(py: Python<'_>, text: &str) -> PyResult<String> {
    PyString::new(py, text).repr()?.extract()
}
