//! What is known of one player's remaining score, whoever the others are.
//!
//! Every figure depends only on the state and the [`Depth`], and not on where a book starts.

use std::sync::{Arc, OnceLock};

use super::risk::Risks;
use super::shape::Shape;
use super::sweep::{Goal, Sweep, WIDTH, Window};
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::rules::{Points, Rules, State};
use crate::dice::solve::Solver;
use crate::dice::solve::space::{Node, Space};

const GOAL: Goal = Goal { bits: 16, outright: false };
const PAGE: usize = 256;
/// Games with more states than this go without [`Risks`], which would double a long wait.
const MOST_STATES_FOR_RISKS: usize = 4_000_000;
/// Without them, each turn's points are taken to vary by this part of their mean.
const ROUGH_SPREAD: f64 = 0.65;
/// No card with more open boxes gets a [`Curve`], so that one player's take little time.
const MOST_BOXES_FOR_CURVES: usize = 6;
/// The curves of a whole game may take so many turns of the kernel.
const MOST_TURNS_FOR_CURVES: u64 = 3_000_000;

/// How much the estimates may know, which follows from the rules and the memory limit.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// How many states the whole game has, if they can be numbered.
    pub states: Option<usize>,
    has_risks: bool,
    /// Cards with up to so many boxes left have a [`Curve`].
    pub curve_boxes: usize,
}

impl Depth {
    pub fn new(rules: Arc<Rules>, limit: MemoryLimit) -> Self {
        let Ok(space) = Space::new(rules, State::default(), limit) else {
            return Self { states: None, has_risks: false, curve_boxes: 1 };
        };
        let (mut vectors, states) = (0, space.len());
        let most = MOST_TURNS_FOR_CURVES.min(limit.0 / size_of::<[f32; 2 * WIDTH]>() as u64);
        let affords = |&turns: &usize| {
            for strip in space.layer(turns) {
                let widths =
                    space.reaches(&strip).map(|reach| reach.remaining.width().div_ceil(WIDTH));
                vectors += (widths.sum::<usize>() * space.saved_counts(turns)) as u64;
                if vectors > most {
                    return false;
                }
            }
            true
        };
        let layers = (0..space.turns()).rev().take(MOST_BOXES_FOR_CURVES);
        Self {
            states: Some(states),
            has_risks: states <= MOST_STATES_FOR_RISKS
                && limit.admit(4 * Solver::memory(&space)).is_ok(),
            curve_boxes: layers.take_while(affords).count(),
        }
    }

    /// The bytes of a book with so many states, without its curves.
    pub fn bytes(self, states: usize) -> u64 {
        (states * size_of::<f64>() * if self.has_risks { 2 } else { 1 }) as u64
    }
}

/// The best chance of scoring each number of points or more, each played for by itself.
#[derive(Debug)]
pub struct Curve {
    /// The points that are certain.
    pub least: i32,
    /// For `least`, `least + 1` and so on: from 1 down to 0.
    pub chances: Box<[f32]>,
    /// The mean of a score that had all these chances at once, which no one way of playing has.
    pub mean: f64,
}

impl Curve {
    /// A window's lead is the points so far less those needed.
    fn new(window: &Window) -> Self {
        let chances: Box<[f32]> = window.chances.iter().rev().copied().collect();
        let least = 1 - window.first - chances.len() as i32;
        Self {
            least,
            mean: f64::from(least) + f64::from(chances[1..].iter().sum::<f32>()),
            chances,
        }
    }

    fn to_window(&self, window: &mut Window) {
        window.first = 1 - self.least - self.chances.len() as i32;
        window.chances.clear();
        window.chances.extend(self.chances.iter().rev());
    }
}

/// By saved rolls.
type Curves = OnceLock<Box<[Curve]>>;

#[derive(Debug)]
pub struct Book {
    pub solver: Arc<Solver>,
    risks: Option<Risks>,
    /// By the index of a card, in pages. Each is worked out when it is first wanted.
    curves: Vec<OnceLock<Box<[Curves]>>>,
}

