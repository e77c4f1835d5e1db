//! The last step of both vertex kernels: from their vectors into the target's buffers.

use fearless_simd::prelude::*;

use super::Output;
use super::form::{Columns, FIRST_UV, Form, TANGENT_SIGN};
use super::target::{Indices, Target};
use crate::Space;
use crate::simd::{BATCH, Column, F, LANES, Stream, V3, inverse_root, prefetch, rows_of_four};

/// How many vertices ahead the buffers are fetched.
const LOOKAHEAD: usize = 2 * BATCH;

/// Gathers a kernel's vectors, however full each is, and stores them a batch at a time.
pub(super) struct Sink<'a, 'b> {
    target: &'a mut Target<'b>,
    /// Position, normal and first UV, where the target interleaves them so. That takes two stores a vertex, not five.
    interleaved: Option<Stream<'b, 8>>,
    space: Space,
    /// In the output's axes. The directions have any length, and the normals point inward on a mirrored piece.
    positions: [Column; 3],
    normals: [Column; 3],
    tangents: [Column; 3],
    mirrored: bool,
    gathered: usize,
    stored: usize,
    piece_start: usize,
    /// How many of the piece's vertices are not yet stored.
    waiting: usize,
    index_count: usize,
    /// For the buffer with the positions, and for the indices: what to fetch next, and its bytes for each vertex.
    ahead: [(usize, usize); 2],
}

/// A direction that has vanished becomes +Z. Adding zero turns -0 into 0.
#[inline(always)]
pub(crate) fn unit<S: Simd>(direction: V3<S>, sign: f32) -> V3<S> {
    let direction = V3 { z: direction.z + 1e-18, ..direction };
    let V3 { x, y, z } = direction * (inverse_root(direction.dot(direction)) * sign);
    V3 { x: x + 0.0, y: y + 0.0, z }
}

/// Stores the first `count` lanes.
#[inline(always)]
fn store<const N: usize, const M: usize>(stream: &mut Stream<N>, at: usize, rows: &[[f32; M]; LANES], count: usize) {
    stream.scatter(at, 1, count.min(LANES), rows);
}

#[inline(always)]
fn rows<S: Simd>(V3 { x, y, z }: V3<S>, w: F<S>) -> [[f32; 4]; LANES] {
    let r = rows_of_four(x, y, z, w);
    [*r[0], *r[1], *r[2], *r[3], *r[4], *r[5], *r[6], *r[7]]
}

impl<'a, 'b> Sink<'a, 'b> {
    pub(super) fn new(target: &'a mut Target<'b>, output: &Output) -> Self {
        let (positions, normals, tangents) = Default::default();
        Self {
            interleaved: target.take_interleaved(),
            target,
            space: output.space,
            positions,
            normals,
            tangents,
            mirrored: false,
            gathered: 0,
            stored: 0,
            piece_start: 0,
            waiting: 0,
            index_count: 0,
            ahead: [(0, 0); 2],
        }
    }

    #[inline(always)]
    pub(super) fn wants_tangents(&self) -> bool {
        self.target.tangents.is_some()
    }

    pub(super) fn start_piece(&mut self, form: &Form, mirrored: bool) {
        (self.mirrored, self.piece_start, self.waiting) = (mirrored, self.stored, form.vertex_count);
        let vertices =
            self.interleaved.as_ref().map(Stream::place).or(self.target.positions.as_ref().map(Stream::place));
        let (address, stride) = vertices.unwrap_or_default();
        let (indices, index_size) = match &self.target.indices {
            Some(Indices::U16(indices)) => (indices[self.index_count..].as_ptr().addr(), 2),
            Some(Indices::U32(indices)) => (indices[self.index_count..].as_ptr().addr(), 4),
            None => (0, 0),
        };
        self.ahead = [
            (address.wrapping_add((self.stored + LOOKAHEAD).wrapping_mul(stride)), stride),
            (indices, (index_size * form.indices[0].len()).div_ceil(form.vertex_count)),
        ];
    }

    // The remainder in these three changes nothing, but lets the compiler drop its bounds checks.
    #[inline(always)]
    pub(super) fn position<S: Simd>(&mut self, position: V3<S>) {
        position.store(&mut self.positions, self.gathered % BATCH);
    }

