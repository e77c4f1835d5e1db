//! A grid of 16-bit heights. Rays and exports split each cell along the same diagonal.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::path::Path;

use glam::{DVec2, DVec3};
use splinelay_core::Space;
use splinelay_core::limits::{MAX_COORDINATE, MIN_STEP};

use super::Contact;
use crate::diagnostic::Result;
use crate::files::{Inputs, MAX_ASSET_BYTES};
use crate::model::Part;
use crate::scene::document::Value;

/// As many as the largest of Unreal's and Unity's landscapes, and a little more.
const MAX_SAMPLES: usize = 8193 * 8193;
/// The cells along each side of an exported tile, which keeps its indices in 16 bits.
const TILE_CELLS: usize = 128;

/// Columns run along +X, and rows along +Y.
struct Grid {
    columns: usize,
    rows: usize,
    samples: Vec<u16>,
    /// For each sample, whether the cells around it are left out. Empty if the picture has no alpha.
    holes: Vec<bool>,
}

pub struct Heightmap {
    grid: Grid,
    /// Where the first sample would be if it were zero.
    origin: DVec3,
    size: DVec2,
    /// From a sample of 0 to one of 65,535.
    rise: f64,
    uv_size: DVec2,
}

pub struct Tile {
    columns: RangeInclusive<usize>,
    rows: RangeInclusive<usize>,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Heightmap {
    pub fn is_named(name: &str) -> bool {
        matches!(extension(Path::new(name)).as_str(), "png" | "r16" | "raw")
    }

    pub fn read(table: Value, path: &Path, origin: DVec3, inputs: &mut Inputs) -> Result<Self> {
        let extent = |value: Value| {
            let sides = Some(value.one_or_two("a length or [x, y]", Value::length)?);
            let sides = sides.filter(|sides| sides.min_element() >= MIN_STEP && sides.max_element() <= MAX_COORDINATE);
            sides.ok_or_else(|| value.error(format!("expected lengths from {MIN_STEP} to {MAX_COORDINATE}")))
        };
        let size = extent(table.required("size")?)?;
        let uv_size = table.member("uv_size").map_or(Ok(size), extent)?;
        let [low, high] = table.required("height_range")?.array("[lowest, highest]", Value::coordinate)?;
        let stated = table.member("samples").map(|value| value.array("[columns, rows]", Value::count)).transpose()?;
        let stated = stated.map(|counts| counts.map(|count| count as usize));

        let file = table.descend("heightmap");
        if !Self::is_named(file.text()?) {
            return Err(file.expected("a .png, .r16 or .raw file"));
        }
        let bytes = inputs.read(path, MAX_ASSET_BYTES).map_err(|why| file.error(why.to_string()))?;
        let grid = if extension(path) == "png" { Grid::from_png(&bytes) } else { Grid::from_raw(&bytes, stated) };
        let grid = grid.map_err(|why| file.error(format!("{}: {why}", path.display())))?;
        if stated.is_some_and(|stated| stated != [grid.columns, grid.rows]) {
            return Err(table.descend("samples").error(format!("the file has [{}, {}]", grid.columns, grid.rows)));
        }
        Ok(Self { grid, origin: origin + DVec3::Z * low, size, rise: high - low, uv_size })
    }

    fn cells(&self) -> DVec2 {
        DVec2::new(self.grid.columns as f64, self.grid.rows as f64) - 1.0
    }

    /// From the origin.
    fn vertex(&self, column: usize, row: usize) -> DVec3 {
        let sample = self.grid.samples[row * self.grid.columns + column];
        let place = DVec2::new(column as f64, row as f64) * self.size / self.cells();
        place.extend(f64::from(sample) * self.rise / f64::from(u16::MAX))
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

    /// Those that are all hole are left out.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let spans = |samples: usize| {
            (0..samples - 1).step_by(TILE_CELLS).map(move |first| first..=(first + TILE_CELLS).min(samples - 1))
        };
        let columns = self.grid.columns;
        let tiles = spans(self.grid.rows)
            .flat_map(move |rows| spans(columns).map(move |columns| Tile { columns, rows: rows.clone() }));
        tiles.filter(|tile| self.solid_cells(tile).next().is_some())
    }

    /// The first corner of each, as an index into the tile's vertices.
    fn solid_cells(&self, tile: &Tile) -> impl Iterator<Item = u32> {
        let (left, right, top) = (*tile.columns.start(), *tile.columns.end(), *tile.rows.start());
        let cells = (top..*tile.rows.end()).flat_map(move |row| (left..right).map(move |column| (column, row)));
        let solid = cells.filter(|&(column, row)| !self.grid.is_hole(column, row));
        solid.map(move |(column, row)| ((row - top) * (right - left + 1) + column - left) as u32)
    }

