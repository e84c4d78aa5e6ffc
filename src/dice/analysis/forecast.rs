//! The rest of a game under optimal play, followed forward turn by turn.
//!
//! Each state of a layer holds the chance of reaching it and, if totals are wanted, how that chance
//! is spread over the points gained so far. Only two layers exist at a time. Every sum has a fixed
//! order, so the result is the same on any number of threads.

use std::mem;

use fearless_simd::dispatch;
use rayon::prelude::*;

use crate::base::job::{self, JobError, MemoryLimit, Progress};
use crate::dice::analysis::flow::Branch;
use crate::dice::game::{Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{Bonus, Bonuses, Points};
use crate::dice::solve::Solver;
use crate::dice::solve::space::reach::Span;
use crate::dice::solve::space::{Node, Space};

const STATES_PER_TASK: usize = 256;
const TASKS_PER_THREAD: usize = 8;

/// How much of the future to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Boxes,
    BoxesAndTotals,
}

/// What the turns still to be played will bring.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// The chance of each outcome, by its index.
    pub outcomes: Vec<f64>,
    pub bonus_means: Bonuses<f64>,
    /// The chance of earning each bonus at least once.
    pub bonus_chances: Bonuses<f64>,
    /// The chance of gaining each number of points, from 0 up; empty without totals.
    pub gains: Vec<f64>,
}

#[derive(Default)]
struct Cell {
    node: Node,
    chance: f64,
    /// The part of `chance` in which each bonus has not come yet.
    unrewarded: Bonuses<f64>,
    gained: Span,
    /// By points gained, from `gained.least`. Made when the first chance arrives.
    spread: Vec<f64>,
}

/// A turn's way from a cell of one layer to a cell of the next.
struct Transfer {
    from: u32,
    to: u32,
    gain: Points,
    rewarded: Bonuses<bool>,
    chance: f64,
}

struct Pass<'a> {
    solver: &'a Solver,
    space: Space,
    detail: Detail,
    /// By state: its place in its layer.
    places: Vec<u32>,
}

impl Solver {
    /// Follows a position that is not over, after a weighted sum of its legal moves. The result is
    /// linear in the weights, so +1 and -1 give the difference between two moves in one pass.
    pub(in crate::dice) fn forecast(
        &self,
        position: &Position,
        moves: &[(Move, f64)],
        detail: Detail,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Forecast, JobError> {
        let space = Space::new(self.rules().clone(), position.card().state(), limit)?;
        let mut pass = Pass { solver: self, space, detail, places: Vec::new() };
        limit.admit(pass.memory())?;
        progress.plan(pass.space.len() as u64);
        pass.places = job::allocate(pass.space.len())?;

        let mut layer = pass.layer(0)?.split_off(position.card().state().saved_rolls.into());
        (layer[0].chance, layer[0].unrewarded) = (1.0, Bonuses([1.0; _]));
        layer[0].spread = vec![1.0; usize::from(detail == Detail::BoxesAndTotals)];
        let mut next = pass.layer(1)?;
        let mut forecast = pass.nothing();
        let mut transfers = Vec::new();
        pass.book(&layer, 0, &self.first_branches(position, moves), &mut transfers, &mut forecast);
        pass.deliver(&layer, &[transfers], &mut next)?;

        for turns in 2..=pass.space.turns() {
            // Dropped before the next layer is made, whose memory it provides.
            layer = mem::take(&mut next);
            let states = layer.len();
            layer.retain(|cell| cell.chance != 0.0);
            progress.advance((states - layer.len()) as u64)?;
            next = pass.layer(turns)?;
            for wave in
                layer.chunks_mut(STATES_PER_TASK * TASKS_PER_THREAD * rayon::current_num_threads())
            {
                pass.play(wave, &mut next, &mut forecast)?;
                progress.advance(wave.len() as u64)?;
            }
        }
        for cell in next.iter().filter(|cell| !cell.spread.is_empty()) {
            forecast.gains.resize(forecast.gains.len().max(cell.gained.most as usize + 1), 0.0);
            add_scaled(&mut forecast.gains[cell.gained.least as usize..], &cell.spread, 1.0);
        }
        Ok(forecast)
    }

    fn first_branches(&self, position: &Position, moves: &[(Move, f64)]) -> Vec<Branch<'_>> {
        let state = position.card().state();
        let mut all = Vec::new();
        for &(chosen, weight) in moves {
            match (chosen, position.roll()) {
                (Move::Score(id), roll) => {
                    let ending = |roll| self.space.ending(state, roll, position.rolls_left(), id);
                    all.extend(roll.map(|roll| (ending(roll), weight)));
                }
                (Move::Keep(keep), _) => {
                    let rolled = self.rules().rolls_in_turn(state) - position.rolls_left();
                    self.follow_turns(&[self.node(state)], keep, rolled, &mut |_, branches| {
                        all.extend(
                            branches.iter().map(|&(ending, chance)| (ending, chance * weight)),
                        );
                    });
                }
            }
        }
        all
    }
}

