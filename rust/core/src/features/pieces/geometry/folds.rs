//! Inside a bend that is tighter than a mesh is wide, its cross-sections cross each other. The triangles there would
//! face the wrong way, and are left out, as a loft's are. The others still cover all that the mesh sweeps.

use glam::{DVec3, Vec3};

use super::bent::BentPiece;
use super::slice::BentPart;
use crate::base::memory::{Gather, List, list};

/// In centimetres. Rounding could turn a thinner triangle over.
const THINNEST: f64 = 0.0125;

/// Says whether a triangle has some area, and faces less than a right angle from `outward`.
pub(super) fn is_sound([a, b, c]: [DVec3; 3], outward: DVec3) -> bool {
    let normal = (b - a).cross(c - a);
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    normal.length_squared() > THINNEST * THINNEST * longest && normal.dot(outward) > 0.0
}

/// Leaves out the triangles of `bent` that the piece turns over or flattens.
pub(super) fn drop_folded(bent: &mut BentPart, piece: &BentPiece) {
    let BentPart { part, along } = bent;
    let mut order: List<usize> = part.indices.iter().map(|&vertex| vertex as usize).collect();
    order.sort_unstable_by(|&a, &b| along[a].total_cmp(&along[b]));
    let flat = |vertex: usize| Vec3::from(part.positions[vertex]).as_dvec3();

    // Each vertex gets its place, and what takes a face's normal there as if the piece were straight.
    let mut placed = list![(DVec3::ZERO, [DVec3::ZERO; 3]); along.len()];
    for ring in order.chunk_by(|&a, &b| along[a] == along[b]) {
        let section = piece.cross_section(along[ring[0]]);
        let (frame, [wide, tall]) = (section.frame, section.scale.to_array());
        let cofactors = [frame.x * (wide * tall), frame.y * tall, frame.z * wide];
        ring.iter().for_each(|&vertex| placed[vertex] = (section.place(flat(vertex)), cofactors));
    }
    let is_kept = |triangle: &&[u32; 3]| {
        let ([a, b, c], corners) = (triangle.map(|it| flat(it as usize)), triangle.map(|it| placed[it as usize]));
        let normal = (b - a).cross(c - a);
        let outward = corners.iter().map(|(_, [x, y, z])| x * normal.x + y * normal.y + z * normal.z).sum();
        is_sound(corners.map(|corner| corner.0), outward)
    };
    part.indices = part.indices.as_chunks().0.iter().filter(is_kept).flatten().copied().gather();
}
