//! The estimate: everybody's remaining score is taken to be independent of the others'.
//!
//! With many boxes left a score is known by its [`Shape`]. With few it is known by its [`Curve`],
//! which shows what aiming for a total can do, after Pawlewicz ("Nearly optimal computer play in
//! multi-player Yahtzee"). A curve flatters a player who does not yet know what total will win, so
//! it is moved part of the way back to the true mean.

use super::book::{Book, Curve, Depth, Player};
use super::shape::Shape;
use crate::dice::rules::Points;

/// At a larger table the others get curves only for their last boxes.
const MOST_PLAYERS_FOR_CURVES: usize = 8;
const BOXES_FOR_CURVES_IN_A_CROWD: usize = 2;
/// Gauss's nodes and weights. A tie goes to the highest of a uniform draw each, and these are the
/// mover's draw.
const TIE_BREAKS: [(f32, f32); 2] = [(0.211_324_87, 0.5), (0.788_675_1, 0.5)];

/// How many points a curve is moved down, for a card with this true mean and so many boxes left.
fn flattery(curve: &Curve, mean: f64, boxes_left: usize) -> f64 {
    let boxes = boxes_left as f64;
    let part = 0.5 * (boxes - 1.0).max(0.0) / boxes.max(1.0);
    part * (curve.mean - mean)
}

/// One player's final total.
enum Outlook<'a> {
    /// The curve is of the points above this total.
    Curve(&'a Curve, f64),
    Shape(Shape),
}

impl<'a> Outlook<'a> {
    fn new(player: &'a Player, curve_boxes: usize) -> Self {
        let (Player { book, node, .. }, total) = (player, f64::from(player.total));
        if player.boxes_left() > curve_boxes {
            return Self::Shape(player.shape());
        }
        let card = node.with_saved(0);
        book.prepare_curves(card);
        let curve = book.curve(card.index, node.state.saved_rolls);
        Self::Curve(curve, total - flattery(curve, book.mean(*node), player.boxes_left()))
    }

    fn all(players: &'a [Player], depth: Depth) -> Vec<Self> {
        let is_crowd = players.len() > MOST_PLAYERS_FOR_CURVES;
        let boxes =
            depth.curve_boxes.min(if is_crowd { BOXES_FOR_CURVES_IN_A_CROWD } else { usize::MAX });
        players.iter().map(|player| Self::new(player, boxes)).collect()
    }

    /// The totals in which the highest of these lies.
    fn range(outlooks: &[Self]) -> (i32, i32) {
        let ranges = outlooks.iter().map(|outlook| match outlook {
            Self::Shape(shape) => shape.range(),
            Self::Curve(curve, total) => {
                let least = total.floor() as i32 + curve.least;
                (least, least + curve.chances.len() as i32)
            }
        });
        ranges.fold((i32::MIN, i32::MIN), |all, each| (all.0.max(each.0), all.1.max(each.1)))
    }

    /// The chances of ending below each total from `first` to `last`.
    fn below(&self, first: i32, last: i32) -> Vec<f32> {
        match self {
            Self::Shape(shape) => {
                let above = shape.chance_above();
                (first..=last).map(|total| 1.0 - above(f64::from(total) - 0.5) as f32).collect()
            }
            Self::Curve(Curve { least, chances, .. }, total) => {
                let (whole, part) = (total.floor() as i32 + least, (total - total.floor()) as f32);
                let at = |total: i32| {
                    chances[(total - whole).clamp(0, chances.len() as i32 - 1) as usize]
                };
                (first..=last)
                    .map(|total| 1.0 - (at(total) * (1.0 - part) + at(total - 1) * part))
                    .collect()
            }
        }
    }
}

/// The mover's share for each final total from `first` up: 0 below these, and the last above.
#[derive(Debug)]
pub struct Field {
    first: i32,
    shares: Vec<f32>,
    /// What each total adds to the share.
    rises: Vec<f32>,
}

