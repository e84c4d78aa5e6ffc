//! `Category`, built in or made from a function.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use super::options::set_each;
use super::repr;
use crate::dice::roll::Combo;
use crate::dice::rules::{Category, MAX_CATEGORIES, Rules, RulesSpec, Scoring, Setting, Shape};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::roll;

/// A box of the scorecard: your own, made from a function, or one of `rules["sixes"]`.
///
/// The function takes a roll as a sorted tuple and returns its points, from 0 to 10,000.
/// `Rules` calls it once for each possible roll and keeps the results as a table.
///
/// `upper=True` makes it count toward the upper bonus. If it scores like a built-in box that the
/// card lacks, it takes that box's role in the bonuses and the joker, unless `plain=True`.
///
/// >>> odd = rw.Category("odd", lambda dice: sum(d for d in dice if d % 2), "sum of odd dice")
/// >>> rw.Rules("odds only", [odd]).score([1, 2, 3, 4, 5], "odd")
/// 9
#[pyclass(name = "Category", module = "rollwise", frozen)]
pub struct PyCategory {
    core: Category,
    /// What fills the table of `core`, once the number of dice is known.
    #[pyo3(get, name = "_function")]
    function: Option<Py<PyAny>>,
}

impl PyCategory {
    pub fn wrap(category: &Category) -> Self {
        Self { core: category.clone(), function: None }
    }

    /// The category as data, for a valid number of dice.
    pub fn tabulate(&self, py: Python<'_>, size: usize) -> PyResult<Category> {
        let mut category = self.core.clone();
        if let (Some(function), Scoring::Table { dice, points, .. }) =
            (&self.function, &mut category.scoring)
        {
            let points_of = |roll: Combo| {
                let roll = roll::tuple(py, &roll.sorted())?;
                let what = format!("the score of {roll} in {:?}", self.core.name);
                let points = function.bind(py).call1((roll,)).inspect_err(|error| {
                    // The function's own error matters more than a failure to annotate it.
                    error.add_note(py, format!("while working out {what}")).ok();
                })?;
                args::whole(&what, &points)
            };
            (*dice, *points) =
                (size, Combo::of_size(size).map(points_of).collect::<PyResult<_>>()?);
        }
        Ok(category)
    }
}

fn damaged(error: serde_json::Error) -> PyErr {
    InvalidValueError::new_err(format!("a damaged pickle: {error}"))
}

#[pymethods]
impl PyCategory {
    #[new]
    #[pyo3(
        signature = (name, function, description = None, *, upper = None, **options),
        text_signature = "(name, function, description='', *, upper=None, first_roll=0, requires=None, plain=False)"
    )]
    fn new(
        name: &Object<'_>,
        function: Object<'_>,
        description: Option<&Object<'_>>,
        upper: Option<&Object<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let unfilled = Scoring::Table { dice: 0, points: Vec::new(), description: String::new() };
        let mut core = Category::new("", unfilled);
        for (key, value) in [("name", Some(name)), ("description", description), ("upper", upper)] {
            value.map(|value| core.set(key, value)).transpose()?;
        }
        set_each(options, &["upper", "first_roll", "requires", "plain"], |key, value| {
            core.set(key, value)
        })?;
        if !function.is_callable() {
            return Err(args::wrong_type("function", "callable", &function));
        }
        Ok(Self { core, function: Some(function.unbind()) })
    }

    #[getter]
    fn name(&self) -> &str {
        &self.core.name
    }

    /// Which rolls fit and what they score, in words.
    #[getter]
    fn description(&self) -> String {
        match &self.core.scoring {
            Scoring::Table { description, .. } if self.function.is_some() => description.clone(),
            scoring => scoring.to_string(),
        }
    }

    /// What a roll that fits the pattern scores: a number, "sum", "matched" or such as "sum + 10".
    /// None for a box with no pattern.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        repr::attribute(py, &self.core.settings(), "points")
    }

    /// What a turn's first roll earns here besides: a number of points, or "win".
    #[getter]
    fn first_roll<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        repr::attribute(py, &self.core.settings(), "first_roll")
    }

    /// The box that must hold points before this one scores any, or None.
    #[getter]
    fn requires(&self) -> Option<&str> {
        self.core.requires.as_deref()
    }

    /// Whether the box counts toward the upper bonus, as the built-in ones to sixes do.
    #[getter]
    fn is_upper(&self) -> bool {
        self.core.is_upper()
    }

    fn __eq__(&self, other: &Self) -> bool {
        let address = |category: &Self| category.function.as_ref().map(Py::as_ptr);
        self.core == other.core && address(self) == address(other)
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(&self.core.name)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        repr::category_repr(py, &self.core)
    }

    fn _to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.core).map_err(damaged)
    }

    #[staticmethod]
    #[pyo3(signature = (text, function = None))]
    fn _restore(text: &str, function: Option<Py<PyAny>>) -> PyResult<Self> {
        Ok(Self { core: serde_json::from_str(text).map_err(damaged)?, function })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.function)
    }
}

/// Gives `spec` these categories. A name is of a box of `base`, or else of the presets.
pub fn set_categories(
    spec: &mut RulesSpec,
    categories: &Object<'_>,
    base: Option<&Rules>,
) -> PyResult<()> {
    let items = categories.items("categories", MAX_CATEGORIES)?;
    let card: Vec<_> = items.iter().filter_map(|item| item.text("a name").ok()).collect();
    let category = |item: &Object<'_>| match (item.cast::<PyCategory>(), item.shape(), base) {
        (Ok(category), ..) => category.get().tabulate(item.py(), spec.dice),
        (_, Shape::Text, Some(base)) => Ok(base.category(super::find_box(base, item)?).clone()),
        (_, Shape::Text, None) => Ok(Rules::preset_category(item.text("category")?, &card)?),
        _ => Err(item.mismatch("each category", "a Category or a name")),
    };
    let categories = items.iter().map(category).collect::<PyResult<_>>()?;
    spec.set_categories(categories);
    Ok(())
}
