//! Blackjack's values, from and to Python.

use std::convert::Infallible;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString, PyTuple};

use crate::blackjack::game::Stakes;
use crate::blackjack::rules::{Bet, Chips, Composition, Invalid, Setting, TrueCount, Value};
use crate::blackjack::solve::Row;
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::InvalidValueError;

pub fn flag(what: &str, value: &Object<'_>) -> PyResult<bool> {
    value.extract().map_err(|_| args::wrong_type(what, "True or False", value))
}

/// A value that is checked as it is made from a whole number.
pub fn from_whole<T: TryFrom<u64, Error = Invalid>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    Ok(T::try_from(args::whole(what, value)?)?)
}

/// A value that is checked as it is made from a real number.
pub fn from_real<T: TryFrom<f64, Error = Invalid>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    Ok(T::try_from(args::real(what, value)?)?)
}

/// A whole number from 1 up to `most`.
pub fn size(what: &str, value: &Object<'_>, most: u64) -> PyResult<u64> {
    match args::whole(what, value)? {
        size if (1..=most).contains(&size) => Ok(size),
        size => {
            Err(InvalidValueError::new_err(format!("{what} must be from 1 to {most}, not {size}")))
        }
    }
}

pub fn stakes(chips: Given<'_>, min_bet: Given<'_>, goal: Given<'_>) -> PyResult<Stakes> {
    let usual = Stakes::USUAL;
    Ok(Stakes {
        chips: chips.0.map_or(Ok(usual.chips), |chips| from_real("chips", &chips))?,
        min_bet: min_bet.0.map_or(Ok(usual.min_bet), |bet| from_whole::<Bet>("min_bet", &bet))?,
        goal: match goal.0 {
            Some(goal) if goal.is_none() => None,
            Some(goal) => Some(from_real("goal", &goal)?),
            None => usual.goal,
        },
    })
}

pub fn setting(what: &str, value: &Object<'_>) -> PyResult<Setting> {
    match value.extract() {
        Ok(flag) => Ok(Setting::Flag(flag)),
        _ if value.is_instance_of::<PyString>() => {
            Ok(Setting::Name(args::text(what, value)?.into()))
        }
        _ => Err(args::wrong_type(what, "True, False or the name of an option", value)),
    }
}

pub fn true_count(what: &str, value: &Object<'_>) -> PyResult<TrueCount> {
    let is_negative = args::real(what, value).is_ok_and(|number| number < 0.0);
    let size: i64 = args::whole(what, &if is_negative { value.neg()? } else { value.clone() })?;
    Ok(TrueCount::new(if is_negative { -size } else { size })?)
}

/// A row of a chart by its name, or a hard total by its number.
pub fn row(value: &Object<'_>) -> PyResult<Row> {
    match value.hasattr("__index__")? {
        true => Ok(Row::Hard(args::whole("a hard total", value)?)),
        false => Ok(args::text("a chart's row", value)?.parse()?),
    }
}

/// A list with one of some `items` for each card value.
pub fn by_value<T>(
    what: &str,
    items: &str,
    list: &Object<'_>,
    read: impl Fn(&Object<'_>) -> PyResult<T>,
) -> PyResult<[T; Value::COUNT]> {
    let list =
        args::ordered_items(&format!("{what} (ten {items}, ace to ten)"), list, Value::COUNT)?;
    list.iter().map(read).collect::<PyResult<Vec<_>>>()?.try_into().map_err(|_| {
        InvalidValueError::new_err(format!("{what} is ten {items}, ace to ten, not {}", list.len()))
    })
}

pub fn shoe(shoe: &Object<'_>) -> PyResult<Composition> {
    by_value("a shoe", "counts", shoe, |count| args::whole("a count in the shoe", count))
        .map(Composition)
}

/// An `int` where there is no fraction, and else a `float`.
pub struct Number(pub f64);

impl<'py> IntoPyObject<'py> for Number {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Object<'py>, Infallible> {
        Ok(match self.0 as i64 {
            whole if whole as f64 == self.0 => PyInt::new(py, whole).into_any(),
            _ => PyFloat::new(py, self.0).into_any(),
        })
    }
}

impl<'py> IntoPyObject<'py> for Chips {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Object<'py>, Infallible> {
        Number(self.into()).into_pyobject(py)
    }
}

impl<'py> IntoPyObject<'py> for Setting {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self {
            Self::Flag(flag) => flag.into_bound_py_any(py),
            Self::Name(name) => name.into_bound_py_any(py),
        }
    }
}

impl<'py> IntoPyObject<'py> for Composition {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}
