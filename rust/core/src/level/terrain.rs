//! A level's terrain: the host's base heights, the beds that shape them, and the tiles that edits have made dirty.

use std::sync::Arc;

use super::Level;
use super::notice::{Cause, Notice};
use crate::base::index::SpatialIndex;
use crate::base::memory::{List, list};
use crate::features::terrain::{self, Bed};
use crate::model::heights::Terrain;
use crate::model::settings::Surfaces;
use crate::{Bounds, Error, GroundHit, GroundRay, HeightGrid, HostGround, HostHeights, Layout, Result};
use crate::{ShapedTerrain, Volumes, Window};

/// What a level's state has of the terrain. It keeps the beds even while there is none.
#[derive(Default)]
pub(super) struct Land {
    pub terrain: Option<Arc<Terrain>>,
    /// The keys are the splines' ids.
    pub beds: SpatialIndex,
    /// This has a bit for each tile.
    dirty: List<u64>,
}

impl Land {
    pub(super) fn soil(&mut self, boxes: &[Bounds]) {
        let Some(terrain) = &self.terrain else { return };
        for tile in boxes.iter().flat_map(|bounds| terrain.tiles_over(bounds)) {
            self.dirty[tile as usize / 64] |= 1 << (tile % 64);
        }
    }

    /// Gives flat boxes that hold every ray and probe whose answer may depend on the samples within `boxes`.
    pub(super) fn widened(&self, boxes: &[Bounds]) -> List<Bounds> {
        let margin = self.terrain.as_ref().map_or(0.0, |terrain| 2.0 * terrain.margin());
        boxes.iter().map(|bounds| bounds.grown(margin).flat()).collect()
    }
}

impl Level {
    /// Lends the level a grid of base heights, or takes it away. The tiles that splines reach are then dirty.
    pub fn set_terrain(&self, terrain: Option<(HeightGrid, Box<dyn HostHeights>)>) -> Result<()> {
        let terrain =
            terrain.map(|(grid, heights)| Terrain::new(grid, heights, self.world).map(Arc::new)).transpose()?;
        let last_tile = terrain.iter().flat_map(|terrain| {
            let Window { columns, rows, .. } = terrain.whole;
            terrain.tiles_over(&terrain.bounds_of(Window { column: columns - 1, row: rows - 1, columns: 1, rows: 1 }))
        });
        let dirty = list![0; last_tile.max().map_or(0, |tile| tile as usize / 64 + 1)];
        let mut state = self.state.write();
        state.post(&Notice { cause: Cause::Ground, boxes: list![Bounds::EVERYWHERE.flat()] }, None, None);
        let old = std::mem::replace(&mut state.land.terrain, terrain);
        state.land.dirty = dirty;
        state.soil_beds_within(&Bounds::EVERYWHERE);
        state.revision += 1;
        // The host's heights are let go without the lock.
        drop((state, old));
        Ok(())
    }

    /// Gives at most `most` of the tiles that may have changed since they were last taken, row by row.
    pub fn take_dirty_tiles(&self, most: usize) -> List<Window> {
        let land = &mut self.state.write().land;
        let Some(terrain) = &land.terrain else { return List::new() };
        let words = (0..).zip(&land.dirty).filter(|(_, word)| **word != 0);
        let dirty =
            words.flat_map(|(at, word)| (0..64).filter(move |bit| word >> bit & 1 != 0).map(move |bit| at * 64 + bit));
        let numbers: List<u32> = dirty.take(most).collect();
        let tiles = numbers.iter().map(|&number| terrain.tile(number)).collect();
        numbers.iter().for_each(|number| land.dirty[*number as usize / 64] &= !(1 << (number % 64)));
        tiles
    }

    /// Gives the terrain as the splines' last rebuilds shape it. With `windows`, it is right only within those.
    pub fn shaped_terrain(&self, windows: Option<&[Window]>) -> Result<ShapedTerrain> {
        let state = self.state.read();
        let terrain = state.land.terrain.clone().ok_or_else(no_terrain)?;
        let area = |window: &Window| terrain.bounds_of(*window).grown(2.0 * terrain.margin()).flat();
        let areas: List<_> = windows.map_or(list![Bounds::EVERYWHERE], |windows| windows.iter().map(area).collect());
        Ok(ShapedTerrain::new(terrain, state.beds_within(&areas, None)))
    }

    /// Gives how much of the base a layout's spline would move if it were alone. That takes as long as shaping it.
    pub fn earthworks(&self, layout: &Layout) -> Result<Volumes> {
        let terrain = self.state.read().land.terrain.clone().ok_or_else(no_terrain)?;
        Ok(ShapedTerrain::new(terrain, layout.bed.clone()).volumes())
    }

    /// Lends `work` the ground as it is before any spline shapes it, if the level has any.
    pub fn with_base_ground<T>(&self, work: impl FnOnce(Option<&dyn HostGround>) -> T) -> T {
        work(self.site().as_ref().map_or(self.host_ground(), |site| Some(site)))
    }

    pub(super) fn site(&self) -> Option<Site<'_>> {
        Some(Site { level: self, terrain: self.state.read().land.terrain.clone()?, own: None })
    }
}

fn no_terrain() -> Error {
    Error::invalid("level", "it has no terrain")
}

/// The ground of a level that has a terrain, as one rebuild sees it.
#[derive(Clone)]
pub(super) struct Site<'a> {
    level: &'a Level,
    pub terrain: Arc<Terrain>,
    /// This has the spline's id, and the bed that takes the place of the one in the level. `None` is the base ground.
    own: Option<(u64, Option<Arc<Bed>>)>,
}

impl Site<'_> {
    /// Gives the same ground as all beds shape it, with this one for the spline that is being rebuilt.
    pub(super) fn shaped(&self, id: u64, bed: Option<Arc<Bed>>) -> Self {
        Self { own: Some((id, bed)), ..self.clone() }
    }

    pub(super) fn widened(&self, boxes: &[Bounds]) -> List<Bounds> {
        self.level.state.read().land.widened(boxes)
    }

    fn beds_within(&self, area: &Bounds) -> List<Arc<Bed>> {
        let Some((id, own)) = &self.own else { return List::new() };
        let mut beds = self.level.state.read().beds_within(&[*area], Some(*id));
        beds.extend(own.clone());
        beds
    }

    /// Gives the shaped terrain, which is right within a flat box.
    pub(super) fn around(&self, area: &Bounds) -> ShapedTerrain {
        ShapedTerrain::new(self.terrain.clone(), self.beds_within(&area.grown(2.0 * self.terrain.margin()).flat()))
    }
}

impl HostGround for Site<'_> {
    fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        terrain::trace(
            (&self.terrain, self.level.host_ground()),
            |area| self.beds_within(area),
            (on, mask),
            rays,
            hits,
        );
    }
}
