//! Drawing is done in Python; the classes only forward to it.

use pyo3::prelude::*;
use pyo3::types::PyString;

/// The body of every `_repr_html_`.
pub fn html<T>(object: &Bound<'_, T>) -> PyResult<String> {
    object
        .py()
        .import("rollwise.rendering.html")?
        .call_method1("html", (object.as_any(),))?
        .extract()
}

/// Text as Python would quote it, for reprs.
pub fn quoted(py: Python<'_>, text: &str) -> PyResult<String> {
    PyString::new(py, text).repr()?.extract()
}
