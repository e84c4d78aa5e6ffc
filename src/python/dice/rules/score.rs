//! `Score`: the move that fills a box.

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::base::names;
use crate::python::base::args::{self, Object};

/// The move of putting the dice in a category.
///
/// >>> rw.Score("Full-House") == rw.Score("full house")
/// True
#[pyclass(name = "Score", module = "rollwise", frozen)]
pub struct PyScore {
    /// The category's name.
    #[pyo3(get)]
    pub category: Py<PyString>,
}

impl PyScore {
    pub fn named(py: Python<'_>, name: &str) -> Self {
        Self { category: PyString::intern(py, name).unbind() }
    }

    fn key(&self, py: Python<'_>) -> PyResult<String> {
        Ok(names::fold(self.category.to_str(py)?))
    }
}

#[pymethods]
impl PyScore {
    #[new]
    fn new(category: &Object<'_>) -> PyResult<Self> {
        args::text("category", category)?;
        Ok(Self { category: category.cast::<PyString>()?.clone().unbind() })
    }

    #[classattr]
    fn __match_args__() -> (&'static str,) {
        ("category",)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.category.is(&other.category) || self.key(py)? == other.key(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        Ok(crate::python::hash_of(&self.key(py)?))
    }

    fn __str__(&self) -> String {
        format!("score {}", self.category)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Score({})", self.category.bind(py).repr()?))
    }
}
