//! Exact solvers for the dice games, by backward induction over the states between turns.
//!
//! [`space`] numbers the states, and [`kernel`] solves a turn for eight of them at once. Expected
//! scores are in `f64`, right to about 1e-12, and have the same bits whatever the CPU and the
//! number of threads. [`rank`] states the tie-break.

mod advice;
mod contest;
mod distribution;
mod endings;
mod expected;
mod flow;
mod forecast;
mod kernel;
mod lanes;
mod lattice;
mod odds;
mod outcomes;
mod plan;
mod rank;
mod reach;
mod review;
mod simd;
mod space;
mod stops;
mod target;
mod target_table;
#[cfg(test)]
mod tests;
mod upper;

pub use advice::Choice;
pub use contest::WinChance;
pub use distribution::{Distribution, Shares};
pub use expected::Solver;
pub use lanes::LANES;
pub use odds::{Odds, odds};
pub use plan::Plans;
pub use review::Verdict;
pub use target::{OutOfScope, TargetChoice, TargetSolver};
