//! The linked boxes of a card, reduced to the states that differ in their future.
//!
//! With only sixes open, needing 7 more points for the bonus is the same as needing 12; and a
//! bonus already earned is the same as one out of reach. Each such set of states is one *class*.
//! They are found without a look at any option: every state that the rules can reach is listed,
//! and then, from the last turn back, those whose every step leads to the same class are merged.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::outcomes::{Outcome, Outcomes};
use super::reach::{Reach, Span};
use crate::base::job::{JobError, MemoryLimit};
use crate::dice::rules::{BoxSet, MAX_CATEGORIES, Points, Rules, State};

/// The tables here are far smaller than this unless a card has many own upper boxes. Below it they
/// are made whatever the limit, so that a refusal can say what the whole job needs.
const ALWAYS_AFFORDABLE: u64 = 100_000_000;

/// A class, named by one of its members.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub state: State,
    /// How many linked boxes have been filled since the start.
    pub turns: u8,
    /// Of the linked boxes and the bonus that they earn, over all members.
    pub reach: Reach,
    /// A state that has, or can come to have, the most that a roll can earn outside its box.
    pub richest: State,
}

/// What an outcome does to a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub class: u32,
    /// Earned by the card; [`Link::BARRED`] for an outcome that cannot happen now.
    pub bonus: i32,
}

impl Link {
    /// Far enough below 0 to rule an outcome out when it is added to a value.
    pub const BARRED: i32 = i32::MIN;

    #[inline(always)]
    pub fn is_possible(self) -> bool {
        self.bonus != Self::BARRED
    }
}

#[derive(Debug)]
pub struct Classes {
    /// The linked boxes that were open at the start.
    pub boxes: BoxSet,
    /// Ordered by turns, and then so that classes with the same boxes are neighbours.
    pub all: Vec<Class>,
    /// The classes after each number of turns.
    pub layers: Vec<Range<usize>>,
    /// A row of `width` for each class, by [`Outcome::column`].
    pub links: Vec<Link>,
    pub width: usize,
    by_state: FxHashMap<u64, u32>,
}

impl Classes {
    pub fn new(
        rules: &Rules,
        outcomes: &Outcomes,
        start: State,
        limit: MemoryLimit,
    ) -> Result<Self, JobError> {
        let boxes = rules.linked_boxes() - start.filled;
        let linked: Vec<_> = rules.linked_boxes().iter().flat_map(|id| outcomes.of(id)).collect();
        let mut graph = Graph::explore(rules, &linked, rules.linked_part(start), limit)?;
        let width = linked.len();
        let (mut all, mut layers, mut links) = (Vec::new(), Vec::new(), Vec::new());
        let (class_of, members) = graph.merge(width);
        links.reserve_exact(members.iter().map(Vec::len).sum::<usize>() * width);
        for (turns, members) in members.iter().enumerate() {
            layers.push(all.len()..all.len() + members.len());
            for &member in members {
                let state = graph.states[member];
                all.push(Class {
                    state,
                    turns: turns as u8,
                    reach: Reach::default(),
                    richest: state,
                });
                let row = graph.links[member * width..][..width].iter();
                links
                    .extend(row.map(|&link| Link { class: class_of[link.class as usize], ..link }));
            }
        }
        let mut by_state = graph.numbers;
        by_state.values_mut().for_each(|number| *number = class_of[*number as usize]);
        let mut classes = Self { boxes, all, layers, links, width, by_state };
        classes.find_reaches(rules, &linked);
        Ok(classes)
    }

    fn find_reaches(&mut self, rules: &Rules, linked: &[&Outcome]) {
        let Self { all, links, width, .. } = self;
        let steps = |class: usize| {
            let row = links[class * *width..][..*width].iter().zip(linked);
            row.filter(|(link, _)| link.is_possible()).map(|(link, outcome)| {
                (link.class as usize, Span::only(outcome.points + link.bonus as Points))
            })
        };
        all[1..].iter_mut().for_each(|class| class.reach.gained = Span::NONE);
        for class in 0..all.len() {
            for (next, gain) in steps(class) {
                all[next].reach.gained = all[next].reach.gained.or(all[class].reach.gained + gain);
            }
        }
        for class in (0..all.len()).rev() {
            let remaining = steps(class).map(|(next, gain)| all[next].reach.remaining + gain);
            all[class].reach.remaining = remaining.reduce(Span::or).unwrap_or_default();
            let later = steps(class).map(|(next, _)| all[next].richest);
            let richest = later.max_by_key(|&state| rules.most_roll_bonus(state));
            all[class].richest = richest.unwrap_or(all[class].state);
        }
    }

