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
use crate::dice::solve::space::{Node, Space, Strip};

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
        // A goal out of all reach stays so, and the totals fit in an `i32`.
        let goal = goal.min(Points::MAX / 4);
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
        let mut store = Vec::new();
        job::reserve(&mut store, Self::floats(space, strips, goal) * saved_counts)?;
        let mut windows = Vec::new();
        let zero = f32x16::splat(simd, 0.0);
        let mut kernel = Kernel::new(space.rules.dice(), zero);
        let mut chances = Chances::new(
            self,
            space,
            space.first_node(),
            0,
            #[inline(always)]
            |chances| f32x16::load_array_ref(simd, chances),
        );
        // By saved rolls: the vectors of one card.
        let mut found = vec![Vec::new(); saved_counts];
        for (node, reach) in strips.iter().flat_map(|s| space.nodes(s).zip(space.reaches(s))) {
            let window = Window::new(reach, goal);
            chances.set_node(node);
            for vector in 0..window.vectors {
                chances.gained = window.first + vector * WIDTH as Points;
                kernel.solve_turns(
                    &mut chances,
                    saved_counts,
                    #[inline(always)]
                    |saved, chances| {
                        let chances = chances.simd_lt(NEGLIGIBLE).select(zero, chances);
                        found[usize::from(saved)].push(chances.to_array());
                    },
                );
                // More points or more rolls can be no less certain.
                if found[0][vector as usize][WIDTH - 1] >= 1.0 {
                    break;
                }
            }
            for (index, vectors) in (node.index as usize..).zip(&mut found) {
                let (offset, count) = (store.len() as u32, vectors.len() as u32);
                windows.push((index, Window { offset, vectors: count, ..window }));
                store.extend([0.0; WIDTH]);
                store.extend(vectors.as_flattened());
                store.extend([1.0; WIDTH]);
                vectors.clear();
            }
            progress.advance((window.floats() * saved_counts) as u64 / 2)?;
        }
        store.shrink_to_fit();
        Ok((store, windows))
    }

    #[inline(always)]
    fn curve(&self, index: u32) -> Curve<'_> {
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
struct Curve<'a> {
    floats: &'a [f32],
    /// What to add to the points gained for their place.
    shift: i32,
}

impl<'a> Curve<'a> {
    const HOPELESS: Self = Self { floats: &[0.0; WIDTH], shift: 0 };

    #[inline(always)]
    fn at(self, gained: Points) -> &'a [f32; WIDTH] {
        let place = ((gained as i32 + self.shift).max(0) as usize).min(self.floats.len() - WIDTH);
        self.floats[place..].first_chunk().expect("windows are padded")
    }
}

/// The objective of reaching the target, for one state at `gained` points and the totals above.
pub struct Chances<'a, Load> {
    table: &'a TargetTable,
    space: &'a Space,
    node: [Node; 1],
    gained: Points,
    /// By [`Outcome::column`]: the next state's chances, after any bonus on the way.
    curves: Vec<Curve<'a>>,
    /// The saved rolls for which `curves` hold, if any.
    saved_rolls: Option<u8>,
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
        let curves = vec![Curve::HOPELESS; space.outcomes.columns()];
        Self { table, space, node: [node], gained, curves, saved_rolls: None, load }
    }

    #[inline(always)]
    fn set_node(&mut self, node: Node) {
        (self.node, self.saved_rolls) = ([node], None);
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
        if self.saved_rolls.replace(saved_rolls) == Some(saved_rolls) {
            return;
        }
        self.space.visit_successors(&self.node, |column, [next]| {
            let curve = &mut self.curves[column];
            *curve = Curve::HOPELESS;
            if next.is_possible() {
                *curve = self.table.curve(next.index + u32::from(saved_rolls));
                curve.shift += next.bonus;
            }
        });
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        (self.load)(self.curves[outcome.column].at(self.gained + outcome.points + roll_bonus))
    }
}
