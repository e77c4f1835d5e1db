//! The place on the path that is nearest to a position: of all, or of those around the last answer.
//!
//! The rope's boxes only propose spans. Each span's answer depends on that span alone, and the choice among them on no
//! order, so the result is the same however edits have cut the rope.

use glam::DVec3;

use super::dips::dips;
use super::leaf::Leaf;
use super::{Path, Span, Ticks, to_distance, to_ticks};
use crate::Bounds;
use crate::base::tree::Vicinity;

/// In centimetres: places whose gaps differ by no more than this are equally near.
const TIE: f64 = 1e-9;
/// In centimetres: more than rounding can put a place outside its span's box, even at the largest coordinates.
const BOX_SLACK: f64 = 1e-4;
/// How far along the path a follower is looked for, as a multiple of its gap from the last answer. Half a circle is
/// 1.6 times as long as its chord, so this also reaches round a hairpin with some of the straights.
const WINDOW: f64 = 4.0;
/// A follower's window is searched span by span if it has no more of them than this.
const FEW_SPANS: usize = 8;
/// The secant method needs about five steps to invert a leaf's warp.
const MAX_SECANT_STEPS: usize = 16;

impl Path {
    /// Of places that are equally near, the first. `None` if the path has no length.
    pub(crate) fn nearest(&self, target: DVec3) -> Option<Ticks> {
        self.nearest_within(target, f64::INFINITY)
    }

    /// The nearest place around `hint`, unless another is nearer by more than `margin`. The path must have some length,
    /// and the hint must be on it.
    pub(crate) fn follow(&self, target: DVec3, hint: Ticks, margin: f64) -> Ticks {
        let length = self.length();
        let last = self.spot(hint);
        let gap = last.span.shape.position.at(last.t).distance(target);
        let stretching = self.settings.distance_scale.abs().max_element();
        let reach = to_ticks(WINDOW * gap * stretching).min(if self.settings.closed { length / 2 } else { length });

        // On a closed path the window may go on into the lap before or the lap after.
        let laps = if self.settings.closed { &[0, -length, length][..] } else { &[0] };
        let mut search = Search::new(target, gap, |ticks: Ticks| {
            let apart = (ticks - hint).abs();
            // Of two that are equally far from the hint, the first wins.
            (if self.settings.closed { apart.min(length - apart) } else { apart }, ticks)
        });
        search.run(|search| {
            search.offer(last, gap);
            for &lap in laps {
                let from = (hint - reach).saturating_add(lap).max(0);
                let to = hint.saturating_add(reach).saturating_add(lap).min(length);
                if from < to {
                    self.search_between(search, self.spot(from), self.spot(to));
                }
            }
        });
        let far_nearer = (search.least > margin).then(|| self.nearest_within(target, search.least - margin)).flatten();
        let found = far_nearer.or_else(|| search.ticks()).unwrap_or(hint);
        if self.settings.closed && found == length { 0 } else { found }
    }

    fn nearest_within(&self, target: DVec3, most: f64) -> Option<Ticks> {
        let mut search = Search::new(target, most, |ticks| ticks);
        search.run(|search| self.search_boxes(search, |_| Some([0.0, 1.0])));
        search.ticks()
    }

    fn search_between<'a, K: Ord>(
        &'a self,
        search: &mut Search<'a, impl Fn(Ticks) -> K>,
        from: SpanPlace,
        to: SpanPlace,
    ) {
        let indices = from.index..to.index + 1;
        let part = |index| [if index == from.index { from.t } else { 0.0 }, if index == to.index { to.t } else { 1.0 }];
        if indices.len() > FEW_SPANS {
            return self.search_boxes(search, |index| indices.contains(&index).then(|| part(index)));
        }
        let mut start = from.start;
        for (index, span) in indices.clone().zip(self.spans.range(indices)) {
            if span.length() > 0 {
                search.try_span(SpanPlace { index, span, start, t: 0.0 }, part(index));
            }
            start += span.length();
        }
    }

    /// `part` gives the parameters to search between in the span with an index, if any.
    fn search_boxes<'a, K: Ord>(
        &'a self,
        search: &mut Search<'a, impl Fn(Ticks) -> K>,
        part: impl Fn(usize) -> Option<[f64; 2]>,
    ) {
        let mut vicinity = Vicinity { center: search.target, radius: search.least + BOX_SLACK };
        self.spans.search(Span::bounds, &mut vicinity, |index, span, before, vicinity| {
            if let Some(part) = part(index) {
                search.try_span(SpanPlace { index, span, start: before.length, t: 0.0 }, part);
                vicinity.radius = search.least + BOX_SLACK;
            }
        });
    }

    /// The place at a distance from 0 to the length.
    fn spot(&self, at: Ticks) -> SpanPlace<'_> {
        let inside = at.min(self.length() - 1);
        let (index, span, before) = self.spans.find(|sum| sum.length, inside).expect("the place is on the path");
        let leaf_index = span.leaves.partition_point(|leaf| leaf.end <= inside - before.length);
        let leaf = &span.leaves[leaf_index];
        let leaf_start = span.leaf_start(leaf_index);
        let share = (at - before.length - leaf_start) as f64 / (leaf.end - leaf_start) as f64;
        SpanPlace { index, span, start: before.length, t: leaf.parameter(2.0 * share - 1.0) }
    }
}

