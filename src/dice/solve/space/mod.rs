//! Numbering the states between turns, densely and so that a move is a table look-up and a sum.
//!
//! A state's index is its *block* (the lower boxes filled, and whether the extra bonus is armed)
//! times the number of upper classes, plus its class. Only states that can follow from a given
//! start are numbered, so a space is small late in a game.

pub mod outcomes;
pub mod reach;
pub mod upper;

use std::ops::Range;

use rayon::prelude::*;
use rayon::slice::Chunks;

use crate::dice::rules::{BoxId, BoxSet, MAX_CATEGORIES, Points, Rules, State};
use crate::dice::solve::space::outcomes::{Outcome, Outcomes};
use crate::dice::solve::space::reach::{Reach, Span};
use crate::dice::solve::space::upper::{UpperClasses, unpack};

const HALF_CARD: usize = MAX_CATEGORIES / 2;

/// A state with its place in a [`Space`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub state: State,
    pub index: u32,
    /// Where the steps from this state's class start.
    steps: u32,
}

/// What an outcome does to a state of some class.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    /// What to add to the state's index.
    pub stride: u32,
    pub upper_bonus: Points,
}

/// The part of a step that is the same from every class.
#[derive(Clone, Copy, Debug)]
struct Route {
    stride: u32,
    /// Where the rest is in a class's row. Column 0, for lower boxes, stays in the class.
    column: u32,
}

/// The part that depends on the class, kept small because these are read for every state.
#[derive(Clone, Copy, Debug, Default)]
struct ClassStep {
    stride: u16,
    upper_bonus: u16,
}

/// Some states of one block, all with the same number of boxes filled.
#[derive(Clone, Debug)]
pub struct Run {
    block: usize,
    classes: Range<usize>,
}

impl Run {
    pub fn len(&self) -> usize {
        self.classes.len()
    }
}

#[derive(Debug)]
pub struct Space {
    pub outcomes: Outcomes,
    start: State,
    upper: UpperClasses,
    /// The open boxes that don't bear on the bonus, with the one that arms the extra bonus last.
    lower: Vec<BoxId>,
    /// What arming the extra bonus adds to a block's number; 0 if that cannot change.
    arming: usize,
    extra_bonus: Points,
    /// For each half of a set of boxes: its lower boxes packed, above its upper boxes packed.
    packed: [Vec<u32>; 2],
    /// By outcome.
    routes: Vec<Route>,
    /// A row of `columns` for each class. The steps of boxes that the class has filled stay in place.
    class_steps: Vec<ClassStep>,
    columns: usize,
}

impl Space {
    pub fn new(rules: &Rules, start: State) -> Self {
        let outcomes = Outcomes::new(rules);
        let upper = UpperClasses::new(rules, start);
        let open = rules.boxes() - start.filled;
        let mut lower: Vec<_> = open.iter().filter(|id| !upper.boxes.contains(id)).collect();
        lower.sort_by_key(|&id| Some(id) == rules.arming_box());
        let can_arm = rules.arming_box().is_some_and(|id| open.contains(id));
        let packed = [0, HALF_CARD].map(|first| {
            let ids = rules.boxes().iter().skip(first).take(HALF_CARD);
            ids.fold(vec![0], |mut table, id| {
                let bit = upper.boxes.iter().chain(&lower).position(|&other| other == id);
                let with_box: Vec<_> =
                    table.iter().map(|set| set | bit.map_or(0, |bit| 1 << bit)).collect();
                table.extend(with_box);
                table
            })
        });
        let arming = if can_arm { 1 << (lower.len() - 1) } else { 0 };
        let mut space = Self {
            outcomes,
            start,
            upper,
            lower,
            arming,
            extra_bonus: rules.spec().extra_bonus,
            packed,
            routes: Vec::new(),
            class_steps: Vec::new(),
            columns: 1,
        };
        space.tabulate_steps(rules);
        space
    }

    fn tabulate_steps(&mut self, rules: &Rules) {
        let step = |node: &Node, outcome: &Outcome| {
            if node.state.filled.contains(outcome.id) {
                return Step::default();
            }
            let entry = rules.write(node.state, outcome.id, outcome.points);
            let next = self.node(entry.next).expect("a class leads only to classes");
            Step { stride: next.index - node.index, upper_bonus: entry.upper_bonus }
        };
        let nodes: Vec<_> =
            self.nodes(&Run { block: 0, classes: 0..self.upper.classes.len() }).collect();
        let (mut routes, mut uppers) = (Vec::new(), Vec::new());
        for outcome in self.outcomes.all() {
            routes.push(if self.upper.boxes.contains(&outcome.id) {
                uppers.push(outcome);
                Route { stride: 0, column: uppers.len() as u32 }
            } else {
                Route { stride: step(&nodes[0], outcome).stride, column: 0 }
            });
        }
        let mut class_steps = Vec::new();
        for node in &nodes {
            class_steps.push(ClassStep::default());
            class_steps.extend(uppers.iter().map(|outcome| {
                let Step { stride, upper_bonus } = step(node, outcome);
                ClassStep { stride: stride as u16, upper_bonus: upper_bonus as u16 }
            }));
        }
        (self.columns, self.routes, self.class_steps) = (uppers.len() + 1, routes, class_steps);
    }

