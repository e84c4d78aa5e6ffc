//! What both games share: long jobs, forgiving names, stored files and seeded chance.

mod generator;
pub mod job;
pub mod names;
pub mod stored;

pub use generator::{Seed, Stream};
