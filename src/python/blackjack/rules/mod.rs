//! `Rules`, and the cards.

pub mod cards;
pub mod count;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use self::cards::{PyCard, PyHand};
use self::count::PyCount;
use super::convert::{Number, flag, from_real, from_whole, setting};
use crate::blackjack::rules::{Charlie, Composition, Count, Decks, Rules, Setting};
use crate::python::base::args::{self, Object};
use crate::python::base::class::{Class, Module};

pub fn export(module: &Module<'_>) -> PyResult<()> {
    Class::<PyRules>::add(module)?.drawn()?;
    Class::<PyCard>::add(module)?.pickled(&["__str__()"])?;
    Class::<PyHand>::add(module)?.sequence()?.pickled_as_json()?;
    Class::<PyCount>::add(module)?.drawn()?.pickled(&["tags", "name"])?;
    let counts = Count::PRESETS.map(|(_, count)| PyCount::from(count));
    module.add("COUNTS", PyTuple::new(module.py(), counts)?)
}

const OPTIONS: [&str; 14] = [
    "decks",
    "hit_soft_17",
    "double_after_split",
    "double_on",
    "max_hands",
    "resplit_aces",
    "surrender",
    "insurance",
    "peek",
    "payout",
    "hit_split_aces",
    "double_split_aces",
    "double_any_cards",
    "charlie",
];

/// The rules of a Blackjack game. The defaults are those of a common six-deck shoe.
///
/// >>> bj.Rules(decks=1, payout=1.2).replace(hit_soft_17=True)
/// Rules(decks=1, hit_soft_17=True, payout=1.2)
#[pyclass(name = "Rules", module = "rollwise.blackjack", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

pub fn rules(value: &Object<'_>) -> PyResult<Rules> {
    let not_rules = |_| args::wrong_type("rules", "a rollwise.blackjack.Rules", value);
    Ok(value.cast::<PyRules>().map_err(not_rules)?.get().0)
}

