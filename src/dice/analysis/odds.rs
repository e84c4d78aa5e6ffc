//! The chance of making one category in a turn that is played for nothing else.

use crate::dice::game::{Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxId, Points, Rules};
use crate::dice::solve::kernel::Turn;
use crate::dice::solve::kernel::rank::Rank;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub probability: f64,
    /// What to keep for the next roll; nothing if the box is made or no roll is left.
    pub keep: Option<Combo>,
}

/// The best chance that the turn in `position` ends with dice worth `points` or more in a box.
pub fn odds(rules: &Rules, position: &Position, id: BoxId, points: Points) -> Odds {
    let made = |roll| rules.points(roll, id) >= points;
    let roll = position.roll();
    if roll.is_some_and(made) || position.rolls_left() == 0 {
        return Odds { probability: roll.is_some_and(made).into(), keep: None };
    }
    let mut turn = Turn::new(rules.dice(), 0.0);
    for (roll, &row) in Combo::of_size(rules.dice()).zip(turn.lattice.rolls()) {
        turn[row] = made(roll).into();
    }
    turn.solve_keeps(position.rolls_left());
    let chance = |keep| turn[turn.row(keep)];
    let rank = |&keep: &Combo| Rank::new(chance(keep), Rank::tag(Move::Keep(keep))).0.to_bits();
    let best = roll.and_then(|roll| roll.keeps().into_iter().max_by_key(rank));
    let keep = best.unwrap_or(Combo::EMPTY);
    Odds { probability: chance(keep), keep: Some(keep) }
}
