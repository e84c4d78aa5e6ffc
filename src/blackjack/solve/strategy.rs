//! A counter's whole way of playing: a chart, the indices at which it changes, and bets.
//!
//! As in the books, a hand is asked in turn whether to surrender, split, double or stand, and an
//! index answers one of these questions by the true count.

use super::playbook::{Playbook, Ranking};
use super::{Cell, Chart, Row, Unanswerable};
use crate::blackjack::game::Position;
use crate::blackjack::rules::{Count, Hand, Move, TrueCount, Value};

/// In the order in which they are asked. The last is answered by hitting too.
pub(super) const QUESTIONS: [Move; 4] = [Move::Surrender, Move::Split, Move::Double, Move::Stand];

/// The place among [`QUESTIONS`] of the one that a move answers.
pub(super) fn question(action: Move) -> usize {
    QUESTIONS.iter().position(|&asked| asked == action).unwrap_or(QUESTIONS.len() - 1)
}

/// Whether a ranking makes this move, unless an earlier question has settled the hand.
pub(super) fn says_yes(ranking: &Ranking, action: Move) -> bool {
    ranking.first(|other| question(other) >= question(action)) == action
}

/// A move that is made from a true count up, or else only below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    pub row: Row,
    pub up: Value,
    pub action: Move,
    pub true_count: TrueCount,
    pub below: bool,
}

impl Index {
    fn apply(&self, ranking: &mut Ranking, true_count: TrueCount) {
        let action = match (self.action, (true_count >= self.true_count) != self.below) {
            (action, true) => action,
            (Move::Stand, false) => Move::Hit,
            (Move::Hit, false) => Move::Stand,
            (action, false) => return ranking.remove(action),
        };
        ranking.promote(action, |other| question(other) >= question(action));
    }
}

/// The bet at each true count, in hundredths of a unit. Nothing means sitting out.
#[derive(Clone, PartialEq, Eq)]
pub struct Spread(Vec<u32>);

impl Spread {
    pub const MAX: u32 = 10_000;

    pub fn flat() -> Self {
        Self(vec![100; TrueCount::COUNT])
    }

    /// Each bet, in units, holds from its true count up to the next. The lowest holds below too.
    pub fn new(mut steps: Vec<(TrueCount, f64)>) -> Result<Self, Unanswerable> {
        steps.sort_by_key(|&(from, _)| from);
        let hundredths = |units: f64| match (units * 100.0).round() {
            whole if whole / 100.0 == units && (0.0..=Self::MAX.into()).contains(&units) => {
                Ok(whole as u32)
            }
            _ => Err(Unanswerable::Units(units)),
        };
        let bet = |true_count| {
            let step = steps.iter().rfind(|&&(from, _)| from <= true_count).or(steps.first());
            step.map_or(Ok(0), |&(_, units)| hundredths(units))
        };
        let bets = TrueCount::all().map(bet).collect::<Result<Vec<_>, _>>()?;
        if bets.iter().any(|&bet| bet > 0) { Ok(Self(bets)) } else { Err(Unanswerable::NoBets) }
    }

    #[inline]
    pub fn hundredths(&self, true_count: TrueCount) -> u32 {
        self.0[true_count.index()]
    }

    pub fn units(&self, true_count: TrueCount) -> f64 {
        f64::from(self.hundredths(true_count)) / 100.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Strategy {
    chart: Chart,
    count: Count,
    indices: Vec<Index>,
    /// The true count from which insurance is taken.
    insurance: Option<TrueCount>,
    bets: Spread,
}

impl Strategy {
    pub fn new(
        chart: Chart,
        count: Option<Count>,
        indices: Vec<Index>,
        insurance: Option<TrueCount>,
        bets: Spread,
    ) -> Result<Self, Unanswerable> {
        for (place, &Index { row, up, action, .. }) in indices.iter().enumerate() {
            chart.check(row, up, action)?;
            let asks_the_same = |other: &Index| {
                (other.row, other.up, question(other.action)) == (row, up, question(action))
            };
            if indices[..place].iter().any(asks_the_same) {
                return Err(Unanswerable::TwoIndices { row, up, action });
            }
        }
        let bets_vary = bets.0.iter().any(|&bet| bet != bets.0[0]);
        if count.is_none() && (bets_vary || !indices.is_empty() || insurance.is_some()) {
            return Err(Unanswerable::NoCount);
        }
        Ok(Self { chart, count: count.unwrap_or(Count::NONE), indices, insurance, bets })
    }

    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    pub fn count(&self) -> Count {
        self.count
    }

    pub fn bets(&self) -> &Spread {
        &self.bets
    }

    pub fn insures(&self, true_count: TrueCount) -> bool {
        self.insurance.is_some_and(|from| true_count >= from)
    }

    /// Whether any hand is played otherwise at this true count than at the one below.
    pub fn changes_at(&self, true_count: TrueCount) -> bool {
        self.indices.iter().any(|index| index.true_count == true_count)
    }

    /// A pair that is not split follows its total's indices, where the chart plays the two alike.
    fn ranking(&self, row: Row, up: Value, cell: &Cell, true_count: TrueCount) -> Ranking {
        let of_row = |row: Row| self.indices.iter().filter(move |it| (it.row, it.up) == (row, up));
        let mut ranking = cell.ranking.clone();
        of_row(row).for_each(|index| index.apply(&mut ranking, true_count));
        if let (Row::Pair(_), Ok(total)) = (row, self.chart.cell(row.plain(), up)) {
            let splits = says_yes(&ranking, Move::Split);
            for index in of_row(row.plain()) {
                let is_alike =
                    says_yes(&cell.ranking, index.action) == says_yes(&total.ranking, index.action);
                let is_own = of_row(row).any(|own| question(own.action) == question(index.action));
                if is_alike && !is_own && !(splits && index.action == Move::Surrender) {
                    index.apply(&mut ranking, true_count);
                }
            }
        }
        ranking
    }

    pub fn playbook(&self, true_count: TrueCount) -> Playbook {
        self.chart.playbook_by(|row, up, cell| self.ranking(row, up, cell, true_count))
    }

    /// The move for a hand that was not split.
    pub fn best(&self, hand: &Hand, up: Value, at: TrueCount) -> Result<Move, Unanswerable> {
        let moves = hand.shape().moves(&self.chart.rules(), up, 1);
        self.chart.first((hand, up, moves), |row, cell| self.ranking(row, up, cell, at))
    }

    /// The move at a table, by the true count there.
    pub fn best_at(&self, position: &Position) -> Result<Move, Unanswerable> {
        let at = TrueCount::floor(position.tracked().true_count(&self.count) as f64);
        match position.decision(&self.chart.rules()).ok_or(Unanswerable::OtherRules)? {
            (_, _, moves) if moves.contains(Move::Decline) => {
                Ok(if self.insures(at) { Move::Insure } else { Move::Decline })
            }
            decision @ (_, up, _) => {
                self.chart.first(decision, |row, cell| self.ranking(row, up, cell, at))
            }
        }
    }
}
