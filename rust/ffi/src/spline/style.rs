//! The setters of a spline's settings and style.

use std::ffi::c_char;

use splinelay_core::limits::{MAX_LAYERS, MAX_NAMED, MAX_OPTIONAL_ZONES, MAX_OVERRIDES};
use splinelay_core::shape::MAX_STEPS;
use splinelay_core::{Result, Spline};

use super::SplinelaySpline;
use crate::boundary::*;
use crate::shape::steps::SplinelayShapeStep;
use crate::status::*;
use crate::style::*;

/// The body of an export that replaces a list.
unsafe fn set_list<T>(
    spline: *mut SplinelaySpline,
    read: impl FnOnce() -> Result<Vec<T>>,
    set: fn(&mut Spline, Vec<T>) -> Result<()>,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let items = read()?;
            object("spline", spline)?.change(|core| set(core, items))
        })
    }
}

/// Replaces the settings. Like the other setters, this takes effect at the next rebuild.
/// Giving the same values again adds no work to that rebuild.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_settings(
    spline: *mut SplinelaySpline,
    settings: *const SplinelaySplineSettings,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            object("spline", spline)?.change(|core| read("settings", settings, |new| core.set_settings(new.to_core()?)))
        })
    }
}

/// Replaces all the layers: at most 4,096.
/// Each layer is matched to an earlier one by its id. A layer that has not changed is not laid out again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_layers(
    spline: *mut SplinelaySpline,
    layers: *const SplinelayLayer,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { set_list(spline, || read_structs("layers", layers, count, stride, MAX_LAYERS), Spline::set_layers, error) }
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
    unsafe { set_list(spline, || read_structs("lofts", lofts, count, stride, MAX_LAYERS), Spline::set_lofts, error) }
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
        set_list(spline, || read_structs("actors", rows, count, stride, MAX_LAYERS), Spline::set_actor_rows, error)
    }
}

/// Replaces all the fills: at most 4,096. Their holes are the level's splines that splinelay_spline_set_name has named.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_fills(
    spline: *mut SplinelaySpline,
    fills: *const SplinelayFill,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { set_list(spline, || read_structs("fills", fills, count, stride, MAX_LAYERS), Spline::set_fills, error) }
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
    unsafe { set_list(spline, || read_structs("zones", zones, count, stride, MAX_NAMED), Spline::set_zones, error) }
}

/// Replaces the spline's optional zones: at most 1,048,576 names. A setting that names a zone that the spline lacks
/// gives the warning "unknown_zone", unless the name is among these. Pass the names that a shared style uses, as
/// splinelay_spline_set_preset does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_optional_zones(
    spline: *mut SplinelaySpline,
    names: *const *const c_char,
    count: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let read = || read_packed_texts("names", names, count, MAX_OPTIONAL_ZONES);
        set_list(spline, read, Spline::set_optional_zones, error)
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
        set_list(spline, || read_structs("channels", channels, count, stride, MAX_NAMED), Spline::set_channels, error)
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
        set_list(
            spline,
            || read_structs("overrides", overrides, count, stride, MAX_OVERRIDES),
            Spline::set_overrides,
            error,
        )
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
            let clearing = read_or_default("clear", clearing, |clearing| clearing.to_core())?;
            object("spline", spline)?.change(|core| core.set_clearing(clearing))
        })
    }
}

/// Replaces how the spline follows the ground, shapes the level's terrain and meets other roads. Null is none of those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_land(
    spline: *mut SplinelaySpline,
    land: *const SplinelayLand,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let land = read_or_default("land", land, |land| land.to_core())?;
            object("spline", spline)?.change(|core| core.set_land(land))
        })
    }
}

/// Replaces the shape steps that each rebuild runs on the spline's points: at most 64. They must be modifiers, and they
/// run before the spline follows the ground. The points that you gave stay as they are, so a designer can go on
/// dragging the corners of a rounded road.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_steps(
    spline: *mut SplinelaySpline,
    steps: *const SplinelayShapeStep,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { set_list(spline, || read_structs("steps", steps, count, stride, MAX_STEPS), Spline::set_steps, error) }
}
