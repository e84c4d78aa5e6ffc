//! Two players, exactly: for each pair of states, the mover's share at every lead that matters.
//!
//! Shares are rounded to 22 bits and stored as the steps between neighbouring leads, nearly all of
//! which fit in 16 bits.

use rayon::prelude::*;

use super::course::{Course, Ply, Spot};
use super::sweep::{Goal, Sweep, WIDTH, Window};
use crate::base::job::{JobError, Progress};

const GOAL: Goal = Goal { bits: 22, outright: true, spacing: 1 };
const GRAINS: f32 = (1 << GOAL.bits) as f32;
/// A step that goes on in the next word.
const MORE: u16 = u16::MAX;
/// The part of the possible leads that a large game is expected to store. At the rest the shares
/// round to 0 or 1. Yacht stores 0.7.
const STORED: f64 = 0.8;

/// The windows of one state of the mover, by the place of the other player's state.
#[derive(Debug, Default)]
struct Row {
    /// Each window's first lead, and where its steps end.
    windows: Vec<(i32, u32)>,
    steps: Vec<u16>,
}

impl Row {
    fn push(&mut self, window: &Window) {
        let mut before = 0;
        for &chance in &window.chances {
            let grains = (chance * GRAINS) as u32;
            let mut step = grains - std::mem::replace(&mut before, grains);
            while step >= MORE.into() {
                self.steps.push(MORE);
                step -= u32::from(MORE);
            }
            self.steps.push(step as u16);
        }
        self.windows.push((window.first, self.steps.len() as u32));
    }

    fn unpack(&self, place: usize, window: &mut Window) {
        let start = place.checked_sub(1).map_or(0, |before| self.windows[before].1);
        let (first, end) = self.windows[place];
        let steps = &self.steps[start as usize..end as usize];
        window.chances.resize(steps.len(), 0.0);
        let (mut grains, mut len) = (0, 0);
        for &step in steps {
            grains += i32::from(step);
            window.chances[len] = grains as f32 / GRAINS;
            len += usize::from(step != MORE);
        }
        window.chances.truncate(len);
        window.first = first;
    }
}

#[derive(Debug)]
pub struct Duel {
    /// By the number of turns left, then by the place of the mover's state.
    rows: Vec<Vec<Row>>,
}

impl Duel {
    /// About how many turns of the kernel a ply takes, and how many bytes.
    pub fn cost(Ply { mover, layers }: &Ply) -> (f64, f64) {
        let pairs = layers[0].len() as f64 * layers[1].len() as f64;
        let leads = layers[0].width + layers[1].width;
        // One turn's three passes serve about three numbers of saved rolls.
        let saved_counts = layers[*mover].saved_counts as f64;
        let turns =
            pairs * (leads / WIDTH as f64 + 2.0) * (saved_counts + 1.0) / (2.0 * saved_counts);
        (turns, pairs * (leads * STORED * size_of::<u16>() as f64 + size_of::<(i32, u32)>() as f64))
    }

    pub fn solve(course: &Course, progress: &Progress) -> Result<Self, JobError> {
        let (end, turns) = course.plies.split_last().expect("a course has an end");
        let result = Window { first: -1, chances: vec![0.0, 0.5, 1.0] };
        let last_row = |_| {
            let mut row = Row::default();
            (0..end.layers[1 - end.mover].len()).for_each(|_| row.push(&result));
            row
        };
        let mut duel =
            Self { rows: vec![(0..end.layers[end.mover].len()).map(last_row).collect()] };
        let steps = |ply: &Ply| {
            let pairs = ply.layers[ply.mover].cards.len() * ply.layers[1 - ply.mover].len();
            (pairs as u64, (Self::cost(ply).0 / pairs as f64) as u64)
        };
        progress.plan(turns.iter().map(steps).map(|(pairs, each)| pairs * each).sum());
        for (number, ply @ Ply { mover, layers }) in turns.iter().enumerate().rev() {
            let (own, others, steps) = (&layers[*mover], &layers[1 - mover], steps(ply).1);
            let (book, other_book) = (&course.books[*mover], &course.books[1 - mover]);
            let solve_card = |&card| {
                let mut sweep = Sweep::new(book.space(), book.solver.level, GOAL);
                let mut rows: Vec<_> = (0..own.saved_counts).map(|_| Row::default()).collect();
                for other in 0..others.len() {
                    let even = other_book.mean(others.node(other)) - book.mean(card);
                    let fetch = &mut |index, saved_rolls, window: &mut Window| {
                        duel.after(course, number, (index, saved_rolls), other, window);
                    };
                    let windows = sweep.solve(card, own.saved_counts, even as i32, fetch);
                    rows.iter_mut().zip(windows).for_each(|(row, window)| row.push(window));
                    progress.advance(steps)?;
                }
                rows.iter_mut().for_each(|row| row.steps.shrink_to_fit());
                Ok(rows)
            };
            let rows: Result<Vec<_>, JobError> = own.cards.par_iter().map(solve_card).collect();
            duel.rows.push(rows?.into_iter().flatten().collect());
        }
        Ok(duel)
    }

    /// The shares of the player who, at `ply`, has moved to a card's index and its saved rolls.
    fn after(
        &self,
        course: &Course,
        ply: usize,
        next: (u32, u8),
        other: usize,
        window: &mut Window,
    ) {
        let (mover, later) = (course.plies[ply].mover, &course.plies[ply + 1]);
        let own = later.layers[mover].place(next.0, next.1);
        let rows = &self.rows[course.plies.len() - 2 - ply];
        if later.mover == mover {
            rows[own].unpack(other, window);
        } else {
            rows[other].unpack(own, window);
            window.flip();
        }
    }

    /// The mover's shares after a turn from `spot`, by the points that it gains.
    pub fn window(&self, course: &Course, spot: &Spot, next: (u32, u8)) -> Window {
        let mover = course.plies[spot.ply].mover;
        let (mut window, (other, other_total)) = (Window::default(), spot.seats[1 - mover]);
        self.after(course, spot.ply, next, other, &mut window);
        window.first -= spot.seats[mover].1 - other_total;
        window
    }
}
