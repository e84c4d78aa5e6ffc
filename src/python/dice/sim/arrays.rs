//! Observations, masks and actions as NumPy arrays. Each call makes new ones.

use numpy::ndarray::{Dimension, IntoDimension};
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArray1, PyArray2, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::dice::sim::{Action, ActionError, Encoding};
use crate::python::base::args::{self, Object};
use crate::python::base::array_args;
use crate::python::base::errors::{InvalidValueError, raise_as};

raise_as!(InvalidValueError: ActionError);

pub type Vector<'py, T> = Bound<'py, PyArray1<T>>;
pub type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

#[inline]
pub fn vector<T: Element + Default + Copy>(
    py: Python<'_>,
    len: usize,
    fill: impl FnOnce(&mut [T]),
) -> Vector<'_, T> {
    // One card fits on the stack, which saves an allocation at each step.
    let (mut small, mut large) = ([T::default(); 96], Vec::new());
    let items = small.get_mut(..len).unwrap_or_else(|| {
        large.resize(len, T::default());
        &mut large
    });
    fill(items);
    items.to_pyarray(py)
}

/// An array whose contents must all be written. Too large a one is a `MemoryError`.
pub fn empty<T: Element, D: IntoDimension>(
    py: Python<'_>,
    shape: D,
) -> PyResult<Bound<'_, PyArray<T, D::Dim>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let shape = PyTuple::new(py, shape.into_dimension().slice())?;
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((shape, T::get_dtype(py)))?.cast_into()?)
}

/// A row for each item, all of which `fill` must write.
#[inline]
pub fn rows<'py, T: Element, I>(
    py: Python<'py>,
    width: usize,
    items: &[I],
    fill: impl Fn(&I, &mut [T]),
) -> PyResult<Matrix<'py, T>> {
    let matrix = empty(py, [items.len(), width])?;
    for (row, item) in matrix.try_readwrite()?.as_slice_mut()?.chunks_exact_mut(width).zip(items) {
        fill(item, row);
    }
    Ok(matrix)
}

#[inline]
pub fn action(encoding: &Encoding, value: &Object<'_>) -> PyResult<Action> {
    Ok(encoding.action(args::whole("an action", value)?)?)
}

/// An array or list of exactly `count` integers.
pub fn action_numbers<'py>(value: &Object<'py>, count: usize) -> PyResult<Vector<'py, i64>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = AS_ARRAY
        .import(value.py(), "numpy", "asarray")?
        .call1((value,))?
        .cast_into::<PyUntypedArray>()?;
    let array = array_args::integers("actions", value, array)?;
    if array.shape() != [count] {
        let found = array.getattr("shape")?;
        let message = format!("actions must have the shape ({count},), not {found}");
        return Err(InvalidValueError::new_err(message));
    }
    match array.cast::<PyArray1<i64>>() {
        Ok(plain) if plain.is_c_contiguous() && plain.is_aligned() => Ok(plain.clone()),
        _ => Ok(array.call_method1("astype", ("int64",))?.cast_into()?),
    }
}