    fn blocks(&self) -> usize {
        (1 << self.lower.len()) + self.arming
    }

    pub fn len(&self) -> usize {
        self.blocks() * self.upper.classes.len()
    }

    /// How many turns are left at the start.
    pub fn turns(&self) -> usize {
        self.lower.len() + self.upper.boxes.len()
    }

    /// The place of `state`, if it can follow from the start.
    #[inline]
    pub fn node(&self, state: State) -> Option<Node> {
        let newly_armed = state.armed != self.start.armed;
        if !(self.start.filled - state.filled).is_empty() || (newly_armed && self.arming == 0) {
            return None;
        }
        let bits = state.filled.bits() as usize;
        let packed =
            (self.packed[0][bits % (1 << HALF_CARD)] | self.packed[1][bits >> HALF_CARD]) as usize;
        let upper_bits = self.upper.boxes.len();
        let class = self.upper.find(packed & ((1 << upper_bits) - 1), state.upper_total)?;
        Some(self.node_at(
            (packed >> upper_bits) + usize::from(newly_armed) * self.arming,
            class,
            state,
        ))
    }

    #[inline(always)]
    fn node_at(&self, block: usize, class: usize, state: State) -> Node {
        let index = block * self.upper.classes.len() + class;
        Node { state, index: index as u32, steps: (class * self.columns) as u32 }
    }

    #[inline(always)]
    pub fn step(&self, node: &Node, outcome: &Outcome) -> Step {
        let route = self.routes[outcome.index];
        let step = self.class_steps[(node.steps + route.column) as usize];
        Step { stride: route.stride + u32::from(step.stride), upper_bonus: step.upper_bonus.into() }
    }

    /// A block's packed lower boxes, and whether it has armed the extra bonus.
    #[inline(always)]
    fn split(&self, block: usize) -> (usize, bool) {
        let armed = block >> self.lower.len() != 0;
        (block - usize::from(armed) * self.arming, armed)
    }

    /// The states after `turns` turns. Every move leads from one such layer to the next.
    pub fn layer(&self, turns: usize) -> Vec<Run> {
        let run = |block| {
            let upper_turns = turns.checked_sub(self.split(block).0.count_ones() as usize)?;
            Some(Run { block, classes: self.upper.layers.get(upper_turns)?.clone() })
        };
        (0..self.blocks()).filter_map(run).collect()
    }

    /// Cuts a layer into pieces of about `states` states, to share among threads.
    pub fn pieces(layer: &[Run], states: usize) -> Chunks<'_, Run> {
        let all: usize = layer.iter().map(Run::len).sum();
        layer.par_chunks((states * layer.len()).div_ceil(all))
    }

    /// The reach of each of [`Space::nodes`]. No turn leads outside the next state's reach.
    pub fn reaches(&self, run: &Run) -> impl Iterator<Item = Reach> + use<'_> {
        let (packed, newly_armed) = self.split(run.block);
        let classes = &self.upper.classes[run.classes.clone()];
        let played = packed.count_ones() as usize + classes[0].filled.len();
        let (mut filled, open) = (unpack(packed, &self.lower), unpack(!packed, &self.lower));
        let mut gained = Span::default();
        // How many turns, played and to come, can bring an extra bonus.
        let mut extra_turns =
            if self.start.armed { (played, self.turns() - played) } else { (0, 0) };
        if let Some(&id) = self.lower.last().filter(|_| self.arming > 0) {
            let arming_box = BoxSet::EMPTY.with(id);
            if newly_armed {
                gained = Span::of_boxes(&self.outcomes, arming_box);
                gained.least =
                    self.outcomes.of(id).iter().map(|o| o.points).find(|&p| p > 0).unwrap_or(0);
                extra_turns = (played - 1, self.turns() - played);
            } else if open.contains(id) {
                extra_turns = (0, self.turns() - played - 1);
            }
            filled = filled - arming_box;
        }
        let extra = |turns: usize| Span::up_to(self.extra_bonus * turns as Points);
        let lower = Reach {
            gained: gained + Span::of_boxes(&self.outcomes, filled) + extra(extra_turns.0),
            remaining: Span::of_boxes(&self.outcomes, open) + extra(extra_turns.1),
        };
        classes.iter().map(move |class| lower + class.reach)
    }

    pub fn nodes(&self, run: &Run) -> impl Iterator<Item = Node> + use<'_> {
        let block = run.block;
        let (packed, armed) = self.split(block);
        let filled: BoxSet = self.start.filled | unpack(packed, &self.lower);
        run.classes.clone().map(move |class| {
            let upper = self.upper.classes[class];
            let armed = armed || self.start.armed;
            self.node_at(
                block,
                class,
                State { filled: filled | upper.filled, upper_total: upper.total, armed },
            )
        })
    }
}
