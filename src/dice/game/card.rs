//! One player's scorecard.

use thiserror::Error;

use crate::dice::rules::{Bonus, Bonuses, BoxId, Entry, MAX_CATEGORIES, Points, Rules, State};

#[derive(Debug, Error, PartialEq, Eq)]
pub enum CardError {
    #[error("no roll scores {points} in {name}; it can hold {}", list(possible))]
    Impossible { name: String, points: Points, possible: Vec<Points> },
    #[error("the card gives {0} twice")]
    Repeated(String),
    #[error("{name} cannot hold {points} yet, given the rest of the card")]
    TooEarly { name: String, points: Points },
    #[error("this card can have an extra bonus of {}, not {found}", list(possible))]
    ExtraBonus { found: Points, possible: Vec<Points> },
}

/// Rising numbers in words, like `0 or 5 to 30`.
fn list(points: &[Points]) -> String {
    let run = |run: &[Points]| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(Points::to_string).collect(),
    };
    match &points.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect::<Vec<_>>()[..] {
        [rest @ .., last] if rest.len() > 12 => format!("{} ... {last}", rest[..3].join(", ")),
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        only => only.concat(),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Card {
    boxes: [u16; MAX_CATEGORIES],
    state: State,
    bonuses: Bonuses,
    total: Points,
}

impl Card {
    /// A card typed in by a user, with each box holding something that a game could put there.
    pub fn new(
        rules: &Rules,
        boxes: impl IntoIterator<Item = (BoxId, Points)>,
        extra_bonus: Points,
    ) -> Result<Self, CardError> {
        let mut unwritten: Vec<(BoxId, Points)> = Vec::new();
        for (id, points) in boxes {
            let (name, possible) = (|| rules.name_of(id).to_owned(), rules.possible_points(id));
            if unwritten.iter().any(|&(other, _)| other == id) {
                return Err(CardError::Repeated(name()));
            } else if !possible.contains(&points) {
                return Err(CardError::Impossible { name: name(), points, possible });
            }
            unwritten.push((id, points));
        }
        // Writing a box never bars another, so any order that the rules allow will do.
        let mut card = Self::default();
        while let Some(&(stuck, points)) = unwritten.first() {
            let next =
                unwritten.iter().position(|&(id, points)| rules.can_write(card.state, id, points));
            let too_early = || CardError::TooEarly { name: rules.name_of(stuck).into(), points };
            let (id, points) = unwritten.remove(next.ok_or_else(too_early)?);
            card.record(id, &rules.write(card.state, id, points));
        }
        let boxes = card.state.filled.iter().map(|id| (id, card.boxes[id.index()].into()));
        let possible = rules.possible_roll_bonuses(card.state, boxes);
        if !possible.clone().any(|points| points == extra_bonus) {
            return Err(CardError::ExtraBonus { found: extra_bonus, possible: possible.collect() });
        }
        card.bonuses[Bonus::Extra] = extra_bonus;
        Ok(Self { total: card.total + extra_bonus, ..card })
    }

    /// Writes an entry from [`Rules::score`].
    #[inline]
    pub fn record(&mut self, id: BoxId, entry: &Entry) {
        self.boxes[id.index()] = entry.points as u16;
        self.state = entry.next;
        self.bonuses += entry.bonuses;
        self.total += entry.gain();
    }

    /// Whether more turns could have made this card from `earlier`.
    pub fn follows(&self, rules: &Rules, earlier: &Self) -> bool {
        let most = rules.most_bonuses(earlier.state, self.state);
        let could_grow = |bonus| {
            self.bonuses[bonus]
                .checked_sub(earlier.bonuses[bonus])
                .is_some_and(|more| more <= most[bonus])
        };
        earlier.state.filled.iter().all(|id| self.get(id) == earlier.get(id))
            && Bonus::ALL.into_iter().all(could_grow)
    }

    /// The points in a box, unless it is open.
    #[inline]
    pub fn get(&self, id: BoxId) -> Option<Points> {
        self.state.filled.contains(id).then(|| self.boxes[id.index()].into())
    }

    #[inline]
    pub fn state(&self) -> State {
        self.state
    }

    #[inline]
    pub fn is_full(&self, rules: &Rules) -> bool {
        self.state.filled == rules.boxes()
    }

    #[inline]
    pub fn bonuses(&self) -> Bonuses {
        self.bonuses
    }

    /// All boxes and bonuses so far.
    #[inline]
    pub fn total(&self) -> Points {
        self.total
    }
}
