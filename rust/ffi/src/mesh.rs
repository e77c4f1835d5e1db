use std::ffi::{c_char, c_void};
use std::ptr::null;
use std::sync::Arc;

use splinelay_core::limits::{MAX_HULLS, MAX_LODS, MAX_PART_SIZE, MAX_SLOTS};
use splinelay_core::{Error, HullDef, Mesh, MeshDef, MeshPart, Pivot, Result, Slot};

use crate::boundary::{Array, Growable, choose, guard, init, object, output, read, release, share, text, value_of};
use crate::boundary::{found, guard_value, write};
use crate::layout::warnings::{SPLINELAY_SOURCE_HULL, SplinelayWarning};
use crate::math::{SplinelayBounds, SplinelayTransform, SplinelayVec3};
use crate::status::*;
use crate::world::{AXES, SplinelayAxis, SplinelayHandle, SplinelayWorld};

pub type SplinelayPivot = u32;
/// Keeps the mesh's origin.
pub const SPLINELAY_PIVOT_MESH: SplinelayPivot = 0;
/// Moves the middle of the bounds to the origin in X and Y.
pub const SPLINELAY_PIVOT_CENTER: SplinelayPivot = 1;
/// Also stands the mesh on Z = 0.
pub const SPLINELAY_PIVOT_BASE: SplinelayPivot = 2;
const PIVOTS: [Pivot; 3] = [Pivot::Mesh, Pivot::Center, Pivot::Base];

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

/// A place for a material on a mesh.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySlot {
    pub size: u32,
    pub reserved: u32,
    /// The mesh's own material.
    pub material: SplinelayHandle,
    pub name: *const c_char,
    pub reserved_word: usize,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMeshDef {
    pub size: u32,
    /// The axis, of ours, along which the mesh was modelled. It is turned onto +X after the scale. Default X.
    pub forward: SplinelayAxis,
    /// Applied last. Default mesh.
    pub pivot: SplinelayPivot,
    pub reserved: u32,
    /// Comes back with each group that draws the mesh.
    pub handle: SplinelayHandle,
    /// In our axes. Applied first. Default 1.
    pub scale: SplinelayVec3,
    pub slot_count: u32,
    pub slot_stride: u32,
    pub part_count: u32,
    pub part_stride: u32,
    /// No slots is one, named "default".
    pub slots: *const SplinelaySlot,
    /// Needed only for baked geometry.
    pub parts: *const SplinelayMeshPart,
    /// Null takes them from the parts of LOD 0.
    pub bounds: *const SplinelayBounds,
    /// Without any, the mesh collides as the convex hull of its vertices.
    pub hulls: *const SplinelayMeshHull,
    pub hull_count: u32,
    pub hull_stride: u32,
}

// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayMeshPart {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayMeshHull {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelaySlot {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayMeshDef {}

/// An immutable copy of one of the host's meshes.
pub struct SplinelayMesh(());

impl SplinelayMesh {
    pub(crate) unsafe fn share(mesh: *const Self) -> Option<Arc<Mesh>> {
        // SAFETY: `splinelay_mesh_create` hands out an `Arc<Mesh>`.
        unsafe { share(mesh.cast()) }
    }
}

impl SplinelayAttribute {
    const ABSENT: Self = Self { data: null(), stride: 0 };

    unsafe fn copy<const N: usize>(self, field: &str, count: u32) -> Result<Vec<[f32; N]>> {
        let stride = if self.stride == 0 { size_of::<[f32; N]>() } else { self.stride };
        let count = if self.data.is_null() && field != "positions" { 0 } else { count };
        // SAFETY: the crate's contract.
        unsafe { Array::new(field, self.data.cast(), count, stride.try_into().unwrap_or(0), MAX_PART_SIZE) }?.values()
    }
}

impl SplinelayMeshPart {
    unsafe fn convert(self) -> Result<MeshPart> {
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
                    .unwrap_or_else(|| (0..count).collect()),
            })
        }
    }
}

impl SplinelayMeshHull {
    unsafe fn convert(self) -> Result<HullDef> {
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
                .collect(),
            4 => Array::new("indices", first.cast(), count, 4, most)?.values()?,
            other => return Err(Error::invalid("index_size", format!("expected 2 or 4, found {other}"))),
        }
    }))
}

