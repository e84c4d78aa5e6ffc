//! Numbering the states between turns, densely and so that a move is a table look-up and a sum.
//!
//! A state is a *block* (which of the boxes that are not linked are filled), a
//! [class](classes) of the linked boxes, and a number of saved rolls, and they are numbered in that
//! order. Only states that can follow from a given start are numbered, so a space is small late in
//! a game.

mod classes;
pub mod columns;
mod indices;
pub mod outcomes;
pub mod reach;
mod tracts;

use std::ops::Range;
use std::sync::Arc;

use classes::{Classes, Link};
use outcomes::{Outcome, Outcomes};
use rayon::prelude::*;
use rayon::slice::Chunks;
use reach::{Reach, Span};
use thiserror::Error;

use crate::base::job::{JobError, MemoryLimit};
use crate::dice::roll::Combo;
use crate::dice::rules::{Bonus, BoxId, BoxSet, MAX_CATEGORIES, Points, Rules, State};

const HALF_CARD: usize = MAX_CATEGORIES / 2;

#[derive(Debug, Error, PartialEq, Eq)]
#[error("this position cannot follow from the one that the solver started from")]
pub struct OutOfScope;

/// A state with its place in a [`Space`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub state: State,
    pub index: u32,
    block: u32,
    class: u32,
}

impl Node {
    /// The same card with another number of rolls saved.
    #[inline(always)]
    pub fn with_saved(self, saved_rolls: u8) -> Self {
        let index = self.index - u32::from(self.state.saved_rolls) + u32::from(saved_rolls);
        Self { state: State { saved_rolls, ..self.state }, index, ..self }
    }
}

/// Where an outcome leads.
#[derive(Clone, Copy, Debug)]
pub struct Successor {
    /// With no roll saved. Add the saved rolls for the index with them.
    pub index: u32,
    /// Earned by the card. Far below 0 if the outcome is barred, so that adding it rules that out.
    pub bonus: i32,
}

impl Successor {
    /// False if the outcome is *barred*: its box is not open, or cannot hold those points now.
    #[inline(always)]
    pub fn is_possible(self) -> bool {
        self.bonus != Link::BARRED
    }
}

/// One way to end a turn.
#[derive(Clone, Copy, Debug)]
pub struct Ending<'a> {
    pub outcome: &'a Outcome,
    pub roll_bonus: Points,
    pub saved_rolls: u8,
}

/// Some cards of one block, all with the same number of boxes filled.
#[derive(Clone, Debug)]
pub struct Strip {
    block: usize,
    classes: Range<usize>,
}

impl Strip {
    pub fn len(&self) -> usize {
        self.classes.len()
    }
}

#[derive(Debug)]
pub struct Space {
    pub rules: Arc<Rules>,
    pub outcomes: Outcomes,
    start: State,
    classes: Classes,
    /// The open boxes that are not linked. A block has a bit for each.
    free: Vec<BoxId>,
    /// By box: its bit in a block, or 0.
    bits: [u32; MAX_CATEGORIES],
    /// For each half of a set of boxes: its bits in a block.
    blocks_by_half: [Vec<u32>; 2],
    /// Only if rolls are saved, where later cards have more states: the first index of each block,
    /// and for each class the turns of all the classes before it.
    ragged: Option<(Vec<u32>, Vec<u32>)>,
    len: usize,
}

impl Space {
    /// The states that can follow from `start`. It takes little memory, but check [`Space::len`].
    pub fn new(rules: Arc<Rules>, start: State, limit: MemoryLimit) -> Result<Self, JobError> {
        let outcomes = Outcomes::new(&rules);
        let classes = Classes::new(&rules, &outcomes, start, limit)?;
        let free: Vec<_> = (rules.boxes() - start.filled - classes.boxes).iter().collect();
        let mut bits = [0; MAX_CATEGORIES];
        for (bit, id) in free.iter().enumerate() {
            bits[id.index()] = 1 << bit;
        }
        let blocks_by_half = [0, HALF_CARD].map(|first| {
            let bits = bits[..rules.boxes().len()].iter().skip(first).take(HALF_CARD);
            bits.fold(vec![0], |without, bit| {
                without.iter().copied().chain(without.iter().map(|block| block | bit)).collect()
            })
        });
        let len = classes.all.len() << free.len();
        let mut space =
            Self { rules, outcomes, start, classes, free, bits, blocks_by_half, ragged: None, len };
        if space.rules.saves_rolls() {
            space.make_ragged();
        }
        // Indices have 32 bits, and no table has less than a byte for each.
        MemoryLimit(u32::MAX.into()).admit(space.len as u64).or_else(|too_many| {
            limit.admit((space.len * size_of::<f64>()) as u64).and(Err(too_many))
        })?;
        Ok(space)
    }