impl Book {
    pub fn new(solver: Arc<Solver>, depth: Depth, progress: &Progress) -> Result<Self, JobError> {
        Ok(Self {
            risks: depth.has_risks.then(|| Risks::new(&solver, progress)).transpose()?,
            curves: (0..solver.states().div_ceil(PAGE)).map(|_| OnceLock::new()).collect(),
            solver,
        })
    }

    pub fn space(&self) -> &Space {
        &self.solver.space
    }

    pub fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    /// The expected points still to come.
    pub fn mean(&self, node: Node) -> f64 {
        self.solver.remaining(node.index)
    }

    /// The remaining score of the state with this index, which is `node` or follows it by a turn.
    pub fn shape(&self, index: u32, node: Node) -> Shape {
        let mean = self.solver.remaining(index);
        let turns = (self.rules().boxes() - node.state.filled).len().max(1) as f64;
        let rough = || Shape {
            mean,
            variance: (ROUGH_SPREAD * self.mean(node)).powi(2) / turns,
            third: 0.0,
        };
        self.risks.as_ref().map_or_else(rough, |risks| risks.shape(index, mean))
    }

    /// The index of each card that can follow, perhaps more than once, and a way to get its node.
    pub fn successors(&self, card: &Node) -> impl Iterator<Item = (u32, impl FnOnce() -> Node)> {
        let (space, rules) = (self.space(), self.rules());
        let outcomes = rules.open_boxes(card.state).iter().flat_map(|id| {
            let outcomes = space.outcomes.of(id);
            if space.is_linked(id) { outcomes } else { &outcomes[..1] }
        });
        outcomes.filter_map(move |outcome| {
            let next = space.successor(card, outcome);
            let node =
                move || self.solver.node(rules.write(card.state, outcome.id, outcome.points).next);
            next.is_possible().then_some((next.index, node))
        })
    }

    fn curves(&self, index: u32) -> &Curves {
        let page = || (0..PAGE).map(|_| OnceLock::new()).collect();
        &self.curves[index as usize / PAGE].get_or_init(page)[index as usize % PAGE]
    }

    /// The curve of a card that has been [prepared](Self::prepare_curves), or follows one.
    pub fn curve(&self, index: u32, saved_rolls: u8) -> &Curve {
        &self.curves(index).get().expect("the curves have been prepared")[usize::from(saved_rolls)]
    }

    /// Works out the curves of all the cards that can follow a card.
    pub fn prepare_later_curves(&self, card: &Node) {
        for (index, node) in self.successors(card) {
            if self.curves(index).get().is_none() {
                self.prepare_curves(node());
            }
        }
    }

    /// Works out the curves of a card with no roll saved, and of all that can follow.
    pub fn prepare_curves(&self, card: Node) {
        let (space, slot) = (self.space(), self.curves(card.index));
        if slot.get().is_some() {
            return;
        }
        self.prepare_later_curves(&card);
        let saved_counts =
            space.saved_counts((card.state.filled - self.solver.start().filled).len());
        let curves = if card.state.filled == self.rules().boxes() {
            (0..saved_counts)
                .map(|_| Curve { least: 0, chances: [1.0, 0.0].into(), mean: 0.0 })
                .collect()
        } else {
            let fetch =
                &mut |index, saved, window: &mut Window| self.curve(index, saved).to_window(window);
            let mut sweep = Sweep::new(space, self.solver.level, GOAL);
            sweep
                .solve(card, saved_counts, -self.mean(card) as i32, fetch)
                .iter()
                .map(Curve::new)
                .collect()
        };
        // Another thread may have been quicker, with the same result.
        slot.get_or_init(|| curves);
    }
}

/// One player at a table, looked up in a book.
#[derive(Clone, Debug)]
pub struct Player {
    pub book: Arc<Book>,
    pub node: Node,
    pub total: Points,
}

impl Player {
    pub fn boxes_left(&self) -> usize {
        (self.book.rules().boxes() - self.node.state.filled).len()
    }

    /// Of the final total.
    pub fn shape(&self) -> Shape {
        Shape { mean: self.expected_score(), ..self.book.shape(self.node.index, self.node) }
    }

    /// The expected final total.
    pub fn expected_score(&self) -> f64 {
        f64::from(self.total) + self.book.mean(self.node)
    }
}