    #[inline(always)]
    pub(super) fn normal<S: Simd>(&mut self, normal: V3<S>) {
        normal.store(&mut self.normals, self.gathered % BATCH);
    }

    #[inline(always)]
    pub(super) fn tangent<S: Simd>(&mut self, tangent: V3<S>) {
        tangent.store(&mut self.tangents, self.gathered % BATCH);
    }

    /// Keeps the first `count` lanes of the vectors that were just given. It also fetches memory, a little at a time.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, source: &Columns, count: usize) {
        let [(vertices, stride), (indices, index_bytes)] = &mut self.ahead;
        prefetch(*vertices, LANES * 32);
        prefetch(*indices, LANES * 16);
        *vertices = vertices.wrapping_add(count.wrapping_mul(*stride));
        *indices = indices.wrapping_add(count * *index_bytes);
        self.gathered += count;
        if self.gathered >= BATCH.min(self.waiting) {
            self.flush(simd, source);
        }
    }

    #[inline(always)]
    fn flush<S: Simd>(&mut self, simd: S, source: &Columns) {
        let (first, count, in_form) = (self.stored, self.gathered, self.stored - self.piece_start);
        let sign = if self.mirrored { -1.0 } else { 1.0 };
        let vectors = || (0..count.min(BATCH + 1)).step_by(LANES);
        for at in vectors() {
            unit(V3::load(simd, &self.normals, at), sign).store(&mut self.normals, at);
        }
        if let Some(stream) = &mut self.interleaved {
            for at in vectors() {
                let (normal, uv) = (V3::load(simd, &self.normals, at), in_form + at);
                let position = V3::load(simd, &self.positions, at);
                let front = rows_of_four(position.x, position.y, position.z, normal.x);
                let back = rows_of_four(
                    normal.y,
                    normal.z,
                    source.vector(simd, FIRST_UV, uv),
                    source.vector(simd, FIRST_UV + 1, uv),
                );
                let mut whole = [[0.0; 8]; LANES];
                for lane in 0..LANES {
                    whole[lane] = *front[lane].combine(back[lane]);
                }
                store(stream, first + at, &whole, count - at);
            }
        }
        for (stream, columns) in
            [(&mut self.target.positions, &self.positions), (&mut self.target.normals, &self.normals)]
        {
            let Some(stream) = stream else { continue };
            for at in vectors() {
                let values = V3::load(simd, columns, at);
                store(stream, first + at, &rows(values, values.z), count - at);
            }
        }
        if let Some(stream) = &mut self.target.tangents {
            let handedness = sign * self.space.handedness() as f32;
            for at in vectors() {
                let signs = source.vector(simd, TANGENT_SIGN, in_form + at) * handedness;
                store(stream, first + at, &rows(unit(V3::load(simd, &self.tangents, at), 1.0), signs), count - at);
            }
        }
        (self.stored, self.gathered, self.waiting) = (first + count, 0, self.waiting - count);
    }

    /// Adds what does not deform.
    #[inline(always)]
    pub(super) fn finish_piece(&mut self, form: &Form) {
        let first = self.piece_start;
        for (set, stream) in self.target.uv_sets.iter_mut().enumerate() {
            copy(stream, first, form.uv_sets.get(set).map_or(&[], Vec::as_slice), form.vertex_count, [0.0; 2]);
        }
        copy(&mut self.target.colors, first, &form.colors, form.vertex_count, [1.0; 4]);

        let order = usize::from(self.mirrored != self.space.reverses_triangles());
        let place = self.index_count..self.index_count + form.indices[order].len();
        self.index_count = place.end;
        match &mut self.target.indices {
            Some(Indices::U16(out)) => {
                for (out, index) in out[place].iter_mut().zip(&form.short_indices[order]) {
                    out.set(index.wrapping_add(first as u16));
                }
            }
            Some(Indices::U32(out)) => {
                for (out, index) in out[place].iter_mut().zip(&form.indices[order]) {
                    out.set(index.wrapping_add(first as u32));
                }
            }
            None => {}
        }
    }
}

#[inline(always)]
fn copy<const N: usize>(
    stream: &mut Option<Stream<N>>,
    first: usize,
    values: &[[f32; N]],
    count: usize,
    neutral: [f32; N],
) {
    match stream {
        Some(stream) if values.is_empty() => stream.fill(first, count, neutral),
        Some(stream) => stream.write(first, values),
        None => {}
    }
}
