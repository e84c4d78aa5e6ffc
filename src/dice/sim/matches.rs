//! Policies against each other. With `n` of them, each `n` games in a row share one deal of dice,
//! and the policies move one seat on from game to game. So each meets the luck of every seat.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::cup::Lucks;
use super::series::{WAVE, in_waves, pieces};
use super::{Bot, Sheet, Style, lockstep, solitaire};
use crate::base::Seed;
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Game, Luck, SetupError, winners};
use crate::dice::rules::{Points, Rules};
use crate::dice::solve::Solver;

#[derive(Clone, Debug)]
pub struct Match {
    rules: Arc<Rules>,
    seed: Seed,
    /// By policy.
    names: Vec<String>,
}

/// Finished games in the order of their numbers, each with an entry for each policy.
#[derive(Debug, Default)]
pub struct MatchResults {
    pub totals: Vec<i32>,
    /// Whether the policy won or shared the win.
    pub won: Vec<bool>,
}

/// The deal of game `number` in a match of `policies`, and the seat of the first policy.
pub(super) fn deal(number: u64, policies: usize) -> (u64, usize) {
    (number / policies as u64, (number % policies as u64) as usize)
}

impl Match {
    pub fn new(rules: Arc<Rules>, names: Vec<String>, seed: Seed) -> Result<Self, SetupError> {
        let names = Game::new(rules.clone(), &names, seed, 0)?.players().to_vec();
        Ok(Self { rules, seed, names })
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The policy that sits in `seat` in game `number`.
    pub fn policy(&self, number: u64, seat: usize) -> usize {
        let players = self.names.len();
        (seat + players - deal(number, players).1) % players
    }

    /// Game `number`, before its first roll.
    pub fn start(&self, number: u64) -> Game {
        let seats = 0..self.names.len();
        let names: Vec<_> = seats.map(|seat| &self.names[self.policy(number, seat)]).collect();
        let game = Game::new(self.rules.clone(), &names, self.seed, deal(number, names.len()).0);
        game.expect("the names have been checked")
    }

    /// The entries that the results of `games` games have, if the limit allows them.
    pub fn admit(&self, games: u64, limit: MemoryLimit) -> Result<usize, JobError> {
        let entries = games.saturating_mul(self.names.len() as u64);
        limit.admit(entries.saturating_mul(MatchResults::ENTRY as u64)).map(|()| entries as usize)
    }

    /// Empty results with room for `games` games.
    pub fn reserve(&self, games: u64, limit: MemoryLimit) -> Result<MatchResults, JobError> {
        let (mut results, entries) = (MatchResults::default(), self.admit(games, limit)?);
        (results.totals.try_reserve_exact(entries))
            .and_then(|()| results.won.try_reserve_exact(entries))
            .map_err(|_| JobError::OutOfMemory(entries.saturating_mul(MatchResults::ENTRY)))?;
        Ok(results)
    }

    /// Adds game `number`, which must be over.
    pub fn record(&self, number: u64, game: &Game, results: &mut MatchResults) {
        let totals = game.cards().map(|card| card.total());
        self.add(number, totals, game.winners().into_iter(), results);
    }

    /// Adds a game from its totals and winners, which go by seat.
    fn add(
        &self,
        number: u64,
        totals: impl Iterator<Item = Points>,
        winners: impl Iterator<Item = usize>,
        results: &mut MatchResults,
    ) {
        let first = results.totals.len();
        results.totals.extend(totals.map(|total| total as i32));
        results.totals[first..].rotate_left(deal(number, self.names.len()).1);
        results.won.resize(results.totals.len(), false);
        winners.for_each(|seat| results.won[first + self.policy(number, seat)] = true);
    }

    /// Adds the games with these numbers to `results`, on the threads of the current rayon pool.
    pub fn simulate(
        &self,
        bots: &[&Bot],
        numbers: Range<u64>,
        results: &mut MatchResults,
        progress: &Progress,
    ) -> Result<(), JobError> {
        let (games, players) = (numbers.end - numbers.start, bots.len() as u64);
        progress.plan(games * players * self.rules.boxes().len() as u64);
        // A bot that plays to win has far the most to gain from the batch that suits it.
        let need = |bot: &&&Bot| matches!(bot.style, Style::Win(_)).then(|| Reverse(bot.batch()));
        let batch =
            bots.iter().max_by_key(|bot| (need(bot), bot.batch())).map_or(1, |bot| bot.batch());
        let share = games.min(WAVE / players).div_ceil(rayon::current_num_threads() as u64);
        let rules = &self.rules;
        let can_win_outright =
            rules.boxes().iter().flat_map(|id| rules.possible_marks(id)).any(|mark| mark.wins);
        let solvers: Option<Vec<_>> =
            bots.iter().map(|bot| bot.solver().filter(|_| !can_win_outright)).collect();
        let size = share.min(batch * players);
        in_waves(
            pieces(numbers, size),
            size,
            |part| match &solvers {
                Some(solvers) => self.play_apart(bots, solvers, part, progress),
                None => self.play_in_lockstep(bots, part, progress),
            },
            |part| {
                results.totals.extend(part.totals);
                results.won.extend(part.won);
            },
        )
    }

    /// Where no card bears on another, each bot plays all its cards together, whatever their seats.
    fn play_apart(
        &self,
        bots: &[&Bot],
        solvers: &[&Solver],
        numbers: Range<u64>,
        progress: &Progress,
    ) -> Result<MatchResults, JobError> {
        let (games, players) = (numbers.clone().count(), bots.len());
        let (mut totals, mut columns) =
            (vec![0; players * games], vec![0; Sheet::width(&self.rules) * games]);
        for (policy, totals) in totals.chunks_exact_mut(games).enumerate() {
            let luck = |(deal, shift)| {
                Luck::new(self.seed.stream(deal), 0, (policy + shift) % players, players)
            };
            let first: Vec<_> = numbers.clone().map(|number| luck(deal(number, players))).collect();
            let lucks = |rounds| Lucks::Later { first: &first, rounds, players };
            let sheet = Sheet::new(totals, &mut columns);
            solitaire::play(&self.rules, bots[policy], solvers[policy], lucks, sheet, progress)?;
        }
        let mut results = MatchResults::default();
        for (row, number) in numbers.enumerate() {
            let totals =
                (0..players).map(|seat| totals[self.policy(number, seat) * games + row] as Points);
            self.add(number, totals.clone(), winners(None, totals.map(Some)), &mut results);
        }
        Ok(results)
    }

    fn play_in_lockstep(
        &self,
        bots: &[&Bot],
        numbers: Range<u64>,
        progress: &Progress,
    ) -> Result<MatchResults, JobError> {
        let players = bots.len();
        // The games with one seating play in lockstep.
        let seatings = numbers.clone().take(players).map(|first| {
            let seated: Vec<_> = (0..players).map(|seat| bots[self.policy(first, seat)]).collect();
            let (start, count) =
                (deal(first, players).0, (numbers.end - first).div_ceil(players as u64));
            lockstep::play(
                &self.rules,
                &seated,
                self.seed,
                start..start + count,
                progress,
                None,
                |_, _, _| (),
            )
        });
        let seatings = seatings.collect::<Result<Vec<_>, _>>()?;
        let mut results = MatchResults::default();
        for (place, number) in numbers.enumerate() {
            let (played, row) = (&seatings[place % players], place / players);
            let totals = played.standings[row * players..][..players].iter().map(|seat| seat.total);
            let outright = played.outright_winners[row].map(usize::from);
            self.add(number, totals.clone(), winners(outright, totals.map(Some)), &mut results);
        }
        Ok(results)
    }
}

impl MatchResults {
    /// The bytes for one policy in one game.
    const ENTRY: usize = size_of::<i32>() + size_of::<bool>();
}
