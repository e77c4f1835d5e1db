//! Bends a mesh's hull through the cross-sections of its piece, and cuts it across until each part is nearly convex.
//!
//! A slab is the convex hull of its two bent ends and the vertices between them. It is judged by how far the bent
//! surface lies from it at a few places in between, which covers bends, twists and tapers alike.

use glam::DVec3;

use crate::Mesh;
use crate::base::convex::{Convex, HullEdge};
use crate::base::memory::{List, stable_sort};
use crate::context::Emit;
use crate::curve::path::Corner;
use crate::features::pieces::geometry::bent::BentPiece;
use crate::features::pieces::geometry::slice::snapped;
use crate::features::pieces::geometry::swing::Swing;
use crate::features::pieces::plan::Course;
use crate::model::mesh::HullSettings;

/// A hull with more is simplified before it is bent, since each slab's work grows with the square of this.
const MOST_BENT_VERTICES: usize = 255;
const MOST_PROBES: f64 = 255.0;
/// The worst place of a slab is taken to stray by at most this many times as much as its worst probe.
const MARGIN: f64 = 1.15;

/// A hull after the mesh-to-piece transform, with X as a share of the piece.
pub(super) struct Straight {
    vertices: List<DVec3>,
    /// The same, in order of X.
    sorted: List<DVec3>,
    edges: List<HullEdge>,
    shortfall: f64,
}

/// How many places between two shares must be looked at, so that no wiggle falls between them. It is odd.
fn probe_count(piece: &BentPiece, [from, to]: [f64; 2]) -> usize {
    let [start, end] = [from, to].map(|along| piece.bend.distance(piece.share(along)));
    let places = || piece.offset_curve.stretch.places(start.max(0.0), end.max(0.0)).count() as f64;
    let wiggles = match piece.bend.course {
        Course::Link { .. } => 1.0,
        Course::Ground { footings, .. } => (footings.len() as f64 * (to - from)).max(places()),
        Course::OffsetCurve => places(),
    };
    let turns = (piece.bend.rolls[1] - piece.bend.rolls[0]).abs() * (to - from);
    (2.0 * wiggles + 8.0 * turns).clamp(if piece.is_plain { 3.0 } else { 7.0 }, MOST_PROBES) as usize | 1
}

/// Gives the corners of a convex outline, and the middles of its sides. A twist leaves the corners on the slab's edges,
/// and shows only in between.
fn with_middles(mut corners: List<DVec3>) -> impl Iterator<Item = DVec3> {
    let center = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let angle = |corner: &DVec3| libm::atan2(corner.z - center.z, corner.y - center.y);
    corners.sort_unstable_by(|a, b| angle(a).total_cmp(&angle(b)));
    (0..corners.len()).flat_map(move |i| [corners[i], corners[i].midpoint(corners[(i + 1) % corners.len()])])
}

impl Straight {
    pub(super) fn new(mesh: &Mesh, convex: &Convex) -> Self {
        let convex = convex.within(MOST_BENT_VERTICES);
        let shortfall = convex.shortfall * mesh.to_piece.scale.abs().max_element();
        Self::of(mesh, convex.vertices.iter().map(|&vertex| mesh.in_piece(vertex)), &convex.edges, shortfall)
    }

    /// `points` are in the piece's axes and units.
    fn of(mesh: &Mesh, points: impl Iterator<Item = DVec3>, edges: &[HullEdge], shortfall: f64) -> Self {
        let along = |point: DVec3| snapped((point.x - mesh.bounds.min.x) / mesh.bounds.size().x.max(1e-3));
        let vertices: List<_> = points.map(|point| point.with_x(along(point))).collect();
        let mut sorted = vertices.clone();
        stable_sort(&mut sorted, |a, b| a.x.total_cmp(&b.x));
        Self { vertices, sorted, edges: edges.into(), shortfall }
    }

    /// Gives the part of the hull between two values of Y, if there is one.
    fn strip(&self, mesh: &Mesh, [left, right]: [f64; 2]) -> Option<Self> {
        let ends = self.edges.iter().map(|edge| edge.ends.map(|end| self.vertices[end as usize]));
        let crossings = ends.flat_map(|[a, b]| {
            let sides = [left, right].into_iter().filter(move |&y| a.y.min(b.y) < y && y < a.y.max(b.y));
            sides.map(move |y| a + (b - a) * ((y - a.y) / (b.y - a.y)))
        });
        let points = crossings.chain(self.vertices.iter().copied().filter(|point| (left..=right).contains(&point.y)));
        let points: List<_> =
            points.map(|point| point.with_x(mesh.bounds.min.x + point.x * mesh.bounds.size().x)).collect();
        let convex = (!points.is_empty()).then(|| Convex::slab(&points))?;
        Some(Self::of(mesh, convex.vertices.iter().copied(), &convex.edges, self.shortfall))
    }

