//! What can be wrong with rules, and in which part of them.

use thiserror::Error;

use super::Points;
use crate::base::names::NameError;

#[derive(Debug, Error, PartialEq, Eq)]
#[error("{fault}")]
pub struct RulesError {
    pub fault: Box<Fault>,
    /// The place of the box at fault, if it is one.
    pub place: Option<usize>,
    /// The option at fault, of that box or else of the game.
    pub key: &'static str,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("{what} must be from {low} to {high}, not {found}")]
    Range { what: String, low: usize, high: usize, found: usize },
    #[error("{what} must be {expected}")]
    Expected { what: &'static str, expected: &'static str },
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
        "the category {0:?} describes itself; only an own table or function takes a description"
    )]
    SelfDescribing(String),
    #[error(
        "the category {0:?} scores the sum of a face, and has no price to change; \
         put an own upper box in its place"
    )]
    NoPrice(String),
    #[error("the category {0:?} has no pattern to match dice by; give it a number or \"sum\"")]
    NoPattern(String),
    #[error(
        "each tier of the upper bonus needs its own threshold, and no fewer points than a lower one"
    )]
    Tiers,
    #[error(
        "the category {name:?} requires a box that is not on the card ({source}); \
         cut both, or change what it requires"
    )]
    Requires { name: String, source: NameError },
    #[error("the category {0:?} could never score: what it requires leads back to itself")]
    Circle(String),
    #[error(
        "{name:?} is not the same box in every game; say whose you mean, as in {}",
        choices.join(" or ")
    )]
    Ambiguous { name: String, choices: Vec<String> },
    #[error(
        "the category {name:?} seems to stand in for the upper box {usual:?}, but scores otherwise; \
         write upper=True to make it an upper box, or upper=False for a lower one \
         (in a rule file, upper = true or false)"
    )]
    UpperStandIn { name: String, usual: &'static str },
    #[error(
        "the category {name:?} seems to stand in for {usual:?}, which the joker or the extra bonus \
         acts on, but scores otherwise; keep the built-in box and change it with \
         replace_category({usual:?}, points=...), or write plain=True for a box with no such role \
         (in a rule file, plain = true)"
    )]
    StandIn { name: String, usual: &'static str },

    // The rest are valid, but never come into play. Only a rule file is refused for them.
    #[error("no roll of {dice} can score in {name:?}; change it, or list it in without = [...]")]
    NeverScores { name: String, dice: String },
    #[error(
        "{name:?} can never score, as it is filled before {required:?}; put it later on the card"
    )]
    TooEarly { name: String, required: String },
    #[error("upper_bonus has no upper box to count; add one with face = 6 or upper = true")]
    NoUpperBox,
    #[error(
        "the upper boxes total at most {most}, and never reach {threshold}; lower the threshold"
    )]
    OutOfReach { threshold: Points, most: Points },
    #[error("{0} has no box for all dice alike to act on; add one with all_alike = true")]
    NoAlikeBox(&'static str),
    #[error("with one roll in a turn there is none to save; raise rolls")]
    NothingToSave,
}

impl Fault {
    pub(super) fn in_option(self, key: &'static str) -> RulesError {
        RulesError { fault: self.into(), place: None, key }
    }

    pub(super) fn in_box(self, place: usize, key: &'static str) -> RulesError {
        RulesError { fault: self.into(), place: Some(place), key }
    }
}
