mod generator;

pub use generator::{Seed, Stream};
