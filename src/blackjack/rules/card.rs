//! Cards, what they count for, and how people write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Invalid;

/// What a card counts for. Tens and court cards share one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Value(u8);

impl Value {
    pub const COUNT: usize = 10;
    pub const ACE: Self = Self(0);
    pub const TEN: Self = Self(9);
    /// Ace to ten.
    pub const ALL: [Self; Self::COUNT] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8), Self(9)];

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its points, with an ace as one.
    #[inline]
    pub fn pips(self) -> u8 {
        self.0 + 1
    }

    /// The value that makes a natural with this one.
    pub fn partner(self) -> Option<Self> {
        match self {
            Self::ACE => Some(Self::TEN),
            Self::TEN => Some(Self::ACE),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        Rank(self.0).name()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank(u8);

impl Rank {
    /// The usual name of each rank, then the others that are understood.
    const SPELLINGS: [&[&str]; 13] = [
        &["A", "ACE", "1"],
        &["2", "TWO"],
        &["3", "THREE"],
        &["4", "FOUR"],
        &["5", "FIVE"],
        &["6", "SIX"],
        &["7", "SEVEN"],
        &["8", "EIGHT"],
        &["9", "NINE"],
        &["10", "TEN", "T"],
        &["J", "JACK"],
        &["Q", "QUEEN"],
        &["K", "KING"],
    ];

    fn all() -> impl Iterator<Item = Self> {
        (0..Self::SPELLINGS.len() as u8).map(Self)
    }

    fn spellings(self) -> &'static [&'static str] {
        Self::SPELLINGS[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn value(self) -> Value {
        Value(self.0).min(Value::TEN)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Spades,
    Hearts,
    Clubs,
    Diamonds,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Clubs, Self::Diamonds];

    pub fn name(self) -> &'static str {
        ["spades", "hearts", "clubs", "diamonds"][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["♠", "♥", "♣", "♦"][self as usize]
    }

    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }

    fn is_written(self, text: &str) -> bool {
        let name = self.name();
        let spellings = [self.symbol(), &name[..1], &name[..name.len() - 1], name];
        spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(text))
    }
}

/// One card in one byte: its value in the low four bits, where play reads it with one mask, then
/// two bits for which ten it is and two for its suit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "CardName", into = "CardName")]
pub struct Card(u8);

impl Card {
    pub fn new(rank: Rank, suit: Suit) -> Self {
        let value = rank.value().0;
        Self(value | (rank.0 - value) << 4 | (suit as u8) << 6)
    }

    /// The 52 cards, in a fixed order.
    pub fn deck() -> impl Iterator<Item = Self> {
        Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Self::new(rank, suit)))
    }

    #[inline]
    pub fn value(self) -> Value {
        Value(self.0 & 0b1111)
    }

    pub fn rank(self) -> Rank {
        Rank(self.value().0 + (self.0 >> 4 & 0b11))
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 >> 6)]
    }
}

impl From<Value> for Card {
    fn from(value: Value) -> Self {
        Self(value.0)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().name(), self.suit().symbol())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A card as someone names it: a rank, and perhaps a suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CardName {
    pub rank: Rank,
    pub suit: Option<Suit>,
}

impl CardName {
    /// More characters than any way of writing a card takes.
    const TOO_LONG: usize = 30;

    /// The card itself, a spade unless a suit was named.
    pub fn card(self) -> Card {
        Card::new(self.rank, self.suit.unwrap_or(Suit::Spades))
    }
}

impl From<Card> for CardName {
    fn from(card: Card) -> Self {
        Self { rank: card.rank(), suit: Some(card.suit()) }
    }
}

impl From<CardName> for Card {
    fn from(name: CardName) -> Self {
        name.card()
    }
}

impl FromStr for CardName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        // U+FE0F follows a suit that was typed as an emoji.
        let letters = text.chars().filter(|&c| !(c.is_whitespace() || c == '\u{fe0f}'));
        let word: String = letters.take(Self::TOO_LONG).map(|c| c.to_ascii_uppercase()).collect();
        let read = |rank: Rank, spelling: &str| match word.strip_prefix(spelling)? {
            "" => Some(Self { rank, suit: None }),
            rest => {
                let rest = rest.strip_prefix("OF").unwrap_or(rest);
                let suit = Suit::ALL.into_iter().find(|suit| suit.is_written(rest))?;
                Some(Self { rank, suit: Some(suit) })
            }
        };
        Rank::all()
            .find_map(|rank| rank.spellings().iter().find_map(|spelling| read(rank, spelling)))
            .ok_or_else(|| Invalid::Card(text.chars().take(Self::TOO_LONG).collect()))
    }
}

impl TryFrom<String> for CardName {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl From<CardName> for String {
    fn from(CardName { rank, suit }: CardName) -> Self {
        let initial = suit.map_or("", |suit| &suit.name()[..1]);
        format!("{}{}", rank.name(), initial.to_ascii_uppercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_is_read_back_from_both_its_written_forms() {
        for card in Card::deck() {
            assert_eq!(card.to_string().parse(), Ok(CardName::from(card)));
            assert_eq!(String::from(CardName::from(card)).parse(), Ok(CardName::from(card)));
        }
    }
}
