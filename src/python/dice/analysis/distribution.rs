use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::shares_dict;
use crate::dice::analysis::Distribution;
use crate::dice::game::Position;
use crate::python::Reduced;
use crate::python::base::args::{self, Object};
use crate::python::base::display;
use crate::python::base::errors::InvalidValueError;
use crate::python::base::pickle;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;

/// The exact distribution of the final total under optimal play, from `solver.distribution()`.
///
/// >>> totals = rw.Solver(rw.YACHT).distribution()
/// >>> round(totals.mean, 4), totals.quantile(0.5), round(totals.at_least(200), 4)
/// (166.9551, 167, 0.1...)
#[pyclass(name = "Distribution", module = "rollwise", frozen)]
pub struct PyDistribution {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub position: Position,
    pub core: Distribution,
}

fn total_argument(value: &Object<'_>) -> PyResult<f64> {
    let total = args::real("total", value)?;
    if total.is_nan() { Err(InvalidValueError::new_err("total cannot be NaN")) } else { Ok(total) }
}

#[pymethods]
impl PyDistribution {
    /// The position that play starts from.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core: self.position }
    }

    /// A new array in which `pmf[total]` is the chance of exactly that total.
    #[getter]
    fn pmf<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        py.import("numpy")?;
        Ok(PyArray1::from_slice(py, &self.core.pmf))
    }

    #[getter]
    fn mean(&self) -> f64 {
        self.core.mean()
    }

    /// The standard deviation.
    #[getter]
    fn std(&self) -> f64 {
        self.core.std()
    }

    /// The lowest total that is not exceeded with a chance of at least `q`, from 0 to 1.
    fn quantile(&self, q: &Object<'_>) -> PyResult<usize> {
        match args::real("q", q)? {
            level @ 0.0..=1.0 => Ok(self.core.quantile(level)),
            other => Err(InvalidValueError::new_err(format!("q must be from 0 to 1, not {other}"))),
        }
    }

    /// The chance of a total of `n` or more.
    fn at_least(&self, n: &Object<'_>) -> PyResult<f64> {
        Ok(self.core.at_least(total_argument(n)?.ceil() as usize))
    }

    /// The chance of a total of `n` or less.
    fn at_most(&self, n: &Object<'_>) -> PyResult<f64> {
        let total = total_argument(n)?;
        Ok(if total < 0.0 { 0.0 } else { self.core.at_most(total as usize) })
    }

    /// The chance that each box ends as 0, by name.
    #[getter]
    fn zero_chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = self.rules.get();
        rules.by_name(py, rules.core.boxes().iter().zip(&self.core.zero_chances))
    }

    /// The mean of each box and then of each bonus, by name. They add up to `mean`.
    #[getter]
    fn box_means<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        shares_dict(py, self.rules.get(), &self.core.means)
    }

    #[getter]
    fn upper_bonus_chance(&self) -> f64 {
        self.core.upper_bonus_chance
    }

    /// The chance of at least one extra bonus.
    #[getter]
    fn extra_bonus_chance(&self) -> f64 {
        self.core.extra_bonus_chance
    }

    /// Columns for a data frame, as in `pandas.DataFrame(distribution.table())`: each total from
    /// the lowest possible to the highest, its probability, and the chance of at least that.
    fn table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let lowest = self.core.lowest();
        let table = PyDict::new(py);
        table.set_item("total", (lowest..self.core.pmf.len()).collect::<Vec<_>>())?;
        table.set_item("probability", &self.core.pmf[lowest..])?;
        table.set_item("at_least", &self.core.tails()[lowest..])?;
        Ok(table)
    }

    /// Draws the distribution on matplotlib axes, new ones by default, and returns them.
    ///
    /// Plot several on the same axes to compare them. Needs the `notebook` extra.
    #[pyo3(signature = (ax = None, *, label = None))]
    fn plot<'py>(
        slf: &Bound<'py, Self>,
        ax: Option<Object<'py>>,
        label: Option<&str>,
    ) -> PyResult<Object<'py>> {
        slf.py().import("rollwise.rendering.plots")?.call_method1("distribution", (slf, ax, label))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (PyPosition, String)> {
        let (restore, (text,)) = pickle::as_json::<Self>(py, &self.core)?;
        Ok((restore, (self.position(py), text)))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, position: &PyPosition, text: &str) -> PyResult<Self> {
        let core = pickle::read_json(text)?;
        Ok(Self { rules: position.rules.clone_ref(py), position: position.core, core })
    }

    fn __repr__(&self) -> String {
        let (name, core) = (&self.rules.get().core.spec().name, &self.core);
        format!(
            "<Distribution of {name}: mean {:.2}, std {:.2}, median {}>",
            core.mean(),
            core.std(),
            core.quantile(0.5)
        )
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }
}
