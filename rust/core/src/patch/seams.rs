//! Closes the cracks between patches.
//!
//! Border vertices that nearly coincide are welded, and each that lies on another border becomes a vertex there too.
//! That goes by position alone, so it also serves edges that are reversed, cut differently or only partly shared.

use std::cmp::Ordering;

use glam::DVec3;

use super::grid::{Grid, Stop};
use crate::base::memory::{List, list, stable_sort};
use crate::base::tree::Tree;
use crate::{Bounds, Error, ErrorKind, Result, Space};

/// In centimetres: above the rounding in a map's text, and far below anything drawn on purpose.
const TOUCHING: f64 = 0.005;
/// Heaps of overlapping patches would take quadratic time. The unit is one glance at a nearby vertex.
const MOST_WORK: u64 = 200_000_000;
const WORK_OF_A_MATCH: u64 = 100;

/// One of a grid's four edges.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// 0 if it runs from column to column.
    pub direction: usize,
    pub is_last: bool,
}

impl Side {
    /// Anticlockwise from the bottom.
    pub(super) const ALL: [Self; 4] = [
        Self { direction: 0, is_last: false },
        Self { direction: 1, is_last: true },
        Self { direction: 0, is_last: true },
        Self { direction: 1, is_last: false },
    ];

    /// The column and row of the side's vertex number `step`.
    pub(super) fn vertex(self, grid: &Grid, step: usize) -> [usize; 2] {
        let mut vertex = grid.size().map(|count| if self.is_last { count - 1 } else { 0 });
        vertex[self.direction] = step;
        vertex
    }

    pub(super) fn place(self, grid: &Grid, segment: usize, share: f64) -> [Stop; 2] {
        let mut place = grid.place(self.vertex(grid, segment));
        place[self.direction] = grid.within(self.direction, segment, share);
        place
    }
}

/// A neighbour's vertex that lies within one of a side's segments.
pub(super) struct Guest {
    pub segment: usize,
    pub share: f64,
    pub position: DVec3,
}

#[derive(Default)]
pub(super) struct BorderEdge {
    /// Of the grid's own vertices, after welding.
    pub positions: List<DVec3>,
    /// In order along the side.
    pub guests: List<Guest>,
}

/// In the order of [`Side::ALL`].
pub(super) type Border = [BorderEdge; 4];

struct PointTree {
    points: List<DVec3>,
    tree: Tree,
}

impl PointTree {
    fn new(points: List<DVec3>) -> Self {
        Self { tree: Tree::new(points.iter().map(|&point| Bounds::around([point]))), points }
    }

    /// Visits the points within `bounds`, with their indices, in no fixed order.
    fn search(&self, bounds: &Bounds, mut visit: impl FnMut(usize, DVec3)) {
        self.tree.any_near(bounds, |index| {
            if bounds.overlaps(&Bounds::around([self.points[index]])) {
                visit(index, self.points[index]);
            }
            false
        });
    }
}

fn order(a: &DVec3, b: &DVec3) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z))
}

pub(super) fn join(grids: &[Grid], space: &Space) -> Result<List<Border>> {
    let reach = space.length_to_host(TOUCHING);
    let edge = |grid: &Grid, side: Side| {
        let position = |step| grid.point(grid.place(side.vertex(grid, step))).position + 0.0;
        BorderEdge { positions: (0..grid.size()[side.direction]).map(position).collect(), guests: List::new() }
    };
    let mut borders: List<Border> = grids.iter().map(|grid| Side::ALL.map(|side| edge(grid, side))).collect();
    let tree = PointTree::new(weld(&mut borders, reach));

    let mut work = 0;
    for (index, (grid, border)) in grids.iter().zip(&mut borders).enumerate() {
        for (side, edge) in Side::ALL.into_iter().zip(border) {
            for segment in 0..edge.positions.len() - 1 {
                let middle = grid.point(side.place(grid, segment, 0.5)).position;
                let arc = Arc::through(edge.positions[segment], middle, edge.positions[segment + 1]);
                work += arc.find(&tree, reach, |share, position| edge.guests.push(Guest { segment, share, position }));
                if work > MOST_WORK {
                    let message = "too many patches overlap here for their edges to be matched";
                    return Err(Error::new(ErrorKind::OverBudget, format!("patches[{index}]"), message));
                }
            }
            stable_sort(&mut edge.guests, |a, b| {
                a.segment.cmp(&b.segment).then(a.share.total_cmp(&b.share)).then(order(&a.position, &b.position))
            });
        }
    }
    Ok(borders)
}

/// Moves each vertex onto the least one within `reach`, and returns those that are left.
fn weld(borders: &mut [Border], reach: f64) -> List<DVec3> {
    let mut distinct: List<DVec3> = borders.as_flattened().iter().flat_map(|edge| &edge.positions).copied().collect();
    distinct.sort_unstable_by(order);
    distinct.dedup();
    let tree = PointTree::new(distinct);
    let distinct = &tree.points;
    let (mut leaders, mut left) = (list![None; distinct.len()], List::new());
    for (index, &point) in distinct.iter().enumerate() {
        if leaders[index].is_none() {
            tree.search(&Bounds::around([point]).grown(reach), |near, _| leaders[near] = leaders[near].or(Some(point)));
            left.push(point);
        }
    }
    for position in borders.as_flattened_mut().iter_mut().flat_map(|edge| &mut edge.positions) {
        let index = distinct.partition_point(|other| order(other, position).is_lt());
        *position = leaders[index].unwrap_or(*position);
    }
    left
}

/// One segment of a border: `start + chord·t + bulge·4t(1 − t)`.
struct Arc {
    start: DVec3,
    end: DVec3,
    bulge: DVec3,
}

impl Arc {
    fn through(start: DVec3, middle: DVec3, end: DVec3) -> Self {
        Self { start, end, bulge: middle - (start + end) * 0.5 }
    }

    fn at(&self, t: f64) -> DVec3 {
        self.start + (self.end - self.start) * t + self.bulge * (4.0 * t * (1.0 - t))
    }

    /// Reports the points that lie on the arc between its ends, and returns the work that it took.
    fn find(&self, tree: &PointTree, reach: f64, mut found: impl FnMut(f64, DVec3)) -> u64 {
        let Some(heading) = (self.end - self.start).try_normalize() else { return 0 };
        let control = self.at(0.5) + self.bulge;
        let width = self.bulge.cross(heading).length() + 2.0 * reach;
        let mut work = 0;
        tree.search(&Bounds::around([self.start, control, self.end]).grown(reach), |_, point| {
            work += 1;
            if point != self.start && point != self.end && (point - self.start).cross(heading).length() <= width {
                work += WORK_OF_A_MATCH;
                let t = self.nearest(point);
                if t > 0.0 && t < 1.0 && self.at(t).distance(point) <= reach {
                    found(t, point);
                }
            }
        });
        work
    }

    /// Gauss-Newton from the best of a few samples, which converges quickly for a point on the arc.
    fn nearest(&self, point: DVec3) -> f64 {
        let miss = |t: &f64| self.at(*t).distance_squared(point);
        let samples = (0..8).map(|step| (f64::from(step) + 0.5) / 8.0);
        let mut t = samples.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default();
        for _ in 0..10 {
            let slope = self.end - self.start + self.bulge * (4.0 - 8.0 * t);
            t = (t + (point - self.at(t)).dot(slope) / slope.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        }
        t
    }
}
