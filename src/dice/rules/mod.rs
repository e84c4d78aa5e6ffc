//! Rules as data, and the one function that applies them: [`Rules::score`].
//!
//! A [`RulesSpec`] is stated option by option (`settings`), from Python or from a rule `file`, as
//! the `presets` are. [`Rules::new`] runs each `check` on it, gives own boxes their `roles`, and
//! compiles it into the tables that `score` reads.

mod boxes;
mod category;
mod check;
mod describe;
mod error;
mod file;
mod kinds;
mod lookup;
mod many;
mod pattern;
mod possible;
mod presets;
mod reach;
mod roles;
mod score;
mod settings;
mod spec;
mod state;
mod stored;
mod unused;

use std::sync::OnceLock;

pub use boxes::{BoxId, BoxSet};
pub use category::{Category, FirstRoll, Scoring};
pub use error::{Fault, RulesError};
pub use file::FileError;
pub use many::{Faces, Pips, RowError};
pub use pattern::{Pattern, Reward};
pub use presets::{PRESET_COUNT, Recipe};
use serde::{Deserialize, Serialize};
pub use settings::{Setting, Settings, Shape, changes};
pub use spec::{Joker, Order, RulesSpec, UpperBonus};
pub use state::{Bonus, Bonuses, Entry, Mark, Refusal, State};
pub use stored::{RulesV1, SharedRules};

use self::lookup::Spellings;
use self::roles::Role;
use crate::dice::roll::{Combo, Dice, DiceError, Face};

pub type Points = u32;

pub const MAX_CATEGORIES: usize = 20;
/// The most that one box or one bonus can be worth.
pub const MAX_POINTS: Points = 10_000;

/// Valid rules, with every roll's points in every box worked out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "RulesSpec", into = "RulesSpec")]
pub struct Rules {
    spec: RulesSpec,
    /// By roll, then by box.
    points: Vec<score::Row>,
    /// What all dice alike score as a joker: by face, then by box.
    joker_points: [score::Row; 6],
    alike_rolls: [Combo; 6],
    upper_boxes: BoxSet,
    /// By face: the upper boxes that a forced joker sends all dice alike to.
    boxes_of_face: [BoxSet; 6],
    /// The box for all dice alike, which switches on the joker and the extra bonus, or none.
    alike_box: BoxSet,
    first_roll_boxes: BoxSet,
    watched_boxes: BoxSet,
    linked_boxes: BoxSet,
    /// Each box that scores only once another holds points, with that other.
    requirements: Vec<(BoxId, BoxId)>,
    possible_marks: [OnceLock<Vec<Mark>>; MAX_CATEGORIES],
    telling_rolls: [OnceLock<Vec<Combo>>; MAX_CATEGORIES],
    points_in_order: [OnceLock<Vec<u16>>; MAX_CATEGORIES],
    spellings: OnceLock<Spellings>,
}

impl Rules {
    pub fn new(spec: RulesSpec) -> Result<Self, RulesError> {
        Self::compile(spec, None)
    }

    /// The same as [`Rules::new`], and quicker if most boxes score as they do here.
    pub fn changed_to(&self, spec: RulesSpec) -> Result<Self, RulesError> {
        Self::compile(spec, Some(self))
    }

    fn compile(mut spec: RulesSpec, like: Option<&Self>) -> Result<Self, RulesError> {
        spec.check_parts()?;
        let (points, most) = spec.tabulate(like)?;
        let roles = spec.assign_roles()?;
        spec.check_upper_boxes(&most)?;
        let mut scorings: Vec<_> = spec.categories.iter().map(|c| c.scoring.clone()).collect();
        let is_alike = |s: &Scoring| matches!(s, Scoring::Lower { pattern: Pattern::AllAlike, .. });
        let mut alike_box = scorings.iter().position(is_alike);
        for (place, role) in roles {
            match role {
                Role::Upper => {}
                Role::AllAlike => alike_box = Some(place),
                Role::Joker(scoring) => scorings[place] = scoring,
            }
        }
        let alike_box: BoxSet = alike_box.into_iter().map(BoxId::from_index).collect();
        let requirements = spec.link_requirements()?;

        let boxes_where = |test: &dyn Fn(&Category) -> bool| -> BoxSet {
            let matching = spec.categories.iter().enumerate().filter(|(_, c)| test(c));
            matching.map(|(index, _)| BoxId::from_index(index)).collect()
        };
        let alike_rolls = Face::ALL.map(|face| Combo::repeat(face, spec.dice));
        let joker_points =
            alike_rolls.map(|roll| score::joker_row(spec.joker, &scorings, roll, &points));
        let boxes_of_face = alike_rolls.map(|own| {
            boxes_where(&|c| {
                let scores = |&roll: &Combo| (c.scoring.points(roll, false) > 0) == (roll == own);
                c.is_upper() && alike_rolls.iter().all(scores)
            })
        });
        let alike_is_watched = spec.extra_bonus > 0 || spec.joker == Joker::Highest;
        let keys = requirements.iter().map(|&(_, key)| key);
        let mut rules = Self {
            points,
            joker_points,
            alike_rolls,
            upper_boxes: boxes_where(&Category::is_upper),
            boxes_of_face,
            alike_box,
            first_roll_boxes: boxes_where(&|c| c.first_roll != FirstRoll::NOTHING),
            watched_boxes: keys.chain(alike_box.iter().filter(|_| alike_is_watched)).collect(),
            linked_boxes: BoxSet::EMPTY,
            requirements,
            possible_marks: Default::default(),
            telling_rolls: Default::default(),
            points_in_order: Default::default(),
            spellings: OnceLock::new(),
            spec,
        };
        rules.linked_boxes = rules.find_linked_boxes();
        Ok(rules)
    }

    pub fn spec(&self) -> &RulesSpec {
        &self.spec
    }

    #[inline]
    pub fn dice(&self) -> usize {
        self.spec.dice
    }

    /// In a turn with none saved.
    #[inline]
    pub fn rolls(&self) -> u8 {
        self.spec.rolls as u8
    }

    #[inline]
    pub fn boxes(&self) -> BoxSet {
        BoxSet::from_bits((1 << self.spec.categories.len()) - 1)
    }

    #[inline]
    pub fn upper_boxes(&self) -> BoxSet {
        self.upper_boxes
    }

    pub fn category(&self, id: BoxId) -> &Category {
        &self.spec.categories[id.index()]
    }

    pub fn name_of(&self, id: BoxId) -> &str {
        &self.category(id).name
    }

    /// The roll that `dice` make, if there are as many as these rules use.
    #[inline]
    pub fn roll(&self, dice: &Dice) -> Result<Combo, DiceError> {
        if dice.len() == self.dice() {
            Ok(dice.combo())
        } else {
            Err(DiceError::Count { expected: self.dice(), found: dice.len() })
        }
    }

    /// What `roll` is worth in a box on its own merits: no joker, and no first-roll reward.
    #[inline]
    pub fn points(&self, roll: Combo, id: BoxId) -> Points {
        self.points[roll.index() - Combo::indices(self.dice()).start][id.index()].into()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.spec == other.spec
    }
}

impl TryFrom<RulesSpec> for Rules {
    type Error = RulesError;

    fn try_from(spec: RulesSpec) -> Result<Self, RulesError> {
        Self::new(spec)
    }
}

impl From<Rules> for RulesSpec {
    fn from(rules: Rules) -> Self {
        rules.spec
    }
}
