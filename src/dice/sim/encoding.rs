//! Positions and moves as numbers, for learners.
//!
//! With `n` dice, an action below `2^n - 1` keeps the dice that its bits pick from the sorted roll.
//! The actions after those fill the boxes, in card order. Every feature is from 0 to 1.

use std::iter;
use std::sync::Arc;

use thiserror::Error;

use super::View;
use crate::dice::game::{MAX_MOVES, Move};
use crate::dice::roll::{Combo, Face, MAX_DICE};
use crate::dice::rules::{BoxId, BoxSet, MAX_CATEGORIES, Rules, State};
use crate::dice::solve::{LANES, Solver};

pub const MAX_ACTIONS: usize = MAX_MOVES;
pub const MAX_FEATURES: usize = 6 * (MAX_DICE + 1) + 1 + MAX_CATEGORIES + 2;

/// Each number below 16 as its four bits, lowest first.
macro_rules! nibbles {
    ($flag:ty) => {{
        let (mut table, mut place) = ([[0 as $flag; 4]; 16], 0);
        while place < 64 {
            table[place / 4][place % 4] = ((place / 4) >> (place % 4) & 1) as $flag;
            place += 1;
        }
        table
    }};
}

static FEATURE_NIBBLES: [[f32; 4]; 16] = nibbles!(f32);
static MASK_NIBBLES: [[i8; 4]; 16] = nibbles!(i8);

#[derive(Debug, Error, PartialEq, Eq)]
#[error("an action must be from 0 to {}, not {found}", actions - 1)]
pub struct ActionError {
    actions: usize,
    found: i64,
}

/// A member of the action space, legal or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Action(u8);

impl Action {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug)]
pub struct Encoding {
    pub(super) rules: Arc<Rules>,
    /// By combination, then by feature.
    dice_features: Vec<f32>,
    /// By combination, then by action.
    keeps: Vec<Combo>,
}

impl Encoding {
    pub fn new(rules: Arc<Rules>) -> Self {
        let dice = rules.dice();
        let (mut dice_features, mut keeps) = (Vec::new(), Vec::new());
        for combo in (0..=dice).flat_map(Combo::of_size) {
            let sorted = combo.sorted();
            for die in 0..dice {
                dice_features
                    .extend(Face::ALL.map(|face| f32::from(sorted.get(die) == Some(&face))));
            }
            dice_features.extend(combo.counts().map(|count| f32::from(count) / dice as f32));
            // The keeps that include a die are those without it, with that die added.
            let first = keeps.len();
            keeps.push(Combo::EMPTY);
            for die in 0..dice {
                for without in first..keeps.len() {
                    keeps.push(keeps[without].plus(sorted.get(die).copied()));
                }
            }
        }
        Self { rules, dice_features, keeps }
    }

    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    #[inline]
    fn keep_actions(&self) -> usize {
        (1 << self.rules.dice()) - 1
    }

    #[inline]
    pub fn actions(&self) -> usize {
        self.keep_actions() + self.rules.boxes().len()
    }

    #[inline]
    pub(super) fn dice_width(&self) -> usize {
        6 * (self.rules.dice() + 1)
    }

    #[inline]
    pub(super) fn card_width(&self) -> usize {
        self.rules.boxes().len() + 2
    }

    #[inline]
    pub fn features(&self) -> usize {
        self.dice_width() + 1 + self.card_width()
    }

    /// The upper total that is observed as 1.
    #[inline]
    pub(super) fn upper_scale(&self) -> f32 {
        (21 * self.rules.dice()) as f32
    }

    pub fn feature_names(&self) -> Vec<String> {
        let dice = (0..self.rules.dice())
            .flat_map(|die| Face::ALL.map(|face| format!("die {die} shows {face}")));
        let counts = Face::ALL.map(|face| format!("dice showing {face}"));
        let boxes =
            self.rules.boxes().iter().map(|id| format!("{} filled", self.rules.name_of(id)));
        let bonuses = ["upper total".into(), "extra bonus armed".into()];
        dice.chain(counts).chain(["rolls left".into()]).chain(boxes).chain(bonuses).collect()
    }

    /// Fills `features`, which has [`Encoding::features`] places.
    #[inline]
    pub fn observe(&self, view: View, features: &mut [f32]) {
        let (dice, rest) = features.split_at_mut(self.dice_width());
        dice.copy_from_slice(&self.dice_features[view.roll.index() * dice.len()..][..dice.len()]);
        rest[0] = f32::from(view.rolls_left) / f32::from(self.rules.rolls());
        self.observe_card(view.state, &mut rest[1..]);
    }

