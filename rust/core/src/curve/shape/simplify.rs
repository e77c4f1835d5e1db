//! Fits a smooth path to a surveyed one, through as few of its points as the tolerance allows.
//!
//! It starts from the ends, and splits each span that strays at about its worst point. A kept point's direction comes
//! from a window that grows with its spans, so that the survey's noise does not turn it.

use glam::DVec3;

use super::step::kind;
use super::{Context, MOST_LENGTH, Shape};
use crate::Result;
use crate::base::memory::{List, list};
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{SpanShape, span_shapes};
use crate::model::settings::{Blend, Point, PointType};

/// A point's roll may differ by this many degrees from what its neighbours give, and its scale and up by this much.
const ROLL_TOLERANCE: f64 = 1.0;
const SCALE_TOLERANCE: f64 = 0.02;
/// Each of the survey's spans is compared at these parameters.
const PROBES: [f64; 4] = [0.0, 0.25, 0.5, 0.75];

kind! {
    /// Fits a smooth path with far fewer points to a surveyed one. Pinned points stay.
    modifier "simplify" => Simplify {
        /// How far the new path may be from the old one.
        tolerance: f64 = [10], Length(0.01, MOST_LENGTH);
    }
}

/// The path to fit. On a closed one, the index past the last point is the first again.
struct Survey<'a> {
    shape: &'a Shape,
    spans: List<SpanShape>,
    /// This has each point's distance along the chords.
    at: List<f64>,
}

/// A span of the new path, which was found to be within the tolerance.
#[derive(Clone, Copy, PartialEq)]
struct Fit {
    end: usize,
    directions: [DVec3; 2],
    tangents: [DVec3; 2],
}

impl Simplify {
    fn run(self, shape: &mut Shape, _: &mut Context) -> Result<()> {
        let survey = Survey::new(shape);
        let last = survey.spans.len();
        let is_fixed = |&index: &usize| {
            let starts_third = shape.closed && [last / 3, 2 * last / 3].contains(&index);
            survey.point(index).pinned
                || starts_third
                || index == last
                || index == 0
                || survey.ends_at(index) != [false; 2]
        };
        let (mut kept, mut fits): (List<_>, _) = ((0..=last).filter(is_fixed).collect(), list![None::<Fit>; last]);

        // A split turns the directions beside it, so all is looked at again until nothing splits.
        loop {
            let directions: List<_> = (0..kept.len()).map(|place| survey.direction(&kept, place)).collect();
            let mut splits = List::new();
            for (&[start, end], &directions) in kept.array_windows().zip(directions.array_windows()) {
                if fits[start].is_none_or(|fit| (fit.end, fit.directions) != (end, directions)) {
                    fits[start] =
                        survey.fit([start, end], directions, self.tolerance).map_err(|at| splits.push(at)).ok();
                }
            }
            if splits.is_empty() {
                break;
            }
            kept.extend(splits);
            kept.sort_unstable();
        }

        let bare = |&index: &usize| Point { arrive: None, leave: None, ..*survey.point(index) };
        let mut points: List<_> = kept[..kept.len() - usize::from(shape.closed)].iter().map(bare).collect();
        for (place, &start) in kept[..kept.len() - 1].iter().enumerate().filter(|(_, at)| !survey.spans[**at].is_jump) {
            let ([leave, arrive], next) =
                (fits[start].expect("no span was split").tangents, (place + 1) % points.len());
            if leave == DVec3::ZERO && arrive == DVec3::ZERO {
                points[place].kind = PointType::Linear;
            } else {
                (points[place].kind, points[place].leave) = (PointType::Curve, Some(leave));
                points[next].arrive = Some(arrive);
            }
        }
        shape.points = points.into();
        Ok(())
    }
}

impl<'a> Survey<'a> {
    fn new(shape: &'a Shape) -> Self {
        let spans = span_shapes(&shape.points, shape.closed, Blend::Monotone);
        let mut at = list![0.0];
        spans.iter().for_each(|span| at.push(at[at.len() - 1] + span.position.at(1.0).distance(span.position.at(0.0))));
        Self { shape, spans, at }
    }

    fn point(&self, index: usize) -> &Point {
        &self.shape.points[index % self.shape.points.len()]
    }

