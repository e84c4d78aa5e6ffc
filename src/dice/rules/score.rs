//! The one place where a roll becomes points: jokers, bonuses and the state that follows.
//!
//! The engine calls [`Rules::score`]; the solver tabulates the functions that it is made of.

use super::{BoxId, BoxSet, Joker, Points, Rules};
use crate::dice::roll::{Combo, Face};

/// All that the rest of a player's game depends on, between turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub filled: BoxSet,
    pub upper_total: u8,
    /// Whether all dice alike now earn the extra bonus.
    pub armed: bool,
}

/// What filling one box does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub points: Points,
    /// Earned in the turn that reaches the threshold.
    pub upper_bonus: Points,
    pub extra_bonus: Points,
    pub next: State,
}

impl Entry {
    /// The rise in the card's total.
    #[inline]
    pub fn gain(&self) -> Points {
        self.points + self.upper_bonus + self.extra_bonus
    }
}

/// Why a roll may not go in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Filled,
    /// The forced joker allows only these boxes.
    ForcedJoker(BoxSet),
}

impl Rules {
    /// Puts `roll` in a box of a card that is in `state`.
    #[inline]
    pub fn score(&self, state: State, roll: Combo, id: BoxId) -> Result<Entry, Refusal> {
        let allowed = self.allowed_boxes(state, roll);
        if state.filled.contains(id) {
            return Err(Refusal::Filled);
        } else if !allowed.contains(id) {
            return Err(Refusal::ForcedJoker(allowed));
        }
        let Some(face) = self.repeat(state, roll) else {
            return Ok(self.write(state, id, self.points(roll, id)));
        };
        let entry = self.write(state, id, self.repeat_points(state, face, id));
        Ok(Entry { extra_bonus: self.repeat_bonus(state), ..entry })
    }

    #[inline]
    pub fn allowed_boxes(&self, state: State, roll: Combo) -> BoxSet {
        self.repeat(state, roll)
            .map_or(self.boxes() - state.filled, |face| self.repeat_boxes(state, face))
    }

    /// Writes `points` in an open box, with the upper bonus that this may earn.
    #[inline]
    pub fn write(&self, state: State, id: BoxId, points: Points) -> Entry {
        let upper_points = if self.upper_boxes.contains(id) { points as u8 } else { 0 };
        let next = State {
            filled: state.filled.with(id),
            upper_total: state.upper_total + upper_points,
            armed: state.armed || (self.arming_box() == Some(id) && points > 0),
        };
        let earned = |state: State| match self.spec.upper_bonus {
            Some(bonus) if Points::from(state.upper_total) >= bonus.threshold => bonus.points,
            _ => 0,
        };
        Entry { points, upper_bonus: earned(next) - earned(state), extra_bonus: 0, next }
    }

    /// Whether all dice alike would now be a *repeat*: a roll under the joker and bonus rules.
    #[inline]
    pub fn repeats_apply(&self, state: State) -> bool {
        (self.spec.joker != Joker::None || state.armed)
            && self.alike_box.is_some_and(|id| state.filled.contains(id))
    }

    #[inline]
    fn repeat(&self, state: State, roll: Combo) -> Option<Face> {
        roll.alike().filter(|_| self.repeats_apply(state))
    }

    #[inline]
    pub fn repeat_boxes(&self, state: State, face: Face) -> BoxSet {
        let open = self.boxes() - state.filled;
        if self.spec.joker != Joker::Forced {
            return open;
        }
        let preferred = [open & self.box_of_face[face.index()], open - self.upper_boxes];
        preferred.into_iter().find(|boxes| !boxes.is_empty()).unwrap_or(open)
    }

    #[inline]
    pub fn repeat_points(&self, state: State, face: Face, id: BoxId) -> Points {
        let own_box_open = !(self.box_of_face[face.index()] - state.filled).is_empty();
        if self.spec.joker == Joker::None || own_box_open {
            self.points(self.all_alike(face), id)
        } else {
            self.joker_points[face.index()][id.index()].into()
        }
    }

    #[inline]
    pub fn repeat_bonus(&self, state: State) -> Points {
        if state.armed { self.spec.extra_bonus } else { 0 }
    }

    #[inline]
    pub fn all_alike(&self, face: Face) -> Combo {
        Combo::repeat(face, self.dice())
    }

    pub fn alike_rolls(&self) -> [Combo; 6] {
        Face::ALL.map(|face| self.all_alike(face))
    }

    /// Every number that a box can come to hold, in rising order.
    pub fn possible_points(&self, id: BoxId) -> &[Points] {
        self.possible_points[id.index()].get_or_init(|| {
            let natural = Combo::of_size(self.dice()).map(|roll| self.points(roll, id));
            let mut possible: Vec<_> = natural.chain(self.possible_repeat_points(id)).collect();
            possible.sort_unstable();
            possible.dedup();
            possible
        })
    }

    /// A bit for each total that some upper boxes can hold together, which is at most 126.
    pub fn upper_totals(&self, boxes: BoxSet) -> u128 {
        (boxes & self.upper_boxes).iter().fold(1, |totals, id| {
            self.possible_points(id).iter().fold(0, |more, points| more | totals << points)
        })
    }

    /// What a repeat can leave in a box, as a joker or not.
    pub fn possible_repeat_points(&self, id: BoxId) -> impl Iterator<Item = Points> {
        let only_alike_box = self.alike_box.into_iter().filter(move |&alike| alike != id).collect();
        let cards = [only_alike_box, only_alike_box | self.upper_boxes];
        let faces = Face::ALL.into_iter().filter(move |_| only_alike_box != BoxSet::EMPTY);
        faces.flat_map(move |face| {
            cards.map(|filled| self.repeat_points(State { filled, ..State::default() }, face, id))
        })
    }
}
