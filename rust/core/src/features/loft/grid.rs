//! A part whose vertices are stored, because folds, channels or seats move them one by one.

use std::sync::Arc;

use glam::DVec3;

use super::compiled::CompiledLoft;
use super::profile::{Sheet, TRIANGLES};
use super::ring::{Ring, hash_vectors};
use crate::Bounds;
use crate::base::hash::{fold, hash};
use crate::base::memory::List;
use crate::context::Misses;

/// In centimetres. Rounding could turn a thinner triangle over.
const THINNEST: f64 = 0.0125;

#[derive(Clone, Copy)]
pub(super) struct GridRing {
    pub ring: Ring,
    /// From the part's start.
    pub along: f64,
    /// Before the draw for each vertex, which `seed` is for.
    pub alpha: f64,
    pub seed: u64,
    /// The next ring is at the same place, and leaves in another direction.
    pub is_corner: bool,
}

/// The ground under a part's seats.
#[derive(Default)]
pub(super) struct Seating {
    /// A hash of where the rays were.
    pub key: u64,
    pub footprint: Bounds,
    /// A height for each ring and foot.
    pub grounds: List<Option<f64>>,
    pub misses: Misses,
}

/// One ring with its vertices.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub ring: &'a GridRing,
    pub positions: &'a [DVec3],
}

impl Row<'_> {
    pub(super) fn fingerprint(&self) -> u64 {
        let GridRing { ring, alpha, seed, is_corner, .. } = *self.ring;
        hash_vectors(hash([ring.fingerprint(), alpha.to_bits(), seed, is_corner.into()]), self.positions)
    }
}

#[derive(Default)]
pub(super) struct Grid {
    /// A hash of all that it was made from, but for the seating.
    pub key: u64,
    pub seating: Option<Arc<Seating>>,
    /// A hash of all that follows.
    pub fingerprint: u64,
    pub rings: List<GridRing>,
    /// For each ring and point.
    pub positions: List<DVec3>,
    /// For each band and edge, a bit for each of [`TRIANGLES`] that is there.
    faces: List<u8>,
    pub may_fold: bool,
    pub bounds: Bounds,
}

/// The bits of the triangles to keep: none that is a sliver or faces away from its rings' `outwards`.
fn faces(corners: [DVec3; 4], outwards: [DVec3; 2], thinnest: f64) -> u8 {
    let judge = |pair: [usize; 2]| {
        pair.into_iter().fold((0, 0), |(bits, inverted), triangle| {
            let [a, b, c] = TRIANGLES[triangle].map(|corner| corners[corner]);
            let normal = (b - a).cross(c - a);
            let outward: DVec3 = TRIANGLES[triangle].iter().map(|corner| outwards[corner / 2]).sum();
            let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            match (normal.length_squared() > thinnest * thinnest * longest, normal.dot(outward) < 0.0) {
                (false, _) => (bits, inverted),
                (true, true) => (bits, inverted + 1),
                (true, false) => (bits | 1 << triangle, inverted),
            }
        })
    };
    let (bits, inverted) = judge([0, 1]);
    Some([2, 3]).filter(|_| inverted > 0).map(judge).filter(|other| other.1 < inverted).map_or(bits, |other| other.0)
}

impl Grid {
    /// Works out the faces, the bounds and the fingerprint, once all else is set.
    pub(super) fn finish(&mut self, compiled: &CompiledLoft) {
        let mut faces_found = std::mem::take(&mut self.faces);
        let (grid, may_fold) = (&*self, self.may_fold);
        let profile = &compiled.profile;
        let band = |band: usize| {
            let rows = [grid.row(band), grid.row(band + 1)];
            (0..profile.edges.len()).map(move |edge| {
                let [[a, b], [c, d]] = rows.map(|row| [row.positions[edge], row.positions[profile.end_of(edge)]]);
                let outward = |Row { ring: GridRing { ring, .. }, positions }: Row| {
                    // A seat may have made the edge far steeper than the profile has it.
                    let (chord, up) = (ring.vector(profile.chord(edge)), compiled.setup.up);
                    let rise = (positions[profile.end_of(edge)] - positions[edge] - chord).dot(up);
                    ring.forward.cross(if compiled.feet.is_empty() { chord } else { chord + up * rise })
                };
                if may_fold {
                    faces([a, b, c, d], rows.map(outward), THINNEST)
                } else {
                    faces([a, b, c, d], [DVec3::ZERO; 2], 1e-9)
                }
            })
        };
        faces_found.clear();
        faces_found.extend((0..grid.rings.len() - 1).flat_map(band));
        let words = (0..grid.rings.len()).flat_map(|i| [grid.row(i).fingerprint(), grid.rings[i].along.to_bits()]);
        self.fingerprint = words.fold(may_fold.into(), fold);
        self.bounds = Bounds::around(self.positions.iter().copied()).grown(0.01);
        self.faces = faces_found;
    }

    pub(super) fn ring_bytes(compiled: &CompiledLoft) -> u64 {
        (size_of::<GridRing>() + compiled.profile.points.len() * (size_of::<DVec3>() + 1)) as u64
    }

    pub(super) fn row(&self, index: usize) -> Row<'_> {
        let width = self.positions.len() / self.rings.len();
        Row { ring: &self.rings[index], positions: &self.positions[index * width..][..width] }
    }

    /// A sheet's triangles, with the vertices counted from the first ring's.
    pub(super) fn triangles(&self, sheet: &Sheet) -> impl Iterator<Item = [u32; 3]> {
        let bands = self.faces.chunks(self.faces.len() / (self.rings.len() - 1)).enumerate();
        let quads = bands.flat_map(move |(band, faces)| {
            sheet.quads.iter().map(move |&(edge, column)| (faces[edge], (band * sheet.columns.len()) as u32 + column))
        });
        quads.flat_map(move |(bits, first)| {
            let kept = TRIANGLES.into_iter().enumerate().filter(move |(triangle, _)| bits >> triangle & 1 != 0);
            kept.map(move |(_, triangle)| triangle.map(|corner| sheet.corners(first)[corner]))
        })
    }
}
