//! Cuts a mesh across X, so that it has enough edge loops to bend.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::bent::{Clip, WHOLE};
use super::form::Coarseness;
use crate::base::memory::{self, Gather, List, Map, list};
use crate::model::mesh::turn;
use crate::{Mesh, MeshPart, Result, WorldSettings};

/// Vertices this near an end or a cut, as a share of the piece, lie on it. Real meshes are never quite exact.
pub(super) const ON_PLANE: f64 = 1e-5;
/// The working memory for each edge that a plane cuts, roughly.
const BYTES_PER_CUT: u64 = 200;

/// A part after the mesh-to-piece transform.
pub(super) struct BentPart {
    pub part: MeshPart,
    /// For each vertex, from 0 at the piece's start to 1 at its end.
    pub along: List<f64>,
}

pub(super) fn in_piece(mesh: &Mesh, position: [f32; 3]) -> DVec3 {
    mesh.in_piece(Vec3::from(position).as_dvec3())
}

pub(super) fn along_of(mesh: &Mesh, part: &MeshPart) -> List<f64> {
    let length = mesh.bounds.size().x.max(f64::MIN_POSITIVE);
    part.positions.iter().map(|&position| snapped((in_piece(mesh, position).x - mesh.bounds.min.x) / length)).collect()
}

/// Puts a share of the piece that is nearly at one of its ends on that end.
pub(super) fn snapped(along: f64) -> f64 {
    [0.0, 1.0].into_iter().find(|end| (along - end).abs() < ON_PLANE).unwrap_or(along)
}

/// Where each triangle starts and ends along the piece.
fn extents<'a>(part: &'a MeshPart, along: &'a [f64]) -> impl Iterator<Item = (f64, f64)> + 'a {
    part.indices.as_chunks::<3>().0.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| along[index as usize]);
        (a.min(b).min(c), a.max(b).max(c))
    })
}

pub(super) fn coarseness(mesh: &Mesh) -> Coarseness {
    let mut found = Coarseness::default();
    for part in mesh.parts.iter() {
        let along = along_of(mesh, part);
        found.has_uvs |= !part.uv_sets.is_empty();
        found.longest = extents(part, &along).map(|(start, end)| end - start).fold(found.longest, f64::max);
        for (triangle, (start, end)) in part.indices.as_chunks::<3>().0.iter().zip(extents(part, &along)) {
            let corners = triangle.map(|index| in_piece(mesh, part.positions[index as usize]));
            for (i, corner) in corners.into_iter().enumerate() {
                let span =
                    if end - start > ON_PLANE { (corner - corners[(i + 1) % 3]).yz().abs() } else { glam::DVec2::ZERO };
                (found.widest, found.spans) = (found.widest.max(span.length()), found.spans.max(span));
                found.overhang = found.overhang.max(corner.distance(corner.clamp(mesh.bounds.min, mesh.bounds.max)));
            }
        }
    }
    found
}

/// The indices of the `planes` that lie strictly between two places.
fn between(planes: &[f64], start: f64, end: f64) -> std::ops::Range<usize> {
    let first = planes.partition_point(|&plane| plane <= start + ON_PLANE);
    first..planes.partition_point(|&plane| plane < end - ON_PLANE).max(first)
}

/// The ends of `clip`, and of the planes between even slices within it, those that cross a triangle longer than a slice.
/// Every part of a LOD is cut by the same ones, so that no crack opens between them.
fn needed_planes(mesh: &Mesh, lod: u32, slices: u16, clip: Clip) -> List<f64> {
    let (first, length) = (clip[0].max(0.0), clip[1].min(1.0) - clip[0].max(0.0));
    let slices = slices.min((length / (4.0 * ON_PLANE)) as u16);
    let even: List<f64> = (1..slices).map(|plane| first + length * f64::from(plane) / f64::from(slices)).collect();
    let mut is_needed = list![false; even.len()];
    for part in mesh.parts.iter().filter(|part| part.lod == lod && slices > 1) {
        for (start, end) in extents(part, &along_of(mesh, part)) {
            if end - start > length / f64::from(slices) + ON_PLANE {
                is_needed[between(&even, start, end)].fill(true);
            }
        }
    }
    let needed = even.into_iter().zip(is_needed).filter(|plane| plane.1).map(|plane| plane.0);
    [clip[0]].into_iter().chain(needed).chain([clip[1]]).filter(|plane| plane.is_finite()).collect()
}

