//! Exact solvers for the dice games, by backward induction over the states between turns.
//!
//! [`space`] numbers the states, and [`kernel`] solves a turn for eight of them at once. Expected
//! scores are in `f64`, right to about 1e-12, and have the same bits whatever the CPU and the
//! number of threads. [`rank`] states the tie-break.

pub(super) mod kernel;
pub(super) mod points;
pub(super) mod space;
mod target;
#[cfg(test)]
mod tests;

pub use kernel::lanes::LANES;
pub use points::Solver;
pub use points::advice::Choice;
pub use points::plan::Plans;
pub use target::{OutOfScope, TargetChoice, TargetSolver};
