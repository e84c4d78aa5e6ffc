//! Playing on indices alone, for games that need no card.

use std::hint::select_unpredictable;

use super::outcomes::Outcome;
use super::{Node, Space};
use crate::dice::rules::State;

impl Space {
    /// The index of [`Space::successor`], without its branch, which played games make unpredictable.
    #[inline(always)]
    pub fn next_index(&self, node: &Node, outcome: &Outcome) -> u32 {
        let (links, width) = (&self.classes.links, self.classes.width);
        let is_linked = outcome.column < width;
        let column = select_unpredictable(is_linked, outcome.column, 0);
        let linked = links.get(node.class as usize * width + column).map_or(0, |link| link.class);
        let class = select_unpredictable(is_linked, linked, node.class);
        self.index(node.block | self.bits[outcome.id.index()], class)
    }

    /// One of the states with this index, all of which have the same future.
    #[inline]
    pub fn node_with(&self, index: u32) -> Node {
        let classes = self.classes.all.len() as u32;
        let (block, class) = match &self.ragged {
            None => (index / classes, index % classes),
            Some((firsts, _)) => {
                let block = firsts.partition_point(|&first| first <= index) as u32 - 1;
                let (mut low, mut high) = (0, classes);
                while high - low > 1 {
                    let middle = low.midpoint(high);
                    *if self.index(block, middle) <= index { &mut low } else { &mut high } = middle;
                }
                (block, low)
            }
        };
        let linked = self.classes.all[class as usize].state;
        let filled = self.start.filled | self.free_boxes(block as usize) | linked.filled;
        let saved_rolls = (index - self.index(block, class)) as u8;
        self.node_at(block, class, State { filled, saved_rolls, ..linked })
    }
}
