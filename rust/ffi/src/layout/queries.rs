//! What a game asks about the path each frame.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use glam::DVec3;
use splinelay_core::Sample;

use super::SplinelayLayout;
use crate::boundary::*;
use crate::math::{SplinelayTransform, SplinelayVec3};
use crate::status::*;

/// The spline's transform and curvature at one distance.
///
/// These rules hold for all the queries under this heading:
/// - A query runs on the calling thread, and any number may run at once.
/// - It fails on a spline of no length, and on a distance that is not finite.
/// - On an open spline, a distance past an end means that end. On a closed spline, it goes on round the loop.
/// - The arrays of one call must not overlap.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySample {
    /// The position, the frame with the points' roll, and the point scale, local to the spline.
    pub transform: SplinelayTransform,
    /// One over the radius of the sideways bend. It is positive in a turn toward the transform's right, and negative in
    /// a turn to the left.
    pub sideways_curvature: f64,
    /// One over the radius of the bend along the transform's up axis. It is positive in a dip, and negative on a crest.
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

/// Finds a channel by its name, and gives its index in the list that the spline had when this layout was built.
/// It fails if no channel has that name.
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

/// Gives a channel's value at each of `count` distances. Where the value jumps, you get the value after the jump.
/// The values are not converted to the host's units. A channel without keys is zero everywhere.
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

/// Finds a zone by its name, and gives its index in the list that the spline had when this layout was built.
/// It fails if no zone has that name.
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

/// Gives the number of zones that contain a distance. It also writes their indices in rising order, up to `capacity`.
/// A zone contains its start but not its end. The exception is a zone's end at the end of an open spline.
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

/// Finds the nearest place on the spline for each of `count` followers, such as cars. Where the spline crosses itself,
/// a follower stays on its own branch. Positions are local to the spline.
///
/// Pass each follower's last answer in `distances`, or a negative number if it has none yet. The call replaces those
/// with the new answers. If the call fails, it leaves them as they were.
///
/// The search starts at the last answer, and goes both ways along the spline and across the seam. It reaches four times
/// as far as the follower now is from that place. If some other place is nearer than the one found by more than
/// `margin`, the follower gets the nearest place of all. That catches a teleport. So make `margin` larger than a
/// follower ever strays from the spline. 20 m suits a road.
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
