//! Plays an experiment with an [`Automaton`], many shoes at a time.
//!
//! Random cards defeat branch prediction, and that would be most of the cost of a round. So one
//! round is dealt from each of many shoes, and then a card goes to each hand that wants one, until
//! none does. Only a split branches on the cards, and no shoe's look-ups wait for another's.

use std::ops::Range;

use rayon::prelude::*;

use super::Experiment;
use super::automaton::{Automaton, Dealt};
use crate::base::job::{JobError, Progress};
use crate::blackjack::game::Shoe;

/// As many as stay in the fastest cache.
const MOST_SHOES: usize = 32;
const ROUNDS_BETWEEN_PAUSES: u64 = 1 << 12;

/// Plays on the current rayon pool.
pub fn run<X: Experiment>(
    experiment: &X,
    automaton: &Automaton,
    progress: &Progress,
) -> Result<X::Tally, JobError> {
    let Range { start, end } = experiment.parts();
    progress.plan(end - start);
    let size =
        (end - start).div_ceil(rayon::current_num_threads() as u64).clamp(1, MOST_SHOES as u64);
    let play_batch = |mut tally, batch: u64| {
        let first = start + batch * size;
        play(experiment, automaton, first..end.min(first + size), &mut tally, progress)?;
        Ok(tally)
    };
    let batches = (0..(end - start).div_ceil(size)).into_par_iter();
    let tallies = batches.try_fold(X::Tally::default, play_batch);
    tallies.try_reduce(X::Tally::default, |one, other| Ok(X::merge(one, other)))
}

struct Seat<Part> {
    part: Part,
    shoe: Shoe,
    round: Dealt,
}

fn play<X: Experiment>(
    experiment: &X,
    automaton: &Automaton,
    parts: Range<u64>,
    tally: &mut X::Tally,
    progress: &Progress,
) -> Result<(), JobError> {
    let sit_down = |number| {
        let (mut part, mut shoe) = experiment.open(number);
        let stake = experiment.stake(&mut part, &mut shoe, tally)?;
        Some(Seat { round: Dealt::new(&mut shoe, stake), part, shoe })
    };
    let mut seats: Vec<_> = parts.clone().filter_map(sit_down).collect();
    while !seats.is_empty() {
        for _ in 0..ROUNDS_BETWEEN_PAUSES {
            seats.iter_mut().for_each(|seat| automaton.open(&mut seat.round, &mut seat.shoe));
            draw(&mut seats, Dealt::player_draws, |it, shoe| automaton.draw_for_player(it, shoe));
            draw(&mut seats, Dealt::dealer_draws, |it, shoe| automaton.draw_for_dealer(it, shoe));
            let mut place = 0;
            while let Some(Seat { part, shoe, round }) = seats.get_mut(place) {
                experiment.settle(part, automaton.winnings(round), tally);
                if let Some(stake) = experiment.stake(part, shoe, tally) {
                    (*round, place) = (Dealt::new(shoe, stake), place + 1);
                } else {
                    seats.swap_remove(place);
                }
            }
        }
        progress.advance(0)?;
    }
    progress.advance(parts.end - parts.start)
}

/// Gives each round cards for as long as it `wants` them.
#[inline(always)]
fn draw<Part>(
    seats: &mut [Seat<Part>],
    wants: impl Fn(&Dealt) -> bool,
    give: impl Fn(&mut Dealt, &mut Shoe),
) {
    let bit = |(place, seat): (usize, &Seat<Part>)| u64::from(wants(&seat.round)) << place;
    let mut wanting: u64 = seats.iter().enumerate().map(bit).sum();
    while wanting != 0 {
        let mut left = std::mem::take(&mut wanting);
        while left != 0 {
            let place = left.trailing_zeros();
            let Seat { round, shoe, .. } = &mut seats[place as usize];
            give(round, shoe);
            wanting |= u64::from(wants(round)) << place;
            left &= left - 1;
        }
    }
}
