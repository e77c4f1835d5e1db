//! Baked triangles. The library only plans them; the vertices go straight into the host's buffers.

pub mod buffers;
pub mod static_mesh;

use std::sync::Arc;

use splinelay_core::geometry::{ChunkChangeKind, Contents, Geometry, GeometrySettings};

use crate::boundary::*;
use crate::layout::{PARTS, RESPONSES, SplinelayLayout, SplinelayPart, SplinelayResponse};
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::status::*;
use crate::style::{SplinelayCollider, SplinelayCollision};
use crate::warning::{SplinelaySource, source_of};
use crate::world::SplinelayCancel;
use crate::world::{SplinelayHandle, SplinelayWorld};

/// Which pieces become triangles. Lofts and the surfaces of fills always do.
pub type SplinelayContents = u32;
/// Every segment.
pub const SPLINELAY_CONTENTS_SEGMENTS: SplinelayContents = 0;
/// Only the segments whose needs_baking is set.
pub const SPLINELAY_CONTENTS_FLAGGED: SplinelayContents = 1;
/// Segments and instances: the whole layout, merged.
pub const SPLINELAY_CONTENTS_MERGED: SplinelayContents = 2;
const CONTENTS: [Contents; 3] = [Contents::Segments, Contents::Flagged, Contents::Merged];

pub type SplinelayChunkChangeKind = u32;
pub const SPLINELAY_CHUNK_CHANGE_KIND_REMOVED: SplinelayChunkChangeKind = 0;
pub const SPLINELAY_CHUNK_CHANGE_KIND_ADDED: SplinelayChunkChangeKind = 1;
/// Its triangles must be written again.
pub const SPLINELAY_CHUNK_CHANGE_KIND_CHANGED: SplinelayChunkChangeKind = 2;
/// Its triangles are the same. Only its materials have changed, or settings that are just passed on to the host.
pub const SPLINELAY_CHUNK_CHANGE_KIND_RESTYLED: SplinelayChunkChangeKind = 3;
const CHANGE_KINDS: [ChunkChangeKind; 4] =
    [ChunkChangeKind::Removed, ChunkChangeKind::Added, ChunkChangeKind::Changed, ChunkChangeKind::Restyled];

/// What is baked.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayGeometryDef {
    pub size: u32,
    /// Which pieces become triangles. Default segments.
    pub contents: SplinelayContents,
}
growable!(SplinelayGeometryDef, contents);

/// The triangles of one layer or loft, from at most 200 m of the spline. Cull and replace each chunk as a whole.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChunk {
    /// The chunk's id, which is stable between rebuilds and unique in the spline.
    pub id: u64,
    /// The id of the layer, loft or fill that made the chunk.
    pub source_id: u64,
    /// The place of the chunk's layer, loft or fill in its list.
    pub source_index: u32,
    /// Whether a layer, a loft or a fill made the chunk.
    pub source: SplinelaySource,
    /// The point that the vertices are relative to, local to the spline.
    pub origin: SplinelayVec3,
    /// A box that holds every vertex with room to spare, local to the spline.
    pub bounds: SplinelayBounds,
    /// The layer's or loft's `user_handle`, passed through.
    pub user_handle: SplinelayHandle,
    /// The distance beyond which the host should not draw the chunk, in its units; zero is none.
    pub cull_distance: f64,
    /// What the chunk's collision is used for, as its layer or loft says: queries, physics, both or neither.
    pub collision: SplinelayCollision,
    /// What of the chunk collides, as its layer or loft says: hulls, boxes or triangles.
    pub collider: SplinelayCollider,
    /// How the chunk's collider answers the engine's collision channels. If `collision` is none, it ignores them all.
    pub response: SplinelayResponse,
    /// Whether the chunk receives decals, as its layer or loft says.
    pub receive_decals: u32,
    /// Whether the chunk casts shadows, as its layer or loft says.
    pub cast_shadows: u32,
    /// The number of the chunk's primitives. They come in order of LOD, and each LOD has one for each material.
    pub primitive_count: u32,
    /// Whether the chunk is drawn. Off for a loft that is only there to collide with.
    pub visible: u32,
    /// The loft's `draw_order`, or zero for a layer. Where lofts lie on each other, draw the higher number later.
    pub draw_order: i32,
    /// Zero if the chunk's bent pieces are within the layer's tolerance. If even the most slices cannot hold that
    /// tolerance, this is how far the worst piece strays, in the host's units. A loft gives a warning instead.
    pub missed_tolerance: f64,
    /// Whether the chunk lies along the spline, goes round a road's corners, or is a junction's surface.
    pub part: SplinelayPart,
    pub reserved: u32,
}
growable!(SplinelayChunk, draw_order);

/// The triangles of one material in one LOD of a chunk.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPrimitive {
    /// The material that the triangles are drawn with.
    pub material: SplinelayHandle,
    /// The index of the first of the mesh's or loft's slots that gave the material.
    pub slot: u32,
    /// The level of detail, where 0 is the finest.
    pub lod: u32,
    /// The number of vertices.
    pub vertex_count: u32,
    /// The number of indices: three for each triangle.
    pub index_count: u32,
    /// The fewest bytes that an index needs: 2, or 4 above 65,535 vertices.
    pub index_size: u32,
    /// Whether the mesh or loft has tangents. If not, any that you ask for get a neutral value.
    pub has_tangents: u32,
    /// Whether the mesh or loft has vertex colours. If not, any that you ask for get a neutral value.
    pub has_colors: u32,
    /// The number of UV sets that the mesh or loft has. Any others that you ask for get a neutral value.
    pub uv_set_count: u32,
    /// How many floats of custom data its pieces have.
    pub custom_data_count: u32,
    pub reserved: u32,
}
growable!(SplinelayPrimitive, reserved);

