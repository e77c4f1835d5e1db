//! The placing kernel: Line pieces and actors, eight at a time.
//!
//! A batch goes through short passes, and a layer pays only for those that it uses.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};
use glam::{DQuat, DVec3, Vec3};

use super::Instance;
use super::ramp::Ramp;
use super::tile::Lot;
use super::writer::Writer;
use crate::Bounds;
use crate::path::cubic::nearest_whole;
use crate::path::{LeafLanes, Sampler, to_distance};
use crate::plan::{Draw, PieceKind, Placing};
use crate::settings::{Interval, RandomRotation, RandomScale, Rotation};
use crate::simd::{BATCH, CACHE_LINE, Caching, Column, F, Kernel, LANES, Quat, V3, cubic, prefetch};

/// A direction whose level part is under 0.001 takes its heading from the frame's Y axis.
const VERTICAL: f32 = 1e-6;

/// A piece whose place is given, and not found from its distance.
pub(super) struct Standing {
    /// Among the kernel's ordinals.
    pub index: usize,
    /// The position from the tile's origin, forward, up and the scale.
    pub vectors: [Vec3; 4],
}

pub(super) struct Batch {
    ordinals: [u32; BATCH + LANES],
    /// What the random draws of each piece share.
    pieces: [u32; BATCH],
    /// These two are filled only for pieces that are not evenly spaced: from the section's start, and as written.
    distances: [f64; BATCH + LANES],
    pub along: Column,
    /// Forward and up, for the pieces whose `parameter` is then set below zero.
    aim: [[Column; 3]; 2],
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
            distances: [0.0; BATCH + LANES],
            along: empty,
            aim: [[empty; 3]; 2],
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

/// Places the pieces of `lot` with these `ordinals`. Returns their bounds, from the tile's origin in the host's space.
pub(super) struct PlaceInstances<'a, 'path> {
    pub lot: &'a Lot<'a, 'path>,
    pub ordinals: &'a [u32],
    /// In order.
    pub stands: &'a [Standing],
    pub batch: &'a mut Batch,
    pub out: &'a mut [Instance],
    pub caching: Caching,
}

impl Kernel for PlaceInstances<'_, '_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let Self { lot, ordinals: all, mut stands, batch, out, caching } = self;
        let (tile, mesh) = (lot.tile, &lot.asset.placing);
        let (passes, all_stand) = (Passes::new(lot.placing, lot.asset.kind), stands.len() == all.len());
        let twists = tile.rules.twist != 0.0 && lot.asset.kind == PieceKind::Actor;
        let mut sampler = Sampler::new(&tile.lane.stretch, tile.space.position_from_host(tile.origin));
        let (mut writer, mut current) = (Writer::new(simd, lot, out, caching), None::<Leaf>);

        for (first, ordinals) in (0..).step_by(BATCH).zip(all.chunks(BATCH)) {
            let lanes = batch.start(ordinals);
            batch.next_output = writer.ahead().unwrap_or(std::ptr::from_mut(batch).addr());
            if !tile.is_even {
                batch.list_distances(lot, lanes);
            }
            if passes.is_random {
                batch.hash(simd, lot, lanes);
            }
            if !all_stand {
                let mut at = 0;
                while at < lanes {
                    let leaf = match &mut current {
                        Some(leaf) if first + at < leaf.end => leaf,
                        current => current.insert(Leaf::new(lot, &mut sampler, all, first + at)),
                    };
                    let end = lanes.min(leaf.end - first);
                    batch.sample(simd, leaf, at..end);
                    at = end;
                }
                if batch.has_roll {
                    batch.bank(simd, lanes);
                }
                if passes.has_offset {
                    batch.offset(simd, lot, lanes, passes.is_actor);
                }
                if tile.rules.vertical_align {
                    batch.keep_heading(simd, lanes);
                }
            }
            if !stands.is_empty() {
                let own;
                (own, stands) = stands.split_at(stands.partition_point(|stand| stand.index < first + BATCH));
                batch.stand(simd, own, first..first + ordinals.len(), lanes);
            }
            if twists {
                batch.twist(simd, lot, lanes);
            }
            if passes.has_random_rotation {
                batch.turn_randomly(simd, lot, lanes);
            } else if let Some(rotation) = passes.rotation {
                batch.turn(simd, rotation, lanes);
            }
            if passes.has_random_scale {
                batch.scale_randomly(simd, lot, lanes);
            }
            if lot.pivot != DVec3::ZERO {
                batch.move_pivot(simd, lot, lanes);
            }
            if mesh.turn != DQuat::IDENTITY {
                batch.turn(simd, mesh.turn.as_quat(), lanes);
            }
            writer.write(batch, ordinals.len());
        }
        writer.bounds(tile.space.length_to_host(mesh.reach))
    }
}

