//! One player's card and the dice as they lie, with the reason for each move that is refused.

use arrayvec::ArrayVec;

use super::{Card, MAX_MOVES, Move, MoveError, PositionError, Turn};
use crate::dice::roll::{Combo, Dice, Places};
use crate::dice::rules::{BoxId, Entry, Points, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    card: Card,
    /// Empty before a turn's first roll.
    dice: Dice,
    rolls_left: u8,
}

impl Position {
    /// Before a turn, with nothing rolled.
    #[inline]
    pub fn between_turns(rules: &Rules, card: Card) -> Self {
        Self { card, dice: Dice::NONE, rolls_left: Turn::open(rules, card.state()).rolls_left }
    }

    pub fn start(rules: &Rules) -> Self {
        Self::between_turns(rules, Card::default())
    }

    /// A moment of a turn on `card`, with the dice sorted.
    pub fn of_turn(card: Card, turn: Turn) -> Self {
        Self { card, dice: turn.roll.sorted(), rolls_left: turn.rolls_left }
    }

    /// Without `rolls_left`, the dice are those of the turn's first roll. It counts saved rolls
    /// too, so the card gets as many as it takes to leave that number.
    #[inline]
    pub fn new(
        rules: &Rules,
        card: Card,
        dice: Option<Dice>,
        rolls_left: Option<usize>,
    ) -> Result<Self, PositionError> {
        dice.map(|dice| rules.roll(&dice)).transpose()?;
        if card.is_full(rules) {
            let is_over = dice.is_none() && rolls_left.unwrap_or(0) == 0;
            return is_over
                .then(|| Self::between_turns(rules, card))
                .ok_or(PositionError::FullCard);
        }
        let (state, rolled) = (card.state(), u8::from(dice.is_some()));
        let own = rules.rolls() - rolled;
        let most = own + rules.most_saved(state.filled.len());
        let found = rolls_left.unwrap_or((own + state.saved_rolls).into());
        let saved = match dice {
            Some(_) if found > most.into() => return Err(PositionError::RollsLeft { most, found }),
            Some(_) => (found as u8).saturating_sub(own).max(state.saved_rolls),
            None if (own.into()..=most.into()).contains(&found) => found as u8 - own,
            None => {
                let possible = (own..=most).map(Points::from).collect();
                return Err(PositionError::RollsWithoutDice { possible, found });
            }
        };
        let card = card.with_saved_rolls(rules, saved.into())?;
        Ok(Self { card, dice: dice.unwrap_or(Dice::NONE), rolls_left: found as u8 })
    }

    #[inline]
    pub fn card(&self) -> &Card {
        &self.card
    }

    #[inline]
    pub fn dice(&self) -> Option<&Dice> {
        (!self.dice.is_empty()).then_some(&self.dice)
    }

    #[inline]
    pub fn roll(&self) -> Option<Combo> {
        self.dice().map(Dice::combo)
    }

    #[inline]
    pub fn rolls_left(&self) -> u8 {
        self.rolls_left
    }

    #[inline]
    pub fn turn(&self) -> Turn {
        Turn { state: self.card.state(), roll: self.dice.combo(), rolls_left: self.rolls_left }
    }

    /// Boxes in card order, then keeps.
    pub fn legal_moves(&self, rules: &Rules) -> ArrayVec<Move, MAX_MOVES> {
        self.turn().legal_moves(rules)
    }

    /// Each box that the dice may go in, with what it would write.
    #[inline]
    pub fn entries<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = (BoxId, Entry)> + use<'a> {
        let turn = self.turn();
        turn.boxes(rules).iter().filter_map(move |id| Some((id, turn.entry(rules, id).ok()?)))
    }

    /// The dice, or why there are none.
    pub fn showing(&self) -> Result<&Dice, MoveError> {
        self.dice().ok_or(if self.rolls_left == 0 {
            MoveError::GameOver
        } else {
            MoveError::NotRolled
        })
    }

    pub fn check(&self, rules: &Rules, chosen: Move) -> Result<(), MoveError> {
        match chosen {
            Move::Keep(keep) => self.check_keep(keep).map(drop),
            Move::Score(id) => self.check_score(rules, id).map(drop),
        }
    }

    /// Where the dice of `keep` lie, if keeping them and rolling the rest is legal.
    #[inline]
    pub fn check_keep(&self, keep: Combo) -> Result<Places, MoveError> {
        if keep == Combo::EMPTY && self.rolls_left > 0 {
            return Ok(Places::NONE);
        }
        let dice = *self.showing()?;
        if self.rolls_left == 0 {
            return Err(MoveError::NoRollsLeft);
        }
        match dice.places_of(keep) {
            None => Err(MoveError::NotShowing { keep: keep.sorted(), dice }),
            Some(_) if keep.size() == dice.len() => Err(MoveError::KeepsAll),
            Some(places) => Ok(places),
        }
    }

    /// The dice at `places`, if keeping them and rolling the rest is legal.
    pub fn check_places(&self, places: Places) -> Result<Combo, MoveError> {
        let keep = if places == Places::NONE { Combo::EMPTY } else { self.showing()?.at(places) };
        self.check_keep(keep).map(|_| keep)
    }

    /// What scoring in a box would write, if that is legal.
    #[inline]
    pub fn check_score(&self, rules: &Rules, id: BoxId) -> Result<Entry, MoveError> {
        self.showing()?;
        let entry = self.turn().entry(rules, id);
        entry.map_err(|refusal| MoveError::refused(rules, &self.card, id, refusal))
    }

    /// The same card with other dice.
    #[inline]
    pub(super) fn with_dice(&self, dice: Dice, rolls_left: u8) -> Self {
        Self { card: self.card, dice, rolls_left }
    }

    /// The same dice with a corrected card.
    pub(super) fn with_card(&self, card: Card) -> Self {
        Self { card, ..*self }
    }

    /// The position after writing an entry from [`Position::check_score`].
    #[inline]
    pub fn after_score(&self, rules: &Rules, id: BoxId, entry: &Entry) -> Self {
        let mut card = self.card;
        card.record(id, entry);
        Self::between_turns(rules, card)
    }
}
