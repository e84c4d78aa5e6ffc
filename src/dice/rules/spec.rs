//! Rules as a user states them, and what makes them valid.

use std::collections::HashMap;
use std::iter;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{BoxId, Category, FirstRoll, MAX_CATEGORIES, MAX_POINTS, Points, Scoring};
use crate::base::names::{self, NameError};
use crate::dice::roll::{Combo, MAX_DICE, MAX_ROLLS};

pub const MAX_DESCRIPTION_LENGTH: usize = 1000;
// Each of these multiplies the number of states.
const MAX_UPPER_BOXES: usize = 10;
const MAX_UPPER_TOTAL: usize = 2000;
const MAX_REQUIREMENTS: usize = 4;
const MAX_TIERS: usize = 10;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum RulesError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("{what} must be from {low} to {high}, not {found}")]
    Range { what: String, low: usize, high: usize, found: usize },
    #[error("the categories {0:?} and {1:?} have the same name")]
    SameName(String, String),
    #[error("the categories {0:?} and {1:?} count the same face")]
    SameFace(String, String),
    #[error(
        "the category {name:?} is a table for {table} dice, but these rules use {dice}; \
         pass a Category made from its function"
    )]
    TableDice { name: String, table: usize, dice: usize },
    #[error("the category {0:?} has a malformed scoring rule")]
    Malformed(String),
    #[error("the description of {0:?} cannot contain control characters")]
    Description(String),
    #[error(
        "each tier of the upper bonus needs a higher threshold than the last, and no fewer points"
    )]
    Tiers,
    #[error("the category {0:?} requires {1:?}, which is not on the card")]
    Requires(String, String),
    #[error("the category {0:?} could never score: what it requires leads back to itself")]
    Circle(String),
}

/// When all dice alike may stand in for another pattern, once their own box is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Joker {
    /// The matching upper box if it is open, else any lower box, else any box.
    Forced,
    /// Any box, but the roll is a joker only if the matching upper box is filled.
    Free,
    /// Once its own box holds points: any box, for the highest number that the box gives.
    Highest,
    None,
}

impl Joker {
    pub const ALL: [Self; 4] = [Self::Forced, Self::Free, Self::Highest, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Free => "free",
            Self::Highest => "highest",
            Self::None => "none",
        }
    }

    pub fn named(name: &str) -> Result<Self, NameError> {
        Ok(Self::ALL[names::find("joker rule", name, Self::ALL.map(Self::name).into_iter(), &[])?])
    }
}

