//! The ways in which a turn can end: each box with each mark that it can hold.

use std::ops::Range;

use crate::dice::roll::{Combo, Face};
use crate::dice::rules::{BoxId, MAX_CATEGORIES, Mark, Points, Rules, State};
use crate::dice::solve::kernel::lattice::{Lattice, Row};

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The place among the outcomes of all boxes.
    pub index: usize,
    pub id: BoxId,
    pub points: Points,
    pub wins: bool,
}

/// The rolls that usually have one outcome.
#[derive(Debug)]
pub struct Makers {
    pub outcome: Outcome,
    pub rolls: Vec<Row>,
}

/// Which rolls usually have which outcome, on a turn's first roll or on a later one.
#[derive(Debug, Default)]
pub struct Usual {
    /// By box, from the lowest outcome up. No roll does worse than the first, whatever the state.
    pub by_box: Vec<Vec<Makers>>,
    /// By roll, then by box: the index of the outcome.
    pub by_roll: Vec<[u16; MAX_CATEGORIES]>,
    /// For each face, any box whose outcomes are those of 0, 1, 2... dice that show it.
    pub counting: [Option<BoxId>; 6],
}

#[derive(Debug)]
pub struct Outcomes {
    all: Vec<Outcome>,
    by_box: Vec<Range<usize>>,
    /// By box, then by points: the index of the first outcome with so many.
    by_points: Vec<Vec<u16>>,
    /// For later rolls, and for the first if that differs.
    usual: Vec<Usual>,
}

impl Outcomes {
    pub fn new(rules: &Rules) -> Self {
        let mut outcomes =
            Self { all: Vec::new(), by_box: Vec::new(), by_points: Vec::new(), usual: Vec::new() };
        for id in rules.boxes().iter() {
            let (first, mut by_points) = (outcomes.all.len(), Vec::new());
            for &Mark { points, wins } in rules.possible_marks(id) {
                let index = outcomes.all.len();
                by_points.resize(points as usize + 1, index as u16);
                outcomes.all.push(Outcome { index, id, points, wins });
            }
            outcomes.by_box.push(first..outcomes.all.len());
            outcomes.by_points.push(by_points);
        }
        outcomes.usual.push(outcomes.tabulate(rules, false));
        if rules.first_roll_matters() {
            outcomes.usual.push(outcomes.tabulate(rules, true));
        }
        outcomes
    }

    fn tabulate(&self, rules: &Rules, first_roll: bool) -> Usual {
        let rolls = Combo::of_size(rules.dice());
        let mut usual =
            Usual { by_roll: vec![[0; MAX_CATEGORIES]; rolls.len()], ..Usual::default() };
        for id in rules.boxes().iter() {
            let mut makers: Vec<_> =
                self.of(id).iter().map(|&outcome| Makers { outcome, rolls: Vec::new() }).collect();
            let lowest = makers[0].outcome.index;
            let rows = Lattice::of(rules.dice()).rolls();
            for ((roll, &row), by_box) in rolls.clone().zip(rows).zip(&mut usual.by_roll) {
                let index = self.find(id, rules.usual_mark(roll, first_roll, id)).index;
                by_box[id.index()] = index as u16;
                makers[index - lowest].rolls.push(row);
            }
            let can_lock = rules.locked_boxes(State::default()).contains(id);
            makers.retain(|m| !m.rolls.is_empty() || (can_lock && m.outcome.index == lowest));
            let counts = |face: &Face| {
                rolls.clone().zip(&usual.by_roll).all(|(roll, by_box)| {
                    let by_count = makers.get(usize::from(roll.count(*face)));
                    by_count.is_some_and(|m| m.outcome.index == usize::from(by_box[id.index()]))
                })
            };
            if let Some(face) = Face::ALL.into_iter().find(counts) {
                usual.counting[face.index()] = Some(id);
            }
            usual.by_box.push(makers);
        }
        usual
    }

    #[inline(always)]
    pub fn all(&self) -> &[Outcome] {
        &self.all
    }

    #[inline(always)]
    pub fn usual(&self, first_roll: bool) -> &Usual {
        &self.usual[if first_roll { self.usual.len() - 1 } else { 0 }]
    }

    /// A box's outcomes, from the fewest points up.
    #[inline(always)]
    pub fn of(&self, id: BoxId) -> &[Outcome] {
        &self.all[self.by_box[id.index()].clone()]
    }

    #[inline(always)]
    pub fn find(&self, id: BoxId, mark: Mark) -> &Outcome {
        let index = usize::from(self.by_points[id.index()][mark.points as usize]);
        &self.all[index + usize::from(mark.wins && !self.all[index].wins)]
    }
}
