//! The host's terrain as a grid of base heights, which the library reads and never changes.

use glam::{DMat2, DVec2, DVec3};

use crate::base::check;
use crate::base::limits::{MAX_COORDINATE, MAX_TERRAIN_SIDE, MIN_STEP};
use crate::{Bounds, Error, Result, Space, WorldSettings};

/// In cells: a place this far outside the grid is still on its edge, since an engine's floats are coarse.
const EDGE: f64 = 1e-3;

/// Where a terrain's samples lie, in the world and in the host's axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightGrid {
    /// This is where the first sample is if its height is zero.
    pub origin: DVec3,
    /// These lead from a sample to the next column and to the next row. Both are level.
    pub column_step: DVec3,
    pub row_step: DVec3,
    pub columns: u32,
    pub rows: u32,
}

/// A rectangle of samples. It is laid out as in the C header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Window {
    pub column: u32,
    pub row: u32,
    pub columns: u32,
    pub rows: u32,
}

impl Window {
    pub fn sample_count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// Cuts it into windows of at most this many columns and rows, row by row.
    pub fn split(self, [columns, rows]: [u32; 2]) -> impl Iterator<Item = Self> {
        let parts = |first: u32, count: u32, most: u32| {
            (0..count).step_by(most as usize).map(move |at| (first + at, most.min(count - at)))
        };
        parts(self.row, self.rows, rows).flat_map(move |(row, rows)| {
            parts(self.column, self.columns, columns).map(move |(column, columns)| Self { column, row, columns, rows })
        })
    }

    /// Gives the column and the row of each sample, row by row.
    pub fn samples(self) -> impl Iterator<Item = [u32; 2]> {
        let columns = self.column..self.column + self.columns;
        (self.row..self.row + self.rows).flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    pub(crate) fn intersection(&self, other: &Self) -> Option<Self> {
        let (column, row) = (self.column.max(other.column), self.row.max(other.row));
        let columns = (self.column + self.columns).min(other.column + other.columns).saturating_sub(column);
        let rows = (self.row + self.rows).min(other.row + other.rows).saturating_sub(row);
        (columns > 0 && rows > 0).then_some(Self { column, row, columns, rows })
    }
}

/// The host's base heights.
pub trait HostHeights: Send + Sync {
    /// Writes a window's heights above the grid's origin, in the host's units, with `stride` floats from one row to
    /// the next. A height that is not finite is a hole. It is called on any thread, and on several at once.
    fn read(&self, window: Window, heights: &mut [f32], stride: usize);
}

/// A checked grid in our axes, with its heights.
pub(crate) struct Terrain {
    pub world: WorldSettings,
    pub origin: DVec3,
    /// Its columns are the steps to the next column and to the next row.
    pub steps: DMat2,
    to_cells: DMat2,
    pub whole: Window,
    /// This is the longer diagonal of a cell.
    pub diagonal: f64,
    pub heights: Box<dyn HostHeights>,
}

fn level_step(field: &str, step: DVec3, space: &Space) -> Result<DVec2> {
    check::vector(field, step, space.length_to_host(MAX_COORDINATE))?;
    let step = space.position_from_host(step);
    if step.length() < MIN_STEP || step.z.abs() > 1e-4 * step.length() {
        return Err(Error::invalid(field, format!("expected a level step of at least {MIN_STEP} cm")));
    }
    Ok(step.truncate())
}

impl Terrain {
    pub(crate) fn new(grid: HeightGrid, heights: Box<dyn HostHeights>, world: WorldSettings) -> Result<Self> {
        let space = &world.space;
        check::vector("origin", grid.origin, space.length_to_host(MAX_COORDINATE))?;
        check::between("columns", grid.columns.into(), 2.0, MAX_TERRAIN_SIDE.into())?;
        check::between("rows", grid.rows.into(), 2.0, MAX_TERRAIN_SIDE.into())?;
        let across = level_step("column_step", grid.column_step, space)?;
        let down = level_step("row_step", grid.row_step, space)?;
        if across.perp_dot(down).abs() < 1e-3 * across.length() * down.length() {
            return Err(Error::invalid("row_step", "expected another direction than that of `column_step`"));
        }
        let steps = DMat2::from_cols(across, down);
        Ok(Self {
            world,
            origin: space.position_from_host(grid.origin),
            steps,
            to_cells: steps.inverse(),
            whole: Window { column: 0, row: 0, columns: grid.columns, rows: grid.rows },
            diagonal: (across + down).length().max((across - down).length()),
            heights,
        })
    }