    /// The class of the [linked part](Rules::linked_part) of a state, if it can follow the start.
    #[inline]
    pub fn find(&self, part: State) -> Option<usize> {
        self.by_state.get(&key(part)).map(|&class| class as usize)
    }
}

/// A linked part in one word, which is quicker to look up.
#[inline(always)]
fn key(part: State) -> u64 {
    let boxes = u64::from(part.filled.bits()) << MAX_CATEGORIES | u64::from(part.holding.bits());
    boxes << u16::BITS | u64::from(part.upper_total)
}

/// Every state of the linked boxes that can follow from a start, before any is merged.
struct Graph {
    states: Vec<State>,
    numbers: FxHashMap<u64, u32>,
    layers: Vec<Range<usize>>,
    /// A row for each state, which leads to states. A barred outcome leads to the start.
    links: Vec<Link>,
}

impl Graph {
    fn explore(
        rules: &Rules,
        linked: &[&Outcome],
        start: State,
        limit: MemoryLimit,
    ) -> Result<Self, JobError> {
        let limit = MemoryLimit(limit.0.max(ALWAYS_AFFORDABLE));
        let (mut states, mut numbers) = (vec![start], FxHashMap::from_iter([(key(start), 0)]));
        let (mut layers, mut links, mut layer) = (Vec::new(), Vec::new(), 0..1);
        while !layer.is_empty() {
            limit.admit((2 * states.len() * linked.len() * size_of::<Link>()) as u64)?;
            links.reserve(layer.len() * linked.len());
            for number in layer.clone() {
                let state = states[number];
                let row = links.len();
                links.resize(row + linked.len(), Link { class: 0, bonus: Link::BARRED });
                let open = rules.open_boxes(state);
                for (link, &&Outcome { id, points, .. }) in links[row..].iter_mut().zip(linked) {
                    if open.contains(id) && rules.can_write(state, id, points) {
                        let entry = rules.write(state, id, points);
                        let next = rules.linked_part(entry.next);
                        let class = *numbers.entry(key(next)).or_insert_with(|| {
                            states.push(next);
                            states.len() as u32 - 1
                        });
                        *link = Link { class, bonus: entry.bonuses.total() as i32 };
                    }
                }
            }
            layers.push(layer.clone());
            layer = layer.end..states.len();
        }
        Ok(Self { states, numbers, layers, links })
    }

    /// The class of each state, and for each layer one member of each of its classes. Each
    /// link then leads to such a member.
    fn merge(&mut self, width: usize) -> (Vec<u32>, Vec<Vec<usize>>) {
        // First, each state's twin: the one among its equals that has the lowest total.
        let mut twins = vec![0; self.states.len()];
        let mut members = vec![Vec::new(); self.layers.len()];
        for (layer, members) in self.layers.iter().zip(&mut members).rev() {
            let rows = &mut self.links[layer.start * width..layer.end * width];
            rows.iter_mut().for_each(|link| link.class = twins[link.class as usize]);
            let boxes = |number: usize| {
                (self.states[number].filled.bits(), self.states[number].holding.bits())
            };
            let mut numbers: Vec<_> = layer.clone().collect();
            numbers
                .sort_unstable_by_key(|&number| (boxes(number), self.states[number].upper_total));
            let mut seen = FxHashMap::with_capacity_and_hasher(layer.len(), FxBuildHasher);
            for number in numbers {
                let future = (boxes(number), &rows[(number - layer.start) * width..][..width]);
                twins[number] = *seen.entry(future).or_insert_with(|| {
                    members.push(number);
                    number as u32
                });
            }
        }
        let mut places = vec![0; twins.len()];
        for (place, &member) in members.iter().flatten().enumerate() {
            places[member] = place as u32;
        }
        (twins.iter().map(|&twin| places[twin as usize]).collect(), members)
    }
}
