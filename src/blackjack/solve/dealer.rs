//! The dealer's chances, for thousands of slightly different shoes at once.
//!
//! The chance of drawing given cards does not depend on their order: it is a product of falling
//! factorials of the shoe's counts, over one of its size. So the dealer's play is worked out once,
//! as a polynomial with a term for each set of cards on which the dealer stands, and the shoes go
//! in the vector lanes. A term is the product of its low cards' part and its high cards' part;
//! each part is shared by many terms, and costs one multiplication.

use fearless_simd::{Level, Simd, SimdBase, dispatch, f64x8};

use super::lattice::{HandId, LATTICE, Lattice, PerHand};
use super::supply::Supply;
use crate::blackjack::rules::{Rules, Value};

/// The lowest total on which the dealer stands.
pub const LOWEST_FINAL: u8 = 17;

/// The chances that the dealer stands on 17, 18, 19, 20 and 21 (without a natural).
pub type Finals = [f64; 5];

/// Cards with fewer pips belong to a term's low part.
const LOWEST_HIGH_CARD: u8 = 4;
const LANES: usize = 8;
/// Vectors in flight, to hide the latency of each sum.
const VECTORS: usize = 2;
/// More cards than the dealer can draw.
const MOST_DRAWS: usize = 16;

/// An earlier part, times the count of a card of which `taken` are already gone.
struct Part {
    earlier: u16,
    value: Value,
    taken: f64,
}

struct Term {
    /// In how many orders the dealer would draw these cards.
    orders: f64,
    low: u16,
    high: u16,
}

/// The terms with one number of cards and one final total.
struct Group {
    draws: usize,
    final_total: usize,
    terms: Vec<Term>,
}

pub struct Dealer {
    /// The part at place `i` has the number `i + 1`; number zero is the empty product.
    parts: Vec<Part>,
    /// In order of `draws`.
    groups: Vec<Group>,
    /// The [`Supply::card`] of the shoes.
    card: f64,
}

impl Dealer {
    pub fn new(rules: &Rules, up: Value, card: u16) -> Self {
        let lattice = &*LATTICE;
        let mut dealer = Self { parts: vec![], groups: vec![], card: card.into() };
        let mut numbers = lattice.table(0);
        let mut orders = lattice.table(0_u32);
        orders[HandId::EMPTY] = 1;
        for (id, drawn) in lattice.iter() {
            let total = drawn.total + up;
            if orders[id] == 0 || total.is_bust() {
                continue;
            }
            if rules.dealer_hits(total) {
                drawn.draws().for_each(|(_, next)| orders[next] += orders[id]);
            } else if drawn.cards > 1 || total.points() < 21 {
                let [low, high] =
                    low_and_high(lattice, id).map(|part| dealer.part(lattice, part, &mut numbers));
                let group =
                    dealer.group(drawn.cards.into(), (total.points() - LOWEST_FINAL).into());
                group.terms.push(Term { orders: orders[id].into(), low, high });
            }
        }
        dealer
    }

    /// The number of the part for these cards, which is added if it is new.
    fn part(&mut self, lattice: &Lattice, cards: HandId, numbers: &mut PerHand<u16>) -> u16 {
        if let (0, Some((value, lower))) = (numbers[cards], lattice[cards].highest) {
            let earlier = self.part(lattice, lower, numbers);
            let taken = f64::from(lattice[lower].count(value)) * self.card;
            self.parts.push(Part { earlier, value, taken });
            numbers[cards] = self.parts.len() as u16;
        }
        numbers[cards]
    }

    fn group(&mut self, draws: usize, final_total: usize) -> &mut Group {
        let is_it = |group: &Group| (group.draws, group.final_total) == (draws, final_total);
        let place = self.groups.iter().rposition(is_it).unwrap_or_else(|| {
            self.groups.push(Group { draws, final_total, terms: vec![] });
            self.groups.len() - 1
        });
        &mut self.groups[place]
    }

    /// The chances for each of `shoes`, which hold the hole card but not the up-card.
    pub fn finals(&self, shoes: &[Supply]) -> Vec<Finals> {
        self.finals_on(Level::new(), shoes)
    }

