//! Sweeps a part straight into the host's buffers. The lanes are rings, so a profile of any size fills them.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec2, Vec3};

use super::compiled::CompiledLoft;
use super::profile::Sheet;
use super::write::Cursor;
use crate::base::simd::{BATCH, Column, F, Kernel, LANES, Quat};
use crate::base::simd::{Stream, V3, WideColumn, cubic, prefetch, rows_of_four, unit};
use crate::context::Indices;
use crate::curve::path::cubic::nearest_whole;
use crate::curve::path::{LeafLanes, SAME_PLACE, Sampler, Side, Stretch};

/// In centimetres. Slopes along the path are differences over this distance.
const NUDGE: f64 = 1.0;
/// Of a leaf's half length, if that is less.
const LARGEST_NUDGE: f64 = 0.01;
/// A scale of zero would leave no normal.
const LEAST_SCALE: f32 = 1e-7;
/// Columns are worked on in short passes over this many, which overlap better than one long chain of steps does.
const COLUMNS: usize = 32;

/// A batch of rings. A point (y, z) of the profile is at `terms[0]` + y · `terms[1]` + z · `terms[2]`.
#[derive(Zeroable)]
struct Rings {
    /// In centimetres from the chunk's origin, along our axes.
    terms: [[Column; 3]; 3],
    /// What a small step along the path adds to each term.
    slopes: [[Column; 3]; 3],
    u: Column,
    /// What the ground adds to each ring's height, and how fast the loft rises for each centimetre before and after it.
    lift: [Column; 3],
    /// For some columns of one vector of these rings, in the output's axes.
    normals: [[Column<LANES>; 3]; COLUMNS],
}

/// What is the same for every ring.
struct Stance {
    offset: Option<Vec3>,
    /// In turns.
    roll: f32,
    scale: [f32; 2],
    /// The world's up, if the ground lifts the rings.
    up: Option<Vec3>,
}

/// What the ground adds to the rings of a part.
pub(super) struct Lifts<'a> {
    /// One for each ring, or none at all.
    pub heights: &'a [f64],
    /// How high each ring is without them, and where along the part.
    pub bases: &'a [f64],
    pub distances: &'a [f64],
    /// How fast the loft rises along the band before the part, and along the band after it.
    pub slopes_around: [Option<f64>; 2],
}

impl Lifts<'_> {
    /// Gives how fast the lifted loft rises along the band that starts at a ring, if there is one.
    pub(super) fn slope_after(&self, ring: usize) -> Option<f64> {
        let rise = (self.heights.get(ring + 1)? - self.heights[ring]) + (self.bases[ring + 1] - self.bases[ring]);
        Some(rise / (self.distances[ring + 1] - self.distances[ring]).max(SAME_PLACE))
    }

    /// Fills the columns for some of the rings. A ring at the loft's end has its one band's slope on both sides.
    fn fill(&self, rings: Range<usize>, [heights, arriving, leaving]: &mut [Column; 3]) {
        let slope_after = |ring| self.slope_after(ring);
        let mut before = rings.start.checked_sub(1).map_or(self.slopes_around[0], slope_after);
        for (lane, ring) in (0..BATCH).zip(rings) {
            let after = slope_after(ring).or(self.slopes_around[1]);
            arriving.0[lane] = before.or(after).unwrap_or(0.0) as f32;
            leaving.0[lane] = after.or(before).unwrap_or(0.0) as f32;
            (heights.0[lane], before) = (self.heights[ring] as f32, after);
        }
    }
}

