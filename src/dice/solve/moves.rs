//! Reading [`Plans`]: the moves that some dice allow, their values, and where they lead.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, u64x8};

use super::kernel::lanes::{Doubles, LANES};
use super::kernel::rank::Rank;
use super::space::outcomes::Outcome;
use super::space::{Node, Space};
use super::{Plans, Solver};
use crate::dice::game::{Finish, Move};
use crate::dice::roll::{Combo, MAX_DICE};
use crate::dice::rules::{BoxId, BoxSet, MAX_CATEGORIES, Points, State};

const BOX_VECTORS: usize = MAX_CATEGORIES.div_ceil(LANES);
const KEEP_VECTORS: usize = (1 << MAX_DICE) / LANES;
/// The most [`Moves`] that one choice has.
pub const MAX_VECTORS: usize = BOX_VECTORS + KEEP_VECTORS;

/// A move made with dice showing, beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub played: Move,
    pub best: Move,
    /// Exactly 0 if the move ties with the best.
    pub loss: f64,
}

/// Some legal moves, one in each lane. Any lanes left over repeat one of them.
pub struct Moves<S: Simd> {
    /// Among [`Turn::legal_moves`](crate::dice::game::Turn::legal_moves).
    pub places: Range<usize>,
    pub values: f64x8<S>,
    /// Of [`Rank::tag`].
    pub tags: u64x8<S>,
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub fn ranks(&self) -> f64x8<S> {
        (self.values.ranked(0).bitcast::<u64x8<S>>() | self.tags).bitcast()
    }
}

/// A list that is padded to whole vectors with its first item.
#[derive(Clone, Copy)]
struct Padded<T, const VECTORS: usize> {
    vectors: [[T; LANES]; VECTORS],
    len: usize,
}

impl<T: Copy, const VECTORS: usize> Padded<T, VECTORS> {
    #[inline(always)]
    fn new(items: impl ExactSizeIterator<Item = T> + Clone, none: T) -> Self {
        let (first, len) = (items.clone().next().unwrap_or(none), items.len());
        let mut vectors = [[first; LANES]; VECTORS];
        vectors.as_flattened_mut().iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        Self { vectors, len }
    }

    /// Shows `visit` the moves that the items stand for, the first of which has the place `first`.
    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        first: usize,
        chosen: impl Fn(T) -> Move,
        value: impl Fn(T) -> f64,
        visit: &mut impl FnMut(Moves<S>),
    ) {
        for (number, items) in self.vectors.iter().enumerate().take(self.len.div_ceil(LANES)) {
            let mut values = [0.0; LANES];
            for lane in 0..LANES {
                values[lane] = value(items[lane]);
            }
            visit(Moves {
                places: first + number * LANES..first + self.len.min((number + 1) * LANES),
                values: values.simd_into(simd),
                tags: u64x8::from_fn(simd, |lane| Rank::tag(chosen(items[lane])).into()),
            });
        }
    }
}

type Boxes = Padded<BoxId, BOX_VECTORS>;

impl Boxes {
    #[inline(always)]
    fn of(boxes: BoxSet) -> Self {
        Self::new(boxes.iter(), BoxId::from_index(0))
    }
}

/// By roll.
static KEEPS: LazyLock<Vec<Padded<Combo, KEEP_VECTORS>>> = LazyLock::new(|| {
    let rolls = (0..Combo::COUNT).map(Combo::from_index);
    rolls.map(|roll| Padded::new(roll.keeps().iter().copied(), Combo::EMPTY)).collect()
});

/// One lane of [`Plans`], ready for many choices.
pub struct Plan<'a> {
    plans: &'a Plans<'a>,
    lane: usize,
    open: Boxes,
}

impl Plan<'_> {
    #[inline(always)]
    pub fn state(&self) -> State {
        self.plans.state(self.lane)
    }

    /// Shows `visit` all legal moves, in their order, with dice showing.
    #[inline(always)]
    pub fn for_each_move<S: Simd>(
        &self,
        simd: S,
        roll: Combo,
        rolls_left: u8,
        mut visit: impl FnMut(Moves<S>),
    ) {
        let (plans, lane) = (self.plans, self.lane % LANES);
        let boxes = if let Some(made) = plans.usual_outcomes()(lane, roll, rolls_left) {
            let worths = plans.worths(rolls_left);
            let value = |id: BoxId| worths[usize::from(made[id.index()])].0[lane];
            self.open.visit(simd, 0, Move::Score, value, &mut visit);
            self.open.len
        } else {
            let (allowed, values) = self.unusual_boxes(roll, rolls_left);
            allowed.visit(simd, 0, Move::Score, |id| values[id.index()], &mut visit);
            allowed.len
        };
        if rolls_left > 0 {
            let values = plans.keep_values(rolls_left);
            let value = |keep: Combo| values[keep.index()].0[lane];
            KEEPS[roll.index()].visit(simd, boxes, Move::Keep, value, &mut visit);
        }
    }

    /// The allowed boxes, and by box their values.
    #[inline(never)]
    fn unusual_boxes(&self, roll: Combo, rolls_left: u8) -> (Boxes, [f64; MAX_CATEGORIES]) {
        let Self { plans, lane, .. } = *self;
        let allowed = plans.space.rules.allowed_boxes(plans.state(lane), roll);
        let mut values = [0.0; _];
        for id in allowed.iter() {
            values[id.index()] = plans.value(lane, roll, rolls_left, Move::Score(id));
        }
        (Boxes::of(allowed), values)
    }

    #[inline(always)]
    pub fn best_rank<S: Simd>(&self, simd: S, roll: Combo, rolls_left: u8) -> Rank {
        let mut best = f64x8::splat(simd, 0.0);
        self.for_each_move(
            simd,
            roll,
            rolls_left,
            #[inline(always)]
            |moves| best = best.max(moves.ranks()),
        );
        Rank(best.reduce_max())
    }
}

