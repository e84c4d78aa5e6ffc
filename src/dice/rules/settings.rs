//! Options by name, as keyword arguments and rule files both give them.

use toml::Value::{self, Array};

use super::{
    Category, Fault, FirstRoll, Joker, Order, Points, Reward, RulesSpec, Scoring, UpperBonus,
};
use crate::base::names;

/// The value of an option, from Python or from a file. `what` names it in errors.
pub trait Setting: Sized {
    type Error: From<Fault>;

    fn shape(&self) -> Shape;
    fn text(&self, what: &str) -> Result<&str, Self::Error>;
    fn whole(&self, what: &str) -> Result<Points, Self::Error>;
    fn flag(&self, what: &str) -> Result<bool, Self::Error>;
    fn items(&self, what: &str, most: usize) -> Result<Vec<Self>, Self::Error>;
    /// The error for a value that is not of the `expected` type.
    fn mismatch(&self, what: &str, expected: &str) -> Self::Error;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The option is switched off.
    Nothing,
    Text,
    List,
    Other,
}

/// Options with their values, in which an empty list stands for nothing.
pub type Settings = Vec<(&'static str, Value)>;

/// Those of `settings` that `usual` does not have.
pub fn changes(mut settings: Settings, usual: &Settings) -> Settings {
    settings.retain(|setting| !usual.contains(setting));
    settings
}

fn word<T: Copy, const N: usize>(
    kind: &'static str,
    text: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
    synonyms: &[&[&str]],
) -> Result<T, Fault> {
    Ok(all[names::find(kind, text, all.map(name).into_iter(), synonyms)?])
}

impl RulesSpec {
    pub const OPTIONS: [&str; 8] =
        ["name", "dice", "rolls", "upper_bonus", "joker", "extra_bonus", "order", "saved_rolls"];

    /// Sets one of [`RulesSpec::OPTIONS`].
    pub fn set<S: Setting>(&mut self, key: &str, value: &S) -> Result<(), S::Error> {
        match key {
            "name" => self.name = value.text(key)?.into(),
            "dice" => self.dice = Self::checked_dice(value.whole(key)? as usize)?,
            "rolls" => self.rolls = value.whole(key)? as usize,
            "upper_bonus" => self.upper_bonus = tiers(value)?,
            "joker" if value.shape() == Shape::Nothing => self.joker = Joker::None,
            "joker" => {
                self.joker = word("joker rule", value.text(key)?, Joker::ALL, Joker::name, &[])?
            }
            "extra_bonus" => self.extra_bonus = value.whole(key)?,
            "order" => {
                self.order = word(
                    "order",
                    value.text(key)?,
                    Order::ALL,
                    Order::name,
                    &[&["fixed", "forced"]],
                )?
            }
            "saved_rolls" => self.saved_rolls = value.flag(key)?,
            _ => Err(Fault::from(names::unknown("option", key, Self::OPTIONS.into_iter())))?,
        }
        Ok(())
    }

    pub fn settings(&self) -> Settings {
        let pair = |tier: &UpperBonus| Value::from(vec![tier.threshold, tier.points]);
        let tiers = match &self.upper_bonus[..] {
            [only] => pair(only),
            tiers => Array(tiers.iter().map(pair).collect()),
        };
        let values: [Value; _] = [
            self.name.as_str().into(),
            (self.dice as u32).into(),
            (self.rolls as u32).into(),
            tiers,
            self.joker.name().into(),
            self.extra_bonus.into(),
            self.order.name().into(),
            self.saved_rolls.into(),
        ];
        Self::OPTIONS.into_iter().zip(values).collect()
    }

    /// Puts changed boxes in their places. What required a box still does under its new name.
    pub fn change_categories(&mut self, changed: impl IntoIterator<Item = (usize, Category)>) {
        let old_names: Vec<String> = self.names().map(String::from).collect();
        for (place, category) in changed {
            self.categories[place] = category;
        }
        let new_names: Vec<String> = self.names().map(String::from).collect();
        for required in self.categories.iter_mut().filter_map(|c| c.requires.as_mut()) {
            if let Some(place) = old_names.iter().position(|old| old == required) {
                required.clone_from(&new_names[place]);
            }
        }
    }
}

fn tiers<S: Setting>(value: &S) -> Result<Vec<UpperBonus>, S::Error> {
    const SHAPE: &str = "a pair of threshold and points, or a list of such pairs";
    let items = |value: &S| match value.shape() {
        Shape::List => value.items("upper_bonus", super::check::MAX_TIERS),
        _ => Err(value.mismatch("upper_bonus", SHAPE)),
    };
    let tier = |pair: &[S]| match pair {
        [threshold, points] => Ok(UpperBonus {
            threshold: threshold.whole("the threshold of upper_bonus")?,
            points: points.whole("the points of upper_bonus")?,
        }),
        _ => Err(S::Error::from(Fault::Expected { what: "upper_bonus", expected: SHAPE })),
    };
    if value.shape() == Shape::Nothing {
        return Ok(Vec::new());
    }
    let listed = items(value)?;
    if listed.first().is_some_and(|first| first.shape() != Shape::List) {
        return Ok(vec![tier(&listed)?]);
    }
    let mut tiers: Vec<_> =
        listed.iter().map(|pair| tier(&items(pair)?)).collect::<Result<_, _>>()?;
    tiers.sort_by_key(|tier| tier.threshold);
    Ok(tiers)
}

impl Category {
    pub const OPTIONS: [&str; 7] =
        ["name", "points", "first_roll", "requires", "upper", "plain", "description"];

    /// Sets one of [`Category::OPTIONS`].
    pub fn set<S: Setting>(&mut self, key: &str, value: &S) -> Result<(), S::Error> {
        match (key, value.shape()) {
            ("name", _) => {
                self.name = names::checked("category", value.text(key)?).map_err(Fault::from)?
            }
            ("points", Shape::Text) => self.reprice(reward(value.text(key)?)?)?,
            ("points", _) => self.reprice(Reward::Fixed(value.whole(key)?))?,
            ("first_roll", Shape::Nothing) => self.first_roll = FirstRoll::NOTHING,
            ("first_roll", Shape::Text) if names::fold(value.text(key)?) == "win" => {
                self.first_roll = FirstRoll::Win;
            }
            ("first_roll", Shape::Text) => {
                Err(Fault::Expected {
                    what: "first_roll",
                    expected: "a number of points or \"win\"",
                })?;
            }
            ("first_roll", _) => self.first_roll = FirstRoll::Points(value.whole(key)?),
            ("requires", Shape::Nothing) => self.requires = None,
            ("requires", _) => self.requires = Some(value.text(key)?.into()),
            ("upper", _) => self.upper = Some(value.flag(key)?),
            ("plain", _) => self.plain = value.flag(key)?,
            ("description", _) => {
                let Scoring::Table { description, .. } = &mut self.scoring else {
                    return Err(Fault::SelfDescribing(self.name.clone()).into());
                };
                *description = value.text(key)?.split_whitespace().collect::<Vec<_>>().join(" ");
            }
            _ => Err(Fault::from(names::unknown("option", key, Self::OPTIONS.into_iter())))?,
        }
        Ok(())
    }

    pub fn settings(&self) -> Settings {
        let points = match self.scoring {
            Scoring::Lower { reward, .. } => Some(match reward {
                Reward::Fixed(points) => points.into(),
                Reward::AllDice => "sum".into(),
                Reward::AllDicePlus(more) => format!("sum + {more}").into(),
                Reward::MatchedDice => "matched".into(),
            }),
            _ => None,
        };
        let first_roll = match self.first_roll {
            FirstRoll::Points(more) => more.into(),
            FirstRoll::Win => "win".into(),
        };
        let description = match &self.scoring {
            Scoring::Table { description, .. } => Some(description.as_str().into()),
            _ => None,
        };
        let values: [Option<Value>; _] = [
            Some(self.name.as_str().into()),
            points,
            Some(first_roll),
            Some(self.requires.as_deref().map_or(Array(Vec::new()), Value::from)),
            self.upper.map(Value::from),
            Some(self.plain.into()),
            description,
        ];
        Self::OPTIONS
            .into_iter()
            .zip(values)
            .filter_map(|(key, value)| Some((key, value?)))
            .collect()
    }
}

fn reward(text: &str) -> Result<Reward, Fault> {
    const EXPECTED: &str = r#"a number, "sum", "matched", or a sum with more, like "sum + 10""#;
    let plus = |sum, more: &str| {
        more.trim().parse().ok().filter(|_| names::fold(sum) == "sum").map(Reward::AllDicePlus)
    };
    let reward = match (names::fold(text).as_str(), text.split_once('+')) {
        (_, Some((left, right))) => plus(left, right).or(plus(right, left)),
        ("sum", _) => Some(Reward::AllDice),
        ("matched", _) => Some(Reward::MatchedDice),
        _ => text.trim().parse().ok().map(Reward::Fixed),
    };
    reward.ok_or(Fault::Expected { what: "points", expected: EXPECTED })
}