impl Span {
    fn bounds(&self) -> Bounds {
        if self.length() > 0 { Bounds::around(self.shape.position.hull()) } else { Bounds::EMPTY }
    }
}

/// A place on the path by its span's parameter, which costs less to search in than the distance.
#[derive(Clone, Copy)]
struct SpanPlace<'a> {
    index: usize,
    span: &'a Span,
    /// Where the span starts.
    start: Ticks,
    t: f64,
}

impl SpanPlace<'_> {
    fn ticks(&self) -> Ticks {
        let leaves = &self.span.leaves;
        let index = leaves[..leaves.len() - 1].partition_point(|leaf| leaf.parameter(1.0) < self.t);
        let leaf_start = self.span.leaf_start(index);
        let leaf_length = leaves[index].end - leaf_start;
        let within = to_ticks(to_distance(leaf_length) * (unit_at(&leaves[index], self.t) + 1.0) * 0.5);
        self.start + leaf_start + within.min(leaf_length)
    }
}

/// The inverse of [`Leaf::parameter`], by the secant method. The warp is nearly a straight line.
fn unit_at(leaf: &Leaf, t: f64) -> f64 {
    let miss = |u: f64| (u, leaf.parameter(u) - t);
    let (mut older, mut newer) = (miss(-1.0), miss(1.0));
    if older.1 >= 0.0 {
        return -1.0;
    }
    for _ in 0..MAX_SECANT_STEPS {
        if newer.1 == older.1 {
            break;
        }
        let next = (newer.0 - newer.1 * (newer.0 - older.0) / (newer.1 - older.1)).clamp(-1.0, 1.0);
        // The error that is left is about the product of the last two steps.
        if ((next - newer.0) * (next - older.0)).abs() < 1e-12 {
            return next;
        }
        (older, newer) = (newer, miss(next));
    }
    newer.0
}

/// Keeps, of the places within [`TIE`] of the nearest, the one of the lowest rank.
struct Search<'a, Rank> {
    target: DVec3,
    /// The least gap so far, or the most that is wanted.
    least: f64,
    /// The place that leads, and its gap.
    best: Option<(SpanPlace<'a>, f64)>,
    rank: Rank,
    /// A place that lost a tie may have outlasted the one that it lost to.
    is_unsure: bool,
}

impl<'a, K: Ord, Rank: Fn(Ticks) -> K> Search<'a, Rank> {
    fn new(target: DVec3, most: f64, rank: Rank) -> Self {
        Self { target, least: most, best: None, rank, is_unsure: false }
    }

    /// A second pass knows the least gap from its start, so the order of its offers cannot matter.
    fn run(&mut self, offer_all: impl Fn(&mut Self)) {
        offer_all(self);
        if self.is_unsure {
            offer_all(self);
        }
    }

    /// Offers the dips of the spot's span between two parameters.
    fn try_span(&mut self, spot: SpanPlace<'a>, [from, to]: [f64; 2]) {
        let mut curve = spot.span.shape.position;
        curve.0[0] -= self.target;
        let part = curve.around(from, to - from);
        dips(&part, &mut |share| {
            self.offer(SpanPlace { t: from + (to - from) * share, ..spot }, part.at(share).length())
        });
    }

    fn offer(&mut self, spot: SpanPlace<'a>, gap: f64) {
        if gap > self.least + TIE {
            return;
        }
        match self.best {
            Some((best, best_gap)) if best_gap <= gap + TIE => {
                if (self.rank)(spot.ticks()) < (self.rank)(best.ticks()) {
                    self.best = Some((spot, gap));
                }
            }
            _ => {
                self.is_unsure |= self.best.is_some() && self.least <= gap + TIE;
                self.best = Some((spot, gap));
            }
        }
        self.least = self.least.min(gap);
    }

    fn ticks(&self) -> Option<Ticks> {
        self.best.map(|(spot, _)| spot.ticks())
    }
}
