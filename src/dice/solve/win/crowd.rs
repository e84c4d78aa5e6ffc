//! Three or more players, exactly: every table that can follow, with each player's share.
//!
//! Each mover plays for their own share, and among equal shares for points. That decides the
//! others' shares too, so the kernel carries them along with each value. A player can be worse off
//! for more points, by making the others gamble, so every box is tried for every roll.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::book::Book;
use super::course::{Course, Layer, Ply, Spot};
use super::lanes::Figures;
use super::plan::Showing;
use crate::base::job::{JobError, Progress};
use crate::dice::roll::Combo;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::Lanes;
use crate::dice::solve::kernel::lattice::{Lattice, Row};
use crate::dice::solve::objective::NEVER;
use crate::dice::solve::space::Node;

/// How many players' shares one run of the kernel carries.
const CARRIED: usize = 3;
/// What a point is worth beside a share: enough to break a tie, and too little to do more.
const POINT: f64 = 1e-12;

/// What the mover maximises, and then the shares that go with it.
type Carrier = Figures<{ 1 + CARRIED }, true>;

/// A table, reduced to what bears on the shares of those who are still playing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Table {
    /// By seat, for cards that are not full: the state's place, and the total less the highest.
    seats: Box<[Option<(u32, i32)>]>,
    /// The best total on a full card and how many have it, unless it has been passed.
    finished: Option<(i32, u32)>,
}

impl Table {
    fn at(course: &Course, spot: &Spot) -> Self {
        let seats = spot.seats.iter().map(|&(place, total)| Some((place as u32, total)));
        let mut table = Self { seats: seats.collect(), finished: None };
        (0..spot.seats.len()).for_each(|seat| table.retire(course, spot.ply, seat));
        table.reduced()
    }

    /// Takes a seat out of play if its card is full at `ply`.
    fn retire(&mut self, course: &Course, ply: usize, seat: usize) {
        let filled = course.plies[ply].layers[seat].cards[0].state.filled;
        let is_full = filled == course.books[seat].rules().boxes();
        if let Some((_, total)) = self.seats[seat].take_if(|_| is_full) {
            let tied = self.finished.filter(|&(best, _)| best == total).map_or(0, |(_, tied)| tied);
            self.finished = self.finished.max(Some((total, tied + 1)));
        }
    }

    fn reduced(mut self) -> Self {
        let highest = self.seats.iter().flatten().map(|&(_, total)| total).max();
        let highest = highest.or(self.finished.map(|(best, _)| best)).unwrap_or(0);
        self.seats.iter_mut().flatten().for_each(|(_, total)| *total -= highest);
        self.finished = self.finished.map(|(best, tied)| (best - highest, tied));
        self.finished.take_if(|(best, _)| *best < 0);
        self
    }

    /// The table after the turn at `ply`, and whether the mover is then among its finished leaders.
    fn after(&self, course: &Course, ply: usize, place: usize, gain: i32) -> (Self, bool) {
        let (mut next, mover) = (self.clone(), course.plies[ply].mover);
        next.seats[mover] = self.seats[mover].map(|(_, total)| (place as u32, total + gain));
        let total = next.seats[mover].map(|(_, total)| total);
        next.retire(course, ply + 1, mover);
        let leads = next.seats[mover].is_none() && next.finished.map(|(best, _)| best) == total;
        (next.reduced(), leads)
    }

    /// What those who are still playing leave for each of the finished leaders.
    fn leaders_share(&self, shares: &[f64]) -> f64 {
        // In rising order, so that the bits are the same whichever seat a solution started from.
        let mut shares = shares.to_vec();
        shares.sort_unstable_by(f64::total_cmp);
        let left = (1.0 - shares.iter().sum::<f64>()).max(0.0);
        self.finished.map_or(0.0, |(_, tied)| left / f64::from(tied))
    }
}

/// A way to end a turn.
#[derive(Clone, Copy, Debug)]
struct Step {
    place: usize,
    gain: i32,
    wins: bool,
    expected_score: f64,
}

/// Every way to end a turn from one state.
#[derive(Debug, Default)]
struct Menu {
    steps: Vec<Step>,
    /// By rolls left: each roll with each step that it allows, unless they are as before.
    choices: Vec<Vec<(Row, u16)>>,
}

