//! The upper section, reduced to the states that differ in their future.
//!
//! With only sixes open, needing 7 more points for the bonus is the same as needing 12; and a
//! bonus already earned is the same as one out of reach. Each such set of totals is one *class*.

use std::ops::Range;

use crate::dice::rules::{BoxId, BoxSet, Points, Rules, State};
use crate::dice::solve::space::reach::{Reach, Span};

/// Upper totals are at most 126, so a set of them is one word.
type Totals = u128;
const TOTALS: usize = Totals::BITS as usize;

fn members(totals: Totals) -> impl Iterator<Item = u8> {
    (0..TOTALS as u8).filter(move |total| totals >> total & 1 == 1)
}

/// The boxes of `boxes` that the bits of `packed` stand for.
#[inline]
pub fn unpack(packed: usize, boxes: &[BoxId]) -> BoxSet {
    boxes.iter().enumerate().fold(BoxSet::EMPTY, |set, (bit, &id)| {
        set | BoxSet::from_bits((packed as u32 >> bit & 1) << id.index())
    })
}

/// A class, named by one of its members.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub filled: BoxSet,
    pub total: u8,
    /// Of the upper boxes and their bonus alone, over all members.
    pub reach: Reach,
}

#[derive(Debug)]
pub struct UpperClasses {
    /// The upper boxes that were open at the start; none if there is no bonus to play for.
    pub boxes: Vec<BoxId>,
    /// Ordered by the number of boxes filled.
    pub classes: Vec<Class>,
    /// The classes with each number of boxes filled.
    pub layers: Vec<Range<usize>>,
    /// By the packed set of filled boxes, then by upper total.
    by_total: Vec<[Option<u16>; TOTALS]>,
}

impl UpperClasses {
    pub fn new(rules: &Rules, start: State) -> Self {
        let bonus = rules.spec().upper_bonus;
        let (threshold, bonus) =
            bonus.map_or((0, 0), |bonus| (bonus.threshold as usize, bonus.points));
        let needed = |total: u8| threshold.saturating_sub(total.into());
        let open = rules.upper_boxes() - start.filled;
        let boxes: Vec<_> = open.iter().filter(|_| needed(start.upper_total) > 0).collect();
        let sums = |packed: usize| rules.upper_totals(unpack(packed, &boxes));

        let sets = 1usize << boxes.len();
        let (mut classes, mut layers) = (Vec::<Class>::new(), Vec::new());
        let mut by_total = vec![[None; TOTALS]; sets];
        for count in 0..=boxes.len() as u32 {
            let first = classes.len();
            for packed in (0..sets).filter(|packed| packed.count_ones() == count) {
                let still_possible = sums(!packed);
                // By the least that can still be added to earn the bonus; 0 once it is settled.
                let mut by_need = [None; TOTALS];
                for total in members(sums(packed) << start.upper_total) {
                    let enough = still_possible.checked_shr(needed(total) as u32).unwrap_or(0);
                    let need = if enough == 0 {
                        0
                    } else {
                        needed(total) + enough.trailing_zeros() as usize
                    };
                    let earned = needed(total) == 0 && needed(start.upper_total) > 0;
                    let gained =
                        Points::from(total - start.upper_total) + bonus * Points::from(earned);
                    let class = *by_need[need].get_or_insert_with(|| {
                        let most = still_possible.ilog2() + bonus * Points::from(need > 0);
                        let reach =
                            Reach { gained: Span::only(gained), remaining: Span::up_to(most) };
                        classes.push(Class { filled: unpack(packed, &boxes), total, reach });
                        classes.len() - 1
                    });
                    classes[class].reach.gained = classes[class].reach.gained.including(gained);
                    by_total[packed][usize::from(total)] = Some(class as u16);
                }
            }
            layers.push(first..classes.len());
        }
        Self { boxes, classes, layers, by_total }
    }

    /// The class of a total that can follow from the start.
    #[inline]
    pub fn find(&self, packed: usize, total: u8) -> Option<usize> {
        if self.boxes.is_empty() {
            Some(0)
        } else {
            self.by_total[packed][usize::from(total)].map(usize::from)
        }
    }
}
