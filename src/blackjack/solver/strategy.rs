//! Ways to play: an order of preference among the moves, for every hand and up-card.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::lattice::{HandId, LATTICE, Node, PerHand};
use crate::blackjack::{Move, MoveSet, Value};

/// The moves on a hand. Of two that are worth the same, the earlier is preferred.
const PLAIN_FIRST: [Move; 5] = [Move::Stand, Move::Hit, Move::Double, Move::Split, Move::Surrender];

/// Values closer than this differ only by rounding, which must not decide how split hands play.
pub const TIE: f64 = 1e-13;

/// The expected winnings of some moves.
#[derive(Clone, Copy)]
pub struct MoveValues {
    moves: MoveSet,
    values: [f64; Move::ALL.len()],
}

impl MoveValues {
    pub fn of(moves: MoveSet, value: impl Fn(Move) -> f64) -> Self {
        let values =
            Move::ALL.map(|action| if moves.contains(action) { value(action) } else { 0.0 });
        Self { moves, values }
    }

    pub fn get(&self, action: Move) -> f64 {
        self.values[action as usize]
    }

    fn offered(&self) -> impl Iterator<Item = Move> {
        PLAIN_FIRST.into_iter().filter(|&action| self.moves.contains(action))
    }

    /// The best of `moves`, and of equal ones the first.
    fn best_of(&self, moves: impl Iterator<Item = Move>) -> Option<Move> {
        moves
            .reduce(|best, other| if self.get(other) > self.get(best) + TIE { other } else { best })
    }

    pub fn best(&self) -> Move {
        self.best_of(self.offered()).unwrap_or(Move::Stand)
    }

    pub fn ranking(&self) -> Ranking {
        let mut moves = ArrayVec::new();
        while let Some(next) = self.best_of(self.offered().filter(|action| !moves.contains(action)))
        {
            moves.push(next);
        }
        Ranking(moves)
    }
}

/// Moves, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranking(ArrayVec<Move, { PLAIN_FIRST.len() }>);

impl Ranking {
    /// The ranking of a hand that can only hit or stand.
    pub fn plain(hits: bool) -> Self {
        Self(hits.then_some(Move::Hit).into_iter().collect())
    }

    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The best move that is allowed. Standing always is.
    #[inline]
    pub fn first(&self, allowed: impl Fn(Move) -> bool) -> Move {
        self.0.iter().copied().find(|&action| allowed(action)).unwrap_or(Move::Stand)
    }

    /// Whether hitting is better than standing.
    pub fn hits(&self) -> bool {
        self.first(|action| matches!(action, Move::Hit | Move::Stand)) == Move::Hit
    }
}

pub struct Strategy([PerHand<Ranking>; Value::COUNT]);

impl Strategy {
    /// A hand that `ranking` does not know, as its shoe could not deal it, is hit below 17.
    pub(super) fn new(ranking: impl Fn(HandId, &Node, Value) -> Option<Ranking>) -> Self {
        Self(Value::ALL.map(|up| {
            LATTICE.map(|(id, node)| {
                ranking(id, node, up).unwrap_or_else(|| Ranking::plain(node.total.points() < 17))
            })
        }))
    }

    #[inline]
    pub fn ranking(&self, id: HandId, up: Value) -> &Ranking {
        &self.0[up.index()][id]
    }
}
