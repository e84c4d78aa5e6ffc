//! A strategy and the dealer's rules, compiled so that each card costs one look-up.
//!
//! Random cards defeat branch prediction, and that is most of the cost of a round. Here the player
//! and the dealer are states of one table, and the only branch asks whether another card is wanted.
//! Splits, and bets too large to be doubled, are rare enough to be left to [`Round`].

use std::collections::HashMap;
use std::hint::select_unpredictable;

use super::play_out;
use crate::blackjack::solver::{HandId, LATTICE, PerHand};
use crate::blackjack::{
    Bet, Card, Chips, Hand, Illegal, Move, Outcome, Round, Rules, Shoe, Showing, Strategy, Total,
    Value,
};

/// A hand that wants a card, or else a finished one: its `Showing` and the flags below.
type State = u16;

const DOUBLED: State = 32;
/// The dealer has to play against this hand.
const LIVE: State = 64;
const UNFINISHED: State = 128;
const BUST: State = Showing::BUST.index() as State;
const NATURAL: State = Showing::NATURAL.index() as State;
const SURRENDER: State = NATURAL + 1;
const SPLIT: State = NATURAL + 2;

/// An entry for each card value, padded so that indexing it needs no check.
type ByValue<T> = [T; 16];

fn by_value<T: Copy + Default>(mut entry: impl FnMut(Value) -> T) -> ByValue<T> {
    std::array::from_fn(|place| Value::ALL.get(place).map_or(T::default(), |&value| entry(value)))
}

pub struct Automaton<'a> {
    rules: Rules,
    strategy: &'a Strategy,
    /// Where each card leads from each state. A finished hand stays as it is.
    next: Vec<ByValue<State>>,
    /// By the up-card and the player's two cards.
    player: Box<ByValue<ByValue<ByValue<State>>>>,
    /// By the up-card and the hole card.
    dealer: ByValue<ByValue<State>>,
    /// The winnings in percent of the bet, by the player's state and the dealer's.
    percent: Vec<[i16; 32]>,
}

impl<'a> Automaton<'a> {
    pub fn new(rules: Rules, strategy: &'a Strategy) -> Self {
        let mut automaton = Self {
            rules,
            strategy,
            next: (0..UNFINISHED).map(|state| [state; 16]).collect(),
            player: Box::default(),
            dealer: Default::default(),
            percent: vec![[0; 32]; UNFINISHED.into()],
        };
        let mut dealer_states = HashMap::new();
        for up in Value::ALL {
            let mut states = LATTICE.table(None);
            automaton.player[up.index()] = by_value(|first| {
                by_value(|second| {
                    automaton.opening(Hand::dealt(first.into(), second.into()), up, &mut states)
                })
            });
            automaton.dealer[up.index()] = by_value(|hole| match up.partner() == Some(hole) {
                true => NATURAL,
                false => automaton.dealer_state(Total::default() + up + hole, &mut dealer_states),
            });
        }
        for dealer in Showing::all() {
            let mut set = |player: State, outcome: Outcome| {
                let percent = outcome.percent(&rules) << u8::from(player & DOUBLED != 0);
                automaton.percent[usize::from(player)][dealer.index()] = percent as i16;
            };
            set(SURRENDER, Outcome::of_surrender(dealer));
            for player in Showing::all() {
                set(finished(player), player.against(dealer));
                set(finished(player) | DOUBLED, player.against(dealer));
            }
        }
        automaton
    }

    fn add(&mut self, next: ByValue<State>) -> State {
        self.next.push(next);
        (self.next.len() - 1) as State
    }

    fn opening(&mut self, hand: Hand, up: Value, states: &mut PerHand<Option<State>>) -> State {
        let id = LATTICE.find(hand.values()).expect("two cards are not bust");
        if let Some(state) = states[id] {
            return state;
        }
        let allowed = |action| hand.check(action, &self.rules, 1).is_ok();
        let state = match self.strategy.ranking(id, up).first(allowed) {
            Move::Hit => self.hit(id, up, states),
            Move::Double => self
                .add(by_value(|card| finished(Showing::new(hand.total() + card, false)) | DOUBLED)),
            Move::Split => SPLIT,
            Move::Surrender => SURRENDER,
            _ => finished(hand.showing()),
        };
        *states[id].insert(state)
    }

    fn hit(&mut self, id: HandId, up: Value, states: &mut PerHand<Option<State>>) -> State {
        let next = by_value(|card| {
            let Some(next) = LATTICE[id].after(card) else { return BUST };
            let state =
                states[next].unwrap_or_else(|| match self.strategy.ranking(next, up).hits() {
                    true => self.hit(next, up, states),
                    false => finished(Showing::new(LATTICE[next].total, false)),
                });
            *states[next].insert(state)
        });
        self.add(next)
    }

    fn dealer_state(&mut self, total: Total, states: &mut HashMap<Total, State>) -> State {
        if !self.rules.dealer_hits(total) {
            return Showing::new(total, false).index() as State;
        }
        if !states.contains_key(&total) {
            let next = by_value(|card| self.dealer_state(total + card, states));
            states.insert(total, self.add(next));
        }
        states[&total]
    }

    /// Deals and plays one round, with the same cards and winnings as at a table.
    #[inline(always)]
    pub(super) fn play(&self, shoe: &mut Shoe, bet: Bet, chips: Chips) -> Chips {
        let deal: [Card; 4] = shoe.deal();
        let [first, up, second, hole] = deal.map(|card| card.value().index());
        let (mut player, mut dealer) = (self.player[up][first][second], self.dealer[up][hole]);
        if player == SPLIT || chips < bet.percent(200) {
            return self.play_slowly(shoe, bet, chips, deal);
        }
        let lost_to_peek = self.rules.peek & (dealer == NATURAL) & (player != NATURAL);
        player = select_unpredictable(lost_to_peek, BUST, player);
        while select_unpredictable(player >= LIVE, player | dealer, 0) >= UNFINISHED {
            let card = shoe.draw().value().index();
            let dealer_next = self.next[usize::from(dealer)][card];
            dealer = select_unpredictable(player >= UNFINISHED, dealer, dealer_next);
            player = self.next[usize::from(player)][card];
        }
        // A dealer who did not have to play counts only for having no natural.
        let dealer = select_unpredictable(dealer >= UNFINISHED, BUST, dealer);
        bet.percent(self.percent[usize::from(player)][usize::from(dealer % 32)].into())
    }

    #[cold]
    fn play_slowly(&self, shoe: &mut Shoe, bet: Bet, chips: Chips, deal: [Card; 4]) -> Chips {
        let choose = |round: &Round, place: usize, _: &Shoe| {
            let id = LATTICE.find(round.wagers()[place].hand.values());
            let ranking =
                self.strategy.ranking(id.expect("a hand in play is not bust"), deal[1].value());
            Ok::<_, Illegal>(ranking.first(|action| round.check(action).is_ok()))
        };
        play_out(self.rules, bet, chips, deal, shoe, choose).expect("only legal moves are chosen")
    }
}

fn finished(showing: Showing) -> State {
    let live = showing != Showing::BUST && showing != Showing::NATURAL;
    showing.index() as State | if live { LIVE } else { 0 }
}
