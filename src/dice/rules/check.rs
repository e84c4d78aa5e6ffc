//! What makes rules valid.

use std::iter;

use rustc_hash::FxHashMap;

use super::score::Row;
use super::{
    BoxId, Category, Fault, FirstRoll, MAX_CATEGORIES, MAX_POINTS, Points, Rules, RulesError,
    RulesSpec, Scoring,
};
use crate::base::names;
use crate::dice::roll::{Combo, Face, MAX_DICE, MAX_ROLLS};

const MAX_DESCRIPTION_LENGTH: usize = 1000;
// Each of these multiplies the number of states.
const MAX_UPPER_BOXES: usize = 10;
pub(super) const MAX_UPPER_TOTAL: usize = 2000;
const MAX_REQUIREMENTS: usize = 4;
pub(super) const MAX_TIERS: usize = 10;

pub(super) fn within(
    what: impl ToString,
    found: usize,
    low: usize,
    high: usize,
) -> Result<(), Fault> {
    if (low..=high).contains(&found) {
        Ok(())
    } else {
        Err(Fault::Range { what: what.to_string(), low, high, found })
    }
}

fn points_within(what: impl ToString, found: Points, low: usize) -> Result<(), Fault> {
    within(what, found as usize, low, MAX_POINTS as usize)
}

impl RulesSpec {
    pub(super) fn checked_dice(dice: usize) -> Result<usize, Fault> {
        within("the number of dice", dice, 1, MAX_DICE).map(|()| dice)
    }

    /// Checks each option and each box on its own, and trims the names.
    pub(super) fn check_parts(&mut self) -> Result<(), RulesError> {
        let of = |key| move |fault: Fault| fault.in_option(key);
        self.name =
            names::checked("set of rules", &self.name).map_err(Fault::from).map_err(of("name"))?;
        Self::checked_dice(self.dice).map_err(of("dice"))?;
        within("the number of rolls", self.rolls, 1, MAX_ROLLS.into()).map_err(of("rolls"))?;
        within("the number of categories", self.categories.len(), 1, MAX_CATEGORIES)
            .map_err(of("categories"))?;
        points_within("the extra bonus", self.extra_bonus, 0).map_err(of("extra_bonus"))?;
        self.check_tiers().map_err(of("upper_bonus"))?;

        let (mut names, mut faces) = (FxHashMap::default(), [None; 6]);
        for (place, category) in self.categories.iter_mut().enumerate() {
            category.check(place, self.dice)?;
            let name = &category.name;
            if let Some(twin) = names.insert(names::fold(name), name) {
                return Err(Fault::SameName(twin.clone(), name.clone()).in_box(place, "name"));
            }
            if let Scoring::Upper(face) = category.scoring
                && let Some(twin) = faces[face.index()].replace(name)
            {
                return Err(Fault::SameFace(twin.clone(), name.clone()).in_box(place, "face"));
            }
        }
        Ok(())
    }

    fn check_tiers(&self) -> Result<(), Fault> {
        let tiers = &self.upper_bonus;
        within("the number of tiers of the upper bonus", tiers.len(), 0, MAX_TIERS)?;
        for tier in tiers {
            points_within("the threshold of the upper bonus", tier.threshold, 1)?;
            points_within("the upper bonus", tier.points, 0)?;
        }
        let rising = tiers.is_sorted_by(|a, b| a.threshold < b.threshold && a.points <= b.points);
        if rising { Ok(()) } else { Err(Fault::Tiers) }
    }

    /// Each roll's points by box, and the most that each box can hold, as a joker or not. A box
    /// that scores as the one in its place in `like` is copied from there.
    pub(super) fn tabulate(&self, like: Option<&Rules>) -> Result<(Vec<Row>, Row), RulesError> {
        let rolls = Combo::of_size(self.dice);
        let like = like.filter(|like| like.dice() == self.dice);
        let blank = || vec![Row::default(); rolls.len()];
        let (mut table, mut most) =
            (like.map_or_else(blank, |like| like.points.clone()), Row::default());
        let known = like.map_or(&[][..], |like| &like.spec.categories);
        for (place, Category { name, scoring, first_roll, .. }) in
            self.categories.iter().enumerate()
        {
            let alike = Face::ALL.map(|face| scoring.points(Combo::repeat(face, self.dice), true));
            let mut highest = alike.into_iter().fold(0, Points::max);
            if known.get(place).is_some_and(|known| known.scoring == *scoring) {
                highest = table.iter().map(|row| row[place].into()).fold(highest, Points::max);
            } else {
                for (row, roll) in table.iter_mut().zip(rolls.clone()) {
                    let points = scoring.points(roll, false);
                    (row[place], highest) = (points as u16, highest.max(points));
                }
            }
            if let FirstRoll::Points(more) = *first_roll {
                highest = highest.saturating_add(more);
            }
            points_within(format_args!("the points of {name:?}"), highest, 0)
                .map_err(|fault| fault.in_box(place, "points"))?;
            most[place] = highest as u16;
        }
        if known.len() > self.categories.len() {
            table.iter_mut().for_each(|row| row[self.categories.len()..].fill(0));
        }
        Ok((table, most))
    }