    /// Says whether the path stops just before a point, and whether it does just after it.
    fn ends_at(&self, index: usize) -> [bool; 2] {
        let count = self.spans.len();
        let stops = |span: usize| {
            (!self.shape.closed && !(count..2 * count).contains(&span)) || self.spans[span % count].is_jump
        };
        [stops(count + index - 1), stops(count + index)]
    }

    fn position(&self, distance: f64) -> DVec3 {
        let length = self.at[self.spans.len()];
        let distance = if self.shape.closed && length > 0.0 { distance.rem_euclid(length) } else { distance };
        let span = self.at.partition_point(|&at| at < distance).clamp(1, self.spans.len()) - 1;
        let share = (distance - self.at[span]) / (self.at[span + 1] - self.at[span]).max(f64::MIN_POSITIVE);
        self.spans[span].position.at(share.clamp(0.0, 1.0))
    }

    /// Gives the direction at one of the kept points, by a difference that is exact on a circle.
    fn direction(&self, kept: &[usize], place: usize) -> DVec3 {
        let (count, index) = (kept.len() - 1, kept[place]);
        let length = |span: usize| self.at[kept[span % count + 1]] - self.at[kept[span % count]];
        let (behind, ahead, here) = (length(place + count - 1), length(place), self.point(index).position);
        let around = |window: f64| self.position(self.at[index] + window) - here;
        match self.ends_at(index) {
            [false, false] => around(behind.min(ahead) / 4.0) - around(-behind.min(ahead) / 4.0),
            [true, _] => around(ahead / 6.0) * 4.0 - around(ahead / 3.0),
            [false, true] => around(-behind / 3.0) - around(-behind / 6.0) * 4.0,
        }
        .normalize_or_zero()
    }

    /// Fits one span between two points, or else gives the point at which to split it.
    fn fit(&self, [start, end]: [usize; 2], directions: [DVec3; 2], tolerance: f64) -> std::result::Result<Fit, usize> {
        let (from, to) = (self.point(start), self.point(end));
        // The chord over cos²(θ/4) keeps a circle round.
        let handle = from.position.distance(to.position) * 2.0 / (1.0 + (directions[0] + directions[1]).length() / 2.0);
        let tangents = directions.map(|direction| direction * handle);
        let curve = Cubic::hermite(from.position, tangents[0], to.position, tangents[1]);
        let length = (self.at[end] - self.at[start]).max(f64::MIN_POSITIVE);

        // Each error is a multiple of its tolerance.
        let error_at = |index: usize| {
            let share = |t: f64| (self.at[index] + (self.at[index + 1] - self.at[index]) * t - self.at[start]) / length;
            let strays = PROBES.map(|t| distance_to(&curve, self.spans[index].position.at(t), share(t)));
            let (own, share, up) = (self.point(index), share(0.0), |point: &Point| point.up.unwrap_or(DVec3::Z));
            let roll = (from.roll + (to.roll - from.roll) * share - own.roll).abs() / ROLL_TOLERANCE;
            let scale = from.scale.lerp(to.scale, share).distance(own.scale);
            let tilt = up(from).lerp(up(to), share).distance(up(own));
            (strays.into_iter().fold(0.0, f64::max) / tolerance).max(roll).max(scale.max(tilt) / SCALE_TOLERANCE)
        };
        let errors = (start..end).map(|index| (error_at(index), index));
        let (error, worst) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();

        // The margin is for what lies between the probes.
        if error <= 0.97 {
            Ok(Fit { end, directions, tangents })
        } else if end - start == 1 {
            Ok(Fit { end, directions, tangents: [0.0, 1.0].map(|t| self.spans[start].position.slope_at(t)) })
        } else {
            // A split near an end would gain little, and the work would grow with the square of the points.
            let margin = ((end - start) / 4).max(1);
            Err(worst.clamp(start + margin, end - margin))
        }
    }
}

/// Gives the distance from a place to a curve, near the parameter `t`.
fn distance_to(curve: &Cubic<DVec3>, place: DVec3, mut t: f64) -> f64 {
    for _ in 0..3 {
        let velocity = curve.slope_at(t);
        t = (t + (place - curve.at(t)).dot(velocity) / velocity.length_squared().max(1e-12)).clamp(0.0, 1.0);
    }
    place.distance(curve.at(t))
}
