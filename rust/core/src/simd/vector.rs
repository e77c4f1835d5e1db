use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Column, F, inverse_root};

/// Eight vectors.
#[derive(Clone, Copy)]
pub(crate) struct V3<S: Simd> {
    pub x: F<S>,
    pub y: F<S>,
    pub z: F<S>,
}

impl<S: Simd> V3<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, v: Vec3) -> Self {
        Self { x: F::splat(simd, v.x), y: F::splat(simd, v.y), z: F::splat(simd, v.z) }
    }

    #[inline(always)]
    pub(crate) fn load<const N: usize>(simd: S, columns: &[Column<N>; 3], at: usize) -> Self {
        Self { x: columns[0].load(simd, at), y: columns[1].load(simd, at), z: columns[2].load(simd, at) }
    }

    /// Loads in other axes, each given as a column and a factor. The `min` only spares a bounds check.
    #[inline(always)]
    pub(crate) fn pick(simd: S, columns: &[Column], [x, y, z]: &[(usize, f32); 3], at: usize) -> Self {
        Self {
            x: columns[x.0.min(2)].load(simd, at) * x.1,
            y: columns[y.0.min(2)].load(simd, at) * y.1,
            z: columns[z.0.min(2)].load(simd, at) * z.1,
        }
    }

    #[inline(always)]
    pub(crate) fn store<const N: usize>(self, columns: &mut [Column<N>; 3], at: usize) {
        columns[0].store(at, self.x);
        columns[1].store(at, self.y);
        columns[2].store(at, self.z);
    }

    #[inline(always)]
    pub(crate) fn cubic(terms: &[Vec3; 4], v: F<S>) -> Self {
        let simd = v.simd;
        let quadratic =
            (Self::splat(simd, terms[3]) * v + Self::splat(simd, terms[2])) * v + Self::splat(simd, terms[1]);
        quadratic * v + Self::splat(simd, terms[0])
    }

    #[inline(always)]
    pub(crate) fn cubic_slope(terms: &[Vec3; 4], v: F<S>) -> Self {
        let simd = v.simd;
        (Self::splat(simd, terms[3] * 3.0) * v + Self::splat(simd, terms[2] * 2.0)) * v + Self::splat(simd, terms[1])
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> F<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Zero stays zero.
    #[inline(always)]
    pub(crate) fn unit(self) -> Self {
        self * inverse_root(self.dot(self))
    }

    /// Axis by axis.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    /// Of 0 and -0, either: callers add zero before the sign can matter.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub(crate) fn least(self) -> Vec3 {
        Vec3::new(self.x.reduce_min(), self.y.reduce_min(), self.z.reduce_min()) + 0.0
    }

    #[inline(always)]
    pub(crate) fn greatest(self) -> Vec3 {
        Vec3::new(self.x.reduce_max(), self.y.reduce_max(), self.z.reduce_max()) + 0.0
    }
}

impl<S: Simd> From<[F<S>; 3]> for V3<S> {
    #[inline(always)]
    fn from([x, y, z]: [F<S>; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<S: Simd> Add for V3<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for V3<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<F<S>> for V3<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: F<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
