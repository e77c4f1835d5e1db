// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Whether a spline forces one mode on all its layers.
pub type SplinelaySplineMode = u32;
/// Each layer has its own mode.
pub const SPLINELAY_SPLINE_MODE_PER_LAYER: SplinelaySplineMode = 0;
/// Every layer is laid as rigid pieces.
pub const SPLINELAY_SPLINE_MODE_LINE: SplinelaySplineMode = 1;
/// Every layer is bent.
pub const SPLINELAY_SPLINE_MODE_CURVE: SplinelaySplineMode = 2;
/// Nothing is made, not even actors. Queries still work.
pub const SPLINELAY_SPLINE_MODE_SPLINE_ONLY: SplinelaySplineMode = 3;

/// Which way is up along a spline.
pub type SplinelayOrientation = u32;
/// The spline never banks by itself. It turns upside down only through a steep stretch, as in a loop.
pub const SPLINELAY_ORIENTATION_UPRIGHT: SplinelayOrientation = 0;
/// The spline twists as little as it can, which suits cables and pipes.
pub const SPLINELAY_ORIENTATION_TRANSPORT: SplinelayOrientation = 1;

/// How roll and scale are blended from one point to the next.
pub type SplinelayBlend = u32;
/// Roll and scale follow Unreal's curves, which overshoot next to a change.
pub const SPLINELAY_BLEND_HERMITE: SplinelayBlend = 0;
/// Roll and scale stay between their values at the points on either side.
pub const SPLINELAY_BLEND_MONOTONE: SplinelayBlend = 1;

/// How lengths along a spline are measured.
pub type SplinelayDistanceMode = u32;
/// Lengths are the true lengths along the curve.
pub const SPLINELAY_DISTANCE_MODE_EXACT: SplinelayDistanceMode = 0;
/// Lengths follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place.
pub const SPLINELAY_DISTANCE_MODE_UNREAL: SplinelayDistanceMode = 1;

/// The settings of a spline as a whole, in the host's axes and units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySplineSettings {
    pub size: u32,
    /// Joins the last point to the first, so that the spline is a loop.
    pub closed: u32,
    /// Lets each layer choose whether its pieces bend, or forces one mode on all layers. Default per layer.
    pub mode: SplinelaySplineMode,
    /// How lengths along the spline are measured. Default exact.
    pub distance: SplinelayDistanceMode,
    /// Which way is up along the spline, before the points' roll. Default upright.
    pub orientation: SplinelayOrientation,
    pub reserved: u32,
    /// Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces. Default 1, 1, 1.
    pub distance_scale: SplinelayVec3,
    /// The seed of the random values in all the spline's layers, lofts and rows.
    pub seed: u64,
    /// Where the spline is in the world. Cells, the ground and other splines need that, but results are still in the
    /// spline's own space.
    pub transform: SplinelayTransform,
    /// The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority.
    pub priority: i32,
    /// This spline can use the splines of a lower order as its ground.
    pub order: i32,
    /// How roll and scale are blended from one point to the next. Default monotone. A struct that lacks the field has
    /// zero.
    pub blend: SplinelayBlend,
    pub reserved2: u32,
}
fn spline_settings_defaults_of_format_1() -> SplinelaySplineSettings {
    SplinelaySplineSettings { blend: 0, ..spline_settings_defaults() }
}
growable!(SplinelaySplineSettings, order, spline_settings_defaults_of_format_1);

impl Mirror for SplinelaySplineSettings {
    type Core = SplineSettings;

    unsafe fn to_core(self) -> Result<SplineSettings> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(SplineSettings {
                closed: self.closed != 0,
                mode: choose("mode", self.mode, SplineMode::ALL)?,
                orientation: choose("orientation", self.orientation, Orientation::ALL)?,
                blend: choose("blend", self.blend, Blend::ALL)?,
                distance: choose("distance", self.distance, DistanceMode::ALL)?,
                distance_scale: self.distance_scale.into(),
                seed: self.seed,
                transform: self.transform.into(),
                priority: self.priority,
                order: self.order,
            })
        }
    }

    fn from_core(core: &SplineSettings, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.closed = core.closed.into();
        made.mode = core.mode as u32;
        made.orientation = core.orientation as u32;
        made.blend = core.blend as u32;
        made.distance = core.distance as u32;
        made.distance_scale = core.distance_scale.into();
        made.seed = core.seed;
        made.transform = core.transform.into();
        made.priority = core.priority;
        made.order = core.order;
        made
    }
}

fn spline_settings_defaults() -> SplinelaySplineSettings {
    let mut made: SplinelaySplineSettings = sized();
    let core = SplineSettings::default();
    made.closed = core.closed.into();
    made.mode = core.mode as u32;
    made.orientation = core.orientation as u32;
    made.blend = core.blend as u32;
    made.distance = core.distance as u32;
    made.distance_scale = core.distance_scale.into();
    made.seed = core.seed;
    made.transform = core.transform.into();
    made.priority = core.priority;
    made.order = core.order;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_settings_init(settings: *mut SplinelaySplineSettings, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(settings, size, spline_settings_defaults()) }
}
