use glam::DVec3;

use super::check;
use crate::Result;
use crate::base::limits::MAX_SPLINE_LENGTH;

/// A length along the spline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Distance(f64),
    /// Of the spline's length.
    Percent(f64),
}

impl Extent {
    pub(crate) fn value(self) -> f64 {
        let (Self::Distance(value) | Self::Percent(value)) = self;
        value
    }

    pub(crate) fn of(self, spline_length: f64) -> f64 {
        match self {
            Self::Distance(distance) => distance,
            Self::Percent(percent) => spline_length * percent / 100.0,
        }
    }
}

/// A place on the spline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Station {
    FromStart(Extent),
    /// This far back from the end.
    FromEnd(f64),
    /// `plus` past the point with this id.
    Point {
        id: u64,
        plus: f64,
    },
    /// The nearest place to a position.
    Near(DVec3),
}

impl Default for Station {
    fn default() -> Self {
        Self::FromStart(Extent::Distance(0.0))
    }
}

impl Station {
    pub(crate) fn check(&self, field: &str) -> Result<()> {
        let distance = match *self {
            Self::FromStart(extent) => extent.value(),
            Self::FromEnd(distance) | Self::Point { plus: distance, .. } => distance,
            Self::Near(position) => return check::position(field, position),
        };
        check::between(field, distance, -MAX_SPLINE_LENGTH, MAX_SPLINE_LENGTH)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeEnd {
    /// Zero turns the range off.
    Length(Extent),
    /// On a closed spline, a station before the beginning makes the range cross the seam.
    To(Station),
}

/// A stretch of the spline. Both ends are inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub begin: Station,
    pub end: RangeEnd,
}

impl Default for Range {
    fn default() -> Self {
        Self::new(0.0, Self::DEFAULT_LENGTH)
    }
}

impl Range {
    pub const DEFAULT_LENGTH: f64 = 100.0;

    pub fn new(begin: f64, length: f64) -> Self {
        Self { begin: Station::FromStart(Extent::Distance(begin)), end: RangeEnd::Length(Extent::Distance(length)) }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.begin.check("begin")?;
        match self.end {
            RangeEnd::Length(length) => check::between("length", length.value(), 0.0, MAX_SPLINE_LENGTH),
            RangeEnd::To(station) => station.check("to"),
        }
    }
}
