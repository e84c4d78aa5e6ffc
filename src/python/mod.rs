//! The Python classes: thin wrappers that convert arguments and results, and decide nothing.

mod base;
mod blackjack;
mod dice;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PySequence;

/// What `__reduce__` returns: a callable that rebuilds the object, and its arguments.
type Reduced<'py, Arguments> = PyResult<(base::args::Object<'py>, Arguments)>;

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
    use super::dice::{
        analysis::PyDistribution,
        game::{
            card::PyCard,
            engine::PyGame,
            moves::{PyKeep, PyScore},
            position::PyPosition,
            step::PyStep,
        },
        rules::{PyRules, category::PyCategory},
        sim::{PyBatchPolicy, PyBot, PyEncoding, PyEpisodes, replay, simulate},
        solve::{
            advice::{PyAdvice, PyChoice},
            points::PySolver,
            target::PyTargetSolver,
        },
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
