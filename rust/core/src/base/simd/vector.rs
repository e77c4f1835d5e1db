//! Vectors whose parts are lanes, or columns of lanes.

use std::ops::{Add, Mul, Sub};

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::real::{Real, Wide, WideColumn};
use super::{Column, F, inverse_root};

/// As many vectors as `T` has lanes.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Vector<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// Eight vectors of `f32`.
pub(crate) type V3<S> = Vector<F<S>>;

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Vector<T> {
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> T {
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

    /// Axis by axis.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }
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
    pub(crate) fn if_negative(self, test: F<S>, other: Self) -> Self {
        let mask = test.simd_lt(0.0);
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y), z: mask.select(self.z, other.z) }
    }

    /// Zero stays zero.
    #[inline(always)]
    pub(crate) fn unit(self) -> Self {
        self * inverse_root(self.dot(self))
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

impl<R: Real> Vector<R> {
    /// Puts `vector` in every lane. `like` only says which instruction set to use.
    #[inline(always)]
    pub(crate) fn all(like: R, vector: DVec3) -> Self {
        Self { x: like.splat(vector.x), y: like.splat(vector.y), z: like.splat(vector.z) }
    }

    /// Puts `vector(lane)` in each lane.
    #[inline(always)]
    pub(crate) fn gather(like: R, vector: impl Fn(usize) -> DVec3) -> Self {
        Self { x: like.gather(|i| vector(i).x), y: like.gather(|i| vector(i).y), z: like.gather(|i| vector(i).z) }
    }

    #[inline(always)]
    pub(crate) fn lane(self, lane: usize) -> DVec3 {
        DVec3::new(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }

    #[inline(always)]
    pub(crate) fn select(mask: R::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            x: R::select(mask, if_true.x, if_false.x),
            y: R::select(mask, if_true.y, if_false.y),
            z: R::select(mask, if_true.z, if_false.z),
        }
    }

    #[inline(always)]
    pub(crate) fn scaled(self, factor: f64) -> Self {
        self * self.x.splat(factor)
    }

    #[inline(always)]
    pub(crate) fn square(self) -> R {
        self.dot(self)
    }

    /// Zero stays zero.
    #[inline(always)]
    pub(crate) fn normalized(self) -> Self {
        self * self.square().inverse_root()
    }

    /// Takes `fallback` in the lanes that have no length.
    #[inline(always)]
    pub(crate) fn normalized_or(self, fallback: Self) -> Self {
        Self::select(self.square().over(f64::MIN_POSITIVE), self.normalized(), fallback)
    }

    /// Gives the part that is at right angles to `unit`.
    #[inline(always)]
    pub(crate) fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    #[inline(always)]
    pub(crate) fn lower(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub(crate) fn higher(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }
}

impl<S: Simd> Vector<Wide<S>> {
    /// Rounds the lanes to `f32`, and stores them from lane `at` on.
    #[inline(always)]
    pub(crate) fn store_rounded(self, [x, y, z]: &mut [Column; 3], at: usize) {
        x.store_rounded(at, self.x);
        y.store_rounded(at, self.y);
        z.store_rounded(at, self.z);
    }

    /// The same in other axes, given as the column and the sign for each of ours. The `min` only spares a bounds check.
    #[inline(always)]
    pub(crate) fn store_in_axes(self, [x, y, z]: &[(usize, f64); 3], columns: &mut [Column; 3], at: usize) {
        columns[x.0.min(2)].store_rounded(at, self.x * x.1);
        columns[y.0.min(2)].store_rounded(at, self.y * y.1);
        columns[z.0.min(2)].store_rounded(at, self.z * z.1);
    }

    /// Gives the least of the lanes, axis by axis.
    #[inline(always)]
    pub(crate) fn lowest(self) -> DVec3 {
        DVec3::new(self.x.least(), self.y.least(), self.z.least())
    }

    /// Gives the greatest of the lanes, axis by axis.
    #[inline(always)]
    pub(crate) fn highest(self) -> DVec3 {
        DVec3::new(self.x.greatest(), self.y.greatest(), self.z.greatest())
    }
}

impl Vector<WideColumn> {
    /// Gives X, Y or Z by its index.
    #[inline(always)]
    pub(crate) fn axis(&self, index: usize) -> &WideColumn {
        [&self.x, &self.y, &self.z][index.min(2)]
    }

    #[inline(always)]
    pub(crate) fn read<S: Simd>(&self, simd: S, at: usize) -> Vector<Wide<S>> {
        Vector { x: self.x.load(simd, at), y: self.y.load(simd, at), z: self.z.load(simd, at) }
    }

    #[inline(always)]
    pub(crate) fn write<S: Simd>(&mut self, at: usize, vector: Vector<Wide<S>>) {
        self.x.store(at, vector.x);
        self.y.store(at, vector.y);
        self.z.store(at, vector.z);
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x.0[lane], self.y.0[lane], self.z.0[lane])
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, vector: DVec3) {
        (self.x.0[lane], self.y.0[lane], self.z.0[lane]) = vector.into();
    }
}

impl<S: Simd> From<[F<S>; 3]> for V3<S> {
    #[inline(always)]
    fn from([x, y, z]: [F<S>; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<T: Add<Output = T>> Add for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<T: Sub<Output = T>> Sub for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<T: Copy + Mul<Output = T>> Mul<T> for Vector<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// A direction that has vanished becomes +Z. Adding zero turns -0 into 0.
#[inline(always)]
pub(crate) fn unit<S: Simd>(direction: V3<S>, sign: f32) -> V3<S> {
    let direction = V3 { z: direction.z + 1e-18, ..direction };
    let length = direction.dot(direction).max(f32::MIN_POSITIVE).sqrt();
    let V3 { x, y, z } = direction * (F::splat(length.simd, sign) / length);
    V3 { x: x + 0.0, y: y + 0.0, z }
}
