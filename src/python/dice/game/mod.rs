//! Cards, positions, moves and games.

pub mod card;
pub mod engine;
pub mod moves;
pub mod position;
pub mod step;
