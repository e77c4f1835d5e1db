//! The convex hull of any points, as a closed surface and as planes.

use std::borrow::Cow;

use glam::DVec3;

use super::quickhull::{Face, GRID, Quickhull};
use crate::Bounds;
use crate::base::invariant;
use crate::base::memory::{List, list};

/// In centimetres. Flatter points are thickened to this, so that every hull has an inside.
pub(crate) const MIN_THICKNESS: f64 = 0.02;
/// The share of a hull's size that rounding to `f32` may have moved its points by.
const ROUNDING: f64 = 2e-7;
/// Neighbouring faces share a plane if the angle between them is below this, times the hull's thickness over its size.
const SAME_PLANE: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HullEdge {
    pub ends: [u32; 2],
    /// Off where it only splits a flat face into triangles.
    pub is_crease: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Precision {
    pub least_thickness: f64,
    /// A point that is this near the hull of the others may be left out.
    pub slack: f64,
    pub most_vertices: usize,
}

impl Precision {
    pub(crate) const EXACT: Self = Self { least_thickness: MIN_THICKNESS, slack: 0.0, most_vertices: usize::MAX };
}

#[derive(Clone, Debug)]
pub(crate) struct Convex {
    pub vertices: List<DVec3>,
    pub triangles: List<[u32; 3]>,
    pub edges: List<HullEdge>,
    pub planes: List<Plane>,
    /// How far outside it the vertex budget left a point.
    pub shortfall: f64,
}

/// Four points that are far apart, and how far each is from the point, line or plane of those before it.
struct Simplex {
    corners: [u32; 4],
    directions: [DVec3; 3],
    extents: [f64; 3],
}

impl Simplex {
    fn new(points: &[DVec3]) -> Self {
        let farthest = |offset: &dyn Fn(DVec3) -> DVec3| {
            let offsets = (0..).zip(points).map(|(index, &point)| (index, offset(point)));
            let farther =
                |a: (u32, DVec3), b: (u32, DVec3)| if b.1.length_squared() > a.1.length_squared() { b } else { a };
            offsets.fold((0, DVec3::ZERO), farther)
        };
        let (a, _) = farthest(&|point| point - points[0]);
        let start = points[a as usize];
        let (b, length) = farthest(&|point| point - start);
        let x = length.normalize_or(DVec3::X);
        let (c, width) = farthest(&|point| (point - start).reject_from_normalized(x));
        let z = x.cross(width).normalize_or(x.any_orthonormal_vector());
        let (d, height) = farthest(&|point| z * z.dot(point - start));
        let extents = [length, width, height].map(DVec3::length);
        Self { corners: [a, b, c, d], directions: [x, z.cross(x), z], extents }
    }
}

impl Convex {
    /// There must be a point, and all must be finite.
    pub(crate) fn new(points: &[DVec3], precision: Precision) -> Self {
        let (mut points, simplex) = (Cow::Borrowed(points), Simplex::new(points));
        let half = 0.5 * precision.least_thickness.max(simplex.extents[0] * 5.0 * ROUNDING);
        for axis in (0..3).filter(|&axis| simplex.extents[axis] < half) {
            let step = simplex.directions[axis] * half;
            points = points.iter().flat_map(|&point| [point - step, point + step]).collect();
        }

        let bounds = Bounds::around(points.iter().copied());
        let (center, size) = (bounds.center(), bounds.size().max_element());
        let per_unit = GRID / size;
        let on_grid: List<_> =
            points.iter().map(|&point| ((point - center) * per_unit).map(|v| v as i32 as f64)).collect();
        let simplex = Simplex::new(&on_grid);
        let slack = (precision.slack.max(size * ROUNDING).min(half * 0.25) * per_unit).max(2.0);
        let (faces, shortfall) = Quickhull::run(&on_grid, simplex.corners, slack, precision.most_vertices);
        let same_plane = SAME_PLANE * simplex.extents[2] / simplex.extents[0];
        Self { shortfall: shortfall / per_unit, ..Self::from_faces(&points, &faces, same_plane) }
    }

    /// For points that have been through `f32` in a chunk.
    pub(crate) fn slab(points: &[DVec3]) -> Self {
        Self::new(points, Precision { slack: MIN_THICKNESS / 8.0, ..Precision::EXACT })
    }

    fn from_faces(points: &[DVec3], faces: &[Face], same_plane: f64) -> Self {
        const UNSET: u32 = u32::MAX;
        let (mut vertices, mut triangles, mut edges, mut planes) = (List::new(), List::new(), List::new(), List::new());
        let (mut vertex_of, mut plane_of) = (list![UNSET; points.len()], list![UNSET; faces.len()]);
        let mut flooded = List::new();
        for (index, face) in faces.iter().enumerate().filter(|(_, face)| !face.is_removed) {
            if plane_of[index] == UNSET {
                let mut plane = Plane { normal: face.normal, offset: f64::NEG_INFINITY };
                flooded.push(index);
                while let Some(member) = flooded.pop() {
                    let Face { corners, neighbours, normal, .. } = faces[member];
                    if plane_of[member] == UNSET && normal.distance_squared(face.normal) <= same_plane * same_plane {
                        plane_of[member] = planes.len() as u32;
                        let offsets = corners.map(|corner| face.normal.dot(points[corner as usize]));
                        plane.offset = offsets.into_iter().fold(plane.offset, f64::max);
                        flooded.extend(neighbours.map(|neighbour| neighbour as usize));
                    }
                }
                planes.push(plane);
            }
            let corners = face.corners.map(|point| {
                if vertex_of[point as usize] == UNSET {
                    vertex_of[point as usize] = vertices.len() as u32;
                    vertices.push(points[point as usize]);
                }
                vertex_of[point as usize]
            });
            triangles.push(corners);
            for (edge, other) in face.neighbours.into_iter().enumerate().filter(|edge| (edge.1 as usize) < index) {
                let is_crease = plane_of[other as usize] != plane_of[index];
                edges.push(HullEdge { ends: [corners[edge], corners[(edge + 1) % 3]], is_crease });
            }
        }
        invariant!(vertices.len() + triangles.len() == edges.len() + 2, "a closed surface obeys Euler's formula");
        Self { vertices, triangles, edges, planes, shortfall: 0.0 }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices.iter().copied())
    }

    /// How far a point is above the plane that it is highest above: negative inside.
    pub(crate) fn height(&self, point: DVec3) -> f64 {
        self.planes.iter().map(|plane| plane.normal.dot(point) - plane.offset).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Itself, or the hull of its most prominent vertices if it has too many.
    pub(crate) fn within(&self, most_vertices: usize) -> Cow<'_, Self> {
        if self.vertices.len() <= most_vertices {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self::new(&self.vertices, Precision { least_thickness: 0.0, slack: 0.0, most_vertices }))
    }
}
