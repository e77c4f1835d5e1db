//! A primitive, and the buffers and the space that it is written into.

use glam::DVec3;

use crate::base::limits::MAX_UV_SETS;
use crate::base::memory::List;
use crate::base::simd::{Stream, WriteOnly, prefetch_pages};
use crate::model::settings::Handle;
use crate::{Error, Result, Space};

/// In centimetres. The vertices at a piece's ends are multiples of it, so that `origin + vertex` is the same number
/// in the chunks on both sides. `f32` holds such multiples exactly for 250 m around an origin.
const QUANTUM: f64 = 0.002;

/// The triangles of one material in one LOD of a chunk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Primitive {
    pub material: Handle,
    /// The first of the mesh's slots that gave it.
    pub slot: u32,
    pub lod: u32,
    pub vertex_count: usize,
    pub index_count: usize,
    pub has_tangents: bool,
    pub has_colors: bool,
    pub uv_set_count: usize,
    /// How many floats of custom data its pieces have.
    pub custom_data_count: usize,
    /// Each is one of the chunk's runs and one of the mesh's parts, or a loft's strip and surface.
    pub(crate) members: List<(usize, usize)>,
}

impl Primitive {
    /// The fewest bytes that an index needs. The largest 16-bit index is left free, as graphics APIs ask.
    pub fn index_size(&self) -> usize {
        if self.vertex_count <= usize::from(u16::MAX) { 2 } else { 4 }
    }

    /// With every attribute that the mesh has.
    pub fn byte_count(&self) -> u64 {
        let floats = 6 + 4 * usize::from(self.has_tangents) + 4 * usize::from(self.has_colors) + 2 * self.uv_set_count;
        let floats = floats + self.custom_data_count.next_multiple_of(4);
        self.vertex_count as u64 * 4 * floats as u64 + self.index_count as u64 * self.index_size() as u64
    }
}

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

    /// Gives the number that rounds a value to the quantum when it is added and then subtracted.
    pub(crate) fn snap(&self) -> f32 {
        // The factor is 1.5 · 2²³, where neighbouring values of `f32` are one apart.
        self.quantum() as f32 * 12_582_912.0
    }
}

pub enum Indices<'a> {
    U16(&'a mut [WriteOnly<u16>]),
    U32(&'a mut [WriteOnly<u32>]),
}

impl<'a> Indices<'a> {
    pub fn wide(indices: &'a mut [u32]) -> Self {
        Self::U32(WriteOnly::slice(indices))
    }

    /// The address and the size of one, for prefetching.
    pub(crate) fn place(&self) -> (usize, usize) {
        match self {
            Self::U16(indices) => (indices.as_ptr().addr(), 2),
            Self::U32(indices) => (indices.as_ptr().addr(), 4),
        }
    }

    pub(crate) fn set_triangle(&mut self, at: usize, corners: [u32; 3]) {
        match self {
            Self::U16(indices) => (0..3).for_each(|n| indices[at + n].set(corners[n] as u16)),
            Self::U32(indices) => (0..3).for_each(|n| indices[at + n].set(corners[n])),
        }
    }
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
    /// Four floats of the custom data each.
    pub custom_data: [Option<Stream<'a, 4>>; 2],
    pub indices: Option<Indices<'a>>,
}

impl<'a> Target<'a> {
    /// Its positions, normals, tangents and first UVs, for a while.
    pub(crate) fn reborrow_vectors(&mut self) -> Target<'_> {
        Target {
            positions: self.positions.as_mut().map(Stream::reborrow),
            normals: self.normals.as_mut().map(Stream::reborrow),
            tangents: self.tangents.as_mut().map(Stream::reborrow),
            uv_sets: [self.uv_sets[0].as_mut().map(Stream::reborrow), None, None, None],
            ..Target::default()
        }
    }

    /// Takes position, normal and first UV as one stream, if they are interleaved so. That takes fewer stores.
    pub(crate) fn take_interleaved(&mut self) -> Option<Stream<'a, 8>> {
        let (positions, normals, uvs) = (self.positions.as_ref()?, self.normals.as_ref()?, self.uv_sets[0].as_ref()?);
        if !positions.is_followed_by(normals) || !normals.is_followed_by(uvs) {
            return None;
        }
        let both: Stream<6> = self.positions.take()?.join(self.normals.take()?);
        Some(both.join(self.uv_sets[0].take()?))
    }

    pub(super) fn prefetch_pages(&self, primitive: &Primitive) {
        if let Some((address, stride)) = self.positions.as_ref().map(Stream::place) {
            prefetch_pages(address, stride * primitive.vertex_count);
        }
        if let Some((address, size)) = self.indices.as_ref().map(Indices::place) {
            prefetch_pages(address, size * primitive.index_count);
        }
    }

    pub(super) fn check(&self, primitive: &Primitive) -> Result<()> {
        let too_small =
            |field, room, needed| Error::invalid(field, format!("expected at least {needed}, found {room}"));
        let vectors = [&self.positions, &self.normals].into_iter().flatten().map(Stream::len);
        let others = [&self.tangents, &self.colors].into_iter().chain(&self.custom_data).flatten().map(Stream::len);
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
