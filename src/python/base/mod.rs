//! What all bindings share: arguments, errors, long calls and pickling.

pub mod args;
pub mod array_args;
pub mod class;
pub mod display;
pub mod errors;
pub mod job;
pub mod pickle;
