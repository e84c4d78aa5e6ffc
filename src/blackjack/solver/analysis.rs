//! The value of every move on every hand, against one up-card.
//!
//! A peek would make each chance conditional on the hole card. Instead, a round that the peek ends
//! counts as zero throughout, and the result is divided at the end by the chance that play goes
//! on. Hands are valued by what they return, stake included, so that a bust adds nothing to a sum.

use super::dealer::{Dealer, Finals, LOWEST_FINAL, natural_chance};
use super::lattice::{HandId, LATTICE, Lattice, PerHand};
use super::strategy::{MoveValues, Strategy, TIE};
use crate::blackjack::{Counts, Move, MoveSet, Rules, Total, Value};

/// How much less than a win is returned to a total of up to 16, 17, ... 21, by the dealer's total.
const SHORT_OF_A_WIN: [Finals; 6] = [
    [2.0, 2.0, 2.0, 2.0, 2.0],
    [1.0, 2.0, 2.0, 2.0, 2.0],
    [0.0, 1.0, 2.0, 2.0, 2.0],
    [0.0, 0.0, 1.0, 2.0, 2.0],
    [0.0, 0.0, 0.0, 1.0, 2.0],
    [0.0, 0.0, 0.0, 0.0, 1.0],
];

/// What to analyse.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub rules: Rules,
    pub up: Value,
    /// The player's cards and the hole card come from these.
    pub shoe: Counts,
    /// Only hands that hold these cards are valued, and split only if they are fewer than two.
    pub root: HandId,
    /// How many hands a pair may become.
    pub room: usize,
    /// How hands are played, if not in the best way.
    pub strategy: Option<&'a Strategy>,
}

#[derive(Clone, Copy, Default)]
struct Returns {
    stand: f64,
    /// Of taking a card and then playing on.
    hit: f64,
}

pub struct Analysis {
    pub(super) lattice: &'static Lattice,
    pub(super) rules: Rules,
    pub(super) up: Value,
    pub(super) shoe: Counts,
    pub(super) dealer: Dealer,
    dealt: PerHand<bool>,
    returns: PerHand<Returns>,
    /// Whether the hand is hit, where the choice is to hit or to stand.
    pub(super) hits: PerHand<bool>,
    splits: [f64; Value::COUNT],
}

impl Analysis {
    pub fn new(question: Question<'_>) -> Self {
        let Question { rules, up, shoe, root, room, strategy } = question;
        let lattice = &*LATTICE;
        let mut analysis = Self {
            lattice,
            rules,
            up,
            shoe,
            dealer: Dealer::new(&rules, up),
            dealt: lattice.table(false),
            returns: lattice.table(Returns::default()),
            hits: lattice.table(false),
            splits: [0.0; Value::COUNT],
        };
        analysis.value_hands(root, strategy);
        for pair in Value::ALL.into_iter().filter(|&pair| room >= 2 && shoe[pair] >= 2) {
            if lattice.find([pair]).is_some_and(|half| analysis.dealt[half]) {
                analysis.splits[pair.index()] = analysis.split_value(pair, room, strategy);
            }
        }
        analysis
    }

    fn value_hands(&mut self, root: HandId, strategy: Option<&Strategy>) {
        let (mut hands, mut shoes) = (vec![], vec![]);
        self.dealt[root] = true;
        for (id, node) in self.lattice.iter() {
            if self.dealt[id] {
                let rest = node.taken_from(&self.shoe);
                node.draws().for_each(|(value, next)| self.dealt[next] |= rest[value] > 0);
                hands.push((id, node));
                shoes.push(rest);
            }
        }
        let finals = self.dealer.finals(&shoes);
        let mut played = self.lattice.table(0.0);
        for (((id, node), rest), finals) in hands.into_iter().zip(&shoes).zip(&finals).rev() {
            let stand = self.stand_return(node.total, rest, finals);
            let hit = self.after_one_card(id, rest, |next| played[next]);
            let hits = match strategy {
                Some(strategy) => strategy.ranking(id, self.up).hits(),
                None => hit > stand + TIE && node.total.points() < 21,
            };
            self.returns[id] = Returns { stand, hit };
            self.hits[id] = hits;
            played[id] = if hits { hit } else { stand };
        }
    }

