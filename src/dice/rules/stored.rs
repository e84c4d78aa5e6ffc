//! Rules as JSON, in pickles and in saved games.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Category, Joker, Pattern, Points, Reward, Rules, RulesError, RulesSpec, Scoring, UpperBonus,
};
use crate::base::stored::{Old, Stored, StoredError};

impl Stored for Rules {
    const FORMAT: &'static str = "rollwise-rules";
    const VERSION: u64 = 2;

    fn migrate(old: Old<'_>) -> Result<Self, StoredError> {
        Ok(old.content::<RulesV1>()?.0)
    }
}

/// Rules that were stored in version 1, with the meaning that they were played with.
#[derive(Deserialize)]
#[serde(try_from = "SpecV1")]
pub struct RulesV1(pub Rules);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpecV1 {
    name: String,
    dice: usize,
    rolls: usize,
    upper_bonus: Option<UpperBonus>,
    joker: Joker,
    extra_bonus: Points,
    categories: Vec<Category>,
}

impl TryFrom<SpecV1> for RulesV1 {
    type Error = RulesError;

    fn try_from(old: SpecV1) -> Result<Self, RulesError> {
        let SpecV1 { dice, rolls, joker, extra_bonus, .. } = old;
        let upper_bonus = old.upper_bonus.into_iter().collect();
        let plain = RulesSpec::plain(&old.name, old.categories);
        let mut spec = RulesSpec { dice, rolls, upper_bonus, joker, extra_bonus, ..plain };
        for category in &mut spec.categories {
            // Only groups matched some of the dice.
            if let Scoring::Lower { pattern, reward: reward @ Reward::MatchedDice } =
                &mut category.scoring
                && !matches!(pattern, Pattern::Groups(_))
            {
                *reward = Reward::AllDice;
            }
        }
        spec.check_parts()?;
        spec.withhold_roles();
        Rules::new(spec).map(Self)
    }
}

/// Rules inside another file. A preset is not compiled again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "RulesSpec", into = "RulesSpec")]
pub struct SharedRules(pub Arc<Rules>);

impl TryFrom<RulesSpec> for SharedRules {
    type Error = RulesError;

    fn try_from(spec: RulesSpec) -> Result<Self, RulesError> {
        Ok(Self(match Rules::preset_stated_by(&spec) {
            Some(index) => Rules::preset_at(index).clone(),
            None => Rules::new(spec)?.into(),
        }))
    }
}

impl From<SharedRules> for RulesSpec {
    fn from(rules: SharedRules) -> Self {
        rules.0.spec.clone()
    }
}
