//! `follow_ground`: the path keeps its course as seen from above, and takes its heights from the base ground.

use glam::{DVec2, DVec3};

use super::grade::{Grading, PER_HEIGHT, Pin};
use crate::base::memory::{Gather, List, list};
use crate::curve::path::CORNER;
use crate::curve::path::cubic::Cubic;
use crate::curve::shape::marks::{Marks, PER_CENTIMETRE, Ruler};
use crate::curve::shape::{Shape, check_invertible, mapped};
use crate::model::ground::find_terrain;
use crate::model::settings::{Blend, FollowGround, Point};
use crate::{Error, GroundHit, HostGround, Result, WarningCode, WorldSettings};

/// In centimetres: how far the path may be from the heights that were worked out. A point is added where it is not.
const TOLERANCE: f64 = 2.0;
/// The heights are graded to this share of the steepest slope, which leaves room for the curve between them.
const HEADROOM: f64 = 0.998;
/// In centimetres. No point is added this near a corner, since a mitre must fade out within one span.
const MITRE_ROOM: f64 = 1500.0;

/// A place in the world at which the path meets other roads, with the height that they agree on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Meeting {
    pub place: DVec3,
    /// This is how the path rises there, in plan.
    pub gradient: DVec2,
}

type Warning = (WarningCode, String);

/// Gives the shape its heights, with the points that those take.
pub(super) fn follow_ground(
    shape: &mut Shape,
    (settings, meetings): (&FollowGround, &[Meeting]),
    blend: Blend,
    ground: Option<&dyn HostGround>,
    world: &WorldSettings,
) -> Result<Option<Warning>> {
    let Some(ground) = ground else {
        return Ok(Some((WarningCode::NoGround, "it follows the ground, and there is none".to_owned())));
    };
    let transform = shape.transform;
    check_invertible(&transform)?;

    // The shape is laid flat first, so that its course does not depend on the heights that it was drawn at.
    let rise = transform.vector_to_local(DVec3::Z);
    let height_of = |vector: DVec3| (transform.rotation * (transform.scale * vector)).z;
    let flatten = |point: &Point| mapped(point, |vector| vector - rise * height_of(vector), |up| up);
    let flat = Shape { points: shape.points.iter().map(flatten).gather(), ..*shape };
    let marks = Marks::new(&flat, blend, (settings.smooth / 6.0).clamp(100.0, 1000.0), world)?;
    let places: List<_> = marks.list.iter().map(|mark| transform.apply(marks.position(mark))).collect();
    let hits = find_terrain(ground, &places, &world.space);
    let warning = warn_of_misses(&marks, &hits);
    let Some(ground) = bridged(&marks, &hits, settings.lift) else { return Ok(warning) };

    let pinned = |mark| Some(&shape.points[marks.point_at(mark)?]).filter(|point| point.pinned);
    let own_heights: List<_> = marks.list.iter().map(|mark| pinned(mark).map(|it| height_of(it.position))).collect();
    let ruler = marks.ruler();
    let pin =
        |(place, height): (usize, Option<f64>)| Some(Pin { place, height: (height? * PER_HEIGHT).round() as i64 });
    let pins: List<_> = ruler.spread(&own_heights).into_iter().enumerate().filter_map(pin).collect();
    let steepest = settings.max_slope.map(|slope| libm::tan(slope.to_radians()));
    steepest.map_or(Ok(()), |steepest| check_pins(&pins, &ruler, steepest))?;
    let agreed = agreed_heights(meetings, &places, transform.position.z);
    let pins = with_wishes(pins, ruler.spread(&agreed).into_iter().enumerate().filter_map(pin), &ruler, steepest);
    let grading =
        Grading { ruler: &ruler, pins: &pins, smooth: settings.smooth, steepest: steepest.map(|it| it * HEADROOM) };
    let graded = grading.heights(&ruler.spread(&ground));
    let height = |(&graded, own): (&i64, &Option<f64>)| own.unwrap_or(graded as f64 / PER_HEIGHT);
    let heights = ruler.of_marks(&graded).iter().zip(&own_heights).map(height).collect();

    let profile = Profile::new(&marks, heights, steepest.unwrap_or(f64::MAX), shape.closed);
    shape.points = profile.points(rise).into();
    Ok(warning)
}

