//! The patches of a Quake 3, Doom 3 or WorldSpawn `.map` file.
//!
//! A map keeps its bytes. Writing replaces only the colours that differ from those in them, so painting a point back
//! undoes the edit to the byte.

#[cfg(feature = "files")]
mod export;
mod parse;
mod source;
mod tokens;

use std::ops::Range;
use std::path::{Path, PathBuf};

use glam::{DVec2, DVec3, Vec4};
use splinelay_core::memory::Gather;
use splinelay_core::patch::{ControlPoint, Patch, Segments, check_color};
use splinelay_core::{Axis, Error, Space, Winding};

use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::text;
#[cfg(feature = "files")]
pub use export::MapExport;
use source::Source;

pub const MAX_MAP_BYTES: u64 = 256 << 20;
/// The least and the most centimetres in a map unit.
pub const UNIT_RANGE: std::ops::RangeInclusive<f64> = 1e-3..=1e4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapOptions {
    pub centimetres_per_unit: f64,
    /// What a subdivision count of 0 means: automatic to the map compiler, the control points to the editor.
    pub zero_subdivisions: Segments,
}

impl Default for MapOptions {
    fn default() -> Self {
        Self { centimetres_per_unit: 2.54, zero_subdivisions: Segments::Automatic }
    }
}

impl MapOptions {
    /// A map is right-handed, with Z up.
    fn space(&self) -> Space {
        let (centimetres_per_unit, winding) = (self.centimetres_per_unit, Winding::CounterClockwise);
        Space { forward: Axis::X, right: Axis::NegativeY, up: Axis::Z, centimetres_per_unit, winding }
    }
}

pub struct Map {
    path: PathBuf,
    options: MapOptions,
    source: Source,
    patches: Vec<MapPatch>,
}

/// All spans count the file's code units.
pub struct MapPatch {
    /// As it is written; empty if it stands for none.
    pub texture: String,
    /// Which of the map's entities holds it, counted from 0.
    pub entity: usize,
    /// Of its keyword, counted from 1.
    pub line: usize,
    pub columns: usize,
    pub rows: usize,
    pub segments: [Segments; 2],
    keyword: Range<usize>,
    has_color_keyword: bool,
    points: Vec<MapPoint>,
}

struct MapPoint {
    /// In the map's axes and units.
    position: DVec3,
    uv: DVec2,
    color: Vec4,
    saved_color: Vec4,
    /// From the end of the fifth number to the end of the last.
    color_span: Range<usize>,
}

impl MapPatch {
    /// Whether any point is other than opaque white.
    pub fn has_colors(&self) -> bool {
        self.points.iter().any(|point| point.color != Vec4::ONE)
    }

    fn painted(&self) -> impl Iterator<Item = &MapPoint> {
        self.points.iter().filter(|point| point.color != point.saved_color)
    }

    /// In order. Like the editors, it leaves white out, and has the WS keyword while any point is coloured.
    fn edits(&self) -> impl Iterator<Item = (Range<usize>, String)> {
        let end = self.keyword.end;
        let keyword = self.painted().next().and_then(|_| match (self.has_color_keyword, self.has_colors()) {
            (false, true) => Some((end..end, "WS".to_owned())),
            (true, false) => Some((end - 2..end, String::new())),
            _ => None,
        });
        keyword.into_iter().chain(self.painted().map(|point| {
            let [r, g, b, a] = point.color.to_array();
            let text = if point.color == Vec4::ONE { String::new() } else { format!(" {r} {g} {b} {a}") };
            (point.color_span.clone(), text)
        }))
    }
}

impl Map {
    /// `path` only names the map in messages.
    pub fn parse(path: &Path, bytes: Vec<u8>, options: &MapOptions) -> Result<Self> {
        if bytes.len() as u64 > MAX_MAP_BYTES {
            return Err(Diagnostic::new(path, format!("is above the limit of {}", byte_size(MAX_MAP_BYTES))));
        }
        text::check_start(&bytes).map_err(|why| Diagnostic::new(path, why))?;
        let source = Source::new(bytes);
        let patches =
            parse::patches(&source, options).map_err(|fault| source.locate(path, fault.span, fault.message))?;
        Ok(Self { path: path.to_owned(), options: *options, source, patches })
    }

    /// In the order of the file.
    pub fn patches(&self) -> &[MapPatch] {
        &self.patches
    }

    /// Column after column, in the axes and units of `space`.
    pub fn control_points(&self, patch: &MapPatch, space: &Space) -> Vec<ControlPoint> {
        let convert = |point: &MapPoint| ControlPoint {
            position: space.position_to_host(self.options.space().position_from_host(point.position)) + 0.0,
            uv: point.uv,
            color: point.color.as_dvec4(),
        };
        patch.points.iter().map(convert).gather()
    }

    /// Every patch, ready to tessellate in a world that has `space`.
    pub fn grids(&self, space: &Space) -> Vec<Patch> {
        let grid = |patch @ &MapPatch { columns, rows, segments, .. }| Patch {
            columns,
            rows,
            segments,
            points: self.control_points(patch, space),
        };
        self.patches.iter().map(grid).gather()
    }

    /// Places an error from tessellating [`Self::grids`] at the patch that it names.
    pub fn locate(&self, error: &Error) -> Box<Diagnostic> {
        let index = error.field.strip_prefix("patches[").and_then(|rest| rest.split(']').next()?.parse::<usize>().ok());
        match index.and_then(|index| self.patches.get(index)) {
            Some(patch) => self.source.locate(&self.path, patch.keyword.clone(), error.to_string()),
            None => Diagnostic::new(&self.path, error.to_string()),
        }
    }

    pub fn paint(&mut self, patch: usize, column: usize, row: usize, color: [f32; 4]) -> splinelay_core::Result<()> {
        let below = |field: &str, index: usize, count: usize| match count {
            0 => Err(Error::invalid(field, "the map has no patches")),
            _ if index >= count => Err(Error::invalid(field, format!("expected 0 to {}, found {index}", count - 1))),
            _ => Ok(()),
        };
        below("patch", patch, self.patches.len())?;
        let patch = &mut self.patches[patch];
        below("column", column, patch.columns)?;
        below("row", row, patch.rows)?;
        check_color(Vec4::from(color).as_dvec4())?;
        patch.points[column * patch.rows + row].color = Vec4::from(color) + 0.0;
        Ok(())
    }

    /// Whether [`Self::to_bytes`] differs from what was read.
    pub fn is_modified(&self) -> bool {
        self.patches.iter().any(|patch| patch.painted().next().is_some())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.source.edited(self.patches.iter().flat_map(MapPatch::edits))
    }
}