    fn make_ragged(&mut self) {
        let mut turns_before = vec![0];
        for (class, &classes::Class { turns, .. }) in self.classes.all.iter().enumerate() {
            turns_before.push(turns_before[class] + u32::from(turns));
        }
        let all = self.classes.all.len();
        let growth = usize::from(self.rules.most_saved(1)) * turns_before[all] as usize;
        let (mut firsts, mut len) = (Vec::new(), 0);
        for block in 0..1u32 << self.free.len() {
            firsts.push(len as u32);
            len += all * self.saved_counts(block.count_ones() as usize) + growth;
        }
        (self.ragged, self.len) = (Some((firsts, turns_before)), len);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many turns are left at the start.
    pub fn turns(&self) -> usize {
        self.free.len() + self.classes.boxes.len()
    }

    /// How many different numbers of rolls a card can have saved, `turns` turns from the start.
    #[inline(always)]
    pub fn saved_counts(&self, turns: usize) -> usize {
        usize::from(self.start.saved_rolls + self.rules.most_saved(turns)) + 1
    }

    /// The index with no roll saved.
    #[inline(always)]
    fn index(&self, block: u32, class: u32) -> u32 {
        match &self.ragged {
            None => block * self.classes.all.len() as u32 + class,
            Some((firsts, turns_before)) => {
                firsts[block as usize]
                    + class * self.saved_counts(block.count_ones() as usize) as u32
                    + turns_before[class as usize] * u32::from(self.rules.most_saved(1))
            }
        }
    }

    #[inline(always)]
    fn node_at(&self, block: u32, class: u32, state: State) -> Node {
        Node { state, index: self.index(block, class) + u32::from(state.saved_rolls), block, class }
    }

    /// The place of the start.
    pub fn first_node(&self) -> Node {
        self.node_at(0, 0, self.start)
    }

    /// The place of `state`.
    #[inline]
    pub fn node(&self, state: State) -> Result<Node, OutOfScope> {
        let turns = (state.filled - self.start.filled).len();
        if !(self.start.filled - state.filled).is_empty()
            || usize::from(state.saved_rolls) >= self.saved_counts(turns)
        {
            return Err(OutOfScope);
        }
        let ([low, high], bits) = (&self.blocks_by_half, state.filled.bits() as usize);
        let block = low[bits % (1 << HALF_CARD)] | high[bits >> HALF_CARD];
        let class = self.classes.find(self.rules.linked_part(state)).ok_or(OutOfScope)?;
        Ok(self.node_at(block, class as u32, state))
    }

    /// Whether a box's outcomes can lead to different states.
    #[inline(always)]
    pub fn is_linked(&self, id: BoxId) -> bool {
        self.classes.boxes.contains(id)
    }

    /// Where `outcome` leads from `node`.
    #[inline(always)]
    pub fn successor(&self, node: &Node, outcome: &Outcome) -> Successor {
        let Classes { links, width, .. } = &self.classes;
        if outcome.column < *width {
            let link = links[node.class as usize * width + outcome.column];
            Successor { index: self.index(node.block, link.class), bonus: link.bonus }
        } else {
            let bit = self.bits[outcome.id.index()];
            let bonus = if bit & !node.block == 0 { Link::BARRED } else { 0 };
            Successor { index: self.index(node.block | bit, node.class), bonus }
        }
    }

    /// Shows `visit` each [column](Outcome::column) of the open boxes, and where it leads.
    #[inline(always)]
    pub fn visit_successors(&self, node: &Node, mut visit: impl FnMut(usize, Successor)) {
        let (Classes { links, width, boxes: linked, .. }, open) =
            (&self.classes, self.rules.open_boxes(node.state));
        for id in (open - *linked).iter() {
            let index = self.index(node.block | self.bits[id.index()], node.class);
            visit(self.outcomes.columns_of(id).start, Successor { index, bonus: 0 });
        }
        let links = &links[node.class as usize * width..][..*width];
        let first = node.index.wrapping_sub(node.class);
        for id in (open & *linked).iter() {
            let columns = self.outcomes.columns_of(id);
            for (column, &Link { class, bonus }) in columns.clone().zip(&links[columns]) {
                let index = if self.ragged.is_none() {
                    first + class
                } else {
                    self.index(node.block, class)
                };
                visit(column, Successor { index, bonus });
            }
        }
    }

    #[inline(always)]
    pub fn open_in_any(&self, nodes: &[Node]) -> BoxSet {
        let mut open = BoxSet::EMPTY;
        for node in nodes {
            open = open | self.rules.open_boxes(node.state);
        }
        open
    }

    /// Whether what a roll is worth in a box can differ from its worth with no roll left.
    #[inline(always)]
    pub fn stops_change(&self, first_roll: bool) -> bool {
        self.rules.saves_rolls() || (first_roll && self.rules.first_roll_matters())
    }

    /// How putting `roll` in an allowed box ends a turn from `state`.
    #[inline]
    pub fn ending(&self, state: State, roll: Combo, rolls_left: u8, id: BoxId) -> Ending<'_> {
        let rules = &*self.rules;
        let mark = rules.mark(state, roll, rules.is_first_roll(state, rolls_left), id);
        Ending {
            outcome: self.outcomes.find(id, mark),
            roll_bonus: rules.roll_bonus(state, roll),
            saved_rolls: if rules.saves_rolls() { rolls_left } else { 0 },
        }
    }

