//! The start of every turn's solution: what each roll is worth if the player stops with it.

use std::mem;

use super::kernel::lanes::Lanes;
use super::kernel::lattice::{HALVES, Half, halves_below};
use super::kernel::{Kernel, unroll};
use super::objective::NEVER;
use super::space::outcomes::{Better, Outcome, Usual};
use crate::dice::roll::MAX_DICE;
use crate::dice::rules::BoxSet;

/// Room for 0 to 6 dice of a face, rounded up so that a mask replaces the bounds check.
const COUNTS: usize = (MAX_DICE + 1).next_power_of_two();

/// The sum of a half whose first face is `lowest`.
#[inline(always)]
const fn pips([a, b, c]: Half, lowest: usize) -> usize {
    a * lowest + b * (lowest + 1) + c * (lowest + 2)
}

/// The best of three faces, given the worth of each for each number of dice that show it.
#[inline(always)]
fn best_of<V: Lanes>(boxes: &[[V; COUNTS]], [a, b, c]: Half) -> V {
    boxes[0][a % COUNTS].larger(boxes[1][b % COUNTS]).larger(boxes[2][c % COUNTS])
}

impl<V: Lanes> Kernel<V> {
    /// Gives each roll the worth of its best usual outcome among the `open` boxes.
    ///
    /// More points in a box are never worse than fewer. So every roll is worth at least the best
    /// of the boxes' lowest outcomes, and only outcomes above that floor need a visit.
    #[inline(always)]
    pub(super) fn set_usual_stops(
        &mut self,
        usual: &Usual,
        open: BoxSet,
        worth: impl Fn(&Outcome) -> V,
    ) {
        let never = self.values[0].all(NEVER);
        let mut floor = never;
        for id in open.iter() {
            floor = floor.larger(worth(&usual.by_box[id.index()].lowest));
        }

        let mut by_count = [[never; COUNTS]; 6];
        let mut by_sum = false;
        for id in open.iter() {
            match &usual.by_box[id.index()].better {
                Better::Counts(counts) => {
                    for (face, count, outcome) in counts {
                        let best = &mut by_count[face.index()][usize::from(*count) % COUNTS];
                        *best = best.larger(worth(outcome));
                    }
                }
                Better::Sums(outcomes) => {
                    let is_first = !mem::replace(&mut by_sum, true);
                    for (best, outcome) in self.by_sum[self.lattice.dice..].iter_mut().zip(outcomes)
                    {
                        *best = if is_first { worth(outcome) } else { best.larger(worth(outcome)) };
                    }
                }
                Better::Rolls(_) => {}
            }
        }
        if by_sum {
            self.set_halved_stops::<true>(&by_count, floor);
        } else {
            self.set_halved_stops::<false>(&by_count, floor);
        }

        for id in open.iter() {
            let Better::Rolls(outcomes) = &usual.by_box[id.index()].better else { continue };
            for (outcome, rolls) in outcomes {
                let worth = worth(outcome);
                if !worth.anywhere_above(floor) {
                    break;
                }
                for &row in rolls {
                    self[row] = self[row].larger(worth);
                }
            }
        }
    }

    /// Gives each roll the best of `floor` and the boxes that go by counts or by the sum, all of
    /// which can be read off the two halves of the roll.
    #[inline(always)]
    fn set_halved_stops<const BY_SUM: bool>(&mut self, by_count: &[[V; COUNTS]; 6], floor: V) {
        floor.outlined(
            #[inline(always)]
            || unroll!(ROOM in 0..7, self.set_halved_stops_with::<BY_SUM, ROOM>(by_count, floor)),
        );
    }

    /// For the rolls with `ROOM` low dice, whose low halves stay in registers across the blocks.
    #[inline(always)]
    fn set_halved_stops_with<const BY_SUM: bool, const ROOM: usize>(
        &mut self,
        by_count: &[[V; COUNTS]; 6],
        floor: V,
    ) {
        let (lows, highs) = by_count.split_at(3);
        let blocks = self.lattice.blocks_with_room(ROOM);
        if blocks.is_empty() {
            return;
        }
        let mut low_stops = [floor; 28];
        unroll!(PLACE in 0..28, if const { halves_below(ROOM) + PLACE < halves_below(ROOM + 1) } {
            low_stops[PLACE] = best_of(lows, const { HALVES[halves_below(ROOM) + PLACE] });
        });
        for block in blocks {
            let (first, high_sum) =
                (block.first.index() + halves_below(ROOM), pips(block.high, 4) % 64);
            let high_stop = floor.larger(best_of(highs, block.high));
            unroll!(PLACE in 0..28, if const { halves_below(ROOM) + PLACE < halves_below(ROOM + 1) } {
                let mut stop = low_stops[PLACE].larger(high_stop);
                if BY_SUM {
                    let low_sum = const { pips(HALVES[halves_below(ROOM) + PLACE], 1) };
                    stop = stop.larger(self.by_sum[high_sum + low_sum]);
                }
                self.values[first + PLACE] = stop;
            });
        }
    }
}
