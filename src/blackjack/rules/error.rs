//! Values that make no sense, and moves that cannot be made.

use thiserror::Error;

use super::{Bet, Charlie, Chips, Count, Decks, DoubleOn, HandLimit, Move, TrueCount};

/// A value that is wrong whatever the state of play.
#[derive(Debug, Error, PartialEq)]
pub enum Invalid {
    #[error(
        "{0:?} is not a card; give a rank (A, 2 to 10, J, Q or K), with a suit if you like, \
         as in \"K\", \"KH\" or \"K♥\""
    )]
    Card(String),
    #[error("decks must be from 1 to {max} or infinite, not {0}", max = Decks::MAX)]
    Decks(u64),
    #[error("max_hands must be from 1 to {max}, not {0}", max = HandLimit::MAX)]
    HandLimit(u64),
    #[error("charlie must be from {min} to {max} cards, not {0}", min = Charlie::MIN, max = Charlie::MAX)]
    Charlie(u64),
    #[error("payout must be from 1 to 3 in steps of 0.01 (1.5 is 3:2, 1.2 is 6:5), not {0:?}")]
    Payout(f64),
    #[error("penetration is the share of the shoe to deal, from 0 to 1, not {0:?}")]
    Penetration(f64),
    #[error("chips are counted from 0 to {max} in steps of 0.01, and {0:?} is not", max = Chips::MAX)]
    Chips(f64),
    #[error("a bet must be from 1 to {max} chips, not {0}", max = Bet::MAX)]
    Bet(u64),
    #[error("{chips} chips do not cover the minimum bet of {min_bet}")]
    ChipsBelowMinimum { chips: Chips, min_bet: Bet },
    #[error(
        "the goal of {goal} must be above the {chips} starting chips; raise it, or pass goal=None"
    )]
    GoalReached { goal: Chips, chips: Chips },
    #[error("the goal of {goal} must be above the {chips} starting chips")]
    NothingToReach { goal: Chips, chips: Chips },
    #[error("the chance of reaching a goal needs a goal, not None")]
    NoGoal,
    #[error("a bet of {bet} is below the minimum bet of {min_bet}")]
    FlatBet { bet: Bet, min_bet: Bet },
    #[error("at most {0} cards can be stacked")]
    Stack(usize),
    #[error("a shoe that is dealt can hold at most {0} cards")]
    ShoeTooLarge(u32),
    #[error("a tag must be from -{max} to {max}, not {0:?}", max = Count::MAX_TAG)]
    Tag(f64),
    #[error("a count needs tags that differ: these tell nothing about the shoe")]
    TagsAlike,
    #[error("a true count must be from -{max} to {max}, not {0}", max = TrueCount::LIMIT)]
    TrueCount(i64),
    #[error("a hand ends when it passes 21, so it cannot hold all these cards")]
    CardsAfterBust,
}

/// Why a bet or a move is refused.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum Illegal {
    #[error("the game is over: you reached the goal")]
    Won,
    #[error("the game is over: your chips no longer cover the minimum bet")]
    Lost,
    #[error("cannot bet: finish this round first")]
    RoundUnfinished,
    #[error("cannot bet {bet}: the minimum bet is {min_bet}")]
    BelowMinimum { bet: Bet, min_bet: Bet },
    #[error("cannot bet {bet}: you have only {chips} chips")]
    AboveChips { bet: Bet, chips: Chips },
    #[error("cannot {0}: place a bet first")]
    NoRound(Move),
    #[error("cannot {0}: take or decline insurance first")]
    InsurancePending(Move),
    #[error("insurance is not on offer")]
    NoInsurance,
    #[error("cannot {0}: a hand of 21 stands")]
    TwentyOne(Move),
    #[error("cannot {0}: the hand is a Charlie, and stands")]
    Charlie(Move),
    #[error("cannot {0}: these rules do not allow it")]
    NotInRules(Move),
    #[error("cannot double: these rules do not allow it on split aces")]
    DoubleSplitAces,
    #[error("cannot {0}: split aces get one card each")]
    SplitAces(Move),
    #[error("cannot {0}: that is allowed only on a hand's first two cards")]
    NotTwoCards(Move),
    #[error("cannot double: these rules allow it only on hard {}", .0.name())]
    DoubleTotal(DoubleOn),
    #[error("cannot double: these rules do not allow it after a split")]
    DoubleAfterSplit,
    #[error("cannot split: the two cards differ in value")]
    NotAPair,
    #[error("cannot split: these rules have max_hands={}", .0.get())]
    TooManyHands(HandLimit),
    #[error("cannot split: these rules do not allow resplitting aces")]
    ResplitAces,
    #[error("cannot surrender: these rules do not allow it against an ace")]
    SurrenderToAce,
    #[error("cannot surrender after a split")]
    SurrenderAfterSplit,
    #[error("cannot {action}: that takes {bet} more chips, and you have {chips}")]
    CannotCover { action: Move, bet: Bet, chips: Chips },
}
