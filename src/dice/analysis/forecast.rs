//! The rest of a game under optimal play, followed forward turn by turn.
//!
//! A layer is played a few tracts at a time, in rising order. Each sends parcels to the tracts that
//! it leads to, none of which is lower, so those up to its own can then be made and the old ones
//! freed. Every sum has a fixed order, so the result is the same on any number of threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::flow::{Flow, Opening, Tables};
use super::ledger::Ledger;
use super::spreads::{Past, Sent, Spreads, Transfer};
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Move, Position};
use crate::dice::rules::{Bonuses, MAX_CATEGORIES};
use crate::dice::solve::space::{Space, Strip};
use crate::dice::solve::{LANES, Solver};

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

/// The tracts of a layer that play can reach, in rising order.
type Layer = Vec<(usize, Arc<Spreads>)>;

/// Some of the reached states of one tract.
struct Task {
    tract: usize,
    spreads: Arc<Spreads>,
    places: Range<usize>,
}

struct Pass<'a> {
    solver: &'a Solver,
    tables: Tables,
    detail: Detail,
    progress: &'a Progress,
    forecast: Forecast,
}

impl Solver {
    /// Follows a position that is not over, after a weighted sum of a few legal moves. The result
    /// is linear in the weights, so +1 and -1 give the difference between two moves in one pass.
    pub(super) fn forecast(
        &self,
        position: &Position,
        moves: &[(Move, f64)],
        detail: Detail,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Forecast, JobError> {
        let (state, space) = (position.card().state(), &self.space);
        let later = (state != self.start()).then(|| Space::new(self.rules().clone(), state, limit));
        let later = later.transpose()?;
        let ahead = later.as_ref().unwrap_or(space);
        let states = Vec::from_iter((0..=ahead.turns()).map(|turns| states(ahead, turns)));
        limit.admit(memory(ahead, &states, detail))?;
        progress.plan(states[..ahead.turns()].iter().sum::<usize>() as u64);

        let forecast =
            Forecast { outcomes: vec![0.0; space.outcomes.all().len()], ..Forecast::default() };
        let mut pass =
            Pass { solver: self, tables: Tables::new(space), detail, progress, forecast };
        let opening = |&(chosen, weight)| Opening::new(space, position, chosen, weight);
        let (mut openings, node) = (Vec::from_iter(moves.iter().map(opening)), self.node(state));
        let start = Spreads::start(node.index, moves.len(), detail != Detail::Boxes);
        let mut layer = vec![(space.tract_of(&node), Arc::new(start))];
        for (turns, states) in (space.turns() - ahead.turns()..space.turns()).zip(states) {
            let reached = layer.iter().map(|(_, spreads)| spreads.indices.len()).sum();
            progress.advance(states.saturating_sub(reached) as u64)?;
            layer = pass.play(layer, turns, &std::mem::take(&mut openings))?;
        }
        layer.iter().for_each(|(_, spreads)| spreads.add_totals(&mut pass.forecast.gains));
        Ok(pass.forecast)
    }
}

fn states(space: &Space, turns: usize) -> usize {
    space.layer(turns).iter().map(Strip::len).sum::<usize>() * space.saved_counts(turns)
}

/// The bytes needed at the peak, if all the `states` of each layer are reached with every total.
fn memory(space: &Space, states: &[usize], detail: Detail) -> u64 {
    let layer_bytes = |(turns, states): (usize, &usize)| {
        // About half of a layer's transfers wait at once, and a turn can save about half the rolls.
        let waiting = (space.turns() - turns) * space.saved_counts(turns).div_ceil(2);
        let waiting = waiting * size_of::<Transfer>() / LANES / 2;
        let chances = states * (size_of::<u32>() + size_of::<f64>() + waiting);
        if detail == Detail::Boxes {
            return chances;
        }
        let strips = space.layer(turns);
        let reaches = strips.iter().flat_map(|strip| space.reaches(strip));
        let totals: usize = reaches.map(|reach| reach.gained.width()).sum();
        chances + states * size_of::<Past>() + totals * space.saved_counts(turns) * size_of::<f64>()
    };
    let layers: Vec<_> = states.iter().enumerate().map(layer_bytes).collect();
    layers.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0) as u64
}

impl Forecast {
    fn add(&mut self, more: &Self) {
        let sums = self.outcomes.iter_mut().chain(&mut self.wins);
        sums.zip(more.outcomes.iter().chain(&more.wins)).for_each(|(sum, more)| *sum += more);
        self.bonus_means += more.bonus_means;
        self.bonus_chances += more.bonus_chances;
    }
}

impl Pass<'_> {
    /// Plays one turn from the layer after `turns` turns, and returns the next.
    fn play(
        &mut self,
        layer: Layer,
        turns: usize,
        openings: &[Opening],
    ) -> Result<Layer, JobError> {
        let mut tasks = Vec::new();
        for (tract, spreads) in layer {
            let reached = spreads.indices.len();
            tasks.extend((0..reached).step_by(STATES_PER_TASK).map(|first| {
                let places = first..reached.min(first + STATES_PER_TASK);
                Task { tract, spreads: spreads.clone(), places }
            }));
        }
        let (mut post, mut next) = (BTreeMap::<_, Vec<_>>::new(), Layer::new());
        while !tasks.is_empty() {
            let count = tasks.len().min(TASKS_PER_THREAD * rayon::current_num_threads());
            let wave = tasks.par_drain(..count).map(|task| {
                self.progress.advance(task.places.len() as u64)?;
                Ok(dispatch!(self.solver.level, simd => self.play_task(simd, &task, openings)))
            });
            for (forecast, parcels) in wave.collect::<Result<Vec<_>, _>>()? {
                self.forecast.add(&forecast);
                parcels.into_iter().for_each(|(to, sent)| post.entry(to).or_default().push(sent));
            }
            let later = post.split_off(&tasks.first().map_or(usize::MAX, |task| task.tract));
            next.extend(self.deliver(post, turns + 1)?);
            post = later;
        }
        Ok(next)
    }

    #[inline(always)]
    fn play_task<S: Simd>(
        &self,
        simd: S,
        Task { tract, spreads, places }: &Task,
        openings: &[Opening],
    ) -> (Forecast, Vec<(usize, Sent)>) {
        let (space, mut flow) = (&self.solver.space, Flow::new(self.solver, &self.tables, simd));
        let mut ledger = Ledger::new(simd, space, self.detail, *tract, spreads);
        let nodes =
            Vec::from_iter(spreads.indices[places.clone()].iter().map(|&i| space.node_with(i)));
        for (from, nodes) in places.clone().step_by(LANES).zip(nodes.chunks(LANES)) {
            let batch = ledger.batch(from, nodes);
            flow.follow(
                nodes,
                openings,
                #[inline(always)]
                |saved_rolls, tally| ledger.book(&batch, saved_rolls, tally),
            );
        }
        ledger.close()
    }

    /// Makes the tracts, after `turns` turns, that have all their parcels.
    fn deliver(&self, post: BTreeMap<usize, Vec<Sent>>, turns: usize) -> Result<Layer, JobError> {
        let receive = |(tract, parcels): (usize, Vec<Sent>)| {
            let indices = self.solver.space.tract_indices(tract, turns);
            let spreads =
                dispatch!(self.solver.level, simd => Spreads::receive(simd, indices, &parcels))?;
            Ok((tract, Arc::new(spreads)))
        };
        Vec::from_iter(post).into_par_iter().map(receive).collect()
    }
}
