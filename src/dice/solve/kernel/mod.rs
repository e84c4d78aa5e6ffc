//! The turn kernel, which every solver shares.
//!
//! One table holds a value for each keep and each roll. Given what stopping with each roll is
//! worth, two passes over the keep lattice add one more roll to the turn:
//!
//! - a keep is worth the mean of its six one-die extensions, from the largest keeps down;
//! - a roll is worth the best of its keeps, a running maximum from the smallest keeps up.
//!
//! Each pass takes one operation per edge: 1,260 for five dice. Within a block of the lattice the
//! passes are unrolled, so that an edge is a single instruction. All sums have a fixed order.

pub mod lanes;
pub mod lattice;
pub mod rank;
pub mod simd;

use std::ops::{Index, IndexMut};

use crate::dice::roll::{Combo, MAX_DICE};
use crate::dice::solve::kernel::lanes::Lanes;
use crate::dice::solve::specials::Specials;
use lattice::{Block, HALVES, Lattice, ROWS, Row};

/// A loop that is always unrolled, and whose counter is a constant. The longest run over the 84
/// halves of up to six dice, the 56 of up to five, or the 28 of exactly six.
macro_rules! unroll {
    ($counter:ident in $from:tt..$to:tt, $body:expr) => {{
        seq_macro::seq!(N in $from..$to {{
            const $counter: usize = N;
            $body;
        }});
    }};
}
pub(in crate::dice) use unroll;

pub struct Kernel<V> {
    pub values: [V; ROWS],
    /// Working memory for the stops, with room for any sum below 64 plus that of six low dice.
    pub by_sum: [V; 64 + 3 * MAX_DICE],
    pub specials: Specials,
    pub lattice: &'static Lattice,
}

impl<V> Index<Row> for Kernel<V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, row: Row) -> &V {
        &self.values[row.index()]
    }
}

impl<V> IndexMut<Row> for Kernel<V> {
    #[inline(always)]
    fn index_mut(&mut self, row: Row) -> &mut V {
        &mut self.values[row.index()]
    }
}

/// How a pass up the lattice joins a combination with those that have one die less.
trait Climb<V> {
    fn join(one: V, other: V) -> V;
    fn finish(own: V, smaller: V) -> V;

    #[inline(always)]
    fn include(so_far: Option<V>, value: V) -> Option<V> {
        Some(match so_far {
            Some(so_far) => Self::join(so_far, value),
            None => value,
        })
    }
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

impl<V: Lanes> Kernel<V> {
    #[inline(always)]
    pub fn new(dice: usize, zero: V) -> Self {
        Self {
            values: [zero; ROWS],
            by_sum: [zero; _],
            specials: Specials::default(),
            lattice: Lattice::of(dice),
        }
    }

    #[inline(always)]
    pub fn row(&self, combo: Combo) -> Row {
        self.lattice.rows[combo.index()]
    }

    /// From the values of the rolls, finds the value of rolling on with each keep.
    #[inline(always)]
    pub fn average_keeps(&mut self) {
        self.values[0].outlined(
            #[inline(always)]
            || unroll!(ROOM in 1..7, self.average_blocks::<ROOM>()),
        );
    }

    #[inline(always)]
    fn average_blocks<const ROOM: usize>(&mut self) {
        let values = &mut self.values;
        let sixth = values[0].all(1.0 / 6.0);
        for block in self.lattice.blocks_with_room(ROOM) {
            let own = block.first.index();
            let [four, five, six] = block.larger;
            let (four, five, six) = (four.index(), five.index(), six.index());
            unroll!(DONE in 0..56, {
                const LOW: usize = 55 - DONE;
                if const { lattice::size(HALVES[LOW]) < ROOM } {
                    let [one, two, three] = const { lattice::larger(LOW) };
                    let highs = values[four + LOW] + values[five + LOW] + values[six + LOW];
                    let lows = values[own + one] + values[own + two];
                    values[own + LOW] = (highs + values[own + three] + lows) * sixth;
                }
            });
        }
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
    #[expect(clippy::needless_return, reason = "only the last copy of the body could do without")]
    fn climb_block<C: Climb<V>, const FACES: usize>(
        &mut self,
        block: &Block,
        smaller: [Row; FACES],
    ) {
        unroll!(SIZE in 0..7, if const { SIZE + FACES <= MAX_DICE } {
            self.climb_size::<C, FACES, SIZE>(block.first.index(), smaller);
            if block.room == SIZE {
                return;
            }
        });
    }

    /// Climbs to the combinations of one block that have `SIZE` low dice.
    #[inline(always)]
    fn climb_size<C: Climb<V>, const FACES: usize, const SIZE: usize>(
        &mut self,
        own: usize,
        smaller: [Row; FACES],
    ) {
        let values = &mut self.values;
        unroll!(LOW in 0..84, if const { lattice::size(HALVES[LOW]) == SIZE } {
            let mut joined = None;
            unroll!(FACE in 0..3, {
                if const { FACE < FACES } {
                    joined = C::include(joined, values[smaller[FACE].index() + LOW]);
                }
                if let Some(low) = const { lattice::smaller(LOW, FACE) } {
                    joined = C::include(joined, values[own + low]);
                }
            });
            if let Some(joined) = joined {
                values[own + LOW] = C::finish(values[own + LOW], joined);
            }
        });
    }

    /// The mean value of the rolls: the value of throwing all the dice.
    #[inline(always)]
    pub fn mean_of_rolls(&self) -> V {
        // Whole-number weights keep a certainty at exactly 1.
        let mut sum = self.values[0].all(0.0);
        for &([a, b, c, d, e, f], orderings) in &self.lattice.equally_likely {
            let six = (self[a] + self[b] + self[c]) + (self[d] + self[e] + self[f]);
            sum = sum + six * six.all(orderings);
        }
        sum / sum.all(6u32.pow(self.lattice.dice as u32).into())
    }
}
