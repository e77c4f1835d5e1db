//! Fills a junction's rings with a constrained Delaunay mesh, whose heights come from those rings.
//!
//! The heights are mean value coordinates (Hormann and Floater, 2006), which are smooth and keep any plane as it is.

use glam::{DVec2, DVec3, Vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::plan;
use crate::base::memory::{List, list};
use crate::curve::path::cubic::nearest_whole;
use crate::model::settings::Handle;

/// In centimetres: how far apart the vertices inside a curved surface are, and how flat one must be to need none.
const SPACING: f64 = 300.0;
const FLAT: f64 = 0.5;
/// Each vertex inside looks at the whole outline, so a longer outline gets none.
const MOST_EDGES: usize = 4000;
/// In square centimetres: nor does a larger surface.
const LARGEST: f64 = 5e8;

/// The triangles of one material, in the world.
#[derive(Default)]
pub(super) struct Sheet {
    pub material: Handle,
    pub slot: u32,
    pub positions: List<DVec3>,
    pub normals: List<DVec3>,
    pub uvs: List<Vec2>,
    pub triangles: List<[u32; 3]>,
}

/// Gives the positions, normals and triangles, and says whether each edge of the rings is among those.
pub(super) fn fill(rings: &[List<DVec3>]) -> (Sheet, bool) {
    let mut positions: List<_> = rings.iter().flatten().copied().collect();
    let Some(&origin) = positions.first() else { return (Sheet::default(), false) };
    let (mut edges, mut first) = (Vec::new(), 0);
    for ring in rings {
        edges.extend((0..ring.len()).map(|index| [first + index, first + (index + 1) % ring.len()]));
        first += ring.len();
    }
    let area: f64 =
        edges.iter().map(|&[from, to]| (positions[from] - origin).cross(positions[to] - origin).z / 2.0).sum();
    if !is_flat(&positions, &edges) && edges.len() <= MOST_EDGES && area <= LARGEST {
        positions.extend(inner_vertices(rings, origin));
    }

    // The library merges equal places, and takes no number that is nearly zero.
    let point = |position: &DVec3| ((*position - origin).truncate() * 1024.0).to_array().map(nearest_whole);
    let mut order: List<_> = positions.iter().map(|position| point(position).map(|it| it as i64)).zip(0..).collect();
    order.sort_unstable();
    let (mut distinct, mut numbers) = (List::<DVec3>::new(), list![0; positions.len()]);
    for same in order.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, index)| numbers[index] = distinct.len());
        distinct.push(positions[same[0].1]);
    }
    edges.iter_mut().for_each(|edge| *edge = edge.map(|end| numbers[end]));
    edges.retain(|[from, to]| from != to);
    let (points, mut is_whole) = (distinct.iter().map(|position| Point2::from(point(position))).collect(), true);
    let mesh =
        ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points, edges.clone(), |_| is_whole = false);
    let Ok(mesh) = mesh else { return (Sheet::default(), false) };

    // The inside is to the right of the rings' edges, and spreads from there to all that no edge parts from it.
    let handle = spade::handles::FixedVertexHandle::from_index;
    let mut waiting = List::new();
    for &[from, to] in &edges {
        let edge = mesh.get_edge_from_neighbors(handle(from), handle(to));
        is_whole &= edge.is_some();
        waiting.extend(edge.and_then(|edge| edge.face().as_inner()));
    }
    let mut is_inside = list![false; mesh.num_all_faces()];
    while let Some(face) = waiting.pop() {
        if !std::mem::replace(&mut is_inside[face.index()], true) {
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            waiting.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
        }
    }
    let plan_edges = || edges.iter().map(|edge| edge.map(|end| distinct[end].truncate()));
    let mut triangles = List::new();
    for face in mesh.inner_faces() {
        let corners = face.vertices().map(|vertex| vertex.index());
        let middle = corners.iter().map(|&corner| distinct[corner].truncate()).sum::<DVec2>() / 3.0;
        let is_kept = if is_whole { is_inside[face.index()] } else { plan::encloses(plan_edges(), middle) };
        triangles.extend(is_kept.then(|| corners.map(|corner| corner as u32)));
    }

    let mut normals = list![DVec3::ZERO; distinct.len()];
    for corners in &triangles {
        let [a, b, c] = corners.map(|corner| distinct[corner as usize]);
        corners.iter().for_each(|&corner| normals[corner as usize] += (b - a).cross(c - a));
    }
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(DVec3::Z));
    (Sheet { positions: distinct, normals, triangles, ..Sheet::default() }, is_whole)
}

fn is_flat(positions: &[DVec3], edges: &[[usize; 2]]) -> bool {
    let from_first = |index: usize| positions[index] - positions[0];
    let normal =
        edges.iter().map(|&[from, to]| from_first(from).cross(from_first(to))).sum::<DVec3>().normalize_or(DVec3::Z);
    (0..positions.len()).all(|index| from_first(index).dot(normal).abs() <= FLAT)
}

/// Gives a lattice of triangles that keeps clear of the rings.
fn inner_vertices(rings: &[List<DVec3>], origin: DVec3) -> List<DVec3> {
    let edges = || rings.iter().flat_map(|ring| plan::edges(ring));
    let bounds = plan::box_of(rings.iter().flatten().map(|position| position.truncate()), 0.0);
    let (mut found, mut crossings, row_step) = (List::new(), List::new(), SPACING * 0.866);
    for row in 0..(bounds.size().y / row_step) as u32 + 1 {
        let y = bounds.min.y + (f64::from(row) + 0.5) * row_step;
        let crossing = edges().filter(|[from, to]| (from.y > y) != (to.y > y));
        crossings.clear();
        crossings.extend(crossing.map(|[from, to]| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)));
        crossings.sort_unstable_by(f64::total_cmp);
        let start = bounds.min.x + SPACING * f64::from(row % 2) / 2.0;
        for [from, to] in
            crossings.as_chunks().0.iter().map(|span: &[f64; 2]| span.map(|x| ((x - start) / SPACING).ceil() as i64))
        {
            let places = (from..to).map(|column| DVec2::new(start + column as f64 * SPACING, y));
            found.extend(
                places.filter_map(|place| Some(place.extend(origin.z + height_at(rings, place.extend(origin.z))?))),
            );
        }
    }
    found
}

/// Gives the height of the surface above a place, unless that is too near a ring for a vertex of its own.
fn height_at(rings: &[List<DVec3>], place: DVec3) -> Option<f64> {
    let (mut sum, mut weights) = (0.0, 0.0);
    for ring in rings {
        let seen = |position: &DVec3| (*position - place, (*position - place).truncate().length());
        let mut last = seen(ring.last()?);
        for next @ (to, far) in ring.iter().map(seen) {
            let (from, near) = std::mem::replace(&mut last, next);
            let edge = [from.truncate(), to.truncate()];
            // An edge can be near only if one end is, or if the place sees it under more than a right angle.
            let may_be_near = near.min(far) < SPACING || edge[0].dot(edge[1]) < 0.0;
            if may_be_near && plan::distance_to(edge, DVec2::ZERO) < 0.35 * SPACING {
                return None;
            }
            let weight = edge[0].perp_dot(edge[1]) / ((near * far + edge[0].dot(edge[1])) * near * far);
            sum += weight * (from.z * far + to.z * near);
            weights += weight * (near + far);
        }
    }
    Some(sum / weights).filter(|height| height.is_finite())
}
