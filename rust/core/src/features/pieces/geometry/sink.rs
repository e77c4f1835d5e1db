//! The last step of the vertex kernels: from their vectors into the target's buffers.

use fearless_simd::prelude::*;

use super::form::Form;
use crate::Space;
use crate::base::simd::{CACHE_LINE, F, LANES, Places, Stream, V3, prefetch, rows_of_four, unit};
use crate::context::{Indices, Output, Target};

/// How many vertices ahead the buffers are fetched.
const LOOKAHEAD: usize = 128;

/// Where a piece's vertices and indices start in the target.
#[derive(Clone, Copy, Default)]
pub(super) struct VertexSlot {
    pub vertex: usize,
    pub index: usize,
}

pub(super) struct Sink<'a, 'b> {
    target: &'a mut Target<'b>,
    /// Position, normal and first UV, where the target interleaves them so. That takes one store a vertex, not five.
    interleaved: Option<Stream<'b, 8>>,
    space: Space,
}

/// Eight vertices in the output's axes. The directions have any length, and the normals point inward if `sign` is -1.
pub(super) struct Vertices<S: Simd> {
    pub position: V3<S>,
    pub normal: V3<S>,
    pub uv: [F<S>; 2],
    /// This is -1 on a mirrored piece, and else 1.
    pub sign: f32,
}

/// Says which vertices of the target eight lanes go to.
pub(super) trait Spread: Copy {
    fn store<const N: usize, const M: usize>(self, stream: &mut Stream<N>, rows: &[[f32; M]; LANES]);
}

/// The first `count` lanes go to neighbouring vertices.
#[derive(Clone, Copy)]
pub(super) struct Together {
    pub first: usize,
    pub count: usize,
}

impl Spread for Together {
    #[inline(always)]
    fn store<const N: usize, const M: usize>(self, stream: &mut Stream<N>, rows: &[[f32; M]; LANES]) {
        stream.scatter(self.first, 1, self.count.min(LANES), rows);
    }
}

/// Each lane goes to the vertex at `offset` in a piece of its own.
#[derive(Clone, Copy)]
pub(super) struct Apart<'a> {
    pub firsts: &'a Places,
    pub offset: usize,
}

impl Spread for Apart<'_> {
    #[inline(always)]
    fn store<const N: usize, const M: usize>(self, stream: &mut Stream<N>, rows: &[[f32; M]; LANES]) {
        stream.scatter_to(self.firsts, self.offset, rows);
    }
}

/// Asks for the target's memory a little at a time, ahead of a kernel.
pub(super) struct Fetcher {
    /// For the indices, first UVs, positions, normals and tangents: what to fetch next, and the bytes of each vertex.
    ahead: [(usize, usize); 5],
}

impl Fetcher {
    /// The cache lines that eight vertices take in each buffer, if it is packed.
    const LINES: [usize; 5] = [3, 1, 2, 2, 2];

    /// Moves on by `count` vertices, which is at most eight.
    #[inline(always)]
    pub(super) fn advance(&mut self, count: usize) {
        for ((address, stride), lines) in self.ahead.iter_mut().zip(Self::LINES) {
            if *stride > 0 {
                prefetch(*address, lines * CACHE_LINE);
                *address = address.wrapping_add(count.wrapping_mul(*stride));
            }
        }
    }
}

#[inline(always)]
fn rows<S: Simd>(V3 { x, y, z }: V3<S>, w: F<S>) -> [[f32; 4]; LANES] {
    let r = rows_of_four(x, y, z, w);
    [*r[0], *r[1], *r[2], *r[3], *r[4], *r[5], *r[6], *r[7]]
}

impl<'a, 'b> Sink<'a, 'b> {
    pub(super) fn new(target: &'a mut Target<'b>, output: &Output) -> Self {
        Self { interleaved: target.take_interleaved(), target, space: output.space }
    }

    #[inline(always)]
    pub(super) fn wants_tangents(&self) -> bool {
        self.target.tangents.is_some()
    }

    /// Starts fetching the indices at `slot`, and the vertices at least `lead` after it.
    #[inline(always)]
    pub(super) fn fetcher(&self, form: &Form, slot: VertexSlot, lead: usize) -> Fetcher {
        let (Target { positions, normals, tangents, uv_sets, indices, .. }, whole) =
            (&*self.target, self.interleaved.as_ref().map(Stream::place));
        // In an interleaved buffer, each attribute fetches another part of the eight vertices.
        let start = |place: Option<(usize, usize)>, part: usize| {
            let (address, stride) = place.unwrap_or_default();
            let within = if stride > size_of::<[f32; 4]>() { 2 * part * CACHE_LINE } else { 0 };
            (
                address.wrapping_add((slot.vertex + lead.max(LOOKAHEAD)).wrapping_mul(stride)).wrapping_add(within),
                stride,
            )
        };
        let (indices, index_size) = indices.as_ref().map_or((0, 0), Indices::place);
        Fetcher {
            ahead: [
                (indices + slot.index * index_size, index_size * form.indices_per_vertex),
                start(uv_sets[0].as_ref().map(Stream::place), 3),
                start(whole.or(positions.as_ref().map(Stream::place)), 0),
                start(whole.or(normals.as_ref().map(Stream::place)), 1),
                start(tangents.as_ref().map(Stream::place), 2),
            ],
        }
    }

    #[inline(always)]
    pub(super) fn put<S: Simd>(&mut self, Vertices { position, normal, uv, sign }: Vertices<S>, spread: impl Spread) {
        let normal = unit(normal, sign);
        if let Some(stream) = &mut self.interleaved {
            let front = rows_of_four(position.x, position.y, position.z, normal.x);
            let back = rows_of_four(normal.y, normal.z, uv[0], uv[1]);
            let mut whole = [[0.0; 8]; LANES];
            for lane in 0..LANES {
                whole[lane] = *front[lane].combine(back[lane]);
            }
            return spread.store(stream, &whole);
        }
        if let Some(stream) = &mut self.target.positions {
            spread.store(stream, &rows(position, position.z));
        }
        if let Some(stream) = &mut self.target.normals {
            spread.store(stream, &rows(normal, normal.z));
        }
    }

    /// `signs` are the mesh's own, and `sign` is as in [`Vertices`].
    #[inline(always)]
    pub(super) fn put_tangents<S: Simd>(&mut self, tangent: V3<S>, signs: F<S>, sign: f32, spread: impl Spread) {
        if let Some(stream) = &mut self.target.tangents {
            spread.store(stream, &rows(unit(tangent, 1.0), signs * (sign * self.space.handedness() as f32)));
        }
    }

    /// Adds what does not deform.
    #[inline(always)]
    pub(super) fn finish_piece(
        &mut self,
        form: &Form,
        VertexSlot { vertex: first, index }: VertexSlot,
        is_mirrored: bool,
    ) {
        for (set, stream) in self.target.uv_sets.iter_mut().enumerate() {
            copy(stream, first, form.uv_sets.get(set).map_or(&[], Vec::as_slice), form.vertex_count, [0.0; 2]);
        }
        copy(&mut self.target.colors, first, &form.colors, form.vertex_count, [1.0; 4]);

        let order = usize::from(is_mirrored != self.space.reverses_triangles());
        let place = index..index + form.indices[order].len();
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
