//! The solvers against a brute force that knows only [`Rules::score`], under every option, and
//! their several paths against each other.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::kernel::simd;
use super::space::Space;
use super::{LANES, Solver, TargetSolver};
use crate::base::job::{MemoryLimit, Progress};
use crate::dice::game::{Card, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{Entry, FirstRoll, Joker, Order, Rules, RulesSpec, State, UpperBonus};

const LIMIT: MemoryLimit = MemoryLimit::DEFAULT;

/// Up to four boxes and three dice, with any options.
pub fn small_rules() -> impl Strategy<Value = Arc<Rules>> {
    let mut boxes = Rules::preset("yahtzee").unwrap().spec().categories.clone();
    boxes.retain(|c| {
        ["ones", "fives", "sixes", "yahtzee", "full house", "chance"].contains(&&*c.name)
    });
    let categories = subsequence(boxes, 1..=4).prop_shuffle();
    let first_rolls =
        [FirstRoll::NOTHING, FirstRoll::NOTHING, FirstRoll::Points(5), FirstRoll::Win];
    let roles =
        (select(first_rolls.to_vec()), prop::bool::weighted(0.15), prop::bool::weighted(0.2));
    let tiers = prop::collection::vec((1..12u32, 0..20u32), 0..=2);
    let jokers = (select(&Joker::ALL[..]), select(&[0, 100][..]));
    let turns = (1..=3usize, 1..=3usize, prop::bool::weighted(0.25), prop::bool::weighted(0.4));
    (categories, [(); 4].map(|()| roles.clone()), tiers, jokers, turns).prop_map(
        |(
            mut categories,
            roles,
            tiers,
            (joker, extra_bonus),
            (dice, rolls, fixed, saved_rolls),
        )| {
            let mut earlier = None;
            for (category, (first_roll, upper, requires)) in categories.iter_mut().zip(roles) {
                (category.first_roll, category.upper) = (first_roll, upper.then_some(true));
                category.requires = earlier.replace(category.name.clone()).filter(|_| requires);
            }
            categories.reverse();
            let rising = tiers.into_iter().scan((0, 0), |(threshold, points), more| {
                (*threshold, *points) = (*threshold + more.0, *points + more.1);
                Some(UpperBonus { threshold: *threshold, points: *points })
            });
            let spec = RulesSpec {
                dice,
                rolls,
                upper_bonus: rising.collect(),
                joker,
                extra_bonus,
                order: if fixed { Order::Fixed } else { Order::Free },
                saved_rolls,
                ..RulesSpec::plain("small", categories)
            };
            Arc::new(Rules::new(spec).unwrap())
        },
    )
}

/// The value of a turn from `state`, given the worth of each entry.
pub fn brute_turn(rules: &Rules, state: State, mut worth: impl FnMut(&Entry) -> f64) -> f64 {
    let throw = |keep: Combo, values: &HashMap<Combo, f64>| -> f64 {
        let thrown = rules.dice() - keep.size();
        let value = |more: Combo| values[&keep.plus(more.sorted().iter().copied())];
        let sum: f64 =
            Combo::of_size(thrown).map(|more| value(more) * f64::from(more.orderings())).sum();
        sum / 6f64.powi(thrown as i32)
    };
    let mut values = HashMap::new();
    for left in 0..rules.rolls_in_turn(state) {
        let best = |roll: Combo| {
            let entries =
                rules.boxes().iter().filter_map(|id| rules.score(state, roll, left, id).ok());
            let keeps =
                roll.keeps().iter().copied().filter(|_| left > 0).map(|keep| throw(keep, &values));
            (roll, entries.map(|entry| worth(&entry)).chain(keeps).fold(f64::MIN, f64::max))
        };
        values = Combo::of_size(rules.dice()).map(best).collect();
    }
    throw(Combo::EMPTY, &values)
}

fn brute_points(rules: &Rules, state: State, known: &mut HashMap<State, f64>) -> f64 {
    if state.filled != rules.boxes() && !known.contains_key(&state) {
        let value =
            brute_turn(rules, state, |e| f64::from(e.gain()) + brute_points(rules, e.next, known));
        known.insert(state, value);
    }
    known.get(&state).copied().unwrap_or(0.0)
}

fn brute_target(
    rules: &Rules,
    state: State,
    need: u32,
    known: &mut HashMap<(State, u32), f64>,
) -> f64 {
    if need == 0 || state.filled == rules.boxes() {
        return (need == 0).into();
    }
    if !known.contains_key(&(state, need)) {
        let chance = brute_turn(rules, state, |e| {
            brute_target(rules, e.next, need.saturating_sub(e.gain()), known)
        });
        known.insert((state, need), chance);
    }
    known[&(state, need)]
}

fn solve(rules: &Arc<Rules>) -> Solver {
    Solver::new(rules.clone(), LIMIT, &Progress::default()).unwrap()
}

/// Every way for a turn from `card` to stand with dice showing.
fn positions(rules: &Rules, card: Card) -> impl Iterator<Item = Position> {
    let lefts = 0..Position::between_turns(rules, card).rolls_left();
    let moments = lefts.flat_map(|left| Combo::of_size(rules.dice()).map(move |roll| (roll, left)));
    moments.map(move |(roll, left)| {
        Position::new(rules, card, Some(roll.sorted()), Some(left.into())).unwrap()
    })
}

/// Every card that a game can reach, one for each state and total.
fn reachable_cards(rules: &Rules) -> Vec<Card> {
    let key = |card: &Card| {
        let State { filled, holding, upper_total, saved_rolls } = card.state();
        (card.total(), filled.bits(), holding.bits(), upper_total, saved_rolls)
    };
    let mut seen = BTreeMap::from([(key(&Card::default()), Card::default())]);
    let mut unexplored = vec![Card::default()];
    while let Some(card) = unexplored.pop() {
        for position in positions(rules, card) {
            for (id, entry) in position.entries(rules) {
                let next = *position.after_score(rules, id, &entry).card();
                if seen.insert(key(&next), next).is_none() {
                    unexplored.push(next);
                }
            }
        }
    }
    seen.into_values().collect()
}

/// At most `count` of the cards that are not full.
fn some_cards(rules: &Rules, count: usize) -> Vec<Card> {
    let mut cards = reachable_cards(rules);
    cards.retain(|card| !card.is_full(rules));
    cards.iter().copied().step_by(cards.len().div_ceil(count)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn expected_scores_match_brute_force_from_any_start(rules in small_rules()) {
        let (whole, mut known) = (solve(&rules), HashMap::new());
        for card in some_cards(&rules, 12) {
            let part = Solver::from_state(rules.clone(), card.state(), LIMIT, &Progress::default()).unwrap();
            prop_assert!((part.expected_score() - brute_points(&rules, card.state(), &mut known)).abs() < 1e-9);
            prop_assert_eq!(part.expected_score(), whole.remaining(whole.node(card.state()).index));
        }
    }

    #[test]
    fn target_chances_match_brute_force_from_every_card(rules in small_rules(), share in 0.1..1.0f64) {
        let target = (f64::from(rules.total_bound()) * share) as u32;
        let solver = TargetSolver::new(rules.clone(), target, Card::default(), LIMIT, &Progress::default()).unwrap();
        let mut known = HashMap::new();
        for card in reachable_cards(&rules) {
            let chance = brute_target(&rules, card.state(), target.saturating_sub(card.total()), &mut known);
            let found = solver.value(&Position::between_turns(&rules, card)).unwrap();
            prop_assert!((found - chance).abs() <= 2e-6 * chance + 1e-25, "{found} is not {chance}");
        }
    }

    #[test]
    fn a_distribution_has_the_solved_mean_in_its_totals_and_in_its_boxes(rules in small_rules()) {
        let solver = solve(&rules);
        for card in some_cards(&rules, 4) {
            let during = positions(&rules, card).step_by(37);
            for position in during.chain([Position::between_turns(&rules, card)]) {
                let totals = solver.distribution(&position, LIMIT, &Progress::default()).unwrap();
                let parts: f64 = totals.means.boxes.iter().chain(&totals.means.bonuses.0).sum();
                prop_assert!((totals.pmf.iter().sum::<f64>() - 1.0).abs() < 1e-12);
                let mean: f64 = (0..).zip(&totals.pmf).map(|(total, p)| f64::from(total) * p).sum();
                prop_assert!((mean - solver.value(&position)).abs() < 1e-8);
                prop_assert!((parts - solver.value(&position)).abs() < 1e-8);
            }
        }
    }

    #[test]
    fn every_reachable_card_lies_within_the_reach_of_its_state(rules in small_rules()) {
        let space = Space::new(rules.clone(), State::default(), LIMIT).unwrap();
        let mut reaches = HashMap::new();
        for turns in 0..=space.turns() {
            for strip in space.layer(turns) {
                for (node, reach) in space.nodes(&strip).zip(space.reaches(&strip)) {
                    reaches.extend((0..space.saved_counts(turns) as u32).map(|saved| (node.index + saved, reach)));
                }
            }
        }
        prop_assert_eq!(reaches.len(), space.len());
        for card in reachable_cards(&rules) {
            prop_assert!(rules.can_reach(card.state()));
            let gained = reaches[&space.node(card.state()).unwrap().index].gained;
            prop_assert!((gained.least..=gained.most).contains(&card.total()));
            let remaining = reaches[&0].remaining;
            prop_assert!(!card.is_full(&rules) || (remaining.least..=remaining.most).contains(&card.total()));
        }
    }

    #[test]
    fn plans_in_bulk_give_the_moves_and_values_of_single_positions(rules in small_rules()) {
        let (solver, cards) = (solve(&rules), some_cards(&rules, 20));
        let states: Vec<_> = cards.iter().map(Card::state).collect();
        solver.plan_turns(&states, &mut |first, plans| {
            for (lane, &card) in cards[first..].iter().take(LANES).enumerate() {
                for position in positions(&rules, card).step_by(5) {
                    let (roll, left) = (position.roll().unwrap(), position.rolls_left());
                    assert_eq!(plans.best(lane, roll, left), solver.best(&position).unwrap().chosen);
                    for (chosen, value) in solver.move_values(position.turn()) {
                        assert_eq!(plans.value(lane, roll, left, chosen), value);
                    }
                }
            }
        });
    }

    #[test]
    fn every_vector_level_gives_the_same_bits(rules in small_rules()) {
        let native = solve(&rules);
        for (_, level) in simd::levels() {
            let space = Space::new(rules.clone(), State::default(), LIMIT).unwrap();
            let other = Solver::solve(space, level, &Progress::default()).unwrap();
            for index in 0..native.states() as u32 {
                prop_assert_eq!(other.remaining(index).to_bits(), native.remaining(index).to_bits());
            }
        }
    }
}
