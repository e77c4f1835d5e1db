use splinelay_core::Result;
use splinelay_core::limits::MAX_RANGES;
use splinelay_core::settings::{Extent, Range, RangeEnd, Station};

use crate::boundary::*;
use crate::math::SplinelayVec3;

pub type SplinelayStationKind = u32;
/// `value` from the start.
pub const SPLINELAY_STATION_KIND_DISTANCE: SplinelayStationKind = 0;
/// `value` percent of the length from the start.
pub const SPLINELAY_STATION_KIND_PERCENT: SplinelayStationKind = 1;
/// `value` back from the end.
pub const SPLINELAY_STATION_KIND_FROM_END: SplinelayStationKind = 2;
/// `value` past the point whose id is `point`. If there is none, the range is off and gives a warning.
pub const SPLINELAY_STATION_KIND_POINT: SplinelayStationKind = 3;
/// The nearest place to `position`.
pub const SPLINELAY_STATION_KIND_NEAR: SplinelayStationKind = 4;

/// How the end of a range is given.
pub type SplinelayRangeEnd = u32;
/// `length` is a distance.
pub const SPLINELAY_RANGE_END_LENGTH: SplinelayRangeEnd = 0;
/// `length` is a percentage of the spline's.
pub const SPLINELAY_RANGE_END_PERCENT: SplinelayRangeEnd = 1;
/// The range ends at `to`. On a closed spline it may cross the seam.
pub const SPLINELAY_RANGE_END_TO: SplinelayRangeEnd = 2;

/// A place on the spline. Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayStation {
    pub kind: SplinelayStationKind,
    pub reserved: u32,
    pub value: f64,
    pub point: u64,
    /// Local to the spline, in our axes and centimetres.
    pub position: SplinelayVec3,
}

/// A part of the spline. Both ends are inside.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayRange {
    pub size: u32,
    /// Says whether `length` or `to` is read. Default length.
    pub end_kind: SplinelayRangeEnd,
    /// Default: the start.
    pub begin: SplinelayStation,
    /// Zero turns the range off. Default 100.
    pub length: f64,
    pub to: SplinelayStation,
}
growable!(SplinelayRange, to);

impl SplinelayStation {
    pub(crate) fn convert(self, field: &str) -> Result<Station> {
        let stations = [
            Station::FromStart(Extent::Distance(self.value)),
            Station::FromStart(Extent::Percent(self.value)),
            Station::FromEnd(self.value),
            Station::Point { id: self.point, plus: self.value },
            Station::Near(self.position.into()),
        ];
        choose("kind", self.kind, &stations).map_err(|error| error.within(field))
    }
}

impl SplinelayRange {
    fn convert(self) -> Result<Range> {
        let ends = [
            RangeEnd::Length(Extent::Distance(self.length)),
            RangeEnd::Length(Extent::Percent(self.length)),
            RangeEnd::To(self.to.convert("to")?),
        ];
        Ok(Range { begin: self.begin.convert("begin")?, end: choose("end_kind", self.end_kind, &ends)? })
    }

    pub(super) unsafe fn list(field: &str, first: *const Self, count: u32, stride: u32) -> Result<Vec<Range>> {
        // SAFETY: the crate's contract.
        unsafe { Array::new(field, first, count, stride, MAX_RANGES) }?.list(Self::convert)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_range_init(range: *mut SplinelayRange, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(range, size, SplinelayRange { length: Range::DEFAULT_LENGTH, ..SplinelayRange::default() }) }
}
