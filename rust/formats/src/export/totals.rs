//! How large an export will be, known before any of it is made.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use splinelay_core::PieceKind;
use splinelay_core::geometry::Chunk;

use super::{Export, glb};
use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::model::Part;

/// Generous guesses at the JSON for a primitive and for a node, without its names.
const PRIMITIVE_JSON_BYTES: u64 = 1200;
const NODE_JSON_BYTES: u64 = 300;
/// A translation, a rotation and a scale.
pub const INSTANCE_BYTES: u64 = 40;

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// Instances and segments.
    pub pieces: u64,
    /// Sets of pieces that share a layer, a mesh and materials.
    pub groups: u64,
    pub actors: u64,
    /// As drawn at the finest LOD, so each instance counts.
    pub triangles: u64,
    /// Of the GLB. Its JSON is estimated.
    pub bytes: u64,
}

fn primitive_bytes(vertices: usize, indices: usize, uv_sets: usize, tangents_and_colors: [bool; 2]) -> u64 {
    let vertex_size = 24 + 8 * uv_sets + 16 * tangents_and_colors.iter().filter(|&&has| has).count();
    vertices as u64 * vertex_size as u64 + indices as u64 * glb::index_size(vertices) as u64 + PRIMITIVE_JSON_BYTES
}

pub fn chunk_bytes(chunk: &Chunk) -> u64 {
    let sizes = chunk.primitives().iter().map(|primitive| {
        let extra = [primitive.has_tangents, primitive.has_colors];
        primitive_bytes(primitive.vertex_count, primitive.index_count, primitive.uv_set_count, extra)
    });
    sizes.sum::<u64>() + NODE_JSON_BYTES
}

fn part_bytes(part: &Part) -> u64 {
    let extra = [&part.tangents, &part.colors].map(|values| !values.is_empty());
    primitive_bytes(part.positions.len(), part.indices.len(), part.uv_sets.len(), extra)
}

impl Export<'_> {
    pub(super) fn measure(&self) -> Result<Totals> {
        let mut totals = Totals::default();
        // By spline, list and place in the list.
        let mut bytes: BTreeMap<(usize, &str, usize), u64> = BTreeMap::new();
        let (mut meshes, mut materials) = (BTreeSet::new(), BTreeSet::new());
        for (index, (spline, geometry)) in self.scene.splines.iter().zip(&self.geometries).enumerate() {
            for group in spline.layout.groups() {
                let count = group.piece_count as u64;
                if group.kind == PieceKind::Actor {
                    totals.actors += count;
                    let size = NODE_JSON_BYTES + 2 * self.scene.asset_name(&group).len() as u64;
                    *bytes.entry((index, "actors", group.layer_index)).or_default() += count * size;
                } else {
                    (totals.pieces, totals.groups) = (totals.pieces + count, totals.groups + 1);
                    materials.extend(group.materials.iter().copied());
                }
            }
            for chunk in geometry.chunks() {
                let finest = chunk.primitives().iter().filter(|primitive| primitive.lod == 0);
                totals.triangles += finest.map(|primitive| primitive.index_count as u64 / 3).sum::<u64>();
                *bytes.entry((index, "layers", chunk.layer_index)).or_default() += chunk_bytes(chunk);
            }
            for (_, group, model) in self.instanced_groups(spline) {
                let (count, finest) = (group.piece_count as u64, model.parts.iter().filter(|part| part.lod == 0));
                totals.triangles += count * finest.map(|part| part.indices.len() as u64 / 3).sum::<u64>();
                let is_new = meshes.insert(group.mesh.map(|mesh| mesh.handle()));
                let stored = if is_new { model.parts.iter().map(part_bytes).sum() } else { 0 };
                let size = stored + count * INSTANCE_BYTES + PRIMITIVE_JSON_BYTES;
                *bytes.entry((index, "layers", group.layer_index)).or_default() += size;
            }
        }
        let textures = materials.iter().flat_map(|&handle| &self.scene.assets.material(handle).textures);
        let images: HashSet<_> = textures.map(|texture| &texture.image).collect();
        totals.bytes = bytes.values().sum::<u64>() + images.iter().map(|image| image.bytes.len() as u64).sum::<u64>();

        let budget = self.scene.options.memory_budget;
        let (limit, way_out) = match totals.bytes {
            size if size > glb::MAX_BYTES => ("the 4 GiB that a GLB can hold".to_owned(), "split the scene"),
            size if size > budget => (format!("the memory budget of {}", byte_size(budget)), "raise the budget"),
            _ => return Ok(totals),
        };
        let largest =
            bytes.iter().max_by_key(|&(_, size)| size).map_or(String::new(), |((spline, list, place), &size)| {
                format!(", and splines[{spline}].{list}[{place}] makes {} of it", byte_size(size))
            });
        let advice = if self.is_merged { "leave instances unmerged, raise" } else { "raise" };
        let message = format!(
            "the export needs {}, above {limit}{largest}; {advice} `tolerance` or `spacing`, use lighter meshes, or {way_out}",
            byte_size(totals.bytes)
        );
        Err(Diagnostic::new(&self.scene.path, message))
    }
}
