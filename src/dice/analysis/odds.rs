//! The chance of making one category in a turn that is played for nothing else.

use crate::dice::game::{Card, Move, Position, PositionError};
use crate::dice::roll::{Combo, Dice};
use crate::dice::rules::{BoxId, Points, Rules, State};
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::rank::Rank;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub probability: f64,
    /// What to keep for the next roll; nothing if the box is made or no roll is left.
    pub keep: Option<Combo>,
}

/// The best chance that a turn ends with dice worth `points` or more in a box. Where rolls are
/// saved, `rolls_left` may be more than a turn has of its own.
pub fn odds(
    rules: &Rules,
    dice: Option<Dice>,
    rolls_left: Option<usize>,
    id: BoxId,
    points: Points,
) -> Result<Odds, PositionError> {
    let own = usize::from(rules.rolls()) - usize::from(dice.is_some());
    let saved = u8::try_from(rolls_left.unwrap_or(0).saturating_sub(own)).ok();
    let saved_rolls = saved.filter(|&saved| saved <= rules.most_saved(rules.boxes().len() - 1));
    let state = State { saved_rolls: saved_rolls.unwrap_or(0), ..State::default() };
    let unsaved = rolls_left.map(|rolls| rolls - usize::from(state.saved_rolls));
    let position = Position::new(rules, Card::default(), dice, unsaved)?;
    let rolls = position.rolls_left() + state.saved_rolls;
    let made = |roll, rolls_left| {
        rules.usual_mark(roll, rules.is_first_roll(state, rolls_left), id).points >= points
    };
    let roll = position.roll();
    let is_made = roll.is_some_and(|roll| made(roll, rolls));
    if is_made || rolls == 0 {
        return Ok(Odds { probability: is_made.into(), keep: None });
    }
    let mut kernel = Kernel::new(rules.dice(), 0.0);
    for rolls_left in 0..rolls {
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
    Ok(Odds { probability: chance(keep), keep: Some(keep) })
}
