//! The policies that need no Python.

use std::sync::Arc;

use thiserror::Error;

use crate::base::job::JobError;
use crate::base::{Seed, Stream};
use crate::dice::game::{Card, Game, Luck, Move, Position, Turn};
use crate::dice::rules::Rules;
use crate::dice::solve::{OutOfScope, Solver, TargetSolver};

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
}

#[derive(Clone, Debug)]
pub enum Style {
    /// Plays the best move of a solver, which may be a greedy one.
    Optimal(Arc<Solver>),
    /// Overrates each move by up to `blur` points, so it often errs in close calls and never in
    /// clear ones.
    Human {
        solver: Arc<Solver>,
        blur: f64,
    },
    Target(Arc<TargetSolver>),
    Random,
}

impl Style {
    /// A beginner's blur is a turn and a half's worth of points.
    pub fn human(solver: Arc<Solver>, Skill(skill): Skill) -> Self {
        let turns = (solver.rules().boxes() - solver.start().filled).len().max(1);
        let blur = 1.5 * (solver.expected_score() / turns as f64) * (1.0 - skill) * (1.0 - skill);
        if skill == 1.0 { Self::Optimal(solver) } else { Self::Human { solver, blur } }
    }
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub style: Style,
    /// Bots with different seeds choose differently.
    pub seed: Seed,
}

impl Bot {
    /// Whether it can play on from `card`. Its other methods take that for granted.
    pub fn covers(&self, card: &Card) -> Result<(), OutOfScope> {
        match &self.style {
            Style::Optimal(solver) | Style::Human { solver, .. } => solver.check(card.state()),
            Style::Target(solver) => solver.check(card),
            Style::Random => Ok(()),
        }
    }

    /// A legal move, or none once the card is full. All chance in the choice comes from `whim`.
    pub fn choose(&self, rules: &Rules, position: &Position, whim: Stream) -> Option<Move> {
        let turn = position.turn();
        if !turn.has_dice() {
            return turn.legal_moves(rules).first().copied();
        }
        Some(match &self.style {
            Style::Optimal(solver) => solver.best(position)?.chosen,
            Style::Human { solver, blur } => {
                misjudged_best(solver.move_values(turn).into_iter(), *blur, whim)
            }
            Style::Target(solver) => solver.best_move(turn, position.card().total()),
            Style::Random => random_move(rules, turn, whim),
        })
    }

    /// Plays what is left of the current turn of a game that is not over.
    pub fn play_turn(&self, game: &mut Game) -> Result<(), JobError> {
        let luck = game.luck();
        loop {
            let whim = self.whim(luck, game.position().turn());
            let chosen = self.choose(game.rules(), game.position(), whim).expect("a box is open");
            game.play(chosen).expect("bots make legal moves");
            if let Move::Score(_) = chosen {
                return Ok(());
            }
        }
    }

    /// The chance in one choice of a seeded game.
    #[inline]
    pub(super) fn whim(&self, luck: Luck, turn: Turn) -> Stream {
        let card = u64::from(luck.seat) << 32 | u64::from(turn.state.filled.bits());
        luck.stream.fork(self.seed).stream(card << 8 | u64::from(turn.rolls_left))
    }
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

/// One of [`Turn::legal_moves`], without listing them.
#[inline]
pub(super) fn random_move(rules: &Rules, turn: Turn, whim: Stream) -> Move {
    let (boxes, keeps) = (turn.boxes(rules), turn.keeps());
    let place = whim.below(0, boxes.len() + keeps.len());
    match place.checked_sub(boxes.len()) {
        Some(place) => Move::Keep(keeps[place]),
        None => Move::Score(boxes.iter().nth(place).expect("the place is among the boxes")),
    }
}
