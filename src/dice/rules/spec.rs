//! Rules as a user states them, and what makes them valid.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Category, MAX_CATEGORIES, MAX_POINTS, Points, Reward, Scoring};
use crate::base::names::{self, NameError};
use crate::dice::roll::{Combo, MAX_DICE, MAX_ROLLS};

pub const MAX_DESCRIPTION_LENGTH: usize = 1000;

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
}

/// When all dice alike may stand in for another pattern, once their own box is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Joker {
    /// The matching upper box if it is open, else any lower box, else any box.
    Forced,
    /// Any box, but the roll is a joker only if the matching upper box is filled.
    Free,
    None,
}

impl Joker {
    pub const ALL: [Self; 3] = [Self::Forced, Self::Free, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Free => "free",
            Self::None => "none",
        }
    }

    pub fn named(name: &str) -> Result<Self, NameError> {
        Ok(Self::ALL[names::find("joker rule", name, Self::ALL.map(Self::name).into_iter(), &[])?])
    }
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
    pub upper_bonus: Option<UpperBonus>,
    pub joker: Joker,
    /// Earned by all dice alike, once their own box holds points.
    pub extra_bonus: Points,
    pub categories: Vec<Category>,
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
            upper_bonus: None,
            joker: Joker::None,
            extra_bonus: 0,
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
        if let Some(bonus) = self.upper_bonus {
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
        }
        Ok(self)
    }
}

fn check_scoring(name: &str, scoring: &Scoring, dice: usize) -> Result<(), RulesError> {
    let most = match scoring {
        Scoring::Lower { pattern, .. } if !pattern.is_sound() => {
            return Err(RulesError::Malformed(name.into()));
        }
        Scoring::Lower { reward: Reward::Fixed(points), .. } => *points,
        Scoring::Upper(_) | Scoring::Lower { .. } => 0,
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
            points.iter().copied().max().unwrap_or(0)
        }
    };
    points_within(format_args!("the points of {name:?}"), most, 0)
}
