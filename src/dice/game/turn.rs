//! The turn: roll, keep some dice and roll again, then fill a box.
//!
//! Games, simulations and environments all play through [`Turn`], so they allow the same moves and
//! meet the same dice.

use arrayvec::ArrayVec;

use crate::base::Stream;
use crate::dice::roll::{Combo, MAX_DICE, Throw, Throws};
use crate::dice::rules::{BoxId, BoxSet, Entry, MAX_CATEGORIES, Refusal, Rules, State};

pub const MAX_MOVES: usize = MAX_CATEGORIES + (1 << MAX_DICE) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Keep these dice and roll the rest. Keeping none also opens a turn.
    Keep(Combo),
    Score(BoxId),
}

/// The seeded dice of one turn, which are the same whatever was played before it.
#[derive(Clone, Copy, Debug)]
pub struct Luck {
    /// The whole game's.
    pub stream: Stream,
    pub seat: u16,
    /// Counted from 0, through all seats.
    turn: u32,
}

impl Luck {
    /// For the player in `seat`, who has filled `boxes` boxes.
    #[inline]
    pub fn new(stream: Stream, boxes: usize, seat: usize, players: usize) -> Self {
        Self { stream, seat: seat as u16, turn: (boxes * players + seat) as u32 }
    }

    #[inline]
    pub fn throws(self) -> Throws {
        Throws::new(self.stream, self.turn)
    }
}

/// One moment of a turn: all that the rest of its player's game depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub state: State,
    /// Empty before the first roll.
    pub roll: Combo,
    /// Saved rolls included.
    pub rolls_left: u8,
}

/// How a turn ended: the last dice, the rolls not used, and the box.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub roll: Combo,
    pub rolls_left: u8,
    pub id: BoxId,
}

impl Turn {
    /// Before the first roll. A full card has no rolls.
    #[inline]
    pub fn open(rules: &Rules, state: State) -> Self {
        let rolls_left = if state.filled == rules.boxes() { 0 } else { rules.rolls_in_turn(state) };
        Self { state, roll: Combo::EMPTY, rolls_left }
    }

    /// The most rolls that any turn can have.
    pub fn most_rolls(rules: &Rules) -> u8 {
        rules.rolls() + rules.most_saved(rules.boxes().len() - 1)
    }

    #[inline]
    pub fn has_dice(self) -> bool {
        self.roll != Combo::EMPTY
    }

    /// The boxes that the dice may go in.
    #[inline]
    pub fn boxes(self, rules: &Rules) -> BoxSet {
        if self.has_dice() { rules.allowed_boxes(self.state, self.roll) } else { BoxSet::EMPTY }
    }

    /// The different keeps that are allowed.
    #[inline]
    pub fn keeps(self) -> &'static [Combo] {
        match self.rolls_left {
            0 => &[],
            _ if self.has_dice() => self.roll.keeps(),
            _ => &[Combo::EMPTY],
        }
    }

    /// Boxes in card order, then keeps.
    #[inline]
    pub fn legal_moves(self, rules: &Rules) -> ArrayVec<Move, MAX_MOVES> {
        let keeps = self.keeps().iter().copied().map(Move::Keep);
        self.boxes(rules).iter().map(Move::Score).chain(keeps).collect()
    }

    #[inline]
    fn rolls_made(self, rules: &Rules) -> u8 {
        rules.rolls_in_turn(self.state) - self.rolls_left
    }

    /// The chance in the next roll.
    #[inline]
    pub fn throw(self, rules: &Rules, luck: Luck) -> Throw {
        luck.throws().nth(self.rolls_made(rules))
    }

    /// After a legal keep and the roll that follows it.
    #[inline]
    pub fn rolled(self, rules: &Rules, keep: Combo, luck: Luck) -> Self {
        let roll = self.throw(rules, luck).complete(keep, rules.dice());
        Self { roll, rolls_left: self.rolls_left - 1, ..self }
    }

    /// With the dice of the `nth` roll of a turn from `state`, counted from 0.
    #[inline(always)]
    pub fn after_roll(rules: &Rules, state: State, nth: u8, roll: Combo) -> Self {
        Self { state, roll, rolls_left: rules.rolls_in_turn(state) - 1 - nth }
    }

    /// What the dice that show would write in a box.
    #[inline]
    pub fn entry(self, rules: &Rules, id: BoxId) -> Result<Entry, Refusal> {
        rules.score(self.state, self.roll, self.rolls_left, id)
    }

    #[inline]
    pub fn finish(self, id: BoxId) -> Finish {
        Finish { roll: self.roll, rolls_left: self.rolls_left, id }
    }

    /// Plays a whole turn from `state`, with a legal move from `choose` for each roll.
    #[inline]
    pub fn play(
        rules: &Rules,
        state: State,
        luck: Luck,
        mut choose: impl FnMut(Self) -> Move,
    ) -> Finish {
        let (mut turn, mut chosen) = (Self::open(rules, state), Move::Keep(Combo::EMPTY));
        loop {
            match chosen {
                Move::Keep(keep) => turn = turn.rolled(rules, keep, luck),
                Move::Score(id) => return turn.finish(id),
            }
            chosen = choose(turn);
        }
    }
}

impl Finish {
    /// A stand-in until a turn has been played.
    pub const NONE: Self = Self { roll: Combo::EMPTY, rolls_left: 0, id: BoxId::from_index(0) };

    /// What a legal turn from `state` writes.
    #[inline(always)]
    pub fn entry(self, rules: &Rules, state: State) -> Entry {
        rules.score(state, self.roll, self.rolls_left, self.id).expect("the turn was legal")
    }
}
