//! *Tracts*: the states of a few neighbouring blocks, for work that wants pieces of a useful size
//! whether a block has one state or thousands. No turn leads to a tract with a lower number.

use std::ops::Range;

use super::{Node, Space};
use crate::dice::rules::BoxId;

const STATES_PER_TRACT: usize = 1024;

impl Space {
    /// How many of a block's low bits tell the blocks of one tract apart.
    #[inline]
    fn tract_shift(&self) -> u32 {
        let blocks = STATES_PER_TRACT.div_ceil(self.classes.all.len()).next_power_of_two();
        blocks.ilog2().min(self.free.len() as u32)
    }

    pub fn tract_of(&self, node: &Node) -> usize {
        (node.block >> self.tract_shift()) as usize
    }

    /// The tract to which filling a box leads.
    pub fn tract_after(&self, tract: usize, id: BoxId) -> usize {
        tract | (self.bits[id.index()] >> self.tract_shift()) as usize
    }

    /// A range that holds the indices of all the tract's states after `turns` turns.
    pub fn tract_indices(&self, tract: usize, turns: usize) -> Range<u32> {
        let blocks = tract << self.tract_shift()..(tract + 1) << self.tract_shift();
        let strips =
            blocks.filter_map(|block| Some(self.indices(&self.strip(block, turns)?, turns)));
        strips.reduce(|first, last| first.start..last.end).unwrap_or_default()
    }
}
