//! Distance to parameter over one leaf, as a polynomial.
//!
//! The speed is sampled at Chebyshev points and integrated there (Clenshaw and Curtis, 1960). The inverse is
//! interpolated through every other point, and checked at five of those between. Each SIMD lane fits one leaf.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

use fearless_simd::Simd;

use crate::simd::{Real, Vector, WIDE, Wide};

/// The nodes are the middle, and this many pairs around it.
const PAIRS: usize = 7;
const NODES: usize = 2 * PAIRS + 1;
pub(super) const TERMS: usize = 6;
/// The nodes that a fit is checked at, besides the middle one, as pairs counted from the middle.
const CHECKED_PAIRS: [usize; 2] = [3, 5];
/// Of a position, in centimetres. It leaves the promised 0.01 cm to `f32` and to large offsets on tight bends.
const POSITION_TOLERANCE: f64 = 3e-4;
/// Of the parameter, which keeps directions right on very small curves.
const PARAMETER_TOLERANCE: f64 = 2e-5;

/// From u, the distance scaled to -1…1, to v, the parameter scaled likewise: v = u + (u² − 1) · q(u).
/// It holds the terms of q. That form is exact at both ends, so neighbouring leaves agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Warp(pub [f64; TERMS]);

/// A weight is repeated for each lane, so that a multiplication can take it straight from memory.
type Weight = [f64; WIDE];

/// The weights that integrate from the middle out to each pair of nodes. Using the symmetry halves the work.
struct Rule {
    nodes: [f64; NODES],
    /// The share of the middle's sample in the integral up to each pair.
    middle: [Weight; PAIRS],
    /// `even[j][k]` is the share of the sum of pair j's samples in the integral up to pair k.
    even: [[Weight; PAIRS]; PAIRS],
    /// `odd[j][k]` is the same for the difference of pair j's samples.
    odd: [[Weight; PAIRS]; PAIRS],
}

static RULE: LazyLock<Rule> = LazyLock::new(|| {
    let last = NODES - 1;
    let angle = |node: usize| PI * (last - node) as f64 / last as f64;
    let halved_at_ends = |i: usize| if i == 0 || i == last { 0.5 } else { 1.0 };
    let antiderivative = |degree: usize, angle: f64| {
        let term = |degree: f64| if degree == 0.0 { 0.0 } else { libm::cos(degree * angle) / (2.0 * degree) };
        term(degree as f64 + 1.0) - term(degree as f64 - 1.0)
    };
    let weight = |sample: usize, pair: usize| {
        let share = |degree: usize| {
            let integral = antiderivative(degree, angle(PAIRS + 1 + pair)) - antiderivative(degree, angle(PAIRS));
            halved_at_ends(degree) * libm::cos(degree as f64 * angle(sample)) * integral
        };
        (0..NODES).map(share).sum::<f64>() * halved_at_ends(sample) * 2.0 / last as f64
    };
    let folded = |sign: f64| {
        from_fn(|j| from_fn(|k| [(weight(PAIRS + 1 + j, k) + sign * weight(PAIRS - 1 - j, k)) * 0.5; WIDE]))
    };
    Rule {
        nodes: from_fn(|node| libm::sin(PI * (node as f64 - PAIRS as f64) / last as f64)),
        middle: from_fn(|k| [weight(PAIRS, k); WIDE]),
        even: folded(1.0),
        odd: folded(-1.0),
    }
});

/// The fit of one leaf in each lane.
pub(super) struct Warps<S: Simd> {
    pub terms: [Wide<S>; TERMS],
    pub length: Wide<S>,
    /// Has a bit for each lane whose warp is good enough. The others must be split first.
    pub holds: u32,
}

/// Evaluates a warp by Estrin's scheme, whose chain of dependent steps is half as long as Horner's.
#[inline(always)]
fn evaluate<R: Real>(terms: &[R; TERMS], u: R) -> R {
    let square = u * u;
    let low = (u * terms[3] + terms[2]) * square + (u * terms[1] + terms[0]);
    ((u * terms[5] + terms[4]) * (square * square) + low) * (square - 1.0) + u
}

impl Warp {
    pub(crate) const IDENTITY: Self = Self([0.0; TERMS]);

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, u: R) -> R {
        let mut terms = [u; TERMS];
        for (term, &value) in terms.iter_mut().zip(&self.0) {
            *term = u.splat(value);
        }
        evaluate(&terms, u)
    }
}

impl<S: Simd> Warps<S> {
    /// Gives the warps of straight lines at an even speed, whose velocity is in the measure of distance.
    #[inline(always)]
    pub(super) fn even(velocity: Vector<Wide<S>>) -> Self {
        Self { terms: [velocity.x.splat(0.0); TERMS], length: velocity.square().sqrt() * 2.0, holds: u32::MAX }
    }