impl Menu {
    fn new(book: &Book, node: Node, next: &Layer) -> Self {
        let (space, rules, state) = (book.space(), book.rules(), node.state);
        let (mut menu, mut numbers) = (Self::default(), FxHashMap::default());
        for left in 0..rules.rolls_in_turn(state) {
            let is_new = left == 0 || space.stops_change(rules.is_first_roll(state, left));
            let rolls = Combo::of_size(rules.dice()).zip(Lattice::of(rules.dice()).rolls());
            let mut choices = Vec::new();
            for (roll, &row) in rolls.filter(|_| is_new) {
                for id in rules.allowed_boxes(state, roll).iter() {
                    let ending = space.ending(state, roll, left, id);
                    let key = (ending.outcome.index, ending.roll_bonus, ending.saved_rolls);
                    let number = numbers.entry(key).or_insert_with(|| {
                        let (index, gain) = space.after(&node, ending);
                        menu.steps.push(Step {
                            place: next.place(index - u32::from(key.2), key.2),
                            gain: gain as i32,
                            wins: ending.outcome.wins,
                            expected_score: book.solver.worth(&node, ending),
                        });
                        menu.steps.len() as u16 - 1
                    });
                    choices.push((row, *number));
                }
            }
            menu.choices.push(choices);
        }
        menu
    }

    fn of_ply(course: &Course, ply: usize) -> Vec<Self> {
        let Ply { mover, layers } = &course.plies[ply];
        let (own, next) = (&layers[*mover], &course.plies[ply + 1].layers[*mover]);
        (0..own.len())
            .map(|place| Self::new(&course.books[*mover], own.node(place), next))
            .collect()
    }
}

#[derive(Debug)]
pub struct Crowd {
    /// By ply: the tables, numbered.
    tables: Vec<FxHashMap<Table, u32>>,
    /// By ply, then by table, then by seat; 0 for full cards.
    shares: Vec<Vec<f64>>,
}

impl Crowd {
    /// For one table: about how many turns of the kernel it takes, and how many bytes.
    pub fn cost(players: usize) -> (f64, f64) {
        (2.0 + 4.0 * players.div_ceil(CARRIED) as f64, 100.0 + 20.0 * players as f64)
    }

    /// Lists the tables that can follow from `start`, unless there are more than `most`.
    pub fn list(
        course: &Course,
        start: &Spot,
        most: usize,
        progress: &Progress,
    ) -> Result<Option<Self>, JobError> {
        let mut tables = vec![FxHashMap::from_iter([(Table::at(course, start), 0)])];
        let mut count = 1;
        for (ply, Ply { mover, .. }) in course.plies[..course.plies.len() - 1].iter().enumerate() {
            let (menus, mut later) = (Menu::of_ply(course, ply), FxHashMap::default());
            for table in tables[ply].keys() {
                let steps =
                    table.seats[*mover].iter().flat_map(|(place, _)| &menus[*place as usize].steps);
                for step in steps {
                    let number = later.len() as u32;
                    later
                        .entry(table.after(course, ply, step.place, step.gain).0)
                        .or_insert(number);
                }
                if count + later.len() > most {
                    return Ok(None);
                }
                progress.advance(0)?;
            }
            count += later.len();
            tables.push(later);
        }
        Ok(Some(Self { shares: vec![Vec::new(); tables.len()], tables }))
    }

    pub fn len(&self) -> usize {
        self.tables.iter().map(FxHashMap::len).sum()
    }

    pub fn solve(mut self, course: &Course, progress: &Progress) -> Result<Self, JobError> {
        let (players, end) = (course.books.len(), self.tables.len() - 1);
        progress.plan(self.len() as u64);
        self.shares[end] = vec![0.0; self.tables[end].len() * players];
        for ply in (0..end).rev() {
            let (menus, mover) = (Menu::of_ply(course, ply), course.plies[ply].mover);
            let mut tables: Vec<_> = self.tables[ply].iter().collect();
            tables.sort_unstable_by_key(|&(_, number)| number);
            let mut shares = vec![0.0; tables.len() * players];
            shares.par_chunks_mut(players).zip(tables).try_for_each(|(shares, (table, _))| {
                let place = table.seats[mover].map_or(0, |(place, _)| place as usize);
                shares.copy_from_slice(&self.turn(course, ply, table, &menus[place], None));
                progress.advance(1)
            })?;
            self.shares[ply] = shares;
        }
        Ok(self)
    }

