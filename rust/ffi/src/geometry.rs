//! Baked triangles. The library only plans them; the vertices go straight into the host's buffers.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use splinelay_core::geometry::{ChunkChangeKind, Contents, Geometry, GeometrySettings, Indices, Stream, Target};
use splinelay_core::{Error, Result};

use crate::boundary::{Array, Growable, choose, found, guard, guard_value, init, object, output, read_or_default};
use crate::boundary::{null, release, share, value_of, write};
use crate::layout::{RESPONSES, SplinelayLayout, SplinelayResponse};
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::spline::SplinelayCancel;
use crate::status::*;
use crate::style::{COLLIDERS, COLLISIONS, SplinelayCollider, SplinelayCollision};
use crate::world::{SplinelayHandle, SplinelayWorld};

/// Which pieces become triangles. Lofts always do.
pub type SplinelayContents = u32;
/// Every segment.
pub const SPLINELAY_CONTENTS_SEGMENTS: SplinelayContents = 0;
/// Only the segments whose needs_baking is set.
pub const SPLINELAY_CONTENTS_FLAGGED: SplinelayContents = 1;
/// Segments and instances: the whole layout, merged.
pub const SPLINELAY_CONTENTS_MERGED: SplinelayContents = 2;
const CONTENTS: [Contents; 3] = [Contents::Segments, Contents::Flagged, Contents::Merged];

pub type SplinelayChunkChangeKind = u32;
pub const SPLINELAY_CHUNK_REMOVED: SplinelayChunkChangeKind = 0;
pub const SPLINELAY_CHUNK_ADDED: SplinelayChunkChangeKind = 1;
/// Its triangles must be written again.
pub const SPLINELAY_CHUNK_CHANGED: SplinelayChunkChangeKind = 2;
/// Only its primitives' materials or its pass-through settings changed; its triangles are the same.
pub const SPLINELAY_CHUNK_RESTYLED: SplinelayChunkChangeKind = 3;
const CHANGE_KINDS: [ChunkChangeKind; 4] =
    [ChunkChangeKind::Removed, ChunkChangeKind::Added, ChunkChangeKind::Changed, ChunkChangeKind::Restyled];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayGeometryDef {
    pub size: u32,
    /// Default segments.
    pub contents: SplinelayContents,
}

/// The triangles of one layer or loft, from at most 200 m of the spline. The unit of culling and of change.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChunk {
    /// Stable between rebuilds, and unique in the spline.
    pub id: u64,
    pub layer_id: u64,
    /// Local to the spline. Vertices are relative to it.
    pub origin: SplinelayVec3,
    /// Local to the spline. They hold every vertex, with room to spare.
    pub bounds: SplinelayBounds,
    /// These five are the layer's, as in SplinelayGroup.
    pub user_handle: SplinelayHandle,
    pub cull_distance: f64,
    pub collision: SplinelayCollision,
    pub response: SplinelayResponse,
    pub receive_decals: u32,
    pub cast_shadows: u32,
    pub layer_index: u32,
    /// In order of LOD. Each LOD has one for each material.
    pub primitive_count: u32,
    /// If set, layer_id and layer_index are a loft's, and its primitives' slots are the loft's.
    pub is_loft: u32,
    /// Off for a loft that is only there to collide with.
    pub visible: u32,
    /// A loft's, and zero for a layer.
    pub draw_order: i32,
    pub collider: SplinelayCollider,
}

/// The triangles of one material in one LOD of a chunk.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPrimitive {
    pub material: SplinelayHandle,
    /// The first of the mesh's slots that gave it.
    pub slot: u32,
    pub lod: u32,
    pub vertex_count: u32,
    pub index_count: u32,
    /// The fewest bytes that an index needs: 2, or 4 above 65,535 vertices.
    pub index_size: u32,
    /// What the mesh has besides positions and normals. Anything else that you ask for gets a neutral value.
    pub has_tangents: u32,
    pub has_colors: u32,
    pub uv_set_count: u32,
    /// How many floats of custom data its pieces have.
    pub custom_data_count: u32,
    pub reserved: u32,
}

