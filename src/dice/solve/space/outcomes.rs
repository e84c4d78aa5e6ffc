//! The ways in which a turn can end: each box with each mark that it can hold.

use std::cmp::Reverse;
use std::ops::Range;

use crate::dice::game::Move;
use crate::dice::roll::{Combo, Face, MAX_DICE};
use crate::dice::rules::{BoxId, MAX_CATEGORIES, Mark, Points, Rules, State};
use crate::dice::solve::kernel::lattice::{Lattice, Row};
use crate::dice::solve::kernel::rank::Rank;

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The place among the outcomes of all boxes.
    pub index: usize,
    pub id: BoxId,
    pub points: Points,
    /// The same, ready to add to a value.
    pub worth: f64,
    pub wins: bool,
    /// Shared by outcomes that always lead to the same state: those of a box that is not linked.
    /// The linked boxes have the first columns.
    pub column: usize,
    tag: u16,
}

impl Outcome {
    /// The [tag](Rank) of scoring so.
    #[inline(always)]
    pub fn tag(&self, earns_roll_bonus: bool) -> u16 {
        self.tag + u16::from(earns_roll_bonus)
    }
}

/// Which rolls usually have which outcome, on a turn's first roll or on a later one.
#[derive(Debug)]
pub struct Usual {
    /// By box.
    pub by_box: Vec<Listing>,
    /// By roll, then by box: the index of the outcome.
    pub by_roll: Vec<[u16; MAX_CATEGORIES]>,
}

/// The usual outcomes of one box.
#[derive(Debug)]
pub struct Listing {
    /// No roll does worse than this, whatever the state.
    pub lowest: Outcome,
    pub better: Better,
}

/// The rolls that do better than a box's lowest outcome, in the shortest form that fits the box.
#[derive(Debug)]
pub enum Better {
    /// A roll has the best outcome of any face for the number of dice that show it.
    Counts(Vec<(Face, u8, Outcome)>),
    /// A roll's outcome goes by its sum: these are from the lowest sum up.
    Sums(Vec<Outcome>),
    /// From the highest outcome down, with the rolls that make it.
    Rolls(Vec<(Outcome, Vec<Row>)>),
}

impl Better {
    /// `made` has each roll's outcome, in the order of [`Combo`]. It and `lowest` are places in `all`.
    fn new(dice: usize, all: &[Outcome], made: &[u16], lowest: usize) -> Self {
        let rolls = || Combo::of_size(dice).zip(made.iter().map(|&index| usize::from(index)));
        let mut by_count = [[usize::MAX; MAX_DICE + 1]; 6];
        let mut by_sum = vec![lowest; 5 * dice + 1];
        for (roll, index) in rolls() {
            by_sum[roll.sum() as usize - dice] = index;
            for (least, count) in by_count.iter_mut().zip(roll.counts()) {
                least[usize::from(count)] = index.min(least[usize::from(count)]);
            }
        }
        let goes_by_count = |(roll, index): (Combo, usize)| {
            by_count
                .iter()
                .zip(roll.counts())
                .any(|(least, count)| least[usize::from(count)] == index)
        };
        if rolls().all(goes_by_count) {
            let counts = Face::ALL.into_iter().zip(by_count).flat_map(|(face, least)| {
                let better = (0..).zip(least).filter(|&(_, index)| index > lowest);
                better.filter_map(move |(count, index)| Some((face, count, *all.get(index)?)))
            });
            return Self::Counts(counts.collect());
        }
        if rolls().all(|(roll, index)| by_sum[roll.sum() as usize - dice] == index) {
            return Self::Sums(by_sum.into_iter().map(|index| all[index]).collect());
        }
        let mut rows: Vec<_> = made.iter().zip(Lattice::of(dice).rolls()).collect();
        rows.retain(|&(&index, _)| usize::from(index) > lowest);
        rows.sort_by_key(|&(index, _)| Reverse(index));
        let alike = rows.chunk_by(|a, b| a.0 == b.0);
        Self::Rolls(
            alike
                .map(|rows| (all[usize::from(*rows[0].0)], rows.iter().map(|row| *row.1).collect()))
                .collect(),
        )
    }
}

