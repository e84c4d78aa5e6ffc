//! Rules as the shortest Python expression that rebuilds them.

use pyo3::prelude::*;

use crate::dice::rules::{Rules, RulesSpec};
use crate::python::base::display::quoted;
use crate::python::dice::rules::category::PyCategory;

/// A preset's constant, such as `rollwise.YACHT_DICE`.
pub fn preset_repr(rules: &Rules) -> String {
    format!("rollwise.{}", rules.spec().name.to_uppercase().replace(' ', "_"))
}

pub fn rules_repr(py: Python<'_>, rules: &Rules) -> PyResult<String> {
    let spec = rules.spec();
    let preset = Rules::presets().iter().find(|preset| preset.spec().categories == spec.categories);
    let plain = RulesSpec::plain(&spec.name, Vec::new());
    let base = preset.map_or(&plain, |preset| preset.spec());
    let bonus = spec
        .upper_bonus
        .first()
        .map_or("None".into(), |b| format!("({}, {})", b.threshold, b.points));
    let options = [
        (spec.name != base.name, format!("name={}", quoted(py, &spec.name)?)),
        (spec.dice != base.dice, format!("dice={}", spec.dice)),
        (spec.rolls != base.rolls, format!("rolls={}", spec.rolls)),
        (spec.upper_bonus != base.upper_bonus, format!("upper_bonus={bonus}")),
        (spec.joker != base.joker, format!("joker='{}'", spec.joker.name())),
        (spec.extra_bonus != base.extra_bonus, format!("extra_bonus={}", spec.extra_bonus)),
    ];
    let mut arguments: Vec<_> =
        options.into_iter().filter(|option| option.0).map(|option| option.1).collect();
    Ok(match preset {
        Some(preset) if arguments.is_empty() => preset_repr(preset),
        Some(preset) => format!("{}.replace({})", preset_repr(preset), arguments.join(", ")),
        None => {
            let categories = spec.categories.iter().map(|category| PyCategory::repr(py, category));
            let categories = categories.collect::<PyResult<Vec<_>>>()?.join(", ");
            arguments.insert(0, format!("{}, [{categories}]", quoted(py, &spec.name)?));
            format!("rollwise.Rules({})", arguments.join(", "))
        }
    })
}
