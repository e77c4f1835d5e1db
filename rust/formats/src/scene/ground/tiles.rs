//! A heightmap as triangles, a tile at a time.
//!
//! A cell of the file is divided into fine ones only if a spline has changed one of their samples. The fine samples
//! along an undivided neighbour have then not moved, and so lie on its edge.

use glam::{DVec2, DVec3, Vec4};
use splinelay_core::{Serial, ShapedTerrain, Space, TerrainTarget, Window};

use super::heightmap::Heightmap;
use crate::model::Part;

/// A tile has at most this many of the file's cells along each side, which keeps its indices in 16 bits.
const TILE_CELLS: usize = 128;
/// On a shaped heightmap, it has at most about this many fine ones.
const FINE_CELLS: usize = 512;

/// What the splines make of a heightmap.
#[derive(Clone, Copy)]
pub struct Shaping<'a> {
    pub terrain: &'a ShapedTerrain,
    /// These are the paints that show, each with its colour. A later one covers an earlier one.
    pub paints: &'a [(String, Vec4)],
    /// This is the colour of the bare ground.
    pub bare: Vec4,
}

/// Some of the file's cells, with the shaped samples on them and one more all round.
pub struct Tile<'a> {
    heightmap: &'a Heightmap,
    cells: Window,
    /// It is empty if no spline reaches the tile.
    fine: Window,
    heights: Vec<f32>,
    holes: Vec<u8>,
    /// It is empty unless some paint shows here.
    colors: Vec<Vec4>,
    bare: Vec4,
}

impl Heightmap {
    pub fn tiles<'a>(&'a self, shaping: Option<Shaping<'a>>) -> impl Iterator<Item = Tile<'a>> {
        let side = shaping.map_or(TILE_CELLS, |_| (FINE_CELLS / self.divisions).clamp(1, TILE_CELLS)) as u32;
        let all = Window { column: 0, row: 0, columns: self.grid.columns as u32 - 1, rows: self.grid.rows as u32 - 1 };
        all.split([side; 2]).map(move |cells| Tile::new(self, cells, shaping))
    }

    /// Gives the normal at one of the file's samples, of any length.
    fn normal(&self, [column, row]: [usize; 2]) -> DVec3 {
        let (last_column, last_row) = (self.grid.columns - 1, self.grid.rows - 1);
        let across = self.vertex((column + 1).min(last_column), row) - self.vertex(column.saturating_sub(1), row);
        let down = self.vertex(column, (row + 1).min(last_row)) - self.vertex(column, row.saturating_sub(1));
        across.cross(down)
    }
}

impl<'a> Tile<'a> {
    fn new(heightmap: &'a Heightmap, cells: Window, shaping: Option<Shaping>) -> Self {
        let (heights, holes, colors) = Default::default();
        let mut tile = Self { heightmap, cells, fine: Window::default(), heights, holes, colors, bare: Vec4::ONE };
        let (grid, each) = (heightmap.fine_grid(), heightmap.divisions as u32);
        let (column, row) = ((cells.column * each).saturating_sub(1), (cells.row * each).saturating_sub(1));
        let columns = ((cells.column + cells.columns) * each + 2).min(grid.columns) - column;
        let window = Window { column, row, columns, rows: ((cells.row + cells.rows) * each + 2).min(grid.rows) - row };
        let Some(Shaping { terrain, paints, bare }) = shaping.filter(|it| it.terrain.reaches(window)) else {
            return tile;
        };

        let count = window.sample_count();
        (tile.fine, tile.heights, tile.holes, tile.bare) = (window, vec![0.0; count], vec![0; count], bare);
        let shape = |target: TerrainTarget, paints: &[&str]| {
            terrain.shape(vec![target], paints, &Serial).expect("the tile is on the grid")
        };
        shape(
            TerrainTarget { window, heights: Some(&mut tile.heights), holes: Some(&mut tile.holes), weights: None },
            &[],
        );
        let mut weights = vec![0; count];
        for (name, color) in paints {
            shape(TerrainTarget { window, weights: Some(&mut weights), ..TerrainTarget::default() }, &[name]);
            for (at, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0) {
                tile.colors.resize(count, bare);
                tile.colors[at] = tile.colors[at].lerp(*color, f32::from(weight) / 255.0);
            }
        }
        tile
    }

    fn index(&self, [column, row]: [u32; 2]) -> usize {
        ((row - self.fine.row) * self.fine.columns + column - self.fine.column) as usize
    }

    fn is_reached(&self) -> bool {
        !self.heights.is_empty()
    }

    /// Says whether a fine sample has another height than the base.
    fn has_moved(&self, sample: [u32; 2]) -> bool {
        let height = self.heights[self.index(sample)];
        height.is_finite() && height != self.heightmap.fine(sample).0
    }

    fn has_changed(&self, sample: [u32; 2]) -> bool {
        let at = self.index(sample);
        self.has_moved(sample)
            || (self.holes[at] != 0 && self.heights[at].is_finite())
            || self.colors.get(at).is_some_and(|color| *color != self.bare)
    }

