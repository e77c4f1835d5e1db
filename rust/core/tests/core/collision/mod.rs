//! Collision: what its tests share.

mod edits;
mod hulls;
mod rays;
mod slabs;

use std::sync::Arc;

pub use fastrand::Rng;
pub use splinelay_core::collision::*;
pub use splinelay_core::geometry::Contents;

pub use crate::scenes::{everything_random, pick, vector};
pub use crate::support::*;
pub use crate::triangles::*;

pub fn box_hull(name: &str, level: u32, is_sight: bool, min: DVec3, max: DVec3) -> HullDef {
    let MeshPart { positions, indices, .. } = box_part(min, max, 0);
    HullDef { name: name.into(), level, is_sight, positions, indices }
}

pub fn cloud(points: impl IntoIterator<Item = DVec3>) -> HullDef {
    HullDef {
        level: 1,
        positions: points.into_iter().map(|point| point.as_vec3().into()).collect(),
        ..HullDef::default()
    }
}

pub fn boxed(size: DVec3, mode: LayerMode) -> Layer {
    Layer { mesh: mesh(box_def(size)), mode, ..Layer::default() }
}

pub fn target_of(layout: &Arc<Layout>) -> RayTarget {
    RayTarget::new(&World::default(), std::slice::from_ref(layout), None, &Serial).unwrap()
}

pub fn cast_all(target: &RayTarget, against: Against, rays: &[Ray]) -> Vec<Option<Hit>> {
    let mut hits = Vec::new();
    target.cast(against, rays, |_, hit| hits.push(hit)).unwrap();
    hits
}

pub fn cast(target: &RayTarget, from: DVec3, to: DVec3) -> Option<Hit> {
    cast_all(target, Against::Sight, &[Ray { from, to }])[0]
}

/// From 10 m above a place to 10 m below it.
pub fn down(target: &RayTarget, x: f64, y: f64) -> Option<Hit> {
    cast(target, dvec3(x, y, 1000.0), dvec3(x, y, -1000.0))
}

/// Rays through places near a spline.
pub fn rays_near(rng: &mut Rng, layout: &Layout, count: usize) -> Vec<Ray> {
    let ray = |_| {
        let on_spline = layout.transform_at(rng.f64() * layout.length()).map_or(DVec3::ZERO, |at| at.position);
        let (through, step) = (on_spline + vector(rng, 120.0), vector(rng, 900.0));
        Ray { from: through - step, to: through + step }
    };
    (0..count).map(ray).collect()
}

pub fn as_triangles(hull: &Hull, origin: DVec3) -> Triangles {
    let positions = hull.vertices.iter().map(|&vertex| origin + widen(vertex)).collect();
    Triangles { positions, indices: hull.indices.clone(), ..Triangles::default() }
}

/// Every edge has one twin, the faces look outward, and no vertex is above one.
#[track_caller]
pub fn assert_convex(hull: &Triangles) {
    let mut edges: Vec<_> = hull.corners().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    edges.sort_unstable();
    assert!(edges.is_sorted_by(|a, b| a < b) && edges.iter().all(|&(a, b)| edges.binary_search(&(b, a)).is_ok()));
    assert_eq!(hull.indices.len() / 3, 2 * hull.positions.len() - 4);
    assert!(hull.volume() > 0.0);
    hull.positions.iter().for_each(|&vertex| assert!(is_within(hull, vertex, 0.01), "{vertex} is above a face"));
}

/// Of a convex hull. A sliver's plane means nothing once its corners are rounded, so it is passed over.
pub fn is_within(hull: &Triangles, point: DVec3, margin: f64) -> bool {
    hull.corners().all(|corners| {
        let [a, b, c] = corners.map(|corner| hull.positions[corner]);
        let (normal, longest) = ((b - a).cross(c - a), a.distance(b).max(b.distance(c)).max(c.distance(a)));
        let tilt = 2e-3 * longest / normal.length();
        (point - a).dot(normal.normalize_or_zero()) <= margin + tilt * point.distance(a)
    })
}

/// The distance to the first triangle, by testing them all.
pub fn first_crossing(surfaces: &[Triangles], Ray { from, to }: Ray) -> Option<f64> {
    let crossing = |[a, b, c]: [DVec3; 3]| {
        let normal = (b - a).cross(c - a);
        let share = (a - from).dot(normal) / (to - from).dot(normal);
        let at = from + (to - from) * share;
        let is_inside = [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(at - p).dot(normal) >= 0.0);
        (is_inside && (0.0..=1.0).contains(&share)).then(|| from.distance(at))
    };
    all_triangles(surfaces).filter_map(crossing).reduce(f64::min)
}

pub fn distance_to(surfaces: &[Triangles], point: DVec3) -> f64 {
    let to_triangle = |[a, b, c]: [DVec3; 3]| {
        let (normal, edges) = ((b - a).cross(c - a).normalize_or_zero(), [(a, b), (b, c), (c, a)]);
        if edges.iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) > 0.0) {
            return (point - a).dot(normal).abs();
        }
        let nearest =
            |(p, q): (DVec3, DVec3)| p.lerp(q, ((point - p).dot(q - p) / p.distance_squared(q)).clamp(0.0, 1.0));
        edges.map(|edge| point.distance(nearest(edge))).into_iter().fold(f64::INFINITY, f64::min)
    };
    all_triangles(surfaces).map(to_triangle).fold(f64::INFINITY, f64::min)
}

fn all_triangles(surfaces: &[Triangles]) -> impl Iterator<Item = [DVec3; 3]> {
    surfaces.iter().flat_map(|surface| surface.corners().map(|corners| corners.map(|i| surface.positions[i])))
}
