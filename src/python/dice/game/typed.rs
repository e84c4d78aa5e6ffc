//! The arguments with which a game is kept at a real table: paper cards, claims and players.

use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::base::names;
use crate::dice::game::{Card, Claim, Game, MAX_PLAYERS, Stop};
use crate::dice::rules::{BoxId, Rules};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::dice::game::card::PyCard;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::rules::PyRules;

pub fn player_names(players: &Object<'_>) -> PyResult<Vec<String>> {
    if players.try_iter().is_err() {
        return Ok(Game::numbered_players(args::whole("the number of players", players)?)?);
    }
    let names = args::ordered_items("players", players, MAX_PLAYERS)?;
    names.iter().map(|name| Ok(args::text("a player's name", name)?.into())).collect()
}

/// Each is a dict, a `Card`, a `Position` between turns, or None for an empty one.
pub fn cards(rules: &PyRules, cards: &Object<'_>) -> PyResult<Vec<Card>> {
    let card = |card: &Object<'_>| {
        if !card.is_instance_of::<PyPosition>() {
            return PyCard::extract(rules, Some(card).filter(|card| !card.is_none()), None);
        }
        match PyPosition::extract(rules, card)? {
            position if position.dice().is_none() => Ok(*position.card()),
            _ => Err(InvalidValueError::new_err("a game starts between turns: give position.card")),
        }
    };
    args::ordered_items("cards", cards, MAX_PLAYERS)?.iter().map(card).collect()
}

/// The seat of the player who is meant by `name`.
pub fn seat(players: &[String], name: &str) -> PyResult<usize> {
    match players.iter().position(|known| known == name) {
        Some(seat) => Ok(seat),
        None => Ok(names::find("player", name, players.iter().map(String::as_str), &[])?),
    }
}

/// `extra_bonus` is in points, or a bool for one bonus or none.
pub fn claim(
    rules: &Rules,
    id: BoxId,
    points: Option<&Object<'_>>,
    extra_bonus: Option<&Object<'_>>,
) -> PyResult<Claim> {
    let bonus = |bonus: &Object<'_>| match bonus.cast::<PyBool>().map(|given| given.is_true()) {
        Ok(true) if rules.spec().extra_bonus == 0 => {
            Err(InvalidValueError::new_err("these rules have no extra bonus"))
        }
        Ok(given) => Ok(u32::from(given) * rules.spec().extra_bonus),
        Err(_) => args::whole("extra_bonus", bonus),
    };
    let points = points.map(|points| args::whole("points", points)).transpose()?;
    Ok(Claim { id, points, extra_bonus: extra_bonus.map(bonus).transpose()? })
}

pub fn stop(first_roll: bool, saved_rolls: Option<&Object<'_>>) -> PyResult<Stop> {
    match (first_roll, saved_rolls) {
        (false, None) => Ok(Stop::Usual),
        (true, None) => Ok(Stop::FirstRoll),
        (false, Some(saved)) => Ok(Stop::Saving(args::whole("saved_rolls", saved)?)),
        (true, Some(_)) => Err(InvalidValueError::new_err(
            "a first roll saves all the others: leave out saved_rolls",
        )),
    }
}
