//! The chance of each amount that a round can win, for a player who can cover only so many more
//! bets.
//!
//! It is exact but for splits, whose hands are taken to be dealt from the same cards, and to be
//! independent once the dealer's total is given.

use std::collections::{BTreeMap, HashMap};

use super::analysis::Analysis;
use super::dealer::{Finals, LOWEST_FINAL};
use super::{HandId, LATTICE, Playbook, Solver, Supply};
use crate::blackjack::rules::{Move, Outcome, Shape, Showing, Value};

/// Chances, by the winnings in percent of the bet.
pub type Payoffs = BTreeMap<i64, f64>;

/// The chances of one split hand, by what it shows and whether it was doubled.
type Showings = BTreeMap<(Showing, bool), f64>;

/// One way in which a hand stops taking cards.
struct Stop {
    last_move: Move,
    shape: Shape,
    rest: Supply,
    chance: f64,
}

impl Solver {
    /// The payoffs with no bet to spare, with one, and so on up to all that a round can need.
    pub(super) fn payoffs(&self) -> Vec<Payoffs> {
        let playbook = self.playbook();
        let mut payoffs = vec![Payoffs::new(); 2 * self.rules.max_hands.get()];
        for analysis in self.analyses.iter().flatten() {
            let openings = HandId::openings().filter(|&id| analysis.holds(id));
            let chance = |id| self.shoe.chance(analysis.up) * analysis.chance_of_deal(id);
            let openings: Vec<_> = openings.map(|id| (id, chance(id))).collect();
            let (poor, covered) = payoffs.split_at_mut(1);
            analysis.settle(&analysis.follow(&playbook, &openings, None, false), poor, &playbook);
            analysis.settle(&analysis.follow(&playbook, &openings, None, true), covered, &playbook);
        }
        payoffs
    }
}

impl Analysis {
    /// Plays some hands until they stop, or split if they are not split yet.
    fn follow(
        &self,
        playbook: &Playbook,
        starts: &[(HandId, f64)],
        split_from: Option<Value>,
        can_cover: bool,
    ) -> Vec<Stop> {
        let (mut reached, mut stops) = (LATTICE.table(0.0), vec![]);
        starts.iter().for_each(|&(id, chance)| reached[id] = chance);
        let hands = if split_from.is_some() { self.rules.max_hands.get() } else { 1 };
        for (id, node) in LATTICE.iter() {
            let chance = reached[id];
            if chance == 0.0 {
                continue;
            }
            let (shape, rest) = (Shape { split_from, ..node.shape() }, self.rest(id));
            let last_move = playbook.ranking(id, self.up).first(|action| {
                let is_covered = can_cover || !matches!(action, Move::Double | Move::Split);
                is_covered && shape.check(action, &self.rules, self.up, hands).is_ok()
            });
            if !matches!(last_move, Move::Hit | Move::Double) {
                stops.push(Stop { last_move, shape, rest, chance });
                continue;
            }
            for value in Value::ALL.into_iter().filter(|&value| rest[value] > 0) {
                let chance = chance * rest.chance(value);
                match node.after(value).filter(|_| last_move == Move::Hit) {
                    Some(next) => reached[next] += chance,
                    None => {
                        let (total, cards) = (shape.total + value, shape.cards + 1);
                        let shape = Shape { total, cards, pair: None, split_from };
                        stops.push(Stop { last_move, shape, rest: rest.less(value), chance });
                    }
                }
            }
        }
        stops
    }

    /// Adds unsplit hands to each of `payoffs`, of which the first can cover a split and no more.
    fn settle(&self, stops: &[Stop], payoffs: &mut [Payoffs], playbook: &Playbook) {
        let standing = stops.iter().filter(|stop| !stop.shape.total.is_bust());
        let finals = self.dealer.finals(&standing.map(|stop| stop.rest).collect::<Vec<_>>());
        let (mut finals, mut unsplit) = (finals.into_iter(), Payoffs::new());
        for &Stop { last_move, shape, rest, chance } in stops {
            let finals = if shape.total.is_bust() { None } else { finals.next() };
            let pair = shape.pair.filter(|_| last_move == Move::Split);
            let split = pair.map(|pair| Split::new(self, playbook, pair, &rest));
            for (dealer, likelihood) in showings(finals.unwrap_or_default(), &rest, self.up) {
                let is_peeked = dealer == Showing::NATURAL && self.rules.peeks_under(self.up);
                if let Some(split) = split.as_ref().filter(|_| !is_peeked) {
                    let mut known = HashMap::new();
                    for (spare, payoffs) in payoffs.iter_mut().enumerate() {
                        let round = split.payoffs(self, dealer, (2, 2, spare), &mut known);
                        add(payoffs, &round, 0, chance * likelihood);
                    }
                    continue;
                }
                let outcome = match last_move {
                    Move::Surrender => {
                        Outcome::of_surrender(self.rules.surrenders_early(self.up), dealer)
                    }
                    _ => shape.showing(&self.rules).against(dealer),
                };
                let is_doubled = last_move == Move::Double && !is_peeked;
                *unsplit
                    .entry(outcome.percent(&self.rules) << u8::from(is_doubled))
                    .or_default() += chance * likelihood;
            }
        }
        payoffs.iter_mut().for_each(|payoffs| add(payoffs, &unsplit, 0, 1.0));
    }
}

