//! A part of a span that is smooth and short enough for one set of polynomials.

use std::f64::consts::TAU;

use glam::DVec3;

use super::Ticks;
use super::cubic::{Cubic, nearest_whole};
use super::shape::Shape;
use super::warp::Warp;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leaf {
    /// From the span's start.
    pub end: Ticks,
    /// The span's parameter is `middle` + `half` · v.
    pub middle: f64,
    pub half: f64,
    pub warp: Warp,
    /// The direction, at a zero derivative.
    pub direction: Option<DVec3>,
    /// Where the frame is transported: a fixed stand-in for the points' up, far from the direction.
    pub reference: Option<DVec3>,
    /// In turns, by v: the roll that takes the reference's frame to a rotation-minimising one.
    pub untwist: Cubic<f64>,
    /// In turns, by u: the roll that joins the frame to those of the leaves around it.
    pub join: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub x: DVec3,
    pub y: DVec3,
    pub z: DVec3,
}

impl Frame {
    pub(crate) fn new(x: DVec3, up: DVec3) -> Self {
        let y = up.cross(x).try_normalize().unwrap_or_else(|| x.any_orthonormal_vector());
        Self { x, y, z: x.cross(y) }
    }

    /// Positive lowers the right side.
    #[must_use]
    pub(crate) fn rolled(self, turns: f64) -> Self {
        let (sin, cos) = match turns - nearest_whole(turns) {
            0.0 => return self,
            0.5 | -0.5 => (0.0, -1.0),
            fraction => libm::sincos(fraction * TAU),
        };
        Self { x: self.x, y: self.y * cos - self.z * sin, z: self.z * cos + self.y * sin }
    }

    /// From the frame's own axes to the spline's.
    pub(crate) fn to_local(self, vector: DVec3) -> DVec3 {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// Only the heading, about `up`. On a vertical stretch that comes from Y.
    #[must_use]
    pub(crate) fn levelled(self, up: DVec3) -> Self {
        let ahead = self.x.reject_from_normalized(up);
        let x = if ahead.length_squared() < 1e-6 { self.y.cross(up) } else { ahead };
        let x = x.try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
        Self { x, y: up.cross(x), z: up }
    }

    /// The roll, within half a turn, that takes this frame's Y to `y`.
    pub(crate) fn roll_to(&self, y: DVec3) -> f64 {
        libm::atan2(-y.dot(self.z), y.dot(self.y)) / TAU
    }
}

/// The path at one place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: DVec3,
    /// Before the point roll.
    pub frame: Frame,
    /// The vector that the frame's Z is nearest to.
    pub up: DVec3,
    /// In turns.
    pub roll: f64,
    pub scale: DVec3,
}

impl Pose {
    /// The frame with the point roll, or with the world's up as `level`, its heading alone.
    pub(crate) fn banked(&self, level: Option<DVec3>) -> Frame {
        let frame = self.frame.rolled(self.roll);
        level.map_or(frame, |up| frame.levelled(up))
    }
}

impl Leaf {
    pub(crate) fn parameter(&self, u: f64) -> f64 {
        self.middle + self.half * self.unit_parameter(u)
    }

    /// Exact at the ends, so that neighbours agree.
    fn unit_parameter(&self, u: f64) -> f64 {
        if u.abs() >= 1.0 { u.signum() } else { self.warp.at(u) }
    }

    /// The frame without `join`.
    pub(super) fn own_frame(&self, shape: &Shape, v: f64) -> Frame {
        let up = self.reference.unwrap_or_else(|| shape.up.at(self.middle + self.half * v));
        Frame::new(self.forward(shape, v), up).rolled(self.untwist.at(v))
    }

    pub(super) fn forward(&self, shape: &Shape, v: f64) -> DVec3 {
        self.direction.unwrap_or_else(|| shape.position.slope_at(self.middle + self.half * v).normalize_or(DVec3::X))
    }

    pub(crate) fn pose(&self, shape: &Shape, u: f64) -> Pose {
        let v = self.unit_parameter(u);
        let t = self.middle + self.half * v;
        let frame = self.own_frame(shape, v).rolled(self.join[0] + self.join[1] * u);
        let up = if self.reference.is_some() { frame.z } else { shape.up.at(t) * (1.0 - 4.0 * self.join[0]) };
        let scale = shape.scale.at(t).max(shape.scale_floor) + 0.0;
        Pose { position: shape.position.at(t), frame, up, roll: shape.roll.at(t), scale }
    }
}
