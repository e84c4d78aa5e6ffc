//! The core of rollwise.

pub mod job;
pub mod names;
pub mod stored;

pub mod dice;

#[cfg(feature = "python")]
mod python;