    /// Gives `visit` the corners of each cell that is no hole, as fine samples: the first, across, down and the last.
    fn for_each_cell(&self, mut visit: impl FnMut([[u32; 2]; 4])) {
        let each = self.heightmap.divisions as u32;
        let corners = |[x, y]: [u32; 2], side: u32| [[x, y], [x + side, y], [x, y + side], [x + side, y + side]];
        for [column, row] in self.cells.samples() {
            let own =
                |side: u32| Window { column: column * each, row: row * each, columns: side, rows: side }.samples();
            if self.heightmap.grid.is_hole(column as usize, row as usize) {
                continue;
            }
            if self.is_reached() && own(each + 1).any(|sample| self.has_changed(sample)) {
                let cells = own(each).map(|first| corners(first, 1));
                cells
                    .filter(|cell| cell.iter().all(|&corner| self.holes[self.index(corner)] == 0))
                    .for_each(&mut visit);
            } else {
                visit(corners([column * each, row * each], each));
            }
        }
    }

    /// Gives how many vertices and indices it has, and whether those have colours.
    pub fn size(&self) -> (usize, usize, bool) {
        let mut cells = 0;
        self.for_each_cell(|_| cells += 1);
        let vertices = match self.is_reached() {
            true => self.corners().0.len(),
            false => (self.cells.columns as usize + 1) * (self.cells.rows as usize + 1),
        };
        (vertices, 6 * cells, !self.colors.is_empty())
    }

    /// Gives the fine samples that are its vertices, row by row, and its indices.
    fn corners(&self) -> (Vec<[u32; 2]>, Vec<u32>) {
        let each = self.heightmap.divisions as u32;
        let (step, Window { column, row, columns, rows }) = (if self.is_reached() { 1 } else { each }, self.cells);
        let all = Window { column: 0, row: 0, columns: columns * each / step + 1, rows: rows * each / step + 1 };
        let place = |[x, y]: [u32; 2]| (y - row * each) / step * all.columns + (x - column * each) / step;
        let mut indices = Vec::new();
        self.for_each_cell(|cell| indices.extend([0, 3, 1, 0, 2, 3].map(|corner| place(cell[corner]))));

        let mut numbers = vec![u32::from(!self.is_reached()); all.sample_count()];
        indices.iter().for_each(|&index| numbers[index as usize] = 1);
        let mut vertices = Vec::new();
        for ([x, y], number) in all.samples().zip(&mut numbers).filter(|(_, is_used)| **is_used != 0) {
            *number = vertices.len() as u32;
            vertices.push([column * each + x * step, row * each + y * step]);
        }
        indices.iter_mut().for_each(|index| *index = numbers[*index as usize]);
        (vertices, indices)
    }

    /// Gives a fine sample's place from the heightmap's origin, and its normal.
    fn vertex(&self, sample @ [column, row]: [u32; 2]) -> (DVec3, DVec3) {
        let (heightmap, around) = (self.heightmap, self.heightmap.around(sample));
        let shares = around.into_iter().filter(|(_, share)| *share > 0.0);
        let place: DVec3 = shares.clone().map(|([column, row], share)| heightmap.vertex(column, row) * share).sum();
        if !self.is_reached() || !self.has_moved(sample) {
            return (place, shares.map(|(corner, share)| heightmap.normal(corner).normalize() * share).sum());
        }
        let (grid, own) = (heightmap.fine_grid(), self.heights[self.index(sample)]);
        let slope = |before: [u32; 2], after: [u32; 2], step: f64| {
            let [from, to] = [before, after].map(|it| Some(self.heights[self.index(it)]).filter(|it| it.is_finite()));
            f64::from(to.unwrap_or(own) - from.unwrap_or(own))
                / (step * f64::from(after[0] - before[0] + after[1] - before[1]))
        };
        let slope = DVec2::new(
            slope([column.saturating_sub(1), row], [(column + 1).min(grid.columns - 1), row], grid.column_step.x),
            slope([column, row.saturating_sub(1)], [column, (row + 1).min(grid.rows - 1)], grid.row_step.y),
        );
        (place.with_z(own.into()), (-slope).extend(1.0))
    }

    /// Gives its place in the world, and its triangles from there in glTF's axes and units. Those that have colours are
    /// in the second slot.
    pub fn triangles(&self) -> (DVec3, Part) {
        let corner = self.heightmap.vertex(self.cells.column as usize, self.cells.row as usize).with_z(0.0);
        let ((samples, indices), slot) = (self.corners(), usize::from(!self.colors.is_empty()));
        let mut part = Part { slot, uv_sets: vec![Vec::new()], indices, ..Part::default() };
        for sample in samples {
            let (vertex, normal) = self.vertex(sample);
            part.positions.push(Space::GLTF.position_to_host(vertex - corner).as_vec3());
            part.normals.push(Space::GLTF.direction_to_host(normal.normalize()).as_vec3());
            part.uv_sets[0].push((vertex.truncate() / self.heightmap.uv_size).as_vec2());
            part.colors.extend((slot == 1).then(|| self.colors[self.index(sample)]));
        }
        (self.heightmap.origin + corner, part)
    }
}
