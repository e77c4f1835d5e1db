//! The host's axes, units and winding, and the way between them and ours.
//!
//! Ours are Unreal's: X forward, Y right, Z up, left-handed, in centimetres. A triangle's front is the side that
//! `(b - a) × (c - a)` points to, which looks clockwise.

use glam::{BVec3, DQuat, DVec3};

use crate::base::check;
use crate::base::simd::Real;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    #[default]
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

impl Axis {
    pub(crate) fn index(self) -> usize {
        [0, 1, 2, 0, 1, 2][self as usize]
    }

    pub(crate) fn sign(self) -> f64 {
        [1.0, 1.0, 1.0, -1.0, -1.0, -1.0][self as usize]
    }
}

/// The order of a triangle's corners, seen from its front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Winding {
    #[default]
    Clockwise,
    CounterClockwise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub forward: Axis,
    pub right: Axis,
    pub up: Axis,
    pub centimetres_per_unit: f64,
    pub winding: Winding,
}

impl Default for Space {
    fn default() -> Self {
        Self::NATIVE
    }
}

impl Space {
    pub const NATIVE: Self =
        Self { forward: Axis::X, right: Axis::Y, up: Axis::Z, centimetres_per_unit: 1.0, winding: Winding::Clockwise };

    pub const GLTF: Self = Self {
        forward: Axis::X,
        right: Axis::Z,
        up: Axis::Y,
        centimetres_per_unit: 100.0,
        winding: Winding::CounterClockwise,
    };

    pub(crate) fn check(&self) -> Result<()> {
        if self.right.index() == self.forward.index() {
            return Err(Error::invalid("right", "must be another axis than forward"));
        }
        if [self.forward.index(), self.right.index()].contains(&self.up.index()) {
            return Err(Error::invalid("up", "must be another axis than forward and right"));
        }
        check::between("centimetres_per_unit", self.centimetres_per_unit, 1e-3, 1e6)
    }

    /// The host's axes for our X, Y and Z.
    pub(crate) fn axes(&self) -> [Axis; 3] {
        [self.forward, self.right, self.up]
    }

    /// For each of our axes: which of the host's it is, and with which sign.
    pub(crate) fn wide_axes(&self) -> [(usize, f64); 3] {
        self.axes().map(|axis| (axis.index(), axis.sign()))
    }

    /// -1 if the host's axes are a mirror image of ours, else 1.
    pub(crate) fn handedness(&self) -> f64 {
        let is_cyclic = self.right.index() == [1, 2, 0][self.forward.index()];
        self.forward.sign() * self.right.sign() * self.up.sign() * if is_cyclic { 1.0 } else { -1.0 }
    }

    /// Most hosts share our axes, and so are spared the reordering.
    #[inline(always)]
    fn has_our_axes(&self) -> bool {
        self.axes() == Self::NATIVE.axes()
    }

    pub(crate) fn reverses_triangles(&self) -> bool {
        self.winding == Winding::CounterClockwise
    }

    /// The largest power of two, in the host's units, that is at most `length` centimetres.
    pub(crate) fn power_of_two_within(&self, length: f64) -> f64 {
        const EXPONENT: u64 = 0x7ff << 52;
        f64::from_bits(self.length_to_host(length).to_bits() & EXPONENT)
    }

    /// An origin near `position`, in the host's units. It lies on a power-of-two grid, so small edits leave it alone
    /// and the difference between two origins is exact in `f32`.
    pub(crate) fn origin_near(&self, position: DVec3) -> DVec3 {
        let grid = self.power_of_two_within(1024.0);
        (self.position_to_host(position) / grid).map(Real::nearest_whole) * grid + 0.0
    }

    /// For each of the host's axes: which of ours it is, and with which sign.
    #[inline(always)]
    pub(crate) fn host_axes(&self) -> [(usize, f32); 3] {
        if self.has_our_axes() {
            return [(0, 1.0), (1, 1.0), (2, 1.0)];
        }
        let mut host = [(0, 1.0); 3];
        for (ours, axis) in self.axes().into_iter().enumerate() {
            host[axis.index()] = (ours, axis.sign() as f32);
        }
        host
    }

    #[inline]
    pub fn direction_from_host(&self, v: DVec3) -> DVec3 {
        if self.has_our_axes() { v } else { self.scale_from_host(v) * self.signs() }
    }

    #[inline]
    pub fn direction_to_host(&self, v: DVec3) -> DVec3 {
        if self.has_our_axes() { v } else { self.scale_to_host(v * self.signs()) }
    }

    #[inline(always)]
    fn signs(&self) -> DVec3 {
        DVec3::new(self.forward.sign(), self.right.sign(), self.up.sign())
    }

