//! Telling luck from skill, one step of a game at a time.
//!
//! A move changes the expected final total by what it loses, and the dice then change it by their
//! luck. Where a step hides its rolls or choices, the two cannot be told apart, and its change is
//! unseen. So a total is what was expected at the start, plus luck and unseen, less what was lost.

use std::collections::HashSet;

use crate::dice::game::{Event, Game, Move, Position, Step, Turn};
use crate::dice::solve::{Decision, OutOfScope, Solver};

/// Values this close differ only by rounding.
const TIE: f64 = 1e-9;

/// One step of a game, judged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    pub decision: Option<Decision>,
    pub luck: f64,
    /// The rest of the change, if some of the step was not seen.
    pub unseen: Option<f64>,
    /// The expected final total once the step is over.
    pub expected_score: f64,
}

impl Solver {
    /// A verdict on each step of a game under this solver's rules.
    pub fn review(&self, game: &Game) -> Result<Vec<Verdict>, OutOfScope> {
        let seen = seen(game.history());
        let questions = (game.history().iter().zip(&seen)).flat_map(|(step, &seen)| {
            [(step.before, seen), (step.after(self.rules()), Seen::Nothing)]
        });
        let answers = self.answers(&questions.collect::<Vec<_>>())?;
        let judge = |(&[(before, decision), (after, _)], seen): (&[Answer; 2], Seen)| {
            let change = after - before + decision.map_or(0.0, |decision| decision.loss);
            let (luck, unseen) = match seen {
                Seen::Move(Move::Keep(_)) => (change, None),
                Seen::Move(Move::Score(_)) => (0.0, None),
                Seen::Box(_) | Seen::Nothing => (0.0, Some(change)),
            };
            Verdict { decision, luck, unseen, expected_score: after }
        };
        Ok(answers.as_chunks().0.iter().zip(seen).map(judge).collect())
    }

    /// Solves the turns of several positions at once, and each turn only once.
    fn answers(&self, questions: &[(Position, Seen)]) -> Result<Vec<Answer>, OutOfScope> {
        let (mut answers, mut in_turns) = (vec![(0.0, None); questions.len()], Vec::new());
        for (place, (position, _)) in questions.iter().enumerate() {
            self.check(position.card().state())?;
            match position.roll() {
                Some(_) => in_turns.push((place, position.turn())),
                None => answers[place].0 = self.value(position),
            }
        }
        self.plan_each(
            &in_turns,
            |(_, turn)| turn.state,
            |&(place, turn), plans, lane| {
                let ((position, seen), Turn { roll, rolls_left, .. }) = (&questions[place], turn);
                let value = |chosen| plans.value(lane, roll, rolls_left, chosen);
                let (best, decision) = match *seen {
                    Seen::Move(played) => {
                        let decision = plans.judge(lane, roll, rolls_left, played);
                        (decision.best, Some(decision))
                    }
                    Seen::Box(played) => {
                        let boxes = turn.boxes(self.rules()).iter().map(Move::Score);
                        let best = boxes.fold(played, |best, other| {
                            if value(other) > value(best) + TIE { other } else { best }
                        });
                        let decision = Decision { played, best, loss: value(best) - value(played) };
                        (plans.best(lane, roll, rolls_left), Some(decision))
                    }
                    Seen::Nothing => (plans.best(lane, roll, rolls_left), None),
                };
                answers[place] = (f64::from(position.card().total()) + value(best), decision);
            },
        );
        Ok(answers)
    }
}

/// A position's expected final total, and the decision made in it.
type Answer = (f64, Option<Decision>);

/// How much of a choice a step shows.
#[derive(Clone, Copy)]
enum Seen {
    Move(Move),
    /// The box for some final dice, but not the choice to stop rolling.
    Box(Move),
    Nothing,
}

fn seen(history: &[Step]) -> Vec<Seen> {
    let mut seen = vec![Seen::Nothing; history.len()];
    // A box that was corrected later was a slip of the pen.
    let mut corrected = HashSet::new();
    for (place, step) in history.iter().enumerate().rev() {
        if let Event::Correction(correction) = step.event {
            corrected
                .extend([correction.from, correction.to].map(|id| (step.player, Move::Score(id))));
            continue;
        }
        let mut earlier = history[..place].iter().rev().map(|step| step.event);
        let last = earlier.find(|event| !matches!(event, Event::Correction(_)));
        let is_final = matches!(last, Some(Event::FinalDice { rolls_left: 1.., .. }));
        seen[place] = match step.played() {
            Some(played) if corrected.contains(&(step.player, played)) => Seen::Nothing,
            Some(played @ Move::Score(_)) if is_final => Seen::Box(played),
            played => played.map_or(Seen::Nothing, Seen::Move),
        };
    }
    seen
}
