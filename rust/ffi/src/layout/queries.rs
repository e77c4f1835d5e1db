//! What a game asks about the path each frame.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use glam::DVec3;
use splinelay_core::Sample;

use super::SplinelayLayout;
use crate::boundary::*;
use crate::math::{SplinelayTransform, SplinelayVec3};
use crate::status::*;

/// The spline at one distance.
///
/// The queries under this heading run on the calling thread, and any number may run at once. Each fails on a spline of
/// no length, and on a distance that is not finite. A distance past an end of an open spline is that end; on a closed
/// spline it goes on round the loop. The arrays of one call must not overlap.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySample {
    /// The position, the frame with the points' roll, and the point scale, local to the spline.
    pub transform: SplinelayTransform,
    /// One over the radius, toward the transform's right: positive in a turn to the right, and negative to the left.
    pub sideways_curvature: f64,
    /// One over the radius, toward the transform's up: positive in a dip, and negative on a crest.
    pub vertical_curvature: f64,
}
growable!(SplinelaySample, vertical_curvature);

impl From<Sample> for SplinelaySample {
    fn from(Sample { transform, sideways_curvature, vertical_curvature }: Sample) -> Self {
        Self { transform: transform.into(), sideways_curvature, vertical_curvature }
    }
}

/// Fills one sample, of `size` bytes, for each of `count` distances, which may come in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_sample(
    layout: *const SplinelayLayout,
    distances: *const f64,
    count: u32,
    samples: *mut SplinelaySample,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract, by which both arrays have `count` items.
    unsafe {
        guard(error, || {
            let layout = SplinelayLayout::core(layout)?;
            let distances = items("distances", distances, count)?;
            if count == 0 {
                return Ok(layout.sample(distances, |_, _| ())?);
            }
            let samples = OutputArray::new("samples", samples, size)?;
            Ok(layout.sample(distances, |index, sample| samples.write(index, sample.into()))?)
        })
    }
}

/// Gives the place of a channel in the list that the spline had for this layout. It fails if none has that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_channel_index(
    layout: *const SplinelayLayout,
    name: *const c_char,
    channel_index: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let index = output("channel_index", channel_index)?;
            index.write(SplinelayLayout::core(layout)?.channel_index(&borrowed_text(name))? as u32);
            Ok(())
        })
    }
}

/// Gives a channel's value at each of `count` distances. At a step that is the value after it. Values are as their keys
/// have them, with no change of units, and a channel without keys is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_channel_values(
    layout: *const SplinelayLayout,
    channel_index: u32,
    distances: *const f64,
    count: u32,
    values: *mut f64,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract, by which both arrays have `count` items.
    unsafe {
        guard(error, || {
            let layout = SplinelayLayout::core(layout)?;
            let distances = items("distances", distances, count)?;
            let values = items_mut("values", values.cast::<MaybeUninit<f64>>(), count)?;
            Ok(layout
                .channel_values(channel_index as usize, distances, |index, value| _ = values[index].write(value))?)
        })
    }
}

/// Gives the place of a zone in the list that the spline had for this layout. It fails if none has that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_zone_index(
    layout: *const SplinelayLayout,
    name: *const c_char,
    zone_index: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let index = output("zone_index", zone_index)?;
            index.write(SplinelayLayout::core(layout)?.zone_index(&borrowed_text(name))? as u32);
            Ok(())
        })
    }
}

/// Gives how many zones hold a distance, and the indices of the first `capacity` of them, in rising order.
/// A zone holds its start but not its end, unless that is the end of an open spline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_zones_at(
    layout: *const SplinelayLayout,
    distance: f64,
    zone_indices: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract, by which the array has `capacity` items.
    unsafe {
        guard(error, || {
            let room = items_mut("zone_indices", zone_indices.cast::<MaybeUninit<u32>>(), capacity)?;
            let count = output("count", count)?.write(0);
            for zone in SplinelayLayout::core(layout)?.zones_at(distance)? {
                if let Some(place) = room.get_mut(*count as usize) {
                    place.write(zone as u32);
                }
                *count += 1;
            }
            Ok(())
        })
    }
}

/// Finds the nearest place for each of `count` followers, such as cars, without jumping to another branch where the
/// spline crosses itself. Positions are local to the spline. Each distance comes in as that follower's last answer, or
/// negative if it has none, and goes out as the new one. A call that fails leaves them as they were.
///
/// A follower is looked for around its last answer: along the spline, both ways and across the seam, for four times as
/// far as it now is from there. If any other place is nearer than that one by more than `margin`, as after a teleport,
/// it gets the nearest of all. So make `margin` more than a follower strays from the spline: 20 m suits a road.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_follow(
    layout: *const SplinelayLayout,
    positions: *const SplinelayVec3,
    count: u32,
    margin: f64,
    distances: *mut f64,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract, by which both arrays have `count` items. A vector is three doubles on either side.
    unsafe {
        guard(error, || {
            let layout = SplinelayLayout::core(layout)?;
            let positions = items("positions", positions.cast::<DVec3>(), count)?;
            Ok(layout.follow(positions, margin, items_mut("distances", distances, count)?)?)
        })
    }
}
