//! From an observation back to what was observed.

use std::iter;

use thiserror::Error;

use super::{Encoding, MAX_FEATURES, View};
use crate::dice::roll::{Dice, Face};
use crate::dice::rules::{BoxSet, State};

/// Wide enough for observations stored as 16-bit floats, and under half of any feature's step.
const TOLERANCE: f32 = 1e-3;

#[derive(Debug, Error, PartialEq, Eq)]
#[error("row {row} is not an observation of any position under these rules")]
pub struct ObservationError {
    pub row: usize,
}

impl Encoding {
    /// The view that is observed as `features`, if a game can have it.
    pub fn view(&self, features: &[f32]) -> Option<View> {
        let rules = &*self.rules;
        let whole = |feature: f32, scale: f32| (feature * scale + 0.5) as u8;
        let (dice, rest) = features.split_at(self.dice_width());
        let &[rolls_left, ref boxes @ .., upper_total, armed] = rest else { return None };
        let shown = iter::zip(Face::ALL, &dice[dice.len() - 6..]).flat_map(|(face, &share)| {
            iter::repeat_n(face, whole(share, rules.dice() as f32).into())
        });
        let dice: Dice = shown.collect();
        let state = State {
            filled: rules.boxes().iter().filter(|id| boxes[id.index()] > 0.5).collect(),
            upper_total: (upper_total * self.upper_scale() + 0.5) as u16,
            holding: if armed > 0.5 { rules.watched_boxes() } else { BoxSet::EMPTY },
            saved_rolls: 0,
        };
        let rolls_left = whole(rolls_left, rules.rolls().into());
        let is_open = state.filled != rules.boxes();
        let fits_turn = if dice.is_empty() {
            rolls_left == 0 || (is_open && rolls_left == rules.rolls())
        } else {
            is_open && dice.len() == rules.dice() && rolls_left < rules.rolls()
        };
        if !(fits_turn && rules.can_reach(state)) {
            return None;
        }
        let view = View { state, roll: dice.combo(), rolls_left };
        let expected = &mut [0.0; MAX_FEATURES][..features.len()];
        self.observe(view, expected);
        iter::zip(features, expected).all(|(a, b)| (a - *b).abs() < TOLERANCE).then_some(view)
    }
}
