//! The wandering road: a ring, a figure of eight with a bridge, or an open route.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2, dvec3};

use super::drawing::{Drawing, Sample, Stroke, circle, ease};
use super::plain::eight;
use super::step::kind;
use super::{MOST_LENGTH, MOST_POINTS, random};
use crate::base::memory::{List, list};
use crate::curve::path::cubic::{bisect, integrate};
use crate::{Error, Result};

/// As a share of the radius, so that a ring keeps clear of its middle.
const MOST_WANDER: f64 = 1.5;

kind! {
    /// A road that wanders: a ring, which may cross itself over a bridge, or an open route along +X.
    generator "road" => Road {
        /// A ring. Otherwise an open route from the origin.
        closed: bool = [1], Flag(0, 1);
        /// Of a ring.
        radius: f64 = [8000], Length(1, MOST_LENGTH);
        /// Of an open route, along X.
        length: f64 = [15_000], Length(1, MOST_LENGTH);
        /// How many large bends it has. Smaller ones lie on top of them.
        bends: usize = [5], Count(1, 1000);
        /// The width of the band that it wanders in: at most 1.5 times a ring's radius.
        wander: f64 = [1500], Length(0, MOST_LENGTH);
        /// Another number gives other bends.
        seed: usize = [0], Count(0, u32::MAX);
        /// Twists a ring into a figure of eight, with a bridge at the origin.
        bridge: bool = [0], Flag(0, 1);
        /// Above the road that passes under it.
        bridge_height: f64 = [400], Length(0, MOST_LENGTH);
        /// Along the ground, on each side of the bridge.
        ramp_length: f64 = [2000], Length(1, MOST_LENGTH);
        /// How many points it has.
        points: usize = [150], Count(4, MOST_POINTS);
        /// Of a ring, seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl Road {
    fn run(self) -> Result<Drawing> {
        if self.closed && self.wander > MOST_WANDER * self.radius {
            let (most, found) = (MOST_WANDER * self.radius, self.wander);
            return Err(Error::invalid("wander", format!("expected at most {most} for this radius, found {found}")));
        }
        let legs = match (self.closed, self.bridge) {
            (false, true) => return Err(Error::invalid("bridge", "only a ring can cross itself, and this is open")),
            (false, false) => list![Stroke::new(self.length, self.least_spans(0.5), |t| self.route(t))],
            (true, false) => list![Stroke::new(self.radius, self.least_spans(1.0), |t| self.ring(t)).turning(1.0)],
            (true, true) => self.bridged()?,
        };
        Ok(Drawing::trace(legs, self.points, self.closed)?.running(self.clockwise))
    }

    fn small_bends(&self) -> usize {
        self.bends + self.bends / 2 + 1
    }

    /// For this share of a lap.
    fn least_spans(&self, share: f64) -> usize {
        ((4 * self.small_bends() + 4) as f64 * share).ceil() as usize
    }

    /// How far it has wandered, and how fast, by the share of a lap.
    fn offset(&self, t: f64) -> DVec2 {
        let wave = |index: usize, count: usize| {
            let phase = circle(t * count as f64 + random(self.seed, index));
            dvec2(phase.y, phase.x * TAU * count as f64)
        };
        (wave(0, self.bends) * 0.8 + wave(1, self.small_bends()) * 0.2) * (self.wander / 2.0)
    }

    /// Half a lap of the waves has as many bends, left and right, as a ring has lobes.
    fn route(&self, t: f64) -> Sample {
        let offset = self.offset(t / 2.0);
        Sample::new(dvec3(self.length * t, offset.x - self.offset(0.0).x, 0.0), dvec3(self.length, offset.y / 2.0, 0.0))
    }

    /// It wanders only toward and away from the origin, so it crosses itself nowhere else.
    fn ring(&self, t: f64) -> Sample {
        let [position, velocity] = if self.bridge { eight(t) } else { [circle(t), circle(t).perp() * TAU] };
        let offset = self.offset(t);
        let radius = self.radius + offset.x;
        Sample::new((position * radius).extend(0.0), (velocity * radius + position * offset.y).extend(0.0))
    }

    fn ground_length(&self, from: f64, to: f64) -> f64 {
        let parts = self.least_spans((to - from).abs()).max(1);
        let at = |part: usize| from + (to - from) * (part as f64 / parts as f64);
        (0..parts).map(|part| integrate(at(part), at(part + 1), |t| self.ring(t).velocity.length())).sum::<f64>().abs()
    }

    fn bridged(&self) -> Result<List<Stroke<'_>>> {
        let (crest, underpass) = (0.25, 0.75);
        let room = self.ground_length(crest, 0.0).min(self.ground_length(crest, 0.5));
        if self.ramp_length > room {
            let message = format!("expected at most {} for this radius, found {}", room.floor(), self.ramp_length);
            return Err(Error::invalid("ramp_length", message));
        }
        let foot = |end: f64| bisect(crest, end, |t| self.ground_length(crest, t) < self.ramp_length);
        let levels = [(0.0, 0.0), (foot(0.0), 0.0), (crest, self.bridge_height), (foot(0.5), 0.0), (underpass, 0.0)];
        let ends = levels[1..].iter().chain(&[(1.0, 0.0)]);
        let leg = |(&(from, low), &(to, high)): (&(f64, f64), &(f64, f64))| {
            Stroke::part([from, to], self.ground_length(from, to), self.least_spans(to - from), move |t| {
                let (plan, (share, slope)) = (self.ring(t), ease((t - from) / (to - from)));
                let climb = (high - low) * slope / (to - from);
                Sample::new(plan.position.with_z(low + (high - low) * share), plan.velocity.with_z(climb))
            })
        };
        Ok(levels.iter().zip(ends).map(leg).collect())
    }
}
