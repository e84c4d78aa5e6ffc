//! What a policy's moves cost against optimal play.
//!
//! A final total is the optimum, minus the losses of its moves, plus luck. Luck averages zero under
//! any policy, so leaving it out estimates the mean without bias and with far less noise.

use std::{iter, mem};

use crate::dice::game::{Game, Move, Position, Turn};
use crate::dice::rules::MAX_CATEGORIES;
use crate::dice::solve::{Decision, Solver};

const MISTAKES_KEPT: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    pub game: u64,
    pub position: Position,
    pub decision: Decision,
}

/// Sums of expected points lost, over all games.
#[derive(Debug, Default)]
pub struct Losses {
    pub by_game: Vec<f64>,
    pub by_round: [f64; MAX_CATEGORIES],
    /// As far as any loss has reached.
    pub by_rolls_left: Vec<f64>,
    /// By the box that the turn ended in.
    pub by_box: [f64; MAX_CATEGORIES],
    pub decisions: u64,
    pub best_moves: u64,
    /// The costliest different mistakes, worst first.
    pub worst: Vec<Mistake>,
}

impl Losses {
    /// Adds a finished solitaire game.
    pub(super) fn add(&mut self, judge: &Solver, game: &Game) {
        let decisions: Vec<_> =
            game.history().iter().filter(|step| step.before.dice().is_some()).collect();
        let (mut in_game, mut in_turn) = (0.0, 0.0);
        judge.plan_each(
            &decisions,
            |step| step.before.card().state(),
            |step, plans, lane| {
                let (position, played) =
                    (step.before, step.played().expect("policies show each move"));
                let Turn { state, roll, rolls_left } = position.turn();
                let decision = plans.judge(lane, roll, rolls_left, played);
                if decision.loss == 0.0 {
                    self.best_moves += 1;
                } else {
                    in_turn += decision.loss;
                    self.add_by_rolls_left(rolls_left.into(), decision.loss);
                    self.rank(Mistake { game: game.number(), position, decision });
                }
                if let Move::Score(id) = played {
                    self.by_box[id.index()] += in_turn;
                    self.by_round[state.filled.len()] += in_turn;
                    in_game += mem::take(&mut in_turn);
                }
            },
        );
        self.decisions += decisions.len() as u64;
        self.by_game.push(in_game);
    }

    fn add_by_rolls_left(&mut self, rolls_left: usize, loss: f64) {
        self.by_rolls_left.resize(self.by_rolls_left.len().max(rolls_left + 1), 0.0);
        self.by_rolls_left[rolls_left] += loss;
    }

    pub(super) fn append(&mut self, later: Self) {
        let add = |sums: &mut [f64], more: &[f64]| iter::zip(sums, more).for_each(|(a, b)| *a += b);
        add(&mut self.by_round, &later.by_round);
        for (rolls_left, loss) in later.by_rolls_left.into_iter().enumerate() {
            self.add_by_rolls_left(rolls_left, loss);
        }
        add(&mut self.by_box, &later.by_box);
        self.by_game.extend(later.by_game);
        self.decisions += later.decisions;
        self.best_moves += later.best_moves;
        later.worst.into_iter().for_each(|mistake| self.rank(mistake));
    }

    fn rank(&mut self, mistake: Mistake) {
        let gist = |m: &Mistake| (m.decision, m.position.card().state(), m.position.roll());
        let place =
            self.worst.partition_point(|worse| worse.decision.loss >= mistake.decision.loss);
        let is_repeat = |other: &Mistake| gist(other) == gist(&mistake);
        if place < MISTAKES_KEPT && !self.worst.iter().any(is_repeat) {
            self.worst.insert(place, mistake);
            self.worst.truncate(MISTAKES_KEPT);
        }
    }
}
