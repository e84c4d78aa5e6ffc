//! The parts of valid rules that can never come into play.

use super::{BoxId, Fault, Joker, Order, Points, Rules, RulesError};
use crate::dice::roll::Combo;

impl Rules {
    /// Whether any roll scores in a box on its own merits.
    pub fn can_fit(&self, id: BoxId) -> bool {
        Combo::of_size(self.dice()).any(|roll| self.points(roll, id) > 0)
    }

    pub(super) fn unused(&self) -> Vec<RulesError> {
        let (spec, name) = (&self.spec, |id| self.name_of(id).to_owned());
        let unfit = self.boxes().iter().filter(|&id| !self.can_fit(id));
        let never = |id| Fault::NeverScores { name: name(id), dice: self.dice_in_words() };
        let mut unused: Vec<_> = unfit.map(|id| never(id).in_box(id.index(), "dice")).collect();
        for &(id, key) in &self.requirements {
            if spec.order == Order::Fixed && id < key {
                let fault = Fault::TooEarly { name: name(id), required: name(key) };
                unused.push(fault.in_box(id.index(), "requires"));
            }
        }
        if let Some(top) = spec.upper_bonus.last() {
            let highest = self.upper_boxes.iter().filter_map(|id| self.possible_marks(id).last());
            let most: Points = highest.map(|mark| mark.points).sum();
            if self.upper_boxes.is_empty() {
                unused.push(Fault::NoUpperBox.in_option("upper_bonus"));
            } else if most < top.threshold {
                let fault = Fault::OutOfReach { threshold: top.threshold, most };
                unused.push(fault.in_option("upper_bonus"));
            }
        }
        for (key, on) in
            [("joker", spec.joker != Joker::None), ("extra_bonus", spec.extra_bonus > 0)]
        {
            if on && self.alike_box.is_empty() {
                unused.push(Fault::NoAlikeBox(key).in_option(key));
            }
        }
        if spec.saved_rolls && spec.rolls == 1 {
            unused.push(Fault::NothingToSave.in_option("saved_rolls"));
        }
        unused
    }
}
