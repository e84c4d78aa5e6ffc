//! The moves of one hand, best first.

use serde::{Deserialize, Serialize};

use super::analysis::{Analysis, Question};
use super::playbook::TIE;
use super::{HandId, LATTICE, Solver, Supply, Unanswerable, locate};
use crate::blackjack::game::Position;
use crate::blackjack::rules::{Composition, Hand, Move, MoveSet, Value};

/// A move, and what it is expected to win for each chip of the opening bet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub action: Move,
    pub expected_value: f64,
}

impl Solver {
    /// The moves of a hand that was not split, after any peek that comes before them.
    pub fn advise(&self, hand: &Hand, up: Value) -> Result<Vec<Choice>, Unanswerable> {
        let (id, shape) = (locate(hand)?, hand.shape());
        if let Some(charlie) = self.rules.charlie.filter(|charlie| shape.cards > charlie.get()) {
            return Err(Unanswerable::PastCharlie(charlie.get()));
        }
        self.shoe.without(hand.values().chain([up]))?;
        let analysis = self.analysis(up).filter(|analysis| analysis.can_play(id));
        let analysis = analysis.ok_or(Unanswerable::CertainNatural)?;
        Ok(best_first(choices(analysis, id, hand, analysis.moves(id)).collect()))
    }
}

/// The legal moves, judged by the cards that the player has not seen.
///
/// Insuring and declining are valued with the whole round, and other moves with the one hand.
pub fn advise(position: &Position) -> Vec<Choice> {
    let Position { rules, ref hand, tracked, hands, moves, moves_if_insured, .. } = *position;
    let id = locate(hand).expect("a hand in play has two cards and is not bust");
    let (up, shape) = (position.up.value(), hand.shape());
    let analyse = |root: HandId, room: usize, most_hands: usize| {
        let shoe = replenished(position, most_hands).less(up);
        let question = Question::round(rules, up, shoe);
        Analysis::new(Question { root, room, split_from: shape.split_from, ..question })
    };
    let pair = shape.pair.filter(|_| moves.contains(Move::Split));
    let room = rules.max_hands.get() + 1 - hands;
    let most_hands = pair.map_or(1, |pair| room.min(2 + tracked.unseen[pair] as usize));
    let root = pair.and_then(|pair| LATTICE.find([pair])).unwrap_or(id);
    let whole = analyse(root, room, most_hands);
    // Where only a split might run the shoe dry, the other moves need no estimate.
    let is_apart = replenished(position, 1) != replenished(position, most_hands);
    let unsplit = is_apart.then(|| analyse(id, 1, 1));
    let unsplit = unsplit.as_ref().unwrap_or(&whole);

    let Some(moves_if_insured) = moves_if_insured else {
        let split = choices(&whole, id, hand, moves).filter(|choice| choice.action == Move::Split);
        let others = choices(unsplit, id, hand, moves.without(Move::Split));
        return best_first(others.chain(split).collect());
    };
    // Half a bet that returns three times itself against a natural.
    let side_bet = 0.5 * (3.0 * Supply::new(&rules, tracked.unseen).natural_chance(up) - 1.0);
    let answers = [(Move::Decline, moves, 0.0), (Move::Insure, moves_if_insured, side_bet)];
    let choice = |(action, moves, side_bet)| Choice {
        action,
        expected_value: whole.round_value(id, moves, None) + side_bet,
    };
    best_first(answers.map(choice).into())
}

/// The cards not seen, with the hand and the up-card. If a round of so many hands might use them
/// up, the fewest discards that prevent it are added, in their proportions.
fn replenished(position: &Position, hands: usize) -> Supply {
    let mut supply = Supply::new(&position.rules, position.tracked.unseen);
    if supply.card == 0 {
        return supply;
    }
    let on_table: Composition = position.hand.values().chain([position.up.value()]).collect();
    Value::ALL.into_iter().for_each(|value| supply.counts[value] += on_table[value]);
    let (discards, mut added) = (position.tracked.seen.less(&on_table), Composition::default());
    while !supply.lasts(hands) {
        let claim = |value: Value| f64::from(discards[value]) / f64::from(2 * added[value] + 1);
        let next =
            Value::ALL.into_iter().max_by(|&one, &other| claim(one).total_cmp(&claim(other)));
        supply.counts.extend(next);
        added.extend(next);
    }
    supply
}

fn choices(
    analysis: &Analysis,
    id: HandId,
    hand: &Hand,
    moves: MoveSet,
) -> impl Iterator<Item = Choice> {
    let (chance, values) = analysis.decision(id, hand.shape().is_natural(), moves);
    values
        .offered()
        .map(move |action| Choice { action, expected_value: values.get(action) / chance })
}

/// Moves that tie keep their order and get the same value, so that rounding shows as no loss.
fn best_first(mut choices: Vec<Choice>) -> Vec<Choice> {
    for place in 1..choices.len() {
        let value = choices[place].expected_value;
        let is_tie = |other: &&Choice| (other.expected_value - value).abs() <= TIE;
        let tied = choices[..place].iter().find(is_tie);
        choices[place].expected_value = tied.map_or(value, |other| other.expected_value);
    }
    choices
        .sort_by(|one, other| (other.expected_value + 0.0).total_cmp(&(one.expected_value + 0.0)));
    choices
}
