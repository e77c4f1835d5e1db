//! Cuts a span into leaves that are each smooth enough for their polynomials.
//!
//! The span is cut into as many parts as its shape suggests, and up to four are tried at once, one in each SIMD lane.
//! A part that fails is halved.

use std::f64::consts::TAU;

use fearless_simd::Simd;
use glam::DVec3;
use smallvec::SmallVec;

use super::cubic::{Cubic, bisect, integrate};
use super::leaf::{Leaf, Steering};
use super::warp::{Warp, Warps};
use super::{PathSettings, SAME_PLACE, Span, to_distance, to_ticks};
use crate::settings::{DistanceMode, Orientation};
use crate::simd::{self, Kernel, Real, SimdLevel, Vector, WIDE, Wide};

/// In centimetres. The kernels work in `f32` from a leaf's middle.
pub(super) const MAX_LEAF_LENGTH: f64 = 12_800.0;
/// The cosine of how far a leaf's direction may stray from that at its middle: 30°.
const GENTLE: f64 = 0.866;
/// The same where the frame is transported, which keeps a cubic roll within about 1e-5 radians: 4°.
const VERY_GENTLE: f64 = 0.9976;
/// As a share of the speed at a leaf's middle. Near a zero derivative, the direction would be rounding noise.
const LEAST_SPEED: f64 = 0.1;
/// sin² 10°.
const STEEP: f64 = 0.030_153_689_607_045_8;
/// A blended up that is this short, across the path, has no say either. It happens between opposite ups.
const FAINT_UP: f64 = 0.1;
/// A gentle leaf whose middle has less than this share along the up is steep nowhere: cos 41°.
const FAR_FROM_STEEP: f64 = 0.75;
const STEEP_PROBES: usize = 32;
const UNREAL_STEPS: usize = 10;
const MAX_DEPTH: u32 = 48;

pub(super) fn is_steep(direction: DVec3, up: DVec3) -> bool {
    let least = (STEEP * up.length_squared()).max(FAINT_UP * FAINT_UP);
    up.cross(direction).length_squared() < least * direction.length_squared()
}

/// Gives a span the leaves of its shape.
pub(super) fn fit(span: &mut Span, settings: &PathSettings, level: SimdLevel) {
    span.leaves.clear();
    span.steerings.clear();
    let (curve, scale) = (span.shape.position, settings.distance_scale);
    if span.shape.most_length() < SAME_PLACE {
        return;
    }
    let transported = (settings.orientation == Orientation::Transport).then_some(true);
    let mut fitter = Fitter { span, scale, level, table_speed: None, distance: 0.0 };
    if settings.distance == DistanceMode::Exact || curve.derivative().is_constant() {
        return fitter.cut([0.0, 1.0], likely_parts(&curve), transported, 0);
    }
    // Unreal integrates each row from the span's start with one rule, and is linear between rows.
    let speed = |t: f64| (curve.slope_at(t) * scale).length();
    for step in 0..UNREAL_STEPS {
        let [from, to] = [step, step + 1].map(|row| row as f64 / UNREAL_STEPS as f64);
        fitter.table_speed = Some((integrate(0.0, to, speed) - fitter.distance).max(0.0) / (to - from));
        fitter.cut([from, to], 1, transported, 0);
    }
}

/// Guesses how many leaves a span needs, up to one for each lane. A wrong guess costs only time.
///
/// A warp's error goes with the length, and with the eighth power of how much the velocity varies over a leaf.
/// The thresholds were found by trial, on winding roads and on a racing circuit.
fn likely_parts(curve: &Cubic<DVec3>) -> usize {
    const THRESHOLDS: [f64; WIDE - 1] = [0.1, 1.0, 20.0];
    let [a, b, c, _] = curve.around(0.5, 0.5).derivative().0.map(DVec3::length_squared);
    let variation = (b * b).max(c * a) / (a * a);
    let roughness = variation * variation * a.sqrt();
    1 + THRESHOLDS.into_iter().filter(|&threshold| roughness > threshold).count()
}

/// Tries a part of a span in each lane.
struct TryParts<'a> {
    curve: &'a Cubic<DVec3>,
    /// The parameters at which the parts start, and at which they end.
    ends: [[f64; WIDE]; 2],
    least_cosine: f64,
    /// The scale under which distance is measured; `None` if the parts need no warp.
    scale: Option<DVec3>,
}

