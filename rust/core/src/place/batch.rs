//! A batch of pieces as columns, and the passes that put them on the path.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};
use glam::Vec3;

use super::ramp::Ramp;
use super::tile::Lot;
use crate::path::{LeafLanes, Sampler};
use crate::simd::{BATCH, CACHE_LINE, Column, F, LANES, Quat, V3, cubic, prefetch};

/// A piece whose place is given, and not found from its distance.
pub(super) struct Standing {
    /// Among the kernel's ordinals.
    pub index: usize,
    /// The position from the tile's origin, forward, up and the scale.
    pub vectors: [Vec3; 4],
}

pub(super) struct Batch {
    pub ordinals: [u32; BATCH + LANES],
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
    pub roll: Column,
    pub scale: [Column; 3],
    /// `roll` is all zeros unless this is set, and `scale` all ones unless the next is.
    pub has_roll: bool,
    pub has_scale: bool,
    /// The address where the next batch will be written.
    pub next_output: usize,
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

/// The leaf that a kernel has come to.
pub(super) struct Leaf {
    lanes: LeafLanes,
    /// Of u, where pieces are evenly spaced.
    ramp: Option<Ramp>,
    /// The index of the first piece that is past it. The last leaf holds the lanes after the last piece too.
    pub end: usize,
}

impl Leaf {
    pub(super) fn new(lot: &Lot, sampler: &mut Sampler, ordinals: &[u32], first: usize) -> Self {
        let (lanes, count) = sampler.leaf(&ordinals[first..], |ordinal| lot.distance(ordinal));
        let ramp = lot.tile.is_even.then(|| Ramp::new(lot.tile, lanes.middle, lanes.rate, 1.0));
        Self {
            lanes: lanes.clone(),
            ramp,
            end: if first + count < ordinals.len() { first + count } else { usize::MAX },
        }
    }
}

/// The first lane of each vector from `start` to `end`.
#[inline(always)]
pub(super) fn vectors(start: usize, end: usize) -> impl Iterator<Item = usize> {
    // The bound lets the compiler drop its own checks.
    (start..end.min(BATCH)).step_by(LANES)
}

impl Batch {
    /// Fills whole vectors, by repeating the last piece. Returns the number of lanes.
    #[inline(always)]
    pub(super) fn start(&mut self, ordinals: &[u32]) -> usize {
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
    pub(super) fn list_distances(&mut self, lot: &Lot, lanes: usize) {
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
    pub(super) fn stand<S: Simd>(&mut self, simd: S, stands: &[Standing], pieces: Range<usize>, lanes: usize) {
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
    pub(super) fn sample<S: Simd>(&mut self, simd: S, leaf: &Leaf, Range { start, end }: Range<usize>) {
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
    pub(super) fn hash<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        for at in vectors(0, lanes) {
            lot.draws.pieces(self.ordinals(simd, at)).store_slice(&mut self.pieces[at..at + LANES]);
        }
    }

    #[inline(always)]
    pub(super) fn ordinals<S: Simd>(&self, simd: S, at: usize) -> u32x8<S> {
        u32x8::from_slice(simd, &self.ordinals[at..at + LANES])
    }

    #[inline(always)]
    pub(super) fn pieces<S: Simd>(&self, simd: S, at: usize) -> u32x8<S> {
        u32x8::from_slice(simd, &self.pieces[at..at + LANES])
    }
}
