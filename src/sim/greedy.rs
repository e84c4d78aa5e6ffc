//! Playing each turn for its own points, with no thought for later turns or the upper bonus.

use crate::dice::{Combo, Face};
use crate::game::Move;
use crate::rules::{Rules, State};

/// Expected points that differ by less than this are equal but for rounding.
const TIE: f64 = 1e-9;

/// The greedy move for every roll of one turn.
pub struct GreedyPlan {
    /// By rolls left, then by combination.
    moves: Vec<[Move; Combo::COUNT]>,
}

impl GreedyPlan {
    /// Plans the last `rolls_left` rolls of a turn. The card must not be full.
    pub fn new(rules: &Rules, state: State, rolls_left: u8) -> Self {
        let rolls = Combo::indices(rules.dice());
        let keeps = (0..rolls.start).map(Combo::from_index);
        let mut best = [(f64::MIN, Move::Keep(Combo::EMPTY)); Combo::COUNT];
        for roll in Combo::of_size(rules.dice()) {
            for id in rules.allowed_boxes(state, roll).iter() {
                let points = rules.score(state, roll, id).map_or(0, |e| e.points + e.extra_bonus);
                prefer(&mut best[roll.index()], (points.into(), Move::Score(id)));
            }
        }
        let stops = best;
        let mut moves = vec![stops.map(|(_, chosen)| chosen)];
        for _ in 0..rolls_left {
            for keep in keeps.clone().rev() {
                let sum: f64 = Face::ALL.iter().map(|&f| best[keep.plus([f]).index()].0).sum();
                best[keep.index()] = (sum / 6.0, Move::Keep(keep));
            }
            best[rolls.clone()].copy_from_slice(&stops[rolls.clone()]);
            for combo in (1..rolls.end).map(Combo::from_index) {
                for smaller in Face::ALL.into_iter().filter_map(|face| combo.minus(face)) {
                    let rival = best[smaller.index()];
                    prefer(&mut best[combo.index()], rival);
                }
            }
            moves.push(best.map(|(_, chosen)| chosen));
        }
        Self { moves }
    }

    #[inline]
    pub fn best(&self, roll: Combo, rolls_left: u8) -> Move {
        self.moves[usize::from(rolls_left)][roll.index()]
    }
}

fn prefer(best: &mut (f64, Move), rival: (f64, Move)) {
    if rival.0 > best.0 + TIE {
        *best = rival;
    }
}
