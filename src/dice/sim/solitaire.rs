//! Solitaire games of a bot that follows a solver, the commonest simulation by far.
//!
//! They are those of [`lockstep`](super::lockstep). But such a bot's moves depend on the state
//! alone, and the solver's own tables know the next one. So a game is only its state's index, and
//! its card is put together at the end.

use super::cup::{BLOCK, Lucks};
use super::groups::{Groups, Queue, Ticket};
use super::movers::Movers;
use super::{Bot, Sheet};
use crate::base::job::{JobError, Progress};
use crate::dice::game::Finish;
use crate::dice::rules::{MAX_CATEGORIES, Points, Rules, State};
use crate::dice::solve::space::Space;
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::{LANES, Plans, Solver};

/// Fills `sheet` with games that have these `lucks` in each round. A greedy solver has `rules`
/// without their upper bonus.
pub fn play<'a>(
    rules: &Rules,
    bot: &Bot,
    solver: &Solver,
    lucks: impl Fn(usize) -> Lucks<'a>,
    mut sheet: Sheet<'_>,
    progress: &Progress,
) -> Result<(), JobError> {
    let Sheet { totals, boxes, .. } = &mut sheet;
    let (mut next, mut groups) = (NextRound::new(&solver.space, totals.len()), Groups::default());
    totals.fill(0);
    // For now a column holds one round's outcomes, so that a round writes to little memory.
    for (round, outcomes) in boxes.iter_mut().enumerate() {
        next.queue.sort_into(&mut groups);
        let movers =
            Movers { rules, bot, lucks: lucks(round), progress: Some(progress), log: None };
        movers.play_for_points(solver, &groups, &mut |plans, tickets, finishes| {
            next.admit(plans, tickets, finishes, outcomes);
        })?;
        next.roll_bonuses.drain(..).for_each(|(row, bonus)| totals[row as usize] += bonus as i32);
    }
    while !sheet.totals.is_empty() {
        fill_cards(
            rules,
            solver.space.outcomes.all(),
            sheet.split_off(sheet.totals.len().min(BLOCK)),
        );
    }
    Ok(())
}

/// The games that have had their turn.
struct NextRound<'a> {
    space: &'a Space,
    queue: Queue<u32>,
    /// By rolls saved, outcome and lane: the last state that ended a turn so, and the party that
    /// its games joined. A state is played in only one round, so this is never out of date.
    parties: Vec<(u32, u32)>,
    /// With their rows. Adding each at once would wait for memory.
    roll_bonuses: Vec<(u32, Points)>,
}

impl<'a> NextRound<'a> {
    /// The first round.
    fn new(space: &'a Space, games: usize) -> Self {
        let mut queue = Queue::with_capacity(games);
        let party = queue.party(space.first_node().index);
        (0..games as u32).for_each(|row| queue.join(party, row));
        let endings = space.saved_counts(space.turns()) * space.outcomes.all().len();
        Self {
            space,
            queue,
            parties: vec![(u32::MAX, 0); endings * LANES],
            roll_bonuses: Vec::new(),
        }
    }

    /// Also writes each game's outcome in its row of `outcomes`.
    #[inline(never)]
    fn admit(
        &mut self,
        plans: &Plans<'_>,
        tickets: &[Ticket],
        finishes: &[Finish],
        outcomes: &mut [i16],
    ) {
        let (space, parties, outcome_of) = (self.space, &mut self.parties[..], plans.outcomes());
        let (all, saves) = (space.outcomes.all(), usize::from(space.rules.saves_rolls()));
        for (ticket, &finish) in tickets.iter().zip(finishes) {
            let (row, node) = (ticket.row() as usize, plans.node(ticket.lane()));
            let (outcome, roll_bonus) = outcome_of(ticket.lane(), finish);
            outcomes[row] = outcome as i16;
            if roll_bonus > 0 {
                self.roll_bonuses.push((ticket.row(), roll_bonus));
            }
            let saved = saves * usize::from(finish.rolls_left);
            let (from, party) = &mut parties[(saved * all.len() + outcome) * LANES + ticket.lane()];
            if *from != node.index {
                let next = space.next_index(node, &all[outcome]) + saved as u32;
                (*from, *party) = (node.index, self.queue.party(next));
            }
            self.queue.join(*party, ticket.row());
        }
    }
}

/// Turns the outcomes of a block of games into points by box, and adds those to the totals.
fn fill_cards(rules: &Rules, outcomes: &[Outcome], sheet: Sheet<'_>) {
    let Sheet { totals, mut boxes, upper_bonuses } = sheet;
    let mut by_box = [[0; BLOCK]; MAX_CATEGORIES];
    for round in &boxes {
        for (row, &outcome) in round.iter().enumerate().take(BLOCK) {
            let Outcome { id, points, .. } = outcomes[outcome as usize];
            by_box[id.index()][row] = points as i16;
        }
    }
    let mut upper_totals = [0; BLOCK];
    for (id, (column, points)) in rules.boxes().iter().zip(boxes.iter_mut().zip(&by_box)) {
        column.copy_from_slice(&points[..totals.len()]);
        totals.iter_mut().zip(points).for_each(|(total, &points)| *total += i32::from(points));
        if rules.upper_boxes().contains(id) {
            upper_totals
                .iter_mut()
                .zip(points)
                .for_each(|(total, &points)| *total += points as u16);
        }
    }
    for ((total, bonus), upper_total) in totals.iter_mut().zip(upper_bonuses).zip(upper_totals) {
        *bonus = rules.upper_bonus_at(State { upper_total, ..State::default() }) as i16;
        *total += i32::from(*bonus);
    }
}
