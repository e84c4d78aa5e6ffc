//! The solver's shortcuts against the plain rules, and its several paths against each other.

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::base::job::{MemoryLimit, Progress};
use crate::dice::game::{Card, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{Joker, Rules, RulesSpec, State, UpperBonus};
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::simd;
use crate::dice::solve::space::Space;

fn small_rules() -> impl Strategy<Value = Arc<Rules>> {
    let yahtzee = Rules::preset("yahtzee").unwrap().spec().categories.clone();
    let categories = subsequence(yahtzee, 1..=5).prop_shuffle();
    let bonus = proptest::option::of((1..30u32, 0..40u32));
    (categories, 1..=4usize, 1..=3usize, bonus, select(&Joker::ALL[..]), select(&[0, 100][..]))
        .prop_map(|(categories, dice, rolls, bonus, joker, extra_bonus)| {
            let upper_bonus = bonus.map(|(threshold, points)| UpperBonus { threshold, points });
            let spec = RulesSpec {
                dice,
                rolls,
                upper_bonus,
                joker,
                extra_bonus,
                ..RulesSpec::plain("small", categories)
            };
            Arc::new(Rules::new(spec).unwrap())
        })
}

fn solve(rules: &Arc<Rules>) -> Solver {
    Solver::new(rules.clone(), MemoryLimit::DEFAULT, &Progress::default()).unwrap()
}

/// Every card that a game can reach, one for each state and total.
fn reachable_cards(rules: &Rules) -> Vec<Card> {
    let mut seen = HashMap::from([((State::default(), 0), Card::default())]);
    let mut unexplored = vec![Card::default()];
    while let Some(card) = unexplored.pop() {
        for roll in Combo::of_size(rules.dice()).filter(|_| !card.is_full(rules)) {
            let position = Position::between_turns(rules, card).after_roll(roll.sorted());
            for (id, entry) in position.entries(rules) {
                let next = *position.after_score(rules, id, &entry).card();
                if seen.insert((next.state(), next.total()), next).is_none() {
                    unexplored.push(next);
                }
            }
        }
    }
    seen.into_values().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_reachable_card_lies_within_the_reach_of_its_state(rules in small_rules()) {
        let space = Space::new(&rules, State::default());
        let runs: Vec<_> = (0..=space.turns()).flat_map(|turns| space.layer(turns)).collect();
        let states = runs.iter().flat_map(|run| space.nodes(run).zip(space.reaches(run)));
        let reaches: HashMap<_, _> = states.map(|(node, reach)| (node.index, reach)).collect();
        prop_assert_eq!(reaches.len(), space.len());
        let cards = reachable_cards(&rules);
        for card in &cards {
            let gained = reaches[&space.node(card.state()).unwrap().index].gained;
            prop_assert!((gained.least..=gained.most).contains(&card.total()));
        }
        let remaining = reaches[&0].remaining;
        for card in cards.iter().filter(|card| card.is_full(&rules)) {
            prop_assert!((remaining.least..=remaining.most).contains(&card.total()));
        }
    }

    #[test]
    fn plans_in_bulk_give_the_moves_and_values_of_single_positions(rules in small_rules()) {
        let solver = solve(&rules);
        let open = reachable_cards(&rules).into_iter().filter(|card| !card.is_full(&rules));
        let mut cards: Vec<_> = open.collect();
        cards.sort_by_key(|card| (card.total(), solver.state_index(card.state())));
        let cards: Vec<_> = cards.iter().step_by(cards.len().div_ceil(20)).collect();
        let states: Vec<_> = cards.iter().map(|card| card.state()).collect();
        solver.plan_turns(&states, &mut |first, plans| {
            for (lane, &&card) in cards[first..].iter().take(crate::dice::solve::LANES).enumerate() {
                for (roll, left) in Combo::of_size(rules.dice()).zip((0..rules.rolls()).cycle()) {
                    let position = Position::new(&rules, card, Some(roll.sorted()), Some(left.into())).unwrap();
                    assert_eq!(plans.best(lane, roll, left), solver.best(&position).unwrap().chosen);
                    for (chosen, value) in solver.move_values(&position) {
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
            let space = Space::new(&rules, State::default());
            let other = Solver::solve(rules.clone(), space, level, &Progress::default()).unwrap();
            for index in 0..native.states() as u32 {
                prop_assert_eq!(other.remaining(index).to_bits(), native.remaining(index).to_bits());
            }
        }
    }
}
