//! Bots, simulation and environments.

mod advise;
mod arrays;
mod bot;
mod encoding;
mod episodes;
mod policy;
mod runs;

pub(in crate::python) use advise::advise_many;
pub use bot::PyBot;
pub use encoding::PyEncoding;
pub use episodes::PyEpisodes;
pub use policy::PyBatchPolicy;
pub(in crate::python) use runs::evaluate;
pub use runs::{replay, simulate};
