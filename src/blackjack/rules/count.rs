//! Card counting: a tag for each value, summed over the cards seen since the shuffle.
//!
//! The true count is the running count for each deck not yet seen, rounded down. An unbalanced
//! count drifts as any cards are dealt, and that drift is taken out first, so that a true count of
//! zero always means an average shoe.

use super::{Composition, Decks, Invalid, Value};
use crate::base::names::{self, NameError};

/// Smaller sums of tags are taken for rounding.
const NEGLIGIBLE: f64 = 1e-9;

/// A tag for each value, ace to ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count([f64; Value::COUNT]);

impl Count {
    pub const MAX_TAG: f64 = 100.0;
    /// Of a player who does not count.
    pub const NONE: Self = Self([0.0; Value::COUNT]);
    pub const HI_LO: Self = Self([-1., 1., 1., 1., 1., 1., 0., 0., 0., -1.]);
    pub const PRESETS: [(&str, Self); 5] = [
        ("Hi-Lo", Self::HI_LO),
        ("KO", Self([-1., 1., 1., 1., 1., 1., 1., 0., 0., -1.])),
        ("Hi-Opt II", Self([0., 1., 1., 2., 2., 1., 1., 0., 0., -2.])),
        ("Omega II", Self([0., 1., 1., 2., 2., 2., 1., 0., -1., -2.])),
        ("Zen", Self([-1., 1., 1., 2., 2., 2., 1., 0., 0., -2.])),
    ];

    pub fn new(tags: [f64; Value::COUNT]) -> Result<Self, Invalid> {
        if let Some(&tag) = tags.iter().find(|tag| tag.is_nan() || tag.abs() > Self::MAX_TAG) {
            return Err(Invalid::Tag(tag));
        }
        // Adding zero turns -0 into 0, so that equal counts have equal bits.
        let count = Self(tags.map(|tag| tag + 0.0));
        if count.deviation() > NEGLIGIBLE { Ok(count) } else { Err(Invalid::TagsAlike) }
    }

    pub fn preset(name: &str) -> Result<Self, NameError> {
        let synonyms: &[&[&str]] = &[
            &["Hi-Lo", "high-low"],
            &["KO", "knock-out"],
            &["Hi-Opt II", "Hi-Opt 2"],
            &["Omega II", "Omega 2"],
        ];
        let known = Self::PRESETS.iter().map(|&(name, _)| name);
        Ok(Self::PRESETS[names::find("count", name, known, synonyms)?].1)
    }

    /// The name of the preset with these tags.
    pub fn name(&self) -> Option<&'static str> {
        Self::PRESETS.into_iter().find_map(|(name, count)| (count == *self).then_some(name))
    }

    pub fn tags(&self) -> [f64; Value::COUNT] {
        self.0
    }

    /// The sum of the tags of some cards.
    pub fn of(&self, cards: &Composition) -> f64 {
        cards.sum(&self.0)
    }

    pub fn is_balanced(&self) -> bool {
        self.of(&Composition::DECK).abs() < NEGLIGIBLE
    }

    /// An unbalanced count starts where the last deck's drift would bring it up from zero, as KO's
    /// does: at 4 less 4 for each deck.
    pub fn running(&self, seen: &Composition, decks: Decks) -> f64 {
        let other_decks = decks.finite().map_or(0, |decks| decks - 1);
        self.of(seen) - self.of(&Composition::DECK) * f64::from(other_decks)
    }

    /// What each card adds to a score that, over the number of cards unseen, is the true count.
    pub fn weights(&self) -> [f64; Value::COUNT] {
        self.0.map(|tag| 52.0 * tag - self.of(&Composition::DECK))
    }

    /// The weights in whole thousandths, whose sums are exact.
    pub fn scores(&self) -> [i64; Value::COUNT] {
        self.weights().map(|weight| (weight * TrueCount::SCORE as f64).round() as i64)
    }

    pub fn true_count(&self, seen: &Composition, unseen: &Composition) -> i64 {
        let score: i64 =
            seen.0.iter().zip(self.scores()).map(|(&seen, it)| it * i64::from(seen)).sum();
        score.div_euclid(TrueCount::SCORE * i64::from(unseen.cards().max(1)))
    }

    /// The standard deviation of one card's tag.
    pub fn deviation(&self) -> f64 {
        Composition::DECK.covariance(&self.0, &self.0).sqrt()
    }

    /// How closely the tags follow `effects` over the cards of `shoe`, unless either is constant.
    pub fn correlation(&self, effects: &[f64; Value::COUNT], shoe: &Composition) -> Option<f64> {
        let spreads = shoe.covariance(&self.0, &self.0) * shoe.covariance(effects, effects);
        (spreads > 0.0).then(|| shoe.covariance(&self.0, effects) / spreads.sqrt())
    }

    pub fn insurance_correlation(&self) -> Option<f64> {
        let effects = Value::ALL.map(|value| if value == Value::TEN { -1.0 } else { 0.0 });
        self.correlation(&effects, &Composition::DECK)
    }
}

/// A true count as bets and indices go by it: those beyond the limit count as the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TrueCount(u8);

impl TrueCount {
    pub const LIMIT: i32 = 50;
    pub const COUNT: usize = 2 * Self::LIMIT as usize + 1;
    pub const ZERO: Self = Self(Self::LIMIT as u8);
    /// The score, for each card unseen, of a true count of one.
    const SCORE: i64 = 1000;

    pub fn new(count: i64) -> Result<Self, Invalid> {
        let allowed = count.unsigned_abs() <= Self::LIMIT as u64;
        if allowed { Ok(Self::floor(count as f64)) } else { Err(Invalid::TrueCount(count)) }
    }

    pub fn floor(exact: f64) -> Self {
        Self(
            (exact.floor().clamp(-Self::LIMIT as f64, Self::LIMIT as f64) + Self::LIMIT as f64)
                as u8,
        )
    }

    /// From a sum of [`Count::scores`], with at least one card unseen.
    #[inline(always)]
    pub fn of_score(score: i64, unseen: usize) -> Self {
        // A division would be a sixth of a counted round. Half a point more keeps the product
        // clear of whole numbers, so that it rounds down to the exact quotient.
        let reciprocal = RECIPROCALS.get(unseen).copied().unwrap_or_else(|| reciprocal(unseen));
        let count = ((i128::from(2 * score + 1) * i128::from(reciprocal)) >> 64) as i64;
        Self(
            (count.clamp((-Self::LIMIT).into(), Self::LIMIT.into()) + i64::from(Self::LIMIT)) as u8,
        )
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn get(self) -> i32 {
        i32::from(self.0) - Self::LIMIT
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// 2^64 over twice the score of a true count of one.
const fn reciprocal(unseen: usize) -> i64 {
    i64::MAX / (TrueCount::SCORE * unseen as i64)
}

static RECIPROCALS: [i64; 1024] = {
    let (mut table, mut unseen) = ([0; 1024], 1);
    while unseen < table.len() {
        table[unseen] = reciprocal(unseen);
        unseen += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reciprocal_gives_the_quotient_on_both_sides_of_every_whole_count() {
        for unseen in [1, 3, 52, 311, 1023, 1024, 99_999] {
            let one = TrueCount::SCORE * unseen as i64;
            for score in (-60..=60).flat_map(|count| [count * one - 1, count * one]) {
                let expected = TrueCount::floor(score.div_euclid(one) as f64);
                assert_eq!(TrueCount::of_score(score, unseen), expected);
            }
        }
    }
}
