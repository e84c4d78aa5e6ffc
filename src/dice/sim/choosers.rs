//! How each kind of bot picks its moves for a [`Cup`](super::cup::Cup).

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::bot::{Whims, misjudge, random_move};
use super::groups::Ticket;
use super::movers::Tables;
use crate::dice::game::Turn;
use crate::dice::rules::{Rules, State};
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::moves::{Moves, Plan};
use crate::dice::solve::{LANES, Plans, TargetPlans};

pub trait Chooser {
    /// If not, the whims that it is given mean nothing.
    const HAS_WHIMS: bool = false;

    /// A state with the same future as that of the ticket's game.
    fn state(&self, ticket: Ticket) -> State;

    fn choose<S: Simd>(&self, simd: S, ticket: Ticket, turn: Turn, whims: Whims) -> Rank;
}

/// The best moves, from plans that are ranked.
pub struct Ranked<'a>(pub &'a Plans<'a>);

impl Chooser for Ranked<'_> {
    #[inline(always)]
    fn state(&self, ticket: Ticket) -> State {
        self.0.state(ticket.lane())
    }

    #[inline(always)]
    fn choose<S: Simd>(&self, _: S, ticket: Ticket, turn: Turn, _: Whims) -> Rank {
        Rank::of_tag(self.0.tags(turn.rolls_left)[self.0.place_of(turn.roll)][ticket.lane()])
    }
}

/// The best moves, each found when it is needed.
pub struct Best<'a>(pub [Plan<'a>; LANES]);

impl Chooser for Best<'_> {
    #[inline(always)]
    fn state(&self, ticket: Ticket) -> State {
        self.0[ticket.lane()].state()
    }

    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, ticket: Ticket, turn: Turn, _: Whims) -> Rank {
        self.0[ticket.lane()].best_rank(simd, turn.roll, turn.rolls_left)
    }
}

/// As in [`Style::Human`](super::Style::Human).
pub struct Human<'a> {
    pub lanes: [Plan<'a>; LANES],
    pub blur: f64,
}

impl Chooser for Human<'_> {
    const HAS_WHIMS: bool = true;

    #[inline(always)]
    fn state(&self, ticket: Ticket) -> State {
        self.lanes[ticket.lane()].state()
    }

    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, ticket: Ticket, turn: Turn, whims: Whims) -> Rank {
        let (whim, mut best) = (whims.at(turn), u64x8::splat(simd, 0));
        self.lanes[ticket.lane()].for_each_move(
            simd,
            turn.roll,
            turn.rolls_left,
            #[inline(always)]
            |Moves { places, values, tags }| {
                let (whim, mut judged) = (whim.skip(places.start as u64), [0; LANES]);
                for lane in 0..LANES {
                    let whim = whim.skip(lane as u64);
                    judged[lane] = misjudge(values[lane], tags[lane], self.blur, whim);
                }
                let is_move = u64x8::from_fn(simd, |lane| lane as u64).simd_lt(places.len() as u64);
                best = is_move.select(best.max(u64x8::simd_from(simd, judged)), best);
            },
        );
        Rank(f64::from_bits(best.reduce_max()))
    }
}

impl Chooser for TargetPlans<'_> {
    #[inline(always)]
    fn state(&self, ticket: Ticket) -> State {
        self.state(ticket.lane())
    }

    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, ticket: Ticket, turn: Turn, _: Whims) -> Rank {
        self.best_rank(simd, ticket.lane(), turn)
    }
}

pub struct Random<'a> {
    pub rules: &'a Rules,
    pub tables: Tables<'a>,
}

impl Chooser for Random<'_> {
    const HAS_WHIMS: bool = true;

    #[inline(always)]
    fn state(&self, ticket: Ticket) -> State {
        self.tables.mover(ticket.row()).state
    }

    #[inline(always)]
    fn choose<S: Simd>(&self, _: S, _: Ticket, turn: Turn, whims: Whims) -> Rank {
        random_move(self.rules, turn, whims.at(turn))
    }
}
