//! Exact solvers for the dice games, by backward induction over the states between turns.
//!
//! [`space`] numbers the states, and [`kernel`] solves a turn for eight of them at once. Expected
//! scores are in `f64`, right to about 1e-12, and have the same bits whatever the CPU and the
//! number of threads. [`rank`] states the tie-break.

mod advice;
mod endings;
mod expected;
mod kernel;
mod lanes;
mod lattice;
mod outcomes;
mod plan;
mod rank;
mod simd;
mod space;
mod upper;

pub use advice::Choice;
pub use expected::Solver;
pub use lanes::LANES;
pub use plan::Plans;
