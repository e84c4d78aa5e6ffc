//! What each way of ending a turn is worth, in expected points, to a batch of states.

use crate::dice::roll::Face;
use crate::dice::rules::{BoxId, BoxSet, Points, State};
use crate::dice::solve::Solver;
use crate::dice::solve::kernel::Turn;
use crate::dice::solve::kernel::lanes::{Doubles, LANES, Lanes};
use crate::dice::solve::space::Node;
use crate::dice::solve::space::outcomes::Outcome;

/// Added in the lanes where a box is filled. Finite, so that it can be ranked.
const CLOSED: f64 = -1e18;

/// One state for each lane.
pub type Batch = [Node; LANES];

/// Fills a batch, repeating the last of `nodes` in any lanes left over.
#[inline(always)]
pub fn batch(nodes: &[Node]) -> Batch {
    std::array::from_fn(|lane| nodes[lane.min(nodes.len() - 1)])
}

/// The best `worth` among the boxes that a repeat of `face` may go in, given each one's outcome and
/// extra bonus. `any` is any value of the lanes' type.
#[inline(always)]
pub fn best_repeat<V: Lanes>(
    solver: &Solver,
    state: State,
    face: Face,
    any: V,
    worth: impl Fn(&Outcome, Points) -> V,
) -> V {
    let Solver { rules, space, .. } = solver;
    let mut best = any.all(CLOSED);
    for id in rules.repeat_boxes(state, face).iter() {
        let outcome = space.outcomes.find(id, rules.repeat_points(state, face, id));
        best = best.larger(worth(outcome, rules.repeat_bonus(state)));
    }
    best
}

pub struct Endings<'a, V> {
    solver: &'a Solver,
    zero: V,
    /// By outcome: its gain, plus the value of the state that it leads to.
    worth: Vec<V>,
    /// The boxes that are open in any lane.
    open: BoxSet,
}

impl<'a, V: Doubles> Endings<'a, V> {
    #[inline(always)]
    pub fn new(solver: &'a Solver, zero: V) -> Self {
        Self {
            solver,
            zero,
            worth: vec![zero; solver.space.outcomes.all().len()],
            open: BoxSet::EMPTY,
        }
    }

    /// Looks up the worth of every outcome for one state in each lane.
    #[inline(always)]
    pub fn load<const N: usize>(&mut self, nodes: &[Node; N]) {
        let Solver { rules, space, .. } = self.solver;
        let (solver, zero) = (self.solver, self.zero);
        self.open = nodes
            .iter()
            .fold(BoxSet::EMPTY, |open, node| open | (rules.boxes() - node.state.filled));
        for id in self.open.iter() {
            let closed =
                zero.each(|lane| if nodes[lane].state.filled.contains(id) { CLOSED } else { 0.0 });
            // Elsewhere the next state is the same whatever the points, and is looked up once.
            let points_matter = rules.upper_boxes().contains(id) || rules.arming_box() == Some(id);
            let outcomes = space.outcomes.of(id);
            let worth = &mut self.worth[outcomes[0].index..][..outcomes.len()];
            if points_matter {
                for (worth, outcome) in worth.iter_mut().zip(outcomes) {
                    let future = closed + zero.each(|lane| solver.future(&nodes[lane], outcome));
                    *worth = future + zero.all(outcome.points.into());
                }
            } else {
                let future = closed + zero.each(|lane| solver.future(&nodes[lane], &outcomes[0]));
                for (worth, outcome) in worth.iter_mut().zip(outcomes) {
                    *worth = future + zero.all(outcome.points.into());
                }
            }
        }
    }

    #[inline(always)]
    pub fn worths(&self) -> &[V] {
        &self.worth
    }

    /// The worth of the outcome with this index, when it also earns `extra_bonus`.
    #[inline(always)]
    pub fn worth(&self, outcome: usize, extra_bonus: Points) -> V {
        self.worth[outcome] + self.zero.all(extra_bonus.into())
    }

    /// Gives each roll the worth of its best box, after `mark` has been applied to each box's.
    #[inline(always)]
    pub fn set_stops<const N: usize>(
        &self,
        nodes: &[Node; N],
        turn: &mut Turn<V>,
        mark: impl Fn(V, BoxId) -> V,
    ) {
        let Solver { rules, space, .. } = self.solver;
        turn.set_stops(
            &space.outcomes,
            self.open,
            #[inline(always)]
            |outcome| mark(self.worth[outcome.index], outcome.id),
        );

        // Repeats follow their own rules, which are the same for neighbours with the same boxes.
        let mut lanes = 0..0;
        for run in nodes
            .chunk_by(|a, b| (a.state.filled, a.state.armed) == (b.state.filled, b.state.armed))
        {
            lanes = lanes.end..lanes.end + run.len();
            let state = run[0].state;
            if !rules.repeats_apply(state) {
                continue;
            }
            for face in Face::ALL {
                let best = best_repeat(
                    self.solver,
                    state,
                    face,
                    self.zero,
                    #[inline(always)]
                    |outcome, extra_bonus| mark(self.worth(outcome.index, extra_bonus), outcome.id),
                );
                let roll = turn.row(rules.all_alike(face));
                turn[roll] = turn[roll].patched(lanes.clone(), best);
            }
        }
    }
}
