//! The exact value of a round and of every move, for any rules and any shoe.
//!
//! Nothing is sampled or cut short: values are sums over all the ways in which the cards can fall,
//! in `f64`, good to about 1e-14, and the same to the bit on any CPU and any number of threads.
//! The ten up-cards are analysed apart. For each, [`dealer`] finds the dealer's chances against
//! all the hands of the [`lattice`] at once, [`analysis`] works back from the longest hands, and
//! [`split`] adds the pairs.

mod analysis;
mod chart;
mod dealer;
mod lattice;
mod split;
mod strategy;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use self::analysis::{Analysis, Question};
pub use self::chart::{Cell, Chart, Row};
use self::dealer::{Dealer, natural_chance};
pub(super) use self::lattice::{HandId, LATTICE, PerHand};
pub use self::strategy::Strategy;
use self::strategy::{Ranking, TIE};
use super::{Counts, Hand, Move, MoveSet, Position, Rules, Value};
use crate::base::job::{JobError, Progress};

/// A question about a shoe or a hand that has no answer.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum Unanswerable {
    #[error("a shoe can hold at most {} cards of one value", SolvableShoe::MAX_COUNT)]
    ShoeTooLarge,
    #[error(
        "the shoe is too small: its {cards} cards might not finish a round of up to {hands} {}",
        if *hands == 1 { "hand" } else { "hands; add cards, or lower max_hands" }
    )]
    ShoeTooSmall { cards: u32, hands: usize },
    #[error("a hand needs at least two cards")]
    TooFewCards,
    #[error("the hand is bust at {0}, so it has no move")]
    Bust(u8),
    #[error("that takes {needed} of the card {}, but the shoe holds {held}", value.name())]
    NotInShoe { value: Value, needed: u32, held: u32 },
    #[error("the hole card must make a natural, so the peek ends the round before any move")]
    CertainNatural,
    #[error("the chart's shoe cannot deal this hand against this up-card")]
    NotInChart,
}

/// A shoe that is sure to finish a round, however it is played.
#[derive(Clone, Copy)]
pub struct SolvableShoe(Counts);

impl SolvableShoe {
    pub const MAX_COUNT: u32 = 10_000_000;

    pub fn new(rules: &Rules, shoe: Counts) -> Result<Self, Unanswerable> {
        if shoe.0.iter().any(|&count| count > Self::MAX_COUNT) {
            return Err(Unanswerable::ShoeTooLarge);
        }
        let most_from = |pair: Value| match pair {
            Value::ACE if !rules.resplit_aces => shoe[pair].min(2),
            _ => shoe[pair],
        };
        let most_alike = Value::ALL.into_iter().map(most_from).max().unwrap_or(0);
        let hands = (most_alike as usize).clamp(1, rules.max_hands.get());
        // If a card is wanted and none is left, all are on the table. Then no hand, nor the
        // dealer, has over 20 pips, but for the last card of each hand that is finished.
        let highest_first = Value::ALL.into_iter().rev();
        let cards =
            highest_first.flat_map(|value| std::iter::repeat_n(value, shoe[value] as usize));
        let most_pips = 20 * (hands + 1);
        let pips = cards.skip(hands - 1).take(most_pips + 1).map(|value| usize::from(value.pips()));
        if pips.sum::<usize>() > most_pips {
            Ok(Self(shoe))
        } else {
            Err(Unanswerable::ShoeTooSmall { cards: shoe.cards(), hands })
        }
    }

    pub fn full(rules: &Rules) -> Self {
        Self(Counts::full(rules.decks))
    }
}

/// A move, and what it is expected to win for each chip of the opening bet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub action: Move,
    pub expected_value: f64,
}

/// How the dealer's hand may end.
pub struct DealerOutcomes {
    /// Standing on 17 to 21.
    pub totals: [(u8, f64); 5],
    pub natural: f64,
    pub bust: f64,
}

pub struct Solver {
    rules: Rules,
    shoe: Counts,
    /// By up-card, for those that the shoe holds.
    analyses: Vec<Option<Analysis>>,
    expected_value: f64,
}

impl Solver {
    /// Solves on the current rayon pool.
    pub fn new(rules: Rules, shoe: SolvableShoe, progress: &Progress) -> Result<Self, JobError> {
        Self::playing(rules, shoe.0, None, progress)
    }

