//! The value of every move on every hand, against one up-card.
//!
//! A peek would make each chance conditional on the hole card. Instead, a round that the peek ends
//! counts as zero throughout, and the result is divided at the end by the chance that play goes
//! on. Hands are valued by what they return, stake included, so that a bust adds nothing to a sum.

use super::dealer::{Dealer, Finals, LOWEST_FINAL};
use super::lattice::{HandId, LATTICE, Lattice, Node, PerHand};
use super::playbook::{MoveValues, Playbook, Ranking, TIE};
use super::supply::Supply;
use crate::blackjack::rules::{Move, MoveSet, Rules, Shape, Value};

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
    pub shoe: Supply,
    /// Only hands that hold these cards are valued, and split only if they are fewer than two.
    pub root: HandId,
    /// How many hands a pair may become.
    pub room: usize,
    /// The value of the pair that the root came from, which may forbid a later double.
    pub split_from: Option<Value>,
    /// How hands are played, if not in the best way.
    pub playbook: Option<&'a Playbook>,
}

impl Question<'_> {
    /// About every hand of a new round, played in the best way.
    pub fn round(rules: Rules, up: Value, shoe: Supply) -> Self {
        let (root, room) = (HandId::EMPTY, rules.max_hands.get());
        Self { rules, up, shoe, root, room, split_from: None, playbook: None }
    }
}

/// What is done with a hand that has been hit.
#[derive(Clone, Copy, Default)]
pub(super) struct Play {
    pub doubles: bool,
    /// If it does not double, or may not.
    pub hits: bool,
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
    pub(super) shoe: Supply,
    pub(super) dealer: Dealer,
    dealt: PerHand<bool>,
    returns: PerHand<Returns>,
    pub(super) plays: PerHand<Play>,
    splits: [f64; Value::COUNT],
}

impl Analysis {
    pub fn new(question: Question<'_>) -> Self {
        let Question { rules, up, shoe, room, playbook, .. } = question;
        let lattice = &*LATTICE;
        let mut analysis = Self {
            lattice,
            rules,
            up,
            shoe,
            dealer: Dealer::new(&rules, up, shoe.card),
            dealt: lattice.table(false),
            returns: lattice.table(Returns::default()),
            plays: lattice.table(Play::default()),
            splits: [0.0; Value::COUNT],
        };
        analysis.value_hands(question);
        for pair in Value::ALL.into_iter().filter(|&pair| room >= 2 && shoe.less(pair)[pair] > 0) {
            if lattice.find([pair]).is_some_and(|half| analysis.dealt[half]) {
                analysis.splits[pair.index()] = analysis.split_value(pair, room, playbook);
            }
        }
        analysis
    }

    fn value_hands(&mut self, Question { root, split_from, playbook, .. }: Question<'_>) {
        let (mut hands, mut shoes) = (vec![], vec![]);
        self.dealt[root] = true;
        for (id, node) in self.lattice.iter() {
            if self.dealt[id] {
                let rest = node.taken_from(&self.shoe);
                if !self.rules.is_charlie(node.cards) {
                    node.draws().for_each(|(value, next)| self.dealt[next] |= rest[value] > 0);
                }
                hands.push((id, node));
                shoes.push(rest);
            }
        }
        let finals = self.dealer.finals(&shoes);
        let mut played = self.lattice.table(0.0);
        for (((id, node), rest), finals) in hands.into_iter().zip(&shoes).zip(&finals).rev() {
            let stand = self.stand_return(node, rest, finals);
            let hit = self.after_one_card(id, rest, |next| played[next]);
            let shape = Shape { total: node.total, cards: node.cards, pair: None, split_from };
            let allows = |action| shape.check(action, &self.rules, self.up, 1).is_ok();
            let ranking = playbook.map(|playbook| playbook.ranking(id, self.up));
            let hits = allows(Move::Hit) && ranking.map_or(hit > stand + TIE, Ranking::hits);
            played[id] = if hits { hit } else { stand };
            let mut doubles = false;
            if self.rules.double_any_cards && node.cards > 2 && allows(Move::Double) {
                let double = self.double_winnings(id, rest) + self.goes_on(rest);
                doubles = ranking.map_or(double > played[id] + TIE, |ranking| {
                    ranking.first(allows) == Move::Double
                });
                played[id] = if doubles { double } else { played[id] };
            }
            self.returns[id] = Returns { stand, hit };
            self.plays[id] = Play { doubles, hits };
        }
    }

    fn double_winnings(&self, id: HandId, rest: &Supply) -> f64 {
        2.0 * (self.after_one_card(id, rest, |next| self.returns[next].stand) - self.goes_on(rest))
    }

    /// The mean of `returns` over the hand's next card, which comes from `rest`.
    #[inline]
    fn after_one_card(&self, id: HandId, rest: &Supply, returns: impl Fn(HandId) -> f64) -> f64 {
        let each =
            self.lattice[id].draws().map(|(value, next)| f64::from(rest[value]) * returns(next));
        each.sum::<f64>() / f64::from(rest.cards().max(1))
    }

