use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::limits::MAX_NAMED;
use splinelay_core::settings::{Turn, Zone, ZoneFilter, ZoneRule};

use super::range::SplinelayRange;
use crate::boundary::*;

pub type SplinelayTurn = u32;
pub const SPLINELAY_TURN_EITHER: SplinelayTurn = 0;
pub const SPLINELAY_TURN_LEFT: SplinelayTurn = 1;
pub const SPLINELAY_TURN_RIGHT: SplinelayTurn = 2;
const TURNS: [Turn; 3] = [Turn::Either, Turn::Left, Turn::Right];

/// Named parts of a spline: its ranges, and wherever all that is set of turn, radius and slopes holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayZone {
    pub size: u32,
    /// Default either. A side without a radius matches bends tighter than 10 km.
    pub turn: SplinelayTurn,
    /// Of the path as seen from above; a corner has a radius of zero. Default 0, which is not set.
    pub radius_below: f64,
    /// Uphill or downhill, up to 90. Default 0, which is not set.
    pub slope_above: f64,
    pub slope_below: f64,
    /// Added at both ends of each part.
    pub grow: f64,
    pub range_count: u32,
    pub range_stride: u32,
    /// On a closed spline any of them may cross the seam.
    pub ranges: *const SplinelayRange,
    /// Required, and unique in the spline.
    pub name: *const c_char,
}
growable!(SplinelayZone, name);

/// Where something applies, by the names of zones. A zone that the spline lacks is empty.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayZoneFilter {
    pub size: u32,
    pub only_count: u32,
    pub except_count: u32,
    pub reserved: u32,
    /// None is the whole spline.
    pub only: *const *const c_char,
    pub except: *const *const c_char,
}
growable!(SplinelayZoneFilter, except);

impl SplinelayZone {
    pub(crate) unsafe fn convert(self) -> Result<Zone> {
        let rule = ZoneRule {
            turn: choose("turn", self.turn, &TURNS)?,
            radius_below: unless_zero(self.radius_below),
            slope_above: unless_zero(self.slope_above),
            slope_below: unless_zero(self.slope_below),
        };
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Zone {
                name: text(self.name),
                ranges: SplinelayRange::list("ranges", self.ranges, self.range_count, self.range_stride)?,
                rule: (rule != ZoneRule::default()).then_some(rule),
                grow: self.grow,
            })
        }
    }
}

impl SplinelayZoneFilter {
    /// Null is everywhere.
    pub(crate) unsafe fn read(filter: *const Self) -> Result<ZoneFilter> {
        // SAFETY: the crate's contract.
        unsafe {
            let names = |field, first: *const *const c_char, count| -> Result<_> {
                let pointers = Array::new(field, first, count, size_of::<usize>() as u32, MAX_NAMED)?.values()?;
                Ok(pointers.into_iter().map(|name| text(name)).collect())
            };
            read_or_default("zones", filter, |filter| {
                let only = names("only", filter.only, filter.only_count)?;
                Ok(ZoneFilter { only, except: names("except", filter.except, filter.except_count)? })
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_zone_init(zone: *mut SplinelayZone, size: usize) {
    let defaults = SplinelayZone {
        size: 0,
        turn: SPLINELAY_TURN_EITHER,
        radius_below: 0.0,
        slope_above: 0.0,
        slope_below: 0.0,
        grow: 0.0,
        range_count: 0,
        range_stride: 0,
        ranges: null(),
        name: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(zone, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_zone_filter_init(filter: *mut SplinelayZoneFilter, size: usize) {
    let defaults =
        SplinelayZoneFilter { size: 0, only_count: 0, except_count: 0, reserved: 0, only: null(), except: null() };
    // SAFETY: the crate's contract.
    unsafe { init(filter, size, defaults) }
}
