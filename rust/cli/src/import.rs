//! `splinelay import`.

#[cfg(test)]
mod mutations;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use splinelay_core::Bounds;
use splinelay_formats::dagor::{Class, is_class};
use splinelay_formats::import::Imported;
use splinelay_formats::model::{Outline, read_polylines};
use splinelay_formats::{Diagnostic, Inputs, Result, clipboard};

use crate::args::{IncludeArgs, has_extension, metres, positive_metres, road_width};
use crate::{osm, route, terminal};

/// The most that an upright outline may leave its plane, as a share of its size.
const FLATNESS: f64 = 1e-3;
const MAX_PRESET_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ImportAs {
    /// A spline for each polyline
    Splines,
    /// One outline, for a loft
    Profile,
}

#[derive(Args)]
pub struct ImportArgs {
    /// A route as .gpx, .geojson, .svg or .csv, an .osm or .osm.pbf, a .spline.blk, an .obj, or text copied out of Unreal
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// What an OBJ file holds [default: a profile if it has no lines, or one upright outline; else splines]
    #[arg(long = "as", value_name = "WHAT")]
    reading: Option<ImportAs>,
    /// The object or group to read [default: the whole OBJ file]
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// The preset for routes, or for the roads of an OpenStreetMap extract [default: asphalt, with a town's pavements]
    #[arg(long, value_name = "FILE")]
    preset: Option<String>,
    #[command(flatten)]
    includes: IncludeArgs,
    #[command(flatten)]
    route: RouteArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Routes")]
struct RouteArgs {
    /// The width of a route that has none in its file [default: 6m, or the preset's own]
    #[arg(long, value_name = "LENGTH", value_parser = road_width)]
    width: Option<f64>,
    /// The length of one unit of an SVG file, or of a CSV column that names none [default: 1m]
    #[arg(long, value_name = "LENGTH", value_parser = positive_metres)]
    unit: Option<f64>,
    /// Scale an SVG file so that its longest route is this long
    #[arg(long, value_name = "LENGTH", value_parser = positive_metres, conflicts_with = "unit")]
    length: Option<f64>,
    /// Average away the zigzags whose legs are shorter than this; 0 keeps every point [default: 5m in a noisy track,
    /// and else 50cm]
    #[arg(long, value_name = "LENGTH", value_parser = metres)]
    jitter: Option<f64>,
    /// Make every route a circuit
    #[arg(long, conflicts_with = "open")]
    closed: bool,
    /// Make no route a circuit
    #[arg(long)]
    open: bool,
}

impl RouteArgs {
    fn options(&self) -> route::Options {
        let &Self { width, unit, length, jitter, closed, open } = self;
        route::Options { width, unit, length, jitter, closed: (closed || open).then_some(closed) }
    }
}

pub fn run(args: &ImportArgs) -> Result<()> {
    let format = route::Format::of(&args.path);
    let options = args.route.options();
    if let Some(preset) = &args.preset {
        if format.is_none() && !osm::is_extract(&args.path) {
            return Err(Diagnostic::new(&args.path, "--preset is for OpenStreetMap files and routes"));
        }
        Inputs::default().read(Path::new(preset), MAX_PRESET_BYTES)?;
    }
    let (text, warnings) = if format.is_none() && options != route::Options::default() {
        let flags = "--width, --unit, --length, --jitter, --closed and --open";
        return Err(Diagnostic::new(&args.path, format!("{flags} are for .gpx, .geojson, .svg and .csv files")));
    } else if has_extension(&args.path, "obj") {
        from_obj(args)?
    } else if args.node.is_some() || args.reading.is_some() {
        return Err(Diagnostic::new(&args.path, "--node and --as are for OBJ files"));
    } else if let Some(format) = format {
        let (text, notes) = route::import(&args.path, format, args.preset.as_deref(), &options)?;
        notes.iter().for_each(|note| terminal::say(format_args!("note: {}: {note}", args.path.display())));
        (text, Vec::new())
    } else if osm::is_extract(&args.path) {
        (osm::import(&args.path, args.preset.as_deref())?, Vec::new())
    } else if is_class(&args.path) {
        let class = Class::open(&args.path, &mut args.includes.inputs())?;
        (class.to_toml(), class.warnings)
    } else {
        let pasted = clipboard::open(&args.path, &mut Inputs::default())?;
        (pasted.to_toml(), pasted.warnings)
    };
    warnings.iter().for_each(|warning| terminal::say(warning.render_warning()));
    terminal::print(|out| out.write_all(text.as_bytes()))
}

fn from_obj(args: &ImportArgs) -> Result<(String, Vec<Diagnostic>)> {
    let (path, node) = (&args.path, args.node.as_deref());
    let profile = |remark: &str| {
        Ok((remark.to_owned() + &Outline::read(path, node, &mut Inputs::default())?.to_toml(), Vec::new()))
    };
    if args.reading == Some(ImportAs::Profile) {
        return profile("");
    }
    let lines = read_polylines(path, node, &mut Inputs::default())?;
    let remark = match (args.reading, lines.splines.is_empty()) {
        (Some(_), true) => return Err(Diagnostic::new(path, "holds no spline; expected lines (`l`)")),
        (Some(_), false) => "",
        (None, true) => return profile(""),
        (None, false) if is_upright_outline(&lines) => {
            return profile("# Read as a profile: for a spline, add --as splines.\n");
        }
        (None, false) => "# Read as splines: for a loft's profile, add --as profile.\n",
    };
    Ok((remark.to_owned() + &lines.to_toml(), lines.warnings))
}

/// One polyline in the plane of a front or a side view.
fn is_upright_outline(lines: &Imported) -> bool {
    let [only] = &lines.splines[..] else { return false };
    let size = Bounds::around(only.shape.points.iter().map(|point| point.position)).size();
    let thin = size.max_element() * FLATNESS;
    size.z > thin && size.x.min(size.y) <= thin
}
