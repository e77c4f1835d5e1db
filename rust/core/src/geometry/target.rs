//! The buffers that a primitive is written into, and the last step of both kernels.

use fearless_simd::prelude::*;

use super::Primitive;
use super::form::Form;
use crate::limits::MAX_UV_SETS;
use crate::simd::{BATCH, Column, F, LANES, Stream, V3, rows_of_four};
use crate::{Error, Result};

pub enum Indices<'a> {
    U16(&'a mut [u16]),
    U32(&'a mut [u32]),
}

/// Where one primitive goes. What is `None` is skipped; what the mesh lacks gets a neutral value.
#[derive(Default)]
pub struct Target<'a> {
    pub chunk: usize,
    pub primitive: usize,
    /// From the chunk's origin.
    pub positions: Option<Stream<'a, 3>>,
    pub normals: Option<Stream<'a, 3>>,
    pub tangents: Option<Stream<'a, 4>>,
    pub colors: Option<Stream<'a, 4>>,
    pub uv_sets: [Option<Stream<'a, 2>>; MAX_UV_SETS],
    pub indices: Option<Indices<'a>>,
}

impl Target<'_> {
    pub(super) fn check(&self, primitive: &Primitive) -> Result<()> {
        let too_small =
            |field, room, needed| Error::invalid(field, format!("expected at least {needed}, found {room}"));
        let vectors = [&self.positions, &self.normals].into_iter().flatten().map(Stream::len);
        let others = [&self.tangents, &self.colors].into_iter().flatten().map(Stream::len);
        let mut rooms = vectors.chain(others).chain(self.uv_sets.iter().flatten().map(Stream::len));
        if let Some(room) = rooms.find(|&room| room < primitive.vertex_count) {
            return Err(too_small("vertex_capacity", room, primitive.vertex_count));
        }
        let room = match &self.indices {
            Some(Indices::U16(_)) if primitive.index_size() > 2 => return Err(too_small("index_size", 2, 4)),
            Some(Indices::U16(indices)) => indices.len(),
            Some(Indices::U32(indices)) => indices.len(),
            None => usize::MAX,
        };
        if room < primitive.index_count {
            Err(too_small("index_capacity", room, primitive.index_count))
        } else {
            Ok(())
        }
    }
}

/// Gathers a kernel's vectors, however full each is, and stores them a batch at a time.
pub(super) struct Sink<'a, 'b> {
    target: &'a mut Target<'b>,
    /// In the host's axes.
    positions: [Column; 3],
    normals: [Column; 3],
    tangents: [Column; 4],
    gathered: usize,
    stored: usize,
    index_count: usize,
}

impl<'a, 'b> Sink<'a, 'b> {
    pub(super) fn new(target: &'a mut Target<'b>) -> Self {
        let (positions, normals, tangents) = Default::default();
        Self { target, positions, normals, tangents, gathered: 0, stored: 0, index_count: 0 }
    }

    #[inline(always)]
    pub(super) fn wants_normals(&self) -> bool {
        self.target.normals.is_some()
    }

    #[inline(always)]
    pub(super) fn wants_tangents(&self) -> bool {
        self.target.tangents.is_some()
    }

    /// Keeps the compiler sure that a vector fits.
    #[inline(always)]
    fn at(&self) -> usize {
        self.gathered % BATCH
    }

    #[inline(always)]
    pub(super) fn position<S: Simd>(&mut self, position: V3<S>) {
        let at = self.at();
        position.store(&mut self.positions, at);
    }

    #[inline(always)]
    pub(super) fn normal<S: Simd>(&mut self, normal: V3<S>) {
        let at = self.at();
        normal.store(&mut self.normals, at);
    }

    #[inline(always)]
    pub(super) fn tangent<S: Simd>(&mut self, tangent: V3<S>, sign: F<S>) {
        let at = self.at();
        for (column, value) in self.tangents.iter_mut().zip([tangent.x, tangent.y, tangent.z, sign]) {
            column.store(at, value);
        }
    }

    /// Keeps the first `count` lanes of the vectors that were just given.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, count: usize) {
        self.gathered += count;
        if self.gathered >= BATCH {
            self.flush(simd);
        }
    }

    #[inline(always)]
    pub(super) fn flush<S: Simd>(&mut self, simd: S) {
        let (first, count) = (self.stored, self.gathered);
        let ([x, y, z], [nx, ny, nz], [tx, ty, tz, tw]) = (&self.positions, &self.normals, &self.tangents);
        store(simd, &mut self.target.positions, [x, y, z, z], first, count);
        store(simd, &mut self.target.normals, [nx, ny, nz, nz], first, count);
        store(simd, &mut self.target.tangents, [tx, ty, tz, tw], first, count);
        (self.stored, self.gathered) = (first + count, 0);
    }

    /// Adds what does not deform, for the piece whose vertices were the last to be given.
    #[inline(always)]
    pub(super) fn finish_piece(&mut self, form: &Form, turned_over: bool) {
        let first = self.stored + self.gathered - form.vertex_count;
        for (set, stream) in self.target.uv_sets.iter_mut().enumerate() {
            copy(stream, first, form.uv_sets.get(set).map_or(&[], Vec::as_slice), form.vertex_count, [0.0; 2]);
        }
        copy(&mut self.target.colors, first, &form.colors, form.vertex_count, [1.0; 4]);

        let own = &form.indices[usize::from(turned_over)];
        let place = self.index_count..self.index_count + own.len();
        self.index_count = place.end;
        match &mut self.target.indices {
            Some(Indices::U16(out)) => {
                for (out, index) in out[place].iter_mut().zip(own) {
                    *out = (*index as u16).wrapping_add(first as u16);
                }
            }
            Some(Indices::U32(out)) => {
                for (out, index) in out[place].iter_mut().zip(own) {
                    *out = index.wrapping_add(first as u32);
                }
            }
            None => {}
        }
    }
}

#[inline(always)]
fn store<S: Simd, const N: usize>(
    simd: S,
    stream: &mut Option<Stream<N>>,
    columns: [&Column; 4],
    first: usize,
    count: usize,
) {
    let Some(stream) = stream else { return };
    let [a, b, c, d] = columns;
    for at in (0..count.min(BATCH + 1)).step_by(LANES) {
        // Adding zero turns -0 into 0, so that equal vertices have equal bits.
        let (a, b, c) = (a.load(simd, at) + 0.0, b.load(simd, at) + 0.0, c.load(simd, at) + 0.0);
        let r = rows_of_four(a, b, c, d.load(simd, at));
        let rows = [*r[0], *r[1], *r[2], *r[3], *r[4], *r[5], *r[6], *r[7]];
        if count - at >= LANES {
            stream.write(first + at, &rows)
        } else {
            stream.write(first + at, &rows[..count - at])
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
