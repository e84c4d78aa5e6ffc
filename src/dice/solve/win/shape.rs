//! A score that is known only by its first three cumulants, taken to be a shifted lognormal.

use std::ops::Sub;

/// Beyond this a lognormal is a poor likeness of any game.
const MOST_SKEW: f64 = 1.2;
/// A tail is cut off after so many standard deviations.
const TAIL: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub mean: f64,
    pub variance: f64,
    pub third: f64,
}

impl Sub for Shape {
    type Output = Self;

    /// The difference of two independent scores.
    fn sub(self, other: Self) -> Self {
        Self {
            mean: self.mean - other.mean,
            variance: self.variance + other.variance,
            third: self.third - other.third,
        }
    }
}

impl Shape {
    /// From the chances of `first`, `first + 1` and so on.
    pub fn of(first: i32, chances: &[f32]) -> Self {
        let moment = |about: f64, power: i32| -> f64 {
            let terms = (first..).zip(chances);
            terms
                .map(|(points, &chance)| {
                    (f64::from(points) - about).powi(power) * f64::from(chance)
                })
                .sum()
        };
        let mean = moment(0.0, 1);
        Self { mean, variance: moment(mean, 2), third: moment(mean, 3) }
    }

    /// The least and the most that have any chance to speak of.
    pub fn range(self) -> (i32, i32) {
        let tail = TAIL * self.variance.sqrt() + 1.0;
        ((self.mean - tail) as i32, (self.mean + tail) as i32)
    }

    /// The function that gives the chance of more than so many points.
    pub fn chance_above(self) -> impl Fn(f64) -> f64 {
        let deviation = self.variance.sqrt().max(0.1);
        let bend = (self.third / deviation.powi(3)).clamp(-MOST_SKEW, MOST_SKEW) / 3.0;
        move |points| {
            let z = (points - self.mean) / deviation;
            let z = if bend.abs() < 1e-6 {
                z
            } else {
                (bend * z).max(-0.999).ln_1p() / bend + bend / 2.0
            };
            // Within 0.0002 of the normal curve.
            1.0 / (1.0 + (z * (1.5976 + 0.070566 * z * z)).exp())
        }
    }
}
