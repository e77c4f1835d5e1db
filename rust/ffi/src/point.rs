use splinelay_core::Result;
use splinelay_core::settings::{Point, PointType};

use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::style::{Arena, Mirror};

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
    /// The shape of the span that starts at this point. Default curve.
    pub r#type: SplinelayPointType,
    /// The point's id, which must be unique in its spline. Save it, so that pieces keep their keys.
    /// Default 0, which makes an id from the point's position.
    pub id: u64,
    /// Where the point is, local to the spline.
    pub position: SplinelayVec3,
    /// Whether `arrive` is given. If only `leave` is given, it serves as both. If neither is, the tangents are
    /// automatic.
    pub has_arrive: u32,
    /// Whether `leave` is given. If only `arrive` is given, it serves as both. If neither is, the tangents are
    /// automatic.
    pub has_leave: u32,
    /// The Hermite tangent of the span that ends here. It points forward, and is three times a Bezier handle.
    pub arrive: SplinelayVec3,
    /// The Hermite tangent of the span that starts here. It points forward, and is three times a Bezier handle.
    pub leave: SplinelayVec3,
    /// The up direction at this point, of any length. Default zero, which is the world's up.
    pub up: SplinelayVec3,
    /// The turn about the spline's direction, in degrees. Positive lowers the right side.
    pub roll: f64,
    /// The scale of the pieces at this point, in the host's axes. Default 1.
    pub scale: SplinelayVec3,
    /// Whether `radius` is given.
    pub has_radius: u32,
    /// Whether the point is pinned. `follow_ground` keeps a pinned point's height, and the step "simplify" keeps its
    /// place.
    pub pinned: u32,
    /// The radius of this corner, in the host's units. The step "round" uses it in place of the step's own radius.
    pub radius: f64,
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
            radius: (self.has_radius != 0).then_some(self.radius),
            pinned: self.pinned != 0,
            is_inserted: false,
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
            has_radius: core.radius.is_some().into(),
            pinned: core.pinned.into(),
            radius: core.radius.unwrap_or_default(),
        }
    }
}

impl Mirror for SplinelayPoint {
    type Core = Point;

    unsafe fn to_core(self) -> Result<Point> {
        self.convert()
    }

    fn from_core(core: &Point, _: &mut Arena) -> Self {
        Self { size: size_of::<Self>() as u32, ..Self::from(*core) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_point_init(point: *mut SplinelayPoint, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(point, size, Point::default().into()) }
}
