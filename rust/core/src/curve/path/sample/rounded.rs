//! The path in `f32`, eight places at a time.

use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::Sampler;
use crate::base::simd::{F, V3, WIDE, WideColumn};
use crate::curve::path::cubic::{Cubic, nearest_whole};
use crate::curve::path::leaf::Steering;
use crate::curve::path::warp::TERMS;
use crate::curve::path::{Place, PointUse};

/// One leaf's polynomials in v, rounded for the kernels.
#[derive(Clone)]
pub(crate) struct LeafLanes {
    /// The distance at which u is zero.
    pub middle: f64,
    /// What one centimetre of distance adds to u.
    pub rate: f64,
    warp: [f32; TERMS],
    /// From the origin that the leaf was rounded for.
    position: [Vec3; 4],
    /// Of about length 1.
    direction: [Vec3; 3],
    /// The factor that makes `direction` the position's derivative; zero at a zero derivative.
    pub speed: f32,
    /// `None` is +Z.
    pub up: Option<[Vec3; 4]>,
    /// In turns: a cubic in v, and a slope in u.
    pub roll: Option<([f32; 4], f32)>,
    /// A cubic in v, and the least that it may give.
    pub scale: Option<([Vec3; 4], Vec3)>,
}

#[inline(always)]
fn rounded(Cubic([a, b, c, d]): Cubic<DVec3>) -> [Vec3; 4] {
    [a.as_vec3(), b.as_vec3(), c.as_vec3(), d.as_vec3()]
}

impl Sampler<'_, '_> {
    /// Rounds the leaf that the sampler has come to. Its positions are from `origin`, which must be near.
    #[inline(always)]
    pub(crate) fn rounded(&self, origin: DVec3) -> LeafLanes {
        let Place { shape, leaf, from, to, .. } = self.place;
        let mut position = shape.position.around(leaf.middle, leaf.half);
        position.0[0] -= origin;
        let position = rounded(position);
        let (rate, mut warp) = (leaf.rate as f32, [0.0; TERMS]);
        for (term, &exact) in warp.iter_mut().zip(&leaf.warp.0) {
            *term = exact as f32;
        }
        let lanes = LeafLanes {
            middle: (from + to) * 0.5,
            rate: leaf.rate,
            warp,
            position,
            direction: [position[1] * rate, position[2] * (2.0 * rate), position[3] * (3.0 * rate)],
            speed: ((to - from) * 0.5) as f32,
            up: None,
            roll: None,
            scale: None,
        };
        if !self.place.is_plain() {
            // A copy goes to the call, so that a plain leaf's terms can stay in registers.
            return lanes.clone().with_attitude(&self.place, self.stretch.uses);
        }
        lanes
    }
}

impl LeafLanes {
    #[inline(never)]
    fn with_attitude(mut self, &Place { shape, leaf, steering, .. }: &Place, uses: PointUse) -> Self {
        let steering = steering.unwrap_or(&Steering::NONE);
        if let Some(direction) = steering.direction {
            (self.direction, self.speed) = ([direction.as_vec3(), Vec3::ZERO, Vec3::ZERO], 0.0);
        }
        let up = steering.reference.map_or(shape.up, Cubic::constant);
        if up != Cubic::constant(DVec3::Z) {
            self.up = Some(rounded(up.around(leaf.middle, leaf.half)));
        }

        let mut roll = if uses.roll { shape.roll.around(leaf.middle, leaf.half).0 } else { [0.0; 4] };
        roll.iter_mut().zip(steering.untwist.0).for_each(|(roll, untwist)| *roll += untwist);
        roll[0] += steering.join[0];
        roll[0] -= nearest_whole(roll[0]);
        if roll != [0.0; 4] || steering.join[1] != 0.0 {
            self.roll = Some((roll.map(|term| term as f32), steering.join[1] as f32));
        }

        let used = |scale: DVec3, otherwise| DVec3::select(uses.scale, scale, otherwise);
        let [constant, a, b, c] = shape.scale.0;
        let scale =
            Cubic([used(constant, DVec3::ONE), used(a, DVec3::ZERO), used(b, DVec3::ZERO), used(c, DVec3::ZERO)]);
        if scale != Cubic::constant(DVec3::ONE) {
            self.scale = Some((rounded(scale.around(leaf.middle, leaf.half)), shape.scale_floor.as_vec3()));
        }
        self
    }

    /// Gives u at the eight distances from lane `at` on.
    #[inline(always)]
    pub(crate) fn unit<S: Simd>(&self, simd: S, distances: &WideColumn, at: usize) -> F<S> {
        let low = (distances.load(simd, at) - self.middle) * self.rate;
        let high = (distances.load(simd, at + WIDE) - self.middle) * self.rate;
        low.narrow(high).max(-1.0).min(1.0)
    }

    /// Gives v, as [`crate::curve::path::warp::Warp`] does.
    #[inline(always)]
    pub(crate) fn parameter<S: Simd>(&self, u: F<S>) -> F<S> {
        let (w, square) = (&self.warp, u * u);
        let low = (u * w[3] + w[2]) * square + (u * w[1] + w[0]);
        ((u * w[5] + w[4]) * (square * square) + low) * (square - 1.0) + u
    }

    #[inline(always)]
    pub(crate) fn position<S: Simd>(&self, v: F<S>) -> V3<S> {
        V3::cubic(&self.position, v)
    }

    /// Gives the direction, which is not of unit length.
    #[inline(always)]
    pub(crate) fn direction<S: Simd>(&self, v: F<S>) -> V3<S> {
        let [a, b, c] = self.direction;
        (V3::splat(v.simd, c) * v + V3::splat(v.simd, b)) * v + V3::splat(v.simd, a)
    }
}