    /// How many vertices and indices a tile has.
    pub fn tile_size(&self, tile: &Tile) -> (usize, usize) {
        (tile.columns.clone().count() * tile.rows.clone().count(), 6 * self.solid_cells(tile).count())
    }

    /// A tile's place in the world, and its triangles from there in glTF's axes and units.
    pub fn triangles(&self, tile: &Tile) -> (DVec3, Part) {
        let corner = self.vertex(*tile.columns.start(), *tile.rows.start()).with_z(0.0);
        let (last_column, last_row) = (self.grid.columns - 1, self.grid.rows - 1);
        let mut part = Part { uv_sets: vec![Vec::new()], ..Part::default() };
        for row in tile.rows.clone() {
            for column in tile.columns.clone() {
                let vertex = self.vertex(column, row);
                let across =
                    self.vertex((column + 1).min(last_column), row) - self.vertex(column.saturating_sub(1), row);
                let down = self.vertex(column, (row + 1).min(last_row)) - self.vertex(column, row.saturating_sub(1));
                part.positions.push(Space::GLTF.position_to_host(vertex - corner).as_vec3());
                part.normals.push(Space::GLTF.direction_to_host(across.cross(down).normalize()).as_vec3());
                part.uv_sets[0].push((vertex.truncate() / self.uv_size).as_vec2());
            }
        }
        let stride = tile.columns.clone().count() as u32;
        for first in self.solid_cells(tile) {
            let below = first + stride;
            part.indices.extend([first, below + 1, first + 1, first, below, below + 1]);
        }
        (self.origin + corner, part)
    }
}

impl Grid {
    /// Of the cell that starts at this sample.
    fn is_hole(&self, column: usize, row: usize) -> bool {
        let first = row * self.columns + column;
        !self.holes.is_empty() && [0, 1, self.columns, self.columns + 1].iter().any(|step| self.holes[first + step])
    }

    fn check_size(columns: usize, rows: usize) -> std::result::Result<(), String> {
        if columns < 2 || rows < 2 || columns.saturating_mul(rows) > MAX_SAMPLES {
            return Err(format!(
                "has {columns} × {rows} samples; expected at least 2 × 2, and at most {MAX_SAMPLES} in all"
            ));
        }
        Ok(())
    }

    /// Little-endian and without a header, as Unreal, Unity and terrain tools write it.
    fn from_raw(bytes: &[u8], stated: Option<[usize; 2]>) -> std::result::Result<Self, String> {
        let [columns, rows] = stated.unwrap_or([(bytes.len() / 2).isqrt(); 2]);
        if columns.saturating_mul(rows).saturating_mul(2) != bytes.len() {
            let wanted = if stated.is_some() { "two for each of `samples`" } else { "a square; give `samples`" };
            return Err(format!("holds {} bytes, which is not {wanted}", bytes.len()));
        }
        Self::check_size(columns, rows)?;
        let samples = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        Ok(Self { columns, rows, samples, holes: Vec::new() })
    }

    fn from_png(bytes: &[u8]) -> std::result::Result<Self, String> {
        let broken = |error: png::DecodingError| format!("is not a sound PNG: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        let (columns, rows) = (width as usize, height as usize);
        Self::check_size(columns, rows)?;
        let mut reader = decoder.read_info().map_err(broken)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels).map_err(broken)?;
        if (frame.width, frame.height) != (width, height) {
            return Err("is an animation; expected one picture".to_owned());
        }

        let depth = frame.bit_depth as usize / 8;
        let colours = if frame.color_type.samples() >= 3 { 3 } else { 1 };
        let sample = |pixel: &[u8]| {
            let is_grey = pixel.chunks(depth).take(colours).all(|channel| *channel == pixel[..depth]);
            // Repeating the byte of an 8-bit picture takes 255 to 65,535.
            is_grey.then(|| u16::from_be_bytes([pixel[0], pixel[depth - 1]]))
        };
        let pixels = pixels.chunks_exact(depth * frame.color_type.samples());
        let samples =
            pixels.clone().map(sample).collect::<Option<_>>().ok_or("is in colour; expected shades of grey")?;
        let holes = pixels.map_while(|pixel| Some(*pixel.get(depth * colours)? < 128)).collect();
        Ok(Self { columns, rows, samples, holes })
    }
}
