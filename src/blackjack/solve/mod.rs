//! The exact value of a round and of every move, for any rules and any shoe, and what follows
//! from those: charts, indices, bets and reviews.
//!
//! Nothing is sampled or cut short: values are sums over all the ways in which the cards can fall,
//! in `f64`, good to about 1e-14, and the same to the bit on any CPU and any number of threads.
//! The ten up-cards are analysed apart. For each, [`dealer`] finds the dealer's chances against
//! all the hands of the [`lattice`] at once, [`analysis`] works back from the longest hands, and
//! [`split`] adds the pairs.

mod advice;
mod analysis;
mod chart;
mod dealer;
mod error;
mod goal;
mod indices;
mod lattice;
mod payoffs;
mod playbook;
mod review;
mod row;
mod split;
mod strategy;
mod supply;

use rayon::prelude::*;

pub use self::advice::{Choice, advise};
use self::analysis::{Analysis, Question};
pub use self::chart::{Cell, Chart, Edit};
use self::dealer::Dealer;
pub use self::error::Unanswerable;
pub use self::goal::BetPlan;
pub use self::indices::Indices;
pub(super) use self::lattice::{HandId, LATTICE};
pub use self::playbook::Playbook;
pub use self::review::{Mistake, Review};
pub use self::row::Row;
pub use self::strategy::{Index, Spread, Strategy};
pub use self::supply::Supply;
use super::rules::{Composition, Hand, Rules, Value};
use crate::base::job::{JobError, Progress};

/// How the dealer's hand may end.
pub struct DealerOutcomes {
    /// Standing on 17 to 21.
    pub totals: [(u8, f64); 5],
    pub natural: f64,
    pub bust: f64,
}

pub struct Solver {
    rules: Rules,
    shoe: Supply,
    /// By up-card, for those that the shoe holds.
    analyses: Vec<Option<Analysis>>,
    expected_value: f64,
}

impl Solver {
    /// Solves on the current rayon pool.
    pub fn new(rules: Rules, shoe: Supply, progress: &Progress) -> Result<Self, JobError> {
        progress.plan(Value::COUNT as u64);
        Self::playing(rules, shoe, None, progress)
    }

    /// Takes a step of `progress` for each up-card.
    fn playing(
        rules: Rules,
        shoe: Supply,
        playbook: Option<&Playbook>,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        let analyse = |up: Value| {
            progress.advance(1)?;
            let question = Question { playbook, ..Question::round(rules, up, shoe.less(up)) };
            Ok((shoe[up] > 0).then(|| Analysis::new(question)))
        };
        let analyses: Vec<_> =
            Value::ALL.into_par_iter().with_max_len(1).map(analyse).collect::<Result<_, _>>()?;
        let weighted =
            |analysis: &Analysis| f64::from(shoe[analysis.up]) * analysis.expected_value(playbook);
        let expected_value =
            analyses.iter().flatten().map(weighted).sum::<f64>() / f64::from(shoe.cards());
        Ok(Self { rules, shoe, analyses, expected_value })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn shoe(&self) -> Composition {
        self.shoe.counts
    }

    /// What a round wins for each chip bet, with the best play and no insurance.
    pub fn expected_value(&self) -> f64 {
        self.expected_value
    }

    fn analysis(&self, up: Value) -> Option<&Analysis> {
        self.analyses[up.index()].as_ref()
    }

    /// The dealer's chances before any peek, when the player's cards `seen` are out of the shoe.
    pub fn dealer_outcomes(&self, up: Value, seen: &Hand) -> Result<DealerOutcomes, Unanswerable> {
        if seen.total().is_bust() {
            return Err(Unanswerable::Bust(seen.total().points()));
        }
        let rest = self.shoe.without(seen.values().chain([up]))?;
        let finals = Dealer::new(&self.rules, up, rest.card).finals(&[rest])[0];
        let natural = rest.natural_chance(up);
        Ok(DealerOutcomes {
            totals: std::array::from_fn(|place| {
                (dealer::LOWEST_FINAL + place as u8, finals[place])
            }),
            natural,
            bust: (1.0 - natural - finals.iter().sum::<f64>()).max(0.0),
        })
    }

    /// What taking one card of each value out of the shoe does to the expected value: nothing, if
    /// the shoe is infinite or has none.
    pub fn removal_effects(
        &self,
        progress: &Progress,
    ) -> Result<[f64; Value::COUNT], Unanswerable> {
        progress.plan((Value::COUNT * Value::COUNT) as u64);
        let mut effects = [0.0; Value::COUNT];
        for value in Value::ALL.into_iter().filter(|&value| self.shoe.less(value) != self.shoe) {
            let shoe = Supply::checked(&self.rules, self.shoe.less(value).counts)?;
            let without = Self::playing(self.rules, shoe, None, progress)?;
            effects[value.index()] = without.expected_value - self.expected_value;
        }
        Ok(effects)
    }

    /// The best play of every hand.
    pub fn playbook(&self) -> Playbook {
        let ranking =
            |id, up| Some(self.analysis(up).filter(|analysis| analysis.can_play(id))?.ranking(id));
        Playbook::new(|id, _| id, ranking)
    }
}

fn locate(hand: &Hand) -> Result<HandId, Unanswerable> {
    if hand.cards().len() < 2 {
        return Err(Unanswerable::TooFewCards);
    }
    LATTICE.find(hand.values()).ok_or(Unanswerable::Bust(hand.total().points()))
}