/// One difference from the previous geometry. Removals come first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChunkChange {
    pub chunk_id: u64,
    pub kind: SplinelayChunkChangeKind,
    /// In this geometry; zero for a removal.
    pub chunk_index: u32,
    /// A changed chunk of a loft differs in its UVs alone, so its collision can stay.
    pub only_uvs: u32,
    pub reserved: u32,
}

/// Room for one attribute of each vertex, as floats. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayStream {
    /// Null skips the attribute.
    pub data: *mut f32,
    /// Bytes from one vertex to the next; zero if they are packed.
    pub stride: usize,
}

/// The host's buffers for one primitive. They may be interleaved; bytes between attributes are left alone.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayTarget {
    pub size: u32,
    pub chunk_index: u32,
    pub primitive_index: u32,
    /// The room that you made: at least the primitive's counts.
    pub vertex_capacity: u32,
    pub index_capacity: u32,
    /// Bytes of one index: 2 or 4, and at least the primitive's. Default 4.
    pub index_size: u32,
    /// Aligned to index_size. Null skips them.
    pub indices: *mut c_void,
    /// 3 floats.
    pub positions: SplinelayStream,
    /// 3 floats.
    pub normals: SplinelayStream,
    /// 4 floats; the bitangent is cross(normal, xyz) * w.
    pub tangents: SplinelayStream,
    /// 4 floats.
    pub colors: SplinelayStream,
    /// 2 floats each.
    pub uv_sets: [SplinelayStream; 4],
    /// 4 floats each: the custom data of the vertex's piece, and then zeros.
    pub custom_data: [SplinelayStream; 2],
}

// SAFETY: numbers.
unsafe impl Growable for SplinelayGeometryDef {}
// SAFETY: numbers.
unsafe impl Growable for SplinelayChunk {}
// SAFETY: numbers.
unsafe impl Growable for SplinelayPrimitive {}
// SAFETY: numbers.
unsafe impl Growable for SplinelayChunkChange {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayTarget {}

/// An immutable plan of a layout's triangles. It holds no vertices, and keeps its layout alive.
pub struct SplinelayGeometry {
    world: Arc<SplinelayWorld>,
    pub(crate) core: Geometry,
}

impl SplinelayStream {
    const SKIPPED: Self = Self { data: null_mut(), stride: 0 };

