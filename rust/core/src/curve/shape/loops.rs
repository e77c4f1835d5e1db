//! Vertical loops: alone, on a track, and put into any spline.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};

use super::drawing::{Drawing, Sample, Stroke, circle};
use super::fitted::{Fitted, point_at, up_for};
use super::plain::rounded_rectangle;
use super::step::kind;
use super::{Context, MOST_LENGTH, MOST_POINTS, Shape, own_up};
use crate::base::hash::IdSet;
use crate::base::memory::{List, stable_sort};
use crate::curve::path::{Frame, Side};
use crate::model::settings::{Point, PointType};
use crate::{Error, Result, WarningCode, WorldSettings};

const LEAST_SPANS: usize = 6;
/// The ids of a loop's points count from this, in a thousand for each loop.
const FIRST_ID: u64 = 1_000_000;
/// A loop this close to a point, as a share of its radius, starts at that point.
const SNAP: f64 = 0.01;
/// The most that a closed spline is skewed to take back its loops' drift, as a share of its length.
const MOST_SKEW: f64 = 0.25;

/// One turn up from `entry` in the frame's plane. It ends `drift` away, in the direction that it started in.
fn loop_leg(entry: DVec3, frame: Frame, radius: f64, drift: DVec3) -> Stroke<'static> {
    let at = move |t: f64| {
        let DVec2 { x: cos, y: sin } = circle(t);
        let (ahead, up) = (frame.x * cos + frame.z * sin, frame.z * cos - frame.x * sin);
        // A quintic, so that the way in and the way out are all of the drift apart where they pass.
        let (share, rate) = (t * t * t * (10.0 + t * (6.0 * t - 15.0)), 30.0 * (t * (1.0 - t)) * (t * (1.0 - t)));
        let position = entry + (frame.z - up) * radius + drift * share;
        Sample { up: own_up(up), ..Sample::new(position, ahead * (radius * TAU) + drift * rate) }
    };
    Stroke::new(radius * TAU + drift.length(), LEAST_SPANS, at).turning(1.0)
}

kind! {
    /// A straight from the origin along +X, with one vertical loop.
    generator "vertical_loop" => VerticalLoop {
        /// The straight before the loop.
        run_up: f64 = [2000], Length(0, MOST_LENGTH);
        /// The straight after the loop.
        run_out: f64 = [2000], Length(0, MOST_LENGTH);
        /// Of the loop.
        radius: f64 = [800], Length(1, MOST_LENGTH);
        /// How far the loop moves the track to the right.
        drift: f64 = [500], Length(-MOST_LENGTH, MOST_LENGTH);
        /// How many points it has.
        points: usize = [24], Count(LEAST_SPANS + 1, MOST_POINTS);
    }
}

impl VerticalLoop {
    fn run(self) -> Result<Drawing> {
        let (entry, drift) = (DVec3::X * self.run_up, DVec3::Y * self.drift);
        let legs = [
            Stroke::straight(DVec3::ZERO, entry),
            loop_leg(entry, Frame::new(DVec3::X, DVec3::Z), self.radius, drift),
            Stroke::straight(entry + drift, entry + drift + DVec3::X * self.run_out),
        ];
        Drawing::trace(legs, self.points, false)
    }
}

