//! Whole games of bots, all advanced a turn at a time and without histories.

use std::ops::Range;

use super::Bot;
use super::cup::{Log, Lucks};
use super::movers::{Movers, Tables};
use crate::base::Seed;
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Finish, Luck, Standing};
use crate::dice::rules::{BoxId, Entry, Rules};

/// Whole games, with a row for each.
pub struct Played {
    /// By row, then by seat.
    pub standings: Vec<Standing>,
    pub outright_winners: Vec<Option<u16>>,
}

/// Plays the games of `seed` with these numbers, with a bot in each seat. `record` is shown the
/// row, the box and the entry of each turn.
pub fn play(
    rules: &Rules,
    bots: &[&Bot],
    seed: Seed,
    numbers: Range<u64>,
    progress: &Progress,
    log: Option<&Log>,
    mut record: impl FnMut(usize, BoxId, &Entry),
) -> Result<Played, JobError> {
    let (games, players) = ((numbers.end - numbers.start) as usize, bots.len());
    let mut standings = vec![Standing::default(); games * players];
    let mut outright_winners = vec![None; games];
    let mut finishes = vec![Finish::NONE; games];
    let mut rows: Vec<_> = (0..games as u32).collect();
    let streams = seed.streams().skip(numbers.start);
    for round in 0..rules.boxes().len() {
        for (seat, bot) in bots.iter().enumerate() {
            if rows.is_empty() {
                break;
            }
            let lucks = Lucks::InLockstep(Luck::new(streams, round, seat, players));
            let movers = Movers { rules, bot, lucks, progress: Some(progress), log };
            movers.finish_turns(
                Tables { standings: &standings, players, seat },
                &rows,
                &mut finishes,
            )?;
            let mut any_won = false;
            for &row in &rows {
                let (row, finish) = (row as usize, finishes[row as usize]);
                let standing = &mut standings[row * players + seat];
                let entry = finish.entry(rules, standing.state);
                *standing = Standing { state: entry.next, total: standing.total + entry.gain() };
                record(row, finish.id, &entry);
                if entry.wins && players > 1 {
                    (outright_winners[row], any_won) = (Some(seat as u16), true);
                }
            }
            if any_won {
                rows.retain(|&row| outright_winners[row as usize].is_none());
            }
        }
    }
    Ok(Played { standings, outright_winners })
}
