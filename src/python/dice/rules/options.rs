//! Rules from Python's arguments.

use std::sync::Arc;

use pyo3::prelude::*;

use super::{PyRules, find_box};
use crate::dice::rules::{Joker, MAX_CATEGORIES, Rules, RulesSpec, UpperBonus};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::rules::category::PyCategory;

/// The arguments that `Rules` and `Rules.replace` have in common.
pub struct Options<'py> {
    pub name: Option<Object<'py>>,
    pub categories: Option<Object<'py>>,
    pub dice: Given<'py>,
    pub rolls: Given<'py>,
    pub upper_bonus: Given<'py>,
    pub joker: Given<'py>,
    pub extra_bonus: Given<'py>,
}

impl Options<'_> {
    /// Categories may be given by name if there is a `base` to find them in.
    pub fn apply(self, py: Python<'_>, base: Option<&Rules>) -> PyResult<PyRules> {
        let mut spec =
            base.map_or_else(|| RulesSpec::plain("", Vec::new()), |base| base.spec().clone());
        if let Some(name) = self.name {
            spec.name = args::text("name", &name)?.into();
        }
        if let Some(dice) = self.dice.0 {
            spec.dice = args::whole("dice", &dice)?;
            RulesSpec::check_dice(spec.dice)?;
        }
        if let Some(rolls) = self.rolls.0 {
            spec.rolls = args::whole("rolls", &rolls)?;
        }
        if let Some(bonus) = self.upper_bonus.0 {
            spec.upper_bonus = upper_bonus(&bonus)?.into_iter().collect();
        }
        if let Some(joker) = self.joker.0 {
            spec.joker = Joker::named(args::text("joker", &joker)?)?;
        }
        if let Some(bonus) = self.extra_bonus.0 {
            spec.extra_bonus = args::whole("extra_bonus", &bonus)?;
        }
        if let Some(categories) = self.categories {
            let category = |item: &Object<'_>| match (item.cast::<PyCategory>(), base) {
                (Ok(category), _) => category.get().tabulate(py, spec.dice),
                (_, Some(base)) => Ok(base.category(find_box(base, item)?).clone()),
                _ => Err(args::wrong_type("each category", "a Category, like YACHT['ones']", item)),
            };
            let items = args::ordered_items("categories", &categories, MAX_CATEGORIES)?;
            spec.categories = items.iter().map(category).collect::<PyResult<_>>()?;
        }
        PyRules::wrap(py, Arc::new(Rules::new(spec)?))
    }
}

fn upper_bonus(value: &Object<'_>) -> PyResult<Option<UpperBonus>> {
    const SHAPE: &str = "(threshold, points) or None";
    if value.is_none() {
        return Ok(None);
    } else if value.len().is_err() {
        return Err(args::wrong_type("upper_bonus", SHAPE, value));
    }
    let [threshold, points] = &args::ordered_items("upper_bonus", value, 2)?[..] else {
        return Err(InvalidValueError::new_err(format!("upper_bonus must be {SHAPE}")));
    };
    let threshold = args::whole("the threshold of upper_bonus", threshold)?;
    Ok(Some(UpperBonus { threshold, points: args::whole("the points of upper_bonus", points)? }))
}
