//! The chance of making one category in a turn that is played for nothing else.

use crate::dice::game::{Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxId, Points, Rules};
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::rank::Rank;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub probability: f64,
    /// What to keep for the next roll; nothing if the box is made or no roll is left.
    pub keep: Option<Combo>,
}

/// The best chance that the turn in `position` ends with dice worth `points` or more in a box.
pub fn odds(rules: &Rules, position: &Position, id: BoxId, points: Points) -> Odds {
    let state = position.card().state();
    let made = |roll, rolls_left| {
        rules.usual_mark(roll, rules.is_first_roll(state, rolls_left), id).points >= points
    };
    let roll = position.roll();
    let is_made = roll.is_some_and(|roll| made(roll, position.rolls_left()));
    if is_made || position.rolls_left() == 0 {
        return Odds { probability: is_made.into(), keep: None };
    }
    let mut kernel = Kernel::new(rules.dice(), 0.0);
    for rolls_left in 0..position.rolls_left() {
        if rolls_left == 0 || rules.first_roll_matters() {
            for (roll, &row) in Combo::of_size(rules.dice()).zip(kernel.lattice.rolls()) {
                kernel[row] = made(roll, rolls_left).into();
            }
        }
        if rolls_left > 0 {
            kernel.choose_keeps();
        }
        kernel.average_keeps();
    }
    let chance = |keep| kernel[kernel.row(keep)];
    let rank = |&keep: &Combo| Rank::new(chance(keep), Rank::tag(Move::Keep(keep))).0.to_bits();
    let best = roll.and_then(|roll| roll.keeps().iter().copied().max_by_key(rank));
    let keep = best.unwrap_or(Combo::EMPTY);
    Odds { probability: chance(keep), keep: Some(keep) }
}
