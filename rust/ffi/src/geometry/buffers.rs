//! Writes the planned triangles into the host's buffers.

use std::ffi::c_void;

use splinelay_core::geometry::{Indices, Stream, Target};
use splinelay_core::memory::Gather;
use splinelay_core::{Error, Result};

use super::SplinelayGeometry;
use crate::boundary::*;
use crate::status::*;
use crate::world::SplinelayCancel;

/// Room for one attribute of each vertex, as floats. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAttributeBuffer {
    /// Where the first vertex's floats go. Null skips the attribute.
    pub data: *mut f32,
    /// The bytes from one vertex to the next; zero if they are packed.
    pub stride: usize,
}

/// The host's buffers for one primitive. They may be interleaved; bytes between attributes are left alone.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPrimitiveBuffers {
    pub size: u32,
    /// The place in the geometry of the chunk that has the primitive.
    pub chunk_index: u32,
    /// The place of the primitive in its chunk.
    pub primitive_index: u32,
    /// The number of vertices that each attribute has room for: at least the primitive's `vertex_count`.
    pub vertex_capacity: u32,
    /// The number of indices that `indices` has room for: at least the primitive's `index_count`.
    pub index_capacity: u32,
    /// The bytes of one index: 2 or 4, and at least the primitive's `index_size`. Default 4.
    pub index_size: u32,
    /// Room for the indices, aligned to `index_size`. Null skips them.
    pub indices: *mut c_void,
    /// Room for each vertex's position, relative to the chunk's origin: 3 floats.
    pub positions: SplinelayAttributeBuffer,
    /// Room for each vertex's normal: 3 floats.
    pub normals: SplinelayAttributeBuffer,
    /// Room for each vertex's tangent: 4 floats. The bitangent is cross(normal, xyz) * w.
    pub tangents: SplinelayAttributeBuffer,
    /// Room for each vertex's colour: 4 floats, RGBA.
    pub colors: SplinelayAttributeBuffer,
    /// Room for each vertex's UVs: 2 floats in each set.
    pub uv_sets: [SplinelayAttributeBuffer; 4],
    /// Room for the custom data of each vertex's piece, followed by zeros: 4 floats in each buffer.
    pub custom_data: [SplinelayAttributeBuffer; 2],
}
growable!(SplinelayPrimitiveBuffers, custom_data);

impl SplinelayAttributeBuffer {
    unsafe fn convert<'a, const N: usize>(self, field: &str, capacity: u32) -> Result<Option<Stream<'a, N>>> {
        let packed = size_of::<[f32; N]>();
        let stride = if self.stride == 0 { packed } else { self.stride };
        if self.data.is_null() {
            return Ok(None);
        }
        if !(packed..=1 << 20).contains(&stride) {
            return Err(Error::invalid(field, format!("expected a stride of {packed} bytes or more, found {stride}")));
        }
        // SAFETY: the host lent room for `capacity` vertices in one buffer, by a pointer from C.
        Ok(Some(unsafe { Stream::from_raw(self.data.cast(), stride, capacity as usize) }))
    }
}

impl SplinelayPrimitiveBuffers {
    unsafe fn convert<'a>(self) -> Result<Target<'a>> {
        let (capacity, index_capacity) = (self.vertex_capacity, self.index_capacity as usize);
        // SAFETY: the host lent the buffers. They may be uninitialised, which streams and `WriteOnly` indices allow.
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
pub unsafe extern "C" fn splinelay_primitive_buffers_init(buffers: *mut SplinelayPrimitiveBuffers, size: usize) {
    let defaults = SplinelayPrimitiveBuffers { index_size: 4, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(buffers, size, defaults) }
}

/// Writes primitives into the host's buffers, in the host's axes, units and winding. Each primitive is one job.
/// No two primitives may be written to the same bytes. `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_write(
    geometry: *const SplinelayGeometry,
    buffers: *const SplinelayPrimitiveBuffers,
    count: u32,
    stride: u32,
    cancel: *const SplinelayCancel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let geometry = object("geometry", geometry)?;
            let targets = Array::new("buffers", buffers, count, stride, 1 << 26)?.structs(|target| target.convert())?;
            let executor = geometry.world.threads.executor(c"splinelay_geometry_write", cancel.as_ref());
            Ok(geometry.core.write(targets.try_gather()?, &executor)?)
        })
    }
}
