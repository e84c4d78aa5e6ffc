//! The policies that need no Python.

use std::hint::select_unpredictable;
use std::sync::Arc;

use thiserror::Error;

use crate::base::job::{JobError, Progress};
use crate::base::{Seed, Stream};
use crate::dice::game::{Card, Game, Luck, Move, Standing, Turn};
use crate::dice::roll::Combo;
use crate::dice::rules::Rules;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::{OutOfScope, Solver, TargetSolver, WinSolver};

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
    Win(Arc<WinSolver>),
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
            Style::Win(_) | Style::Random => Ok(()),
        }
    }

    /// The solver that it follows, if its moves depend on its own state alone.
    pub(super) fn solver(&self) -> Option<&Solver> {
        match &self.style {
            Style::Optimal(solver) | Style::Human { solver, .. } => Some(solver),
            _ => None,
        }
    }

    /// How it plays the next turn of the first of `table`: a legal move for any dice, with all
    /// chance in the choice from a whim.
    ///
    /// With `progress` it may solve on the current rayon pool. Without, it stops if it needs one.
    pub fn plan_turn<'a>(
        &'a self,
        rules: &'a Rules,
        table: &[Standing],
        progress: Option<&Progress>,
    ) -> Result<Box<dyn Fn(Turn, Stream) -> Move + 'a>, JobError> {
        let total = table[0].total;
        Ok(match &self.style {
            Style::Optimal(solver) => Box::new(|turn, _| solver.best_move(turn)),
            Style::Human { solver, blur } => Box::new(|turn, whim| {
                let judged = (0..).zip(solver.move_values(turn)).map(|(place, (chosen, value))| {
                    misjudge(value, Rank::tag(chosen).into(), *blur, whim.skip(place))
                });
                Rank(f64::from_bits(judged.fold(0, u64::max))).chosen()
            }),
            Style::Target(solver) => Box::new(move |turn, _| solver.best_move(turn, total)),
            Style::Win(solver) => {
                let plan = match progress {
                    Some(progress) => solver.prepare(table, progress)?,
                    None => solver.ready(table).ok_or(JobError::Stopped)?,
                };
                Box::new(move |turn, _| plan.best(turn.roll, turn.rolls_left))
            }
            Style::Random => Box::new(|turn, whim| random_move(rules, turn, whim).chosen()),
        })
    }

    /// Plays the next turn of a game, all of it or none. `progress` is as for [`Bot::plan_turn`].
    pub fn play_turn(&self, game: &mut Game, progress: Option<&Progress>) -> Result<(), JobError> {
        let (rules, whims) = (game.rules().clone(), Whims::new(self.seed, game.luck()));
        let table: Vec<_> = game.table().map(|position| position.card().standing()).collect();
        let (plan, mut chosen) =
            (self.plan_turn(&rules, &table, progress)?, Move::Keep(Combo::EMPTY));
        loop {
            game.play(chosen).expect("bots make legal moves");
            let (Move::Keep(_), turn) = (chosen, game.position().turn()) else { return Ok(()) };
            chosen = plan(turn, whims.at(turn));
        }
    }

    /// How many games it should be given at once. More share more plans, and fewer stay in cache.
    pub fn batch(&self) -> u64 {
        match &self.style {
            Style::Optimal(solver) | Style::Human { solver, .. } => {
                (16 * solver.states() as u64).clamp(1 << 12, 1 << 20)
            }
            Style::Target(_) => 1 << 18,
            Style::Win(solver) if solver.exact() == Some(false) => 1 << 6,
            // An endgame is solved once, and serves until its game is over.
            Style::Win(_) => 1,
            Style::Random => 1 << 12,
        }
    }
}

/// The chance in a bot's choices in one seat of a seeded game.
#[derive(Clone, Copy, Default)]
pub(super) struct Whims(Stream);

impl Whims {
    #[inline(always)]
    pub fn new(bot: Seed, luck: Luck) -> Self {
        Self(luck.stream.fork(bot).streams().skip(u64::from(luck.seat) << 40))
    }

    /// For one choice.
    #[inline(always)]
    pub fn at(self, turn: Turn) -> Stream {
        self.0.branch(u64::from(turn.state.filled.bits()) << 8 | u64::from(turn.rolls_left))
    }
}

/// The bits of a move's [`Rank`], once its value is overrated by up to `blur` points.
#[inline(always)]
pub(super) fn misjudge(value: f64, tag: u64, blur: f64, whim: Stream) -> u64 {
    let value = f64::from_bits(value.to_bits() & Rank::VALUE_BITS) + blur * whim.fraction(0);
    value.to_bits() & Rank::VALUE_BITS | tag
}

/// One of [`Turn::legal_moves`], without listing them and without a branch on the choice.
#[inline(always)]
pub(super) fn random_move(rules: &Rules, turn: Turn, whim: Stream) -> Rank {
    let (boxes, keeps) = (turn.boxes(rules), turn.keeps());
    let place = whim.below(0, boxes.len() + keeps.len());
    let scores = place < boxes.len();
    let keep = keeps.get(select_unpredictable(scores, 0, place.wrapping_sub(boxes.len())));
    let keep = Rank::tag(Move::Keep(keep.copied().unwrap_or_default()));
    let id = boxes.nth(select_unpredictable(scores, place, 0));
    Rank::of_tag(select_unpredictable(scores, Rank::tag(Move::Score(id)), keep))
}
