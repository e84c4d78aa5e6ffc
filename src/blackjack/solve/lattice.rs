//! Every set of cards that is not bust, each linked to those with one card more.
//!
//! The order of a hand's cards changes nothing, so some 3,000 sets stand for all hands, the
//! dealer's too.

use std::ops::{Index, IndexMut, Range};
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::supply::Supply;
use crate::blackjack::rules::{Shape, Total, Value};

pub static LATTICE: LazyLock<Lattice> = LazyLock::new(Lattice::new);

/// A place in the lattice. Hands with fewer cards come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HandId(u16);

impl HandId {
    pub const EMPTY: Self = Self(0);
    const TWO_CARDS: Range<u16> = 11..66;

    /// All hands of two cards.
    pub fn openings() -> impl Iterator<Item = Self> {
        Self::TWO_CARDS.map(Self)
    }
}

#[derive(Clone)]
pub struct Node {
    counts: [u8; Value::COUNT],
    pub cards: u8,
    pub total: Total,
    /// Its highest card, and the hand without it.
    pub highest: Option<(Value, HandId)>,
    /// Where each card leads, from the ace up to the last that does not bust it.
    next: ArrayVec<HandId, { Value::COUNT }>,
}

impl Node {
    pub fn count(&self, value: Value) -> u32 {
        self.counts[value.index()].into()
    }

    /// Where a card leads, unless it busts the hand.
    #[inline]
    pub fn after(&self, value: Value) -> Option<HandId> {
        self.next.get(value.index()).copied()
    }

    /// Each card that does not bust the hand, and where it leads.
    #[inline]
    pub fn draws(&self) -> impl Iterator<Item = (Value, HandId)> {
        Value::ALL.into_iter().zip(self.next.iter().copied())
    }

    /// What is left of a supply that has dealt this hand.
    #[inline]
    pub fn taken_from(&self, supply: &Supply) -> Supply {
        supply.less_each(&self.counts)
    }

    /// These cards, as a hand that was not split.
    #[inline]
    pub fn shape(&self) -> Shape {
        let highest = self.highest.map(|(value, _)| value);
        let pair = highest.filter(|&value| self.cards == 2 && self.count(value) == 2);
        Shape { total: self.total, cards: self.cards, pair, split_from: None }
    }
}

pub struct Lattice(PerHand<Node>);

impl Lattice {
    fn new() -> Self {
        let empty = Node {
            counts: [0; Value::COUNT],
            cards: 0,
            total: Total::default(),
            highest: None,
            next: ArrayVec::new(),
        };
        let mut nodes = PerHand(vec![empty]);
        let mut id = HandId::EMPTY;
        while let Some(node) = nodes.0.get(usize::from(id.0)).cloned() {
            for value in Value::ALL.into_iter().take_while(|&value| !(node.total + value).is_bust())
            {
                let next = match node.highest {
                    // The same cards in rising order lead to a hand that is already made.
                    Some((highest, lower)) if value < highest => {
                        nodes[nodes[lower].next[value.index()]].next[highest.index()]
                    }
                    _ => {
                        let mut child = node.clone();
                        child.counts[value.index()] += 1;
                        child.cards += 1;
                        child.total = node.total + value;
                        child.highest = Some((value, id));
                        nodes.0.push(child);
                        HandId(nodes.0.len() as u16 - 1)
                    }
                };
                nodes[id].next.push(next);
            }
            id.0 += 1;
        }
        Self(nodes)
    }

    /// All hands, each before those that it can become.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (HandId, &Node)> {
        self.0.0.iter().enumerate().map(|(place, node)| (HandId(place as u16), node))
    }

    /// The hand with these cards, unless they bust.
    pub fn find(&self, values: impl IntoIterator<Item = Value>) -> Option<HandId> {
        values.into_iter().try_fold(HandId::EMPTY, |id, value| self[id].after(value))
    }

    pub fn table<T: Clone>(&self, item: T) -> PerHand<T> {
        PerHand(vec![item; self.0.0.len()])
    }

    pub fn map<T>(&self, item: impl FnMut((HandId, &Node)) -> T) -> PerHand<T> {
        PerHand(self.iter().map(item).collect())
    }
}

impl Index<HandId> for Lattice {
    type Output = Node;

    #[inline]
    fn index(&self, id: HandId) -> &Node {
        &self.0[id]
    }
}

/// One item for each hand of the lattice.
#[derive(Clone, PartialEq)]
pub struct PerHand<T>(Vec<T>);

impl<T> Index<HandId> for PerHand<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: HandId) -> &T {
        &self.0[usize::from(id.0)]
    }
}

impl<T> IndexMut<HandId> for PerHand<T> {
    #[inline]
    fn index_mut(&mut self, id: HandId) -> &mut T {
        &mut self.0[usize::from(id.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_link_adds_its_card_and_no_hand_is_made_twice() {
        let mut seen = std::collections::HashSet::new();
        for (id, node) in LATTICE.iter() {
            assert!(seen.insert(node.counts));
            assert_eq!(node.cards == 2, HandId::openings().any(|opening| opening == id));
            for (value, next) in node.draws() {
                let mut counts = node.counts;
                counts[value.index()] += 1;
                assert_eq!(LATTICE[next].counts, counts);
            }
        }
    }
}