/// Gives the triangles within `clip`. Its ends are left open. They are also cut lengthwise, at each Y of `strips`.
pub(super) fn sliced(
    (mesh, part): (&Mesh, usize),
    slices: u16,
    clip: Clip,
    strips: &[f64],
    world: &WorldSettings,
) -> Result<BentPart> {
    let mut bent = BentPart::new(mesh, &mesh.parts[part]);
    if !strips.is_empty() {
        let size = mesh.bounds.size().max(DVec3::splat(f64::MIN_POSITIVE));
        let across = bent.part.positions.iter().map(|position| f64::from(position[1]) / size.y).collect();
        let mut along = std::mem::replace(&mut bent.along, across);
        bent = cut(bent, &strips.iter().map(|y| y / size.y).collect::<List<_>>(), world)?;
        let added = &bent.part.positions[along.len()..];
        along.extend(added.iter().map(|position| snapped((f64::from(position[0]) - mesh.bounds.min.x) / size.x)));
        bent.along = along;
    }
    for along in &mut bent.along {
        *along = clip.into_iter().find(|plane| (*along - plane).abs() <= 2.0 * ON_PLANE).unwrap_or(*along);
    }
    let planes = needed_planes(mesh, bent.part.lod, slices, clip);
    let mut bent = cut(bent, &planes, world)?;
    let BentPart { part, along } = &mut bent;
    if clip != WHOLE {
        let is_within =
            |triangle: &&[u32; 3]| triangle.iter().all(|&at| (clip[0]..=clip[1]).contains(&along[at as usize]));
        part.indices = part.indices.as_chunks().0.iter().filter(is_within).flatten().copied().gather();
    }
    Ok(bent)
}

/// Cuts the triangles wherever `bent.along` has the value of one of the `planes`.
fn cut(mut bent: BentPart, planes: &[f64], world: &WorldSettings) -> Result<BentPart> {
    let cuts: usize = extents(&bent.part, &bent.along).map(|(start, end)| 2 * between(planes, start, end).len()).sum();
    world.afford(cuts as u64 * BYTES_PER_CUT, "slicing the mesh", "use a larger tolerance")?;
    let triangles = std::mem::take(&mut bent.part.indices);
    let mut slicer = Slicer { bent, planes, cuts: Map::default(), indices: List::new() };
    triangles.as_chunks::<3>().0.iter().for_each(|&triangle| slicer.cut_triangle(triangle));
    slicer.bent.part.indices = slicer.indices.into();
    Ok(slicer.bent)
}

