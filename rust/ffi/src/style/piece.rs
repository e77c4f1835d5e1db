use std::ptr::null;

use splinelay_core::limits::MAX_PIECE_KINDS;
use splinelay_core::settings::{Facing, Piece, Role};
use splinelay_core::{Error, Result};

use super::SplinelayRotation;
use super::random::{SplinelayInterval, SplinelayRandom};
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::mesh::SplinelayMesh;

/// What a piece is for. It is part of the piece's key.
pub type SplinelayRole = u32;
pub const SPLINELAY_ROLE_ORDINARY: SplinelayRole = 0;
/// At the start of the spline, and of each part that zones, gaps and jumps leave. Rigid in any layer.
pub const SPLINELAY_ROLE_FIRST: SplinelayRole = 1;
/// At their ends. Rigid in any layer.
pub const SPLINELAY_ROLE_LAST: SplinelayRole = 2;
/// At each restart. Rigid in any layer.
pub const SPLINELAY_ROLE_CORNER: SplinelayRole = 3;
/// Stretched over what the fits drop and chord leave at a section's end.
pub const SPLINELAY_ROLE_FILLER: SplinelayRole = 4;
pub(crate) const ROLES: [Role; 5] = [Role::Ordinary, Role::First, Role::Last, Role::Corner, Role::Filler];

/// Which way a corner piece faces.
pub type SplinelayFacing = u32;
pub const SPLINELAY_FACING_BISECT: SplinelayFacing = 0;
pub const SPLINELAY_FACING_ARRIVING: SplinelayFacing = 1;
pub const SPLINELAY_FACING_LEAVING: SplinelayFacing = 2;
const FACINGS: [Facing; 3] = [Facing::Bisect, Facing::Arriving, Facing::Leaving];

/// One of a layer's meshes. Among those with one role and tag, the pick is random, by weight.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPiece {
    pub size: u32,
    /// Default ordinary.
    pub role: SplinelayRole,
    /// The Unicode character that the layer's sequence calls it by. Default 0, which is none.
    pub tag: u32,
    /// First, last and corner: the other pieces keep clear of it.
    pub takes_room: u32,
    /// Default bisect.
    pub facing: SplinelayFacing,
    pub reserved: u32,
    /// Default 1.
    pub weight: f64,
    /// In the place of the layer's. Default 0, which is none.
    pub length: f64,
    /// A filler's least and greatest stretch. Default 0.5 to 1.5.
    pub stretch: SplinelayInterval,
    /// These add to the layer's.
    pub offset: SplinelayVec3,
    pub rotation: SplinelayRotation,
    /// Multiplies the layer's. Default 1.
    pub scale: SplinelayVec3,
    /// In the place of the layer's, unless it is null.
    pub random: *const SplinelayRandom,
    /// Null is a deliberate blank, as long as `length`.
    pub mesh: *const SplinelayMesh,
}
growable!(SplinelayPiece, mesh);

impl SplinelayPiece {
    unsafe fn convert(self) -> Result<Piece> {
        let not_a_character = || Error::invalid("tag", format!("expected a Unicode character, found {}", self.tag));
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Piece {
                mesh: SplinelayMesh::share(self.mesh),
                role: choose("role", self.role, &ROLES)?,
                tag: Some(char::from_u32(self.tag).ok_or_else(not_a_character)?).filter(|&tag| tag != '\0'),
                weight: self.weight,
                length: unless_zero(self.length),
                stretch: self.stretch.into(),
                takes_room: self.takes_room != 0,
                facing: choose("facing", self.facing, &FACINGS)?,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                random: read_optional("random", self.random, |random| Ok(random.into()))?,
            })
        }
    }

    pub(super) unsafe fn list(first: *const Self, count: u32, stride: u32) -> Result<Vec<Piece>> {
        // SAFETY: the crate's contract.
        unsafe { Array::new("pieces", first, count, stride, MAX_PIECE_KINDS)?.list(|piece| piece.convert()) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_piece_init(piece: *mut SplinelayPiece, size: usize) {
    let core = Piece::default();
    let defaults = SplinelayPiece {
        size: 0,
        role: value_of(core.role, &ROLES),
        tag: 0,
        takes_room: core.takes_room.into(),
        facing: value_of(core.facing, &FACINGS),
        reserved: 0,
        weight: core.weight,
        length: 0.0,
        stretch: core.stretch.into(),
        offset: core.offset.into(),
        rotation: core.rotation.into(),
        scale: core.scale.into(),
        random: null(),
        mesh: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(piece, size, defaults) }
}
