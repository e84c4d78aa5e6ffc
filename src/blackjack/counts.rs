//! A heap of cards known only by how many of each value it holds.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Decks, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts(pub [u32; Value::COUNT]);

impl Counts {
    pub fn full(decks: Decks) -> Self {
        Self(
            Value::ALL
                .map(|value| u32::from(decks.get()) * if value == Value::TEN { 16 } else { 4 }),
        )
    }

    pub fn cards(&self) -> u32 {
        self.0.iter().sum()
    }
}

impl Index<Value> for Counts {
    type Output = u32;

    #[inline]
    fn index(&self, value: Value) -> &u32 {
        &self.0[value.index()]
    }
}

impl IndexMut<Value> for Counts {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut u32 {
        &mut self.0[value.index()]
    }
}

impl Extend<Value> for Counts {
    fn extend<I: IntoIterator<Item = Value>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self[value] += 1);
    }
}

impl FromIterator<Value> for Counts {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut counts = Self::default();
        counts.extend(values);
        counts
    }
}
