//! The vertex kernels: a form bent along the path, or moved rigidly.
//!
//! Tangents go through the deformation's Jacobian, and normals through its cofactors, so they follow stretch, twist
//! and scale exactly and stay at right angles.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{DMat3, DVec3, Vec3};

use super::form::{Columns, Eight, FIRST_UV, Form, NORMAL, One, POSITION, Pick, TANGENT, TANGENT_SIGN};
use super::rings::Rings;
use super::sink::{Apart, Sink, Spread, Together, VertexSlot, Vertices};
use crate::Transform;
use crate::base::simd::{BATCH, Column, Kernel, LANES, Places, V3};
use crate::context::Output;

/// Normals and tangents take no scale as smaller than this share of the largest, so that a flat piece keeps some.
pub(super) const LEAST_SCALE: f64 = 1e-6;
#[inline(always)]
fn combine<S: Simd>(axes: &[Vec3; 3], v: V3<S>) -> V3<S> {
    let simd = v.x.simd;
    V3::splat(simd, axes[0]) * v.x + V3::splat(simd, axes[1]) * v.y + V3::splat(simd, axes[2]) * v.z
}

#[inline(always)]
fn picked<S: Simd>(simd: S, [x, y, z]: &[Column; 3], ring: impl Pick) -> V3<S> {
    V3 { x: ring.of(simd, &x.0), y: ring.of(simd, &y.0), z: ring.of(simd, &z.0) }
}

/// What stays the same for all the vertices of a ring.
#[derive(Clone, Copy)]
struct Bending<'a, R> {
    rings: &'a Rings,
    ring: R,
    columns: &'a Columns<'a>,
    /// For a pinned ring, [`Output::snap`].
    snap: Option<f32>,
    /// This is -1 on a mirrored piece, and else 1.
    sign: f32,
}

impl<R: Pick> Bending<'_, R> {
    /// Gives the sink eight vertices: one ring's eight, or one of the form on eight rings.
    #[inline(always)]
    fn bend<S: Simd>(self, simd: S, vertex: impl Pick, spread: impl Spread, sink: &mut Sink) {
        let Self { rings, ring, columns, snap, sign } = self;
        let ([_, y, z], [n_x, n_y, n_z]) =
            (columns.vectors(simd, POSITION, vertex), columns.vectors(simd, NORMAL, vertex));
        let ([at_axis, by_y, by_z], [forward, right, up]) = (&rings.slope, &rings.axes);
        let mut slope = picked(simd, at_axis, ring) + picked(simd, by_y, ring) * y + picked(simd, by_z, ring) * z;
        // A vertex past the centre of a bend runs backward, but the triangles that are kept of it do not.
        slope.x = slope.x.abs();
        let skew = rings.is_skewed.then(|| ring.of(simd, &rings.skew.0));
        let (wide, tall) = (ring.of(simd, &rings.scale[0].0), ring.of(simd, &rings.scale[1].0));
        if sink.wants_tangents() {
            let [t_x, t_y, t_z] = columns.vectors(simd, TANGENT, vertex);
            let tangent = picked(simd, forward, ring) * (slope.x * t_x)
                + picked(simd, right, ring) * (slope.y * t_x + t_y * wide)
                + picked(simd, up, ring) * (slope.z * t_x + skew.map_or(t_z * tall, |skew| t_z * tall + t_y * skew));
            sink.put_tangents(tangent, columns.vector(simd, TANGENT_SIGN, vertex), sign, spread);
        }

        let (side, top) = (skew.map_or(n_y * tall, |skew| n_y * tall - n_z * skew), n_z * wide);
        let normal = picked(simd, forward, ring) * (n_x * (wide * tall) - (side * slope.y + top * slope.z))
            + picked(simd, right, ring) * (side * slope.x)
            + picked(simd, up, ring) * (top * slope.x);
        let mut across = picked(simd, &rings.right, ring) * y + picked(simd, &rings.up, ring) * z;
        if let Some(snap) = snap {
            across = (across + V3::splat(simd, Vec3::splat(snap))) - V3::splat(simd, Vec3::splat(snap));
        }
        let uv = [columns.vector(simd, FIRST_UV, vertex), columns.vector(simd, FIRST_UV + 1, vertex)];
        sink.put(Vertices { position: picked(simd, &rings.center, ring) + across, normal, uv, sign }, spread);
    }
}

fn sign_of(is_mirrored: bool) -> f32 {
    if is_mirrored { -1.0 } else { 1.0 }
}

/// Some rings of one piece, which lie together in a batch.
pub(super) struct Queued {
    /// The index of the piece's form.
    pub form: usize,
    pub rings: Range<usize>,
    pub slot: VertexSlot,
    pub is_mirrored: bool,
}