    /// The index after a possible ending, and the points that it gains.
    #[inline(always)]
    pub fn after(&self, node: &Node, ending: Ending<'_>) -> (u32, Points) {
        let next = self.successor(node, ending.outcome);
        let gain = ending.outcome.points + next.bonus as Points + ending.roll_bonus;
        (next.index + u32::from(ending.saved_rolls), gain)
    }

    /// The cards after `turns` turns. Every move leads from one such layer to the next.
    pub fn layer(&self, turns: usize) -> Vec<Strip> {
        (0..1 << self.free.len()).filter_map(|block| self.strip(block, turns)).collect()
    }

    /// The cards of a block after `turns` turns, if it has any.
    fn strip(&self, block: usize, turns: usize) -> Option<Strip> {
        let linked_turns = turns.checked_sub(block.count_ones() as usize)?;
        Some(Strip { block, classes: self.classes.layers.get(linked_turns)?.clone() })
    }

    /// The indices of the states of a strip after `turns` turns.
    pub fn indices(&self, strip: &Strip, turns: usize) -> Range<u32> {
        let first = self.index(strip.block as u32, strip.classes.start as u32);
        first..first + (strip.len() * self.saved_counts(turns)) as u32
    }

    /// Cuts a layer into pieces of about `cards` cards, to share among threads.
    pub fn pieces(layer: &[Strip], cards: usize) -> Chunks<'_, Strip> {
        layer.par_chunks(Self::strips_for(layer, cards))
    }

    /// How many of a layer's strips have about `cards` cards.
    pub fn strips_for(layer: &[Strip], cards: usize) -> usize {
        (cards * layer.len()).div_ceil(layer.iter().map(Strip::len).sum())
    }

    /// The cards of a strip, each with no roll saved.
    #[inline]
    pub fn nodes(&self, strip: &Strip) -> impl Iterator<Item = Node> + use<'_> {
        let (block, filled) = (strip.block, self.start.filled | self.free_boxes(strip.block));
        let classes = &self.classes.all[strip.classes.clone()];
        (strip.classes.start as u32..).zip(classes).map(
            #[inline(always)]
            move |(class, linked)| {
                let state = State { filled: filled | linked.state.filled, ..linked.state };
                self.node_at(block as u32, class, state)
            },
        )
    }

    /// The reach of each of [`Space::nodes`]. No turn leads outside the next state's reach.
    pub fn reaches(&self, strip: &Strip) -> impl Iterator<Item = Reach> + use<'_> {
        let free = Reach {
            gained: Span::of_boxes(&self.outcomes, self.free_boxes(strip.block)),
            remaining: Span::of_boxes(&self.outcomes, self.free_boxes(!strip.block)),
        };
        let rules = &*self.rules;
        let between = |from, to| Span::up_to(rules.most_bonuses(from, to)[Bonus::Extra]);
        self.nodes(strip).map(move |node| {
            let class = &self.classes.all[node.class as usize];
            let end = State { filled: rules.boxes(), ..class.richest };
            let (gained, remaining) = (between(self.start, node.state), between(node.state, end));
            free + class.reach + Reach { gained, remaining }
        })
    }

    fn free_boxes(&self, block: usize) -> BoxSet {
        let bits = self.free.iter().enumerate().map(|(bit, id)| (block >> bit & 1) << id.index());
        BoxSet::from_bits(bits.sum::<usize>() as u32)
    }
}
