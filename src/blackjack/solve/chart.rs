//! Basic strategy: one move for each total, or pair, and up-card.
//!
//! A cell ranks the moves by their mean value over the two-card hands of its row, each as likely
//! as the shoe makes it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::lattice::{HandId, LATTICE, Node};
use super::playbook::{MoveValues, Playbook, Ranking};
use super::{Row, Solver, Supply, Unanswerable, locate};
use crate::base::job::{JobError, Progress};
use crate::blackjack::game::Position;
use crate::blackjack::rules::{Composition, Hand, Move, MoveSet, Rules, Value};

/// The usual shorthand: a move, and perhaps the one to make when that is not allowed.
const CODES: [(&str, Edit); 8] = [
    ("H", Edit(Move::Hit, None)),
    ("S", Edit(Move::Stand, None)),
    ("P", Edit(Move::Split, None)),
    ("Dh", Edit(Move::Double, Some(Move::Hit))),
    ("Ds", Edit(Move::Double, Some(Move::Stand))),
    ("Rh", Edit(Move::Surrender, Some(Move::Hit))),
    ("Rs", Edit(Move::Surrender, Some(Move::Stand))),
    ("Rp", Edit(Move::Surrender, Some(Move::Split))),
];

/// What a user writes in a cell: a move, and perhaps its fallback.
#[derive(Clone, Copy)]
pub struct Edit(Move, Option<Move>);

impl FromStr for Edit {
    type Err = Unanswerable;