    /// The mean of `returns` over the hand's next card, which comes from `rest`.
    #[inline]
    fn after_one_card(&self, id: HandId, rest: &Counts, returns: impl Fn(HandId) -> f64) -> f64 {
        let each =
            self.lattice[id].draws().map(|(value, next)| f64::from(rest[value]) * returns(next));
        each.sum::<f64>() / f64::from(rest.cards().max(1))
    }

    /// Two for a win and one for a push.
    #[inline]
    pub(super) fn stand_return(&self, total: Total, rest: &Counts, finals: &Finals) -> f64 {
        let lost = &SHORT_OF_A_WIN[usize::from(total.points().saturating_sub(LOWEST_FINAL - 1))];
        let short: f64 = lost.iter().zip(finals).map(|(lost, chance)| lost * chance).sum();
        2.0 * (1.0 - natural_chance(self.up, rest)) - short
    }

    /// The chance that no peek ends the round, when the hole card comes from `rest`.
    #[inline]
    pub(super) fn goes_on(&self, rest: &Counts) -> f64 {
        if self.rules.peek { 1.0 - natural_chance(self.up, rest) } else { 1.0 }
    }

    pub(super) fn rest(&self, id: HandId) -> Counts {
        self.lattice[id].taken_from(&self.shoe)
    }

    /// Whether the shoe holds the cards of this hand, and a hole card that lets play go on.
    pub fn can_play(&self, id: HandId) -> bool {
        self.dealt[id] && self.chance_of_play(id) > 0.0
    }

    /// The chance that this hand gets to be played.
    pub fn chance_of_play(&self, id: HandId) -> f64 {
        self.goes_on(&self.rest(id))
    }

    /// The winnings of each move, with rounds that the peek ends as zero.
    pub fn values(&self, id: HandId, natural: bool, moves: MoveSet) -> MoveValues {
        let rest = self.rest(id);
        let (stake, no_natural) = (self.goes_on(&rest), 1.0 - natural_chance(self.up, &rest));
        MoveValues::of(moves, |action| match action {
            Move::Stand if natural => f64::from(self.rules.payout) * no_natural,
            Move::Hit => self.returns[id].hit - stake,
            Move::Double => {
                2.0 * (self.after_one_card(id, &rest, |next| self.returns[next].stand) - stake)
            }
            Move::Split => self.lattice[id].pair().map_or(0.0, |pair| self.splits[pair.index()]),
            Move::Surrender => 0.5 * no_natural - stake,
            Move::Stand | Move::Insure | Move::Decline => self.returns[id].stand - stake,
        })
    }

    /// The one of `moves` that is played.
    pub(super) fn choose(&self, id: HandId, moves: MoveSet, strategy: Option<&Strategy>) -> Move {
        match strategy {
            Some(strategy) => strategy.ranking(id, self.up).first(|action| moves.contains(action)),
            None => self.values(id, false, moves).best(),
        }
    }

    /// The winnings of a whole round that opens with this hand, before any peek.
    pub fn round_value(&self, id: HandId, moves: MoveSet, strategy: Option<&Strategy>) -> f64 {
        let natural = self.lattice[id].total.points() == 21;
        let lost_to_peek = if natural { 0.0 } else { 1.0 - self.chance_of_play(id) };
        self.values(id, natural, moves).get(self.choose(id, moves, strategy)) - lost_to_peek
    }

    /// The chance that the shoe's first cards are those of this hand, in any order.
    pub fn chance_of_deal(&self, id: HandId) -> f64 {
        let node = &self.lattice[id];
        node.highest.map_or(1.0, |(value, lower)| {
            let rest = self.rest(lower);
            let orders = f64::from(node.cards) / f64::from(node.count(value));
            self.chance_of_deal(lower) * orders * f64::from(rest[value]) / f64::from(rest.cards())
        })
    }

    /// The winnings of a round against this up-card.
    pub fn expected_value(&self, strategy: Option<&Strategy>) -> f64 {
        let weighted = |id: HandId| {
            let moves = self.lattice[id].hand().moves(&self.rules, 1);
            self.chance_of_deal(id) * self.round_value(id, moves, strategy)
        };
        HandId::openings().filter(|&id| self.dealt[id]).map(weighted).sum()
    }
}