kind! {
    /// A closed rectangle with round corners, and a vertical loop on up to four of its sides.
    generator "loop_track" => LoopTrack {
        /// From the middle to the sides, along X and Y.
        half_size: DVec2 = [5000, 3000], Length(1, MOST_LENGTH);
        /// It is held to the shorter half size.
        corner_radius: f64 = [1500], Length(0, MOST_LENGTH);
        /// Which sides have a loop. Side 0 is at +X, and the others follow along the track.
        sides: Vec<f64> = [1, 3], Count(0, 3);
        /// Where on its side's straight each loop is, from 0 to 1. One value serves for all.
        position: Vec<f64> = [0.5], Number(0, 1);
        /// Of each loop. One value serves for all.
        radius: Vec<f64> = [1800], Length(1, MOST_LENGTH);
        /// How far each loop moves the track to the right. One value serves for all.
        drift: Vec<f64> = [500], Length(-MOST_LENGTH, MOST_LENGTH);
        /// How many points the rectangle has.
        points: usize = [36], Count(4, MOST_POINTS);
        /// How many spans each loop has.
        loop_points: usize = [16], Count(LEAST_SPANS, 360);
        /// Seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl LoopTrack {
    fn run(self) -> Result<Drawing> {
        let Drawing { points, closed } =
            rounded_rectangle(self.half_size, self.corner_radius, self.points)?.running(self.clockwise);
        let corner = self.corner_radius.min(self.half_size.min_element());
        let straights = (self.half_size - corner) * 2.0;
        let quarter = straights.element_sum() / 2.0 + corner * FRAC_PI_2;
        let positions = for_each_loop("position", &self.position, self.sides.len())?;
        let share = |(&side, position): (&f64, f64)| {
            let straight = if side % 2.0 == 0.0 { straights.y } else { straights.x };
            (side + (position - 0.5) * straight / quarter) / 4.0
        };
        let loops = Loop::list(self.sides.iter().zip(positions).map(share).collect(), &self.radius, &self.drift)?;
        for (i, (&side, each)) in self.sides.iter().zip(&loops).enumerate() {
            let most = if side % 2.0 == 0.0 { self.half_size.y } else { self.half_size.x };
            if self.sides[..i].contains(&side) {
                return Err(Error::invalid("sides", format!("expected one loop a side, found two on side {side}")));
            } else if each.radius > most {
                let message =
                    format!("the loop does not fit on side {side}: expected at most {most}, found {}", each.radius);
                return Err(Error::invalid("radius", message));
            }
        }

        let mut shape = Shape { points: points.into(), closed, ..Shape::default() };
        match insert(&mut shape, loops, self.loop_points, &WorldSettings::default())?.first() {
            None => Ok(Drawing { points: shape.points.into(), closed }),
            Some((index, why)) => {
                Err(Error::invalid("", format!("the loop on side {} does not fit: {why}", self.sides[*index])))
            }
        }
    }
}

kind! {
    /// Puts vertical loops into the spline. What follows a loop moves by its drift.
    modifier "insert_loops" => InsertLoops {
        /// Where each loop is, as a share of the length.
        at: Vec<f64> = [0.5], Number(0, 1);
        /// Of each loop. One value serves for all.
        radius: Vec<f64> = [800], Length(1, MOST_LENGTH);
        /// How far each loop moves the track to the right. One value serves for all.
        drift: Vec<f64> = [500], Length(-MOST_LENGTH, MOST_LENGTH);
        /// How many spans each loop has.
        loop_points: usize = [16], Count(LEAST_SPANS, 360);
    }
}

impl InsertLoops {
    fn run(self, shape: &mut Shape, context: &mut Context) -> Result<()> {
        let loops = Loop::list(self.at.clone(), &self.radius, &self.drift)?;
        for (index, why) in insert(shape, loops, self.loop_points, context.world)? {
            context.warn(WarningCode::LoopSkipped, format_args!("the loop at {} does not fit: {why}", self.at[index]));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Loop {
    /// Its place in the step's lists.
    index: usize,
    /// Of the spline's length.
    share: f64,
    radius: f64,
    drift: f64,
}

impl Loop {
    fn list(shares: Vec<f64>, radii: &[f64], drifts: &[f64]) -> Result<List<Self>> {
        let (radii, drifts) =
            (for_each_loop("radius", radii, shares.len())?, for_each_loop("drift", drifts, shares.len())?);
        let each = |(index, share)| Self { index, share, radius: radii[index], drift: drifts[index] };
        Ok(shares.into_iter().enumerate().map(each).collect())
    }
}

fn for_each_loop(field: &str, values: &[f64], count: usize) -> Result<Vec<f64>> {
    match values {
        [value] => Ok(vec![*value; count]),
        _ if values.len() == count => Ok(values.to_vec()),
        _ => Err(Error::invalid(
            field,
            format!("expected one value, or {count} for as many loops, found {}", values.len()),
        )),
    }
}

/// A loop that has found its place.
struct PlacedLoop {
    source: Loop,
    distance: f64,
    /// The span, and the parameter in it. A parameter of zero is the span's first point.
    place: (usize, f64),
    frame: Frame,
    drift: DVec3,
}

/// A loop's index, and why it was left out.
type Skipped = (usize, &'static str);

/// Returns the loops in order along the path.
fn find_places(path: &Fitted, closed: bool, mut loops: List<Loop>) -> (List<PlacedLoop>, List<Skipped>) {
    let length = path.length();
    loops.iter_mut().filter(|_| closed).for_each(|each| each.share -= each.share.floor());
    stable_sort(&mut loops, |a, b| a.share.total_cmp(&b.share));
    let (mut placed, mut skipped, mut all_drift) = (List::<PlacedLoop>::new(), List::new(), DVec3::ZERO);
    for source in loops {
        let gap_to = |other: &PlacedLoop| other.source.radius + source.radius;
        let wanted = (source.share * length).max(placed.last().map_or(0.0, |last| last.distance + gap_to(last)));
        let latest = placed.first().filter(|_| closed).map_or(length, |first| length + first.distance - gap_to(first));
        let (distance, place) = snapped(path, closed, if closed { wanted % length } else { wanted }, source.radius);
        let frame = path.pose(distance, Side::Leaving).frame;
        let drift = frame.y * source.drift;
        if 2.0 * source.radius > length {
            skipped.push((source.index, "it is wider than the spline is long"));
        } else if wanted > latest {
            skipped.push((source.index, "the loops before it leave no room"));
        } else if closed && (all_drift + drift).length() > MOST_SKEW * length {
            skipped.push((source.index, "the spline could not take back its drift and close"));
        } else {
            all_drift += drift;
            placed.push(PlacedLoop { source, distance: wanted, place, frame, drift });
        }
    }
    stable_sort(&mut placed, |a, b| a.place.0.cmp(&b.place.0).then(a.place.1.total_cmp(&b.place.1)));
    (placed, skipped)
}

/// The distance and place at which a loop starts.
fn snapped(path: &Fitted, closed: bool, distance: f64, radius: f64) -> (f64, (usize, f64)) {
    let (span, t) = path.locate(distance);
    let is_near = |point: &usize| (path.distance_of(*point) - distance).abs() <= SNAP * radius;
    match [span, span + 1].into_iter().find(is_near) {
        Some(point) if closed && point == path.span_count() => (0.0, (0, 0.0)),
        Some(point) => (path.distance_of(point), (point, 0.0)),
        None => (distance, (span, t)),
    }
}

/// Cuts the path where the loops start, and leaves its course as it is: every point gets its tangents and its up.
/// Returns each point with its distance, and the loop that starts at it.
fn cut<'a>(shape: &Shape, path: &Fitted, loops: &'a [PlacedLoop]) -> List<(Point, f64, Option<&'a PlacedLoop>)> {
    let (mut loops, mut knots, mut arrive) = (loops.iter().peekable(), List::new(), None);
    for (span, own) in shape.points.iter().enumerate() {
        let distance = path.distance_of(span);
        let up = up_for(&path.pose(distance, Side::Leaving).frame, own.up);
        knots.push((
            Point { arrive, leave: arrive, up, ..*own },
            distance,
            loops.next_if(|each| each.place == (span, 0.0)),
        ));
        if span == path.span_count() {
            return knots;
        }
        let (curve, mut from) = (path.curve(span), 0.0);
        loop {
            let inside = loops.next_if(|each| each.place.0 == span);
            let (to, last) = (inside.map_or(1.0, |each| each.place.1), knots.len() - 1);
            knots[last].0.leave = Some(curve.slope_at(from) * (to - from));
            arrive = Some(curve.slope_at(to) * (to - from));
            let Some(each) = inside else { break };
            let distance = each.distance % path.length();
            let point = point_at(&path.pose(distance, Side::Leaving));
            knots.push((Point { kind: own.kind, position: curve.at(to), arrive, ..point }, distance, inside));
            from = to;
        }
    }
    knots[0].0.arrive = arrive;
    knots
}

fn insert(shape: &mut Shape, loops: List<Loop>, spans: usize, world: &WorldSettings) -> Result<List<Skipped>> {
    let path = Fitted::new(shape, world)?;
    let (placed, skipped) = find_places(&path, shape.closed, loops);
    if placed.is_empty() {
        return Ok(skipped);
    }
    // A closed spline takes all the drift back, evenly along its length.
    let skew =
        if shape.closed { -placed.iter().map(|each| each.drift).sum::<DVec3>() / path.length() } else { DVec3::ZERO };
    let skewed = |tangent: DVec3| tangent + skew * tangent.length();
    let mut taken: IdSet = shape.points.iter().map(|point| point.id).collect();
    let (mut points, mut shift) = (List::new(), DVec3::ZERO);
    for (point, distance, starting) in cut(shape, &path, &placed) {
        let (arrive, leave) = (point.arrive.map(skewed), point.leave.map(skewed));
        let point = Point { position: point.position + shift + skew * distance, arrive, leave, ..point };
        let Some(&PlacedLoop { source, frame, drift, place, .. }) = starting else {
            points.push(point);
            continue;
        };
        let leg = loop_leg(point.position, Frame::new(skewed(frame.x).normalize(), frame.z), source.radius, drift);
        for (i, mut new) in leg.points(spans).enumerate() {
            new.id = FIRST_ID + 1000 * source.index as u64 + i as u64;
            while !taken.insert(new.id) {
                new.id += FIRST_ID;
            }
            let id = if place.1 == 0.0 { point.id } else { new.id };
            points.push(match i {
                0 => Point { id, kind: PointType::Curve, leave: new.leave, ..point },
                _ if i == spans => Point { id: new.id, position: new.position, arrive: new.arrive, ..point },
                _ => Point { roll: point.roll, scale: point.scale, ..new },
            });
        }
        shift += drift;
    }
    shape.points = points.into();
    Ok(skipped)
}
