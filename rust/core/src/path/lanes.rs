//! The path in `f32`, eight places at a time.

use std::ops::Range;

use fearless_simd::{f64x4, prelude::*};
use glam::{DVec3, Vec3};

use super::SAME_PLACE;
use super::cubic::{Cubic, nearest_whole};
use super::stretch::{Place, Side, Stretch};
use crate::simd::{F, LANES, V3};

/// One leaf's polynomials in v, rounded for the kernels.
#[derive(Clone)]
pub(crate) struct LeafLanes {
    /// The distances that belong to this leaf.
    holds: Range<f64>,
    pub middle: f64,
    /// Of u, for each centimetre of distance.
    pub rate: f64,
    warp: [f32; 8],
    /// From the sampler's origin.
    position: [Vec3; 4],
    /// Of length 1 at the middle.
    direction: [Vec3; 3],
    /// The length that `direction` lost; zero at a zero derivative.
    pub speed: f32,
    /// `None` is +Z.
    pub up: Option<[Vec3; 4]>,
    /// In turns: a cubic in v, and a slope in u.
    pub roll: Option<([f32; 4], f32)>,
    /// With its floor.
    pub scale: Option<([Vec3; 4], Vec3)>,
}

impl LeafLanes {
    fn new(place: &Place, stretch: &Stretch, origin: DVec3) -> Self {
        let Place { shape, leaf, from, to, .. } = *place;
        let narrow = |curve: Cubic<DVec3>| curve.0.map(|coefficient| coefficient.as_vec3());
        let mut position = shape.position.around(leaf.middle, leaf.half);
        position.0[0] -= origin;
        let velocity = leaf.direction.map_or_else(|| position.derivative(), Cubic::constant);
        let speed = velocity.0[0].length();

        let up = leaf.reference.map_or(shape.up, Cubic::constant);
        let used = |scale: DVec3, otherwise| DVec3::select(stretch.uses.scale, scale, otherwise);
        let [constant, a, b, c] = shape.scale.0;
        let scale =
            Cubic([used(constant, DVec3::ONE), used(a, DVec3::ZERO), used(b, DVec3::ZERO), used(c, DVec3::ZERO)]);
        let mut roll = if stretch.uses.roll { shape.roll.around(leaf.middle, leaf.half).0 } else { [0.0; 4] };
        roll.iter_mut().zip(leaf.untwist.0).for_each(|(roll, untwist)| *roll += untwist);
        roll[0] += leaf.join[0];
        roll[0] -= nearest_whole(roll[0]);
        Self {
            holds: from - SAME_PLACE..if to >= stretch.length { f64::INFINITY } else { to - SAME_PLACE },
            middle: (from + to) * 0.5,
            rate: 2.0 / (to - from).max(1e-12),
            warp: leaf.warp.0.map(|term| term as f32),
            position: narrow(position),
            direction: [0, 1, 2].map(|i| (velocity.0[i] / speed).as_vec3()),
            speed: if leaf.direction.is_some() { 0.0 } else { speed as f32 },
            up: (up != Cubic::constant(DVec3::Z)).then(|| narrow(up.around(leaf.middle, leaf.half))),
            roll: (roll != [0.0; 4] || leaf.join[1] != 0.0)
                .then(|| (roll.map(|term| term as f32), leaf.join[1] as f32)),
            scale: (scale != Cubic::constant(DVec3::ONE))
                .then(|| (narrow(scale.around(leaf.middle, leaf.half)), shape.scale_floor.as_vec3())),
        }
    }

    /// u, at the eight distances from `at`.
    #[inline(always)]
    pub(crate) fn unit<S: Simd>(&self, simd: S, distances: &[f64], at: usize) -> F<S> {
        let distances = &distances[at..at + LANES];
        let low = (f64x4::from_slice(simd, &distances[..4]) - self.middle) * self.rate;
        let high = (f64x4::from_slice(simd, &distances[4..]) - self.middle) * self.rate;
        simd.narrow_f64x4(low, high).max(-1.0).min(1.0)
    }

    /// v, by Estrin's scheme, whose chain of dependent steps is half as long as Horner's.
    #[inline(always)]
    pub(crate) fn parameter<S: Simd>(&self, u: F<S>) -> F<S> {
        let (w, square) = (&self.warp, u * u);
        let low = (u * w[3] + w[2]) * square + (u * w[1] + w[0]);
        let high = (u * w[7] + w[6]) * square + (u * w[5] + w[4]);
        high * (square * square) + low
    }

    #[inline(always)]
    pub(crate) fn position<S: Simd>(&self, v: F<S>) -> V3<S> {
        V3::cubic(&self.position, v)
    }

    /// Not of unit length.
    #[inline(always)]
    pub(crate) fn direction<S: Simd>(&self, v: F<S>) -> V3<S> {
        let [a, b, c] = self.direction;
        (V3::splat(v.simd, c) * v + V3::splat(v.simd, b)) * v + V3::splat(v.simd, a)
    }

    /// The derivative of [`Self::direction`].
    #[inline(always)]
    pub(crate) fn turning<S: Simd>(&self, v: F<S>) -> V3<S> {
        V3::splat(v.simd, self.direction[2] * 2.0) * v + V3::splat(v.simd, self.direction[1])
    }

    /// The derivative of [`Self::parameter`].
    #[inline(always)]
    pub(crate) fn parameter_slope<S: Simd>(&self, u: F<S>) -> F<S> {
        let mut slope = F::splat(u.simd, 7.0 * self.warp[7]);
        for power in (1..7).rev() {
            slope = slope * u + power as f32 * self.warp[power];
        }
        slope
    }
}

/// Hands out the leaves under rising distances, so that each kernel loop runs with no search.
pub(crate) struct Sampler<'a, 'path> {
    stretch: &'a Stretch<'path>,
    pub origin: DVec3,
    leaf: Option<LeafLanes>,
}

impl<'a, 'path> Sampler<'a, 'path> {
    pub(crate) fn new(stretch: &'a Stretch<'path>, origin: DVec3) -> Self {
        Self { stretch, origin, leaf: None }
    }

    /// The leaf under the first of `items`, and how many of them it holds.
    pub(crate) fn leaf<T: Copy>(&mut self, items: &[T], distance_of: impl Fn(T) -> f64) -> (&LeafLanes, usize) {
        let first = distance_of(items[0]);
        self.leaf.take_if(|leaf| !leaf.holds.contains(&first));
        let Self { stretch, origin, leaf } = self;
        let leaf = leaf.get_or_insert_with(|| LeafLanes::new(&stretch.place(first, Side::Leaving), stretch, *origin));
        let is_held = |item: &T| distance_of(*item) < leaf.holds.end;
        let count = if is_held(&items[items.len() - 1]) { items.len() } else { items.partition_point(is_held) };
        (leaf, count.max(1))
    }
}
