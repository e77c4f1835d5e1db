//! Layers, actor rows and their parts.

pub mod actor_row;
pub mod layer;
pub mod materials;
pub mod random;
pub mod range;

pub(crate) use actor_row::SplinelayActorRow;
pub(crate) use layer::{COLLISIONS, SplinelayCollision, SplinelayLayer};
use splinelay_core::settings::{Restart, Rotation};

/// Where a layer or an actor row starts its layout afresh, besides after a constant point.
pub type SplinelayRestart = u32;
pub const SPLINELAY_RESTART_NEVER: SplinelayRestart = 0;
/// Where the direction jumps by more than 1 degree.
pub const SPLINELAY_RESTART_CORNER: SplinelayRestart = 1;
/// At every point, so that an edit changes only the spans around it.
pub const SPLINELAY_RESTART_POINT: SplinelayRestart = 2;
const RESTARTS: [Restart; 3] = [Restart::Never, Restart::Corner, Restart::Point];

/// Turns by yaw, then pitch, then roll, each about the turned axes. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRotation {
    /// Positive lowers the right side.
    pub roll: f64,
    /// Positive lifts the nose.
    pub pitch: f64,
    /// Positive turns right.
    pub yaw: f64,
}

impl From<Rotation> for SplinelayRotation {
    fn from(Rotation { roll, pitch, yaw }: Rotation) -> Self {
        Self { roll, pitch, yaw }
    }
}

impl From<SplinelayRotation> for Rotation {
    fn from(SplinelayRotation { roll, pitch, yaw }: SplinelayRotation) -> Self {
        Self { roll, pitch, yaw }
    }
}
