//! The chunks of a layout, and how they differ from earlier ones.

use std::sync::Arc;

use glam::DVec3;
use parking_lot::Mutex;

use super::chunk::{self, Address, Source};
use super::deform::Output;
use super::shape::Shape;
use super::{ADVICE, ChunkChange, ChunkChangeKind, Contents, GeometrySettings, Primitive, Target};
use crate::hash::{IdMap, IdSet};
use crate::jobs::{self, Executor};
use crate::loft::{Tile, Track};
use crate::memory::List;
use crate::settings::{Collider, Collision};
use crate::{Bounds, Error, Finish, Layout, Result, Space};

const CHUNKS_PER_JOB: usize = 16;

/// The triangles of one layer or loft, from at most 200 m of the spline.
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
    pub collider: Collider,
    /// Off for a loft that is only there to collide with.
    pub visible: bool,
    pub draw_order: i32,
    pub(super) maker: Maker,
    signatures: Signatures,
    primitives: Arc<List<Primitive>>,
}

/// What a chunk is made from.
pub(super) enum Maker {
    Pieces(Address, Arc<Shape>),
    /// A tile of the loft at `layer_index`.
    Loft(usize),
}

/// Hashes of what a chunk depends on.
#[derive(Clone, Copy, PartialEq)]
struct Signatures {
    shape: u64,
    /// A loft's.
    u: u64,
    style: u64,
}

/// A chunk that is yet to be planned.
enum Task {
    Pieces(Address),
    Loft { track: usize, tile: usize },
}

impl Chunk {
    /// If so, `layer_id` and `layer_index` are a loft's.
    pub fn is_loft(&self) -> bool {
        matches!(self.maker, Maker::Loft(_))
    }

    /// Gives how far its worst piece strays, in centimetres, if even the most slices miss the layer's tolerance.
    pub fn missed_tolerance(&self) -> Option<f64> {
        let Maker::Pieces(_, shape) = &self.maker else { return None };
        (shape.missed > 0.0).then_some(shape.missed)
    }

    /// In order of LOD.
    pub fn primitives(&self) -> &[Primitive] {
        &self.primitives
    }

    /// The kind, and whether only the UVs changed. `is_comparable` is false if the two are in other spaces, say.
    fn change_from(&self, old: Option<&Self>, is_comparable: bool) -> Option<(ChunkChangeKind, bool)> {
        let Some(old) = old else { return Some((ChunkChangeKind::Added, false)) };
        let members = |chunk| Self::primitives(chunk).iter().map(|primitive| &primitive.members);
        if !is_comparable || self.signatures.shape != old.signatures.shape || !members(self).eq(members(old)) {
            return Some((ChunkChangeKind::Changed, false));
        }
        let style = |chunk: &Self| (chunk.finish, chunk.collider, chunk.visible, chunk.draw_order);
        let is_restyled = self.primitives != old.primitives || style(self) != style(old);
        if self.signatures.u != old.signatures.u {
            return Some((ChunkChangeKind::Changed, !is_restyled));
        }
        is_restyled.then_some((ChunkChangeKind::Restyled, false))
    }
}

fn tasks(layout: &Layout, contents: Contents) -> Result<List<Task>> {
    let is_taken = |track: &&Track| contents != Contents::Solid || track.finish.collision != Collision::None;
    let tiles = |track: &Track| {
        let index = track.index;
        (0..track.tile_count()).map(move |tile| Task::Loft { track: index, tile })
    };
    let lofts = layout.lofts.iter().filter(is_taken).flat_map(tiles);
    Ok(lofts.chain(chunk::addresses(layout, contents)?.into_iter().map(Task::Pieces)).collect())
}

/// It does not hold its layout, so it also serves one that is still being built.
pub(crate) struct Chunks {
    spline_serial: u64,
    contents: Contents,
    pub(super) space: Space,
    chunks: List<Chunk>,
    changes: List<ChunkChange>,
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
        let mut geometry = Self { spline_serial, contents, space, chunks: List::new(), changes: List::new() };
        let tasks = tasks(layout, contents)?;

        let old_chunks = previous.map_or(&[][..], Self::chunks);
        let old: IdMap<&Chunk> = old_chunks.iter().map(|chunk| (chunk.id, chunk)).collect();
        let is_comparable =
            |other: &Self| (other.spline_serial, other.contents, other.space) == (spline_serial, contents, space);
        let reusable = previous.is_some_and(is_comparable).then_some(&old);
        let mut planned: List<Option<Chunk>> = tasks.iter().map(|_| None).collect();
        let jobs: List<_> =
            tasks.chunks(CHUNKS_PER_JOB).zip(planned.chunks_mut(CHUNKS_PER_JOB)).map(Mutex::new).collect();
        jobs::run(executor, &jobs, |(tasks, planned)| {
            for (task, planned) in tasks.iter().zip(&mut **planned) {
                *planned = Some(match task {
                    Task::Pieces(address) => geometry.of_pieces(layout, address, reusable)?,
                    Task::Loft { track, tile } => geometry.of_loft(&layout.lofts[*track], *tile, reusable)?,
                });
            }
            Ok(())
        })?;
        let with_triangles = |chunk: Option<Chunk>| chunk.filter(|chunk| !chunk.primitives.is_empty());
        geometry.chunks.reserve(planned.len());
        geometry.chunks.extend(planned.into_iter().filter_map(with_triangles));
        layout.world.afford(geometry.byte_count(), "the geometry", ADVICE)?;