fn warn_of_misses(marks: &Marks, hits: &[GroundHit]) -> Option<Warning> {
    let first = hits.iter().position(|hit| !hit.is_hit())?;
    let last = first + hits[first..].iter().take_while(|hit| !hit.is_hit()).count() - 1;
    let [from, to] = [first, last].map(|mark| marks.list[mark].at as f64 / PER_CENTIMETRE / 100.0);
    let (code, what) = match hits[first].is_not_loaded() {
        true => (WarningCode::GroundNotLoaded, "the ground is not loaded"),
        false => (WarningCode::GroundMissed, "there is no ground"),
    };
    Some((code, format!("{what} to follow from {from:.1} m to {to:.1} m, so the path goes straight on there")))
}

/// Gives the ground's height at each mark, from the spline's origin. Where there is none, it goes evenly across the
/// gap, or stays level up to an end. It gives `None` if there is none at all.
fn bridged(marks: &Marks, hits: &[GroundHit], lift: f64) -> Option<List<i64>> {
    let known: List<_> = (0..hits.len()).filter(|&mark| hits[mark].is_hit()).collect();
    let mut next = 0;
    let height_at = |mark: usize| {
        next += usize::from(known.get(next).is_some_and(|&known| known < mark));
        let [before, after] = [known[next.saturating_sub(1)], known[next.min(known.len() - 1)]];
        let [from, here, to] = [before, mark, after].map(|mark| marks.list[mark].at);
        let share = if from == to { 0.0 } else { (to - here) as f64 / (to - from) as f64 };
        let depth = hits[after].distance + (hits[before].distance - hits[after].distance) * share;
        ((lift - depth) * PER_HEIGHT).round() as i64
    };
    (!known.is_empty()).then(|| (0..hits.len()).map(height_at).collect())
}

/// Gives the mark nearest to each meeting the height that goes with it, counted from `origin`. The meetings are in order.
fn agreed_heights(meetings: &[Meeting], places: &[DVec3], origin: f64) -> List<Option<f64>> {
    let (mut heights, mut mark) = (list![None; places.len()], 0);
    for Meeting { place, gradient } in meetings {
        let way = |mark: usize| (places[mark] - *place).truncate();
        // The marks are at most 10 m apart, and the centre of the road may lie beside them.
        let Some(near) = (mark..places.len()).find(|&mark| way(mark).length() < 1500.0) else { continue };
        mark = (near..places.len() - 1)
            .find(|&mark| way(mark + 1).length() > way(mark).length())
            .unwrap_or(places.len() - 1);
        heights[mark] = Some(place.z + gradient.dot(way(mark)) - origin);
    }
    heights
}

/// Adds pins that give way as far as the slope to their neighbours takes.
fn with_wishes(pins: List<Pin>, wishes: impl Iterator<Item = Pin>, ruler: &Ruler, steepest: Option<f64>) -> List<Pin> {
    let mut pins = pins;
    for mut wish in wishes {
        let Err(index) = pins.binary_search_by_key(&wish.place, |pin| pin.place) else { continue };
        for (pin, steepest) in pins[index.saturating_sub(1)..].iter().take(2).zip(steepest.iter().cycle()) {
            let run = ruler.at[pin.place].abs_diff(ruler.at[wish.place]) as f64 / PER_CENTIMETRE;
            let rise = (run * steepest * HEADROOM * HEADROOM * PER_HEIGHT) as i64;
            wish.height = wish.height.clamp(pin.height - rise, pin.height + rise);
        }
        pins.insert(index, wish);
    }
    pins
}

