//! Corners become circular arcs, with a clothoid at each end if one is asked for.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::step::kind;
use super::{Context, MOST_LENGTH, Shape, derived_id};
use crate::base::check;
use crate::base::limits::{MAX_POINTS, MIN_STEP};
use crate::base::memory::{List, list};
use crate::curve::path::cubic::integrate;
use crate::curve::path::{is_repeat, span_shapes};
use crate::model::settings::{Blend, Point, PointType};
use crate::{Result, WarningCode};

/// In radians. A cubic that turns by 22.5° holds an arc's curvature within 0.01%.
const MOST_TURN_OF_SPAN: f64 = PI / 8.0;
const SPANS_PER_CLOTHOID: usize = 6;
/// In radians. A slighter turn is straight, and one this near a half turn has no plane.
const LEAST_TURN: f64 = 1e-5;

kind! {
    /// Replaces each corner between two straight spans with a circular arc. If no point is linear, the points without
    /// tangents are taken as such corners.
    modifier "round" => Round {
        /// The arcs' radius. A point's own `radius` wins, and zero leaves a corner sharp.
        radius: f64 = [1000], Length(0, MOST_LENGTH);
        /// The length of the clothoid at each end of an arc, over which the curvature grows evenly.
        transition: f64 = [0], Length(0, MOST_LENGTH);
    }
}

/// The curve that replaces one corner.
#[derive(Clone, Copy)]
struct Bend {
    /// These are the arriving direction, and the one at right angles to it on the inside of the bend.
    axes: [DVec3; 2],
    /// In radians.
    turn: f64,
    radius: f64,
    transition: f64,
}

impl Bend {
    fn length(&self) -> f64 {
        self.radius * self.turn + self.transition
    }

    /// Gives how far it has turned at a distance from its start.
    fn heading(&self, distance: f64) -> f64 {
        let from_end = distance.min(self.length() - distance);
        let turned = match from_end < self.transition {
            true => from_end * from_end / (2.0 * self.radius * self.transition),
            false => (from_end - self.transition / 2.0) / self.radius,
        };
        if distance == from_end { turned } else { self.turn - turned }
    }

    /// Gives the distances of its points, of which one is at its middle.
    fn knots(&self) -> List<f64> {
        let arc = self.length() / 2.0 - self.transition;
        let even = |from: f64, length: f64, count: usize| {
            (0..if length > MIN_STEP { count } else { 0 }).map(move |i| from + length * i as f64 / count as f64)
        };
        let arc_spans = (arc / self.radius / MOST_TURN_OF_SPAN - 1e-9).ceil().max(1.0) as usize;
        let mut knots: List<_> = even(0.0, self.transition, SPANS_PER_CLOTHOID).collect();
        knots.extend(even(self.transition, arc, arc_spans));
        let mirrored: List<_> = knots.iter().rev().map(|knot| self.length() - knot).collect();
        knots.push(self.length() / 2.0);
        knots.extend(&mirrored);
        knots
    }

    /// Gives the way between two distances, along its axes.
    fn way(&self, from: f64, to: f64) -> DVec2 {
        [libm::cos, libm::sin].map(|part| integrate(from, to, |at| part(self.heading(at)))).into()
    }

    /// Gives how far before and after the corner it starts and ends.
    fn setback(&self) -> f64 {
        let knots = self.knots();
        let middle: DVec2 = knots[..=knots.len() / 2].array_windows().map(|&[from, to]| self.way(from, to)).sum();
        middle.x + middle.y * libm::tan(self.turn / 2.0)
    }

    /// Gives its points. The one at the middle is the corner's own, and the last starts a straight span.
    fn points(&self, corner: &Point) -> List<Point> {
        let (knots, in_space) = (self.knots(), |way: DVec2| self.axes[0] * way.x + self.axes[1] * way.y);
        let blank = Point { kind: PointType::Curve, arrive: None, leave: None, radius: None, pinned: false, ..*corner };
        let mut points = list![blank; knots.len()];
        points[0].position -= self.axes[0] * self.setback();
        for (index, &[from, to]) in knots.array_windows().enumerate() {
            // Tangents of 4 tan(θ/4) put the middle of each span on the circle too.
            let turn = (self.heading(to) - self.heading(from)).max(1e-9);
            let handle = (to - from) * 4.0 * libm::tan(turn / 4.0) / turn;
            let tangent = |at| in_space(DVec2::new(libm::cos(self.heading(at)), libm::sin(self.heading(at)))) * handle;
            points[index + 1].position = points[index].position + in_space(self.way(from, to));
            (points[index].leave, points[index + 1].arrive) = (Some(tangent(from)), Some(tangent(to)));
        }
        for (index, point) in points.iter_mut().enumerate().filter(|(index, _)| *index != knots.len() / 2) {
            // The ends keep their ids when the number of points between them changes.
            point.id = derived_id("round", [corner.id; 2], if index + 1 == knots.len() { usize::MAX } else { index });
        }
        points[knots.len() / 2].pinned = corner.pinned;
        points[knots.len() - 1].kind = PointType::Linear;
        points
    }
}

