//! A series of solitaire games under one seed, and what is kept of them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::cup::{Log, Lucks};
use super::{Bot, Losses, Sheet, lockstep, solitaire};
use crate::base::Seed;
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Game, Luck, Move};
use crate::dice::roll::Combo;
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

impl Series {
    /// Whether the limit allows the results of `games` games.
    pub fn admit(&self, games: u64, limit: MemoryLimit) -> Result<(), JobError> {
        let losses = if self.judge.is_some() { size_of::<f64>() } else { 0 };
        let each = size_of::<i32>() + Sheet::width(&self.rules) * size_of::<i16>() + losses;
        limit.admit(games.saturating_mul(each as u64))
    }

    /// Game `number`, before its first roll.
    pub fn start(&self, number: u64) -> Game {
        Game::new(self.rules.clone(), &["Player 1"], self.seed, number).expect("the name is valid")
    }

    /// Puts a finished game in a row of `sheet`, and adds it to `losses` if there is a judge.
    pub fn record(&self, game: &Game, sheet: &mut Sheet<'_>, row: usize, losses: &mut Losses) {
        sheet.write(row, game.position().card());
        if let Some(judge) = &self.judge {
            losses.add(judge, game);
        }
    }

    /// Fills `sheet` with the games that have these numbers, on the threads of the current rayon pool.
    pub fn simulate(
        &self,
        bot: &Bot,
        numbers: Range<u64>,
        mut sheet: Sheet<'_>,
        progress: &Progress,
    ) -> Result<Losses, JobError> {
        let (games, mut losses) = (numbers.end - numbers.start, Losses::default());
        progress.plan(games * self.rules.boxes().len() as u64);
        let share = games.min(WAVE).div_ceil(rayon::current_num_threads() as u64);
        let size = if self.judge.is_some() { JUDGED_TASK } else { share.min(bot.batch()) };
        let tasks = pieces(numbers, size).map(|part| (sheet.split_off(part.clone().count()), part));
        let play = |(sheet, part)| match self.judge {
            Some(_) => self.play_judged(bot, part, sheet, progress),
            None => self.play_in_lockstep(bot, part, sheet, progress).map(|()| Losses::default()),
        };
        in_waves(tasks, size, play, |part| losses.append(part)).map(|()| losses)
    }

    /// A judge needs whole games, with their histories.
    fn play_judged(
        &self,
        bot: &Bot,
        numbers: Range<u64>,
        mut sheet: Sheet<'_>,
        progress: &Progress,
    ) -> Result<Losses, JobError> {
        let mut losses = Losses::default();
        for part in pieces(numbers.clone(), bot.batch()) {
            // Bots choose far faster in lockstep, and the engine then only has to repeat the moves.
            let log = Log::default();
            lockstep::play(
                &self.rules,
                &[bot],
                self.seed,
                part.clone(),
                progress,
                Some(&log),
                |_, _, _| (),
            )?;
            let mut log = log.into_inner();
            radsort::sort_by_key(&mut log, |&(row, _)| row);
            for (number, moves) in part.zip(log.chunk_by(|a, b| a.0 == b.0)) {
                let mut game = self.start(number);
                for &(_, chosen) in moves {
                    let opening =
                        game.position().dice().is_none().then_some(Move::Keep(Combo::EMPTY));
                    for chosen in opening.into_iter().chain([chosen]) {
                        game.play(chosen).expect("bots make legal moves");
                    }
                }
                self.record(&game, &mut sheet, (number - numbers.start) as usize, &mut losses);
            }
        }
        Ok(losses)
    }

    fn play_in_lockstep(
        &self,
        bot: &Bot,
        numbers: Range<u64>,
        mut sheet: Sheet<'_>,
        progress: &Progress,
    ) -> Result<(), JobError> {
        let rules = &*self.rules;
        if let Some(solver) = bot.solver() {
            let streams = self.seed.streams().skip(numbers.start);
            let lucks = |round| Lucks::InLockstep(Luck::new(streams, round, 0, 1));
            return solitaire::play(rules, bot, solver, lucks, sheet, progress);
        }
        let Sheet { totals, boxes, upper_bonuses } = &mut sheet;
        upper_bonuses.fill(0);
        let played =
            lockstep::play(rules, &[bot], self.seed, numbers, progress, None, |row, id, entry| {
                boxes[id.index()][row] = entry.points as i16;
                upper_bonuses[row] += entry.bonuses[Bonus::Upper] as i16;
            })?;
        for (total, standing) in totals.iter_mut().zip(played.standings) {
            *total = standing.total as i32;
        }
        Ok(())
    }
}

/// Cuts game numbers into ranges of at most `size`.
pub fn pieces(numbers: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = numbers.end;
    numbers.step_by(size as usize).map(move |first| first..first.saturating_add(size).min(end))
}

/// Plays tasks of `size` games in parallel, and appends their results in order.
pub(super) fn in_waves<Task: Send, T: Send>(
    mut tasks: impl Iterator<Item = Task>,
    size: u64,
    play: impl Fn(Task) -> Result<T, JobError> + Sync,
    mut append: impl FnMut(T),
) -> Result<(), JobError> {
    // Small tasks go out many at a time, so that threads seldom wait for each other.
    let at_once = ((1 << 14) / size as usize).max(1) * rayon::current_num_threads();
    loop {
        let wave: Vec<_> = tasks.by_ref().take(at_once).collect();
        if wave.is_empty() {
            return Ok(());
        }
        let parts: Result<Vec<_>, _> = wave.into_par_iter().map(&play).collect();
        parts?.into_iter().for_each(&mut append);
    }
}
