//! What a card can come to hold, and which of its boxes bear on each other.

use std::iter::StepBy;
use std::ops::RangeInclusive;

use super::{Bonus, Bonuses, BoxId, BoxSet, Mark, Order, Points, Rules, State};
use crate::dice::roll::Combo;

impl Rules {
    /// The bonuses that belong on the card.
    pub fn bonuses(&self) -> impl Iterator<Item = Bonus> + use<> {
        let upper = !self.spec.upper_bonus.is_empty() && !self.upper_boxes.is_empty();
        let extra = self.spec.extra_bonus > 0 && !self.alike_box.is_empty();
        Bonus::ALL.into_iter().zip([upper, extra]).filter_map(|(bonus, on)| on.then_some(bonus))
    }

    /// The boxes for which it matters later whether they hold more than 0.
    #[inline]
    pub fn watched_boxes(&self) -> BoxSet {
        self.watched_boxes
    }

    /// The boxes that bear on each other. Any other box may be filled at any time, and what it
    /// holds changes nothing but the total.
    #[inline]
    pub fn linked_boxes(&self) -> BoxSet {
        self.linked_boxes
    }

    pub(super) fn find_linked_boxes(&self) -> BoxSet {
        if self.spec.order == Order::Fixed {
            return self.boxes();
        }
        let upper = if self.spec.upper_bonus.is_empty() { BoxSet::EMPTY } else { self.upper_boxes };
        upper | self.watched_boxes | self.locked_boxes(State::default())
    }

    /// `state` without all that has no bearing on the linked boxes.
    #[inline]
    pub fn linked_part(&self, state: State) -> State {
        let highest = self.spec.upper_bonus.last().map_or(0, |tier| tier.threshold);
        State {
            filled: state.filled & self.linked_boxes,
            upper_total: state.upper_total.min(highest as u16),
            saved_rolls: 0,
            ..state
        }
    }

    /// The most rolls that `turns` turns can add to those saved.
    #[inline]
    pub fn most_saved(&self, turns: usize) -> u8 {
        if self.saves_rolls() { (self.rolls() - 1) * turns as u8 } else { 0 }
    }

    /// Every mark that a box can come to hold, in rising order.
    pub fn possible_marks(&self, id: BoxId) -> &[Mark] {
        self.possible_marks[id.index()].get_or_init(|| {
            let rolls = self.telling_rolls(id).iter().copied();
            let mut marks: Vec<_> = self.marks_of(rolls, id).collect();
            marks.sort_unstable();
            marks.dedup();
            marks
        })
    }

    /// Every number that a box can come to hold, in rising order.
    pub fn possible_points(&self, id: BoxId) -> Vec<Points> {
        let mut points: Vec<_> = self.possible_marks(id).iter().map(|mark| mark.points).collect();
        points.dedup();
        points
    }

    /// The marks of `rolls` on one card of each kind that the rules tell apart.
    fn marks_of(
        &self,
        rolls: impl Iterator<Item = Combo>,
        id: BoxId,
    ) -> impl Iterator<Item = Mark> {
        let others = self.boxes() - BoxSet::EMPTY.with(id);
        let card =
            |filled| State { filled, holding: filled & self.watched_boxes, ..State::default() };
        let cards = [BoxSet::EMPTY, others - self.alike_box, others - self.upper_boxes, others];
        let cards = cards.map(card);
        let first_rolls = if self.first_roll_matters() { &[false, true][..] } else { &[false] };
        rolls.flat_map(move |roll| {
            let marks =
                move |card| first_rolls.iter().map(move |&first| self.mark(card, roll, first, id));
            cards.into_iter().flat_map(marks)
        })
    }

    /// Whether a turn from `state` can leave one of its possible numbers in a box.
    #[inline]
    pub fn can_write(&self, state: State, id: BoxId, points: Points) -> bool {
        self.open_boxes(state).contains(id)
            && (points == 0 || !self.locked_boxes(state).contains(id))
    }

    /// The extra bonuses that a card in `state` can have beside these boxes, in rising order.
    pub fn possible_roll_bonuses(
        &self,
        state: State,
        boxes: impl Iterator<Item = (BoxId, Points)>,
    ) -> StepBy<RangeInclusive<Points>> {
        let each = self.most_roll_bonus(state);
        let could_earn = |&(id, points): &(BoxId, Points)| {
            let mut marks = self.marks_of(self.alike_rolls.into_iter(), id);
            !self.alike_box.contains(id) && marks.any(|mark| mark.points == points)
        };
        let turns = if each > 0 { boxes.filter(could_earn).count() as Points } else { 0 };
        (0..=turns * each).step_by(each.max(1) as usize)
    }

    /// The most of each bonus that the turns from `earlier` to `later` can have earned.
    pub fn most_bonuses(&self, earlier: State, later: State) -> Bonuses {
        let turns = (later.filled - earlier.filled).len() as Points;
        let each = self.most_roll_bonus(later);
        // The turn that switches a bonus on does not earn it.
        let earning = turns.saturating_sub((self.most_roll_bonus(earlier) < each).into());
        Bonuses([self.spec.upper_bonus.last().map_or(0, |tier| tier.points), each * earning])
    }

    /// Every box at its highest and every bonus: no total is above this.
    pub fn total_bound(&self) -> Points {
        let full = State { filled: self.boxes(), holding: self.watched_boxes, ..State::default() };
        let highest = self.boxes().iter().filter_map(|id| self.possible_marks(id).last());
        highest.map(|mark| mark.points).sum::<Points>()
            + self.most_bonuses(State::default(), full).total()
    }
}
