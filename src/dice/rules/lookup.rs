//! Finding the box that a person means.

use arrayvec::ArrayString;
use rustc_hash::FxHashMap;

use super::kinds::Kind;
use super::{BoxId, Rules, RulesSpec};
use crate::base::names::{self, NUMBER_WORDS, NameError};

/// Every name that means a box of one card, with that box's place.
#[derive(Clone, Debug)]
pub(super) struct Spellings(FxHashMap<String, usize>);

impl Spellings {
    /// A box answers to its own name, then to its synonyms, then to the names of what it scores.
    fn of(spec: &RulesSpec) -> Self {
        let boxes = spec.categories.iter().enumerate();
        let mut own: Vec<_> = boxes.clone().map(|(at, c)| (names::fold(&c.name), at)).collect();
        let plain = own.iter().flat_map(|(name, at)| names::unaccented(name).map(|way| (way, *at)));
        own.extend(plain.collect::<Vec<_>>());

        let by_name = boxes.clone().filter_map(|(at, c)| Some((Kind::named(&c.name)?, at)));
        let unnamed = boxes.filter(|(_, c)| Kind::named(&c.name).is_none());
        let by_score = unnamed.filter_map(|(at, c)| Some((Kind::scored_by(c, spec.dice)?, at)));
        let mut kinds: Vec<_> = by_name.chain(by_score).collect();
        // With five dice, "five of a kind" and "yahtzee" are two names for one thing.
        if let Some(every_die) = Kind::named(&format!("{} of a kind", NUMBER_WORDS[spec.dice - 1]))
        {
            for (kind, twin) in [(every_die, Kind::all_alike()), (Kind::all_alike(), every_die)] {
                let place = kinds.iter().find(|(known, _)| known.names == kind.names);
                kinds.extend(place.map(|&(_, at)| (twin, at)));
            }
        }
        let usual =
            kinds.iter().flat_map(|&(kind, at)| kind.keys.iter().map(move |k| (k.clone(), at)));
        // Of two meanings, the one that is entered last stays.
        Self(own.into_iter().chain(usual).rev().collect())
    }

    fn find(&self, spec: &RulesSpec, name: &str) -> Result<usize, NameError> {
        // The usual case needs no allocation.
        let mut short = ArrayString::<32>::new();
        if let Some(&place) =
            names::fold_into(name, &mut short).ok().and_then(|()| self.0.get(&*short))
        {
            return Ok(place);
        }
        let folded = names::fold(name);
        let plain = || names::unaccented(&folded).iter().find_map(|way| self.0.get(way));
        let place = self.0.get(&folded).or_else(plain);
        place.copied().ok_or_else(|| names::unknown("category", name, spec.names()))
    }
}

impl RulesSpec {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.categories.iter().map(|category| category.name.as_str())
    }

    /// The place of the box that a person means by `name`.
    pub(super) fn find(&self, name: &str) -> Result<usize, NameError> {
        let exact = self.names().position(|own| own == name);
        exact.map_or_else(|| Spellings::of(self).find(self, name), Ok)
    }
}

impl Rules {
    /// The box that a person means by `name`.
    pub fn find(&self, name: &str) -> Result<BoxId, NameError> {
        let spec = &self.spec;
        let spelt = || self.spellings.get_or_init(|| Spellings::of(spec)).find(spec, name);
        spec.names().position(|own| own == name).map_or_else(spelt, Ok).map(BoxId::from_index)
    }
}
