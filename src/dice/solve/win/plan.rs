//! One turn at a table, solved: every decision of it, by share and among equal shares by points.

use std::iter;
use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;

use super::book::Player;
use super::course::Spot;
use super::depth::Depth;
use super::endgame::{Endgame, Solution};
use super::estimate::Estimate;
use super::lanes::Figures;
use crate::dice::game::{MAX_MOVES, Move, Turn, winners};
use crate::dice::roll::Combo;
use crate::dice::rules::Points;
use crate::dice::solve::kernel::Kernel;
use crate::dice::solve::kernel::lanes::Lanes;
use crate::dice::solve::kernel::rank::Rank;
use crate::dice::solve::objective::{NEVER, Objective};
use crate::dice::solve::space::outcomes::Outcome;
use crate::dice::solve::space::{Ending, Node, Space};
use crate::dice::solve::{Choice, TargetChoice};

/// The mover's roll and the rolls left, or `None` before the turn's first roll.
pub type Showing = Option<(Combo, u8)>;

/// Shares this close are equal but for rounding.
const TIE: f64 = 3e-7;

/// The share if the turn is played to win, and the points to come if it is played for those.
type Both = Figures<2, false>;

/// What values the ways to end a turn.
#[derive(Debug)]
pub(super) enum Judge {
    /// No turn is left.
    Over,
    Exact(Arc<Endgame>, Spot),
    Estimate(Estimate, Depth),
}

/// A table, with the turn that comes next solved.
#[derive(Debug)]
pub struct TurnPlan {
    /// From the player whose turn it is.
    players: Vec<Player>,
    /// How many full cards came before theirs in the table as it was given.
    skipped: usize,
    judge: Judge,
    /// By rolls left less one, then by keep.
    keeps: Vec<Both>,
    before_turn: f64,
    /// By an estimate: how the others divide what the mover does not win.
    others_parts: OnceLock<Vec<f64>>,
}

impl TurnPlan {
    pub(super) fn new(mut players: Vec<Player>, skipped: usize, judge: Judge) -> Self {
        if let Judge::Exact(endgame, spot) = &judge {
            // The solution numbers the mover's states as its own book does.
            let book = endgame.course.books[endgame.course.plies[spot.ply].mover].clone();
            players[0] =
                Player { node: book.solver.node(players[0].node.state), book, ..players[0] };
        }
        let mut plan = Self {
            players,
            skipped,
            judge,
            keeps: Vec::new(),
            before_turn: 0.0,
            others_parts: OnceLock::new(),
        };
        if !matches!(plan.judge, Judge::Over) {
            (plan.keeps, plan.before_turn) = plan.solve();
        }
        plan
    }

    fn solve(&self) -> (Vec<Both>, f64) {
        let Player { book, node, .. } = &self.players[0];
        let (rules, rolls) = (book.rules(), book.rules().rolls_in_turn(node.state));
        let mut kernel = Kernel::new(rules.dice(), Figures([0.0; 2]));
        let mut keeps = Vec::with_capacity(usize::from(rolls - 1) * kernel.lattice.keeps().len());
        let mut worths = Worths { plan: self, saved_rolls: 0 };
        let is_crowd = matches!(&self.judge, Judge::Exact(endgame, _) if matches!(endgame.solution, Solution::Crowd(_)));
        for left in 0..rolls {
            if left > 0 {
                kernel.average_keeps();
                keeps.extend(kernel.lattice.keeps().iter().map(|&row| kernel[row]));
            }
            if !is_crowd {
                kernel.choose_moves(&mut worths, left, left + 1 == rolls);
                continue;
            }
            // Here more points can be worse, which the kernel's own way to stop does not allow.
            for (roll, &row) in Combo::of_size(rules.dice()).zip(kernel.lattice.rolls()) {
                let boxes = rules.allowed_boxes(node.state, roll).iter();
                let worths = boxes.map(|id| self.worth_of(Move::Score(id), roll, left));
                kernel[row] = worths.fold(Figures([NEVER; 2]), Both::larger);
            }
            if left > 0 {
                kernel.choose_keeps();
            }
        }
        (keeps, kernel.mean_of_rolls().0[0])
    }

    fn worth(&self, ending: Ending<'_>) -> Both {
        let mover @ Player { book, node, .. } = &self.players[0];
        let (index, gain) = book.space().after(node, ending);
        let next = (index - u32::from(ending.saved_rolls), ending.saved_rolls);
        let share = match &self.judge {
            _ if ending.outcome.wins => 1.0,
            Judge::Over => 0.0,
            Judge::Estimate(estimate, _) => estimate.share_after(mover, next, gain),
            Judge::Exact(endgame, spot) => match &endgame.solution {
                Solution::Duel(duel) => {
                    duel.window(&endgame.course, spot, next).at(gain as i32).into()
                }
                Solution::Crowd(crowd) => {
                    crowd.share_after(&endgame.course, spot, next, gain as i32)
                }
            },
        };
        Figures([share, book.solver.worth(node, ending)])
    }

    fn worth_of(&self, chosen: Move, roll: Combo, rolls_left: u8) -> Both {
        let Player { book, node, .. } = &self.players[0];
        match chosen {
            Move::Score(id) => self.worth(book.space().ending(node.state, roll, rolls_left, id)),
            Move::Keep(keep) => {
                let keeps = Combo::indices(book.rules().dice()).start;
                self.keeps[usize::from(rolls_left - 1) * keeps + keep.index()]
            }
        }
    }

