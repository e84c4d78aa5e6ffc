//! The expected score of every state under optimal play, worked out from the last turn backward.

pub mod advice;
pub mod plan;
mod worths;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4, f64x8};
use rayon::prelude::*;
use worths::Worths;

use super::kernel::lanes::Doubles;
use super::kernel::{Kernel, simd};
use super::space::columns::Columns;
use super::space::{Ending, Node, OutOfScope, Space, Strip};
use crate::base::job::{self, JobError, MemoryLimit, Progress};
use crate::dice::rules::{Rules, RulesSpec, State};

/// Enough to dwarf a task's set-up, and few enough to share a small layer among threads.
const CARDS_PER_TASK: usize = 1024;
/// Threads only read the table, so this many tasks' values are put aside before they go in.
const TASKS_PER_THREAD: usize = 16;

/// A game that is solved from some start. Its methods take only states that it [covers](Self::check).
#[derive(Debug)]
pub struct Solver {
    pub(in crate::dice) space: Space,
    pub(in crate::dice) level: Level,
    /// The points still to come from each state.
    values: Vec<f64>,
}

impl Solver {
    /// Solves the whole game, on the threads of the current rayon pool.
    pub fn new(
        rules: Arc<Rules>,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        Self::from_state(rules, State::default(), limit, progress)
    }

    /// Solves only what can follow from `start`.
    pub fn from_state(
        rules: Arc<Rules>,
        start: State,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        let space = Space::new(rules, start, limit)?;
        limit.admit(Self::memory(&space))?;
        Self::solve(space, simd::level()?, progress)
    }

    /// The bytes that solving a space takes.
    pub(in crate::dice) fn memory(space: &Space) -> u64 {
        (space.len() * size_of::<f64>()) as u64
    }

    /// A solver to which later turns and the upper bonus are worth nothing, so that it plays each
    /// turn for that turn's points. It needs no solving.
    pub fn greedy(rules: &Rules) -> Self {
        let spec = RulesSpec { upper_bonus: Vec::new(), ..rules.spec().clone() };
        let rules = Arc::new(Rules::new(spec).expect("valid rules are valid without their bonus"));
        let space = Space::new(rules, State::default(), MemoryLimit(u64::MAX))
            .expect("without an upper bonus there are few classes");
        Self { space, level: Level::new(), values: Vec::new() }
    }

    pub(in crate::dice) fn solve(
        space: Space,
        level: Level,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        let mut solver = Self { values: job::allocate(space.len())?, space, level };
        let columns = Columns::new(&solver.space);
        progress.plan(solver.space.len() as u64);
        for turns in (0..solver.space.turns()).rev() {
            solver.solve_layer(turns, columns.as_ref(), progress)?;
        }
        Ok(solver)
    }

    fn solve_layer(
        &mut self,
        turns: usize,
        columns: Option<&Columns>,
        progress: &Progress,
    ) -> Result<(), JobError> {
        let (layer, saved_counts) = (self.space.layer(turns), self.space.saved_counts(turns));
        let per_task = Space::strips_for(&layer, CARDS_PER_TASK / saved_counts);
        for wave in layer.chunks(per_task * TASKS_PER_THREAD * rayon::current_num_threads()) {
            let solve = |strips: &[Strip]| {
                let mut nodes = Vec::with_capacity(strips.iter().map(Strip::len).sum());
                strips.iter().for_each(|strip| nodes.extend(self.space.nodes(strip)));
                let values = dispatch!(self.level, simd => self.solve_nodes(simd, &nodes, columns, saved_counts));
                progress.advance(values.len() as u64).map(|()| values)
            };
            let solved = wave.par_chunks(per_task).map(solve).collect::<Result<Vec<_>, _>>()?;
            for (strips, values) in wave.chunks(per_task).zip(&solved) {
                let mut values = &values[..];
                for Range { start, end } in strips.iter().map(|s| self.space.indices(s, turns)) {
                    let own;
                    (own, values) = values.split_at((end - start) as usize);
                    self.values[start as usize..end as usize].copy_from_slice(own);
                }
            }
        }
        Ok(())
    }

    /// The values of the states of these cards, in order.
    #[inline(always)]
    fn solve_nodes<S: Simd>(
        &self,
        simd: S,
        nodes: &[Node],
        columns: Option<&Columns>,
        saved_counts: usize,
    ) -> Vec<f64> {
        // Eight lanes of narrower registers would spill out of them, and fill a laptop's first cache.
        if const { S::f64s::LEN >= 8 } {
            self.solve_batches::<_, 8>(f64x8::splat(simd, 0.0), nodes, columns, saved_counts)
        } else {
            self.solve_batches::<_, 4>(f64x4::splat(simd, 0.0), nodes, columns, saved_counts)
        }
    }

    #[inline(always)]
    fn solve_batches<V: Doubles, const N: usize>(
        &self,
        zero: V,
        nodes: &[Node],
        columns: Option<&Columns>,
        saved_counts: usize,
    ) -> Vec<f64> {
        let mut kernel = Kernel::new(self.rules().dice(), zero);
        let mut worths = Worths::<_, N>::new(self, zero);
        worths.columns = columns;
        let mut solved = vec![0.0; nodes.len().next_multiple_of(N) * saved_counts];
        for (nodes, solved) in nodes.chunks(N).zip(solved.chunks_exact_mut(N * saved_counts)) {
            worths.load(nodes);
            kernel.solve_turns(
                &mut worths,
                saved_counts,
                #[inline(always)]
                |saved, values| {
                    for lane in 0..N {
                        solved[lane * saved_counts + usize::from(saved)] = values.lane(lane);
                    }
                },
            );
        }
        solved.truncate(nodes.len() * saved_counts);
        solved
    }

    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.space.rules
    }

    /// The state that the solver started from.
    pub fn start(&self) -> State {
        self.space.first_node().state
    }

    /// Whether `state` can follow from the start.
    #[inline]
    pub fn check(&self, state: State) -> Result<(), OutOfScope> {
        self.space.node(state).map(drop)
    }

    /// The expected points still to come from the start: for a whole game, the final total.
    pub fn expected_score(&self) -> f64 {
        self.remaining(self.space.first_node().index)
    }

    /// How many different states there are between turns.
    pub fn states(&self) -> usize {
        self.space.len()
    }

    /// The expected points still to come from the state with this index. A lane with fewer
    /// rolls than its neighbours may point past the table's end, and reads its last value.
    #[inline(always)]
    pub(in crate::dice) fn remaining(&self, index: u32) -> f64 {
        self.remaining_with(0)(index)
    }

    /// [`Solver::remaining`] for indices without their saved rolls.
    #[inline(always)]
    fn remaining_with(&self, saved_rolls: u8) -> impl Fn(u32) -> f64 {
        let values = self.values.get(saved_rolls.into()..).filter(|values| !values.is_empty());
        let values = values.unwrap_or(&[0.0]);
        #[inline(always)]
        |index| values[(index as usize).min(values.len() - 1)]
    }

    /// The expected points still to come when a turn from `node` is about to have this ending.
    /// The sums are those of [`Worths`], to the bit.
    #[inline]
    pub(super) fn worth(&self, node: &Node, ending: Ending<'_>) -> f64 {
        let next = self.space.successor(node, ending.outcome);
        let future =
            self.remaining(next.index + u32::from(ending.saved_rolls)) + f64::from(next.bonus);
        future + f64::from(ending.outcome.points) + f64::from(ending.roll_bonus)
    }

    #[inline]
    pub(in crate::dice) fn node(&self, state: State) -> Node {
        self.space.node(state).expect("callers check that the solver covers the state")
    }
}