    pub(super) fn bend(&self, whole: &BentPiece, settings: &HullSettings, emit: Emit) {
        if whole.bow().is_none() {
            return self.bend_strip(whole, settings, emit);
        }
        let sides: List<_> = [f64::MIN].into_iter().chain(whole.strips()).chain([f64::MAX]).collect();
        for strip in sides.array_windows().filter_map(|&sides| self.strip(whole.mesh, sides)) {
            strip.bend_strip(whole, settings, emit);
        }
    }

    fn bend_strip(&self, whole: &BentPiece, settings: &HullSettings, emit: Emit) {
        let (first, last) = (self.sorted[0].x, self.sorted[self.sorted.len() - 1].x);
        let budget = (settings.max_slabs as usize / whole.parts().count()).max(1);
        for (piece, bevel) in whole.parts() {
            let (from, to) = (first.max(piece.clip[0]), last.min(piece.clip[1]));
            if from < to || (from == to && first == last) {
                self.cut(&piece, [from, to], settings.tolerance, budget, emit);
            }
            if let Some(corner) = bevel.filter(|_| (first..=last).contains(&piece.extent()[1])) {
                emit(&self.wedge(&piece, corner), self.shortfall);
            }
        }
    }

    /// Where a plane crosses the edges. Those that only split a face add nothing to its outline.
    fn crossings(&self, along: f64) -> impl Iterator<Item = DVec3> {
        self.edges.iter().filter(|edge| edge.is_crease).filter_map(move |edge| {
            let [a, b] = edge.ends.map(|end| self.vertices[end as usize]);
            (a.x.min(b.x) < along && along < a.x.max(b.x)).then(|| a + (b - a) * ((along - a.x) / (b.x - a.x)))
        })
    }

    fn vertices_within(&self, [from, to]: [f64; 2]) -> &[DVec3] {
        &self.sorted[self.sorted.partition_point(|v| v.x < from)..self.sorted.partition_point(|v| v.x <= to)]
    }

    fn outline(&self, along: f64) -> impl Iterator<Item = DVec3> {
        self.crossings(along).chain(self.vertices_within([along; 2]).iter().copied())
    }

    fn slab(&self, piece: &BentPiece, range: [f64; 2]) -> Convex {
        let mut points = List::with_capacity(16);
        for along in range {
            points.extend(self.outline(along).map(piece.placer(along)));
        }
        for ring in self.vertices_within(range).chunk_by(|a, b| a.x == b.x).filter(|ring| !range.contains(&ring[0].x)) {
            points.extend(ring.iter().copied().map(piece.placer(ring[0].x)));
        }
        Convex::slab(&points)
    }

    fn cut(&self, piece: &BentPiece, range @ [from, to]: [f64; 2], tolerance: f64, budget: usize, emit: Emit) {
        let at = |step: usize, steps: usize| {
            if step == steps { to } else { from + (to - from) * (step as f64 / steps as f64) }
        };
        let (slab, probes) = (self.slab(piece, range), probe_count(piece, range));
        let deviation_at = |along: f64| {
            let points = with_middles(self.outline(along).collect()).map(piece.placer(along));
            points.map(|point| slab.height(point).abs()).fold(0.0, f64::max)
        };
        let deviation = (1..=probes).map(|probe| deviation_at(at(probe, probes + 1))).fold(0.0, f64::max);
        if deviation * MARGIN <= tolerance || budget == 1 {
            return emit(&slab, deviation + self.shortfall);
        }
        // A bend's sag falls with the square of the length.
        let count = ((1.05 * MARGIN * deviation / tolerance).sqrt().ceil() as usize).clamp(2, budget);
        for part in 0..count {
            self.cut(piece, [at(part, count), at(part + 1, count)], tolerance, (budget + part) / count, emit);
        }
    }

    /// Fills the outside of a bevel, as [`BentPiece::bevel`] does with triangles.
    fn wedge(&self, piece: &BentPiece, corner: &Corner) -> Convex {
        let swing = Swing::new(piece, corner);
        let ends = |point| [0.0, 1.0].map(|share| swing.pivot + swing.arm(point, share));
        Convex::slab(&self.outline(piece.extent()[1]).flat_map(ends).collect::<List<_>>())
    }
}
