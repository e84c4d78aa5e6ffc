//! Exact solvers for the dice games, by backward induction over the states between turns.
//!
//! [`kernel`] has the passes that solve a turn, [`space`] numbers the states, and [`objective`]
//! joins them for whatever is played for: [`points`], a [`target`] or the [`win`]. Expected scores
//! are in `f64`, right to about 1e-12, and have the same bits whatever the CPU and the number of
//! threads. [`kernel::rank`] states the tie-break.

pub(super) mod kernel;
pub(super) mod moves;
mod objective;
mod plans;
pub(super) mod points;
pub(super) mod space;
mod specials;
mod stops;
mod target;
#[cfg(test)]
mod tests;
mod win;

pub use kernel::lanes::LANES;
pub use moves::Decision;
pub use plans::Plans;
pub use points::Solver;
pub use points::advice::Choice;
pub use space::OutOfScope;
pub use target::{TargetChoice, TargetPlans, TargetSolver};
pub use win::{Showing, TurnPlan, WinSolver};
