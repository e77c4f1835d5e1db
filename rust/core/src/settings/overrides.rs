use std::sync::Arc;

use glam::DVec3;

use super::{Handle, Role, Rotation, check};
use crate::limits::MAX_SLOTS;
use crate::{Mesh, Result};

/// Names one piece, for as long as its section starts at the same point or zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceKey {
    /// Whether `layer` is the id of an actor row.
    pub is_actor: bool,
    pub layer: u64,
    pub section: u64,
    pub role: Role,
    /// Read only for an ordinary piece: a section has at most one of each other role.
    pub ordinal: u32,
}

/// A designer's change to one piece. Of two with one key, the later counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub key: PieceKey,
    pub hidden: bool,
    /// It takes the piece's place, and moves no other.
    pub mesh: Option<Arc<Mesh>>,
    /// By slot, in the place of all the layer's rules. Zero is the mesh's own; an empty list leaves the rules on.
    pub materials: Vec<Handle>,
    /// Along the spline, to its right and above it.
    pub offset: DVec3,
    pub rotation: Rotation,
    pub scale: DVec3,
}

impl Default for Override {
    fn default() -> Self {
        Self {
            key: PieceKey::default(),
            hidden: false,
            mesh: None,
            materials: Vec::new(),
            offset: DVec3::ZERO,
            rotation: Rotation::default(),
            scale: DVec3::ONE,
        }
    }
}

impl Override {
    pub(crate) fn check(&self) -> Result<()> {
        check::count("materials", self.materials.len(), MAX_SLOTS)?;
        check::position("offset", self.offset)?;
        self.rotation.check()?;
        check::scale("scale", self.scale)
    }
}
