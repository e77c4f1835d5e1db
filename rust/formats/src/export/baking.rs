//! Has the core write its chunks into parts, enough at a time to keep the threads busy.

use glam::Vec4;
use splinelay_core::Executor;
use splinelay_core::geometry::{Chunk, Geometry, Indices, Primitive, Stream, Target};

use super::Export;
use super::totals::chunk_bytes;
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Part;
use crate::scene::Scene;

/// Chunks are baked together until they hold this much.
const BATCH_BYTES: u64 = 4 << 20;

/// The triangles of one primitive.
#[derive(Default)]
pub struct Baked {
    pub part: Part,
    /// Four floats a vertex each, or empty.
    pub custom_data: [Vec<Vec4>; 2],
}

impl Export<'_> {
    /// Visits each chunk in order, with one part for each of its primitives.
    pub(super) fn bake(
        &self,
        geometry: &Geometry,
        visit: &mut dyn FnMut(&Chunk, &[Baked]) -> Result<()>,
    ) -> Result<()> {
        bake_some(self.scene, geometry, &(0..geometry.chunks().len()).collect::<Vec<_>>(), self.executor, visit)
    }
}

/// Visits the chunks with these `indices`, with one part for each of their primitives.
pub(crate) fn bake_some(
    scene: &Scene,
    geometry: &Geometry,
    indices: &[usize],
    executor: &dyn Executor,
    visit: &mut dyn FnMut(&Chunk, &[Baked]) -> Result<()>,
) -> Result<()> {
    let chunks: Vec<&Chunk> = indices.iter().map(|&index| &geometry.chunks()[index]).collect();
    // Parts keep their memory from one batch to the next, since fresh pages cost more than bending.
    let mut parts: Vec<Baked> = Vec::new();
    let mut first = 0;
    while first < chunks.len() {
        let (mut end, mut bytes) = (first, 0);
        while end < chunks.len() && bytes < BATCH_BYTES {
            (end, bytes) = (end + 1, bytes + chunk_bytes(chunks[end]));
        }
        let wanted = (first..end).flat_map(|chunk| (0..chunks[chunk].primitives().len()).map(move |n| (chunk, n)));
        parts.resize_with(wanted.clone().count(), Baked::default);
        let targets = wanted
            .zip(&mut parts)
            .map(|((chunk, n), part)| target(indices[chunk], n, &chunks[chunk].primitives()[n], part));
        geometry.write(targets.collect(), executor).map_err(|error| Diagnostic::new(&scene.path, error.to_string()))?;

        let mut rest = parts.as_slice();
        for chunk in &chunks[first..end] {
            let own;
            (own, rest) = rest.split_at(chunk.primitives().len());
            visit(chunk, own)?;
        }
        first = end;
    }
    Ok(())
}

/// Unlike `resize`, it neither doubles the room nor keeps much that is no longer needed.
fn fit<T: Copy + Default>(values: &mut Vec<T>, count: usize) -> &mut [T] {
    if !(count..=count + count / 4).contains(&values.capacity()) {
        *values = Vec::new();
        values.reserve_exact(count + count / 8);
    }
    values.resize(count, T::default());
    values
}

fn stream<T: bytemuck::Pod + Default, const N: usize>(values: &mut Vec<T>, count: usize) -> Option<Stream<'_, N>> {
    let floats: &mut [f32] = bytemuck::cast_slice_mut(fit(values, count));
    (count > 0).then(|| Stream::packed(floats.as_chunks_mut().0))
}

fn target<'a>(chunk: usize, index: usize, primitive: &Primitive, baked: &'a mut Baked) -> Target<'a> {
    let Baked { part, custom_data: [first, second] } = baked;
    let count_if = |is_wanted: bool| if is_wanted { primitive.vertex_count } else { 0 };
    (part.lod, part.slot) = (primitive.lod as usize, primitive.slot as usize);
    part.uv_sets.resize(primitive.uv_set_count, Vec::new());
    let mut uv_sets = part.uv_sets.iter_mut();
    Target {
        chunk,
        primitive: index,
        positions: stream(&mut part.positions, primitive.vertex_count),
        normals: stream(&mut part.normals, primitive.vertex_count),
        tangents: stream(&mut part.tangents, count_if(primitive.has_tangents)),
        colors: stream(&mut part.colors, count_if(primitive.has_colors)),
        uv_sets: std::array::from_fn(|_| stream(uv_sets.next()?, primitive.vertex_count)),
        custom_data: [(first, 0), (second, 4)]
            .map(|(values, before)| stream(values, count_if(primitive.custom_data_count > before))),
        indices: Some(Indices::wide(fit(&mut part.indices, primitive.index_count))),
    }
}