#[derive(Debug, Default)]
pub struct Outcomes {
    all: Vec<Outcome>,
    by_box: Vec<Range<usize>>,
    by_column: Vec<Range<usize>>,
    columns_by_box: [Range<u16>; MAX_CATEGORIES],
    /// By box, then by points: the index of the first outcome with so many.
    by_points: Vec<Vec<u16>>,
    /// For later rolls, and for the first if that differs.
    usual: Vec<Usual>,
}

impl Outcomes {
    pub fn new(rules: &Rules) -> Self {
        let mut outcomes = Self::default();
        let linked = rules.linked_boxes();
        let mut free_column: usize = linked.iter().map(|id| rules.possible_marks(id).len()).sum();
        let mut linked_column = 0;
        for id in rules.boxes().iter() {
            let is_linked = linked.contains(id);
            let (first, mut by_points) = (outcomes.all.len(), Vec::new());
            let box_tag = Rank::tag(Move::Score(id));
            for &Mark { points, wins } in rules.possible_marks(id) {
                let index = outcomes.all.len();
                by_points.resize(points as usize + 1, index as u16);
                let column = if is_linked { linked_column + index - first } else { free_column };
                let tag = box_tag + 2 * (index - first) as u16;
                outcomes.all.push(Outcome {
                    index,
                    id,
                    points,
                    worth: points.into(),
                    wins,
                    column,
                    tag,
                });
            }
            if is_linked {
                linked_column += outcomes.all.len() - first;
            } else {
                free_column += 1;
            }
            let columns =
                [first, outcomes.all.len() - 1].map(|index| outcomes.all[index].column as u16);
            outcomes.columns_by_box[id.index()] = columns[0]..columns[1] + 1;
            outcomes.by_box.push(first..outcomes.all.len());
            outcomes.by_points.push(by_points);
        }
        outcomes.by_column = vec![0..0; free_column];
        for alike in outcomes.all.chunk_by(|a, b| a.column == b.column) {
            outcomes.by_column[alike[0].column] = alike[0].index..alike[0].index + alike.len();
        }
        outcomes.usual.push(outcomes.tabulate(rules, false));
        if rules.first_roll_matters() {
            outcomes.usual.push(outcomes.tabulate(rules, true));
        }
        outcomes
    }

    fn tabulate(&self, rules: &Rules, first_roll: bool) -> Usual {
        let rolls = Combo::of_size(rules.dice());
        let mut by_roll = vec![[0; MAX_CATEGORIES]; rolls.len()];
        let listing = |id: BoxId| {
            let marks = rolls.clone().map(|roll| rules.usual_mark(roll, first_roll, id));
            let made: Vec<_> = marks.map(|mark| self.find(id, mark).index as u16).collect();
            for (by_box, &index) in by_roll.iter_mut().zip(&made) {
                by_box[id.index()] = index;
            }
            let can_lock = rules.locked_boxes(State::default()).contains(id);
            let least = made.iter().min().filter(|_| !can_lock);
            let lowest = least.map_or(self.of(id)[0], |&index| self.all[usize::from(index)]);
            Listing { lowest, better: Better::new(rules.dice(), &self.all, &made, lowest.index) }
        };
        Usual { by_box: rules.boxes().iter().map(listing).collect(), by_roll }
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

    /// How many different values of [`Outcome::column`] there are.
    pub fn columns(&self) -> usize {
        self.by_column.len()
    }

    #[inline(always)]
    pub fn columns_of(&self, id: BoxId) -> Range<usize> {
        let columns = &self.columns_by_box[id.index()];
        columns.start.into()..columns.end.into()
    }

    #[inline(always)]
    pub fn in_column(&self, column: usize) -> &[Outcome] {
        &self.all[self.by_column[column].clone()]
    }

    #[inline(always)]
    pub fn find(&self, id: BoxId, mark: Mark) -> &Outcome {
        let index = usize::from(self.by_points[id.index()][mark.points as usize]);
        &self.all[index + usize::from(mark.wins && !self.all[index].wins)]
    }
}
