//! Rules as the shortest Python expression that rebuilds them.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use toml::Value;

use crate::dice::rules::{Category, Recipe, Rules, RulesSpec, Scoring, Settings, changes};
use crate::python::base::display::quoted;

/// A preset's constant, such as `rollwise.YACHT_DICE`.
fn preset_repr(rules: &Rules) -> String {
    format!("rollwise.{}", rules.constant_name())
}

fn preset_with(category: &Category) -> Option<&'static Rules> {
    Rules::presets().map(|rules| &**rules).find(|rules| rules.spec().categories.contains(category))
}

pub fn category_repr(py: Python<'_>, category: &Category) -> PyResult<String> {
    let name = quoted(py, &category.name)?;
    Ok(match preset_with(category) {
        Some(preset) => format!("{}[{name}]", preset_repr(preset)),
        None => format!("<rollwise.Category {name}>"),
    })
}

pub fn rules_repr(py: Python<'_>, rules: &Rules) -> PyResult<String> {
    if let Some(Recipe { preset, boxes, options }) = rules.recipe() {
        let mut text = preset_repr(preset);
        for (name, changed) in boxes {
            text += &format!(
                ".replace_category({})",
                arguments(py, vec![quoted(py, &name)?], changed)?
            );
        }
        if !options.is_empty() {
            text += &format!(".replace({})", arguments(py, Vec::new(), options)?);
        }
        return Ok(text);
    }
    let spec = rules.spec();
    // A table would fill the screen, so rules with one are only named.
    if spec.categories.iter().any(|category| preset_with(category).is_none())
        && !spec.categories.iter().any(|category| matches!(category.scoring, Scoring::Table { .. }))
    {
        return Ok(format!("rollwise.Rules.from_toml({})", quoted(py, &rules.to_toml())?));
    }
    let categories = spec.categories.iter().map(|category| category_repr(py, category));
    let categories = format!("[{}]", categories.collect::<PyResult<Vec<_>>>()?.join(", "));
    let options = changes(spec.settings(), &RulesSpec::plain(&spec.name, Vec::new()).settings());
    Ok(format!(
        "rollwise.Rules({})",
        arguments(py, vec![quoted(py, &spec.name)?, categories], options)?
    ))
}

fn arguments(py: Python<'_>, mut positional: Vec<String>, keywords: Settings) -> PyResult<String> {
    for (key, value) in keywords {
        positional.push(format!("{key}={}", object(py, &value)?.repr()?));
    }
    Ok(positional.join(", "))
}

/// The value of an option, as its attribute gives it.
fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::String(text) => text.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Boolean(flag) => flag.into_bound_py_any(py),
        Value::Array(items) if !items.is_empty() => {
            let items = items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?;
            PyTuple::new(py, items)?.into_bound_py_any(py)
        }
        _ => Ok(py.None().into_bound(py)),
    }
}

/// The value of `key` among `settings`, or None.
pub fn attribute<'py>(
    py: Python<'py>,
    settings: &Settings,
    key: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let value =
        settings.iter().find(|(known, _)| *known == key).map(|(_, value)| object(py, value));
    value.unwrap_or_else(|| Ok(py.None().into_bound(py)))
}
