//! The classes of `rollwise.blackjack`.

mod advice;
mod cards;
mod chart;
mod convert;
mod position;
mod results;
mod rules;
mod sim;
mod solver;
mod table;

use pyo3::prelude::*;

use super::base::errors::raise_as;
use crate::blackjack::{Illegal, Invalid, LoadError, Unanswerable};

raise_as!(InvalidValueError: Invalid, Unanswerable);
raise_as!(IllegalMoveError: Illegal);
raise_as!(SaveFileError: LoadError);

#[pymodule(submodule, name = "_blackjack")]
pub mod module {
    use pyo3::prelude::*;

    use crate::python::make_sequence;

    #[pymodule_export]
    use super::{
        advice::{PyAdvice, PyChoice},
        cards::{PyCard, PyHand},
        chart::{PyCell, PyChart},
        position::PyPosition,
        results::{PyGoalChance, PySimulation},
        rules::PyRules,
        sim::{goal_chance, simulate},
        solver::PySolver,
        table::PyTable,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        make_sequence::<PyAdvice>(module.py())?;
        make_sequence::<PyHand>(module.py())
    }
}
