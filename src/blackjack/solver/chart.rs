//! Basic strategy: one move for each total, or pair, and up-card.
//!
//! A cell ranks the moves by their mean value over the two-card hands of its row, each as likely
//! as the shoe makes it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::lattice::{HandId, LATTICE, Node};
use super::strategy::{MoveValues, Ranking, Strategy};
use super::{Solver, Unanswerable};
use crate::base::job::{JobError, Progress};
use crate::blackjack::{Counts, Hand, Move, MoveSet, Rules, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Hard(u8),
    Soft(u8),
    Pair(Value),
}

impl Row {
    /// From top to bottom.
    pub fn all() -> impl Iterator<Item = Self> {
        let totals = (5..=20).map(Self::Hard).chain((13..=20).map(Self::Soft));
        totals.chain(Chart::COLUMNS.map(Self::Pair))
    }

    fn of(node: &Node) -> Self {
        node.pair().map_or(Self::of_total(node), Self::Pair)
    }

    fn of_total(node: &Node) -> Self {
        let points = node.total.points();
        if node.total.is_soft() { Self::Soft(points) } else { Self::Hard(points) }
    }

    /// The hands that may speak for this row, those with the fewest cards first.
    fn hands(self) -> Vec<(HandId, &'static Node)> {
        let is_ours = |node: &Node| {
            node.cards >= 2 && (Self::of(node) == self || Self::of_total(node) == self)
        };
        LATTICE.iter().filter(|(_, node)| is_ours(node)).collect()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Hard(points) => format!("hard {points}"),
            Self::Soft(points) => format!("soft {points}"),
            Self::Pair(value) => format!("{0}-{0}", value.name()),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    ranking: Ranking,
    /// The mean winnings of the best move, after any peek.
    pub expected_value: f64,
}

impl Cell {
    fn new(analysis: &Analysis, row: Row, hands: &[(HandId, &Node)]) -> Option<Self> {
        let playable = hands.iter().filter(|&&(id, _)| analysis.can_play(id));
        // Pairs and longer hands speak for a total only if the shoe makes it in no other way.
        let kind = |node: &Node| (node.cards, node.pair().is_some());
        let (_, plainest) = playable.clone().min_by_key(|(_, node)| kind(node))?;
        let legal = plainest.hand().moves(&analysis.rules, 1);
        let moves = MoveSet::matching(|action| {
            legal.contains(action) && (action != Move::Split || matches!(row, Row::Pair(_)))
        });
        let (mut sums, mut played) = (MoveValues::of(moves, |_| 0.0), 0.0);
        for &(id, _) in playable.filter(|(_, node)| kind(node) == kind(plainest)) {
            let (chance, values) = (analysis.chance_of_deal(id), analysis.values(id, false, moves));
            sums = MoveValues::of(moves, |action| sums.get(action) + chance * values.get(action));
            played += chance * analysis.chance_of_play(id);
        }
        let ranking = sums.ranking();
        Some(Self { expected_value: sums.get(ranking.first(|_| true)) / played, ranking })
    }

    pub fn best(&self) -> Move {
        self.ranking.first(|_| true)
    }

    /// What to do when the best move is one that is not always allowed, and now is not.
    pub fn fallback(&self) -> Option<Move> {
        let instead: &[Move] = match self.best() {
            Move::Double => &[Move::Hit, Move::Stand],
            Move::Split => &[Move::Hit, Move::Stand, Move::Double],
            Move::Surrender => &[Move::Hit, Move::Stand, Move::Split],
            _ => return None,
        };
        Some(self.ranking.first(|action| instead.contains(&action)))
    }

    /// The usual shorthand: H, S, P for split, and D or R (surrender) with the fallback's letter.
    pub fn code(&self) -> &'static str {
        match (self.best(), self.fallback()) {
            (Move::Hit, _) => "H",
            (Move::Split, _) => "P",
            (Move::Double, Some(Move::Hit)) => "Dh",
            (Move::Double, _) => "Ds",
            (Move::Surrender, Some(Move::Hit)) => "Rh",
            (Move::Surrender, Some(Move::Split)) => "Rp",
            (Move::Surrender, _) => "Rs",
            _ => "S",
        }
    }
}

/// A cell for each of [`Chart::COLUMNS`], empty where the shoe cannot deal the hand.
pub type Cells = [Option<Cell>; Value::COUNT];

#[derive(PartialEq)]
pub struct Chart {
    rules: Rules,
    shoe: Counts,
    rows: Vec<(Row, Cells)>,
}

impl Chart {
    /// The up-cards from left to right: two to ten, then the ace.
    pub const COLUMNS: [Value; Value::COUNT] = {
        let [ace, two, three, four, five, six, seven, eight, nine, ten] = Value::ALL;
        [two, three, four, five, six, seven, eight, nine, ten, ace]
    };

    pub fn new(solver: &Solver) -> Self {
        let cells = |row: Row| {
            let hands = row.hands();
            Self::COLUMNS.map(|up| Cell::new(solver.analysis(up)?, row, &hands))
        };
        let rows = Row::all().map(|row| (row, cells(row))).collect();
        Self { rules: solver.rules, shoe: solver.shoe, rows }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn shoe(&self) -> Counts {
        self.shoe
    }

    pub fn rows(&self) -> &[(Row, Cells)] {
        &self.rows
    }

    fn ranking(&self, node: &Node, up: Value) -> Option<Ranking> {
        if node.total.points() == 21 {
            return Some(Ranking::plain(false));
        }
        let wanted = Row::of(node);
        let (_, cells) = self.rows.iter().find(|(row, _)| *row == wanted)?;
        let cell = cells[Self::COLUMNS.iter().position(|&column| column == up)?].as_ref()?;
        Some(cell.ranking.clone())
    }

    /// The chart's choice among `moves`.
    pub fn choose(&self, hand: &Hand, up: Value, moves: MoveSet) -> Result<Move, Unanswerable> {
        if moves.contains(Move::Decline) {
            return Ok(Move::Decline);
        }
        let ranking = self.ranking(&LATTICE[super::locate(hand)?], up);
        Ok(ranking.ok_or(Unanswerable::NotInChart)?.first(|action| moves.contains(action)))
    }

    pub fn strategy(&self) -> Strategy {
        Strategy::new(|_, node, up| self.ranking(node, up))
    }

    /// The exact winnings of a round that is played by this chart.
    pub fn expected_value(&self, progress: &Progress) -> Result<f64, JobError> {
        let solver = Solver::playing(self.rules, self.shoe, Some(&self.strategy()), progress)?;
        Ok(solver.expected_value())
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |entries: [&str; Value::COUNT]| entries.map(|entry| format!("{entry:<3}")).concat();
        write!(f, "{:<9}{}", "dealer", line(Self::COLUMNS.map(Value::name)).trim_end())?;
        for (row, cells) in &self.rows {
            let codes = cells.each_ref().map(|cell| cell.as_ref().map_or("-", Cell::code));
            write!(f, "\n{row:<9}{}", line(codes).trim_end())?;
        }
        Ok(())
    }
}
