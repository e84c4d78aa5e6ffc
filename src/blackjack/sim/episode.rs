//! Rounds at a bet of one chip, as an agent sees them: numbered actions, and features from 0 to 1.
//!
//! A round that the deal itself ends still takes one step, in which only standing is allowed. So
//! the mean reward of the best play is the solver's expected value.

use crate::base::Seed;
use crate::blackjack::game::{Penetration, Position, Round, Shoe};
use crate::blackjack::rules::{Bet, Chips, Composition, Hand, HandLimit, Move, Rules, Value};
use crate::blackjack::solve::advise;

/// The first two are numbered as in Gymnasium's own Blackjack.
pub const ACTIONS: [Move; 7] = [
    Move::Stand,
    Move::Hit,
    Move::Double,
    Move::Split,
    Move::Surrender,
    Move::Insure,
    Move::Decline,
];
const TOTALS: std::ops::RangeInclusive<u8> = 4..=21;
const FACTS: [&str; 7] = ["soft", "pair", "split", "insurance", "settled", "cards", "hands"];
const FEATURES: usize =
    (*TOTALS.end() - *TOTALS.start() + 1) as usize + FACTS.len() + 3 * Value::COUNT;

pub fn feature_names() -> Vec<String> {
    let by_value = |what| Value::ALL.map(|value| format!("{what} {}", value.name()));
    let totals = TOTALS.map(|total| format!("total {total}"));
    let (facts, values) = (FACTS.map(String::from), ["dealer", "holding", "unseen"].map(by_value));
    totals.chain(facts).chain(values.into_iter().flatten()).collect()
}

#[derive(Clone)]
pub struct Episode {
    rules: Rules,
    shoe: Shoe,
    round: Round,
    steps: u64,
    is_over: bool,
}

impl Episode {
    pub fn new(rules: Rules, penetration: Penetration, seed: Seed) -> Self {
        let mut shoe =
            Shoe::new(rules.decks, Composition::full(rules.decks), penetration, seed.stream(0));
        let round = Round::deal(rules, Bet::ONE, Chips::MAX, shoe.deal());
        Self { rules, shoe, round, steps: 0, is_over: false }
    }

    /// Deals the next round.
    pub fn restart(&mut self) {
        if self.shoe.is_spent() {
            self.shoe.shuffle();
        }
        self.round = Round::deal(self.rules, Bet::ONE, Chips::MAX, self.shoe.deal());
        (self.steps, self.is_over) = (0, false);
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn position(&self) -> Option<Position> {
        self.round.position(&self.shoe).filter(|_| !self.is_over)
    }

    pub fn allows(&self, action: Move) -> bool {
        match self.is_over || self.round.is_over() {
            true => action == Move::Stand,
            false => self.round.check(action).is_ok(),
        }
    }

    /// Returns the reward. A move that is not allowed forfeits all that is staked, so that it
    /// never pays.
    pub fn step(&mut self, action: Move) -> f64 {
        self.steps += 1;
        let is_allowed = self.allows(action);
        let is_played = self.round.play(action, || self.shoe.draw()).is_ok();
        self.is_over = !is_played || self.round.is_over();
        match (is_allowed, self.round.winnings()) {
            (true, winnings) => winnings.unwrap_or_default().into(),
            (false, _) => (-self.round.staked()).into(),
        }
    }

    /// The exact value of each action, as [`advise`] has it, and minus infinity where it is masked.
    pub fn action_values(&self) -> [f64; ACTIONS.len()] {
        let Some(position) = self.position() else {
            let winnings = self.round.winnings().filter(|_| !self.is_over).unwrap_or_default();
            return ACTIONS
                .map(|it| if it == Move::Stand { winnings.into() } else { -f64::INFINITY });
        };
        let advice = advise(&position);
        ACTIONS.map(|action| {
            let choice = advice.iter().find(|choice| choice.action == action);
            choice.map_or(-f64::INFINITY, |choice| choice.expected_value)
        })
    }

    /// What an action is expected to give away. A masked one is taken to lose the hand's bet.
    pub fn loss(&self, action: Move) -> f64 {
        let values = self.action_values();
        let own =
            ACTIONS.iter().zip(values).find_map(|(&it, value)| (it == action).then_some(value));
        let own = own.filter(|value| value.is_finite()).unwrap_or(-1.0);
        if self.is_over { 0.0 } else { values.into_iter().fold(own, f64::max) - own }
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The hand in play, or else the last.
    fn hand(&self) -> &Hand {
        let wagers = self.round.wagers();
        &wagers[self.round.active().unwrap_or(wagers.len() - 1)].hand
    }

    /// In the order of [`feature_names`].
    pub fn features(&self) -> [f32; FEATURES] {
        let (hand, up) = (self.hand(), self.round.up().value());
        let (shape, holding) = (hand.shape(), hand.values().collect::<Composition>());
        let unseen = self.shoe.tracked(self.round.hidden()).unseen;
        let share = |part: u32, whole: usize| part as f32 / whole.max(1) as f32;
        let flags = [
            shape.total.is_soft(),
            shape.pair.is_some(),
            shape.split_from.is_some(),
            self.round.offers_insurance(),
            self.round.is_over(),
        ];
        let sizes = [
            share(shape.cards.into(), Hand::MAX_CARDS),
            share(self.round.wagers().len() as u32, HandLimit::MAX),
        ];
        let mut features = [0.0; FEATURES];
        (TOTALS.map(|total| total == shape.total.points()).chain(flags).map(f32::from))
            .chain(sizes)
            .chain(Value::ALL.map(|value| f32::from(value == up)))
            .chain(holding.0.map(|count| share(count, Hand::MAX_CARDS)))
            .chain(unseen.0.map(|count| share(count, unseen.cards() as usize)))
            .enumerate()
            .for_each(|(place, feature)| features[place] = feature);
        features
    }
}
