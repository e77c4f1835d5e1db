//! A part of a span that is smooth and short enough for one set of polynomials.

use glam::DVec3;

use super::cubic::Cubic;
use super::shape::SpanShape;
use super::warp::Warp;
use super::{Frame, Ticks};

/// Across a leaf, both u and v go from -1 to 1: u evenly by distance, and v evenly by the span's parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leaf {
    /// Where it ends, from the span's start.
    pub end: Ticks,
    /// What one centimetre of distance adds to u.
    pub rate: f64,
    /// The span's parameter is `middle` + `half` · v.
    pub middle: f64,
    pub half: f64,
    pub warp: Warp,
}

/// What a leaf needs for its frames where the points' up and the path's derivative do not give them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Steering {
    /// The direction, at a zero derivative.
    pub direction: Option<DVec3>,
    /// Where the frame is transported: a fixed stand-in for the points' up, far from the direction.
    pub reference: Option<DVec3>,
    /// In turns, by v: the roll that takes the reference's frame to a rotation-minimising one.
    pub untwist: Cubic<f64>,
    /// In turns, by u: the roll that joins the frame to those of the leaves around it.
    pub join: [f64; 2],
}

impl Steering {
    pub(crate) const NONE: Self = Self { direction: None, reference: None, untwist: Cubic([0.0; 4]), join: [0.0; 2] };
}

impl Leaf {
    /// Gives the span's parameter at u.
    pub(crate) fn parameter(&self, u: f64) -> f64 {
        self.middle + self.half * self.warp.at(u)
    }

    /// Gives the frame at v, without the steering's `join`.
    pub(super) fn own_frame(&self, shape: &SpanShape, steering: &Steering, v: f64) -> Frame {
        let up = steering.reference.unwrap_or_else(|| shape.up.at(self.middle + self.half * v));
        Frame::new(self.forward(shape, steering, v), up).rolled(steering.untwist.at(v))
    }

    pub(super) fn forward(&self, shape: &SpanShape, steering: &Steering, v: f64) -> DVec3 {
        let velocity = || shape.position.slope_at(self.middle + self.half * v);
        steering.direction.unwrap_or_else(|| velocity().normalize_or(DVec3::X))
    }
}
