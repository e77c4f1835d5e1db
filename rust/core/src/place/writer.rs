//! The placing kernel's last pass: converts a batch to the host's space, and turns its columns into instances.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Instance;
use super::instances::{BATCH, Batch, Column, vectors};
use super::ramp::Ramp;
use super::tile::Lot;
use crate::Bounds;
use crate::simd::{F, LANES, V3, rows_of_four};

pub(super) struct Writer<S: Simd> {
    simd: S,
    /// For each of the host's axes: our column, and the factor for it.
    position: [(usize, f32); 3],
    rotation: [(usize, f32); 3],
    scale: [(usize, f32); 3],
    /// `None` if the batch lists the distances.
    distance: Option<Ramp>,
    /// In our axes.
    least: V3<S>,
    greatest: V3<S>,
    largest_scale: F<S>,
}

impl<S: Simd> Writer<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, lot: &Lot) -> Self {
        let (tile, mesh) = (lot.tile, &lot.asset.placing);
        let (axes, to_host) = (tile.space.host_axes(), tile.space.length_to_host(1.0));
        let scale_of = |(mesh_axis, _): (usize, f32)| {
            let piece_axis = mesh.piece_axes[mesh_axis];
            (piece_axis, (lot.scale[piece_axis] * mesh.scale[mesh_axis]) as f32)
        };
        Self {
            simd,
            position: axes.map(|(ours, sign)| (ours, sign * to_host as f32)),
            rotation: axes.map(|(ours, sign)| (ours, sign * tile.space.handedness() as f32)),
            scale: axes.map(scale_of),
            distance: tile.is_even.then(|| Ramp::new(tile, tile.base_distance, to_host, f32::MAX.into())),
            least: V3::splat(simd, Vec3::INFINITY),
            greatest: V3::splat(simd, Vec3::NEG_INFINITY),
            largest_scale: F::splat(simd, 0.0),
        }
    }

    /// The `min` changes nothing, but spares the loops a bounds check.
    #[inline(always)]
    fn pick(&self, columns: &[Column], [x, y, z]: &[(usize, f32); 3], at: usize) -> V3<S> {
        V3 {
            x: columns[x.0.min(2)].load(self.simd, at) * x.1,
            y: columns[y.0.min(2)].load(self.simd, at) * y.1,
            z: columns[z.0.min(2)].load(self.simd, at) * z.1,
        }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, batch: &Batch, out: &mut [Instance]) {
        self.measure(batch, out.len());
        let (whole, rest) = out.as_chunks_mut::<LANES>();
        for (at, out) in vectors(0, BATCH).zip(&mut *whole) {
            self.write_vector(batch, at, out);
        }
        if !rest.is_empty() {
            let mut last = [Instance::default(); LANES];
            self.write_vector(batch, whole.len() * LANES, &mut last);
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }

    #[inline(always)]
    fn measure(&mut self, batch: &Batch, count: usize) {
        for at in vectors(0, count) {
            let position = V3::load(self.simd, &batch.position, at);
            (self.least, self.greatest) = (self.least.min(position), self.greatest.max(position));
        }
        for at in vectors(0, if batch.has_scale { count } else { 1 }) {
            let V3 { x, y, z } = self.pick(&batch.scale, &self.scale, at);
            self.largest_scale = self.largest_scale.max(x.abs().max(y.abs()).max(z.abs()));
        }
    }

    #[inline(always)]
    fn write_vector(&self, batch: &Batch, at: usize, out: &mut [Instance; LANES]) {
        let simd = self.simd;
        let out: &mut [[[f32; 8]; 3]; LANES / 2] = bytemuck::cast_mut(out);

        batch.fetch(at, 5..6);
        let position = self.pick(&batch.position, &self.position, at);
        let ordinals = batch.ordinals(simd, at);
        let distance = match &self.distance {
            Some(ramp) => ramp.at(ordinals),
            None => batch.along.load(simd, at),
        };
        let first = rows_of_four(position.x, position.y, position.z, distance + 0.0);

        // Adding zero turns -0 into 0, whose sign would otherwise tell which passes the batch happened to need.
        let zero = V3::splat(simd, Vec3::ZERO);
        let axis = self.pick(&batch.rotation, &self.rotation, at) + zero;
        let second = rows_of_four(axis.x, axis.y, axis.z, batch.rotation[3].load(simd, at) + 0.0);

        let [x, y, z] = self.scale;
        let scale = if batch.has_scale {
            self.pick(&batch.scale, &self.scale, at) + zero
        } else {
            V3::splat(simd, Vec3::new(x.1, y.1, z.1) + 0.0)
        };
        let third = rows_of_four(scale.x, scale.y, scale.z, ordinals.bitcast());

        // Two instances are three whole vectors.
        for (pair, out) in out.iter_mut().enumerate() {
            let (a, b) = (2 * pair, 2 * pair + 1);
            first[a].combine(second[a]).store_array(&mut out[0]);
            third[a].combine(first[b]).store_array(&mut out[1]);
            second[b].combine(third[b]).store_array(&mut out[2]);
        }
    }

    #[inline(always)]
    pub(super) fn bounds(&self, reach: f64) -> Bounds {
        let in_host = |ours: Vec3| Vec3::from(self.position.map(|(axis, factor)| ours[axis] * factor)).as_dvec3();
        let pivots = Bounds::around([self.least.least(), self.greatest.greatest()].map(in_host));
        pivots.grown(reach * f64::from(self.largest_scale.reduce_max()))
    }
}
