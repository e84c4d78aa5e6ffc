//! Rolling the dice of many games together.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::mem;

use fearless_simd::{Level, Simd, dispatch};

use super::bot::Whims;
use super::choosers::{Chooser, Ranked};
use super::groups::Ticket;
use super::movers::Movers;
use crate::dice::game::{Finish, Luck, Move, Turn};
use crate::dice::roll::{Combo, Completions, Throw, Throws};
use crate::dice::solve::Plans;
use crate::dice::solve::kernel::rank::Rank;

/// How many games roll together. Their working data stay in the first-level cache.
pub const BLOCK: usize = 256;
/// In longer turns, too many players stop early for [`Cup::roll_regardless`] to pay.
const FEW_ROLLS: u8 = 4;

/// Each move made with dice showing, and its game's row. One game's moves are in order.
pub type Log = RefCell<Vec<(u32, Move)>>;

/// The luck of one turn in each row.
#[derive(Clone, Copy)]
pub enum Lucks<'a> {
    /// The same turn of games that follow each other: each row's stream is a branch of this one.
    InLockstep(Luck),
    ByRow(&'a [Luck]),
    /// For each row, the luck of its first round; so many rounds on, at tables of so many players.
    Later {
        first: &'a [Luck],
        rounds: usize,
        players: usize,
    },
}

impl Lucks<'_> {
    #[inline(always)]
    pub fn of(self, row: u32) -> Luck {
        match self {
            Self::InLockstep(mut luck) => {
                luck.stream = luck.stream.branch(row.into());
                luck
            }
            Self::ByRow(lucks) => lucks[row as usize],
            Self::Later { first, rounds, players } => {
                let Luck { stream, seat, .. } = first[row as usize];
                Luck::new(stream, rounds, seat.into(), players)
            }
        }
    }

    /// Fills `slots` with something from each ticket's luck.
    #[inline(always)]
    fn draw<T>(self, tickets: &[Ticket], slots: &mut [T], from: impl Fn(Luck) -> T) {
        let pairs = slots.iter_mut().zip(tickets);
        if let Self::InLockstep(luck) = self {
            // A loop of its own, so that it runs in vectors.
            for (slot, ticket) in pairs {
                *slot = from(Self::InLockstep(luck).of(ticket.row()));
            }
        } else {
            pairs.for_each(|(slot, ticket)| *slot = from(self.of(ticket.row())));
        }
    }
}

/// A game that is still rolling.
#[derive(Clone, Copy, Default)]
struct Hand {
    ticket: Ticket,
    place: u8,
    /// Those kept, and then the roll that they become.
    dice: Combo,
}

/// The working memory for one turn of a block of games.
pub struct Cup<'a> {
    movers: &'a Movers<'a>,
    level: Level,
    // Of the games that are still rolling.
    hands: [Hand; BLOCK],
    throws: [Throws; BLOCK],
    next: [Throw; BLOCK],
    // By place in the block.
    whims: [Whims; BLOCK],
    finishes: [Finish; BLOCK],
}

impl<'a> Cup<'a> {
    pub fn new(movers: &'a Movers<'a>, level: Level) -> Self {
        Self {
            movers,
            level,
            hands: [Hand::default(); _],
            throws: [Throws::default(); _],
            next: [Throw::default(); _],
            whims: [Whims::default(); _],
            finishes: [Finish::NONE; _],
        }
    }

    /// [`Turn::play`] for at most [`BLOCK`] games.
    ///
    /// They take each roll together, and those who stop drop out without a branch. So random words
    /// are made in vectors, and the table look-ups of several games overlap.
    pub fn roll(&mut self, tickets: &[Ticket], chooser: &impl Chooser) -> &[Finish] {
        dispatch!(self.level, simd => self.roll_until_done(simd, tickets, chooser));
        &self.finishes[..tickets.len()]
    }

    /// The same for the best moves of ranked plans.
    pub fn roll_ranked(&mut self, tickets: &[Ticket], plans: &Plans<'_>) -> &[Finish] {
        let Movers { rules, log, .. } = self.movers;
        if rules.saves_rolls() || rules.rolls() > FEW_ROLLS || log.is_some() {
            return self.roll(tickets, &Ranked(plans));
        }
        dispatch!(self.level, _ => self.roll_regardless(tickets, plans));
        &self.finishes[..tickets.len()]
    }