    pub(super) fn check_upper_boxes(&self, most: &Row) -> Result<(), RulesError> {
        let upper = self.categories.iter().enumerate().filter(|(_, category)| category.is_upper());
        let mut total = 0;
        for (count, (place, _)) in (1..).zip(upper) {
            total += usize::from(most[place]);
            within("the number of upper boxes", count, 0, MAX_UPPER_BOXES)
                .and(within("the highest total of the upper boxes", total, 0, MAX_UPPER_TOTAL))
                .map_err(|fault| fault.in_box(place, "upper"))?;
        }
        Ok(())
    }

    /// Each box that requires another, with that other, whose name is spelt as on the card.
    pub(super) fn link_requirements(&mut self) -> Result<Vec<(BoxId, BoxId)>, RulesError> {
        let mut pairs = Vec::new();
        for place in 0..self.categories.len() {
            let Category { name, requires: Some(required), .. } = &self.categories[place] else {
                continue;
            };
            // A box answers to the names of what it scores, and so may to the one that it requires.
            let mut others = self.clone();
            if required != name {
                others.categories.remove(place);
            }
            let missing = |source| Fault::Requires { name: name.clone(), source };
            let key = others.find(required).map_err(missing).and_then(|key| {
                within(
                    "the number of boxes that require another",
                    pairs.len() + 1,
                    0,
                    MAX_REQUIREMENTS,
                )?;
                Ok(others.categories.swap_remove(key).name)
            });
            let key = key.map_err(|fault| fault.in_box(place, "requires"))?;
            pairs.extend(self.names().position(|name| name == key).map(|key| (place, key)));
            self.categories[place].requires = Some(key);
        }
        let key_of = |place: &usize| pairs.iter().find(|pair| pair.0 == *place).map(|pair| pair.1);
        for &(place, key) in &pairs {
            if iter::successors(Some(key), key_of).take(pairs.len()).any(|key| key == place) {
                return Err(
                    Fault::Circle(self.categories[place].name.clone()).in_box(place, "requires")
                );
            }
        }
        Ok(pairs.iter().map(|&(a, b)| (BoxId::from_index(a), BoxId::from_index(b))).collect())
    }
}

impl Category {
    fn check(&mut self, place: usize, dice: usize) -> Result<(), RulesError> {
        let of = |key| move |fault: Fault| fault.in_box(place, key);
        self.name =
            names::checked("category", &self.name).map_err(Fault::from).map_err(of("name"))?;
        if matches!(self.scoring, Scoring::Upper(_)) {
            self.upper = self.upper.filter(|upper| !upper);
        }
        let name = &self.name;
        check_scoring(name, &self.scoring, dice).map_err(of("description"))?;
        if let FirstRoll::Points(more) = self.first_roll {
            points_within(format_args!("the first-roll reward of {name:?}"), more, 0)
                .map_err(of("first_roll"))?;
        }
        Ok(())
    }
}

fn check_scoring(name: &str, scoring: &Scoring, dice: usize) -> Result<(), Fault> {
    match scoring {
        Scoring::Lower { pattern, .. } if !pattern.is_sound() => Err(Fault::Malformed(name.into())),
        Scoring::Upper(_) | Scoring::Lower { .. } => Ok(()),
        &Scoring::Table { dice: table, .. } if table != dice => {
            Err(Fault::TableDice { name: name.into(), table, dice })
        }
        Scoring::Table { points, .. } if points.len() != Combo::of_size(dice).len() => {
            Err(Fault::Malformed(name.into()))
        }
        Scoring::Table { description, .. } if description.contains(char::is_control) => {
            Err(Fault::Description(name.into()))
        }
        Scoring::Table { description, .. } => {
            let what = format_args!("the length of the description of {name:?}");
            within(what, description.chars().count(), 0, MAX_DESCRIPTION_LENGTH)
        }
    }
}
