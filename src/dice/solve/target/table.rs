//! The best chance of gaining a number of points, for every state and every total so far.
//!
//! The kernel's lanes hold sixteen neighbouring totals of one state, in `f32`: scoring shifts them
//! all alike, so each outcome is one load. A state stores only the totals that it can have and at
//! which the target is neither certain nor out of reach.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rayon::prelude::*;

use crate::base::job::{self, JobError, MemoryLimit, Progress};
use crate::dice::rules::Points;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::Lanes;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::reach::Reach;
use crate::dice::solve::space::{Ending, Node, Space, Strip};

const WIDTH: usize = 16;
const STATES_PER_TASK: usize = 256;
/// Smaller chances are stored as 0, before they become slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-25;

/// Where a state's chances are: `WIDTH` zeros, then `vectors` vectors, then `WIDTH` ones.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    store: u32,
    offset: u32,
    /// The points gained so far in the first lane after the zeros.
    first: Points,
    vectors: u32,
}

impl Window {
    fn new(reach: Reach, goal: Points) -> Self {
        let first = reach.gained.least.max(goal.saturating_sub(reach.remaining.most));
        let end = (reach.gained.most + 1).min(goal.saturating_sub(reach.remaining.least));
        Self { first, vectors: end.saturating_sub(first).div_ceil(WIDTH as u32), ..Self::default() }
    }

    fn floats(&self) -> usize {
        (self.vectors as usize + 2) * WIDTH
    }
}

#[derive(Debug)]
pub struct TargetTable {
    /// By state.
    windows: Vec<Window>,
    stores: Vec<Vec<f32>>,
}

impl TargetTable {
    /// Refuses a table over the limit, and otherwise counts its steps.
    pub fn admit(
        space: &Space,
        goal: Points,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<(), JobError> {
        let layer =
            |turns| Self::floats(space, &space.layer(turns), goal) * space.saved_counts(turns);
        let floats: usize = (0..=space.turns()).into_par_iter().map(layer).sum();
        // The solver for expected score, which breaks ties, has a value for each state too.
        limit.admit(
            (floats * size_of::<f32>() + space.len() * (size_of::<Window>() + size_of::<f64>()))
                as u64,
        )?;
        progress.plan(floats as u64 / 2);
        Ok(())
    }

    /// For each number of saved rolls.
    fn floats(space: &Space, strips: &[Strip], goal: Points) -> usize {
        let reaches = strips.iter().flat_map(|strip| space.reaches(strip));
        reaches.map(|reach| Window::new(reach, goal).floats()).sum()
    }

    /// The chances of gaining `goal` points from the start of the solver's space.
    pub fn new(solver: &Solver, goal: Points, progress: &Progress) -> Result<Self, JobError> {
        let space = &solver.space;
        let mut table = Self { windows: job::allocate(space.len())?, stores: Vec::new() };
        for turns in (0..=space.turns()).rev() {
            let layer = space.layer(turns);
            let solve = |strips: &[Strip]| {
                dispatch!(solver.level, simd => {
                    table.solve_strips(simd, space, strips, turns, goal, progress)
                })
            };
            let solved =
                Space::pieces(&layer, STATES_PER_TASK).map(solve).collect::<Result<Vec<_>, _>>()?;
            for (store, windows) in solved {
                for (index, window) in windows {
                    table.windows[index] = Window { store: table.stores.len() as u32, ..window };
                }
                table.stores.push(store);
            }
        }
        Ok(table)
    }

    #[inline(always)]
    #[expect(clippy::type_complexity)]
    fn solve_strips<S: Simd>(
        &self,
        simd: S,
        space: &Space,
        strips: &[Strip],
        turns: usize,
        goal: Points,
        progress: &Progress,
    ) -> Result<(Vec<f32>, Vec<(usize, Window)>), JobError> {
        let saved_counts = space.saved_counts(turns);
        let mut store: Vec<f32> = job::allocate(Self::floats(space, strips, goal) * saved_counts)?;
        let mut windows = Vec::new();
        let zero = f32x16::splat(simd, 0.0);
        let mut kernel = Kernel::new(space.rules.dice(), zero);
        let mut offset = 0;
        for (node, reach) in strips.iter().flat_map(|s| space.nodes(s).zip(space.reaches(s))) {
            let window = Window::new(reach, goal);
            let (floats, padded) = (window.floats() * saved_counts, window.vectors as usize + 2);
            let (vectors, _) = store[offset..][..floats].as_chunks_mut::<WIDTH>();
            for vector in 0..window.vectors as usize {
                let gained = window.first + (vector * WIDTH) as Points;
                let mut chances = Chances::new(
                    self,
                    space,
                    node,
                    gained,
                    #[inline(always)]
                    |chances| f32x16::load_array_ref(simd, chances),
                );
                kernel.solve_turns(
                    &mut chances,
                    saved_counts,
                    #[inline(always)]
                    |saved, chances| {
                        let stored = &mut vectors[usize::from(saved) * padded + vector + 1];
                        chances.simd_lt(NEGLIGIBLE).select(zero, chances).store_array(stored);
                    },
                );
            }
            for saved in 0..saved_counts {
                vectors[(saved + 1) * padded - 1] = [1.0; WIDTH];
                windows.push((
                    node.index as usize + saved,
                    Window { offset: offset as u32, ..window },
                ));
                offset += window.floats();
            }
            progress.advance(floats as u64 / 2)?;
        }
        Ok((store, windows))
    }

    /// The chances of a state for `gained` points so far and the totals just above.
    #[inline(always)]
    pub fn chances(&self, index: u32, gained: Points) -> &[f32; WIDTH] {
        let window = &self.windows[index as usize];
        let lane = (gained as usize + WIDTH)
            .saturating_sub(window.first as usize)
            .min(window.floats() - WIDTH);
        let store = &self.stores[window.store as usize];
        store[window.offset as usize + lane..].first_chunk().expect("windows are padded")
    }
}

/// The objective of reaching the target, for one state at `gained` points and the totals above.
pub struct Chances<'a, Load> {
    table: &'a TargetTable,
    space: &'a Space,
    node: [Node; 1],
    gained: Points,
    saved_rolls: u8,
    /// Takes the lanes that are wanted.
    load: Load,
}

impl<'a, V, Load: Fn(&[f32; WIDTH]) -> V> Chances<'a, Load> {
    #[inline(always)]
    pub fn new(
        table: &'a TargetTable,
        space: &'a Space,
        node: Node,
        gained: Points,
        load: Load,
    ) -> Self {
        Self { table, space, node: [node], gained, saved_rolls: 0, load }
    }
}

impl<V: Lanes, Load: Fn(&[f32; WIDTH]) -> V> Objective<V> for Chances<'_, Load> {
    #[inline(always)]
    fn space(&self) -> &Space {
        self.space
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.node
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        self.saved_rolls = saved_rolls;
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        let [node] = &self.node;
        if !self.space.successor(node, outcome).is_possible() {
            return (self.load)(&[0.0; WIDTH]);
        }
        let ending = Ending { outcome, roll_bonus, saved_rolls: self.saved_rolls };
        let (index, gain) = self.space.after(node, ending);
        (self.load)(self.table.chances(index, self.gained + gain))
    }
}
