//! The ways in which a turn can end: each box with each number that it can hold.

use std::ops::Range;

use crate::dice::roll::{Combo, Face};
use crate::dice::rules::{BoxId, BoxSet, MAX_CATEGORIES, Points, Rules};
use crate::dice::solve::kernel::lattice::{Lattice, Row};

#[derive(Debug)]
pub struct Outcome {
    /// The place among the outcomes of all boxes.
    pub index: usize,
    pub id: BoxId,
    pub points: Points,
    /// The rolls that score these points on their own merits.
    pub rolls: Vec<Row>,
}

#[derive(Debug)]
pub struct Outcomes {
    all: Vec<Outcome>,
    by_box: Vec<Range<usize>>,
    /// By box, then by points.
    indices: Vec<Vec<u16>>,
    by_roll: Vec<[u16; MAX_CATEGORIES]>,
    upper_boxes: [BoxSet; 6],
}

impl Outcomes {
    pub fn new(rules: &Rules) -> Self {
        let mut outcomes = Self {
            all: Vec::new(),
            by_box: Vec::new(),
            indices: Vec::new(),
            by_roll: vec![[0; MAX_CATEGORIES]; Combo::of_size(rules.dice()).len()],
            upper_boxes: Face::ALL.map(|face| rules.box_of_face(face)),
        };
        for id in rules.boxes().iter() {
            let first = outcomes.all.len();
            let mut indices = Vec::new();
            for &points in rules.possible_points(id) {
                let index = outcomes.all.len();
                indices.resize(points as usize + 1, index as u16);
                outcomes.all.push(Outcome { index, id, points, rolls: Vec::new() });
            }
            for (roll, &row) in Combo::of_size(rules.dice()).zip(Lattice::of(rules.dice()).rolls())
            {
                let index = indices[rules.points(roll, id) as usize];
                outcomes.all[usize::from(index)].rolls.push(row);
                outcomes.by_roll[roll.index() - Combo::indices(rules.dice()).start][id.index()] =
                    index;
            }
            outcomes.by_box.push(first..outcomes.all.len());
            outcomes.indices.push(indices);
        }
        outcomes
    }

    #[inline(always)]
    pub fn all(&self) -> &[Outcome] {
        &self.all
    }

    /// For each roll, the index of its outcome in each box, on its own merits.
    #[inline(always)]
    pub fn by_roll(&self) -> &[[u16; MAX_CATEGORIES]] {
        &self.by_roll
    }

    /// The box for the sum of a face, if any. Its outcomes are those of 0, 1, 2... such dice.
    #[inline(always)]
    pub fn upper_box(&self, face: Face) -> BoxSet {
        self.upper_boxes[face.index()]
    }

    /// A box's outcomes, from the fewest points up.
    #[inline(always)]
    pub fn of(&self, id: BoxId) -> &[Outcome] {
        &self.all[self.by_box[id.index()].clone()]
    }

    #[inline(always)]
    pub fn find(&self, id: BoxId, points: Points) -> &Outcome {
        &self.all[usize::from(self.indices[id.index()][points as usize])]
    }
}