    fn playing(
        rules: Rules,
        shoe: Counts,
        strategy: Option<&Strategy>,
        progress: &Progress,
    ) -> Result<Self, JobError> {
        progress.plan(Value::COUNT as u64);
        let analyse = |up: Value| {
            progress.advance(1)?;
            let (root, room) = (HandId::EMPTY, rules.max_hands.get());
            let question = |shoe| Question { rules, up, shoe, root, room, strategy };
            Ok(without(shoe, [up]).ok().map(question).map(Analysis::new))
        };
        let analyses: Vec<_> =
            Value::ALL.into_par_iter().with_max_len(1).map(analyse).collect::<Result<_, _>>()?;
        let weighted =
            |analysis: &Analysis| f64::from(shoe[analysis.up]) * analysis.expected_value(strategy);
        let expected_value =
            analyses.iter().flatten().map(weighted).sum::<f64>() / f64::from(shoe.cards());
        Ok(Self { rules, shoe, analyses, expected_value })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn shoe(&self) -> Counts {
        self.shoe
    }

    /// What a round wins for each chip bet, with the best play and no insurance.
    pub fn expected_value(&self) -> f64 {
        self.expected_value
    }

    fn analysis(&self, up: Value) -> Option<&Analysis> {
        self.analyses[up.index()].as_ref()
    }

    /// The moves of a hand that was not split, best first, after any peek.
    pub fn advise(&self, hand: &Hand, up: Value) -> Result<Vec<Choice>, Unanswerable> {
        let id = locate(hand)?;
        without(self.shoe, hand.values().chain([up]))?;
        let analysis = self.analysis(up).filter(|analysis| analysis.can_play(id));
        let analysis = analysis.ok_or(Unanswerable::CertainNatural)?;
        Ok(rank(analysis, id, hand, hand.moves(&self.rules, 1)))
    }

    /// The dealer's chances before any peek, when the player's cards `seen` are out of the shoe.
    pub fn dealer_outcomes(&self, up: Value, seen: &Hand) -> Result<DealerOutcomes, Unanswerable> {
        if seen.total().is_bust() {
            return Err(Unanswerable::Bust(seen.total().points()));
        }
        let rest = without(self.shoe, seen.values().chain([up]))?;
        let finals = Dealer::new(&self.rules, up).finals(&[rest])[0];
        let natural = natural_chance(up, &rest);
        Ok(DealerOutcomes {
            totals: std::array::from_fn(|place| {
                (dealer::LOWEST_FINAL + place as u8, finals[place])
            }),
            natural,
            bust: (1.0 - natural - finals.iter().sum::<f64>()).max(0.0),
        })
    }

    /// The best play of every hand.
    pub fn strategy(&self) -> Strategy {
        Strategy::new(|id, node, up| {
            let analysis = self.analysis(up).filter(|analysis| analysis.can_play(id))?;
            Some(match node.cards {
                2 => analysis.values(id, false, node.hand().moves(&self.rules, 1)).ranking(),
                _ => Ranking::plain(analysis.hits[id]),
            })
        })
    }
}

/// The legal moves, best first, judged by the cards that the player has not seen.
///
/// Insuring and declining are valued with the whole round, and other moves with the one hand.
pub fn advise(position: &Position) -> Vec<Choice> {
    let Position { rules, ref hand, unseen, hands, moves, moves_if_insured, .. } = *position;
    let id = locate(hand).expect("a hand in play has two cards and is not bust");
    let half = hand.pair().filter(|_| moves.contains(Move::Split));
    let root = half.and_then(|pair| LATTICE.find([pair])).unwrap_or(id);
    let (up, room, mut shoe) = (position.up.value(), rules.max_hands.get() + 1 - hands, unseen);
    shoe.extend(hand.values());
    let analysis = Analysis::new(Question { rules, up, shoe, root, room, strategy: None });
    let Some(moves_if_insured) = moves_if_insured else {
        return rank(&analysis, id, hand, moves);
    };
    // Half a bet that returns three times itself against a natural.
    let side_bet = 0.5 * (3.0 * natural_chance(up, &unseen) - 1.0);
    let mut advice = [(Move::Decline, moves, 0.0), (Move::Insure, moves_if_insured, side_bet)].map(
        |(action, moves, side_bet)| Choice {
            action,
            expected_value: analysis.round_value(id, moves, None) + side_bet,
        },
    );
    if advice[1].expected_value > advice[0].expected_value + TIE {
        advice.reverse();
    }
    level_ties(advice.into())
}

/// Gives moves that tie the same value, so that rounding shows as no loss.
fn level_ties(mut ranked: Vec<Choice>) -> Vec<Choice> {
    for place in 1..ranked.len() {
        let above = ranked[place - 1].expected_value;
        if ranked[place].expected_value >= above - TIE {
            ranked[place].expected_value = above;
        }
    }
    ranked
}

fn rank(analysis: &Analysis, id: HandId, hand: &Hand, moves: MoveSet) -> Vec<Choice> {
    let (values, played) =
        (analysis.values(id, hand.is_natural(), moves), analysis.chance_of_play(id));
    let advice = |&action| Choice { action, expected_value: values.get(action) / played };
    level_ties(values.ranking().moves().iter().map(advice).collect())
}

fn locate(hand: &Hand) -> Result<HandId, Unanswerable> {
    if hand.cards().len() < 2 {
        return Err(Unanswerable::TooFewCards);
    }
    LATTICE.find(hand.values()).ok_or(Unanswerable::Bust(hand.total().points()))
}

fn without(
    mut shoe: Counts,
    cards: impl IntoIterator<Item = Value>,
) -> Result<Counts, Unanswerable> {
    let cards: Counts = cards.into_iter().collect();
    for value in Value::ALL {
        let (needed, held) = (cards[value], shoe[value]);
        shoe[value] =
            held.checked_sub(needed).ok_or(Unanswerable::NotInShoe { value, needed, held })?;
    }
    Ok(shoe)
}
