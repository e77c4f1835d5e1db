//! Distance to parameter over one leaf, as a polynomial.
//!
//! The speed is sampled at Chebyshev points and integrated there (Clenshaw and Curtis, 1960). The inverse is
//! interpolated through every other point, and checked at those between.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

use glam::DVec3;

use super::cubic::Cubic;

const NODES: usize = 15;
const TERMS: usize = 8;
/// Of a position, in centimetres. It leaves the promised 0.01 cm to `f32` and to large offsets on tight bends.
const POSITION_TOLERANCE: f64 = 3e-4;
/// Of the parameter, which keeps directions right on very small curves.
const PARAMETER_TOLERANCE: f64 = 2e-5;

/// From u, the distance scaled to -1…1, to v, the parameter scaled likewise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Warp(pub [f64; TERMS]);

struct Rule {
    nodes: [f64; NODES],
    /// `weights[j][k]` is the share of the sample at node j in the integral up to node k.
    weights: [[f64; NODES]; NODES],
}

static RULE: LazyLock<Rule> = LazyLock::new(|| {
    let last = NODES - 1;
    let angle = |node: usize| PI * (last - node) as f64 / last as f64;
    let halved_at_ends = |i: usize| if i == 0 || i == last { 0.5 } else { 1.0 };
    let antiderivative = |degree: usize, angle: f64| {
        let term = |degree: f64| if degree == 0.0 { 0.0 } else { libm::cos(degree * angle) / (2.0 * degree) };
        term(degree as f64 + 1.0) - term(degree as f64 - 1.0)
    };
    let weight = |sample: usize, end: usize| {
        let share = |degree: usize| {
            let integral = antiderivative(degree, angle(end)) - antiderivative(degree, PI);
            halved_at_ends(degree) * libm::cos(degree as f64 * angle(sample)) * integral
        };
        (0..NODES).map(share).sum::<f64>() * halved_at_ends(sample) * 2.0 / last as f64
    };
    Rule { nodes: from_fn(|node| libm::cos(angle(node))), weights: from_fn(|j| from_fn(|k| weight(j, k))) }
});

impl Warp {
    pub(crate) const IDENTITY: Self = Self([0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    pub(crate) fn at(&self, u: f64) -> f64 {
        self.0.iter().rev().fold(0.0, |sum, coefficient| sum * u + coefficient)
    }

    /// The warp and length of a curve from -1 to 1, measured under `scale`; `None` if it must be split first.
    pub(super) fn fit(curve: &Cubic<DVec3>, scale: DVec3) -> Option<(Self, f64)> {
        let velocity = curve.derivative();
        let [a, b, c, _] = velocity.0.map(|coefficient| coefficient * scale);
        if velocity.is_constant() {
            return Some((Self::IDENTITY, 2.0 * a.length()));
        }

        let Rule { nodes, weights } = &*RULE;
        let speeds = nodes.map(|v| ((c * v + b) * v + a).length());
        let mut distances = [0.0; NODES];
        for (speed, shares) in speeds.iter().zip(weights) {
            distances.iter_mut().zip(shares).for_each(|(distance, share)| *distance += speed * share);
        }
        let length = distances[NODES - 1];
        let to_unit = 2.0 / length;
        let us = distances.map(|distance| distance * to_unit - 1.0);

        let warp = Self::through(from_fn(|i| us[2 * i]), from_fn(|i| nodes[2 * i]));
        let tolerance = PARAMETER_TOLERANCE.min(POSITION_TOLERANCE / velocity.0[0].length());
        let holds = (1..NODES).step_by(2).all(|i| (warp.at(us[i]) - nodes[i]).abs() <= tolerance);
        holds.then_some((warp, length))
    }

    /// Newton's divided differences, multiplied out.
    fn through(us: [f64; TERMS], mut terms: [f64; TERMS]) -> Self {
        for order in 1..TERMS {
            for i in (order..TERMS).rev() {
                terms[i] = (terms[i] - terms[i - 1]) / (us[i] - us[i - order]);
            }
        }
        for node in (0..TERMS - 1).rev() {
            for i in node..TERMS - 1 {
                terms[i] -= us[node] * terms[i + 1];
            }
        }
        Self(terms)
    }
}
