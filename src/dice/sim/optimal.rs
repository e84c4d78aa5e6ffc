//! Solitaire games of a solver, the commonest simulation by far.
//!
//! They are those of [`lockstep`](super::lockstep). But a solver's moves depend on the state
//! alone, and its own tables know the next one. So a game is only a ticket that holds its state's
//! index, and it stays in sorted order from turn to turn.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Results;
use super::cup::{self, BLOCK, GAMES_PER_STEP, Groups, Ticket};
use crate::base::Seed;
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Finish, Luck, Move};
use crate::dice::roll::{Combo, Completions, Throw, Throws};
use crate::dice::rules::{Bonus, BoxId, MAX_CATEGORIES, Rules, State};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::{LANES, Plans, Solver};

/// In longer turns, too many players stop early for [`roll_all`] to pay.
const FEW_ROLLS: u8 = 4;

/// The games with these numbers. A greedy solver has `rules` without their upper bonus.
pub fn play(
    rules: &Rules,
    solver: &Solver,
    seed: Seed,
    numbers: Range<u64>,
    progress: &Progress,
) -> Result<Results, JobError> {
    let (games, width) = ((numbers.end - numbers.start) as usize, Results::width(rules));
    // By round, then by row. Writing straight to the cards would scatter over far more memory.
    let (mut totals, mut outcomes) = (vec![0; games], vec![0u16; rules.boxes().len() * games]);
    let streams = seed.streams().skip(numbers.start);
    let key = solver.state_index(State::default()) as u32;
    let mut tickets: Vec<_> = (0..games as u32).map(|row| Ticket { key, row }).collect();
    let is_short = !rules.saves_rolls() && rules.rolls() <= FEW_ROLLS;
    for (round, outcomes) in outcomes.chunks_exact_mut(games).enumerate() {
        radsort::sort_by_key(&mut tickets, |ticket| ticket.key);
        let luck = move |ticket: Ticket| Luck::new(streams.branch(ticket.row.into()), round, 0, 1);
        for tickets in tickets.chunks_mut(GAMES_PER_STEP) {
            progress.advance(tickets.len() as u64)?;
            let mut groups = Groups::new(tickets, |ticket| ticket.key);
            let nodes: Vec<_> =
                groups.leaders.iter().map(|first| solver.space.node_with(first.key)).collect();
            let busy = groups.busy();
            solver.plan_nodes(&nodes, &busy, &mut |first, plans| {
                let (totals, outcomes) = (&mut totals[..], &mut *outcomes);
                let finished = std::convert::identity(
                    #[inline(always)]
                    move |ticket: &mut Ticket, finish: Finish| {
                        let (next, outcome, roll_bonus) = plans.after(ticket.lane(), finish);
                        outcomes[ticket.row as usize] = outcome.index as u16;
                        if roll_bonus > 0 {
                            totals[ticket.row as usize] += roll_bonus as i32;
                        }
                        ticket.key = next;
                    },
                );
                if is_short && busy[first / LANES] {
                    return roll_all(rules, plans, groups.batch(first), luck, finished);
                }
                cup::roll(
                    rules,
                    groups.batch(first),
                    #[inline(always)]
                    |ticket| (luck(ticket), ticket.lane()),
                    #[inline(always)]
                    |lane| plans.state(lane),
                    #[inline(always)]
                    |lane, turn| plans.best_rank(lane, turn.roll, turn.rolls_left),
                    finished,
                );
            });
        }
    }
    drop(tickets);
    let (all, mut boxes) = (solver.space.outcomes.all(), vec![0; games * width]);
    for (row, (card, total)) in boxes.chunks_exact_mut(width).zip(&mut totals).enumerate() {
        for &outcome in outcomes[row..].iter().step_by(games) {
            let outcome = &all[usize::from(outcome)];
            card[outcome.id.index()] = outcome.points as i16;
        }
        card[width - 1] = upper_bonus(rules, card);
        *total += card.iter().map(|&points| i32::from(points)).sum::<i32>();
    }
    Ok(Results { totals, boxes, ..Results::default() })
}

fn upper_bonus(rules: &Rules, card: &[i16]) -> i16 {
    let (mut state, mut bonus) = (State::default(), 0);
    for id in rules.upper_boxes().iter() {
        let entry = rules.write(state, id, card[id.index()] as u32);
        (state, bonus) = (entry.next, bonus + entry.bonuses[Bonus::Upper]);
    }
    bonus as i16
}

/// [`cup::roll`] for ranked plans and no saved rolls. Every game takes every roll, and one that has
/// stopped ignores it: that costs less than leaving it out.
#[inline(always)]
fn roll_all(
    rules: &Rules,
    plans: &Plans<'_>,
    tickets: &mut [Ticket],
    luck: impl Fn(Ticket) -> Luck,
    mut finished: impl FnMut(&mut Ticket, Finish),
) {
    let completions = Completions::of(rules.dice());
    let first_roll = Combo::indices(rules.dice()).start;
    // A hand is a word: the tag of its last move, the roll, and the rolls left.
    let pack = |tag: u16, roll: Combo, left: u8| {
        u32::from(tag) << 16 | (roll.index() as u32) << 4 | u32::from(left)
    };
    let chosen = |hand: u32| Rank(f64::from_bits((hand >> 16).into()));
    let stopped =
        pack(Rank::tag(Move::Score(BoxId::from_index(MAX_CATEGORIES - 1))), Combo::EMPTY, 0);
    let (mut throws, mut next) = ([Throws::default(); BLOCK], [Throw::default(); BLOCK]);
    dispatch!(Level::new(), _ => for tickets in tickets.chunks_mut(BLOCK) {
        let count = tickets.len();
        let mut hands = [pack(Rank::tag(Move::Keep(Combo::EMPTY)), Combo::EMPTY, 0); BLOCK];
        for (throws, &ticket) in throws.iter_mut().zip(&*tickets) {
            *throws = luck(ticket).throws();
        }
        for (nth, left) in (0..).zip((0..rules.rolls()).rev()) {
            for (next, throws) in next.iter_mut().zip(&throws[..count]) {
                *next = throws.nth(nth);
            }
            let ranks = plans.ranks_with(left);
            for ((hand, &throw), ticket) in hands.iter_mut().zip(&next).zip(&*tickets) {
                let roll = completions.roll(throw, chosen(*hand).kept(Combo::from_index(first_roll)));
                let tag = ranks[roll.index() - first_roll].0[ticket.lane()].to_bits() as u16;
                *hand = select_unpredictable(*hand >= stopped, *hand, pack(tag, roll, left));
            }
        }
        for (ticket, &hand) in tickets.iter_mut().zip(&hands) {
            let (roll, rolls_left) = (Combo::from_index(usize::from(hand as u16 >> 4)), hand as u8 % 16);
            finished(ticket, Finish { roll, rolls_left, id: chosen(hand).scored() });
        }
    });
}
