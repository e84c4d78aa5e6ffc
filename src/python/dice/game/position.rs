//! `Position`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::dice::game::{Gain, MoveError, Position, PositionError};
use crate::dice::rules::Bonus;
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{InvalidValueError, raise_as};
use crate::python::dice::game::card::PyCard;
use crate::python::dice::game::{from_json, moves};
use crate::python::dice::roll;
use crate::python::dice::rules::{PyRules, find_box};

raise_as!(InvalidValueError: PositionError);
raise_as!(IllegalMoveError: MoveError);

/// One player's view of a game: a card, the dice and the rolls left. Immutable.
///
/// Without `dice` it is the moment before a turn. Without `rolls_left`, the dice are the turn's
/// first roll. `extra_bonus` is the sum of the extra bonuses already earned. Where rolls are
/// saved, `rolls_left` counts them too, and `saved_rolls` is how many the turn began with.
///
/// >>> position = rw.Position(rw.YAHTZEE, card={"ones": 3}, dice=[1, 1, 6, 6, 6], rolls_left=0)
/// >>> position.scores()["full house"], len(position.legal_moves())
/// (25, 12)
#[pyclass(name = "Position", module = "rollwise", frozen)]
pub struct PyPosition {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Position,
}

impl PyPosition {
    /// A `position` argument, under any rules.
    pub fn cast<'a>(value: &'a Object<'_>) -> PyResult<&'a Self> {
        let expected = "a Position, such as game.position";
        Ok(value.cast::<Self>().map_err(|_| args::wrong_type("position", expected, value))?.get())
    }

    /// A `position` argument, which must be under `rules`.
    pub fn extract<'a>(rules: &PyRules, value: &'a Object<'_>) -> PyResult<&'a Position> {
        let position = Self::cast(value)?;
        rules.check_same(value.py(), "this position", position.rules.get())?;
        Ok(&position.core)
    }

    /// The same, or the start of a game if it is left out.
    pub fn or_start(rules: &PyRules, value: Option<&Object<'_>>) -> PyResult<Position> {
        value.map_or(Ok(Position::start(&rules.core)), |value| Self::extract(rules, value).copied())
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (rules, card = None, dice = None, rolls_left = None, extra_bonus = None, *, saved_rolls = None))]
    fn new(
        rules: &Object<'_>,
        card: Option<&Object<'_>>,
        dice: Option<&Object<'_>>,
        rolls_left: Option<&Object<'_>>,
        extra_bonus: Option<&Object<'_>>,
        saved_rolls: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let rules = PyRules::extract(rules)?;
        let extra_bonus = extra_bonus.map(|bonus| args::whole("extra_bonus", bonus)).transpose()?;
        let mut card = PyCard::extract(rules.get(), card, extra_bonus)?;
        if let Some(saved) = saved_rolls {
            card = card.with_saved_rolls(&rules.get().core, args::whole("saved_rolls", saved)?)?;
        }
        let dice = dice.map(|dice| roll::extract("dice", dice)).transpose()?;
        let rolls_left = rolls_left.map(|rolls| args::whole("rolls_left", rolls)).transpose()?;
        let core = Position::new(&rules.get().core, card, dice, rolls_left)?;
        if saved_rolls.is_some() && *core.card() != card {
            let (left, saved) = (core.rolls_left(), card.state().saved_rolls);
            let message = format!("rolls_left={left} does not go with saved_rolls={saved}");
            return Err(InvalidValueError::new_err(message));
        }
        Ok(Self { core, rules })
    }

    #[getter]
    fn card(&self, py: Python<'_>) -> PyCard {
        PyCard { rules: self.rules.clone_ref(py), core: *self.core.card() }
    }

    /// The dice as they lie, or None before a turn's first roll.
    #[getter]
    pub fn dice<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.core.dice().map(|dice| roll::drawable(py, dice)).transpose()
    }

    /// Saved rolls included.
    #[getter]
    fn rolls_left(&self) -> u8 {
        self.core.rolls_left()
    }

    /// Whether the card is full.
    #[getter]
    fn is_over(&self) -> bool {
        self.core.card().is_full(&self.rules.get().core)
    }

    /// Each box that the dice may go in, then each different keep. Before a turn: `[Keep([])]`.
    pub fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let rules = self.rules.get();
        let legal = self.core.legal_moves(&rules.core);
        let objects = legal.iter().map(|&legal| moves::object(py, rules, legal));
        PyList::new(py, objects.collect::<PyResult<Vec<_>>>()?)
    }

    /// What the dice would write in each box that they may go in, jokers included.
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = self.rules.get();
        let entries = self.core.entries(&rules.core);
        rules.by_name(py, entries.map(|(id, entry)| (id, entry.points)))
    }

    /// What `Game.write` could mean by these points, or by the box's fixed price, plainest first.
    ///
    /// Each is a dict of "points", "bonuses" and "wins". If there are several, ask the player.
    #[pyo3(signature = (category, points = None))]
    fn ways_to_write<'py>(
        &self,
        category: &Object<'py>,
        points: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let rules = &self.rules.get().core;
        let points = points.map(|points| args::whole("points", points)).transpose()?;
        let ways = self.core.ways_to_write(rules, find_box(rules, category)?, points)?;
        let gains: Vec<_> = ways.into_iter().map(|way| Gain::new(rules, way)).collect();
        from_json(category.py(), serde_json::to_string(&gains))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.core == other.core && self.rules.get().core == other.rules.get().core
    }

    fn __hash__(&self) -> u64 {
        crate::python::hash_of(&self.core)
    }

    pub fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (rules, card) = (self.rules.get(), self.core.card());
        let mut arguments = vec![rules.__repr__(py)?];
        if !card.state().filled.is_empty() {
            arguments.push(format!("card={}", PyCard::filled(py, rules, card)?));
        }
        if let Some(dice) = self.core.dice() {
            arguments.push(format!(
                "dice={}, rolls_left={}",
                roll::list_repr(dice),
                self.rolls_left()
            ));
        }
        if card.bonuses()[Bonus::Extra] > 0 {
            arguments.push(format!("extra_bonus={}", card.bonuses()[Bonus::Extra]));
        }
        if card.state().saved_rolls > 0 {
            arguments.push(format!("saved_rolls={}", card.state().saved_rolls));
        }
        Ok(format!("rollwise.Position({})", arguments.join(", ")))
    }
}
