//! A scene as one text, with its presets under `[presets]`.

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec3;
use splinelay_core::settings::{Choice, SplineSettings};
use splinelay_core::{Attachment, Error, Quoted, Result};

use super::placement::ATTACHMENT_KEYS;
use super::{SceneFile, SplineEntry, Surroundings, default_name};
use crate::preset::extras::{Sorted, UNITS_COMMENT};
use crate::preset::items::{Targets, write_override};
use crate::preset::keys::WrittenKeys;
use crate::preset::write::{Writer, named};
use crate::preset::{Extras, FORMAT, Owner, Style};
use crate::toml_text::{Table, Written, key, lines};

impl SceneFile {
    /// The splines are written by their `order`, since a file's splines land on those above them.
    pub fn to_toml(&self) -> Result<String> {
        let writer = Writer::new(&self.assets).map_err(|error| error.within("assets"))?;
        let mut head = Table::default().with("format", FORMAT);
        self.network.write_keys(&mut head, &writer);
        writer.check_named("network")?;
        let mut parts = vec![head.under(&format!("{}{UNITS_COMMENT}", writer.own.comment)) + &self.carried];
        parts.extend(self.ground.iter().map(|ground| ground.to_table().under("[ground]")));

        let mut writers = Vec::new();
        for (index, (_, preset)) in self.presets.iter().enumerate() {
            writers.push(Writer::new(preset).map_err(|error| error.within(format_args!("presets[{index}]")))?);
        }
        // A mesh stands once, at the top, if all who name it agree. The top also has what the overrides and junctions name.
        let tables: Vec<_> = writers.iter().map(Writer::mesh_tables).collect();
        let mut agreed = BTreeMap::new();
        for (&name, table) in tables.iter().flatten() {
            agreed.entry(name).or_insert(Some(table)).take_if(|first| *first != table);
        }
        let mut meshes: BTreeMap<_, _> =
            agreed.into_iter().filter_map(|(name, it)| Some((name, it?.clone()))).collect();
        meshes.extend(writer.mesh_tables());
        let mut looks = BTreeMap::new();
        for (name, look) in writers.iter().chain([&writer]).flat_map(|writer| &writer.own.materials) {
            looks.insert(name.as_str(), look);
        }
        let (mut presets, mut names) = (Vec::new(), BTreeMap::new());
        for (index, (((name, _), writer), tables)) in self.presets.iter().zip(&writers).zip(tables).enumerate() {
            if name.is_empty() || names.insert(name, index).is_some() {
                let message = format!("expected a name that no other has, found {}", Quoted(name));
                return Err(Error::invalid(format!("presets[{index}].name"), message));
            }
            let scope = format!("presets.{}", key(name));
            let own_meshes = tables.into_iter().filter(|(name, table)| meshes.get(name) != Some(table));
            let own_meshes = own_meshes.map(|(name, table)| (name, apart_from(table, meshes.get(name)).unless_empty()));
            presets.push(writer.head().under(&format!("[{scope}]")));
            presets.extend(named(&format!("[{scope}.meshes]"), own_meshes));
            let within = |error: Error| error.within(format_args!("presets[{index}]"));
            presets.extend(writer.lists(&format!("{scope}.")).map_err(within)?);
        }
        parts.extend(named("[meshes]", meshes.into_iter().map(|(name, table)| (name, table.unless_empty()))));
        parts.extend(named("[materials]", looks.into_iter()));

        let mut order: Vec<_> = (0..self.splines.len()).collect();
        order.sort_by_key(|&index| self.splines[index].placement.settings.order);
        let mut names: Vec<_> = self.splines.iter().map(|spline| spline.placement.name.clone()).collect();
        for (place, &index) in order.iter().enumerate().filter(|&(_, &it)| self.splines[it].placement.name.is_empty()) {
            names[index] = default_name(place);
        }
        for index in order {
            let written = self.write_spline(&self.splines[index], &names, &writer);
            parts.extend(written.map_err(|error| error.within(format_args!("splines[{index}]")))?);
        }
        parts.extend(presets);
        Ok(parts.join("\n"))
    }

    /// `names` has what the file calls each spline.
    fn write_spline(&self, spline: &SplineEntry, names: &[String], writer: &Writer) -> Result<Vec<String>> {
        let beyond = |field: &str, count| Error::invalid(field, format!("expected an index below {count}"));
        let preset = spline.preset.map(|at| self.presets.get(at).ok_or_else(|| beyond("preset", self.presets.len())));
        let preset = preset.transpose()?;
        let (placement, blank) = (&spline.placement, Style::default());
        let (settings, style) = (placement.settings, preset.map_or(&blank, |(_, preset)| &preset.style));
        let mut table = Table::default()
            .with("name", Some(&placement.name).filter(|name| !name.is_empty()))
            .with("preset", preset.map(|(name, _)| name))
            .with("mode", (settings.mode != style.mode).then(|| settings.mode.word()))
            .with("priority", (settings.priority != style.priority).then_some(settings.priority));
        SplineSettings { mode: blank.mode, priority: blank.priority, ..settings }.write_keys(&mut table, writer);
        for (key, attachment) in ATTACHMENT_KEYS.into_iter().zip(placement.attachments) {
            let Some(Attachment { spline, at, offset }) = attachment else { continue };
            let name = names.get(spline as usize).ok_or_else(|| beyond(key, names.len()))?;
            let offset = (offset != DVec3::ZERO).then_some(offset);
            table.set(key, Table::default().with("spline", name).with("at", at).with("offset", offset));
        }
        table.set("points", lines(&placement.points));
        if !spline.overrides.is_empty() {
            let enabled = preset.map(|(_, preset)| preset.enabled_style()).unwrap_or_default();
            let targets = [&enabled, style].map(Targets::new);
            table.set("overrides", lines(spline.overrides.iter().map(|it| write_override(it, &targets, writer))));
            writer.check_named("overrides")?;
        }
        let engine = Sorted::of(&Extras::from([(Owner::Preset, spline.engine.clone())]), Owner::Preset)?;
        let table = engine.members.iter().fold(table, |table, (key, value)| table.with(key, value));
        let mut parts = vec![table.under("[[splines]]")];
        parts.extend(writer.zones_and_channels("splines.", &spline.zones, &spline.channels));
        Ok(parts)
    }

    /// Gives the text of settings that came from no file, once it has met the rules that only the reader has.
    pub fn to_checked_toml(&self) -> Result<String> {
        let text = self.to_toml()?;
        if text.len() > crate::preset::MAX_BYTES {
            return Err(Error::invalid(
                "splines",
                "their text is longer than a scene's limit of 64 MiB; split the scene",
            ));
        }
        let alone = Surroundings { read_link: &|_| Err("a written scene links to no file".to_owned()), ground: None };
        let read = Self::parse(Path::new(""), text.as_bytes(), &alone);
        read.map(|_| text).map_err(|why| Error::invalid(why.key, why.message))
    }
}

/// A preset's mesh without a file or a box would borrow the settings of the scene's namesake, so it states its own.
fn apart_from(mut own: Table, scenes: Option<&Table>) -> Table {
    for (key, default) in [("scale", "1"), ("forward", "\"x\""), ("pivot", "\"mesh\"")] {
        if own.get(key).is_none() && scenes.is_some_and(|table| table.get(key).is_some()) {
            own.set(key, Written(default.to_owned()));
        }
    }
    own
}
