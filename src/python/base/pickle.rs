//! Pickling for classes that have no public constructor: `_restore` rebuilds each from its parts.

use std::fmt::Display;

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::python::Reduced;
use crate::python::base::errors::InvalidValueError;

/// The call `Class._restore(*parts)`.
pub fn from_parts<Class: PyTypeInfo, Parts>(py: Python<'_>, parts: Parts) -> Reduced<'_, Parts> {
    Ok((py.get_type::<Class>().getattr("_restore")?, parts))
}

/// The call `Class._restore(text)`, with `content` as JSON text.
pub fn as_json<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    content: &impl Serialize,
) -> Reduced<'py, (String,)> {
    from_parts::<Class, _>(py, (serde_json::to_string(content).map_err(damaged)?,))
}

pub fn read_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(damaged)
}

pub fn damaged(error: impl Display) -> PyErr {
    InvalidValueError::new_err(format!("this pickle is damaged: {error}"))
}
