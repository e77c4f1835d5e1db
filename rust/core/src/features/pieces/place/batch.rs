//! A batch of pieces as columns, and the passes that put them on the path.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{i32x8, prelude::*, u32x8};
use glam::Vec3;

use super::tile::Lot;
use crate::base::simd::{BATCH, CACHE_LINE, Column, F, LANES, Quat, Real, V3, WIDE, Wide, WideColumn, cubic, prefetch};
use crate::curve::path::{LeafLanes, SAME_PLACE};
use crate::features::pieces::plan::PiecePoses;

#[derive(Zeroable)]
pub(super) struct Batch {
    pub ordinals: [u32; BATCH + LANES],
    /// What the random draws of each piece share.
    pieces: [u32; BATCH],
    /// From the section's start.
    pub distances: WideColumn,
    /// The same as the instances give it: from the run's distance, in the host's units.
    pub along: Column,
    parameter: Column,
    pub position: [Column; 3],
    pub rotation: [Column; 4],
    pub roll: Column,
    pub scale: [Column; 3],
    /// `roll` is all zeros unless this is set.
    pub has_roll: bool,
    /// `scale` is all ones unless this is set.
    pub has_scale: bool,
    /// The address where the next batch will be written.
    pub next_output: usize,
}

/// The first lane of each vector from `start` to `end`.
#[inline(always)]
pub(super) fn vectors(start: usize, end: usize) -> impl Iterator<Item = usize> {
    // The bound lets the compiler drop its own checks.
    let (end, mut next) = (end.min(BATCH), start);
    std::iter::from_fn(move || {
        let at = Some(next).filter(|&at| at < end)?;
        next += LANES;
        Some(at)
    })
}

impl Batch {
    pub(super) fn new() -> Self {
        // The first batch then fills the scales with ones.
        Self { has_scale: true, ..Self::zeroed() }
    }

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
    pub(super) fn list_distances<S: Simd>(&mut self, simd: S, lot: &Lot, lanes: usize) {
        let (tile, zero) = (lot.tile, Wide::new(simd, 0.0));
        let (even, first, length) = (tile.planned.pieces.even, tile.ordinals.start, tile.offset_curve.stretch.length);
        let (start, base, to_host) = (even.at(first), tile.base_distance, tile.space.length_to_host(1.0));
        if tile.is_even {
            // Only a batch at an end of its section needs clamping.
            let may_leave = start < 0.0 || even.at(self.ordinals[lanes - 1]) > length - SAME_PLACE;
            for at in (0..lanes.min(BATCH) / LANES).map(|vector| vector * LANES) {
                let steps = *(self.ordinals(simd, at) - first).bitcast::<i32x8<S>>();
                let mut low = zero.gather(|i| steps[i].into()) * even.step + start;
                let mut high = zero.gather(|i| steps[WIDE + i].into()) * even.step + start;
                if may_leave {
                    (low, high) = (low.within(0.0, length), high.within(0.0, length));
                }
                self.distances.store(at, low);
                self.distances.store(at + WIDE, high);
                self.along.store(at, ((low - base) * to_host).narrow((high - base) * to_host));
            }
            return;
        }
        for (lane, &ordinal) in self.ordinals[..lanes].iter().enumerate() {
            self.distances.0[lane] = lot.distance(ordinal);
            self.along.0[lane] = ((self.distances.0[lane] - base) * to_host) as f32;
        }
    }

    /// Gives the first lane after `start` whose distance leaves a leaf that ends at `leaf_end`, or else `lanes`.
    #[inline(always)]
    pub(super) fn end_of_leaf<S: Simd>(&self, simd: S, start: usize, lanes: usize, leaf_end: f64) -> usize {
        if self.distances.0[lanes - 1] + SAME_PLACE < leaf_end {
            return lanes;
        }
        let mut at = start + 1;
        while at < lanes.min(BATCH) {
            let low = Wide::bits((self.distances.load(simd, at) + SAME_PLACE).under(leaf_end));
            let high = Wide::bits((self.distances.load(simd, at + WIDE) + SAME_PLACE).under(leaf_end));
            let held = (low | high << WIDE).trailing_ones() as usize;
            at += held;
            if held < LANES {
                break;
            }
        }
        at.min(lanes)
    }

