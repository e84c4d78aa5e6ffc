//! Rules as a user states them.

use serde::{Deserialize, Serialize};

use super::{Category, Points};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesSpec {
    pub name: String,
    pub dice: usize,
    pub rolls: usize,
    /// Rising tiers, of which the highest one reached counts.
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

impl RulesSpec {
    /// Five dice, three rolls, and no other option.
    pub fn plain(name: &str, categories: Vec<Category>) -> Self {
        Self {
            name: name.into(),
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
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpperBonus {
    pub threshold: Points,
    pub points: Points,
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
        ["forced", "free", "highest", "none"][self as usize]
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

impl Order {
    pub const ALL: [Self; 2] = [Self::Free, Self::Fixed];

    pub fn name(self) -> &'static str {
        ["free", "fixed"][self as usize]
    }
}
