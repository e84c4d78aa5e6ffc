//! A bot's turn in each of many games, grouped by state so that each state is planned only once.

use fearless_simd::{Level, dispatch};

use super::bot::{Whims, human_move, random_move};
use super::cup::{BLOCK, Cup, Log, Lucks};
use super::groups::{Groups, Step, Ticket};
use super::{Bot, Style};
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Finish, Standing, Turn, seats_from};
use crate::dice::roll::Combo;
use crate::dice::rules::Rules;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::{LANES, Plans, Solver, TargetSolver};

/// With so many games, a batch of plans repays finding the best move for every roll.
const BUSY: usize = 6 * LANES;
/// In longer turns, too many players stop early for [`Cup::roll_all`] to pay.
const FEW_ROLLS: u8 = 4;

/// Is shown a block of games at a time, with their plans and how their turns ended.
type Finished<'a> = dyn FnMut(&Plans<'_>, &[Ticket], &[Finish]) + 'a;

/// The players of many games, with the same seat to move in each.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    /// By row, then by seat.
    pub standings: &'a [Standing],
    pub players: usize,
    pub seat: usize,
}

impl Tables<'_> {
    #[inline(always)]
    fn standing(self, row: u32, seat: usize) -> Standing {
        self.standings[row as usize * self.players + seat]
    }

    #[inline(always)]
    fn mover(self, row: u32) -> Standing {
        self.standing(row, self.seat)
    }
}

/// A bot that is about to take a turn in many games.
pub struct Movers<'a> {
    pub rules: &'a Rules,
    pub bot: &'a Bot,
    pub lucks: Lucks<'a>,
    /// As for [`Bot::plan_turn`].
    pub progress: Option<&'a Progress>,
    pub log: Option<&'a Log>,
}

