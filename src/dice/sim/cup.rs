//! Rolling the dice of many games together, and grouping the games that share a plan.

use fearless_simd::{Level, dispatch};

use crate::dice::game::{Finish, Luck, Turn};
use crate::dice::roll::{Combo, Throws};
use crate::dice::rules::{Rules, State};
use crate::dice::solve::LANES;
use crate::dice::solve::kernel::rank::Rank;

/// How many games play their turn between two looks at Ctrl-C.
pub const GAMES_PER_STEP: usize = 1 << 15;
/// How many games roll together. Their working data stay in the first-level cache.
pub const BLOCK: usize = 256;

/// A game's place in the order of states.
#[derive(Clone, Copy)]
pub struct Ticket {
    /// Equal for games with the same state. In [`Groups`], the number of their plan.
    pub key: u32,
    pub row: u32,
}

impl Ticket {
    /// Once it is in a group.
    #[inline(always)]
    pub fn lane(self) -> usize {
        self.key as usize % LANES
    }
}

/// Sorted tickets, in groups that share a plan.
pub struct Groups<'a> {
    tickets: &'a mut [Ticket],
    /// Where each group starts, and then where the last one ends.
    starts: Vec<u32>,
    /// The first ticket of each group, as it was.
    pub leaders: Vec<Ticket>,
}

impl<'a> Groups<'a> {
    /// Gives each ticket the number of its group as its key.
    #[inline(always)]
    pub fn new<P: PartialEq + Copy>(tickets: &'a mut [Ticket], plan: impl Fn(Ticket) -> P) -> Self {
        // Without a branch on the plans, which could not be predicted.
        let (mut starts, mut count, mut previous) = (vec![0; tickets.len() + 1], 0, None);
        for (place, &ticket) in tickets.iter().enumerate() {
            starts[count] = place as u32;
            count += usize::from(previous.replace(plan(ticket)) != Some(plan(ticket)));
        }
        starts[count] = tickets.len() as u32;
        starts.truncate(count + 1);
        let leaders = starts[..count].iter().map(|&start| tickets[start as usize]).collect();
        for (group, ends) in (0..).zip(starts.windows(2)) {
            tickets[ends[0] as usize..ends[1] as usize]
                .iter_mut()
                .for_each(|ticket| ticket.key = group);
        }
        Self { tickets, starts, leaders }
    }

    /// The tickets of the groups from `first` on that fill the lanes.
    #[inline]
    pub fn batch(&mut self, first: usize) -> &mut [Ticket] {
        let end = self.starts[(first + LANES).min(self.leaders.len())];
        &mut self.tickets[self.starts[first] as usize..end as usize]
    }

    /// For each batch, whether it has enough games to repay finding every roll's best move.
    pub fn busy(&mut self) -> Vec<bool> {
        let firsts = (0..self.leaders.len()).step_by(LANES);
        firsts.map(|first| self.batch(first).len() >= 3 * LANES).collect()
    }
}

/// A game within its turn.
#[derive(Clone, Copy)]
struct Hand<K> {
    throws: Throws,
    known: K,
    /// All the dice, once the player has stopped.
    keep: Combo,
    /// As it would be if the player stopped now.
    finish: Finish,
}

/// [`Turn::play`] for many games. `know` gives each one's luck, and what `state` and `choose`
/// need to know of it.
///
/// A block takes each roll together, and those who stop drop out without a branch, so that the
/// table look-ups of several games overlap.
#[inline(always)]
pub fn roll<K: Copy>(
    rules: &Rules,
    tickets: &mut [Ticket],
    know: impl Fn(Ticket) -> (Luck, K),
    state: impl Fn(K) -> State,
    choose: impl Fn(K, Turn) -> Rank,
    mut finished: impl FnMut(&mut Ticket, Finish),
) {
    let mut hands = arrayvec::ArrayVec::<_, BLOCK>::new();
    // For the instructions that count bits and multiply words.
    dispatch!(Level::new(), _ => for tickets in tickets.chunks_mut(BLOCK) {
        hands.clear();
        for &ticket in &*tickets {
            let (luck, known) = know(ticket);
            hands.push(Hand { throws: luck.throws(), known, keep: Combo::EMPTY, finish: Finish::NONE });
        }
        let mut places: [u8; BLOCK] = std::array::from_fn(|place| place as u8);
        let (hands, mut rolling, mut nth) = (&mut hands[..], tickets.len(), 0);
        while rolling > 0 {
            for &place in &places[..rolling] {
                let hand = &mut hands[usize::from(place)];
                let turn = Turn::after_roll(rules, state(hand.known), nth, hand.keep, hand.throws);
                let chosen = choose(hand.known, turn);
                (hand.keep, hand.finish) = (chosen.kept(turn.roll), turn.finish(chosen.scored()));
            }
            for next in 0..std::mem::take(&mut rolling) {
                let hand = &hands[usize::from(places[next])];
                places[rolling % BLOCK] = places[next];
                rolling += usize::from(hand.keep != hand.finish.roll);
            }
            nth += 1;
        }
        for (ticket, hand) in tickets.iter_mut().zip(&*hands) {
            finished(ticket, hand.finish);
        }
    });
}
