//! One turn in each of many games, sorted by state so that each state is planned only once.
//!
//! All that comes back from the sorted order is a small [`Finish`] for each game, so little is
//! scattered over memory.

use super::bot::{Misjudging, Whims, random_move};
use super::cup::{self, GAMES_PER_STEP, Groups, Ticket};
use super::{Bot, Style};
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Finish, Luck, Standing, Turn, seats_from};
use crate::dice::rules::{Rules, State};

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
    #[inline(always)]
    fn standing(&self, row: u32) -> Standing {
        self.standings[row as usize * self.players + self.seat]
    }

    /// Plays a turn in each of `rows`, and puts how it ended in that row of `finishes`. `progress`
    /// is as for [`Bot::plan_turn`].
    pub fn finish_turns(
        &self,
        bot: &Bot,
        rows: &[u32],
        finishes: &mut [Finish],
        progress: Option<&Progress>,
    ) -> Result<(), JobError> {
        let mut tickets = match &bot.style {
            Style::Optimal(solver) | Style::Human { solver, .. } => {
                self.sorted(rows, |state| solver.state_index(state))
            }
            Style::Target(solver) => {
                let mut rows = rows.to_vec();
                radsort::sort_by_cached_key(&mut rows, |&row| self.standing(row).total);
                self.sorted(&rows, |state| solver.state_index(state))
            }
            Style::Win(_) | Style::Random => {
                rows.iter().map(|&row| Ticket { key: 0, row }).collect()
            }
        };
        for tickets in tickets.chunks_mut(GAMES_PER_STEP) {
            self.play(bot, tickets, finishes, progress)?;
            progress.map(|progress| progress.advance(tickets.len() as u64)).transpose()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn sorted(&self, rows: &[u32], key: impl Fn(State) -> usize) -> Vec<Ticket> {
        let ticket = |&row| Ticket { key: key(self.standing(row).state) as u32, row };
        let mut tickets: Vec<_> = rows.iter().map(ticket).collect();
        radsort::sort_by_key(&mut tickets, |ticket| ticket.key);
        tickets
    }

    fn play(
        &self,
        bot: &Bot,
        tickets: &mut [Ticket],
        finishes: &mut [Finish],
        progress: Option<&Progress>,
    ) -> Result<(), JobError> {
        let Self { rules, luck, .. } = self;
        let mut finished = |ticket: &mut Ticket, finish| finishes[ticket.row as usize] = finish;
        let in_lane = |ticket: Ticket| (luck(ticket.row), ticket.lane());
        let whims = |ticket: Ticket| Whims::new(bot, luck(ticket.row));
        let states = |groups: &Groups<'_>| {
            Vec::from_iter(groups.leaders.iter().map(|first| self.standing(first.row).state))
        };
        match &bot.style {
            Style::Optimal(solver) => {
                let mut groups = Groups::new(tickets, |ticket| ticket.key);
                let nodes =
                    Vec::from_iter(states(&groups).into_iter().map(|state| solver.node(state)));
                solver.plan_nodes(&nodes, &groups.busy(), &mut |first, plans| {
                    cup::roll(
                        rules,
                        groups.batch(first),
                        in_lane,
                        |lane| plans.state(lane),
                        #[inline(always)]
                        |lane, turn| plans.best_rank(lane, turn.roll, turn.rolls_left),
                        &mut finished,
                    );
                });
            }
            Style::Human { solver, blur } => {
                let mut groups = Groups::new(tickets, |ticket| ticket.key);
                solver.plan_turns(&states(&groups), &mut |first, plans| {
                    cup::roll(
                        rules,
                        groups.batch(first),
                        |ticket| (luck(ticket.row), (ticket.lane(), whims(ticket))),
                        |(lane, _)| plans.state(lane),
                        #[inline(always)]
                        |(lane, whims), turn| {
                            let mut moves = Misjudging::new();
                            let Turn { roll, rolls_left, .. } = turn;
                            plans.for_each_move(lane, roll, rolls_left, |chosen, value| {
                                moves.add(chosen, value)
                            });
                            moves.best(*blur, whims.at(turn))
                        },
                        &mut finished,
                    );
                });
            }
            Style::Target(solver) => {
                let plan = |ticket: Ticket| (ticket.key, self.standing(ticket.row).total);
                let mut groups = Groups::new(tickets, plan);
                let cards =
                    Vec::from_iter(groups.leaders.iter().map(|first| self.standing(first.row)));
                solver.plan_turns(&cards, &mut |first, plans| {
                    cup::roll(
                        rules,
                        groups.batch(first),
                        in_lane,
                        |lane| plans.state(lane),
                        #[inline(always)]
                        |lane, turn| plans.best_rank(lane, turn),
                        &mut finished,
                    );
                });
            }
            Style::Random => cup::roll(
                rules,
                tickets,
                #[inline(always)]
                |ticket| (luck(ticket.row), (self.standing(ticket.row).state, whims(ticket))),
                |(state, _)| state,
                #[inline(always)]
                |(_, whims), turn| random_move(rules, turn, whims.at(turn)),
                finished,
            ),
            Style::Win(_) => {
                for ticket in tickets {
                    let standings = &self.standings[ticket.row as usize * self.players..];
                    let table = Vec::from_iter(
                        seats_from(self.seat, self.players).map(|seat| standings[seat]),
                    );
                    let (plan, whims) = (bot.plan_turn(rules, &table, progress)?, whims(*ticket));
                    let choose = |turn| plan(turn, whims.at(turn));
                    finished(ticket, Turn::play(rules, table[0].state, luck(ticket.row), choose));
                }
            }
        }
        Ok(())
    }
}
