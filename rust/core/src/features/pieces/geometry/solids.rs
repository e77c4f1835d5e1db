//! What a tile of pieces collides as: instances, convex slabs of what is bent, or triangles.

use glam::DVec3;

use super::chunk::{PieceTile, transform_of};
use super::slabs::Straight;
use crate::context::{Contents, Output, PieceTag, SOLIDS_ADVICE, Solid, Target, Visit, placed_solids, written};
use crate::model::mesh::HullSettings;
use crate::model::settings::Collider;
use crate::{Result, Space};

impl PieceTile<'_> {
    pub(super) fn near_center(&self) -> DVec3 {
        self.curve().world.space().position_from_host(self.runs[0].bounds.center())
    }

    fn tag(&self, run: usize, index: usize) -> PieceTag {
        let data = &self.runs[run];
        let ordinal = data.instances().get(index).map_or_else(|| data.segments()[index].ordinal, |piece| piece.ordinal);
        PieceTag { role: data.role, ordinal }
    }

    pub(super) fn visit_solids(&self, contents: Contents, settings: &HullSettings, visit: Visit) -> Result<()> {
        let (world, mut bytes) = (&self.curve().world, 0);
        for (run, data) in self.runs.iter().enumerate() {
            let (mesh, collider) = (self.mesh(run), self.mesh(run).collider(self.compiled.collider));
            for (index, instance) in data.instances().iter().enumerate() {
                let transform = transform_of(data.origin, instance, &world.space());
                let Some(squeeze) = self.squeeze(run, &transform) else {
                    visit(self.tag(run, index), Solid::Instance { mesh, collider, transform });
                    continue;
                };
                let (tag, place) = (self.tag(run, index), |position| transform.apply(squeeze.position(position)));
                placed_solids(mesh, (settings.against, collider), place, &mut |solid| visit(tag, solid));
            }
            let Some(mut pieces) = self.pieces(run).filter(|_| collider != Collider::Triangles) else { continue };
            for hull in mesh.convex_hulls(settings.against, collider) {
                let (straight, level, is_sight) = (Straight::new(mesh, &hull.convex), hull.level, hull.is_sight);
                let taken = data.segments().iter().enumerate().filter(|(_, segment)| contents.takes(segment));
                for (index, _) in taken {
                    let Some(piece) = pieces.get(index) else { continue };
                    straight.bend(piece, settings, &mut |convex, deviation| {
                        bytes += size_of_val(&convex.planes[..]) as u64;
                        visit(self.tag(run, index), Solid::Slab { convex, level, is_sight, deviation });
                    });
                    world.afford(bytes, "the collision of one chunk", SOLIDS_ADVICE)?;
                }
            }
        }
        if self.compiled.collider == Collider::Triangles && !self.runs[0].segments().is_empty() {
            self.for_each_bent_surface(contents, visit)?;
        }
        Ok(())
    }

    /// The very triangles that are drawn, a piece at a time.
    fn for_each_bent_surface(&self, contents: Contents, visit: Visit) -> Result<()> {
        let shape = self.shape(contents)?;
        let output = Output::new(Space::NATIVE, Space::NATIVE.origin_near(self.near_center()));
        for primitive in self.list_primitives(&shape)?.iter().filter(|primitive| primitive.lod == 0) {
            let write = |target: &mut Target| self.write_primitive(&shape, primitive, &output, target);
            let (positions, mut triangles) = written(&self.curve().world, primitive, &output, write)?;
            let (mut first_vertex, mut first_triangle) = (0, 0);
            for &(run, part) in &primitive.members {
                self.for_each_form(&shape, run, part, |form, _, index| {
                    let triangles = &mut triangles[first_triangle..][..form.indices[0].len() / 3];
                    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner -= first_vertex as u32);
                    let positions = &positions[first_vertex..][..form.vertex_count];
                    visit(self.tag(run, index), Solid::Triangles { positions, triangles });
                    (first_vertex, first_triangle) = (first_vertex + positions.len(), first_triangle + triangles.len());
                })?;
            }
        }
        Ok(())
    }
}
