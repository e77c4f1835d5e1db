//! From points to the curves of one span.

use glam::DVec3;

use super::PathSettings;
use super::cubic::{Cubic, Value, nearest_whole};
use crate::base::limits::MIN_STEP;
use crate::base::memory::List;
use crate::model::settings::{Blend, Point, PointType};

/// Everything that one span's fit depends on. Each curve runs from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SpanShape {
    pub start_id: u64,
    pub end_id: u64,
    pub position: Cubic<DVec3>,
    pub up: Cubic<DVec3>,
    /// In turns.
    pub roll: Cubic<f64>,
    pub scale: Cubic<DVec3>,
    /// Zero on the axes whose scale is negative at neither end, so that it does not overshoot below.
    pub scale_floor: DVec3,
    /// Its up is +Z throughout, and it has no roll or scale.
    pub is_plain: bool,
    pub is_jump: bool,
    /// A tangent is Unreal's automatic one, which can make the path double back.
    pub may_overshoot: bool,
    /// See [`Point::is_inserted`].
    pub starts_at_inserted: bool,
}

/// A point with its neighbours, which an open end lacks. Points that only repeat it are passed over.
#[derive(Clone, Copy)]
struct Knot<'a> {
    previous: Option<&'a Point>,
    this: &'a Point,
    next: Option<&'a Point>,
    /// This is the type of the last of the repeats, which starts the next span that has some length.
    kind: PointType,
}

pub(crate) fn span_count(point_count: usize, closed: bool) -> usize {
    if point_count < 2 { 0 } else { point_count - usize::from(!closed) }
}

/// Gives the shape of each span, without fitting it.
pub(crate) fn span_shapes(points: &[Point], closed: bool, blend: Blend) -> List<SpanShape> {
    let settings = PathSettings { closed, blend, ..PathSettings::default() };
    let shape = |index| {
        let mut shape = SpanShape::default();
        shape.set(points, &settings, index);
        shape
    };
    (0..span_count(points.len(), closed)).map(shape).collect()
}

/// Says whether the span between two points is empty. Only given tangents that enclose a loop keep it.
#[inline(always)]
pub(crate) fn is_repeat(from: &Point, to: &Point) -> bool {
    let is_loop = || {
        let tangents =
            from.leave.or(from.arrive).zip(to.arrive.or(to.leave)).filter(|_| from.kind != PointType::Linear);
        tangents.is_some_and(|(leave, arrive)| leave.cross(arrive).length() > 1e-3 * leave.length() * arrive.length())
    };
    from.position.distance_squared(to.position) < MIN_STEP * MIN_STEP && from.kind != PointType::Constant && !is_loop()
}

