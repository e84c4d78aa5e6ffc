//! The kinds of mistake, and how much each cost the players of a game.

use crate::dice::game::{Game, Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::Rules;
use crate::dice::solve::{Decision, OutOfScope, Solver};

/// What is wrong with the move `played` where `best` is better, in a player's words.
pub fn kind_of_mistake(
    rules: &Rules,
    position: &Position,
    played: Move,
    best: Move,
) -> &'static str {
    let is_zero = |id| position.check_score(rules, id).is_ok_and(|entry| entry.points == 0);
    let is_run = |keep: Combo| keep.size() > 1 && keep.counts().iter().all(|&n| n < 2);
    match (played, best) {
        (Move::Score(_), Move::Keep(_)) => "stopping too early",
        (Move::Keep(_), Move::Score(_)) => "rolling on instead of scoring",
        (Move::Score(played), Move::Score(best)) => match (is_zero(played), is_zero(best)) {
            (true, true) => "crossing out the wrong box",
            (true, false) => "crossing out a box instead of scoring",
            (false, true) => "spending a box instead of crossing one out",
            (false, false) => "scoring in the wrong box",
        },
        (Move::Keep(played), Move::Keep(best)) => match (is_run(played), is_run(best)) {
            _ if played.contains(best) => "keeping too many dice",
            _ if best.contains(played) => "keeping too few dice",
            (true, false) => "going for a run instead of matching dice",
            (false, true) => "matching dice instead of going for a run",
            _ => "keeping the wrong dice",
        },
    }
}

/// A player's mistakes of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Habit {
    pub kind: &'static str,
    pub count: usize,
    pub lost: f64,
    pub worst: (Position, Decision),
}

/// One player's review, summed.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub luck: f64,
    pub unseen: f64,
    pub decisions: usize,
    pub habits: Vec<Habit>,
}

impl Tally {
    fn add(&mut self, rules: &Rules, position: &Position, decision: Decision) {
        self.decisions += 1;
        if decision.loss == 0.0 {
            return;
        }
        let kind = kind_of_mistake(rules, position, decision.played, decision.best);
        let (lost, worst) = (decision.loss, (*position, decision));
        match self.habits.iter_mut().find(|habit| habit.kind == kind) {
            None => self.habits.push(Habit { kind, count: 1, lost, worst }),
            Some(habit) => {
                (habit.count, habit.lost) = (habit.count + 1, habit.lost + lost);
                if lost > habit.worst.1.loss {
                    habit.worst = worst;
                }
            }
        }
    }
}

impl Solver {
    /// A tally for each seat.
    pub fn tallies(&self, game: &Game) -> Result<Vec<Tally>, OutOfScope> {
        let mut tallies = vec![Tally::default(); game.players().len()];
        for (step, verdict) in game.history().iter().zip(self.review(game)?) {
            let tally = &mut tallies[step.player];
            tally.luck += verdict.luck;
            tally.unseen += verdict.unseen.unwrap_or(0.0);
            if let Some(decision) = verdict.decision {
                tally.add(self.rules(), &step.before, decision);
            }
        }
        Ok(tallies)
    }
}
