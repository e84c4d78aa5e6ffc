//! Answers for one position: its turn is solved afresh from the table of states, in microseconds.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::Solver;
use super::worths::Worths;
use crate::dice::game::{MAX_MOVES, Move, Position, Turn};
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::rank::Rank;

/// A legal move and the expected final total after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub chosen: Move,
    pub expected_score: f64,
    /// How far below the best move; exactly 0 for all that tie with it.
    pub loss: f64,
}

impl Solver {
    /// Each legal move with the expected points still to come, in the order of the legal moves.
    pub fn move_values(&self, turn: Turn) -> ArrayVec<(Move, f64), MAX_MOVES> {
        let (node, Turn { roll, rolls_left, .. }) = (self.node(turn.state), turn);
        let moves = turn.legal_moves(self.rules()).into_iter();
        if !turn.has_dice() {
            return moves.map(|opening| (opening, self.remaining(node.index))).collect();
        }
        let mut kernel = Kernel::new(self.rules().dice(), 0.0);
        let mut worths = Worths::<_, 1>::new(self, 0.0);
        worths.load(&[node]);
        kernel.solve_keeps(&mut worths, rolls_left);
        let value = |chosen| match chosen {
            Move::Keep(keep) => kernel[kernel.row(keep)],
            Move::Score(id) => {
                self.worth(&node, self.space.ending(node.state, roll, rolls_left, id))
            }
        };
        moves.map(|chosen| (chosen, value(chosen))).collect()
    }

    /// Every legal move, best first; none once the card is full.
    pub fn advise(&self, position: &Position) -> Vec<Choice> {
        let mut ranked: ArrayVec<_, MAX_MOVES> = self.ranked(position.turn()).collect();
        ranked.sort_unstable_by_key(|(rank, _)| Reverse(rank.0.to_bits()));
        let total = f64::from(position.card().total());
        let mut choices = Vec::with_capacity(ranked.len());
        // Moves that tie show the same value, whatever the noise in their last digits.
        for tied in ranked.chunk_by(|a, b| a.0.level() == b.0.level()) {
            let (expected_score, loss) = (total + tied[0].1, ranked[0].1 - tied[0].1);
            choices.extend(tied.iter().map(|(rank, _)| Choice {
                chosen: rank.chosen(),
                expected_score,
                loss,
            }));
        }
        choices
    }

    /// The first move of [`Solver::advise`].
    pub fn best(&self, position: &Position) -> Option<Choice> {
        let (rank, value) = self.highest(position.turn())?;
        let expected_score = f64::from(position.card().total()) + value;
        Some(Choice { chosen: rank.chosen(), expected_score, loss: 0.0 })
    }

    /// The same move, with dice showing.
    pub fn best_move(&self, turn: Turn) -> Move {
        self.highest(turn).expect("any dice allow a move").0.chosen()
    }

    /// The expected final total, the points on the card included.
    pub fn value(&self, position: &Position) -> f64 {
        self.best(position).map_or(position.card().total().into(), |best| best.expected_score)
    }

    fn highest(&self, turn: Turn) -> Option<(Rank, f64)> {
        self.ranked(turn).max_by_key(|(rank, _)| rank.0.to_bits())
    }

    fn ranked(&self, turn: Turn) -> impl Iterator<Item = (Rank, f64)> + use<> {
        let values = self.move_values(turn).into_iter();
        values.map(|(chosen, value)| (Rank::new(value, Rank::tag(chosen)), value))
    }
}
