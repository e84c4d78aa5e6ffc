//! The dice games. Each module uses only those above it.

pub mod roll;

pub mod rules;

pub mod game;

pub mod solve;

pub mod analysis;

pub mod sim;
