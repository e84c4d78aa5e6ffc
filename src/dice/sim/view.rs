//! A position without its history: all that a player's best move depends on.

use arrayvec::ArrayVec;

use crate::dice::game::{self, MAX_MOVES, Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{Rules, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub state: State,
    /// Empty when no dice show.
    pub roll: Combo,
    pub rolls_left: u8,
}

impl View {
    /// Those of [`Position::legal_moves`]. Dice must show.
    #[inline]
    pub(super) fn legal_moves(self, rules: &Rules) -> ArrayVec<Move, MAX_MOVES> {
        game::moves_with(rules, self.state, self.roll, self.rolls_left)
    }
}

impl From<&Position> for View {
    #[inline]
    fn from(position: &Position) -> Self {
        let roll = position.roll().unwrap_or(Combo::EMPTY);
        Self { state: position.card().state(), roll, rolls_left: position.rolls_left() }
    }
}
