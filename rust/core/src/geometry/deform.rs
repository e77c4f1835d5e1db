//! The vertex kernels: a form bent along the path, or moved rigidly.
//!
//! Tangents go through the deformation's Jacobian, and normals through its cofactors, so they follow stretch, twist
//! and scale exactly and stay at right angles.

use fearless_simd::prelude::*;
use glam::{DMat3, DVec3, Vec3};

use super::form::Form;
use super::rings::{Piece, Rings, lane};
use super::target::Sink;
use crate::path::Sampler;
use crate::place::CrossSection;
use crate::simd::{BATCH, F, Kernel, LANES, V3};
use crate::{Space, Transform};

/// Where a scale is zero, this much of the undeformed direction keeps a normal or tangent unit.
const TRACE: f32 = 1e-12;
/// In centimetres. The vertices at a piece's ends are multiples of it, so that `origin + vertex` is the same number
/// in the chunks on both sides. `f32` holds such multiples exactly for 250 m around an origin.
const QUANTUM: f64 = 0.002;

/// The space that vertices are written in.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub space: Space,
    /// The chunk's, in that space.
    pub origin: DVec3,
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f32], at: usize) -> F<S> {
    F::from_slice(simd, &column[at..at + LANES])
}

#[inline(always)]
fn load_vector<S: Simd>(simd: S, columns: &[Vec<f32>], at: usize) -> V3<S> {
    V3 { x: load(simd, &columns[0], at), y: load(simd, &columns[1], at), z: load(simd, &columns[2], at) }
}

#[inline(always)]
fn combine<S: Simd>(axes: &[Vec3; 3], v: V3<S>) -> V3<S> {
    let simd = v.x.simd;
    V3::splat(simd, axes[0]) * v.x + V3::splat(simd, axes[1]) * v.y + V3::splat(simd, axes[2]) * v.z
}

/// One ring, ready for its vertices.
struct Section {
    /// In the output's space, like the next three.
    center: Vec3,
    right: Vec3,
    up: Vec3,
    axes: [Vec3; 3],
    /// Adding and subtracting this rounds to the quantum; zero leaves a value alone.
    snap: f32,
    /// In the ring's own axes, the derivative by x is `slope[0] + y · slope[1] + z · slope[2]`. It shares an
    /// arbitrary factor with `scale`, which keeps both near 1.
    slope: [Vec3; 3],
    scale: [f32; 2],
}

impl Section {
    #[inline(always)]
    fn new(rings: &Rings, i: usize, axes: &[(usize, f32); 3], to_host: f32) -> Self {
        let [(x, x_sign), (y, y_sign), (z, z_sign)] = *axes;
        let convert = |columns: &[crate::simd::Column; 3]| {
            Vec3::new(columns[x].0[i] * x_sign, columns[y].0[i] * y_sign, columns[z].0[i] * z_sign)
        };
        let axes = [convert(&rings.axes[0]), convert(&rings.axes[1]), convert(&rings.axes[2])];
        let (wide, tall, spin, velocity) =
            (rings.scale[0].0[i], rings.scale[1].0[i], lane(&rings.spin, i), lane(&rings.velocity, i));
        let factor = 1.0 / (wide.abs() + tall.abs() + velocity.x.abs() + TRACE);
        Self {
            center: convert(&rings.center) * to_host,
            right: axes[1] * (wide * to_host),
            up: axes[2] * (tall * to_host),
            axes,
            snap: 0.0,
            slope: [
                velocity * factor,
                Vec3::new(-spin.z * wide, rings.scale_slope[0].0[i], spin.x * wide) * factor,
                Vec3::new(spin.y * tall, -spin.x * tall, rings.scale_slope[1].0[i]) * factor,
            ],
            scale: [wide * factor, tall * factor],
        }
    }

    /// Takes the position from the same `f64` cross-section that the neighbouring piece takes it from.
    fn pin(&mut self, end: &CrossSection, Output { space, origin }: &Output) {
        let quantum = space.power_of_two_within(QUANTUM);
        self.center = ((space.position_to_host(end.position) / quantum).round() * quantum - origin).as_vec3();
        self.right = space.position_to_host(end.frame.y * end.scale.x).as_vec3();
        self.up = space.position_to_host(end.frame.z * end.scale.y).as_vec3();
        self.snap = quantum as f32 * 12_582_912.0;
    }
}

