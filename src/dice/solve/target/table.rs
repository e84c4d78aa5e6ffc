//! The best chance of gaining a number of points, for every state and every total so far.
//!
//! The kernel's lanes hold sixteen neighbouring totals of one state, in `f32`: scoring shifts them
//! all alike, so each outcome is one load. A state stores only the totals that it can have and at
//! which the target is neither certain nor out of reach.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rayon::prelude::*;

use super::chances::Chances;
use super::draft::Draft;
use crate::base::job::{self, JobError, MemoryLimit, Progress};
use crate::dice::rules::Points;
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::space::reach::Reach;
use crate::dice::solve::space::{Space, Strip};

pub const WIDTH: usize = 16;
const STATES_PER_TASK: usize = 256;

/// Where a state's chances are: `WIDTH` zeros, then `len` chances, then `WIDTH` ones.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    store: u32,
    offset: u32,
    /// The points gained so far in the first lane after the zeros.
    first: Points,
    len: u32,
}

impl Window {
    fn new(reach: Reach, goal: Points) -> Self {
        // A goal out of all reach stays so, and the totals fit in an `i32`.
        let goal = goal.min(Points::MAX / 4);
        let first = reach.gained.least.max(goal.saturating_sub(reach.remaining.most));
        let end = (reach.gained.most + 1).min(goal.saturating_sub(reach.remaining.least));
        Self { first, len: end.saturating_sub(first), ..Self::default() }
    }

    fn floats(&self) -> usize {
        self.len as usize + 2 * WIDTH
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
        let mut store = Vec::new();
        job::reserve(&mut store, Self::floats(space, strips, goal) * saved_counts)?;
        let mut windows = Vec::new();
        let mut kernel = Kernel::new(space.rules.dice(), f32x16::splat(simd, 0.0));
        let [mut draft, mut before] = [(); 2].map(|()| {
            let objective = Chances::new(
                self,
                space,
                space.first_node(),
                0,
                #[inline(always)]
                move |chances| f32x16::load_array_ref(simd, chances),
            );
            Draft::new(objective, saved_counts)
        });
        for (node, reach) in strips.iter().flat_map(|s| space.nodes(s).zip(space.reaches(s))) {
            let window = Window::new(reach, goal);
            draft.solve(
                &mut kernel,
                (node, reach),
                window.first..window.first + window.len,
                &mut before,
            );
            for (index, chances) in (node.index as usize..).zip(draft.chances()) {
                let (offset, len) = (store.len() as u32, chances.len() as u32);
                windows.push((index, Window { offset, len, ..window }));
                store.extend([0.0; WIDTH]);
                store.extend(chances);
                store.extend([1.0; WIDTH]);
            }
            mem::swap(&mut draft, &mut before);
            progress.advance((window.floats() * saved_counts) as u64 / 2)?;
        }
        store.shrink_to_fit();
        Ok((store, windows))
    }

    #[inline(always)]
    pub fn curve(&self, index: u32) -> Curve<'_> {
        let window = &self.windows[index as usize];
        let floats = &self.stores[window.store as usize][window.offset as usize..];
        Curve { floats: &floats[..window.floats()], shift: WIDTH as i32 - window.first as i32 }
    }

    /// The chances of a state for `gained` points so far and the totals just above.
    #[inline(always)]
    pub fn chances(&self, index: u32, gained: Points) -> &[f32; WIDTH] {
        self.curve(index).at(gained)
    }
}

/// A window's chances, padding included.
#[derive(Clone, Copy)]
pub struct Curve<'a> {
    floats: &'a [f32],
    /// What to add to the points gained for their place.
    pub shift: i32,
}

impl<'a> Curve<'a> {
    pub const HOPELESS: Self = Self { floats: &[0.0; WIDTH], shift: 0 };

    #[inline(always)]
    pub fn at(self, gained: Points) -> &'a [f32; WIDTH] {
        let place = ((gained as i32 + self.shift).max(0) as usize).min(self.floats.len() - WIDTH);
        self.floats[place..].first_chunk().expect("windows are padded")
    }
}
