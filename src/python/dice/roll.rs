//! Dice to and from Python.

use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple, PyType};

use crate::dice::roll::{Dice, DiceError, Face, MAX_DICE};
use crate::python::base::args::{self, Object};
use crate::python::base::class::Module;
use crate::python::base::display;
use crate::python::base::errors::raise_as;

raise_as!(InvalidValueError: DiceError);

const DICE_DOC: &str = "A tuple of faces, drawn with pips in a notebook.

>>> rw.Dice([6, 6, 1]) == (6, 6, 1)
True";

/// Enough to say how many dice were given, when there are too many.
const MOST_READ: usize = 1000;

/// The faces in a list, tuple, array or other iterable.
#[inline]
pub fn extract(what: &str, value: &Object<'_>) -> PyResult<Dice> {
    let plain = if let Ok(list) = value.cast_exact::<PyList>() {
        plain_faces((0..list.len()).map(|place| list.get_item(place).ok()))
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        plain_faces(tuple.iter().map(Some))
    } else {
        array_faces(value)
    };
    plain.map_or_else(|| extract_any(what, value), Ok)
}

/// Much quicker than taking a NumPy scalar at a time. Only an array makes this import NumPy.
#[inline(never)]
fn array_faces(value: &Object<'_>) -> Option<Dice> {
    let py = value.py();
    let dimensions = value.getattr_opt(intern!(py, "ndim")).ok()??;
    // A subclass may have a mask.
    if let Ok(array) = value.cast::<PyArray1<i64>>()
        && value.is_exact_instance_of::<PyUntypedArray>()
        && array.is_aligned()
    {
        return faces((0..array.len()).map(|place| array.get_owned([place])));
    } else if dimensions.extract::<usize>().ok()? != 1 || value.len().ok()? > MAX_DICE {
        return None;
    }
    let list = value.call_method0(intern!(py, "tolist")).ok()?.cast_into::<PyList>().ok()?;
    plain_faces(list.iter().map(Some))
}

/// The usual case, quickly. Anything unusual, right or wrong, is left to [`extract_any`].
#[inline(always)]
fn plain_faces<'py>(items: impl Iterator<Item = Option<Object<'py>>>) -> Option<Dice> {
    faces(items.map(|item| item?.cast_exact::<PyInt>().ok()?.extract().ok()))
}

#[inline(always)]
fn faces(numbers: impl Iterator<Item = Option<i64>>) -> Option<Dice> {
    let mut dice = Dice::NONE;
    for pips in numbers {
        dice.push(Face::new(pips?).ok()?).ok()?;
    }
    Some(dice)
}

#[cold]
fn extract_any(what: &str, value: &Object<'_>) -> PyResult<Dice> {
    let items = args::items(what, value, MOST_READ)?;
    if items.len() > MAX_DICE {
        return Err(DiceError::TooMany(items.len()).into());
    }
    items.iter().map(|item| Ok(Face::new(args::whole::<u64>("a die", item)?)?)).collect()
}

pub fn tuple<'py>(py: Python<'py>, dice: &Dice) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, dice.iter().map(|face| face.pips()))
}

/// A `rollwise.Dice`: a tuple that draws itself.
pub fn drawable<'py>(py: Python<'py>, dice: &Dice) -> PyResult<Object<'py>> {
    dice_class(py)?.call1((tuple(py, dice)?,))
}

/// Made with `type`, as a class built for the stable ABI cannot extend `tuple`.
fn dice_class(py: Python<'_>) -> PyResult<&Object<'_>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let make = || {
        let body = PyDict::new(py);
        body.set_item("__module__", "rollwise")?;
        body.set_item("__slots__", ())?;
        body.set_item("__doc__", DICE_DOC)?;
        let bases = (py.get_type::<PyTuple>(), display::drawn(py)?);
        py.get_type::<PyType>().call1(("Dice", bases, body)).map(Bound::unbind)
    };
    Ok(CLASS.get_or_try_init(py, make)?.bind(py))
}

pub fn export(module: &Module<'_>) -> PyResult<()> {
    module.add("Dice", dice_class(module.py())?)
}

/// As Python would print a list of the faces.
pub fn list_repr(dice: &Dice) -> String {
    format!("{:?}", dice.iter().map(|face| face.pips()).collect::<Vec<_>>())
}
