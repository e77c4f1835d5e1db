//! The generators that are one textbook figure.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3, dvec2};

use super::drawing::{Drawing, Sample, Stroke, circle};
use super::step::kind;
use super::{MOST_LENGTH, MOST_POINTS};
use crate::base::limits::MAX_ANGLE;
use crate::base::memory::List;
use crate::model::settings::{Point, PointType};
use crate::{Error, Result};

kind! {
    /// A straight row of points from the origin.
    generator "line" => Line {
        /// Which way it runs, as a vector of any length.
        direction: DVec3 = [1, 0, 0], Number(-1e6, 1e6);
        /// From one point to the next.
        step: f64 = [500], Length(1, MOST_LENGTH);
        /// How many points it has.
        points: usize = [12], Count(2, MOST_POINTS);
    }
}

impl Line {
    fn run(self) -> Result<Drawing> {
        if self.direction.length() < 1e-12 {
            return Err(Error::invalid("direction", "expected a direction, found a vector of no length"));
        }
        let (step, spans) = (self.direction.normalize() * self.step, (self.points - 1) as f64);
        let at = |t: f64| Sample::new(step * (t * spans).round(), step * spans);
        Drawing::trace([Stroke::new(self.step * spans, 1, at)], self.points, false)
    }
}

kind! {
    /// A closed ellipse or circle.
    generator "ellipse" => Ellipse {
        /// Along X and Y.
        radius: DVec2 = [2600, 1700], Length(1, MOST_LENGTH);
        /// How many points it has.
        points: usize = [16], Count(3, MOST_POINTS);
        /// Seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl Ellipse {
    fn run(self) -> Result<Drawing> {
        let at = |t| flat(circle(t) * self.radius, circle(t).perp() * self.radius * TAU);
        let leg = Stroke::new(self.radius.length(), 3, at).turning(1.0);
        Ok(Drawing::trace([leg], self.points, true)?.running(self.clockwise))
    }
}

kind! {
    /// A closed rectangle with round corners.
    generator "rectangle" => Rectangle {
        /// From the middle to the sides, along X and Y.
        half_size: DVec2 = [5000, 3000], Length(1, MOST_LENGTH);
        /// Zero is sharp. It is held to the shorter half size.
        corner_radius: f64 = [1500], Length(0, MOST_LENGTH);
        /// How many points it has.
        points: usize = [64], Count(4, MOST_POINTS);
        /// Seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl Rectangle {
    fn run(self) -> Result<Drawing> {
        Ok(rounded_rectangle(self.half_size, self.corner_radius, self.points)?.running(self.clockwise))
    }
}

/// From the middle of the side at +X.
pub(super) fn rounded_rectangle(half_size: DVec2, corner_radius: f64, points: usize) -> Result<Drawing> {
    let radius = corner_radius.min(half_size.min_element());
    let start = dvec2(half_size.x, 0.0).extend(0.0);
    let (mut legs, mut end) = (List::new(), start);
    for first in [0.0, 0.25, 0.5, 0.75] {
        let centre = (half_size - radius) * (circle(first) + circle(first + 0.25));
        let at = move |t: f64| {
            let outward = circle(first + t / 4.0) * radius;
            flat(centre + outward, outward.perp() * FRAC_PI_2)
        };
        legs.extend([Stroke::straight(end, at(0.0).position), Stroke::new(radius * FRAC_PI_2, 1, at).turning(0.25)]);
        end = at(1.0).position;
    }
    legs.push(Stroke::straight(end, start));
    Drawing::trace(legs, points, true)
}

kind! {
    /// A closed regular polygon, with a point at each corner.
    generator "polygon" => Polygon {
        /// How many sides it has.
        sides: usize = [6], Count(3, MOST_POINTS);
        /// Of the circle through its corners.
        diameter: f64 = [4000], Length(1, MOST_LENGTH);
        /// The yaw of the first corner, from +X.
        start_angle: f64 = [0], Angle(-MAX_ANGLE, MAX_ANGLE);
        /// Straight sides. Otherwise a smooth curve goes through the corners.
        sharp: bool = [1], Flag(0, 1);
        /// Seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl Polygon {
    fn run(self) -> Result<Drawing> {
        let side = if self.clockwise { 1.0 } else { -1.0 } / self.sides as f64;
        let corner = |i: f64| circle(self.start_angle / 360.0 + i * side).extend(0.0) * (self.diameter / 2.0);
        let point = |i: usize| {
            let [previous, this, next] = [-1.0, 0.0, 1.0].map(|by| corner(i as f64 + by));
            let (kind, arrive, leave) = match self.sharp {
                true => (PointType::Linear, this - previous, next - this),
                false => (PointType::Curve, (next - previous) / 2.0, (next - previous) / 2.0),
            };
            Point { kind, arrive: Some(arrive), leave: Some(leave), ..Point::at(this) }
        };
        Ok(Drawing { points: (0..self.sides).map(point).collect(), closed: true })
    }
}

kind! {
    /// A spiral or a helix round the Z axis.
    generator "spiral" => Spiral {
        /// At the first point.
        start_diameter: f64 = [700], Length(1, MOST_LENGTH);
        /// At the last point.
        end_diameter: f64 = [4000], Length(1, MOST_LENGTH);
        /// How often it goes round.
        turns: f64 = [3], Number(0.01, 10_000);
        /// How far it rises in all. Negative goes down.
        height: f64 = [3000], Length(-MOST_LENGTH, MOST_LENGTH);
        /// How many points it has: more than four for each turn.
        points: usize = [48], Count(2, MOST_POINTS);
        /// Seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl Spiral {
    fn run(self) -> Result<Drawing> {
        let growth = (self.end_diameter - self.start_diameter) / 2.0;
        let at = |t: f64| {
            let (outward, radius) = (circle(t * self.turns), self.start_diameter / 2.0 + growth * t);
            let velocity = outward * growth + outward.perp() * (radius * TAU * self.turns);
            Sample::new((outward * radius).extend(self.height * t), velocity.extend(self.height))
        };
        let leg = Stroke::new(self.start_diameter, (self.turns * 4.0).ceil() as usize, at).turning(self.turns);
        Ok(Drawing::trace([leg], self.points, false)?.running(self.clockwise))
    }
}

kind! {
    /// A closed figure of eight that passes over itself at the origin.
    generator "lemniscate" => Lemniscate {
        /// From the crossing to the far end of a lobe.
        half_width: f64 = [2000], Length(1, MOST_LENGTH);
        /// Between the two passes at the crossing.
        height: f64 = [200], Length(0, MOST_LENGTH);
        /// How many points it has.
        points: usize = [38], Count(8, MOST_POINTS);
        /// Of the first lobe, seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl Lemniscate {
    fn run(self) -> Result<Drawing> {
        let at = |t: f64| {
            let ([position, velocity], rise) = (eight(t).map(|v| v * self.half_width), circle(t) * (self.height / 2.0));
            Sample::new(position.extend(rise.y), velocity.extend(rise.x * TAU))
        };
        // With a point on each pass, the gap is exact.
        let legs = [([0.0, 0.25], 2), ([0.25, 0.75], 4), ([0.75, 1.0], 2)];
        let legs = legs.map(|(part, quarters)| Stroke::part(part, self.half_width * quarters as f64, quarters, at));
        Ok(Drawing::trace(legs, self.points, true)?.running(self.clockwise))
    }
}

/// The position and velocity on Bernoulli's lemniscate of half width 1, which crosses at 0.25 and 0.75.
pub(super) fn eight(turns: f64) -> [DVec2; 2] {
    let DVec2 { x: cos, y: sin } = circle(turns);
    let below = 1.0 + sin * sin;
    let position = dvec2(cos, sin * cos) / below;
    [position, (dvec2(-sin, cos * cos - sin * sin) - position * (2.0 * sin * cos)) * (TAU / below)]
}

fn flat(position: DVec2, velocity: DVec2) -> Sample {
    Sample::new(position.extend(0.0), velocity.extend(0.0))
}
