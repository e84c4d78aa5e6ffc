//! Blackjack's values, from and to Python.

use std::convert::Infallible;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString, PyTuple};

use super::cards::PyCard;
use crate::blackjack::{
    Bet, Card, CardName, Chips, Counts, Hand, Invalid, Penetration, Stakes, Value,
};
use crate::python::base::args::{self, Given, Object};
use crate::python::base::errors::InvalidValueError;

pub fn flag(what: &str, value: &Object<'_>) -> PyResult<bool> {
    value.extract().map_err(|_| args::wrong_type(what, "True or False", value))
}

/// A value that is checked as it is made from a whole number.
pub fn from_whole<T: TryFrom<u64, Error = Invalid>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    Ok(T::try_from(args::whole(what, value)?)?)
}

/// A value that is checked as it is made from a real number.
pub fn from_real<T: TryFrom<f64, Error = Invalid>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    Ok(T::try_from(args::real(what, value)?)?)
}

pub fn stakes(chips: Given<'_>, min_bet: Given<'_>, goal: Given<'_>) -> PyResult<Stakes> {
    let usual = Stakes::USUAL;
    Ok(Stakes {
        chips: chips.0.map_or(Ok(usual.chips), |chips| from_real("chips", &chips))?,
        min_bet: min_bet.0.map_or(Ok(usual.min_bet), |bet| from_whole::<Bet>("min_bet", &bet))?,
        goal: match goal.0 {
            Some(goal) if goal.is_none() => None,
            Some(goal) => Some(from_real("goal", &goal)?),
            None => usual.goal,
        },
    })
}

pub fn penetration(value: Given<'_>, default: Penetration) -> PyResult<Penetration> {
    value.0.map_or(Ok(default), |value| from_real("penetration", &value))
}

pub fn card(value: &Object<'_>) -> PyResult<CardName> {
    if let Ok(card) = value.cast::<PyCard>() {
        Ok(card.get().0.into())
    } else if value.is_instance_of::<PyString>() {
        Ok(args::text("a card", value)?.parse()?)
    } else if value.hasattr("__index__")? {
        Ok(args::whole::<u64>("a card", value)?.to_string().parse()?)
    } else {
        Err(args::wrong_type("a card", "a string such as \"K\", a number or a Card", value))
    }
}

pub fn cards(what: &str, value: &Object<'_>, most: usize) -> PyResult<Vec<CardName>> {
    args::ordered_items(what, value, most)?.iter().map(card).collect()
}

pub fn hand(value: &Object<'_>) -> PyResult<Hand> {
    Ok(Hand::new(cards("a hand", value, Hand::MAX_CARDS)?.into_iter().map(CardName::card))?)
}

/// A hand given by its cards, which needs an up-card to go with it.
pub fn hand_and_up(cards: &Object<'_>, dealer: Option<&Object<'_>>) -> PyResult<(Hand, Card)> {
    let hand = hand(cards)?;
    let missing = || PyTypeError::new_err("give the dealer's up-card too, as in dealer=\"10\"");
    Ok((hand, card(dealer.ok_or_else(missing)?)?.card()))
}

pub fn counts(shoe: &Object<'_>) -> PyResult<Counts> {
    let items = args::ordered_items("shoe (ten counts, ace to ten)", shoe, Value::COUNT)?;
    let counts = items.iter().map(|count| args::whole("a count in the shoe", count));
    counts.collect::<PyResult<Vec<_>>>()?.try_into().map(Counts).map_err(|_| {
        InvalidValueError::new_err(format!("a shoe is ten counts, ace to ten, not {}", items.len()))
    })
}

/// An `int` where there is no fraction, and else the nearest `float`.
impl<'py> IntoPyObject<'py> for Chips {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Object<'py>, Infallible> {
        Ok(match self.as_whole() {
            Some(whole) => PyInt::new(py, whole).into_any(),
            None => PyFloat::new(py, self.into()).into_any(),
        })
    }
}

impl<'py> IntoPyObject<'py> for Counts {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}
