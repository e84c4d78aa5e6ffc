//! A strategy and the dealer's rules, compiled so that each card costs one look-up.
//!
//! The true counts between two indices are played alike, and form a band. Each band has its own
//! links between the same states, so a hand can change band as its cards change the count. Splits,
//! and bets too large to be doubled, are rare enough to be left to [`Round`].

use std::collections::HashMap;
use std::hint::select_unpredictable;

use super::{Stake, play_out};
use crate::blackjack::game::{Round, Shoe};
use crate::blackjack::rules::{
    Card, Chips, Illegal, Move, Outcome, Rules, Shape, Showing, Total, TrueCount, Value,
};
use crate::blackjack::solve::{HandId, LATTICE, Playbook, Strategy};

/// A hand that wants a card, or else a finished one: its `Showing` or a way out, and the flags.
type State = u16;

const DOUBLED: State = 32;
/// The dealer has to play against this hand.
const LIVE: State = 64;
const UNFINISHED: State = 128;
const BUST: State = Showing::BUST.index() as State;
const NATURAL: State = Showing::NATURAL.index() as State;
const EARLY_SURRENDER: State = NATURAL + 1;
const LATE_SURRENDER: State = NATURAL + 2;
const SPLIT: State = NATURAL + 3;
/// The round was played by [`Round`].
const SETTLED: State = NATURAL + 4;
/// The dealer's natural, where a peek finds it.
const PEEKED: State = NATURAL + 1;

/// An entry for each card value, padded so that indexing it needs no check.
type ByValue<T> = [T; 16];

fn by_value<T: Copy + Default>(mut entry: impl FnMut(Value) -> T) -> ByValue<T> {
    std::array::from_fn(|place| Value::ALL.get(place).map_or(T::default(), |&value| entry(value)))
}

/// What is done at one true count.
#[derive(Clone, Copy, Default)]
struct Band {
    playbook: u8,
    insures: bool,
}

/// A round in play.
#[derive(Clone, Copy)]
pub(super) struct Dealt {
    player: State,
    dealer: State,
    hole: Value,
    stake: Stake,
    /// Winnings that the two states don't show.
    aside: Chips,
}

impl Dealt {
    #[inline(always)]
    pub fn player_draws(&self) -> bool {
        self.player >= UNFINISHED
    }

    #[inline(always)]
    pub fn dealer_draws(&self) -> bool {
        (self.player >= LIVE) & (self.dealer >= UNFINISHED)
    }
}

pub struct Automaton {
    rules: Rules,
    playbooks: Vec<Playbook>,
    /// By true count.
    bands: [Band; 256],
    /// By playbook, up-card and the player's two cards.
    openings: Vec<ByValue<ByValue<ByValue<State>>>>,
    /// Where each card leads from each state that wants one, by state and then playbook.
    player: Vec<ByValue<State>>,
    /// By up-card and hole card.
    holes: ByValue<ByValue<State>>,
    dealer: Vec<ByValue<State>>,
    /// The winnings in percent of the bet, by the player's state and the dealer's.
    percent: Box<[[i16; 32]; UNFINISHED as usize]>,
}

/// The states made so far, for one up-card, by all that sets their hands apart.
type Made = HashMap<(Move, usize, Total, u8), State>;

impl Automaton {
    /// Of a player who does not count, and never insures.
    pub fn flat(rules: Rules, playbook: Playbook) -> Self {
        Self::new(rules, vec![playbook], [Band::default(); 256])
    }

    pub fn counting(rules: Rules, strategy: &Strategy) -> Self {
        let (mut playbooks, mut bands) = (vec![], [Band::default(); 256]);
        for true_count in TrueCount::all() {
            if playbooks.is_empty() || strategy.changes_at(true_count) {
                playbooks.push(strategy.playbook(true_count));
            }
            let insures = rules.insurance && strategy.insures(true_count);
            bands[true_count.index()] = Band { playbook: playbooks.len() as u8 - 1, insures };
        }
        Self::new(rules, playbooks, bands)
    }

    fn new(rules: Rules, playbooks: Vec<Playbook>, bands: [Band; 256]) -> Self {
        let mut automaton = Self {
            rules,
            openings: vec![Default::default(); playbooks.len()],
            playbooks,
            bands,
            player: vec![],
            holes: Default::default(),
            dealer: vec![],
            percent: percent_table(&rules),
        };
        let mut dealer_states = HashMap::new();
        for up in Value::ALL {
            let mut made = Made::new();
            for playbook in 0..automaton.playbooks.len() {
                automaton.openings[playbook][up.index()] = by_value(|first| {
                    by_value(|second| {
                        let id = LATTICE.find([first, second]).expect("two cards are not bust");
                        automaton.player_state(id, up, playbook, &mut made)
                    })
                });
            }
            automaton.holes[up.index()] = by_value(|hole| match up.partner() == Some(hole) {
                true if rules.peeks_under(up) => PEEKED,
                true => NATURAL,
                false => automaton.dealer_state(Total::default() + up + hole, &mut dealer_states),
            });
        }
        automaton
    }

