//! Layers, lofts, actor rows and their parts, and what a spline adds to them.

pub mod actor_row;
pub mod channel;
pub mod clearing;
pub mod fitting;
pub mod ground;
pub mod layer;
pub mod link;
pub mod loft;
pub mod loft_ground;
pub mod materials;
pub mod overrides;
pub mod piece;
pub mod profile;
pub mod random;
pub mod range;
pub mod zone;

pub(crate) use actor_row::SplinelayActorRow;
pub(crate) use layer::{COLLIDERS, COLLISIONS, SplinelayCollider, SplinelayCollision, SplinelayLayer};
use splinelay_core::Result;
use splinelay_core::settings::{ClearedBy, Restart, Rotation, Sections};
use zone::SplinelayZoneFilter;

use crate::boundary::*;

/// Where a layer or an actor row starts its layout afresh, besides after a constant point.
pub type SplinelayRestart = u32;
pub const SPLINELAY_RESTART_NEVER: SplinelayRestart = 0;
/// Where the direction jumps by more than 1 degree.
pub const SPLINELAY_RESTART_CORNER: SplinelayRestart = 1;
/// At every point, so that an edit changes only the spans around it.
pub const SPLINELAY_RESTART_POINT: SplinelayRestart = 2;
const RESTARTS: [Restart; 3] = [Restart::Never, Restart::Corner, Restart::Point];

/// Whose corridors open gaps in a layer, a loft or an actor row.
pub type SplinelayClearedBy = u32;
/// The level's splines of a higher priority.
pub const SPLINELAY_CLEARED_BY_OTHERS: SplinelayClearedBy = 0;
/// Those, and its own spline.
pub const SPLINELAY_CLEARED_BY_ALL: SplinelayClearedBy = 1;
pub const SPLINELAY_CLEARED_BY_NONE: SplinelayClearedBy = 2;
const CLEARED_BY: [ClearedBy; 3] = [ClearedBy::Others, ClearedBy::All, ClearedBy::None];

unsafe fn sections(
    restart: SplinelayRestart,
    [start_padding, end_padding]: [f64; 2],
    zones: *const SplinelayZoneFilter,
    cleared_by: SplinelayClearedBy,
) -> Result<Sections> {
    Ok(Sections {
        restart: choose("restart", restart, &RESTARTS)?,
        start_padding,
        end_padding,
        // SAFETY: the crate's contract.
        zones: unsafe { SplinelayZoneFilter::read(zones) }?,
        cleared_by: choose("cleared_by", cleared_by, &CLEARED_BY)?,
    })
}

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
