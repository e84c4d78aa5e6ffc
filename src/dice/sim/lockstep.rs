//! Many games advanced a turn at a time, sorted by state so that each state is planned only once.
//!
//! Dice are rolled in sorted order and cards are written in the games' own order. All that passes
//! from one to the other is a two-byte [`Ending`], so little is scattered over memory.

use std::iter;
use std::ops::Range;

use super::bot::{misjudged_best, random_move, whim};
use super::{Bot, Results, Run, View};
use crate::base::job::{JobError, Progress};
use crate::base::{Seed, Stream};
use crate::dice::game::Move;
use crate::dice::roll::{Combo, Throw};
use crate::dice::rules::{Bonus, BoxId, MAX_CATEGORIES, State};
use crate::dice::solve::{LANES, Plans, Solver};

/// How many games play their turn between two looks at Ctrl-C.
const GAMES_PER_STEP: usize = 1 << 14;
/// How many games roll together. Their working data stay in the first-level cache.
const BLOCK: usize = 256;

/// A game's place in the sorted order.
#[derive(Clone, Copy, Default)]
struct Ticket {
    /// Equal for games with the same plan. Once they are sorted, the number of that plan.
    key: u32,
    row: u32,
}

/// A game within its turn.
#[derive(Clone, Copy)]
struct Hand {
    stream: Stream,
    ticket: Ticket,
    keep: Combo,
}

/// A turn's last roll, and the box that it goes in.
#[derive(Clone, Copy, Default)]
struct Ending(u16);

impl Ending {
    const BOXES: usize = MAX_CATEGORIES.next_power_of_two();

    fn new(roll: Combo, id: BoxId) -> Self {
        Self((roll.index() * Self::BOXES + id.index()) as u16)
    }

    fn parts(self) -> (Combo, BoxId) {
        let code = usize::from(self.0);
        (Combo::from_index(code / Self::BOXES), BoxId::from_index(code % Self::BOXES))
    }
}

/// The rolling of one turn. `states` and `endings` are by row.
struct Turn<'a> {
    run: &'a Run,
    first_game: u64,
    number: usize,
    states: &'a [State],
    endings: &'a mut [Ending],
    hands: Vec<Hand>,
}

/// Plays the games with these numbers, with any bot but a target solver.
pub fn play(
    run: &Run,
    bot: &Bot,
    bot_seed: Seed,
    numbers: Range<u64>,
    progress: &Progress,
) -> Result<Results, JobError> {
    let (rules, games) = (&*run.rules, (numbers.end - numbers.start) as usize);
    let width = Results::width(rules);
    let (mut totals, mut boxes) = (vec![0; games], vec![0; games * width]);
    let (mut states, mut endings) = (vec![State::default(); games], vec![Ending::default(); games]);
    let mut tickets: Vec<_> = (0..games as u32).map(|row| Ticket { key: 0, row }).collect();
    for number in 0..rules.boxes().len() {
        if let Bot::Optimal(solver) | Bot::Human(solver, _) = bot {
            for (row, (ticket, &state)) in iter::zip(&mut tickets, &states).enumerate() {
                *ticket = Ticket { key: solver.state_index(state) as u32, row: row as u32 };
            }
            radsort::sort_by_key(&mut tickets, |ticket| ticket.key);
        }
        let mut turn = Turn {
            run,
            first_game: numbers.start,
            number,
            states: &states,
            endings: &mut endings,
            hands: Vec::new(),
        };
        for tickets in tickets.chunks_mut(GAMES_PER_STEP) {
            turn.play(bot, bot_seed, tickets);
            progress.advance(tickets.len() as u64)?;
        }
        let cards = iter::zip(boxes.chunks_exact_mut(width), &mut totals);
        for ((card, total), (state, ending)) in cards.zip(iter::zip(&mut states, &endings)) {
            let (roll, id) = ending.parts();
            let entry = rules.score(*state, roll, 0, id).expect("bots make legal moves");
            *state = entry.next;
            card[id.index()] = entry.points as i16;
            card[width - 1] += entry.bonuses[Bonus::Upper] as i16;
            *total += entry.gain() as i32;
        }
    }
    Ok(Results { totals, boxes, ..Results::default() })
}

/// Numbers the plans of sorted tickets from 0, and shows `visit` each batch of them.
fn plan(
    solver: &Solver,
    states: &[State],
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
        starts[..count].iter().map(|&at| states[tickets[at].row as usize]).collect();
    solver.plan_turns(&planned, &mut |first, plans| {
        visit(&tickets[starts[first]..starts[count.min(first + LANES)]], plans);
    });
}

impl Turn<'_> {
    fn play(&mut self, bot: &Bot, bot_seed: Seed, tickets: &mut [Ticket]) {
        let (rules, states) = (&*self.run.rules, self.states);
        let lane = |hand: &Hand| hand.ticket.key as usize % LANES;
        let view = |hand: &Hand, roll, rolls_left| {
            let view = View { state: states[hand.ticket.row as usize], roll, rolls_left };
            (view, whim(hand.stream, bot_seed, view))
        };
        match bot {
            Bot::Human(solver, skill) if !skill.is_perfect() => {
                let blur = skill.blur(solver);
                plan(solver, states, tickets, |tickets, plans| {
                    self.roll(tickets, |hand, roll, left| {
                        let (view, whim) = view(hand, roll, left);
                        let value = |chosen| (chosen, plans.value(lane(hand), roll, left, chosen));
                        misjudged_best(view.legal_moves(rules).into_iter().map(value), blur, whim)
                    });
                });
            }
            Bot::Optimal(solver) | Bot::Human(solver, _) => {
                plan(solver, states, tickets, |tickets, plans| {
                    self.roll(tickets, |hand, roll, left| plans.best(lane(hand), roll, left));
                });
            }
            Bot::Random => self.roll(tickets, |hand, roll, left| {
                let (view, whim) = view(hand, roll, left);
                random_move(rules, view, whim)
            }),
            Bot::Target(_) => unreachable!("its moves depend on the total too"),
        }
    }

    /// Finds the endings of these games, with a move chosen for each roll and the rolls left.
    ///
    /// A block takes each roll together, and those who stop drop out without a branch, so that
    /// the table look-ups of several games overlap.
    #[inline]
    fn roll(&mut self, tickets: &[Ticket], choose: impl Fn(&Hand, Combo, u8) -> Move) {
        let Run { rules, seed, .. } = self.run;
        let (dice, rolls, turn) = (rules.dice(), rules.rolls(), self.number);
        for tickets in tickets.chunks(BLOCK) {
            self.hands.extend(tickets.iter().map(|&ticket| Hand {
                stream: seed.stream(self.first_game + u64::from(ticket.row)),
                ticket,
                keep: Combo::EMPTY,
            }));
            for rolled in 0..rolls {
                let (hands, endings, mut rolling) = (&mut self.hands[..], &mut *self.endings, 0);
                for next in 0..hands.len() {
                    let hand = hands[next];
                    let roll = Throw::new(hand.stream, turn, rolled).complete(hand.keep, dice);
                    let chosen = choose(&hand, roll, rolls - 1 - rolled);
                    // Both are stored either way; the one that does not apply is overwritten.
                    let keep = if let Move::Keep(keep) = chosen { keep } else { Combo::EMPTY };
                    let id = if let Move::Score(id) = chosen { id } else { BoxId::from_index(0) };
                    endings[hand.ticket.row as usize] = Ending::new(roll, id);
                    hands[rolling] = Hand { keep, ..hand };
                    rolling += usize::from(matches!(chosen, Move::Keep(_)));
                }
                self.hands.truncate(rolling);
            }
        }
    }
}
