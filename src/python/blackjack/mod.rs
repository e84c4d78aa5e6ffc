//! The classes of `rollwise.blackjack`.

mod cards;
mod convert;
mod position;
mod rules;
mod table;

use pyo3::prelude::*;

use super::errors::raise_as;
use crate::blackjack::{Illegal, Inconsistent, Invalid};

raise_as!(InvalidValueError: Invalid);
raise_as!(IllegalMoveError: Illegal);
raise_as!(SaveFileError: Inconsistent);

#[pymodule(submodule, name = "_blackjack")]
pub mod module {
    #[pymodule_export]
    use super::{
        cards::{PyCard, PyHand},
        position::PyPosition,
        rules::PyRules,
        table::PyTable,
    };
}
