//! Own boxes that stand in for built-in ones.
//!
//! Bonuses and jokers act on the upper boxes, the box for all dice alike and the lower patterns.
//! If a card lacks one of those while such an option is in force, an own box that scores like it
//! takes its role. One that only seems meant for it is refused, rather than playing another game.

use super::kinds::{Form, KINDS, Kind};
use super::{Category, Fault, FirstRoll, Joker, Reward, RulesError, RulesSpec, Scoring};
use crate::dice::roll::{Combo, Face};

/// What a box does beyond what its own data says.
pub(super) enum Role {
    /// It counts toward the upper bonus.
    Upper,
    /// It switches on the joker and the extra bonus.
    AllAlike,
    /// A joker scores in it as in this.
    Joker(Scoring),
}

struct StandIn {
    place: usize,
    kind: &'static Kind,
    /// None if it differs too much from the built-in box to take its role unasked.
    role: Option<Role>,
}

impl RulesSpec {
    /// The role of each stand-in, by its place. Upper boxes are marked as such.
    pub(super) fn assign_roles(&mut self) -> Result<Vec<(usize, Role)>, RulesError> {
        let stand_ins = self.stand_ins();
        let assign = |StandIn { place, kind, role }| {
            let category: &mut Category = &mut self.categories[place];
            if matches!(role, Some(Role::Upper)) {
                category.upper = Some(true);
            }
            let (name, usual) = (category.name.clone(), kind.names[0]);
            let fault = match kind.form {
                Form::Upper(_) => Fault::UpperStandIn { name, usual },
                Form::Lower(_) => Fault::StandIn { name, usual },
            };
            Ok((place, role.ok_or(fault.in_box(place, "name"))?))
        };
        stand_ins.into_iter().map(assign).collect()
    }

    /// Replaces the card. An own box in the place of a built-in one that is cut, by its name or by
    /// the rolls that it pays for, keeps that one's first-roll reward and requirement.
    pub fn set_categories(&mut self, mut card: Vec<Category>) {
        let is_own = |c: &Category| matches!(c.scoring, Scoring::Table { .. });
        let cut = self.categories.iter().filter(|old| !is_own(old) && !card.contains(old));
        let cut: Vec<_> = cut.collect();
        let is_new = |c: &&mut Category| is_own(c) && !c.plain && !self.categories.contains(c);
        for own in card.iter_mut().filter(is_new) {
            let named = self.find(&own.name).ok().map(|place| &self.categories[place]);
            let pays = |c: &Category, roll| c.scoring.points(roll, false) > 0;
            let pays_alike = |old: &&Category| {
                own.is_for(self.dice)
                    && Combo::of_size(self.dice).all(|roll| pays(old, roll) == pays(own, roll))
            };
            if let Some(old) = named
                .filter(|old| cut.contains(old))
                .or_else(|| cut.iter().copied().find(pays_alike))
            {
                if own.first_roll == FirstRoll::NOTHING {
                    own.first_roll = old.first_roll;
                }
                own.requires = own.requires.take().or(old.requires.clone());
            }
        }
        self.categories = card;
    }

    /// Marks every stand-in as the ordinary lower box that it was before boxes had roles.
    pub(super) fn withhold_roles(&mut self) {
        while let Some(StandIn { place, kind, .. }) = self.stand_ins().pop() {
            match kind.form {
                Form::Upper(_) => self.categories[place].upper = Some(false),
                Form::Lower(_) => self.categories[place].plain = true,
            }
        }
    }

    fn stand_ins(&self) -> Vec<StandIn> {
        let mut found: Vec<StandIn> = Vec::new();
        if self.categories.iter().all(|category| self.is_usual(category)) {
            return found;
        }
        for kind in KINDS.iter().filter(|kind| !self.has(kind)) {
            let has_alike_box =
                self.has(Kind::all_alike()) || found.iter().any(|own| own.kind.is_all_alike());
            let jokers = has_alike_box && matches!(self.joker, Joker::Forced | Joker::Free);
            let acted_on = match kind.form {
                Form::Upper(_) => jokers || !self.upper_bonus.is_empty(),
                _ if kind.is_all_alike() => self.joker != Joker::None || self.extra_bonus > 0,
                _ => jokers,
            };
            let mut free = self.categories.iter().enumerate().filter(|&(place, category)| {
                acted_on
                    && found.iter().all(|own| own.place != place)
                    && self.could_be(category, kind)
            });
            let by_score = free.clone().find(|(_, c)| kind.resembles(&c.scoring, self.dice));
            let by_name =
                || free.find(|(_, c)| Kind::named(&c.name).is_some_and(|k| k.names == kind.names));
            if let Some((place, category)) = by_score.or_else(by_name) {
                found.push(StandIn { place, kind, role: self.role(&category.scoring, kind) });
            }
        }
        found
    }

    /// Whether a box is built in, and not under the name of one that has a special role.
    fn is_usual(&self, category: &Category) -> bool {
        let scoring = &category.scoring;
        let misnamed = |kind: &Kind| {
            (kind.is_all_alike() || matches!(kind.form, Form::Upper(_)))
                && !kind.is_built_in(scoring)
        };
        KINDS.iter().any(|kind| kind.is_built_in(scoring))
            && !Kind::named(&category.name).is_some_and(misnamed)
    }

    fn has(&self, kind: &Kind) -> bool {
        self.categories.iter().any(|category| {
            let own_upper = category.upper == Some(true) && matches!(kind.form, Form::Upper(_));
            kind.is_built_in(&category.scoring)
                || own_upper && kind.resembles(&category.scoring, self.dice)
        })
    }

    /// Whether nothing is stated of a box that rules out the role of `kind`, or gives it already.
    fn could_be(&self, category: &Category, kind: &Kind) -> bool {
        let joker_scores_nothing = || {
            Face::ALL
                .iter()
                .all(|&f| category.scoring.points(Combo::repeat(f, self.dice), true) == 0)
        };
        !(category.plain || category.is_upper() || self.is_usual(category))
            && match kind.form {
                Form::Upper(_) => category.upper.is_none(),
                Form::Lower(_) => kind.is_all_alike() || joker_scores_nothing(),
            }
    }

    fn role(&self, own: &Scoring, kind: &Kind) -> Option<Role> {
        let rolls = Combo::of_size(self.dice);
        let equals = |other: &Scoring| {
            rolls.clone().all(|roll| other.points(roll, false) == own.points(roll, false))
        };
        if let Form::Upper(face) = kind.form {
            return equals(&Scoring::Upper(face)).then_some(Role::Upper);
        }
        let pattern = kind.pattern_of(own, self.dice)?;
        if kind.is_all_alike() {
            return Some(Role::AllAlike);
        }
        let roll = rolls.clone().find(|&roll| own.points(roll, false) > 0)?;
        let price = own.points(roll, false);
        let more = price.saturating_sub(roll.sum());
        let rewards = [Reward::Fixed(price), Reward::AllDicePlus(more), Reward::MatchedDice];
        let built_in = rewards.map(|reward| Scoring::Lower { pattern: pattern.clone(), reward });
        built_in.into_iter().find(equals).map(Role::Joker)
    }
}
