//! The built-in games. A new one needs only an entry in [`specs`].

use std::sync::{Arc, LazyLock};

use super::Pattern::{AllAlike, Any, Groups, GroupsOrAlike, Run, Straight};
use super::Reward::{AllDice, Fixed, MatchedDice};
use super::{Category, Joker, Pattern, Points, Reward, Rules, RulesSpec, Scoring, UpperBonus};
use crate::base::names::{self, NameError};
use crate::dice::roll::Face;

fn specs() -> Vec<RulesSpec> {
    let yacht = game(
        "yacht",
        [
            ("full house", Groups(vec![3, 2]), AllDice),
            ("four of a kind", Groups(vec![4]), MatchedDice),
            ("little straight", straight(1, 5), Fixed(30)),
            ("big straight", straight(2, 6), Fixed(30)),
            ("choice", Any, AllDice),
            ("yacht", AllAlike, Fixed(50)),
        ],
    );
    let yahtzee = game(
        "yahtzee",
        [
            ("three of a kind", Groups(vec![3]), AllDice),
            ("four of a kind", Groups(vec![4]), AllDice),
            ("full house", Groups(vec![3, 2]), Fixed(25)),
            ("small straight", Run(4), Fixed(30)),
            ("large straight", Run(5), Fixed(40)),
            ("yahtzee", AllAlike, Fixed(50)),
            ("chance", Any, AllDice),
        ],
    );
    let yatzy = game(
        "yatzy",
        [
            ("one pair", Groups(vec![2]), MatchedDice),
            ("two pairs", Groups(vec![2, 2]), MatchedDice),
            ("three of a kind", Groups(vec![3]), MatchedDice),
            ("four of a kind", Groups(vec![4]), MatchedDice),
            ("small straight", straight(1, 5), Fixed(15)),
            ("large straight", straight(2, 6), Fixed(20)),
            ("full house", Groups(vec![3, 2]), AllDice),
            ("chance", Any, AllDice),
            ("yatzy", AllAlike, Fixed(50)),
        ],
    );
    let yacht_dice = game(
        "yacht dice",
        [
            ("choice", Any, AllDice),
            ("four of a kind", Groups(vec![4]), AllDice),
            ("full house", GroupsOrAlike(vec![3, 2]), AllDice),
            ("small straight", Run(4), Fixed(15)),
            ("large straight", Run(5), Fixed(30)),
            ("yacht", AllAlike, Fixed(50)),
        ],
    );
    let maxi_yatzy = game(
        "maxi yatzy",
        [
            ("one pair", Groups(vec![2]), MatchedDice),
            ("two pairs", Groups(vec![2, 2]), MatchedDice),
            ("three pairs", Groups(vec![2, 2, 2]), MatchedDice),
            ("three of a kind", Groups(vec![3]), MatchedDice),
            ("four of a kind", Groups(vec![4]), MatchedDice),
            ("five of a kind", Groups(vec![5]), MatchedDice),
            ("small straight", straight(1, 5), Fixed(15)),
            ("large straight", straight(2, 6), Fixed(20)),
            ("full straight", straight(1, 6), Fixed(21)),
            ("full house", Groups(vec![3, 2]), MatchedDice),
            ("super house", Groups(vec![3, 3]), AllDice),
            ("tower", Groups(vec![4, 2]), AllDice),
            ("chance", Any, AllDice),
            ("maxi yatzy", AllAlike, Fixed(100)),
        ],
    );
    vec![
        yacht,
        RulesSpec { upper_bonus: bonus(63, 35), joker: Joker::Forced, extra_bonus: 100, ..yahtzee },
        RulesSpec { upper_bonus: bonus(63, 50), ..yatzy },
        RulesSpec { upper_bonus: bonus(63, 35), ..yacht_dice },
        RulesSpec { upper_bonus: bonus(75, 50), dice: 6, ..maxi_yatzy },
    ]
}

/// The six upper boxes, then the given lower ones.
fn game<const N: usize>(name: &str, lower: [(&str, Pattern, Reward); N]) -> RulesSpec {
    let upper = ["ones", "twos", "threes", "fours", "fives", "sixes"].into_iter();
    let upper = upper.zip(Face::ALL.map(Scoring::Upper));
    let lower = lower.map(|(name, pattern, reward)| (name, Scoring::Lower { pattern, reward }));
    let categories = upper.chain(lower).map(|(name, scoring)| Category::new(name, scoring));
    RulesSpec::plain(name, categories.collect())
}

fn straight(low: usize, high: usize) -> Pattern {
    Straight(Face::ALL[low - 1], Face::ALL[high - 1])
}

fn bonus(threshold: Points, points: Points) -> Vec<UpperBonus> {
    vec![UpperBonus { threshold, points }]
}

static PRESETS: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
    specs().into_iter().map(|spec| Rules::new(spec).expect("presets are valid").into()).collect()
});

impl Rules {
    pub fn presets() -> &'static [Arc<Self>] {
        &PRESETS
    }

    /// The place in [`Rules::presets`] of the game that a person means by `name`.
    pub fn preset_index(name: &str) -> Result<usize, NameError> {
        names::find("game", name, PRESETS.iter().map(|rules| rules.spec.name.as_str()), &[])
    }

    pub fn preset(name: &str) -> Result<Arc<Self>, NameError> {
        Ok(PRESETS[Self::preset_index(name)?].clone())
    }
}
