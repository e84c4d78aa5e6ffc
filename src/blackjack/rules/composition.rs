//! A heap of cards known only by how many of each value it holds.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Decks, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Composition(pub [u32; Value::COUNT]);

impl Composition {
    pub const DECK: Self = Self([4, 4, 4, 4, 4, 4, 4, 4, 4, 16]);

    /// A new shoe. An infinite one is known by its proportions, which are those of one deck.
    pub fn full(decks: Decks) -> Self {
        Self(Self::DECK.0.map(|count| count * u32::from(decks.finite().unwrap_or(1))))
    }

    #[inline]
    pub fn cards(&self) -> u32 {
        self.0.iter().sum()
    }

    /// These cards, less any that are among `others`.
    pub fn less(&self, others: &Self) -> Self {
        Self(Value::ALL.map(|value| self[value].saturating_sub(others[value])))
    }

    /// The sum over the cards of a number for each value.
    pub fn sum(&self, terms: &[f64; Value::COUNT]) -> f64 {
        self.0.iter().zip(terms).fold(0.0, |sum, (&count, term)| sum + f64::from(count) * term)
    }

    /// The covariance over the cards of two numbers for each value.
    pub fn covariance(&self, one: &[f64; Value::COUNT], other: &[f64; Value::COUNT]) -> f64 {
        let mean = |terms: &[f64; Value::COUNT]| self.sum(terms) / f64::from(self.cards());
        let means = (mean(one), mean(other));
        mean(&std::array::from_fn(|value| (one[value] - means.0) * (other[value] - means.1)))
    }
}

impl Index<Value> for Composition {
    type Output = u32;

    #[inline]
    fn index(&self, value: Value) -> &u32 {
        &self.0[value.index()]
    }
}

impl IndexMut<Value> for Composition {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut u32 {
        &mut self.0[value.index()]
    }
}

impl Extend<Value> for Composition {
    fn extend<I: IntoIterator<Item = Value>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self[value] += 1);
    }
}

impl FromIterator<Value> for Composition {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut counts = Self::default();
        counts.extend(values);
        counts
    }
}