/// One difference from the previous geometry. Removals come first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChunkChange {
    /// The id of the chunk that the change is about.
    pub chunk_id: u64,
    /// What happened to the chunk.
    pub kind: SplinelayChunkChangeKind,
    /// The chunk's place in this geometry; zero for a removal.
    pub chunk_index: u32,
    /// Whether a changed chunk of a loft differs in its UVs alone, so that its collision can stay.
    pub only_uvs: u32,
    pub reserved: u32,
}
growable!(SplinelayChunkChange, reserved);

/// An immutable plan of a layout's triangles. It holds no vertices, and keeps its layout alive.
pub struct SplinelayGeometry {
    world: Arc<SplinelayWorld>,
    pub(crate) core: Geometry,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_def_init(def: *mut SplinelayGeometryDef, size: usize) {
    let contents = value_of(GeometrySettings::default().contents, &CONTENTS);
    // SAFETY: the crate's contract.
    unsafe { init(def, size, SplinelayGeometryDef { size: 0, contents }) }
}

/// Plans a layout's triangles: which chunks there are, and the size of each primitive. A mesh without parts gives no
/// triangles. `previous` may be any earlier geometry of the same spline. Only the chunks that differ from it are then
/// planned, and they are listed as changes. `def`, `previous` and `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_create(
    world: *const SplinelayWorld,
    layout: *const SplinelayLayout,
    def: *const SplinelayGeometryDef,
    previous: *const SplinelayGeometry,
    cancel: *const SplinelayCancel,
    geometry: *mut *mut SplinelayGeometry,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let geometry = output("geometry", geometry)?;
            let world = share(world).ok_or_else(|| missing("world"))?;
            let layout = SplinelayLayout::share(layout).ok_or_else(|| missing("layout"))?;
            let contents = read_or_default("def", def, |def| choose("contents", def.contents, &CONTENTS))?;
            let settings = GeometrySettings { contents, space: None };
            let previous = previous.as_ref().map(|previous| &previous.core);
            let core = Geometry::plan(
                &layout,
                settings,
                previous,
                &world.threads.executor(c"splinelay_geometry_create", cancel.as_ref()),
            )?;
            geometry.write(hand_out(SplinelayGeometry { world, core }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_free(geometry: *mut SplinelayGeometry) {
    // SAFETY: the crate's contract.
    unsafe { release(geometry) }
}

/// The number of chunks. Those of lofts come before those of layers, and those of one loft or layer come in order along
/// the spline. No chunk is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_chunk_count(geometry: *const SplinelayGeometry) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { geometry.as_ref() }?.core.chunks().len() as u32))
}

/// Gives one of its chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_chunk(
    geometry: *const SplinelayGeometry,
    chunk_index: u32,
    chunk: *mut SplinelayChunk,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let geometry = object("geometry", geometry)?;
            let item = found("chunk_index", chunk_index, geometry.core.chunks().get(chunk_index as usize))?;
            let value = SplinelayChunk {
                id: item.id,
                source_id: item.layer_id,
                part: value_of(item.part, &PARTS),
                reserved: 0,
                origin: item.origin.into(),
                bounds: item.bounds.into(),
                user_handle: item.finish.user_handle,
                cull_distance: item.finish.cull_distance.unwrap_or_default(),
                collision: item.finish.collision as u32,
                response: value_of(item.finish.response, &RESPONSES),
                receive_decals: item.finish.receive_decals.into(),
                cast_shadows: item.finish.cast_shadows.into(),
                source_index: item.source.index() as u32,
                primitive_count: item.primitives().len() as u32,
                source: source_of(item.source),
                visible: item.visible.into(),
                draw_order: item.draw_order,
                collider: item.collider as u32,
                missed_tolerance: item
                    .missed_tolerance()
                    .map_or(0.0, |missed| geometry.world.core.space().length_to_host(missed)),
            };
            Ok(write("chunk", chunk, size, value)?)
        })
    }
}

/// Gives one of a chunk's primitives, with the counts to make room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_primitive(
    geometry: *const SplinelayGeometry,
    chunk_index: u32,
    primitive_index: u32,
    primitive: *mut SplinelayPrimitive,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let chunks = object("geometry", geometry)?.core.chunks();
            let primitives = found("chunk_index", chunk_index, chunks.get(chunk_index as usize))?.primitives();
            let item = found("primitive_index", primitive_index, primitives.get(primitive_index as usize))?;
            let value = SplinelayPrimitive {
                material: item.material,
                slot: item.slot,
                lod: item.lod,
                vertex_count: item.vertex_count as u32,
                index_count: item.index_count as u32,
                index_size: item.index_size() as u32,
                has_tangents: item.has_tangents.into(),
                has_colors: item.has_colors.into(),
                uv_set_count: item.uv_set_count as u32,
                custom_data_count: item.custom_data_count as u32,
                reserved: 0,
            };
            Ok(write("primitive", primitive, size, value)?)
        })
    }
}

/// The number of changes from the `previous` geometry. If none was given, every chunk is listed as added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_change_count(geometry: *const SplinelayGeometry) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { geometry.as_ref() }?.core.changes().len() as u32))
}

/// Gives one of its changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_change(
    geometry: *const SplinelayGeometry,
    change_index: u32,
    change: *mut SplinelayChunkChange,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let changes = object("geometry", geometry)?.core.changes();
            let item = found("change_index", change_index, changes.get(change_index as usize))?;
            let kind = value_of(item.kind, &CHANGE_KINDS);
            let (chunk_index, only_uvs) = (item.index as u32, item.only_uvs.into());
            let value = SplinelayChunkChange { chunk_id: item.id, kind, chunk_index, only_uvs, reserved: 0 };
            Ok(write("change", change, size, value)?)
        })
    }
}
