//! A table's game, played again beside the coach: what mistakes cost, apart from what luck did.

use super::{Solver, Supply, advise};
use crate::base::job::{JobError, Progress};
use crate::blackjack::game::{Action, Position, Table};
use crate::blackjack::rules::{Bet, Chips, Move};

pub struct Mistake {
    /// Counted from 1.
    pub round: u64,
    pub position: Position,
    pub bet: Bet,
    pub made: Move,
    pub best: Move,
    /// The expected chips given away.
    pub loss: f64,
}

/// Of the finished rounds that a table remembers.
#[derive(Default)]
pub struct Review {
    pub rounds: u64,
    pub decisions: u64,
    /// The sum of the opening bets.
    pub wagered: Chips,
    pub winnings: Chips,
    /// What those bets win on average, with the best play off the top of the shoe.
    pub expected: f64,
    /// In the order made.
    pub mistakes: Vec<Mistake>,
}

impl Review {
    pub fn new(table: &Table, progress: &Progress) -> Result<Self, JobError> {
        let (rules, mut review) = (table.setup().rules, Self::default());
        let (mut again, mut actions) = table.rewound();
        if table.position().is_some() {
            let last_bet = actions.iter().rposition(|action| matches!(action, Action::Bet(_)));
            actions = &actions[..last_bet.unwrap_or(0)];
        }
        progress.plan(actions.len() as u64);
        let (chips, earlier_rounds) = (again.chips(), again.rounds());
        for &action in actions {
            progress.advance(1)?;
            match (action, again.position().zip(again.round())) {
                (Action::Bet(bet), _) => review.wagered += bet.chips(),
                (Action::Move(made), Some((position, round))) => {
                    review.judge(again.rounds(), position, round.bet(), made);
                }
                (Action::Move(_), None) => unreachable!("a move is made in a round"),
            }
            again.apply(action).expect("what was legal once is legal again");
        }
        let edge = Solver::new(rules, Supply::full(&rules), progress)?.expected_value();
        review.expected = edge * f64::from(review.wagered);
        (review.rounds, review.winnings) = (again.rounds() - earlier_rounds, again.chips() - chips);
        Ok(review)
    }

    fn judge(&mut self, round: u64, position: Position, bet: Bet, made: Move) {
        let advice = advise(&position);
        let chosen = advice.iter().find(|choice| choice.action == made);
        let loss = chosen.map_or(0.0, |chosen| advice[0].expected_value - chosen.expected_value);
        self.decisions += 1;
        if loss > 0.0 {
            let (best, loss) = (advice[0].action, loss * f64::from(bet.get()));
            self.mistakes.push(Mistake { round, position, bet, made, best, loss });
        }
    }
}
