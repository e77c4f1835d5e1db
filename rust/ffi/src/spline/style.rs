//! The setters of a spline's style.

use splinelay_core::limits::{MAX_LAYERS, MAX_NAMED, MAX_OVERRIDES};
use splinelay_core::{Result, Spline};

use super::SplinelaySpline;
use crate::boundary::*;
use crate::status::*;
use crate::style::channel::SplinelayChannel;
use crate::style::clearing::SplinelayClearing;
use crate::style::loft::SplinelayLoft;
use crate::style::overrides::SplinelayOverride;
use crate::style::zone::SplinelayZone;
use crate::style::{SplinelayActorRow, SplinelayLayer};

/// The body of an export that replaces a list.
unsafe fn set_list<T: Growable, U>(
    spline: *mut SplinelaySpline,
    items: Result<Array<T>>,
    convert: impl Fn(T) -> Result<U>,
    set: fn(&mut Spline, Vec<U>) -> Result<()>,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let items = items?.list(convert)?;
            object("spline", spline)?.change(|core| set(core, items))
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
        set_list(
            spline,
            Array::new("layers", layers, count, stride, MAX_LAYERS),
            |item| item.convert(),
            Spline::set_layers,
            error,
        )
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
        set_list(
            spline,
            Array::new("lofts", lofts, count, stride, MAX_LAYERS),
            |item| item.convert(),
            Spline::set_lofts,
            error,
        )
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
        set_list(
            spline,
            Array::new("actors", rows, count, stride, MAX_LAYERS),
            |item| item.convert(),
            Spline::set_actor_rows,
            error,
        )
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
        set_list(
            spline,
            Array::new("zones", zones, count, stride, MAX_NAMED),
            |item| item.convert(),
            Spline::set_zones,
            error,
        )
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
        set_list(
            spline,
            Array::new("channels", channels, count, stride, MAX_NAMED),
            |item| item.convert(),
            Spline::set_channels,
            error,
        )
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
            Array::new("overrides", overrides, count, stride, MAX_OVERRIDES),
            |item| item.convert(),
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
            let clearing = read_or_default("clear", clearing, |clearing| clearing.convert())?;
            object("spline", spline)?.change(|core| core.set_clearing(clearing))
        })
    }
}