fn set(rules: &mut Rules, option: &str, value: &Object<'_>) -> PyResult<()> {
    match option {
        "decks" if value.extract::<f64>().is_ok_and(|decks| decks == f64::INFINITY) => {
            rules.decks = Decks::INFINITE;
        }
        "decks" => rules.decks = Some(args::whole(option, value)?).try_into()?,
        "hit_soft_17" => rules.hit_soft_17 = flag(option, value)?,
        "double_after_split" => rules.double_after_split = flag(option, value)?,
        "double_on" => rules.double_on = args::text(option, value)?.parse()?,
        "max_hands" => rules.max_hands = from_whole(option, value)?,
        "resplit_aces" => rules.resplit_aces = flag(option, value)?,
        "surrender" => rules.surrender = setting(option, value)?.try_into()?,
        "insurance" => rules.insurance = flag(option, value)?,
        "peek" => rules.peek = setting(option, value)?.try_into()?,
        "payout" => rules.payout = from_real(option, value)?,
        "hit_split_aces" => rules.hit_split_aces = flag(option, value)?,
        "double_split_aces" => rules.double_split_aces = flag(option, value)?,
        "double_any_cards" => rules.double_any_cards = flag(option, value)?,
        "charlie" if value.is_none() => rules.charlie = None,
        "charlie" => rules.charlie = Some(from_whole(option, value)?),
        _ => {
            let known = OPTIONS.join(", ");
            return Err(PyTypeError::new_err(format!(
                "unknown rule {option:?}; choose from: {known}"
            )));
        }
    }
    Ok(())
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(
        signature = (**options),
        text_signature = "(*, decks=6, hit_soft_17=False, double_after_split=True, \
            double_on='any', max_hands=4, resplit_aces=False, surrender=False, insurance=True, \
            peek=True, payout=1.5, hit_split_aces=False, double_split_aces=False, \
            double_any_cards=False, charlie=None)"
    )]
    fn new(options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Self(Rules::default()).replace(options)
    }

    /// A copy with some options changed.
    #[pyo3(signature = (**options))]
    fn replace(&self, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut rules = self.0;
        for (option, value) in options.into_iter().flatten() {
            set(&mut rules, args::text("a rule's name", &option)?, &value)?;
        }
        Ok(Self(rules))
    }

    /// Every option by name, so that `Rules(**rules.to_dict()) == rules`.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let entries = OPTIONS.into_iter().map(|option| Ok((option, slf.getattr(option)?)));
        entries.collect::<PyResult<Vec<_>>>()?.into_py_dict(slf.py())
    }

    /// The decks in the shoe, from 1 to 100, or `math.inf`.
    #[getter]
    fn decks(&self) -> Number {
        Number(self.0.decks.finite().map_or(f64::INFINITY, f64::from))
    }

    /// Whether the dealer hits a soft 17.
    #[getter]
    fn hit_soft_17(&self) -> bool {
        self.0.hit_soft_17
    }

    /// Whether a split hand may be doubled.
    #[getter]
    fn double_after_split(&self) -> bool {
        self.0.double_after_split
    }

    /// The totals that may be doubled: "any", hard "9-11" or "10-11", or "none".
    #[getter]
    fn double_on(&self) -> &'static str {
        self.0.double_on.name()
    }

    /// The most hands that splitting may make, from 1 (no splits) to 8.
    #[getter]
    fn max_hands(&self) -> usize {
        self.0.max_hands.get()
    }

    /// Whether a split ace that draws an ace may be split again.
    #[getter]
    fn resplit_aces(&self) -> bool {
        self.0.resplit_aces
    }

    /// False, True (late), "early" (before any peek) or "early vs ten" (and never against an ace).
    #[getter]
    fn surrender(&self) -> Setting {
        self.0.surrender.into()
    }

    /// Whether insurance is offered under an ace.
    #[getter]
    fn insurance(&self) -> bool {
        self.0.insurance
    }

    /// Whether the dealer looks for a natural first, or "ace" for only under an ace. One that is
    /// not looked for takes doubles and splits too.
    #[getter]
    fn peek(&self) -> Setting {
        self.0.peek.into()
    }

    /// What a natural wins for each chip bet: 1.5 is 3:2 and 1.2 is 6:5.
    #[getter]
    fn payout(&self) -> f64 {
        self.0.payout.into()
    }

    /// Whether a split ace may take more than one card.
    #[getter]
    fn hit_split_aces(&self) -> bool {
        self.0.hit_split_aces
    }

    /// Whether a split ace may be doubled, as other split hands may.
    #[getter]
    fn double_split_aces(&self) -> bool {
        self.0.double_split_aces
    }

    /// Whether a hand of three or more cards may be doubled.
    #[getter]
    fn double_any_cards(&self) -> bool {
        self.0.double_any_cards
    }

    /// The number of cards, from 3 to 10, that win if they are not bust, or None.
    #[getter]
    fn charlie(&self) -> Option<u8> {
        self.0.charlie.map(Charlie::get)
    }

    /// A heading, such as "6 decks, dealer stands on soft 17".
    #[getter]
    fn summary(&self) -> String {
        self.0.summary(&Composition::full(self.0.decks))
    }

    /// The payout in lowest terms, such as "3:2".
    #[getter]
    fn payout_ratio(&self) -> String {
        self.0.payout_ratio()
    }

    /// The aim of the game, and each move and option, in a sentence or two each.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let usual = Bound::new(slf.py(), Self(Rules::default()))?;
        let mut changed = Vec::new();
        for option in OPTIONS {
            let value = slf.getattr(option)?;
            if value.ne(usual.getattr(option)?)? {
                let text = value.repr()?.to_string().replace("inf", "math.inf");
                changed.push(format!("{option}={text}"));
            }
        }
        Ok(format!("Rules({})", changed.join(", ")))
    }

    fn __getnewargs_ex__<'py>(
        slf: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(slf.py()), Self::to_dict(slf)?))
    }
}
