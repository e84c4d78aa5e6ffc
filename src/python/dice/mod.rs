//! The dice games.

pub mod analysis;
pub mod game;
pub mod roll;
pub mod rules;
pub mod sim;
pub mod solve;
