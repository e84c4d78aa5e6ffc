//! The objective of expected points, for a batch of states.

use super::Solver;
use crate::dice::rules::Points;
use crate::dice::solve::kernel::lanes::Doubles;
use crate::dice::solve::objective::{NEVER, Objective};
use crate::dice::solve::space::columns::Columns;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// What each outcome is worth to the `N` states in the lanes of `V`.
pub struct Worths<'a, V, const N: usize> {
    solver: &'a Solver,
    nodes: [Node; N],
    /// Given if the states come in rising order.
    pub columns: Option<&'a Columns>,
    zero: V,
    /// By [`Outcome::column`]: the value of the state that it leads to, and any bonus on the way.
    futures: Vec<V>,
    /// The saved rolls for which `futures` hold, if any.
    saved_rolls: Option<u8>,
}

impl<'a, V: Doubles, const N: usize> Worths<'a, V, N> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, zero: V) -> Self {
        let futures = vec![zero; solver.space.outcomes.columns()];
        Self {
            solver,
            nodes: [Node::default(); N],
            columns: None,
            zero,
            futures,
            saved_rolls: None,
        }
    }

    /// Puts a state in each lane, repeating the last in any lanes left over.
    #[inline(always)]
    pub fn load(&mut self, nodes: &[Node]) {
        for (lane, node) in self.nodes.iter_mut().enumerate() {
            *node = nodes[lane.min(nodes.len() - 1)];
        }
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
        let (space, futures) = (&self.solver.space, &mut self.futures[..]);
        if let Some(columns) = self.columns.filter(|_| Columns::are_neighbours(&self.nodes)) {
            return columns.look_up(space, &self.nodes, &self.solver.values, self.zero, futures);
        }
        let later = self.solver.remaining_with(saved_rolls);
        if N > 1 {
            futures.fill(self.zero.all(NEVER));
        }
        for (lane, node) in self.nodes.iter().enumerate() {
            space.visit_successors(
                node,
                #[inline(always)]
                |column, next| {
                    futures[column].set_lane(lane, later(next.index) + f64::from(next.bonus));
                },
            );
        }
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        let worth = self.futures[outcome.column] + self.zero.all(outcome.worth);
        if roll_bonus == 0 { worth } else { worth + worth.all(roll_bonus.into()) }
    }
}