impl SpanShape {
    /// Makes this the shape of the span that starts at the point with `index`.
    #[inline]
    pub(super) fn set(&mut self, points: &[Point], &PathSettings { closed, blend, .. }: &PathSettings, index: usize) {
        // Indices go on counting round a closed spline, both ways.
        let (count, index) = (points.len() as isize, index as isize);
        let wrapped = |i: isize| &points[i.rem_euclid(count) as usize];
        let point = |i: isize| points.get(i as usize).or_else(|| closed.then(|| wrapped(i)));
        let repeats = |i: isize| point(i).zip(point(i + 1)).is_some_and(|(from, to)| is_repeat(from, to));
        let (from, to) = (&points[index as usize], points.get(index as usize + 1).unwrap_or(&points[0]));
        let (is_empty, mut first, mut last) = (is_repeat(from, to), index, index + 1);
        while !is_empty && repeats(first - 1) {
            first -= 1;
        }
        while !is_empty && repeats(last) {
            last += 1;
        }
        let start = Knot { previous: point(first - 1), this: from, next: Some(to), kind: from.kind };
        let end = Knot { previous: Some(from), this: to, next: point(last + 1), kind: point(last).unwrap_or(to).kind };

        let is_curved = matches!(from.kind, PointType::Curve | PointType::Smooth) && !is_empty;
        self.position = match from.kind {
            _ if is_curved => Cubic::hermite(from.position, start.tangents()[1], to.position, end.arriving()),
            PointType::Linear if !is_empty => Cubic::line(from.position, to.position - from.position),
            _ => Cubic::constant(from.position),
        };
        (self.start_id, self.end_id, self.is_jump) = (from.id, to.id, from.kind == PointType::Constant);
        self.starts_at_inserted = from.is_inserted;
        self.may_overshoot = is_curved && (start.may_overshoot() || end.may_overshoot());

        let is_plain =
            |point: &Point| point.roll == 0.0 && point.up.is_none_or(|up| up == DVec3::Z) && point.scale == DVec3::ONE;
        let dropped = nearest_whole((points[points.len() - 1].roll - points[0].roll) * (1.0 / 360.0));
        if is_plain(from)
            && is_plain(to)
            && start.previous.is_none_or(is_plain)
            && end.next.is_none_or(is_plain)
            && (!closed || dropped == 0.0)
        {
            if !std::mem::replace(&mut self.is_plain, true) {
                (self.up, self.roll) = (Cubic::constant(DVec3::Z), Cubic::default());
                (self.scale, self.scale_floor) = (Cubic::constant(DVec3::ONE), DVec3::ZERO);
            }
            return;
        }

        // Past the seam the roll drops whole turns, so that it does not unwind.
        let mut rolls = neighbourhood(start, end, |point| point.roll / 360.0);
        for (roll, index) in rolls.iter_mut().zip([first - 1, index, index + 1, last + 1]) {
            *roll = roll.map(|roll| roll + index.div_euclid(count) as f64 * dropped);
        }
        let scales = neighbourhood(start, end, |point| point.scale);
        self.up = blended(neighbourhood(start, end, |point| point.up.unwrap_or(DVec3::Z)), automatic);
        (self.roll, self.scale) = match blend {
            Blend::Hermite => (blended(rolls, automatic), blended(scales, automatic)),
            Blend::Monotone => (blended(rolls, monotone), blended(scales, monotone_by_axis)),
        };
        let never_negative = from.scale.min(to.scale).cmpge(DVec3::ZERO);
        self.scale_floor = DVec3::select(never_negative, DVec3::ZERO, DVec3::splat(f32::MIN.into()));
        self.is_plain = self.up == Cubic::constant(DVec3::Z)
            && self.roll == Cubic::default()
            && self.scale == Cubic::constant(DVec3::ONE);
    }

    /// Gives a quick upper bound of the local length, which may be some times too large.
    #[inline]
    pub(super) fn most_length(&self) -> f64 {
        let [_, b, c, d] = self.position.0;
        (b.abs() + c.abs() + d.abs()).element_sum()
    }

    /// Whether an automatic tangent takes the path backwards along its own chord.
    pub(super) fn reverses(&self) -> bool {
        let [_, linear, square, cube] = self.position.0;
        let chord = linear + square + cube;
        let (a, b, c) = (linear.dot(chord), 2.0 * square.dot(chord), 3.0 * cube.dot(chord));
        if a > 0.0 && a + 0.5 * b > 0.0 && a + b + c > 0.0 && chord.length_squared() >= 1e-12 {
            // The speed along the chord lies within these three control points.
            return false;
        }
        let turning_point = if c > 0.0 { (-b / (2.0 * c)).clamp(0.0, 1.0) } else { 0.0 };
        let least = [0.0, turning_point, 1.0].map(|t| a + (b + c * t) * t).into_iter().fold(f64::MAX, f64::min);
        let is_loop = chord.length_squared() < 1e-12 && !self.position.is_constant();
        self.may_overshoot && (is_loop || least < -1e-9 * chord.length_squared())
    }

    pub(crate) fn may_mirror(&self) -> bool {
        self.scale_floor != DVec3::ZERO
    }
}

