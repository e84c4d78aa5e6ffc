//! Rolling the dice of many games together.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::Bot;
use super::bot::Whims;
use super::groups::Ticket;
use crate::dice::game::{Finish, Luck, Move, Turn};
use crate::dice::roll::{Combo, Completions, Throw, Throws};
use crate::dice::rules::{Rules, State};
use crate::dice::solve::Plans;
use crate::dice::solve::kernel::rank::Rank;

/// How many games roll together. Their working data stay in the first-level cache.
pub const BLOCK: usize = 256;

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
    rules: &'a Rules,
    lucks: Lucks<'a>,
    log: Option<&'a Log>,
    // Of the games that are still rolling.
    hands: [Hand; BLOCK],
    throws: [Throws; BLOCK],
    next: [Throw; BLOCK],
    // By place in the block.
    whims: [Whims; BLOCK],
    finishes: [Finish; BLOCK],
}

impl<'a> Cup<'a> {
    pub fn new(rules: &'a Rules, lucks: Lucks<'a>, log: Option<&'a Log>) -> Self {
        Self {
            rules,
            lucks,
            log,
            hands: [Hand::default(); _],
            throws: [Throws::default(); _],
            next: [Throw::default(); _],
            whims: [Whims::default(); _],
            finishes: [Finish::NONE; _],
        }
    }

    /// Draws the whims that [`Cup::roll`] passes on for these tickets.
    #[inline(always)]
    pub fn draw_whims(&mut self, bot: &Bot, tickets: &[Ticket]) {
        let lucks = self.lucks;
        for (whims, ticket) in self.whims.iter_mut().zip(tickets) {
            *whims = Whims::new(bot, lucks.of(ticket.row()));
        }
    }

    #[inline(always)]
    fn draw_throws(&mut self, tickets: &[Ticket]) {
        let lucks = self.lucks;
        for (throws, ticket) in self.throws.iter_mut().zip(tickets) {
            *throws = lucks.of(ticket.row()).throws();
        }
    }

    /// Draws the `nth` roll of the first `games` games.
    #[inline(always)]
    fn shake(&mut self, games: usize, nth: u8) {
        for (next, throws) in self.next.iter_mut().zip(&self.throws[..games]) {
            *next = throws.nth(nth);
        }
    }

    /// [`Turn::play`] for at most [`BLOCK`] games.
    ///
    /// They take each roll together, and those who stop drop out without a branch. So random words
    /// are made in vectors, and the table look-ups of several games overlap.
    #[inline(always)]
    pub fn roll(
        &mut self,
        tickets: &[Ticket],
        state: impl Fn(Ticket) -> State,
        choose: impl Fn(Ticket, Turn, Whims) -> Rank,
    ) -> &[Finish] {
        let (rules, completions) = (self.rules, Completions::of(self.rules.dice()));
        self.draw_throws(tickets);
        for (place, (hand, &ticket)) in self.hands.iter_mut().zip(tickets).enumerate() {
            *hand = Hand { ticket, place: place as u8, dice: Combo::EMPTY };
        }
        let (mut rolling, mut nth) = (tickets.len(), 0);
        while rolling > 0 {
            self.shake(rolling, nth);
            for (hand, &throw) in self.hands.iter_mut().zip(&self.next[..rolling]) {
                hand.dice = completions.roll(throw, hand.dice);
            }
            for old in 0..std::mem::take(&mut rolling).min(BLOCK) {
                let Hand { ticket, place, dice } = self.hands[old];
                let turn = Turn::after_roll(rules, state(ticket), nth, dice);
                let chosen = choose(ticket, turn, self.whims[usize::from(place)]);
                if let Some(log) = self.log {
                    log.borrow_mut().push((ticket.row(), chosen.chosen()));
                }
                self.finishes[usize::from(place)] = turn.finish(chosen.scored());
                self.hands[rolling % BLOCK] = Hand { ticket, place, dice: chosen.kept(dice) };
                self.throws[rolling % BLOCK] = self.throws[old];
                rolling += usize::from(chosen.kept(dice) != dice);
            }
            nth += 1;
        }
        &self.finishes[..tickets.len()]
    }

    /// [`Cup::roll`] for the best moves of ranked plans, if no rolls are saved. Every game takes every
    /// roll, and one that has stopped ignores it: in short turns that costs less than leaving it out.
    #[inline(always)]
    pub fn roll_all(&mut self, tickets: &[Ticket], plans: &Plans<'_>) -> &[Finish] {
        let (games, completions) = (tickets.len().min(BLOCK), Completions::of(self.rules.dice()));
        let first_roll = Combo::from_index(Combo::indices(self.rules.dice()).start);
        let rank = |tag: u16| Rank(f64::from_bits(tag.into()));
        let (mut dice, mut tags) = ([Combo::EMPTY; BLOCK], [0; BLOCK]);
        self.draw_throws(tickets);
        self.finishes[..games].fill(Finish::NONE);
        for (nth, rolls_left) in (0..).zip((0..self.rules.rolls()).rev()) {
            self.shake(games, nth);
            let ranks = plans.tags(rolls_left);
            for game in 0..games {
                dice[game] = completions.roll(self.next[game], dice[game]);
                let ranks = &ranks[dice[game].index() - first_roll.index()];
                tags[game] = ranks[tickets[game].lane()];
            }
            // Apart from the look-ups, so that it runs in vectors.
            for ((finish, dice), &tag) in
                self.finishes[..games].iter_mut().zip(&mut dice).zip(&tags)
            {
                let roll = std::mem::replace(dice, rank(tag).kept(*dice));
                let stops = (*dice == roll) & (finish.roll == Combo::EMPTY);
                *finish = select_unpredictable(
                    stops,
                    Finish { roll, rolls_left, id: rank(tag).scored() },
                    *finish,
                );
            }
        }
        &self.finishes[..games]
    }
}
