//! Where finished solitaire games go: the caller's own arrays, so that nothing is copied.

use crate::dice::game::Card;
use crate::dice::rules::{Bonus, Rules};

/// Columns with a row for each game. Whoever plays the games writes every entry.
pub struct Sheet<'a> {
    pub(super) totals: &'a mut [i32],
    /// In card order.
    pub(super) boxes: Vec<&'a mut [i16]>,
    pub(super) upper_bonuses: &'a mut [i16],
}

impl<'a> Sheet<'a> {
    /// How many columns there are beside the totals: the boxes, then the upper bonus.
    pub fn width(rules: &Rules) -> usize {
        rules.boxes().len() + 1
    }

    /// `columns` holds those one after the other.
    pub fn new(totals: &'a mut [i32], columns: &'a mut [i16]) -> Self {
        let (boxes, upper_bonuses) = columns.split_at_mut(columns.len() - totals.len());
        Self { boxes: boxes.chunks_exact_mut(totals.len()).collect(), totals, upper_bonuses }
    }

    /// Takes away the first `rows` rows.
    pub(super) fn split_off(&mut self, rows: usize) -> Self {
        fn first<'a, T>(column: &mut &'a mut [T], rows: usize) -> &'a mut [T] {
            column.split_off_mut(..rows).expect("the sheet has a row for each game")
        }
        Self {
            totals: first(&mut self.totals, rows),
            boxes: self.boxes.iter_mut().map(|column| first(column, rows)).collect(),
            upper_bonuses: first(&mut self.upper_bonuses, rows),
        }
    }

    pub(super) fn write(&mut self, row: usize, card: &Card) {
        card.boxes().for_each(|(id, points)| self.boxes[id.index()][row] = points as i16);
        self.upper_bonuses[row] = card.bonuses()[Bonus::Upper] as i16;
        self.totals[row] = card.total() as i32;
    }
}