/// In which order the boxes are filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    Free,
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpperBonus {
    pub threshold: Points,
    pub points: Points,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesSpec {
    pub name: String,
    pub dice: usize,
    pub rolls: usize,
    /// Rising tiers, of which the highest one reached counts.
    #[serde(with = "tiers")]
    pub upper_bonus: Vec<UpperBonus>,
    pub joker: Joker,
    /// Earned by all dice alike, once their own box holds points.
    pub extra_bonus: Points,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Order,
    #[serde(default, skip_serializing_if = "is_default")]
    pub saved_rolls: bool,
    pub categories: Vec<Category>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// No tier is stored as null, and a single one without a list.
mod tiers {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::UpperBonus;

    pub fn serialize<S: Serializer>(tiers: &[UpperBonus], to: S) -> Result<S::Ok, S::Error> {
        if tiers.len() > 1 { tiers.serialize(to) } else { tiers.first().serialize(to) }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<UpperBonus>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Tiers {
            Several(Vec<UpperBonus>),
            Single(Option<UpperBonus>),
        }
        Ok(match Tiers::deserialize(from)? {
            Tiers::Several(tiers) => tiers,
            Tiers::Single(tier) => tier.into_iter().collect(),
        })
    }
}

fn within(what: impl ToString, found: usize, low: usize, high: usize) -> Result<(), RulesError> {
    if (low..=high).contains(&found) {
        Ok(())
    } else {
        Err(RulesError::Range { what: what.to_string(), low, high, found })
    }
}

fn points_within(what: impl ToString, found: Points, low: usize) -> Result<(), RulesError> {
    within(what, found as usize, low, MAX_POINTS as usize)
}

impl RulesSpec {
    /// Five dice, three rolls, and no bonus or joker.
    pub fn plain(name: &str, categories: Vec<Category>) -> Self {
        let name = name.into();
        Self {
            name,
            dice: 5,
            rolls: 3,
            upper_bonus: Vec::new(),
            joker: Joker::None,
            extra_bonus: 0,
            order: Order::Free,
            saved_rolls: false,
            categories,
        }
    }

    pub fn check_dice(dice: usize) -> Result<(), RulesError> {
        within("the number of dice", dice, 1, MAX_DICE)
    }

    /// Checks every limit, and trims the names.
    pub(super) fn checked(mut self) -> Result<Self, RulesError> {
        self.name = names::checked("set of rules", &self.name)?;
        Self::check_dice(self.dice)?;
        within("the number of rolls", self.rolls, 1, MAX_ROLLS.into())?;
        within("the number of categories", self.categories.len(), 1, MAX_CATEGORIES)?;
        points_within("the extra bonus", self.extra_bonus, 0)?;
        within("the number of tiers of the upper bonus", self.upper_bonus.len(), 0, MAX_TIERS)?;
        if !self.upper_bonus.is_sorted_by(|a, b| a.threshold < b.threshold && a.points <= b.points)
        {
            return Err(RulesError::Tiers);
        }
        for bonus in &self.upper_bonus {
            points_within("the threshold of the upper bonus", bonus.threshold, 1)?;
            points_within("the upper bonus", bonus.points, 0)?;
        }
        let (mut names, mut faces) = (HashMap::new(), HashMap::new());
        for category in &mut self.categories {
            category.name = names::checked("category", &category.name)?;
            let name = &category.name;
            if let Some(twin) = names.insert(names::fold(name), name) {
                return Err(RulesError::SameName(twin.clone(), name.clone()));
            }
            if let Scoring::Upper(face) = category.scoring
                && let Some(twin) = faces.insert(face, name)
            {
                return Err(RulesError::SameFace(twin.clone(), name.clone()));
            }
            check_scoring(name, &category.scoring, self.dice)?;
            if let FirstRoll::Points(more) = category.first_roll {
                points_within(format_args!("the first-roll reward of {name:?}"), more, 0)?;
            }
            let most = most_points(category, self.dice);
            points_within(format_args!("the points of {name:?}"), most, 0)?;
        }
        let upper = self.categories.iter().filter(|category| category.is_upper());
        within("the number of upper boxes", upper.clone().count(), 0, MAX_UPPER_BOXES)?;
        let most = upper.map(|category| most_points(category, self.dice) as usize).sum();
        within("the highest total of the upper boxes", most, 0, MAX_UPPER_TOTAL)?;
        Ok(self)
    }

    /// Each box that requires another, with that other.
    pub(super) fn requirements(&self) -> Result<Vec<(BoxId, BoxId)>, RulesError> {
        let mut pairs = Vec::new();
        for (index, Category { name, requires, .. }) in self.categories.iter().enumerate() {
            let Some(required) = requires else { continue };
            let key = self.categories.iter().position(|other| other.name == *required);
            let key = key.ok_or_else(|| RulesError::Requires(name.clone(), required.clone()))?;
            pairs.push((BoxId::from_index(index), BoxId::from_index(key)));
        }
        within("the number of boxes that require another", pairs.len(), 0, MAX_REQUIREMENTS)?;
        let key_of = |id: &BoxId| pairs.iter().find(|pair| pair.0 == *id).map(|pair| pair.1);
        for &(id, key) in &pairs {
            if iter::successors(Some(key), key_of).take(pairs.len()).any(|key| key == id) {
                return Err(RulesError::Circle(self.categories[id.index()].name.clone()));
            }
        }
        Ok(pairs)
    }
}

fn most_points(category: &Category, dice: usize) -> Points {
    let points = Combo::of_size(dice).map(|roll| category.scoring.points(roll, true));
    let reward = if let FirstRoll::Points(more) = category.first_roll { more } else { 0 };
    points.max().unwrap_or(0).saturating_add(reward)
}

fn check_scoring(name: &str, scoring: &Scoring, dice: usize) -> Result<(), RulesError> {
    match scoring {
        Scoring::Lower { pattern, .. } if !pattern.is_sound() => {
            return Err(RulesError::Malformed(name.into()));
        }
        Scoring::Upper(_) | Scoring::Lower { .. } => {}
        &Scoring::Table { dice: table, .. } if table != dice => {
            return Err(RulesError::TableDice { name: name.into(), table, dice });
        }
        Scoring::Table { points, description, .. } => {
            if points.len() != Combo::of_size(dice).len() {
                return Err(RulesError::Malformed(name.into()));
            } else if description.contains(char::is_control) {
                return Err(RulesError::Description(name.into()));
            }
            let what = format_args!("the length of the description of {name:?}");
            within(what, description.chars().count(), 0, MAX_DESCRIPTION_LENGTH)?;
        }
    }
    Ok(())
}