        let ids: IdSet = previous.map(|_| geometry.chunks.iter().map(|chunk| chunk.id).collect()).unwrap_or_default();
        let removed = old_chunks.iter().filter(|chunk| !ids.contains(&chunk.id));
        let removal =
            |chunk: &Chunk| ChunkChange { kind: ChunkChangeKind::Removed, id: chunk.id, index: 0, only_uvs: false };
        geometry.changes.extend(removed.map(removal));
        for (index, chunk) in geometry.chunks.iter().enumerate() {
            let change = chunk.change_from(old.get(&chunk.id).copied(), reusable.is_some());
            geometry.changes.extend(change.map(|(kind, only_uvs)| ChunkChange { kind, id: chunk.id, index, only_uvs }));
        }
        Ok(geometry)
    }

    fn of_pieces(&self, layout: &Layout, address: &Address, old: Option<&IdMap<&Chunk>>) -> Result<Chunk> {
        let source = Source::new(layout, address);
        let (id, signatures) =
            (source.id(), Signatures { shape: source.shape_signature(), u: 0, style: source.style_signature() });
        let old = old.and_then(|old| old.get(&id)).filter(|old| old.signatures.shape == signatures.shape);
        let shape = match old.map(|old| &old.maker) {
            Some(Maker::Pieces(_, shape)) => shape.clone(),
            _ => Arc::new(source.shape(self.contents)?),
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
            collider: source.recipe.collider,
            visible: true,
            draw_order: 0,
            maker: Maker::Pieces(address.clone(), shape),
            signatures,
            primitives,
        })
    }

    fn of_loft(&self, track: &Track, index: usize, old: Option<&IdMap<&Chunk>>) -> Result<Chunk> {
        let tile = Tile::new(track, index);
        let (id, shape) = (tile.id(), tile.shape_signature());
        let signatures = Signatures { shape, u: tile.u_signature(), style: tile.style_signature() };
        let old = old.and_then(|old| old.get(&id)).filter(|old| old.signatures.shape == shape);
        let (origin, bounds) = old.map(|old| (old.origin, old.bounds)).unwrap_or_else(|| {
            let bounds = tile.bounds();
            (self.space.origin_near(bounds.center()), self.space.bounds_to_host(&bounds))
        });
        let primitives = match old.filter(|old| old.signatures.style == signatures.style) {
            Some(old) => old.primitives.clone(),
            None => tile.primitives()?.into(),
        };
        Ok(Chunk {
            id,
            layer_id: track.id,
            layer_index: track.index,
            origin,
            bounds,
            finish: track.finish,
            collider: track.collider,
            visible: track.visible,
            draw_order: track.draw_order,
            maker: Maker::Loft(index),
            signatures,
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
    pub(crate) fn write(&self, layout: &Layout, mut targets: Vec<Target>, executor: &dyn Executor) -> Result<()> {
        for (i, target) in targets.iter().enumerate() {
            let within = |error: Error| error.within(format_args!("targets[{i}]"));
            let (_, primitive) = self.primitive_of(target).map_err(within)?;
            target.check(primitive).map_err(within)?;
        }
        let jobs: List<_> = targets.iter_mut().map(Mutex::new).collect();
        jobs::run(executor, &jobs, |target| {
            let (chunk, primitive) = self.primitive_of(target)?;
            target.prefetch_pages(primitive);
            let output = Output::new(self.space, chunk.origin);
            match &chunk.maker {
                Maker::Pieces(address, shape) => {
                    Source::new(layout, address).write(shape, primitive, &output, target)?
                }
                Maker::Loft(tile) => {
                    Tile::new(&layout.lofts[chunk.layer_index], *tile).write(layout, primitive, &output, target)
                }
            }
            Ok(())
        })
    }

    fn primitive_of(&self, target: &Target) -> Result<(&Chunk, &Primitive)> {
        let missing = |field, index| Error::invalid(field, format!("there is none with index {index}"));
        let chunk = self.chunks.get(target.chunk).ok_or_else(|| missing("chunk_index", target.chunk))?;
        Ok((chunk, chunk.primitives.get(target.primitive).ok_or_else(|| missing("primitive_index", target.primitive))?))
    }
}
