//! A copy of one of the host's meshes.

pub mod parts;

use parts::{SplinelayMeshHull, SplinelayMeshPart};
use std::ffi::c_char;
use std::sync::Arc;

use splinelay_core::limits::{MAX_HULLS, MAX_LODS, MAX_SLOTS};
use splinelay_core::{Mesh, MeshDef, Pivot, Result, Slot};

use crate::boundary::*;
use crate::math::{SplinelayBounds, SplinelayTransform, SplinelayVec3};
use crate::status::*;
use crate::warning::{SPLINELAY_SOURCE_HULL, SplinelayWarning};
use crate::world::{AXES, SplinelayAxis, SplinelayHandle, SplinelayWorld};

pub type SplinelayPivot = u32;
/// Keeps the mesh's origin.
pub const SPLINELAY_PIVOT_MESH: SplinelayPivot = 0;
/// Moves the middle of the bounds to the origin in X and Y.
pub const SPLINELAY_PIVOT_CENTER: SplinelayPivot = 1;
/// Does the same as SPLINELAY_PIVOT_CENTER, and also stands the mesh on Z = 0.
pub const SPLINELAY_PIVOT_BASE: SplinelayPivot = 2;
pub(crate) const PIVOTS: [Pivot; 3] = [Pivot::Mesh, Pivot::Center, Pivot::Base];

/// A place for a material on a mesh.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySlot {
    pub size: u32,
    pub reserved: u32,
    /// The mesh's own material in this slot.
    pub material: SplinelayHandle,
    /// The slot's name, by which a material rule can pick it.
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelaySlot, reserved_word);

/// A mesh, in the host's axes, units and winding.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMeshDef {
    pub size: u32,
    /// Which of our axes the mesh was modelled along. That axis is turned onto +X, after the scale. Default X.
    pub forward: SplinelayAxis,
    /// Where the mesh's origin is put, after the scale and the turn onto +X. Default mesh.
    pub pivot: SplinelayPivot,
    pub reserved: u32,
    /// The host's handle for the mesh. It comes back as the `asset` of each group that draws the mesh.
    pub handle: SplinelayHandle,
    /// The mesh's own scale, in our axes. It is applied before `forward` and `pivot`. Default 1.
    pub scale: SplinelayVec3,
    /// The number of `slots`.
    pub slot_count: u32,
    /// The bytes from one of `slots` to the next.
    pub slot_stride: u32,
    /// The number of `parts`.
    pub part_count: u32,
    /// The bytes from one of `parts` to the next.
    pub part_stride: u32,
    /// The mesh's places for materials. Without any, it has one, named "default".
    pub slots: *const SplinelaySlot,
    /// The mesh's triangles, by slot and LOD. Baked geometry, the atlas and colliders need them. A piece on the ground
    /// stands on their lowest part, such as a tree's trunk, and without them on its whole bounds.
    pub parts: *const SplinelayMeshPart,
    /// The mesh's box, before `scale`, `forward` and `pivot`. Null takes it from the parts of LOD 0.
    pub bounds: *const SplinelayBounds,
    /// The hulls of the mesh's collision and sight levels. Without any, it collides as the convex hull of its vertices.
    pub hulls: *const SplinelayMeshHull,
    /// The number of `hulls`.
    pub hull_count: u32,
    /// The bytes from one of `hulls` to the next.
    pub hull_stride: u32,
}
growable!(SplinelayMeshDef, hull_stride);

/// An immutable copy of one of the host's meshes.
pub struct SplinelayMesh(());

impl SplinelayMesh {
    pub(crate) unsafe fn share(mesh: *const Self) -> Option<Arc<Mesh>> {
        // SAFETY: `splinelay_mesh_create` hands out an `Arc<Mesh>`.
        unsafe { share(mesh.cast()) }
    }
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
                slots: slots.list(slot)?,
                parts: parts.list(|part| part.convert())?,
                hulls: hulls.list(|hull| hull.convert())?,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_slot_init(slot: *mut SplinelaySlot, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(slot, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_def_init(def: *mut SplinelayMeshDef, size: usize) {
    let core = MeshDef::default();
    let defaults = SplinelayMeshDef {
        forward: value_of(core.forward, &AXES),
        pivot: value_of(core.pivot, &PIVOTS),
        handle: core.handle,
        scale: core.scale.into(),
        ..blank()
    };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Copies a mesh. Keep the copy between rebuilds, because a layer that gets a new mesh is laid out and baked again.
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

/// Gives the mesh's scale, forward axis and pivot as one transform, and the mesh's bounds after that transform.
/// An instance already includes this transform. For a segment, apply it to the mesh before you bend the mesh.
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

/// Whether any of the mesh's hulls is in a sight level. If none is, sight and collision use the same hulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_has_sight_levels(mesh: *const SplinelayMesh) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { mesh.cast::<Mesh>().as_ref() }?.has_sight_levels().into()))
}

/// The number of warnings about the mesh's hulls. A hull with a dent gives "not_convex". A hull in a sight level gives
/// "sight_name" if its name does not start with "los".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_warning_count(mesh: *const SplinelayMesh) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { mesh.cast::<Mesh>().as_ref() }?.warnings().len() as u32))
}

/// Gives one of its warnings.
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
            let value = SplinelayWarning::new(SPLINELAY_SOURCE_HULL, item.hull, item.code.c_name(), &item.message);
            Ok(write("warning", warning, size, value)?)
        })
    }
}
