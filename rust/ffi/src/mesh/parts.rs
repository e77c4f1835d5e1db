//! A mesh's triangles and hulls, as the host lends them.

use std::ffi::{c_char, c_void};

use splinelay_core::limits::MAX_PART_SIZE;
use splinelay_core::memory::Gather;
use splinelay_core::{Error, HullDef, MeshPart, Result};

use crate::boundary::*;

/// One attribute of each vertex, as floats. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAttribute {
    /// Null if the mesh lacks it.
    pub data: *const f32,
    /// Bytes from one vertex to the next; zero if they are packed.
    pub stride: usize,
}

/// The triangles of one slot in one LOD.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMeshPart {
    pub size: u32,
    /// From 0, the finest, to 15.
    pub lod: u32,
    /// An index into the mesh's slots.
    pub slot: u32,
    pub vertex_count: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// Bytes of one index: 2 or 4. Default 4.
    pub index_size: u32,
    /// Null takes the vertices in order, and then index_count is not read.
    pub indices: *const c_void,
    /// 3 floats. Required.
    pub positions: SplinelayAttribute,
    /// 3 floats. If absent, each vertex takes the mean of its triangles' normals.
    pub normals: SplinelayAttribute,
    /// 4 floats; the bitangent is cross(normal, xyz) * w.
    pub tangents: SplinelayAttribute,
    /// 4 floats.
    pub colors: SplinelayAttribute,
    /// 2 floats each. The first that is absent ends the list.
    pub uv_sets: [SplinelayAttribute; 4],
}
growable!(SplinelayMeshPart, uv_sets);

/// One hull of a collision or sight level. It is never drawn, nor counted in the mesh's bounds.
/// Its convex hull is used. Flat, collinear or doubled points are thickened to 0.02 cm.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMeshHull {
    pub size: u32,
    /// Hulls with one number and is_sight make a level. Default 1.
    /// Sight level N + 8 is the partner of collision level N; or N is, if any sight level's number is below 9.
    pub level: u32,
    pub is_sight: u32,
    /// At least 1.
    pub vertex_count: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// Bytes of one index: 2 or 4. Default 4.
    pub index_size: u32,
    /// They serve only to warn of a dent. Null is none, and then index_count is not read.
    pub indices: *const c_void,
    /// 3 floats. Required.
    pub positions: SplinelayAttribute,
    /// For warnings. It may be null.
    pub name: *const c_char,
}
growable!(SplinelayMeshHull, name);

impl SplinelayAttribute {
    unsafe fn copy<const N: usize>(self, field: &str, count: u32) -> Result<Vec<[f32; N]>> {
        let stride = if self.stride == 0 { size_of::<[f32; N]>() } else { self.stride };
        let count = if self.data.is_null() && field != "positions" { 0 } else { count };
        // SAFETY: the crate's contract.
        unsafe { Array::new(field, self.data.cast(), count, stride.try_into().unwrap_or(0), MAX_PART_SIZE) }?.values()
    }
}

impl SplinelayMeshPart {
    pub(super) unsafe fn convert(self) -> Result<MeshPart> {
        let count = self.vertex_count;
        let uv_sets = self.uv_sets.into_iter().take_while(|set| !set.data.is_null());
        // SAFETY: the crate's contract.
        unsafe {
            Ok(MeshPart {
                lod: self.lod,
                slot: self.slot,
                positions: self.positions.copy("positions", count)?,
                normals: self.normals.copy("normals", count)?,
                tangents: self.tangents.copy("tangents", count)?,
                uv_sets: uv_sets.map(|set| set.copy("uv_sets", count)).collect::<Result<_>>()?,
                colors: self.colors.copy("colors", count)?,
                indices: copy_indices(self.indices, self.index_count, self.index_size)?
                    .unwrap_or_else(|| (0..count).gather()),
            })
        }
    }
}

impl SplinelayMeshHull {
    pub(super) unsafe fn convert(self) -> Result<HullDef> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(HullDef {
                name: text(self.name),
                level: self.level,
                is_sight: self.is_sight != 0,
                positions: self.positions.copy("positions", self.vertex_count)?,
                indices: copy_indices(self.indices, self.index_count, self.index_size)?.unwrap_or_default(),
            })
        }
    }
}

/// `None` if they are null.
unsafe fn copy_indices(first: *const c_void, count: u32, size: u32) -> Result<Option<Vec<u32>>> {
    let most = 3 * MAX_PART_SIZE;
    // SAFETY: the crate's contract.
    Ok(Some(unsafe {
        match size {
            _ if first.is_null() => return Ok(None),
            2 => Array::<u16>::new("indices", first.cast(), count, 2, most)?
                .values()?
                .into_iter()
                .map(u32::from)
                .gather(),
            4 => Array::new("indices", first.cast(), count, 4, most)?.values()?,
            other => return Err(Error::invalid("index_size", format!("expected 2 or 4, found {other}"))),
        }
    }))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_part_init(part: *mut SplinelayMeshPart, size: usize) {
    let defaults = SplinelayMeshPart { index_size: 4, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(part, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_hull_init(hull: *mut SplinelayMeshHull, size: usize) {
    let defaults = SplinelayMeshHull { level: 1, index_size: 4, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(hull, size, defaults) }
}
