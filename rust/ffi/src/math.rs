//! Small types that never change.

use glam::{DQuat, DVec3};
use splinelay_core::{Bounds, Transform};

/// In some settings, such as `hill_tolerance`, `snap_limit` and `slope_above`, zero means that the setting is not
/// given. Use this constant to set one of those to an actual zero. A preset gives it where its text has 0.
pub const SPLINELAY_REAL_ZERO: f64 = 1e-30;

/// A position, a direction or a scale. Frozen.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct SplinelayVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// Two lengths as seen from above. Frozen.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct SplinelayVec2 {
    /// The length along a row, or along a texture's U.
    pub x: f64,
    /// The length across that.
    pub y: f64,
}

/// A unit quaternion. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayQuat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// Scales, then rotates, then moves. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayTransform {
    /// The translation, which is applied last.
    pub position: SplinelayVec3,
    /// The rotation, which is applied after the scale.
    pub rotation: SplinelayQuat,
    /// The factor along each axis, which is applied first.
    pub scale: SplinelayVec3,
}

/// A box that is aligned with the axes. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayBounds {
    /// The corner with the least coordinate on each axis.
    pub min: SplinelayVec3,
    /// The corner with the greatest coordinate on each axis.
    pub max: SplinelayVec3,
}

impl From<DVec3> for SplinelayVec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<SplinelayVec3> for DVec3 {
    fn from(SplinelayVec3 { x, y, z }: SplinelayVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Transform> for SplinelayTransform {
    fn from(transform: Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        let rotation = SplinelayQuat { x, y, z, w };
        Self { position: transform.position.into(), rotation, scale: transform.scale.into() }
    }
}

impl From<SplinelayTransform> for Transform {
    fn from(transform: SplinelayTransform) -> Self {
        let SplinelayQuat { x, y, z, w } = transform.rotation;
        let rotation = DQuat::from_xyzw(x, y, z, w);
        Self { position: transform.position.into(), rotation, scale: transform.scale.into() }
    }
}

impl From<Bounds> for SplinelayBounds {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

impl From<SplinelayBounds> for Bounds {
    fn from(bounds: SplinelayBounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
