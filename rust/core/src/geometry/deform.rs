//! The vertex kernels: a form bent along the path, or moved rigidly.
//!
//! Tangents go through the deformation's Jacobian, and normals through its cofactors, so they follow stretch, twist
//! and scale exactly and stay at right angles.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use glam::{DMat3, DVec3, Vec3};

use super::bent::Piece;
use super::form::{Columns, Form, NORMAL, POSITION, TANGENT};
use super::rings::{Rings, lane};
use super::sink::Sink;
use crate::path::Sampler;
use crate::path::cubic::nearest_whole;
use crate::place::CrossSection;
use crate::simd::{BATCH, Column, F, Kernel, LANES, V3};
use crate::{Space, Transform};

/// Normals and tangents take no scale as smaller than this share of the largest, so that a flat piece keeps some.
const LEAST_SCALE: f32 = 1e-6;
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

/// A batch of rings, ready for their vertices.
#[derive(Zeroable)]
pub(super) struct Sections {
    rings: Rings,
    /// In the output's space, like the next three.
    center: [Column; 3],
    right: [Column; 3],
    up: [Column; 3],
    axes: [[Column; 3]; 3],
    /// In a ring's own axes, the derivative by x is `slope[0] + y · slope[1] + z · slope[2]`. It shares an arbitrary
    /// factor with `scale`, which keeps both near 1.
    slope: [[Column; 3]; 3],
    scale: [Column; 2],
}

#[inline(always)]
fn splat_lane<S: Simd>(simd: S, columns: &[Column; 3], i: usize) -> V3<S> {
    V3::splat(simd, lane(columns, i))
}

impl Sections {
    #[inline(always)]
    fn convert<S: Simd>(&mut self, simd: S, count: usize, space: &Space) {
        let (rings, axes, to_host) = (&self.rings, space.host_axes(), space.length_to_host(1.0) as f32);
        for at in (0..count.min(BATCH)).step_by(LANES) {
            let (wide, tall) = (rings.scale[0].load(simd, at), rings.scale[1].load(simd, at));
            let (right, up) = (V3::pick(simd, &rings.axes[1], &axes, at), V3::pick(simd, &rings.axes[2], &axes, at));
            (V3::pick(simd, &rings.center, &axes, at) * F::splat(simd, to_host)).store(&mut self.center, at);
            let (mut across, mut above) = (right, up);
            if rings.is_sheared {
                across = across + V3::pick(simd, &rings.shear[0], &axes, at);
                above = above + V3::pick(simd, &rings.shear[1], &axes, at);
            }
            (across * (wide * to_host)).store(&mut self.right, at);
            (above * (tall * to_host)).store(&mut self.up, at);
            V3::pick(simd, &rings.axes[0], &axes, at).store(&mut self.axes[0], at);
            right.store(&mut self.axes[1], at);
            up.store(&mut self.axes[2], at);

            let (spin, velocity) = (V3::load(simd, &rings.spin, at), V3::load(simd, &rings.velocity, at));
            let factor = F::splat(simd, 1.0) / (wide.abs() + tall.abs() + velocity.x.abs() + 1e-12);
            let (wider, taller) = (rings.scale_slope[0].load(simd, at), rings.scale_slope[1].load(simd, at));
            (velocity * factor).store(&mut self.slope[0], at);
            (V3 { x: -spin.z * wide, y: wider, z: spin.x * wide } * factor).store(&mut self.slope[1], at);
            (V3 { x: spin.y * tall, y: -spin.x * tall, z: taller } * factor).store(&mut self.slope[2], at);
            for (column, scale) in self.scale.iter_mut().zip([wide * factor, tall * factor]) {
                column.store(at, scale.abs().max(LEAST_SCALE).copysign(scale + 0.0));
            }
        }
    }

    /// Takes a ring's position from the same `f64` cross-section that the neighbouring piece takes it from.
    /// Returns the number that rounds a value to the quantum when it is added and subtracted.
    fn pin(&mut self, i: usize, end: &CrossSection, Output { space, origin }: &Output) -> f32 {
        let quantum = space.power_of_two_within(QUANTUM);
        let center = (space.position_to_host(end.position) / quantum).map(nearest_whole) * quantum - origin;
        let [right, up] = [(end.frame.y + end.shear[0]) * end.scale.x, (end.frame.z + end.shear[1]) * end.scale.y]
            .map(|v| space.position_to_host(v));
        for (columns, value) in [(&mut self.center, center), (&mut self.right, right), (&mut self.up, up)] {
            (0..3).for_each(|axis| columns[axis].0[i] = value[axis] as f32);
        }
        quantum as f32 * 12_582_912.0
    }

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

pub(super) struct BendForm<'a, 'b, 'c, 'path> {
    pub piece: &'a Piece<'a, 'path>,
    pub form: &'a Form,
    pub output: &'a Output,
    pub sampler: &'a mut Sampler<'b, 'path>,
    pub sections: &'a mut Sections,
    pub sink: &'a mut Sink<'b, 'c>,
}

impl Kernel for BendForm<'_, '_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { piece, form, output, sampler, sections, sink } = self;
        let extent = piece.extent();
        let ends = extent.map(|along| piece.cross_section(along));
        let mirrored = ends[0].scale.element_product() + ends[1].scale.element_product() < 0.0;
        let columns = form.columns();
        sink.start_piece(form, mirrored);

        let mut at = 0;
        for batch in form.rings.chunks(BATCH) {
            sections.rings.fill(simd, piece, sampler, batch.iter().map(|ring| ring.along));
            sections.convert(simd, batch.len(), &output.space);
            for (i, ring) in (0..BATCH).zip(batch) {
                let snap = match extent.iter().position(|&end| end == ring.along) {
                    Some(end) => Some(sections.pin(i, &ends[end], output)),
                    // An overhanging mesh may have a loop where it meets its neighbour.
                    None if matches!(piece.share(ring.along), 0.0 | 1.0) => {
                        Some(sections.pin(i, &piece.cross_section(ring.along), output))
                    }
                    None => None,
                };
                while at < ring.end {
                    sections.bend(simd, i, snap, &columns, at, sink);
                    let count = LANES.min(ring.end - at);
                    sink.advance(simd, &columns, count);
                    at += count;
                }
            }
        }
        sink.finish_piece(form);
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
        let share = |part: f64| (part.abs() / scale.abs().max_element()).max(LEAST_SCALE.into()).copysign(part + 0.0);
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