    /// Fits curves whose velocity is a + b · v + c · v², in the measure of distance.
    /// `square_speed` is the square of the true speed at v = 0.
    #[inline(always)]
    pub(super) fn fit(simd: S, [a, b, c]: [Vector<Wide<S>>; 3], square_speed: Wide<S>) -> Self {
        let (Rule { nodes, middle, even, odd }, zero) = (&*RULE, square_speed.splat(0.0));

        // The square of the speed is a quartic, whose even and odd parts serve both nodes of a pair.
        let quartic = [a.square(), a.dot(b) * 2.0, b.square() + a.dot(c) * 2.0, b.dot(c) * 2.0, c.square()];
        let (mut sums, mut differences) = ([zero; PAIRS], [zero; PAIRS]);
        for pair in 0..PAIRS {
            let v = nodes[PAIRS + 1 + pair];
            let even = (quartic[4] * (v * v) + quartic[2]) * (v * v) + quartic[0];
            let odd = (quartic[3] * (v * v) + quartic[1]) * v;
            let (after, before) = ((even + odd).sqrt(), (even - odd).sqrt());
            (sums[pair], differences[pair]) = (after + before, after - before);
        }

        // A pair's nodes lie at `shift` ± `reach` from the middle, by distance.
        let at_middle = quartic[0].sqrt();
        let (mut reaches, mut shifts) = (sums, sums);
        for k in 0..PAIRS {
            reaches[k] = at_middle * Wide::from_array(simd, middle[k]) + sums[0] * Wide::from_array(simd, even[0][k]);
            shifts[k] = differences[0] * Wide::from_array(simd, odd[0][k]);
            for j in 1..PAIRS {
                reaches[k] = reaches[k] + sums[j] * Wide::from_array(simd, even[j][k]);
                shifts[k] = shifts[k] + differences[j] * Wide::from_array(simd, odd[j][k]);
            }
        }
        let (half_length, centre) = (reaches[PAIRS - 1], shifts[PAIRS - 1]);
        let to_unit = zero.splat(1.0) / half_length;
        let mut us = [-centre * to_unit; NODES];
        for k in 0..PAIRS {
            us[PAIRS + 1 + k] = (shifts[k] - centre + reaches[k]) * to_unit;
            us[PAIRS - 1 - k] = (shifts[k] - centre - reaches[k]) * to_unit;
        }

        // These are the weights of Lagrange's form of q. They take one division each, where the usual table of
        // divided differences would take fifteen in all, each waiting for the last.
        let (mut knots, mut weights) = ([zero; TERMS], [zero; TERMS]);
        for i in 0..TERMS {
            knots[i] = us[2 * i + 2];
        }
        for i in 0..TERMS {
            let mut product = knots[i] * knots[i] - 1.0;
            for j in 0..TERMS {
                if j != i {
                    product = product * (knots[i.min(j)] - knots[i.max(j)]);
                }
            }
            // Each knot before this one has turned the product's sign.
            let (node, knot) = (zero.splat(nodes[2 * i + 2]), knots[i]);
            weights[i] = if i % 2 == 0 { node - knot } else { knot - node } / product;
        }

        // The weights of the first knots add up to a term of Newton's form, which is multiplied out from the last.
        let mut terms = [zero; TERMS];
        for last in (0..TERMS).rev() {
            terms[last] = weights[0];
            for i in 0..TERMS {
                if (1..=last).contains(&i) {
                    terms[last] = terms[last] + weights[i];
                }
            }
            for i in 0..TERMS - 1 {
                if i < last {
                    weights[i] = weights[i] * (knots[i] - knots[last]);
                } else {
                    terms[i] = terms[i] - knots[last] * terms[i + 1];
                }
            }
        }

        // A NaN fails these comparisons, so a lane that was too rough to fit never holds.
        let tolerance = (zero.splat(POSITION_TOLERANCE * POSITION_TOLERANCE) / square_speed).min(zero.splat(PARAMETER_TOLERANCE * PARAMETER_TOLERANCE));
        let (mut holds, [inner, outer]) = (half_length.over(0.0), CHECKED_PAIRS);
        for node in [PAIRS - 1 - outer, PAIRS - 1 - inner, PAIRS, PAIRS + 1 + inner, PAIRS + 1 + outer] {
            let error = evaluate(&terms, us[node]) - nodes[node];
            holds &= (error * error).below(tolerance);
        }
        Self { terms, length: half_length * 2.0, holds: Wide::bits(holds) }
    }
}