/// The leaf that a kernel has come to.
struct Leaf {
    lanes: LeafLanes,
    /// Of u, where pieces are evenly spaced.
    ramp: Option<Ramp>,
    /// The index of the first piece that is past it. The last leaf holds the lanes after the last piece too.
    end: usize,
}

impl Leaf {
    fn new(lot: &Lot, sampler: &mut Sampler, ordinals: &[u32], first: usize) -> Self {
        let (lanes, count) = sampler.leaf(&ordinals[first..], |ordinal| lot.distance(ordinal));
        let ramp = lot.tile.is_even.then(|| Ramp::new(lot.tile, lanes.middle, lanes.rate, 1.0));
        Self {
            lanes: lanes.clone(),
            ramp,
            end: if first + count < ordinals.len() { first + count } else { usize::MAX },
        }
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
            has_offset: has_random_offset || placing.offset != glam::DVec2::ZERO,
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
        match ordinals.first_chunk::<BATCH>() {
            Some(whole) => self.ordinals[..BATCH].copy_from_slice(whole),
            None => self.ordinals[..ordinals.len()].copy_from_slice(ordinals),
        }
        self.ordinals[ordinals.len()..][..LANES].fill(ordinals[ordinals.len() - 1]);
        if std::mem::take(&mut self.has_roll) {
            self.roll.0.fill(0.0);
        }
        if std::mem::take(&mut self.has_scale) {
            self.scale.iter_mut().for_each(|column| column.0.fill(1.0));
        }
        lanes
    }

    #[inline(always)]
    fn list_distances(&mut self, lot: &Lot, lanes: usize) {
        let (base, to_host) = (lot.tile.base_distance, lot.tile.space.length_to_host(1.0));
        for ((distance, along), &ordinal) in
            self.distances.iter_mut().zip(&mut self.along.0).zip(&self.ordinals[..lanes])
        {
            *distance = lot.distance(ordinal);
            *along = ((*distance - base) * to_host) as f32;
        }
    }

