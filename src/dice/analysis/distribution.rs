//! The exact distribution of the final total under optimal play, and what a move does to each box.

use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::analysis::forecast::{Detail, Forecast};
use crate::dice::game::{Move, Position};
use crate::dice::rules::{Bonus, Bonuses, BoxId};
use crate::dice::solve::Solver;

/// Expected points, split by where they land on the card.
#[derive(Clone, Debug, PartialEq)]
pub struct Shares {
    /// By box.
    pub boxes: Vec<f64>,
    pub bonuses: Bonuses<f64>,
}

/// How a card will end.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// The chance of each final total, from 0 to the highest that can come.
    pub pmf: Vec<f64>,
    pub means: Shares,
    /// By box.
    pub zero_chances: Vec<f64>,
    /// The chance of earning each bonus at least once.
    pub bonus_chances: Bonuses<f64>,
}

impl Solver {
    pub fn distribution(
        &self,
        position: &Position,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Distribution, JobError> {
        let card = position.card();
        let forecast = match self.best(position) {
            Some(best) => self.forecast(
                position,
                &[(best.chosen, 1.0)],
                Detail::BoxesAndTotals,
                limit,
                progress,
            )?,
            None => Forecast {
                outcomes: vec![0.0; self.space.outcomes.all().len()],
                gains: vec![1.0],
                ..Forecast::default()
            },
        };
        let mut means = self.shares(&forecast);
        for (mean, id) in means.boxes.iter_mut().zip(self.rules().boxes().iter()) {
            *mean += f64::from(card.get(id).unwrap_or(0));
        }
        let mut bonus_chances = Bonuses::default();
        for bonus in Bonus::ALL {
            let earned = card.bonuses()[bonus];
            means.bonuses[bonus] += f64::from(earned);
            bonus_chances[bonus] =
                if earned > 0 { 1.0 } else { forecast.bonus_chances[bonus].min(1.0) };
        }
        let zero_chance = |id: BoxId| match (card.get(id), &self.space.outcomes.of(id)[0]) {
            (Some(points), _) => f64::from(points == 0),
            (None, lowest) if lowest.points == 0 => forecast.outcomes[lowest.index].min(1.0),
            (None, _) => 0.0,
        };
        let possible = forecast.gains.iter().rposition(|&chance| chance > 0.0).unwrap_or(0);
        Ok(Distribution {
            pmf: [&vec![0.0; card.total() as usize], &forecast.gains[..=possible]].concat(),
            means,
            zero_chances: self.rules().boxes().iter().map(zero_chance).collect(),
            bonus_chances,
        })
    }

    /// How much more each box and bonus can expect after the legal move `better` than after the
    /// legal move `worse`. The shares add up to the difference between the moves' values.
    pub fn compare(
        &self,
        position: &Position,
        better: Move,
        worse: Move,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Shares, JobError> {
        let moves = [(better, 1.0), (worse, -1.0)];
        Ok(self.shares(&self.forecast(position, &moves, Detail::Boxes, limit, progress)?))
    }

    fn shares(&self, forecast: &Forecast) -> Shares {
        let mean = |id| {
            let outcomes = self.space.outcomes.of(id).iter();
            outcomes
                .map(|outcome| forecast.outcomes[outcome.index] * f64::from(outcome.points))
                .sum()
        };
        Shares {
            boxes: self.rules().boxes().iter().map(mean).collect(),
            bonuses: forecast.bonus_means,
        }
    }
}
