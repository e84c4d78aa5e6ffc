//! From an observation back to what was observed.

use std::iter;

use thiserror::Error;

use super::Encoding;
use super::encoding::MAX_FEATURES;
use crate::dice::game::Turn;
use crate::dice::roll::{Dice, Face};
use crate::dice::rules::{BoxSet, State};

/// Wide enough for observations stored as 16-bit floats.
const TOLERANCE: f32 = 1e-3;

#[derive(Debug, Error, PartialEq, Eq)]
#[error("row {row} is not an observation of any position under these rules")]
pub struct ObservationError {
    pub row: usize,
}

impl Encoding {
    /// The turn that is observed as `features`, if a game can have it.
    pub fn turn(&self, features: &[f32]) -> Option<Turn> {
        let rules = &**self.rules();
        let whole = |feature: f32, scale: f32| (feature * scale + 0.5) as u16;
        let set = |boxes: BoxSet, flags: &[f32]| {
            iter::zip(boxes.iter(), flags)
                .filter(|&(_, &flag)| flag > 0.5)
                .map(|(id, _)| id)
                .collect()
        };
        let (dice, rest) = features.split_at(self.dice_width());
        let (&rolls_left, card) = rest.split_first()?;
        let shown = iter::zip(Face::ALL, &dice[dice.len() - 6..]).flat_map(|(face, &share)| {
            iter::repeat_n(face, whole(share, rules.dice() as f32).into())
        });
        let dice: Dice = shown.collect();
        let (boxes, rest) = card.split_at(rules.boxes().len());
        let saved_rolls = rest.last().filter(|_| rules.saves_rolls()).unwrap_or(&0.0);
        let state = State {
            filled: set(rules.boxes(), boxes),
            upper_total: whole(rest[0], self.upper_scale),
            holding: set(rules.watched_boxes(), &rest[1..]),
            saved_rolls: whole(*saved_rolls, self.rolls_scale).try_into().ok()?,
        };
        if !rules.can_reach(state) {
            return None;
        }
        let rolls_left = whole(rolls_left, self.rolls_scale).try_into().ok()?;
        let rolls = Turn::open(rules, state).rolls_left;
        let fits_turn = if dice.is_empty() {
            rolls_left == 0 || rolls_left == rolls
        } else {
            dice.len() == rules.dice() && rolls_left < rolls
        };
        let turn = fits_turn.then(|| Turn { state, roll: dice.combo(), rolls_left })?;
        let expected = &mut [0.0; MAX_FEATURES][..features.len()];
        self.observe(turn, expected);
        iter::zip(features, expected).all(|(a, b)| (a - *b).abs() < TOLERANCE).then_some(turn)
    }
}
