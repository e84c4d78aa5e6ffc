//! `Rules`, and the presets.

mod options;
mod repr;

pub mod category;
pub mod score;
pub mod score_many;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use self::options::set_each;
use crate::base::stored::Stored;
use crate::dice::rules::{
    Bonus, BoxId, Category, FileError, PRESET_COUNT, Points, Rules, RulesSpec,
};
use crate::dice::solve::Solver;
use crate::python::base::args::{self, Object};
use crate::python::base::class::{Class, Module};
use crate::python::base::errors::{InvalidValueError, SaveFileError};
use crate::python::dice::roll;
use crate::python::dice::rules::category::{PyCategory, set_categories};
use crate::python::dice::rules::score::PyScore;

impl From<FileError> for PyErr {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Io(error) => error.into(),
            error => SaveFileError::new_err(error.to_string()),
        }
    }
}

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<PyScore>::add(module)?.pickled(&["category"])?;
    Class::<PyCategory>::add(module)?.pickled_by("_restore", &["_to_json()", "_function"])?;
    Class::<PyRules>::add(module)?.drawn()?.pickled_by("_from_json", &["_to_json()"])?;
    module.add("PRESET_NAMES", PyTuple::new(module.py(), Rules::preset_names())?)
}

/// The rules of a dice game: its categories, dice, rolls and bonuses. Immutable.
///
/// `categories` holds `Category` objects, or the names of boxes that the presets agree on.
/// `upper_bonus` is `(threshold, points)`, a list of such tiers, or None. `joker` ("forced",
/// "free", "highest" or "none") and `extra_bonus` apply to all dice alike, once their own box is
/// filled. `order="fixed"` fills the boxes in card order, and `saved_rolls` carries unused rolls on.
/// `print(rules)` explains the game, with an example for each category.
///
/// >>> mini = rw.Rules("mini", [rw.YAHTZEE["sixes"], rw.YAHTZEE["chance"]], dice=4, rolls=2)
/// >>> mini.scores([6, 6, 1, 2])
/// {'sixes': 12, 'chance': 15}
#[pyclass(name = "Rules", module = "rollwise", frozen, mapping)]
pub struct PyRules {
    pub core: Arc<Rules>,
    /// One move for each box, shared by all results, which also holds the box's name.
    score_moves: Vec<Py<PyScore>>,
    greedy_solver: OnceLock<Arc<Solver>>,
}

#[inline]
pub fn find_box(rules: &Rules, name: &Object<'_>) -> PyResult<BoxId> {
    Ok(rules.find(args::text("category", name)?)?)
}

impl PyRules {
    fn wrap(py: Python<'_>, core: impl Into<Arc<Rules>>) -> PyResult<Self> {
        let core = core.into();
        let moves = core.boxes().iter().map(|id| Py::new(py, PyScore::named(py, core.name_of(id))));
        Ok(Self {
            score_moves: moves.collect::<PyResult<_>>()?,
            core,
            greedy_solver: OnceLock::new(),
        })
    }

    fn preset_at(py: Python<'_>, index: usize) -> PyResult<Py<Self>> {
        static PRESETS: [PyOnceLock<Py<PyRules>>; PRESET_COUNT] = [const { PyOnceLock::new() }; _];
        let wrap = || Py::new(py, Self::wrap(py, Rules::preset_at(index).clone())?);
        Ok(PRESETS[index].get_or_try_init(py, wrap)?.clone_ref(py))
    }

    /// The preset's own object, if `core` equals a preset.
    pub fn object(py: Python<'_>, core: Arc<Rules>) -> PyResult<Py<Self>> {
        match Rules::preset_stated_by(core.spec()) {
            Some(index) => Self::preset_at(py, index),
            None => Py::new(py, Self::wrap(py, core)?),
        }
    }

    /// A `rules` argument: a `Rules`, or the name of a preset.
    pub fn extract(value: &Object<'_>) -> PyResult<Py<Self>> {
        if let Ok(rules) = value.cast::<Self>() {
            Ok(rules.clone().unbind())
        } else if value.is_instance_of::<PyString>() {
            Self::preset_at(value.py(), Rules::preset_index(args::text("rules", value)?)?)
        } else {
            Err(args::wrong_type("rules", "a Rules or the name of a preset", value))
        }
    }

    /// Refuses `what` if it belongs to other rules.
    pub fn check_same(&self, py: Python<'_>, what: &str, other: &Self) -> PyResult<()> {
        if self.core == other.core {
            return Ok(());
        }
        let (ours, theirs) = (self.__repr__(py)?, other.__repr__(py)?);
        let theirs = if ours == theirs { "other rules with the same names" } else { &theirs };
        Err(InvalidValueError::new_err(format!("{what} is for {theirs}, not for {ours}")))
    }

