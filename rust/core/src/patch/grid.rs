//! Where a patch's vertices lie, and how many it needs.
//!
//! Automatic counts use the bound of Filip, Magedson and Markot (1986): on an n × m grid, triangles are within
//! (|Suu|/n² + 2|Suv|/nm + |Svv|/m²) / 8 of the surface.

use glam::DVec3;

use super::surface::{Directions, SubPatch};
use super::{ControlPoint, Patch, Segments};
use crate::base::memory::List;

/// The automatic counts of segments across one piece. Neighbours then share many vertices, and leave no slivers.
const LEVELS: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// In texture repeats.
const UV_TOLERANCE: f64 = 0.02;

/// A place in one direction.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub piece: usize,
    pub t: f64,
}

pub(super) struct Grid<'a> {
    pub patch: &'a Patch,
    /// Of the columns of vertices, and of the rows. One between two pieces belongs to the later.
    pub stops: [List<Stop>; 2],
    pub is_polygon: [bool; 2],
    /// Whether the last column of control points repeats the first; and the same for rows.
    is_closed: [bool; 2],
}

/// The segments that `piece` needs in `direction`. `excess` measures a difference in tolerances.
fn needed_segments(piece: &SubPatch, direction: usize, excess: impl Fn(ControlPoint) -> f64) -> u32 {
    let step = |line, step| piece.step(direction, line, step);
    let bend = (0..3).map(|line| excess(step(line, 1).minus(step(line, 0)))).fold(0.0, f64::max);
    let twist =
        (0..4).map(|cell| excess(step(cell / 2 + 1, cell % 2).minus(step(cell / 2, cell % 2)))).fold(0.0, f64::max);
    let is_enough = |count: &u32| f64::from(count * count) >= bend / 2.0 + twist;
    LEVELS.into_iter().find(is_enough).unwrap_or(LEVELS[LEVELS.len() - 1])
}

impl<'a> Grid<'a> {
    pub(super) fn new(patch: &'a Patch, tolerance: f64, color_tolerance: f64) -> Self {
        let excess = |difference: ControlPoint| {
            (difference.position.length() / tolerance)
                .max(difference.color.abs().max_element() / color_tolerance)
                .max(difference.uv.length() / UV_TOLERANCE)
        };
        let pieces = [patch.columns / 2, patch.rows / 2];
        let segments = |direction: usize, index: usize| match patch.segments[direction] {
            Segments::Fixed(count) => count,
            Segments::ControlPoints => 2,
            Segments::Automatic => {
                let piece = |other| SubPatch::new(patch, if direction == 0 { [index, other] } else { [other, index] });
                (0..pieces[1 - direction])
                    .map(|other| needed_segments(&piece(other), direction, excess))
                    .fold(1, u32::max)
            }
        };
        let stops = [0, 1].map(|direction| {
            let starts = (0..pieces[direction]).flat_map(|piece| {
                let count = segments(direction, piece);
                (0..count).map(move |step| Stop { piece, t: f64::from(step) / f64::from(count) })
            });
            starts.chain([Stop { piece: pieces[direction] - 1, t: 1.0 }]).collect()
        });
        let position = |column, row| patch.point(column, row).position;
        let is_closed = [
            (0..patch.rows).all(|row| position(0, row) == position(patch.columns - 1, row)),
            (0..patch.columns).all(|column| position(column, 0) == position(column, patch.rows - 1)),
        ];
        Self { patch, stops, is_polygon: patch.segments.map(|kind| kind == Segments::ControlPoints), is_closed }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.stops[0].len(), self.stops[1].len()]
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.size().iter().product()
    }

    pub(super) fn place(&self, [column, row]: [usize; 2]) -> [Stop; 2] {
        [self.stops[0][column], self.stops[1][row]]
    }

    /// The place that is a `share` of the way through a segment.
    pub(super) fn within(&self, direction: usize, segment: usize, share: f64) -> Stop {
        let (start, next) = (self.stops[direction][segment], self.stops[direction][segment + 1]);
        let end = if next.piece == start.piece { next.t } else { 1.0 };
        Stop { t: start.t + (end - start.t) * share, ..start }
    }

    pub(super) fn point(&self, [u, v]: [Stop; 2]) -> ControlPoint {
        SubPatch::new(self.patch, [u.piece, v.piece]).point([u.t, v.t], self.is_polygon)
    }

    /// The mean over the pieces that meet at `place`, across a closed patch's seam too.
    pub(super) fn directions(&self, place: [Stop; 2]) -> Directions {
        let (mut sum, mut first) = (Directions::default(), None);
        for u in self.aliases(0, place[0]) {
            for v in self.aliases(1, place[1]) {
                let found = SubPatch::new(self.patch, [u.piece, v.piece]).directions([u.t, v.t]);
                sum.normal += found.normal;
                sum.texture = [0, 1].map(|axis| sum.texture[axis] + found.texture[axis]);
                first = first.or((found.normal != DVec3::ZERO).then_some(found));
            }
        }
        // A sheet that folds right back has no mean.
        if sum.normal.length_squared() < 1e-6 {
            return first.unwrap_or_default();
        }
        Directions { normal: sum.normal.normalize(), ..sum }
    }

    /// `stop`, and the same place on the neighbouring piece if there is one.
    fn aliases(&self, direction: usize, stop: Stop) -> impl Iterator<Item = Stop> {
        let stops = &self.stops[direction];
        let other = match (stop.piece, stop.t) {
            (1.., 0.0) => Some(Stop { piece: stop.piece - 1, t: 1.0 }),
            (0, 0.0) if self.is_closed[direction] => stops.last().copied(),
            (_, 1.0) if self.is_closed[direction] => stops.first().copied(),
            _ => None,
        };
        std::iter::once(stop).chain(other)
    }
}
