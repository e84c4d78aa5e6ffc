//! One player's scorecard.

use arrayvec::ArrayVec;

use super::CardError;
use crate::dice::rules::{Bonus, Bonuses, BoxId, Entry, MAX_CATEGORIES, Points, Rules, State};

/// All of a card that bears on who will win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standing {
    pub state: State,
    pub total: Points,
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
        let mut unwritten = ArrayVec::<(BoxId, Points), MAX_CATEGORIES>::new();
        for (id, points) in boxes {
            let name = || rules.name_of(id).to_owned();
            if unwritten.iter().any(|&(other, _)| other == id) {
                return Err(CardError::Repeated(name()));
            } else if rules.possible_marks(id).iter().all(|mark| mark.points != points) {
                let possible = rules.possible_points(id);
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
        let possible = || rules.possible_roll_bonuses(card.state, card.boxes());
        if extra_bonus > 0 && possible().all(|bonus| bonus != extra_bonus) {
            let (what, possible) = ("this card".into(), possible().collect());
            return Err(CardError::ExtraBonus { what, found: extra_bonus, possible });
        }
        card.bonuses[Bonus::Extra] = extra_bonus;
        Ok(Self { total: card.total + extra_bonus, ..card })
    }

    /// The same card with so many rolls saved, if its turns can have left them.
    #[inline]
    pub fn with_saved_rolls(mut self, rules: &Rules, found: usize) -> Result<Self, CardError> {
        let most = if self.is_full(rules) { 0 } else { rules.most_saved(self.state.filled.len()) };
        let saved = u8::try_from(found).ok().filter(|&saved| saved <= most);
        self.state.saved_rolls = saved.ok_or(CardError::SavedRolls { most, found })?;
        Ok(self)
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

    /// The filled boxes in card order, with their points.
    pub fn boxes(&self) -> impl Iterator<Item = (BoxId, Points)> {
        self.state.filled.iter().map(|id| (id, self.boxes[id.index()].into()))
    }

    #[inline]
    pub fn standing(&self) -> Standing {
        Standing { state: self.state, total: self.total }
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
