//! One player's view of a game, and which moves it allows.

use arrayvec::ArrayVec;
use thiserror::Error;

use super::Card;
use crate::dice::roll::{Combo, Dice, DiceError, MAX_DICE, Places, Throw};
use crate::dice::rules::{BoxId, Entry, MAX_CATEGORIES, Points, Refusal, Rules, State};

pub const MAX_MOVES: usize = MAX_CATEGORIES + (1 << MAX_DICE) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Keep these dice and roll the rest. Keeping none also opens a turn.
    Keep(Combo),
    Score(BoxId),
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("the game is over")]
    GameOver,
    #[error("the dice have not been rolled yet this turn")]
    NotRolled,
    #[error("no rolls are left this turn: choose a box")]
    NoRollsLeft,
    #[error("keeping every die is not a move: score instead")]
    KeepsAll,
    #[error("cannot keep {keep} from {dice}")]
    NotShowing { keep: Dice, dice: Dice },
    #[error("the dice {dice} do not include the kept {keep}; give all the dice that now show")]
    KeptDiceMissing { keep: Dice, dice: Dice },
    #[error("{name} already holds {points}")]
    Filled { name: String, points: Points },
    #[error("this roll must go in {}: {rule}", allowed.join(" or "))]
    Elsewhere { allowed: Vec<String>, rule: &'static str },
    #[error("there is no move to undo")]
    NothingToUndo,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum PositionError {
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error("with dice showing, rolls_left must be from 0 to {most}, not {found}")]
    RollsLeft { most: u8, found: usize },
    #[error("before a turn all {rolls} rolls are left, not {found}; give the dice that show")]
    RollsWithoutDice { rolls: u8, found: usize },
    #[error("the card is full, so there can be no dice and no rolls left")]
    FullCard,
}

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
        let rolls_left = if card.is_full(rules) { 0 } else { rules.rolls_in_turn(card.state()) };
        Self { card, dice: Dice::NONE, rolls_left }
    }

    pub fn start(rules: &Rules) -> Self {
        Self::between_turns(rules, Card::default())
    }

    /// Without `rolls_left`, the dice are those of the turn's first roll.
    pub fn new(
        rules: &Rules,
        card: Card,
        dice: Option<Dice>,
        rolls_left: Option<usize>,
    ) -> Result<Self, PositionError> {
        let before = Self::between_turns(rules, card);
        let Some(dice) = dice else {
            return match rolls_left {
                Some(1..) if card.is_full(rules) => Err(PositionError::FullCard),
                Some(found) if found != usize::from(before.rolls_left) => {
                    Err(PositionError::RollsWithoutDice { rolls: before.rolls_left, found })
                }
                _ => Ok(before),
            };
        };
        rules.roll(&dice)?;
        let most = before.rolls_left.checked_sub(1).ok_or(PositionError::FullCard)?;
        match rolls_left.unwrap_or(most.into()) {
            found if found > most.into() => Err(PositionError::RollsLeft { most, found }),
            rolls_left => Ok(Self { card, dice, rolls_left: rolls_left as u8 }),
        }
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

    /// Boxes in card order, then keeps.
    pub fn legal_moves(&self, rules: &Rules) -> ArrayVec<Move, MAX_MOVES> {
        match self.roll() {
            Some(roll) => moves_with(rules, self.card.state(), roll, self.rolls_left),
            None => (self.rolls_left > 0).then_some(Move::Keep(Combo::EMPTY)).into_iter().collect(),
        }
    }

    /// Each box that the dice may go in, with what it would write.
    #[inline]
    pub fn entries<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = (BoxId, Entry)> + use<'a> {
        let (state, roll, rolls_left) = (self.card.state(), self.roll(), self.rolls_left);
        let open = rules.boxes() - state.filled;
        open.iter()
            .filter_map(move |id| Some((id, rules.score(state, roll?, rolls_left, id).ok()?)))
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
        let name = |id| rules.name_of(id).to_owned();
        rules.score(self.card.state(), self.showing()?.combo(), self.rolls_left, id).map_err(
            |refusal| match refusal {
                Refusal::Filled => {
                    MoveError::Filled { name: name(id), points: self.card.get(id).unwrap_or(0) }
                }
                Refusal::Elsewhere { allowed, rule } => {
                    MoveError::Elsewhere { allowed: allowed.iter().map(name).collect(), rule }
                }
            },
        )
    }

    /// The dice that `throw` would show. The places must come from one of the checks above.
    #[inline]
    pub fn thrown(&self, rules: &Rules, kept: Places, throw: Throw) -> Dice {
        throw.onto(&self.dice, kept, rules.dice())
    }

    /// The position after a checked keep, once `dice` show.
    #[inline]
    pub fn after_roll(&self, dice: Dice) -> Self {
        Self { card: self.card, dice, rolls_left: self.rolls_left - 1 }
    }

    /// The position after writing an entry from [`Position::check_score`].
    #[inline]
    pub fn after_score(&self, rules: &Rules, id: BoxId, entry: &Entry) -> Self {
        let mut card = self.card;
        card.record(id, entry);
        Self::between_turns(rules, card)
    }
}

/// The legal moves while `roll` shows: boxes in card order, then keeps.
#[inline]
pub fn moves_with(
    rules: &Rules,
    state: State,
    roll: Combo,
    rolls_left: u8,
) -> ArrayVec<Move, MAX_MOVES> {
    let mut moves: ArrayVec<_, _> =
        rules.allowed_boxes(state, roll).iter().map(Move::Score).collect();
    if rolls_left > 0 {
        moves.extend(roll.keeps().into_iter().map(Move::Keep));
    }
    moves
}
