//! The objective of expected points, for a batch of states.

use super::Solver;
use crate::dice::rules::{BoxSet, Points};
use crate::dice::solve::kernel::lanes::Doubles;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// What each outcome is worth to the `N` states in the lanes of `V`.
pub struct Worths<'a, V, const N: usize> {
    solver: &'a Solver,
    nodes: [Node; N],
    zero: V,
    /// By outcome: its gain, plus the value of the state that it leads to.
    worths: Vec<V>,
    /// The saved rolls for which `worths` hold, if any.
    saved_rolls: Option<u8>,
}

impl<'a, V: Doubles, const N: usize> Worths<'a, V, N> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, zero: V) -> Self {
        let worths = vec![zero; solver.space.outcomes.all().len()];
        Self { solver, nodes: [Node::default(); N], zero, worths, saved_rolls: None }
    }

    /// Puts a state in each lane, repeating the last in any lanes left over.
    #[inline(always)]
    pub fn load(&mut self, nodes: &[Node]) {
        self.nodes = std::array::from_fn(|lane| nodes[lane.min(nodes.len() - 1)]);
        self.saved_rolls = None;
    }
}

impl<V: Doubles, const N: usize> Objective<V> for Worths<'_, V, N> {
    #[inline(always)]
    fn space(&self) -> &Space {
        &self.solver.space
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        if self.saved_rolls.replace(saved_rolls) == Some(saved_rolls) {
            return;
        }
        let (solver, space, zero, nodes) =
            (self.solver, &self.solver.space, self.zero, &self.nodes);
        let open = nodes.iter().map(|node| space.rules.open_boxes(node.state));
        for id in open.fold(BoxSet::EMPTY, |all, open| all | open).iter() {
            let outcomes = space.outcomes.of(id);
            let worths = &mut self.worths[outcomes[0].index..][..outcomes.len()];
            let mut future = zero;
            for (place, (worth, outcome)) in worths.iter_mut().zip(outcomes).enumerate() {
                // Otherwise the next state is the same whatever the points, and is looked up once.
                if place == 0 || space.is_linked(id) {
                    let next = space.successors(nodes, outcome);
                    let later = zero
                        .each(|lane| solver.remaining(next[lane].index + u32::from(saved_rolls)));
                    future = later + zero.each(|lane| next[lane].bonus.into());
                }
                *worth = future + zero.all(outcome.points.into());
            }
        }
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        let worth = self.worths[outcome.index];
        if roll_bonus == 0 { worth } else { worth + worth.all(roll_bonus.into()) }
    }
}