    /// Puts in the places of the pieces that have a stand: all of them, or those with a bit in `chosen`.
    #[inline(always)]
    pub(super) fn piece_pose<S: Simd>(&mut self, simd: S, poses: &PiecePoses, chosen: Option<u64>, lanes: usize) {
        self.has_scale = true;
        for at in vectors(0, lanes) {
            let (mut position, mut scale) = (V3::load(simd, &poses.position, at), V3::load(simd, &poses.scale, at));
            let mut rotation = Quat::along(V3::load(simd, &poses.forward, at), V3::load(simd, &poses.up, at)).unit();
            if let Some(chosen) = chosen {
                let chosen =
                    F::load_array(simd, std::array::from_fn(|lane| -f32::from((chosen >> (at + lane)) as u8 & 1)));
                position = position.if_negative(chosen, V3::load(simd, &self.position, at));
                scale = scale.if_negative(chosen, V3::load(simd, &self.scale, at));
                rotation = rotation.if_negative(chosen, Quat::load(simd, &self.rotation, at));
            }
            position.store(&mut self.position, at);
            scale.store(&mut self.scale, at);
            rotation.store(&mut self.rotation, at);
        }
    }

    /// The last vector spills into the lanes of the next leaf, which then writes over them.
    /// If the pieces `are_upright`, their rotations keep only the heading.
    #[inline(always)]
    pub(super) fn sample<S: Simd>(&mut self, simd: S, leaf: &LeafLanes, lanes: Range<usize>, are_upright: bool) {
        let (Range { start, end }, needs_frame) = (lanes, !are_upright || leaf.up.is_some());
        for at in vectors(start, end) {
            self.fetch(at, 0..1);
            self.parameter.store(at, leaf.parameter(leaf.unit(simd, &self.distances, at)));
        }
        // Each of the next loops pairs a polynomial with square roots, which run on another unit.
        if let Some(up) = &leaf.up {
            for at in vectors(start, end) {
                let v = self.parameter.load(simd, at);
                self.fetch(at, 1..3);
                Quat::along(leaf.direction(v), V3::cubic(up, v)).store(&mut self.rotation, at);
            }
        } else if needs_frame {
            for at in vectors(start, end) {
                self.fetch(at, 1..3);
                Quat::level(leaf.direction(self.parameter.load(simd, at))).store(&mut self.rotation, at);
            }
        }
        if needs_frame {
            for at in vectors(start, end) {
                self.fetch(at, 3..6);
                Quat::load(simd, &self.rotation, at).unit().store(&mut self.rotation, at);
                leaf.position(self.parameter.load(simd, at)).store(&mut self.position, at);
            }
        } else {
            for at in vectors(start, end) {
                let v = self.parameter.load(simd, at);
                self.fetch(at, 1..6);
                Quat::heading(leaf.direction(v).x, leaf.direction(v).y).store(&mut self.rotation, at);
                leaf.position(v).store(&mut self.position, at);
            }
        }

        self.has_roll |= leaf.roll.is_some();
        if self.has_roll {
            let (roll, slope) = leaf.roll.unwrap_or_default();
            for at in vectors(start, end) {
                let mut turns = cubic(&roll, self.parameter.load(simd, at));
                if slope != 0.0 {
                    turns += leaf.unit(simd, &self.distances, at) * slope;
                }
                self.roll.store(at, turns);
            }
        }
        if are_upright && needs_frame {
            // On a vertical stretch the roll decides the heading.
            self.bank(simd, start..end);
            self.keep_heading(simd, start..end);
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
