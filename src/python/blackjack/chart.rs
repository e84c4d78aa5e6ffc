//! `Chart` and `Cell`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::convert;
use super::position::PyPosition;
use super::rules::PyRules;
use super::solver::PySolver;
use crate::base::job::Threads;
use crate::blackjack::{Cell, Chart, Counts, Move, Row, Value};
use crate::python::Reduced;
use crate::python::base::args::Object;
use crate::python::base::display;
use crate::python::base::job;
use crate::python::base::pickle;

/// What a chart says for one hand and one up-card.
#[pyclass(name = "Cell", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq)]
pub struct PyCell(Cell);

#[pymethods]
impl PyCell {
    /// "hit", "stand", "double", "split" or "surrender".
    #[getter]
    fn r#move(&self) -> &'static str {
        self.0.best().name()
    }

    /// What to do when `move` is not allowed, or None for hitting and standing.
    #[getter]
    fn fallback(&self) -> Option<&'static str> {
        self.0.fallback().map(Move::name)
    }

    /// "H", "S" or "P" (split); or "D" (double) or "R" (surrender) and the fallback's letter.
    #[getter]
    fn code(&self) -> &'static str {
        self.0.code()
    }

    /// The mean winnings of `move` over the two-card hands of the row, after any peek.
    #[getter]
    fn expected_value(&self) -> f64 {
        self.0.expected_value
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        pickle::as_json::<Self>(py, &self.0)
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        pickle::read_json(text).map(Self)
    }

    fn __repr__(&self) -> String {
        format!("<Cell {}: expected value {:+.4}>", self.code(), self.expected_value())
    }
}

/// Basic strategy: one move for each total, or pair, and up-card. `Solver.chart` makes one.
///
/// A row is a tuple with a `Cell` for each of `upcards`, or None where the shoe cannot deal it.
///
/// >>> chart = bj.Solver(bj.Rules()).chart()
/// >>> " ".join(cell.code for cell in chart.soft[18])
/// 'S Ds Ds Ds Ds S S H H H'
#[pyclass(name = "Chart", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq)]
pub struct PyChart(pub Chart);

impl PyChart {
    /// The rows to which `key` gives a key.
    fn section<'py, K: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        key: impl Fn(Row) -> Option<K>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let section = PyDict::new(py);
        for (row, cells) in self.0.rows() {
            if let Some(key) = key(*row) {
                section
                    .set_item(key, PyTuple::new(py, cells.clone().map(|cell| cell.map(PyCell)))?)?;
            }
        }
        Ok(section)
    }
}

#[pymethods]
impl PyChart {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// Ten counts, ace to ten, of the cards that it was made for.
    #[getter]
    fn shoe(&self) -> Counts {
        self.0.shoe()
    }

    /// The heads of the columns: "2" to "10", then "A".
    #[getter]
    fn upcards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Chart::COLUMNS.map(Value::name))
    }

    /// The rows for hard totals, from 5 to 20.
    #[getter]
    fn hard<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.section(py, |row| if let Row::Hard(points) = row { Some(points) } else { None })
    }

    /// The rows for soft totals, from 13 to 20.
    #[getter]
    fn soft<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.section(py, |row| if let Row::Soft(points) = row { Some(points) } else { None })
    }

    /// The rows for pairs, from "2" to "10", then "A".
    #[getter]
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.section(py, |row| if let Row::Pair(value) = row { Some(value.name()) } else { None })
    }

    /// Exactly what a round wins for each chip bet, when it is played by this chart.
    #[getter]
    fn expected_value(&self, py: Python<'_>) -> PyResult<f64> {
        job::run(py, "Solving", Threads::all(), |progress| self.0.expected_value(progress))
    }

    /// The chart's move for some cards against the `dealer`'s up-card, or at a `Table` or in a
    /// `Position`. It declines insurance.
    #[pyo3(signature = (hand, dealer = None))]
    fn best(&self, hand: &Object<'_>, dealer: Option<&Object<'_>>) -> PyResult<&'static str> {
        let action = match PyPosition::asked_about(hand, dealer)? {
            Some(at) => self.0.choose(at.hand(), at.up().value(), at.legal_moves()),
            None => {
                let (hand, up) = convert::hand_and_up(hand, dealer)?;
                self.0.choose(&hand, up.value(), hand.moves(&self.0.rules(), 1))
            }
        };
        Ok(action?.name())
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display::html(slf)
    }

    /// A chart travels as the solver that makes it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Object<'py>,)> {
        let solver = py.get_type::<PySolver>();
        Ok((solver.getattr("chart")?, (solver.call1((self.rules(), self.shoe()))?,)))
    }
}