impl Stance {
    /// The direction of the path, and the terms without its position.
    #[inline(always)]
    fn terms<S: Simd>(&self, leaf: &LeafLanes, u: F<S>, v: F<S>) -> (V3<S>, [V3<S>; 3]) {
        let (simd, direction) = (u.simd, leaf.direction(v));
        let mut frame = match &leaf.up {
            Some(up) => Quat::along(direction, V3::cubic(up, v)).unit(),
            None => Quat::level(direction).unit(),
        };
        if let Some((roll, slope)) = leaf.roll {
            frame = frame.rolled(cubic(&roll, v) + u * slope);
        }
        let offset = match self.offset {
            Some(offset) => frame.rotate(V3::splat(simd, offset)),
            None => V3::splat(simd, Vec3::ZERO),
        };
        if self.roll != 0.0 {
            frame = frame.rolled(F::splat(simd, self.roll));
        }
        let scale = match &leaf.scale {
            Some((scale, floor)) => V3::cubic(scale, v).max(V3::splat(simd, *floor)),
            None => V3::splat(simd, Vec3::ONE),
        };
        let ([_, right, up], wide, tall) = (frame.axes(), scale.y * self.scale[0] + 0.0, scale.z * self.scale[1] + 0.0);
        (
            direction,
            [
                offset,
                right * wide.abs().max(LEAST_SCALE).copysign(wide),
                up * tall.abs().max(LEAST_SCALE).copysign(tall),
            ],
        )
    }
}

impl Rings {
    #[inline(always)]
    fn fill_vector<S: Simd>(&mut self, stance: &Stance, leaf: &LeafLanes, u: F<S>, at: usize) {
        let nudge = (NUDGE * leaf.rate).min(LARGEST_NUDGE);
        let later_u = u + nudge as f32;
        let (v, later_v) = (leaf.parameter(u), leaf.parameter(later_u));
        let ((direction, terms), (_, later)) = (stance.terms(leaf, u, v), stance.terms(leaf, later_u, later_v));
        // Positions are too large to take a difference of.
        let mut center = leaf.position(v) + terms[0];
        let mut slope = direction * ((later_v - v) * leaf.speed) + (later[0] - terms[0]);
        if let Some(up) = stance.up {
            let (simd, step) = (u.simd, (nudge / leaf.rate) as f32);
            let up = V3::splat(simd, up);
            center = center + up * self.lift[0].load(simd, at);
            // This halves the angle between the two bands. With their mean, a cliff would outweigh the flat beside it.
            let level = slope - up * slope.dot(up);
            let before = level + up * (self.lift[1].load(simd, at) * step);
            let after = level + up * (self.lift[2].load(simd, at) * step);
            let lengths = [before.dot(before).sqrt(), after.dot(after).sqrt()];
            slope = before + (after - before) * (lengths[0] / (lengths[0] + lengths[1]).max(f32::MIN_POSITIVE));
        }
        center.store(&mut self.terms[0], at);
        slope.store(&mut self.slopes[0], at);
        for term in 1..3 {
            terms[term].store(&mut self.terms[term], at);
            (later[term] - terms[term]).store(&mut self.slopes[term], at);
        }
    }
}

/// The vertices of one column in a vector of rings.
#[derive(Clone, Copy)]
struct Places {
    first: usize,
    step: usize,
    count: usize,
}

impl Places {
    #[inline(always)]
    fn store_whole<S: Simd>(self, stream: &mut Stream<8>, position: V3<S>, normal: V3<S>, [u, v]: [F<S>; 2]) {
        let (front, back) =
            (rows_of_four(position.x, position.y, position.z, normal.x), rows_of_four(normal.y, normal.z, u, v));
        let mut whole = [[0.0; 8]; LANES];
        for lane in 0..LANES {
            whole[lane] = *front[lane].combine(back[lane]);
        }
        stream.scatter(self.first, self.step, self.count, &whole);
    }

    #[inline(always)]
    fn store<S: Simd, const N: usize>(self, stream: &mut Option<Stream<N>>, V3 { x, y, z }: V3<S>, w: F<S>) {
        if let Some(stream) = stream {
            let r = rows_of_four(x, y, z, w);
            stream.scatter(
                self.first,
                self.step,
                self.count,
                &[*r[0], *r[1], *r[2], *r[3], *r[4], *r[5], *r[6], *r[7]],
            );
        }
    }
}

pub(super) struct SweepPart<'a, 'b, 'c> {
    pub compiled: &'a CompiledLoft,
    pub span: &'a Stretch<'a>,
    pub distances: &'a [f64],
    pub lifts: Lifts<'a>,
    /// Otherwise the last ring is left to the next part.
    pub is_last: bool,
    /// At the first ring, and for each centimetre.
    pub u: [f64; 2],
    pub is_turned: bool,
    pub sheet: &'a Sheet,
    pub cursor: &'a mut Cursor<'b, 'c>,
}

