//! The core's part of `rollwise.blackjack`.

mod convert;
mod game;
mod rules;
mod sim;
mod solve;

use pyo3::prelude::*;

use super::base::class::Module;
use super::base::errors::{InvalidValueError, raise_as};
use crate::blackjack::game::LoadError;
use crate::blackjack::rules::{Illegal, Invalid};
use crate::blackjack::solve::Unanswerable;

raise_as!(InvalidValueError: Invalid);
raise_as!(IllegalMoveError: Illegal);
raise_as!(SaveFileError: LoadError);

impl From<Unanswerable> for PyErr {
    fn from(error: Unanswerable) -> Self {
        match error {
            Unanswerable::Job(error) => error.into(),
            _ => InvalidValueError::new_err(error.to_string()),
        }
    }
}

/// Some names are those of the dice games' classes, so these have a module of their own.
pub fn export(core: &Module<'_>) -> PyResult<()> {
    let module = PyModule::new(core.py(), "rollwise.blackjack")?;
    [rules::export, game::export, solve::export, sim::export]
        .iter()
        .try_for_each(|it| it(&module))?;
    core.add("_blackjack", module)
}
