//! Bows a wide draped piece over a crest or into a hollow that runs along it. See [`Drape`].

use glam::{DVec2, DVec3, Vec3};

use super::bent::BentPiece;
use super::slice::BentPart;
use crate::base::memory::List;
use crate::context::Footing;
use crate::features::pieces::place::CrossSection;
use crate::features::pieces::plan::{Course, Drape};

impl BentPiece<'_, '_> {
    /// Gives its drape and its footings, if the ground under it is not straight across.
    pub(super) fn bow(&self) -> Option<(Drape, &[Footing])> {
        let Course::Ground { footings, drape: Some(drape), .. } = self.bend.course else { return None };
        drape.is_bowed(footings, self.bend.scales[0].x).then_some((drape, footings))
    }

    /// Gives each Y of the mesh at which a bow has a crease.
    pub(super) fn strips(&self) -> List<f64> {
        let mut rays: List<f64> = self.bow().iter().flat_map(|(drape, _)| drape.rays()).skip(1).collect();
        rays.pop();
        rays
    }

    /// Gives what the bow adds to the mesh's Z at a Y of one cross-section, and how that changes with Y.
    fn rise(&self, along: f64, section: &CrossSection, y: f64) -> DVec2 {
        let Course::Ground { footings, drape: Some(drape), up, .. } = self.bend.course else { return DVec2::ZERO };
        let per_height = if section.scale.y.abs() > 1e-3 { section.frame.z.dot(up) / section.scale.y } else { 0.0 };
        drape.bow_at(footings, self.share(along), self.bend.scales[0].x, y) * per_height
    }

    /// Gives what takes the points of one cross-section to their places, for those who have no bowed mesh.
    pub(super) fn placer(&self, along: f64) -> impl Fn(DVec3) -> DVec3 {
        let (section, is_bowed) = (self.cross_section(along), self.bow().is_some());
        move |point| {
            section.place(point + DVec3::Z * if is_bowed { self.rise(along, &section, point.y).x } else { 0.0 })
        }
    }

    pub(super) fn add_bow(&self, BentPart { part, along }: &mut BentPart) {
        let mut order: List<usize> = (0..along.len()).collect();
        order.sort_unstable_by(|&a, &b| along[a].total_cmp(&along[b]));
        for ring in order.chunk_by(|&a, &b| along[a] == along[b]) {
            let section = self.cross_section(along[ring[0]]);
            for &vertex in ring {
                let [rise, slope] =
                    self.rise(along[vertex], &section, part.positions[vertex][1].into()).as_vec2().into();
                part.positions[vertex][2] += rise;
                let normal = Vec3::from(part.normals[vertex]);
                part.normals[vertex] = (normal - Vec3::Y * (normal.z * slope)).normalize_or(normal).into();
                if let Some([x, y, z, _]) = part.tangents.get_mut(vertex) {
                    [*x, *y, *z] = Vec3::new(*x, *y, *z + *y * slope).normalize_or(Vec3::X).into();
                }
            }
        }
    }
}
