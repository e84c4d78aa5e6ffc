//! The rest of a game under optimal play, followed forward turn by turn.
//!
//! A layer is played a few strips at a time, in rising order. Each sends [parcels](Parcel) to the
//! strips that it leads to, none of which has a lower block, so those up to its own can then be
//! made. Every sum has a fixed order, so the result is the same on any number of threads.

use std::collections::BTreeMap;
use std::sync::Arc;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::flow::Branch;
use super::spreads::{Cell, Parcel, Spreads, Transfer};
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Move, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{Bonus, Bonuses, MAX_CATEGORIES, Points};
use crate::dice::solve::Solver;
use crate::dice::solve::space::{Node, Space, Strip};

const STATES_PER_TASK: usize = 512;
const TASKS_PER_THREAD: usize = 4;

/// How much of the future to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Boxes,
    BoxesAndTotals,
    /// As against others: an outright win ends the game, and has no total.
    Contest,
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
    /// In a contest, the chance of winning outright, by the number of boxes filled before.
    pub wins: [f64; MAX_CATEGORIES],
}

/// The strips of a layer that play can reach, in rising order.
type Layer = Vec<(Strip, Arc<Spreads>)>;

/// Parcels on their way, by the block that they go to.
type Post = BTreeMap<usize, Vec<Parcel>>;

struct Pass<'a> {
    solver: &'a Solver,
    space: Space,
    detail: Detail,
}

/// The turns of some strips, as they are played.
struct Ledger<'a> {
    space: &'a Space,
    detail: Detail,
    forecast: Forecast,
    sent: Vec<(usize, Parcel)>,
    /// From the strip in play: for each box that is not linked, and last for those that are.
    transfers: [Vec<Transfer>; MAX_CATEGORIES + 1],
}

impl Solver {
    /// Follows a position that is not over, after a weighted sum of its legal moves. The result is
    /// linear in the weights, so +1 and -1 give the difference between two moves in one pass.
    pub(super) fn forecast(
        &self,
        position: &Position,
        moves: &[(Move, f64)],
        detail: Detail,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Forecast, JobError> {
        let space = Space::new(self.rules().clone(), position.card().state(), limit)?;
        let pass = Pass { solver: self, space, detail };
        let space = &pass.space;
        limit.admit(pass.memory())?;
        progress.plan(space.len() as u64);

        let start = Spreads::start(space.saved_counts(0), detail != Detail::Boxes);
        let (mut ledger, mut post, place) =
            (Ledger::new(space, detail), Post::new(), start.cells.len() - 1);
        ledger.book(&space.first_node(), place, &start, &self.first_branches(position, moves));
        ledger.send(&space.layer(0)[0], &Arc::new(start));
        let mut forecast = Forecast::nothing(space);
        ledger.close(&mut forecast, &mut post);
        let mut layer = pass.deliver(post, 1)?;
        for turns in 1..space.turns() {
            layer = pass.play(layer, turns, &mut forecast, progress)?;
        }
        layer.iter().for_each(|(_, spreads)| spreads.add_totals(&mut forecast.gains));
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

impl Forecast {
    fn nothing(space: &Space) -> Self {
        Self { outcomes: vec![0.0; space.outcomes.all().len()], ..Self::default() }
    }
}

impl Pass<'_> {
    fn states(&self, turns: usize) -> usize {
        self.space.layer(turns).iter().map(Strip::len).sum::<usize>()
            * self.space.saved_counts(turns)
    }

    /// The bytes needed at the peak, if every state is reached with every total.
    fn memory(&self) -> u64 {
        let layer_bytes = |turns| {
            let strips =
                if self.detail == Detail::Boxes { Vec::new() } else { self.space.layer(turns) };
            let reaches = strips.iter().flat_map(|strip| self.space.reaches(strip));
            let totals: usize = reaches.map(|reach| reach.gained.width()).sum();
            self.states(turns) * size_of::<Cell>()
                + totals * self.space.saved_counts(turns) * size_of::<f64>()
        };
        let layers: Vec<_> = (0..=self.space.turns()).map(layer_bytes).collect();
        layers.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0) as u64
    }

    /// Plays one turn from the layer after `turns` turns, and returns the next.
    fn play(
        &self,
        layer: Layer,
        turns: usize,
        forecast: &mut Forecast,
        progress: &Progress,
    ) -> Result<Layer, JobError> {
        let (mut tasks, mut states) = (Vec::<Layer>::new(), STATES_PER_TASK);
        let mut unreached = self.states(turns);
        for (strip, spreads) in layer {
            if states >= STATES_PER_TASK {
                tasks.push(Vec::new());
                states = 0;
            }
            (states, unreached) = (states + spreads.cells.len(), unreached - spreads.cells.len());
            tasks.last_mut().expect("a task was begun").push((strip, spreads));
        }
        progress.advance(unreached as u64)?;

        let (mut post, mut next) = (Post::new(), Layer::new());
        while !tasks.is_empty() {
            let count = tasks.len().min(TASKS_PER_THREAD * rayon::current_num_threads());
            let wave =
                tasks.par_drain(..count).map(|task| self.play_strips(&task, turns, progress));
            for ledger in wave.collect::<Result<Vec<_>, _>>()? {
                ledger.close(forecast, &mut post);
            }
            let unplayed = tasks.first().map_or(usize::MAX, |task| task[0].0.block());
            let later = post.split_off(&unplayed);
            next.extend(self.deliver(post, turns + 1)?);
            post = later;
        }
        Ok(next)
    }

    fn play_strips(
        &self,
        strips: &Layer,
        turns: usize,
        progress: &Progress,
    ) -> Result<Ledger<'_>, JobError> {
        let saved_counts = self.space.saved_counts(turns) as u8;
        let mut reached = Vec::new();
        for (number, (strip, spreads)) in strips.iter().enumerate() {
            let nodes = self.space.nodes(strip);
            let nodes =
                nodes.flat_map(|node| (0..saved_counts).map(move |saved| node.with_saved(saved)));
            let places = nodes.enumerate().filter(|&(place, _)| spreads.cells[place].chance != 0.0);
            reached.extend(places.map(|(place, node)| (number, place, node)));
        }
        let nodes: Vec<_> = reached.iter().map(|(.., node)| self.solver.node(node.state)).collect();
        let mut ledger = Ledger::new(&self.space, self.detail);
        self.solver.follow_turns(&nodes, Combo::EMPTY, 0, &mut |done, branches| {
            let (number, place, node) = reached[done];
            let (strip, spreads) = &strips[number];
            ledger.book(&node, place, spreads, branches);
            if reached.get(done + 1).is_none_or(|next| next.0 != number) {
                ledger.send(strip, spreads);
            }
        });
        progress.advance(strips.iter().map(|(_, spreads)| spreads.cells.len() as u64).sum())?;
        Ok(ledger)
    }

