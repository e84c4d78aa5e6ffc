//! Turns whose dice were not seen: a claim stands if some roll would have given it.

use serde::{Deserialize, Serialize};

use super::{Card, CardError, GameError, MoveError, Position};
use crate::dice::roll::Combo;
use crate::dice::rules::{Bonus, BoxId, Entry, Points, Rules};

/// What a player says that a turn put in a box.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub id: BoxId,
    /// By default the box's fixed price.
    pub points: Option<Points>,
    /// By default none, unless the points prove it.
    pub extra_bonus: Option<Points>,
}

/// When a player stopped rolling, in a turn that was not seen to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// After the turn's own rolls, and before any saved one.
    #[default]
    Usual,
    FirstRoll,
    /// With this many rolls saved for later turns.
    Saving(usize),
}

/// One way in which a turn can have filled a box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub entry: Entry,
    pub rolls_left: u8,
}

/// The different ways to fill a box, by rising points and then from the plainest.
#[derive(Clone)]
pub(super) struct Ways {
    pub all: Vec<Way>,
    /// Whether the dice are known, so that there is only one.
    seen: bool,
}

impl Ways {
    /// With the `seen` roll, or else any, and one of these numbers of rolls left, likeliest first.
    pub fn new(
        rules: &Rules,
        card: &Card,
        id: BoxId,
        seen: Option<Combo>,
        rolls_left: &[u8],
    ) -> Result<Self, MoveError> {
        let rolls = if seen.is_some() { seen.as_slice() } else { rules.telling_rolls(id) };
        let (mut ways, mut refusal) = (Vec::with_capacity(rolls.len() * rolls_left.len()), None);
        for &rolls_left in rolls_left {
            for &roll in rolls {
                match rules.score(card.state(), roll, rolls_left, id) {
                    Ok(entry) => ways.push(Way { entry, rolls_left }),
                    Err(reason) => refusal = Some(reason),
                }
            }
        }
        let gist = |way: &Way| (way.entry.points, way.entry.wins, way.entry.bonuses[Bonus::Extra]);
        ways.sort_by_key(gist);
        ways.dedup_by_key(|way| gist(way));
        match refusal {
            Some(reason) if ways.is_empty() => Err(MoveError::refused(rules, card, id, reason)),
            _ => Ok(Self { all: ways, seen: seen.is_some() }),
        }
    }

    pub fn possible_points(&self) -> Vec<Points> {
        let mut points: Vec<_> = self.all.iter().map(|way| way.entry.points).collect();
        points.dedup();
        points
    }

    /// Those that give `points`. By default these are what seen dice score, or else the fixed
    /// price with `rolls_left` rolls left.
    pub fn giving(
        mut self,
        name: &str,
        points: Option<Points>,
        rolls_left: u8,
    ) -> Result<Self, CardError> {
        let possible = self.possible_points();
        let usual = self.all.iter().filter(|way| way.rolls_left == rolls_left);
        let seen = self.seen.then(|| possible[0]);
        let Some(points) =
            points.or(seen).or_else(|| fixed_price(usual.map(|way| way.entry.points)))
        else {
            return Err(CardError::NoPrice { name: name.into(), possible });
        };
        self.all.retain(|way| way.entry.points == points);
        if self.all.is_empty() {
            return Err(CardError::Impossible { name: name.into(), points, possible });
        }
        Ok(self)
    }

    /// The plainest way that bears out a claim.
    pub fn settle(self, rules: &Rules, claim: Claim, rolls_left: u8) -> Result<Way, CardError> {
        let name = rules.name_of(claim.id);
        let ways = self.giving(name, claim.points, rolls_left)?.all;
        let Some(found) = claim.extra_bonus else { return Ok(ways[0]) };
        let bonus = |way: &Way| way.entry.bonuses[Bonus::Extra];
        ways.iter().copied().find(|way| bonus(way) == found).ok_or_else(|| {
            let plain = ways.iter().filter(|way| way.entry.wins == ways[0].entry.wins);
            let what = format!("{} in {name}", ways[0].entry.points);
            CardError::ExtraBonus { what, found, possible: plain.map(bonus).collect() }
        })
    }
}

/// The one number above 0 among a box's possible points, if there is only one.
pub(super) fn fixed_price(possible: impl Iterator<Item = Points>) -> Option<Points> {
    let mut prices = possible.filter(|&points| points > 0);
    prices.next().filter(|&price| prices.all(|other| other == price))
}

impl Position {
    /// The rolls that are left at `stop`, after one more roll at least.
    pub(super) fn rolls_left_at(&self, rules: &Rules, stop: Stop) -> Result<u8, GameError> {
        self.check_keep(Combo::EMPTY)?;
        let left = self.rolls_left() - 1;
        let most = if rules.saves_rolls() { left } else { 0 };
        match (stop, self.dice()) {
            (Stop::Usual, _) => Ok(left.min(self.card().state().saved_rolls)),
            (Stop::FirstRoll, None) => Ok(left),
            (Stop::FirstRoll, Some(&dice)) => Err(MoveError::PastFirstRoll(dice).into()),
            (Stop::Saving(found), _) if found <= most.into() => Ok(found as u8),
            (Stop::Saving(found), _) => Err(CardError::SavedRolls { most, found }.into()),
        }
    }

    /// How the rest of this turn can fill a box, and the rolls that it is taken to leave.
    fn ways(&self, rules: &Rules, id: BoxId, stop: Stop) -> Result<(Ways, u8), GameError> {
        if self.rolls_left() == 0 {
            return Ok((
                Ways::new(rules, self.card(), id, Some(self.showing()?.combo()), &[0])?,
                0,
            ));
        }
        let mut left = vec![self.rolls_left_at(rules, stop)?];
        // Points that only a first roll gives speak for themselves.
        if stop == Stop::Usual {
            left.extend(self.rolls_left_at(rules, Stop::FirstRoll));
        }
        Ok((Ways::new(rules, self.card(), id, None, &left)?, left[0]))
    }

    /// The way in which the rest of this turn bears out a claim.
    pub(super) fn settle(&self, rules: &Rules, claim: Claim, stop: Stop) -> Result<Way, GameError> {
        let (mut ways, rolls_left) = self.ways(rules, claim.id, stop)?;
        // A roll that is said to be the first wins if it can, though a joker may give as much.
        if stop != Stop::Usual {
            ways.all.sort_by_key(|way| (way.entry.points, !way.entry.wins));
        }
        Ok(ways.settle(rules, claim, rolls_left)?)
    }

    /// What writing `points`, or the fixed price, in a box can stand for, plainest first.
    pub fn ways_to_write(
        &self,
        rules: &Rules,
        id: BoxId,
        points: Option<Points>,
    ) -> Result<Vec<Entry>, GameError> {
        let (ways, rolls_left) = self.ways(rules, id, Stop::Usual)?;
        let ways = ways.giving(rules.name_of(id), points, rolls_left)?.all;
        Ok(ways.into_iter().map(|way| way.entry).collect())
    }
}
