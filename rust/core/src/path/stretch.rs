//! Looks up places in a part of the path, by their distance from that part's start.

use std::cell::Cell;

use glam::{BVec3, DVec3};

use super::cubic::{integrate, nearest_whole};
use super::leaf::{Leaf, Pose};
use super::shape::Shape;
use super::{Path, SAME_PLACE, Span, Ticks, to_distance, to_ticks};
use crate::settings::DistanceMode;

/// Which direction a place exactly at a corner takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Arriving,
    Leaving,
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
    /// The leaf that was found last, with its ticks. The next look-up is usually in it.
    last: Cell<Option<(Place<'a>, [Ticks; 2])>>,
    /// The same for [`Self::locate`].
    last_span: Cell<Option<(usize, &'a Span, Ticks)>>,
}

/// A leaf, with its ends measured from the stretch's start.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub shape: &'a Shape,
    pub leaf: &'a Leaf,
    pub from: f64,
    pub to: f64,
    is_past_seam: bool,
}

impl Place<'_> {
    pub(crate) fn unit(&self, distance: f64) -> f64 {
        (2.0 * (distance - self.from) / (self.to - self.from).max(f64::MIN_POSITIVE) - 1.0).clamp(-1.0, 1.0)
    }

    /// The up of the whole leaf, if that never changes and it has no roll or scale.
    pub(crate) fn plain_up(&self) -> Option<DVec3> {
        (self.shape.is_plain && self.leaf.reference.is_none() && self.leaf.join == [0.0; 2])
            .then_some(self.shape.up.0[0])
    }

    /// Of distances that are inside the leaf. Each step is taken for all of them, so that the steps overlap.
    #[inline(always)]
    pub(crate) fn positions<const N: usize>(&self, distances: [f64; N]) -> [DVec3; N] {
        let (middle, rate) = (self.from.midpoint(self.to), 2.0 / (self.to - self.from));
        let (units, mut sums) = (distances.map(|distance| (distance - middle) * rate), [0.0; N]);
        for term in self.leaf.warp.0.iter().rev() {
            sums.iter_mut().zip(&units).for_each(|(sum, unit)| *sum = *sum * unit + term);
        }
        sums.map(|v| self.shape.position.at(self.leaf.middle + self.leaf.half * v))
    }

    pub(crate) fn position(&self, distance: f64) -> DVec3 {
        self.shape.position.at(self.leaf.parameter(self.unit(distance)))
    }
}

impl<'a> Stretch<'a> {
    pub(crate) fn new(path: &'a Path, start: Ticks, ticks: Ticks) -> Self {
        let (last, last_span) = Default::default();
        Self { path, start, ticks, length: to_distance(ticks), uses: PointUse::ALL, last, last_span }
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
        self.start - self.locate(self.start).2
    }

    /// At its ends, only one side is its own.
    pub(crate) fn side_within(&self, distance: f64, side: Side) -> Side {
        match distance {
            ..=SAME_PLACE => Side::Leaving,
            _ if distance >= self.length - SAME_PLACE => Side::Arriving,
            _ => side,
        }
    }

    fn tick(&self, distance: f64) -> Ticks {
        self.start + to_ticks(distance).clamp(0, self.ticks - 1)
    }

    /// The span's index, the span, and where it starts. The index and the start go on counting past the seam.
    fn locate(&self, tick: Ticks) -> (usize, &'a Span, Ticks) {
        if let Some(same) = self.last_span.get().filter(|(_, span, start)| (0..span.length()).contains(&(tick - start)))
        {
            return same;
        }
        let spans = &self.path.spans;
        let (lap, skipped) = if tick < self.path.length() { (0, 0) } else { (self.path.length(), spans.len()) };
        let (index, span, before) =
            spans.find(|sum| sum.length, (tick - lap).max(0)).expect("the stretch is on the path");
        let found = (index + skipped, &**span, before.length + lap);
        self.last_span.set(Some(found));
        found
    }

    /// Also returns where the leaf ends.
    fn place_at(&self, tick: Ticks) -> (Place<'a>, Ticks) {
        if let Some((place, [_, end])) = self.last.get().filter(|(_, [start, end])| (*start..*end).contains(&tick)) {
            return (place, end);
        }
        let (_, span, span_start) = self.locate(tick);
        let leaf_index = span.leaves.partition_point(|leaf| span_start + leaf.end <= tick);
        let leaf = &span.leaves[leaf_index];
        let ticks = [span_start + span.leaf_start(leaf_index), span_start + leaf.end];
        let [from, to] = ticks.map(|end| to_distance(end - self.start));
        let place = Place { shape: &span.shape, leaf, from, to, is_past_seam: tick >= self.path.length() };
        self.last.set(Some((place, ticks)));
        (place, ticks[1])
    }

