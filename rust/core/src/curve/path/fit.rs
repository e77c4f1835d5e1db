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
use super::shape::SpanShape;
use super::warp::{Warp, Warps};
use super::{PathSettings, SAME_PLACE, Span, Ticks, to_distance, to_ticks};
use crate::base::simd::{self, Kernel, Real, SimdLevel, Vector, WIDE, Wide};
use crate::model::settings::{DistanceMode, Orientation};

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
    let (is_exact, is_line) = (settings.distance == DistanceMode::Exact, curve.0[2..] == [DVec3::ZERO; 2]);
    let mut fitter =
        Fitter { span, scale, level, is_even: is_line || !is_exact, table_speed: None, distance: 0.0, end: 0 };
    if is_exact || is_line {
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
    const THRESHOLDS: [f64; WIDE - 1] = [0.1, 0.5, 10.0];
    let [_, linear, square, cube] = curve.0;
    let a = ((linear + square + cube * 0.75) * 0.5).length_squared();
    let b = (square * 0.5 + cube * 0.75).length_squared();
    let c = (cube * 0.375).length_squared();
    // The variation is this over a², and the roughness is the variation's square times the root of a.
    let unevenness = Real::max(b * b, c * a);
    let (roughness, unit) = (unevenness * unevenness * a.sqrt(), (a * a) * (a * a));
    1 + THRESHOLDS.into_iter().filter(|&threshold| roughness > threshold * unit).count()
}

/// Tries a part of a span in each lane.
struct TryParts<'a> {
    shape: &'a SpanShape,
    /// The parameters between which the span is cut into `parts`, and the index of the first to try.
    ends: [f64; 2],
    parts: usize,
    first: usize,
    least_cosine: f64,
    /// The scale under which distance is measured.
    scale: DVec3,
    /// Distance goes evenly with the parameter, so the parts need no warp.
    is_even: bool,
}

/// What [`TryParts`] found in each lane.
struct Trials {
    /// The parameters at which the parts start, and at which they end.
    ends: [[f64; WIDE]; 2],
    /// An upper bound of the local length.
    most_length: [f64; WIDE],
    /// The length in the measure of distance. Like the warp, it holds only where the part is `warped`.
    length: [f64; WIDE],
    /// Each lane's warp is in two rows, of which the second ends with the leaf's `middle` and `half`.
    rows: [[[f64; 4]; WIDE]; 2],
    /// Each has a bit for each lane: the part is neither too long nor too short, its direction hardly changes,
    /// it is surely steep nowhere, and its warp is good enough.
    sized: u32,
    gentle: u32,
    level: u32,
    warped: u32,
}

impl Kernel for TryParts<'_> {
    type Output = Trials;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Trials {
        // Lanes that are left over repeat the last part.
        let ([start, end], last) = (self.ends, f64::from(self.parts as u32) - 1.0);
        let part =
            (Wide::from_array(simd, [0.0, 1.0, 2.0, 3.0]) + f64::from(self.first as u32)).min(Wide::new(simd, last));
        let step = (end - start) / (last + 1.0);
        let (from, to) =
            (part * step + start, Wide::select(part.under(last), (part + 1.0) * step + start, part.splat(end)));
        let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);

        // Each part's velocity is a + b · v + c · v².
        let [_, linear, square, cube] = self.shape.position.0;
        let (square, cube) = (Vector::all(half, square), Vector::all(half, cube * 3.0));
        let turning = cube * middle + square;
        let a = ((turning + square) * middle + Vector::all(half, linear)) * half;
        let b = turning * (half * half * 2.0);
        let c = cube * (half * half * half);

        // The velocity stays within the hull of its three control points. Comparing squares spares the roots.
        let square_speed = a.square();
        let (mut squares, mut is_gentle) = (half.splat(0.0), square_speed.over(0.0));
        for control in [a - b + c, a - c, a + b + c] {
            let (ahead, own) = (control.dot(a), control.square());
            is_gentle &= (square_speed * LEAST_SPEED).below(ahead);
            is_gentle &= (own * square_speed * (self.least_cosine * self.least_cosine)).below(ahead * ahead);
            squares = squares + own;
        }
        let most_length = (squares * (4.0 / 3.0)).sqrt();
        let rise = a.dot(Vector::all(half, self.shape.up.0[0]));
        let is_level = (rise * rise).below(square_speed * (FAR_FROM_STEEP * FAR_FROM_STEEP));

        let scale = Vector::all(half, self.scale);
        let Warps { terms: [t0, t1, t2, t3, t4, t5], length, holds } = if self.is_even || !Wide::any(is_gentle) {
            Warps::even(a.times(scale))
        } else {
            Warps::fit([a.times(scale), b.times(scale), c.times(scale)], square_speed)
        };
        Trials {
            ends: [from.to_array(), to.to_array()],
            most_length: most_length.to_array(),
            length: length.to_array(),
            rows: [Wide::rows([t0, t1, t2, t3]), Wide::rows([t4, t5, middle, half])],
            sized: Wide::bits(!most_length.under(SAME_PLACE) & !most_length.over(MAX_LEAF_LENGTH)),
            gentle: Wide::bits(is_gentle),
            level: if self.shape.is_plain || self.shape.up.is_constant() { Wide::bits(is_level) } else { 0 },
            warped: holds,
        }
    }
}