impl Round {
    fn run(self, shape: &mut Shape, context: &mut Context) -> Result<()> {
        let (numbers, points) = polygon(shape);
        let count = points.len();
        let leg = |index: usize| points[(index + 1) % count].position - points[index].position;
        let mut bends: List<_> = (0..count).map(|index| self.bend_at(&points, index, shape.closed)).collect();

        // The two bends on a leg share it in proportion to what they ask for.
        let setbacks: List<_> = bends.iter().map(|bend| bend.map_or(0.0, |bend| bend.setback())).collect();
        let room = |index: usize| leg(index).length() / (setbacks[index] + setbacks[(index + 1) % count]);
        let mut shrunk = List::new();
        for (index, slot) in bends.iter_mut().enumerate() {
            let Some(bend) = slot else { continue };
            let (share, asked) = (room(index).min(room((index + count - 1) % count)).min(1.0), bend.radius);
            (bend.radius, bend.transition) = (bend.radius * share, bend.transition * share);
            if share < 1.0 - 1e-6 || bend.transition < self.transition * (1.0 - 1e-6) {
                shrunk.push((numbers[index], asked, *bend));
            }
            slot.take_if(|bend| bend.length() < 100.0 * MIN_STEP);
        }
        self.warn_of(&shrunk, context);

        let (mut rounded, mut start) = (List::new(), 0);
        for (index, (point, bend)) in points.iter().zip(&bends).enumerate() {
            let own = bend.map_or_else(|| list![*point], |bend| bend.points(point));
            start = if index == 0 { own.len() / 2 } else { start };
            rounded.extend(own.iter().map(|&point| (point, bend.is_none())));
            check::count("", rounded.len(), MAX_POINTS)?;
        }
        // A closed shape still starts at its first point.
        rounded.rotate_left(start);
        shape.points = without_empty_legs(rounded).into();
        Ok(())
    }

    fn bend_at(&self, points: &[Point], index: usize, closed: bool) -> Option<Bend> {
        let count = points.len();
        let [before, corner, after] = [count - 1, 0, 1].map(|step| &points[(index + step) % count]);
        let is_corner =
            (closed || (1..count - 1).contains(&index)) && [before.kind, corner.kind] == [PointType::Linear; 2];
        let arriving = (corner.position - before.position).try_normalize().filter(|_| is_corner)?;
        let leaving = (after.position - corner.position).try_normalize()?;
        let inward = leaving.reject_from_normalized(arriving);
        let (turn, radius) =
            (libm::atan2(inward.length(), leaving.dot(arriving)), corner.radius.unwrap_or(self.radius));
        let transition = self.transition.min(radius * turn);
        let bend = || Bend { axes: [arriving, inward.normalize()], turn, radius, transition };
        (radius > 0.0 && (LEAST_TURN..PI - LEAST_TURN).contains(&turn)).then(bend)
    }

    /// Each item has a point's place in the list, the radius that it asked for, and what it got.
    fn warn_of(&self, shrunk: &[(usize, f64, Bend)], context: &mut Context) {
        let Some(&(point, asked, bend)) = shrunk.first() else { return };
        let (what, asked, got, advice) = match bend.radius < asked * (1.0 - 1e-6) {
            true => ("radius", asked, bend.radius, "move the points apart"),
            false => ("transition", self.transition, bend.transition, "use a larger radius"),
        };
        let others = match shrunk.len() - 1 {
            0 => String::new(),
            more => format!(", and at {more} more"),
        };
        let (asked, got) = (asked / 100.0, got / 100.0);
        let message = format_args!(
            "a {what} of {asked:.2} m does not fit and shrinks, to {got:.2} m at point {point}{others}; {advice}"
        );
        context.warn(WarningCode::RadiusShrunk, message);
    }
}

/// Gives the shape's points without repeats, with their places in its list. Those that start a straight span are
/// linear, and the ends of a curved span have tangents, so that it stays as it is when its neighbours move.
fn polygon(shape: &Shape) -> (List<usize>, List<Point>) {
    let (spans, count) = (span_shapes(&shape.points, shape.closed, Blend::Monotone), shape.points.len());
    let has_lines = shape.points.iter().any(|point| point.kind == PointType::Linear);
    let is_bare = |index: usize| shape.points[index].arrive.or(shape.points[index].leave).is_none();
    let mut points = List::from(&shape.points[..]);
    for (index, span) in spans.iter().enumerate().filter(|(_, span)| !span.is_jump) {
        let next = (index + 1) % count;
        if points[index].kind == PointType::Linear || (!has_lines && is_bare(index) && is_bare(next)) {
            points[index].kind = PointType::Linear;
        } else if !span.position.is_constant() {
            points[index].leave = Some(span.position.slope_at(0.0));
            points[next].arrive = Some(span.position.slope_at(1.0));
        }
    }

    let mut kept = List::<(usize, Point)>::new();
    for (index, &point) in points.iter().enumerate() {
        match kept.last_mut().filter(|_| is_repeat(&shape.points[index - 1], &shape.points[index])) {
            Some((_, first)) => *first = joined(first, first, &point),
            None => kept.push((index, point)),
        }
    }
    if shape.closed && kept.len() > 1 && is_repeat(&shape.points[count - 1], &shape.points[0]) {
        kept[0].1.arrive = kept.pop().and_then(|(_, last)| last.arrive);
    }
    (kept.iter().map(|point| point.0).collect(), kept.iter().map(|point| point.1).collect())
}

/// Gives `kept` in the place of two points that lie together.
fn joined(kept: &Point, first: &Point, second: &Point) -> Point {
    Point { kind: second.kind, arrive: first.arrive, leave: second.leave, ..*kept }
}

/// Joins the ends of each leg that its bends have used up. A flag says that a point is one of the shape's own.
fn without_empty_legs(mut points: List<(Point, bool)>) -> List<Point> {
    points.dedup_by(|(next, is_own), (last, was_own)| {
        let is_empty = last.kind == PointType::Linear && last.position.distance(next.position) < MIN_STEP;
        if is_empty {
            (*last, *was_own) = (joined(if *is_own { next } else { last }, last, next), *is_own || *was_own);
        }
        is_empty
    });
    points.iter().map(|point| point.0).collect()
}
