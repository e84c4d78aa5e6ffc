//! Seeded throws of the dice.

use std::sync::OnceLock;

use super::{Combo, Dice, Face, MAX_DICE, MAX_ROLLS, Places};
use crate::base::Stream;

/// The chance in all the rolls of one turn.
///
/// Each roll of each turn has its own word, whatever was played before. So undo needs no
/// generator state, and two policies that play the same game meet the same luck.
#[derive(Clone, Copy, Debug, Default)]
pub struct Throws(Stream);

impl Throws {
    /// Those of turn number `turn`, counted from 0 through the whole game.
    #[inline]
    pub fn new(game: Stream, turn: u32) -> Self {
        Self(game.skip(u64::from(turn) * u64::from(MAX_ROLLS)))
    }

    /// Counted from 0.
    #[inline]
    pub fn nth(self, roll: u8) -> Throw {
        // Saved rolls can make a turn longer than its ten words. It goes on far down the stream.
        let (lap, roll) = (u64::from(roll / MAX_ROLLS), u64::from(roll % MAX_ROLLS));
        Throw(self.0.word((lap << 32) + roll))
    }
}

/// The chance in one roll: a random word, read as a fraction whose base-6 digits are the faces.
///
/// No run of six faces is off its fair probability by more than one part in 2^48.
#[derive(Clone, Copy, Debug, Default)]
pub struct Throw(u64);

impl Throw {
    #[inline]
    fn next_face(&mut self) -> Face {
        let product = u128::from(self.0) * 6;
        self.0 = product as u64;
        Face::ALL[(product >> 64) as usize]
    }

    /// A row of `count` dice in which the `kept` places of `dice` stay and the others are thrown.
    #[inline]
    pub fn onto(mut self, dice: &Dice, kept: Places, count: usize) -> Dice {
        (0..count)
            .map(|place| if kept.contains(place) { dice[place] } else { self.next_face() })
            .collect()
    }

    /// The same dice as [`Throw::onto`] gives, for callers that don't need their order.
    #[inline]
    pub fn complete(self, keep: Combo, count: usize) -> Combo {
        Completions::of(count).roll(self, keep)
    }
}

/// For each keep, the roll after each way that the other dice can fall, in the order of their
/// base-6 digits.
pub struct Completions([Box<[Combo]>; Combo::COUNT]);

impl Completions {
    #[inline]
    pub fn of(dice: usize) -> &'static Self {
        static BY_DICE: [OnceLock<Box<Completions>>; MAX_DICE] = [const { OnceLock::new() }; _];
        BY_DICE[dice - 1].get_or_init(|| Box::new(Self::new(dice)))
    }

    fn new(dice: usize) -> Self {
        let mut rolls: [Box<[Combo]>; _] = std::array::from_fn(|_| Box::default());
        for keep in (0..=dice).flat_map(Combo::of_size).rev() {
            rolls[keep.index()] = match keep.size() == dice {
                true => [keep].into(),
                false => Face::ALL.map(|face| &*rolls[keep.plus([face]).index()]).concat().into(),
            };
        }
        Self(rolls)
    }

    #[inline(always)]
    pub fn roll(&self, throw: Throw, keep: Combo) -> Combo {
        let rolls = &self.0[keep.index()];
        rolls[((u128::from(throw.0) * rolls.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Seed;

    #[test]
    fn ordered_and_unordered_throws_agree() {
        let stream = Seed(3).stream(0);
        for turn in 0..640 {
            let first = Throws::new(stream, turn).nth(0).onto(&Dice::NONE, Places::NONE, 6);
            let kept = Places::new((0..6).filter(|place| turn >> place & 1 == 1), 6).unwrap();
            let throw = Throws::new(stream, turn).nth(1);
            assert_eq!(throw.onto(&first, kept, 6).combo(), throw.complete(first.at(kept), 6));
        }
    }

    #[test]
    fn combinations_come_up_as_often_as_they_should() {
        let throws = 777_600;
        let mut seen = [0.0; Combo::COUNT];
        for game in 0..throws {
            seen[Throws::new(Seed(0).stream(game), 0).nth(0).complete(Combo::EMPTY, 5).index()] +=
                1.0;
        }
        let chi_squared: f64 = Combo::of_size(5)
            .map(|roll| {
                let expected = f64::from(roll.orderings()) * throws as f64 / 7776.0;
                (seen[roll.index()] - expected).powi(2) / expected
            })
            .sum();
        // With 251 degrees of freedom, the mean is 251 and the standard deviation 22.
        assert!((160.0..340.0).contains(&chi_squared), "{chi_squared}");
    }
}
