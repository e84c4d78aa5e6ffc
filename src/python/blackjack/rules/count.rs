//! `Count`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::cards;
use crate::base::job::Threads;
use crate::base::names;
use crate::blackjack::rules::{Composition, Count, Value};
use crate::blackjack::solve::{Solver, Supply, Unanswerable};
use crate::python::base::args::{self, Object};
use crate::python::base::{display, job};
use crate::python::blackjack::convert::{self, Number};

/// A card count: ten tags, ace to ten, balanced or not. A built-in one can be given by name.
///
/// >>> bj.Count([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]) == bj.Count("hi-lo") == bj.HI_LO
/// True
/// >>> bj.HI_LO.of(["2", "5", "K", "8"])
/// 1
#[pyclass(name = "Count", module = "rollwise.blackjack", frozen)]
pub struct PyCount {
    count: Count,
    /// The name that it was given, or that of the built-in count with its tags.
    #[pyo3(get)]
    name: String,
}

impl From<Count> for PyCount {
    fn from(count: Count) -> Self {
        Self { count, name: count.name().unwrap_or("own count").into() }
    }
}

/// A `Count`, a built-in one's name, or ten tags.
pub fn count(value: &Object<'_>) -> PyResult<Count> {
    if let Ok(given) = value.cast::<PyCount>() {
        Ok(given.get().count)
    } else if value.is_instance_of::<PyString>() {
        Ok(Count::preset(args::text("a count", value)?)?)
    } else {
        Ok(Count::new(convert::by_value("a count", "tags", value, |tag| {
            args::real("a tag", tag)
        })?)?)
    }
}

pub fn count_or_hi_lo(value: Option<&Object<'_>>) -> PyResult<Count> {
    value.map_or(Ok(Count::HI_LO), count)
}

#[pymethods]
impl PyCount {
    #[new]
    #[pyo3(signature = (tags, name = None))]
    fn new(tags: &Object<'_>, name: Option<&Object<'_>>) -> PyResult<Self> {
        let mut made = Self::from(count(tags)?);
        if let Some(name) = name {
            made.name = names::checked("count", args::text("name", name)?)?;
        }
        Ok(made)
    }

    /// What each card adds to the running count, ace to ten.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.count.tags().map(Number))
    }

    /// Whether the tags of a whole deck add up to zero.
    #[getter]
    fn is_balanced(&self) -> bool {
        self.count.is_balanced()
    }

    /// The sum of the tags of some cards.
    fn of(&self, cards: &Object<'_>) -> PyResult<Number> {
        let cards = cards::cards("cards", cards, 1_000_000)?;
        Ok(Number(self.count.of(&cards.iter().map(|card| card.rank.value()).collect())))
    }

    /// How closely the tags follow the effects of removal in a game, given by its `Rules` or its
    /// `Solver`. It is 1 for a count that tells the edge perfectly.
    fn betting_correlation(&self, game: &Object<'_>) -> PyResult<f64> {
        let has_shoe = game.hasattr("shoe")?;
        let rules = super::rules(&if has_shoe { game.getattr("rules")? } else { game.clone() })?;
        let shoe = match has_shoe {
            true => convert::shoe(&game.getattr("shoe")?)?,
            false => Composition::full(rules.decks),
        };
        job::run(game.py(), "Solving", Threads::all(), |progress| {
            let solver = Solver::new(rules, Supply::checked(&rules, shoe)?, progress)?;
            let correlation = self.count.correlation(&solver.removal_effects(progress)?, &shoe);
            correlation
                .ok_or(Unanswerable::NothingToCount("no card changes the edge and the count"))
        })
    }

    /// How closely the tags follow the share of tens, which alone decides insurance.
    #[getter]
    fn insurance_correlation(&self) -> Option<f64> {
        self.count.insurance_correlation()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.count == other.count
    }

    fn __hash__(&self) -> u64 {
        let bits: [u64; Value::COUNT] = self.count.tags().map(f64::to_bits);
        crate::python::hash_of(&bits)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (name, tags) = (display::quoted(py, &self.name)?, self.tags(py)?.to_list());
        Ok(match Self::from(self.count).name == self.name {
            true if self.count.name().is_some() => format!("Count({name})"),
            true => format!("Count({tags})"),
            false => format!("Count({tags}, name={name})"),
        })
    }
}
