//! Rules as data, and the one function that applies them: [`Rules::score`].

mod boxes;
mod category;
mod describe;
mod many;
mod presets;
mod score;
mod spec;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use boxes::{BoxId, BoxSet};
pub use category::{Category, Pattern, Reward, Scoring};
pub use describe::Bonus;
pub use many::{Faces, Pips, RowError};
pub use score::{Entry, Refusal, State};
use serde::{Deserialize, Serialize};
pub use spec::{Joker, RulesError, RulesSpec, UpperBonus};

use crate::base::names::{self, NameError};
use crate::base::stored::Stored;
use crate::dice::roll::{Combo, Dice, DiceError, Face};

pub type Points = u32;

pub const MAX_CATEGORIES: usize = 20;
/// The most that one box or one bonus can be worth.
pub const MAX_POINTS: Points = 10_000;

const SYNONYMS: &[&[&str]] = &[
    &["ones", "aces", "1s"],
    &["twos", "deuces", "2s"],
    &["threes", "treys", "3s"],
    &["fours", "4s"],
    &["fives", "5s"],
    &["sixes", "6s"],
    &["one pair", "pair", "two of a kind"],
    &["two pairs", "two pair"],
    &["three pairs", "three pair"],
    &["three of a kind", "three kind", "three alike", "trips"],
    &["four of a kind", "four kind", "four alike", "quads"],
    &["small straight", "little straight", "sm straight", "low straight", "short straight"],
    &["large straight", "big straight", "lg straight", "high straight", "long straight"],
    &["super house", "castle", "villa"],
    &["chance", "choice"],
    &["maxi yatzy", "six of a kind"],
    &["maxi yatzy", "yacht", "yahtzee", "yatzy", "five of a kind"],
];

/// Valid rules, with every roll's points in every box worked out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "RulesSpec", into = "RulesSpec")]
pub struct Rules {
    spec: RulesSpec,
    /// By roll, then by box.
    points: Vec<[u16; MAX_CATEGORIES]>,
    /// By face, then by box.
    joker_points: [[u16; MAX_CATEGORIES]; 6],
    possible_points: [OnceLock<Vec<Points>>; MAX_CATEGORIES],
    /// Every folded name that means a box, synonyms included.
    spellings: OnceLock<HashMap<String, BoxId>>,
    upper_boxes: BoxSet,
    box_of_face: [BoxSet; 6],
    /// The box for all dice alike, which switches on the joker and the extra bonus.
    alike_box: Option<BoxId>,
}

impl Rules {
    pub fn new(spec: RulesSpec) -> Result<Self, RulesError> {
        let spec = spec.checked()?;
        let row = |roll, joker| {
            let mut row = [0; MAX_CATEGORIES];
            for (points, category) in row.iter_mut().zip(&spec.categories) {
                *points = category.scoring.points(roll, joker) as u16;
            }
            row
        };
        let boxes_where = |test: &dyn Fn(&Scoring) -> bool| -> BoxSet {
            let matching = spec.categories.iter().enumerate().filter(|(_, c)| test(&c.scoring));
            matching.map(|(index, _)| BoxId::from_index(index)).collect()
        };
        let is_alike = |s: &Scoring| matches!(s, Scoring::Lower { pattern: Pattern::AllAlike, .. });
        Ok(Self {
            points: Combo::of_size(spec.dice).map(|roll| row(roll, false)).collect(),
            joker_points: Face::ALL.map(|face| row(Combo::repeat(face, spec.dice), true)),
            possible_points: Default::default(),
            spellings: OnceLock::new(),
            upper_boxes: boxes_where(&|scoring| matches!(scoring, Scoring::Upper(_))),
            box_of_face: Face::ALL.map(|face| boxes_where(&|s| *s == Scoring::Upper(face))),
            alike_box: boxes_where(&is_alike).iter().next(),
            spec,
        })
    }

    pub fn spec(&self) -> &RulesSpec {
        &self.spec
    }

    #[inline]
    pub fn dice(&self) -> usize {
        self.spec.dice
    }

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

    /// The upper box of a face, or the empty set.
    pub fn box_of_face(&self, face: Face) -> BoxSet {
        self.box_of_face[face.index()]
    }

    /// The box that holds points when the extra bonus is armed, if the rules have that bonus.
    #[inline]
    pub fn arming_box(&self) -> Option<BoxId> {
        self.alike_box.filter(|_| self.spec.extra_bonus > 0)
    }

    pub fn category(&self, id: BoxId) -> &Category {
        &self.spec.categories[id.index()]
    }

    pub fn name_of(&self, id: BoxId) -> &str {
        &self.category(id).name
    }

    /// The box that a person means by `name`.
    pub fn find(&self, name: &str) -> Result<BoxId, NameError> {
        let known = self.spec.categories.iter().map(|category| category.name.as_str());
        if let Some(index) = known.clone().position(|known| known == name) {
            return Ok(BoxId::from_index(index));
        }
        let search =
            |name| names::find("category", name, known.clone(), SYNONYMS).map(BoxId::from_index);
        let spellings = self.spellings.get_or_init(|| {
            let spellings =
                known.clone().chain(SYNONYMS.iter().flat_map(|row| row.iter().copied()));
            spellings.filter_map(|name| Some((names::fold(name), search(name).ok()?))).collect()
        });
        spellings.get(&names::fold(name)).map_or_else(|| search(name), |&id| Ok(id))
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

    /// What `roll` is worth in a box on its own merits, never as a joker.
    #[inline]
    pub fn points(&self, roll: Combo, id: BoxId) -> Points {
        self.points[roll.index() - Combo::indices(self.dice()).start][id.index()].into()
    }
}

impl Stored for Rules {
    const FORMAT: &'static str = "rollwise-rules";
    const VERSION: u64 = 1;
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
