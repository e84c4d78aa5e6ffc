//! The start of every turn's solution: what each roll is worth if the player stops with it.

use super::kernel::lanes::Lanes;
use super::kernel::lattice::{HALVES, Half, halves_below};
use super::kernel::{Kernel, unroll};
use super::objective::NEVER;
use super::space::outcomes::{Outcome, Usual};
use crate::dice::roll::MAX_DICE;
use crate::dice::rules::BoxSet;

/// Room for 0 to 6 dice of a face, rounded up so that a mask replaces the bounds check.
const COUNTS: usize = (MAX_DICE + 1).next_power_of_two();

/// The best of three upper boxes, given the worth of each for each count of its face.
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
            floor = floor.larger(worth(&usual.by_box[id.index()][0].outcome));
        }

        let mut by_count = [[never; COUNTS]; 6];
        let mut others = open;
        for (counting, by_count) in usual.counting.iter().zip(&mut by_count) {
            if let Some(id) = counting.filter(|&id| open.contains(id)) {
                others = others - BoxSet::EMPTY.with(id);
                for (slot, makers) in by_count.iter_mut().zip(&usual.by_box[id.index()]) {
                    *slot = worth(&makers.outcome);
                }
            }
        }
        self.set_upper_stops(&by_count, floor);

        for id in others.iter() {
            for makers in usual.by_box[id.index()][1..].iter().rev() {
                let worth = worth(&makers.outcome);
                if !worth.anywhere_above(floor) {
                    break;
                }
                for &row in &makers.rolls {
                    self[row] = self[row].larger(worth);
                }
            }
        }
    }

    /// Gives each roll the best of `floor` and the upper boxes, which depends on each half of the
    /// roll separately.
    #[inline(always)]
    fn set_upper_stops(&mut self, by_count: &[[V; COUNTS]; 6], floor: V) {
        floor.outlined(
            #[inline(always)]
            || unroll!(ROOM in 0..7, self.set_upper_stops_with::<ROOM>(by_count, floor)),
        );
    }

    /// For the rolls with `ROOM` low dice, whose low halves stay in registers across the blocks.
    #[inline(always)]
    fn set_upper_stops_with<const ROOM: usize>(&mut self, by_count: &[[V; COUNTS]; 6], floor: V) {
        let (lows, highs) = by_count.split_at(3);
        let mut low_stops = [floor; 28];
        unroll!(PLACE in 0..28, if const { halves_below(ROOM) + PLACE < halves_below(ROOM + 1) } {
            low_stops[PLACE] = best_of(lows, const { HALVES[halves_below(ROOM) + PLACE] });
        });
        for block in self.lattice.blocks_with_room(ROOM) {
            let first = block.first.index() + halves_below(ROOM);
            let high_stop = floor.larger(best_of(highs, block.high));
            unroll!(PLACE in 0..28, if const { halves_below(ROOM) + PLACE < halves_below(ROOM + 1) } {
                self.values[first + PLACE] = low_stops[PLACE].larger(high_stop);
            });
        }
    }
}
