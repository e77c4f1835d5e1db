//! The placing kernel's last pass: converts a batch to the host's space, and turns its columns into instances.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Instance;
use super::batch::{Batch, vectors};
use super::tile::Lot;
use crate::Bounds;
use crate::base::simd::{BATCH, CACHE_LINE, Caching, F, LANES, Spout, V3, prefetch, prefetch_pages, rows_of_four};

/// Eight instances are this many vectors.
const ROWS: usize = size_of::<Instance>() / size_of::<f32>();

pub(super) struct Writer<'a, S: Simd> {
    simd: S,
    /// The room for whole vectors of instances, and for those after them.
    whole: Result<Spout<'a>, &'a mut [[f32; LANES]]>,
    rest: &'a mut [Instance],
    /// For each of the host's axes: our column, and the factor for it.
    position: [(usize, f32); 3],
    rotation: [(usize, f32); 3],
    scale: [(usize, f32); 3],
    /// In our axes.
    least: V3<S>,
    greatest: V3<S>,
    largest_scale: F<S>,
}

impl<'a, S: Simd> Writer<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, lot: &Lot, out: &'a mut [Instance], caching: Caching) -> Self {
        prefetch_pages(out.as_ptr().addr(), size_of_val(out));
        let (whole, rest) = out.as_chunks_mut::<LANES>();
        let whole = bytemuck::cast_slice_mut(whole);
        let whole = if caching == Caching::Pass { Spout::new(simd, whole) } else { Err(whole) };
        prefetch(rest.as_ptr().addr(), size_of_val(rest));
        if let Err(whole) = &whole {
            prefetch(whole.as_ptr().addr(), size_of_val(*whole).min(16 * CACHE_LINE));
        }
        let (tile, mesh) = (lot.tile, &lot.asset.placing);
        let (axes, to_host) = (tile.space.host_axes(), tile.space.length_to_host(1.0));
        let scale_of = |(mesh_axis, _): (usize, f32)| {
            let piece_axis = mesh.piece_axes[mesh_axis];
            (piece_axis, (lot.scale[piece_axis] * mesh.scale[mesh_axis]) as f32)
        };
        Self {
            simd,
            whole,
            rest,
            position: axes.map(|(ours, sign)| (ours, sign * to_host as f32)),
            rotation: axes.map(|(ours, sign)| (ours, sign * tile.space.handedness() as f32)),
            scale: axes.map(scale_of),
            least: V3::splat(simd, Vec3::INFINITY),
            greatest: V3::splat(simd, Vec3::NEG_INFINITY),
            largest_scale: F::splat(simd, 0.0),
        }
    }

    /// The address of the batch after the next, if it should be fetched.
    #[inline(always)]
    pub(super) fn ahead(&self) -> Option<usize> {
        self.whole.as_ref().err().map(|whole| whole.as_ptr().addr() + BATCH * size_of::<Instance>())
    }

    #[inline(always)]
    pub(super) fn write(&mut self, batch: &Batch, count: usize) {
        self.measure(batch, count);
        let end = count / LANES * LANES;
        for at in vectors(0, end) {
            let rows = self.rows(batch, at);
            match &mut self.whole {
                Ok(spout) => spout.push(&rows),
                Err(whole) => {
                    let out = whole.split_off_mut(..ROWS).expect("the run has room");
                    out.iter_mut().zip(rows).for_each(|(out, row)| row.store_array(out));
                }
            }
        }
        if end < count {
            let mut last = [[0.0; LANES]; ROWS];
            last.iter_mut().zip(self.rows(batch, end % BATCH)).for_each(|(out, row)| row.store_array(out));
            self.rest.copy_from_slice(&bytemuck::cast_slice(&last)[..count - end]);
        }
    }

    #[inline(always)]
    fn measure(&mut self, batch: &Batch, count: usize) {
        for at in vectors(0, count) {
            let position = V3::load(self.simd, &batch.position, at);
            (self.least, self.greatest) = (self.least.min(position), self.greatest.max(position));
        }
        for at in vectors(0, if batch.has_scale { count } else { 1 }) {
            let V3 { x, y, z } = V3::pick(self.simd, &batch.scale, &self.scale, at);
            self.largest_scale = self.largest_scale.max(x.abs().max(y.abs()).max(z.abs()));
        }
    }

    #[inline(always)]
    fn rows(&self, batch: &Batch, at: usize) -> [F<S>; ROWS] {
        let simd = self.simd;
        let position = V3::pick(self.simd, &batch.position, &self.position, at);
        let ordinals = batch.ordinals(simd, at);
        let distance = batch.along.load(simd, at);
        let first = rows_of_four(position.x, position.y, position.z, distance + 0.0);

        // Adding zero turns -0 into 0, whose sign would otherwise tell which passes the batch happened to need.
        let zero = V3::splat(simd, Vec3::ZERO);
        let axis = V3::pick(self.simd, &batch.rotation, &self.rotation, at) + zero;
        let second = rows_of_four(axis.x, axis.y, axis.z, batch.rotation[3].load(simd, at) + 0.0);

        let [x, y, z] = self.scale;
        let scale = if batch.has_scale {
            V3::pick(self.simd, &batch.scale, &self.scale, at) + zero
        } else {
            V3::splat(simd, Vec3::new(x.1, y.1, z.1) + 0.0)
        };
        let third = rows_of_four(scale.x, scale.y, scale.z, ordinals.bitcast());

        // Two instances are three whole vectors.
        let mut rows = [zero.x; ROWS];
        for pair in 0..LANES / 2 {
            let (a, b) = (2 * pair, 2 * pair + 1);
            rows[3 * pair] = first[a].combine(second[a]);
            rows[3 * pair + 1] = third[a].combine(first[b]);
            rows[3 * pair + 2] = second[b].combine(third[b]);
        }
        rows
    }

    #[inline(always)]
    pub(super) fn bounds(&self, reach: f64) -> Bounds {
        let in_host = |ours: Vec3| Vec3::from(self.position.map(|(axis, factor)| ours[axis] * factor)).as_dvec3();
        let pivots = Bounds::around([self.least.least(), self.greatest.greatest()].map(in_host));
        pivots.grown(reach * f64::from(self.largest_scale.reduce_max()))
    }
}
