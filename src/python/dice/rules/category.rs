use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::base::names;
use crate::dice::roll::Combo;
use crate::dice::rules::{Category, Rules, Scoring};
use crate::python::Reduced;
use crate::python::base::args::{self, Object};
use crate::python::base::display::quoted;
use crate::python::base::pickle;
use crate::python::dice::roll;
use crate::python::dice::rules::preset_repr;

enum Definition {
    Data(Scoring),
    Function { function: Py<PyAny>, description: String },
}

/// A box of the scorecard: your own, made from a function, or one of `rules["sixes"]`.
///
/// The function takes a roll as a sorted tuple and returns its points, from 0 to 10,000.
/// `Rules` calls it once for each possible roll and keeps the results as a table.
///
/// >>> odd = rw.Category("odd", lambda dice: sum(d for d in dice if d % 2), "sum of odd dice")
/// >>> rw.Rules("odds only", [odd]).score([1, 2, 3, 4, 5], "odd")
/// 9
#[pyclass(name = "Category", module = "rollwise", frozen)]
pub struct PyCategory {
    name: String,
    definition: Definition,
}

impl PyCategory {
    pub fn wrap(category: &Category) -> Self {
        Self { name: category.name.clone(), definition: Definition::Data(category.scoring.clone()) }
    }

    /// The category as data, for a valid number of dice.
    pub fn tabulate(&self, py: Python<'_>, dice: usize) -> PyResult<Category> {
        let scoring = match &self.definition {
            Definition::Data(scoring) => scoring.clone(),
            Definition::Function { function, description } => {
                let points_of = |roll: Combo| {
                    let roll = roll::tuple(py, &roll.sorted())?;
                    let what = format!("the score of {roll} in {:?}", self.name);
                    let points = function.bind(py).call1((roll,)).inspect_err(|error| {
                        // The function's own error matters more than a failure to annotate it.
                        error.add_note(py, format!("while working out {what}")).ok();
                    })?;
                    args::whole(&what, &points)
                };
                let points = Combo::of_size(dice).map(points_of).collect::<PyResult<_>>()?;
                Scoring::Table { dice, points, description: description.clone() }
            }
        };
        Ok(Category::new(&self.name, scoring))
    }

    pub fn repr(py: Python<'_>, category: &Category) -> PyResult<String> {
        let name = quoted(py, &category.name)?;
        let home = Rules::presets().iter().find(|rules| rules.spec().categories.contains(category));
        Ok(home.map_or(format!("<rollwise.Category {name}>"), |rules| {
            format!("{}[{name}]", preset_repr(rules))
        }))
    }

    fn data(&self) -> Option<Category> {
        let Definition::Data(scoring) = &self.definition else { return None };
        Some(Category::new(&self.name, scoring.clone()))
    }
}

#[pymethods]
impl PyCategory {
    #[new]
    #[pyo3(signature = (name, function, description = None), text_signature = "(name, function, description='')")]
    fn new(
        name: &Object<'_>,
        function: Object<'_>,
        description: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let name = names::checked("category", args::text("name", name)?)?;
        if !function.is_callable() {
            return Err(args::wrong_type("function", "callable", &function));
        }
        let description = description.map_or(Ok(""), |text| args::text("description", text))?;
        let description = description.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self {
            name,
            definition: Definition::Function { function: function.unbind(), description },
        })
    }

    #[getter]
    fn name(&self) -> &str {
        &self.name
    }

    /// Which rolls fit and what they score, in words.
    #[getter]
    fn description(&self) -> String {
        match &self.definition {
            Definition::Data(scoring) => scoring.to_string(),
            Definition::Function { description, .. } => description.clone(),
        }
    }

    /// Whether the box counts toward the upper bonus, as the built-in ones to sixes do.
    #[getter]
    fn is_upper(&self) -> bool {
        matches!(self.definition, Definition::Data(Scoring::Upper(_)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        let same_points = match (&self.definition, &other.definition) {
            (Definition::Data(ours), Definition::Data(theirs)) => ours == theirs,
            (
                Definition::Function { function: ours, .. },
                Definition::Function { function, .. },
            ) => ours.is(function) && self.description() == other.description(),
            _ => false,
        };
        same_points && self.name == other.name
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(&self.name)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        match self.data() {
            Some(category) => Self::repr(py, &category),
            None => Ok(format!("<rollwise.Category {}>", quoted(py, &self.name)?)),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Bound<'py, PyTuple>> {
        if let Definition::Function { function, description } = &self.definition {
            let arguments = (&self.name, function, description).into_pyobject(py)?;
            return Ok((py.get_type::<Self>().into_any(), arguments));
        }
        let (restore, text) = pickle::as_json::<Self>(py, &self.data())?;
        Ok((restore, text.into_pyobject(py)?))
    }

    #[staticmethod]
    fn _restore(text: &str) -> PyResult<Self> {
        Ok(Self::wrap(&pickle::read_json(text)?))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.definition {
            Definition::Function { function, .. } => visit.call(function),
            Definition::Data(_) => Ok(()),
        }
    }
}