    pub fn greedy_solver(&self) -> &Arc<Solver> {
        self.greedy_solver.get_or_init(|| Arc::new(Solver::greedy(&self.core)))
    }

    pub fn score_move(&self, id: BoxId) -> &Py<PyScore> {
        &self.score_moves[id.index()]
    }

    pub fn box_name(&self, id: BoxId) -> &Py<PyString> {
        &self.score_move(id).get().category
    }

    /// A dict from the names of some boxes to a value for each.
    pub fn by_name<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        values: impl Iterator<Item = (BoxId, T)>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for (id, value) in values {
            dict.set_item(self.box_name(id), value)?;
        }
        Ok(dict)
    }
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(
        signature = (name, categories, **options),
        text_signature = "(name, categories, *, dice=5, rolls=3, upper_bonus=None, joker='none', extra_bonus=0, order='free', saved_rolls=False)"
    )]
    fn new(
        name: &Object<'_>,
        categories: &Object<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let mut spec = RulesSpec::plain(args::text("name", name)?, Vec::new());
        set_each(options, &RulesSpec::OPTIONS, |key, value| spec.set(key, value))?;
        set_categories(&mut spec, categories, None)?;
        Self::wrap(name.py(), Rules::new(spec)?)
    }

    /// The preset with this name, in any case or spelling: "yacht dice", "Maxi-Yatzy".
    ///
    /// >>> rw.Rules.preset("Yacht_Dice")
    /// rollwise.YACHT_DICE
    #[staticmethod]
    fn preset(name: &Object<'_>) -> PyResult<Py<Self>> {
        Self::extract(name)
    }

    /// House rules: a copy with some options changed. `categories` may also hold names.
    ///
    /// >>> rw.YAHTZEE.replace(joker="free", upper_bonus=None)
    /// rollwise.YAHTZEE.replace(upper_bonus=None, joker='free')
    #[pyo3(
        signature = (**options),
        text_signature = "($self, *, name=..., categories=..., dice=..., rolls=..., upper_bonus=..., joker=..., extra_bonus=..., order=..., saved_rolls=...)"
    )]
    fn replace(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let (mut spec, mut categories) = (self.core.spec().clone(), None);
        set_each(options, &[&RulesSpec::OPTIONS[..], &["categories"]].concat(), |key, value| {
            if key != "categories" {
                return spec.set(key, value);
            }
            categories = Some(value.clone());
            Ok(())
        })?;
        // Last, as a function is called for the rolls of the new number of dice.
        categories.map(|card| set_categories(&mut spec, &card, Some(&self.core))).transpose()?;
        Self::wrap(py, self.core.changed_to(spec)?)
    }

    /// A copy with one box changed. It keeps its place, its pattern and its role.
    ///
    /// `points` is a number, "sum" of all dice, "matched" dice, or such as "sum + 10".
    /// `first_roll` is the points added, or "win", when a turn's first roll makes the box.
    /// `requires` names a box that must hold points before this one scores any.
    ///
    /// >>> rw.YAHTZEE.replace_category("yahtzee", points=60).score([2, 2, 2, 2, 2], "yahtzee")
    /// 60
    #[pyo3(
        signature = (category, **options),
        text_signature = "($self, category, *, name=..., points=..., first_roll=..., requires=..., upper=..., plain=..., description=...)"
    )]
    fn replace_category(
        &self,
        category: &Object<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let id = find_box(&self.core, category)?;
        let (mut spec, mut changed) = (self.core.spec().clone(), self.core.category(id).clone());
        set_each(options, &Category::OPTIONS, |key, value| changed.set(key, value))?;
        spec.change_categories([(id.index(), changed)]);
        Self::wrap(category.py(), self.core.changed_to(spec)?)
    }

    /// Writes a rule file: TOML that a player can edit. A failed save leaves an old file whole.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| self.core.save(&path))?)
    }

    /// Reads a rule file. It runs no code, and a mistake in it is refused with its line.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Py<Self>> {
        Self::object(py, py.detach(|| Rules::load(&path))?.into())
    }

    /// The text that `save` writes.
    fn to_toml(&self) -> String {
        self.core.to_toml()
    }

    /// The rules in the text of a rule file.
    ///
    /// >>> rw.Rules.from_toml('base = "yatzy"\nsaved_rolls = true')
    /// rollwise.YATZY.replace(saved_rolls=True)
    #[staticmethod]
    fn from_toml(text: &Object<'_>) -> PyResult<Py<Self>> {
        Self::object(text.py(), Rules::from_toml(args::text("text", text)?)?.into())
    }

    /// What the dice, in any order, score in one category of an empty card.
    ///
    /// >>> rw.YACHT.score([3, 3, 3, 5, 5], "full house")
    /// 19
    fn score(&self, dice: &Object<'_>, category: &Object<'_>) -> PyResult<Points> {
        let roll = self.core.roll(&roll::extract("dice", dice)?)?;
        Ok(self.core.points(roll, find_box(&self.core, category)?))
    }

    /// What the dice score in every category of an empty card.
    ///
    /// >>> rw.YACHT.scores([3, 3, 3, 5, 5])
    /// {'ones': 0, 'twos': 0, 'threes': 9, ..., 'choice': 19, 'yacht': 0}
    fn scores<'py>(&self, dice: &Object<'py>) -> PyResult<Bound<'py, PyDict>> {
        let roll = self.core.roll(&roll::extract("dice", dice)?)?;
        self.by_name(dice.py(), self.core.boxes().iter().map(|id| (id, self.core.points(roll, id))))
    }

    /// Scores an integer array with one roll in each row.
    ///
    /// Returns int32: a column for each category, or just one score a row if one is named.
    ///
    /// >>> rw.YACHT.score_many([[3, 3, 3, 5, 5], [1, 2, 3, 4, 5]], "choice")
    /// array([19, 15], dtype=int32)
    #[pyo3(signature = (dice, category = None))]
    fn score_many<'py>(
        &self,
        dice: &Object<'py>,
        category: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let only = category.map(|name| find_box(&self.core, name)).transpose()?;
        score_many::score_many(&self.core, dice, only)
    }

    /// A typical roll for a category.
    ///
    /// >>> rw.YATZY.example("two pairs")
    /// (4, 5, 5, 6, 6)
    fn example<'py>(&self, category: &Object<'py>) -> PyResult<Object<'py>> {
        roll::drawable(category.py(), &self.core.example(find_box(&self.core, category)?).sorted())
    }

    #[getter]
    fn name(&self) -> &str {
        &self.core.spec().name
    }

    /// The names of the categories, in card order.
    #[getter]
    pub fn categories<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.score_moves.iter().map(|score| &score.get().category))
    }

    /// How many dice are rolled.
    #[getter]
    fn dice(&self) -> usize {
        self.core.dice()
    }

    /// How many rolls a turn can have, besides any saved ones.
    #[getter]
    fn rolls(&self) -> u8 {
        self.core.rolls()
    }

    /// `(threshold, points)`, a tuple of those if there are several tiers, or None.
    #[getter]
    fn upper_bonus<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        repr::attribute(py, &self.core.spec().settings(), "upper_bonus")
    }

    /// Each `(threshold, points)` of the upper bonus, lowest first, however many there are.
    #[getter]
    fn upper_tiers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(
            py,
            self.core.spec().upper_bonus.iter().map(|tier| (tier.threshold, tier.points)),
        )
    }

    /// "free", or "fixed" if the boxes are filled in card order.
    #[getter]
    fn order(&self) -> &'static str {
        self.core.spec().order.name()
    }

    /// Whether the rolls that a turn leaves unused can be used in later turns.
    #[getter]
    fn saved_rolls(&self) -> bool {
        self.core.saves_rolls()
    }

    /// "forced", "free", "highest" or "none".
    #[getter]
    fn joker(&self) -> &'static str {
        self.core.spec().joker.name()
    }

    /// What all dice alike earn besides their box, once their own box holds points.
    #[getter]
    fn extra_bonus(&self) -> Points {
        self.core.spec().extra_bonus
    }

    /// The bonuses that can be earned: "upper bonus", "extra bonus", both or neither. A bonus
    /// needs its boxes on the card.
    #[getter]
    fn bonuses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core.bonuses().map(Bonus::name).collect::<Vec<_>>())
    }

    /// The turn and each option in force, in a sentence or two each.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.core.notes()
    }

    fn __getitem__(&self, name: &Object<'_>) -> PyResult<PyCategory> {
        Ok(PyCategory::wrap(self.core.category(find_box(&self.core, name)?)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.core == other.core
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(self.core.spec())
    }

    fn __str__(&self) -> String {
        self.core.to_string()
    }

    pub fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        repr::rules_repr(py, &self.core)
    }

    fn _to_json(&self) -> PyResult<String> {
        Ok(self.core.to_json()?)
    }

    #[classmethod]
    fn _from_json(class: &Bound<'_, PyType>, text: &str) -> PyResult<Py<Self>> {
        Self::object(class.py(), Arc::new(Rules::from_json(text)?))
    }
}
