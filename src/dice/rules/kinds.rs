//! The kinds of box that many games share, known by their names and by what they score.

use std::sync::LazyLock;

use super::Pattern::{self, AllAlike, Any, Groups, GroupsOrAlike, Rolls, Run, Straight};
use super::{Category, Points, Scoring};
use crate::base::names;
use crate::dice::roll::{Combo, Face};

pub(super) struct Kind {
    /// The usual one first.
    pub names: &'static [&'static str],
    /// The same, folded.
    pub keys: Vec<String>,
    pub form: Form,
}

#[derive(PartialEq)]
pub(super) enum Form {
    Upper(Face),
    /// The patterns that games have for it.
    Lower(Vec<Pattern>),
}

/// The kind for all dice alike comes first.
pub(super) static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let face = |pips: usize| Face::ALL[pips - 1];
    let upper = |pips| Form::Upper(face(pips));
    let lower = |patterns: &[Pattern]| Form::Lower(patterns.into());
    let groups = |sizes: &[u8]| lower(&[Groups(sizes.into())]);
    let straight = |low, high| Straight(face(low), face(high));
    let any_straight = [[1, 2, 3, 4, 5], [2, 3, 4, 5, 6], [1, 3, 4, 5, 6]];
    let any_straight = Rolls(any_straight.map(|roll| roll.map(face).into_iter().collect()).into());
    let kind = |names: &'static [&str], form| Kind {
        names,
        keys: names.iter().copied().map(names::fold).collect(),
        form,
    };
    vec![
        kind(
            &["yahtzee", "yacht", "yatzy", "maxi yatzy", "kniffel", "generala"],
            lower(&[AllAlike]),
        ),
        kind(&["ones", "one", "aces", "ace"], upper(1)),
        kind(&["twos", "two", "deuces"], upper(2)),
        kind(&["threes", "three", "treys"], upper(3)),
        kind(&["fours", "four"], upper(4)),
        kind(&["fives", "five"], upper(5)),
        kind(&["sixes", "six", "6s"], upper(6)),
        kind(&["one pair", "pair", "two of a kind"], groups(&[2])),
        kind(&["two pairs", "two pair"], groups(&[2, 2])),
        kind(&["three pairs", "three pair"], groups(&[2, 2, 2])),
        kind(&["three of a kind", "three kind", "three alike", "trips"], groups(&[3])),
        kind(&["four of a kind", "four kind", "four alike", "quads"], groups(&[4])),
        kind(&["five of a kind", "five kind", "five alike"], lower(&[])),
        kind(&["six of a kind", "six kind", "six alike"], lower(&[])),
        kind(&["full house"], lower(&[Groups(vec![3, 2]), GroupsOrAlike(vec![3, 2])])),
        kind(
            &["small straight", "little straight", "sm straight", "low straight", "short straight"],
            lower(&[Run(4), straight(1, 5)]),
        ),
        kind(
            &["large straight", "big straight", "lg straight", "high straight", "long straight"],
            lower(&[Run(5), straight(2, 6), any_straight]),
        ),
        kind(&["full straight"], lower(&[straight(1, 6), Run(6)])),
        kind(&["super house", "castle", "villa"], groups(&[3, 3])),
        kind(&["tower"], groups(&[4, 2])),
        kind(&["chance", "choice"], lower(&[Any])),
    ]
});

impl Kind {
    pub fn all_alike() -> &'static Self {
        &KINDS[0]
    }

    pub fn is_all_alike(&self) -> bool {
        self.names == Self::all_alike().names
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let wanted = names::fold(name);
        KINDS.iter().find(|kind| kind.keys.contains(&wanted))
    }

    /// The kind of a box by what it scores, whatever it is called.
    pub fn scored_by(category: &Category, dice: usize) -> Option<&'static Self> {
        KINDS.iter().find(|kind| match category.scoring {
            Scoring::Table { .. } => {
                !category.plain && category.is_for(dice) && kind.resembles(&category.scoring, dice)
            }
            _ => kind.is_built_in(&category.scoring),
        })
    }

    pub fn is_built_in(&self, scoring: &Scoring) -> bool {
        match (&self.form, scoring) {
            (Form::Upper(own), Scoring::Upper(face)) => own == face,
            (Form::Lower(own), Scoring::Lower { pattern, .. }) => own.contains(pattern),
            _ => false,
        }
    }

    /// Whether `scoring` pays for the same dice as this kind, at whatever price.
    pub fn resembles(&self, scoring: &Scoring, dice: usize) -> bool {
        let Form::Upper(face) = self.form else {
            return self.pattern_of(scoring, dice).is_some();
        };
        let each = scoring.points(Combo::repeat(face, dice), false) / dice as Points;
        let pays_each = |roll| scoring.points(roll, false) == each * Points::from(roll.count(face));
        each > 0 && Combo::of_size(dice).all(pays_each)
    }

    /// The pattern that fits just the rolls that `scoring` pays for, if those are some but not all.
    pub fn pattern_of(&self, scoring: &Scoring, dice: usize) -> Option<&Pattern> {
        let Form::Lower(patterns) = &self.form else { return None };
        let (rolls, pays) = (Combo::of_size(dice), |roll| scoring.points(roll, false) > 0);
        let telling = rolls.clone().any(pays) && !rolls.clone().all(pays);
        patterns.iter().find(|pattern| {
            telling && rolls.clone().all(|roll| pattern.matched(roll).is_some() == pays(roll))
        })
    }
}