    #[inline]
    pub fn position_from_host(&self, v: DVec3) -> DVec3 {
        self.direction_from_host(v) * self.centimetres_per_unit
    }

    #[inline]
    pub fn position_to_host(&self, v: DVec3) -> DVec3 {
        self.direction_to_host(v) / self.centimetres_per_unit
    }

    #[inline]
    pub fn length_from_host(&self, length: f64) -> f64 {
        length * self.centimetres_per_unit
    }

    #[inline]
    pub fn length_to_host(&self, length: f64) -> f64 {
        length / self.centimetres_per_unit
    }

    #[inline]
    pub fn scale_from_host(&self, scale: DVec3) -> DVec3 {
        let host = scale.to_array();
        DVec3::new(host[self.forward.index()], host[self.right.index()], host[self.up.index()])
    }

    #[inline]
    pub fn scale_to_host(&self, scale: DVec3) -> DVec3 {
        let mut host = [0.0; 3];
        host[self.forward.index()] = scale.x;
        host[self.right.index()] = scale.y;
        host[self.up.index()] = scale.z;
        host.into()
    }

    #[inline]
    pub fn rotation_from_host(&self, q: DQuat) -> DQuat {
        DQuat::from_vec4((self.direction_from_host(q.xyz()) * self.handedness()).extend(q.w))
    }

    #[inline]
    pub fn rotation_to_host(&self, q: DQuat) -> DQuat {
        DQuat::from_vec4((self.direction_to_host(q.xyz()) * self.handedness()).extend(q.w))
    }

    #[inline]
    pub fn transform_from_host(&self, transform: &Transform) -> Transform {
        Transform {
            position: self.position_from_host(transform.position),
            rotation: self.rotation_from_host(transform.rotation),
            scale: self.scale_from_host(transform.scale),
        }
    }

    #[inline(always)]
    pub fn transform_to_host(&self, transform: &Transform) -> Transform {
        if self.has_our_axes() {
            return Transform { position: transform.position / self.centimetres_per_unit, ..*transform };
        }
        Transform {
            position: self.position_to_host(transform.position),
            rotation: self.rotation_to_host(transform.rotation),
            scale: self.scale_to_host(transform.scale),
        }
    }

    #[inline]
    pub fn bounds_from_host(&self, bounds: &Bounds) -> Bounds {
        Bounds::around([bounds.min, bounds.max].map(|corner| self.position_from_host(corner)))
    }

    #[inline]
    pub fn bounds_to_host(&self, bounds: &Bounds) -> Bounds {
        Bounds::around([bounds.min, bounds.max].map(|corner| self.position_to_host(corner)))
    }
}

/// Scales, then rotates, then moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }
}

impl Transform {
    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.rotation * (self.scale * point) + self.position
    }

    /// The world's up, as a unit vector local to what is transformed.
    pub(crate) fn local_up(&self) -> DVec3 {
        self.vector_to_local(DVec3::Z).normalize_or(DVec3::Z) + 0.0
    }

    /// Not finite if the scale is zero on an axis.
    pub(crate) fn vector_to_local(&self, vector: DVec3) -> DVec3 {
        self.rotation.inverse() * vector / self.scale
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
    pub(crate) const EVERYWHERE: Self = Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    pub(crate) fn holding(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, |all, one| all.union(&one))
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Gives the box as it is seen from above, at a height of zero.
    #[must_use]
    pub fn flat(&self) -> Self {
        Self { min: self.min.with_z(0.0), max: self.max.with_z(0.0) }
    }

    /// Gives the box with all that is above and below it.
    #[must_use]
    pub fn column(&self) -> Self {
        Self { min: self.min.with_z(f64::NEG_INFINITY), max: self.max.with_z(f64::INFINITY) }
    }

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let mut bounds = Self::EMPTY;
        for point in points {
            // Unlike `min` and `max`, a comparison compiles to one instruction.
            bounds.min = DVec3::select(bounds.min.cmplt(point), bounds.min, point);
            bounds.max = DVec3::select(bounds.max.cmpgt(point), bounds.max, point);
        }
        bounds.settled()
    }

    /// Turns -0 into 0, so that the order in which points came leaves no trace.
    #[inline(always)]
    #[must_use]
    fn settled(self) -> Self {
        Self { min: self.min + 0.0, max: self.max + 0.0 }
    }

    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }.settled()
    }

    #[must_use]
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[must_use]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[must_use]
    pub(crate) fn transformed(&self, transform: &Transform) -> Self {
        Self::around(self.corners().map(|corner| transform.apply(corner)))
    }

    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn center(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// The distance from the origin to the farthest corner.
    pub(crate) fn reach(&self) -> f64 {
        self.min.abs().max(self.max.abs()).length()
    }
}
