//! `Chart` and `Cell`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyTuple};
use serde::{Deserialize, Serialize};

use super::advice::shown;
use crate::base::job::Threads;
use crate::blackjack::rules::{Composition, Move, Value};
use crate::blackjack::solve::{Cell, Chart, Row};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::base::job;
use crate::python::blackjack::convert;
use crate::python::blackjack::game::table::position_at;
use crate::python::blackjack::rules::{PyRules, cards};

fn cell_key(key: &Object<'_>) -> PyResult<(Row, Value)> {
    let not_a_cell =
        |_| args::wrong_type("a cell", "a row and an up-card: (\"hard 16\", \"10\")", key);
    let (row, up): (Object<'_>, Object<'_>) = key.extract().map_err(not_a_cell)?;
    Ok((convert::row(&row)?, cards::card(&up)?.rank.value()))
}

/// What a chart says for one hand and one up-card.
#[pyclass(name = "Cell", module = "rollwise.blackjack", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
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
        self.0.expected_value()
    }

    fn __repr__(&self) -> String {
        format!("<Cell {}: expected value {:+.4}>", self.code(), shown(self.expected_value()))
    }
}

/// Basic strategy: one move for each total, or pair, and up-card. `Solver.chart` makes one.
///
/// A row is a tuple with a `Cell` for each of `upcards`, or None where the shoe cannot deal it.
///
/// >>> chart = bj.Solver(bj.Rules()).chart()
/// >>> " ".join(cell.code for cell in chart.soft[18])
/// 'S Ds Ds Ds Ds S S H H H'
#[pyclass(name = "Chart", module = "rollwise.blackjack", frozen, eq, mapping)]
#[derive(PartialEq, Serialize, Deserialize)]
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
    fn shoe(&self) -> Composition {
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

    /// The rows for hands that are within two cards of a Charlie, such as "hard 16, 5 cards".
    #[getter]
    fn long<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.section(py, |row| matches!(row, Row::Long { .. }).then(|| row.to_string()))
    }

    /// All the rows by name, from "hard 5" down.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.section(py, |row| Some(row.to_string()))
    }

    /// A heading that names its shoe and the dealer's rule.
    #[getter]
    fn summary(&self) -> String {
        self.0.rules().summary(&self.0.shoe())
    }

    fn __getitem__(&self, key: &Object<'_>) -> PyResult<PyCell> {
        let (row, up) = cell_key(key)?;
        Ok(PyCell(self.0.cell(row, up)?.clone()))
    }

    /// A copy with other moves. Each key is a cell, with a move or a code for it, or else a row,
    /// with ten codes.
    ///
    /// >>> chart = bj.Solver(bj.Rules()).chart()
    /// >>> timid = chart.replace({("hard 16", "10"): "stand", "hard 12": "S S S S S H H H H H"})
    /// >>> timid["hard 12", "2"].code, round(timid.cost, 5)
    /// ('S', 0.00055)
    fn replace(&self, cells: &Object<'_>) -> PyResult<Self> {
        let not_a_dict = |_| args::wrong_type("cells", "a dict", cells);
        let mut chart = self.0.clone();
        for item in cells.cast::<PyMapping>().map_err(not_a_dict)?.items()? {
            let (key, entry): (Object<'_>, Object<'_>) = item.extract()?;
            let entry = args::text("a chart's entry", &entry)?;
            if key.is_instance_of::<PyTuple>() {
                let (row, up) = cell_key(&key)?;
                chart.edit(row, up, entry.parse()?)?;
                continue;
            }
            let words = entry.split(|c: char| c == ',' || c.is_whitespace());
            let (row, codes) = (convert::row(&key)?, words.filter(|code| !code.is_empty()));
            if codes.clone().count() != Value::COUNT {
                let message = format!("{row} needs ten codes, for the up-cards 2 to 10 and A");
                return Err(InvalidValueError::new_err(message));
            }
            for (up, code) in Chart::COLUMNS.into_iter().zip(codes).filter(|&(_, code)| code != "-")
            {
                chart.edit(row, up, code.parse()?)?;
            }
        }
        Ok(Self(chart))
    }

    /// Exactly how much less a round wins, for each chip bet, than before the chart was edited.
    #[getter]
    fn cost(&self, py: Python<'_>) -> PyResult<f64> {
        job::run(py, "Solving", Threads::all(), |progress| self.0.cost(progress))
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
        let action = match position_at(hand, dealer)? {
            Some(position) => self.0.best_at(&position),
            None => {
                let (hand, up) = cards::hand_and_up(hand, dealer)?;
                self.0.best(&hand, up.value())
            }
        };
        Ok(action?.name())
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