    /// Gives a place of the world as a column and a row, with their fractions.
    pub(crate) fn in_cells(&self, place: DVec2) -> DVec2 {
        self.to_cells * (place - self.origin.truncate())
    }

    pub(crate) fn place_of(&self, cells: DVec2) -> DVec2 {
        self.origin.truncate() + self.steps * cells
    }

    /// Takes one of the host's heights to the world.
    pub(crate) fn in_world(&self, height: f32) -> f64 {
        self.origin.z + self.world.space.length_from_host(height.into())
    }

    fn last(&self) -> DVec2 {
        DVec2::new(self.whole.columns.into(), self.whole.rows.into()) - 1.0
    }

    pub(crate) fn covers(&self, place: DVec2) -> bool {
        let cells = self.in_cells(place);
        cells.cmpge(DVec2::splat(-EDGE)).all() && cells.cmple(self.last() + EDGE).all()
    }

    /// Gives a flat box that holds a window's samples.
    pub(crate) fn bounds_of(&self, window: Window) -> Bounds {
        let first = DVec2::new(window.column.into(), window.row.into());
        let size = DVec2::new(window.columns.into(), window.rows.into()) - 1.0;
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
        Bounds::around(corners.map(|corner| self.place_of(first + size * corner).extend(0.0)))
    }

    /// Gives a window that has all the samples within a box, if there are any.
    pub(crate) fn window_over(&self, bounds: &Bounds) -> Option<Window> {
        let far = DVec3::splat(MAX_COORDINATE * MAX_COORDINATE);
        let in_cells = |corner: DVec3| self.in_cells(corner.clamp(-far, far).truncate()).extend(0.0);
        let Bounds { min, max } = Bounds::around(bounds.corners()[..4].iter().copied().map(in_cells));
        let (first, last) = (min.truncate().ceil().max(DVec2::ZERO), max.truncate().floor().min(self.last()));
        let size = last - first + 1.0;
        let window =
            Window { column: first.x as u32, row: first.y as u32, columns: size.x as u32, rows: size.y as u32 };
        (!bounds.is_empty() && first.cmple(last).all()).then_some(window)
    }

    /// Gives the world's height and the normal at a place, unless that is off the grid or in a hole. `corners` gives
    /// the heights of a window of 2 × 2. Each cell is split along the diagonal from its first sample to its last.
    #[inline]
    pub(crate) fn surface(&self, place: DVec2, corners: impl FnOnce(Window) -> [f32; 4]) -> Option<(f64, DVec3)> {
        let cells = self.covers(place).then(|| self.in_cells(place).clamp(DVec2::ZERO, self.last()))?;
        let [column, row] = cells.min(self.last() - 1.0).to_array().map(|cell| cell as u32);
        let heights = corners(Window { column, row, columns: 2, rows: 2 });
        let [first, across, down, last] = heights.map(|height| self.in_world(height));
        let within = cells - DVec2::new(column.into(), row.into());
        let rises = match within.x >= within.y {
            true => DVec2::new(across - first, last - across),
            false => DVec2::new(last - down, down - first),
        };
        let normal = (self.to_cells.transpose() * -rises).extend(1.0);
        (first + across + down + last).is_finite().then_some((first + rises.dot(within), normal))
    }

    /// Does what [`Self::surface`] does, for the base.
    pub(crate) fn base(&self, place: DVec2) -> Option<(f64, DVec3)> {
        self.surface(place, |cell| {
            let mut heights = [0.0; 4];
            self.heights.read(cell, &mut heights, 2);
            heights
        })
    }
}
