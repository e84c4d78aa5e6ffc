//! Playing for the best chance of reaching a total. Chances are right to about 1e-6.

mod chances;
mod draft;
mod plan;
mod table;

use std::sync::Arc;

use arrayvec::ArrayVec;
pub use plan::TargetPlans;
use table::TargetTable;

use super::kernel::rank::Rank;
use super::kernel::{Kernel, simd};
use super::space::{OutOfScope, Space};
use super::{Choice, Solver};
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Card, MAX_MOVES, Move, Position, Turn};
use crate::dice::rules::{Points, Rules};

/// Chances this close, relative to their distance from 0 and 1, are equal but for `f32` rounding.
const TIE: f64 = 1e-6;

#[inline(always)]
fn ties_with(higher: f64, lower: f64) -> bool {
    higher - lower <= TIE * higher.min(1.0 - higher)
}

/// A legal move, judged by the chance of reaching the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetChoice {
    /// Its loss is in chance; its expected score is that of playing for points after the move.
    pub choice: Choice,
    pub probability: f64,
}

#[derive(Debug)]
pub struct TargetSolver {
    expected: Solver,
    table: TargetTable,
    start: Card,
    target: Points,
}

impl TargetSolver {
    /// Solves all that can follow from the card `start`.
    pub fn new(
        rules: Arc<Rules>,
        target: Points,
        start: Card,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        let goal = target.saturating_sub(start.total());
        let space = Space::new(rules, start.state(), limit)?;
        TargetTable::admit(&space, goal, limit, progress)?;
        let expected = Solver::solve(space, simd::level()?, progress)?;
        Ok(Self { table: TargetTable::new(&expected, goal, progress)?, expected, start, target })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.expected.rules()
    }

    pub fn target(&self) -> Points {
        self.target
    }

    /// The best chance of reaching the target.
    pub fn value(&self, position: &Position) -> Result<f64, OutOfScope> {
        let reached = position.card().total() >= self.target;
        Ok(self.chances(position)?.first().map_or(reached.into(), |&(_, chance)| chance))
    }

    /// The first move of [`TargetSolver::advise`].
    pub fn best(&self, position: &Position) -> Result<Option<Move>, OutOfScope> {
        self.check(position.card())?;
        let turn = position.turn();
        let has_moves = turn.has_dice() || turn.rolls_left > 0;
        Ok(has_moves.then(|| self.best_move(turn, position.card().total())))
    }

    /// Whether `card` can follow from the start.
    pub fn check(&self, card: &Card) -> Result<(), OutOfScope> {
        self.expected.check(card.state())?;
        card.follows(self.rules(), &self.start).then_some(()).ok_or(OutOfScope)
    }

    /// The best move for a card that has been checked, and is not full.
    pub fn best_move(&self, turn: Turn, total: Points) -> Move {
        let chances = self.move_chances(turn, total);
        if chances.get(1).is_none_or(|next| next.1 < chances[0].1) {
            return chances[0].0;
        }
        let values = self.expected.move_values(turn).into_iter();
        let tied = values.filter(|&(chosen, _)| chances.contains(&(chosen, chances[0].1)));
        let best =
            tied.max_by_key(|&(chosen, value)| Rank::new(value, Rank::tag(chosen)).0.to_bits());
        best.expect("some moves tie").0
    }

    /// Every legal move, best first. Equal chances go by expected score, so a target that is
    /// certain or out of reach is played for points.
    pub fn advise(&self, position: &Position) -> Result<Vec<TargetChoice>, OutOfScope> {
        let chances = self.chances(position)?;
        let judge = |choice: Choice| {
            let &(_, probability) = chances.iter().find(|(chosen, _)| *chosen == choice.chosen)?;
            Some(TargetChoice {
                choice: Choice { loss: chances[0].1 - probability, ..choice },
                probability,
            })
        };
        let mut choices: Vec<_> =
            self.expected.advise(position).into_iter().filter_map(judge).collect();
        choices.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Ok(choices)
    }

    fn chances(&self, position: &Position) -> Result<ArrayVec<(Move, f64), MAX_MOVES>, OutOfScope> {
        self.check(position.card())?;
        Ok(self.move_chances(position.turn(), position.card().total()))
    }

    /// Each legal move with its chance, highest first. Chances that tie are made equal.
    fn move_chances(&self, turn: Turn, total: Points) -> ArrayVec<(Move, f64), MAX_MOVES> {
        let (space, rules, node) =
            (&self.expected.space, self.rules(), self.expected.node(turn.state));
        let (gained, roll) = (total - self.start.total(), turn.has_dice().then_some(turn.roll));
        let mut kernel = Kernel::new(rules.dice(), 0.0);
        if roll.is_some() {
            let mut chances = chances::of_one_total(&self.table, space, node, gained);
            kernel.solve_keeps(&mut chances, turn.rolls_left);
        }
        let chance = |chosen| match (chosen, roll) {
            (_, None) => self.table.chances(node.index, gained)[0].into(),
            (Move::Keep(keep), _) => kernel[kernel.row(keep)],
            (Move::Score(id), Some(roll)) => {
                let ending = space.ending(node.state, roll, turn.rolls_left, id);
                let (index, gain) = space.after(&node, ending);
                self.table.chances(index, gained + gain)[0].into()
            }
        };
        let moves = turn.legal_moves(rules).into_iter();
        let mut chances: ArrayVec<_, MAX_MOVES> =
            moves.map(|chosen| (chosen, chance(chosen))).collect();
        chances.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        for place in 1..chances.len() {
            let above = chances[place - 1].1;
            if ties_with(above, chances[place].1) {
                chances[place].1 = above;
            }
        }
        chances
    }
}
