//! The file that `heightmap` names, and the heights that its samples stand for.

use std::path::Path;

use splinelay_core::limits::MAX_COORDINATE;

use super::grid::{FLOAT_RANGE, Grid, MAX_SAMPLES, Samples};
use super::raw::{RawFile, SAMPLE_TYPES, SampleType};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, MAX_ASSET_BYTES};
use crate::scene::document::Value;

/// The level of white. Levels are what a shaped heightmap is written in.
pub const TOP_LEVEL: f64 = u16::MAX as f64;
const METRE: f64 = 100.0;
/// What elevation models write where they have no height.
const NO_DATA: [f32; 3] = [-9999.0, -32767.0, -32768.0];
/// From the Dead Sea to the Himalayas, in metres.
const LAND: std::ops::RangeInclusive<f64> = -500.0..=9000.0;
/// In metres.
const DEEPEST_SEA: f64 = -11_000.0;
/// Samples that span a smaller share of their type's range give flat ground.
const LEAST_SPAN: f64 = 1.0 / 16384.0;

pub struct Source {
    pub grid: Grid,
    /// The heights of level zero and of the top level.
    pub heights: [f64; 2],
    /// A sample's level is the first of these times the sample, plus the second.
    pub to_level: [f64; 2],
    /// Says why the heights are likely not what the file means.
    pub doubt: Option<Diagnostic>,
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_heightmap(name: &str) -> bool {
    let extension = extension(Path::new(name));
    matches!(&*extension, "png" | "tif" | "tiff" | "exr") || SampleType::usual(&extension).is_some()
}

impl Source {
    pub fn read(table: Value, path: &Path, inputs: &mut Inputs) -> Result<Self> {
        let stated = table.member("height_range").map(|value| value.array("[lowest, highest]", Value::coordinate));
        let stated = stated.transpose()?;
        let file = table.descend("heightmap");
        let about_file = |why: String| file.error(format!("{}: {why}", path.display()));
        let (mut grid, noise) = read_grid(table, path, inputs)?;

        // Signed numbers and floats are metres, unless a range says otherwise.
        let is_elevation = grid.range[0] < 0.0 || grid.range == FLOAT_RANGE;
        let unit = match table.member("sample_unit") {
            Some(value) => Some(
                Some(value.length()?).filter(|&unit| unit > 0.0).ok_or_else(|| value.expected("a length above 0"))?,
            ),
            None if stated.is_none() && is_elevation => Some(METRE),
            None => None,
        };
        if unit.is_some() {
            grid.open_holes(|sample| NO_DATA.contains(&sample)).map_err(about_file)?;
        }
        let extremes @ [least, most] = grid.extremes();
        let (heights, to_level) = match unit {
            Some(unit) => {
                let [low, high] = stated.unwrap_or([least * unit, (most * unit).max(least * unit + METRE)]);
                if high - low < 1e-3 {
                    return Err(table.descend("height_range").expected("the lowest height and then a higher one"));
                }
                ([low, high], [unit, -low].map(|term| term * TOP_LEVEL / (high - low)))
            }
            None => {
                let heights = table.required("height_range")?.array("[lowest, highest]", Value::coordinate)?;
                let [black, white] = grid.range;
                (heights, [1.0, -black].map(|term| term * TOP_LEVEL / (white - black)))
            }
        };
        let height =
            |sample: f64| heights[0] + (sample * to_level[0] + to_level[1]) / TOP_LEVEL * (heights[1] - heights[0]);
        if !extremes.iter().all(|&sample| height(sample).abs() <= MAX_COORDINATE * (1.0 + 1e-9)) {
            let cure = noise.unwrap_or("check `sample_type` and `sample_unit`".to_owned());
            return Err(about_file(format!("has heights beyond {MAX_COORDINATE} cm; {cure}")));
        }
        let is_guessed = table.member("sample_unit").is_none() && least < most;
        let doubt = noise.or_else(|| doubt_of_scale(grid.range, extremes, stated.is_some()).filter(|_| is_guessed));
        Ok(Self { grid, heights, to_level, doubt: doubt.map(|why| *about_file(why)) })
    }
}

/// Also says if the samples of a raw file look like noise.
fn read_grid(table: Value, path: &Path, inputs: &mut Inputs) -> Result<(Grid, Option<String>)> {
    let stated = table.member("samples").map(|value| value.array("[columns, rows]", Value::count)).transpose()?;
    let stated = stated.map(|counts| counts.map(|count| count as usize));
    let named = table.member("sample_type").map(|value| value.choice(&SAMPLE_TYPES)).transpose()?;
    let (file, extension) = (table.descend("heightmap"), extension(path));
    let raw_type = named.or(SampleType::usual(&extension));
    match (is_heightmap(file.text()?), named) {
        (true, Some(_)) if SampleType::usual(&extension).is_none() => {
            return Err(table.descend("sample_type").error("is for a raw file; a picture names its own"));
        }
        (false, None) => {
            let kinds =
                "a .png, .tif, .exr, .r8, .r16, .r32, .raw or .hgt file, or a `sample_type` for another raw one";
            return Err(file.expected(kinds));
        }
        _ => {}
    }

    let bytes = &inputs.read(path, MAX_ASSET_BYTES).map_err(|why| file.error(why.to_string()))?;
    let raw = RawFile { bytes, stated };
    let grid = match raw_type {
        Some(kind) => raw.read(kind),
        None if extension == "png" => Grid::from_png(bytes),
        None => (inputs.decoders.heights)(bytes, MAX_SAMPLES)
            .and_then(|(size, samples, range)| Grid::new(size, Samples::Float(samples), range)),
    };
    let grid = grid.map_err(|why| file.error(format!("{}: {why}", path.display())))?;
    if stated.is_some_and(|stated| stated != [grid.columns, grid.rows]) {
        return Err(table.descend("samples").error(format!("the file has [{}, {}]", grid.columns, grid.rows)));
    }
    Ok((grid, raw_type.and_then(|kind| raw.doubt(kind, named.is_some()))))
}

/// Terrain tools write shares of a range, and surveys write metres. Neither says which in its file.
fn doubt_of_scale(range: [f64; 2], [least, most]: [f64; 2], has_height_range: bool) -> Option<String> {
    let looks_like_shares = range == FLOAT_RANGE && least >= -1.0 && most <= 2.0;
    let is_low = |sample: f64| LAND.contains(&sample) || NO_DATA.contains(&(sample as f32));
    let looks_like_metres =
        if range == FLOAT_RANGE { !looks_like_shares } else { range[0] < -128.0 && is_low(least) && is_low(most) };
    let found = format!("its samples run from {} to {}", least as f32, most as f32);
    match has_height_range {
        true if looks_like_metres => Some(format!(
            "{found}, and `height_range` is the heights of {} and of {}; if they are metres, add `sample_unit = \"1m\"`",
            range[0], range[1]
        )),
        // Image libraries widen samples of 16 bits to 32, and keep their values.
        true if range[1] > TOP_LEVEL && most - least < LEAST_SPAN * (range[1] - range[0]) => Some(format!(
            "{found}, which is next to nothing of their type's range; give a `sample_unit`, or save them with 16 bits"
        )),
        // Low hills stay smooth with their bytes swapped, and only grow 256 times as high.
        false if least < DEEPEST_SEA || most > *LAND.end() => {
            Some(format!("{found}, and are read as metres; check a raw file's `sample_type`, or give a `sample_unit`"))
        }
        false if looks_like_shares => {
            Some(format!("{found}, and are read as metres; give a `height_range`, or else `sample_unit = \"1m\"`"))
        }
        _ => None,
    }
}