    fn from_str(text: &str) -> Result<Self, Unanswerable> {
        let bare = [("D", Edit(Move::Double, None)), ("R", Edit(Move::Surrender, None))];
        let mut codes = CODES.into_iter().chain(bare);
        let coded =
            codes.find_map(|(code, edit)| code.eq_ignore_ascii_case(text.trim()).then_some(edit));
        let named = || text.parse().ok().map(|action| Self(action, None));
        coded
            .or_else(named)
            .ok_or_else(|| Unanswerable::NotAnEntry(text.chars().take(40).collect()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub(super) ranking: Ranking,
    /// The mean winnings of each move, with the best play after it.
    values: MoveValues,
}

impl Cell {
    fn new(analysis: &Analysis, row: Row, hands: &[(HandId, &Node)]) -> Option<Self> {
        let playable = hands.iter().filter(|&&(id, _)| analysis.can_play(id));
        // Pairs and longer hands speak for a total only if the shoe makes it in no other way.
        let kind = |node: &Node| (node.cards, node.shape().pair.is_some());
        let &(id, plainest) = playable.clone().min_by_key(|(_, node)| kind(node))?;
        let legal = analysis.moves(id);
        let moves = if matches!(row, Row::Pair(_)) { legal } else { legal.without(Move::Split) };
        let (mut sums, mut played) = (MoveValues::of(moves, |_| 0.0), 0.0);
        for &(id, _) in playable.filter(|(_, node)| kind(node) == kind(plainest)) {
            let (chance, (plays, values)) =
                (analysis.chance_of_deal(id), analysis.decision(id, false, moves));
            sums = MoveValues::of(moves, |action| sums.get(action) + chance * values.get(action));
            played += chance * plays;
        }
        Some(Self { ranking: sums.ranking(), values: sums.map(|sum| sum / played) })
    }

    /// The mean winnings of the cell's move, after any peek that comes before it.
    pub fn expected_value(&self) -> f64 {
        self.values.get(self.best())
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

    pub fn code(&self) -> &'static str {
        let is_ours = |Edit(action, fallback): Edit| {
            action == self.best() && (fallback.is_none() || fallback == self.fallback())
        };
        CODES.into_iter().find_map(|(code, edit)| is_ours(edit).then_some(code)).unwrap_or("S")
    }
}

/// A cell for each of [`Chart::COLUMNS`], empty where the shoe cannot deal the hand.
pub type Cells = [Option<Cell>; Value::COUNT];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    rules: Rules,
    shoe: Composition,
    rows: Vec<(Row, Cells)>,
}

impl Chart {
    /// The up-cards from left to right: two to ten, then the ace.
    pub const COLUMNS: [Value; Value::COUNT] = {
        let [ace, two, three, four, five, six, seven, eight, nine, ten] = Value::ALL;
        [two, three, four, five, six, seven, eight, nine, ten, ace]
    };

    pub fn new(solver: &Solver) -> Self {
        let rules = solver.rules;
        let long_enough = LATTICE.iter().filter(|(_, node)| node.cards >= 2);
        let hands: Vec<_> = long_enough.map(|hand| (Row::of(hand.1, &rules), hand)).collect();
        let cells = |row: Row| {
            let ours = hands.iter().filter(|(own, _)| *own == row || own.plain() == row);
            let ours: Vec<_> = ours.map(|&(_, hand)| hand).collect();
            Self::COLUMNS.map(|up| Cell::new(solver.analysis(up)?, row, &ours))
        };
        let is_of_use = |(row, cells): &(Row, Cells)| {
            !matches!(row, Row::Long { .. }) || cells.iter().any(Option::is_some)
        };
        let rows = Row::all(&rules).map(|row| (row, cells(row))).filter(is_of_use).collect();
        Self { rules, shoe: solver.shoe(), rows }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn shoe(&self) -> Composition {
        self.shoe
    }

    pub fn rows(&self) -> &[(Row, Cells)] {
        &self.rows
    }

    fn place(&self, row: Row, up: Value) -> Result<(usize, usize), Unanswerable> {
        let line = self.rows.iter().position(|&(other, _)| other == row);
        let column = (up.index() + Value::COUNT - 1) % Value::COUNT;
        Ok((line.ok_or(Unanswerable::NoSuchRow(row))?, column))
    }

    pub fn cell(&self, row: Row, up: Value) -> Result<&Cell, Unanswerable> {
        let (line, column) = self.place(row, up)?;
        self.rows[line].1[column].as_ref().ok_or(Unanswerable::NotInChart)
    }

    /// Refuses a move that the rules never allow in a cell.
    pub(super) fn check(&self, row: Row, up: Value, action: Move) -> Result<(), Unanswerable> {
        let is_allowed = self.cell(row, up)?.values.moves().contains(action);
        if is_allowed { Ok(()) } else { Err(Unanswerable::NotAllowed { row, up, action }) }
    }

    pub fn edit(&mut self, row: Row, up: Value, edit: Edit) -> Result<(), Unanswerable> {
        let (mut cell, Edit(best, fallback)) = (self.cell(row, up)?.clone(), edit);
        for action in fallback.into_iter().chain([best]) {
            self.check(row, up, action)?;
            cell.ranking.promote(action, |_| true);
        }
        let (line, column) = self.place(row, up)?;
        self.rows[line].1[column] = Some(cell);
        Ok(())
    }

    /// The ranking that `of_cell` gives the hands of a row.
    pub(super) fn ranking(
        &self,
        row: Row,
        up: Value,
        of_cell: impl Fn(Row, &Cell) -> Ranking,
    ) -> Option<Ranking> {
        let is_missing = matches!(row, Row::Long { .. }) && self.cell(row, up).is_err();
        let row = if is_missing { row.plain() } else { row };
        if matches!(row, Row::Hard(21) | Row::Soft(21)) {
            return Some(Ranking::plain(false));
        }
        Some(of_cell(row, self.cell(row, up).ok()?))
    }

    /// The first of `moves` in the ranking that `of_cell` gives a hand.
    pub(super) fn first(
        &self,
        (hand, up, moves): (&Hand, Value, MoveSet),
        of_cell: impl Fn(Row, &Cell) -> Ranking,
    ) -> Result<Move, Unanswerable> {
        let ranking = self.ranking(Row::of(&LATTICE[locate(hand)?], &self.rules), up, of_cell);
        Ok(ranking.ok_or(Unanswerable::NotInChart)?.first(|action| moves.contains(action)))
    }

    /// The chart's move for a hand that was not split.
    pub fn best(&self, hand: &Hand, up: Value) -> Result<Move, Unanswerable> {
        let moves = hand.shape().moves(&self.rules, up, 1);
        self.first((hand, up, moves), |_, cell| cell.ranking.clone())
    }

    /// The chart's move at a table. It declines insurance.
    pub fn best_at(&self, position: &Position) -> Result<Move, Unanswerable> {
        match position.decision(&self.rules).ok_or(Unanswerable::OtherRules)? {
            (_, _, moves) if moves.contains(Move::Decline) => Ok(Move::Decline),
            decision => self.first(decision, |_, cell| cell.ranking.clone()),
        }
    }

    pub(super) fn playbook_by(&self, of_cell: impl Fn(Row, Value, &Cell) -> Ranking) -> Playbook {
        let ranking = |row, up| self.ranking(row, up, |row, cell| of_cell(row, up, cell));
        Playbook::new(|_, node| Row::of(node, &self.rules), ranking)
    }

    pub fn playbook(&self) -> Playbook {
        self.playbook_by(|_, _, cell| cell.ranking.clone())
    }

    /// The exact winnings of a round that is played by this chart.
    pub fn expected_value(&self, progress: &Progress) -> Result<f64, JobError> {
        progress.plan(Value::COUNT as u64);
        let shoe = Supply::new(&self.rules, self.shoe);
        Ok(Solver::playing(self.rules, shoe, Some(&self.playbook()), progress)?.expected_value())
    }

    /// How much less this chart wins in a round than it did before it was edited.
    pub fn cost(&self, progress: &Progress) -> Result<f64, JobError> {
        let solver = Solver::new(self.rules, Supply::new(&self.rules, self.shoe), progress)?;
        Ok(Self::new(&solver).expected_value(progress)? - self.expected_value(progress)?)
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |entries: [&str; Value::COUNT]| entries.map(|entry| format!("{entry:<3}")).concat();
        let width = self.rows.iter().map(|(row, _)| row.to_string().len()).max().unwrap_or(0) + 2;
        write!(f, "{:<width$}{}", "dealer", line(Self::COLUMNS.map(Value::name)).trim_end())?;
        for (row, cells) in &self.rows {
            let codes = cells.each_ref().map(|cell| cell.as_ref().map_or("-", Cell::code));
            write!(f, "\n{row:<width$}{}", line(codes).trim_end())?;
        }
        Ok(())
    }
}
