//! Telling luck from skill, one step of a game at a time.
//!
//! A move changes the expected final total by what it loses, and the dice then change it by their
//! luck. So a finished total is the expected score, plus all luck, less all that was lost.

use crate::dice::game::{Event, Game, Step};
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
    /// A verdict on each move that was seen in a game under this solver's rules.
    pub fn review(&self, game: &Game) -> Vec<Verdict> {
        let judge = |&step: &Step| {
            let (seen, choices) = (step.played()?, self.advise(&step.before));
            let played = choices.iter().find(|choice| choice.chosen == seen);
            let played = *played.expect("a game holds only legal moves");
            let expected_score = match step.event {
                Event::Roll { .. } => self.value(&step.after(self.rules())),
                _ => played.expected_score,
            };
            Some(Verdict { step, best: choices[0], played, expected_score })
        };
        game.history().iter().filter_map(judge).collect()
    }
}