impl Pass<'_> {
    fn nothing(&self) -> Forecast {
        Forecast { outcomes: vec![0.0; self.space.outcomes.all().len()], ..Forecast::default() }
    }

    /// The bytes needed at the peak, if every state is reached.
    fn memory(&self) -> u64 {
        let bytes_per_total = if self.detail == Detail::Boxes { 0 } else { size_of::<f64>() };
        let layer_bytes = |turns| -> usize {
            let sizes = self.space.layer(turns).into_iter().map(|run| {
                let totals: usize =
                    self.space.reaches(&run).map(|reach| reach.gained.width()).sum();
                run.len() * size_of::<Cell>() + totals * bytes_per_total
            });
            sizes.sum::<usize>() * self.space.saved_counts(turns)
        };
        let layers: Vec<_> = (0..=self.space.turns()).map(layer_bytes).collect();
        let peak = layers.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0);
        (peak + self.space.len() * size_of::<u32>()) as u64
    }

    fn layer(&mut self, turns: usize) -> Result<Vec<Cell>, JobError> {
        let (space, saved_counts) = (&self.space, self.space.saved_counts(turns));
        let strips = space.layer(turns);
        let cards: usize = strips.iter().map(|strip| strip.len()).sum();
        let mut cells: Vec<Cell> = job::allocate(cards * saved_counts)?;
        let cards = strips.iter().flat_map(|strip| space.nodes(strip).zip(space.reaches(strip)));
        let states = cards.flat_map(|(node, reach)| {
            (0..saved_counts as u8).map(move |saved| (node.with_saved(saved), reach))
        });
        for (place, (node, reach)) in states.enumerate() {
            self.places[node.index as usize] = place as u32;
            (cells[place].node, cells[place].gained) = (node, reach.gained);
        }
        Ok(cells)
    }

    /// Plays one turn from each of `cells`.
    fn play(
        &self,
        cells: &mut [Cell],
        next: &mut [Cell],
        forecast: &mut Forecast,
    ) -> Result<(), JobError> {
        let tasks = cells.par_chunks(STATES_PER_TASK).enumerate().map(|(task, own)| {
            let nodes: Vec<_> = own.iter().map(|cell| self.solver.node(cell.node.state)).collect();
            let (mut transfers, mut part) = (Vec::with_capacity(64 * own.len()), self.nothing());
            self.solver.follow_turns(&nodes, Combo::EMPTY, 0, &mut |place, branches| {
                self.book(
                    cells,
                    task * STATES_PER_TASK + place,
                    branches,
                    &mut transfers,
                    &mut part,
                );
            });
            (transfers, part)
        });
        let (transfers, parts): (Vec<_>, Vec<Forecast>) = tasks.unzip();
        for part in parts {
            add_scaled(&mut forecast.outcomes, &part.outcomes, 1.0);
            forecast.bonus_means += part.bonus_means;
            forecast.bonus_chances += part.bonus_chances;
        }
        self.deliver(cells, &transfers, next)?;
        cells.iter_mut().for_each(|cell| cell.spread = Vec::new());
        Ok(())
    }

    /// Counts one cell's branches in the forecast, and finds where they lead.
    fn book(
        &self,
        cells: &[Cell],
        from: usize,
        branches: &[Branch<'_>],
        transfers: &mut Vec<Transfer>,
        forecast: &mut Forecast,
    ) {
        let cell = &cells[from];
        for &(ending, chance) in branches {
            let card_bonus = self.space.successor(&cell.node, ending.outcome).bonus as Points;
            let bonuses = Bonuses([card_bonus, ending.roll_bonus]);
            let rewarded = Bonuses(bonuses.0.map(|points| points > 0));
            forecast.outcomes[ending.outcome.index] += cell.chance * chance;
            for bonus in Bonus::ALL.into_iter().filter(|&bonus| rewarded[bonus]) {
                forecast.bonus_means[bonus] += cell.chance * chance * f64::from(bonuses[bonus]);
                forecast.bonus_chances[bonus] += cell.unrewarded[bonus] * chance;
            }
            let (index, gain) = self.space.after(&cell.node, ending);
            let to = self.places[index as usize];
            transfers.push(Transfer { from: from as u32, to, gain, rewarded, chance });
        }
    }

    /// Carries out transfers in order. Each thread owns every n-th stripe of the next layer.
    fn deliver(
        &self,
        cells: &[Cell],
        transfers: &[Vec<Transfer>],
        next: &mut [Cell],
    ) -> Result<(), JobError> {
        const STRIPE: usize = 256;
        let threads = rayon::current_num_threads();
        // Gaps stand for other threads' stripes, which spares each transfer a division.
        let mut owned: Vec<Vec<Option<&mut [Cell]>>> = (0..threads).map(|_| Vec::new()).collect();
        for (number, stripe) in next.chunks_mut(STRIPE).enumerate() {
            owned[number % threads].resize_with(number, || None);
            owned[number % threads].push(Some(stripe));
        }
        owned.into_par_iter().try_for_each(|mut stripes| {
            dispatch!(self.solver.level, _simd => {
                for transfers in transfers {
                    for transfer in transfers {
                        if let Some(Some(stripe)) = stripes.get_mut(transfer.to as usize / STRIPE) {
                            stripe[transfer.to as usize % STRIPE].receive(&cells[transfer.from as usize], transfer)?;
                        }
                    }
                }
                Ok(())
            })
        })
    }
}

impl Cell {
    #[inline(always)]
    fn receive(&mut self, source: &Self, transfer: &Transfer) -> Result<(), JobError> {
        self.chance += source.chance * transfer.chance;
        for bonus in Bonus::ALL.into_iter().filter(|&bonus| !transfer.rewarded[bonus]) {
            self.unrewarded[bonus] += source.unrewarded[bonus] * transfer.chance;
        }
        if !source.spread.is_empty() {
            if self.spread.is_empty() {
                self.spread = job::allocate(self.gained.width())?;
            }
            let shift = (source.gained.least + transfer.gain - self.gained.least) as usize;
            add_scaled(&mut self.spread[shift..], &source.spread, transfer.chance);
        }
        Ok(())
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f64], values: &[f64], factor: f64) {
    for (sum, value) in sums[..values.len()].iter_mut().zip(values) {
        *sum += value * factor;
    }
}
