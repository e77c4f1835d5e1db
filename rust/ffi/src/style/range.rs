use splinelay_core::Result;
use splinelay_core::settings::{Extent, Range, RangeEnd, Station};

use super::{Arena, Mirror};
use crate::boundary::*;
use crate::math::SplinelayVec3;

/// How a place on the spline is given.
pub type SplinelayStationKind = u32;
/// The place is `value` from the spline's start.
pub const SPLINELAY_STATION_KIND_DISTANCE: SplinelayStationKind = 0;
/// The place is `value` percent of the spline's length from its start.
pub const SPLINELAY_STATION_KIND_PERCENT: SplinelayStationKind = 1;
/// The place is `value` back from the spline's end.
pub const SPLINELAY_STATION_KIND_FROM_END: SplinelayStationKind = 2;
/// The place is `value` past the point whose id is `point`. If no point has that id, the range is turned off and gives
/// a warning.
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
    /// Says which of the other fields are read. Default distance.
    pub kind: SplinelayStationKind,
    pub reserved: u32,
    /// The distance, or the percentage.
    pub value: f64,
    /// The id of the point that the distance counts from.
    pub point: u64,
    /// The position to be near, local to the spline and in our axes and centimetres.
    pub position: SplinelayVec3,
}

/// A stretch of the spline, which includes both its ends.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayRange {
    pub size: u32,
    /// Says whether `length` or `to` is read. Default length.
    pub end_kind: SplinelayRangeEnd,
    /// Where the range starts. The default is the spline's start.
    pub begin: SplinelayStation,
    /// The range's length. Zero turns it off. Default 100.
    pub length: f64,
    /// Where the range ends, in place of a length.
    pub to: SplinelayStation,
}
growable!(SplinelayRange, to);

pub(crate) fn read_station(field: &str, station: SplinelayStation) -> Result<Station> {
    let stations = [
        Station::FromStart(Extent::Distance(station.value)),
        Station::FromStart(Extent::Percent(station.value)),
        Station::FromEnd(station.value),
        Station::Point { id: station.point, plus: station.value },
        Station::Near(station.position.into()),
    ];
    choose("kind", station.kind, &stations).map_err(|error| error.within(field))
}

impl From<Station> for SplinelayStation {
    fn from(station: Station) -> Self {
        let of = |kind, value| Self { kind, value, ..Self::default() };
        match station {
            Station::FromStart(Extent::Distance(distance)) => of(SPLINELAY_STATION_KIND_DISTANCE, distance),
            Station::FromStart(Extent::Percent(percent)) => of(SPLINELAY_STATION_KIND_PERCENT, percent),
            Station::FromEnd(distance) => of(SPLINELAY_STATION_KIND_FROM_END, distance),
            Station::Point { id, plus } => Self { point: id, ..of(SPLINELAY_STATION_KIND_POINT, plus) },
            Station::Near(position) => Self { position: position.into(), ..of(SPLINELAY_STATION_KIND_NEAR, 0.0) },
        }
    }
}

impl Mirror for SplinelayRange {
    type Core = Range;

    unsafe fn to_core(self) -> Result<Range> {
        let ends = [
            RangeEnd::Length(Extent::Distance(self.length)),
            RangeEnd::Length(Extent::Percent(self.length)),
            RangeEnd::To(read_station("to", self.to)?),
        ];
        Ok(Range { begin: read_station("begin", self.begin)?, end: choose("end_kind", self.end_kind, &ends)? })
    }

    fn from_core(core: &Range, _: &mut Arena) -> Self {
        let of = |end_kind, length| Self { end_kind, length, begin: core.begin.into(), ..sized() };
        match core.end {
            RangeEnd::Length(Extent::Distance(distance)) => of(SPLINELAY_RANGE_END_LENGTH, distance),
            RangeEnd::Length(Extent::Percent(percent)) => of(SPLINELAY_RANGE_END_PERCENT, percent),
            RangeEnd::To(to) => Self { to: to.into(), ..of(SPLINELAY_RANGE_END_TO, Range::DEFAULT_LENGTH) },
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_range_init(range: *mut SplinelayRange, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(range, size, SplinelayRange { length: Range::DEFAULT_LENGTH, ..SplinelayRange::default() }) }
}
