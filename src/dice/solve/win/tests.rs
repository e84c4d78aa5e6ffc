//! The exact solutions against a brute force that knows only [`Rules::score`], under every option.

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::WinSolver;
use crate::base::Seed;
use crate::base::job::MemoryLimit;
use crate::dice::game::{Luck, Standing, Turn};
use crate::dice::roll::Combo;
use crate::dice::rules::{Rules, RulesSpec};
use crate::dice::solve::tests::small_rules;

/// Everybody's shares, in the order of the table.
fn brute(
    rules: &Rules,
    table: &[Standing],
    known: &mut HashMap<Vec<Standing>, Vec<f64>>,
) -> Vec<f64> {
    let is_full = |each: &Standing| each.state.filled == rules.boxes();
    if table.iter().all(is_full) {
        let best = table.iter().map(|each| each.total).max().unwrap();
        let winners = table.iter().filter(|each| each.total == best).count() as f64;
        return table.iter().map(|each| f64::from(each.total == best) / winners).collect();
    } else if let Some(shares) = known.get(table) {
        return shares.clone();
    }
    let mut pass = |mover: Standing| {
        let mut shares = brute(rules, &[&table[1..], &[mover]].concat(), known);
        shares.rotate_right(1);
        shares
    };
    let Standing { state, total } = table[0];
    if is_full(&table[0]) {
        return pass(table[0]);
    }
    let throw = |keep: Combo, values: &HashMap<Combo, Vec<f64>>| -> Vec<f64> {
        let thrown = rules.dice() - keep.size();
        let part = |more: Combo, seat: usize| {
            values[&keep.plus(more.sorted().iter().copied())][seat] * f64::from(more.orderings())
        };
        let sum = |seat| Combo::of_size(thrown).map(|more| part(more, seat)).sum::<f64>();
        (0..table.len()).map(|seat| sum(seat) / 6f64.powi(thrown as i32)).collect()
    };
    let mut values = HashMap::new();
    for left in 0..rules.rolls_in_turn(state) {
        let best = |roll: Combo| {
            let entries =
                rules.boxes().iter().filter_map(|id| rules.score(state, roll, left, id).ok());
            let stops = entries.map(|entry| match entry.wins {
                true => (0..table.len()).map(|seat| f64::from(seat == 0)).collect(),
                false => pass(Standing { state: entry.next, total: total + entry.gain() }),
            });
            let keeps = roll.keeps().iter().filter(|_| left > 0).map(|&keep| throw(keep, &values));
            (roll, stops.chain(keeps).max_by(|a, b| a[0].total_cmp(&b[0])).unwrap())
        };
        values = Combo::of_size(rules.dice()).map(best).collect();
    }
    let shares = throw(Combo::EMPTY, &values);
    known.insert(table.to_vec(), shares.clone());
    shares
}

/// A card with at most so many boxes left, filled with first rolls.
fn standing(rules: &Rules, left: usize, seed: u64) -> Standing {
    let mut standing = Standing::default();
    for turn in 0..rules.boxes().len().saturating_sub(left) {
        let luck = Luck::new(Seed(seed).stream(0), turn, 0, 1);
        let first_box = |turn: Turn| turn.legal_moves(rules)[0];
        let entry = Turn::play(rules, standing.state, luck, first_box).entry(rules, standing.state);
        standing = Standing { state: entry.next, total: standing.total + entry.gain() };
    }
    standing
}

fn two_dice_rules() -> impl Strategy<Value = Arc<Rules>> {
    small_rules().prop_filter_map("the boxes need three dice", |rules| {
        Rules::new(RulesSpec { dice: rules.dice().min(2), ..rules.spec().clone() })
            .ok()
            .map(Arc::new)
    })
}

fn solver(rules: &Arc<Rules>, exact: Option<bool>) -> WinSolver {
    WinSolver::new(rules.clone(), exact, MemoryLimit::DEFAULT)
}

fn table(rules: &Rules, lefts: &[usize], seed: u32) -> Vec<Standing> {
    lefts.iter().zip(u64::from(seed)..).map(|(&left, seed)| standing(rules, left, seed)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn two_players_match_brute_force_at_every_later_table(
        rules in two_dice_rules(), lefts in select_lefts(&[&[2, 2], &[3, 1], &[1, 3], &[0, 3], &[3, 0]]), seed: u32,
    ) {
        let (table, mut known) = (table(&rules, lefts, seed), HashMap::new());
        let (rival, shares) = (solver(&rules, Some(true)), brute(&rules, &table, &mut known));
        prop_assert!((rival.plan_turn(&table).unwrap().value(None) - shares[0]).abs() < 1e-6);
        for (later, shares) in known.iter().take(200) {
            prop_assert!((rival.ready(later).unwrap().value(None) - shares[0]).abs() < 1e-6);
        }
    }

    #[test]
    fn more_players_match_brute_force(
        rules in two_dice_rules(), lefts in select_lefts(&[&[2, 1, 1], &[1, 0, 2], &[0, 1, 1], &[1, 1, 0, 1, 1]]), seed: u32,
    ) {
        let table = table(&rules, lefts, seed);
        let plan = solver(&rules, Some(true)).plan_turn(&table).unwrap();
        let shares = brute(&rules, &table, &mut HashMap::new());
        prop_assert!((plan.value(None) - shares[0]).abs() < 1e-6, "{} {shares:?}", plan.value(None));
        for (found, share) in plan.shares(None).iter().zip(&shares) {
            prop_assert!((found - share).abs() < 1e-6, "{:?} {shares:?}", plan.shares(None));
        }
    }

    #[test]
    fn estimates_are_shares_whatever_was_asked_before(
        rules in small_rules(), lefts in prop::collection::vec(0..=4usize, 1..=10), seed: u32,
    ) {
        let (table, used) = (table(&rules, &lefts, seed), solver(&rules, Some(false)));
        let shares = solver(&rules, Some(false)).plan_turn(&table).unwrap().shares(None);
        prop_assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "{shares:?}");
        prop_assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        used.plan_turn(&[Standing::default(); 2]).unwrap();
        prop_assert_eq!(used.plan_turn(&table).unwrap().shares(None), shares);
    }
}

/// How many boxes each player has left.
fn select_lefts(tables: &'static [&'static [usize]]) -> impl Strategy<Value = &'static [usize]> {
    prop::sample::select(tables)
}
