//! The placing kernel: Line pieces and actors, eight at a time.
//!
//! A batch goes through short passes, and a layer pays only for those that it uses.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};
use glam::{DQuat, DVec3, Vec3};

use super::ramp::Ramp;
use super::writer::Writer;
use super::{Instance, Tile};
use crate::Bounds;
use crate::path::cubic::nearest_whole;
use crate::path::{LeafLanes, Sampler, to_distance};
use crate::plan::{Draw, PieceKind, Placing};
use crate::settings::{Interval, RandomRotation, RandomScale, Rotation};
use crate::simd::{self, CACHE_LINE, F, Kernel, LANES, Quat, V3, cubic, prefetch};

/// Longer than the vertex kernels' batches, which must fit on a job's stack.
pub(super) const BATCH: usize = 2 * simd::BATCH;
pub(super) type Column = simd::Column<{ BATCH + LANES }>;

/// A direction whose level part is under 0.001 takes its heading from the frame's Y axis.
const VERTICAL: f32 = 1e-6;

pub(super) struct Batch {
    ordinals: [u32; BATCH + LANES],
    /// What the random draws of each piece share.
    pieces: [u32; BATCH],
    parameter: Column,
    pub position: [Column; 3],
    pub rotation: [Column; 4],
    roll: Column,
    pub scale: [Column; 3],
    /// `roll` is all zeros unless this is set, and `scale` all ones unless the next is.
    has_roll: bool,
    pub has_scale: bool,
    /// The address where the next batch will be written.
    next_output: usize,
}

impl Default for Batch {
    fn default() -> Self {
        let empty = Column::default();
        Self {
            ordinals: [0; BATCH + LANES],
            pieces: [0; BATCH],
            parameter: empty,
            position: [empty; 3],
            rotation: [empty; 4],
            roll: empty,
            scale: [empty; 3],
            has_roll: true,
            has_scale: true,
            next_output: 0,
        }
    }
}

/// Places the pieces of `tile` with these `ordinals`. Returns their bounds, from the tile's origin in the host's space.
pub(super) struct PlaceInstances<'a, 'path> {
    pub tile: &'a Tile<'path>,
    pub ordinals: &'a [u32],
    pub batch: &'a mut Batch,
    pub out: &'a mut [Instance],
}

impl Kernel for PlaceInstances<'_, '_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let Self { tile, ordinals, batch, out } = self;
        let placing = &tile.rules.placing;
        let passes = Passes::new(placing, tile.rules.stepping.kind);
        let mut sampler = Sampler::new(&tile.section, tile.space.position_from_host(tile.origin));
        prefetch(out.as_ptr().addr(), size_of_val(out).min(16 * CACHE_LINE));
        let mut writer = Writer::new(simd, tile);

        for (ordinals, out) in ordinals.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
            let lanes = batch.start(ordinals);
            batch.next_output = out.as_ptr().wrapping_add(BATCH).addr();
            let mut at = 0;
            while at < lanes {
                let (leaf, count) = sampler.leaf(&batch.ordinals[at..lanes], |ordinal| tile.distance(ordinal));
                batch.sample(simd, tile, leaf, at..at + count);
                at += count;
            }
            if passes.is_random {
                batch.hash(simd, tile, lanes);
            }
            if batch.has_roll {
                batch.bank(simd, lanes);
            }
            if passes.has_offset {
                batch.offset(simd, tile, lanes, passes.is_actor);
            }
            if placing.vertical_align {
                batch.keep_heading(simd, lanes);
            }
            if placing.twist != 0.0 {
                batch.twist(simd, tile, lanes);
            }
            if passes.has_random_rotation {
                batch.turn_randomly(simd, tile, lanes);
            } else if let Some(rotation) = passes.rotation {
                batch.turn(simd, rotation, lanes);
            }
            if passes.has_random_scale {
                batch.scale_randomly(simd, tile, lanes);
            }
            if placing.mesh.pivot != DVec3::ZERO {
                batch.move_pivot(simd, placing, lanes);
            }
            if placing.mesh.turn != DQuat::IDENTITY {
                batch.turn(simd, placing.mesh.turn.as_quat(), lanes);
            }
            writer.write(batch, out);
        }
        writer.bounds(tile.space.length_to_host(placing.mesh.reach))
    }
}

