//! Playing for the best chance of reaching a total. Chances are right to about 1e-6.

mod table;

use std::sync::Arc;

use arrayvec::ArrayVec;
use table::{Chances, TargetTable};

use super::kernel::{Kernel, simd};
use super::space::{OutOfScope, Space};
use super::{Choice, Solver};
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Card, MAX_MOVES, Move, Position};
use crate::dice::rules::{Points, Rules};

/// Chances this close, relative to their distance from 0 and 1, are equal but for `f32` rounding.
const TIE: f64 = 1e-6;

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
        Ok(match self.chances(position)?[..] {
            [(_, best), (_, next), ..] if best == next => {
                Some(self.advise(position)?[0].choice.chosen)
            }
            ref chances => chances.first().map(|&(chosen, _)| chosen),
        })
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

    /// Each legal move with its chance, highest first. Chances that tie are made equal.
    fn chances(&self, position: &Position) -> Result<ArrayVec<(Move, f64), MAX_MOVES>, OutOfScope> {
        let (space, rules, card) = (&self.expected.space, self.rules(), position.card());
        let node = space.node(card.state())?;
        if !card.follows(rules, &self.start) {
            return Err(OutOfScope);
        }
        let (gained, roll) = (card.total() - self.start.total(), position.roll());
        let mut kernel = Kernel::new(rules.dice(), 0.0);
        if roll.is_some() {
            let first = |lanes: &[f32; _]| lanes[0].into();
            let mut chances = Chances::new(&self.table, space, node, gained, first);
            kernel.solve_keeps(&mut chances, position.rolls_left());
        }
        let chance = |chosen| match (chosen, roll) {
            (_, None) => self.table.chances(node.index, gained)[0].into(),
            (Move::Keep(keep), _) => kernel[kernel.row(keep)],
            (Move::Score(id), Some(roll)) => {
                let ending = space.ending(node.state, roll, position.rolls_left(), id);
                let (index, gain) = space.after(&node, ending);
                self.table.chances(index, gained + gain)[0].into()
            }
        };
        let moves = position.legal_moves(rules).into_iter();
        let mut chances: ArrayVec<_, MAX_MOVES> =
            moves.map(|chosen| (chosen, chance(chosen))).collect();
        chances.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        for place in 1..chances.len() {
            let above = chances[place - 1].1;
            if above - chances[place].1 <= TIE * above.min(1.0 - above) {
                chances[place].1 = above;
            }
        }
        Ok(chances)
    }
}
