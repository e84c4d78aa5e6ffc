//! `Solver.advise_many`.

use numpy::prelude::*;
use numpy::{PyArray2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rayon::prelude::*;

use super::arrays::{self, Matrix};
use crate::dice::game::Turn;
use crate::dice::sim::{Encoding, ObservationError};
use crate::python::base::args::{self, Object};
use crate::python::base::array_args;
use crate::python::base::errors::{InvalidValueError, raise_as};
use crate::python::base::job;
use crate::python::dice::solve::points::PySolver;

raise_as!(InvalidValueError: ObservationError);

const MAX_ROWS: usize = 2_000_000;
const ROWS_PER_TASK: usize = 256;

#[pyfunction(name = "_advise_many")]
pub fn advise_many<'py>(
    solver: &PySolver,
    positions: &Object<'py>,
    threads: Option<&Object<'py>>,
) -> PyResult<Matrix<'py, f64>> {
    let (py, threads) = (positions.py(), solver.threads_or(threads)?);
    let encoding = Encoding::new(solver.rules.get().core.clone());
    let advise = |rows: usize, turn: &(dyn Fn(usize) -> Option<Turn> + Sync)| {
        let width = encoding.actions();
        let matrix = arrays::empty(py, [rows, width])?;
        let mut values = matrix.try_readwrite()?;
        let tasks = values.as_slice_mut()?.par_chunks_mut(ROWS_PER_TASK * width).enumerate();
        job::run(py, "Advising", threads, |progress| {
            progress.plan(rows as u64);
            let advise_task = |(task, values): (usize, &mut [f64])| -> PyResult<()> {
                let rows = (task * ROWS_PER_TASK..).take(values.len() / width);
                let turns = rows.map(|row| turn(row).ok_or(ObservationError { row }));
                let turns = turns.collect::<Result<Vec<_>, _>>()?;
                turns.iter().try_for_each(|turn| solver.core.check(turn.state))?;
                encoding.action_values(&solver.core, &turns, values);
                Ok(progress.advance(turns.len() as u64)?)
            };
            let failure = tasks.find_map_first(|task| advise_task(task).err());
            failure.map_or(Ok(()), Err)
        })?;
        Ok(matrix)
    };
    if let Ok(array) = positions.cast::<PyUntypedArray>() {
        let width = encoding.features();
        let array = observations(array, width)?.try_readonly()?;
        let features = array.as_slice()?;
        advise(features.len() / width, &|row| encoding.turn(&features[row * width..][..width]))
    } else {
        let items = args::items("positions", positions, MAX_ROWS)?;
        let positions = items.iter().map(|item| solver.position(item));
        let positions = positions.collect::<PyResult<Vec<_>>>()?;
        advise(positions.len(), &|row| Some(positions[row].turn()))
    }
}

fn observations<'py>(
    array: &Bound<'py, PyUntypedArray>,
    width: usize,
) -> PyResult<Bound<'py, PyArray2<f32>>> {
    let dtype = array.dtype();
    if dtype.kind() != b'f' {
        return Err(PyTypeError::new_err(format!("observations must be floats, not {dtype}")));
    }
    array_args::refuse_masked("observations", array)?;
    match *array.shape() {
        [rows, found] if found == width && rows <= MAX_ROWS => {
            let numpy = array.py().import("numpy")?;
            Ok(numpy.call_method1("require", (array, "float32", ["C", "A"]))?.cast_into()?)
        }
        _ => Err(InvalidValueError::new_err(format!(
            "observations must have the shape (n, {width}), with n up to {MAX_ROWS}, not {}",
            array.getattr("shape")?
        ))),
    }
}
