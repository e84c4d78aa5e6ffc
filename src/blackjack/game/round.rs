//! One round, from the deal to the settlement. The cards come from the caller.

use arrayvec::ArrayVec;

use super::{Position, Shoe};
use crate::blackjack::rules::{
    Bet, Card, Chips, Hand, HandLimit, Illegal, Move, MoveSet, Outcome, Rules, Value,
};

/// A hand of the player's, with the chips on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wager {
    pub hand: Hand,
    pub doubled: bool,
    /// Known once the round is over.
    pub outcome: Option<Outcome>,
}

impl Wager {
    fn new(hand: Hand) -> Self {
        Self { hand, doubled: false, outcome: None }
    }

    pub fn stake(&self, bet: Bet) -> Chips {
        bet.percent(100 << u8::from(self.doubled))
    }

    pub fn winnings(&self, bet: Bet, rules: &Rules) -> Option<Chips> {
        Some(bet.percent(self.outcome?.percent(rules) << u8::from(self.doubled)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Insurance,
    /// The hand at this place is in play.
    Hand(usize),
    Over,
}

#[derive(Clone)]
pub struct Round {
    rules: Rules,
    bet: Bet,
    /// What the player has left, beside the chips at stake.
    chips: Chips,
    wagers: ArrayVec<Wager, { HandLimit::MAX }>,
    /// The up-card, the hole card, then any draws.
    dealer: Hand,
    insured: bool,
    stage: Stage,
}

impl Round {
    /// Stakes `bet` out of `chips`, which must cover it. The cards are in the order of the deal:
    /// player, up-card, player, hole card.
    pub fn deal(
        rules: Rules,
        bet: Bet,
        chips: Chips,
        [first, up, second, hole]: [Card; 4],
    ) -> Self {
        let mut round = Self {
            rules,
            bet,
            chips: chips - bet.chips(),
            wagers: ArrayVec::new(),
            dealer: Hand::dealt(up, hole),
            insured: false,
            stage: Stage::Insurance,
        };
        round.wagers.push(Wager::new(Hand::dealt(first, second)));
        if !(rules.insurance && up.value() == Value::ACE && round.chips >= round.premium()) {
            round.open_play();
        }
        round
    }

    /// Makes a move, or changes nothing and says why not.
    pub fn play(&mut self, action: Move, mut draw: impl FnMut() -> Card) -> Result<(), Illegal> {
        self.check(action)?;
        let Stage::Hand(place) = self.stage else {
            self.insured = action == Move::Insure;
            self.chips -= self.insurance();
            self.open_play();
            return Ok(());
        };
        if action != Move::Surrender && self.peek_finds_natural() {
            self.settle();
            return Ok(());
        }
        let is_early = self.rules.surrenders_early(self.up().value());
        let wager = &mut self.wagers[place];
        match action {
            Move::Hit => {
                wager.hand.take(draw());
                self.continue_from(place, draw);
            }
            Move::Double => {
                self.chips -= self.bet.chips();
                wager.doubled = true;
                wager.hand.take(draw());
                self.continue_from(place + 1, draw);
            }
            Move::Split => {
                self.chips -= self.bet.chips();
                let [kept, moved] = [0, 1].map(|card| Hand::split_off(wager.hand.cards()[card]));
                wager.hand = kept;
                self.wagers.insert(place + 1, Wager::new(moved));
                self.continue_from(place, draw);
            }
            Move::Surrender => {
                wager.outcome =
                    Some(Outcome::of_surrender(is_early, self.dealer.shape().dealer_showing()));
                self.settle();
            }
            Move::Stand | Move::Insure | Move::Decline => self.continue_from(place + 1, draw),
        }
        Ok(())
    }

    #[inline]
    pub fn check(&self, action: Move) -> Result<(), Illegal> {
        match (self.stage, action) {
            (Stage::Insurance, Move::Insure | Move::Decline) => Ok(()),
            (Stage::Insurance, _) => Err(Illegal::InsurancePending(action)),
            (Stage::Hand(place), _) => self.check_hand(place, action, self.chips),
            (Stage::Over, _) => Err(Illegal::NoRound(action)),
        }
    }

    #[inline(always)]
    fn check_hand(&self, place: usize, action: Move, chips: Chips) -> Result<(), Illegal> {
        let shape = self.wagers[place].hand.shape();
        shape.check(action, &self.rules, self.up().value(), self.wagers.len())?;
        if matches!(action, Move::Double | Move::Split) && chips < self.bet.chips() {
            return Err(Illegal::CannotCover { action, bet: self.bet, chips });
        }
        Ok(())
    }

    fn open_play(&mut self) {
        self.stage = Stage::Hand(0);
        let peek_waits = self.rules.surrenders_early(self.up().value());
        if self.wagers[0].hand.shape().is_natural() || (!peek_waits && self.peek_finds_natural()) {
            self.settle();
        }
    }

    fn peek_finds_natural(&self) -> bool {
        self.dealer.shape().is_natural() && self.rules.peeks_under(self.up().value())
    }

    /// Goes to the first hand from `start` that has a choice to make, or else ends the round.
    fn continue_from(&mut self, start: usize, mut draw: impl FnMut() -> Card) {
        for place in start..self.wagers.len() {
            let hand = &mut self.wagers[place].hand;
            if hand.cards().len() == 1 {
                hand.take(draw());
            }
            let allowed = |action| self.check_hand(place, action, self.chips).is_ok();
            if allowed(Move::Hit) || allowed(Move::Split) || allowed(Move::Double) {
                self.stage = Stage::Hand(place);
                return;
            }
        }
        if self.wagers.iter().any(|wager| wager.hand.shape().showing(&self.rules).is_live()) {
            while self.rules.dealer_hits(self.dealer.total()) {
                self.dealer.take(draw());
            }
        }
        self.settle();
    }

    fn settle(&mut self) {
        self.stage = Stage::Over;
        let dealer = self.dealer.shape().dealer_showing();
        for wager in &mut self.wagers {
            wager.outcome.get_or_insert(wager.hand.shape().showing(&self.rules).against(dealer));
        }
        self.chips += self.staked() + self.winnings().unwrap_or_default();
    }

    fn premium(&self) -> Chips {
        self.bet.percent(50)
    }

    pub fn staked(&self) -> Chips {
        self.wagers.iter().map(|wager| wager.stake(self.bet)).sum::<Chips>() + self.insurance()
    }

    pub fn up(&self) -> Card {
        self.dealer.cards()[0]
    }

    pub fn bet(&self) -> Bet {
        self.bet
    }

    /// The player's chips, without those at stake.
    pub fn chips(&self) -> Chips {
        self.chips
    }

    pub fn wagers(&self) -> &[Wager] {
        &self.wagers
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn offers_insurance(&self) -> bool {
        self.stage == Stage::Insurance
    }

    /// The place of the hand that the next move is about.
    pub fn active(&self) -> Option<usize> {
        match self.stage {
            Stage::Insurance => Some(0),
            Stage::Hand(place) => Some(place),
            Stage::Over => None,
        }
    }

    /// The dealer's cards that are face up.
    pub fn dealer(&self) -> Hand {
        let mut shown = Hand::default();
        let turned = if self.is_over() { self.dealer.cards().len() } else { 1 };
        self.dealer.cards()[..turned].iter().for_each(|&card| shown.take(card));
        shown
    }

    /// The chips on the insurance bet.
    pub fn insurance(&self) -> Chips {
        if self.insured { self.premium() } else { Chips::ZERO }
    }

    /// What the insurance bet won, at two to one, once the round is over.
    pub fn insurance_winnings(&self) -> Option<Chips> {
        let stake = self.insurance();
        let is_won = self.dealer.shape().is_natural();
        self.is_over().then(|| if is_won { stake + stake } else { -stake })
    }

    /// What the whole round won, once it is over.
    pub fn winnings(&self) -> Option<Chips> {
        let hands = self.wagers.iter().map(|wager| wager.winnings(self.bet, &self.rules));
        hands.chain([self.insurance_winnings()]).sum()
    }

    /// The hole card, while it is face down.
    pub(in crate::blackjack) fn hidden(&self) -> Option<Value> {
        (!self.is_over()).then(|| self.dealer.cards()[1].value())
    }

    /// What the player knows, if there is a move to make.
    pub fn position(&self, shoe: &Shoe) -> Option<Position> {
        let place = self.active()?;
        let moves =
            |chips| MoveSet::matching(|action| self.check_hand(place, action, chips).is_ok());
        Some(Position {
            rules: self.rules,
            hand: self.wagers[place].hand.clone(),
            up: self.up(),
            tracked: shoe.tracked(self.hidden()),
            hands: self.wagers.len(),
            moves: moves(self.chips),
            moves_if_insured: self.offers_insurance().then(|| moves(self.chips - self.premium())),
        })
    }
}
