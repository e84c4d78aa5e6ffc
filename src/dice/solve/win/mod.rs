//! Playing for the largest share of the win: 1 for winning alone, and 1/k for a tie of k.
//!
//! A *table* is the mover's standing and then the others' in order of play. Play goes round it,
//! skipping full cards. When the rest of the game is small, it is solved as an [`endgame`], right
//! to about 1e-6: a [`duel`] of two players or a [`crowd`] of more. Before that an [`estimate`]
//! judges each player by their own [`book`]. Either values the ways to end the mover's turn, from
//! which a [`plan`] finds the moves.
//!
//! An answer depends only on the rules, the table and the memory limit.

mod book;
mod course;
mod crowd;
mod curve;
mod depth;
mod duel;
mod endgame;
mod estimate;
mod lanes;
mod plan;
mod risk;
mod shape;
mod shelf;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use book::{Book, Player};
use depth::Depth;
use endgame::{Budget, Endgame, Unsolved};
use estimate::Estimate;
use plan::Judge;
pub use plan::{Showing, TurnPlan};
use shelf::Shelf;

use super::Solver;
use super::kernel::simd;
use super::space::Space;
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::Standing;
use crate::dice::rules::{Rules, State};

/// An exact solution is *quick* if it takes no more turns of the kernel than this.
const QUICK: f64 = 200_000.0;
/// How many bytes of quick solutions are kept.
const KEPT: u64 = 100_000_000;

/// Why a table has no plan yet.
enum Obstacle {
    /// Something has to be solved, and the caller gave no [`Progress`] for that.
    Unsolved,
    Job(JobError),
}

impl From<JobError> for Obstacle {
    fn from(error: JobError) -> Self {
        Self::Job(error)
    }
}

#[derive(Debug)]
pub struct WinSolver {
    rules: Arc<Rules>,
    exact: Option<bool>,
    limit: MemoryLimit,
    depth: Depth,
    given: Option<Arc<Solver>>,
    whole: OnceLock<Arc<Book>>,
    /// Books that start later, which are made until they have cost as much as the whole one.
    parts: Shelf<Book>,
    states_in_parts: AtomicU64,
    endgames: Shelf<Endgame>,
}

impl WinSolver {
    /// The limit that users get with `exact`, which all of two-player Yacht is within.
    pub const EXACT_LIMIT: MemoryLimit = MemoryLimit(4_000_000_000);

    /// With `exact` of `None`, tables are solved exactly when that is quick. Nothing is solved yet.
    pub fn new(rules: Arc<Rules>, exact: Option<bool>, limit: MemoryLimit) -> Self {
        Self {
            depth: Depth::new(rules.clone(), limit),
            rules,
            exact,
            limit,
            given: None,
            whole: OnceLock::new(),
            parts: Shelf::new(),
            states_in_parts: AtomicU64::new(0),
            endgames: Shelf::new(),
        }
    }

