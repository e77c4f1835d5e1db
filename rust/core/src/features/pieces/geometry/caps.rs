//! Closes the end of a piece that the fit has cut off.
//!
//! The plane meets the mesh's triangles in edges, which join up into outlines. Those that run round solid parts are
//! filled, less those that run round holes. A sheet, such as a guard rail's, gives no closed outline and gets no cap.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::slice::{BentPart, along_of, in_piece};
use crate::Mesh;
use crate::base::memory::{self, List, Map, list};

/// In centimetres. Points of an outline that round to one multiple of this are one.
const WELD: f64 = 0.001;
/// In centimetres. An outline that starts and ends this near the mesh's lowest point lacks only its underside.
const ON_FLOOR: f64 = 0.5;

/// Where the plane meets one triangle. The solid lies to its left, seen from ahead.
struct CutEdge {
    ends: [DVec2; 2],
    /// These are the triangle's part, and one of its vertices there.
    part: usize,
    vertex: usize,
}

/// A closed line of edges.
struct Outline {
    points: List<DVec2>,
    /// It is negative round a hole.
    area: f64,
    /// This is the index of its longest edge, whose material and colour the cap takes.
    longest: usize,
}

/// Adds to `bent`, which is made of the mesh's `part`, its share of the cap at a `plane`. `end` is 0 at the piece's start.
pub(super) fn add_cap(bent: &mut BentPart, mesh: &Mesh, part: usize, plane: f64, end: usize) {
    let edges = edges(mesh, mesh.parts[part].lod, plane, end);
    let outlines = outlines(&edges, mesh.bounds.min.z);
    let holder = |hole: &Outline| {
        let around =
            (0..outlines.len()).filter(|&it| outlines[it].area >= -hole.area && outlines[it].holds(hole.points[0]));
        around.min_by(|&a, &b| outlines[a].area.total_cmp(&outlines[b].area))
    };
    let holes: List<_> = outlines.iter().filter(|hole| hole.area < 0.0).map(|hole| (holder(hole), hole)).collect();
    let (x, facing) = (mesh.bounds.min.x + mesh.bounds.size().x * plane, if end == 0 { -1.0 } else { 1.0 });
    for (index, outline) in
        outlines.iter().enumerate().filter(|(_, it)| it.area > 0.0 && edges[it.longest].part == part)
    {
        let (mut points, mut hole_starts, mut indices) = (outline.points.clone(), List::new(), Vec::<u32>::new());
        for (_, hole) in holes.iter().filter(|(holder, _)| *holder == Some(index)) {
            hole_starts.push(points.len() as u32);
            points.extend_from_slice(&hole.points);
        }
        earcut::Earcut::new().earcut(points.iter().map(DVec2::to_array), &hole_starts, &mut indices);
        let first = bent.along.len() as u32;
        for point in &points {
            bent.add_copy(edges[outline.longest].vertex, DVec3::new(x, point.x, point.y), DVec3::X * facing, plane);
        }
        for &[a, b, c] in indices.as_chunks().0 {
            let area = (points[b as usize] - points[a as usize]).perp_dot(points[c as usize] - points[a as usize]);
            let corners = if area * facing > 0.0 { [a, b, c] } else { [a, c, b] };
            corners
                .into_iter()
                .filter(|_| area.abs() > WELD * WELD)
                .for_each(|at| memory::push(&mut bent.part.indices, first + at));
        }
    }
}

