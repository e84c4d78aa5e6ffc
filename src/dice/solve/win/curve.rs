//! For one state, the chance of scoring each number of points or more, when that is what is needed.
//!
//! No one way of playing has all these chances, and a player learns only by degrees what total
//! will win. So part of each late turn is taken to be played blind, for points, and the curve of
//! an earlier state is moved back toward its true mean. The parts are fitted to exact Yacht.

use super::book::Book;
use super::sweep::{Goal, Sweep, Window};
use crate::dice::game::Move;
use crate::dice::roll::Combo;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::space::Node;

/// Chances are rounded to so many binary places.
const BITS: u32 = 13;
/// By boxes left: the part of a turn that is played blind. These curves have every total.
const BLIND: [f32; 5] = [0.0, 0.0, 0.15, 0.35, 0.55];
/// With more boxes a curve is smooth, and has one total in so many. It must be odd.
const COARSE: i32 = 5;
/// How much of a coarse curve's excess over the true mean each further box takes away.
const FLATTERY_PER_BOX: f64 = 0.125;

/// How far apart the totals are in the curve of a card with so many boxes left.
pub fn spacing(boxes_left: usize) -> i32 {
    if boxes_left < BLIND.len() { 1 } else { COARSE }
}

#[derive(Debug)]
pub struct Curve {
    /// The points that are certain, in units of the [`spacing`].
    pub least: i32,
    /// The mean of a score that had all these chances.
    mean: f32,
    /// For `least`, `least + 1` and so on: from 1 down to 0.
    pub chances: Box<[f32]>,
}

impl Curve {
    fn new(least: i32, chances: Box<[f32]>, spacing: i32) -> Self {
        let units = least as f32 + chances[1..].iter().sum::<f32>();
        Self { least, mean: units * spacing as f32 + (spacing / 2) as f32, chances }
    }

    /// How many points to move the curve down, for a card with this true mean and these boxes left.
    pub fn flattery(&self, mean: f64, boxes_left: usize) -> f64 {
        let part = (boxes_left.saturating_sub(BLIND.len() - 1) as f64 * FLATTERY_PER_BOX).min(1.0);
        part * (f64::from(self.mean) - mean)
    }

    /// The chance of so many units or more.
    pub fn at(&self, units: i32) -> f32 {
        self.chances[(units - self.least).clamp(0, self.chances.len() as i32 - 1) as usize]
    }

    /// The units that are out of reach.
    pub fn end(&self) -> i32 {
        self.least + self.chances.len() as i32 - 1
    }

    /// A window's lead is the points so far less those needed. It takes `merged` units as one.
    fn to_window(&self, merged: i32, window: &mut Window) {
        let (least, end) = (self.least.div_euclid(merged) - 1, self.end().div_euclid(merged) + 2);
        window.chances.clear();
        if merged == 1 {
            window.first = -self.end();
            return window.chances.extend(self.chances.iter().rev());
        }
        let around =
            |unit: i32| (-merged / 2..=merged / 2).map(move |off| self.at(unit * merged + off));
        window.first = -end;
        window
            .chances
            .extend((least..=end).rev().map(|unit| around(unit).sum::<f32>() / merged as f32));
    }

    /// A card's curve for each number of saved rolls. The book must have those of later cards.
    pub fn solve(book: &Book, card: Node, saved_counts: usize) -> Vec<Self> {
        let boxes_left = book.boxes_left(card);
        if boxes_left == 0 {
            return (0..saved_counts).map(|_| Self::new(0, [1.0, 0.0].into(), 1)).collect();
        }
        let (spacing, later) = (spacing(boxes_left), spacing(boxes_left - 1));
        let goal = Goal { bits: BITS, outright: false, spacing };
        let mut sweep = Sweep::new(book.space(), book.solver.level, goal);
        let fetch = &mut |index, saved_rolls, window: &mut Window| {
            book.curve(index, saved_rolls).to_window(spacing / later, window);
        };
        let windows = sweep.solve(card, saved_counts, -book.mean(card) as i32 / spacing, fetch);
        let blind = BLIND.get(boxes_left).copied().unwrap_or(0.0);
        let curve = |(saved_rolls, window): (u8, &Window)| {
            let least = 1 - window.first - window.chances.len() as i32;
            let aimed = Self::new(least, window.chances.iter().rev().copied().collect(), spacing);
            if blind > 0.0 {
                aimed.blinded(book, card.with_saved(saved_rolls), blind)
            } else {
                aimed
            }
        };
        (0..).zip(windows).map(curve).collect()
    }

    /// The curve if the first turn is played for points with the chance `blind`.
    fn blinded(&self, book: &Book, node: Node, blind: f32) -> Self {
        let endings = blind_endings(book, node);
        let least =
            endings.iter().map(|(curve, gain, _)| curve.least + gain).fold(self.least, i32::min);
        let mut chances: Box<[f32]> =
            (least..=self.end()).map(|points| self.at(points) * (1.0 - blind)).collect();
        for (curve, gain, chance) in endings {
            let start = ((curve.least + gain - least) as usize).min(chances.len());
            let (certain, rest) = chances.split_at_mut(start);
            certain.iter_mut().for_each(|sum| *sum += blind * chance);
            rest.iter_mut()
                .zip(&curve.chances)
                .for_each(|(sum, later)| *sum += blind * chance * later);
        }
        (chances[0], chances[chances.len() - 1]) = (1.0, 0.0);
        Self::new(least, chances, 1)
    }
}

/// The ways that a turn played for points ends: the next curve, the gain, and the chance.
fn blind_endings(book: &Book, node: Node) -> Vec<(&Curve, i32, f32)> {
    let (space, rules) = (book.space(), book.rules());
    let mut endings: Vec<((u32, u8, i32), f64)> = Vec::new();
    book.solver.plan_turns(&[node.state], &mut |_, plans| {
        let mut kernel = Kernel::new(rules.dice(), 0.0);
        let (lattice, everything) = (kernel.lattice, kernel.row(Combo::EMPTY));
        kernel[everything] = 1.0;
        for left in (0..rules.rolls_in_turn(node.state)).rev() {
            kernel.roll_keeps();
            lattice.keeps().iter().for_each(|&row| kernel[row] = 0.0);
            for (roll, &row) in Combo::of_size(rules.dice()).zip(lattice.rolls()) {
                let chance = std::mem::take(&mut kernel[row]);
                match plans.best(0, roll, left) {
                    Move::Keep(keep) => kernel[lattice.rows[keep.index()]] += chance,
                    Move::Score(id) => {
                        let ending = space.ending(node.state, roll, left, id);
                        let ((index, gain), saved) =
                            (space.after(&node, ending), ending.saved_rolls);
                        let key = (index - u32::from(saved), saved, gain as i32);
                        match endings.iter_mut().rfind(|(known, _)| *known == key) {
                            Some((_, sum)) => *sum += chance,
                            None => endings.push((key, chance)),
                        }
                    }
                }
            }
        }
    });
    let ending = |((index, saved, gain), chance)| (book.curve(index, saved), gain, chance as f32);
    endings.into_iter().map(ending).collect()
}