    /// Makes the strips, after `turns` turns, that have all their parcels.
    fn deliver(&self, post: Post, turns: usize) -> Result<Layer, JobError> {
        let receive = |(block, parcels): (usize, Vec<Parcel>)| {
            let strip = self.space.strip(block, turns).expect("a turn leads to the next layer");
            let first = self.space.first_index(&strip);
            let cells = strip.len() * self.space.saved_counts(turns);
            let spreads = dispatch!(self.solver.level, simd => Spreads::receive(simd, first, cells, &parcels))?;
            Ok((strip, Arc::new(spreads)))
        };
        Vec::from_iter(post).into_par_iter().map(receive).collect()
    }
}

impl<'a> Ledger<'a> {
    fn new(space: &'a Space, detail: Detail) -> Self {
        Self {
            space,
            detail,
            forecast: Forecast::nothing(space),
            sent: Vec::new(),
            transfers: Default::default(),
        }
    }

    /// Counts the branches of one cell's turn, and finds where they lead.
    fn book(&mut self, node: &Node, place: usize, spreads: &Spreads, branches: &[Branch<'_>]) {
        let (Self { space, detail, forecast, transfers, .. }, cell) = (self, &spreads.cells[place]);
        let with_totals = spreads.has_totals();
        for &(ending, chance) in branches {
            if ending.outcome.wins && *detail == Detail::Contest {
                forecast.wins[node.state.filled.len()] += cell.chance * chance;
                continue;
            }
            let (outcome, next) = (ending.outcome, space.successor(node, ending.outcome));
            let bonuses = Bonuses([next.bonus as Points, ending.roll_bonus]);
            let rewarded = Bonuses(bonuses.0.map(|points| points > 0));
            forecast.outcomes[outcome.index] += cell.chance * chance;
            for bonus in Bonus::ALL.into_iter().filter(|&bonus| rewarded[bonus]) {
                forecast.bonus_means[bonus] += cell.chance * chance * f64::from(bonuses[bonus]);
                forecast.bonus_chances[bonus] += cell.unrewarded[bonus] * chance;
            }
            let (to, gain) =
                (next.index + u32::from(ending.saved_rolls), outcome.points + bonuses.total());
            let way = if space.is_linked(outcome.id) { MAX_CATEGORIES } else { outcome.id.index() };
            let from = place as u32;
            match transfers[way].last_mut() {
                // Without totals, it is all the same what a turn gains.
                Some(last)
                    if !with_totals
                        && (last.from, last.to, last.rewarded) == (from, to, rewarded) =>
                {
                    last.chance += chance;
                }
                _ => transfers[way].push(Transfer { from, to, gain, rewarded, chance }),
            }
        }
    }

    /// Packs what was booked from a strip.
    fn send(&mut self, strip: &Strip, spreads: &Arc<Spreads>) {
        for (way, booked) in self.transfers.iter_mut().enumerate().filter(|(_, t)| !t.is_empty()) {
            let parcel = Parcel { source: spreads.clone(), transfers: booked.to_vec() };
            self.sent.push((strip.block() | self.space.block_bit(way), parcel));
            booked.clear();
        }
    }

    fn close(self, forecast: &mut Forecast, post: &mut Post) {
        let sums = forecast.outcomes.iter_mut().chain(&mut forecast.wins);
        for (sum, chance) in sums.zip(self.forecast.outcomes.iter().chain(&self.forecast.wins)) {
            *sum += chance;
        }
        forecast.bonus_means += self.forecast.bonus_means;
        forecast.bonus_chances += self.forecast.bonus_chances;
        for (block, parcel) in self.sent {
            post.entry(block).or_default().push(parcel);
        }
    }
}
