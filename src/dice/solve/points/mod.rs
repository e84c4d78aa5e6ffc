//! The expected score of every state under optimal play, worked out from the last turn backward.

pub mod advice;
pub mod endings;
pub mod plan;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use rayon::prelude::*;

use crate::base::job::{self, JobError, MemoryLimit, Progress};
use crate::dice::rules::{Rules, RulesSpec, State};
use crate::dice::solve::kernel::Turn;
use crate::dice::solve::kernel::lanes::LANES;
use crate::dice::solve::kernel::simd;
use crate::dice::solve::points::endings::{Endings, batch};
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// Enough to dwarf a task's set-up, and few enough to share a small layer among threads.
const STATES_PER_TASK: usize = 1024;

/// A solved game.
#[derive(Debug)]
pub struct Solver {
    pub(in crate::dice) rules: Arc<Rules>,
    pub(in crate::dice) space: Space,
    pub(in crate::dice) level: Level,
    /// The bits of the points still to come from each state. Atomic only so that threads can fill
    /// in one layer while they read the next.
    values: Vec<AtomicU64>,
}

impl Solver {
    /// Solves the whole game, on the threads of the current rayon pool.
    pub fn new(
        rules: Arc<Rules>,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        let space = Space::new(&rules, State::default());
        limit.admit((space.len() * size_of::<f64>()) as u64)?;
        Self::solve(rules, space, simd::level()?, progress)
    }

    /// A solver to which later turns and the upper bonus are worth nothing, so that it plays each
    /// turn for that turn's points. It needs no solving.
    pub fn greedy(rules: &Rules) -> Self {
        let spec = RulesSpec { upper_bonus: None, ..rules.spec().clone() };
        let rules = Arc::new(Rules::new(spec).expect("valid rules are valid without their bonus"));
        let space = Space::new(&rules, State::default());
        Self { rules, space, level: Level::new(), values: Vec::new() }
    }

    pub(in crate::dice) fn solve(
        rules: Arc<Rules>,
        space: Space,
        level: Level,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        let solver = Self { values: job::allocate(space.len())?, rules, space, level };
        progress.plan(solver.space.len() as u64);
        for turns in (0..solver.space.turns()).rev() {
            Space::pieces(&solver.space.layer(turns), STATES_PER_TASK).try_for_each(|runs| {
                let mut nodes = Vec::with_capacity(2 * STATES_PER_TASK);
                runs.iter().for_each(|run| nodes.extend(solver.space.nodes(run)));
                dispatch!(level, simd => solver.solve_nodes(simd, &nodes));
                progress.advance(nodes.len() as u64)
            })?;
        }
        Ok(solver)
    }

    #[inline(always)]
    fn solve_nodes<S: Simd>(&self, simd: S, nodes: &[Node]) {
        let zero = f64x8::splat(simd, 0.0);
        let mut turn = Turn::new(self.rules.dice(), zero);
        let mut endings = Endings::new(self, zero);
        for nodes in nodes.chunks(LANES) {
            let batch = batch(nodes);
            endings.load(&batch);
            endings.set_stops(&batch, &mut turn, |worth, _| worth);
            for (node, value) in nodes.iter().zip(turn.solve(self.rules.rolls()).to_array()) {
                self.values[node.index as usize].store(value.to_bits(), Relaxed);
            }
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The expected final total of a whole game.
    pub fn expected_score(&self) -> f64 {
        self.remaining(0)
    }

    /// How many different states there are between turns.
    pub fn states(&self) -> usize {
        self.space.len()
    }

    /// The expected points still to come from the state with this index. Past the table's end,
    /// where a lane whose box is filled may point, there are none.
    #[inline(always)]
    pub(in crate::dice) fn remaining(&self, index: u32) -> f64 {
        self.values.get(index as usize).map_or(0.0, |bits| f64::from_bits(bits.load(Relaxed)))
    }

    /// What follows from an outcome beyond its own points: any upper bonus, and the later turns.
    #[inline(always)]
    pub(in crate::dice) fn future(&self, node: &Node, outcome: &Outcome) -> f64 {
        let step = self.space.step(node, outcome);
        self.remaining(node.index + step.stride) + f64::from(step.upper_bonus)
    }

    /// The place of a state that can follow from the solver's start.
    #[inline]
    pub(in crate::dice) fn node(&self, state: State) -> Node {
        self.space.node(state).expect("every valid card follows from the empty one")
    }
}
