//! The buffers that a primitive is written into.

use super::Primitive;
use crate::limits::MAX_UV_SETS;
use crate::simd::Stream;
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
    /// Four floats of the custom data each.
    pub custom_data: [Option<Stream<'a, 4>>; 2],
    pub indices: Option<Indices<'a>>,
}

impl Target<'_> {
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