fn neighbourhood<T>(start: Knot, end: Knot, value: impl Fn(&Point) -> T) -> [Option<T>; 4] {
    [start.previous.map(&value), Some(value(start.this)), Some(value(end.this)), end.next.map(&value)]
}

/// Gives the curve between the middle two values. `tangent` gets a value with those before and after it.
fn blended<T: Value>(
    [before, start, end, after]: [Option<T>; 4],
    tangent: fn(Option<T>, T, Option<T>) -> T,
) -> Cubic<T> {
    let (start, end) = (start.unwrap_or_default(), end.unwrap_or_default());
    Cubic::hermite(start, tangent(before, start, Some(end)), end, tangent(Some(start), end, after))
}

/// Gives the automatic tangent, cut to what overshoots neither neighbour (Fritsch and Carlson, 1980).
fn monotone(previous: Option<f64>, this: f64, next: Option<f64>) -> f64 {
    let tangent = automatic(previous, this, next);
    let Some((before, after)) = previous.zip(next).map(|(previous, next)| (this - previous, next - this)) else {
        return tangent;
    };
    if before * after > 0.0 { tangent.abs().min(3.0 * before.abs().min(after.abs())).copysign(tangent) } else { 0.0 }
}

fn monotone_by_axis(previous: Option<DVec3>, this: DVec3, next: Option<DVec3>) -> DVec3 {
    [0, 1, 2].map(|axis| monotone(previous.map(|it| it[axis]), this[axis], next.map(|it| it[axis]))).into()
}

fn automatic<T: Value>(previous: Option<T>, this: T, next: Option<T>) -> T {
    let is_inner = previous.is_some() && next.is_some();
    (next.unwrap_or(this) - previous.unwrap_or(this)) * if is_inner { 0.5 } else { 1.0 }
}

impl Knot<'_> {
    #[inline(always)]
    fn given(&self) -> Option<[DVec3; 2]> {
        let Point { arrive, leave, .. } = *self.this;
        Some([arrive.or(leave)?, leave.or(arrive)?])
    }

    fn may_overshoot(&self) -> bool {
        self.given().is_none() && self.kind != PointType::Smooth
    }

    /// Gives the arriving tangent. A smooth span does not hook round to join a line or a jump, but ends in a corner.
    #[inline(always)]
    fn arriving(&self) -> DVec3 {
        let [tangent, _] = self.tangents();
        let is_bound = matches!(self.kind, PointType::Linear | PointType::Constant) && self.given().is_none();
        let Some(previous) = self.previous.filter(|previous| is_bound && previous.kind == PointType::Smooth) else {
            return tangent;
        };
        let chord = self.this.position - previous.position;
        if tangent.dot(chord) > 0.0 { tangent.clamp_length_max(2.0 * chord.length()) } else { chord }
    }

    /// The arriving and the leaving tangent.
    #[inline(always)]
    fn tangents(&self) -> [DVec3; 2] {
        if let Some(given) = self.given() {
            return given;
        }
        let this = self.this.position;
        let [previous, next] = [self.previous, self.next].map(|point| point.map(|point| point.position));
        let follows_line = self.previous.is_some_and(|point| point.kind == PointType::Linear);
        match (self.kind, previous, next) {
            (PointType::Smooth, _, _) => bisecting(this - previous.unwrap_or(this), next.unwrap_or(this) - this),
            (PointType::Linear, _, Some(next)) => [next - this; 2],
            (PointType::Curve, Some(previous), _) if follows_line => [this - previous; 2],
            _ => [automatic(previous, this, next); 2],
        }
    }
}

fn bisecting(arriving: DVec3, leaving: DVec3) -> [DVec3; 2] {
    let sum = arriving.normalize_or_zero() + leaving.normalize_or_zero();
    if sum.length_squared() < 1e-18 {
        return [arriving, leaving];
    }
    [arriving, leaving].map(|chord| sum.normalize() * chord.length())
}
