//! What is known of one player's remaining score, whoever the others are.
//!
//! Every figure depends only on the state and the [`Depth`], and not on where a book starts.

use std::sync::{Arc, OnceLock};

use super::curve::Curve;
use super::depth::Depth;
use super::risk::Risks;
use super::shape::Shape;
use crate::base::job::{JobError, Progress};
use crate::dice::rules::{Points, Rules};
use crate::dice::solve::Solver;
use crate::dice::solve::space::{Node, Space};

const PAGE: usize = 256;
/// Without [`Risks`], each turn's points are taken to vary by this part of their mean.
const ROUGH_SPREAD: f64 = 0.65;

type Page = Box<[OnceLock<Curve>]>;

#[derive(Debug)]
pub struct Book {
    pub solver: Arc<Solver>,
    risks: Option<Risks>,
    /// By state. Each is worked out when it is first wanted.
    curves: Vec<OnceLock<Page>>,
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

    pub fn boxes_left(&self, node: Node) -> usize {
        (self.rules().boxes() - node.state.filled).len()
    }

    /// The expected points still to come.
    pub fn mean(&self, node: Node) -> f64 {
        self.solver.remaining(node.index)
    }

    /// The remaining score of the state with this index, which is `node` or follows it by a turn.
    pub fn shape(&self, index: u32, node: Node) -> Shape {
        let mean = self.solver.remaining(index);
        let turns = self.boxes_left(node).max(1) as f64;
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

    fn slot(&self, index: u32) -> &OnceLock<Curve> {
        let page = || (0..PAGE).map(|_| OnceLock::new()).collect();
        &self.curves[index as usize / PAGE].get_or_init(page)[index as usize % PAGE]
    }

    /// The curve of a card that has been [prepared](Self::prepare_curves), or follows one.
    pub fn curve(&self, index: u32, saved_rolls: u8) -> &Curve {
        self.slot(index + u32::from(saved_rolls)).get().expect("the curves have been prepared")
    }

    /// Works out the curves of all the cards that can follow a card.
    pub fn prepare_later_curves(&self, card: &Node) {
        for (index, node) in self.successors(card) {
            if self.slot(index).get().is_none() {
                self.prepare_curves(node());
            }
        }
    }

    /// Works out the curves of a card with no roll saved, and of all that can follow.
    pub fn prepare_curves(&self, card: Node) {
        if self.slot(card.index).get().is_some() {
            return;
        }
        self.prepare_later_curves(&card);
        let turns = (card.state.filled - self.solver.start().filled).len();
        let curves = Curve::solve(self, card, self.space().saved_counts(turns));
        // The first goes in last, as it says that all are there. Another thread may have been
        // quicker, with the same result.
        for (saved_rolls, curve) in curves.into_iter().enumerate().rev() {
            self.slot(card.index + saved_rolls as u32).get_or_init(|| curve);
        }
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
        self.book.boxes_left(self.node)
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
