//! Telling luck from skill, one step of a game at a time.
//!
//! A move changes the expected final total by what it loses, and the dice then change it by their
//! luck. So a finished total is the expected score, plus all luck, less all that was lost.

use crate::dice::game::{Action, Game, Step};
use crate::dice::solve::Choice;
use crate::dice::solve::Solver;

/// One step of a game, judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub step: Step,
    pub best: Choice,
    pub played: Choice,
    /// The expected final total once the step is over.
    pub expected_score: f64,
}

impl Verdict {
    /// What the dice added to the expected final total; 0 when a box was filled.
    pub fn luck(&self) -> f64 {
        self.expected_score - self.played.expected_score
    }
}

impl Solver {
    /// A verdict on each step of a game under this solver's rules.
    pub fn review(&self, game: &Game) -> Vec<Verdict> {
        let judge = |&step: &Step| {
            let choices = self.advise(&step.before);
            let played = choices.iter().find(|choice| choice.chosen == step.played());
            let played = *played.expect("a game holds only legal moves");
            Verdict { step, best: choices[0], played, expected_score: played.expected_score }
        };
        let mut verdicts: Vec<_> = game.history().iter().map(judge).collect();
        // After a roll comes the same player's next decision, whose value is known by now.
        for place in 0..verdicts.len() {
            if let Action::Roll { .. } = verdicts[place].step.action {
                verdicts[place].expected_score = match verdicts.get(place + 1) {
                    Some(next) => next.best.expected_score,
                    None => self.value(game.position()),
                };
            }
        }
        verdicts
    }
}
