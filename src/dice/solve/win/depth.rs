//! How much the estimates may know. It follows from the rules, the memory limit and the number of
//! players, so that the first answer is quick and no answer depends on the clock.

use std::sync::Arc;

use super::curve::{self, Curve};
use crate::base::job::MemoryLimit;
use crate::dice::rules::{Rules, State};
use crate::dice::solve::Solver;
use crate::dice::solve::space::Space;

/// Larger games go without [`Risks`](super::risk::Risks), which would double a long wait.
const MOST_STATES_FOR_RISKS: usize = 4_000_000;
/// No card with more boxes left gets a curve, so that two players' take under a second.
const MOST_BOXES: usize = 8;
/// Bounds on all the curves of a game, which a long match comes to need.
const MOST_CURVES: usize = 500_000;
const MOST_BYTES: u64 = 300_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Depth {
    /// How many states the whole game has, if they can be numbered.
    pub states: Option<usize>,
    pub has_risks: bool,
    /// The mover's cards with up to so many boxes left have a [`Curve`].
    pub movers_boxes: usize,
    /// The same for the others' cards.
    pub others_boxes: usize,
}

impl Depth {
    /// For two players.
    pub fn new(rules: Arc<Rules>, limit: MemoryLimit) -> Self {
        let Ok(space) = Space::new(rules, State::default(), limit) else { return Self::default() };
        let (mut curves, mut bytes) = (0, 0);
        let affords = |&boxes: &usize| {
            let (turns, spacing) = (space.turns() - boxes, curve::spacing(boxes) as usize);
            space.layer(turns).iter().flat_map(|strip| space.reaches(strip)).all(|reach| {
                let each =
                    size_of::<Curve>() + reach.remaining.width() / spacing * size_of::<f32>();
                curves += space.saved_counts(turns);
                bytes += (each * space.saved_counts(turns)) as u64;
                curves <= MOST_CURVES && bytes <= MOST_BYTES.min(limit.0 / 2)
            })
        };
        let boxes = (1..=space.turns().min(MOST_BOXES)).take_while(affords).count();
        let has_room = limit.admit(4 * Solver::memory(&space)).is_ok();
        Self {
            states: Some(space.len()),
            has_risks: space.len() <= MOST_STATES_FOR_RISKS && has_room,
            movers_boxes: boxes,
            others_boxes: boxes,
        }
    }

    /// Each box less halves the work for a player, so a larger table takes little longer.
    pub fn for_players(self, players: usize) -> Self {
        let fewer = players.max(2).next_power_of_two().ilog2() as usize - 1;
        Self {
            movers_boxes: self.movers_boxes.min(MOST_BOXES - fewer.min(2)),
            others_boxes: self.others_boxes.min(MOST_BOXES.saturating_sub(fewer).max(2)),
            ..self
        }
    }

    /// The bytes of a book with so many states, without its curves.
    pub fn bytes(self, states: usize) -> u64 {
        (states * size_of::<f64>() * if self.has_risks { 2 } else { 1 }) as u64
    }
}
