//! Cuts a span into leaves, halving until each is smooth enough for its polynomials.

use std::f64::consts::TAU;

use glam::DVec3;
use smallvec::SmallVec;

use super::cubic::{Cubic, bisect, integrate};
use super::leaf::Leaf;
use super::shape::Shape;
use super::warp::Warp;
use super::{PathSettings, SAME_PLACE, to_ticks};
use crate::settings::{DistanceMode, Orientation};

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

/// An upper bound of the local length.
pub(super) fn hull_length(shape: &Shape) -> f64 {
    let hull = shape.position.hull();
    (0..3).map(|i| hull[i].distance(hull[i + 1])).sum()
}

pub(super) fn fit(shape: &Shape, settings: &PathSettings, leaves: &mut Vec<Leaf>) {
    leaves.clear();
    if hull_length(shape) < SAME_PLACE {
        return;
    }
    let transported = (settings.orientation == Orientation::Transport).then_some(true);
    let mut fitter = Fitter { shape, scale: settings.distance_scale, table_speed: None, distance: 0.0, leaves };
    if settings.distance == DistanceMode::Exact || shape.position.derivative().is_constant() {
        return fitter.cut(0.0, 1.0, transported, 0);
    }
    // Unreal integrates each row from the span's start with one rule, and is linear between rows.
    let speed = |t: f64| (shape.position.slope_at(t) * settings.distance_scale).length();
    for step in 0..UNREAL_STEPS {
        let [from, to] = [step, step + 1].map(|row| row as f64 / UNREAL_STEPS as f64);
        fitter.table_speed = Some((integrate(0.0, to, speed) - fitter.distance).max(0.0) / (to - from));
        fitter.cut(from, to, transported, 0);
    }
}

struct Fitter<'a> {
    shape: &'a Shape,
    scale: DVec3,
    /// In Unreal's table: distance for each unit of the parameter.
    table_speed: Option<f64>,
    distance: f64,
    leaves: &'a mut Vec<Leaf>,
}

impl Fitter<'_> {
    /// `transported` is `None` until the stretch is known to be steep throughout, or nowhere.
    fn cut(&mut self, from: f64, to: f64, transported: Option<bool>, depth: u32) {
        let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);
        let curve = self.shape.position.around(middle, half);
        let [a, b, c, _] = curve.derivative().0;
        let velocity_hull = [a - b + c, a - c, a + b + c];
        let speeds = velocity_hull.map(DVec3::length);
        let most_length = (speeds[0] + speeds[1] + speeds[2]) * (2.0 / 3.0);
        let mut leaf = Leaf {
            end: 0,
            middle,
            half,
            warp: Warp::IDENTITY,
            direction: None,
            reference: None,
            untwist: Cubic::default(),
            join: [0.0; 2],
        };

        if most_length < SAME_PLACE || depth >= MAX_DEPTH {
            let direction = velocity_hull[if speeds[0] > speeds[2] { 0 } else { 2 }].normalize_or(DVec3::X);
            let transported = transported.unwrap_or_else(|| is_steep(direction, self.shape.up.at(middle)));
            leaf.direction = Some(direction);
            leaf.reference = transported.then(|| direction.any_orthonormal_vector());
            return self.push(leaf, integrate(-1.0, 1.0, |v| (curve.slope_at(v) * self.scale).length()));
        }
        if most_length > MAX_LEAF_LENGTH {
            return self.divide(from, to, (most_length / MAX_LEAF_LENGTH) as usize + 1, transported, depth);
        }
        let direction = a.normalize_or_zero();
        let least_cosine = if transported == Some(true) { VERY_GENTLE } else { GENTLE };
        let least_speed = LEAST_SPEED * a.length();
        if !(0..3).all(|i| velocity_hull[i].dot(direction) > (least_cosine * speeds[i]).max(least_speed)) {
            return self.divide(from, to, 2, transported, depth);
        }
        let up = &self.shape.up;
        if transported.is_none() && !(up.is_constant() && up.0[0].dot(direction).abs() < FAR_FROM_STEEP) {
            return self.cut_where_steep(from, to, depth);
        }

        let fitted =
            if self.table_speed.is_some() { Some((Warp::IDENTITY, 0.0)) } else { Warp::fit(&curve, self.scale) };
        let Some((warp, length)) = fitted else {
            return self.divide(from, to, 2, transported, depth);
        };
        leaf.warp = warp;
        if transported == Some(true) {
            let reference = direction.any_orthonormal_vector();
            (leaf.reference, leaf.untwist) = (Some(reference), untwist(&curve, reference));
        }
        self.push(leaf, length);
    }

    fn divide(&mut self, from: f64, to: f64, parts: usize, transported: Option<bool>, depth: u32) {
        let at = |part: usize| if part == parts { to } else { from + (to - from) * (part as f64 / parts as f64) };
        (0..parts).for_each(|part| self.cut(at(part), at(part + 1), transported, depth + 1));
    }

    fn cut_where_steep(&mut self, from: f64, to: f64, depth: u32) {
        let shape = self.shape;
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
            self.cut(start, starts.get(i + 1).map_or(to, |next| next.0), Some(steep), depth + 1);
        }
    }

    fn push(&mut self, leaf: Leaf, exact_length: f64) {
        self.distance += self.table_speed.map_or(exact_length, |speed| speed * 2.0 * leaf.half);
        let end = to_ticks(self.distance);
        if end > self.leaves.last().map_or(0, |last| last.end) {
            self.leaves.push(Leaf { end, ..leaf });
        }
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
