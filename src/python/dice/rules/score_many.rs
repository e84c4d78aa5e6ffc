//! NumPy arrays of any integer type and memory layout, passed to the scorer a block at a time.

use std::borrow::Cow;

use numpy::ndarray::{ArrayView1, Axis};
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArrayDyn, PyUntypedArray};
use pyo3::prelude::*;

use crate::dice::rules::{BoxId, Faces, Pips, RowError, Rules};
use crate::python::base::args::Object;
use crate::python::base::array_args;
use crate::python::base::errors::{InvalidValueError, raise_as};

raise_as!(InvalidValueError: RowError);

/// Few enough that a block copied from a strided array stays in the cache.
const ROWS_PER_BLOCK: usize = 2048;

pub fn score_many<'py>(
    rules: &Rules,
    dice: &Object<'py>,
    only: Option<BoxId>,
) -> PyResult<Object<'py>> {
    let numpy = dice.py().import("numpy")?;
    let shape_error = |found: String| {
        InvalidValueError::new_err(format!(
            "dice must have the shape (n, {}), not {found}",
            rules.dice()
        ))
    };
    let array = numpy.call_method1("asarray", (dice,)).map_err(|error| {
        let uneven = error.is_instance_of::<pyo3::exceptions::PyValueError>(dice.py());
        if uneven { shape_error("rows of different lengths".into()) } else { error }
    })?;
    let mut array = array.cast_into::<PyUntypedArray>()?;
    if array.shape() == [0] {
        array = numpy.call_method1("empty", ((0, rules.dice()), "int8"))?.cast_into()?;
    }
    let array = array_args::integers("dice", dice, array)?;
    let dtype = array.dtype();
    let rows = match *array.shape() {
        [rows, dice] if dice == rules.dice() => rows,
        _ => return Err(shape_error(array.getattr("shape")?.to_string())),
    };
    // Copies only an array that is byte-swapped or misaligned.
    let array =
        numpy.call_method1("require", (array, dtype.call_method1("newbyteorder", ("=",))?, "A"))?;
    let shape = if only.is_some() { vec![rows] } else { vec![rows, rules.boxes().len()] };
    let scores = numpy.call_method1("empty", (shape, "int32"))?.cast_into::<PyArrayDyn<i32>>()?;
    let score = match (dtype.kind(), dtype.itemsize()) {
        (b'i', 1) => score_blocks::<i8>,
        (b'i', 2) => score_blocks::<i16>,
        (b'i', 4) => score_blocks::<i32>,
        (b'i', _) => score_blocks::<i64>,
        (_, 1) => score_blocks::<u8>,
        (_, 2) => score_blocks::<u16>,
        (_, 4) => score_blocks::<u32>,
        _ => score_blocks::<u64>,
    };
    if rows > 0 {
        score(rules, &array, only, scores.try_readwrite()?.as_slice_mut()?)?;
    }
    Ok(scores.into_any())
}

fn score_blocks<T: Element + Pips>(
    rules: &Rules,
    array: &Object<'_>,
    only: Option<BoxId>,
    scores: &mut [i32],
) -> PyResult<()> {
    let dice = array.cast::<PyArray2<T>>()?.try_readonly()?;
    let dice = dice.as_array();
    let outputs = scores.chunks_mut(ROWS_PER_BLOCK * (scores.len() / dice.nrows()));
    for (number, (block, scores)) in
        dice.axis_chunks_iter(Axis(0), ROWS_PER_BLOCK).zip(outputs).enumerate()
    {
        let scored = if let Some(rows) = block.to_slice() {
            rules.score_many(Faces::Rows(rows), only, scores)
        } else {
            let columns: Vec<_> = block.columns().into_iter().map(contiguous).collect();
            let columns: Vec<_> = columns.iter().map(AsRef::as_ref).collect();
            rules.score_many(Faces::Columns(&columns), only, scores)
        };
        scored.map_err(|error| RowError { row: number * ROWS_PER_BLOCK + error.row, ..error })?;
        array.py().check_signals()?;
    }
    Ok(())
}

fn contiguous<T: Copy>(column: ArrayView1<'_, T>) -> Cow<'_, [T]> {
    column
        .to_slice()
        .map_or_else(|| (0..column.len()).map(|row| column[row]).collect(), Cow::Borrowed)
}
