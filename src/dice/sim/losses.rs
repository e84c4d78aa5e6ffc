//! What a policy's moves cost against optimal play.
//!
//! A final total is the optimum, minus the losses of its moves, plus luck. Luck averages zero under
//! any policy, so leaving it out estimates the mean without bias and with far less noise.

use std::iter;

use crate::dice::game::{Game, Move, Position, Step, Turn};
use crate::dice::rules::MAX_CATEGORIES;
use crate::dice::solve::{LANES, Plans, Solver};

const MISTAKES_KEPT: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    pub game: u64,
    pub position: Position,
    pub played: Move,
    pub best: Move,
    pub loss: f64,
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
        let state = |step: &Step| step.before.card().state();
        let turns: Vec<_> = decisions.chunk_by(|a, b| state(a) == state(b)).collect();
        let states: Vec<_> = turns.iter().map(|turn| state(turn[0])).collect();
        let mut in_game = 0.0;
        judge.plan_turns(&states, &mut |first, plans| {
            for (lane, turn) in turns[first..].iter().take(LANES).enumerate() {
                let lost: f64 = turn.iter().map(|step| self.judge(plans, lane, game, step)).sum();
                if let Some((id, _)) = turn[turn.len() - 1].entry() {
                    self.by_box[id.index()] += lost;
                }
                self.by_round[first + lane] += lost;
                in_game += lost;
            }
        });
        self.by_game.push(in_game);
    }

    /// Counts one decision, and returns its loss.
    fn judge(&mut self, plans: &Plans<'_>, lane: usize, game: &Game, step: &Step) -> f64 {
        let (position, played) = (step.before, step.played().expect("policies show each move"));
        let Turn { roll, rolls_left, .. } = position.turn();
        let best = plans.best(lane, roll, rolls_left);
        let loss = plans.loss(lane, roll, rolls_left, played);
        self.decisions += 1;
        if loss == 0.0 {
            self.best_moves += 1;
            return 0.0;
        }
        self.add_by_rolls_left(rolls_left.into(), loss);
        self.rank(Mistake { game: game.number(), position, played, best, loss });
        loss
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
        let gist = |m: &Mistake| (m.position.card().state(), m.position.roll(), m.played);
        let place = self.worst.partition_point(|worse| worse.loss >= mistake.loss);
        let is_repeat =
            |other: &Mistake| other.loss == mistake.loss && gist(other) == gist(&mistake);
        if place < MISTAKES_KEPT && !self.worst.iter().any(is_repeat) {
            self.worst.insert(place, mistake);
            self.worst.truncate(MISTAKES_KEPT);
        }
    }
}
