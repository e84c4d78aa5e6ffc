//! Sorting games into groups that share a plan.

use std::mem;
use std::ops::Range;

use crate::dice::solve::LANES;

/// How many games play their turn between two looks at Ctrl-C.
pub const GAMES_PER_STEP: usize = 1 << 15;

/// A game's row, and the lane that has its plan.
#[derive(Clone, Copy, Default)]
pub struct Ticket(u32);

impl Ticket {
    #[inline(always)]
    pub fn new(row: u32, lane: u32) -> Self {
        Self(row * LANES as u32 + lane)
    }

    #[inline(always)]
    pub fn row(self) -> u32 {
        self.0 / LANES as u32
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

/// Games that wait to be sorted by a key. Those known to have the same key join one *party*, so
/// that only the parties need sorting, and each game is then moved once.
pub struct Queue<K> {
    /// Each one's key and number.
    parties: Vec<(K, u32)>,
    /// Each one's party and row.
    games: Vec<(u32, u32)>,
}

impl<K: Copy + Eq + radsort::Key> Queue<K> {
    pub fn with_capacity(games: usize) -> Self {
        Self { parties: Vec::new(), games: Vec::with_capacity(games) }
    }

    /// Starts a party, which some game must join, and returns its number.
    #[inline(always)]
    pub fn party(&mut self, key: K) -> u32 {
        let number = self.parties.len() as u32;
        self.parties.push((key, number));
        number
    }

    #[inline(always)]
    pub fn join(&mut self, party: u32, row: u32) {
        self.games.push((party, row));
    }

    /// Empties the queue into `groups`, whose memory is used again.
    pub fn sort_into(&mut self, groups: &mut Groups<K>) {
        radsort::sort_by_key(&mut self.parties, |&(key, _)| key);
        // By party: its size, and then its next place, with its lane as in a ticket.
        let mut slots = vec![0; self.parties.len()];
        self.games.iter().for_each(|&(party, _)| slots[party as usize] += 1);
        // Without a branch on the keys, which could not be predicted.
        let (mut keys, mut starts) =
            (vec![self.parties[0].0; slots.len()], vec![0; slots.len() + 1]);
        let (mut group, mut previous, mut end) = (0, keys[0], 0);
        for (key, party) in self.parties.drain(..) {
            group += usize::from(key != mem::replace(&mut previous, key));
            let slot = Ticket::new(end, (group % LANES) as u32);
            end += mem::replace(&mut slots[party as usize], slot.0);
            (keys[group], starts[group + 1]) = (key, end);
        }
        keys.truncate(group + 1);
        starts.truncate(group + 2);
        let mut tickets = mem::take(&mut groups.tickets);
        tickets.resize(self.games.len(), Ticket::default());
        for (party, row) in self.games.drain(..) {
            let slot = Ticket(slots[party as usize]);
            tickets[slot.row() as usize] = Ticket::new(row, slot.lane() as u32);
            slots[party as usize] += LANES as u32;
        }
        *groups = Groups { keys, starts, tickets };
    }
}

/// Games in the order of their keys.
#[derive(Default)]
pub struct Groups<K> {
    pub keys: Vec<K>,
    /// Where each group starts, and then where the last one ends.
    starts: Vec<u32>,
    tickets: Vec<Ticket>,
}

/// At most [`GAMES_PER_STEP`] games.
pub struct Step<'a> {
    pub groups: Range<usize>,
    /// The games of each [`LANES`] of the groups.
    pub batches: Vec<&'a [Ticket]>,
}

impl<K: Copy + Default + Eq + radsort::Key> Groups<K> {
    pub fn new(rows: &[u32], key: impl Fn(u32) -> K) -> Self {
        let (mut queue, mut groups) = (Queue::with_capacity(rows.len()), Self::default());
        for &row in rows {
            let party = queue.party(key(row));
            queue.join(party, row);
        }
        queue.sort_into(&mut groups);
        groups
    }

    /// The row of a group's first game.
    pub fn leader(&self, group: usize) -> u32 {
        self.tickets[self.starts[group] as usize].row()
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let group_at = |place| self.starts.partition_point(|&start| start as usize <= place) - 1;
        (0..self.tickets.len()).step_by(GAMES_PER_STEP).map(move |first| {
            let end = self.tickets.len().min(first + GAMES_PER_STEP);
            let groups = group_at(first) / LANES * LANES..group_at(end - 1) + 1;
            let start =
                |group: usize| (self.starts[group.min(groups.end)] as usize).clamp(first, end);
            let batch = |group| &self.tickets[start(group)..start(group + LANES)];
            Step { batches: groups.clone().step_by(LANES).map(batch).collect(), groups }
        })
    }
}
