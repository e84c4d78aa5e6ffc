//! One card's turn, solved for every lead at once.
//!
//! The kernel's lanes hold sixteen neighbouring leads in `f32`: scoring shifts them all alike, so
//! each outcome is one load. Chances are rounded to a fixed grain and never fall as the lead grows.
//! So a window of leads grows from its middle, and ends where the lead no longer matters.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::dice::rules::Points;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::objective::Objective;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Node, Space};

/// How many leads are solved at once.
pub const WIDTH: usize = 16;
/// A lead beyond every window.
const FAR: i32 = 1 << 28;

/// The chances at the leads from `first` up. Past either end they stay as they are there.
#[derive(Clone, Debug, Default)]
pub struct Window {
    pub first: i32,
    pub chances: Vec<f32>,
}

impl Window {
    pub fn at(&self, lead: i32) -> f32 {
        self.chances[(lead - self.first).clamp(0, self.chances.len() as i32 - 1) as usize]
    }

    /// Makes these the chances of the other player of two.
    pub fn flip(&mut self) {
        self.first = 1 - self.first - self.chances.len() as i32;
        self.chances.reverse();
        self.chances.iter_mut().for_each(|chance| *chance = 1.0 - *chance);
    }

    /// Drops the repeats at both ends.
    fn trim(&mut self) {
        let (chances, last) = (&self.chances, self.chances.len() - 1);
        let start = chances.partition_point(|&chance| chance == chances[0]) - 1;
        let end = chances.partition_point(|&chance| chance < chances[last]).max(start);
        self.chances.truncate(end + 1);
        self.chances.drain(..start);
        self.first += start as i32;
    }
}

/// Where an outcome's chances are in [`Sweep::floats`]: at `offset` plus the lead, within bounds.
#[derive(Clone, Copy, Debug, Default)]
struct Source {
    offset: i32,
    lowest: i32,
    highest: i32,
    /// The points gained, beyond the whole units that are in `offset`.
    rest: i32,
}

impl Source {
    const LOST: Self = Self { offset: 0, lowest: 0, highest: 0, rest: 0 };
    const WON: Self = Self { offset: 0, lowest: WIDTH as i32, highest: WIDTH as i32, rest: 0 };
}

/// What is played for.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Chances are rounded to this many binary places, at most 22.
    pub bits: u32,
    /// Whether an outright win counts.
    pub outright: bool,
    /// How many points make one unit of lead. A gain between two units counts for part of each.
    pub spacing: i32,
}

/// The working memory for solving turns.
pub struct Sweep<'a> {
    space: &'a Space,
    level: Level,
    goal: Goal,
    /// A vector of zeros, two of ones, and the next states' windows, padded at both ends.
    floats: Vec<f32>,
    /// By saved rolls, then by outcome.
    sources: Vec<Source>,
    fetched: Window,
    /// Whether the chances run all the way from 0 to 1.
    spans_all: bool,
    solved: Vec<Window>,
}

impl<'a> Sweep<'a> {
    pub fn new(space: &'a Space, level: Level, goal: Goal) -> Self {
        let floats = [[0.0; WIDTH], [1.0; WIDTH], [1.0; WIDTH]].concat();
        let (sources, fetched, solved) = Default::default();
        Self { space, level, goal, floats, sources, fetched, spans_all: true, solved }
    }

    /// The card's window for each number of saved rolls below `saved_counts`. `fetch` gives the
    /// window after the turn, for the index of a card and its saved rolls. `middle` is a lead with
    /// a middling chance; it changes only the time taken.
    pub fn solve(
        &mut self,
        node: Node,
        saved_counts: usize,
        middle: i32,
        fetch: &mut dyn FnMut(u32, u8, &mut Window),
    ) -> &[Window] {
        self.gather(&node, saved_counts + usize::from(self.space.rules.most_saved(1)), fetch);
        let mut solved = std::mem::take(&mut self.solved);
        solved.resize_with(saved_counts, Window::default);
        dispatch!(self.level, simd => self.grow(simd, node, middle, &mut solved));
        solved.iter_mut().for_each(Window::trim);
        self.solved = solved;
        &self.solved
    }

