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
    /// The first vertex's floats. Null if the mesh lacks the attribute.
    pub data: *const f32,
    /// The bytes from one vertex to the next; zero if they are packed.
    pub stride: usize,
}

/// The triangles of one slot in one LOD.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMeshPart {
    pub size: u32,
    /// The level of detail that the part belongs to: from 0, the finest, to 15.
    pub lod: u32,
    /// The part's material slot, as an index into the mesh's `slots`.
    pub slot: u32,
    /// The number of vertices in each attribute.
    pub vertex_count: u32,
    /// The number of `indices`: three for each triangle.
    pub index_count: u32,
    /// The bytes of one index: 2 or 4. Default 4.
    pub index_size: u32,
    /// The triangles' corners, as vertex indices. Null takes the vertices in order; `index_count` is then not read.
    pub indices: *const c_void,
    /// Each vertex's position: 3 floats. Required.
    pub positions: SplinelayAttribute,
    /// Each vertex's normal: 3 floats. If absent, each vertex takes the mean of its triangles' normals.
    pub normals: SplinelayAttribute,
    /// Each vertex's tangent: 4 floats. The bitangent is cross(normal, xyz) * w.
    pub tangents: SplinelayAttribute,
    /// Each vertex's colour: 4 floats, RGBA.
    pub colors: SplinelayAttribute,
    /// Each vertex's UVs: 2 floats in each set. The first set that is absent ends the list.
    pub uv_sets: [SplinelayAttribute; 4],
}
growable!(SplinelayMeshPart, uv_sets);

/// One hull of a mesh. Hulls come in numbered sets: collision levels for physics, and sight levels for rays and
/// projectiles. A hull is never drawn, and does not count in the mesh's bounds.
/// The convex hull of its vertices is used. If they lie in one plane, on one line or at one point, it is thickened to
/// 0.02 cm.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMeshHull {
    pub size: u32,
    /// The number of the hull's level. Hulls with the same number and the same `is_sight` make a level. Default 1.
    ///
    /// For rays against sight, a sight level replaces one collision level. If all the mesh's sight levels are numbered
    /// 9 or higher, each replaces the collision level that is 8 lower, so sight level 9 replaces collision level 1.
    /// Otherwise each replaces the collision level with the same number.
    pub level: u32,
    /// Whether the hull is in a sight level, for rays and projectiles, and not in a collision level, for physics.
    pub is_sight: u32,
    /// The number of `positions`: at least 1.
    pub vertex_count: u32,
    /// The number of `indices`: three for each triangle.
    pub index_count: u32,
    /// The bytes of one index: 2 or 4. Default 4.
    pub index_size: u32,
    /// The triangles' corners. They are used only to warn of a dent. They may be null, and `index_count` is then not
    /// read.
    pub indices: *const c_void,
    /// Each vertex's position, in the same space as the mesh's parts: 3 floats. Required.
    pub positions: SplinelayAttribute,
    /// The hull's name, for warnings. It may be null.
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
    pub(crate) unsafe fn convert(self) -> Result<MeshPart> {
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
