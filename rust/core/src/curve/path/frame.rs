//! The axes of the path at a place: X is forward, Y right and Z up.

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::DVec3;

use crate::base::simd::{Real, Vector, Wide, WideColumn};

/// As many frames as `T` has lanes.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Frames<T> {
    pub x: Vector<T>,
    pub y: Vector<T>,
    pub z: Vector<T>,
}

/// Normalizes `vector`. Where it has no length, it takes any direction at right angles to `unit`.
#[inline(always)]
fn normalized_or_across<R: Real>(vector: Vector<R>, unit: Vector<R>) -> Vector<R> {
    if R::any(!vector.square().over(f64::MIN_POSITIVE)) {
        return vector.normalized_or(Vector::gather(unit.x, |i| unit.lane(i).any_orthonormal_vector()));
    }
    vector.normalized()
}

impl<R: Real> Frames<R> {
    /// Makes the frames along `direction` whose Z is nearest to `up`. Both may have any length.
    #[inline(always)]
    pub(crate) fn along(direction: Vector<R>, up: Vector<R>) -> Self {
        let direction =
            Vector::select(direction.square().over(f64::MIN_POSITIVE), direction, Vector::all(up.x, DVec3::X));
        let x = direction.normalized();
        let y = normalized_or_across(up.cross(direction), x);
        Self { x, y, z: x.cross(y) }
    }

    /// Gives the same as [`Self::along`] with +Z for up, in fewer steps. `direction` must not be vertical.
    #[inline(always)]
    pub(crate) fn upright(direction: Vector<R>) -> Self {
        let flat_square = direction.x * direction.x + direction.y * direction.y;
        let x = direction * (flat_square + direction.z * direction.z).inverse_root();
        let to_flat = flat_square.inverse_root();
        let y = Vector { x: -direction.y * to_flat, y: direction.x * to_flat, z: to_flat.splat(0.0) };
        Self { x, y, z: Vector { x: -(x.z * y.y), y: x.z * y.x, z: x.x * y.y - x.y * y.x } }
    }

    /// Gives how fast [`Self::upright`] turns about its own axes, in radians for each centimetre, on a curve with this
    /// derivative and half of this second derivative. Its roots and divisions are those of the frame itself.
    #[inline(always)]
    pub(crate) fn upright_turn(velocity: Vector<R>, half_bend: Vector<R>) -> Vector<R> {
        let (frame, flat_square) = (Self::upright(velocity), velocity.x * velocity.x + velocity.y * velocity.y);
        let to_unit = (flat_square + velocity.z * velocity.z).inverse_root();
        let factor = to_unit * to_unit * 2.0;
        let yaw = (half_bend.x * frame.y.x + half_bend.y * frame.y.y) * factor;
        // To stay upright, a frame that turns on a slope must roll as well.
        let roll = yaw * (velocity.z * flat_square.inverse_root());
        Vector { x: roll, y: -half_bend.dot(frame.z) * factor, z: yaw }
    }

    /// Rolls the frames about X. A positive roll lowers the right side.
    #[inline(always)]
    #[must_use]
    pub(crate) fn rolled(self, turns: R) -> Self {
        if !R::any(turns.abs().over(0.0)) {
            return self;
        }
        let (sin, cos) = turns.sin_cos_of_turns();
        Self { x: self.x, y: self.y * cos - self.z * sin, z: self.z * cos + self.y * sin }
    }

    /// Gives the heading of frames that are upright about +Z.
    #[inline(always)]
    pub(crate) fn upright_heading(self) -> Vector<R> {
        Vector { x: self.y.y, y: -self.y.x, z: self.y.z.splat(0.0) }
    }

    /// Keeps only the heading about `up`. On a vertical stretch, the heading comes from Y.
    #[inline(always)]
    #[must_use]
    pub(crate) fn levelled(self, up: DVec3) -> Self {
        let (zero, is_usual) = (self.x.x.splat(0.0), up == DVec3::Z);
        let (is_upright, up) = (!self.y.z.abs().over(0.0) & self.z.z.over(0.0), Vector::all(zero, up));
        if is_usual && !R::any(!is_upright) {
            return Self { x: self.upright_heading(), y: self.y, z: up };
        }
        let mut ahead = self.x.across(up);
        let is_vertical = ahead.square().under(1e-6);
        if R::any(is_vertical) {
            ahead = Vector::select(is_vertical, self.y.cross(up), ahead);
        }
        let mut x = normalized_or_across(ahead, up);
        if is_usual {
            // A lane's bits must not depend on the other lanes.
            x = Vector::select(is_upright, self.upright_heading(), x);
        }
        Self { x, y: up.cross(x), z: up }
    }

    /// Takes a vector from the frames' own axes to the spline's.
    #[inline(always)]
    pub(crate) fn to_local(self, vector: Vector<R>) -> Vector<R> {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// Takes a vector from the spline's axes to the frames' own.
    #[inline(always)]
    pub(crate) fn to_own(self, vector: Vector<R>) -> Vector<R> {
        Vector { x: vector.dot(self.x), y: vector.dot(self.y), z: vector.dot(self.z) }
    }

    #[inline(always)]
    pub(crate) fn select(mask: R::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            x: Vector::select(mask, if_true.x, if_false.x),
            y: Vector::select(mask, if_true.y, if_false.y),
            z: Vector::select(mask, if_true.z, if_false.z),
        }
    }

    /// Puts `frame` in every lane. `like` only says which instruction set to use.
    #[inline(always)]
    pub(crate) fn all(like: R, frame: Frame) -> Self {
        Self { x: Vector::all(like, frame.x), y: Vector::all(like, frame.y), z: Vector::all(like, frame.z) }
    }

    #[inline(always)]
    pub(crate) fn lane(self, lane: usize) -> Frame {
        Frame { x: self.x.lane(lane), y: self.y.lane(lane), z: self.z.lane(lane) }
    }
}

impl Frames<WideColumn> {
    #[inline(always)]
    pub(crate) fn read<S: Simd>(&self, simd: S, at: usize) -> Frames<Wide<S>> {
        Frames { x: self.x.read(simd, at), y: self.y.read(simd, at), z: self.z.read(simd, at) }
    }

    #[inline(always)]
    pub(crate) fn write<S: Simd>(&mut self, at: usize, frames: Frames<Wide<S>>) {
        self.x.write(at, frames.x);
        self.y.write(at, frames.y);
        self.z.write(at, frames.z);
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Frame {
        Frame { x: self.x.get(lane), y: self.y.get(lane), z: self.z.get(lane) }
    }
}

/// One frame. Its methods are those of [`Frames`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub x: DVec3,
    pub y: DVec3,
    pub z: DVec3,
}

impl Frame {
    pub(crate) fn new(direction: DVec3, up: DVec3) -> Self {
        Frames::along(Vector::all(0.0, direction), Vector::all(0.0, up)).lane(0)
    }

    #[inline]
    #[must_use]
    pub(crate) fn rolled(self, turns: f64) -> Self {
        Frames::all(0.0, self).rolled(turns).lane(0)
    }

    #[must_use]
    pub(crate) fn levelled(self, up: DVec3) -> Self {
        Frames::all(0.0, self).levelled(up).lane(0)
    }

    /// Gives the roll, within half a turn, that takes this frame's Y to `y`.
    pub(crate) fn roll_to(&self, y: DVec3) -> f64 {
        libm::atan2(-y.dot(self.z) + 0.0, y.dot(self.y) + 0.0) / TAU
    }
}
