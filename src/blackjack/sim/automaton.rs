//! A strategy and the dealer's rules, compiled so that each card costs one look-up.
//!
//! The true counts between two indices are played alike, and form a band. Each band has its own
//! links between the same states, so a hand can change band as its cards change the count. Rounds
//! in which the chips might not cover every move are left to [`Round`].

use std::collections::HashMap;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{OpeningBet, play_out};
use crate::blackjack::game::{Round, Shoe};
use crate::blackjack::rules::{
    Card, Chips, HandLimit, Illegal, Move, Outcome, Rules, Shape, Showing, Total, TrueCount, Value,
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
/// The round was played apart from the others.
const SETTLED: State = NATURAL + 4;
/// The dealer's natural, where a peek finds it.
const PEEKED: State = NATURAL + 1;

/// An entry for each card value, padded so that indexing it needs no check.
type ByValue<T> = [T; 16];

fn by_value<T: Copy + Default>(mut entry: impl FnMut(Value) -> T) -> ByValue<T> {
    std::array::from_fn(|place| Value::ALL.get(place).map_or(T::default(), |&value| entry(value)))
}

/// By up-card and the player's two cards.
type Openings = ByValue<ByValue<ByValue<State>>>;

/// What is done at one true count.
#[derive(Clone, Copy, Default)]
struct Band {
    playbook: u8,
    insures: bool,
}

/// A round in play.
#[derive(Clone, Copy)]
pub(super) struct Dealt {
    stake: OpeningBet,
    deal: [Card; 4],
    player: State,
    dealer: State,
    /// Winnings that the two states don't show.
    aside: Chips,
}

impl Dealt {
    #[inline(always)]
    pub fn new(shoe: &mut Shoe, stake: OpeningBet) -> Self {
        Self { stake, deal: shoe.deal(), player: BUST, dealer: BUST, aside: Chips::ZERO }
    }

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
    /// By playbook.
    openings: Vec<Openings>,
    /// The same for split hands, where there is room to split again and where there is none.
    after_split: Vec<[Openings; 2]>,
    /// Where each card leads from each state that wants one, by state and then playbook.
    player: Vec<ByValue<State>>,
    /// By up-card and hole card.
    holes: ByValue<ByValue<State>>,
    dealer: Vec<ByValue<State>>,
    /// The winnings in percent of the bet, by the player's state and the dealer's.
    percent: Box<[[i16; 32]; UNFINISHED as usize]>,
}

/// All that can set two hands apart: the up-card, the move, the playbook's entry and the total, and
/// where the rules care, the number of cards and whether a split was of aces.
type Distinctions = (Value, Move, usize, Total, u8, Option<bool>);

/// The player's states that are made so far.
#[derive(Default)]
struct Made {
    by_hand: HashMap<Distinctions, State>,
    /// States that lead to the same places are one, which keeps the tables in the cache.
    by_links: HashMap<Vec<ByValue<State>>, State>,
}

/// Where a hand is played.
#[derive(Clone, Copy)]
struct Spot {
    up: Value,
    split_from: Option<Value>,
    hands: usize,
    playbook: usize,
}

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
            after_split: vec![Default::default(); playbooks.len()],
            playbooks,
            bands,
            player: vec![],
            holes: Default::default(),
            dealer: vec![],
            percent: percent_table(&rules),
        };
        let (mut made, mut dealer_states) = (Made::default(), HashMap::new());
        for up in Value::ALL {
            for playbook in 0..automaton.playbooks.len() {
                let mut openings = |is_split: bool, hands: usize| {
                    by_value(|first| {
                        let spot =
                            Spot { up, split_from: is_split.then_some(first), hands, playbook };
                        by_value(|second| {
                            let id = LATTICE.find([first, second]).expect("two cards are not bust");
                            automaton.player_state(id, spot, &mut made)
                        })
                    })
                };
                let [dealt, with_room, without] =
                    [openings(false, 1), openings(true, 1), openings(true, rules.max_hands.get())];
                automaton.openings[playbook][up.index()] = dealt;
                automaton.after_split[playbook][0][up.index()] = with_room;
                automaton.after_split[playbook][1][up.index()] = without;
            }
            automaton.holes[up.index()] = by_value(|hole| match up.partner() == Some(hole) {
                true if rules.peeks_under(up) => PEEKED,
                true => NATURAL,
                false => automaton.dealer_state(Total::default() + up + hole, &mut dealer_states),
            });
        }
        automaton
    }

    fn player_state(&mut self, id: HandId, spot: Spot, made: &mut Made) -> State {
        let Spot { up, split_from, hands, playbook } = spot;
        let (rules, book) = (self.rules, &self.playbooks[playbook]);
        let shape = Shape { split_from, ..LATTICE[id].shape() };
        let action = book.ranking(id, up).first(|it| shape.check(it, &rules, up, hands).is_ok());
        match action {
            Move::Hit | Move::Double => {}
            Move::Split => return SPLIT,
            Move::Surrender if rules.surrenders_early(up) => return EARLY_SURRENDER,
            Move::Surrender => return LATE_SURRENDER,
            _ => return finished(shape.showing(&rules)),
        }
        let cards = if rules.charlie.is_some() { shape.cards } else { 0 };
        let from_aces = split_from.filter(|_| rules.double_any_cards).map(|it| it == Value::ACE);
        let key = (up, action, book.entry(id), shape.total, cards, from_aces);
        if let Some(&state) = made.by_hand.get(&key) {
            return state;
        }
        let playbooks = 0..self.playbooks.len();
        let link = |playbook| {
            by_value(|card| match LATTICE[id].after(card) {
                Some(next) if action == Move::Hit => {
                    self.player_state(next, Spot { playbook, ..spot }, made)
                }
                _ => {
                    let last = Shape { total: shape.total + card, cards: shape.cards + 1, ..shape };
                    finished(last.showing(&rules))
                        | if action == Move::Double { DOUBLED } else { 0 }
                }
            })
        };
        let links: Vec<_> = playbooks.map(link).collect();
        let state = *made.by_links.entry(links).or_insert_with_key(|links| {
            self.player.extend(links);
            UNFINISHED + (self.player.len() / links.len() - 1) as State
        });
        *made.by_hand.entry(key).or_insert(state)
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
    pub(super) fn open(&self, round: &mut Dealt, shoe: &mut Shoe) {
        let (stake, [first, up, second, hole]) = (round.stake, round.deal.map(Card::value));
        let band = self.band(shoe, hole);
        let openings = &self.openings[usize::from(band.playbook)];
        let player = openings[up.index()][first.index()][second.index()];
        let dealer = self.holes[up.index()][hole.index()];
        let is_spared = (player == NATURAL) | (player == EARLY_SURRENDER);
        round.player = select_unpredictable((dealer == PEEKED) & !is_spared, BUST, player);
        let side_bet = select_unpredictable(hole == Value::TEN, 100, -50);
        let insures = band.insures & (up == Value::ACE);
        let side_bet = select_unpredictable(insures, side_bet, 0);
        (round.dealer, round.aside) = (dealer, stake.bet.percent(side_bet));
        if round.player == SPLIT || stake.chips < stake.bet.percent(200 + 50 * i64::from(insures)) {
            let all_doubled = 200 * self.rules.max_hands.get() as i64;
            round.aside = match stake.chips < stake.bet.percent(all_doubled + 50) {
                true => self.play_slowly(shoe, stake, round.deal),
                false => round.aside + self.play_split(*round, shoe),
            };
            round.player = SETTLED;
        }
    }

    /// The winnings of the hands of a split.
    #[inline(never)]
    fn play_split(&self, mut round: Dealt, shoe: &mut Shoe) -> Chips {
        let [pair, up, _, hole] = round.deal.map(Card::value);
        let (mut finished, mut hands) = (ArrayVec::<State, { HandLimit::MAX }>::new(), 2);
        while finished.len() < hands {
            let second = shoe.draw().value();
            let openings = &self.after_split[usize::from(self.band(shoe, hole).playbook)];
            let openings = &openings[usize::from(hands == self.rules.max_hands.get())];
            round.player = openings[up.index()][pair.index()][second.index()];
            if round.player == SPLIT {
                hands += 1;
                continue;
            }
            while round.player_draws() {
                self.draw_for_player(&mut round, shoe);
            }
            finished.push(round.player);
        }
        round.player = finished.iter().fold(BUST, |most, &hand| most.max(hand));
        while round.dealer_draws() {
            self.draw_for_dealer(&mut round, shoe);
        }
        let winnings = |player| self.winnings(&Dealt { player, aside: Chips::ZERO, ..round });
        finished.into_iter().map(winnings).sum()
    }

    #[inline(always)]
    pub(super) fn draw_for_player(&self, round: &mut Dealt, shoe: &mut Shoe) {
        let card = shoe.draw().value();
        let state = usize::from(round.player - UNFINISHED) * self.playbooks.len();
        let playbook = usize::from(self.band(shoe, round.deal[3].value()).playbook);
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
    fn play_slowly(&self, shoe: &mut Shoe, stake: OpeningBet, deal: [Card; 4]) -> Chips {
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