    fn player_state(&mut self, id: HandId, up: Value, playbook: usize, made: &mut Made) -> State {
        let (rules, shape, book) = (self.rules, LATTICE[id].shape(), &self.playbooks[playbook]);
        let action =
            book.ranking(id, up).first(|action| shape.check(action, &rules, up, 1).is_ok());
        match action {
            Move::Hit | Move::Double => {}
            Move::Split => return SPLIT,
            Move::Surrender if rules.surrenders_early(up) => return EARLY_SURRENDER,
            Move::Surrender => return LATE_SURRENDER,
            _ => return finished(shape.showing(&rules)),
        }
        let cards = if rules.charlie.is_some() { shape.cards } else { 0 };
        let key = (action, book.entry(id), shape.total, cards);
        if let Some(&state) = made.get(&key) {
            return state;
        }
        let playbooks = 0..self.playbooks.len();
        let link = |playbook| {
            by_value(|card| match LATTICE[id].after(card) {
                Some(next) if action == Move::Hit => self.player_state(next, up, playbook, made),
                _ => {
                    let last = Shape { total: shape.total + card, cards: shape.cards + 1, ..shape };
                    finished(last.showing(&rules))
                        | if action == Move::Double { DOUBLED } else { 0 }
                }
            })
        };
        let links: Vec<_> = playbooks.map(link).collect();
        let state = UNFINISHED + (self.player.len() / links.len()) as State;
        self.player.extend(links);
        *made.entry(key).or_insert(state)
    }

    fn dealer_state(&mut self, total: Total, states: &mut HashMap<Total, State>) -> State {
        if !self.rules.dealer_hits(total) {
            return Showing::of_total(total).index() as State;
        }
        if !states.contains_key(&total) {
            let links = by_value(|card| self.dealer_state(total + card, states));
            states.insert(total, UNFINISHED + self.dealer.len() as State);
            self.dealer.push(links);
        }
        states[&total]
    }

    #[inline(always)]
    fn band(&self, shoe: &Shoe, hole: Value) -> Band {
        self.bands[shoe.true_count(Some(hole)).index()]
    }

    /// Opens a round, which goes on with the same cards and winnings as at a table.
    #[inline(always)]
    pub(super) fn deal(&self, shoe: &mut Shoe, stake: Stake) -> Dealt {
        let deal = shoe.deal();
        let [first, up, second, hole] = deal.map(Card::value);
        let band = self.band(shoe, hole);
        let openings = &self.openings[usize::from(band.playbook)];
        let player = openings[up.index()][first.index()][second.index()];
        let dealer = self.holes[up.index()][hole.index()];
        if player == SPLIT || stake.chips < stake.bet.percent(250) {
            let aside = self.play_slowly(shoe, stake, deal);
            return Dealt { player: SETTLED, dealer, hole, stake, aside };
        }
        let is_spared = (player == NATURAL) | (player == EARLY_SURRENDER);
        let player = select_unpredictable((dealer == PEEKED) & !is_spared, BUST, player);
        let side_bet = select_unpredictable(hole == Value::TEN, 100, -50);
        let side_bet = select_unpredictable(band.insures & (up == Value::ACE), side_bet, 0);
        Dealt { player, dealer, hole, stake, aside: stake.bet.percent(side_bet) }
    }

    #[inline(always)]
    pub(super) fn draw_for_player(&self, round: &mut Dealt, shoe: &mut Shoe) {
        let card = shoe.draw().value();
        let state = usize::from(round.player - UNFINISHED) * self.playbooks.len();
        let playbook = usize::from(self.band(shoe, round.hole).playbook);
        round.player = self.player[state + playbook][card.index()];
    }

    #[inline(always)]
    pub(super) fn draw_for_dealer(&self, round: &mut Dealt, shoe: &mut Shoe) {
        let card = shoe.draw().value();
        round.dealer = self.dealer[usize::from(round.dealer - UNFINISHED)][card.index()];
    }

    #[inline(always)]
    pub(super) fn winnings(&self, round: &Dealt) -> Chips {
        // A dealer who did not have to play counts only for having no natural.
        let dealer = select_unpredictable(round.dealer >= UNFINISHED, BUST, round.dealer);
        let percent =
            self.percent[usize::from(round.player % UNFINISHED)][usize::from(dealer % 32)];
        round.stake.bet.percent(percent.into()) + round.aside
    }

    #[cold]
    fn play_slowly(&self, shoe: &mut Shoe, stake: Stake, deal: [Card; 4]) -> Chips {
        let [_, up, _, hole] = deal.map(Card::value);
        let choose = |round: &Round, place: usize, shoe: &Shoe| {
            let band = self.band(shoe, hole);
            if round.offers_insurance() {
                return Ok(if band.insures { Move::Insure } else { Move::Decline });
            }
            let id = LATTICE.find(round.wagers()[place].hand.values());
            let playbook = &self.playbooks[usize::from(band.playbook)];
            let ranking = playbook.ranking(id.expect("a hand in play is not bust"), up);
            Ok::<_, Illegal>(ranking.first(|action| round.check(action).is_ok()))
        };
        play_out(self.rules, stake, deal, shoe, choose).expect("only legal moves are chosen")
    }
}

fn finished(showing: Showing) -> State {
    showing.index() as State | if showing.is_live() { LIVE } else { 0 }
}

fn percent_table(rules: &Rules) -> Box<[[i16; 32]; UNFINISHED as usize]> {
    let mut table = Box::new([[0; 32]; UNFINISHED as usize]);
    let columns = Showing::all().map(|dealer| (dealer.index(), dealer));
    for (column, dealer) in columns.chain([(PEEKED.into(), Showing::NATURAL)]) {
        let mut set = |player: State, outcome: Outcome| {
            let percent = outcome.percent(rules) << u8::from(player & DOUBLED != 0);
            table[usize::from(player)][column] = percent as i16;
        };
        set(EARLY_SURRENDER, Outcome::of_surrender(true, dealer));
        set(LATE_SURRENDER, Outcome::of_surrender(false, dealer));
        for player in Showing::all() {
            set(finished(player), player.against(dealer));
            set(finished(player) | DOUBLED, player.against(dealer));
        }
    }
    table
}
