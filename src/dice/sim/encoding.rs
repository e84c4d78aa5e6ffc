//! Positions and moves as numbers, for learners.
//!
//! With `n` dice, an action below `2^n - 1` keeps the dice that its bits pick from the sorted roll.
//! The actions after those fill the boxes, in card order. Every feature is from 0 to 1.

use std::hint::select_unpredictable;
use std::sync::Arc;

use thiserror::Error;

use super::Seat;
use crate::dice::game::{Move, Turn};
use crate::dice::roll::{Combo, Face, MAX_DICE};
use crate::dice::rules::{Bonus, BoxId, BoxSet, MAX_CATEGORIES, Points, Rules, State};

pub(super) const MAX_FEATURES: usize = 6 * (MAX_DICE + 1) + 1 + 2 * MAX_CATEGORIES + 2;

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
    rules: Arc<Rules>,
    /// The upper total, the number of rolls and the total that are observed as 1.
    pub(super) upper_scale: f32,
    pub(super) rolls_scale: f32,
    total_scale: f32,
    card_width: usize,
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
        let highest = rules.upper_boxes().iter().filter_map(|id| rules.possible_marks(id).last());
        let most_upper: Points = highest.map(|mark| mark.points).sum();
        let watched = rules.watched_boxes().len().max(1);
        Self {
            upper_scale: most_upper.max(21 * dice as Points) as f32,
            rolls_scale: Turn::most_rolls(&rules).into(),
            total_scale: rules.total_bound().max(1) as f32,
            card_width: rules.boxes().len() + 1 + watched + usize::from(rules.saves_rolls()),
            rules,
            dice_features,
            keeps,
        }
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
    pub fn features(&self) -> usize {
        self.dice_width() + 1 + self.card_width
    }

    pub fn table_features(&self, players: usize) -> usize {
        self.dice_width() + 1 + players * (self.card_width + 2)
    }

    pub fn feature_names(&self) -> Vec<String> {
        let rules = &self.rules;
        let dice = (0..rules.dice())
            .flat_map(|die| Face::ALL.map(|face| format!("die {die} shows {face}")));
        let mut names: Vec<_> = dice.collect();
        names.extend(Face::ALL.map(|face| format!("dice showing {face}")));
        names.push("rolls left".into());
        names.extend(rules.boxes().iter().map(|id| format!("{} filled", rules.name_of(id))));
        names.push("upper total".into());
        let watched = rules.watched_boxes();
        if watched.len() == usize::from(rules.bonuses().any(|bonus| bonus == Bonus::Extra)) {
            names.push("extra bonus armed".into());
        } else {
            names.extend(watched.iter().map(|id| format!("{} holds points", rules.name_of(id))));
        }
        names.extend(rules.saves_rolls().then(|| "saved rolls".into()));
        names
    }

    /// Fills `features`, which has [`Encoding::features`] places.
    #[inline]
    pub fn observe(&self, turn: Turn, features: &mut [f32]) {
        let card = self.observe_dice(turn, features);
        self.observe_card(turn.state, card);
    }

    /// The dice of `turn`, then each seat's card, its total and whether it is out.
    pub fn observe_table(
        &self,
        turn: Turn,
        seats: impl Iterator<Item = Seat>,
        features: &mut [f32],
    ) {
        let blocks = self.observe_dice(turn, features).chunks_exact_mut(self.card_width + 2);
        for (block, Seat { card, is_out }) in blocks.zip(seats) {
            self.observe_card(card.state(), &mut block[..self.card_width]);
            block[self.card_width] = card.total() as f32 / self.total_scale;
            block[self.card_width + 1] = is_out.into();
        }
    }

    /// Fills the first of `features`, and returns the rest.
    #[inline]
    fn observe_dice<'a>(&self, turn: Turn, features: &'a mut [f32]) -> &'a mut [f32] {
        let (dice, rest) = features.split_at_mut(self.dice_width());
        dice.copy_from_slice(&self.dice_features[turn.roll.index() * dice.len()..][..dice.len()]);
        rest[0] = f32::from(turn.rolls_left) / self.rolls_scale;
        &mut rest[1..]
    }

    #[inline(always)]
    fn observe_card(&self, state: State, features: &mut [f32]) {
        let (boxes, rest) = features.split_at_mut(self.rules.boxes().len());
        spread(state.filled, &FEATURE_NIBBLES, boxes);
        (rest[0], rest[1]) = (f32::from(state.upper_total) / self.upper_scale, 0.0);
        for (flag, id) in rest[1..].iter_mut().zip(self.rules.watched_boxes().iter()) {
            *flag = state.holding.contains(id).into();
        }
        if self.rules.saves_rolls() {
            rest[rest.len() - 1] = f32::from(state.saved_rolls) / self.rolls_scale;
        }
    }

    /// The legal actions: how many of the first keeps, and which boxes.
    #[inline(always)]
    fn legal(&self, turn: Turn) -> (usize, BoxSet) {
        let keeps = if turn.has_dice() { self.keep_actions() } else { 1 };
        (usize::from(turn.rolls_left > 0) * keeps, turn.boxes(&self.rules))
    }

    #[inline]
    pub(super) fn legal_actions(&self, turn: Turn) -> impl Iterator<Item = Action> {
        let (keeps, boxes) = self.legal(turn);
        (0..keeps as u8).map(Action).chain(boxes.iter().map(|id| self.box_action(id)))
    }

    /// Fills `mask`, which has [`Encoding::actions`] places, with 1 for each legal action.
    #[inline(always)]
    pub fn mask(&self, turn: Turn, mask: &mut [i8]) {
        let (legal_keeps, legal_boxes) = self.legal(turn);
        let (keeps, boxes) = mask.split_at_mut(self.keep_actions());
        keeps.fill((legal_keeps > 1).into());
        keeps[0] = (legal_keeps > 0).into();
        spread(legal_boxes, &MASK_NIBBLES, boxes);
    }

    /// The legal action at the place that `pick` chooses, given how many there are; 0 if none is.
    #[inline(always)]
    pub fn pick(&self, turn: Turn, pick: impl FnOnce(usize) -> usize) -> Action {
        let (keeps, boxes) = self.legal(turn);
        let place = pick(keeps + boxes.len());
        let score = self.box_action(boxes.nth(place.wrapping_sub(keeps)));
        select_unpredictable(place < keeps.max(boxes.is_empty().into()), Action(place as u8), score)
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
