use std::ffi::c_void;
use std::sync::Arc;

use parking_lot::Mutex;
use splinelay_core::limits::{MAX_LAYERS, MAX_NAMED, MAX_OVERRIDES, MAX_POINTS};
use splinelay_core::settings::{DistanceMode, Orientation, SplineMode, SplineSettings};
use splinelay_core::{Error, Layout, Result, Spline};

use crate::boundary::{Array, Failure, Growable, Outcome};
use crate::boundary::{
    choose, guard, guard_value, init, null, object, output, read, read_or_default, release, share, value_of,
};
use crate::layout::SplinelayLayout;
use crate::level::SplinelayLevel;
use crate::math::{SplinelayTransform, SplinelayVec3};
use crate::point::SplinelayPoint;
use crate::status::*;
use crate::style::channel::SplinelayChannel;
use crate::style::clearing::SplinelayClearing;
use crate::style::loft::SplinelayLoft;
use crate::style::overrides::SplinelayOverride;
use crate::style::zone::SplinelayZone;
use crate::style::{SplinelayActorRow, SplinelayLayer};
use crate::world::SplinelayWorld;

pub type SplinelayMode = u32;
pub const SPLINELAY_MODE_PER_LAYER: SplinelayMode = 0;
/// Forces every layer.
pub const SPLINELAY_MODE_LINE: SplinelayMode = 1;
/// Forces every layer.
pub const SPLINELAY_MODE_CURVE: SplinelayMode = 2;
/// Nothing is made, not even actors.
pub const SPLINELAY_MODE_SPLINE_ONLY: SplinelayMode = 3;
const MODES: [SplineMode; 4] = [SplineMode::PerLayer, SplineMode::Line, SplineMode::Curve, SplineMode::SplineOnly];

pub type SplinelayDistance = u32;
/// True arc length.
pub const SPLINELAY_DISTANCE_EXACT: SplinelayDistance = 0;
/// Unreal's table of ten steps a span, so that pieces line up with what Blueprints place.
pub const SPLINELAY_DISTANCE_UNREAL: SplinelayDistance = 1;
const DISTANCES: [DistanceMode; 2] = [DistanceMode::Exact, DistanceMode::Unreal];

pub type SplinelayOrientation = u32;
/// Never banks by itself, and turns over only through a steep stretch.
pub const SPLINELAY_ORIENTATION_UPRIGHT: SplinelayOrientation = 0;
/// Rotation-minimising, for cables and pipes.
pub const SPLINELAY_ORIENTATION_TRANSPORT: SplinelayOrientation = 1;
const ORIENTATIONS: [Orientation; 2] = [Orientation::Upright, Orientation::Transport];

/// In the host's axes and units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySplineSettings {
    pub size: u32,
    /// Adds a span from the last point to the first.
    pub closed: u32,
    /// Default per layer.
    pub mode: SplinelayMode,
    /// Default exact.
    pub distance: SplinelayDistance,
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

/// Lets the host end long work early. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayCancel {
    /// Asked before each job, on that job's thread. Non-zero ends the call with SPLINELAY_STATUS_CANCELLED.
    pub is_cancelled: Option<unsafe extern "C" fn(user: *mut c_void) -> u32>,
    pub user: *mut c_void,
}

// SAFETY: numbers.
unsafe impl Growable for SplinelaySplineSettings {}

/// Points and settings, and what a rebuild needs to do only the work that changed.
pub struct SplinelaySpline {
    world: Arc<SplinelayWorld>,
    /// Taken out for each changing call, so that callbacks run with no lock held.
    core: Mutex<Option<Box<Spline>>>,
    /// Apart from `core`, so that it can be read during a rebuild.
    latest: Mutex<Arc<Layout>>,
}

impl SplinelaySpline {
    pub(crate) fn change(&self, body: impl FnOnce(&mut Spline) -> Result<()>) -> Outcome {
        /// Puts the spline back, after a panic too.
        struct Loan<'a>(&'a SplinelaySpline, Option<Box<Spline>>);
        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                *self.0.core.lock() = self.1.take();
            }
        }

        let Some(core) = self.core.lock().take() else {
            let error = Error::invalid("spline", "another call is changing it");
            return Err(Failure { status: SPLINELAY_STATUS_BUSY, error });
        };
        let mut loan = Loan(self, None);
        Ok(body(loan.1.insert(core))?)
    }
}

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

/// Makes a spline with default settings and no points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_create(
    world: *const SplinelayWorld,
    spline: *mut *mut SplinelaySpline,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let spline = output("spline", spline)?;
            let world = share(world).ok_or_else(|| null("world"))?;
            let core = Box::new(Spline::new(&world.core));
            let latest = Mutex::new(core.layout().clone());
            let made = SplinelaySpline { world, core: Mutex::new(Some(core)), latest };
            spline.write(Arc::into_raw(Arc::new(made)).cast_mut());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_free(spline: *mut SplinelaySpline) {
    // SAFETY: the crate's contract.
    unsafe { release(spline) }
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

/// Replaces all the points: at most 1,000,000.
/// Only the spans that differ are refitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_points(
    spline: *mut SplinelaySpline,
    points: *const SplinelayPoint,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let points = Array::new("points", points, count, stride, MAX_POINTS)?.structs(SplinelayPoint::convert)?;
            object("spline", spline)?.change(|core| core.edit_points(0..core.point_count(), points))
        })
    }
}

