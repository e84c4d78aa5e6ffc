//! Plays an experiment on this thread, asking the caller for each move.

use super::{Experiment, play_out};
use crate::blackjack::game::Position;
use crate::blackjack::rules::{Illegal, Move};

/// `ask` is given each position, and the fraction of the work done. If it `is_offered_insurance`,
/// any answer there but to insure declines.
pub fn run_asking<X: Experiment, E: From<Illegal>>(
    experiment: &X,
    is_offered_insurance: bool,
    mut ask: impl FnMut(Position, f64) -> Result<Move, E>,
) -> Result<X::Tally, E> {
    let (mut tally, rules) = (X::Tally::default(), experiment.dealing().rules);
    let parts = experiment.parts();
    for number in parts.clone() {
        let done = (number - parts.start) as f64 / (parts.end - parts.start) as f64;
        let (mut part, mut shoe) = experiment.open(number);
        while let Some(stake) = experiment.stake(&mut part, &mut shoe, &mut tally) {
            let winnings = play_out(rules, stake, shoe.deal(), &mut shoe, |round, _, shoe| {
                let mut answer = || ask(round.position(shoe).expect("a hand is in play"), done);
                if !round.offers_insurance() {
                    return answer();
                }
                let insures = is_offered_insurance && answer()? == Move::Insure;
                Ok(if insures { Move::Insure } else { Move::Decline })
            })?;
            experiment.settle(&mut part, winnings, &mut tally);
        }
    }
    Ok(tally)
}
