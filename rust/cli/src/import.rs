//! `splinelay import`.

use std::io::Write;

use splinelay_core::Bounds;
use splinelay_formats::dagor::{Class, is_class};
use splinelay_formats::import::Imported;
use splinelay_formats::model::{Outline, read_polylines};
use splinelay_formats::{Diagnostic, Inputs, Result, clipboard};

use crate::args::{ImportArgs, ImportAs, has_extension};
use crate::{osm, terminal};

/// The most that an upright outline may leave its plane, as a share of its size.
const FLATNESS: f64 = 1e-3;

pub fn run(args: &ImportArgs) -> Result<()> {
    let (text, warnings) = if args.preset.is_some() && !osm::is_extract(&args.path) {
        return Err(Diagnostic::new(&args.path, "--preset is for OpenStreetMap files"));
    } else if has_extension(&args.path, "obj") {
        from_obj(args)?
    } else if args.node.is_some() || args.reading.is_some() {
        return Err(Diagnostic::new(&args.path, "--node and --as are for OBJ files"));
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