pub(super) struct BendForm<'a, 'b, 'c> {
    pub piece: &'a Piece<'a>,
    pub form: &'a Form,
    pub output: &'a Output,
    pub sampler: &'a mut Sampler<'b>,
    pub rings: &'a mut Rings,
    pub sink: &'a mut Sink<'b, 'c>,
}

impl Kernel for BendForm<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { piece, form, output, sampler, rings, sink } = self;
        let ends = [0, 1].map(|end| CrossSection::new(&piece.section, &piece.bend, end));
        let mirrored = ends[0].scale.element_product() + ends[1].scale.element_product() < 0.0;
        let sign = if mirrored { -1.0 } else { 1.0 };
        let tangent_sign = sign * output.space.handedness() as f32;
        let (axes, to_host) = (output.space.host_axes(), output.space.length_to_host(1.0) as f32);

        let mut at = 0;
        for batch in form.rings.chunks(BATCH) {
            rings.fill(simd, piece, sampler, batch.iter().map(|ring| ring.along));
            for (i, ring) in batch.iter().enumerate() {
                let mut section = Section::new(rings, i % BATCH, &axes, to_host);
                if ring.along == 0.0 || ring.along == 1.0 {
                    section.pin(&ends[ring.along as usize], output);
                }
                while at < ring.end {
                    bend_vector(simd, form, at, &section, [sign, tangent_sign], sink);
                    let count = LANES.min(ring.end - at);
                    sink.advance(simd, count);
                    at += count;
                }
            }
        }
        sink.flush(simd);
        sink.finish_piece(form, mirrored != output.space.reverses_triangles());
    }
}

#[inline(always)]
fn bend_vector<S: Simd>(
    simd: S,
    form: &Form,
    at: usize,
    section: &Section,
    [sign, tangent_sign]: [f32; 2],
    sink: &mut Sink,
) {
    let (y, z) = (load(simd, &form.positions[1], at), load(simd, &form.positions[2], at));
    let (across, snap) = (
        V3::splat(simd, section.right) * y + V3::splat(simd, section.up) * z,
        V3::splat(simd, Vec3::splat(section.snap)),
    );
    sink.position(V3::splat(simd, section.center) + ((across + snap) - snap));

    let [wide, tall] = section.scale;
    let slope = V3::splat(simd, section.slope[0])
        + V3::splat(simd, section.slope[1]) * y
        + V3::splat(simd, section.slope[2]) * z;
    if sink.wants_normals() {
        let n = load_vector(simd, &form.normals, at);
        let (side, top) = (n.y * (tall * sign), n.z * (wide * sign));
        let x = n.x * (wide * tall * sign + TRACE) - (side * slope.y + top * slope.z);
        let local = V3 { x, y: side * slope.x + n.y * TRACE, z: top * slope.x + n.z * TRACE };
        sink.normal(combine(&section.axes, local.unit()));
    }
    if sink.wants_tangents() {
        let t = load_vector(simd, &form.tangents, at);
        let local = slope * t.x + t.times(V3::splat(simd, Vec3::new(0.0, wide, tall) + TRACE));
        sink.tangent(combine(&section.axes, local.unit()), load(simd, &form.tangents[3], at) * tangent_sign);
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
        let mirrored = scale.element_product() < 0.0;
        let sign = if mirrored { -1.0 } else { 1.0 };
        let shape = scale / scale.abs().max_element().max(f64::MIN_POSITIVE);
        let cofactors = DVec3::new(shape.y * shape.z, shape.x * shape.z, shape.x * shape.y) * sign;

        let offset = V3::splat(simd, (space.position_to_host(position) - origin).as_vec3());
        let for_positions = axes_times(scale / space.centimetres_per_unit);
        let (for_normals, for_tangents) =
            (axes_times(cofactors + f64::from(TRACE)), axes_times(shape + f64::from(TRACE)));
        let tangent_sign = (sign * space.handedness()) as f32;
        for at in (0..form.vertex_count).step_by(LANES) {
            sink.position(combine(&for_positions, load_vector(simd, &form.positions, at)) + offset);
            if sink.wants_normals() {
                sink.normal(combine(&for_normals, load_vector(simd, &form.normals, at)).unit());
            }
            if sink.wants_tangents() {
                let tangent = combine(&for_tangents, load_vector(simd, &form.tangents, at)).unit();
                sink.tangent(tangent, load(simd, &form.tangents[3], at) * tangent_sign);
            }
            sink.advance(simd, LANES.min(form.vertex_count - at));
        }
        sink.flush(simd);
        sink.finish_piece(form, mirrored != space.reverses_triangles());
    }
}