    pub(crate) fn place(&self, distance: f64, side: Side) -> Place<'a> {
        self.place_at(self.tick(distance + if side == Side::Leaving { SAME_PLACE } else { -SAME_PLACE })).0
    }

    pub(crate) fn pose(&self, distance: f64, side: Side) -> Pose {
        let place = self.place(distance, side);
        let mut pose = place.leaf.pose(place.shape, place.unit(distance));
        if place.is_past_seam {
            // The whole turns that the roll drops there.
            let [first, last] = [0, self.path.spans.len() - 1].map(|index| self.path.spans.get(index).shape.roll);
            pose.roll += nearest_whole(last.at(1.0) - first.at(0.0));
        }
        self.used(pose)
    }

    fn used(&self, pose: Pose) -> Pose {
        let scale = DVec3::select(self.uses.scale, pose.scale, DVec3::ONE);
        Pose { roll: if self.uses.roll { pose.roll } else { 0.0 }, scale, ..pose }
    }

    #[inline]
    pub(crate) fn position(&self, distance: f64, side: Side) -> DVec3 {
        self.place(distance, side).position(distance)
    }

    /// An up for the frame with the point roll, and the point scale. It costs far less than a pose where neither varies.
    #[inline]
    pub(crate) fn up_and_scale(&self, distance: f64) -> (DVec3, DVec3) {
        if let Some(up) = self.place(distance, Side::Leaving).plain_up() {
            return (up, DVec3::ONE);
        }
        let pose = self.pose(distance, Side::Leaving);
        (pose.banked(None).z, pose.scale)
    }

    /// The poses that arrive at and leave the point at `distance`, if `is_wanted` takes their directions.
    /// One may be beyond an end of the stretch, where the path must go on.
    pub(crate) fn poses_around(&self, distance: f64, is_wanted: impl Fn([DVec3; 2]) -> bool) -> Option<[Pose; 2]> {
        let (tick, length) = (self.start + to_ticks(distance), self.path.length());
        let margin = to_ticks(SAME_PLACE / 2.0);
        let [before, after] = [tick - margin, tick + margin].map(|tick| self.locate(tick.rem_euclid(length)).1);
        is_wanted([before.exit()?, after.entry()?]).then_some(())?;
        let (last, first) = (before.leaves.last()?, after.leaves.first()?);
        Some([last.pose(&before.shape, 1.0), first.pose(&after.shape, -1.0)].map(|pose| self.used(pose)))
    }

    /// The leaves from one distance to another.
    pub(crate) fn places(&self, from: f64, to: f64) -> impl Iterator<Item = Place<'a>> {
        let last = self.tick(to - SAME_PLACE);
        let first = Some(self.place_at(self.tick(from + SAME_PLACE)));
        std::iter::successors(first, move |&(_, end)| (end <= last).then(|| self.place_at(end))).map(|found| found.0)
    }

    /// The spans from one distance to another.
    pub(crate) fn spans(&self, from: f64, to: f64) -> impl Iterator<Item = &'a Span> + use<'a> {
        let [first, last] = [from - SAME_PLACE, to + SAME_PLACE].map(|distance| self.locate(self.tick(distance)).0);
        let (spans, count) = (&self.path.spans, self.path.spans.len());
        let [before, past] =
            [first.min(count)..(last + 1).min(count), first.max(count) - count..(last + 1).max(count) - count];
        spans.range(before).chain(spans.range(past)).map(|span| &**span)
    }

    /// Where two of [`Self::spans`] meet, from the stretch's start, with the directions that arrive and leave there.
    pub(crate) fn joints(&self, from: f64, to: f64) -> impl Iterator<Item = (Ticks, [DVec3; 2])> + use<'a> {
        let mut start = self.locate(self.tick(from - SAME_PLACE)).2 - self.start;
        let mut before: Option<&Span> = None;
        self.spans(from, to).filter(|span| span.length() > 0).filter_map(move |span| {
            let at = start;
            start += span.length();
            Some((at, [before.replace(span)?.exit()?, span.entry()?]))
        })
    }

    /// The true length between two distances, whatever those are measured in.
    pub(crate) fn local_length(&self, from: f64, to: f64) -> f64 {
        let scale = self.path.settings.distance_scale;
        if self.path.settings.distance == DistanceMode::Exact && scale.min_element() == scale.max_element() {
            return (to - from) / scale.x;
        }
        let within = |place: Place| {
            let [start, end] = [from, to].map(|distance| place.leaf.parameter(place.unit(distance)));
            integrate(start, end, |t| place.shape.position.slope_at(t).length())
        };
        self.places(from, to).map(within).sum()
    }
}