    /// The shares, by seat, once the mover has gone to a place with some points more.
    fn after(
        &self,
        course: &Course,
        ply: usize,
        table: &Table,
        place: usize,
        gain: i32,
    ) -> Vec<f64> {
        let ((next, leads), players) = (table.after(course, ply, place, gain), table.seats.len());
        let number = self.tables[ply + 1][&next] as usize;
        let mut shares = self.shares[ply + 1][number * players..][..players].to_vec();
        if leads {
            shares[course.plies[ply].mover] = next.leaders_share(&shares);
        }
        shares
    }

    /// The shares, by seat, before or during the turn at `ply`.
    fn turn(
        &self,
        course: &Course,
        ply: usize,
        table: &Table,
        menu: &Menu,
        showing: Showing,
    ) -> Vec<f64> {
        let (mover, players) = (course.plies[ply].mover, table.seats.len());
        let after = |step: &Step| match step.wins {
            true => (0..players).map(|seat| f64::from(seat == mover)).collect(),
            false => self.after(course, ply, table, step.place, step.gain),
        };
        let afters: Vec<_> = menu.steps.iter().map(after).collect();
        let playing: Vec<_> = (0..players).filter(|&seat| table.seats[seat].is_some()).collect();
        let mut kernel =
            Kernel::<Carrier>::new(course.books[mover].rules().dice(), Figures([0.0; _]));
        let mut shares = vec![0.0; players];
        for seats in playing.chunks(CARRIED) {
            let worth = |(step, shares): (&Step, &Vec<f64>)| {
                Figures(std::array::from_fn(|lane| match lane.checked_sub(1) {
                    None => shares[mover] + POINT * step.expected_score,
                    Some(carried) => seats.get(carried).map_or(0.0, |&seat| shares[seat]),
                }))
            };
            let worths: Vec<_> = menu.steps.iter().zip(&afters).map(worth).collect();
            let rolls = showing.map_or(menu.choices.len(), |(_, left)| usize::from(left) + 1);
            for (left, choices) in menu.choices[..rolls].iter().enumerate() {
                if left > 0 {
                    kernel.average_keeps();
                }
                if !choices.is_empty() {
                    kernel
                        .lattice
                        .rolls()
                        .iter()
                        .for_each(|&row| kernel[row] = Figures([NEVER; _]));
                }
                for &(row, step) in choices {
                    kernel[row] = kernel[row].larger(worths[usize::from(step)]);
                }
                if left > 0 {
                    kernel.choose_keeps();
                }
            }
            let found = showing
                .map_or_else(|| kernel.mean_of_rolls(), |(roll, _)| kernel[kernel.row(roll)]);
            seats.iter().zip(&found.0[1..]).for_each(|(&seat, &share)| shares[seat] = share);
        }
        shares
    }

    pub fn has(&self, course: &Course, spot: &Spot) -> bool {
        self.tables[spot.ply].contains_key(&Table::at(course, spot))
    }

    /// The mover's share after a turn that ends at a card's index and its saved rolls.
    pub fn share_after(&self, course: &Course, spot: &Spot, next: (u32, u8), gain: i32) -> f64 {
        let mover = course.plies[spot.ply].mover;
        let place = course.plies[spot.ply + 1].layers[mover].place(next.0, next.1);
        self.after(course, spot.ply, &Table::at(course, spot), place, gain)[mover]
    }

    /// Every player's share, from the mover round the table.
    pub fn shares(&self, course: &Course, spot: &Spot, showing: Showing) -> Vec<f64> {
        let (table, Ply { mover, layers }) = (Table::at(course, spot), &course.plies[spot.ply]);
        let (node, next) = (layers[*mover].node(spot.seats[*mover].0), &course.plies[spot.ply + 1]);
        let menu = Menu::new(&course.books[*mover], node, &next.layers[*mover]);
        let mut shares = self.turn(course, spot.ply, &table, &menu, showing);
        let finished = (0..shares.len()).filter(|&seat| table.seats[seat].is_none());
        let best = finished.clone().map(|seat| spot.seats[seat].1).max();
        let each = table.leaders_share(&shares);
        finished
            .filter(|&seat| Some(spot.seats[seat].1) == best)
            .for_each(|seat| shares[seat] = each);
        shares.rotate_left(*mover);
        shares
    }
}