impl SplinelayMeshDef {
    unsafe fn convert(self) -> Result<MeshDef> {
        // SAFETY: the crate's contract.
        unsafe {
            let slots = Array::new("slots", self.slots, self.slot_count, self.slot_stride, MAX_SLOTS)?;
            let parts = Array::new("parts", self.parts, self.part_count, self.part_stride, MAX_SLOTS * MAX_LODS)?;
            let hulls = Array::new("hulls", self.hulls, self.hull_count, self.hull_stride, MAX_HULLS)?;
            let slot = |slot: SplinelaySlot| Ok(Slot { name: text(slot.name), material: slot.material });
            Ok(MeshDef {
                handle: self.handle,
                bounds: self.bounds.as_ref().map(|&bounds| bounds.into()),
                scale: self.scale.into(),
                forward: choose("forward", self.forward, &AXES)?,
                pivot: choose("pivot", self.pivot, &PIVOTS)?,
                slots: slots.structs(slot)?.collect::<Result<_>>()?,
                parts: parts.structs(|part| part.convert())?.collect::<Result<_>>()?,
                hulls: hulls.list(|hull| hull.convert())?,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_slot_init(slot: *mut SplinelaySlot, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(slot, size, SplinelaySlot { size: 0, reserved: 0, material: 0, name: null(), reserved_word: 0 }) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_part_init(part: *mut SplinelayMeshPart, size: usize) {
    let defaults = SplinelayMeshPart {
        size: 0,
        lod: 0,
        slot: 0,
        vertex_count: 0,
        index_count: 0,
        index_size: 4,
        indices: null(),
        positions: SplinelayAttribute::ABSENT,
        normals: SplinelayAttribute::ABSENT,
        tangents: SplinelayAttribute::ABSENT,
        colors: SplinelayAttribute::ABSENT,
        uv_sets: [SplinelayAttribute::ABSENT; 4],
    };
    // SAFETY: the crate's contract.
    unsafe { init(part, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_hull_init(hull: *mut SplinelayMeshHull, size: usize) {
    let defaults = SplinelayMeshHull {
        size: 0,
        level: 1,
        is_sight: 0,
        vertex_count: 0,
        index_count: 0,
        index_size: 4,
        indices: null(),
        positions: SplinelayAttribute::ABSENT,
        name: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(hull, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_def_init(def: *mut SplinelayMeshDef, size: usize) {
    let core = MeshDef::default();
    let defaults = SplinelayMeshDef {
        size: 0,
        forward: value_of(core.forward, &AXES),
        pivot: value_of(core.pivot, &PIVOTS),
        reserved: 0,
        handle: core.handle,
        scale: core.scale.into(),
        slot_count: 0,
        slot_stride: 0,
        part_count: 0,
        part_stride: 0,
        slots: null(),
        parts: null(),
        bounds: null(),
        hulls: null(),
        hull_count: 0,
        hull_stride: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Copies a mesh.
/// Keep it between rebuilds: a layer that is given a new one is laid out and baked anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_create(
    world: *const SplinelayWorld,
    def: *const SplinelayMeshDef,
    mesh: *mut *mut SplinelayMesh,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, mesh) = (object("world", world)?, output("mesh", mesh)?);
            let made = read("def", def, |def| Mesh::new(&world.core, def.convert()?))?;
            mesh.write(Arc::into_raw(made).cast_mut().cast());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_free(mesh: *mut SplinelayMesh) {
    // SAFETY: the crate's contract.
    unsafe { release(mesh.cast::<Mesh>()) }
}

/// Gives the mesh's scale, forward axis and pivot as one transform, and its bounds after that.
/// Instances already include the transform. A segment bends the mesh as it is after the transform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_to_piece(
    mesh: *const SplinelayMesh,
    transform: *mut SplinelayTransform,
    bounds: *mut SplinelayBounds,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (mesh, bounds) = (object("mesh", mesh.cast::<Mesh>())?, output("bounds", bounds)?);
            output("transform", transform)?.write(mesh.to_piece().into());
            bounds.write(mesh.piece_bounds().into());
            Ok(())
        })
    }
}

/// Whether any of its hulls is in a sight level. If not, sight and collision are the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_has_sight_levels(mesh: *const SplinelayMesh) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { mesh.cast::<Mesh>().as_ref() }?.has_sight_levels().into()))
}

/// The number of warnings about its hulls: "not_convex", and "sight_name" for one in a sight level whose name does
/// not start with "los".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_warning_count(mesh: *const SplinelayMesh) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { mesh.cast::<Mesh>().as_ref() }?.warnings().len() as u32))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_warning(
    mesh: *const SplinelayMesh,
    warning_index: u32,
    warning: *mut SplinelayWarning,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let warnings = object("mesh", mesh.cast::<Mesh>())?.warnings();
            let item = found("warning_index", warning_index, warnings.get(warning_index as usize))?;
            let (index, code, message) = (item.hull as u32, item.code.c_name().as_ptr(), item.message.as_ptr());
            Ok(write(
                "warning",
                warning,
                size,
                SplinelayWarning { source: SPLINELAY_SOURCE_HULL, index, code, message },
            )?)
        })
    }
}
