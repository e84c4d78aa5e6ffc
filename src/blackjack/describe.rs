//! The rules in plain words.

use super::{DoubleOn, Rules};

impl Rules {
    /// What a natural pays, in lowest terms, such as `3:2`.
    pub fn payout_ratio(&self) -> String {
        let hundredths = (f64::from(self.payout) * 100.0).round() as u32;
        let staked =
            (1..100).find(|staked| (staked * hundredths).is_multiple_of(100)).unwrap_or(100);
        format!("{}:{staked}", staked * hundredths / 100)
    }

    /// The aim of the game, and each move and option that these rules have.
    pub fn notes(&self) -> Vec<String> {
        let either =
            |choice: bool, yes: &'static str, no: &'static str| if choice { yes } else { no };
        let (decks, hands) = (self.decks.get(), self.max_hands.get());
        let plural = either(decks > 1, "s", "");
        let soft_17 = either(self.hit_soft_17, "hits", "stands on");
        let peek = either(
            self.peek,
            "The dealer checks for blackjack before you play.",
            "The dealer does not check for blackjack, which takes doubles and splits too.",
        );
        let doubling = match self.double_on {
            DoubleOn::Any => "any two cards".into(),
            range => format!("hard {}", range.name()),
        };
        let after_split = either(self.double_after_split, "also", "but not");
        let again = either(self.resplit_aces, " and may be split again", "");
        let mut notes = vec![
            "Get closer to 21 than the dealer, without going over.".into(),
            "Jacks, queens and kings count 10. An ace counts 11 (a soft hand) or 1.".into(),
            format!(
                "A win pays 1:1, and a blackjack, 21 in two cards, pays {}.",
                self.payout_ratio()
            ),
            format!(
                "The dealer deals from {decks} deck{plural}, draws to 17 and {soft_17} soft 17."
            ),
            peek.into(),
            "Hit: take a card. Stand: take no more.".into(),
            format!(
                "Double: twice the bet, one last card. On {doubling}, {after_split} after a split."
            ),
        ];
        if hands > 1 {
            notes.push(format!(
                "Split: two hands from a pair, up to {hands}. Aces get one card each{again}."
            ));
        }
        if self.surrender {
            notes
                .push("Surrender: give up your first two cards, and get half the bet back.".into());
        }
        if self.insurance {
            notes.push(
                "Insurance: against an ace, half the bet, paid 2:1 on a dealer's blackjack.".into(),
            );
        }
        notes
    }
}
