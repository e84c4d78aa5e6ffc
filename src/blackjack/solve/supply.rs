//! The cards that the solver draws from.

use std::ops::Index;

use super::Unanswerable;
use crate::blackjack::rules::{Composition, Decks, Rules, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Supply {
    pub counts: Composition,
    /// What one card takes from a count: 1 for a real shoe, 0 for an infinite one, and more for an
    /// average of shoes, which is counted in fractions of a card.
    pub card: u16,
}

impl Supply {
    pub const MAX_COUNT: u32 = 10_000_000;

    pub(super) fn new(rules: &Rules, counts: Composition) -> Self {
        Self { counts, card: (rules.decks != Decks::INFINITE).into() }
    }

    pub fn full(rules: &Rules) -> Self {
        Self::new(rules, Composition::full(rules.decks))
    }

    /// A shoe that is sure to finish a round, however it is played.
    pub fn checked(rules: &Rules, counts: Composition) -> Result<Self, Unanswerable> {
        if counts.0.iter().any(|&count| count > Self::MAX_COUNT) {
            return Err(Unanswerable::ShoeTooLarge);
        }
        let most_from = |pair: Value| match pair {
            Value::ACE if !rules.resplit_aces => counts[pair].min(2),
            _ => counts[pair],
        };
        let most_alike = Value::ALL.into_iter().map(most_from).max().unwrap_or(0);
        let hands = (most_alike as usize).clamp(1, rules.max_hands.get());
        let supply = Self::new(rules, counts);
        match supply.lasts(hands) {
            true => Ok(supply),
            false => Err(Unanswerable::ShoeTooSmall { cards: counts.cards(), hands }),
        }
    }

    /// Whether no round of this many hands can use up the cards.
    pub(super) fn lasts(&self, hands: usize) -> bool {
        if self.card == 0 {
            return self.cards() > 0;
        }
        // If a card is wanted and none is left, all are on the table. Then no hand, nor the
        // dealer, has over 20 pips, but for the last card of each hand that is finished.
        let highest_first = Value::ALL.into_iter().rev();
        let cards =
            highest_first.flat_map(|value| std::iter::repeat_n(value, self[value] as usize));
        let most_pips = 20 * (hands + 1);
        let pips = cards.skip(hands - 1).take(most_pips + 1).map(|value| usize::from(value.pips()));
        pips.sum::<usize>() > most_pips
    }

    #[inline]
    pub(super) fn cards(&self) -> u32 {
        self.counts.cards()
    }

    /// The chance that the next card has this value.
    #[inline]
    pub(super) fn chance(&self, value: Value) -> f64 {
        f64::from(self[value]) / f64::from(self.cards().max(1))
    }

    /// The chance that the hole card makes a natural.
    #[inline]
    pub(super) fn natural_chance(&self, up: Value) -> f64 {
        up.partner().map_or(0.0, |partner| self.chance(partner))
    }

    #[inline]
    pub(super) fn less(mut self, value: Value) -> Self {
        self.counts[value] = self[value].saturating_sub(self.card.into());
        self
    }

    /// What is left when so many cards of each value are drawn.
    #[inline]
    pub(super) fn less_each(mut self, drawn: &[u8; Value::COUNT]) -> Self {
        for (count, &drawn) in self.counts.0.iter_mut().zip(drawn) {
            *count = (*count as i32 - i32::from(u16::from(drawn) * self.card)).max(0) as u32;
        }
        self
    }

    /// What is left when these cards are drawn, if it holds them.
    pub(super) fn without(
        self,
        cards: impl IntoIterator<Item = Value>,
    ) -> Result<Self, Unanswerable> {
        let (cards, mut rest): (Composition, _) = (cards.into_iter().collect(), self);
        for value in Value::ALL.into_iter().filter(|&value| cards[value] > 0) {
            let (needed, held) = (cards[value], self[value]);
            let left = held.checked_sub(needed * u32::from(self.card)).filter(|_| held > 0);
            rest.counts[value] = left.ok_or(Unanswerable::NotInShoe { value, needed, held })?;
        }
        Ok(rest)
    }
}

impl Index<Value> for Supply {
    type Output = u32;

    #[inline]
    fn index(&self, value: Value) -> &u32 {
        &self.counts[value]
    }
}