    fn options(&self, roll: Combo, rolls_left: u8) -> ArrayVec<(Move, Both), MAX_MOVES> {
        let Player { book, node, .. } = &self.players[0];
        let moves =
            Turn { state: node.state, roll, rolls_left }.legal_moves(book.rules()).into_iter();
        moves.map(|chosen| (chosen, self.worth_of(chosen, roll, rolls_left))).collect()
    }

    /// Of some moves: the place of the best, and the highest share.
    fn pick(options: &[(Move, Both)]) -> (usize, f64) {
        let highest = options.iter().map(|(_, worth)| worth.0[0]).fold(0.0, f64::max);
        let tied = options.iter().enumerate().filter(|(_, (_, worth))| worth.0[0] >= highest - TIE);
        let best = tied.max_by_key(|(_, (chosen, worth))| {
            Rank::new(worth.0[1], Rank::tag(*chosen)).0.to_bits()
        });
        (best.map_or(0, |(place, _)| place), highest)
    }

    /// The best move for a roll, of a player whose card is not full.
    pub fn best(&self, roll: Combo, rolls_left: u8) -> Move {
        let options = self.options(roll, rolls_left);
        options[Self::pick(&options).0].0
    }

    /// Every legal move of the table's first player, best first. Shares that tie are made equal.
    pub fn advise(&self, showing: Showing) -> Vec<TargetChoice> {
        let Player { book, node, total } = &self.players[0];
        let mut options = match showing {
            _ if self.skipped > 0 || matches!(self.judge, Judge::Over) => ArrayVec::new(),
            Some((roll, rolls_left)) => self.options(roll, rolls_left),
            None => [(Move::Keep(Combo::EMPTY), Figures([self.before_turn, book.mean(*node)]))]
                .into_iter()
                .collect(),
        };
        let mut choices: Vec<TargetChoice> = Vec::with_capacity(options.len());
        while !options.is_empty() {
            let highest = Self::pick(&options).1;
            let mut tied = options.clone();
            tied.retain(|(_, worth)| worth.0[0] >= highest - TIE);
            options.retain(|(_, worth)| worth.0[0] < highest - TIE);
            while !tied.is_empty() {
                let (chosen, Figures([_, points])) = tied.swap_remove(Self::pick(&tied).0);
                let probability = highest.min(1.0);
                let loss = choices.first().map_or(0.0, |best| best.probability - probability);
                let choice = Choice { chosen, expected_score: f64::from(*total) + points, loss };
                choices.push(TargetChoice { choice, probability });
            }
        }
        choices
    }

    /// Whether the shares are exact, to about 1e-6.
    pub fn is_exact(&self) -> bool {
        !matches!(self.judge, Judge::Estimate(..)) || self.players.len() == 1
    }

    fn movers_share(&self, showing: Showing) -> f64 {
        showing
            .map_or(self.before_turn, |(roll, left)| Self::pick(&self.options(roll, left)).1)
            .min(1.0)
    }

    /// The share of the table's first player.
    pub fn value(&self, showing: Showing) -> f64 {
        match self.judge {
            Judge::Exact(..) | Judge::Estimate(..) if self.skipped == 0 => {
                self.movers_share(showing)
            }
            _ => self.shares(showing)[0],
        }
    }

    /// Every player's share, in the order of the table.
    pub fn shares(&self, showing: Showing) -> Vec<f64> {
        let mut shares = match &self.judge {
            Judge::Over => {
                let winners = winners(None, self.players.iter().map(|player| Some(player.total)));
                let (mut shares, each) =
                    (vec![0.0; self.players.len()], 1.0 / winners.clone().count() as f64);
                winners.for_each(|seat| shares[seat] = each);
                shares
            }
            Judge::Exact(endgame, spot) => match &endgame.solution {
                Solution::Crowd(crowd) => crowd.shares(&endgame.course, spot, showing),
                Solution::Duel(_) => {
                    let share = self.movers_share(showing);
                    vec![share, 1.0 - share]
                }
            },
            Judge::Estimate(_, depth) => {
                let parts =
                    self.others_parts.get_or_init(|| Estimate::parts(&self.players, *depth));
                let share = self.movers_share(showing);
                iter::once(share).chain(parts.iter().map(|part| part * (1.0 - share))).collect()
            }
        };
        shares.rotate_right(self.skipped);
        shares
    }

    /// The first player's expected total less the highest of the others', if all play for points.
    pub fn lead(&self, showing: Showing) -> f64 {
        let mut totals: Vec<_> = self.players.iter().map(Player::expected_score).collect();
        if let Some((roll, rolls_left)) = showing {
            let points = self.options(roll, rolls_left).into_iter().map(|(_, worth)| worth.0[1]);
            totals[0] = f64::from(self.players[0].total) + points.fold(0.0, f64::max);
        }
        totals.rotate_right(self.skipped);
        totals[0] - totals[1..].iter().copied().reduce(f64::max).unwrap_or(totals[0])
    }
}

struct Worths<'a> {
    plan: &'a TurnPlan,
    saved_rolls: u8,
}

impl Objective<Both> for Worths<'_> {
    fn space(&self) -> &Space {
        self.plan.players[0].book.space()
    }

    fn nodes(&self) -> &[Node] {
        std::slice::from_ref(&self.plan.players[0].node)
    }

    fn set_saved_rolls(&mut self, saved_rolls: u8) {
        self.saved_rolls = saved_rolls;
    }

    fn worth(&self, outcome: &Outcome, roll_bonus: Points) -> Both {
        if !self.space().successor(&self.nodes()[0], outcome).is_possible() {
            return Figures([NEVER; 2]);
        }
        self.plan.worth(Ending { outcome, roll_bonus, saved_rolls: self.saved_rolls })
    }
}
