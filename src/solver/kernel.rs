//! The turn kernel: every hot loop of every solver.
//!
//! One table holds a value for each keep and each roll. Given what stopping with each roll is
//! worth, two passes over the keep lattice add one more roll to the turn:
//!
//! - a keep is worth the mean of its six one-die extensions, from the largest keeps down;
//! - a roll is worth the best of its keeps, a running maximum from the smallest keeps up.
//!
//! Each pass takes one operation per edge: 1,260 for five dice. Within a block of the lattice the
//! passes are unrolled, so that an edge is a single instruction. All sums have a fixed order.

use std::ops::{Index, IndexMut};

use seq_macro::seq;

use super::lanes::Lanes;
use super::lattice::{self, Block, HALVES, Half, Lattice, ROWS, Row, halves_below};
use super::outcomes::{Outcome, Outcomes};
use crate::dice::{Combo, Face, MAX_DICE};
use crate::rules::BoxSet;

/// Below the worth of any outcome, in `f32` too.
const NEVER: f64 = -1e30;
/// Room for 0 to 6 dice of a face, rounded up so that a mask replaces the bounds check.
const COUNTS: usize = (MAX_DICE + 1).next_power_of_two();

pub struct Turn<V> {
    values: [V; ROWS],
    pub lattice: &'static Lattice,
}

impl<V> Index<Row> for Turn<V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, row: Row) -> &V {
        &self.values[row.index()]
    }
}

impl<V> IndexMut<Row> for Turn<V> {
    #[inline(always)]
    fn index_mut(&mut self, row: Row) -> &mut V {
        &mut self.values[row.index()]
    }
}

/// How a pass up the lattice joins a combination with those that have one die less.
trait Climb<V> {
    fn join(one: V, other: V) -> V;
    fn finish(own: V, smaller: V) -> V;
}

struct Maximum;

impl<V: Lanes> Climb<V> for Maximum {
    #[inline(always)]
    fn join(one: V, other: V) -> V {
        one.larger(other)
    }

    #[inline(always)]
    fn finish(own: V, smaller: V) -> V {
        own.larger(smaller)
    }
}

/// The transpose of the mean: a sixth of each keep's chance goes to each of its extensions.
struct Chance;

impl<V: Lanes> Climb<V> for Chance {
    #[inline(always)]
    fn join(one: V, other: V) -> V {
        one + other
    }

    #[inline(always)]
    fn finish(own: V, smaller: V) -> V {
        own + smaller * own.all(1.0 / 6.0)
    }
}

/// The best of three upper boxes, given the worth of each for each count of its face.
#[inline(always)]
fn best_of<V: Lanes>(boxes: &[[V; COUNTS]], [a, b, c]: Half) -> V {
    boxes[0][a % COUNTS].larger(boxes[1][b % COUNTS]).larger(boxes[2][c % COUNTS])
}

impl<V: Lanes> Turn<V> {
    #[inline(always)]
    pub fn new(dice: usize, zero: V) -> Self {
        Self { values: [zero; ROWS], lattice: Lattice::of(dice) }
    }

    #[inline(always)]
    pub fn row(&self, combo: Combo) -> Row {
        self.lattice.rows[combo.index()]
    }

    /// Gives each roll the worth of its best outcome among the `open` boxes.
    ///
    /// More points in a box are never worse than fewer. So every roll is worth at least the best
    /// of the boxes' lowest outcomes, and only outcomes above that floor need a visit.
    #[inline(always)]
    pub fn set_stops(&mut self, outcomes: &Outcomes, open: BoxSet, worth: impl Fn(&Outcome) -> V) {
        let never = self.values[0].all(NEVER);
        let mut floor = never;
        for id in open.iter() {
            floor = floor.larger(worth(&outcomes.of(id)[0]));
        }

        let mut by_count = [[never; COUNTS]; 6];
        let mut lower = open;
        for (face, by_count) in Face::ALL.into_iter().zip(&mut by_count) {
            for id in (outcomes.upper_box(face) & open).iter() {
                lower = lower - BoxSet::EMPTY.with(id);
                for (slot, outcome) in by_count.iter_mut().zip(outcomes.of(id)) {
                    *slot = worth(outcome);
                }
            }
        }
        self.set_upper_stops(&by_count, floor);

        for id in lower.iter() {
            for outcome in outcomes.of(id)[1..].iter().rev() {
                let worth = worth(outcome);
                if !worth.anywhere_above(floor) {
                    break;
                }
                for &row in &outcome.rolls {
                    self[row] = self[row].larger(worth);
                }
            }
        }
    }

    /// Gives each roll the best of `floor` and the upper boxes, given the worth of each for each
    /// count of its face. That depends on each half of the roll separately.
    #[inline(always)]
    fn set_upper_stops(&mut self, by_count: &[[V; COUNTS]; 6], floor: V) {
        floor.outlined(
            #[inline(always)]
            || {
                seq!(ROOM in 0..=6 {
                    self.set_upper_stops_with::<ROOM>(by_count, floor);
                });
            },
        );
    }

