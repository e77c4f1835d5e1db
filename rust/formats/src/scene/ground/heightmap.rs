//! A grid of heights. Rays and exports split each cell along the same diagonal.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use splinelay_core::limits::{MAX_COORDINATE, MAX_TERRAIN_SIDE, MIN_STEP};
use splinelay_core::{HeightGrid, HostHeights, Window};

use super::Contact;
use super::grid::Grid;
use super::source::{Source, TOP_LEVEL};
use crate::diagnostic::Result;
use crate::scene::Warning;
use crate::scene::assets::AssetReader;
use crate::scene::document::Value;

/// `cell_size` may divide a cell into at most this many along each side.
const MOST_DIVISIONS: f64 = 256.0;

/// A clone shares the samples.
#[derive(Clone)]
pub struct Heightmap {
    pub(super) grid: Arc<Grid>,
    /// Where the first sample would be at level zero.
    pub(super) origin: DVec3,
    size: DVec2,
    /// From level zero to the top level.
    pub(super) rise: f64,
    /// A sample's level is the first of these times the sample, plus the second.
    to_level: [f64; 2],
    /// The scene says which heights the levels stand for, so a file of levels can be read back.
    pub(super) has_height_range: bool,
    pub(super) uv_size: DVec2,
    /// Splines shape a fine grid, which has this many cells along each side of one of the file's.
    pub(super) divisions: usize,
}

impl Heightmap {
    pub fn read(table: Value, path: &Path, origin: DVec3, assets: &mut AssetReader) -> Result<Self> {
        let extent = |value: Value| {
            let sides = Some(value.one_or_two("a length or [x, y]", Value::length)?);
            let sides = sides.filter(|sides| sides.min_element() >= MIN_STEP && sides.max_element() <= MAX_COORDINATE);
            sides.ok_or_else(|| value.error(format!("expected lengths from {MIN_STEP} to {MAX_COORDINATE}")))
        };
        let size = extent(table.required("size")?)?;
        let uv_size = table.member("uv_size").map_or(Ok(size), extent)?;
        let Source { grid, heights: [low, high], to_level, doubt } = Source::read(table, path, assets.inputs)?;
        assets.warnings.extend(doubt.map(|doubt| Warning::of_file("doubtful_heights", doubt)));
        let (grid, origin) = (Arc::new(grid), origin + DVec3::Z * low);
        let has_height_range = table.member("height_range").is_some();
        let mut heightmap =
            Self { grid, origin, size, rise: high - low, to_level, has_height_range, uv_size, divisions: 1 };
        if let Some(value) = table.member("cell_size") {
            let (cells, widest) = (heightmap.cells(), (size / heightmap.cells()).max_element());
            let most = MOST_DIVISIONS.min((f64::from(MAX_TERRAIN_SIDE - 1) / cells.max_element()).floor()).max(1.0);
            let divisions = Some((widest / value.length()? - 1e-6).ceil()).filter(|count| (0.0..=most).contains(count));
            let least =
                || value.expected(&format!("a length of at least {} for this heightmap", (widest / most).ceil()));
            heightmap.divisions = divisions.ok_or_else(least)?.max(1.0) as usize;
        }
        Ok(heightmap)
    }

    fn cells(&self) -> DVec2 {
        DVec2::new(self.grid.columns as f64, self.grid.rows as f64) - 1.0
    }

    fn level(&self, index: usize) -> f64 {
        self.grid.sample(index) * self.to_level[0] + self.to_level[1]
    }

    /// From the origin.
    pub(super) fn vertex(&self, column: usize, row: usize) -> DVec3 {
        let place = DVec2::new(column as f64, row as f64) * self.size / self.cells();
        place.extend(self.level(row * self.grid.columns + column) * self.rise / TOP_LEVEL)
    }

    pub fn under(&self, place: DVec2) -> Option<Contact> {
        let share = (place - self.origin.truncate()) / self.size;
        if !(share.cmpge(DVec2::ZERO).all() && share.cmple(DVec2::ONE).all()) {
            return None;
        }
        let in_cells = share * self.cells();
        let cell = in_cells.floor().min(self.cells() - 1.0);
        if self.grid.is_hole(cell.x as usize, cell.y as usize) {
            return None;
        }
        let within = in_cells - cell;
        let height = |across, down| self.vertex(cell.x as usize + across, cell.y as usize + down).z;
        let rises = if within.x >= within.y {
            DVec2::new(height(1, 0) - height(0, 0), height(1, 1) - height(1, 0))
        } else {
            DVec2::new(height(1, 1) - height(0, 1), height(0, 1) - height(0, 0))
        };
        let normal = (-rises * self.cells() / self.size).extend(1.0).normalize();
        Some(Contact { height: self.origin.z + height(0, 0) + rises.dot(within), normal })
    }

    /// Describes the fine grid.
    pub fn fine_grid(&self) -> HeightGrid {
        let (cells, origin) = (self.cells() * self.divisions as f64, self.origin);
        let (step, [columns, rows]) = (self.size / cells, cells.to_array().map(|cells| cells as u32 + 1));
        HeightGrid { origin, column_step: DVec3::X * step.x, row_step: DVec3::Y * step.y, columns, rows }
    }

    /// Gives the file's samples that a fine one lies between, each with its share of the triangle that it lies on.
    pub(super) fn around(&self, [column, row]: [u32; 2]) -> [([usize; 2], f64); 4] {
        let [(left, across), (top, down)] =
            [column, row].map(|at| (at as usize / self.divisions, at as usize % self.divisions));
        let (right, bottom) = (left + across.min(1), top + down.min(1));
        let [across, down] = [across, down].map(|within| within as f64 / self.divisions as f64);
        [
            ([left, top], 1.0 - across.max(down)),
            ([right, top], (across - down).max(0.0)),
            ([left, bottom], (down - across).max(0.0)),
            ([right, bottom], across.min(down)),
        ]
    }

    /// Gives a fine sample's base height above the origin, and whether it is in a hole.
    pub(super) fn fine(&self, sample: [u32; 2]) -> (f32, bool) {
        let around = self.around(sample).map(|([column, row], share)| (row * self.grid.columns + column, share));
        let level: f64 = around.iter().map(|&(at, share)| self.level(at) * share).sum();
        let is_hole = !self.grid.holes.is_empty() && around.iter().any(|&(at, _)| self.grid.holes[at]);
        ((level * self.rise / TOP_LEVEL) as f32, is_hole)
    }
}

impl HostHeights for Heightmap {
    fn read(&self, window: Window, heights: &mut [f32], stride: usize) {
        for sample @ [column, row] in window.samples() {
            let (height, is_hole) = self.fine(sample);
            let at = (row - window.row) as usize * stride + (column - window.column) as usize;
            heights[at] = if is_hole { f32::NAN } else { height };
        }
    }
}
