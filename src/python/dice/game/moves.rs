//! `Keep`, and moves as arguments and results.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::rules::Rules;
use crate::python::base::args::{self, Object};
use crate::python::dice::roll;
use crate::python::dice::rules::score::PyScore;
use crate::python::dice::rules::{PyRules, find_box};

/// The move of keeping these faces and rolling the other dice. `Keep([])` also opens a turn.
///
/// >>> rw.Keep([6, 1, 6]).faces
/// (1, 6, 6)
#[pyclass(name = "Keep", module = "rollwise", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyKeep(pub Combo);

#[pymethods]
impl PyKeep {
    #[new]
    fn new(faces: &Object<'_>) -> PyResult<Self> {
        Ok(Self(roll::extract("faces", faces)?.combo()))
    }

    #[classattr]
    fn __match_args__() -> (&'static str,) {
        ("faces",)
    }

    /// The kept faces, sorted.
    #[getter]
    fn faces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        roll::tuple(py, &self.0.sorted())
    }

    fn __str__(&self) -> String {
        if self.0 == Combo::EMPTY {
            "roll all dice".into()
        } else {
            format!("keep {}", self.0.sorted())
        }
    }

    fn __repr__(&self) -> String {
        format!("Keep({})", roll::list_repr(&self.0.sorted()))
    }
}

/// A `Keep` or a `Score`. Moves are immutable, so each is made once and shared.
pub fn object<'py>(py: Python<'py>, rules: &PyRules, chosen: Move) -> PyResult<Object<'py>> {
    static KEEPS: [PyOnceLock<Py<PyKeep>>; Combo::COUNT] =
        [const { PyOnceLock::new() }; Combo::COUNT];
    let shared = match chosen {
        Move::Keep(keep) => {
            KEEPS[keep.index()].get_or_try_init(py, || Py::new(py, PyKeep(keep)))?.as_any()
        }
        Move::Score(id) => rules.score_move(id).as_any(),
    };
    Ok(shared.bind(py).clone())
}

pub fn extract(rules: &Rules, value: &Object<'_>) -> PyResult<Move> {
    if let Ok(keep) = value.cast_exact::<PyKeep>() {
        Ok(Move::Keep(keep.get().0))
    } else if let Ok(score) = value.cast_exact::<PyScore>() {
        find_box(rules, score.get().category.bind(value.py())).map(Move::Score)
    } else {
        Err(args::wrong_type("a move", "a Keep or a Score", value))
    }
}