    #[inline(always)]
    fn roll_until_done<S: Simd, C: Chooser>(&mut self, simd: S, tickets: &[Ticket], chooser: &C) {
        let Movers { rules, bot, lucks, log, .. } = *self.movers;
        let completions = Completions::of(rules.dice());
        lucks.draw(tickets, &mut self.throws, Luck::throws);
        if C::HAS_WHIMS {
            let seed = bot.seed;
            lucks.draw(tickets, &mut self.whims, move |luck| Whims::new(seed, luck));
        }
        for (place, (hand, &ticket)) in self.hands.iter_mut().zip(tickets).enumerate() {
            *hand = Hand { ticket, place: place as u8, dice: Combo::EMPTY };
        }
        let (mut rolling, mut nth) = (tickets.len(), 0);
        while rolling > 0 {
            self.shake(rolling, nth);
            for (hand, &throw) in self.hands.iter_mut().zip(&self.next[..rolling]) {
                hand.dice = completions.roll(throw, hand.dice);
            }
            for old in 0..mem::take(&mut rolling).min(BLOCK) {
                let Hand { ticket, place, dice } = self.hands[old];
                let turn = Turn::after_roll(rules, chooser.state(ticket), nth, dice);
                let chosen = chooser.choose(simd, ticket, turn, self.whims[usize::from(place)]);
                if let Some(log) = log {
                    log.borrow_mut().push((ticket.row(), chosen.chosen()));
                }
                self.finishes[usize::from(place)] = turn.finish(chosen.scored());
                self.hands[rolling % BLOCK] = Hand { ticket, place, dice: chosen.kept(dice) };
                self.throws[rolling % BLOCK] = self.throws[old];
                rolling += usize::from(chosen.kept(dice) != dice);
            }
            nth += 1;
        }
    }

    /// Every game takes every roll, and one that has stopped ignores it: in short turns that costs
    /// less than leaving it out.
    #[inline(always)]
    fn roll_regardless(&mut self, tickets: &[Ticket], plans: &Plans<'_>) {
        let (rules, games) = (self.movers.rules, tickets.len().min(BLOCK));
        let completions = Completions::of(rules.dice());
        let (mut dice, mut tags) = ([Combo::EMPTY; BLOCK], [0; BLOCK]);
        // Up to the roll at which each game stopped.
        let (mut last_dice, mut last_tags, mut last_left) = (dice, tags, [0; BLOCK]);
        self.movers.lucks.draw(tickets, &mut self.throws, Luck::throws);
        for (nth, rolls_left) in (0..).zip((0..rules.rolls()).rev()) {
            self.shake(games, nth);
            let by_roll = plans.tags(rolls_left);
            for game in 0..games {
                dice[game] = completions.roll(self.next[game], dice[game]);
                tags[game] = by_roll[plans.place_of(dice[game])][tickets[game].lane()];
            }
            // Apart from the look-ups, so that it runs in vectors.
            for game in 0..games {
                let rolls_on = last_tags[game] < Rank::DETAILS;
                last_dice[game] = select_unpredictable(rolls_on, dice[game], last_dice[game]);
                last_tags[game] = select_unpredictable(rolls_on, tags[game], last_tags[game]);
                last_left[game] = select_unpredictable(rolls_on, rolls_left, last_left[game]);
                dice[game] = Rank::of_tag(tags[game]).kept(dice[game]);
            }
        }
        for game in 0..games {
            let id = Rank::of_tag(last_tags[game]).scored();
            self.finishes[game] = Finish { roll: last_dice[game], rolls_left: last_left[game], id };
        }
    }

    /// Draws the `nth` roll of the first `games` games.
    #[inline(always)]
    fn shake(&mut self, games: usize, nth: u8) {
        for (next, throws) in self.next.iter_mut().zip(&self.throws[..games]) {
            *next = throws.nth(nth);
        }
    }
}
