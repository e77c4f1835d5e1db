//! Looks up places in a part of the path, by their distance from that part's start.

use std::cell::Cell;
use std::sync::Arc;

use glam::{BVec3, DVec3};

use super::cubic::{integrate, nearest_whole};
use super::leaf::{Leaf, Steering};
use super::shape::SpanShape;
use super::{MITRE_LIMIT, Path, Pose, SAME_PLACE, Sampler, Span, Ticks, to_distance, to_ticks};
use crate::model::settings::DistanceMode;

/// A span that is farther on than this from the last one is searched for.
const MOST_SPANS_WALKED: usize = 6;

/// Which direction a place exactly at a corner takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Arriving,
    Leaving,
}

impl Side {
    /// Gives a distance that lies just on this side of `distance`, to look a leaf up by.
    #[inline(always)]
    pub(crate) fn of(self, distance: f64) -> f64 {
        distance + if self == Self::Leaving { SAME_PLACE } else { -SAME_PLACE }
    }
}

/// Which of the points' roll and scale count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PointUse {
    pub roll: bool,
    pub scale: BVec3,
}

impl PointUse {
    pub(crate) const ALL: Self = Self { roll: true, scale: BVec3::TRUE };
}

/// A part of the path with some length. What it returns does not depend on where along the path it lies.
/// On a closed path it may go on past the seam.
#[derive(Clone)]
pub(crate) struct Stretch<'a> {
    pub path: &'a Path,
    pub start: Ticks,
    ticks: Ticks,
    pub length: f64,
    pub uses: PointUse,
    /// See [`MITRE_LIMIT`].
    pub mitre_limit: f64,
    /// The span that [`Self::locate`] found last. The next look-up is usually in it, or soon after it.
    last_span: Cell<Option<Located<'a>>>,
}

/// A span, as [`Stretch::locate`] finds it. Its index and its start go on counting past the seam.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    index: usize,
    /// The span itself, followed by some of those after it.
    pub spans: &'a [Arc<Span>],
    pub start: Ticks,
}

/// A leaf, with its ends measured from the stretch's start.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub shape: &'a SpanShape,
    pub leaf: &'a Leaf,
    /// `None` if the leaf's frames come from the points' up and the path's derivative alone.
    pub steering: Option<&'a Steering>,
    pub from: f64,
    pub to: f64,
    /// The whole turns that the roll has dropped at the seam, if the leaf is past it.
    pub dropped_roll: f64,
}

impl Place<'_> {
    /// Gives u at a distance, which is clamped to the leaf.
    pub(crate) fn unit(&self, distance: f64) -> f64 {
        ((distance - self.from) * self.leaf.rate - 1.0).clamp(-1.0, 1.0)
    }

    #[inline]
    pub(crate) fn position(&self, distance: f64) -> DVec3 {
        self.shape.position.at(self.leaf.parameter(self.unit(distance)))
    }
}

impl<'a> Stretch<'a> {
    #[inline]
    pub(crate) fn new(path: &'a Path, start: Ticks, ticks: Ticks) -> Self {
        Self {
            path,
            start,
            ticks,
            length: to_distance(ticks),
            uses: PointUse::ALL,
            mitre_limit: MITRE_LIMIT,
            last_span: Cell::default(),
        }
    }

    #[must_use]
    pub(crate) fn using(self, uses: PointUse) -> Self {
        Self { uses, ..self }
    }

    /// Where a part of it lies on the path.
    pub(crate) fn ticks_of(&self, distances: [f64; 2]) -> [Ticks; 2] {
        distances.map(|distance| self.start + to_ticks(distance).clamp(0, self.ticks))
    }

    /// How far into its first span it starts.
    pub(crate) fn inset(&self) -> Ticks {
        self.start - self.locate(self.start).start
    }

    /// At its ends, only one side is its own.
    pub(crate) fn side_within(&self, distance: f64, side: Side) -> Side {
        match distance {
            ..=SAME_PLACE => Side::Leaving,
            _ if distance >= self.length - SAME_PLACE => Side::Arriving,
            _ => side,
        }
    }

    #[inline]
    pub(super) fn tick(&self, distance: f64) -> Ticks {
        self.start + to_ticks(distance).clamp(0, self.ticks - 1)
    }

