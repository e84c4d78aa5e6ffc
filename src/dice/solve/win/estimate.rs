//! The estimate: everybody's remaining score is taken to be independent of the others'.
//!
//! With many boxes left a score is known by its [`Shape`]. With few it is known by its [`Curve`],
//! which shows what aiming for a total can do, after Pawlewicz ("Nearly optimal computer play in
//! multi-player Yahtzee").

use super::book::Player;
use super::curve::{Curve, spacing};
use super::depth::Depth;
use super::shape::Shape;
use crate::dice::rules::Points;

/// Gauss's nodes and weights. A tie goes to the highest of a uniform draw each, and these are the
/// mover's draw.
const TIE_BREAKS: [(f32, f32); 2] = [(0.211_324_87, 0.5), (0.788_675_1, 0.5)];

/// One player's final total.
enum Outlook<'a> {
    /// The curve is of the points above `start`.
    Curve {
        curve: &'a Curve,
        start: f32,
        spacing: f32,
    },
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
        let start = (total - curve.flattery(book.mean(*node), player.boxes_left())) as f32;
        Self::Curve { curve, start, spacing: spacing(player.boxes_left()) as f32 }
    }

    fn all(players: &'a [Player], depth: Depth) -> Vec<Self> {
        players.iter().map(|player| Self::new(player, depth.others_boxes)).collect()
    }

    /// The totals in which the highest of these lies.
    fn range(outlooks: &[Self]) -> (i32, i32) {
        let ranges = outlooks.iter().map(|outlook| match outlook {
            Self::Shape(shape) => shape.range(),
            Self::Curve { curve, start, spacing } => {
                let at = |units: i32| (start + units as f32 * spacing).floor() as i32;
                (at(curve.least), at(curve.end()) + 1)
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
            Self::Curve { curve, start, spacing } => {
                let below = |total: i32| {
                    let place = ((total as f32 - start) / spacing - curve.least as f32).max(0.0);
                    let [at, next] = [0, 1].map(|more| curve.at(curve.least + place as i32 + more));
                    1.0 - (at + (next - at) * (place - (place as i32) as f32))
                };
                (first..=last).map(below).collect()
            }
        }
    }
}

/// The mover's share for each final total from `first` up: 0 below these, and the last above.
#[derive(Debug)]
pub struct Field {
    first: i32,
    shares: Vec<f32>,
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
        Self { first, shares }
    }

    /// What each total adds to the share.
    fn rises(&self) -> Vec<f32> {
        [0.0].iter().chain(&self.shares).zip(&self.shares).map(|(a, b)| b - a).collect()
    }
}

/// A [`Field`] as curves of some spacing meet it: for each total that a unit can start at, the mean
/// share over each unit.
#[derive(Debug)]
pub struct Combs {
    first: i32,
    /// The shares, and what each unit adds to them.
    combs: Vec<(Vec<f32>, Vec<f32>)>,
}

impl Combs {
    fn new(Field { first, shares }: Field, spacing: usize) -> Self {
        let padded = [vec![0.0; spacing - 1], shares, vec![1.0; 2 * spacing]].concat();
        let comb = |start: usize| {
            let means = padded[start..]
                .chunks_exact(spacing)
                .map(|unit| unit.iter().sum::<f32>() / spacing as f32);
            let field = Field { first, shares: means.collect() };
            let rises = field.rises();
            (field.shares, rises)
        };
        Self { first: first + 1 - spacing as i32, combs: (0..spacing).map(comb).collect() }
    }

    /// The share of a player with `total` points and this curve.
    fn share(&self, curve: &Curve, total: i32) -> f64 {
        let (place, spacing) = (total - self.first, self.combs.len() as i32);
        let (shares, rises) = &self.combs[place.rem_euclid(spacing) as usize];
        let start = place.div_euclid(spacing) + curve.least;
        let passed =
            usize::try_from(start - 1).map_or(0.0, |place| shares[place.min(shares.len() - 1)]);
        let rises = rises.get(start.max(0) as usize..).unwrap_or_default();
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
    Late(Combs),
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
        } else if mover.boxes_left() <= depth.movers_boxes + 1 {
            mover.book.prepare_later_curves(&mover.node);
            let field = Field::new(&Outlook::all(others, depth));
            Self::Late(Combs::new(field, spacing(mover.boxes_left() - 1) as usize))
        } else if let [other] = others {
            Self::Early(other.shape())
        } else {
            let field = Field::new(&Outlook::all(others, depth));
            Self::Early(Shape::of(field.first, &field.rises()))
        }
    }

    /// The mover's share after a turn that ends at a card's index and its saved rolls.
    pub fn share_after(&self, mover: &Player, (card, saved_rolls): (u32, u8), gain: Points) -> f64 {
        let (book, index, total) =
            (&mover.book, card + u32::from(saved_rolls), f64::from(mover.total + gain));
        match self {
            Self::Settled(share) => *share,
            Self::Early(field) => (book.shape(index, mover.node) - *field).chance_above()(-total),
            Self::Late(field) => {
                let curve = book.curve(card, saved_rolls);
                let total =
                    total - curve.flattery(book.solver.remaining(index), mover.boxes_left() - 1);
                let (whole, part) = (total.floor(), total - total.floor());
                let [low, high] = [0, 1].map(|more| field.share(curve, whole as i32 + more));
                (low + part * (high - low)).clamp(0.0, 1.0)
            }
        }
    }

    /// Each later player's part of what the first does not win.
    pub fn parts(players: &[Player], depth: Depth) -> Vec<f64> {
        if players.len() <= 2 {
            return vec![1.0; players.len() - 1];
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
        weights[1..].iter().map(|weight| weight / sum).collect()
    }
}
