//! The one place where options act: (state, roll, rolls left) to each box's gain and next state.
//!
//! The engine calls [`Rules::score`]. The solvers tabulate the steps that it is made of: the
//! [usual marks](Rules::usual_mark), which don't depend on the state, the few
//! [special rolls](Rules::special_rolls), which do, and [`Rules::write`].
//!
//! They rely on one promise: more points in a box, or more rolls saved, never make things worse.

use std::array;
use std::hint::select_unpredictable;

use super::{
    Bonus, Bonuses, BoxId, BoxSet, Entry, FirstRoll, Joker, MAX_CATEGORIES, Mark, Order, Points,
    Refusal, Rules, Scoring, State,
};
use crate::dice::roll::{Combo, Face};

/// A roll's points, by box.
pub type Row = [u16; MAX_CATEGORIES];

/// What all dice alike score as a joker, given the `usual` row of every roll.
pub fn joker_row(joker: Joker, boxes: &[Scoring], roll: Combo, usual: &[Row]) -> Row {
    match joker {
        Joker::Highest => array::from_fn(|id| usual.iter().map(|row| row[id]).max().unwrap_or(0)),
        _ => array::from_fn(|id| boxes.get(id).map_or(0, |own| own.points(roll, true) as u16)),
    }
}

impl Rules {
    /// Puts `roll` in a box of a card that is in `state`, with `rolls_left` rolls unused.
    #[inline(always)]
    pub fn score(
        &self,
        state: State,
        roll: Combo,
        rolls_left: u8,
        id: BoxId,
    ) -> Result<Entry, Refusal> {
        let allowed = self.allowed_boxes(state, roll);
        if state.filled.contains(id) {
            return Err(Refusal::Filled);
        } else if !allowed.contains(id) {
            let in_order = self.spec.order == Order::Fixed;
            let rule = if in_order { "boxes are filled in order" } else { "forced joker" };
            return Err(Refusal::Elsewhere { allowed, rule });
        }
        let mark = self.mark(state, roll, self.is_first_roll(state, rolls_left), id);
        let mut entry = self.write(state, id, mark.points);
        entry.wins = mark.wins;
        entry.bonuses[Bonus::Extra] = self.roll_bonus(state, roll);
        if self.saves_rolls() && entry.next.filled != self.boxes() {
            entry.next.saved_rolls = rolls_left;
        }
        Ok(entry)
    }

    /// How many rolls a turn from `state` can have.
    #[inline]
    pub fn rolls_in_turn(&self, state: State) -> u8 {
        self.rolls() + state.saved_rolls
    }

    /// Whether dice that show with `rolls_left` rolls left are those of the turn's first roll.
    #[inline]
    pub fn is_first_roll(&self, state: State, rolls_left: u8) -> bool {
        rolls_left + 1 == self.rolls_in_turn(state)
    }

    /// Whether a turn's unused rolls pass to the next.
    #[inline]
    pub fn saves_rolls(&self) -> bool {
        self.spec.saved_rolls
    }

    /// Whether any mark is different on a turn's first roll.
    #[inline]
    pub fn first_roll_matters(&self) -> bool {
        !self.first_roll_boxes.is_empty()
    }

    /// The boxes that the next turn may fill.
    #[inline]
    pub fn open_boxes(&self, state: State) -> BoxSet {
        let open = self.boxes() - state.filled;
        if self.spec.order == Order::Fixed { open.first() } else { open }
    }

    /// The boxes in which every roll now scores 0.
    #[inline]
    pub fn locked_boxes(&self, state: State) -> BoxSet {
        let locked = self.requirements.iter().filter(|(_, key)| !state.holding.contains(*key));
        locked.map(|&(id, _)| id).collect()
    }

    /// The open boxes that `roll` may go in.
    #[inline(always)]
    pub fn allowed_boxes(&self, state: State, roll: Combo) -> BoxSet {
        let open = self.open_boxes(state);
        match self.repeat(state, roll) {
            Some(face) if self.spec.joker == Joker::Forced => {
                let preferred = [open & self.boxes_of_face[face.index()], open - self.upper_boxes];
                preferred.into_iter().find(|boxes| !boxes.is_empty()).unwrap_or(open)
            }
            _ => open,
        }
    }

    /// The rolls whose boxes, marks or bonus may not be the usual ones. They depend only on the
    /// boxes that `state` has filled and holding.
    #[inline]
    pub fn special_rolls(&self, state: State) -> &[Combo] {
        if self.repeats_apply(state) { &self.alike_rolls } else { &[] }
    }

