//! Looks up places in a part of the path, by their distance from that part's start.

use std::cell::Cell;

use super::cubic::integrate;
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

/// A part of the path with some length. What it returns does not depend on where along the path it lies.
pub(crate) struct Stretch<'a> {
    pub path: &'a Path,
    pub start: Ticks,
    ticks: Ticks,
    pub length: f64,
    /// The leaf that was found last, with its ticks. The next look-up is usually in it.
    last: Cell<Option<(Place<'a>, [Ticks; 2])>>,
}

/// A leaf, with its ends measured from the stretch's start.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub shape: &'a Shape,
    pub leaf: &'a Leaf,
    pub from: f64,
    pub to: f64,
}

impl Place<'_> {
    pub(crate) fn unit(&self, distance: f64) -> f64 {
        (2.0 * (distance - self.from) / (self.to - self.from).max(f64::MIN_POSITIVE) - 1.0).clamp(-1.0, 1.0)
    }
}

impl<'a> Stretch<'a> {
    pub(crate) fn new(path: &'a Path, start: Ticks, ticks: Ticks) -> Self {
        Self { path, start, ticks, length: to_distance(ticks), last: Cell::new(None) }
    }

    fn tick(&self, distance: f64) -> Ticks {
        self.start + to_ticks(distance).clamp(0, self.ticks - 1)
    }

    /// The span's index, the span, the leaf's index in it, and where the span starts.
    fn locate(&self, tick: Ticks) -> (usize, &'a Span, usize, Ticks) {
        let (index, span, before) = self.path.spans.find(|sum| sum.length > tick).expect("the stretch is on the path");
        (index, span, span.leaves.partition_point(|leaf| before.length + leaf.end <= tick), before.length)
    }

    /// Also returns where the leaf ends.
    fn place_at(&self, tick: Ticks) -> (Place<'a>, Ticks) {
        if let Some((place, [_, end])) = self.last.get().filter(|(_, [start, end])| (*start..*end).contains(&tick)) {
            return (place, end);
        }
        let (index, span, leaf_index, span_start) = self.locate(tick);
        self.path.spans.prefetch(index + 1);
        let leaf = &span.leaves[leaf_index];
        let ticks = [span_start + span.leaf_start(leaf_index), span_start + leaf.end];
        let [from, to] = ticks.map(|end| to_distance(end - self.start));
        let place = Place { shape: &span.shape, leaf, from, to };
        self.last.set(Some((place, ticks)));
        (place, ticks[1])
    }

    pub(crate) fn place(&self, distance: f64, side: Side) -> Place<'a> {
        self.place_at(self.tick(distance + if side == Side::Leaving { SAME_PLACE } else { -SAME_PLACE })).0
    }

    pub(crate) fn pose(&self, distance: f64, side: Side) -> Pose {
        let place = self.place(distance, side);
        place.leaf.pose(place.shape, place.unit(distance))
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
        self.path.spans.range(first..last + 1).map(|span| &**span)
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
