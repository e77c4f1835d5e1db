//! How many slices a bent piece needs, found by measuring how far its corners stray from straight lines.

use fearless_simd::Simd;
use glam::{DVec3, Vec3};

use super::bent::Piece;
use super::rings::{Rings, lane};
use crate::Bounds;
use crate::path::cubic::Cubic;
use crate::path::{Sampler, Side};
use crate::plan::Course;
use crate::simd::{BATCH, Kernel};

const MAX_SLICES: u16 = 256;
const PROBES_PER_SLICE: usize = 4;
const MAX_PROBES: usize = 4096;

pub(super) struct Probe {
    /// Of the mesh's bounds.
    corners: [Vec3; 4],
    scale: f32,
    /// In radians, over the whole piece.
    twist: f32,
}

/// Returns the number of slices.
pub(super) struct Measure<'a, 'path> {
    pub piece: &'a Piece<'a, 'path>,
    pub tolerance: f64,
    pub rings: &'a mut Rings,
    pub probes: &'a mut Vec<Probe>,
}

/// Each count that is used is a form to make and keep, so above 8 there are four to each doubling.
fn round_up(slices: u16) -> u16 {
    slices.next_multiple_of(1 << slices.ilog2().saturating_sub(2)).min(MAX_SLICES)
}

impl Kernel for Measure<'_, '_> {
    type Output = u16;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> u16 {
        if self.tolerance == 0.0 {
            return 1;
        }
        let (section, [start, end], [least, most]) =
            (&self.piece.lane.stretch, self.piece.distances(), self.piece.extent());
        let first = section.place(start, Side::Leaving);
        let (origin, parts) = match self.piece.bend.course {
            Course::Link { curve, .. } => (curve.0[0], 1),
            Course::Ground { footings, .. } => (first.position(start), footings.len()),
            Course::Lane if end <= first.to => (first.position(start), 1),
            Course::Lane => (first.position(start), section.places(start, end).count()),
        };
        let least_probes = (PROBES_PER_SLICE * parts).clamp(if self.piece.is_plain { 7 } else { 16 }, MAX_PROBES);
        let own_slices = (most - least) / self.piece.mesh.coarseness().longest;

        let mut slices = 1;
        loop {
            let per_slice = least_probes.div_ceil(slices.into()).max(PROBES_PER_SLICE);
            self.probe(simd, origin, per_slice * usize::from(slices));
            let (sag, twist) = self.errors(per_slice, slices);
            let error_with = |more: u16| {
                let shrink = f64::from(slices) / f64::from(more);
                (sag * shrink + twist) * shrink
            };
            let is_enough = |more: &u16| error_with(*more) <= self.tolerance;
            let needed = round_up((slices..MAX_SLICES).find(is_enough).unwrap_or(MAX_SLICES));
            // The guess is checked at the new count, unless the mesh's own loops leave a wide margin.
            if needed == slices || 2.0 * f64::from(needed) <= own_slices {
                return if f64::from(needed) <= own_slices { 1 } else { needed };
            }
            slices = needed;
        }
    }
}

impl Measure<'_, '_> {
    #[inline(always)]
    fn probe<S: Simd>(&mut self, simd: S, origin: DVec3, intervals: usize) {
        let (min, max) = (self.piece.mesh.bounds.min.as_vec3(), self.piece.mesh.bounds.max.as_vec3());
        let mut sampler = Sampler::new(&self.piece.lane.stretch, origin);
        let [least, most] = self.piece.extent();
        let along =
            |i: usize| if i == intervals { most } else { least + (most - least) * (i as f64 / intervals as f64) };
        self.probes.clear();
        for first in (0..=intervals).step_by(BATCH) {
            let batch = first..(intervals + 1).min(first + BATCH);
            self.rings.fill(simd, self.piece, &mut sampler, batch.clone().map(along));
            let rings = &*self.rings;
            self.probes.extend((0..batch.len()).map(|i| {
                let (center, scales) = (lane(&rings.center, i), [rings.scale[0].0[i], rings.scale[1].0[i]]);
                let (right, up) = (lane(&rings.axes[1], i) * scales[0], lane(&rings.axes[2], i) * scales[1]);
                let corners = [(min.y, min.z), (min.y, max.z), (max.y, min.z), (max.y, max.z)];
                Probe {
                    corners: corners.map(|(y, z)| center + right * y + up * z),
                    scale: scales[0].abs().max(scales[1].abs()),
                    twist: rings.spin[0].0[i].abs() * (self.piece.mesh.bounds.size().x * (most - least)) as f32,
                }
            }));
        }
    }

