//! Many games advanced a turn at a time, sorted by state so that each state is planned only once.
//!
//! Dice are rolled in sorted order and cards are written in the games' own order. All that passes
//! from one to the other is a four-byte [`Finish`], so little is scattered over memory.

use std::ops::Range;

use super::bot::{misjudged_best, random_move};
use super::{Bot, Style};
use crate::base::Seed;
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Finish, Luck, Move, Standing, Turn};
use crate::dice::roll::Combo;
use crate::dice::rules::{BoxId, Entry, Rules, State};
use crate::dice::solve::{LANES, Plans, Solver};

/// How many games play their turn between two looks at Ctrl-C.
const GAMES_PER_STEP: usize = 1 << 14;
/// How many games roll together. Their working data stay in the first-level cache.
const BLOCK: usize = 256;

/// Whole games, with a row for each.
pub struct Played {
    /// By row, then by seat.
    pub standings: Vec<Standing>,
    pub outright_winners: Vec<Option<u16>>,
}

/// Plays the games of `seed` with these numbers, with a bot in each seat. `record` is shown the
/// row, the box and the entry of each turn.
pub fn play(
    rules: &Rules,
    bots: &[&Bot],
    seed: Seed,
    numbers: Range<u64>,
    progress: &Progress,
    mut record: impl FnMut(usize, BoxId, &Entry),
) -> Result<Played, JobError> {
    let (games, players) = ((numbers.end - numbers.start) as usize, bots.len());
    let mut standings = vec![Standing::default(); games * players];
    let mut outright_winners = vec![None; games];
    let mut finishes = vec![Finish::NONE; games];
    let mut rows: Vec<_> = (0..games as u32).collect();
    for round in 0..rules.boxes().len() {
        for (seat, bot) in bots.iter().enumerate() {
            let stream = |row: u32| seed.stream(numbers.start + u64::from(row));
            let luck = |row| Luck::new(stream(row), round, seat, players);
            let movers = Movers { rules, standings: &standings, players, seat, luck };
            movers.finish_turns(bot, &rows, &mut finishes, progress)?;
            rows.retain(|&row| {
                let (row, finish) = (row as usize, finishes[row as usize]);
                let standing = &mut standings[row * players + seat];
                let entry = finish.entry(rules, standing.state);
                *standing = Standing { state: entry.next, total: standing.total + entry.gain() };
                record(row, finish.id, &entry);
                let ends_game = entry.wins && players > 1;
                if ends_game {
                    outright_winners[row] = Some(seat as u16);
                }
                !ends_game
            });
        }
    }
    Ok(Played { standings, outright_winners })
}

/// A game's place in the sorted order.
#[derive(Clone, Copy)]
struct Ticket {
    /// Equal for games with the same plan. Once they are sorted, the number of that plan.
    key: u32,
    row: u32,
}

/// A game within its turn.
#[derive(Clone, Copy)]
struct Hand {
    luck: Luck,
    turn: Turn,
    keep: Combo,
    lane: u8,
    row: u32,
}

/// The players in one seat of many games, each about to take a turn.
pub struct Movers<'a, L> {
    pub rules: &'a Rules,
    /// By row, then by seat.
    pub standings: &'a [Standing],
    pub players: usize,
    pub seat: usize,
    /// By row.
    pub luck: L,
}