impl<'a> Plans<'a> {
    #[inline(always)]
    pub(in crate::dice) fn lane(&self, lane: usize) -> Plan<'_> {
        Plan { plans: self, lane, open: Boxes::of(self.open[lane]) }
    }

    #[inline(always)]
    pub(in crate::dice) fn lanes(&self) -> [Plan<'_>; LANES] {
        std::array::from_fn(|lane| self.lane(lane))
    }

    /// Among the rolls.
    #[inline(always)]
    pub(in crate::dice) fn place_of(&self, roll: Combo) -> usize {
        roll.index() - self.keep_count
    }

    /// The move with the highest value, with dice showing.
    pub fn best(&self, lane: usize, roll: Combo, rolls_left: u8) -> Move {
        dispatch!(Level::new(), simd => self.lane(lane).best_rank(simd, roll, rolls_left)).chosen()
    }

    /// Gives the index of a roll's outcome in each box, for a lane and the rolls left, unless that
    /// takes a closer look at the state. What it needs is looked up once, here.
    #[inline(always)]
    fn usual_outcomes(&self) -> impl Fn(usize, Combo, u8) -> Option<&'a [u16; MAX_CATEGORIES]> {
        let Space { rules, outcomes, .. } = self.space;
        let (later, first) =
            (&outcomes.usual(false).by_roll[..], &outcomes.usual(true).by_roll[..]);
        let (first_matters, keep_count) = (rules.first_roll_matters(), self.keep_count);
        #[inline(always)]
        move |lane, roll, rolls_left| {
            if self.special[roll.index()] || self.has_locked_box[lane] {
                return None;
            }
            let is_first = first_matters && rules.is_first_roll(self.state(lane), rolls_left);
            Some(&if is_first { first } else { later }[roll.index() - keep_count])
        }
    }

    /// Gives the index of a legal turn's outcome in a lane, and its roll's bonus.
    #[inline(always)]
    pub(in crate::dice) fn outcomes(&self) -> impl Fn(usize, Finish) -> (usize, Points) {
        let usual = self.usual_outcomes();
        #[inline(always)]
        move |lane, finish| match usual(lane, finish.roll, finish.rolls_left) {
            Some(made) => (made[finish.id.index()].into(), 0),
            None => {
                let (outcome, roll_bonus) = self.ending(lane, finish);
                (outcome.index, roll_bonus)
            }
        }
    }

    #[inline(always)]
    pub(in crate::dice) fn node(&self, lane: usize) -> &Node {
        &self.nodes[lane]
    }

    #[inline(never)]
    fn ending(&self, lane: usize, finish: Finish) -> (&'a Outcome, Points) {
        let ending = self.space.ending(self.state(lane), finish.roll, finish.rolls_left, finish.id);
        (ending.outcome, ending.roll_bonus)
    }

    /// The value after a legal move with dice showing. What the roll earns outside its box is
    /// added on, which is right only for expected points.
    pub fn value(&self, lane: usize, roll: Combo, rolls_left: u8, chosen: Move) -> f64 {
        match chosen {
            Move::Keep(keep) => self.keep_values(rolls_left)[keep.index()].0[lane],
            Move::Score(id) => {
                let (outcome, roll_bonus) = self.ending(lane, Finish { roll, rolls_left, id });
                self.worths(rolls_left)[outcome.index].0[lane] + f64::from(roll_bonus)
            }
        }
    }

    /// A legal move beside the best one, with dice showing.
    pub fn judge(&self, lane: usize, roll: Combo, rolls_left: u8, played: Move) -> Decision {
        let (best, value) = (self.best(lane, roll, rolls_left), |chosen| {
            self.value(lane, roll, rolls_left, chosen)
        });
        let [most, value] = if played == best { [0.0; 2] } else { [best, played].map(value) };
        let loss = if Rank::new(most, 0) == Rank::new(value, 0) { 0.0 } else { most - value };
        Decision { played, best, loss }
    }
}

impl Solver {
    /// Shows `visit` each item in order, with the plans and the lane of its `state`, which may not
    /// be a full card. Neighbours with the same state share a lane.
    pub fn plan_each<T>(
        &self,
        items: &[T],
        state: impl Fn(&T) -> State,
        mut visit: impl FnMut(&T, &Plans<'_>, usize),
    ) {
        let turns: Vec<_> = items.chunk_by(|a, b| state(a) == state(b)).collect();
        let states: Vec<_> = turns.iter().map(|turn| state(&turn[0])).collect();
        self.plan_turns(&states, &mut |first, plans| {
            for (lane, turn) in turns[first..].iter().take(LANES).enumerate() {
                turn.iter().for_each(|item| visit(item, plans, lane));
            }
        });
    }
}
