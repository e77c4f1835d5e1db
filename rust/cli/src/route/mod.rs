//! Turns the routes of a GPX, GeoJSON, CSV or SVG file into a scene.
//!
//! `gpx`, `geojson` and `csv` read rows of points into a `survey`, which projects them, takes out their `jitter` and
//! rounds their `corners`. `svg` reads a `drawing`, whose curves are kept as they are. Both give [`Route`]s, which
//! are printed as a `scene`. Lengths are in metres until then.

mod columns;
mod corners;
mod csv;
mod drawing;
mod geojson;
mod gpx;
mod jitter;
mod numbers;
mod scene;
mod styles;
mod survey;
mod svg;

use std::path::Path;

use glam::{DVec2, DVec3};
use splinelay_formats::{Diagnostic, Inputs, Result};

use crate::earth::Plane;

/// These limits hold for a whole file.
const MAX_POINTS: usize = 200_000;
const MAX_ROUTES: usize = 10_000;
const MAX_LENGTH: f64 = 10_000_000.0;
/// No point may be farther from the scene's origin. Here the Earth's curve shortens lengths by 0.2%.
const FURTHEST: f64 = 400_000.0;
const MAX_NAME_BYTES: usize = 1024;
/// These are the widths that the library allows a road.
pub const WIDTHS: std::ops::RangeInclusive<f64> = 0.1..=500.0;
const DEFAULT_WIDTH: f64 = 6.0;
/// Points that are nearer to each other than this are one.
const SAME_PLACE: f64 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gpx,
    GeoJson,
    Csv,
    Svg,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gpx" => Some(Self::Gpx),
            "geojson" | "json" => Some(Self::GeoJson),
            "csv" | "tsv" => Some(Self::Csv),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }

    /// GeoJSON is held as a tree, which can take 40 times its size.
    fn max_bytes(self) -> u64 {
        if self == Self::GeoJson { 32 << 20 } else { 128 << 20 }
    }
}

/// What the command line says. Each flag's help describes its field.
#[derive(Default, PartialEq)]
pub struct Options {
    pub width: Option<f64>,
    pub unit: Option<f64>,
    pub length: Option<f64>,
    pub jitter: Option<f64>,
    pub closed: Option<bool>,
}

/// One point of a spline.
#[derive(Clone, Copy, Default)]
struct Knot {
    position: DVec3,
    /// The radius of the arc that rounds this corner.
    radius: Option<f64>,
    /// The arriving and the leaving tangent, where a curve ends or starts.
    tangents: Option<[DVec3; 2]>,
    starts_curve: bool,
    width: Option<f64>,
    /// How far to the right of the route the middle of its road lies.
    shift: Option<f64>,
}

struct Route {
    name: String,
    is_closed: bool,
    knots: Vec<Knot>,
}

/// Where in the file's own coordinates the scene's origin is.
enum Origin {
    Same,
    OnEarth(Plane),
    /// The metres to the east and to the south.
    Moved(DVec2),
}

/// The routes of a file, and what its user should know of how they were read.
struct Found {
    routes: Vec<Route>,
    origin: Origin,
    notes: Vec<String>,
}

/// Gives the scene's text, and notes on what was changed or left out. The splines link to the `preset`, if there is one.
pub fn import(path: &Path, format: Format, preset: Option<&str>, options: &Options) -> Result<(String, Vec<String>)> {
    let refusal = |message: String| Diagnostic::new(path, message);
    let misplaced = match format {
        Format::Svg if options.jitter.is_some() => Some("--jitter is not for SVG files, whose curves are exact"),
        Format::Gpx | Format::GeoJson if options.unit.is_some() => Some("--unit is for SVG and CSV files"),
        _ => (format != Format::Svg && options.length.is_some()).then_some("--length is for SVG files"),
    };
    misplaced.map_or(Ok(()), |message| Err(refusal(message.into())))?;

    let text = Inputs::default().read_text(path, format.max_bytes())?;
    let found = match format {
        Format::Gpx => gpx::read(path, &text)?.into_routes(options),
        Format::GeoJson => geojson::read(path, &text)?.into_routes(options),
        Format::Csv => csv::read(path, &text, options.unit)?.into_routes(options),
        Format::Svg => svg::read(path, &text)?.into_routes(options),
    };
    let mut found = found.map_err(refusal)?;
    check(&found.routes).map_err(refusal)?;
    if found.routes.iter().any(|route| route.name.contains(char::REPLACEMENT_CHARACTER)) {
        found.notes.push("a name is not UTF-8, so it has lost letters; save the file as UTF-8".into());
    }
    let unnamed = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok((scene::to_toml(&found, &unnamed, preset, options.width), found.notes))
}

/// Refuses what would print as a scene that is empty, or that does not open.
fn check(routes: &[Route]) -> std::result::Result<(), String> {
    if routes.is_empty() {
        return Err("has no route with any length; expected points that are at least 1 cm apart".into());
    }
    let is_near = |vector: DVec3| vector.length() <= 2.0 * FURTHEST;
    let fits = |knot: &Knot| is_near(knot.position) && knot.tangents.unwrap_or_default().into_iter().all(is_near);
    if !routes.iter().flat_map(|route| &route.knots).all(fits) {
        return Err(format!("reaches more than {} km from its origin", 2.0 * FURTHEST / 1000.0));
    }
    if routes.iter().map(Route::length).sum::<f64>() > MAX_LENGTH {
        return Err(format!("has more than {} km of routes", MAX_LENGTH / 1000.0));
    }
    Ok(())
}

impl Route {
    /// Each span is given by the knots at its ends.
    fn spans(&self) -> impl Iterator<Item = (&Knot, &Knot)> {
        self.knots.iter().zip(self.knots.iter().skip(1).chain(self.knots.first().filter(|_| self.is_closed)))
    }

    /// Measures the route before its corners are rounded, and each curve by 32 chords.
    fn length(&self) -> f64 {
        const CHORDS: u32 = 32;
        let span = |(from, to): (&Knot, &Knot)| match (from.starts_curve, from.tangents, to.tangents) {
            (true, Some([_, leave]), Some([arrive, _])) => {
                let at = |step: u32| {
                    let t = f64::from(step) / f64::from(CHORDS);
                    from.position.lerp(to.position, t * t * (3.0 - 2.0 * t))
                        + (leave * (1.0 - t) - arrive * t) * t * (1.0 - t)
                };
                (0..CHORDS).map(|step| at(step).distance(at(step + 1))).sum()
            }
            _ => from.position.distance(to.position),
        };
        self.spans().map(span).sum()
    }
}

/// Counts what a reader has found, so that it stops as soon as a limit is passed.
#[derive(Default)]
struct Tally {
    points: usize,
    routes: usize,
}

impl Tally {
    fn add_point(&mut self) -> std::result::Result<(), String> {
        self.points += 1;
        (self.points <= MAX_POINTS).then_some(()).ok_or_else(|| format!("the file has more than {MAX_POINTS} points"))
    }

    fn add_route(&mut self, name: &str) -> std::result::Result<(), String> {
        check_name(name)?;
        self.routes += 1;
        (self.routes <= MAX_ROUTES).then_some(()).ok_or_else(|| format!("the file has more than {MAX_ROUTES} routes"))
    }
}

fn check_name(name: &str) -> std::result::Result<(), String> {
    (name.len() <= MAX_NAME_BYTES).then_some(()).ok_or_else(|| format!("has a name of over {MAX_NAME_BYTES} bytes"))
}