fn edges(mesh: &Mesh, lod: u32, plane: f64, end: usize) -> List<CutEdge> {
    let (mut edges, is_mirrored) = (List::new(), mesh.to_piece.scale.element_product() < 0.0);
    for (index, part) in mesh.parts.iter().enumerate().filter(|(_, part)| part.lod == lod) {
        let along = along_of(mesh, part);
        // A vertex on the plane counts as cut off, so that a loop of edges there still gives an outline.
        let is_ahead =
            |vertex: u32| if end == 0 { along[vertex as usize] > plane } else { along[vertex as usize] >= plane };
        let crossing = |[behind, ahead]: [usize; 2]| {
            let [from, to] = [behind, ahead].map(|vertex| in_piece(mesh, part.positions[vertex]).yz());
            from + (to - from) * ((plane - along[behind]) / (along[ahead] - along[behind]))
        };
        for triangle in part.indices.as_chunks::<3>().0 {
            let sides = || (0..3).map(|corner| [triangle[corner], triangle[(corner + 1) % 3]]);
            let leaving = sides().find(|&[from, to]| !is_ahead(from) && is_ahead(to));
            let returning = sides().find(|&[from, to]| is_ahead(from) && !is_ahead(to));
            let Some(([a, b], [c, d])) = leaving.zip(returning) else { continue };
            let [out, back] = [[a, b], [d, c]].map(|side| crossing(side.map(|vertex| vertex as usize)));
            edges.push(CutEdge {
                ends: if is_mirrored { [out, back] } else { [back, out] },
                part: index,
                vertex: a as usize,
            });
        }
    }
    edges
}

fn outlines(edges: &[CutEdge], floor: f64) -> List<Outline> {
    let key = |point: DVec2| (point / WELD).round().to_array().map(|steps| steps as i64);
    let (mut leaving, mut arrivals) = (Map::<[i64; 2], Vec<usize>>::default(), Map::<[i64; 2], ()>::default());
    let mut is_used = list![false; edges.len()];
    for (index, edge) in edges.iter().enumerate() {
        let [from, to] = edge.ends.map(key);
        is_used[index] = from == to;
        if from != to {
            leaving.entry(from).or_insert_with(Vec::new).push(index);
            arrivals.entry(to).or_insert_with(|| ());
        }
    }

    // Open lines are walked first, so that each is found from its start.
    let starts = (0..edges.len()).filter(|&edge| arrivals.get(&key(edges[edge].ends[0])).is_none());
    let (mut outlines, length) = (List::new(), |edge: usize| edges[edge].ends[0].distance_squared(edges[edge].ends[1]));
    for first in starts.chain(0..edges.len()) {
        let (mut points, mut longest, mut next) =
            (list![edges[first].ends[0]], first, Some(first).filter(|&it| !is_used[it]));
        while let Some(edge) = next {
            (is_used[edge], longest) = (true, if length(edge) > length(longest) { edge } else { longest });
            points.push(edges[edge].ends[1]);
            let onward = leaving.get(&key(edges[edge].ends[1])).filter(|_| key(edges[edge].ends[1]) != key(points[0]));
            next = onward.and_then(|all| all.iter().copied().find(|&other| !is_used[other]));
        }
        let ends = [points[0], points[points.len() - 1]];
        let is_closed = key(ends[0]) == key(ends[1]);
        points.truncate(points.len() - usize::from(is_closed));
        if points.len() >= 3 && (is_closed || ends.iter().all(|end| end.y <= floor + ON_FLOOR)) {
            let area = points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0])).sum();
            outlines.push(Outline { points, area, longest });
        }
    }
    outlines
}

impl Outline {
    /// Counts the edges that a ray from the point crosses.
    fn holds(&self, point: DVec2) -> bool {
        let sides = self.points.iter().zip(self.points.iter().cycle().skip(1));
        let is_crossed = |(a, b): &(&DVec2, &DVec2)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * ((point.y - a.y) / (b.y - a.y))
        };
        sides.filter(is_crossed).count() % 2 == 1
    }
}

impl BentPart {
    /// Adds a vertex with the UVs and the colour of another. Kits paint from an atlas, so any other UV could be any colour.
    fn add_copy(&mut self, of: usize, position: DVec3, normal: DVec3, along: f64) {
        fn repeat<T: Copy>(values: &mut Vec<T>, of: usize) {
            values.get(of).copied().into_iter().for_each(|value| memory::push(values, value));
        }

        let part = &mut self.part;
        memory::push(&mut part.positions, position.as_vec3().into());
        memory::push(&mut part.normals, normal.as_vec3().into());
        if !part.tangents.is_empty() {
            memory::push(&mut part.tangents, [0.0, 1.0, 0.0, 1.0]);
        }
        repeat(&mut part.colors, of);
        part.uv_sets.iter_mut().for_each(|set| repeat(set, of));
        self.along.push(along);
    }
}