    #[inline(always)]
    pub(super) fn locate(&self, tick: Ticks) -> Located<'a> {
        if let Some(Located { mut index, spans, mut start }) = self.last_span.get().filter(|last| last.start <= tick) {
            for (step, span) in spans.iter().take(MOST_SPANS_WALKED).enumerate() {
                if tick < start + span.length() {
                    let found = Located { index, spans: &spans[step..], start };
                    self.last_span.set(Some(found));
                    return found;
                }
                (index, start) = (index + 1, start + span.length());
            }
        }
        let all = &self.path.spans;
        let (lap, skipped) = if tick < self.path.length() { (0, 0) } else { (self.path.length(), all.len()) };
        let (index, spans, before) =
            all.find_onward(|sum| sum.length, (tick - lap).max(0)).expect("the stretch is on the path");
        let found = Located { index: index + skipped, spans, start: before.length + lap };
        self.last_span.set(Some(found));
        found
    }

    /// Gives the leaf of a span that holds a tick, and its index.
    #[inline(always)]
    pub(super) fn place_in(&self, located: &Located<'a>, tick: Ticks) -> (Place<'a>, usize) {
        let span = &*located.spans[0];
        let index = span.leaves.partition_point(|leaf| leaf.end <= tick - located.start);
        let (leaf, steering, start) = (&span.leaves[index], span.steerings.get(index), located.start - self.start);
        let (from, to) = (to_distance(start + span.leaf_start(index)), to_distance(start + leaf.end));
        let dropped_roll = if tick < self.path.length() { 0.0 } else { self.dropped_roll() };
        (Place { shape: &span.shape, leaf, steering, from, to, dropped_roll }, index)
    }

    #[cold]
    fn dropped_roll(&self) -> f64 {
        let [first, last] = [0, self.path.spans.len() - 1].map(|index| self.path.spans.get(index).shape.roll);
        nearest_whole(last.at(1.0) - first.at(0.0))
    }

    /// Gives the leaf that holds a distance, or the one at the nearer end.
    #[inline(always)]
    pub(crate) fn place(&self, distance: f64, side: Side) -> Place<'a> {
        let tick = self.tick(side.of(distance));
        self.place_in(&self.locate(tick), tick).0
    }

    /// Gives the distance at which the span that leaves `distance` ends.
    #[inline]
    pub(crate) fn span_end(&self, distance: f64) -> f64 {
        let Located { spans, start, .. } = self.locate(self.tick(Side::Leaving.of(distance)));
        to_distance(start - self.start + spans[0].length())
    }

    /// Gives one pose, for searches whose every step waits for the last. [`super::Samples`] gives many, far faster.
    pub(crate) fn pose(&self, distance: f64, side: Side) -> Pose {
        self.place(distance, side).pose(distance, self.uses)
    }

    #[inline]
    pub(crate) fn position(&self, distance: f64, side: Side) -> DVec3 {
        self.place(distance, side).position(distance)
    }

    /// The poses that arrive at and leave the point at `distance`, if `is_wanted` takes their directions.
    /// One may be beyond an end of the stretch, where the path must go on. Within a span there are none.
    pub(crate) fn poses_around(&self, distance: f64, is_wanted: impl Fn([DVec3; 2]) -> bool) -> Option<[Pose; 2]> {
        let (tick, length) = (self.start + to_ticks(distance), self.path.length());
        let margin = to_ticks(SAME_PLACE / 2.0);
        let ticks = [tick - margin, tick + margin].map(|tick| tick.rem_euclid(length));
        let [before, after] = ticks.map(|tick| self.locate(tick));
        let (is_joint, before, after) = (ticks[1] - after.start < 2 * margin, &*before.spans[0], &*after.spans[0]);
        (is_joint && is_wanted([before.exit()?, after.entry()?])).then_some(())?;
        let at_end = |span: &Span, index: usize, past_end: f64| {
            let (shape, leaf, steering) = (&span.shape, &span.leaves[index], span.steerings.get(index));
            Place { shape, leaf, steering, from: 0.0, to: 0.0, dropped_roll: 0.0 }.pose(past_end, self.uses)
        };
        Some([at_end(before, before.leaves.len() - 1, f64::INFINITY), at_end(after, 0, 0.0)])
    }

    /// The leaves from one distance to another.
    pub(crate) fn places(&self, from: f64, to: f64) -> impl Iterator<Item = Place<'a>> {
        let (mut sampler, last) = (Some(Sampler::new(self, from + SAME_PLACE)), to - SAME_PLACE);
        std::iter::from_fn(move || {
            let current = sampler.as_mut()?;
            let (place, end) = (current.place, current.holds.end);
            if end <= last {
                current.advance()
            } else {
                sampler = None
            }
            Some(place)
        })
    }

    /// The spans from one distance to another.
    pub(crate) fn spans(&self, from: f64, to: f64) -> impl Iterator<Item = &'a Span> + use<'a> {
        let [first, last] = [from - SAME_PLACE, to + SAME_PLACE].map(|distance| self.locate(self.tick(distance)).index);
        let (spans, count) = (&self.path.spans, self.path.spans.len());
        let [before, past] =
            [first.min(count)..(last + 1).min(count), first.max(count) - count..(last + 1).max(count) - count];
        spans.range(before).chain(spans.range(past)).map(|span| &**span)
    }

    /// Where two of [`Self::spans`] meet, from the stretch's start, with the directions that arrive and leave there.
    pub(crate) fn joints(&self, from: f64, to: f64) -> impl Iterator<Item = (Ticks, [DVec3; 2])> + use<'a> {
        let mut start = self.locate(self.tick(from - SAME_PLACE)).start - self.start;
        let mut before: Option<&Span> = None;
        self.spans(from, to).filter(|span| span.length() > 0).filter_map(move |span| {
            let at = start;
            start += span.length();
            Some((at, [before.replace(span)?.exit()?, span.entry()?]))
        })
    }

    /// Gives the distance that each centimetre of true length counts for, if that is the same everywhere.
    #[inline]
    pub(crate) fn uniform_scale(&self) -> Option<f64> {
        let (scale, is_exact) = (self.path.settings.distance_scale, self.path.settings.distance == DistanceMode::Exact);
        (is_exact && scale.x == scale.y && scale.x == scale.z).then_some(scale.x)
    }

    /// Gives the true length between two distances, whatever those are measured in.
    #[inline]
    pub(crate) fn local_length(&self, from: f64, to: f64) -> f64 {
        self.uniform_scale().map_or_else(|| self.integrated_length(from, to), |scale| (to - from) / scale)
    }

    fn integrated_length(&self, from: f64, to: f64) -> f64 {
        let within = |place: Place| {
            let [start, end] = [from, to].map(|distance| place.leaf.parameter(place.unit(distance)));
            integrate(start, end, |t| place.shape.position.slope_at(t).length())
        };
        self.places(from, to).map(within).sum()
    }
}
