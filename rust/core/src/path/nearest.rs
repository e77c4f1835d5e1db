//! The place on the path that is nearest to a position.

use glam::DVec3;

use super::cubic::bisect;
use super::leaf::Leaf;
use super::shape::Shape;
use super::{Path, Ticks, to_distance, to_ticks};
use crate::Bounds;

/// A leaf turns by at most 60°, so its distance from a point has no two dips this close together.
const PROBES: usize = 8;

impl Path {
    /// Of places that are equally near, the first. `None` if the path has no length.
    pub(crate) fn nearest(&self, target: DVec3) -> Option<Ticks> {
        let spans = || self.spans.iter().filter(|span| span.length() > 0);
        // Any place on the path bounds the answer, which rules out most spans.
        let mut least = spans().map(|span| span.shape.position.0[0].distance(target)).reduce(f64::min)? + 1e-3;
        let (mut best, mut span_start) = (0, 0);
        for span in spans() {
            let hull = Bounds::around(span.shape.position.hull());
            if target.clamp(hull.min, hull.max).distance(target) <= least {
                for (i, leaf) in span.leaves.iter().enumerate() {
                    if let Some((gap, u)) = nearest_on_leaf(&span.shape, leaf, target, least - 1e-9) {
                        let start = span.leaf_start(i);
                        least = gap;
                        best = span_start + start + to_ticks(to_distance(leaf.end - start) * (u + 1.0) * 0.5);
                    }
                }
            }
            span_start += span.length();
        }
        Some(best)
    }
}

/// The gap and u of the leaf's nearest place, if that is nearer than `least`.
fn nearest_on_leaf(shape: &Shape, leaf: &Leaf, target: DVec3, least: f64) -> Option<(f64, f64)> {
    let [middle, a, b, c] = shape.position.around(leaf.middle, leaf.half).0;
    if middle.distance(target) - (a.length() + b.length() + c.length()) > least {
        return None;
    }
    let is_closing = |u: f64| {
        let t = leaf.parameter(u);
        (shape.position.at(t) - target).dot(shape.position.slope_at(t)) < 0.0
    };
    let probe = |i: usize| 2.0 * i as f64 / PROBES as f64 - 1.0;
    let dips = (0..PROBES).filter(|&i| is_closing(probe(i)) && !is_closing(probe(i + 1)));
    let candidates = [-1.0].into_iter().chain(dips.map(|i| bisect(probe(i), probe(i + 1), is_closing))).chain([1.0]);
    let gaps = candidates.map(|u| (shape.position.at(leaf.parameter(u)).distance(target), u));
    gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gap, _)| gap < least)
}