    /// Two for a win and one for a push.
    #[inline]
    pub(super) fn stand_return(&self, node: &Node, rest: &Supply, finals: &Finals) -> f64 {
        let win = 2.0 * (1.0 - rest.natural_chance(self.up));
        if self.rules.is_charlie(node.cards) {
            return win;
        }
        let above = node.total.points().saturating_sub(LOWEST_FINAL - 1);
        let lost = &SHORT_OF_A_WIN[usize::from(above)];
        win - lost.iter().zip(finals).map(|(lost, chance)| lost * chance).sum::<f64>()
    }

    /// The chance that no peek ends the round, when the hole card comes from `rest`.
    #[inline]
    pub(super) fn goes_on(&self, rest: &Supply) -> f64 {
        if self.rules.peeks_under(self.up) { 1.0 - rest.natural_chance(self.up) } else { 1.0 }
    }

    pub(super) fn rest(&self, id: HandId) -> Supply {
        self.lattice[id].taken_from(&self.shoe)
    }

    /// The moves of this hand, if it was not split.
    pub fn moves(&self, id: HandId) -> MoveSet {
        self.lattice[id].shape().moves(&self.rules, self.up, 1)
    }

    pub fn holds(&self, id: HandId) -> bool {
        self.dealt[id]
    }

    /// Whether the shoe holds the cards of this hand, and a hole card that lets it choose a move.
    pub fn can_play(&self, id: HandId) -> bool {
        self.dealt[id] && (self.chance_of_play(id) > 0.0 || self.peek_waits(self.moves(id)))
    }

    /// The chance that no peek ends the round that deals this hand.
    pub fn chance_of_play(&self, id: HandId) -> f64 {
        self.goes_on(&self.rest(id))
    }

    fn peek_waits(&self, moves: MoveSet) -> bool {
        moves.contains(Move::Surrender) && self.rules.surrenders_early(self.up)
    }

    /// The winnings of each move, with a stake that the peek takes left out.
    pub fn values(&self, id: HandId, natural: bool, moves: MoveSet) -> MoveValues {
        let rest = self.rest(id);
        let (stake, no_natural) = (self.goes_on(&rest), 1.0 - rest.natural_chance(self.up));
        let split = |pair: Value| self.splits[pair.index()];
        MoveValues::of(moves, |action| match action {
            Move::Stand if natural => f64::from(self.rules.payout) * no_natural,
            Move::Hit => self.returns[id].hit - stake,
            Move::Double => self.double_winnings(id, &rest),
            Move::Split => self.lattice[id].shape().pair.map_or(0.0, split),
            Move::Surrender if self.rules.surrenders_early(self.up) => 0.5 - stake,
            Move::Surrender => 0.5 * no_natural - stake,
            Move::Stand | Move::Insure | Move::Decline => self.returns[id].stand - stake,
        })
    }

    /// The chance that the hand gets to choose among `moves`, and the winnings of each times that.
    pub fn decision(&self, id: HandId, natural: bool, moves: MoveSet) -> (f64, MoveValues) {
        let (played, values) = (self.chance_of_play(id), self.values(id, natural, moves));
        match self.peek_waits(moves) {
            true => (1.0, values.map(|value| value - (1.0 - played))),
            false => (played, values),
        }
    }

    /// The hand's moves, best first.
    pub fn ranking(&self, id: HandId) -> Ranking {
        if self.lattice[id].cards == 2 {
            return self.values(id, false, self.moves(id)).ranking();
        }
        let mut ranking = Ranking::plain(self.plays[id].hits);
        if self.plays[id].doubles {
            ranking.promote(Move::Double, |_| true);
        }
        ranking
    }

    /// The one of `moves` that is played.
    pub(super) fn choose(&self, id: HandId, moves: MoveSet, playbook: Option<&Playbook>) -> Move {
        match playbook {
            Some(playbook) => playbook.ranking(id, self.up).first(|action| moves.contains(action)),
            None => self.values(id, false, moves).best(),
        }
    }

    /// The winnings of a whole round that opens with this hand, before any peek.
    pub fn round_value(&self, id: HandId, moves: MoveSet, playbook: Option<&Playbook>) -> f64 {
        let natural = self.lattice[id].total.points() == 21;
        let lost_to_peek = if natural { 0.0 } else { 1.0 - self.chance_of_play(id) };
        self.values(id, natural, moves).get(self.choose(id, moves, playbook)) - lost_to_peek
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
    pub fn expected_value(&self, playbook: Option<&Playbook>) -> f64 {
        let weighted =
            |id: HandId| self.chance_of_deal(id) * self.round_value(id, self.moves(id), playbook);
        HandId::openings().filter(|&id| self.dealt[id]).map(weighted).sum()
    }
}
