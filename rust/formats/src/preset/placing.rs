//! The keys that layers, lofts and actor rows share: sections, ground and drives.

use splinelay_core::settings::{ClearedBy, Drive, Driven, Ground, Probe, Rays, Restart, Sections, Surfaces, Tilt};

use super::document::{Value, members};
use crate::diagnostic::Result;

pub const SECTION_KEYS: [&str; 6] = ["restart", "start_padding", "end_padding", "only", "except", "cleared_by"];
pub const RAY_KEYS: [&str; 4] = ["on", "mask", "above", "below"];

pub const RESTARTS: [(&str, Restart); 3] =
    [("never", Restart::Never), ("corner", Restart::Corner), ("point", Restart::Point)];
pub const CLEARERS: [(&str, ClearedBy); 3] =
    [("others", ClearedBy::Others), ("all", ClearedBy::All), ("none", ClearedBy::None)];
pub const TILTS: [(&str, Tilt); 4] =
    [("none", Tilt::None), ("slope", Tilt::Slope), ("normal", Tilt::Normal), ("free", Tilt::Free)];
pub const PROBES: [(&str, Probe); 2] = [("center", Probe::Center), ("ends", Probe::Ends)];
const SURFACES: [(&str, usize); 4] = [("terrain", 0), ("props", 1), ("layers", 2), ("splines", 3)];
pub const DRIVEN: [(&str, Driven); 7] = [
    ("offset.x", Driven::OffsetX),
    ("offset.y", Driven::OffsetY),
    ("offset.z", Driven::OffsetZ),
    ("scale", Driven::Scale),
    ("scale.x", Driven::ScaleX),
    ("scale.y", Driven::ScaleY),
    ("scale.z", Driven::ScaleZ),
];

/// Reads the [`SECTION_KEYS`] of a table that has others too.
pub fn read_sections(table: Value, sections: &mut Sections) -> Result<()> {
    for (key, value) in table.entries()? {
        match key {
            "restart" => sections.restart = value.choice(&RESTARTS)?,
            "start_padding" => sections.start_padding = value.length()?,
            "end_padding" => sections.end_padding = value.length()?,
            "only" => sections.zones.only = value.names()?,
            "except" => sections.zones.except = value.names()?,
            "cleared_by" => sections.cleared_by = value.choice(&CLEARERS)?,
            _ => {}
        }
    }
    Ok(())
}

/// Reads the [`RAY_KEYS`] of a table that has others too.
pub fn read_rays(table: Value, rays: &mut Rays) -> Result<()> {
    for (key, value) in table.entries()? {
        match key {
            "on" => {
                let mut named = [false; SURFACES.len()];
                for surface in value.one_or_many() {
                    named[surface.choice(&SURFACES)?] = true;
                }
                let [terrain, props, layers, splines] = named;
                rays.on = Surfaces { terrain, props, layers, splines, mask: rays.on.mask };
            }
            "mask" => rays.on.mask = value.count()?,
            "above" => rays.above = value.length()?,
            "below" => rays.below = value.length()?,
            _ => {}
        }
    }
    Ok(())
}

pub fn read_ground(written: Value, ground: &mut Option<Ground>) -> Result<()> {
    if !written.raw().is_table() {
        let is_on = written.boolean().map_err(|_| written.expected("true, false or a table"))?;
        *ground = is_on.then(|| ground.unwrap_or_default());
        return Ok(());
    }
    let ground = ground.get_or_insert_default();
    members!(written, besides RAY_KEYS, |value| {
        "tilt" => ground.tilt = value.choice(&TILTS)?,
        "probe" => ground.probe = value.choice(&PROBES)?,
        "drape" => ground.drape = value.boolean()?,
        "drape_step" => ground.drape_step = value.length()?,
    });
    read_rays(written, &mut ground.rays)
}

pub fn drive(table: Value) -> Result<Drive> {
    let mut drive = Drive::default();
    members!(table, |value| {
        "channel" => drive.channel = value.text()?.to_owned(),
        "target" => drive.target = value.choice(&DRIVEN)?,
        "factor" => drive.factor = value.number()?,
        "plus" => drive.plus = value.length()?,
    });
    table.required("channel").map(|_| drive)
}