impl<L: Fn(u32) -> Luck> Movers<'_, L> {
    #[inline]
    fn standing(&self, row: u32) -> Standing {
        self.standings[row as usize * self.players + self.seat]
    }

    /// Plays a turn in each of `rows`, and puts how it ended in that row of `finishes`.
    pub fn finish_turns(
        &self,
        bot: &Bot,
        rows: &[u32],
        finishes: &mut [Finish],
        progress: &Progress,
    ) -> Result<(), JobError> {
        let rules = self.rules;
        let mut tickets: Vec<_> = rows.iter().map(|&row| Ticket { key: 0, row }).collect();
        if let Style::Optimal(solver) | Style::Human { solver, .. } = &bot.style {
            for ticket in &mut tickets {
                ticket.key = solver.state_index(self.standing(ticket.row).state) as u32;
            }
            radsort::sort_by_key(&mut tickets, |ticket| ticket.key);
        }
        let mut cup = Cup { movers: self, finishes, hands: Vec::new() };
        for tickets in tickets.chunks_mut(GAMES_PER_STEP) {
            match &bot.style {
                Style::Optimal(solver) => self.plan(solver, tickets, |tickets, plans| {
                    cup.roll_planned(tickets, plans, |&Hand { lane, turn, .. }| {
                        plans.best(lane.into(), turn.roll, turn.rolls_left)
                    });
                }),
                Style::Human { solver, blur } => self.plan(solver, tickets, |tickets, plans| {
                    cup.roll_planned(tickets, plans, |&Hand { lane, turn, luck, .. }| {
                        let value =
                            |m| (m, plans.value(lane.into(), turn.roll, turn.rolls_left, m));
                        let values = turn.legal_moves(rules).into_iter().map(value);
                        misjudged_best(values, *blur, bot.whim(luck, turn))
                    });
                }),
                Style::Target(solver) => cup.roll_each(tickets, |hand| {
                    solver.best_move(hand.turn, self.standing(hand.row).total)
                }),
                Style::Random => cup.roll_each(tickets, |&Hand { turn, luck, .. }| {
                    random_move(rules, turn, bot.whim(luck, turn))
                }),
            }
            progress.advance(tickets.len() as u64)?;
        }
        Ok(())
    }

    /// Numbers the plans of sorted tickets from 0, and shows `visit` each batch of them.
    fn plan(
        &self,
        solver: &Solver,
        tickets: &mut [Ticket],
        mut visit: impl FnMut(&[Ticket], &Plans<'_>),
    ) {
        // Where each plan's tickets start, found without a branch on their keys.
        let (mut starts, mut count, mut previous) = (vec![0; tickets.len() + 1], 0, None);
        for (place, ticket) in tickets.iter_mut().enumerate() {
            starts[count] = place;
            count += usize::from(previous.replace(ticket.key) != Some(ticket.key));
            ticket.key = count as u32 - 1;
        }
        starts[count] = tickets.len();
        let planned: Vec<_> =
            starts[..count].iter().map(|&at| self.standing(tickets[at].row).state).collect();
        solver.plan_turns(&planned, &mut |first, plans| {
            visit(&tickets[starts[first]..starts[count.min(first + LANES)]], plans);
        });
    }
}

/// Rolls the dice of a block of games at a time.
struct Cup<'a, L> {
    movers: &'a Movers<'a, L>,
    finishes: &'a mut [Finish],
    hands: Vec<Hand>,
}

impl<L: Fn(u32) -> Luck> Cup<'_, L> {
    #[inline]
    fn roll_each(&mut self, tickets: &[Ticket], choose: impl Fn(&Hand) -> Move) {
        let movers = self.movers;
        self.roll(tickets, |ticket| movers.standing(ticket.row).state, choose);
    }

    /// The plan's state serves for its games, and saves fetching each one's own.
    #[inline]
    fn roll_planned(
        &mut self,
        tickets: &[Ticket],
        plans: &Plans<'_>,
        choose: impl Fn(&Hand) -> Move,
    ) {
        self.roll(tickets, |ticket| plans.state(ticket.key as usize % LANES), choose);
    }

    /// [`Turn::play`] for many games. A block takes each roll together, and those who stop drop
    /// out without a branch, so that the table look-ups of several games overlap.
    #[inline]
    fn roll(
        &mut self,
        tickets: &[Ticket],
        state: impl Fn(Ticket) -> State,
        choose: impl Fn(&Hand) -> Move,
    ) {
        let Movers { rules, luck, .. } = self.movers;
        for tickets in tickets.chunks(BLOCK) {
            self.hands.extend(tickets.iter().map(|&ticket| Hand {
                luck: luck(ticket.row),
                turn: Turn::open(rules, state(ticket)),
                keep: Combo::EMPTY,
                lane: (ticket.key as usize % LANES) as u8,
                row: ticket.row,
            }));
            while !self.hands.is_empty() {
                let (hands, mut rolling) = (&mut self.hands[..], 0);
                for next in 0..hands.len() {
                    let mut hand = hands[next];
                    hand.turn = hand.turn.rolled(rules, hand.keep, hand.luck);
                    let chosen = choose(&hand);
                    // Both are stored either way; the one that does not apply is overwritten.
                    let keep = if let Move::Keep(keep) = chosen { keep } else { Combo::EMPTY };
                    let id = if let Move::Score(id) = chosen { id } else { BoxId::from_index(0) };
                    self.finishes[hand.row as usize] = hand.turn.finish(id);
                    hands[rolling] = Hand { keep, ..hand };
                    rolling += usize::from(matches!(chosen, Move::Keep(_)));
                }
                self.hands.truncate(rolling);
            }
        }
    }
}