struct Passes {
    is_actor: bool,
    has_offset: bool,
    is_random: bool,
    has_random_rotation: bool,
    has_random_scale: bool,
    rotation: Option<glam::Quat>,
}

impl Passes {
    fn new(placing: &Placing, kind: PieceKind) -> Self {
        let RandomScale { uniform, axes, .. } = placing.random.scale;
        let has_random_scale = uniform != Interval::ONE || axes != [Interval::ONE; 3];
        let has_random_offset = placing.random.offset != [Interval::ZERO; 3];
        let has_random_rotation = placing.random.rotation != RandomRotation::default();
        Self {
            is_actor: kind == PieceKind::Actor,
            has_offset: has_random_offset || placing.offset != [0.0; 2],
            is_random: has_random_scale || has_random_offset || has_random_rotation,
            has_random_rotation,
            has_random_scale,
            rotation: (placing.rotation != Rotation::default()).then(|| placing.rotation.to_quat().as_quat()),
        }
    }
}

/// The first lane of each vector from `start` to `end`.
#[inline(always)]
pub(super) fn vectors(start: usize, end: usize) -> impl Iterator<Item = usize> {
    // The bound lets the compiler drop its own checks.
    (start..end.min(BATCH)).step_by(LANES)
}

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
    /// Fills whole vectors, by repeating the last piece. Returns the number of lanes.
    #[inline(always)]
    fn start(&mut self, ordinals: &[u32]) -> usize {
        let lanes = ordinals.len().next_multiple_of(LANES).min(BATCH);
        self.ordinals[..ordinals.len()].copy_from_slice(ordinals);
        self.ordinals[ordinals.len()..][..LANES].fill(ordinals[ordinals.len() - 1]);
        if std::mem::take(&mut self.has_roll) {
            self.roll.0.fill(0.0);
        }
        if std::mem::take(&mut self.has_scale) {
            self.scale.iter_mut().for_each(|column| column.0.fill(1.0));
        }
        lanes
    }

    /// The last vector spills into the lanes of the next leaf, which then writes over them.
    #[inline(always)]
    fn sample<S: Simd>(&mut self, simd: S, tile: &Tile, leaf: &LeafLanes, Range { start, end }: Range<usize>) {
        let unit = Ramp::new(tile, leaf.middle, leaf.rate, 1.0);
        for at in vectors(start, end) {
            self.fetch(at, 0..1);
            self.parameter.store(at, leaf.parameter(unit.at(self.ordinals(simd, at))));
        }
        // Each of the next loops pairs a polynomial with square roots, which run on another unit.
        if let Some(up) = &leaf.up {
            for at in vectors(start, end) {
                let v = self.parameter.load(simd, at);
                self.fetch(at, 1..3);
                Quat::along(leaf.direction(v), V3::cubic(up, v)).store(&mut self.rotation, at);
            }
        } else {
            for at in vectors(start, end) {
                self.fetch(at, 1..3);
                Quat::level(leaf.direction(self.parameter.load(simd, at))).store(&mut self.rotation, at);
            }
        }
        for at in vectors(start, end) {
            self.fetch(at, 3..5);
            Quat::load(simd, &self.rotation, at).unit().store(&mut self.rotation, at);
            leaf.position(self.parameter.load(simd, at)).store(&mut self.position, at);
        }

        self.has_roll |= leaf.roll.is_some();
        if self.has_roll {
            let (roll, slope) = leaf.roll.unwrap_or_default();
            for at in vectors(start, end) {
                let mut turns = cubic(&roll, self.parameter.load(simd, at));
                if slope != 0.0 {
                    turns += unit.at(self.ordinals(simd, at)) * slope;
                }
                self.roll.store(at, turns);
            }
        }
        self.has_scale |= leaf.scale.is_some() && tile.rules.stepping.kind != PieceKind::Actor;
        if self.has_scale {
            let (scale, floor) = leaf.scale.unwrap_or(([Vec3::ONE, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO], Vec3::ZERO));
            for at in vectors(start, end) {
                V3::cubic(&scale, self.parameter.load(simd, at)).max(V3::splat(simd, floor)).store(&mut self.scale, at);
            }
        }
    }

    /// Four passes each fetch a part of the next batch's output, so that the memory is busy the whole time.
    #[inline(always)]
    pub(super) fn fetch(&self, at: usize, lines: Range<usize>) {
        prefetch(self.next_output + at * size_of::<Instance>() + lines.start * CACHE_LINE, lines.len() * CACHE_LINE);
    }

    #[inline(always)]
    fn hash<S: Simd>(&mut self, simd: S, tile: &Tile, lanes: usize) {
        for at in vectors(0, lanes) {
            tile.draws.pieces(self.ordinals(simd, at)).store_slice(&mut self.pieces[at..at + LANES]);
        }
    }

    #[inline(always)]
    pub(super) fn ordinals<S: Simd>(&self, simd: S, at: usize) -> u32x8<S> {
        u32x8::from_slice(simd, &self.ordinals[at..at + LANES])
    }

    #[inline(always)]
    fn pieces<S: Simd>(&self, simd: S, at: usize) -> u32x8<S> {
        u32x8::from_slice(simd, &self.pieces[at..at + LANES])
    }

    #[inline(always)]
    fn bank<S: Simd>(&mut self, simd: S, lanes: usize) {
        for at in vectors(0, lanes) {
            Quat::load(simd, &self.rotation, at).rolled(self.roll.load(simd, at)).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    fn offset<S: Simd>(&mut self, simd: S, tile: &Tile, lanes: usize, is_actor: bool) {
        let Placing { offset: [right, up], random, .. } = &tile.rules.placing;
        let [x, y, z] = [random.offset[0], shifted(random.offset[1], *right, 1.0), shifted(random.offset[2], *up, 1.0)];
        for at in vectors(0, lanes) {
            let pieces = self.pieces(simd, at);
            let offset = V3 {
                x: tile.draws.values(pieces, Draw::OffsetX, x),
                y: tile.draws.values(pieces, Draw::OffsetY, y),
                z: tile.draws.values(pieces, Draw::OffsetZ, z) * self.scale[2].load(simd, at),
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
    fn keep_heading<S: Simd>(&mut self, simd: S, lanes: usize) {
        for at in vectors(0, lanes) {
            let (x, y) = heading(Quat::load(simd, &self.rotation, at));
            Quat::heading(x, y).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    fn twist<S: Simd>(&mut self, simd: S, tile: &Tile, lanes: usize) {
        let rate = tile.rules.placing.twist / to_distance(tile.section.path.length());
        for (roll, &ordinal) in self.roll.0.iter_mut().zip(&self.ordinals[..lanes]) {
            let turns = (to_distance(tile.section.start) + tile.distance(ordinal)) * rate;
            *roll = (turns - nearest_whole(turns)) as f32;
        }
        self.has_roll = true;
        self.bank(simd, lanes);
    }

    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, by: glam::Quat, lanes: usize) {
        for at in vectors(0, lanes) {
            (Quat::load(simd, &self.rotation, at) * Quat::splat(simd, by)).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    fn turn_randomly<S: Simd>(&mut self, simd: S, tile: &Tile, lanes: usize) {
        let (fixed, random, draws) = (tile.rules.placing.rotation, tile.rules.placing.random.rotation, tile.draws);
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
    fn scale_randomly<S: Simd>(&mut self, simd: S, tile: &Tile, lanes: usize) {
        let RandomScale { uniform, axes: [x, y, z], .. } = tile.rules.placing.random.scale;
        self.has_scale = true;
        for at in vectors(0, lanes) {
            let pieces = self.pieces(simd, at);
            let own = V3 {
                x: tile.draws.values(pieces, Draw::ScaleX, x),
                y: tile.draws.values(pieces, Draw::ScaleY, y),
                z: tile.draws.values(pieces, Draw::ScaleZ, z),
            };
            let factor =
                own.max(V3::splat(simd, Vec3::ZERO)) * tile.draws.values(pieces, Draw::Scale, uniform).max(0.0);
            V3::load(simd, &self.scale, at).times(factor).store(&mut self.scale, at);
        }
    }

    #[inline(always)]
    fn move_pivot<S: Simd>(&mut self, simd: S, placing: &Placing, lanes: usize) {
        let pivot = V3::splat(simd, (placing.mesh.pivot * placing.scale).as_vec3());
        for at in vectors(0, lanes) {
            let shift = Quat::load(simd, &self.rotation, at).rotate(V3::load(simd, &self.scale, at).times(pivot));
            (V3::load(simd, &self.position, at) + shift).store(&mut self.position, at);
        }
    }
}
