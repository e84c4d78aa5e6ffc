//! Ways to play: an order of preference among the moves, for every hand and up-card.

use std::collections::HashMap;
use std::hash::Hash;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::lattice::{HandId, LATTICE, Node, PerHand};
use crate::blackjack::rules::{Move, MoveSet, Value};

/// The moves on a hand. Of two that are worth the same, the earlier is preferred.
const PLAIN_FIRST: [Move; 5] = [Move::Stand, Move::Hit, Move::Double, Move::Split, Move::Surrender];

/// Values closer than this differ only by rounding, which must not decide how split hands play.
pub const TIE: f64 = 1e-13;

/// The expected winnings of some moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

    pub fn moves(&self) -> MoveSet {
        self.moves
    }

    pub fn map(&self, value: impl Fn(f64) -> f64) -> Self {
        Self::of(self.moves, |action| value(self.get(action)))
    }

    /// The plainest first.
    pub fn offered(self) -> impl Iterator<Item = Move> {
        PLAIN_FIRST.into_iter().filter(move |&action| self.moves.contains(action))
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

    /// Puts `action` just ahead of the first of its rivals, unless it is ahead already.
    pub fn promote(&mut self, action: Move, is_rival: impl Fn(Move) -> bool) {
        let place = self.0.iter().position(|&other| other == action || is_rival(other));
        self.remove(action);
        self.0.insert(place.unwrap_or(self.0.len()), action);
    }

    pub fn remove(&mut self, action: Move) {
        self.0.retain(|other| *other != action);
    }
}

/// A ranking for every hand and up-card. Hands that are played alike share an entry.
#[derive(PartialEq)]
pub struct Playbook {
    entries: PerHand<u16>,
    rankings: Vec<[Ranking; Value::COUNT]>,
}

impl Playbook {
    /// `ranking` is asked once for all the hands with one `key`. Where it has no answer, as its
    /// shoe could not deal them, they are hit below 17.
    pub(super) fn new<K: Copy + Eq + Hash>(
        key: impl Fn(HandId, &Node) -> K,
        ranking: impl Fn(K, Value) -> Option<Ranking>,
    ) -> Self {
        let (mut known, mut rankings) = (HashMap::new(), vec![]);
        let entries = LATTICE.map(|(id, node)| {
            *known.entry(key(id, node)).or_insert_with_key(|&key| {
                let like_the_dealer = || Ranking::plain(node.total.points() < 17);
                rankings
                    .push(Value::ALL.map(|up| ranking(key, up).unwrap_or_else(like_the_dealer)));
                (rankings.len() - 1) as u16
            })
        });
        Self { entries, rankings }
    }

    #[inline]
    pub fn entry(&self, id: HandId) -> usize {
        self.entries[id].into()
    }

    #[inline]
    pub fn ranking(&self, id: HandId, up: Value) -> &Ranking {
        &self.rankings[self.entry(id)][up.index()]
    }
}