impl Movers<'_> {
    /// Plays a turn in each of `rows`, and puts how it ended in that row of `finishes`.
    pub fn finish_turns(
        &self,
        tables: Tables<'_>,
        rows: &[u32],
        finishes: &mut [Finish],
    ) -> Result<(), JobError> {
        let mut finished = |tickets: &[Ticket], block: &[Finish]| {
            for (ticket, &finish) in tickets.iter().zip(block) {
                finishes[ticket.row() as usize] = finish;
            }
        };
        match &self.bot.style {
            Style::Optimal(solver) | Style::Human { solver, .. } => {
                let groups =
                    Groups::new(rows, |row| solver.state_index(tables.mover(row).state) as u32);
                self.play_for_points(solver, &groups, &mut |_, tickets, block| {
                    finished(tickets, block)
                })
            }
            Style::Target(solver) => self.play_for_target(solver, tables, rows, &mut finished),
            Style::Random => {
                self.play_at_random(tables, rows, &mut finished);
                self.advance(rows.len())
            }
            Style::Win(_) => rows.iter().try_for_each(|&row| {
                finishes[row as usize] = self.play_alone(tables, row)?;
                self.advance(1)
            }),
        }
    }

    fn advance(&self, games: usize) -> Result<(), JobError> {
        self.progress.map_or(Ok(()), |progress| progress.advance(games as u64))
    }

    /// For a bot that follows `solver`, and games whose keys are their states' indices.
    pub fn play_for_points(
        &self,
        solver: &Solver,
        groups: &Groups<u32>,
        finished: &mut Finished<'_>,
    ) -> Result<(), JobError> {
        let mut cup = Cup::new(self.rules, self.lucks, self.log);
        let is_short =
            self.log.is_none() && !self.rules.saves_rolls() && self.rules.rolls() <= FEW_ROLLS;
        let is_optimal = matches!(self.bot.style, Style::Optimal(_));
        groups.steps().try_for_each(|Step { groups: places, batches }| {
            let nodes: Vec<_> = groups.keys[places].iter().map(|&key| solver.space.node_with(key)).collect();
            let busy: Vec<_> = batches.iter().map(|games| is_optimal && games.len() >= BUSY).collect();
            solver.plan_nodes(&nodes, &busy, &mut |first, plans| {
                let state = |ticket: Ticket| plans.state(ticket.lane());
                for tickets in batches[first / LANES].chunks(BLOCK) {
                    let cup = &mut cup;
                    let block = if let Style::Human { blur, .. } = self.bot.style {
                        let lanes = plans.lanes();
                        dispatch!(solver.level, simd => {
                            cup.draw_whims(self.bot, tickets);
                            cup.roll(tickets, state, #[inline(always)] |ticket, turn, whims| {
                                human_move(simd, &lanes[ticket.lane()], turn, blur, whims.at(turn))
                            })
                        })
                    } else if busy[first / LANES] && is_short {
 dispatch!(solver.level, _ => cup.roll_all(tickets, plans))
                    } else if busy[first / LANES] {
                        dispatch!(solver.level, _ => cup.roll(tickets, state, #[inline(always)] |ticket, turn, _| {
                            Rank::of_tag(plans.tags(turn.rolls_left)[turn.roll.index() - Combo::indices(self.rules.dice()).start][ticket.lane()])
                        }))
                    } else {
                        let lanes = plans.lanes();
                        dispatch!(solver.level, simd => cup.roll(tickets, state, #[inline(always)] |ticket, turn, _| {
                            lanes[ticket.lane()].best_rank(simd, turn.roll, turn.rolls_left)
                        }))
                    };
                    finished(plans, tickets, block);
                }
            });
            self.advance(batches.iter().map(|games| games.len()).sum())
        })
    }

    fn play_for_target(
        &self,
        solver: &TargetSolver,
        tables: Tables<'_>,
        rows: &[u32],
        finished: &mut impl FnMut(&[Ticket], &[Finish]),
    ) -> Result<(), JobError> {
        let groups = Groups::new(rows, |row| {
            let Standing { state, total } = tables.mover(row);
            (solver.state_index(state) as u64) << u32::BITS | u64::from(total)
        });
        let mut cup = Cup::new(self.rules, self.lucks, self.log);
        groups.steps().try_for_each(|Step { groups: places, batches }| {
            let cards: Vec<_> = places.map(|group| tables.mover(groups.leader(group))).collect();
            solver.plan_turns(&cards, &mut |first, plans| {
                let state = |ticket: Ticket| plans.state(ticket.lane());
                dispatch!(Level::new(), simd => for tickets in batches[first / LANES].chunks(BLOCK) {
                    let block = cup.roll(tickets, state, #[inline(always)] |ticket, turn, _| {
                        plans.best_rank(simd, ticket.lane(), turn)
                    });
                    finished(tickets, block);
                });
            });
            self.advance(batches.iter().map(|games| games.len()).sum())
        })
    }

    fn play_at_random(
        &self,
        tables: Tables<'_>,
        rows: &[u32],
        finished: &mut impl FnMut(&[Ticket], &[Finish]),
    ) {
        let tickets: Vec<_> = rows.iter().map(|&row| Ticket::new(row, 0)).collect();
        let mut cup = Cup::new(self.rules, self.lucks, self.log);
        let state = |ticket: Ticket| tables.mover(ticket.row()).state;
        dispatch!(Level::new(), _ => for tickets in tickets.chunks(BLOCK) {
            cup.draw_whims(self.bot, tickets);
            let block = cup.roll(tickets, state, #[inline(always)] |_, turn, whims| {
                random_move(self.rules, turn, whims.at(turn))
            });
            finished(tickets, block);
        });
    }

    /// For a bot that shares no plan between games.
    fn play_alone(&self, tables: Tables<'_>, row: u32) -> Result<Finish, JobError> {
        let seats = seats_from(tables.seat, tables.players);
        let table: Vec<_> = seats.map(|seat| tables.standing(row, seat)).collect();
        let (plan, luck) =
            (self.bot.plan_turn(self.rules, &table, self.progress)?, self.lucks.of(row));
        let whims = Whims::new(self.bot, luck);
        let choose = |turn| {
            let chosen = plan(turn, whims.at(turn));
            self.log.inspect(|log| log.borrow_mut().push((row, chosen)));
            chosen
        };
        Ok(Turn::play(self.rules, table[0].state, luck, choose))
    }
}
