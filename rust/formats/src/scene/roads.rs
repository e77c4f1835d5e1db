//! What ties a scene's splines together: `start_on` and `end_on`, and the settings of its junctions and traffic.

use glam::DVec3;
use splinelay_core::settings::{Network, Station};
use splinelay_core::{Attachment, Level, Spline};

use super::assets::SceneNames;
use super::document::{Value, members};
use super::shape::Names;
use super::spline::SplineDef;
use super::{MOST_LOCATED_WARNINGS, Warning};
use crate::diagnostic::{Diagnostic, Result};
use crate::preset::keys::{Keys, Reader};

/// Gives each spline its attachments, in which an index into `defs` stands for the other spline's id.
pub fn read_attachments(defs: &mut [SplineDef], tables: &[Value]) -> Result<()> {
    let names = Names::new(defs);
    let read = |table: Value| {
        let (mut at, mut offset) = (Station::default(), DVec3::ZERO);
        members!(table, besides ["spline"], |value| {
            "at" => at = value.station()?,
            "offset" => offset = if value.raw().is_array() { value.lengths()? } else { DVec3::Y * value.length()? },
        });
        Ok(Attachment { spline: names.find(table.required("spline")?)? as u64, at, offset })
    };
    for (def, table) in defs.iter_mut().zip(tables) {
        let [start, end] = ["start_on", "end_on"].map(|key| table.member(key).map(read).transpose());
        def.attachments = [start?, end?];
        table.at_most_one_of("align_end", "end_on")?;
    }
    Ok(())
}

/// Attaches a spline to others. `id_of` gives the id of the spline at an index.
pub fn attach(spline: &mut Spline, def: &SplineDef, id_of: impl Fn(usize) -> u64) -> splinelay_core::Result<()> {
    spline.set_attachments(
        def.attachments.map(|own| own.map(|own| Attachment { spline: id_of(own.spline as usize), ..own })),
    )
}

/// Gives the level the scene's `traffic` and `[[junctions]]`.
pub fn set_network(root: Value, names: &mut SceneNames, level: &Level) -> Result<()> {
    let mut network = Network::default();
    for (key, value) in Network::KEYS.iter().filter_map(|key| Some((key, root.member(key)?))) {
        network.read_key(key, value, &mut Reader::new(names))?;
    }
    level.set_network(network).map_err(|error| root.descend(&error.field).error(&error.message))
}

/// Gives a latitude and a longitude.
pub fn read_origin(table: Value) -> Result<[f64; 2]> {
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

/// Warns of the `[[junctions]]` with these indices, which are near none.
pub fn unused_junctions(root: Value, indices: &[usize]) -> Vec<Warning> {
    let message = "no roads meet within 8 m of it as seen from above, or a nearer entry has that junction; the report lists the positions of the junctions";
    let warning = |(count, index): (usize, &usize)| {
        let key = format!("junctions[{index}].near");
        let located = if count < MOST_LOCATED_WARNINGS {
            root.descend(&key).error(message)
        } else {
            Diagnostic::new(&root.document.file.path, message).with_key(key)
        };
        Warning::of_file("no_junction", *located)
    };
    indices.iter().enumerate().map(warning).collect()
}
