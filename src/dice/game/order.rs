//! Whose turn comes next, and who has won.

use super::Card;
use crate::dice::rules::Points;

/// The seat that moves first when a game goes on from these cards: the first with fewest boxes.
pub fn first_seat<'a>(cards: impl Iterator<Item = &'a Card>) -> usize {
    let seats = cards.enumerate().min_by_key(|(_, card)| card.state().filled.len());
    seats.map_or(0, |(seat, _)| seat)
}

/// All seats in order of play, starting with `first`.
#[inline]
pub fn seats_from(first: usize, players: usize) -> impl Iterator<Item = usize> + Clone {
    (first..players).chain(0..first)
}

/// The first seat after `seat` that still `plays`, which may be the same one again.
#[inline]
pub fn next_seat(seat: usize, players: usize, plays: impl Fn(usize) -> bool) -> Option<usize> {
    seats_from(seat + 1, players).find(|&seat| plays(seat))
}

/// The seat that won outright, or else all that share the highest total. A player who has left
/// the game has no total.
#[inline]
pub fn winners(
    outright: Option<usize>,
    totals: impl Iterator<Item = Option<Points>> + Clone,
) -> impl Iterator<Item = usize> + Clone {
    let highest = totals.clone().flatten().max();
    totals.enumerate().filter_map(move |(seat, total)| {
        outright
            .map_or(total.is_some() && total == highest, |winner| winner == seat)
            .then_some(seat)
    })
}
