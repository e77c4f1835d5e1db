//! Cubic polynomials of numbers and vectors.

use std::ops::{Add, Mul, Sub};

pub(crate) trait Value:
    Copy + Default + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self>
{
}

impl Value for f64 {}
impl Value for glam::DVec2 {}
impl Value for glam::DVec3 {}

/// Coefficients, from the constant up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cubic<T>(pub [T; 4]);

impl<T: Value> Cubic<T> {
    pub(crate) fn constant(value: T) -> Self {
        Self::line(value, T::default())
    }

    pub(crate) fn line(start: T, slope: T) -> Self {
        Self([start, slope, T::default(), T::default()])
    }

    /// From `start` at 0 to `end` at 1.
    pub(crate) fn hermite(start: T, leave: T, end: T, arrive: T) -> Self {
        let (over_leave, over_arrive) = (end - start - leave, end - start - arrive);
        Self([start, leave, over_leave * 2.0 + over_arrive, (over_leave + over_arrive) * -1.0])
    }

    /// Through four values at -1, -1/3, 1/3 and 1.
    pub(crate) fn through([a, b, c, d]: [T; 4]) -> Self {
        let (outer_even, inner_even) = ((d + a) * 0.5, (c + b) * 0.5);
        let (outer_odd, inner_odd) = ((d - a) * 0.5, (c - b) * 1.5);
        let (square, cube) = ((outer_even - inner_even) * 1.125, (outer_odd - inner_odd) * 1.125);
        Self([outer_even - square, outer_odd - cube, square, cube])
    }

    pub(crate) fn at(&self, t: f64) -> T {
        let [a, b, c, d] = self.0;
        ((d * t + c) * t + b) * t + a
    }

    pub(crate) fn slope_at(&self, t: f64) -> T {
        let [_, b, c, d] = self.0;
        (d * (3.0 * t) + c * 2.0) * t + b
    }

    pub(crate) fn derivative(&self) -> Self {
        let [_, b, c, d] = self.0;
        Self([b, c * 2.0, d * 3.0, T::default()])
    }

    /// The same curve in terms of v, where t = `middle` + `half` · v.
    pub(crate) fn around(&self, middle: f64, half: f64) -> Self {
        let [_, _, c, d] = self.0;
        let square = (c + d * (3.0 * middle)) * (half * half);
        Self([self.at(middle), self.slope_at(middle) * half, square, d * (half * half * half)])
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.0[1..].iter().all(|&coefficient| coefficient == T::default())
    }

    /// The Bezier control points from 0 to 1, whose hull holds the curve.
    pub(crate) fn hull(&self) -> [T; 4] {
        let [a, b, c, _] = self.0;
        [a, a + b * (1.0 / 3.0), a + (b * 2.0 + c) * (1.0 / 3.0), self.at(1.0)]
    }
}

/// The five-point Gauss-Legendre rule.
pub(crate) fn integrate(from: f64, to: f64, f: impl Fn(f64) -> f64) -> f64 {
    const RULE: [(f64, f64); 5] = [
        (0.0, 0.568_888_888_888_888_9),
        (-0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
        (0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
        (-0.906_179_845_938_664, 0.236_926_885_056_189_08),
        (0.906_179_845_938_664, 0.236_926_885_056_189_08),
    ];
    let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);
    RULE.iter().map(|&(node, weight)| weight * f(middle + half * node)).sum::<f64>() * half
}

/// Where between `from` and `to` a test stops giving what it gives at `from`.
pub(crate) fn bisect(mut from: f64, mut to: f64, test: impl Fn(f64) -> bool) -> f64 {
    let at_start = test(from);
    for _ in 0..48 {
        let middle = (from + to) * 0.5;
        *(if test(middle) == at_start { &mut from } else { &mut to }) = middle;
    }
    (from + to) * 0.5
}

/// The nearest whole number. Unlike `f64::round`, it calls no library. Exact below 2^51.
pub(crate) fn nearest_whole(value: f64) -> f64 {
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    (value + SHIFT) - SHIFT
}
