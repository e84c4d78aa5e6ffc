//! Rules from Python's keyword arguments.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::base::names;
use crate::dice::rules::{Fault, Points, RulesError, Setting, Shape};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Name(error) => error.into(),
            fault => InvalidValueError::new_err(fault.to_string()),
        }
    }
}

impl From<RulesError> for PyErr {
    fn from(error: RulesError) -> Self {
        (*error.fault).into()
    }
}

impl Setting for Object<'_> {
    type Error = PyErr;

    fn shape(&self) -> Shape {
        match self {
            _ if self.is_none() => Shape::Nothing,
            _ if self.is_instance_of::<PyString>() => Shape::Text,
            _ if self.len().is_ok() => Shape::List,
            _ => Shape::Other,
        }
    }

    fn text(&self, what: &str) -> PyResult<&str> {
        args::text(what, self)
    }

    fn whole(&self, what: &str) -> PyResult<Points> {
        args::whole(what, self)
    }

    fn flag(&self, what: &str) -> PyResult<bool> {
        self.extract().map_err(|_| self.mismatch(what, "True or False"))
    }

    fn items(&self, what: &str, most: usize) -> PyResult<Vec<Self>> {
        args::ordered_items(what, self, most)
    }

    fn mismatch(&self, what: &str, expected: &str) -> PyErr {
        args::wrong_type(what, expected, self)
    }
}

/// Calls `set` for each keyword argument, all of which must be among `known`.
pub fn set_each<'py>(
    keywords: Option<&Bound<'py, PyDict>>,
    known: &[&'static str],
    mut set: impl FnMut(&str, &Object<'py>) -> PyResult<()>,
) -> PyResult<()> {
    keywords.into_iter().flatten().try_for_each(|(key, value)| match key.text("a keyword")? {
        key if known.contains(&key) => set(key, &value),
        key => {
            let unknown = names::unknown("keyword argument", key, known.iter().copied());
            Err(PyTypeError::new_err(unknown.to_string()))
        }
    })
}
