//! The solvers and their advice.

pub mod advice;
pub mod points;
pub mod target;
