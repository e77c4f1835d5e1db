//! The passes that move, turn and scale a batch once it is on the path.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::batch::{Batch, vectors};
use super::tile::Lot;
use crate::base::simd::{F, Quat, V3};
use crate::context::Contact;
use crate::curve::path::cubic::nearest_whole;
use crate::curve::path::to_distance;
use crate::features::pieces::plan::{Draw, Placing};
use crate::model::settings::{Interval, RandomScale};

/// A direction whose level part is under 0.001 takes its heading from the frame's Y axis.
const VERTICAL: f32 = 1e-6;

fn shifted(interval: Interval, by: f64, unit: f64) -> Interval {
    Interval::new((interval.from + by) / unit, (interval.to + by) / unit)
}

/// The frame's X axis, made level but not unit.
#[inline(always)]
fn heading<S: Simd>(q: Quat<S>) -> (F<S>, F<S>) {
    let (cross, along, half) = (q.x * q.y, q.z * q.w, -(q.z * q.z) + 0.5);
    let (x, y) = (half - q.y * q.y, cross + along);
    let is_vertical = (x * x + y * y).simd_lt(VERTICAL / 4.0);
    (is_vertical.select(half - q.x * q.x, x), is_vertical.select(along - cross, y))
}

impl Batch {
    #[inline(always)]
    pub(super) fn bank<S: Simd>(&mut self, simd: S, lanes: Range<usize>) {
        for at in vectors(lanes.start, lanes.end) {
            Quat::load(simd, &self.rotation, at).rolled(self.roll.load(simd, at)).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    pub(super) fn offset<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize, is_actor: bool) {
        let Placing { offset: glam::DVec2 { x: right, y: up }, random, .. } = lot.placing;
        let [x, y, z] = [random.offset.x, shifted(random.offset.y, *right, 1.0), shifted(random.offset.z, *up, 1.0)];
        for at in vectors(0, lanes) {
            let pieces = self.pieces(simd, at);
            let offset = V3 {
                x: lot.draws.values(pieces, Draw::OffsetX, x),
                y: lot.draws.values(pieces, Draw::OffsetY, y),
                z: lot.draws.values(pieces, Draw::OffsetZ, z) * self.scale[2].load(simd, at),
            };
            let mut frame = Quat::load(simd, &self.rotation, at);
            if is_actor {
                let (x, y) = heading(frame);
                frame = Quat::heading(x, y);
            }
            (V3::load(simd, &self.position, at) + frame.rotate(offset)).store(&mut self.position, at);
        }
    }

    #[inline(always)]
    pub(super) fn keep_heading<S: Simd>(&mut self, simd: S, lanes: Range<usize>) {
        for at in vectors(lanes.start, lanes.end) {
            let (x, y) = heading(Quat::load(simd, &self.rotation, at));
            Quat::heading(x, y).store(&mut self.rotation, at);
        }
    }

    /// Puts the pieces on their lowest footings, whose heights count from `origin`.
    /// Returns a bit for each piece with a ray that missed.
    #[inline(always)]
    pub(super) fn land(&mut self, lot: &Lot, lanes: usize, origin: f64) -> u64 {
        let ((footings, each), mut missed) = (lot.tile.planned.footings_of(lot.role), 0);
        for (lane, (height, &ordinal)) in self.position[2].0.iter_mut().zip(&self.ordinals[..lanes]).enumerate() {
            let mut footing = &footings[ordinal as usize * each];
            if each > 1 {
                let other = &footings[ordinal as usize * each + 1];
                let is_lower = footing.contact == Contact::Hit && other.height < footing.height;
                footing = if is_lower || other.contact != Contact::Hit { other } else { footing };
            }
            *height = (footing.height - origin) as f32;
            if footing.contact != Contact::Hit {
                missed |= 1 << lane;
            }
        }
        missed
    }

    #[inline(always)]
    pub(super) fn twist<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let rate = lot.tile.rules.twist / to_distance(lot.tile.offset_curve.stretch.path.length());
        for (roll, &ordinal) in self.roll.0.iter_mut().zip(&self.ordinals[..lanes]) {
            let turns = (to_distance(lot.tile.offset_curve.stretch.start) + lot.distance(ordinal)) * rate;
            *roll = (turns - nearest_whole(turns)) as f32;
        }
        self.has_roll = true;
        self.bank(simd, 0..lanes);
    }

    #[inline(always)]
    pub(super) fn turn<S: Simd>(&mut self, simd: S, by: glam::Quat, lanes: usize) {
        for at in vectors(0, lanes) {
            (Quat::load(simd, &self.rotation, at) * Quat::splat(simd, by)).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    pub(super) fn turn_randomly<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let (fixed, random, draws) = (lot.placing.rotation, lot.placing.random.rotation, lot.draws);
        let yaw = shifted(random.yaw, fixed.yaw, 360.0);
        let flip_bits = u32::from(random.flip_x) + u32::from(random.flip_y);
        if yaw != Interval::ZERO || flip_bits > 0 {
            for at in vectors(0, lanes) {
                let mut turns = draws.values(self.pieces(simd, at), Draw::Yaw, yaw);
                if flip_bits > 0 {
                    turns += draws.choices(self.pieces(simd, at), Draw::Flip, flip_bits) * (0.5 / flip_bits as f32);
                }
                Quat::load(simd, &self.rotation, at).yawed(turns).store(&mut self.rotation, at);
            }
        }
        let pitch = shifted(random.pitch, fixed.pitch, 360.0);
        if pitch != Interval::ZERO {
            for at in vectors(0, lanes) {
                let turns = draws.values(self.pieces(simd, at), Draw::Pitch, pitch);
                Quat::load(simd, &self.rotation, at).pitched(turns).store(&mut self.rotation, at);
            }
        }
        let roll = shifted(random.roll, fixed.roll, 360.0);
        if roll != Interval::ZERO {
            for at in vectors(0, lanes) {
                let turns = draws.values(self.pieces(simd, at), Draw::Roll, roll);
                Quat::load(simd, &self.rotation, at).rolled(turns).store(&mut self.rotation, at);
            }
        }
    }

    #[inline(always)]
    pub(super) fn scale_randomly<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let RandomScale { uniform, x, y, z, .. } = lot.placing.random.scale;
        self.has_scale = true;
        for at in vectors(0, lanes) {
            let pieces = self.pieces(simd, at);
            let own = V3 {
                x: lot.draws.values(pieces, Draw::ScaleX, x),
                y: lot.draws.values(pieces, Draw::ScaleY, y),
                z: lot.draws.values(pieces, Draw::ScaleZ, z),
            };
            let factor = own.max(V3::splat(simd, Vec3::ZERO)) * lot.draws.values(pieces, Draw::Scale, uniform).max(0.0);
            V3::load(simd, &self.scale, at).times(factor).store(&mut self.scale, at);
        }
    }

    #[inline(always)]
    pub(super) fn move_pivot<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let pivot = V3::splat(simd, (lot.pivot * lot.scale).as_vec3());
        for at in vectors(0, lanes) {
            let shift = Quat::load(simd, &self.rotation, at).rotate(V3::load(simd, &self.scale, at).times(pivot));
            (V3::load(simd, &self.position, at) + shift).store(&mut self.position, at);
        }
    }
}
