//! The Python classes: thin wrappers that convert arguments and results, and decide nothing.

mod advice;
mod analysis;
mod args;
mod array_args;
mod blackjack;
mod card;
mod category;
mod dice;
mod display;
mod errors;
mod game;
mod job;
mod moves;
mod pickle;
mod position;
mod rules;
mod score_many;
mod sim;
mod solver;
mod step;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PySequence;

/// What `__reduce__` returns: a callable that rebuilds the object, and its arguments.
type Reduced<'py, Arguments> = PyResult<(args::Object<'py>, Arguments)>;

fn hash_of(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Makes a class with `__len__` and `__getitem__` a whole `collections.abc.Sequence`.
fn make_sequence<Class: PyTypeInfo>(py: Python<'_>) -> PyResult<()> {
    for name in ["index", "count", "__contains__", "__reversed__"] {
        py.get_type::<Class>().setattr(name, py.get_type::<PySequence>().getattr(name)?)?;
    }
    PySequence::register::<Class>(py)
}

#[pymodule(name = "_core")]
mod core {
    use pyo3::prelude::*;
    use pyo3::types::PyMapping;

    #[pymodule_export]
    use super::{
        advice::{PyAdvice, PyChoice},
        analysis::{PyDistribution, PyTargetSolver},
        card::PyCard,
        category::PyCategory,
        game::PyGame,
        moves::{PyKeep, PyScore},
        position::PyPosition,
        rules::PyRules,
        sim::{PyBatchPolicy, PyBot, PyEncoding, PyEpisodes, replay, simulate},
        solver::PySolver,
        step::PyStep,
    };

    #[pymodule_export]
    use super::blackjack::module;

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let py = module.py();
        PyMapping::register::<PyCard>(py)?;
        super::make_sequence::<PyAdvice>(py)?;
        module.add("PRESETS", pyo3::types::PyTuple::new(py, PyRules::presets(py)?)?)
    }
}
