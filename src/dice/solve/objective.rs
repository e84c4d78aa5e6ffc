//! Solving a turn for any objective. An objective says only what each way of ending the turn is
//! worth; which rolls can end it so, and when, comes from the compiled rules.

use super::kernel::Kernel;
use super::kernel::lanes::Lanes;
use super::space::outcomes::Outcome;
use super::space::{Node, Space};
use crate::dice::rules::Points;

/// Below the worth of any outcome, in `f32` too.
pub const NEVER: f64 = -1e30;

/// What a player is playing for. More points, more saved rolls and an outright win must never be
/// worth less.
pub trait Objective<V: Lanes> {
    fn space(&self) -> &Space;

    /// The mover's card: one for each lane, or one for all lanes.
    fn nodes(&self) -> &[Node];

    /// Makes [`Objective::worth`] that of turns which end with so many rolls saved.
    fn set_saved_rolls(&mut self, saved_rolls: u8);

    /// What it is worth to end with an outcome of a box that is open in some lane. In a lane where
    /// it [is barred](super::space::Successor::is_possible), no more than any possible outcome.
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> V;
}

impl<V: Lanes> Kernel<V> {
    /// Gives each roll the worth of its best box, when it shows with `rolls_left` rolls left.
    #[inline(always)]
    pub fn set_stops(
        &mut self,
        objective: &mut impl Objective<V>,
        rolls_left: u8,
        first_roll: bool,
    ) {
        self.values[0].outlined(
            #[inline(always)]
            || {
                let saves = objective.space().rules.saves_rolls();
                objective.set_saved_rolls(if saves { rolls_left } else { 0 });
                let (space, nodes) = (objective.space(), objective.nodes());
                self.set_usual_stops(
                    space.outcomes.usual(first_roll),
                    space.open_in_any(nodes),
                    #[inline(always)]
                    |outcome| objective.worth(outcome, 0),
                );
                self.set_special_stops(objective, first_roll);
            },
        );
    }

    /// Gives each roll the worth of its best move, from the keeps' values with these rolls left.
    #[inline(always)]
    pub fn choose_moves(
        &mut self,
        objective: &mut impl Objective<V>,
        rolls_left: u8,
        first_roll: bool,
    ) {
        // Otherwise the rolls still hold their worth with fewer rolls left, which includes stopping.
        if rolls_left == 0 || objective.space().stops_change(first_roll) {
            self.set_stops(objective, rolls_left, first_roll);
        }
        if rolls_left > 0 {
            self.choose_keeps();
        }
    }

    /// Gives each keep the worth of rolling on with it, when `rolls_left` rolls are left.
    #[inline(always)]
    pub fn solve_keeps(&mut self, objective: &mut impl Objective<V>, rolls_left: u8) {
        for rolls_left in 0..rolls_left {
            self.choose_moves(objective, rolls_left, false);
            self.average_keeps();
        }
    }

    /// Shows `found` the worth of a whole turn for each number of saved rolls below `saved_counts`.
    ///
    /// One sweep gives them all, since a turn with one roll more passes through the same values.
    #[inline(always)]
    pub fn solve_turns(
        &mut self,
        objective: &mut impl Objective<V>,
        saved_counts: usize,
        mut found: impl FnMut(u8, V),
    ) {
        let rules = &objective.space().rules;
        let (rolls, first_roll_matters) = (rules.rolls(), rules.first_roll_matters());
        self.solve_keeps(objective, rolls - 1);
        for saved in 0..saved_counts as u8 {
            let (rolls_left, is_last) = (rolls - 1 + saved, usize::from(saved) + 1 == saved_counts);
            // A first roll's rewards must stay out of the longer turns.
            let keeps = (first_roll_matters && !is_last).then(|| self.values.to_vec());
            self.choose_moves(objective, rolls_left, true);
            found(saved, self.mean_of_rolls());
            if let Some(keeps) = keeps {
                self.values.copy_from_slice(&keeps);
                self.choose_moves(objective, rolls_left, false);
            }
            if !is_last {
                self.average_keeps();
            }
        }
    }
}
