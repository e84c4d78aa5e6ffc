//! Who will win, if everyone plays for expected score.
//!
//! Such players ignore each other, so their totals and outright wins are independent.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::forecast::{Detail, Forecast};
use crate::base::job::{JobError, MemoryLimit, Progress};
use crate::dice::game::{Game, Position, seats_from};
use crate::dice::rules::MAX_CATEGORIES;
use crate::dice::solve::Solver;

/// Ties that are less likely than this are left out of the shares.
const NEGLIGIBLE: f64 = 1e-30;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WinChance {
    /// Of winning outright, or of having the highest total alone.
    pub win: f64,
    /// Of sharing the highest total.
    pub tie: f64,
    /// Of the win: all of it alone, and an equal part in a tie.
    pub share: f64,
}

impl Solver {
    pub fn win_chances(
        &self,
        game: &Game,
        limit: MemoryLimit,
        progress: &Progress,
    ) -> Result<Vec<WinChance>, JobError> {
        let positions = game.positions();
        let mut chances = vec![WinChance::default(); positions.len()];
        if game.won_outright() {
            chances[game.player()] = WinChance { win: 1.0, tie: 0.0, share: 1.0 };
            return Ok(chances);
        }
        // Players with the same future differ only by the points that they have.
        let future = |position: &Position| {
            (self.state_index(position.card().state()), position.roll(), position.rolls_left())
        };
        let mut forecasts = HashMap::new();
        for position in positions {
            if let Entry::Vacant(unknown) = forecasts.entry(future(position)) {
                unknown.insert(match self.best(position) {
                    Some(best) => {
                        let moves = [(best.chosen, 1.0)];
                        self.forecast(position, &moves, Detail::Contest, limit, progress)?
                    }
                    None => Forecast { gains: vec![1.0], ..Forecast::default() },
                });
            }
        }
        let (totals, wins): (Vec<_>, Vec<_>) = (positions.iter())
            .map(|position| {
                let (card, Forecast { gains, wins, .. }) =
                    (position.card(), &forecasts[&future(position)]);
                ((card.total() as usize, &gains[..]), &wins[card.state().filled.len()..])
            })
            .unzip();
        add_totals(&mut chances, &totals);
        add_outright_wins(&mut chances, &wins, game.player());
        Ok(chances)
    }
}

/// Each player is given as the chance of a first outright win in each of their coming turns.
fn add_outright_wins(chances: &mut [WinChance], wins: &[&[f64]], mover: usize) {
    let (mut without_win, mut undecided) = (vec![1.0; wins.len()], 1.0);
    for turn in 0..MAX_CATEGORIES {
        for seat in seats_from(mover, wins.len()) {
            if let Some(&win) = wins[seat].get(turn).filter(|&&win| win > 0.0) {
                let now = undecided * f64::min(win / without_win[seat], 1.0);
                (without_win[seat], undecided) = (without_win[seat] - win, undecided - now);
                chances[seat].win += now;
                chances[seat].share += now;
            }
        }
    }
}

/// Each player is given as the points so far and the chance of each further gain.
fn add_totals(chances: &mut [WinChance], players: &[(usize, &[f64])]) {
    let mut below = vec![0.0; players.len()];
    for total in 0..players.iter().map(|(points, gains)| points + gains.len()).max().unwrap_or(0) {
        let exactly = |&(points, gains): &(usize, &[f64])| {
            total.checked_sub(points).and_then(|gain| gains.get(gain)).copied().unwrap_or(0.0)
        };
        let exactly: Vec<f64> = players.iter().map(exactly).collect();
        let at_most: Vec<f64> =
            below.iter().zip(&exactly).map(|(below, exactly)| below + exactly).collect();
        let (beaten, not_ahead) = (products_of_others(&below), products_of_others(&at_most));
        let can_tie = |seat: usize| exactly[seat] * (not_ahead[seat] - beaten[seat]) >= NEGLIGIBLE;
        let parts = (0..players.len()).any(can_tie).then(|| parts_of_ties(&below, &exactly));
        for (seat, chance) in chances.iter_mut().enumerate() {
            chance.win += exactly[seat] * beaten[seat];
            chance.tie += exactly[seat] * (not_ahead[seat] - beaten[seat]);
            chance.share +=
                exactly[seat] * (beaten[seat] + parts.as_ref().map_or(0.0, |parts| parts[seat]));
        }
        below = at_most;
    }
}

/// What each player on some total can expect from ties for first place, given everyone's chances
/// of ending `below` that total and `exactly` on it.
fn parts_of_ties(below: &[f64], exactly: &[f64]) -> Vec<f64> {
    // Before each seat: the chance that none is ahead, by how many are level.
    let (mut before, mut ends) = (vec![1.0], vec![0, 1]);
    for (seat, (below, exactly)) in below.iter().zip(exactly).enumerate() {
        let mut one_fewer = 0.0;
        for place in ends[seat]..ends[seat + 1] {
            before.push(before[place] * below + one_fewer * exactly);
            one_fewer = before[place];
        }
        before.extend(Some(one_fewer * exactly).filter(|&chance| chance >= NEGLIGIBLE));
        ends.push(before.len());
    }
    // From the last seat back: the expected part, by how many earlier seats are level.
    let most_level = ends[below.len() + 1] - ends[below.len()];
    let mut part: Vec<_> = (0..=most_level).map(|k| k.min(1) as f64 / (k + 1) as f64).collect();
    let mut parts = vec![0.0; below.len()];
    for seat in (0..below.len()).rev() {
        let before = &before[ends[seat]..ends[seat + 1]];
        parts[seat] = before.iter().zip(&part).map(|(chance, part)| chance * part).sum();
        for level in 0..before.len() {
            part[level] = part[level] * below[seat] + part[level + 1] * exactly[seat];
        }
    }
    parts
}

/// For each factor, the product of all the others, without dividing.
fn products_of_others(factors: &[f64]) -> Vec<f64> {
    let mut products = vec![1.0; factors.len()];
    let (mut before, mut after) = (1.0, 1.0);
    for (early, late) in (0..factors.len()).zip((0..factors.len()).rev()) {
        products[early] *= before;
        products[late] *= after;
        (before, after) = (before * factors[early], after * factors[late]);
    }
    products
}
