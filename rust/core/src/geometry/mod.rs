//! Geometry: from a layout to triangles.
//!
//! A [`Geometry`] is only a plan, with the size of every primitive. Vertices go straight into the caller's buffers,
//! so the library holds none, and a caller can stream chunks or write only those that changed.

mod bent;
mod bow;
mod caps;
mod chunk;
mod deform;
mod folds;
mod form;
mod measure;
mod plan;
mod rings;
mod shape;
mod sink;
pub(crate) mod slabs;
mod slice;
mod swing;
mod target;
mod write;

use std::sync::Arc;

pub(crate) use deform::Output;
pub(crate) use form::Forms;
pub use plan::Chunk;
pub(crate) use plan::Chunks;
pub(crate) use sink::unit;
pub use target::{Indices, Target};

use crate::memory::List;
use crate::pool::Idle;
use crate::settings::Handle;
pub use crate::simd::{Stream, WriteOnly};
use crate::{Executor, Layout, Result, Segment, Space};

const ADVICE: &str = "use a longer step, a simpler mesh or a larger tolerance";

/// The working memory for planning and writing bent pieces, which all the layouts of a world share.
#[derive(Default)]
pub(crate) struct Workspace {
    gauges: Idle<measure::Gauge>,
    queues: Idle<write::RingQueue>,
}

/// Which pieces become triangles. Lofts always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    #[default]
    Segments,
    /// Only the segments that no spline mesh can express.
    Flagged,
    /// Segments and instances.
    Merged,
    /// The same, but only what collides.
    Solid,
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
    /// A changed chunk of a loft has kept its positions, normals and indices: only u has moved on.
    pub only_uvs: bool,
}

pub struct Geometry {
    layout: Arc<Layout>,
    chunks: Chunks,
}

impl Geometry {
    /// Plans what differs from `previous`, which may be any earlier geometry of the same spline.
    pub fn plan(
        layout: &Arc<Layout>,
        settings: GeometrySettings,
        previous: Option<&Self>,
        executor: &dyn Executor,
    ) -> Result<Self> {
        let chunks = Chunks::plan(layout, settings, previous.map(|previous| &previous.chunks), executor)?;
        Ok(Self { layout: layout.clone(), chunks })
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// In order of loft, then of layer, and each along the spline. None is empty.
    pub fn chunks(&self) -> &[Chunk] {
        self.chunks.chunks()
    }

    /// The differences from the previous geometry, removals first.
    pub fn changes(&self) -> &[ChunkChange] {
        self.chunks.changes()
    }

    /// Of every primitive, with the attributes that it has.
    pub fn byte_count(&self) -> u64 {
        self.chunks.byte_count()
    }

    /// Writes primitives, with one job for each target.
    pub fn write(&self, targets: Vec<Target>, executor: &dyn Executor) -> Result<()> {
        self.chunks.write(&self.layout, targets, executor)
    }
}