    /// Enough rolls to fill a box in every way that any roll can, in any state.
    pub fn telling_rolls(&self, id: BoxId) -> &[Combo] {
        self.telling_rolls[id.index()].get_or_init(|| {
            let usual = Combo::of_size(self.dice()).filter(|roll| roll.alike().is_none());
            let mut rolls: Vec<_> = usual.collect();
            rolls.sort_by_key(|&roll| self.points(roll, id));
            rolls.dedup_by_key(|roll| self.points(*roll, id));
            [&rolls[..], &self.alike_rolls].concat()
        })
    }

    /// What a roll that is not special leaves in a box that is not locked.
    #[inline(always)]
    pub fn usual_mark(&self, roll: Combo, first_roll: bool, id: BoxId) -> Mark {
        let points = self.points(roll, id);
        if !(self.first_roll_boxes.contains(id) && first_roll && points > 0) {
            return Mark { points, wins: false };
        }
        match self.category(id).first_roll {
            FirstRoll::Points(more) => Mark { points: points + more, wins: false },
            FirstRoll::Win => Mark { points, wins: true },
        }
    }

    /// What any roll leaves in an allowed box.
    #[inline(always)]
    pub fn mark(&self, state: State, roll: Combo, first_roll: bool, id: BoxId) -> Mark {
        if self.locked_boxes(state).contains(id) {
            return Mark::default();
        }
        let usual = self.usual_mark(roll, first_roll, id);
        match self.repeat(state, roll) {
            Some(face) if self.is_joker(state, face) => {
                let reward = usual.points - self.points(roll, id);
                let points = Points::from(self.joker_points[face.index()][id.index()]) + reward;
                Mark { points, ..usual }
            }
            _ => usual,
        }
    }

    /// What `roll` earns outside its box.
    #[inline]
    pub fn roll_bonus(&self, state: State, roll: Combo) -> Points {
        if roll.alike().is_some() { self.most_roll_bonus(state) } else { 0 }
    }

    /// The most that any roll earns outside its box. It never falls during a game.
    #[inline]
    pub fn most_roll_bonus(&self, state: State) -> Points {
        if self.alike_box_holds(state) { self.spec.extra_bonus } else { 0 }
    }

    /// Writes `points` in an open box, with the bonus that the card then earns. No roll is saved.
    #[inline(always)]
    pub fn write(&self, state: State, id: BoxId, points: Points) -> Entry {
        let only = BoxSet::EMPTY.with(id);
        let upper_points = select_unpredictable(self.upper_boxes.contains(id), points as u16, 0);
        let holding = select_unpredictable(points > 0, only & self.watched_boxes, BoxSet::EMPTY);
        let next = State {
            filled: state.filled | only,
            holding: state.holding | holding,
            upper_total: state.upper_total + upper_points,
            saved_rolls: 0,
        };
        let mut bonuses = Bonuses::default();
        bonuses[Bonus::Upper] = self.upper_bonus_at(next) - self.upper_bonus_at(state);
        Entry { points, bonuses, wins: false, next }
    }

    #[inline]
    pub fn upper_bonus_at(&self, state: State) -> Points {
        let tiers = self.spec.upper_bonus.iter();
        tiers.fold(0, |lower, tier| {
            select_unpredictable(
                Points::from(state.upper_total) >= tier.threshold,
                tier.points,
                lower,
            )
        })
    }

    #[inline]
    fn alike_box_holds(&self, state: State) -> bool {
        !(state.holding & self.alike_box).is_empty()
    }

    /// Whether all dice alike would now be a *repeat*: a roll under the joker and bonus rules.
    #[inline]
    fn repeats_apply(&self, state: State) -> bool {
        match self.spec.joker {
            Joker::Forced | Joker::Free => !(state.filled & self.alike_box).is_empty(),
            Joker::Highest => self.alike_box_holds(state),
            Joker::None => self.most_roll_bonus(state) > 0,
        }
    }

    #[inline]
    fn repeat(&self, state: State, roll: Combo) -> Option<Face> {
        roll.alike().filter(|_| self.repeats_apply(state))
    }

    #[inline]
    fn is_joker(&self, state: State, face: Face) -> bool {
        match self.spec.joker {
            Joker::Forced | Joker::Free => {
                (self.boxes_of_face[face.index()] - state.filled).is_empty()
            }
            Joker::Highest => true,
            Joker::None => false,
        }
    }
}