/// How each hand of a split goes.
struct Split {
    /// The chance that its second card makes the pair again.
    again: f64,
    may_resplit: bool,
    /// By whether it can cover a double, and then whether its second card made the pair again.
    showings: [[Showings; 2]; 2],
}

/// The hands that wait for a second card, the hands in all, and the bets to spare.
type Stage = (usize, usize, usize);

impl Split {
    fn new(analysis: &Analysis, playbook: &Playbook, pair: Value, rest: &Supply) -> Self {
        let (rules, half) = (analysis.rules, LATTICE.find([pair]).expect("one card is not bust"));
        let showings = |can_cover: bool, is_pair: bool| {
            let seconds = LATTICE[half].draws().filter(|&(second, _)| (second == pair) == is_pair);
            let starts: Vec<_> = seconds.map(|(second, id)| (id, rest.chance(second))).collect();
            let mut showings = Showings::new();
            for stop in analysis.follow(playbook, &starts, Some(pair), can_cover) {
                let key = (stop.shape.showing(&rules), stop.last_move == Move::Double);
                *showings.entry(key).or_default() += stop.chance;
            }
            showings
        };
        Self {
            again: rest.chance(pair),
            may_resplit: pair != Value::ACE || rules.resplit_aces,
            showings: [false, true]
                .map(|can_cover| [false, true].map(|it| showings(can_cover, it))),
        }
    }

    fn payoffs(
        &self,
        analysis: &Analysis,
        dealer: Showing,
        (waiting, hands, spare): Stage,
        known: &mut HashMap<Stage, Payoffs>,
    ) -> Payoffs {
        let most_hands = if self.may_resplit { analysis.rules.max_hands.get() } else { hands };
        let spare = spare.min(waiting + 2 * (most_hands - hands));
        if waiting == 0 {
            return Payoffs::from([(0, 1.0)]);
        } else if let Some(payoffs) = known.get(&(waiting, hands, spare)) {
            return payoffs.clone();
        }
        let (mut payoffs, mut results) = (Payoffs::new(), BTreeMap::<_, f64>::new());
        let resplits = spare > 0 && hands < most_hands;
        if resplits {
            let later = self.payoffs(analysis, dealer, (waiting + 1, hands + 1, spare - 1), known);
            add(&mut payoffs, &later, 0, self.again);
        }
        let kept = &self.showings[usize::from(spare > 0)][..if resplits { 1 } else { 2 }];
        for (&(showing, is_doubled), chance) in kept.iter().flatten() {
            let percent = showing.against(dealer).percent(&analysis.rules) << u8::from(is_doubled);
            *results.entry((usize::from(is_doubled), percent)).or_default() += chance;
        }
        for ((bets, percent), chance) in results {
            let later = self.payoffs(analysis, dealer, (waiting - 1, hands, spare - bets), known);
            add(&mut payoffs, &later, percent, chance);
        }
        known.insert((waiting, hands, spare), payoffs.clone());
        payoffs
    }
}

/// What the dealer may show, and how likely each is.
fn showings(finals: Finals, rest: &Supply, up: Value) -> impl Iterator<Item = (Showing, f64)> {
    let natural = rest.natural_chance(up);
    let bust = 1.0 - natural - finals.iter().sum::<f64>();
    let totals = Showing::all().skip(LOWEST_FINAL.into()).zip(finals);
    totals.chain([(Showing::NATURAL, natural), (Showing::BUST, bust)]).filter(|&(_, it)| it > 0.0)
}

fn add(sum: &mut Payoffs, payoffs: &Payoffs, shift: i64, weight: f64) {
    for (percent, chance) in payoffs {
        *sum.entry(percent + shift).or_default() += weight * chance;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::Progress;
    use crate::blackjack::rules::{Decks, Peek, Rules, Surrender};

    #[test]
    fn with_chips_to_spare_the_mean_is_the_solver_s_and_exactly_so_for_an_infinite_deck() {
        let casino = Rules {
            decks: Decks::INFINITE,
            surrender: Surrender::Early,
            peek: Peek::UnderAce,
            resplit_aces: true,
            hit_split_aces: true,
            double_any_cards: true,
            charlie: 6.try_into().ok(),
            ..Rules::default()
        };
        for (rules, tolerance) in [(Rules::default(), 1e-4), (casino, 1e-12)] {
            let solver = Solver::new(rules, Supply::full(&rules), &Progress::default()).unwrap();
            let all = solver.payoffs();
            assert!(all.iter().all(|payoffs| (payoffs.values().sum::<f64>() - 1.0).abs() < 1e-12));
            let mean: f64 = all[7].iter().map(|(&won, chance)| won as f64 / 100.0 * chance).sum();
            assert!((mean - solver.expected_value()).abs() < tolerance);
        }
    }
}
