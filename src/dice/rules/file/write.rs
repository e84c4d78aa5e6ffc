//! Rules as a file that stands alone, with no `base`.

use toml::{Table, Value};

use super::{FORMAT, VERSION, scoring};
use crate::dice::rules::{Category, Rules, RulesSpec, Settings, changes};

fn table(settings: Settings) -> Table {
    settings.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn category(category: &Category) -> (String, Value) {
    let mut unstated = Category::new(&category.name, category.scoring.clone()).settings();
    unstated.retain(|(key, value)| match *key {
        "points" => false,
        "description" => value.as_str() == Some(""),
        _ => true,
    });
    let fields = [scoring::write(&category.scoring), changes(category.settings(), &unstated)];
    (category.name.clone(), table(fields.concat()).into())
}

impl Rules {
    pub fn to_toml(&self) -> String {
        let mut fields = vec![("format", FORMAT.into()), ("version", VERSION.into())];
        fields.extend(changes(self.spec.settings(), &RulesSpec::plain("", Vec::new()).settings()));
        if !self.unused().is_empty() {
            fields.push(("allow_unused", true.into()));
        }
        fields.push((
            "categories",
            Value::Table(self.spec.categories.iter().map(category).collect()),
        ));
        table(fields).to_string()
    }
}
