//! The chunks of a layout, and how they differ from earlier ones.

use std::sync::Arc;

use glam::DVec3;
use parking_lot::Mutex;

use super::chunk::{self, Address, Scratch, Shape, Source};
use super::deform::Output;
use super::{ADVICE, ChunkChange, ChunkChangeKind, Contents, GeometrySettings, Primitive, Target};
use crate::hash::{IdMap, IdSet};
use crate::jobs::{self, Executor};
use crate::{Bounds, Error, Finish, Layout, Result, Space};

const CHUNKS_PER_JOB: usize = 16;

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
    /// Off for a loft that is only there to collide with.
    pub visible: bool,
    pub draw_order: i32,
    address: Address,
    signatures: [u64; 2],
    shape: Arc<Shape>,
    primitives: Arc<[Primitive]>,
}

impl Chunk {
    /// If so, `layer_id` and `layer_index` are a loft's.
    pub fn is_loft(&self) -> bool {
        false
    }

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

/// It does not hold its layout, so it also serves one that is still being built.
pub(crate) struct Chunks {
    spline_serial: u64,
    contents: Contents,
    space: Space,
    chunks: Vec<Chunk>,
    changes: Vec<ChunkChange>,
}

impl Chunks {
    /// Plans what differs from `previous`, which may be any earlier geometry of the same spline.
    pub(crate) fn plan(
        layout: &Layout,
        settings: GeometrySettings,
        previous: Option<&Self>,
        executor: &dyn Executor,
    ) -> Result<Self> {
        let (contents, space) = (settings.contents, settings.space.unwrap_or(layout.world.space()));
        space.check()?;
        let spline_serial = layout.spline_serial;
        let mut geometry = Self { spline_serial, contents, space, chunks: Vec::new(), changes: Vec::new() };
        let addresses = chunk::addresses(layout, contents)?;

        let old_chunks = previous.map_or(&[][..], Self::chunks);
        let old: IdMap<&Chunk> = old_chunks.iter().map(|chunk| (chunk.id, chunk)).collect();
        let is_comparable =
            |other: &Self| (other.spline_serial, other.contents, other.space) == (spline_serial, contents, space);
        let reusable = previous.is_some_and(is_comparable).then_some(&old);
        let jobs: Vec<_> = addresses.chunks(CHUNKS_PER_JOB).map(|batch| Mutex::new((batch, Vec::new()))).collect();
        jobs::run(executor, &jobs, |(addresses, chunks)| {
            let mut scratch = None;
            addresses
                .iter()
                .try_for_each(|address| geometry.chunk(layout, address, reusable, &mut scratch).map(|c| chunks.push(c)))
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

    fn chunk(
        &self,
        layout: &Layout,
        address: &Address,
        old: Option<&IdMap<&Chunk>>,
        scratch: &mut Option<Scratch>,
    ) -> Result<Chunk> {
        let source = Source::new(layout, address);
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
            finish: source.finish(),
            visible: true,
            draw_order: 0,
            address: address.clone(),
            signatures,
            shape,
            primitives,
        })
    }

    pub(crate) fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    pub(crate) fn changes(&self) -> &[ChunkChange] {
        &self.changes
    }

    pub(crate) fn byte_count(&self) -> u64 {
        self.chunks.iter().flat_map(Chunk::primitives).map(Primitive::byte_count).sum()
    }

    /// `layout` must hold all that it did when these were planned.
    pub(crate) fn write(&self, layout: &Layout, targets: Vec<Target>, executor: &dyn Executor) -> Result<()> {
        for (i, target) in targets.iter().enumerate() {
            let checked = self.primitive_of(target).and_then(|(_, primitive)| target.check(primitive));
            checked.map_err(|error| error.within(format_args!("targets[{i}]")))?;
        }
        let jobs: Vec<_> = targets.into_iter().map(Mutex::new).collect();
        jobs::run(executor, &jobs, |target| {
            let (chunk, primitive) = self.primitive_of(target)?;
            let output = Output { space: self.space, origin: chunk.origin };
            Source::new(layout, &chunk.address).write(&chunk.shape, primitive, &output, target)
        })
    }

    fn primitive_of(&self, target: &Target) -> Result<(&Chunk, &Primitive)> {
        let missing = |field, index| Error::invalid(field, format!("there is none with index {index}"));
        let chunk = self.chunks.get(target.chunk).ok_or_else(|| missing("chunk_index", target.chunk))?;
        Ok((chunk, chunk.primitives.get(target.primitive).ok_or_else(|| missing("primitive_index", target.primitive))?))
    }
}
