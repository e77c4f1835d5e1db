use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::settings::{Override, PieceKey};

use super::SplinelayRotation;
use super::materials::materials;
use super::piece::{ROLES, SplinelayRole};
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::mesh::SplinelayMesh;
use crate::warning::SplinelaySource;
use crate::world::SplinelayHandle;

/// Names one piece, for as long as its section starts at the same point or zone. Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayPieceKey {
    /// Its group's, like the source.
    pub source_id: u64,
    /// Its run's, like the role.
    pub section: u64,
    pub role: SplinelayRole,
    /// Read only for an ordinary piece: a section has at most one of each other role.
    pub ordinal: u32,
    /// A layer or an actor row; in a ray's hit, a layer or a loft.
    pub source: SplinelaySource,
    pub reserved: u32,
}

/// A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayOverride {
    pub size: u32,
    pub hidden: u32,
    /// Of two overrides with one key, the later counts.
    pub key: SplinelayPieceKey,
    /// Along the spline, to its right and above it.
    pub offset: SplinelayVec3,
    /// Turns the piece in the spline's frame.
    pub rotation: SplinelayRotation,
    /// Multiplies the piece's. Default 1.
    pub scale: SplinelayVec3,
    pub material_count: u32,
    pub reserved: u32,
    /// By slot, in the place of all the layer's rules. Zero is the mesh's own; an empty list leaves the rules on.
    pub materials: *const SplinelayHandle,
    /// Unless it is null, it takes the piece's place and moves no other.
    pub mesh: *const SplinelayMesh,
}
growable!(SplinelayOverride, mesh);

impl SplinelayOverride {
    pub(crate) unsafe fn convert(self) -> Result<Override> {
        let SplinelayPieceKey { source_id: layer, section, role, ordinal, source, .. } = self.key;
        let role = choose("key.role", role, &ROLES)?;
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Override {
                key: PieceKey {
                    is_actor: choose("key.source", source, &[false, true])?,
                    layer,
                    section,
                    role,
                    ordinal,
                },
                hidden: self.hidden != 0,
                mesh: SplinelayMesh::share(self.mesh),
                materials: materials(self.materials, self.material_count)?,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_override_init(piece_override: *mut SplinelayOverride, size: usize) {
    let core = Override::default();
    let defaults = SplinelayOverride {
        size: 0,
        hidden: core.hidden.into(),
        key: SplinelayPieceKey::default(),
        offset: core.offset.into(),
        rotation: core.rotation.into(),
        scale: core.scale.into(),
        material_count: 0,
        reserved: 0,
        materials: null(),
        mesh: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(piece_override, size, defaults) }
}
