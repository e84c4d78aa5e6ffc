//! The core of rollwise.

pub mod job;
pub mod names;
pub mod stored;

pub mod dice;
pub mod game;
pub mod rules;
pub mod sim;
pub mod solver;

pub mod blackjack;

#[cfg(feature = "python")]
mod python;
