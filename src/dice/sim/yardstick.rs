//! The exact optimum in a learner's terms: the best action, and each action's value and loss.
//!
//! Each function takes only turns that its solver [covers](Solver::check).

use std::iter;

use super::{Action, Encoding};
use crate::dice::game::{Position, Turn};
use crate::dice::solve::{LANES, Plans, Solver};

/// Shows `visit` the place, the lane and the plans of each turn that has a move to make.
fn plan_each(solver: &Solver, turns: &[Turn], mut visit: impl FnMut(usize, usize, &Plans<'_>)) {
    let has_moves = |&place: &usize| turns[place].has_dice() || turns[place].rolls_left > 0;
    let places: Vec<_> = (0..turns.len()).filter(has_moves).collect();
    let states: Vec<_> = places.iter().map(|&place| turns[place].state).collect();
    solver.plan_turns(&states, &mut |first, plans| {
        iter::zip(&places[first..], 0..LANES).for_each(|(&place, lane)| visit(place, lane, plans));
    });
}

impl Encoding {
    /// The action of [`Solver::best`], with dice showing.
    pub fn best_action(&self, solver: &Solver, position: &Position) -> Action {
        let best =
            solver.best(position).and_then(|best| self.encode(position.roll()?, best.chosen));
        best.unwrap_or_default()
    }

    /// [`Encoding::best_action`] in bulk; action 0 where there is no move.
    pub fn best_actions(&self, solver: &Solver, turns: &[Turn]) -> Vec<Action> {
        let mut actions = vec![Action::default(); turns.len()];
        plan_each(solver, turns, |place, lane, plans| {
            let Turn { roll, rolls_left, .. } = turns[place];
            actions[place] =
                self.encode(roll, plans.best(lane, roll, rolls_left)).unwrap_or_default();
        });
        actions
    }

    /// The expected points that an action gives away. An illegal one gives away all still to come.
    pub fn loss(&self, solver: &Solver, position: &Position, action: Action) -> f64 {
        let Some(roll) = position.roll() else { return 0.0 };
        let (advice, played) = (solver.advise(position), self.decode(roll, action));
        let forfeit = advice[0].expected_score - f64::from(position.card().total());
        advice.iter().find(|choice| choice.chosen == played).map_or(forfeit, |choice| choice.loss)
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
