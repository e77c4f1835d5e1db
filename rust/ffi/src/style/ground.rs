use splinelay_core::settings::{Ground, Probe, Rays, Surfaces, Tilt};
use splinelay_core::{Error, Result};

use crate::boundary::*;

/// What a ray may hit: any of these bits. The highest hit counts.
pub type SplinelayGroundOn = u32;
/// The host answers for this one and the next.
pub const SPLINELAY_GROUND_ON_TERRAIN: SplinelayGroundOn = 1;
pub const SPLINELAY_GROUND_ON_PROPS: SplinelayGroundOn = 2;
/// This spline's lofts and earlier layers. Their meshes need triangles.
pub const SPLINELAY_GROUND_ON_LAYERS: SplinelayGroundOn = 4;
/// The level's splines of a lower order. Their meshes need triangles.
pub const SPLINELAY_GROUND_ON_SPLINES: SplinelayGroundOn = 8;

pub type SplinelayTilt = u32;
/// Upright, heading along the spline.
pub const SPLINELAY_TILT_NONE: SplinelayTilt = 0;
/// Pitched with the ground, and not rolled.
pub const SPLINELAY_TILT_SLOPE: SplinelayTilt = 1;
/// Up is the ground's normal.
pub const SPLINELAY_TILT_NORMAL: SplinelayTilt = 2;
/// The same, with the world's heading.
pub const SPLINELAY_TILT_FREE: SplinelayTilt = 3;
const TILTS: [Tilt; 4] = [Tilt::None, Tilt::Slope, Tilt::Normal, Tilt::Free];

/// Where a rigid piece feels for the ground.
pub type SplinelayProbe = u32;
pub const SPLINELAY_PROBE_CENTER: SplinelayProbe = 0;
/// An upright piece takes the lower, and a leaning one lies on both.
pub const SPLINELAY_PROBE_ENDS: SplinelayProbe = 1;
const PROBES: [Probe; 2] = [Probe::Center, Probe::Ends];

/// Stands pieces on the ground; the offset in Z is then their height above it. On a miss a piece stays on the spline.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayGround {
    pub size: u32,
    /// Default terrain.
    pub on: SplinelayGroundOn,
    /// Passed to the host's trace, as its collision layers say. Default 0.
    pub mask: u32,
    /// Default none.
    pub tilt: SplinelayTilt,
    /// Default center.
    pub probe: SplinelayProbe,
    /// Curve: pieces are sheared to follow the ground, and their verticals stay vertical.
    pub drape: u32,
    /// How far above the piece a ray starts. Default 1,000.
    pub above: f64,
    /// How far below the piece it reaches. Default 10,000.
    pub below: f64,
    /// The longest distance between the rays under a draped piece. Default 100.
    pub drape_step: f64,
}
growable!(SplinelayGround, drape_step);

pub(crate) fn surface_bits(on: Surfaces) -> SplinelayGroundOn {
    [on.terrain, on.props, on.layers, on.splines].into_iter().rev().fold(0, |bits, bit| bits << 1 | u32::from(bit))
}

pub(super) fn rays(on: SplinelayGroundOn, mask: u32, above: f64, below: f64) -> Result<Rays> {
    if on >= 2 * SPLINELAY_GROUND_ON_SPLINES {
        return Err(Error::invalid("on", format!("expected bits that add up to at most 15, found {on}")));
    }
    let [terrain, props, layers, splines] = [
        SPLINELAY_GROUND_ON_TERRAIN,
        SPLINELAY_GROUND_ON_PROPS,
        SPLINELAY_GROUND_ON_LAYERS,
        SPLINELAY_GROUND_ON_SPLINES,
    ]
    .map(|bit| on & bit != 0);
    Ok(Rays { on: Surfaces { terrain, props, mask, layers, splines }, above, below })
}

impl SplinelayGround {
    pub(super) unsafe fn read(ground: *const Self) -> Result<Option<Ground>> {
        let convert = |ground: Self| {
            Ok(Ground {
                rays: rays(ground.on, ground.mask, ground.above, ground.below)?,
                tilt: choose("tilt", ground.tilt, &TILTS)?,
                probe: choose("probe", ground.probe, &PROBES)?,
                drape: ground.drape != 0,
                drape_step: ground.drape_step,
            })
        };
        // SAFETY: the crate's contract.
        unsafe { read_optional("ground", ground, convert) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_ground_init(ground: *mut SplinelayGround, size: usize) {
    let core = Ground::default();
    let defaults = SplinelayGround {
        size: 0,
        on: surface_bits(core.rays.on),
        mask: core.rays.on.mask,
        tilt: value_of(core.tilt, &TILTS),
        probe: value_of(core.probe, &PROBES),
        drape: core.drape.into(),
        above: core.rays.above,
        below: core.rays.below,
        drape_step: core.drape_step,
    };
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, defaults) }
}
