//! From exact curves to points with tangents.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec3};

use super::mapped;
use crate::base::limits::MIN_STEP;
use crate::base::memory::List;
use crate::curve::path::Frame;
use crate::model::settings::Point;
use crate::{Error, Result};

/// sin 60°. On a steeper slope a point gets its own `up`, or the frame could turn over where the slope also bends.
pub(super) const STEEP: f64 = 0.866;

/// What a generator makes.
pub(super) struct Drawing {
    pub points: List<Point>,
    pub closed: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub position: DVec3,
    /// By the leg's parameter.
    pub velocity: DVec3,
    pub up: Option<DVec3>,
    pub roll: f64,
}

/// A smooth part of a shape, with a point at each end.
pub(super) struct Stroke<'a> {
    /// From 0 to 1.
    at: Box<dyn Fn(f64) -> Sample + 'a>,
    /// Roughly, for its share of the points.
    length: f64,
    least_spans: usize,
    /// How many turns it makes round a centre, at an even rate.
    turns: f64,
}

impl Sample {
    pub(super) fn new(position: DVec3, velocity: DVec3) -> Self {
        Self { position, velocity, ..Self::default() }
    }

    fn to_point(self, handle: f64) -> Point {
        let ahead = self.velocity.normalize_or_zero();
        let is_steep = ahead.z.abs() > STEEP && ahead.truncate() != DVec2::ZERO;
        let up = self.up.or_else(|| is_steep.then(|| Frame::new(ahead, DVec3::Z).z));
        let tangent = Some(self.velocity * handle);
        Point { arrive: tangent, leave: tangent, up, roll: self.roll, ..Point::at(self.position) }
    }
}

impl<'a> Stroke<'a> {
    pub(super) fn new(length: f64, least_spans: usize, at: impl Fn(f64) -> Sample + 'a) -> Self {
        Self { at: Box::new(at), length, least_spans: least_spans.max(1), turns: 0.0 }
    }

    /// The part of `curve` between two of its parameters.
    pub(super) fn part([from, to]: [f64; 2], length: f64, least: usize, curve: impl Fn(f64) -> Sample + 'a) -> Self {
        Self::new(length, least, move |t| {
            let sample = curve(from * (1.0 - t) + to * t);
            Sample { velocity: sample.velocity * (to - from), ..sample }
        })
    }

    pub(super) fn straight(from: DVec3, to: DVec3) -> Self {
        Self::new(from.distance(to), 1, move |t| Sample::new(from + (to - from) * t, to - from))
    }

    pub(super) fn turning(self, turns: f64) -> Self {
        Self { turns, ..self }
    }

    /// Both ends included.
    pub(super) fn points(&self, spans: usize) -> impl Iterator<Item = Point> {
        // Tangents of 4 tan(θ/4) put the middle of each span on the circle too.
        let angle = self.turns * TAU / spans as f64;
        let handle = if angle > 0.0 { 4.0 * libm::tan(angle / 4.0) / angle } else { 1.0 } / spans as f64;
        (0..=spans).map(move |i| (self.at)(i as f64 / spans as f64).to_point(handle))
    }
}

impl Drawing {
    /// Shares `count` points among the legs by length. Legs of no length are left out.
    pub(super) fn trace<'a>(legs: impl IntoIterator<Item = Stroke<'a>>, count: usize, closed: bool) -> Result<Self> {
        let legs: List<_> = legs.into_iter().filter(|leg| leg.length >= MIN_STEP).collect();
        let least = legs.iter().map(|leg| leg.least_spans).sum::<usize>() + usize::from(!closed);
        let Some(spare) = count.checked_sub(least) else {
            return Err(Error::invalid("points", format!("expected {least} or more for this shape, found {count}")));
        };
        let spacing = legs.iter().map(|leg| leg.length).sum::<f64>() / count as f64;
        let wish = |leg: &Stroke| (leg.length / spacing - leg.least_spans as f64).max(1e-9);
        let all_wishes: f64 = legs.iter().map(wish).sum();

        let (mut points, mut wished, mut given) = (List::<Point>::with_capacity(count + 1), 0.0, 0);
        for leg in &legs {
            wished += wish(leg);
            let extra = (spare as f64 * wished / all_wishes).round() as usize - given;
            given += extra;
            let (end_of_last, first) = (points.pop(), points.len());
            points.extend(leg.points(leg.least_spans + extra));
            end_of_last.inspect(|end| points[first].arrive = end.arrive);
        }
        if let Some(end) = points.pop_if(|_| closed) {
            points[0].arrive = end.arrive;
        }
        Ok(Self { points, closed })
    }

    /// Generators draw clockwise, which is from +X toward +Y.
    pub(super) fn running(mut self, clockwise: bool) -> Self {
        let mirror = |vector: DVec3| vector * dvec3(1.0, -1.0, 1.0);
        for point in self.points.iter_mut().filter(|_| !clockwise) {
            *point = Point { roll: 0.0 - point.roll, ..mapped(point, mirror, mirror) };
        }
        self
    }
}

/// The cosine and sine of an angle in turns, exact at each quarter.
pub(super) fn circle(turns: f64) -> DVec2 {
    let quarters = (turns * 4.0).round();
    let (sin, cos) = libm::sincos((turns - quarters / 4.0) * TAU);
    (0..(quarters as i64).rem_euclid(4)).fold(DVec2::new(cos, sin), |vector, _| vector.perp())
}

/// Goes from 0 to 1, level at both ends. Returns the value and the slope.
pub(super) fn ease(t: f64) -> (f64, f64) {
    let t = t.clamp(0.0, 1.0);
    (t * t * (3.0 - 2.0 * t), 6.0 * t * (1.0 - t))
}
