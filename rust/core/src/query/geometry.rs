//! A layout as triangles, and those as a host's hulls.
//!
//! A [`Geometry`] is only a plan, with the size of every primitive. Vertices go straight into the caller's buffers,
//! so the library holds none, and a caller can stream chunks or write only those that changed.

use std::sync::Arc;

use glam::DVec3;

use crate::base::memory::{self, List};
use crate::context::{Bearer, Chunk, ChunkChange, Chunks, GeometrySettings, Output, Purpose, Solid, Target};
use crate::context::{Tracks, placed_solids};
use crate::model::mesh::{Hull, HullSettings, Hulls};
use crate::model::settings::{Collider, Collision};
use crate::{Error, Executor, Layout, Result};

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
        let chunks = Chunks::plan(
            layout.built(),
            0..layout.count(),
            settings,
            previous.map(|previous| &previous.chunks),
            executor,
        )?;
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
        self.chunks.write(self.layout.built(), targets, executor)
    }

    /// Gives what a chunk collides as, from its origin and in the space of its vertices. That is nothing if its
    /// collision is none.
    pub fn slabs(&self, chunk_index: usize, settings: &HullSettings) -> Result<Hulls> {
        settings.check()?;
        let missing = || Error::invalid("chunk_index", format!("there is none with index {chunk_index}"));
        let chunk = self.chunks().get(chunk_index).ok_or_else(missing)?;
        let output = Output::new(self.chunks.space, chunk.origin);
        let mut gatherer =
            Gatherer { settings, output, hulls: Hulls::default(), positions: List::new(), triangles: List::new() };
        if chunk.finish.collision != Collision::None {
            let tile = self.layout.built().tile(chunk.track, &chunk.address);
            tile.for_each_solid(Purpose::Physics(self.chunks.contents), settings, &mut |_, solid| gatherer.add(solid))?;
        }
        Ok(gatherer.finish())
    }

    /// If not, the chunk's slabs are the same against sight and against collision.
    pub fn has_sight_levels(&self, chunk_index: usize) -> bool {
        let chunk = self.chunks().get(chunk_index).filter(|chunk| chunk.collider == Collider::Hulls);
        chunk.is_some_and(|chunk| self.layout.built().tile(chunk.track, &chunk.address).obstacle().has_sight_levels)
    }
}

/// Gathers solids as a host's hulls. All triangles go into one.
struct Gatherer<'a> {
    settings: &'a HullSettings,
    output: Output,
    hulls: Hulls,
    positions: List<DVec3>,
    triangles: List<[u32; 3]>,
}

impl Gatherer<'_> {
    fn add(&mut self, solid: Solid) {
        match solid {
            Solid::Slab { convex, level, is_sight, deviation } => {
                let convex = convex.within(self.settings.max_vertices as usize);
                self.hulls.deviation = self.hulls.deviation.max(deviation + convex.shortfall);
                let hull = Hull::convex(&convex, &self.output.space, self.output.origin);
                memory::push(&mut self.hulls.list, Hull { level, is_sight, ..hull });
            }
            Solid::Triangles { positions, triangles } => {
                let first = self.positions.len() as u32;
                self.positions.extend(positions);
                self.triangles.extend(triangles.iter().map(|corners| corners.map(|corner| first + corner)));
            }
            Solid::Instance { mesh, collider, transform } => {
                let place = |position| transform.apply(position);
                placed_solids(mesh, (self.settings.against, collider), place, &mut |solid| self.add(solid));
            }
        }
    }

    fn finish(mut self) -> Hulls {
        if !self.triangles.is_empty() {
            memory::push(
                &mut self.hulls.list,
                Hull::new(&self.positions, &self.triangles, &self.output.space, self.output.origin),
            );
        }
        self.hulls
    }
}
