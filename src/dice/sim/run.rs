//! A run of solitaire games under one seed, and what is kept of them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::bot::whim;
use super::{Bot, Losses, lockstep};
use crate::base::Seed;
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Game, Move};
use crate::dice::roll::Combo;
use crate::dice::rules::Rules;
use crate::dice::solve::Solver;

/// The most games under way at once on all threads, which bounds the working memory.
const WAVE: u64 = 1 << 21;
/// Games in lockstep share more work the more of them there are; beyond this they gain little.
const LOCKSTEP_TASK: u64 = 1 << 20;
/// Fixed, so that sums of losses have the same bits at any number of threads.
const STEPWISE_TASK: u64 = 256;

#[derive(Clone, Debug)]
pub struct Run {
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
        self.totals.extend(later.totals);
        self.boxes.extend(later.boxes);
        self.losses.append(later.losses);
    }
}

impl Run {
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

    /// Game `number`, at its first decision.
    pub fn start(&self, number: u64) -> Game {
        let game = Game::new(self.rules.clone(), &["Player 1"], self.seed, number);
        let mut game = game.expect("the name is valid");
        Self::open_turn(&mut game);
        game
    }

    /// Makes a turn's first roll if that is next, since there is no choice in it.
    #[inline]
    pub fn open_turn(game: &mut Game) {
        if game.position().dice().is_none() && !game.is_over() {
            game.play(Move::Keep(Combo::EMPTY)).expect("a turn opens with a roll");
        }
    }

    /// Game `number` as a bot plays it. Bots with different `bot_seed`s choose differently.
    pub fn play(&self, bot: &Bot, bot_seed: Seed, number: u64) -> Game {
        let whim = |game: &Game| whim(self.seed.stream(number), bot_seed, game.position().into());
        let mut game = self.start(number);
        while let Some(chosen) = bot.choose(&self.rules, game.position(), whim(&game)) {
            game.play(chosen).expect("bots make legal moves");
        }
        game
    }

    pub fn record(&self, game: &Game, results: &mut Results) {
        let card = game.position().card();
        let boxes = self.rules.boxes().iter().filter_map(|id| card.get(id));
        results.boxes.extend(
            boxes
                .chain([card.bonuses()[crate::dice::rules::Bonus::Upper]])
                .map(|points| points as i16),
        );
        results.totals.push(card.total() as i32);
        if let Some(judge) = &self.judge {
            results.losses.add(judge, game);
        }
    }

    /// Adds the games with these numbers to `results`, on the threads of the current rayon pool.
    pub fn simulate(
        &self,
        bot: &Bot,
        bot_seed: Seed,
        numbers: Range<u64>,
        results: &mut Results,
        progress: &Progress,
    ) -> Result<(), JobError> {
        let games = numbers.end - numbers.start;
        let threads = rayon::current_num_threads() as u64;
        // A judge needs whole games, with their histories, and a target needs the total.
        let in_lockstep = self.judge.is_none() && !matches!(bot, Bot::Target(_));
        let (task, wave) = if in_lockstep {
            let task = games.min(WAVE).div_ceil(threads).clamp(1, LOCKSTEP_TASK);
            (task, task * threads)
        } else {
            (STEPWISE_TASK, WAVE.min(STEPWISE_TASK * threads * 64))
        };
        let turns = self.rules.boxes().len() as u64;
        progress.plan(games * turns);
        let play = |mut numbers: Range<u64>| {
            if in_lockstep {
                return lockstep::play(self, bot, bot_seed, numbers, progress);
            }
            numbers.try_fold(Results::default(), |mut part, number| {
                self.record(&self.play(bot, bot_seed, number), &mut part);
                progress.advance(turns).map(|()| part)
            })
        };
        for wave in Self::pieces(numbers, wave) {
            let tasks: Vec<_> = Self::pieces(wave, task).collect();
            let parts: Result<Vec<_>, _> = tasks.into_par_iter().map(play).collect();
            parts?.into_iter().for_each(|part| results.append(part));
        }
        Ok(())
    }

    /// Cuts game numbers into ranges of at most `size`.
    pub fn pieces(numbers: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
        let end = numbers.end;
        numbers.step_by(size as usize).map(move |first| first..first.saturating_add(size).min(end))
    }
}