impl Field {
    fn new(others: &[Outlook<'_>]) -> Self {
        let (first, last) = Outlook::range(others);
        let mut beaten = TIE_BREAKS.map(|(_, weight)| vec![weight; (last - first) as usize + 1]);
        for below in others.iter().map(|other| other.below(first, last + 1)) {
            for (beaten, (draw, _)) in beaten.iter_mut().zip(TIE_BREAKS) {
                for ((beaten, below), at_most) in beaten.iter_mut().zip(&below).zip(&below[1..]) {
                    // Subnormal numbers are slow.
                    *beaten = (*beaten * (below + draw * (at_most - below))).max(1e-20);
                }
            }
        }
        let mut shares: Vec<_> = beaten[0].iter().zip(&beaten[1]).map(|(a, b)| a + b).collect();
        shares.push(1.0);
        let rises = [0.0].iter().chain(&shares).zip(&shares).map(|(a, b)| b - a).collect();
        Self { first, shares, rises }
    }

    /// The share of a player with `total` points and this curve.
    fn share(&self, curve: &Curve, total: i32) -> f64 {
        let start = total + curve.least - self.first;
        let passed = usize::try_from(start - 1)
            .map_or(0.0, |place| self.shares[place.min(self.shares.len() - 1)]);
        let rises = self.rises.get(start.max(0) as usize..).unwrap_or_default();
        let chances = curve.chances.get((-start).max(0) as usize..).unwrap_or_default();
        f64::from(passed) + dot(rises, chances)
    }
}

/// The sum of the products, as far as both go, in an order that vector instructions can keep.
fn dot(one: &[f32], other: &[f32]) -> f64 {
    let len = one.len().min(other.len());
    let ((one, one_rest), (other, other_rest)) =
        (one[..len].as_chunks::<8>(), other[..len].as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (one, other) in one.iter().zip(other) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    let rest = one_rest.iter().zip(other_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum::<f32>().into()
}

/// What the first player of a table is up against.
#[derive(Debug)]
pub enum Estimate {
    /// The share that is theirs whatever they score.
    Settled(f64),
    /// The highest of the others' totals.
    Early(Shape),
    Late(Field),
}

impl Estimate {
    pub fn new(players: &[Player], depth: Depth) -> Self {
        let (mover, others) = (&players[0], &players[1..]);
        let bounds = |Player { book, node, total }: &Player| {
            let remaining = book.space().remaining(node);
            (total + remaining.least, total + remaining.most)
        };
        let (least, most) = bounds(mover);
        if others.iter().all(|other| bounds(other).1 < least) {
            Self::Settled(1.0)
        } else if others.iter().any(|other| bounds(other).0 > most) {
            Self::Settled(0.0)
        } else if mover.boxes_left() <= depth.curve_boxes + 1 {
            mover.book.prepare_later_curves(&mover.node);
            Self::Late(Field::new(&Outlook::all(others, depth)))
        } else if let [other] = others {
            Self::Early(other.shape())
        } else {
            let Field { first, rises, .. } = Field::new(&Outlook::all(others, depth));
            Self::Early(Shape::of(first, &rises))
        }
    }

    /// The mover's share after a turn that ends at a card's index and its saved rolls.
    pub fn share_after(&self, mover: &Player, (card, saved_rolls): (u32, u8), gain: Points) -> f64 {
        let (book, index, total): (&Book, _, _) =
            (&mover.book, card + u32::from(saved_rolls), f64::from(mover.total + gain));
        match self {
            Self::Settled(share) => *share,
            Self::Early(field) => (book.shape(index, mover.node) - *field).chance_above()(-total),
            Self::Late(field) => {
                let curve = book.curve(card, saved_rolls);
                let total =
                    total - flattery(curve, book.solver.remaining(index), mover.boxes_left() - 1);
                let (whole, part) = (total.floor(), total - total.floor());
                let [low, high] = [0, 1].map(|more| field.share(curve, whole as i32 + more));
                (low + part * (high - low)).min(1.0)
            }
        }
    }

    /// Every player's share, given the first's.
    pub fn shares(players: &[Player], depth: Depth, first_share: f64) -> Vec<f64> {
        if players.len() <= 2 {
            return [first_share, 1.0 - first_share][..players.len()].to_vec();
        }
        let outlooks = Outlook::all(players, depth);
        let (first, last) = Outlook::range(&outlooks[1..]);
        let belows: Vec<_> =
            outlooks.iter().map(|outlook| outlook.below(first, last + 1)).collect();
        let mut weights = vec![0.0; players.len()];
        for total in 0..=(last - first) as usize {
            // The floor keeps the proportions among the others where the first player seems sure.
            let passed =
                |below: &Vec<f32>| f64::from((below[total] + below[total + 1]) / 2.0).max(1e-9);
            let all: f64 = belows.iter().map(passed).product();
            for (weight, below) in weights.iter_mut().zip(&belows).skip(1) {
                *weight += f64::from(below[total + 1] - below[total]).max(0.0) * all
                    / passed(below)
                    + f64::MIN_POSITIVE;
            }
        }
        let sum: f64 = weights.iter().sum();
        let others = weights[1..].iter().map(|weight| weight / sum * (1.0 - first_share));
        [first_share].into_iter().chain(others).collect()
    }
}
