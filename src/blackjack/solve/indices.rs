//! The true counts at which a chart's moves should change, and what each change is worth.
//!
//! The mean of all shoes that have one true count is the full shoe, with each value thinned in
//! proportion to its tag. A range of these is solved exactly, in fractions of a card. In each, the
//! chart is followed to every hand that it reaches, and what a yes gains over a no is averaged over
//! the hands of a cell, as is their true count with the cards on the table counted. The index is
//! where that gain crosses zero. Its worth weighs the gain by how often the hand and the true
//! count come up, and by the bet.

use std::collections::HashMap;

use super::analysis::Analysis;
use super::strategy::{QUESTIONS, question, says_yes};
use super::{Chart, HandId, Index, LATTICE, Playbook, Row, Solver, Spread, Supply, Unanswerable};
use crate::base::job::Progress;
use crate::blackjack::game::Penetration;
use crate::blackjack::rules::{Composition, Count, Move, MoveSet, TrueCount, Value};

/// Shoes are solved at each true count up to this, for a count as large as Hi-Lo's.
const REACH: i32 = 14;
/// The fractions into which a card is cut.
const FRACTIONS: u16 = 256;
const MOST_CARDS: u32 = 1_000_000;
/// Hi-Lo's usual bets, from a true count of 1 up.
const USUAL_BETS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 12.0];

/// A question to the hands of one cell. Insurance has no row.
type Asked = (Option<Row>, Value, Move);

/// How one question stands in one shoe, or the sums that lead to that.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// The chance that a round asks it.
    chance: f64,
    true_count: f64,
    /// What a yes wins beyond a no.
    gain: f64,
}

/// Indices, each with what it wins in a round, in units.
#[derive(Default)]
pub struct Indices {
    pub plays: Vec<(Index, f64)>,
    pub insurance: Option<(TrueCount, f64)>,
}

impl Solver {
    /// The plays are ranked, the most valuable first. Without `bets`, they are weighed by a spread
    /// of 1 to 12.
    pub fn indices(
        &self,
        count: &Count,
        penetration: Penetration,
        bets: Option<&Spread>,
        progress: &Progress,
    ) -> Result<Indices, Unanswerable> {
        let (shoe, weights) = (self.shoe(), count.weights());
        let deviation = shoe.covariance(&weights, &weights).sqrt();
        let obstacles = [
            (self.shoe.card == 0, "the deck is infinite"),
            (shoe.cards() > MOST_CARDS, "the shoe has over a million cards"),
            (penetration.get() == 0.0, "every round has a fresh shoe"),
            (deviation < 1e-9, "all the cards of the shoe have one tag"),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|&(applies, _)| applies) {
            return Err(Unanswerable::NothingToCount(obstacle));
        }
        let scale = count.deviation() / Count::HI_LO.deviation();
        let chart = Chart::new(self);
        let playbook = chart.playbook();
        let mut curves: HashMap<Asked, Vec<Sample>> = HashMap::new();
        progress.plan(((2 * REACH + 1) as usize * Value::COUNT) as u64);
        for step in -REACH..=REACH {
            let supply = mean_shoe(&shoe, &weights, f64::from(step) * scale);
            let solver = Self::playing(self.rules, supply, None, progress)?;
            let true_count = |rest: &Supply| {
                let score = f64::from(FRACTIONS) * shoe.sum(&weights) - rest.counts.sum(&weights);
                score / f64::from(rest.cards())
            };
            for analysis in solver.analyses.iter().flatten() {
                for (asked, sum) in survey(analysis, &playbook, true_count) {
                    curves.entry(asked).or_default().push(Sample {
                        chance: sum.chance * supply.chance(analysis.up),
                        true_count: sum.true_count / sum.chance,
                        gain: sum.gain / sum.chance,
                    });
                }
            }
        }

        let usual = |at: TrueCount| {
            let step = ((f64::from(at.get()) + 0.5) / scale - 1.0) as usize;
            USUAL_BETS[step.min(USUAL_BETS.len() - 1)]
        };
        let staked: Vec<f64> = TrueCount::all()
            .map(|at| {
                let bet = bets.map_or_else(|| usual(at), |bets| bets.units(at));
                bet * frequency(at, shoe.cards(), deviation, penetration)
            })
            .collect();
        let mut indices = Indices::default();
        for ((row, up, action), curve) in curves {
            let cell = row.map(|row| chart.cell(row, up));
            let by_chart = match cell {
                Some(Ok(cell)) => says_yes(&cell.ranking, action),
                Some(Err(_)) => continue,
                None => false,
            };
            let Some((true_count, below, worth)) = crossing(&curve, by_chart, &staked) else {
                continue;
            };
            match row {
                Some(row) => {
                    indices.plays.push((Index { row, up, action, true_count, below }, worth))
                }
                None => indices.insurance = (!below).then_some((true_count, worth)),
            }
        }
        indices
            .plays
            .sort_by_cached_key(|(it, _)| (it.row.to_string(), it.up, question(it.action)));
        indices.plays.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        Ok(indices)
    }
}

