//! The exact optimum in a learner's terms: the best action, and each action's value and loss.
//!
//! Each function takes only turns that its solver [covers](Solver::check).

use super::{Action, Encoding};
use crate::dice::game::Turn;
use crate::dice::solve::{Plans, Solver};

/// Shows `visit` the place, the lane and the plans of each turn that has a move to make.
fn plan_each(solver: &Solver, turns: &[Turn], mut visit: impl FnMut(usize, usize, &Plans<'_>)) {
    let has_moves = |&place: &usize| turns[place].has_dice() || turns[place].rolls_left > 0;
    let mut places: Vec<_> = (0..turns.len()).filter(has_moves).collect();
    // Alike cards then share a plan, and neighbours have the same boxes to look at.
    radsort::sort_by_cached_key(&mut places, |&place| {
        solver.state_index(turns[place].state) as u32
    });
    solver.plan_each(
        &places,
        |&place| turns[place].state,
        |&place, plans, lane| visit(place, lane, plans),
    );
}

impl Encoding {
    /// The action of [`Solver::best`]; action 0 without dice.
    pub fn best_action(&self, solver: &Solver, turn: Turn) -> Action {
        let best = turn.has_dice().then(|| self.encode(turn.roll, solver.best_move(turn)));
        best.flatten().unwrap_or_default()
    }

    /// [`Encoding::best_action`] in bulk.
    pub fn best_actions(&self, solver: &Solver, turns: &[Turn]) -> Vec<Action> {
        let mut actions = vec![Action::default(); turns.len()];
        plan_each(solver, turns, |place, lane, plans| {
            let Turn { roll, rolls_left, .. } = turns[place];
            actions[place] =
                self.encode(roll, plans.best(lane, roll, rolls_left)).unwrap_or_default();
        });
        actions
    }

    /// The expected points that each action gives away. An illegal one gives away all still to come.
    pub fn losses(&self, solver: &Solver, turns: &[Turn], actions: &[Action]) -> Vec<f64> {
        let mut losses = vec![0.0; turns.len()];
        plan_each(solver, turns, |place, lane, plans| {
            let (turn @ Turn { roll, rolls_left, .. }, action) = (turns[place], actions[place]);
            losses[place] = if self.legal_actions(turn).any(|legal| legal == action) {
                plans.judge(lane, roll, rolls_left, self.decode(roll, action)).loss
            } else {
                plans.value(lane, roll, rolls_left, plans.best(lane, roll, rolls_left))
            };
        });
        losses
    }

    /// Fills a row of `values` for each turn, with the expected points to come after each action;
    /// `-inf` for those that are illegal.
    pub fn action_values(&self, solver: &Solver, turns: &[Turn], values: &mut [f64]) {
        values.fill(f64::NEG_INFINITY);
        plan_each(solver, turns, |place, lane, plans| {
            let (turn, values) = (turns[place], &mut values[place * self.actions()..]);
            if !turn.has_dice() {
                return values[0] = solver.before_turn(turn.state);
            }
            for action in self.legal_actions(turn) {
                let chosen = self.decode(turn.roll, action);
                values[action.index()] = plans.value(lane, turn.roll, turn.rolls_left, chosen);
            }
        });
    }
}
