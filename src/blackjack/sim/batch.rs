//! Plays an experiment with an [`Automaton`], many shoes at a time.
//!
//! Random cards defeat branch prediction, and that would be most of the cost of a round. So one
//! round is dealt from each of many shoes, and then a card goes to each hand on a list of those
//! that want one, until the list is empty. Nothing branches on a card, and no shoe waits for another.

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
        Some(Seat { round: automaton.deal(&mut shoe, stake), part, shoe })
    };
    let mut seats: Vec<_> = parts.clone().filter_map(sit_down).collect();
    while !seats.is_empty() {
        for _ in 0..ROUNDS_BETWEEN_PAUSES {
            draw(&mut seats, Dealt::player_draws, |it, shoe| automaton.draw_for_player(it, shoe));
            draw(&mut seats, Dealt::dealer_draws, |it, shoe| automaton.draw_for_dealer(it, shoe));
            seats.retain_mut(|Seat { part, shoe, round }| {
                experiment.settle(part, automaton.winnings(round), tally);
                let stake = experiment.stake(part, shoe, tally);
                stake.map(|stake| *round = automaton.deal(shoe, stake)).is_some()
            });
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
    let (mut list, mut listed) = ([0_u8; MOST_SHOES], 0);
    for (place, seat) in seats.iter().enumerate() {
        list[listed % MOST_SHOES] = place as u8;
        listed += usize::from(wants(&seat.round));
    }
    while listed > 0 {
        for turn in 0..std::mem::take(&mut listed) {
            let place = list[turn % MOST_SHOES];
            let Seat { round, shoe, .. } = &mut seats[usize::from(place)];
            give(round, shoe);
            list[listed % MOST_SHOES] = place;
            listed += usize::from(wants(round));
        }
    }
}
