//! One player's scorecard.

use thiserror::Error;

use crate::dice::rules::{BoxId, Entry, MAX_CATEGORIES, Points, Rules, State};

#[derive(Debug, Error, PartialEq, Eq)]
pub enum CardError {
    #[error("no roll scores {points} in {name}; it can hold {}", list(possible))]
    Impossible { name: String, points: Points, possible: Vec<Points> },
    #[error("the card gives {0} twice")]
    Repeated(String),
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
    upper_bonus: Points,
    extra_bonus: Points,
    total: Points,
}

impl Card {
    /// A card typed in by a user, with each box holding something that a game could put there.
    pub fn new(
        rules: &Rules,
        boxes: impl IntoIterator<Item = (BoxId, Points)>,
        extra_bonus: Points,
    ) -> Result<Self, CardError> {
        let mut card = Self::default();
        let mut repeats = 0;
        for (id, points) in boxes {
            let name = || rules.name_of(id).to_owned();
            if card.get(id).is_some() {
                return Err(CardError::Repeated(name()));
            }
            let possible = rules.possible_points(id);
            if !possible.contains(&points) {
                return Err(CardError::Impossible {
                    name: name(),
                    points,
                    possible: possible.to_vec(),
                });
            }
            if extra_bonus > 0 && rules.possible_repeat_points(id).any(|p| p == points) {
                repeats += 1;
            }
            card.record(id, &rules.write(card.state, id, points));
        }
        let each = rules.repeat_bonus(card.state);
        let possible = (0..=if each > 0 { repeats } else { 0 }).map(|count| count * each);
        if !possible.clone().any(|points| points == extra_bonus) {
            return Err(CardError::ExtraBonus { found: extra_bonus, possible: possible.collect() });
        }
        Ok(Self { extra_bonus, total: card.total + extra_bonus, ..card })
    }

    /// Writes an entry from [`Rules::score`].
    #[inline]
    pub fn record(&mut self, id: BoxId, entry: &Entry) {
        self.boxes[id.index()] = entry.points as u16;
        self.state = entry.next;
        self.upper_bonus += entry.upper_bonus;
        self.extra_bonus += entry.extra_bonus;
        self.total += entry.gain();
    }

    /// Whether more turns could have made this card from `earlier`.
    pub fn follows(&self, rules: &Rules, earlier: &Self) -> bool {
        let turns = (self.state.filled - earlier.state.filled).len() as Points;
        let arming_turns = Points::from(self.state.armed && !earlier.state.armed);
        let most_extra = rules.repeat_bonus(self.state) * turns.saturating_sub(arming_turns);
        earlier.state.filled.iter().all(|id| self.get(id) == earlier.get(id))
            && (earlier.extra_bonus..=earlier.extra_bonus + most_extra).contains(&self.extra_bonus)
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

    pub fn upper_bonus(&self) -> Points {
        self.upper_bonus
    }

    pub fn extra_bonus(&self) -> Points {
        self.extra_bonus
    }

    /// All boxes and bonuses so far.
    #[inline]
    pub fn total(&self) -> Points {
        self.total
    }
}