    fn gather(&mut self, node: &Node, counts: usize, fetch: &mut dyn FnMut(u32, u8, &mut Window)) {
        let Self { space, goal, floats, sources, fetched, spans_all, .. } = self;
        let outcomes = space.outcomes.all().len();
        floats.truncate(3 * WIDTH);
        sources.resize(counts * outcomes, Source::LOST);
        *spans_all = true;
        for (saved, sources) in (0..).zip(sources.chunks_exact_mut(outcomes)) {
            let (mut index, mut source) = (None, Source::LOST);
            for id in space.rules.open_boxes(node.state).iter() {
                for outcome in space.outcomes.of(id) {
                    let next = space.successor(node, outcome);
                    sources[outcome.index] = if !next.is_possible() {
                        Source::LOST
                    } else if outcome.wins && goal.outright {
                        *spans_all = false;
                        Source::WON
                    } else {
                        if index.replace(next.index) != Some(next.index) {
                            fetch(next.index, saved, fetched);
                            let (below, above) = (fetched.at(-FAR), fetched.at(FAR));
                            *spans_all &= (below, above) == (0.0, 1.0);
                            let lowest = floats.len() as i32;
                            floats.extend([below; WIDTH + 1]);
                            floats.extend(&fetched.chances);
                            let (offset, highest) =
                                (lowest + WIDTH as i32 + 1, floats.len() as i32);
                            floats.extend([above; WIDTH + 1]);
                            source =
                                Source { offset: offset - fetched.first, lowest, highest, rest: 0 };
                        }
                        let gain = outcome.points as i32 + next.bonus;
                        Source {
                            offset: source.offset + gain / goal.spacing,
                            rest: gain % goal.spacing,
                            ..source
                        }
                    };
                }
            }
        }
    }

    #[inline(always)]
    fn grow<S: Simd>(&self, simd: S, node: Node, middle: i32, windows: &mut [Window]) {
        let mut kernel = Kernel::new(self.space.rules.dice(), f32x16::splat(simd, 0.0));
        let rounder = (1 << (f32::MANTISSA_DIGITS - 1 - self.goal.bits)) as f32;
        let counts = windows.len();
        let mut solve = |lead: i32, found: &mut dyn FnMut(usize, [f32; WIDTH])| {
            let mut chances = Chances { simd, sweep: self, node: [node], lead, sources: &[] };
            simd.vectorize(
                #[inline(always)]
                || {
                    kernel.solve_turns(
                        &mut chances,
                        counts,
                        #[inline(always)]
                        |saved, chances| {
                            found(saved.into(), (chances + rounder - rounder).to_array());
                        },
                    );
                },
            );
        };
        let mut limits = vec![[0.0, 1.0]; counts];
        if !self.spans_all {
            for (end, lead) in [-FAR, FAR].into_iter().enumerate() {
                solve(lead, &mut |saved, chances| limits[saved][end] = chances[0]);
            }
        }
        let has_ended = |windows: &[Window], end: usize| {
            windows.iter().zip(&limits).all(|(w, limits)| w.chances.last() == Some(&limits[end]))
        };
        windows.iter_mut().for_each(|window| window.chances.clear());
        let (mut first, mut end) = (middle, middle);
        while !has_ended(windows, 0) {
            first -= WIDTH as i32;
            solve(first, &mut |saved, chances| windows[saved].chances.extend(chances.iter().rev()));
        }
        for window in &mut *windows {
            window.chances.reverse();
            window.first = first;
        }
        while !has_ended(windows, 1) {
            solve(end, &mut |saved, chances| windows[saved].chances.extend(chances));
            end += WIDTH as i32;
        }
    }
}

/// The objective for one card at `lead` and the leads just above.
struct Chances<'a, S> {
    simd: S,
    sweep: &'a Sweep<'a>,
    node: [Node; 1],
    lead: i32,
    sources: &'a [Source],
}

impl<S: Simd> Objective<f32x16<S>> for Chances<'_, S> {
    #[inline(always)]
    fn space(&self) -> &Space {
        self.sweep.space
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.node
    }

    #[inline(always)]
    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        let outcomes = self.sweep.space.outcomes.all().len();
        self.sources = &self.sweep.sources[usize::from(saved_rolls) * outcomes..];
    }

    #[inline(always)]
    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> f32x16<S> {
        let Source { mut offset, lowest, highest, mut rest } = self.sources[outcome.index];
        let spacing = self.sweep.goal.spacing;
        if roll_bonus > 0 && lowest < highest {
            rest += roll_bonus as i32;
            (offset, rest) = (offset + rest / spacing, rest % spacing);
        }
        let start = (offset + self.lead).max(lowest).min(highest) as usize;
        let floats = &self.sweep.floats[start..=start + WIDTH];
        let chances = f32x16::from_slice(self.simd, &floats[..WIDTH]);
        if spacing == 1 {
            return chances;
        }
        let above = f32x16::from_slice(self.simd, &floats[1..]);
        chances + (above - chances) * (rest as f32 / spacing as f32)
    }
}
