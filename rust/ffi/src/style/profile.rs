use std::ffi::c_char;
use std::ptr::null;

use glam::DVec2;
use splinelay_core::Result;
use splinelay_core::limits::{MAX_PROFILE_GROUPS, MAX_PROFILE_POINTS};
use splinelay_core::settings::{ProfileGroup, ProfilePoint, Seat};

use super::channel::SplinelayDrive;
use crate::boundary::*;
use crate::world::SplinelayHandle;

/// In the plane of a loft's profile. Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayProfileVec {
    /// To the right of the spline.
    pub side: f64,
    pub up: f64,
}

/// A corner of a profile, or a place that it curves through.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayProfilePoint {
    pub size: u32,
    /// The profile curves through the point, and is shaded smoothly there.
    pub smooth: u32,
    pub position: SplinelayProfileVec,
    /// Read only with has_v. Without, it is the share of the profile's length that lies before the point.
    pub v: f64,
    pub has_v: u32,
    pub drive_count: u32,
    pub drive_stride: u32,
    pub reserved: u32,
    /// They move this point alone, in Y or Z.
    pub drives: *const SplinelayDrive,
    /// The name of one of the loft's groups. Null or empty is the loft itself.
    pub group: *const c_char,
    /// The same for the edge that starts here, but null takes the later in the list of its two ends' groups.
    pub edge_group: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayProfilePoint, reserved_word);

/// What a group's points measure their height from. Where a ray misses, it is the spline.
pub type SplinelaySeat = u32;
pub const SPLINELAY_SEAT_SPLINE: SplinelaySeat = 0;
/// The ground under each point.
pub const SPLINELAY_SEAT_GROUND: SplinelaySeat = 1;
/// The ground under the group's first point.
pub const SPLINELAY_SEAT_FIRST_GROUND: SplinelaySeat = 2;
/// The lowest ground under the group, where that is above the spline.
pub const SPLINELAY_SEAT_LOWEST_GROUND: SplinelaySeat = 3;
/// The highest ground under the group, where that is above the spline.
pub const SPLINELAY_SEAT_HIGHEST_GROUND: SplinelaySeat = 4;
/// The spline's lowest point.
pub const SPLINELAY_SEAT_LOWEST_POINT: SplinelaySeat = 5;
const SEATS: [Seat; 6] =
    [Seat::Spline, Seat::Ground, Seat::FirstGround, Seat::LowestGround, Seat::HighestGround, Seat::LowestPoint];

/// Part of a profile. Its material slot is its place in the list, counted from 1; slot 0 is the loft's own.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayProfileGroup {
    pub size: u32,
    /// Default spline.
    pub seat: SplinelaySeat,
    /// Zero is the loft's.
    pub material: SplinelayHandle,
    /// Required, and unique in the loft.
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayProfileGroup, reserved_word);

impl From<DVec2> for SplinelayProfileVec {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self { side: x, up: y }
    }
}

impl From<SplinelayProfileVec> for DVec2 {
    fn from(SplinelayProfileVec { side, up }: SplinelayProfileVec) -> Self {
        Self::new(side, up)
    }
}

impl SplinelayProfilePoint {
    pub(super) unsafe fn list(first: *const Self, count: u32, stride: u32) -> Result<Vec<ProfilePoint>> {
        // SAFETY: the crate's contract.
        unsafe {
            Array::new("profile", first, count, stride, MAX_PROFILE_POINTS)?.list(|point| {
                Ok(ProfilePoint {
                    position: point.position.into(),
                    smooth: point.smooth != 0,
                    v: (point.has_v != 0).then_some(point.v),
                    group: text(point.group),
                    edge_group: (!point.edge_group.is_null()).then(|| text(point.edge_group)),
                    drives: SplinelayDrive::list(point.drives, point.drive_count, point.drive_stride)?,
                })
            })
        }
    }
}

impl SplinelayProfileGroup {
    pub(super) unsafe fn list(first: *const Self, count: u32, stride: u32) -> Result<Vec<ProfileGroup>> {
        // SAFETY: the crate's contract.
        unsafe {
            Array::new("groups", first, count, stride, MAX_PROFILE_GROUPS)?.list(
                |Self { seat, material, name, .. }| {
                    Ok(ProfileGroup { name: text(name), material, seat: choose("seat", seat, &SEATS)? })
                },
            )
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_profile_point_init(point: *mut SplinelayProfilePoint, size: usize) {
    let defaults = SplinelayProfilePoint {
        size: 0,
        smooth: 0,
        position: SplinelayProfileVec::default(),
        v: 0.0,
        has_v: 0,
        drive_count: 0,
        drive_stride: 0,
        reserved: 0,
        drives: null(),
        group: null(),
        edge_group: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(point, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_profile_group_init(group: *mut SplinelayProfileGroup, size: usize) {
    let seat = value_of(Seat::default(), &SEATS);
    // SAFETY: the crate's contract.
    unsafe { init(group, size, SplinelayProfileGroup { size: 0, seat, material: 0, name: null(), reserved_word: 0 }) }
}