impl BentPart {
    fn new(mesh: &Mesh, source: &MeshPart) -> Self {
        let scale = mesh.to_piece.scale;
        let sign = if scale.element_product() < 0.0 { -1.0 } else { 1.0 };
        let cofactors = DVec3::new(scale.y * scale.z, scale.x * scale.z, scale.x * scale.y) * sign;
        let direction =
            |v: Vec3, factors: DVec3| turn(mesh.forward, (v.as_dvec3() * factors).normalize_or(v.as_dvec3())).as_vec3();

        let mut part = source.copy();
        part.positions.iter_mut().for_each(|position| *position = in_piece(mesh, *position).as_vec3().into());
        part.normals.iter_mut().for_each(|normal| *normal = direction(Vec3::from(*normal), cofactors).into());
        for tangent in &mut part.tangents {
            *tangent = direction(Vec3::from_slice(tangent), scale).extend(tangent[3] * sign as f32).into();
        }
        if sign < 0.0 {
            part.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Self { part, along: along_of(mesh, source) }
    }

    /// Adds a vertex on the edge from `low` to `high`.
    fn add_vertex(&mut self, low: usize, high: usize, plane: f64) -> u32 {
        fn blend<const N: usize>(values: &mut Vec<[f32; N]>, low: usize, high: usize, share: f64) {
            if let (Some(a), Some(b)) = (values.get(low), values.get(high)) {
                let value = std::array::from_fn(|i| (f64::from(a[i]) + f64::from(b[i] - a[i]) * share) as f32);
                memory::push(values, value);
            }
        }

        let (part, share) = (&mut self.part, (plane - self.along[low]) / (self.along[high] - self.along[low]));
        blend(&mut part.positions, low, high, share);
        blend(&mut part.normals, low, high, share);
        blend(&mut part.tangents, low, high, share);
        blend(&mut part.colors, low, high, share);
        part.uv_sets.iter_mut().for_each(|set| blend(set, low, high, share));
        let new = self.along.len();
        part.normals[new] = Vec3::from(part.normals[new]).normalize_or(part.normals[low].into()).into();
        if let Some(&[.., sign]) = part.tangents.get(low) {
            part.tangents[new][3] = sign;
        }
        self.along.push(plane);
        new as u32
    }
}

struct Slicer<'a> {
    bent: BentPart,
    planes: &'a [f64],
    /// The first new vertex of each edge that has been cut; the others follow it.
    cuts: Map<[u32; 2], u32>,
    /// Of the triangles after the cut.
    indices: List<u32>,
}

impl Slicer<'_> {
    fn along(&self, vertex: u32) -> f64 {
        self.bent.along[vertex as usize]
    }

    /// The new vertices on an edge, from `low` to `high`. Always going that way makes seams agree to the bit.
    fn cut_edge(&mut self, low: u32, high: u32) -> std::ops::Range<u32> {
        let planes = &self.planes[between(self.planes, self.along(low), self.along(high))];
        let first = *self.cuts.entry([low, high]).or_insert_with(|| {
            let first = self.bent.along.len() as u32;
            planes.iter().for_each(|&plane| _ = self.bent.add_vertex(low as usize, high as usize, plane));
            first
        });
        first..first + planes.len() as u32
    }

    /// Zips the triangle's long edge to its two short ones.
    fn cut_triangle(&mut self, triangle: [u32; 3]) {
        let mut order = [0, 1, 2];
        order.sort_by(|&a, &b| self.along(triangle[a]).total_cmp(&self.along(triangle[b])));
        let [low, middle, high] = order.map(|corner| triangle[corner]);
        if between(self.planes, self.along(low), self.along(high)).is_empty() {
            return self.indices.extend(triangle);
        }
        let keeps_winding = order[1] == (order[0] + 1) % 3;
        let mut long = self.cut_edge(low, high).peekable();
        let mut short = self.cut_edge(low, middle).chain([middle]).chain(self.cut_edge(middle, high)).peekable();

        let along = &self.bent.along;
        let mut emit = |a, b, c| self.indices.extend(if keeps_winding { [a, b, c] } else { [a, c, b] });
        let (mut on_long, mut on_short) = (long.next().unwrap_or(high), short.next().unwrap_or(middle));
        emit(low, on_short, on_long);
        loop {
            let is_behind =
                |vertex: &u32| short.peek().is_none_or(|&other| along[*vertex as usize] < along[other as usize]);
            if let Some(next) = long.next_if(is_behind) {
                emit(std::mem::replace(&mut on_long, next), on_short, next);
            } else if let Some(next) = short.next() {
                emit(on_long, std::mem::replace(&mut on_short, next), next);
            } else {
                return emit(on_long, on_short, high);
            }
        }
    }
}
