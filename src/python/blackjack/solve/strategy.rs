//! The plain values behind `Index`, `Indices` and `Strategy`.

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyTuple};

use super::chart::PyChart;
use crate::blackjack::rules::{Move, TrueCount};
use crate::blackjack::solve::{Index, Spread, Strategy};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::InvalidValueError;
use crate::python::blackjack::convert::{self, Number};
use crate::python::blackjack::game::table::position_at;
use crate::python::blackjack::rules::{cards, count};

/// The row, the up-card, the true count, the move, and whether it is made below that count.
pub type PlainIndex = (String, &'static str, i32, &'static str, bool);

pub fn plain(Index { row, up, action, true_count, below }: Index) -> PlainIndex {
    (row.to_string(), up.name(), true_count.get(), action.name(), below)
}

fn index(parts: &Bound<'_, PyTuple>) -> PyResult<Index> {
    let [hand, dealer, true_count, action, below]: [Object<'_>; 5] = parts.extract()?;
    let (row, up) = (convert::row(&hand)?, cards::card(&dealer)?.rank.value());
    let action = match action.is_none() {
        true => row.usual_question(),
        false => args::text("an index's move", &action)?.parse()?,
    };
    if matches!(action, Move::Insure | Move::Decline) {
        return Err(InvalidValueError::new_err(
            "insurance has one index for all hands: insurance=",
        ));
    }
    let true_count = convert::true_count("an index", &true_count)?;
    Ok(Index { row, up, action, true_count, below: convert::flag("below", &below)? })
}

/// Checks an index, and spells it in the usual way.
#[pyfunction(name = "_index", signature = (*parts))]
pub fn checked_index(parts: &Bound<'_, PyTuple>) -> PyResult<PlainIndex> {
    index(parts).map(plain)
}

/// Bets in units, from a dict by true count.
pub fn spread(bets: &Object<'_>) -> PyResult<Spread> {
    let not_a_dict = |_| args::wrong_type("bets", "a dict from true counts to units", bets);
    let steps = bets.cast::<PyMapping>().map_err(not_a_dict)?.items()?.iter().map(|step| {
        let (from, units): (Object<'_>, Object<'_>) = step.extract()?;
        Ok((convert::true_count("a bet's true count", &from)?, args::real("a bet", &units)?))
    });
    Ok(Spread::new(steps.collect::<PyResult<_>>()?)?)
}

#[pyclass(name = "_Strategy", frozen)]
pub struct PyStrategy(pub Strategy);

#[pymethods]
impl PyStrategy {
    #[new]
    fn new(
        chart: &Object<'_>,
        count: Option<&Object<'_>>,
        indices: Vec<Bound<'_, PyTuple>>,
        insurance: Option<&Object<'_>>,
        bets: &Object<'_>,
    ) -> PyResult<Self> {
        let not_a_chart = |_| args::wrong_type("chart", "a Chart, from Solver.chart()", chart);
        Ok(Self(Strategy::new(
            chart.cast::<PyChart>().map_err(not_a_chart)?.get().0.clone(),
            count.map(count::count).transpose()?,
            indices.iter().map(index).collect::<PyResult<_>>()?,
            insurance.map(|from| convert::true_count("insurance", from)).transpose()?,
            spread(bets)?,
        )?))
    }

    fn best(
        &self,
        hand: &Object<'_>,
        dealer: Option<&Object<'_>>,
        true_count: Option<&Object<'_>>,
    ) -> PyResult<&'static str> {
        let action = match position_at(hand, dealer.or(true_count))? {
            Some(position) => self.0.best_at(&position),
            None => {
                let (hand, up) = cards::hand_and_up(hand, dealer)?;
                self.0.best(&hand, up.value(), true_count.map_or(Ok(TrueCount::ZERO), floor)?)
            }
        };
        Ok(action?.name())
    }

    fn bet(&self, true_count: &Object<'_>) -> PyResult<Number> {
        Ok(Number(self.0.bets().units(floor(true_count)?)))
    }
}

fn floor(true_count: &Object<'_>) -> PyResult<TrueCount> {
    match args::real("true_count", true_count)? {
        exact if exact.is_nan() => Err(InvalidValueError::new_err("true_count cannot be nan")),
        exact => Ok(TrueCount::floor(exact)),
    }
}
