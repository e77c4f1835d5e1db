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

/// The immutable result of one rebuild, local to its spline. It shares its unchanged parts with the layout before it.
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

/// The layout's number among those of its spline. The first rebuild that succeeds gives 1, the next 2, and so on.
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

/// Finds the place on the spline that is nearest to a position, and gives its distance along the spline. The position
/// is local to the spline. If several places are equally near, the first wins. It fails on a spline of no length.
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

/// Gives a station's distance along the spline, which may be past one of the spline's ends.
/// It fails on a spline of no length, and if the point that the station names is gone.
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
