//! The rules in plain words.

use super::{Composition, DoubleOn, Peek, Rules, Surrender};

impl Rules {
    /// What a natural pays, in lowest terms, such as `3:2`.
    pub fn payout_ratio(&self) -> String {
        let hundredths = self.payout.percent();
        let staked = (1..100).find(|staked| staked * hundredths % 100 == 0).unwrap_or(100);
        format!("{}:{staked}", staked * hundredths / 100)
    }

    /// A heading for a game that is dealt from `shoe`.
    pub fn summary(&self, shoe: &Composition) -> String {
        format!("{}, dealer {} soft 17", self.shoe_words(shoe), self.soft_17_words())
    }

    fn shoe_words(&self, shoe: &Composition) -> String {
        match (self.decks.finite(), *shoe == Composition::full(self.decks)) {
            (Some(1), true) => "1 deck".into(),
            (Some(decks), true) => format!("{decks} decks"),
            (Some(_), false) => format!("a custom shoe of {} cards", shoe.cards()),
            (None, true) => "an infinite deck".into(),
            (None, false) => "a custom infinite deck".into(),
        }
    }

    fn soft_17_words(&self) -> &'static str {
        if self.hit_soft_17 { "hits" } else { "stands on" }
    }

    /// The aim of the game, and each move and option that these rules have.
    pub fn notes(&self) -> Vec<String> {
        let (payout, soft_17) = (self.payout_ratio(), self.soft_17_words());
        let shoe = self.shoe_words(&Composition::full(self.decks));
        let insurance =
            "Insurance: against an ace, half the bet, paid 2:1 on a dealer's blackjack.";
        let notes = [
            Some("Get closer to 21 than the dealer, without going over.".into()),
            Some("Jacks, queens and kings count 10. An ace counts 11 (a soft hand) or 1.".into()),
            Some(format!("A win pays 1:1, and a blackjack, 21 in two cards, pays {payout}.")),
            self.charlie.map(|charlie| {
                let cards = charlie.get();
                format!("Charlie: {cards} cards without going over beat all but a blackjack.")
            }),
            Some(format!("The dealer deals from {shoe}, draws to 17 and {soft_17} soft 17.")),
            Some(self.peek_note().into()),
            Some("Hit: take a card. Stand: take no more.".into()),
            Some(self.double_note()),
            self.split_note(),
            self.surrender_note(),
            self.insurance.then(|| insurance.into()),
        ];
        notes.into_iter().flatten().collect()
    }

    fn peek_note(&self) -> &'static str {
        match (self.peek, self.surrender) {
            (Peek::Always, Surrender::Early | Surrender::EarlyAgainstTen) => {
                "The dealer checks for blackjack once you choose not to surrender."
            }
            (Peek::Always, _) => "The dealer checks for blackjack before you play.",
            (Peek::UnderAce, _) => {
                "The dealer checks for blackjack only under an ace. \
                 Under a ten, it takes doubles and splits too."
            }
            (Peek::Never, _) => {
                "The dealer does not check for blackjack, which takes doubles and splits too."
            }
        }
    }

    fn double_note(&self) -> String {
        let hands = match (self.double_on, self.double_any_cards) {
            (DoubleOn::Nothing, _) => return "There is no doubling.".into(),
            (DoubleOn::Any, false) => "any two cards".into(),
            (DoubleOn::Any, true) => "any number of cards".into(),
            (range, false) => format!("hard {}", range.name()),
            (range, true) => format!("hard {} in any number of cards", range.name()),
        };
        let after_split = if self.double_after_split { "also" } else { "but not" };
        format!("Double: twice the bet, one last card. On {hands}, {after_split} after a split.")
    }

    fn split_note(&self) -> Option<String> {
        let doubles = self.double_split_aces
            && self.double_after_split
            && self.double_on != DoubleOn::Nothing;
        let aces = match (self.hit_split_aces, doubles) {
            (false, false) => "get one card each",
            (false, true) => "may be doubled but not hit",
            (true, false) => "may be hit but not doubled",
            (true, true) => "may be hit or doubled",
        };
        let again = if self.resplit_aces { " and may be split again" } else { "" };
        let hands = self.max_hands.get();
        (hands > 1)
            .then(|| format!("Split: two hands from a pair, up to {hands}. Aces {aces}{again}."))
    }

    fn surrender_note(&self) -> Option<String> {
        let limit = match (self.surrender, self.peek) {
            (Surrender::Never, _) => return None,
            (Surrender::Late, Peek::Always) => "",
            (Surrender::Late, _) => ", unless the dealer has blackjack, which takes it all",
            (Surrender::Early, _) => ", even from a blackjack",
            (Surrender::EarlyAgainstTen, _) => ", even from a blackjack. Not against an ace",
        };
        Some(format!("Surrender: give up your first two cards, and get half the bet back{limit}."))
    }
}
