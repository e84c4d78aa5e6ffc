//! Arguments that go through `numpy.asarray`, which hides masks and turns `True` into 1.

use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;

pub fn refuse_masked(what: &str, array: &Object<'_>) -> PyResult<()> {
    if array.is_exact_instance_of::<PyUntypedArray>()
        || !array.py().import("numpy.ma")?.call_method1("is_masked", (array,))?.is_truthy()?
    {
        return Ok(());
    }
    Err(InvalidValueError::new_err(format!("{what} cannot have masked values: fill or drop them")))
}

/// The `array` that NumPy made from `given`, which must hold integers and nothing else.
pub fn integers<'py>(
    what: &str,
    given: &Object<'py>,
    mut array: Bound<'py, PyUntypedArray>,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    // As from pandas' nullable integers.
    if array.dtype().kind() == b'O' {
        let mut items = array.getattr("flat")?.try_iter()?;
        items.try_for_each(|item| {
            args::whole::<i64>(format_args!("each of the {what}"), &item?).map(drop)
        })?;
        array = array.call_method1("astype", ("int64",))?.cast_into()?;
    }
    let dtype = array.dtype();
    if !matches!(dtype.kind(), b'i' | b'u') {
        return Err(PyTypeError::new_err(format!("{what} must be integers, not {dtype}")));
    }
    check_nested(what, given, array.ndim()).map(|()| array)
}

fn check_nested(what: &str, value: &Object<'_>, depth: usize) -> PyResult<()> {
    let not_bool = || Err(PyTypeError::new_err(format!("{what} must be integers, not bool")));
    if value.is_exact_instance_of::<PyInt>() {
        Ok(())
    } else if let Ok(array) = value.cast::<PyUntypedArray>() {
        if array.dtype().kind() == b'b' { not_bool() } else { refuse_masked(what, array) }
    } else if depth > 0 && (value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()) {
        value.try_iter()?.try_for_each(|item| check_nested(what, &item?, depth - 1))
    } else if value.extract::<bool>().is_ok() {
        not_bool()
    } else {
        Ok(())
    }
}
