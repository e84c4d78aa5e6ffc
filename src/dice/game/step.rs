//! A game's history: what was seen of each turn, and the corrections made afterwards.

use super::{Card, Move, Position, Stop};
use crate::dice::roll::{Combo, Dice, Places};
use crate::dice::rules::{BoxId, Entry, Points, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `kept` are places in the dice before the roll; `real` dice were typed in.
    Roll {
        kept: Places,
        dice: Dice,
        real: bool,
    },
    /// The dice as a turn ended, after rolls and keeps that were not seen.
    FinalDice {
        dice: Dice,
        stop: Stop,
        rolls_left: u8,
    },
    /// The dice that show go in a box.
    Score {
        id: BoxId,
        entry: Entry,
    },
    /// A box is filled by dice that were not seen.
    Write {
        id: BoxId,
        entry: Entry,
        stop: Stop,
    },
    Correction(Correction),
}

/// An earlier box gets other points, or its turn moves to another box. If that was filled, the
/// two turns are swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Correction {
    pub from: BoxId,
    pub to: BoxId,
    pub points: Points,
    /// That of the corrected turn, or of the whole starting card if the box was on it.
    pub extra_bonus: Points,
    /// The card afterwards, with all that follows from the change.
    pub card: Card,
}

/// One event of a game's history. Later corrections leave it as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Who moved, or whose card was corrected.
    pub player: usize,
    pub before: Position,
    pub event: Event,
}

impl Step {
    /// The move, if the step is one that was seen being chosen.
    pub fn played(&self) -> Option<Move> {
        match self.event {
            Event::Roll { kept, .. } => {
                Some(Move::Keep(self.before.dice().map_or(Combo::EMPTY, |dice| dice.at(kept))))
            }
            Event::Score { id, .. } => Some(Move::Score(id)),
            _ => None,
        }
    }

    /// The box and what was written in it, if the step ended a turn.
    #[inline]
    pub fn entry(&self) -> Option<(BoxId, Entry)> {
        match self.event {
            Event::Score { id, entry } | Event::Write { id, entry, .. } => Some((id, entry)),
            _ => None,
        }
    }

    /// Whether the step is a correction that swaps two boxes.
    pub fn is_swap(&self) -> bool {
        let Event::Correction(Correction { from, to, .. }) = self.event else { return false };
        from != to && self.before.card().get(to).is_some()
    }

    /// The same player's position after this step.
    #[inline]
    pub fn after(&self, rules: &Rules) -> Position {
        match self.event {
            Event::Roll { dice, .. } => {
                self.before.with_dice(dice, self.before.rolls_left().saturating_sub(1))
            }
            Event::FinalDice { dice, rolls_left, .. } => self.before.with_dice(dice, rolls_left),
            Event::Score { id, entry } | Event::Write { id, entry, .. } => {
                self.before.after_score(rules, id, &entry)
            }
            Event::Correction(correction) => self.before.with_card(correction.card),
        }
    }
}
