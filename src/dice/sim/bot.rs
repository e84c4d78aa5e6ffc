//! The policies that need no Python.

use std::sync::Arc;

use thiserror::Error;

use super::View;
use crate::base::{Seed, Stream};
use crate::dice::game::{Move, Position};
use crate::dice::rules::Rules;
use crate::dice::solve::{Solver, TargetSolver};

#[derive(Debug, Error, PartialEq)]
#[error("skill must be from 0 to 1, not {0:?}")]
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

    pub(super) fn is_perfect(self) -> bool {
        self.0 == 1.0
    }

    /// The most points by which a move is misjudged: for a beginner, a turn and a half's worth.
    pub(super) fn blur(self, solver: &Solver) -> f64 {
        let turn = solver.expected_score() / solver.rules().boxes().len() as f64;
        1.5 * turn * (1.0 - self.0) * (1.0 - self.0)
    }
}

#[derive(Clone, Debug)]
pub enum Bot {
    /// Plays the best move of a solver, which may be a greedy one.
    Optimal(Arc<Solver>),
    /// Misjudges each move a little, so it often errs in close calls and never in clear ones.
    Human(Arc<Solver>, Skill),
    /// Must have been solved from an empty card.
    Target(Arc<TargetSolver>),
    Random,
}

impl Bot {
    /// A legal move, or none once the card is full. All chance in the choice comes from `whim`.
    pub fn choose(&self, rules: &Rules, position: &Position, whim: Stream) -> Option<Move> {
        let view = View::from(position);
        if position.dice().is_none() {
            return position.legal_moves(rules).first().copied();
        }
        Some(match self {
            Self::Human(solver, skill) if !skill.is_perfect() => {
                misjudged_best(solver.move_values(position).into_iter(), skill.blur(solver), whim)
            }
            Self::Optimal(solver) | Self::Human(solver, _) => solver.best(position)?.chosen,
            Self::Target(solver) => solver.best(position).expect("every card is in scope")?,
            Self::Random => random_move(rules, view, whim),
        })
    }
}

/// The chance in one choice of a bot, in the game with this stream of `dice`.
#[inline]
pub(super) fn whim(dice: Stream, bot_seed: Seed, view: View) -> Stream {
    let moment = u64::from(view.state.filled.bits()) << 8 | u64::from(view.rolls_left);
    dice.fork(bot_seed).stream(moment)
}

/// The move that looks best once each value is overrated by up to `blur` points.
#[inline]
pub(super) fn misjudged_best(
    values: impl Iterator<Item = (Move, f64)>,
    blur: f64,
    whim: Stream,
) -> Move {
    let judged =
        values.zip(0..).map(|((chosen, value), n)| (chosen, value + blur * whim.fraction(n)));
    judged.max_by(|a, b| a.1.total_cmp(&b.1)).expect("any dice allow a move").0
}

#[inline]
pub(super) fn random_move(rules: &Rules, view: View, whim: Stream) -> Move {
    let legal = view.legal_moves(rules);
    legal[whim.below(0, legal.len())]
}
