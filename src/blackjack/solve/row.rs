//! The rows of a chart, and how people write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Unanswerable;
use super::lattice::Node;
use crate::blackjack::rules::{CardName, Move, Rules, Total, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Row {
    Hard(u8),
    Soft(u8),
    Pair(Value),
    /// A total in so many cards that a Charlie is within two more.
    Long {
        is_soft: bool,
        points: u8,
        cards: u8,
    },
}

impl Row {
    /// From top to bottom.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let totals = (5..=20).map(Self::Hard).chain((13..=20).map(Self::Soft));
        let lengths = (3..=20).filter(|&cards| is_long(rules, cards));
        let long = lengths.flat_map(|cards| {
            let row = move |is_soft| move |points| Self::Long { is_soft, points, cards };
            let soft = 13..=20 + u8::from(rules.is_charlie(cards + 1));
            (12..=20).map(row(false)).chain(soft.map(row(true)))
        });
        totals.chain(super::Chart::COLUMNS.map(Self::Pair)).chain(long)
    }

    pub(super) fn of(node: &Node, rules: &Rules) -> Self {
        let (is_soft, points, cards) = (node.total.is_soft(), node.total.points(), node.cards);
        match node.shape().pair {
            Some(value) => Self::Pair(value),
            None if points >= 12 && is_long(rules, cards) => Self::Long { is_soft, points, cards },
            None => Self::of_total(node.total),
        }
    }

    fn of_total(total: Total) -> Self {
        if total.is_soft() { Self::Soft(total.points()) } else { Self::Hard(total.points()) }
    }

    /// The row that goes only by the total.
    pub(super) fn plain(self) -> Self {
        match self {
            Self::Pair(value) => Self::of_total(Total::default() + value + value),
            Self::Long { is_soft: true, points, .. } => Self::Soft(points),
            Self::Long { points, .. } => Self::Hard(points),
            plain => plain,
        }
    }

    /// The move that a book's index for this row is about, if it names none.
    pub fn usual_question(self) -> Move {
        match (self, self.plain()) {
            (Self::Pair(_), _) => Move::Split,
            (_, Self::Hard(12..)) => Move::Stand,
            _ => Move::Double,
        }
    }

    fn from_words(words: &[&str]) -> Option<Self> {
        let value = |word: &str| Some(word.parse::<CardName>().ok()?.rank.value());
        match *words {
            [ref total @ .., cards, "cards"] => {
                let (is_soft, points) = match Self::from_words(total)? {
                    Self::Hard(points) => (false, points),
                    Self::Soft(points) => (true, points),
                    _ => return None,
                };
                Some(Self::Long { is_soft, points, cards: cards.parse().ok()? })
            }
            ["hard" | "h", points] => points.parse().ok().map(Self::Hard),
            ["soft" | "s", points] => points.parse().ok().map(Self::Soft),
            ["pair", card] | ["pair", "of", card] | ["pair", "of", card, "s"] | [card, "s"] => {
                value(card).or_else(|| value(card.strip_suffix('s')?)).map(Self::Pair)
            }
            [first, second] => match (value(first)?, value(second)?) {
                (first, second) if first == second => Some(Self::Pair(first)),
                (first, second) => Some(Self::of_total(Total::default() + first + second)),
            },
            [word] => match word.parse() {
                Ok(points @ ..=21) => Some(Self::Hard(points)),
                _ => word
                    .split_at_checked(word.len() / 2)
                    .filter(|(one, other)| one == other)
                    .and_then(|(card, _)| value(card).map(Self::Pair)),
            },
            _ => None,
        }
    }
}

fn is_long(rules: &Rules, cards: u8) -> bool {
    cards > 2 && !rules.is_charlie(cards) && rules.is_charlie(cards + 2)
}

impl FromStr for Row {
    type Err = Unanswerable;

    fn from_str(text: &str) -> Result<Self, Unanswerable> {
        let text: String = text.chars().take(40).collect();
        let lower = text.to_ascii_lowercase();
        let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
        let runs = lower.as_bytes().chunk_by(|one, other| kind(one) == kind(other));
        let words = runs.filter(|run| run[0].is_ascii_alphanumeric()).flat_map(str::from_utf8);
        Self::from_words(&words.collect::<Vec<_>>()).ok_or(Unanswerable::NotARow(text))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Hard(points) => format!("hard {points}"),
            Self::Soft(points) => format!("soft {points}"),
            Self::Pair(value) => format!("{0}-{0}", value.name()),
            Self::Long { cards, .. } => format!("{}, {cards} cards", self.plain()),
        })
    }
}