fn check_pins(pins: &[Pin], ruler: &Ruler, steepest: f64) -> Result<()> {
    for [from, to] in pins.array_windows() {
        let run = (ruler.at[to.place] - ruler.at[from.place]) as f64 / PER_CENTIMETRE;
        let rise = from.height.abs_diff(to.height) as f64 / PER_HEIGHT;
        if rise > (run + 1.0) * steepest {
            let at = |pin: &Pin| ruler.at[ruler.lap.map_or(pin.place, |lap| pin.place % lap)] as f64 / PER_CENTIMETRE;
            let [from, to, metres] = [at(from), at(to), rise].map(|length| length / 100.0);
            let slope = libm::atan2(rise, run).to_degrees();
            let message = format!(
                "the pinned points at {from:.1} m and {to:.1} m are {metres:.2} m apart in height, which takes a slope \
                 of {slope:.2}°; allow that, or move or unpin one"
            );
            return Err(Error::invalid("max_slope", message));
        }
    }
    Ok(())
}

/// The path's height and slope at each mark.
struct Profile<'a> {
    marks: &'a Marks<'a>,
    heights: List<f64>,
    slopes: List<f64>,
    steepest: f64,
    closed: bool,
}

impl<'a> Profile<'a> {
    fn new(marks: &'a Marks<'a>, heights: List<f64>, steepest: f64, closed: bool) -> Self {
        let mut profile = Self { marks, heights, slopes: List::new(), steepest, closed };
        let last = marks.list.len() - 1;
        let slope_at = |mark: usize| {
            let steps = match closed {
                true => [(mark + last - 1) % last, mark % last],
                false => [mark.saturating_sub(1), mark.min(last - 1)],
            };
            let [before, after] = steps.map(|step| profile.chord([step, step + 1]));
            // A repeated point has no slope of its own.
            let [behind, ahead] = [before, after].map(|(run, _)| if run < 1.0 { 1e9 } else { run });
            let slope = (before.1 * ahead + after.1 * behind) / (behind + ahead);
            [before, after]
                .iter()
                .filter(|chord| chord.0 >= 1.0)
                .fold(slope, |slope, chord| profile.held(slope, chord.1))
        };
        profile.slopes = (0..=last).map(slope_at).collect();
        profile
    }

    /// Gives the length from one mark to another, and the mean slope.
    fn chord(&self, [from, to]: [usize; 2]) -> (f64, f64) {
        let run = (self.marks.list[to].at - self.marks.list[from].at) as f64 / PER_CENTIMETRE;
        (run, (self.heights[to] - self.heights[from]) / run)
    }

    /// Gives the slope nearest to `slope` with which a cubic of this mean slope may end, and be nowhere too steep.
    fn held(&self, slope: f64, mean: f64) -> f64 {
        let held = slope.max(1.5 * mean - 0.5 * self.steepest).min(1.5 * mean + 0.5 * self.steepest);
        held.clamp(-self.steepest, self.steepest)
    }

    /// Gives the heights of one span from a mark to another, which ends with these slopes.
    fn cubic(&self, ends: [usize; 2], slopes: [f64; 2]) -> Cubic<f64> {
        let (span, part) = (self.marks.list[ends[0]].span, self.marks.part(ends));
        let [leave, arrive] = [0, 1].map(|end| slopes[end] * self.marks.speed(span, part[end]) * (part[1] - part[0]));
        Cubic::hermite(self.heights[ends[0]], leave, self.heights[ends[1]], arrive)
    }

    /// Says whether one span holds the heights between two marks.
    fn is_near(&self, ends @ [from, to]: [usize; 2], cubic: &Cubic<f64>) -> bool {
        let [start, end] = self.marks.part(ends);
        let height = |mark: usize| cubic.at((self.marks.list[mark].t - start) / (end - start));
        (from + 1..to).all(|mark| (height(mark) - self.heights[mark]).abs() <= TOLERANCE)
    }