    /// Puts in the places of the pieces that have a stand. `pieces` are the indices that the batch holds.
    #[inline(always)]
    fn stand<S: Simd>(&mut self, simd: S, stands: &[Standing], pieces: Range<usize>, lanes: usize) {
        self.parameter.0.fill(0.0);
        self.has_scale = true;
        let mut put = |lane: usize, [position, forward, up, scale]: &[Vec3; 4]| {
            let lane = lane % BATCH;
            let set = |[x, y, z]: &mut [Column; 3], to: &Vec3| (x.0[lane], y.0[lane], z.0[lane]) = (to.x, to.y, to.z);
            set(&mut self.position, position);
            set(&mut self.aim[0], forward);
            set(&mut self.aim[1], up);
            set(&mut self.scale, scale);
            self.parameter.0[lane] = -1.0;
        };
        for stand in stands {
            put(stand.index - pieces.start, &stand.vectors);
        }
        if let Some(last) = stands.last().filter(|last| last.index + 1 == pieces.end) {
            (pieces.len()..lanes).for_each(|lane| put(lane, &last.vectors));
        }
        for at in vectors(0, lanes) {
            let aimed = Quat::along(V3::load(simd, &self.aim[0], at), V3::load(simd, &self.aim[1], at)).unit();
            let sampled = Quat::load(simd, &self.rotation, at);
            aimed.if_negative(self.parameter.load(simd, at), sampled).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    fn unit<S: Simd>(&self, simd: S, leaf: &LeafLanes, ramp: &Option<Ramp>, at: usize) -> F<S> {
        match ramp {
            Some(ramp) => ramp.at(self.ordinals(simd, at)),
            None => leaf.unit(simd, &self.distances, at),
        }
    }

    /// The last vector spills into the lanes of the next leaf, which then writes over them.
    #[inline(always)]
    fn sample<S: Simd>(&mut self, simd: S, leaf: &Leaf, Range { start, end }: Range<usize>) {
        // No store can change a copy, so its terms stay in registers.
        let (leaf, ramp) = (&leaf.lanes.clone(), leaf.ramp);
        for at in vectors(start, end) {
            self.fetch(at, 0..1);
            self.parameter.store(at, leaf.parameter(self.unit(simd, leaf, &ramp, at)));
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
            self.fetch(at, 3..6);
            Quat::load(simd, &self.rotation, at).unit().store(&mut self.rotation, at);
            leaf.position(self.parameter.load(simd, at)).store(&mut self.position, at);
        }

        self.has_roll |= leaf.roll.is_some();
        if self.has_roll {
            let (roll, slope) = leaf.roll.unwrap_or_default();
            for at in vectors(start, end) {
                let mut turns = cubic(&roll, self.parameter.load(simd, at));
                if slope != 0.0 {
                    turns += self.unit(simd, leaf, &ramp, at) * slope;
                }
                self.roll.store(at, turns);
            }
        }
        self.has_scale |= leaf.scale.is_some();
        if self.has_scale {
            let (scale, floor) = leaf.scale.unwrap_or(([Vec3::ONE, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO], Vec3::ZERO));
            for at in vectors(start, end) {
                V3::cubic(&scale, self.parameter.load(simd, at)).max(V3::splat(simd, floor)).store(&mut self.scale, at);
            }
        }
    }

    /// Three passes each fetch the next part of the next batch's output, so that the memory is busy the whole time.
    #[inline(always)]
    fn fetch(&self, at: usize, lines: Range<usize>) {
        let before = (lines.start * BATCH + lines.len() * at) * (CACHE_LINE / LANES);
        prefetch(self.next_output + before, lines.len() * CACHE_LINE);
    }

    #[inline(always)]
    fn hash<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        for at in vectors(0, lanes) {
            lot.draws.pieces(self.ordinals(simd, at)).store_slice(&mut self.pieces[at..at + LANES]);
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
    fn offset<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize, is_actor: bool) {
        let Placing { offset: glam::DVec2 { x: right, y: up }, random, .. } = lot.placing;
        let [x, y, z] = [random.offset[0], shifted(random.offset[1], *right, 1.0), shifted(random.offset[2], *up, 1.0)];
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
    fn keep_heading<S: Simd>(&mut self, simd: S, lanes: usize) {
        for at in vectors(0, lanes) {
            let (x, y) = heading(Quat::load(simd, &self.rotation, at));
            Quat::heading(x, y).store(&mut self.rotation, at);
        }
    }

    #[inline(always)]
    fn twist<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let rate = lot.tile.rules.twist / to_distance(lot.tile.lane.stretch.path.length());
        for (roll, &ordinal) in self.roll.0.iter_mut().zip(&self.ordinals[..lanes]) {
            let turns = (to_distance(lot.tile.lane.stretch.start) + lot.distance(ordinal)) * rate;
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
    fn turn_randomly<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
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
    fn scale_randomly<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let RandomScale { uniform, axes: [x, y, z], .. } = lot.placing.random.scale;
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
    fn move_pivot<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let pivot = V3::splat(simd, (lot.pivot * lot.scale).as_vec3());
        for at in vectors(0, lanes) {
            let shift = Quat::load(simd, &self.rotation, at).rotate(V3::load(simd, &self.scale, at).times(pivot));
            (V3::load(simd, &self.position, at) + shift).store(&mut self.position, at);
        }
    }
}