    fn finals_on(&self, level: Level, shoes: &[Supply]) -> Vec<Finals> {
        dispatch!(level, simd => self.evaluate(simd, shoes))
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, shoes: &[Supply]) -> Vec<Finals> {
        let zero = [f64x8::splat(simd, 0.0); VECTORS];
        let one = [f64x8::splat(simd, 1.0); VECTORS];
        let most_draws = self.groups.last().map_or(0, |group| group.draws);
        let mut parts = vec![one; self.parts.len() + 1];
        let mut finals = Vec::with_capacity(shoes.len());
        for batch in shoes.chunks(LANES * VECTORS) {
            let mut counts = [zero; Value::COUNT];
            for (place, shoe) in batch.iter().enumerate() {
                for (counts, &count) in counts.iter_mut().zip(&shoe.counts.0) {
                    counts[place / LANES][place % LANES] = count.into();
                }
            }
            for (place, part) in self.parts.iter().enumerate() {
                let (earlier, count) =
                    (parts[usize::from(part.earlier)], counts[part.value.index()]);
                for v in 0..VECTORS {
                    parts[place + 1][v] = earlier[v] * (count[v] - part.taken);
                }
            }
            // One over the number of ways to draw each number of cards, with a single division.
            // Past the last card all terms are zero, and any divisor but zero will do.
            let mut per_way = [one; MOST_DRAWS];
            for v in 0..VECTORS {
                let mut cards = zero[v];
                for count in &counts {
                    cards += count[v];
                }
                let mut ways = one[v];
                for (gone, left) in per_way[..most_draws].iter_mut().enumerate() {
                    left[v] = (cards - gone as f64 * self.card).max(one[v]);
                    ways *= left[v];
                }
                per_way[most_draws][v] = one[v] / ways;
                for draws in (0..most_draws).rev() {
                    per_way[draws][v] *= per_way[draws + 1][v];
                }
            }
            let mut sums = [zero; 5];
            for group in &self.groups {
                let mut sum = zero;
                for term in &group.terms {
                    let (low, high) =
                        (&parts[usize::from(term.low)], &parts[usize::from(term.high)]);
                    for v in 0..VECTORS {
                        sum[v] += low[v] * high[v] * term.orders;
                    }
                }
                for v in 0..VECTORS {
                    sums[group.final_total][v] += sum[v] * per_way[group.draws][v];
                }
            }
            let lane = |place: usize| {
                std::array::from_fn(|total| sums[total][place / LANES][place % LANES])
            };
            finals.extend((0..batch.len()).map(lane));
        }
        finals
    }
}

fn low_and_high(lattice: &Lattice, cards: HandId) -> [HandId; 2] {
    match lattice[cards].highest {
        Some((value, lower)) if value.pips() >= LOWEST_HIGH_CARD => {
            let [low, high] = low_and_high(lattice, lower);
            [low, lattice[high].after(value).expect("a part of a hand is not bust")]
        }
        _ => [cards, HandId::EMPTY],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blackjack::rules::{Composition, Total};

    fn draw_one_by_one(rules: &Rules, total: Total, cards: u8, shoe: Composition) -> Finals {
        let mut finals = Finals::default();
        if rules.dealer_hits(total) {
            for value in Value::ALL.into_iter().filter(|&value| shoe[value] > 0) {
                let mut rest = shoe;
                rest[value] -= 1;
                let later = draw_one_by_one(rules, total + value, cards + 1, rest);
                for (sum, chance) in finals.iter_mut().zip(later) {
                    *sum += chance * f64::from(shoe[value]) / f64::from(shoe.cards());
                }
            }
        } else if !total.is_bust() && (total.points(), cards) != (21, 2) {
            finals[usize::from(total.points() - LOWEST_FINAL)] = 1.0;
        }
        finals
    }

    #[test]
    fn the_polynomial_agrees_with_drawing_one_by_one_and_has_the_same_bits_on_any_cpu() {
        let shoes = [
            Composition([24, 24, 24, 24, 24, 24, 24, 24, 24, 96]),
            Composition([30, 1, 0, 2, 0, 0, 0, 0, 0, 1]),
            Composition([1, 0, 0, 0, 0, 1, 0, 0, 1, 2]),
        ];
        for (hit_soft_17, up) in
            [false, true].into_iter().flat_map(|hit| Value::ALL.map(|up| (hit, up)))
        {
            let rules = Rules { hit_soft_17, ..Rules::default() };
            let dealer = Dealer::new(&rules, up, 1);
            let supplies = shoes.map(|counts| Supply::new(&rules, counts));
            assert_eq!(dealer.finals(&supplies), dealer.finals_on(Level::baseline(), &supplies));
            for (finals, shoe) in dealer.finals(&supplies).into_iter().zip(shoes) {
                let expected = draw_one_by_one(&rules, Total::default() + up, 1, shoe);
                assert!(finals.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-13));
            }
        }
    }
}