impl Trials {
    #[inline(always)]
    fn leaf(&self, lane: usize) -> Leaf {
        let ([t0, t1, t2, t3], [t4, t5, middle, half]) = (self.rows[0][lane], self.rows[1][lane]);
        Leaf { end: 0, rate: 0.0, middle, half, warp: Warp([t0, t1, t2, t3, t4, t5]) }
    }
}

struct Fitter<'a> {
    span: &'a mut Span,
    scale: DVec3,
    level: SimdLevel,
    is_even: bool,
    /// In Unreal's table: distance for each unit of the parameter.
    table_speed: Option<f64>,
    /// Where the last leaf ends, exactly and in ticks.
    distance: f64,
    end: Ticks,
}

impl Fitter<'_> {
    /// Cuts the span between two parameters into equal `parts`, and those further as they need.
    /// `transported` is `None` until the stretch is known to be steep throughout, or nowhere.
    fn cut(&mut self, ends: [f64; 2], parts: usize, transported: Option<bool>, depth: u32) {
        let least_cosine = if transported == Some(true) { VERY_GENTLE } else { GENTLE };
        let mut first = 0;
        while first < parts {
            let (shape, scale, is_even) = (&self.span.shape, self.scale, self.is_even);
            let trials = simd::run(self.level, TryParts { shape, ends, parts, first, least_cosine, scale, is_even });
            let upright = transported.map_or(trials.level, |transported| if transported { 0 } else { u32::MAX });
            let ready = trials.sized & trials.gentle & trials.warped & upright;
            for lane in 0..WIDE.min(parts - first) {
                if ready >> lane & 1 != 0 {
                    self.push(trials.leaf(lane), trials.length[lane], None);
                } else {
                    self.judge(&trials, lane, transported, depth);
                }
            }
            first += WIDE;
        }
    }

    /// Deals with the part in `lane`, which is not an ordinary leaf as it is.
    #[inline(never)]
    fn judge(&mut self, trials: &Trials, lane: usize, transported: Option<bool>, depth: u32) {
        let (leaf, ends, most_length) = (trials.leaf(lane), trials.ends.map(|end| end[lane]), trials.most_length[lane]);
        let fails = |bits: u32| bits >> lane & 1 == 0;
        if most_length < SAME_PLACE || depth >= MAX_DEPTH {
            self.push_cusp(Leaf { warp: Warp::IDENTITY, ..leaf }, transported);
        } else if most_length > MAX_LEAF_LENGTH {
            self.cut(ends, (most_length / MAX_LEAF_LENGTH) as usize + 1, transported, depth + 1);
        } else if transported.is_none() && !fails(trials.gentle) && fails(trials.level) {
            self.cut_where_steep(ends, depth);
        } else if fails(trials.gentle & trials.warped) {
            self.cut(ends, 2, transported, depth + 1);
        } else {
            // Only a transported leaf is left.
            let curve = self.span.shape.position.around(leaf.middle, leaf.half);
            let reference = curve.0[1].normalize().any_orthonormal_vector();
            let steering =
                Steering { reference: Some(reference), untwist: untwist(&curve, reference), ..Steering::NONE };
            self.push(leaf, trials.length[lane], Some(&steering));
        }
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

    #[inline(always)]
    fn push(&mut self, leaf: Leaf, exact_length: f64, steering: Option<&Steering>) {
        self.distance += self.table_speed.map_or(exact_length, |speed| speed * 2.0 * leaf.half);
        let (start, end) = (self.end, to_ticks(self.distance));
        if end <= start {
            return;
        }
        if let Some(steering) = steering {
            self.span.steerings.resize(self.span.leaves.len(), Steering::NONE);
            self.span.steerings.push(*steering);
        }
        self.end = end;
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