/// Replaces `remove_count` points, from index `first`, with `count` others.
/// Unlike splinelay_spline_set_points, it does not look at the untouched points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_edit_points(
    spline: *mut SplinelaySpline,
    first: u32,
    remove_count: u32,
    points: *const SplinelayPoint,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    let removed = first as usize..(first as usize).saturating_add(remove_count as usize);
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let points = Array::new("points", points, count, stride, MAX_POINTS)?.structs(SplinelayPoint::convert)?;
            object("spline", spline)?.change(|core| core.edit_points(removed, points))
        })
    }
}

/// Replaces all the layers: at most 4,096.
/// Layers are matched to the last ones by id, and those that are the same are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_layers(
    spline: *mut SplinelaySpline,
    layers: *const SplinelayLayer,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let layers = Array::new("layers", layers, count, stride, MAX_LAYERS)?.list(|layer| layer.convert())?;
            object("spline", spline)?.change(|core| core.set_layers(layers))
        })
    }
}

/// Replaces all the lofts: at most 4,096. They are built before the layers, which can land on them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_lofts(
    spline: *mut SplinelaySpline,
    lofts: *const SplinelayLoft,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let lofts = Array::new("lofts", lofts, count, stride, MAX_LAYERS)?.list(|loft| loft.convert())?;
            object("spline", spline)?.change(|core| core.set_lofts(lofts))
        })
    }
}

/// Replaces all the actor rows: at most 4,096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_actor_rows(
    spline: *mut SplinelaySpline,
    rows: *const SplinelayActorRow,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let rows = Array::new("actors", rows, count, stride, MAX_LAYERS)?.list(|row| row.convert())?;
            object("spline", spline)?.change(|core| core.set_actor_rows(rows))
        })
    }
}

/// Replaces all the zones: at most 1,024.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_zones(
    spline: *mut SplinelaySpline,
    zones: *const SplinelayZone,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let zones = Array::new("zones", zones, count, stride, MAX_NAMED)?.list(|item| item.convert())?;
            object("spline", spline)?.change(|core| core.set_zones(zones))
        })
    }
}

/// Replaces all the channels: at most 1,024.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_channels(
    spline: *mut SplinelaySpline,
    channels: *const SplinelayChannel,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let channels = Array::new("channels", channels, count, stride, MAX_NAMED)?.list(|item| item.convert())?;
            object("spline", spline)?.change(|core| core.set_channels(channels))
        })
    }
}

/// Replaces all the overrides: at most 100,000. Only the sections whose overrides differ are placed again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_overrides(
    spline: *mut SplinelaySpline,
    overrides: *const SplinelayOverride,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let overrides =
                Array::new("overrides", overrides, count, stride, MAX_OVERRIDES)?.list(|item| item.convert())?;
            object("spline", spline)?.change(|core| core.set_overrides(overrides))
        })
    }
}

/// Replaces the corridor that the spline clears. Null is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_clearing(
    spline: *mut SplinelaySpline,
    clearing: *const SplinelayClearing,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let clearing = read_or_default("clear", clearing, |clearing| clearing.convert())?;
            object("spline", spline)?.change(|core| core.set_clearing(clearing))
        })
    }
}

/// Puts the spline in a level of the same axes and units, or with null in none. Freeing it takes it out too.
/// The others see it as of its last rebuild in that level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_level(
    spline: *mut SplinelaySpline,
    level: *mut SplinelayLevel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { guard(error, || object("spline", spline)?.change(|core| core.set_level(SplinelayLevel::share(level)))) }
}

/// Whether the ground, or another spline that it depends on, changed since its last rebuild. Zero during a rebuild.
/// Rebuild a level's stale splines until there is none: the result is the same whatever order you take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_is_stale(spline: *const SplinelaySpline) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { spline.as_ref() }?.core.lock().as_ref()?.is_stale().into()))
}

/// Lays out what changed since the last rebuild, and hands out the new layout.
/// `cancel` may be null. So may `layout`, if you will ask for it with splinelay_spline_layout.
/// Free each layout before the next rebuild but one, and steady rebuilds allocate nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_rebuild(
    spline: *mut SplinelaySpline,
    cancel: *const SplinelayCancel,
    layout: *mut *mut SplinelayLayout,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let spline = object("spline", spline)?;
            spline.change(|core| {
                let built = core.rebuild(&spline.world.threads.executor(cancel.as_ref()))?;
                if let Ok(layout) = output("layout", layout) {
                    layout.write(SplinelayLayout::hand_out(built.clone()));
                }
                let _older = std::mem::replace(&mut *spline.latest.lock(), built);
                Ok(())
            })
        })
    }
}

/// Hands out the layout of the last rebuild that succeeded; before the first, an empty one.
/// It may be called from any thread, during a rebuild too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_layout(
    spline: *const SplinelaySpline,
    layout: *mut *mut SplinelayLayout,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (spline, layout) = (object("spline", spline)?, output("layout", layout)?);
            layout.write(SplinelayLayout::hand_out(spline.latest.lock().clone()));
            Ok(())
        })
    }
}