    /// Says whether one span between two marks is nowhere too steep.
    fn is_gentle(&self, ends @ [from, to]: [usize; 2], cubic: &Cubic<f64>) -> bool {
        let (span, [start, end], count) = (self.marks.list[from].span, self.marks.part(ends), 2 * (to - from));
        let [_, _, square, cube] = cubic.0;
        let peak = Some(-square / (3.0 * cube)).filter(|peak| (0.0..1.0).contains(peak));
        let holds = |share: f64| {
            let speed = self.marks.speed(span, start + (end - start) * share) * (end - start);
            cubic.slope_at(share).abs() <= self.steepest * speed
        };
        self.steepest == f64::MAX || (1..count).map(|step| step as f64 / count as f64).chain(peak).all(holds)
    }

    /// Adds the spans from one mark to another, each with the mark that it ends at. It splits only at `free` marks.
    fn split(&self, ends @ [from, to]: [usize; 2], free: [usize; 2], spans: &mut List<(usize, Cubic<f64>)>) {
        let slopes = ends.map(|mark| self.slopes[mark]);
        let (cubic, free) = (self.cubic(ends, slopes), [free[0].max(from + 1), free[1].min(to)]);
        if self.is_near(ends, &cubic) && self.is_gentle(ends, &cubic) {
            spans.push((to, cubic));
        } else if free[0] < free[1] {
            let middle = from.midpoint(to).clamp(free[0], free[1] - 1);
            self.split([from, middle], free, spans);
            self.split([middle, to], free, spans);
        } else {
            // In a hairpin the span's speed varies so much that only an even slope may be gentle enough.
            let mean = self.chord(ends).1;
            let held = self.cubic(ends, slopes.map(|slope| self.held(slope, mean)));
            spans.push((to, if self.is_gentle(ends, &held) { held } else { self.cubic(ends, [mean; 2]) }));
        }
    }

    /// Says whether the course turns sharply where the span with this index starts.
    fn has_corner(&self, span: usize, count: usize) -> bool {
        let direction = |span: usize, t: f64| self.marks.plan(self.marks.curve(span % count).slope_at(t));
        let [before, after] = [direction(span + count - 1, 1.0), direction(span, 0.0)];
        (self.closed || (1..count).contains(&span)) && before.dot(after) < CORNER * before.length() * after.length()
    }

    /// Gives the points. `rise` is the local vector that goes one centimetre up in the world.
    fn points(&self, rise: DVec3) -> List<Point> {
        let all = &self.marks.list;
        let own: List<_> = (0..all.len()).filter(|&mark| self.marks.point_at(&all[mark]).is_some()).collect();
        let mut spans = List::new();
        for (span, &[from, to]) in own.array_windows().enumerate() {
            let room =
                |span| if self.has_corner(span, own.len() - 1) { (MITRE_ROOM * PER_CENTIMETRE) as i64 } else { 0 };
            let edges = [all[from].at + room(span), all[to].at - room(span + 1)];
            self.split(
                [from, to],
                edges.map(|edge| from + all[from..to].partition_point(|mark| mark.at < edge)),
                &mut spans,
            );
        }

        let mut chosen = list![0];
        chosen.extend(spans.iter().map(|span| span.0));
        let mut points = self.marks.points(&chosen, "follow_ground");
        for (point, &mark) in points.iter_mut().zip(&chosen) {
            point.position += rise * self.heights[mark];
        }
        for (index, (_, cubic)) in spans.iter().enumerate() {
            points[index].leave = points[index].leave.map(|tangent| tangent + rise * cubic.slope_at(0.0));
            points[index + 1].arrive = points[index + 1].arrive.map(|tangent| tangent + rise * cubic.slope_at(1.0));
        }
        self.marks.close(points)
    }
}
