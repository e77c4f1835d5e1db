//! The vertex kernels: a form bent along the path, or moved rigidly.
//!
//! Tangents go through the deformation's Jacobian, and normals through its cofactors, so they follow stretch, twist
//! and scale exactly and stay at right angles.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{DMat3, DVec3, Vec3};

use super::form::{Columns, Form, NORMAL, POSITION, TANGENT};
use super::rings::Rings;
use super::sink::Sink;
use crate::simd::{BATCH, Column, Kernel, LANES, V3};
use crate::{Space, Transform};

/// Normals and tangents take no scale as smaller than this share of the largest, so that a flat piece keeps some.
pub(super) const LEAST_SCALE: f64 = 1e-6;
/// In centimetres. The vertices at a piece's ends are multiples of it, so that `origin + vertex` is the same number
/// in the chunks on both sides. `f32` holds such multiples exactly for 250 m around an origin.
const QUANTUM: f64 = 0.002;

/// The space that vertices are written in.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub space: Space,
    /// The chunk's, in that space.
    pub origin: DVec3,
}

impl Output {
    pub(crate) fn new(space: Space, origin: DVec3) -> Self {
        Self { space, origin }
    }

    /// In the output's units.
    pub(crate) fn quantum(&self) -> f64 {
        self.space.power_of_two_within(QUANTUM)
    }
}

#[inline(always)]
fn combine<S: Simd>(axes: &[Vec3; 3], v: V3<S>) -> V3<S> {
    let simd = v.x.simd;
    V3::splat(simd, axes[0]) * v.x + V3::splat(simd, axes[1]) * v.y + V3::splat(simd, axes[2]) * v.z
}

#[inline(always)]
fn lane([x, y, z]: &[Column; 3], i: usize) -> Vec3 {
    Vec3::new(x.0[i], y.0[i], z.0[i])
}

#[inline(always)]
fn splat_lane<S: Simd>(simd: S, columns: &[Column; 3], i: usize) -> V3<S> {
    V3::splat(simd, lane(columns, i))
}

impl Rings {
    /// Gives the sink the eight vertices from `at`, as if all were in ring `i`.
    #[inline(always)]
    fn bend<S: Simd>(&self, simd: S, i: usize, snap: Option<f32>, columns: &Columns, at: usize, sink: &mut Sink) {
        let ([_, y, z], [n_x, n_y, n_z]) = (columns.vectors(simd, POSITION, at), columns.vectors(simd, NORMAL, at));
        let mut across = splat_lane(simd, &self.right, i) * y + splat_lane(simd, &self.up, i) * z;
        if let Some(snap) = snap {
            across = (across + V3::splat(simd, Vec3::splat(snap))) - V3::splat(simd, Vec3::splat(snap));
        }
        sink.position(splat_lane(simd, &self.center, i) + across);

        let ([at_axis, by_y, by_z], [forward, right, up]) = (&self.slope, &self.axes);
        let slope = splat_lane(simd, at_axis, i) + splat_lane(simd, by_y, i) * y + splat_lane(simd, by_z, i) * z;
        let axes = [lane(forward, i), lane(right, i), lane(up, i)];
        let (wide, tall) = (self.scale[0].0[i], self.scale[1].0[i]);
        let (side, top) = (n_y * tall, n_z * wide);
        let x = n_x * (wide * tall) - (side * slope.y + top * slope.z);
        sink.normal(combine(&axes, V3 { x, y: side * slope.x, z: top * slope.x }));
        if sink.wants_tangents() {
            let ([t_x, t_y, t_z], V3 { x, y, z }) = (columns.vectors(simd, TANGENT, at), slope);
            sink.tangent(combine(&axes, V3 { x: x * t_x, y: y * t_x + t_y * wide, z: z * t_x + t_z * tall }));
        }
    }
}

/// Some rings of one piece, which lie together in a batch.
pub(super) struct Queued {
    /// The index of the piece's form.
    pub form: usize,
    pub rings: Range<usize>,
    pub is_mirrored: bool,
}

/// Writes the vertices of a batch of rings.
pub(super) struct BendRings<'a, 'b, 'c> {
    pub rings: &'a Rings,
    pub queued: &'a [Queued],
    pub forms: &'a [Arc<Form>],
    pub output: &'a Output,
    pub sink: &'a mut Sink<'b, 'c>,
}

impl Kernel for BendRings<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rings, queued, forms, output, sink } = self;
        // Adding and then subtracting this number rounds a value to the quantum.
        let (snap, mut i) = (output.quantum() as f32 * 12_582_912.0, 0);
        for Queued { form, rings: own, is_mirrored } in queued {
            let form = &*forms[*form];
            let columns = form.columns();
            let mut at = own.start.checked_sub(1).map_or(0, |before| form.rings[before].end);
            if own.start == 0 {
                sink.start_piece(form, *is_mirrored);
            }
            for ring in &form.rings[own.clone()] {
                let snap = (rings.pinned >> i & 1 != 0).then_some(snap);
                while at < ring.end {
                    rings.bend(simd, i % BATCH, snap, &columns, at, sink);
                    let count = LANES.min(ring.end - at);
                    sink.advance(simd, &columns, count);
                    at += count;
                }
                i += 1;
            }
            if own.end == form.rings.len() {
                sink.finish_piece(form);
            }
        }
    }
}

/// `transform` is in our axes.
pub(super) struct MoveForm<'a, 'b, 'c> {
    pub transform: Transform,
    pub form: &'a Form,
    pub output: &'a Output,
    pub sink: &'a mut Sink<'b, 'c>,
}

impl Kernel for MoveForm<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { transform: Transform { position, rotation, scale }, form, output: Output { space, origin }, sink } =
            self;
        let turned = DMat3::from_quat(rotation.normalize());
        let axes_times =
            |factors: DVec3| [0, 1, 2].map(|i| space.direction_to_host(turned.col(i) * factors[i]).as_vec3());
        let share = |part: f64| (part.abs() / scale.abs().max_element()).max(LEAST_SCALE).copysign(part + 0.0);
        let shape = scale.map(share);
        let cofactors = DVec3::new(shape.y * shape.z, shape.x * shape.z, shape.x * shape.y);

        let offset = V3::splat(simd, (space.position_to_host(position) - origin).as_vec3());
        let [for_positions, for_normals, for_tangents] =
            [scale / space.centimetres_per_unit, cofactors, shape].map(axes_times);
        let columns = form.columns();
        sink.start_piece(form, shape.element_product() < 0.0);
        for at in (0..form.vertex_count).step_by(LANES) {
            sink.position(combine(&for_positions, columns.vectors(simd, POSITION, at).into()) + offset);
            sink.normal(combine(&for_normals, columns.vectors(simd, NORMAL, at).into()));
            if sink.wants_tangents() {
                sink.tangent(combine(&for_tangents, columns.vectors(simd, TANGENT, at).into()));
            }
            sink.advance(simd, &columns, LANES.min(form.vertex_count - at));
        }
        sink.finish_piece(form);
    }
}
