//! Corrections: one of a player's turns is changed, and the later ones are scored again.

use super::claim::{Way, Ways, fixed_price};
use super::{Card, CardError, Claim, Correction, GameError, MoveError};
use crate::dice::roll::Combo;
use crate::dice::rules::{Bonus, BoxId, Points, Rules};

/// What is known of one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    id: BoxId,
    points: Points,
    extra_bonus: Points,
    seen: Option<Combo>,
    rolls_left: u8,
    wins: bool,
}

impl Line {
    #[inline]
    pub fn new(id: BoxId, Way { entry, rolls_left }: Way, seen: Option<Combo>) -> Self {
        let (points, extra_bonus, wins) = (entry.points, entry.bonuses[Bonus::Extra], entry.wins);
        Self { id, points, extra_bonus, seen, rolls_left, wins }
    }

    /// This turn on `card`. A correction before it may add to what it earned, but takes nothing.
    fn again(self, rules: &Rules, card: &Card) -> Result<Way, MoveError> {
        let stands = |Way { entry, .. }: &Way| {
            (entry.points == self.points || (self.seen.is_some() && entry.points > self.points))
                && entry.bonuses[Bonus::Extra] >= self.extra_bonus
        };
        let ways = Ways::new(rules, card, self.id, self.seen, &[self.rolls_left]);
        ways.ok().and_then(|ways| ways.all.into_iter().find(stands)).ok_or_else(|| {
            let bonus = match self.extra_bonus {
                0 => String::new(),
                points => format!(", with its extra bonus of {points},"),
            };
            let name = rules.name_of(self.id);
            MoveError::BreaksLaterTurn(format!("{} in {name}{bonus}", self.points))
        })
    }

    /// This turn on `card`, as `claim` has it. Its dice are forgotten unless they bear that out.
    fn amended(self, rules: &Rules, card: &Card, claim: Claim) -> Result<(Self, Way), GameError> {
        let is_move = claim.id != self.id;
        if self.seen.is_some() && (is_move || claim.points.is_some()) {
            let ways = Ways::new(rules, card, claim.id, self.seen, &[self.rolls_left]);
            let settled = ways.map(|ways| ways.settle(rules, claim, self.rolls_left));
            match settled {
                Ok(Ok(way)) => return Ok((Self::new(claim.id, way, self.seen), way)),
                Err(refusal) if claim.points.is_none() => return Err(refusal.into()),
                _ => {}
            }
        }
        // Later turns have spent the rolls that this one saved.
        let left = if rules.saves_rolls() { [self.rolls_left; 2] } else { [0, rules.rolls() - 1] };
        let ways = Ways::new(rules, card, claim.id, None, &left)?;
        let points = carried(rules, claim, self.id, self.points, ways.possible_points())?;
        let claim_with = |extra_bonus| Claim { points, extra_bonus, ..claim };
        let kept = claim.extra_bonus.or((self.extra_bonus > 0).then_some(self.extra_bonus));
        let way = match ways.clone().settle(rules, claim_with(kept), left[0]) {
            Err(CardError::ExtraBonus { what, found, .. }) if claim.extra_bonus.is_none() => {
                if self.claimed_bonus(rules, card) {
                    return Err(MoveError::LosesBonus { what, found }.into());
                }
                ways.settle(rules, claim_with(None), left[0])
            }
            settled => settled,
        }?;
        // The same points lead to the same line, whether they were given or carried over.
        match (self.seen, claim.points) {
            (Some(_), None) => {
                self.amended(rules, card, Claim { points: Some(way.entry.points), ..claim })
            }
            _ => Ok((Self::new(claim.id, way, None), way)),
        }
    }

    /// Whether its extra bonus stands on the player's word, and not on its dice or its points.
    fn claimed_bonus(self, rules: &Rules, card: &Card) -> bool {
        let plain = Claim { id: self.id, points: Some(self.points), extra_bonus: Some(0) };
        let ways = Ways::new(rules, card, self.id, self.seen, &[self.rolls_left]);
        ways.is_ok_and(|ways| ways.settle(rules, plain, self.rolls_left).is_ok())
    }
}

/// The points of a claim, or none for the fixed price. One that changes only the box or the bonus
/// keeps the `old` ones if it can, and only a fixed price turns into another by itself.
fn carried(
    rules: &Rules,
    claim: Claim,
    from: BoxId,
    old: Points,
    possible: Vec<Points>,
) -> Result<Option<Points>, CardError> {
    if claim.points.is_some() || (claim.id == from && claim.extra_bonus.is_none()) {
        Ok(claim.points)
    } else if possible.contains(&old) {
        Ok(Some(old))
    } else if fixed_price(rules.possible_points(from).into_iter()) == Some(old) {
        Ok(None)
    } else {
        Err(CardError::NoPrice { name: rules.name_of(claim.id).into(), possible })
    }
}

/// The card that a player started with, and their turns since.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    pub start: Card,
    pub lines: Vec<Line>,
}

impl Ledger {
    /// The turns that win a game of several players outright.
    pub fn wins(&self) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(|&turn| self.lines[turn].wins)
    }

    /// This ledger with some filled boxes as their claims have them, and the first one's correction.
    pub fn corrected(
        &self,
        rules: &Rules,
        changes: &[(BoxId, Claim)],
    ) -> Result<(Self, Correction), GameError> {
        let (from, Claim { id: to, .. }) = changes[0];
        let start = self.amended_start(rules, changes)?;
        let (mut card, mut extra_bonus) = (start, start.bonuses()[Bonus::Extra]);
        let mut lines = self.lines.clone();
        for line in &mut lines {
            let old = line.id;
            let way;
            if let Some(claim) = claim_for(changes, old) {
                (*line, way) = line.amended(rules, &card, claim)?;
                extra_bonus = if old == from { line.extra_bonus } else { extra_bonus };
            } else {
                way = line.again(rules, &card)?;
                line.wins = way.entry.wins;
            }
            card.record(line.id, &way.entry);
        }
        let points = card.get(to).unwrap_or(0);
        Ok((Self { start, lines }, Correction { from, to, points, extra_bonus, card }))
    }

    fn amended_start(&self, rules: &Rules, changes: &[(BoxId, Claim)]) -> Result<Card, CardError> {
        let mut extra_bonus = self.start.bonuses()[Bonus::Extra];
        let mut boxes: Vec<_> = self.start.boxes().collect();
        if boxes.iter().all(|&(id, _)| claim_for(changes, id).is_none()) {
            return Ok(self.start);
        }
        for (id, points) in &mut boxes {
            let Some(claim) = claim_for(changes, *id) else { continue };
            let possible = rules.possible_points(claim.id);
            let new = carried(rules, claim, *id, *points, possible.clone())?;
            let Some(new) = new.or_else(|| fixed_price(possible.iter().copied())) else {
                return Err(CardError::NoPrice { name: rules.name_of(claim.id).into(), possible });
            };
            (*id, *points, extra_bonus) = (claim.id, new, claim.extra_bonus.unwrap_or(extra_bonus));
        }
        let card = Card::new(rules, boxes, extra_bonus)?;
        card.with_saved_rolls(rules, self.start.state().saved_rolls.into())
    }
}

fn claim_for(changes: &[(BoxId, Claim)], id: BoxId) -> Option<Claim> {
    changes.iter().find(|change| change.0 == id).map(|change| change.1)
}
