//! `Card`: a scorecard as a mapping.

use arrayvec::ArrayVec;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyIterator, PyMapping, PyTuple};

use crate::dice::game::{Card, CardError};
use crate::dice::rules::{Bonus, Bonuses, MAX_CATEGORIES, Points, Rules};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{InvalidValueError, raise_as};
use crate::python::dice::rules::{PyRules, find_box};

raise_as!(InvalidValueError: CardError);

/// One player's scorecard at one moment: a mapping from each category to its points, or to None
/// while the box is open. Immutable.
///
/// >>> card = rw.Position(rw.YAHTZEE, card={"sixes": 24}).card
/// >>> card["sixes"], card["ones"], card.total
/// (24, None, 24)
#[pyclass(name = "Card", module = "rollwise", frozen, mapping)]
pub struct PyCard {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Card,
}

impl PyCard {
    /// A `card` argument: a `Card`, or a mapping from names to points.
    pub fn extract(
        rules: &PyRules,
        value: Option<&Object<'_>>,
        extra_bonus: Option<Points>,
    ) -> PyResult<Card> {
        let Some(value) = value else {
            let empty = |bonus| Card::new(&rules.core, [], bonus);
            return Ok(extra_bonus.map_or(Ok(Card::default()), empty)?);
        };
        if let Ok(Self { rules: its_rules, core: card }) = value.cast::<Self>().map(Bound::get) {
            rules.check_same(value.py(), "this card", its_rules.get())?;
            let Some(extra_bonus) = extra_bonus else { return Ok(*card) };
            let changed = Card::new(&rules.core, card.boxes(), extra_bonus)?;
            return Ok(changed.with_saved_rolls(&rules.core, card.state().saved_rolls.into())?);
        }
        let mut boxes = ArrayVec::<_, MAX_CATEGORIES>::new();
        for (name, points) in items(value)? {
            let id = find_box(&rules.core, &name)?;
            if !points.is_none() {
                let name = rules.core.name_of(id);
                boxes.push((id, args::whole(format_args!("the points in {name}"), &points)?));
            }
        }
        Ok(Card::new(&rules.core, boxes, extra_bonus.unwrap_or(0))?)
    }

    /// The filled boxes alone.
    pub fn filled<'py>(
        py: Python<'py>,
        rules: &PyRules,
        card: &Card,
    ) -> PyResult<Bound<'py, PyDict>> {
        rules.by_name(py, card.boxes())
    }
}

/// The names and points of a typed card.
fn items<'py>(
    card: &Object<'py>,
) -> PyResult<ArrayVec<(Object<'py>, Object<'py>), MAX_CATEGORIES>> {
    let too_many =
        || InvalidValueError::new_err(format!("a card has at most {MAX_CATEGORIES} boxes"));
    let not_a_dict = |_| args::wrong_type("card", "a dict from categories to points", card);
    let mapping = card.cast::<PyMapping>().map_err(not_a_dict)?;
    if mapping.len()? > MAX_CATEGORIES {
        return Err(too_many());
    } else if let Ok(dict) = card.cast_exact::<PyDict>() {
        return Ok(dict.iter().collect());
    }
    let items = mapping.items()?;
    if items.len() > MAX_CATEGORIES {
        return Err(too_many());
    }
    items.iter().take(MAX_CATEGORIES).map(|item| item.extract()).collect()
}

/// The rules' bonuses, by name.
pub fn bonus_dict<'py>(
    py: Python<'py>,
    rules: &Rules,
    bonuses: Bonuses,
) -> PyResult<Bound<'py, PyDict>> {
    rules.bonuses().map(|bonus| (bonus.name(), bonuses[bonus])).into_py_dict(py)
}

#[pymethods]
impl PyCard {
    /// The names of the boxes still open, in card order.
    #[getter]
    fn open<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rules = self.rules.get();
        let open = rules.core.boxes() - self.core.state().filled;
        PyTuple::new(py, open.iter().map(|id| rules.box_name(id)))
    }

    /// The sum of the upper boxes, without their bonus.
    #[getter]
    fn upper_total(&self) -> u16 {
        self.core.state().upper_total
    }

    /// The upper bonus, from the turn in which the threshold is reached.
    #[getter]
    fn upper_bonus(&self) -> Points {
        self.core.bonuses()[Bonus::Upper]
    }

    /// The sum of the extra bonuses earned.
    #[getter]
    fn extra_bonus(&self) -> Points {
        self.core.bonuses()[Bonus::Extra]
    }

    /// The points so far from each of the rules' bonuses, by name.
    #[getter]
    fn bonuses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        bonus_dict(py, &self.rules.get().core, self.core.bonuses())
    }

    /// The rolls that earlier turns left over, where the rules save them.
    #[getter]
    fn saved_rolls(&self) -> u8 {
        self.core.state().saved_rolls
    }

    /// All boxes and bonuses so far.
    #[getter]
    fn total(&self) -> Points {
        self.core.total()
    }

    #[getter(_boxes)]
    fn as_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = self.rules.get();
        rules.by_name(py, rules.core.boxes().iter().map(|id| (id, self.core.get(id))))
    }

    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.as_dict(py)?.call_method0("keys")
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.as_dict(py)?.call_method0("values")
    }

    fn items<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.as_dict(py)?.call_method0("items")
    }

    #[pyo3(signature = (name, default = None, /))]
    fn get<'py>(
        &self,
        name: &Object<'py>,
        default: Option<Object<'py>>,
    ) -> PyResult<Option<Object<'py>>> {
        self.__getitem__(name)
            .map_or(Ok(default), |points| Ok(Some(points.into_pyobject(name.py())?)))
    }

    fn __getitem__(&self, name: &Object<'_>) -> PyResult<Option<Points>> {
        Ok(self.core.get(find_box(&self.rules.get().core, name)?))
    }

    fn __contains__(&self, name: &Object<'_>) -> bool {
        self.__getitem__(name).is_ok()
    }

    fn __len__(&self) -> usize {
        self.rules.get().core.boxes().len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.rules.get().categories(py)?.try_iter()
    }

    fn __eq__(&self, other: &Object<'_>) -> PyResult<bool> {
        match other.cast::<Self>().map(Bound::get) {
            Ok(card) => {
                Ok(self.core == card.core && self.rules.get().core == card.rules.get().core)
            }
            Err(_) => self.as_dict(other.py())?.eq(other),
        }
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(&self.core)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let filled = Self::filled(py, self.rules.get(), &self.core)?;
        Ok(format!("<Card {filled}, total {}>", self.core.total()))
    }

    #[staticmethod]
    fn _restore(
        rules: Py<PyRules>,
        boxes: &Object<'_>,
        extra_bonus: Points,
        saved_rolls: usize,
    ) -> PyResult<Self> {
        let card = Self::extract(rules.get(), Some(boxes), Some(extra_bonus))?;
        Ok(Self { core: card.with_saved_rolls(&rules.get().core, saved_rolls)?, rules })
    }
}