    /// The error that falls with the square of a slice's length, and the one that falls only with the length.
    fn errors(&self, per_slice: usize, slices: u16) -> (f64, f64) {
        let mut square_sag = 0.0_f32;
        for slice in self.probes.windows(per_slice + 1).step_by(per_slice) {
            for corner in 0..4 {
                let start = slice[0].corners[corner];
                let chord = (slice[per_slice].corners[corner] - start).normalize_or_zero();
                for probe in &slice[1..per_slice] {
                    square_sag =
                        square_sag.max((probe.corners[corner] - start).reject_from_normalized(chord).length_squared());
                }
            }
        }
        // Probes may miss the deepest place of an arc, by this much.
        let missed = 1.0 / (1.0 - (per_slice % 2) as f64 / (per_slice * per_slice) as f64);
        // A twisted quad's diagonal is off its middle by a quarter of the twist times the width.
        let twist = self.probes.iter().map(|probe| probe.twist * probe.scale).fold(0.0, f32::max);
        (
            f64::from(square_sag).sqrt() * missed,
            f64::from(twist) * self.piece.mesh.coarseness().widest / (4.0 * f64::from(slices)),
        )
    }
}

/// Bounds that hold the piece, however its frame turns.
pub(super) fn bounds(piece @ Piece { bend, lane, mesh, .. }: &Piece) -> Bounds {
    if !piece.is_plain || bend.window != [0.0, 1.0] {
        return sampled_bounds(piece);
    }
    let (section, mesh_length) = (&lane.stretch, piece.mesh_length());
    let ([start, end], mut path, mut point_scale) = (bend.ends, Bounds::EMPTY, 0.0_f64);
    for place in section.places(start, end) {
        let [from, to] = [start, end].map(|distance| place.leaf.parameter(place.unit(distance)));
        let hold = |curve: &Cubic<DVec3>| {
            let [middle, a, b, c] = curve.around((from + to) * 0.5, (to - from) * 0.5).0;
            let reach = a.abs() + b.abs() + c.abs();
            Bounds { min: middle - reach, max: middle + reach }
        };
        let scale = hold(&place.shape.scale);
        path = path.union(&hold(&place.shape.position));
        point_scale = point_scale.max(scale.min.abs().max(scale.max.abs()).with_x(0.0).max_element());
    }
    let scale = point_scale * bend.scales[0].abs().max(bend.scales[1].abs()).max_element();
    let length = (end - start) / section.path.settings.distance_scale.min_element();
    let (overhang, bulge) = (mesh.coarseness().overhang, if bend.tilt == [0.0; 2] { 0.0 } else { length / 2.0 });
    path.grown(
        bend.offset.length() + (mesh.girth() + overhang) * scale + overhang * length / mesh_length + bulge + 0.01,
    )
}

/// The same, from cross-sections that are grown by the longest step between two.
fn sampled_bounds(piece: &Piece) -> Bounds {
    const STEPS: u32 = 16;
    let ([least, most], [from, to], mesh) = (piece.extent(), piece.distances(), piece.mesh);
    let overhang = mesh.coarseness().overhang;
    let (mut bounds, mut reach, mut last) = (Bounds::EMPTY, 0.0_f64, None);
    let mut stride = (to - from) / f64::from(STEPS) / piece.lane.stretch.path.settings.distance_scale.min_element();
    for step in 0..=STEPS {
        let section = piece.cross_section(if step == STEPS {
            most
        } else {
            least + (most - least) * f64::from(step) / f64::from(STEPS)
        });
        let shear = 1.0 + section.shear[0].length() + section.shear[1].length();
        reach = reach.max((mesh.girth() + overhang) * section.scale.abs().max_element() * shear);
        stride = stride.max(last.replace(section.position).map_or(0.0, |last| last.distance(section.position)));
        bounds = bounds.union(&Bounds::around([section.position]));
    }
    let relief = match piece.bend.course {
        Course::Ground { footings, .. } => {
            footings.windows(2).map(|pair| (pair[0].height - pair[1].height).abs()).fold(0.0, f64::max)
        }
        _ => 0.0,
    };
    // A bevel's wedge swings round the path.
    let swing = piece
        .lane
        .corners
        .touching(to, to)
        .next()
        .map_or(0.0, |corner| 2.0 * corner.poses[0].position.distance(last.unwrap_or_default()));
    let past_ends = overhang * stride * f64::from(STEPS) / (mesh.bounds.size().x * (most - least)).max(1e-3);
    bounds.grown(1.25 * reach + stride + relief + swing + past_ends + 0.01)
}
