use splinelay_core::Result;
use splinelay_core::settings::{Point, PointType};

use crate::boundary::*;
use crate::math::SplinelayVec3;

/// The shape of the span that starts at a point.
pub type SplinelayPointType = u32;
/// A Hermite curve. Its automatic tangents are Unreal's.
pub const SPLINELAY_POINT_TYPE_CURVE: SplinelayPointType = 0;
/// A Hermite curve whose automatic tangents never overshoot between unevenly spaced points.
pub const SPLINELAY_POINT_TYPE_SMOOTH: SplinelayPointType = 1;
pub const SPLINELAY_POINT_TYPE_LINEAR: SplinelayPointType = 2;
/// The path jumps to the next point, and layout starts afresh there.
pub const SPLINELAY_POINT_TYPE_CONSTANT: SplinelayPointType = 3;
const POINT_TYPES: [PointType; 4] = [PointType::Curve, PointType::Smooth, PointType::Linear, PointType::Constant];

/// A point of a spline, in the host's axes and units. Coordinates are at most 10,000 km.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPoint {
    pub size: u32,
    /// Default curve.
    pub r#type: SplinelayPointType,
    /// Unique in its spline; save it, so that pieces keep their keys. Default 0, which takes one from the position.
    pub id: u64,
    pub position: SplinelayVec3,
    /// With neither, the tangents are automatic; one given alone serves as both.
    pub has_arrive: u32,
    pub has_leave: u32,
    /// Hermite tangents, both pointing forward: three times a Bezier handle.
    pub arrive: SplinelayVec3,
    pub leave: SplinelayVec3,
    /// Default zero, which is the world's up.
    pub up: SplinelayVec3,
    /// Positive lowers the right side.
    pub roll: f64,
    /// Of the pieces here. Default 1.
    pub scale: SplinelayVec3,
}
growable!(SplinelayPoint, scale);

impl SplinelayPoint {
    #[inline(always)]
    pub(crate) fn convert(self) -> Result<Point> {
        Ok(Point {
            id: self.id,
            kind: choose("type", self.r#type, &POINT_TYPES)?,
            position: self.position.into(),
            arrive: (self.has_arrive != 0).then(|| self.arrive.into()),
            leave: (self.has_leave != 0).then(|| self.leave.into()),
            up: (self.up != SplinelayVec3::default()).then(|| self.up.into()),
            roll: self.roll,
            scale: self.scale.into(),
        })
    }
}

impl From<Point> for SplinelayPoint {
    fn from(core: Point) -> Self {
        Self {
            size: 0,
            r#type: value_of(core.kind, &POINT_TYPES),
            id: core.id,
            position: core.position.into(),
            has_arrive: core.arrive.is_some().into(),
            has_leave: core.leave.is_some().into(),
            arrive: core.arrive.unwrap_or_default().into(),
            leave: core.leave.unwrap_or_default().into(),
            up: core.up.unwrap_or_default().into(),
            roll: core.roll,
            scale: core.scale.into(),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_point_init(point: *mut SplinelayPoint, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(point, size, Point::default().into()) }
}
