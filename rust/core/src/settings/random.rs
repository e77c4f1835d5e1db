use super::check;
use crate::Result;
use crate::limits::{MAX_ANGLE, MAX_COORDINATE, MAX_SCALE};

/// A value is drawn uniformly from `from` to `to`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub from: f64,
    pub to: f64,
}

impl Interval {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const ONE: Self = Self::new(1.0, 1.0);

    pub const fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }

    /// The largest size of a draw.
    pub(crate) fn reach(self) -> f64 {
        self.from.abs().max(self.to.abs())
    }

    pub(super) fn check(self, field: &str, limit: f64) -> Result<()> {
        check::between(field, self.from, -limit, limit)?;
        check::between(field, self.to, -limit, limit)
    }
}

/// Multiplies the scale, never below zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomScale {
    /// One draw for all three axes.
    pub uniform: Interval,
    /// A draw for each of X, Y and Z.
    pub axes: [Interval; 3],
    /// Curve: both ends of a piece take one draw.
    pub same_ends: bool,
    /// Curve: a piece starts at the scale that the one before it ends with.
    pub match_previous: bool,
}

impl Default for RandomScale {
    fn default() -> Self {
        Self { uniform: Interval::ONE, axes: [Interval::ONE; 3], same_ends: true, match_previous: false }
    }
}

/// Adds to the rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RandomRotation {
    pub roll: Interval,
    pub pitch: Interval,
    pub yaw: Interval,
    /// Line: one flip gives 0° or 180° about the vertical, and both give a multiple of 90°.
    pub flip_x: bool,
    pub flip_y: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Random {
    pub scale: RandomScale,
    /// Adds to the offset's X, Y and Z.
    pub offset: [Interval; 3],
    pub rotation: RandomRotation,
}

impl Random {
    pub(crate) fn check(&self) -> Result<()> {
        self.scale.uniform.check("scale.uniform", MAX_SCALE)?;
        for (interval, field) in self.scale.axes.iter().zip(["scale.x", "scale.y", "scale.z"]) {
            interval.check(field, MAX_SCALE)?;
        }
        for (interval, field) in self.offset.iter().zip(["offset.x", "offset.y", "offset.z"]) {
            interval.check(field, MAX_COORDINATE)?;
        }
        self.rotation.roll.check("rotation.roll", MAX_ANGLE)?;
        self.rotation.pitch.check("rotation.pitch", MAX_ANGLE)?;
        self.rotation.yaw.check("rotation.yaw", MAX_ANGLE)
    }
}
