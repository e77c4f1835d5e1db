//! An immutable result, and its queries.

pub mod changes;
pub mod groups;
pub mod queries;
pub mod warnings;
pub mod zones;

use std::sync::Arc;

pub(crate) use groups::{PARTS, RESPONSES, SplinelayPart, SplinelayResponse};
use splinelay_core::memory::Gather;
use splinelay_core::{Layout, Result};

use crate::boundary::*;
use crate::math::{SplinelayTransform, SplinelayVec3};
use crate::status::*;
use crate::style::{SplinelayStation, read_station};

const MAX_LAYOUTS: usize = 1 << 24;

/// The immutable result of one rebuild, local to its spline. It shares what did not change with the one before.
pub struct SplinelayLayout(());

impl SplinelayLayout {
    pub(crate) fn hand_out(layout: Arc<Layout>) -> *mut Self {
        Arc::into_raw(layout).cast_mut().cast()
    }

    pub(crate) unsafe fn share(layout: *const Self) -> Option<Arc<Layout>> {
        // SAFETY: `hand_out` made it.
        unsafe { share(layout.cast()) }
    }

    pub(crate) unsafe fn list(first: *const *const Self, count: u32) -> Result<Vec<Arc<Layout>>> {
        // SAFETY: the crate's contract.
        unsafe {
            let given = Array::new("layouts", first, count, size_of::<usize>() as u32, MAX_LAYOUTS)?.values()?;
            let share = |(i, layout)| Self::share(layout).ok_or_else(|| missing(&format!("layouts[{i}]")));
            given.into_iter().enumerate().map(share).try_gather()
        }
    }

    pub(crate) unsafe fn core<'a>(layout: *const Self) -> Result<&'a Layout> {
        // SAFETY: `hand_out` made it.
        unsafe { object("layout", layout.cast()) }
    }

    unsafe fn value<T: Default>(layout: *const Self, read: impl FnOnce(&Layout) -> T) -> T {
        // SAFETY: `hand_out` made it.
        guard_value(|| unsafe { layout.cast::<Layout>().as_ref() }.map(read))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_free(layout: *mut SplinelayLayout) {
    // SAFETY: the crate's contract.
    unsafe { release(layout.cast::<Layout>()) }
}

/// How many rebuilds of the spline had succeeded, this one included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_revision(layout: *const SplinelayLayout) -> u64 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, Layout::revision) }
}

/// The spline's length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_length(layout: *const SplinelayLayout) -> f64 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, Layout::length) }
}

/// Gives the spline's position, frame and point scale at a distance, which is clamped to its ends.
/// It fails on a spline of no length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_transform_at(
    layout: *const SplinelayLayout,
    distance: f64,
    transform: *mut SplinelayTransform,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            output("transform", transform)?.write(SplinelayLayout::core(layout)?.transform_at(distance)?.into());
            Ok(())
        })
    }
}

/// Gives the distance along the spline of the place nearest to a position, which is local to the spline.
/// Of places that are equally near, it gives the first. It fails on a spline of no length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_nearest_distance(
    layout: *const SplinelayLayout,
    position: *const SplinelayVec3,
    distance: *mut f64,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let position = *object("position", position)?;
            output("distance", distance)?.write(SplinelayLayout::core(layout)?.nearest_distance(position.into())?);
            Ok(())
        })
    }
}

/// Gives the distance along the spline of a station, which may be past an end.
/// It fails on a spline of no length, and if the station's point is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_station_distance(
    layout: *const SplinelayLayout,
    station: *const SplinelayStation,
    distance: *mut f64,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let station = read_station("station", *object("station", station)?)?;
            output("distance", distance)?.write(SplinelayLayout::core(layout)?.station_distance(station)?);
            Ok(())
        })
    }
}
