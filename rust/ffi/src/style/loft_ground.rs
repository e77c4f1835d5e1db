//! How a loft meets the ground.

use splinelay_core::Result;
use splinelay_core::settings::LoftGround;

use super::ground::{SplinelayGroundOn, rays, surface_bits};
use crate::boundary::*;

/// How a loft's centre line meets the ground. The rays also serve the groups' seats.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLoftGround {
    pub size: u32,
    /// Default terrain. Layers are this spline's earlier lofts.
    pub on: SplinelayGroundOn,
    /// Passed to the host's trace, as its collision layers say. Default 0.
    pub mask: u32,
    /// Lifts a ring to the ground where that is higher.
    pub follow_hills: u32,
    /// Drops a ring to the ground where that is lower.
    pub follow_hollows: u32,
    /// Raises rings until nothing is steeper than `road_slope` or cuts the ground.
    pub road: u32,
    /// How far above the spline a ray starts. Default 1,000.
    pub above: f64,
    /// How far below the spline it reaches. Default 10,000.
    pub below: f64,
    /// The error in height that asks for another ring. Default 10.
    pub tolerance: f64,
    /// The same where the ground is above the spline. Default 0, which is `tolerance`.
    pub hill_tolerance: f64,
    /// Default 45.
    pub road_slope: f64,
    /// The road also clears the ground at half of this to either side.
    pub road_width: f64,
}
growable!(SplinelayLoftGround, road_width);

impl SplinelayLoftGround {
    pub(super) fn convert(self) -> Result<LoftGround> {
        Ok(LoftGround {
            rays: rays(self.on, self.mask, self.above, self.below)?,
            follow_hills: self.follow_hills != 0,
            follow_hollows: self.follow_hollows != 0,
            tolerance: self.tolerance,
            hill_tolerance: unless_zero(self.hill_tolerance),
            road: self.road != 0,
            road_slope: self.road_slope,
            road_width: self.road_width,
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_loft_ground_init(ground: *mut SplinelayLoftGround, size: usize) {
    let core = LoftGround::default();
    let defaults = SplinelayLoftGround {
        size: 0,
        on: surface_bits(core.rays.on),
        mask: core.rays.on.mask,
        follow_hills: core.follow_hills.into(),
        follow_hollows: core.follow_hollows.into(),
        road: core.road.into(),
        above: core.rays.above,
        below: core.rays.below,
        tolerance: core.tolerance,
        hill_tolerance: core.hill_tolerance.unwrap_or_default(),
        road_slope: core.road_slope,
        road_width: core.road_width,
    };
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, defaults) }
}
