//! Dice as they lie on the table, and throwing them.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Combo, DiceError, Face, MAX_DICE, MAX_ROLLS};
use crate::base::Stream;

/// Up to six dice in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Face>", into = "Vec<Face>")]
pub struct Dice {
    faces: [Face; MAX_DICE],
    len: u8,
}

impl Dice {
    pub const NONE: Self = Self { faces: [Face::ALL[0]; MAX_DICE], len: 0 };

    #[inline]
    pub fn push(&mut self, face: Face) -> Result<(), DiceError> {
        *self.faces.get_mut(usize::from(self.len)).ok_or(DiceError::TooMany(MAX_DICE + 1))? = face;
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub fn combo(&self) -> Combo {
        Combo::of(self.iter().copied())
    }

    #[inline]
    pub fn at(&self, places: Places) -> Combo {
        Combo::of(places.iter().map(|place| self[place]))
    }

    /// The leftmost places that show `keep`, if these dice hold it.
    #[inline]
    pub fn places_of(&self, keep: Combo) -> Option<Places> {
        let mut wanted = keep.counts();
        let mut places = 0;
        for (place, face) in self.iter().enumerate() {
            let take = u8::from(wanted[face.index()] > 0);
            wanted[face.index()] -= take;
            places |= take << place;
        }
        (wanted == [0; 6]).then_some(Places(places))
    }
}

impl Deref for Dice {
    type Target = [Face];

    #[inline]
    fn deref(&self) -> &[Face] {
        &self.faces[..self.len.into()]
    }
}

/// Takes the first six faces.
impl FromIterator<Face> for Dice {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        let mut dice = Self::NONE;
        for (slot, face) in dice.faces.iter_mut().zip(faces) {
            *slot = face;
            dice.len += 1;
        }
        dice
    }
}

impl TryFrom<Vec<Face>> for Dice {
    type Error = DiceError;

    fn try_from(faces: Vec<Face>) -> Result<Self, DiceError> {
        if faces.len() > MAX_DICE {
            Err(DiceError::TooMany(faces.len()))
        } else {
            Ok(Self::from_iter(faces))
        }
    }
}

impl From<Dice> for Vec<Face> {
    fn from(dice: Dice) -> Self {
        dice.to_vec()
    }
}

/// Written like `1-1-6-6-6`.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Face::to_string).collect::<Vec<_>>().join("-"))
    }
}

/// A set of positions in a row of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Places(u8);

impl Places {
    pub const NONE: Self = Self(0);

    /// The given positions, counted from 0, in a row of `dice` dice.
    pub fn new(places: impl IntoIterator<Item = usize>, dice: usize) -> Result<Self, DiceError> {
        places.into_iter().try_fold(Self::NONE, |set, place| {
            if place >= dice {
                Err(DiceError::Place { place, dice })
            } else if set.contains(place) {
                Err(DiceError::RepeatedPlace(place))
            } else {
                Ok(Self(set.0 | 1 << place))
            }
        })
    }

    #[inline]
    pub fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_DICE).filter(move |&place| self.contains(place))
    }
}

/// The chance in one roll: a random word, read as a fraction whose base-6 digits are the faces.
///
/// Each roll of each turn has its own word, whatever was played before. So undo needs no
/// generator state, and two policies that play the same game meet the same luck. No run of six
/// faces is off its fair probability by more than one part in 2^48.
#[derive(Clone, Copy, Debug)]
pub struct Throw(u64);

impl Throw {
    /// Roll number `roll` of turn number `turn`, both counted from 0 through the whole game.
    #[inline]
    pub fn new(stream: Stream, turn: usize, roll: u8) -> Self {
        // Saved rolls can make a turn longer than its ten words. It goes on far down the stream.
        let (lap, roll) = (u64::from(roll / MAX_ROLLS), u64::from(roll % MAX_ROLLS));
        Self(stream.word((lap << 32) + turn as u64 * u64::from(MAX_ROLLS) + roll))
    }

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
        let thrown = count - keep.size();
        let first = u128::from(self.0) * 216;
        let second = u128::from(first as u64) * 216;
        let code = |dice: usize, faces: u128| THREE_FACES[dice][(faces >> 64) as usize];
        let early = thrown.min(3);
        Combo::from_code(keep.code() + code(early, first) + code(thrown - early, second))
    }
}

/// For up to three dice, and three faces as base-6 digits: the code of that many of the faces.
static THREE_FACES: [[u32; 216]; 4] = {
    let (mut codes, mut digits) = ([[0; 216]; 4], 0);
    while digits < 216 {
        codes[1][digits] = Combo::face_code(Face::ALL[digits / 36]);
        codes[2][digits] = codes[1][digits] + Combo::face_code(Face::ALL[digits / 6 % 6]);
        codes[3][digits] = codes[2][digits] + Combo::face_code(Face::ALL[digits % 6]);
        digits += 1;
    }
    codes
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Seed;

    #[test]
    fn ordered_and_unordered_throws_agree() {
        let stream = Seed(3).stream(0);
        for turn in 0..640 {
            let first = Throw::new(stream, turn, 0).onto(&Dice::NONE, Places::NONE, 6);
            let kept = Places(turn as u8 % 64);
            let throw = Throw::new(stream, turn, 1);
            assert_eq!(throw.onto(&first, kept, 6).combo(), throw.complete(first.at(kept), 6));
        }
    }

    #[test]
    fn combinations_come_up_as_often_as_they_should() {
        let throws = 777_600;
        let mut seen = [0.0; Combo::COUNT];
        for game in 0..throws {
            seen[Throw::new(Seed(0).stream(game), 0, 0).complete(Combo::EMPTY, 5).index()] += 1.0;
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
