//! Distance to parameter over one leaf, as a polynomial.
//!
//! The speed is sampled at ten Gauss-Legendre nodes, and the polynomial through those is integrated up to Chebyshev
//! points. The inverse is interpolated through eight of those, and checked at five between. Each SIMD lane fits one leaf.

use fearless_simd::Simd;

use crate::base::simd::{Real, Vector, Wide};

/// The polynomial q of a [`Warp`] has this many terms.
pub(super) const TERMS: usize = 6;
/// The speed is sampled at each of these and at its negative.
const SAMPLED: [f64; 5] = [
    0.148_874_338_981_631_2,
    0.433_395_394_129_247_2,
    0.679_409_568_299_024_4,
    0.865_063_366_688_984_5,
    0.973_906_528_517_171_7,
];
/// The distance is found at each of these and at its negative. They are sin(k · 90° / 7): first the three that the warp
/// goes through, then the two that it is checked at besides the middle, and last the leaf's end.
const MEASURED: [f64; 6] = [
    0.222_520_933_956_314_4,
    0.623_489_801_858_733_5,
    0.900_968_867_902_419_1,
    0.781_831_482_468_029_8,
    0.974_927_912_181_823_6,
    1.0,
];
/// `MEASURED` has the leaf's end at this index.
const END: usize = MEASURED.len() - 1;
/// Of a position, in centimetres. It leaves the promised 0.01 cm to `f32` and to large offsets on tight bends.
const POSITION_TOLERANCE: f64 = 3e-4;
/// Of the parameter, which keeps directions right on very small curves.
const PARAMETER_TOLERANCE: f64 = 2e-5;

/// From u, the distance scaled to -1…1, to v, the parameter scaled likewise: v = u + (u² − 1) · q(u).
/// It holds the terms of q. That form is exact at both ends, so neighbouring leaves agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Warp(pub [f64; TERMS]);

/// `EVEN[k][j]` is the share of the sum of sample pair j in the integral from the middle to `MEASURED[k]`.
const EVEN: [[f64; SAMPLED.len()]; MEASURED.len()] = weights(false);
/// The same for the difference of the pair. Using the symmetry halves the work.
const ODD: [[f64; SAMPLED.len()]; MEASURED.len()] = weights(true);

const fn weights(is_odd: bool) -> [[f64; SAMPLED.len()]; MEASURED.len()] {
    let (mut weights, mut index) = ([[0.0; SAMPLED.len()]; MEASURED.len()], 0);
    while index < SAMPLED.len() * MEASURED.len() {
        let (to, pair) = (index / SAMPLED.len(), index % SAMPLED.len());
        weights[to][pair] = weight(MEASURED[to], pair, is_odd);
        index += 1;
    }
    weights
}

/// Integrates the even or odd polynomial that is a half at one sample and zero at the other pairs, from zero to `to`.
const fn weight(to: f64, pair: usize, is_odd: bool) -> f64 {
    // Its terms are those of a polynomial in v², which is multiplied out one root at a time.
    let (mut terms, own, mut other) = ([0.0; SAMPLED.len()], SAMPLED[pair], 0);
    terms[0] = if is_odd { 0.5 / own } else { 0.5 };
    while other < SAMPLED.len() {
        let (root, mut power) = (SAMPLED[other] * SAMPLED[other], SAMPLED.len());
        while other != pair && power > 0 {
            power -= 1;
            terms[power] = (if power > 0 { terms[power - 1] } else { 0.0 } - root * terms[power]) / (own * own - root);
        }
        other += 1;
    }
    let (mut integral, mut power) = (0.0, SAMPLED.len());
    while power > 0 {
        power -= 1;
        integral = integral * to * to + terms[power] / (2 * power + 1 + is_odd as usize) as f64;
    }
    integral * if is_odd { to * to } else { to }
}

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
    pub(super) fn fit([a, b, c]: [Vector<Wide<S>>; 3], square_speed: Wide<S>) -> Self {
        let zero = square_speed.splat(0.0);

        // The square of the speed is a quartic, whose even and odd parts serve both nodes of a pair.
        let quartic = [a.square(), a.dot(b) * 2.0, b.square() + a.dot(c) * 2.0, b.dot(c) * 2.0, c.square()];
        let (mut sums, mut differences) = ([zero; SAMPLED.len()], [zero; SAMPLED.len()]);
        for (pair, v) in SAMPLED.into_iter().enumerate() {
            let even = (quartic[4] * (v * v) + quartic[2]) * (v * v) + quartic[0];
            let odd = (quartic[3] * (v * v) + quartic[1]) * v;
            let (after, before) = ((even + odd).sqrt(), (even - odd).sqrt());
            (sums[pair], differences[pair]) = (after + before, after - before);
        }

        // A measured pair lies at `shift` ± `reach` from the middle, by distance.
        let (mut reaches, mut shifts) = ([zero; MEASURED.len()], [zero; MEASURED.len()]);
        for k in 0..MEASURED.len() {
            (reaches[k], shifts[k]) = (sums[0] * EVEN[k][0], differences[0] * ODD[k][0]);
            for j in 1..SAMPLED.len() {
                reaches[k] = reaches[k] + sums[j] * EVEN[k][j];
                shifts[k] = shifts[k] + differences[j] * ODD[k][j];
            }
        }
        let (half_length, centre) = (reaches[END], shifts[END]);
        let to_unit = zero.splat(1.0) / half_length;
        // Each of these is a u with its v: the knots, then the pairs that are checked, and then the middle.
        let mut found = [(-centre * to_unit, 0.0); 2 * END + 1];
        for k in 0..END {
            found[2 * k] = ((shifts[k] - centre + reaches[k]) * to_unit, MEASURED[k]);
            found[2 * k + 1] = ((shifts[k] - centre - reaches[k]) * to_unit, -MEASURED[k]);
        }

        // These are the weights of Lagrange's form of q. They take one division each, where the usual table of
        // divided differences would take fifteen in all, each waiting for the last.
        let (mut knots, mut weights) = ([zero; TERMS], [zero; TERMS]);
        for i in 0..TERMS {
            knots[i] = found[i].0;
        }
        for i in 0..TERMS {
            let mut product = knots[i] * knots[i] - 1.0;
            for j in 0..TERMS {
                if j != i {
                    product = product * (knots[i.min(j)] - knots[i.max(j)]);
                }
            }
            // Each knot before this one has turned the product's sign.
            let (node, knot) = (zero.splat(found[i].1), knots[i]);
            weights[i] = if i % 2 == 0 { node - knot } else { knot - node } / product;
        }

        // The weights of the first knots add up to a term of Newton's form, which is multiplied out from the last.
        let mut terms = [zero; TERMS];
        for last in (0..TERMS).rev() {
            terms[last] = weights[0];
            for (i, &weight) in weights.iter().enumerate() {
                if (1..=last).contains(&i) {
                    terms[last] = terms[last] + weight;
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
        let tolerance = (zero.splat(POSITION_TOLERANCE * POSITION_TOLERANCE) / square_speed)
            .min(zero.splat(PARAMETER_TOLERANCE * PARAMETER_TOLERANCE));
        let mut holds = half_length.over(0.0);
        for &(u, v) in &found[TERMS..] {
            let error = evaluate(&terms, u) - v;
            holds &= (error * error).below(tolerance);
        }
        Self { terms, length: half_length * 2.0, holds: Wide::bits(holds) }
    }
}
