//! Whether a game can come to a state.

use super::check::MAX_UPPER_TOTAL;
use super::{Points, Rules, State};

impl Rules {
    pub fn can_reach(&self, state: State) -> bool {
        let total = usize::from(state.upper_total);
        if total > MAX_UPPER_TOTAL || state.saved_rolls > self.most_saved(state.filled.len()) {
            return false;
        }
        // Bit `n` says whether the upper boxes written so far can add up to `n`.
        let sums = &mut [0; MAX_UPPER_TOTAL / 64 + 1][..=total / 64];
        sums[0] = 1;
        let wanted = state.filled & (self.linked_boxes | self.upper_boxes);
        let mut card = State::default();
        for _ in 0..wanted.len() {
            // Writing a box never bars another, and may unlock one.
            let ready = self.open_boxes(card) & wanted;
            let Some(id) = (ready - self.locked_boxes(card)).iter().chain(ready.iter()).next()
            else {
                return false;
            };
            let holds = self.watched_boxes.contains(id).then(|| state.holding.contains(id));
            let locked = self.locked_boxes(card).contains(id);
            let possible = self.possible_marks(id).iter().map(|mark| mark.points);
            let possible = possible.filter(|&points| {
                !(locked && points > 0) && holds.is_none_or(|holds| holds == (points > 0))
            });
            let Some(points) = possible.clone().next() else { return false };
            if self.upper_boxes.contains(id) {
                add_any(sums, possible);
            }
            card = self.write(card, id, points).next;
        }
        card.holding == state.holding && sums[total / 64] >> (total % 64) & 1 == 1
    }
}

/// Replaces a set of numbers by the sums of each with any of `terms`.
fn add_any(numbers: &mut [u64], terms: impl Iterator<Item = Points> + Clone) {
    for word in (0..numbers.len()).rev() {
        let back = |words| word.checked_sub(words).map_or(0, |word| u128::from(numbers[word]));
        let shifted = terms.clone().map(|term| {
            let words = term as usize / 64;
            ((back(words) << 64 | back(words + 1)) << (term % 64) >> 64) as u64
        });
        numbers[word] = shifted.fold(0, |all, bits| all | bits);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::dice::roll::Combo;
    use crate::dice::rules::BoxSet;

    const CARD: &str = r#"
        dice = 2
        joker = "free"
        extra_bonus = 10
        upper_bonus = [70, 5]
        allow_unused = true
        [categories]
        fives = { face = 5, requires = "pair" }
        pair = { all_alike = true, points = 50 }
        high = { sum = [10, 12], points = "sum + 55", upper = true, requires = "fives" }
        any = { any_dice = true, points = "sum", upper = true, first_roll = 64 }
        low = { sum = [2, 4], points = 9, requires = "any" }
    "#;

    fn states_by_playing(rules: &Rules) -> HashSet<State> {
        let mut unexplored = vec![State::default()];
        let mut seen = HashSet::from([State::default()]);
        while let Some(state) = unexplored.pop() {
            for (roll, left) in Combo::of_size(2).flat_map(|roll| [(roll, 0), (roll, 2)]) {
                let entries =
                    rules.boxes().iter().flat_map(|id| rules.score(state, roll, left, id));
                unexplored
                    .extend(entries.map(|entry| entry.next).filter(|&next| seen.insert(next)));
            }
        }
        seen
    }

    #[test]
    fn the_states_within_reach_are_those_that_play_comes_to() {
        for order in ["free", "fixed"] {
            let rules = Rules::from_toml(&format!("order = {order:?}\n{CARD}")).unwrap();
            let played = states_by_playing(&rules);
            let sets = || (0..32).map(BoxSet::from_bits);
            for (filled, holding) in sets().flat_map(|one| sets().map(move |other| (one, other))) {
                for upper_total in (0..160).chain([u16::MAX]) {
                    let state = State { filled, holding, upper_total, saved_rolls: 0 };
                    assert_eq!(rules.can_reach(state), played.contains(&state), "{state:?}");
                }
            }
        }
    }
}
