//! Geometry: from a layout to triangles.
//!
//! A [`Geometry`] is only a plan, with the size of every primitive. Vertices go straight into the caller's buffers,
//! so the library holds none, and a caller can stream chunks or write only those that changed.

mod chunk;
mod deform;
mod form;
mod measure;
mod rings;
mod sink;
mod slice;
mod target;

use std::sync::Arc;

use chunk::{Address, Scratch, Shape, Source};
use deform::Output;
pub(crate) use form::Forms;
use glam::DVec3;
use parking_lot::Mutex;
pub use target::{Indices, Target};

use crate::hash::{IdMap, IdSet};
use crate::jobs::{self, Executor};
use crate::settings::Handle;
pub use crate::simd::Stream;
use crate::{Bounds, Error, Finish, Layout, Result, Segment, Space};

const CHUNKS_PER_JOB: usize = 16;
const ADVICE: &str = "use a longer step, a simpler mesh or a larger tolerance";

/// Which pieces become triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    #[default]
    Segments,
    /// Only the segments that no spline mesh can express.
    Flagged,
    /// Segments and instances.
    Merged,
}

impl Contents {
    fn takes(self, segment: &Segment) -> bool {
        self != Self::Flagged || segment.needs_baking != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GeometrySettings {
    pub contents: Contents,
    /// The axes, units and winding of chunks and vertices. `None` is the world's.
    pub space: Option<Space>,
}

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
    /// Each is one of the chunk's runs and one of the mesh's parts.
    members: Vec<(usize, usize)>,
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

/// The triangles of one layer and section, from at most 200 m of the spline.
pub struct Chunk {
    /// Stable between rebuilds, and unique in the spline.
    pub id: u64,
    pub layer_id: u64,
    pub layer_index: usize,
    /// Local to the spline, like the bounds.
    pub origin: DVec3,
    /// They hold every vertex, with room to spare.
    pub bounds: Bounds,
    pub finish: Finish,
    address: Address,
    signatures: [u64; 2],
    shape: Arc<Shape>,
    primitives: Arc<[Primitive]>,
}

impl Chunk {
    /// In order of LOD.
    pub fn primitives(&self) -> &[Primitive] {
        &self.primitives
    }

    fn change_from(&self, old: Option<&Self>) -> Option<ChunkChangeKind> {
        let Some(old) = old else { return Some(ChunkChangeKind::Added) };
        let members = |chunk| Self::primitives(chunk).iter().map(|primitive| &primitive.members);
        if !Arc::ptr_eq(&self.shape, &old.shape) || !members(self).eq(members(old)) {
            return Some(ChunkChangeKind::Changed);
        }
        (self.primitives != old.primitives || self.finish != old.finish).then_some(ChunkChangeKind::Restyled)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChunkChangeKind {
    Removed,
    Added,
    /// Its triangles must be written again.
    Changed,
    /// Only its materials or finish changed.
    Restyled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkChange {
    pub kind: ChunkChangeKind,
    pub id: u64,
    /// Zero for a removal.
    pub index: usize,
}

pub struct Geometry {
    layout: Arc<Layout>,
    contents: Contents,
    space: Space,
    chunks: Vec<Chunk>,
    changes: Vec<ChunkChange>,
}

impl Geometry {
    /// Plans what differs from `previous`, which may be any earlier geometry of the same spline.
    pub fn plan(
        layout: &Arc<Layout>,
        settings: GeometrySettings,
        previous: Option<&Self>,
        executor: &dyn Executor,
    ) -> Result<Self> {
        let (contents, space) = (settings.contents, settings.space.unwrap_or(layout.world.space()));
        space.check()?;
        let mut geometry = Self { layout: layout.clone(), contents, space, chunks: Vec::new(), changes: Vec::new() };
        let addresses = chunk::addresses(layout, contents)?;

        let old_chunks = previous.map_or(&[][..], Self::chunks);
        let old: IdMap<&Chunk> = old_chunks.iter().map(|chunk| (chunk.id, chunk)).collect();
        let is_comparable = |other: &Self| {
            (other.layout.spline_serial, other.contents, other.space) == (layout.spline_serial, contents, space)
        };
        let reusable = previous.is_some_and(is_comparable).then_some(&old);
        let jobs: Vec<_> = addresses.chunks(CHUNKS_PER_JOB).map(|batch| Mutex::new((batch, Vec::new()))).collect();
        jobs::run(executor, &jobs, |(addresses, chunks)| {
            let mut scratch = None;
            addresses
                .iter()
                .try_for_each(|address| geometry.chunk(address, reusable, &mut scratch).map(|c| chunks.push(c)))
        })?;
        geometry.chunks = jobs.into_iter().flat_map(|job| job.into_inner().1).collect();
        layout.world.afford(geometry.byte_count(), "the geometry", ADVICE)?;

        let ids: IdSet = geometry.chunks.iter().map(|chunk| chunk.id).collect();
        let removed = old_chunks.iter().filter(|chunk| !ids.contains(&chunk.id));
        geometry.changes.extend(removed.map(|chunk| ChunkChange {
            kind: ChunkChangeKind::Removed,
            id: chunk.id,
            index: 0,
        }));
        for (index, chunk) in geometry.chunks.iter().enumerate() {
            let kind = chunk.change_from(old.get(&chunk.id).copied());
            geometry.changes.extend(kind.map(|kind| ChunkChange { kind, id: chunk.id, index }));
        }
        Ok(geometry)
    }

    fn chunk(&self, address: &Address, old: Option<&IdMap<&Chunk>>, scratch: &mut Option<Scratch>) -> Result<Chunk> {
        let source = Source::new(&self.layout, address);
        let (id, signatures) = (source.id(), [source.shape_signature(), source.style_signature()]);
        let old = old.and_then(|old| old.get(&id)).filter(|old| old.signatures[0] == signatures[0]);
        let shape = match old {
            Some(old) => old.shape.clone(),
            None => Arc::new(source.shape(self.contents, scratch.get_or_insert_default())),
        };
        let primitives = match old.filter(|old| old.signatures == signatures) {
            Some(old) => old.primitives.clone(),
            None => source.primitives(&shape)?.into(),
        };
        Ok(Chunk {
            id,
            layer_id: source.recipe.id,
            layer_index: source.recipe.index(),
            origin: self.space.origin_near(shape.bounds.center()),
            bounds: self.space.bounds_to_host(&shape.bounds),
            finish: source.recipe.finish,
            address: address.clone(),
            signatures,
            shape,
            primitives,
        })
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// In order of layer, and then along the spline. None is empty.
    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    /// The differences from the previous geometry, removals first.
    pub fn changes(&self) -> &[ChunkChange] {
        &self.changes
    }

    /// Of every primitive, with the attributes that its mesh has.
    pub fn byte_count(&self) -> u64 {
        self.chunks.iter().flat_map(Chunk::primitives).map(Primitive::byte_count).sum()
    }

    /// Writes primitives, with one job for each target.
    pub fn write(&self, targets: Vec<Target>, executor: &dyn Executor) -> Result<()> {
        for (i, target) in targets.iter().enumerate() {
            let checked = self.primitive_of(target).and_then(|(_, primitive)| target.check(primitive));
            checked.map_err(|error| error.within(format_args!("targets[{i}]")))?;
        }
        let jobs: Vec<_> = targets.into_iter().map(Mutex::new).collect();
        jobs::run(executor, &jobs, |target| {
            let (chunk, primitive) = self.primitive_of(target)?;
            let output = Output { space: self.space, origin: chunk.origin };
            Source::new(&self.layout, &chunk.address).write(&chunk.shape, primitive, &output, target)
        })
    }

    fn primitive_of(&self, target: &Target) -> Result<(&Chunk, &Primitive)> {
        let missing = |field, index| Error::invalid(field, format!("there is none with index {index}"));
        let chunk = self.chunks.get(target.chunk).ok_or_else(|| missing("chunk_index", target.chunk))?;
        Ok((chunk, chunk.primitives.get(target.primitive).ok_or_else(|| missing("primitive_index", target.primitive))?))
    }
}
