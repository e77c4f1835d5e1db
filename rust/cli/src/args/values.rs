//! Reads the values of flags. An error says what was expected.

use std::path::{Path, PathBuf};

use glam::DVec3;
use splinelay_core::limits::MAX_COORDINATE;
use splinelay_core::settings::Extent;
use splinelay_formats::map::UNIT_RANGE;
use splinelay_formats::scene::length_from_text;

/// The most pixels in a preview, which then takes about 1 GiB.
const MAX_PIXELS: usize = 4096 * 4096;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn path_ending_in(extension: &str, text: &str) -> Result<PathBuf, String> {
    let fits = |path: &PathBuf| has_extension(path, extension);
    Some(PathBuf::from(text)).filter(fits).ok_or_else(|| format!("expected a name that ends in .{extension}"))
}

pub fn glb_path(text: &str) -> Result<PathBuf, String> {
    path_ending_in("glb", text)
}

pub fn png_path(text: &str) -> Result<PathBuf, String> {
    path_ending_in("png", text)
}

pub fn heightmap_path(text: &str) -> Result<PathBuf, &'static str> {
    png_path(text).or_else(|_| path_ending_in("r16", text)).map_err(|_| "expected a name that ends in .png or .r16")
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("expected a folder that exists")
}

pub fn mount(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected a name and a folder, such as game=../game")?;
    Ok((name.trim_start_matches('%').to_owned(), folder(path)?))
}

pub fn byte_count(text: &str) -> Result<u64, &'static str> {
    let units =
        [("kib", 1 << 10), ("mib", 1 << 20), ("gib", 1 << 30), ("kb", 1000), ("mb", 1_000_000), ("gb", 1_000_000_000)];
    let text = text.to_lowercase();
    let bytes =
        |(unit, size): (&str, u32)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * f64::from(size));
    let bytes = units.into_iter().find_map(bytes).filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or("expected a size with its unit, such as 512MiB or 4GB")
}

pub fn size(text: &str) -> Result<f64, &'static str> {
    let length = length_from_text(text).filter(|length| (0.0..=MAX_COORDINATE).contains(length));
    length.ok_or("expected a length of 0 or more: centimetres, or a number with mm, cm, m or km")
}

pub fn place(text: &str) -> Result<Extent, &'static str> {
    match text.strip_suffix('%').map(str::parse) {
        Some(Ok(percent)) if (0.0..=100.0).contains(&percent) => Ok(Extent::Percent(percent)),
        Some(_) => Err("expected a percentage from 0% to 100%"),
        None => size(text).map(Extent::Distance),
    }
}

pub fn pair<T: std::str::FromStr>(text: &str, separator: char) -> Option<(T, T)> {
    let (first, second) = text.split_once(separator)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

pub fn pixels(text: &str) -> Result<(usize, usize), &'static str> {
    let fits = |&(width, height): &(usize, usize)| (1..=MAX_PIXELS).contains(&width.saturating_mul(height));
    pair(text, 'x').filter(fits).ok_or("expected a size such as 1920x1080, with at most as many pixels as 4096x4096")
}

pub fn angles(text: &str) -> Result<(f64, f64), &'static str> {
    let fits = |&(yaw, pitch): &(f64, f64)| yaw.is_finite() && pitch.abs() <= 90.0;
    pair(text, ',').filter(fits).ok_or("expected a yaw and a pitch from -90 to 90, such as 45,-30")
}

pub fn texel_size(text: &str) -> Result<f64, &'static str> {
    length_from_text(text).filter(|length| (0.1..=1e4).contains(length)).ok_or("expected a length from 1mm to 100m")
}

pub fn map_unit(text: &str) -> Result<f64, &'static str> {
    length_from_text(text).filter(|length| UNIT_RANGE.contains(length)).ok_or("expected a length from 0.01mm to 100m")
}

pub fn grid_point(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, ',').ok_or("expected a column and a row, such as 2,0")
}

pub fn color(text: &str) -> Result<[f32; 4], &'static str> {
    let channel = |text: &str| text.trim().parse().ok().filter(|channel| (0.0..=1.0).contains(channel));
    let channels = text.split(',').map(channel).collect::<Option<Vec<f32>>>();
    channels.and_then(|channels| channels.try_into().ok()).ok_or("expected four numbers from 0 to 1, such as 1,0.5,0,1")
}

pub fn position(text: &str) -> Result<DVec3, String> {
    let length = |part: &str| length_from_text(part).filter(|cm| cm.abs() <= MAX_COORDINATE);
    match text.split(',').map(str::trim).map(length).collect::<Vec<Option<f64>>>()[..] {
        [Some(x), Some(y), Some(z)] => Ok(DVec3::new(x, y, z)),
        _ => Err("expected three lengths within 10,000 km of zero, such as 0,-250,1.5m".into()),
    }
}

/// Reads a length that must name its unit, and gives it in metres. A bare 7 would be centimetres, which nobody means.
pub fn metres(text: &str) -> Result<f64, &'static str> {
    let length = size(text).ok().filter(|&length| length == 0.0 || text.trim().parse::<f64>().is_err());
    length.map(|length| length / 100.0).ok_or("expected a length with its unit, such as 50cm, 7m or 5.8km")
}

pub fn positive_metres(text: &str) -> Result<f64, &'static str> {
    Some(metres(text)?).filter(|&length| length > 0.0).ok_or("expected a length above zero")
}

pub fn road_width(text: &str) -> Result<f64, &'static str> {
    Some(metres(text)?).filter(|width| crate::route::WIDTHS.contains(width)).ok_or("expected a width from 10cm to 500m")
}