/// The mean of the shoes at one true count, brought up to full size.
fn mean_shoe(shoe: &Composition, weights: &[f64; Value::COUNT], true_count: f64) -> Supply {
    let (mean, variance) =
        (shoe.sum(weights) / f64::from(shoe.cards()), shoe.covariance(weights, weights));
    let counts = Value::ALL.map(|value| {
        let share = (1.0 - true_count * (weights[value.index()] - mean) / variance).clamp(0.0, 4.0);
        (f64::from(shoe[value]) * f64::from(FRACTIONS) * share).round() as u32
    });
    Supply { counts: Composition(counts), card: FRACTIONS }
}

/// Follows a playbook to each hand, and sums up each question that the hand is asked.
fn survey(
    analysis: &Analysis,
    playbook: &Playbook,
    true_count: impl Fn(&Supply) -> f64,
) -> HashMap<Asked, Sample> {
    let (rules, up) = (analysis.rules, analysis.up);
    let mut sums: HashMap<Asked, Sample> = HashMap::new();
    let mut reached = LATTICE.table(0.0);
    for id in HandId::openings().filter(|&id| analysis.can_play(id)) {
        reached[id] = analysis.chance_of_deal(id);
    }
    for (id, node) in LATTICE.iter() {
        let chance = reached[id];
        if chance <= 0.0 || !analysis.can_play(id) {
            continue;
        }
        let (rest, moves) = (analysis.rest(id), analysis.moves(id));
        let mut add = |row: Option<Row>, action: Move, asked: f64, gain: f64| {
            let sum = sums.entry((row, up, action)).or_default();
            sum.chance += chance * asked;
            sum.true_count += chance * asked * true_count(&rest);
            sum.gain += chance * gain;
        };
        if node.cards == 2 && up == Value::ACE && rules.insurance {
            add(None, Move::Insure, 1.0, 0.5 * (3.0 * rest.natural_chance(up) - 1.0));
        }
        if !moves.contains(Move::Hit) {
            continue;
        }
        let (ranking, row) = (playbook.ranking(id, up), Row::of(node, &rules));
        let (played, (asked, values)) =
            (ranking.first(|action| moves.contains(action)), analysis.decision(id, false, moves));
        let splits = moves.contains(Move::Split) && says_yes(ranking, Move::Split);
        for action in
            QUESTIONS[..=question(played)].iter().copied().filter(|&it| moves.contains(it))
        {
            let later = MoveSet::matching(|other| {
                moves.contains(other) && other != action && question(other) >= question(action)
            });
            let otherwise = later.iter().map(|other| values.get(other)).fold(f64::MIN, f64::max);
            let goes_by_total = matches!(row, Row::Pair(_)) && action != Move::Split && !splits;
            let row = if goes_by_total { row.plain() } else { row };
            add(Some(row), action, asked, values.get(action) - otherwise);
        }
        if played == Move::Hit {
            node.draws().for_each(|(value, next)| reached[next] += chance * rest.chance(value));
        }
    }
    sums
}

/// The index that wins most: its true count, whether it says yes below that, and its worth.
fn crossing(curve: &[Sample], by_chart: bool, staked: &[f64]) -> Option<(TrueCount, bool, f64)> {
    let crosses = |pair: &&[Sample]| (pair[0].gain > 0.0) != (pair[1].gain > 0.0);
    let zero = |pair: &[Sample]| {
        let share = pair[0].gain / (pair[0].gain - pair[1].gain);
        (pair[0].true_count + share * (pair[1].true_count - pair[0].true_count), pair[0].gain > 0.0)
    };
    let zeros = curve.windows(2).filter(crosses).map(zero);
    let (exact, below) = zeros.min_by(|one, other| one.0.abs().total_cmp(&other.0.abs()))?;
    // Counts are rounded down, so the whole count `t` stands for those around `t + 0.5`.
    let index = TrueCount::new(exact.round() as i64).ok()?;
    let differs = |&at: &TrueCount| ((at >= index) != below) != by_chart;
    let worth = TrueCount::all().filter(differs).map(|at| {
        let middle = f64::from(at.get()) + 0.5;
        let next =
            curve.partition_point(|sample| sample.true_count < middle).clamp(1, curve.len() - 1);
        let (low, high) = (curve[next - 1], curve[next]);
        let share =
            ((middle - low.true_count) / (high.true_count - low.true_count)).clamp(0.0, 1.0);
        let gain = low.chance * low.gain * (1.0 - share) + high.chance * high.gain * share;
        staked[at.index()] * if by_chart { -gain } else { gain }
    });
    Some((index, below, worth.sum::<f64>().max(0.0) + 0.0))
}

/// The share of decisions at a true count: a mixture of normal curves, one for each depth.
fn frequency(at: TrueCount, cards: u32, deviation: f64, penetration: Penetration) -> f64 {
    const STEPS: u32 = 32;
    let middles = || (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS));
    let density = |(depth, within): (f64, f64)| {
        let dealt = depth * penetration.get();
        let spread = deviation * (dealt / (1.0 - dealt) / f64::from(cards - 1)).sqrt();
        let distance = (f64::from(at.get()) + within) / spread;
        (-distance * distance / 2.0).exp() / (spread * std::f64::consts::TAU.sqrt())
    };
    let points = middles().flat_map(|depth| middles().map(move |within| (depth, within)));
    points.map(density).sum::<f64>() / f64::from(STEPS * STEPS)
}
