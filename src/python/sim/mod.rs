//! Bots, simulation and environments.

mod bot;

pub use bot::PyBot;