    unsafe fn convert<'a, const N: usize>(self, field: &str, capacity: u32) -> Result<Option<Stream<'a, N>>> {
        let packed = size_of::<[f32; N]>();
        let stride = if self.stride == 0 { packed } else { self.stride };
        if self.data.is_null() {
            return Ok(None);
        }
        if !(packed..=1 << 20).contains(&stride) {
            return Err(Error::invalid(field, format!("expected a stride of {packed} bytes or more, found {stride}")));
        }
        // SAFETY: the host lent room for `capacity` vertices.
        Ok(Some(unsafe { Stream::from_raw(self.data.cast(), stride, capacity as usize) }))
    }
}

impl SplinelayTarget {
    unsafe fn convert<'a>(self) -> Result<Target<'a>> {
        let (capacity, index_capacity) = (self.vertex_capacity, self.index_capacity as usize);
        // SAFETY: the host lent the buffers.
        unsafe {
            let indices = match self.index_size {
                _ if self.indices.is_null() => None,
                size @ (2 | 4) if !self.indices.addr().is_multiple_of(size as usize) => {
                    return Err(Error::invalid("indices", "must be aligned to index_size"));
                }
                2 => Some(Indices::U16(std::slice::from_raw_parts_mut(self.indices.cast(), index_capacity))),
                4 => Some(Indices::U32(std::slice::from_raw_parts_mut(self.indices.cast(), index_capacity))),
                other => return Err(Error::invalid("index_size", format!("expected 2 or 4, found {other}"))),
            };
            let [a, b, c, d] = self.uv_sets.map(|set| set.convert("uv_sets", capacity));
            let [low, high] = self.custom_data.map(|half| half.convert("custom_data", capacity));
            Ok(Target {
                chunk: self.chunk_index as usize,
                primitive: self.primitive_index as usize,
                positions: self.positions.convert("positions", capacity)?,
                normals: self.normals.convert("normals", capacity)?,
                tangents: self.tangents.convert("tangents", capacity)?,
                colors: self.colors.convert("colors", capacity)?,
                uv_sets: [a?, b?, c?, d?],
                custom_data: [low?, high?],
                indices,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_def_init(def: *mut SplinelayGeometryDef, size: usize) {
    let contents = value_of(GeometrySettings::default().contents, &CONTENTS);
    // SAFETY: the crate's contract.
    unsafe { init(def, size, SplinelayGeometryDef { size: 0, contents }) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_target_init(target: *mut SplinelayTarget, size: usize) {
    let defaults = SplinelayTarget {
        size: 0,
        chunk_index: 0,
        primitive_index: 0,
        vertex_capacity: 0,
        index_capacity: 0,
        index_size: 4,
        indices: null_mut(),
        positions: SplinelayStream::SKIPPED,
        normals: SplinelayStream::SKIPPED,
        tangents: SplinelayStream::SKIPPED,
        colors: SplinelayStream::SKIPPED,
        uv_sets: [SplinelayStream::SKIPPED; 4],
        custom_data: [SplinelayStream::SKIPPED; 2],
    };
    // SAFETY: the crate's contract.
    unsafe { init(target, size, defaults) }
}

/// Plans a layout's triangles: its chunks, and the size of each primitive. Meshes without parts give none.
/// `previous` is any earlier geometry of the same spline: only what differs from it is planned, and listed as changes.
/// `def`, `previous` and `cancel` may be null.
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
            let world = share(world).ok_or_else(|| null("world"))?;
            let layout = SplinelayLayout::share(layout).ok_or_else(|| null("layout"))?;
            let contents = read_or_default("def", def, |def| choose("contents", def.contents, &CONTENTS))?;
            let settings = GeometrySettings { contents, space: None };
            let previous = previous.as_ref().map(|previous| &previous.core);
            let core = Geometry::plan(&layout, settings, previous, &world.threads.executor(cancel.as_ref()))?;
            geometry.write(Arc::into_raw(Arc::new(SplinelayGeometry { world, core })).cast_mut());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_free(geometry: *mut SplinelayGeometry) {
    // SAFETY: the crate's contract.
    unsafe { release(geometry) }
}

/// The number of chunks. They come in order of loft, then of layer, and each along the spline. None is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_chunk_count(geometry: *const SplinelayGeometry) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { geometry.as_ref() }?.core.chunks().len() as u32))
}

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
            let chunks = object("geometry", geometry)?.core.chunks();
            let item = found("chunk_index", chunk_index, chunks.get(chunk_index as usize))?;
            let value = SplinelayChunk {
                id: item.id,
                layer_id: item.layer_id,
                origin: item.origin.into(),
                bounds: item.bounds.into(),
                user_handle: item.finish.user_handle,
                cull_distance: item.finish.cull_distance.unwrap_or_default(),
                collision: value_of(item.finish.collision, &COLLISIONS),
                response: value_of(item.finish.response, &RESPONSES),
                receive_decals: item.finish.receive_decals.into(),
                cast_shadows: item.finish.cast_shadows.into(),
                layer_index: item.layer_index as u32,
                primitive_count: item.primitives().len() as u32,
                is_loft: item.is_loft().into(),
                visible: item.visible.into(),
                draw_order: item.draw_order,
                collider: value_of(item.collider, &COLLIDERS),
            };
            Ok(write("chunk", chunk, size, value)?)
        })
    }
}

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

/// The number of changes from the previous geometry. Without one, every chunk is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_change_count(geometry: *const SplinelayGeometry) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { geometry.as_ref() }?.core.changes().len() as u32))
}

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

/// Writes primitives into the host's buffers, in its axes, units and winding, with one job for each target.
/// No two targets may share bytes. `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_write(
    geometry: *const SplinelayGeometry,
    targets: *const SplinelayTarget,
    count: u32,
    stride: u32,
    cancel: *const SplinelayCancel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let geometry = object("geometry", geometry)?;
            let targets = Array::new("targets", targets, count, stride, 1 << 26)?.structs(|target| target.convert())?;
            let executor = geometry.world.threads.executor(cancel.as_ref());
            // Targets are large, and a list that grew would copy them onto fresh pages several times.
            let mut list = Vec::new();
            list.try_reserve_exact(count as usize).map_err(Error::from)?;
            for target in targets {
                list.push(target?);
            }
            Ok(geometry.core.write(list, &executor)?)
        })
    }
}
