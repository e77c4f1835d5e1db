//! Turns an OpenStreetMap extract into a scene of roads.
//!
//! `xml` or `pbf` reads an `extract`, in which `tags` says what kind of road each way is. Those ways are projected and joined
//! into a `network`, which gets its `heights` and is printed as a `scene`. Lengths are in metres until then.

mod extract;
mod heights;
mod network;
mod pbf;
mod scene;
mod tags;
mod xml;

use std::path::Path;

use splinelay_formats::{Diagnostic, Inputs, Result};

use network::Network;

pub fn is_extract(path: &Path) -> bool {
    ends_in(path, &["osm", "pbf", "xml"]) || is_packed(path)
}

fn is_packed(path: &Path) -> bool {
    ends_in(path, &["bz2", "gz", "zip"])
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Gives the scene's text. Its roads link to the `preset`, if there is one.
pub fn import(path: &Path, preset: Option<&str>) -> Result<String> {
    if is_packed(path) {
        return Err(Diagnostic::new(path, "is compressed; unpack it first"));
    }
    let inputs = &mut Inputs::default();
    let extract = if ends_in(path, &["pbf"]) { pbf::read(path, inputs)? } else { xml::read(path, inputs)? };
    let refusal = |message| Diagnostic::new(path, message);
    let mut network = Network::new(&extract).map_err(refusal)?;
    heights::assign(&mut network).map_err(refusal)?;
    Ok(scene::to_toml(&network, preset))
}
