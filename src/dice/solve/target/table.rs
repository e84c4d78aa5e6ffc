//! The best chance of gaining a number of points, for every state and every total so far.
//!
//! The kernel's lanes hold sixteen neighbouring totals of one state, in `f32`: scoring shifts them
//! all alike, so each outcome is one load. A state stores only the totals that it can have and at
//! which the target is neither certain nor out of reach.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rayon::prelude::*;

use crate::base::job::{self, JobError, MemoryLimit, Progress};
use crate::dice::roll::Face;
use crate::dice::rules::Points;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Turn;
use crate::dice::solve::kernel::lanes::Lanes;
use crate::dice::solve::points::endings::best_repeat;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::reach::Reach;
use crate::dice::solve::space::{Node, Run, Space};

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
        let runs = (0..=space.turns()).into_par_iter().flat_map_iter(|turns| space.layer(turns));
        let floats: usize = runs.map(|run| Self::floats(space, &run, goal)).sum();
        // The solver for expected score, which breaks ties, has a value for each state too.
        limit.admit(
            (floats * size_of::<f32>() + space.len() * (size_of::<Window>() + size_of::<f64>()))
                as u64,
        )?;
        progress.plan(floats as u64 / 2);
        Ok(())
    }

    fn floats(space: &Space, run: &Run, goal: Points) -> usize {
        space.reaches(run).map(|reach| Window::new(reach, goal).floats()).sum()
    }

    /// The chances of gaining `goal` points from the start of the solver's space.
    pub fn new(solver: &Solver, goal: Points, progress: &Progress) -> Result<Self, JobError> {
        let space = &solver.space;
        let mut table = Self { windows: job::allocate(space.len())?, stores: Vec::new() };
        for turns in (0..=space.turns()).rev() {
            let layer = space.layer(turns);
            let solve = |runs: &[Run]| dispatch!(solver.level, simd => table.solve_runs(simd, solver, runs, goal, progress));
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
    fn solve_runs<S: Simd>(
        &self,
        simd: S,
        solver: &Solver,
        runs: &[Run],
        goal: Points,
        progress: &Progress,
    ) -> Result<(Vec<f32>, Vec<(usize, Window)>), JobError> {
        let space = &solver.space;
        let mut store: Vec<f32> =
            job::allocate(runs.iter().map(|run| Self::floats(space, run, goal)).sum())?;
        let mut windows = Vec::new();
        let zero = f32x16::splat(simd, 0.0);
        let mut turn = Turn::new(solver.rules.dice(), zero);
        let mut offset = 0;
        for run in runs {
            for (node, reach) in space.nodes(run).zip(space.reaches(run)) {
                let window = Window { offset: offset as u32, ..Window::new(reach, goal) };
                let (vectors, _) = store[offset..][..window.floats()].as_chunks_mut::<WIDTH>();
                for vector in 0..window.vectors as usize {
                    let gained = window.first + (vector * WIDTH) as Points;
                    self.set_stops(
                        solver,
                        &node,
                        gained,
                        &mut turn,
                        #[inline(always)]
                        |chances| f32x16::load_array_ref(simd, chances),
                    );
                    let chances = turn.solve(solver.rules.rolls());
                    chances
                        .simd_lt(NEGLIGIBLE)
                        .select(zero, chances)
                        .store_array(&mut vectors[vector + 1]);
                }
                vectors[window.vectors as usize + 1] = [1.0; WIDTH];
                windows.push((node.index as usize, window));
                offset += window.floats();
                progress.advance(window.floats() as u64 / 2)?;
            }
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

    /// The chances after a turn from `node` ends in `outcome`.
    #[inline(always)]
    pub fn after(
        &self,
        space: &Space,
        node: &Node,
        outcome: &Outcome,
        gained: Points,
    ) -> &[f32; WIDTH] {
        let step = space.step(node, outcome);
        self.chances(node.index + step.stride, gained + outcome.points + step.upper_bonus)
    }

    /// Gives each roll the chance of its best box. `load` takes the lanes that are wanted.
    #[inline(always)]
    pub fn set_stops<V: Lanes>(
        &self,
        solver: &Solver,
        node: &Node,
        gained: Points,
        turn: &mut Turn<V>,
        load: impl Fn(&[f32; WIDTH]) -> V,
    ) {
        let Solver { rules, space, .. } = solver;
        let open = rules.boxes() - node.state.filled;
        turn.set_stops(
            &space.outcomes,
            open,
            #[inline(always)]
            |outcome| load(self.after(space, node, outcome, gained)),
        );
        if rules.repeats_apply(node.state) {
            for face in Face::ALL {
                let row = turn.row(rules.all_alike(face));
                turn[row] = best_repeat(
                    solver,
                    node.state,
                    face,
                    turn[row],
                    #[inline(always)]
                    |outcome, extra_bonus| {
                        load(self.after(space, node, outcome, gained + extra_bonus))
                    },
                );
            }
        }
    }
}
