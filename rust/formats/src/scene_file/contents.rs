//! The keys at the top of a scene.

use glam::DVec3;
use splinelay_core::settings::Network;

use super::limits::MAX_SPLINES;
use crate::diagnostic::{Diagnostic, Result};
use crate::preset::document::{Value, members};
use crate::preset::keys::{Keys, Reader};
use crate::preset::{Names, check_format};

#[derive(Default)]
pub struct Contents<'a> {
    /// These are the splines as written.
    pub tables: Vec<Value<'a>>,
    pub scatter: Vec<DVec3>,
    pub origin: Option<[f64; 2]>,
}

impl<'a> Contents<'a> {
    /// Refuses a key that no scene has.
    pub fn read(root: Value<'a>) -> Result<Self> {
        check_format(root)?;
        // What an interrupted save leaves must not replace a good export.
        if root.entries()?.next().is_none() {
            return Err(Diagnostic::new(&root.document.file.path, "is empty; expected [meshes] and [[splines]]"));
        }
        let mut contents = Self::default();
        members!(root, besides ["format", "meshes", "materials", "ground", "traffic", "junctions"], |value| {
            "splines" => contents.tables = value.list(Ok)?,
            "scatter" => contents.scatter = value.list(Value::position)?,
            "origin" => contents.origin = Some(read_origin(value)?),
            "presets" => value.entries().map(drop)?,
        });
        if contents.tables.len() > MAX_SPLINES {
            return Err(root.descend("splines").expected(&format!("at most {MAX_SPLINES} splines")));
        }
        Ok(contents)
    }
}

/// Reads the scene's `traffic` and `[[junctions]]`.
pub fn read_network(root: Value, names: &mut dyn Names) -> Result<Network> {
    let mut network = Network::default();
    for (key, value) in Network::KEYS.iter().filter_map(|key| Some((key, root.member(key)?))) {
        network.read_key(key, value, &mut Reader::new(names))?;
    }
    Ok(network)
}

/// Gives a latitude and a longitude.
fn read_origin(table: Value) -> Result<[f64; 2]> {
    let keys = ["latitude", "longitude"];
    if let Some((key, _)) = table.entries()?.find(|(key, _)| !keys.contains(key)) {
        return Err(table.unknown_key(key, &keys));
    }
    let degrees = |key: &str, most: f64| {
        let value = table.required(key)?;
        Some(value.number()?)
            .filter(|it| it.abs() <= most)
            .ok_or_else(|| value.expected(&format!("degrees from -{most} to {most}")))
    };
    Ok([degrees("latitude", 90.0)?, degrees("longitude", 180.0)?])
}
