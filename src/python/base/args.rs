//! Strict conversion of arguments: `TypeError` for a wrong type, `rollwise.Error` for a bad value.

use std::convert::Infallible;
use std::fmt::Display;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PySet, PyString};

use crate::base::Seed;
use crate::base::job::{MemoryLimit, Threads};
use crate::python::base::errors::InvalidValueError;

pub type Object<'py> = Bound<'py, PyAny>;

/// An argument that may be left out, where `None` is a value like any other.
pub struct Given<'py>(pub Option<Object<'py>>);

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = Infallible;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Self(Some(value.to_owned())))
    }
}

/// "`what` must be `expected`, not str"
pub fn wrong_type(what: impl Display, expected: &str, value: &Object<'_>) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{what} must be {expected}, not {found}")),
        Err(error) => error,
    }
}

/// A whole number that is not negative: an `int` or a NumPy integer, never a bool or a float.
pub fn whole<T: TryFrom<u64>>(what: impl Display, value: &Object<'_>) -> PyResult<T> {
    // A bool passes for an integer, and before NumPy 2 so does NumPy's.
    if !value.is_exact_instance_of::<PyInt>()
        && matches!(value.get_type().name()?.to_str()?, "bool" | "bool_")
    {
        return Err(wrong_type(what, "a whole number", value));
    }
    let too_large = || InvalidValueError::new_err(format!("{what} is far too large"));
    match value.extract::<u64>() {
        Ok(number) => T::try_from(number).map_err(|_| too_large()),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(wrong_type(what, "a whole number", value))
        }
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => Err(error),
        Err(_) if value.lt(0)? => {
            Err(InvalidValueError::new_err(format!("{what} cannot be negative")))
        }
        Err(_) => Err(too_large()),
    }
}

#[pyfunction(name = "_whole")]
pub fn whole_number(what: &str, value: &Object<'_>) -> PyResult<u64> {
    whole(what, value)
}

/// The items of a list, tuple, array or other iterable, of which no more than `most` are read.
pub fn items<'py>(what: &str, value: &Object<'py>, most: usize) -> PyResult<Vec<Object<'py>>> {
    let not_a_list = || wrong_type(what, "a list", value);
    if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>()
    {
        return Err(not_a_list());
    }
    let iterator = value.try_iter().map_err(|_| not_a_list())?;
    let items = iterator.take(most + 1).collect::<PyResult<Vec<_>>>()?;
    if items.len() > most {
        return Err(InvalidValueError::new_err(format!("{what} can have at most {most} items")));
    }
    Ok(items)
}

/// The same where the order matters, which a set would leave to chance.
pub fn ordered_items<'py>(
    what: &str,
    value: &Object<'py>,
    most: usize,
) -> PyResult<Vec<Object<'py>>> {
    if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        return Err(wrong_type(what, "in order, as in a list or tuple", value));
    }
    items(what, value, most)
}

pub fn text<'a>(what: &str, value: &'a Object<'_>) -> PyResult<&'a str> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(what, "a string", value))?;
    string.to_str().map_err(|_| InvalidValueError::new_err(format!("{what} is not valid Unicode")))
}

/// A real number, never a bool. It may be infinite or NaN, which the caller's range check refuses.
#[pyfunction(name = "_real")]
pub fn real(what: &str, value: &Object<'_>) -> PyResult<f64> {
    let not_a_number = || wrong_type(what, "a number", value);
    match value.extract::<f64>() {
        _ if value.extract::<bool>().is_ok() => Err(not_a_number()),
        Ok(number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Err(not_a_number()),
        Err(_) => Err(InvalidValueError::new_err(format!("{what} is far too large"))),
    }
}

/// The given seed, or a fresh one.
pub fn seed(value: Option<&Object<'_>>) -> PyResult<Seed> {
    value.map_or_else(|| Ok(Seed::fresh()?), |value| whole("seed", value).map(Seed))
}

/// The given number of threads, or all cores.
pub fn threads(value: Option<&Object<'_>>) -> PyResult<Threads> {
    value.map_or_else(|| Ok(Threads::all()), |value| Ok(Threads::new(whole("threads", value)?)?))
}

/// Bytes, which people also write as `10e9` or `math.inf`.
pub fn memory_limit(value: Option<&Object<'_>>) -> PyResult<MemoryLimit> {
    let Some(value) = value else { return Ok(MemoryLimit::DEFAULT) };
    match value.cast::<PyFloat>().map(|bytes| bytes.value()) {
        Ok(bytes @ 0.0..) => Ok(MemoryLimit(bytes as u64)),
        Ok(other) => Err(InvalidValueError::new_err(format!("memory_limit cannot be {other}"))),
        Err(_) => whole("memory_limit", value).map(MemoryLimit),
    }
}
