//! A bot's turn in each of many games, grouped by state so that each state is planned only once.

use fearless_simd::Level;

use super::bot::Whims;
use super::choosers::{Best, Human, Random};
use super::cup::{BLOCK, Cup, Log, Lucks};
use super::groups::{Groups, Step, Ticket};
use super::{Bot, Style};
use crate::base::job::{JobError, Progress};
use crate::dice::game::{Finish, Standing, Turn, seats_from};
use crate::dice::rules::Rules;
use crate::dice::solve::{LANES, Plans, Solver, TargetSolver};

/// With so many games, a batch of plans repays finding the best move for every roll.
const BUSY: usize = 6 * LANES;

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
    pub fn mover(self, row: u32) -> Standing {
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
            Style::Target(solver) => self.play_for_target(solver, tables, rows, finished),
            Style::Random => {
                let tickets: Vec<_> = rows.iter().map(|&row| Ticket::new(row, 0)).collect();
                let (mut cup, random) =
                    (Cup::new(self, Level::new()), Random { rules: self.rules, tables });
                tickets
                    .chunks(BLOCK)
                    .for_each(|tickets| finished(tickets, cup.roll(tickets, &random)));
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
        let mut cup = Cup::new(self, solver.level);
        let is_optimal = matches!(self.bot.style, Style::Optimal(_));
        for Step { groups: places, batches } in groups.steps() {
            let nodes = groups.keys[places].iter().map(|&key| solver.space.node_with(key));
            let busy =
                Vec::from_iter(batches.iter().map(|games| is_optimal && games.len() >= BUSY));
            solver.plan_nodes(&Vec::from_iter(nodes), &busy, &mut |first, plans| {
                for tickets in batches[first / LANES].chunks(BLOCK) {
                    let block = match self.bot.style {
                        Style::Human { blur, .. } => {
                            cup.roll(tickets, &Human { lanes: plans.lanes(), blur })
                        }
                        _ if busy[first / LANES] => cup.roll_ranked(tickets, plans),
                        _ => cup.roll(tickets, &Best(plans.lanes())),
                    };
                    finished(plans, tickets, block);
                }
            });
            self.advance(batches.iter().map(|games| games.len()).sum())?;
        }
        Ok(())
    }

    fn play_for_target(
        &self,
        solver: &TargetSolver,
        tables: Tables<'_>,
        rows: &[u32],
        mut finished: impl FnMut(&[Ticket], &[Finish]),
    ) -> Result<(), JobError> {
        let groups = Groups::new(rows, |row| {
            let Standing { state, total } = tables.mover(row);
            (solver.state_index(state) as u64) << u32::BITS | u64::from(total)
        });
        let mut cup = Cup::new(self, Level::new());
        for Step { groups: places, batches } in groups.steps() {
            let cards: Vec<_> = places.map(|group| tables.mover(groups.leader(group))).collect();
            solver.plan_turns(&cards, &mut |first, plans| {
                for tickets in batches[first / LANES].chunks(BLOCK) {
                    finished(tickets, cup.roll(tickets, plans));
                }
            });
            self.advance(batches.iter().map(|games| games.len()).sum())?;
        }
        Ok(())
    }

    /// For a bot that shares no plan between games.
    fn play_alone(&self, tables: Tables<'_>, row: u32) -> Result<Finish, JobError> {
        let seats = seats_from(tables.seat, tables.players);
        let table: Vec<_> = seats.map(|seat| tables.standing(row, seat)).collect();
        let (plan, luck) =
            (self.bot.plan_turn(self.rules, &table, self.progress)?, self.lucks.of(row));
        let whims = Whims::new(self.bot.seed, luck);
        let choose = |turn| {
            let chosen = plan(turn, whims.at(turn));
            self.log.inspect(|log| log.borrow_mut().push((row, chosen)));
            chosen
        };
        Ok(Turn::play(self.rules, table[0].state, luck, choose))
    }
}