    /// Saves solving the same rules for points again.
    pub fn with_solver(self, solver: Arc<Solver>) -> Self {
        Self { given: Some(solver), ..self }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn exact(&self) -> Option<bool> {
        self.exact
    }

    pub fn limit(&self) -> MemoryLimit {
        self.limit
    }

    /// Plans the next turn at a table of one or more, solving what it needs on the current pool.
    pub fn prepare(&self, table: &[Standing], progress: &Progress) -> Result<TurnPlan, JobError> {
        self.plan(table, Some(progress)).map_err(|obstacle| match obstacle {
            Obstacle::Job(error) => error,
            Obstacle::Unsolved => JobError::Stopped,
        })
    }

    /// [`WinSolver::prepare`], with nobody watching.
    pub fn plan_turn(&self, table: &[Standing]) -> Result<TurnPlan, JobError> {
        self.prepare(table, &Progress::default())
    }

    /// [`WinSolver::prepare`], if that needs no pool of threads.
    pub fn ready(&self, table: &[Standing]) -> Option<TurnPlan> {
        self.plan(table, None).ok()
    }

    fn plan(&self, table: &[Standing], progress: Option<&Progress>) -> Result<TurnPlan, Obstacle> {
        let mover = table.iter().position(|each| each.state.filled != self.rules.boxes());
        let (full, playing) = table.split_at(mover.unwrap_or(0));
        let table = [playing, full].concat();
        let is_contest = mover.is_some() && table.len() > 1;
        let budget = self.budget();
        let tries =
            is_contest && self.exact != Some(false) && budget.may_cover(&self.rules, &table);
        let insists = is_contest && self.exact == Some(true);
        let refusal = Err(JobError::NotExact(self.limit.0).into());
        if insists && !tries {
            return refusal;
        }
        let players = self.players(&table, progress)?;
        let exact = if tries { self.endgame(&table, &players, progress)? } else { None };
        let judge = match exact {
            Some(exact) => exact,
            None if insists => return refusal,
            None if mover.is_none() => Judge::Over,
            None => {
                let depth = self.depth.for_players(players.len());
                Judge::Estimate(Estimate::new(&players, depth), depth)
            }
        };
        Ok(TurnPlan::new(players, full.len(), judge))
    }

    fn budget(&self) -> Budget {
        let turns = if self.exact == Some(true) { f64::INFINITY } else { QUICK };
        Budget { turns, bytes: self.limit.0 as f64 }
    }

    /// The exact judge of a table, if it is within the budget.
    fn endgame(
        &self,
        table: &[Standing],
        players: &[Player],
        progress: Option<&Progress>,
    ) -> Result<Option<Judge>, Obstacle> {
        let judge =
            |endgame: &Arc<Endgame>| Some(Judge::Exact(endgame.clone(), endgame.find(table)?));
        if let Some(judge) = self.endgames.find(judge) {
            return Ok(Some(judge));
        } else if progress.is_none() && self.exact == Some(true) {
            return Err(Obstacle::Unsolved);
        }
        let Some(unsolved) =
            Unsolved::new(table, players, self.budget(), progress.unwrap_or(&Progress::default()))?
        else {
            return Ok(None);
        };
        let progress = progress.ok_or(Obstacle::Unsolved)?;
        let capacity = if self.exact == Some(true) { self.limit.0 } else { self.limit.0.min(KEPT) };
        Ok(judge(&self.endgames.add(unsolved.bytes, capacity, || unsolved.solve(progress))?))
    }

    fn players(
        &self,
        table: &[Standing],
        progress: Option<&Progress>,
    ) -> Result<Vec<Player>, Obstacle> {
        let player = |&Standing { state, total }: &Standing| {
            let covers = |book: &Arc<Book>| {
                Some(Player { node: book.space().node(state).ok()?, book: book.clone(), total })
            };
            match self.whole.get().and_then(covers).or_else(|| self.parts.find(covers)) {
                Some(player) => Ok(player),
                None => {
                    let book =
                        self.write_book(state, table, progress.ok_or(Obstacle::Unsolved)?)?;
                    Ok(Player { node: book.solver.node(state), book, total })
                }
            }
        };
        table.iter().map(player).collect()
    }

    /// Solves one player's game from `state`, or from the start if that is better for this table.
    fn write_book(
        &self,
        state: State,
        table: &[Standing],
        progress: &Progress,
    ) -> Result<Arc<Book>, JobError> {
        let (rules, depth, limit) = (&self.rules, self.depth, self.limit);
        let book = |solver| Book::new(solver, depth, progress);
        if let Some(given) = self.given.as_ref().filter(|given| given.check(state).is_ok()) {
            return self.parts.add(depth.bytes(given.states()), limit.0, || book(given.clone()));
        }
        let solve = |space| book(Arc::new(Solver::solve(space, simd::level()?, progress)?));
        let part = Space::new(rules.clone(), state, limit)?;
        let spent = self.states_in_parts.load(Relaxed) as usize + part.len() * table.len();
        let is_better =
            |&whole: &usize| 2 * spent >= whole && limit.admit(depth.bytes(whole)).is_ok();
        if self.whole.get().is_none() && depth.states.filter(is_better).is_some() {
            let whole = Arc::new(solve(Space::new(rules.clone(), State::default(), limit)?)?);
            if self.whole.get_or_init(|| whole.clone()).solver.check(state).is_ok() {
                return Ok(whole);
            }
        }
        let bytes = depth.bytes(part.len());
        limit.admit(bytes)?;
        self.states_in_parts.fetch_add(part.len() as u64, Relaxed);
        self.parts.add(bytes, limit.0, || solve(part))
    }
}
