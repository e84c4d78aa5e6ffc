//! What all bindings share: arguments, errors, long calls and pickling.

pub mod args;
pub mod array_args;
pub mod class;
pub mod display;
pub mod errors;
#[cfg(target_os = "linux")]
mod exit;
pub mod job;
