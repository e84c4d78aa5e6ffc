//! The objective of expected points, for a batch of states.

use super::Solver;
use crate::dice::rules::Points;
use crate::dice::solve::kernel::lanes::Doubles;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::columns::Columns;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space, Successor};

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
        let later = self.solver.remaining_with(saved_rolls);
        let (futures, zero) = (&mut self.futures[..], self.zero);
        match self.columns.filter(|_| Columns::are_neighbours(&self.nodes)) {
            Some(columns) => {
                columns.look_up(&self.solver.space, &self.nodes, &self.solver.values, zero, futures)
            }
            None => self.solver.space.visit_successors(&self.nodes, look_up(futures, zero, later)),
        }
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V {
        let worth = self.futures[outcome.column] + self.zero.all(outcome.worth);
        if roll_bonus == 0 { worth } else { worth + worth.all(roll_bonus.into()) }
    }
}

/// Fills a column of `futures` with the value of each lane's successor.
#[inline(always)]
fn look_up<V: Doubles, const N: usize>(
    futures: &mut [V],
    zero: V,
    later: impl Fn(u32) -> f64,
) -> impl FnMut(usize, &[Successor; N]) {
    #[inline(always)]
    move |column, next| {
        let (mut values, mut bonuses) = ([0.0; N], [0.0; N]);
        for lane in 0..N {
            (values[lane], bonuses[lane]) = (later(next[lane].index), next[lane].bonus.into());
        }
        futures[column] = zero.with(&values) + zero.with(&bonuses);
    }
}
