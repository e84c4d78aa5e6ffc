//! The built-in games: the rule files in `presets/`, each of which may start from an earlier one.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::{BoxId, Category, Fault, Rules, RulesSpec, Scoring, Settings, changes};
use crate::base::names::{self, NameError};

/// Each name, with the text of its file.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));
pub const PRESET_COUNT: usize = FILES.len();

/// One way to find a box's place in a preset.
type Search<'a> = &'a dyn Fn(&Rules) -> Option<usize>;

/// How to make some rules from a preset: change its boxes one by one, and then its options.
pub struct Recipe {
    pub preset: &'static Rules,
    pub boxes: Vec<(String, Settings)>,
    pub options: Settings,
}

impl Rules {
    pub fn preset_names() -> impl ExactSizeIterator<Item = &'static str> + Clone {
        FILES.iter().map(|&(name, _)| name)
    }

    /// Each file is read when it is first wanted.
    pub fn preset_at(index: usize) -> &'static Arc<Self> {
        static PRESETS: [OnceLock<Arc<Rules>>; PRESET_COUNT] = [const { OnceLock::new() }; _];
        let read = || Self::from_toml(FILES[index].1).expect("presets are valid").into();
        PRESETS[index].get_or_init(read)
    }

    pub fn presets() -> impl Iterator<Item = &'static Arc<Self>> + Clone {
        (0..PRESET_COUNT).map(Self::preset_at)
    }

    /// The place among the presets of the game that a person means by `name`.
    pub fn preset_index(name: &str) -> Result<usize, NameError> {
        names::find("game", name, Self::preset_names(), &[])
    }

    pub fn preset(name: &str) -> Result<Arc<Self>, NameError> {
        Ok(Self::preset_at(Self::preset_index(name)?).clone())
    }

    /// The place of the preset that `spec` states, if there is one.
    pub fn preset_stated_by(spec: &RulesSpec) -> Option<usize> {
        let index = Self::preset_names().position(|name| name == spec.name);
        index.filter(|&index| Self::preset_at(index).spec == *spec)
    }

    /// What the package calls a preset, such as `YACHT_DICE`.
    pub fn constant_name(&self) -> String {
        self.spec.name.to_uppercase().replace(' ', "_")
    }

    /// The presets' box of this name, for a card that has the names `card` and no game to go by.
    /// The presets that have that whole card, or else that name, must agree on it.
    pub fn preset_category(name: &str, card: &[&str]) -> Result<Category, Fault> {
        let own = |rules: &Self, name| names::find("category", name, rules.spec.names(), &[]).ok();
        let whole_card = |rules: &Self| {
            own(rules, name).filter(|_| card.iter().all(|name| own(rules, name).is_some()))
        };
        let searches: [Search<'_>; _] = [&whole_card, &|rules| own(rules, name), &|rules| {
            rules.find(name).ok().map(BoxId::index)
        }];
        for search in searches {
            let mut found: Vec<(&Self, &Category)> = Vec::new();
            for rules in Self::presets() {
                let category = search(rules).map(|place| &rules.spec.categories[place]);
                let is_new =
                    |new: &&Category| found.iter().all(|(_, old)| old.scoring != new.scoring);
                found.extend(category.filter(is_new).map(|category| (&**rules, category)));
            }
            let choice = |(rules, c): &(&Self, &Category)| {
                format!("rollwise.{}[{:?}]", rules.constant_name(), c.name)
            };
            match found[..] {
                [] => {}
                [(_, only)] => return Ok(only.clone()),
                _ => Err(Fault::Ambiguous {
                    name: name.into(),
                    choices: found.iter().map(choice).collect(),
                })?,
            }
        }
        let mut seen = HashSet::new();
        let known = Self::presets().flat_map(|rules| rules.spec.names());
        let known: Vec<_> = known.filter(|&name| seen.insert(name)).collect();
        Err(names::unknown("category", name, known.into_iter()).into())
    }

    /// The shortest way to these rules from a preset with the same patterns, if there is one.
    pub fn recipe(&self) -> Option<Recipe> {
        let same_card = |preset: &&Arc<Self>| preset.spec.categories == self.spec.categories;
        let any_same = Self::presets().any(|preset| same_card(&preset));
        let nearest = Self::presets().filter(|preset| same_card(preset) == any_same);
        let recipes = nearest.filter_map(|preset| self.recipe_from(preset));
        recipes.min_by_key(|recipe| recipe.boxes.len() + recipe.options.len())
    }

    fn recipe_from(&self, preset: &'static Self) -> Option<Recipe> {
        let (mut spec, wanted) = (preset.spec.clone(), &self.spec.categories);
        let same_pattern = |(a, b): (&Category, &Category)| match (&a.scoring, &b.scoring) {
            (Scoring::Lower { pattern: a, .. }, Scoring::Lower { pattern: b, .. }) => a == b,
            (a, b) => a == b,
        };
        if wanted.len() != spec.categories.len()
            || !wanted.iter().zip(&spec.categories).all(same_pattern)
        {
            return None;
        }
        let mut boxes = Vec::new();
        for (place, category) in wanted.iter().enumerate() {
            let old = &spec.categories[place];
            if old != category {
                boxes.push((old.name.clone(), changes(category.settings(), &old.settings())));
                spec.change_categories([(place, category.clone())]);
                // A step on the way may be invalid, as when two boxes swap names.
                spec = Self::new(spec).ok()?.spec;
            }
        }
        let options = changes(self.spec.settings(), &spec.settings());
        (spec.categories == *wanted).then_some(Recipe { preset, boxes, options })
    }
}