/// What [`TryParts`] found in each lane.
#[derive(Default)]
struct Trials {
    /// An upper bound of the local length.
    most_length: [f64; WIDE],
    /// The direction at the middle.
    direction: [[f64; WIDE]; 3],
    /// Each has a bit for each lane: its direction hardly changes, and its warp is good enough.
    gentle: u32,
    warped: u32,
    warp: [[f64; WIDE]; 8],
    length: [f64; WIDE],
}

impl Kernel for TryParts<'_> {
    type Output = Trials;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Trials {
        let (from, to) = (Wide::from_array(simd, self.ends[0]), Wide::from_array(simd, self.ends[1]));
        let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);

        // Each part's velocity is a + b · v + c · v².
        let [_, linear, square, cube] = self.curve.0;
        let (square, cube) = (Vector::all(half, square), Vector::all(half, cube * 3.0));
        let turning = cube * middle + square;
        let a = ((turning + square) * middle + Vector::all(half, linear)) * half;
        let b = turning * (half * half * 2.0);
        let c = cube * (half * half * half);

        // The velocity stays within the hull of its three control points.
        let speed = a.square().sqrt();
        let direction = a * (half.splat(1.0) / speed.max(half.splat(f64::MIN_POSITIVE)));
        let (mut most_length, mut is_gentle) = (half.splat(0.0), speed.over(0.0));
        for control in [a - b + c, a - c, a + b + c] {
            let own_speed = control.square().sqrt();
            let least_ahead = (own_speed * self.least_cosine).max(speed * LEAST_SPEED);
            is_gentle &= least_ahead.below(control.dot(direction));
            most_length = most_length + own_speed * (2.0 / 3.0);
        }
        let mut trials = Trials {
            most_length: most_length.to_array(),
            direction: [direction.x.to_array(), direction.y.to_array(), direction.z.to_array()],
            gentle: Wide::bits(is_gentle),
            ..Trials::default()
        };

        if let Some(scale) = self.scale.filter(|_| trials.gentle != 0) {
            let scale = Vector::all(half, scale);
            let warps = Warps::fit([a.times(scale), b.times(scale), c.times(scale)], speed);
            for (out, term) in trials.warp.iter_mut().zip(warps.terms) {
                *out = term.to_array();
            }
            (trials.length, trials.warped) = (warps.length.to_array(), Wide::bits(warps.holds));
        }
        trials
    }
}

struct Fitter<'a> {
    span: &'a mut Span,
    scale: DVec3,
    level: SimdLevel,
    /// In Unreal's table: distance for each unit of the parameter.
    table_speed: Option<f64>,
    distance: f64,
}

