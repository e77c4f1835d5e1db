//! What holds for a spline as a whole.

use splinelay_core::Result;
use splinelay_core::settings::{DistanceMode, Orientation, SplineMode, SplineSettings};

use super::SplinelaySpline;
use crate::boundary::*;
use crate::math::{SplinelayTransform, SplinelayVec3};
use crate::status::*;

pub type SplinelaySplineMode = u32;
pub const SPLINELAY_SPLINE_MODE_PER_LAYER: SplinelaySplineMode = 0;
/// Forces every layer.
pub const SPLINELAY_SPLINE_MODE_LINE: SplinelaySplineMode = 1;
/// Forces every layer.
pub const SPLINELAY_SPLINE_MODE_CURVE: SplinelaySplineMode = 2;
/// Nothing is made, not even actors.
pub const SPLINELAY_SPLINE_MODE_SPLINE_ONLY: SplinelaySplineMode = 3;
pub(crate) const MODES: [SplineMode; 4] =
    [SplineMode::PerLayer, SplineMode::Line, SplineMode::Curve, SplineMode::SplineOnly];

pub type SplinelayDistanceMode = u32;
/// True arc length.
pub const SPLINELAY_DISTANCE_MODE_EXACT: SplinelayDistanceMode = 0;
/// Unreal's table of ten steps a span, so that pieces line up with what Blueprints place.
pub const SPLINELAY_DISTANCE_MODE_UNREAL: SplinelayDistanceMode = 1;
const DISTANCES: [DistanceMode; 2] = [DistanceMode::Exact, DistanceMode::Unreal];

pub type SplinelayOrientation = u32;
/// Never banks by itself, and turns over only through a steep stretch.
pub const SPLINELAY_ORIENTATION_UPRIGHT: SplinelayOrientation = 0;
/// Rotation-minimising, for cables and pipes.
pub const SPLINELAY_ORIENTATION_TRANSPORT: SplinelayOrientation = 1;
const ORIENTATIONS: [Orientation; 2] = [Orientation::Upright, Orientation::Transport];

/// What holds for a spline as a whole, in the host's axes and units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySplineSettings {
    pub size: u32,
    /// Adds a span from the last point to the first.
    pub closed: u32,
    /// Default per layer.
    pub mode: SplinelaySplineMode,
    /// Default exact.
    pub distance: SplinelayDistanceMode,
    /// Default upright.
    pub orientation: SplinelayOrientation,
    pub reserved: u32,
    /// Lengths are measured as if the spline were scaled by this; pieces stay local. Default 1.
    pub distance_scale: SplinelayVec3,
    pub seed: u64,
    /// Where the spline is in the world, for cells and its level. Results stay local to it. Default identity.
    pub transform: SplinelayTransform,
    /// Its corridor opens gaps in the level's splines of a lower priority.
    pub priority: i32,
    /// It can land on the level's splines of a lower order.
    pub order: i32,
}
growable!(SplinelaySplineSettings, order);

impl SplinelaySplineSettings {
    fn convert(self) -> Result<SplineSettings> {
        Ok(SplineSettings {
            closed: self.closed != 0,
            mode: choose("mode", self.mode, &MODES)?,
            distance: choose("distance", self.distance, &DISTANCES)?,
            distance_scale: self.distance_scale.into(),
            orientation: choose("orientation", self.orientation, &ORIENTATIONS)?,
            seed: self.seed,
            transform: self.transform.into(),
            priority: self.priority,
            order: self.order,
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_settings_init(settings: *mut SplinelaySplineSettings, size: usize) {
    let core = SplineSettings::default();
    let defaults = SplinelaySplineSettings {
        size: 0,
        closed: core.closed.into(),
        mode: value_of(core.mode, &MODES),
        distance: value_of(core.distance, &DISTANCES),
        orientation: value_of(core.orientation, &ORIENTATIONS),
        reserved: 0,
        distance_scale: core.distance_scale.into(),
        seed: core.seed,
        transform: core.transform.into(),
        priority: core.priority,
        order: core.order,
    };
    // SAFETY: the crate's contract.
    unsafe { init(settings, size, defaults) }
}

/// Replaces the settings.
/// Like the other setters, it takes effect at the next rebuild, and giving the same again costs no work there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_settings(
    spline: *mut SplinelaySpline,
    settings: *const SplinelaySplineSettings,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            object("spline", spline)?.change(|core| read("settings", settings, |new| core.set_settings(new.convert()?)))
        })
    }
}
