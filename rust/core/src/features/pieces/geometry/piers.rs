//! The triangles of a pier whose cap or footing keeps its size.
//!
//! Its instance stretches the whole mesh. So the mesh's ends are first squeezed by as much, and its shaft takes up the rest.

use glam::{DVec3, Vec3};

use super::chunk::PieceTile;
use crate::{Mesh, MeshPart, Transform};

/// The kept ends may take at most this share of the mesh, so that some shaft is left to stretch.
const MOST_KEPT: f64 = 0.98;

/// Moves a mesh's own positions along one of its axes, evenly between four stops.
pub(super) struct Squeeze {
    axis: usize,
    from: [f64; 4],
    to: [f64; 4],
}

impl PieceTile<'_> {
    /// Gives the squeeze for an instance of a run, if it has kept ends. `transform` is the instance's.
    pub(super) fn squeeze(&self, run: usize, transform: &Transform) -> Option<Squeeze> {
        let asset = self.compiled.asset(self.runs[run].group.asset);
        let (mut kept, mesh) = (self.compiled.kept_ends(asset.kind)?, self.mesh(run));
        let axis = asset.placing.piece_axes.iter().position(|&own| own == 2)?;
        let variant = self.compiled.rules.variants.iter().find(|variant| variant.role == self.runs[run].role);
        let natural = upward(mesh, axis) * variant.map_or(1.0, |variant| variant.placing.scale.z);
        if natural < 0.0 {
            kept.reverse();
        }
        let (low, high) = (mesh.own_bounds.min[axis], mesh.own_bounds.max[axis]);
        // A pier that is shorter than its two ends is all ends.
        let stops = |scale: f64, most: f64| {
            let each = (1.0 / scale.abs()).min((high - low) * most / (kept[0] + kept[1]));
            [low, low + kept[0] * each, high - kept[1] * each, high]
        };
        let (from, stretch) = (stops(natural, MOST_KEPT), transform.scale[axis].abs());
        let kept_share = (from[1] - from[0] + from[3] - from[2]) / (kept[0] + kept[1]) * natural.abs();
        (high > low && stretch > 0.0).then(|| Squeeze { axis, from, to: stops(stretch / kept_share.max(1e-9), 1.0) })
    }
}

/// Gives how far the piece rises for each unit along one of the mesh's own axes.
fn upward(mesh: &Mesh, axis: usize) -> f64 {
    mesh.in_piece(DVec3::AXES[axis]).z - mesh.in_piece(DVec3::ZERO).z
}

impl Squeeze {
    /// Gives where a position goes, and what lengths along the axis are scaled by there.
    fn at(&self, mut position: DVec3) -> (DVec3, f64) {
        let (from, to, along) = (&self.from, &self.to, position[self.axis]);
        let part =
            usize::from(along > from[1] || from[0] == from[1]) + usize::from(along >= from[2] && from[2] < from[3]);
        let scale = (to[part + 1] - to[part]) / (from[part + 1] - from[part]).max(f64::MIN_POSITIVE);
        position[self.axis] = to[part] + (along - from[part]) * scale;
        (position, scale)
    }

    pub(super) fn position(&self, position: DVec3) -> DVec3 {
        self.at(position).0
    }

    pub(super) fn part(&self, part: &MeshPart) -> MeshPart {
        let mut part = part.copy();
        for (position, normal) in part.positions.iter_mut().zip(&mut part.normals) {
            let ((moved, scale), mut turned) = (self.at(Vec3::from(*position).as_dvec3()), Vec3::from(*normal));
            turned[self.axis] /= scale.max(1e-6) as f32;
            (*position, *normal) = (moved.as_vec3().into(), turned.normalize_or(Vec3::Z).into());
        }
        part
    }
}
