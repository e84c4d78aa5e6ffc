//! The exact value of a split, resplits included, by the convention called CDZ-.
//!
//! Split hands are played as unsplit hands with the same cards would be, and resplit whenever they
//! may. As no hand looks at another, the order in which they take cards does not matter, and
//! neither do the cards that another hand happens to draw. What does matter is which second cards
//! made a pair again. "Not a pair card" is "any card" less "a pair card", so the whole value is a
//! weighted sum over one hand, played while 0, 1, 2, ... extra pair cards lie elsewhere.

use super::analysis::Analysis;
use super::lattice::HandId;
use super::playbook::Playbook;
use super::supply::Supply;
use crate::blackjack::rules::{Move, Shape, Value};

/// One number for a hand whose second card did not make a pair, and one for a hand whose did.
type BySecondCard = [f64; 2];

/// Room for as many shoes as a split of small cards mostly needs.
const USUAL_SHOES: usize = 2048;
const NEVER: BySecondCard = [0.0; 2];

/// What one hand counts for, by the number of extra pair cards elsewhere.
struct Weights(Vec<BySecondCard>);

impl Weights {
    fn new(most_hands: usize) -> Self {
        let mut weights = Self(vec![[0.0; 2]; 2 * most_hands - 3]);
        weights.deal_second_cards(0, 0, most_hands);
        weights
    }

    /// Follows each way in which second cards can fall, after `pairs` that were split off and
    /// `others` that stayed.
    fn deal_second_cards(&mut self, pairs: usize, others: usize, most_hands: usize) {
        let hands = 2 + pairs;
        if others < hands && hands < most_hands {
            self.deal_second_cards(pairs + 1, others, most_hands);
            self.deal_second_cards(pairs, others + 1, most_hands);
            return;
        }
        if others > 0 {
            self.add([others as f64, 0.0], pairs, others - 1);
        }
        if others < hands {
            self.add([(hands - others) as f64; 2], pairs, others);
        }
    }

    /// Composition `hands`, beside which lie `pairs` pair cards and `others` that are not.
    fn add(&mut self, hands: BySecondCard, pairs: usize, others: usize) {
        if others == 0 {
            self.0[pairs] = [0, 1].map(|kind| self.0[pairs][kind] + hands[kind]);
        } else {
            self.add(hands, pairs, others - 1);
            self.add(hands.map(|count| -count), pairs + 1, others - 1);
        }
    }

    /// Calls `visit` with each count of pair cards that the dealer may draw from and its weight, for
    /// a hand that has `chance` and leaves `rest`. The first to go is the other half of the split.
    #[inline]
    fn spread(
        &self,
        pair: Value,
        chance: BySecondCard,
        rest: &Supply,
        mut visit: impl FnMut(u32, f64),
    ) {
        let (mut elsewhere, mut held) = (1.0, rest[pair]);
        let others = rest.cards() - held;
        for weight in &self.0 {
            if held == 0 {
                break;
            }
            elsewhere *= f64::from(held) / f64::from(others + held);
            held = held.saturating_sub(rest.card.into());
            visit(held, elsewhere * (weight[0] * chance[0] + weight[1] * chance[1]));
        }
    }
}

impl Analysis {
    /// The winnings of splitting `pair` into at most `room` hands.
    pub(super) fn split_value(&self, pair: Value, room: usize, playbook: Option<&Playbook>) -> f64 {
        let split_off = |id: HandId| Shape { split_from: Some(pair), ..self.lattice[id].shape() };
        let allows = |id, action| split_off(id).check(action, &self.rules, self.up, 2).is_ok();
        let resplits = self.lattice.find([pair; 2]).is_some_and(|id| allows(id, Move::Split));
        let weights = Weights::new(if resplits { room } else { 2 });

        let (mut shoes, mut stands) =
            (Vec::<Supply>::with_capacity(USUAL_SHOES), Vec::with_capacity(USUAL_SHOES));
        let mut stand = |id: HandId, stake: BySecondCard| {
            let rest = self.rest(id);
            weights.spread(pair, stake, &rest, |held, weight| {
                // Changed where it lies: copying a shoe just after a change stalls the CPU.
                shoes.push(rest);
                shoes[stands.len()].counts[pair] = held;
                stands.push((id, weight));
            });
        };

        let mut staked = 0.0;
        let mut bet = |id: HandId, stake: BySecondCard| {
            let mut rest = self.rest(id);
            weights.spread(pair, stake, &self.rest(id), |held, weight| {
                rest.counts[pair] = held;
                staked += weight * self.goes_on(&rest);
            });
        };

        let mut reached = self.lattice.table(NEVER);
        let shoe = self.shoe.less(pair);
        let half = self.lattice.find([pair]).expect("one card is not bust");
        for (second, id) in self.lattice[half].draws().filter(|&(second, _)| shoe[second] > 0) {
            let moves = split_off(id).moves(&self.rules, self.up, self.rules.max_hands.get());
            let action = self.choose(id, moves, playbook);
            let bets = if action == Move::Double { 2.0 } else { 1.0 };
            let mut stake = NEVER;
            stake[usize::from(second == pair)] =
                bets * f64::from(shoe[second]) / f64::from(shoe.cards());
            bet(id, stake);
            match action {
                Move::Hit => self.draw(id, stake, |next, share| add(&mut reached[next], share)),
                Move::Double => self.draw(id, stake, &mut stand),
                _ => stand(id, stake),
            }
        }
        for (id, _) in self.lattice.iter() {
            match reached[id] {
                // No chance is negative, and one comparison is quicker than two.
                [other, again] if other + again == 0.0 => {}
                chance if self.plays[id].doubles && allows(id, Move::Double) => {
                    bet(id, chance);
                    self.draw(id, chance.map(|chance| 2.0 * chance), &mut stand);
                }
                chance if self.plays[id].hits => {
                    self.draw(id, chance, |next, share| add(&mut reached[next], share))
                }
                chance => stand(id, chance),
            }
        }

        let finals = self.dealer.finals(&shoes);
        let returned: f64 = (stands.into_iter().zip(&shoes).zip(&finals))
            .map(|(((id, weight), rest), finals)| {
                weight * self.stand_return(&self.lattice[id], rest, finals)
            })
            .sum();
        // The weights include the chance of the pair's second card, which in fact is given.
        (returned - staked) * f64::from(shoe.cards()) / f64::from(shoe[pair])
    }

    /// Shares `chance` out among the hands that one more card makes.
    #[inline]
    fn draw(&self, id: HandId, chance: BySecondCard, mut visit: impl FnMut(HandId, BySecondCard)) {
        let rest = self.rest(id);
        let each = 1.0 / f64::from(rest.cards().max(1));
        for (value, next) in self.lattice[id].draws().filter(|&(value, _)| rest[value] > 0) {
            visit(next, chance.map(|chance| chance * each * f64::from(rest[value])));
        }
    }
}

#[inline]
fn add(sum: &mut BySecondCard, share: BySecondCard) {
    *sum = [sum[0] + share[0], sum[1] + share[1]];
}