impl Fitter<'_> {
    /// Cuts the span between two parameters into equal `parts`, and those further as they need.
    /// `transported` is `None` until the stretch is known to be steep throughout, or nowhere.
    fn cut(&mut self, [from, to]: [f64; 2], parts: usize, transported: Option<bool>, depth: u32) {
        let step = (to - from) / parts as f64;
        let at = |part: usize| if part >= parts { to } else { from + step * part as f64 };
        let is_even = self.table_speed.is_some() || self.span.shape.position.derivative().is_constant();
        let least_cosine = if transported == Some(true) { VERY_GENTLE } else { GENTLE };
        for first in (0..parts).step_by(WIDE) {
            // Lanes that are left over repeat the last part.
            let ends = [0, 1].map(|end| std::array::from_fn(|lane| at((first + lane).min(parts - 1) + end)));
            let (curve, scale) = (&self.span.shape.position, (!is_even).then_some(self.scale));
            let trials = simd::run(self.level, TryParts { curve, ends, least_cosine, scale });
            for lane in 0..WIDE.min(parts - first) {
                self.judge(&trials, lane, [ends[0][lane], ends[1][lane]], is_even, transported, depth);
            }
        }
    }

    /// Makes a leaf of the part that was tried in `lane`, or cuts it further.
    fn judge(
        &mut self,
        trials: &Trials,
        lane: usize,
        ends @ [from, to]: [f64; 2],
        is_even: bool,
        transported: Option<bool>,
        depth: u32,
    ) {
        let mut leaf =
            Leaf { end: 0, rate: 0.0, middle: (from + to) * 0.5, half: (to - from) * 0.5, warp: Warp::IDENTITY };
        let (most_length, shape) = (trials.most_length[lane], &self.span.shape);
        if most_length < SAME_PLACE || depth >= MAX_DEPTH {
            return self.push_cusp(leaf, transported);
        }
        if most_length > MAX_LEAF_LENGTH {
            return self.cut(ends, (most_length / MAX_LEAF_LENGTH) as usize + 1, transported, depth + 1);
        }
        if trials.gentle >> lane & 1 == 0 {
            return self.cut(ends, 2, transported, depth + 1);
        }
        let direction = DVec3::from(trials.direction.map(|axis| axis[lane]));
        let is_far_from_steep = || shape.up.is_constant() && shape.up.0[0].dot(direction).abs() < FAR_FROM_STEEP;
        if transported.is_none() && !is_far_from_steep() {
            return self.cut_where_steep(ends, depth);
        }

        let length = if is_even {
            (shape.position.0[1] * self.scale).length() * (to - from)
        } else if trials.warped >> lane & 1 == 0 {
            return self.cut(ends, 2, transported, depth + 1);
        } else {
            leaf.warp = Warp(std::array::from_fn(|term| trials.warp[term][lane]));
            trials.length[lane]
        };
        if transported != Some(true) {
            return self.push(leaf, length, None);
        }
        let reference = direction.any_orthonormal_vector();
        let untwist = untwist(&shape.position.around(leaf.middle, leaf.half), reference);
        self.push(leaf, length, Some(&Steering { reference: Some(reference), untwist, ..Steering::NONE }));
    }

    /// Adds a leaf at a zero derivative, which is too short to cut and has one direction throughout.
    fn push_cusp(&mut self, leaf: Leaf, transported: Option<bool>) {
        let shape = &self.span.shape;
        let curve = shape.position.around(leaf.middle, leaf.half);
        let [arriving, leaving] = [-1.0, 1.0].map(|v| curve.slope_at(v));
        let faster = if arriving.length_squared() > leaving.length_squared() { arriving } else { leaving };
        let direction = faster.normalize_or(DVec3::X);
        let transported = transported.unwrap_or_else(|| is_steep(direction, shape.up.at(leaf.middle)));
        let reference = transported.then(|| direction.any_orthonormal_vector());
        let length = integrate(-1.0, 1.0, |v| (curve.slope_at(v) * self.scale).length());
        self.push(leaf, length, Some(&Steering { direction: Some(direction), reference, ..Steering::NONE }));
    }

    fn cut_where_steep(&mut self, [from, to]: [f64; 2], depth: u32) {
        let shape = self.span.shape.clone();
        let steep_at = |t: f64| is_steep(shape.position.slope_at(t), shape.up.at(t));
        let probe = |i: usize| from + (to - from) * (i as f64 / STEEP_PROBES as f64);
        let mut starts = SmallVec::<[(f64, bool); STEEP_PROBES + 1]>::from_slice(&[(from, steep_at(from))]);
        for i in 1..=STEEP_PROBES {
            let steep = steep_at(probe(i));
            if steep != starts[starts.len() - 1].1 {
                starts.push((bisect(probe(i - 1), probe(i), steep_at), steep));
            }
        }
        for (i, &(start, steep)) in starts.iter().enumerate() {
            self.cut([start, starts.get(i + 1).map_or(to, |next| next.0)], 1, Some(steep), depth + 1);
        }
    }

    #[inline]
    fn push(&mut self, leaf: Leaf, exact_length: f64, steering: Option<&Steering>) {
        self.distance += self.table_speed.map_or(exact_length, |speed| speed * 2.0 * leaf.half);
        let (start, end) = (self.span.length(), to_ticks(self.distance));
        if end <= start {
            return;
        }
        if let Some(steering) = steering {
            self.span.steerings.resize(self.span.leaves.len(), Steering::NONE);
            self.span.steerings.push(*steering);
        }
        self.span.leaves.push(Leaf { end, rate: 2.0 / to_distance(end - start), ..leaf });
    }
}

/// Integrates how fast the frame with a fixed `up` turns about the path.
fn untwist(curve: &Cubic<DVec3>, up: DVec3) -> Cubic<f64> {
    let velocity = curve.derivative();
    let rate = |v: f64| {
        let (along, side) = (velocity.at(v), up.cross(velocity.at(v)));
        up.dot(along) * velocity.slope_at(v).dot(side) / (along.length() * side.length_squared() * TAU)
    };
    let [a, b, c] = [-1.0, -1.0 / 3.0, 1.0 / 3.0].map(|from| integrate(from, from + 2.0 / 3.0, rate));
    Cubic::through([0.0, a, a + b, a + b + c])
}
