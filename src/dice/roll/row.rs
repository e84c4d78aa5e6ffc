//! Dice as they lie on the table.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Combo, DiceError, Face, MAX_DICE};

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