impl Kernel for SweepPart<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let (loft, output) = (self.compiled.loft(), self.cursor.output);
        let stance = Stance {
            offset: Some(DVec3::new(0.0, loft.offset.x, loft.offset.y).as_vec3())
                .filter(|offset| *offset != Vec3::ZERO),
            roll: (loft.roll / 360.0 - nearest_whole(loft.roll / 360.0)) as f32,
            scale: loft.scale.as_vec2().into(),
            up: (!self.lifts.heights.is_empty()).then(|| self.compiled.setup.up.as_vec3()),
        };
        let origin = output.space.position_from_host(output.origin);
        let mut sampler = Sampler::new(self.span, Side::Leaving.of(self.distances[0]));
        let (mut rings, mut distances) = (Rings::zeroed(), WideColumn::zeroed());
        let (all, mut bands) = (self.distances, self.distances.len() - 1);
        // The last ring belongs to the leaf that arrives there.
        let last = (all[bands] - 2.0 * SAME_PLACE).max(all[0]);
        for (first, batch) in (0..).step_by(BATCH).zip(all[..bands + usize::from(self.is_last)].chunks(BATCH)) {
            if stance.up.is_some() {
                self.lifts.fill(first..first + batch.len(), &mut rings.lift);
            }
            for ((distance, u), &own) in distances.0.iter_mut().zip(&mut rings.u.0).zip(batch) {
                (*distance, *u) =
                    (if own < last { own } else { last }, (self.u[0] + self.u[1] * (own - all[0])) as f32);
            }
            let mut at = 0;
            while at < batch.len() {
                sampler.seek(Side::Leaving.of(distances.0[at]));
                let is_held = |&distance: &f64| Side::Leaving.of(distance) < sampler.holds.end;
                let (leaf, held) =
                    (&sampler.rounded(origin), distances.0[at..batch.len()].partition_point(is_held).max(1));
                for at in (at..at + held).step_by(LANES) {
                    rings.fill_vector(&stance, leaf, leaf.unit(simd, &distances, at), at);
                }
                at += held;
            }
            for at in (0..batch.len()).step_by(LANES) {
                let count = LANES.min(batch.len() - at);
                self.write_vertices(simd, &mut rings, at % BATCH, count);
                self.write_indices(count.min(bands));
                (self.cursor.vertex, bands) =
                    (self.cursor.vertex + count * self.sheet.columns.len(), bands.saturating_sub(count));
            }
        }
    }
}

/// One vector of rings, in the output's axes.
struct Frames<S: Simd> {
    right: V3<S>,
    up: V3<S>,
    slopes: [V3<S>; 3],
}

impl<S: Simd> Frames<S> {
    #[inline(always)]
    fn vector(&self, simd: S, vector: Vec2) -> V3<S> {
        self.right * F::splat(simd, vector.x) + self.up * F::splat(simd, vector.y)
    }

    /// The direction of a point's line.
    #[inline(always)]
    fn along(&self, simd: S, point: Vec2) -> V3<S> {
        self.slopes[0] + self.slopes[1] * F::splat(simd, point.x) + self.slopes[2] * F::splat(simd, point.y)
    }
}

