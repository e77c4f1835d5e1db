use glam::DVec3;

use super::check;
use crate::base::limits::MAX_COORDINATE;
use crate::{Error, Result, Space};

/// The shape of the span that starts at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointType {
    /// A Hermite curve with Unreal's automatic tangents.
    #[default]
    Curve,
    /// A Hermite curve that never overshoots between unevenly spaced points.
    Smooth,
    Linear,
    /// The path jumps to the next point, and layout starts afresh there.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Unique in its spline. Zero takes one from the position.
    pub id: u64,
    pub kind: PointType,
    pub position: DVec3,
    /// One tangent given alone serves as both.
    pub arrive: Option<DVec3>,
    pub leave: Option<DVec3>,
    /// `None` is the world's up.
    pub up: Option<DVec3>,
    pub roll: f64,
    pub scale: DVec3,
    /// The step `round` gives this corner this radius, in place of its own.
    pub radius: Option<f64>,
    /// It keeps its height under `follow_ground`, and its place under `simplify`.
    pub pinned: bool,
    /// A style has added it to hold the heights or the bank, so nothing restarts here.
    pub is_inserted: bool,
}

impl Default for Point {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}

impl Point {
    pub fn at(position: DVec3) -> Self {
        Self {
            id: 0,
            kind: PointType::Curve,
            position,
            arrive: None,
            leave: None,
            up: None,
            roll: 0.0,
            scale: DVec3::ONE,
            radius: None,
            pinned: false,
            is_inserted: false,
        }
    }

    #[inline]
    pub(crate) fn check(&self, space: &Space) -> Result<()> {
        let limit = space.length_to_host(MAX_COORDINATE);
        check::vector("position", self.position, limit)?;
        self.arrive.map_or(Ok(()), |tangent| check::vector("arrive", tangent, limit))?;
        self.leave.map_or(Ok(()), |tangent| check::vector("leave", tangent, limit))?;
        if let Some(up) = self.up {
            check::position("up", up)?;
            if up.length() < 1e-12 {
                return Err(Error::invalid("up", "expected a direction, found a vector of no length"));
            }
        }
        self.radius.map_or(Ok(()), |radius| check::between("radius", radius, 0.0, limit))?;
        check::angle("roll", self.roll)?;
        check::scale("scale", self.scale)
    }

    /// The same point in our axes and units, with a unit `up`.
    #[inline(always)]
    pub(crate) fn to_native(self, space: &Space) -> Self {
        Self {
            position: space.position_from_host(self.position),
            arrive: self.arrive.map(|tangent| space.position_from_host(tangent)),
            leave: self.leave.map(|tangent| space.position_from_host(tangent)),
            up: self.up.map(|up| space.direction_from_host(up).normalize()),
            scale: space.scale_from_host(self.scale),
            radius: self.radius.map(|radius| space.length_from_host(radius)),
            ..self
        }
    }
}