    #[inline]
    pub(super) fn observe_card(&self, state: State, features: &mut [f32]) {
        let (boxes, bonuses) = features.split_at_mut(self.rules.boxes().len());
        spread(state.filled, &FEATURE_NIBBLES, boxes);
        bonuses[0] = f32::from(state.upper_total) / self.upper_scale();
        bonuses[1] = (!state.holding.is_empty()).into();
    }

    /// The legal actions: how many of the first keeps, and which boxes.
    #[inline]
    fn legal(&self, view: View) -> (usize, BoxSet) {
        let can_roll = usize::from(view.rolls_left > 0);
        if view.roll == Combo::EMPTY {
            (can_roll, BoxSet::EMPTY)
        } else {
            (can_roll * self.keep_actions(), self.rules.allowed_boxes(view.state, view.roll))
        }
    }

    /// Fills `mask`, which has [`Encoding::actions`] places, with 1 for each legal action.
    #[inline]
    pub fn mask(&self, view: View, mask: &mut [i8]) {
        let (legal_keeps, legal_boxes) = self.legal(view);
        let (keeps, boxes) = mask.split_at_mut(self.keep_actions());
        keeps.fill((legal_keeps > 1).into());
        keeps[0] = (legal_keeps > 0).into();
        spread(legal_boxes, &MASK_NIBBLES, boxes);
    }

    /// The legal action at the place that `pick` chooses, given how many there are.
    #[inline]
    pub fn pick(&self, view: View, pick: impl FnOnce(usize) -> usize) -> Option<Action> {
        let (keeps, boxes) = self.legal(view);
        let place = pick(keeps + boxes.len());
        match place.checked_sub(keeps) {
            None => Some(Action(place as u8)),
            Some(place) => boxes.iter().nth(place).map(|id| self.box_action(id)),
        }
    }

    #[inline]
    pub fn action(&self, number: i64) -> Result<Action, ActionError> {
        if (0..self.actions() as i64).contains(&number) {
            Ok(Action(number as u8))
        } else {
            Err(ActionError { actions: self.actions(), found: number })
        }
    }

    #[inline]
    fn box_action(&self, id: BoxId) -> Action {
        Action((self.keep_actions() + id.index()) as u8)
    }

    #[inline]
    fn keeps_of(&self, roll: Combo) -> &[Combo] {
        &self.keeps[roll.index() << self.rules.dice()..][..self.keep_actions()]
    }

    /// The move that an action stands for, legal or not.
    #[inline]
    pub fn decode(&self, roll: Combo, action: Action) -> Move {
        match action.index().checked_sub(self.keep_actions()) {
            Some(index) => Move::Score(BoxId::from_index(index)),
            None => Move::Keep(self.keeps_of(roll)[action.index()]),
        }
    }

    /// The lowest action that makes a move, unless it keeps dice that `roll` cannot spare.
    pub fn encode(&self, roll: Combo, chosen: Move) -> Option<Action> {
        match chosen {
            Move::Score(id) => Some(self.box_action(id)),
            Move::Keep(keep) => {
                self.keeps_of(roll).iter().position(|&k| k == keep).map(|bits| Action(bits as u8))
            }
        }
    }

    /// Fills a row of `values` for each view, with the expected points to come after each action;
    /// `-inf` for those that are illegal.
    pub fn action_values(&self, solver: &Solver, views: &[View], values: &mut [f64]) {
        values.fill(f64::NEG_INFINITY);
        let rows = iter::zip(views, values.chunks_exact_mut(self.actions()));
        let mut rows: Vec<_> =
            rows.filter(|(view, _)| view.roll != Combo::EMPTY || view.rolls_left > 0).collect();
        let states: Vec<_> = rows.iter().map(|(view, _)| view.state).collect();
        solver.plan_turns(&states, &mut |first, plans| {
            for (lane, (view, values)) in rows[first..].iter_mut().take(LANES).enumerate() {
                let View { roll, rolls_left, .. } = **view;
                if roll == Combo::EMPTY {
                    values[0] = plans.before_turn(lane);
                    continue;
                }
                let (keeps, boxes) = self.legal(**view);
                let keeps = (0..keeps as u8).map(Action);
                for action in keeps.chain(boxes.iter().map(|id| self.box_action(id))) {
                    let chosen = self.decode(roll, action);
                    values[action.index()] = plans.value(lane, roll, rolls_left, chosen);
                }
            }
        });
    }
}

/// Writes 1 for each box in the set and 0 for the others, four at a time.
#[inline]
fn spread<T: Copy>(boxes: BoxSet, nibbles: &[[T; 4]; 16], flags: &mut [T]) {
    let (fours, rest) = flags.as_chunks_mut::<4>();
    let mut bits = boxes.bits() as usize;
    for four in fours {
        *four = nibbles[bits % 16];
        bits /= 16;
    }
    for flag in rest {
        *flag = nibbles[bits % 2][0];
        bits /= 2;
    }
}
