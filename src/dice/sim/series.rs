//! A series of solitaire games under one seed, and what is kept of them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Bot, Losses, Style, lockstep, optimal};
use crate::base::Seed;
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::Game;
use crate::dice::rules::{Bonus, Rules};
use crate::dice::solve::Solver;

/// The most cards under way at once on all threads, which bounds the working memory.
pub(super) const WAVE: u64 = 1 << 21;
/// Fixed, so that sums of losses have the same bits at any number of threads.
const JUDGED_TASK: u64 = 256;

#[derive(Clone, Debug)]
pub struct Series {
    pub rules: Arc<Rules>,
    pub seed: Seed,
    /// If there is one, every move's loss is worked out too.
    pub judge: Option<Arc<Solver>>,
}

/// Finished games, in the order of their numbers.
#[derive(Debug, Default)]
pub struct Results {
    pub totals: Vec<i32>,
    /// For each game: its boxes in card order, then its upper bonus.
    pub boxes: Vec<i16>,
    pub losses: Losses,
}

impl Results {
    /// How many entries each game has in `boxes`.
    pub fn width(rules: &Rules) -> usize {
        rules.boxes().len() + 1
    }

    fn append(&mut self, later: Self) {
        if self.totals.is_empty() && later.totals.len() == self.totals.capacity() {
            return *self = later;
        }
        self.totals.extend(later.totals);
        self.boxes.extend(later.boxes);
        self.losses.append(later.losses);
    }
}

impl Series {
    /// The bytes that the results of `games` games take, if the limit allows them.
    pub fn admit(&self, games: u64, limit: MemoryLimit) -> Result<u64, JobError> {
        let losses = if self.judge.is_some() { size_of::<f64>() } else { 0 };
        let each = size_of::<i32>() + Results::width(&self.rules) * size_of::<i16>() + losses;
        let bytes = games.saturating_mul(each as u64);
        limit.admit(bytes).map(|()| bytes)
    }

    /// Empty results with room for `games` games.
    pub fn reserve(&self, games: u64, limit: MemoryLimit) -> Result<Results, JobError> {
        let bytes = self.admit(games, limit)?;
        let (mut results, games) = (Results::default(), games as usize);
        let judged = if self.judge.is_some() { games } else { 0 };
        (results.totals.try_reserve_exact(games))
            .and_then(|()| results.boxes.try_reserve_exact(games * Results::width(&self.rules)))
            .and_then(|()| results.losses.by_game.try_reserve_exact(judged))
            .map_err(|_| JobError::OutOfMemory(bytes as usize))?;
        Ok(results)
    }

    /// Game `number`, before its first roll.
    pub fn start(&self, number: u64) -> Game {
        Game::new(self.rules.clone(), &["Player 1"], self.seed, number).expect("the name is valid")
    }

    pub fn record(&self, game: &Game, results: &mut Results) {
        let card = game.position().card();
        let boxes = card.boxes().map(|(_, points)| points).chain([card.bonuses()[Bonus::Upper]]);
        results.boxes.extend(boxes.map(|points| points as i16));
        results.totals.push(card.total() as i32);
        if let Some(judge) = &self.judge {
            results.losses.add(judge, game);
        }
    }

    /// Adds the games with these numbers to `results`, on the threads of the current rayon pool.
    pub fn simulate(
        &self,
        bot: &Bot,
        numbers: Range<u64>,
        results: &mut Results,
        progress: &Progress,
    ) -> Result<(), JobError> {
        let games = numbers.end - numbers.start;
        progress.plan(games * self.rules.boxes().len() as u64);
        let append = |part| results.append(part);
        if self.judge.is_some() {
            in_tasks(numbers, JUDGED_TASK, |part| self.play_judged(bot, part, progress), append)
        } else {
            let task =
                games.min(WAVE).div_ceil(rayon::current_num_threads() as u64).min(bot.batch());
            in_tasks(numbers, task, |part| self.play_in_lockstep(bot, part, progress), append)
        }
    }

    /// A judge needs whole games, with their histories.
    fn play_judged(
        &self,
        bot: &Bot,
        mut numbers: Range<u64>,
        progress: &Progress,
    ) -> Result<Results, JobError> {
        numbers.try_fold(Results::default(), |mut results, number| {
            let mut game = self.start(number);
            while !game.is_over() {
                bot.play_turn(&mut game, Some(progress))?;
            }
            self.record(&game, &mut results);
            progress.advance(self.rules.boxes().len() as u64).map(|()| results)
        })
    }

    fn play_in_lockstep(
        &self,
        bot: &Bot,
        numbers: Range<u64>,
        progress: &Progress,
    ) -> Result<Results, JobError> {
        let (rules, width) = (&*self.rules, Results::width(&self.rules));
        if let Style::Optimal(solver) = &bot.style {
            return optimal::play(rules, solver, self.seed, numbers, progress);
        }
        let mut boxes = vec![0; (numbers.end - numbers.start) as usize * width];
        let played =
            lockstep::play(rules, &[bot], self.seed, numbers, progress, |row, id, entry| {
                let card = &mut boxes[row * width..][..width];
                card[id.index()] = entry.points as i16;
                card[width - 1] += entry.bonuses[Bonus::Upper] as i16;
            })?;
        let totals = played.standings.iter().map(|standing| standing.total as i32).collect();
        Ok(Results { totals, boxes, ..Results::default() })
    }
}

/// Cuts game numbers into ranges of at most `size`.
pub fn pieces(numbers: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = numbers.end;
    numbers.step_by(size as usize).map(move |first| first..first.saturating_add(size).min(end))
}

/// Plays tasks of `size` games in parallel, and appends them in order.
pub(super) fn in_tasks<T: Send>(
    numbers: Range<u64>,
    size: u64,
    play: impl Fn(Range<u64>) -> Result<T, JobError> + Sync,
    mut append: impl FnMut(T),
) -> Result<(), JobError> {
    // Small tasks go out many at a time, so that threads seldom wait for each other.
    let per_thread = ((1 << 14) / size).max(1);
    for wave in pieces(numbers, size * per_thread * rayon::current_num_threads() as u64) {
        let tasks: Vec<_> = pieces(wave, size).collect();
        let parts: Result<Vec<_>, _> = tasks.into_par_iter().map(&play).collect();
        parts?.into_iter().for_each(&mut append);
    }
    Ok(())
}
