//! The policies that need no Python.

use std::sync::Arc;

use thiserror::Error;

use super::greedy::GreedyPlan;
use crate::dice::Stream;
use crate::game::{Move, Position};
use crate::rules::Rules;
use crate::solver::Solver;

#[derive(Debug, Error, PartialEq)]
#[error("skill must be from 0 to 1, not {0}")]
pub struct SkillError(f64);

/// From 0, a beginner, to 1, a perfect player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill(f64);

impl Skill {
    pub fn new(skill: f64) -> Result<Self, SkillError> {
        if (0.0..=1.0).contains(&skill) { Ok(Self(skill)) } else { Err(SkillError(skill)) }
    }

    pub fn get(self) -> f64 {
        self.0
    }

    /// The most points by which a move is misjudged: for a beginner, a turn and a half's worth.
    fn blur(self, solver: &Solver) -> f64 {
        let turn = solver.expected_score() / solver.rules().boxes().len() as f64;
        1.5 * turn * (1.0 - self.0) * (1.0 - self.0)
    }
}

#[derive(Clone, Debug)]
pub enum Bot {
    Optimal(Arc<Solver>),
    /// Misjudges each move a little, so it often errs in close calls and never in clear ones.
    Human(Arc<Solver>, Skill),
    Greedy,
    Random,
}

impl Bot {
    /// A legal move, or none once the card is full. All chance in the choice comes from `whim`.
    pub fn choose(&self, rules: &Rules, position: &Position, whim: Stream) -> Option<Move> {
        let Some(roll) = position.roll() else {
            return position.legal_moves(rules).first().copied();
        };
        match self {
            Self::Human(solver, skill) if skill.0 < 1.0 => {
                let blur = skill.blur(solver);
                let values = solver.move_values(position).into_iter().zip(0..);
                let judged =
                    values.map(|((chosen, value), n)| (chosen, value + blur * whim.fraction(n)));
                judged.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(chosen, _)| chosen)
            }
            Self::Optimal(solver) | Self::Human(solver, _) => {
                solver.best(position).map(|best| best.chosen)
            }
            Self::Greedy => {
                let rolls_left = position.rolls_left();
                let plan = GreedyPlan::new(rules, position.card().state(), rolls_left);
                Some(plan.best(roll, rolls_left))
            }
            Self::Random => {
                let legal = position.legal_moves(rules);
                Some(legal[whim.below(0, legal.len())])
            }
        }
    }
}
