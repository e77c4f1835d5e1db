use std::ops::Mul;

use fearless_simd::prelude::*;

use super::{Column, F, V3, inverse_root, nearest_whole};

/// The sine and cosine of half an angle that is given in turns, up to a common sign.
///
/// Least-squares polynomials, within 2e-7. A library's would cost more than the rest of an instance.
#[inline(always)]
fn half_angle<S: Simd>(turns: F<S>) -> (F<S>, F<S>) {
    #[allow(clippy::approx_constant, reason = "a fitted term that happens to be near π")]
    const SINE: [f32; 5] = [3.141_592_5, -5.167_707, 2.550_031_2, -0.598_044_1, 0.077_218_17];
    const COSINE: [f32; 4] = [-4.934_795_4, 4.058_447_4, -1.332_067_7, 0.220_029_31];
    let t = turns - nearest_whole(turns);
    let (square, fourth) = (t * t, (t * t) * (t * t));
    let sine = ((fourth * SINE[4] + (square * SINE[3] + SINE[2])) * fourth + (square * SINE[1] + SINE[0])) * t;
    let cosine = ((square * COSINE[3] + COSINE[2]) * fourth + (square * COSINE[1] + COSINE[0])) * square + 1.0;
    (sine, cosine)
}

/// Eight rotations.
#[derive(Clone, Copy)]
pub(crate) struct Quat<S: Simd> {
    pub x: F<S>,
    pub y: F<S>,
    pub z: F<S>,
    pub w: F<S>,
}

impl<S: Simd> Quat<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, q: glam::Quat) -> Self {
        Self { x: F::splat(simd, q.x), y: F::splat(simd, q.y), z: F::splat(simd, q.z), w: F::splat(simd, q.w) }
    }

    #[inline(always)]
    pub(crate) fn load<const N: usize>(simd: S, [x, y, z, w]: &[Column<N>; 4], at: usize) -> Self {
        Self { x: x.load(simd, at), y: y.load(simd, at), z: z.load(simd, at), w: w.load(simd, at) }
    }

    #[inline(always)]
    pub(crate) fn store<const N: usize>(self, [x, y, z, w]: &mut [Column<N>; 4], at: usize) {
        x.store(at, self.x);
        y.store(at, self.y);
        z.store(at, self.z);
        w.store(at, self.w);
    }

    /// The sine and cosine of half the heading of (`x`, `y`), times a common factor. `length` is that vector's.
    #[inline(always)]
    fn half_heading(x: F<S>, y: F<S>, length: F<S>) -> (F<S>, F<S>) {
        let (is_ahead, larger) = (x.simd_ge(0.0), length + x.abs());
        (is_ahead.select(y, larger), is_ahead.select(larger, y))
    }

    /// The turn about Z that takes X toward (`x`, `y`).
    #[inline(always)]
    pub(crate) fn heading(x: F<S>, y: F<S>) -> Self {
        let (sine, cosine) = Self::half_heading(x, y, (x * x + y * y).sqrt());
        let (zero, to_unit) = (F::splat(x.simd, 0.0), inverse_root(sine * sine + cosine * cosine));
        Self { x: zero, y: zero, z: sine * to_unit, w: cosine * to_unit }
    }

    /// The frame along `direction` whose up is +Z: a yaw and then a pitch, with no matrix between. Not of unit length.
    #[inline(always)]
    pub(crate) fn level(direction: V3<S>) -> Self {
        let V3 { x, y, z } = direction;
        let flat_square = x * x + y * y;
        let (flat, length) = (flat_square.sqrt(), (flat_square + z * z).sqrt());
        let ((sine, cosine), forward) = (Self::half_heading(x, y, flat), length + flat);
        Self { x: sine * z, y: -(cosine * z), z: sine * forward, w: cosine * forward }
    }

    #[inline(always)]
    pub(crate) fn unit(self) -> Self {
        let Self { x, y, z, w } = self;
        let to_unit = inverse_root((x * x + y * y) + (z * z + w * w));
        Self { x: x * to_unit, y: y * to_unit, z: z * to_unit, w: w * to_unit }
    }

    /// The frame along `direction` whose Z is nearest to `up`. Not of unit length.
    /// It starts from the largest part (Shepperd, 1978).
    #[inline(always)]
    pub(crate) fn along(direction: V3<S>, up: V3<S>) -> Self {
        let (x, y) = (direction.unit(), up.cross(direction).unit());
        let z = x.cross(y);
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let (sum, difference, upper, lower) = (x.x + y.y, x.x - y.y, z.z + 1.0, -z.z + 1.0);
        let from_x = Self { x: lower + difference, y: xy, z: xz, w: wx };
        let from_y = Self { x: xy, y: lower - difference, z: yz, w: wy };
        let from_z = Self { x: xz, y: yz, z: upper - sum, w: wz };
        let from_w = Self { x: wx, y: wy, z: wz, w: upper + sum };
        let (overturned, upright) = (from_x.if_negative(-difference, from_y), from_z.if_negative(sum, from_w));
        overturned.if_negative(z.z, upright)
    }

    #[inline(always)]
    pub(crate) fn if_negative(self, test: F<S>, other: Self) -> Self {
        let mask = test.simd_lt(0.0);
        Self {
            x: mask.select(self.x, other.x),
            y: mask.select(self.y, other.y),
            z: mask.select(self.z, other.z),
            w: mask.select(self.w, other.w),
        }
    }

    #[inline(always)]
    pub(crate) fn yawed(self, turns: F<S>) -> Self {
        let (Self { x, y, z, w }, (s, c)) = (self, half_angle(turns));
        Self { x: x * c + y * s, y: y * c - x * s, z: z * c + w * s, w: w * c - z * s }
    }

    #[inline(always)]
    pub(crate) fn pitched(self, turns: F<S>) -> Self {
        let (Self { x, y, z, w }, (s, c)) = (self, half_angle(turns));
        Self { x: x * c + z * s, y: y * c - w * s, z: z * c - x * s, w: w * c + y * s }
    }

    #[inline(always)]
    pub(crate) fn rolled(self, turns: F<S>) -> Self {
        let (Self { x, y, z, w }, (s, c)) = (self, half_angle(turns));
        Self { x: x * c - w * s, y: y * c - z * s, z: z * c + y * s, w: w * c + x * s }
    }

    /// Where the rotation takes X, Y and Z.
    #[inline(always)]
    pub(crate) fn axes(self) -> [V3<S>; 3] {
        let Self { x, y, z, w } = self;
        let (x2, y2, z2, one) = (x + x, y + y, z + z, F::splat(x.simd, 1.0));
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        [
            V3 { x: one - (yy + zz), y: xy + wz, z: xz - wy },
            V3 { x: xy - wz, y: one - (xx + zz), z: yz + wx },
            V3 { x: xz + wy, y: yz - wx, z: one - (xx + yy) },
        ]
    }

    #[inline(always)]
    pub(crate) fn rotate(self, v: V3<S>) -> V3<S> {
        let axis = V3 { x: self.x, y: self.y, z: self.z };
        let twice = axis.cross(v + v);
        v + (twice * self.w + axis.cross(twice))
    }
}

impl<S: Simd> Mul for Quat<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        let a = self;
        Self {
            x: (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            y: (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            z: (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
            w: (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
        }
    }
}