    /// For the rolls with `ROOM` low dice, whose low halves stay in registers across the blocks.
    #[inline(always)]
    fn set_upper_stops_with<const ROOM: usize>(&mut self, by_count: &[[V; COUNTS]; 6], floor: V) {
        let Some(high_dice) = self.lattice.dice.checked_sub(ROOM) else { return };
        let (first, end) = const { (halves_below(ROOM), halves_below(ROOM + 1)) };
        let lows = seq!(LOW in 0..28 {
            [#(best_of(&by_count[..3], const { HALVES[halves_below(ROOM) + LOW] }),)*]
        });
        for block in &self.lattice.blocks[halves_below(high_dice)..halves_below(high_dice + 1)] {
            let high = floor.larger(best_of(&by_count[3..], block.high));
            seq!(LOW in 0..28 {
                if first + LOW < end {
                    self.values[block.first.index() + first + LOW] = lows[LOW].larger(high);
                }
            });
        }
    }

    /// From the values of the rolls, finds the value of rolling on with each keep.
    #[inline(always)]
    fn average_keeps(&mut self) {
        self.values[0].outlined(
            #[inline(always)]
            || {
                let sixth = self.values[0].all(1.0 / 6.0);
                for block in self.lattice.blocks[..halves_below(self.lattice.dice)].iter().rev() {
                    seq!(ROOM in 1..=6 {
                        if block.room == ROOM {
                            self.average_block::<ROOM>(block, sixth);
                        }
                    });
                }
            },
        );
    }

    #[inline(always)]
    fn average_block<const ROOM: usize>(&mut self, block: &Block, sixth: V) {
        let (own, values) = (block.first.index(), &mut self.values);
        let [four, five, six] = &block.larger;
        seq!(DONE in 0..56 {
            if const { DONE < halves_below(ROOM) } {
                let low = const { halves_below(ROOM).saturating_sub(DONE + 1) };
                let [one, two, three] = const { lattice::larger(halves_below(ROOM).saturating_sub(DONE + 1)) };
                let highs = values[four.index() + low] + values[five.index() + low] + values[six.index() + low];
                let lows = values[own + one] + values[own + two];
                values[own + low] = (highs + values[own + three] + lows) * sixth;
            }
        });
    }

    /// Raises each roll to the value of its best keep. The keeps' own values are lost.
    #[inline(always)]
    pub fn choose_keeps(&mut self) {
        self.climb::<Maximum>();
    }

    /// For a table of chances: rolls the dice that each keep lacks, and adds its chance to the rolls.
    #[inline(always)]
    pub fn roll_keeps(&mut self) {
        self.climb::<Chance>();
    }

    #[inline(always)]
    fn climb<C: Climb<V>>(&mut self) {
        self.values[0].outlined(
            #[inline(always)]
            || {
                for block in &self.lattice.blocks {
                    match block.smaller[..] {
                        [] => self.climb_block::<C, 0>(block, []),
                        [a] => self.climb_block::<C, 1>(block, [a]),
                        [a, b] => self.climb_block::<C, 2>(block, [a, b]),
                        [a, b, c, ..] => self.climb_block::<C, 3>(block, [a, b, c]),
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn climb_block<C: Climb<V>, const FACES: usize>(
        &mut self,
        block: &Block,
        smaller: [Row; FACES],
    ) {
        seq!(SIZE in 0..=6 {
            if const { SIZE + FACES <= MAX_DICE } {
                self.climb_size::<C, FACES, SIZE>(block.first, smaller);
                if block.room == SIZE {
                    return;
                }
            }
        });
    }

    /// Climbs to the combinations of one block that have `SIZE` low dice.
    #[inline(always)]
    fn climb_size<C: Climb<V>, const FACES: usize, const SIZE: usize>(
        &mut self,
        first: Row,
        smaller: [Row; FACES],
    ) {
        let (own, values) = (first.index(), &mut self.values);
        seq!(LOW in 0..84 {
            if const { (halves_below(SIZE) <= LOW) & (LOW < halves_below(SIZE + 1)) } {
                Self::climb_to::<C, FACES>(values, own, LOW, smaller, const {
                    [lattice::smaller(LOW, 0), lattice::smaller(LOW, 1), lattice::smaller(LOW, 2)]
                });
            }
        });
    }

    #[inline(always)]
    fn climb_to<C: Climb<V>, const FACES: usize>(
        values: &mut [V; ROWS],
        own: usize,
        low: usize,
        other_blocks: [Row; FACES],
        same_block: [Option<usize>; 3],
    ) {
        let mut joined = None;
        seq!(EDGE in 0..6 {
            let row = match EDGE % 2 {
                0 => other_blocks.get(EDGE / 2).map(|block| block.index() + low),
                _ => same_block[EDGE / 2].map(|smaller| own + smaller),
            };
            joined = match (joined, row) {
                (Some(joined), Some(row)) => Some(C::join(joined, values[row])),
                (None, Some(row)) => Some(values[row]),
                (joined, None) => joined,
            };
        });
        if let Some(joined) = joined {
            values[own + low] = C::finish(values[own + low], joined);
        }
    }

    /// From the values of stopping, finds those of the keeps when `rolls_left` rolls remain.
    #[inline(always)]
    pub fn solve_keeps(&mut self, rolls_left: u8) {
        for roll in 0..rolls_left {
            self.add_roll(roll == 0);
        }
    }

    /// Finds the values of the keeps with one more roll left than before.
    #[inline(always)]
    pub fn add_roll(&mut self, first: bool) {
        if !first {
            self.choose_keeps();
        }
        self.average_keeps();
    }

    /// The value of a whole turn of `rolls` rolls, from the values of stopping.
    #[inline(always)]
    pub fn solve(&mut self, rolls: u8) -> V {
        for _ in 1..rolls {
            self.average_keeps();
            self.choose_keeps();
        }
        // Whole-number weights keep a certainty at exactly 1.
        let mut sum = self.values[0].all(0.0);
        for &([a, b, c, d, e, f], orderings) in &self.lattice.equally_likely {
            let six = (self[a] + self[b] + self[c]) + (self[d] + self[e] + self[f]);
            sum = sum + six * six.all(orderings);
        }
        sum / sum.all(6u32.pow(self.lattice.dice as u32).into())
    }
}
