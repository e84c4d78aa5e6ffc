//! Drawing is done in Python; the classes only forward to it.

use pyo3::prelude::*;

/// The body of every `_repr_html_`.
pub fn html<T>(object: &Bound<'_, T>) -> PyResult<String> {
    object.py().import("rollwise._display")?.call_method1("html", (object.as_any(),))?.extract()
}
