//! Lightmap UVs and LODs for triangles that the host lends.

use splinelay_core::limits::{MAX_LODS, MAX_SLOTS};
use splinelay_core::static_mesh::{Settings, StaticMesh};

use crate::boundary::*;
use crate::mesh::parts::SplinelayMeshPart;
use crate::status::*;
use crate::world::{SplinelayCancel, SplinelayWorld};

/// The lightmap UVs and LODs of some triangles. Immutable.
pub struct SplinelayStaticMesh(StaticMesh);

/// Which lightmap UVs and LODs are made.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayStaticMeshDef {
    pub size: u32,
    /// How many texels stay empty between charts, which are the flat patches of the lightmap. At most 64. Default 2.
    pub padding: u32,
    /// The side of a lightmap's texel, in centimetres. Zero makes no lightmap UVs. Default 20.
    pub texel_size: f64,
    /// The most texels along a side of the lightmap, from 16 to 16,384. Texels grow until it fits. Default 4,096.
    pub max_side: u32,
    /// Whether the lightmap must be square, as Unreal's are.
    pub is_square: u32,
    /// How far the first coarser LOD may stray, in centimetres. Each further one may stray four times as far. Default 2.
    pub lod_error: f64,
    /// How many coarser LODs to try, up to 15. A LOD that saves less than a fifth of the triangles is left out.
    /// Default 3.
    pub lod_count: u32,
    pub reserved: u32,
}
growable!(SplinelayStaticMeshDef, reserved);

/// One LOD of one part. Its arrays are packed, and live as long as the static mesh. All the LODs of a part have the
/// same vertices, and differ only in `lod_error` and the indices. All parts share one lightmap.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayStaticPart {
    /// The lightmap's width in texels; zero if there is none.
    pub lightmap_width: u32,
    /// The lightmap's height in texels; zero if there is none.
    pub lightmap_height: u32,
    /// The number of vertices. A vertex at the edge of a chart is there once for each chart.
    pub vertex_count: u32,
    /// The number of `indices`: three for each triangle.
    pub index_count: u32,
    /// About how far the LOD strays from LOD 0, in the host's units.
    pub lod_error: f64,
    /// For each vertex, the index of the vertex to copy it from, in the part that you gave.
    pub sources: *const u32,
    /// For each vertex, its lightmap UV: 2 floats from 0 to 1. Null if there is no lightmap.
    pub lightmap_uvs: *const f32,
    /// The triangles' corners. LOD 0 has the given triangles, in their order and winding.
    pub indices: *const u32,
    pub reserved_word: usize,
}
growable!(SplinelayStaticPart, reserved_word);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_static_mesh_def_init(def: *mut SplinelayStaticMeshDef, size: usize) {
    let Settings { texel_size, padding, max_side, is_square, lod_count, lod_error } = Settings::default();
    let is_square = is_square.into();
    let defaults = SplinelayStaticMeshDef { texel_size, padding, max_side, is_square, lod_count, lod_error, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Makes one lightmap and a chain of LODs for all of `parts` together. You might pass the primitives of LOD 0 from one
/// chunk, or from several. Only their positions and indices matter.
/// The work is done on the calling thread. `def` and `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_static_mesh_create(
    world: *const SplinelayWorld,
    parts: *const SplinelayMeshPart,
    count: u32,
    stride: u32,
    def: *const SplinelayStaticMeshDef,
    cancel: *const SplinelayCancel,
    mesh: *mut *mut SplinelayStaticMesh,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, mesh) = (object("world", world)?, output("mesh", mesh)?);
            let settings = read_or_default("def", def, |def| {
                let SplinelayStaticMeshDef { texel_size, padding, max_side, lod_count, lod_error, .. } = def;
                Ok(Settings { texel_size, padding, max_side, is_square: def.is_square != 0, lod_count, lod_error })
            })?;
            let parts = Array::new("parts", parts, count, stride, MAX_SLOTS * MAX_LODS)?.list(|part| part.convert())?;
            let executor = world.threads.executor(c"splinelay_static_mesh_create", cancel.as_ref());
            mesh.write(hand_out(SplinelayStaticMesh(StaticMesh::new(&world.core, &parts, settings, &executor)?)));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_static_mesh_free(mesh: *mut SplinelayStaticMesh) {
    // SAFETY: the crate's contract.
    unsafe { release(mesh) }
}

/// The number of LODs, including LOD 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_static_mesh_lod_count(mesh: *const SplinelayStaticMesh) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { mesh.as_ref() }.map(|mesh| mesh.0.lod_errors.len() as u32))
}

/// Gives one LOD of one of the parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_static_mesh_part(
    mesh: *const SplinelayStaticMesh,
    part_index: u32,
    lod: u32,
    part: *mut SplinelayStaticPart,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let StaticMesh { parts, lightmap_size, lod_errors } = &object("mesh", mesh)?.0;
            let item = found("part_index", part_index, parts.get(part_index as usize))?;
            let indices = found("lod", lod, item.lods.get(lod as usize))?;
            let value = SplinelayStaticPart {
                lightmap_width: lightmap_size[0],
                lightmap_height: lightmap_size[1],
                vertex_count: item.sources.len() as u32,
                index_count: indices.len() as u32,
                lod_error: lod_errors[lod as usize],
                sources: item.sources.as_ptr(),
                lightmap_uvs: if item.lightmap_uvs.is_empty() {
                    std::ptr::null()
                } else {
                    item.lightmap_uvs.as_ptr().cast()
                },
                indices: indices.as_ptr(),
                reserved_word: 0,
            };
            Ok(write("part", part, size, value)?)
        })
    }
}
