//! The bet, for each number of chips, that is likeliest to reach a goal.
//!
//! The chance of the goal at each amount is the best mean, over the bets, of that chance after a
//! round. That is solved by policy iteration, with the [`payoffs`](super::payoffs) of a round off
//! the top of the shoe. Large stakes are planned in units of several chips.

use serde::{Deserialize, Serialize};

use super::{Solver, Unanswerable};
use crate::base::job::Progress;
use crate::blackjack::game::{Stakes, Status};
use crate::blackjack::rules::{Bet, Chips, Surrender};

/// The most amounts times bets that are weighed against each other.
const MOST_PAIRS: i64 = 16_000_000;
/// No bet is tried below this part of the goal: games that long take too long to value.
const SMALLEST_PART: i64 = 200;
const SETTLED: f64 = 1e-12;
const SWEEPS_FOR_EACH_PLAN: usize = 200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BetPlan {
    stakes: Stakes,
    /// The chips of which every bet is a multiple.
    unit: i64,
    /// The hundredths of a chip between one amount and the next.
    step: i64,
    /// In units, for each amount below the goal.
    bets: Vec<i64>,
    chances: Vec<f64>,
}

impl BetPlan {
    pub fn new(solver: &Solver, stakes: Stakes, progress: &Progress) -> Result<Self, Unanswerable> {
        let goal = stakes.checked_goal()?;
        if goal > Bet::MAX.chips() {
            return Err(Unanswerable::GoalTooFar);
        }
        let (goal, rules) = (goal.hundredths(), solver.rules());
        let half = if rules.surrender == Surrender::Never { 100 } else { 50 };
        let divides = |grain: &i64| half % grain == 0 && rules.payout.percent() % grain == 0;
        let grain = (1..=100).rfind(divides).unwrap_or(1);
        let mut units = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let is_quick =
            |unit: &i64| (goal / grain / unit).saturating_mul(goal / 100 / unit) <= MOST_PAIRS;
        let unit = units.find(is_quick).expect("the goal is at most the largest bet");
        let in_steps = |(percent, chance): (i64, f64)| (percent / grain, chance);
        let payoffs: Vec<Vec<_>> =
            solver.payoffs().into_iter().map(|it| it.into_iter().map(in_steps).collect()).collect();

        let up = |amount: i64, size: i64| (amount + size - 1) / size;
        let (step, steps_in_unit) = (grain * unit, 100 / grain);
        let (amounts, least) = (up(goal, step), up(stakes.min_bet.get().into(), unit));
        let in_play = least * steps_in_unit..amounts;
        let mut chances = vec![0.0; amounts as usize];
        in_play
            .clone()
            .for_each(|amount| chances[amount as usize] = amount as f64 / amounts as f64);
        let mut bets = vec![least; amounts as usize];
        let chance_after = |chances: &[f64], amount: i64, bet: i64| -> f64 {
            let spare = (amount / steps_in_unit / bet - 1) as usize;
            let chance = |won: i64| chances.get((amount + won * bet) as usize).unwrap_or(&1.0);
            payoffs[spare.min(payoffs.len() - 1)].iter().map(|&(won, it)| it * chance(won)).sum()
        };
        loop {
            let mut change = 0.0_f64;
            for amount in in_play.clone().rev() {
                progress.advance(0)?;
                let most =
                    (amount / steps_in_unit).min(up(amounts - amount, steps_in_unit)).max(least);
                let fewest = (goal / SMALLEST_PART / 100 / unit).clamp(least, most);
                let mut best = (fewest, f64::MIN);
                for bet in fewest..=most {
                    let chance = chance_after(&chances, amount, bet);
                    best = if chance > best.1 + SETTLED / 10.0 { (bet, chance) } else { best };
                }
                change = change.max((best.1 - chances[amount as usize]).abs());
                (bets[amount as usize], chances[amount as usize]) = best;
            }
            if change < SETTLED {
                return Ok(Self { stakes, unit, step, bets, chances });
            }
            let sweeps = SWEEPS_FOR_EACH_PLAN.min((amounts / steps_in_unit / 8) as usize);
            for amount in (0..sweeps).flat_map(|_| in_play.clone().rev()) {
                chances[amount as usize] = chance_after(&chances, amount, bets[amount as usize]);
            }
        }
    }

    pub fn stakes(&self) -> Stakes {
        self.stakes
    }

    /// The amounts that were planned for, from the lowest.
    pub fn amounts(&self) -> impl Iterator<Item = Chips> {
        let all =
            (0..self.bets.len() as i64).map(|place| Chips::from_hundredths(place * self.step));
        all.filter(|&chips| self.stakes.status(chips) == Status::Playing)
    }

    /// The bet for a player who has `chips`, unless the game is over.
    #[inline]
    pub fn bet(&self, chips: Chips) -> Option<Bet> {
        let most = chips.largest_bet().filter(|_| self.stakes.status(chips) == Status::Playing)?;
        let planned = self.bets[(chips.hundredths() / self.step) as usize] * self.unit;
        Some(Bet::try_from(planned as u64).map_or(most, |bet| bet.min(most)))
    }

    /// The chance of reaching the goal from `chips`.
    pub fn chance(&self, chips: Chips) -> f64 {
        let (place, beyond) = (chips.hundredths() / self.step, chips.hundredths() % self.step);
        let at = |place: i64| self.chances.get(place as usize).copied().unwrap_or(1.0);
        // In a plan by single chips, a remainder can never be bet or won.
        let share = if self.unit == 1 { 0.0 } else { beyond as f64 / self.step as f64 };
        match self.stakes.status(chips) {
            Status::Lost => 0.0,
            Status::Won => 1.0,
            Status::Playing => at(place) + share * (at(place + 1) - at(place)),
        }
    }
}