/// Writes the vertices of a batch of rings, eight of one ring at a time.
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
        let (snap, mut i) = (output.snap(), 0);
        for &Queued { form, rings: ref own, slot, is_mirrored } in queued {
            let form = &*forms[form];
            let (columns, sign) = (&form.columns(), sign_of(is_mirrored));
            let mut at = own.start.checked_sub(1).map_or(0, |before| form.rings[before].end);
            let from_here = VertexSlot { vertex: slot.vertex + at, index: slot.index + at * form.indices_per_vertex };
            let mut fetcher = sink.fetcher(form, from_here, 0);
            for ring in &form.rings[own.clone()] {
                let bending =
                    Bending { rings, ring: One(i % BATCH), columns, snap: rings.is_pinned(i).then_some(snap), sign };
                while at < ring.end {
                    // The lanes past the ring go to the piece's next vertices, and the next ring writes over them.
                    bending.bend(
                        simd,
                        Eight(at),
                        Together { first: slot.vertex + at, count: form.vertex_count - at },
                        sink,
                    );
                    let count = LANES.min(ring.end - at);
                    fetcher.advance(count);
                    at += count;
                }
                i += 1;
            }
            if own.end == form.rings.len() {
                sink.finish_piece(form, slot, is_mirrored);
            }
        }
    }
}

/// Writes some rings of eight pieces, one vertex of each piece at a time.
pub(super) struct BendAbreast<'a, 'b, 'c> {
    /// It has eight lanes for each of the form's rings in `own`.
    pub rings: &'a Rings,
    pub form: &'a Form,
    pub own: Range<usize>,
    /// If there are fewer than eight, the other lanes repeat the last piece.
    pub slots: &'a [VertexSlot],
    pub is_mirrored: bool,
    pub output: &'a Output,
    pub sink: &'a mut Sink<'b, 'c>,
}

impl Kernel for BendAbreast<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rings, form, own, slots, is_mirrored, output, sink } = self;
        let firsts =
            &Places::new(std::array::from_fn(|lane| slots[lane.min(slots.len() - 1)].vertex), form.vertex_count);
        let (columns, snap, sign) = (&form.columns(), output.snap(), sign_of(is_mirrored));
        let mut at = own.start.checked_sub(1).map_or(0, |before| form.rings[before].end);

        // The next eight pieces most likely follow these, so their vertices are fetched meanwhile.
        let from_here = VertexSlot {
            vertex: slots[0].vertex + LANES * at,
            index: slots[0].index + LANES * at * form.indices_per_vertex,
        };
        let mut fetcher = sink.fetcher(form, from_here, LANES * form.vertex_count);
        for (i, ring) in (0..BATCH / LANES).zip(&form.rings[own.clone()]) {
            let snap = rings.is_pinned(i * LANES).then_some(snap);
            let bending = Bending { rings, ring: Eight(i * LANES), columns, snap, sign };
            while at < ring.end {
                bending.bend(simd, One(at), Apart { firsts, offset: at }, sink);
                fetcher.advance(LANES);
                at += 1;
            }
        }
        if own.end == form.rings.len() {
            for &slot in slots {
                sink.finish_piece(form, slot, is_mirrored);
            }
        }
    }
}

/// `transform` is in our axes.
pub(super) struct MoveForm<'a, 'b, 'c> {
    pub transform: Transform,
    pub form: &'a Form,
    pub slot: VertexSlot,
    pub output: &'a Output,
    pub sink: &'a mut Sink<'b, 'c>,
}

impl Kernel for MoveForm<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            transform: Transform { position, rotation, scale },
            form,
            slot,
            output: Output { space, origin },
            sink,
        } = self;
        let turned = DMat3::from_quat(rotation.normalize());
        let axes_times =
            |factors: DVec3| [0, 1, 2].map(|i| space.direction_to_host(turned.col(i) * factors[i]).as_vec3());
        let share = |part: f64| (part.abs() / scale.abs().max_element()).max(LEAST_SCALE).copysign(part + 0.0);
        let shape = scale.map(share);
        let cofactors = DVec3::new(shape.y * shape.z, shape.x * shape.z, shape.x * shape.y);

        let offset = V3::splat(simd, (space.position_to_host(position) - origin).as_vec3());
        let [for_positions, for_normals, for_tangents] =
            [scale / space.centimetres_per_unit, cofactors, shape].map(axes_times);
        let (columns, is_mirrored) = (form.columns(), shape.element_product() < 0.0);
        let (sign, mut fetcher) = (sign_of(is_mirrored), sink.fetcher(form, slot, 0));
        for at in (0..form.vertex_count).step_by(LANES) {
            let (eight, spread) = (Eight(at), Together { first: slot.vertex + at, count: form.vertex_count - at });
            let position = combine(&for_positions, columns.vectors(simd, POSITION, eight).into()) + offset;
            let normal = combine(&for_normals, columns.vectors(simd, NORMAL, eight).into());
            let uv = [columns.vector(simd, FIRST_UV, eight), columns.vector(simd, FIRST_UV + 1, eight)];
            sink.put(Vertices { position, normal, uv, sign }, spread);
            if sink.wants_tangents() {
                let tangent = combine(&for_tangents, columns.vectors(simd, TANGENT, eight).into());
                sink.put_tangents(tangent, columns.vector(simd, TANGENT_SIGN, eight), sign, spread);
            }
            fetcher.advance(LANES);
        }
        sink.finish_piece(form, slot, is_mirrored);
    }
}