impl SweepPart<'_, '_, '_> {
    #[inline(always)]
    fn write_vertices<S: Simd>(&mut self, simd: S, rings: &mut Rings, at: usize, count: usize) {
        let (space, first, step) = (&self.cursor.output.space, self.cursor.vertex, self.sheet.columns.len());
        let (axes, to_host) = (space.host_axes(), space.length_to_host(1.0) as f32);
        let Rings { terms: [center, right, up], slopes: [by_center, by_right, by_up], u, normals, .. } = rings;
        let (center, u) = (V3::pick(simd, center, &axes, at) * F::splat(simd, to_host), u.load(simd, at));
        let frames = Frames {
            right: V3::pick(simd, right, &axes, at),
            up: V3::pick(simd, up, &axes, at),
            slopes: [
                V3::pick(simd, by_center, &axes, at),
                V3::pick(simd, by_right, &axes, at),
                V3::pick(simd, by_up, &axes, at),
            ],
        };
        let (side, swaps) = (if self.is_turned { -1.0 } else { 1.0 }, self.compiled.loft().mapping.swap_uv);
        let normal_sign = side * space.handedness() as f32;

        // The passes also fetch the next vector's vertices, and this one's indices.
        let (mut next_indices, index_size) = self.cursor.target.indices.as_ref().map_or((0, 0), Indices::place);
        next_indices += self.cursor.index * index_size;
        let mut target = self.cursor.target.reborrow_vectors();
        let mut interleaved = target.take_interleaved();
        let vertices = interleaved.as_ref().map(Stream::place).or(target.positions.as_ref().map(Stream::place));
        let (address, stride) = vertices.unwrap_or_default();
        let mut next_vertices = address + (first + LANES * step) * stride;
        let mut fetch = |vertices: usize| {
            prefetch(next_vertices, vertices * 32);
            next_vertices += vertices * stride;
        };

        for (first, columns) in (first..).step_by(COLUMNS).zip(self.sheet.columns.chunks(COLUMNS)) {
            for (column, normal) in columns.iter().zip(&mut *normals) {
                fetch(2);
                prefetch(next_indices, LANES * 6 * size_of::<u16>());
                next_indices += LANES * 6 * index_size;
                frames.along(simd, column.position).cross(frames.vector(simd, column.across)).store(normal, 0);
            }
            for normal in &mut normals[..columns.len()] {
                fetch(2);
                unit(V3::load(simd, normal, 0), normal_sign).store(normal, 0);
            }
            let vertices = || columns.iter().enumerate().map(|(i, column)| (first + i, column, &normals[i % COLUMNS]));
            if let Some(stream) = &mut interleaved {
                let mut stream = stream.reborrow();
                for (first, column, normal) in vertices() {
                    fetch(4);
                    let (position, v) =
                        (center + frames.vector(simd, column.position * to_host), F::splat(simd, column.v));
                    let uv = if swaps { [v, u] } else { [u, v] };
                    Places { first, step, count }.store_whole(&mut stream, position, V3::load(simd, normal, 0), uv);
                }
                continue;
            }
            for (first, column, normal) in vertices() {
                fetch(4);
                let (position, v) = (center + frames.vector(simd, column.position * to_host), F::splat(simd, column.v));
                let (places, [x, y]) = (Places { first, step, count }, if swaps { [v, u] } else { [u, v] });
                places.store(&mut target.positions, position, v);
                places.store(&mut target.normals, V3::load(simd, normal, 0), v);
                places.store(&mut target.uv_sets[0], V3 { x, y, z: v }, v);
            }
        }
        if target.tangents.is_some() {
            for (first, column) in (first..).zip(&self.sheet.columns) {
                let (tangent, sign) = match swaps {
                    true => (frames.vector(simd, column.across * column.v_sign), -side),
                    false => (frames.along(simd, column.position), side),
                };
                Places { first, step, count }.store(
                    &mut target.tangents,
                    unit(tangent, 1.0),
                    F::splat(simd, sign * column.v_sign),
                );
            }
        }
        if let Some(stream) = &mut self.cursor.target.colors {
            stream.fill(first, count * step, [1.0; 4]);
        }
    }

    #[inline(always)]
    fn write_indices(&mut self, bands: usize) {
        let (sheet, cursor) = (self.sheet, &mut *self.cursor);
        let order = usize::from(self.is_turned != cursor.output.space.reverses_triangles());
        let (band_length, length) = (6 * sheet.quads.len(), sheet.patterns[order].len());
        let place = cursor.index..cursor.index + bands * band_length;
        let firsts = (cursor.vertex..).step_by(length / band_length * sheet.columns.len());
        cursor.index = place.end;
        match &mut cursor.target.indices {
            Some(Indices::U16(out)) => {
                for (out, first) in out[place].chunks_mut(length).zip(firsts) {
                    for (out, index) in out.iter_mut().zip(&sheet.short_patterns[order]) {
                        out.set(index.wrapping_add(first as u16));
                    }
                }
            }
            Some(Indices::U32(out)) => {
                for (out, first) in out[place].chunks_mut(length).zip(firsts) {
                    for (out, index) in out.iter_mut().zip(&sheet.patterns[order]) {
                        out.set(index.wrapping_add(first as u32));
                    }
                }
            }
            None => {}
        }
    }
}
