//! The accounts of some turns from one tract: what they add to a forecast, and where they lead.

use std::sync::Arc;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::forecast::{Detail, Forecast};
use super::spreads::{Gain, Parcel, Sent, Spreads, Term, Transfer};
use super::tally::Tally;
use crate::dice::rules::{Bonus, Bonuses, BoxSet, MAX_CATEGORIES};
use crate::dice::solve::LANES;
use crate::dice::solve::space::{Node, Space};

/// Its sums are kept lane by lane.
pub struct Ledger<'a, S: Simd> {
    simd: S,
    space: &'a Space,
    detail: Detail,
    source: &'a Arc<Spreads>,
    /// By outcome.
    outcomes: Vec<f64x8<S>>,
    bonus_means: Bonuses<f64x8<S>>,
    bonus_chances: Bonuses<f64x8<S>>,
    wins: [f64; MAX_CATEGORIES],
    /// With the tracts that they go to.
    parcels: Vec<(usize, Parcel)>,
    /// By box.
    parcel_of: [usize; MAX_CATEGORIES],
    /// By column, for the latest batch: each lane's next state, and the card's bonus on the way.
    next: Vec<([u32; LANES], [i32; LANES])>,
}

/// Up to [`LANES`] reached states, from the place `from`. Lanes left over have no chance.
pub struct Batch<S: Simd> {
    from: usize,
    /// The boxes that are open in any lane, and how many are filled in each.
    open: BoxSet,
    filled: usize,
    chances: f64x8<S>,
    unrewarded: Bonuses<f64x8<S>>,
    roll_bonus: f64x8<S>,
}

impl<'a, S: Simd> Ledger<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        space: &'a Space,
        detail: Detail,
        tract: usize,
        source: &'a Arc<Spreads>,
    ) -> Self {
        let (mut parcels, mut parcel_of) = (vec![(tract, Parcel::default())], [0; _]);
        for id in space.rules.boxes().iter() {
            let next = space.tract_after(tract, id);
            if next != tract {
                parcel_of[id.index()] = parcels.len();
                parcels.push((next, Parcel::default()));
            }
        }
        let zero = f64x8::splat(simd, 0.0);
        Self {
            simd,
            space,
            detail,
            source,
            outcomes: vec![zero; space.outcomes.all().len()],
            bonus_means: Bonuses([zero; _]),
            bonus_chances: Bonuses([zero; _]),
            wins: [0.0; _],
            parcels,
            parcel_of,
            next: vec![Default::default(); space.outcomes.columns()],
        }
    }

    #[inline(always)]
    pub fn batch(&mut self, from: usize, nodes: &[Node]) -> Batch<S> {
        let zero = f64x8::splat(self.simd, 0.0);
        let (mut chances, mut unrewarded, mut roll_bonus) = (zero, Bonuses([zero; _]), zero);
        for (lane, node) in nodes.iter().enumerate() {
            let columns = &mut self.next[..];
            self.space.visit_successors(
                node,
                #[inline(always)]
                |column, next| {
                    (columns[column].0[lane % LANES], columns[column].1[lane % LANES]) =
                        (next.index, next.bonus);
                },
            );
            chances[lane] = self.source.chances[from + lane];
            roll_bonus[lane] = self.space.rules.most_roll_bonus(node.state).into();
            if let Some(past) = self.source.pasts.get(from + lane) {
                Bonus::ALL.into_iter().for_each(|b| unrewarded[b][lane] = past.unrewarded[b]);
            }
        }
        let (open, filled) = (self.space.open_in_any(nodes), nodes[0].state.filled.len());
        Batch { from, open, filled, chances, unrewarded, roll_bonus }
    }

    /// Takes the tally of a batch's turns that end with so many rolls saved.
    #[inline(always)]
    pub fn book(&mut self, batch: &Batch<S>, saved_rolls: u8, tally: &mut Tally<'_, S>) {
        let can_earn = batch.roll_bonus.simd_gt(0.0).any_true();
        for id in batch.open.iter() {
            for column in self.space.outcomes.columns_of(id) {
                for &earns_roll_bonus in &[false, true][..=usize::from(can_earn)] {
                    self.book_column(batch, column, earns_roll_bonus, saved_rolls, tally);
                }
            }
        }
    }

    #[inline(always)]
    fn book_column(
        &mut self,
        batch: &Batch<S>,
        column: usize,
        earns_roll_bonus: bool,
        saved_rolls: u8,
        tally: &mut Tally<'_, S>,
    ) {
        let (outcomes, zero) =
            (self.space.outcomes.in_column(column), f64x8::splat(self.simd, 0.0));
        let (_, parcel) = &mut self.parcels[self.parcel_of[outcomes[0].id.index()]];
        let (with_totals, first_term) = (self.detail != Detail::Boxes, parcel.terms.len() as u32);
        let mut sum = zero;
        for outcome in outcomes {
            let chances = tally.take(outcome, earns_roll_bonus);
            if outcome.wins && self.detail == Detail::Contest {
                self.wins[batch.filled] += in_order(batch.chances * chances);
                continue;
            }
            self.outcomes[outcome.index] += batch.chances * chances;
            sum += chances;
            if with_totals && chances.simd_ne(0.0).any_true() {
                parcel.terms.push(Term { points: outcome.points, chances: chances.to_array() });
            }
        }
        if sum.simd_eq(0.0).all_true() {
            return;
        }
        let (to, card_bonus) = self.next[column];
        let card_bonus = f64x8::from_fn(self.simd, |lane| card_bonus[lane].max(0).into());
        let bonuses = Bonuses([card_bonus, if earns_roll_bonus { batch.roll_bonus } else { zero }]);
        let (chances, mut rewarded) = (batch.chances * sum, Bonuses::default());
        for bonus in Bonus::ALL {
            let earns = bonuses[bonus].simd_gt(0.0);
            self.bonus_means[bonus] += chances * bonuses[bonus];
            self.bonus_chances[bonus] += earns.select(batch.unrewarded[bonus] * sum, zero);
            rewarded[bonus] = earns.to_bitmask() as u8;
        }
        let to = to.map(|index| index + u32::from(saved_rolls));
        parcel.transfers.push(Transfer { to, chances: chances.to_array() });
        if with_totals {
            let bonus =
                (bonuses[Bonus::Upper] + bonuses[Bonus::Extra]).to_array().map(|b| b as u32);
            let terms = first_term..parcel.terms.len() as u32;
            parcel.gains.push(Gain { from: batch.from as u32, bonus, rewarded, terms });
        }
    }

    /// What the turns add to the forecast, and the parcels for each tract that they lead to.
    #[inline(always)]
    pub fn close(self) -> (Forecast, Vec<(usize, Sent)>) {
        let forecast = Forecast {
            outcomes: self.outcomes.into_iter().map(in_order).collect(),
            bonus_means: Bonuses(self.bonus_means.0.map(in_order)),
            bonus_chances: Bonuses(self.bonus_chances.0.map(in_order)),
            gains: Vec::new(),
            wins: self.wins,
        };
        let parcels = self.parcels.into_iter().filter(|(_, parcel)| !parcel.transfers.is_empty());
        (forecast, parcels.map(|(tract, parcel)| (tract, (self.source.clone(), parcel))).collect())
    }
}

/// The sum of the lanes, with the same bits on every CPU.
#[inline(always)]
fn in_order<S: Simd>(lanes: f64x8<S>) -> f64 {
    lanes.to_array().into_iter().sum()
}
