//! The spread and skew of every state's remaining score, from one more pass like the solve.
//!
//! The pass plays for `exp(θ · points)` and for `-exp(-θ · points)`: a gambler and a coward. What
//! their games are worth to them, beside the mean, gives the variance and the third cumulant. The
//! kernel's lanes hold eight states, with a lane for each of the two.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rayon::prelude::*;

use super::shape::Shape;
use crate::base::job::{self, JobError, Progress};
use crate::dice::rules::{BoxSet, Points};
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::objective::{NEVER, Objective};
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::reach::Span;
use crate::dice::solve::space::{Node, Space};

const STATES: usize = 8;
const CARDS_PER_TASK: usize = 1024;
/// θ, times the points of a perfect card.
const DARING: f64 = 2.0;
/// The third cumulant overstates what rare, large gains do to the chance of winning. This part of
/// it plays best.
const SKEW_WEIGHT: f64 = 0.3;

#[derive(Debug)]
pub struct Risks {
    theta: f64,
    /// By points: how they multiply the two worths.
    growth: Vec<[f32; 2]>,
    /// By state: the bits of the two worths. Atomic only so that threads can fill in one layer
    /// while they read the next.
    worths: Vec<AtomicU64>,
}

impl Risks {
    pub fn new(solver: &Solver, progress: &Progress) -> Result<Self, JobError> {
        let (space, rules) = (&solver.space, solver.rules());
        // Huge bonuses must not overflow.
        let scale =
            Span::of_boxes(&space.outcomes, rules.boxes()).most.max(rules.total_bound() / 4);
        let theta = DARING / f64::from(scale.max(1));
        let growth = |points| [theta, -theta].map(|theta| (theta * f64::from(points)).exp() as f32);
        let growth = (0..=rules.total_bound()).map(growth).collect();
        let risks = Self { theta, growth, worths: job::allocate(space.len())? };
        (0..space.len() as u32).for_each(|index| risks.store(index, [1.0, -1.0]));
        progress.plan(space.len() as u64);
        for turns in (0..space.turns()).rev() {
            let saved_counts = space.saved_counts(turns);
            Space::pieces(&space.layer(turns), CARDS_PER_TASK).try_for_each(|strips| {
                let nodes: Vec<_> = strips.iter().flat_map(|strip| space.nodes(strip)).collect();
                dispatch!(solver.level, simd => risks.solve_nodes(simd, space, &nodes, saved_counts));
                progress.advance((nodes.len() * saved_counts) as u64)
            })?;
        }
        Ok(risks)
    }

    #[inline(always)]
    fn solve_nodes<S: Simd>(&self, simd: S, space: &Space, nodes: &[Node], saved_counts: usize) {
        let zero = f32x16::splat(simd, 0.0);
        let mut kernel = Kernel::new(space.rules.dice(), zero);
        let mut worths = vec![zero; space.outcomes.all().len()];
        for nodes in nodes.chunks(STATES) {
            let states: [_; STATES] =
                std::array::from_fn(|place| nodes[place.min(nodes.len() - 1)]);
            let lanes = std::array::from_fn(|lane| states[lane / 2]);
            kernel.solve_turns(
                &mut Attitudes {
                    simd,
                    risks: self,
                    space,
                    states,
                    lanes,
                    worths: &mut worths,
                    saved_rolls: None,
                },
                saved_counts,
                #[inline(always)]
                |saved, worths| {
                    for (node, &both) in nodes.iter().zip(worths.to_array().as_chunks().0) {
                        self.store(node.index + u32::from(saved), both);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn store(&self, index: u32, [gambler, coward]: [f32; 2]) {
        let bits = u64::from(gambler.to_bits()) | u64::from(coward.to_bits()) << 32;
        self.worths[index as usize].store(bits, Relaxed);
    }

    #[inline(always)]
    fn load(&self, index: u32) -> [f32; 2] {
        let bits = self.worths[index as usize].load(Relaxed);
        [bits as u32, (bits >> 32) as u32].map(f32::from_bits)
    }

    /// The remaining score of the state with this index and this mean.
    pub fn shape(&self, index: u32, mean: f64) -> Shape {
        let [high, low] = self.load(index).map(|worth| f64::from(worth.abs()).ln() / self.theta);
        Shape {
            mean,
            variance: ((high + low) / self.theta).max(0.0),
            third: SKEW_WEIGHT * 3.0 * (high - low - 2.0 * mean) / self.theta.powi(2),
        }
    }
}

/// The objective of both attitudes to risk, for a batch of states.
struct Attitudes<'a, S: Simd> {
    simd: S,
    risks: &'a Risks,
    space: &'a Space,
    states: [Node; STATES],
    lanes: [Node; 2 * STATES],
    /// By outcome.
    worths: &'a mut [f32x16<S>],
    /// The saved rolls for which `worths` hold, if any.
    saved_rolls: Option<u8>,
}

impl<S: Simd> Attitudes<'_, S> {
    #[inline(always)]
    fn growth(&self, points: Points) -> f32x16<S> {
        f32x16::from_slice(self.simd, [self.risks.growth[points as usize]; STATES].as_flattened())
    }
}

impl<S: Simd> Objective<f32x16<S>> for Attitudes<'_, S> {
    #[inline(always)]
    fn space(&self) -> &Space {
        self.space
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.lanes
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        if self.saved_rolls.replace(saved_rolls) == Some(saved_rolls) {
            return;
        }
        let (space, risks) = (self.space, self.risks);
        let open = self.states.iter().map(|node| space.rules.open_boxes(node.state));
        for id in open.fold(BoxSet::EMPTY, |all, open| all | open).iter() {
            let mut future = [[0.0; 2]; STATES];
            for (place, outcome) in space.outcomes.of(id).iter().enumerate() {
                // Otherwise the next state is the same whatever the points, and is looked up once.
                if place == 0 || space.is_linked(id) {
                    for (future, node) in future.iter_mut().zip(&self.states) {
                        let next = space.successor(node, outcome);
                        *future = [NEVER as f32; 2];
                        if next.is_possible() {
                            let [a, b] = risks.load(next.index + u32::from(saved_rolls));
                            let [c, d] = risks.growth[next.bonus as usize];
                            *future = [a * c, b * d];
                        }
                    }
                }
                let future = f32x16::from_slice(self.simd, future.as_flattened());
                self.worths[outcome.index] = future * self.growth(outcome.points);
            }
        }
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> f32x16<S> {
        let worth = self.worths[outcome.index];
        if roll_bonus == 0 { worth } else { worth * self.growth(roll_bonus) }
    }
}
