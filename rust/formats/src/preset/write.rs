//! A preset as text. What has its default is left out.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::sync::Arc;

use splinelay_core::settings::{Channel, Choice, Clearing, Handle, Zone};
use splinelay_core::{Error, Mesh, Quoted, Result, id_from_name};

use super::extras::{MESH_KEYS, Owner, Sorted, UNITS_COMMENT};
use super::keys::{Form, WrittenKeys};
use super::steps::write_steps;
use super::style::FORMAT;
use super::values::name_in;
use super::{AXES, MeshSource, NamedMesh, PIVOTS, Preset};
use crate::toml_text::{Table, ToToml, Written, key};

/// Turns assets back into their names.
pub(crate) struct Writer<'a> {
    preset: &'a Preset,
    sources: BTreeMap<&'a str, &'a MeshSource>,
    meshes: HashMap<*const Mesh, &'a str>,
    materials: HashMap<Handle, &'a str>,
    classes: HashMap<Handle, &'a str>,
    /// The extras of the preset itself.
    pub own: Sorted,
    /// The list in which a name was not found.
    lacking: Cell<Option<&'static str>>,
}

impl<'a> Writer<'a> {
    /// Refuses a bad setting, or an asset without a name of its own.
    pub fn new(preset: &'a Preset) -> Result<Self> {
        preset.style.check()?;
        let mut sources = BTreeMap::new();
        for (index, NamedMesh { name, source, .. }) in preset.meshes.iter().enumerate() {
            NamedMesh::stand_in(name, source.clone()).map_err(|error| error.within(format_args!("meshes[{index}]")))?;
            if *sources.entry(name.as_str()).or_insert(source) != source {
                let message = format!("another mesh with other settings is named {}", Quoted(name));
                return Err(Error::invalid(format!("meshes[{index}].name"), message));
            }
        }
        Ok(Self {
            preset,
            sources,
            meshes: preset.meshes.iter().map(|named| (Arc::as_ptr(&named.mesh), named.name.as_str())).collect(),
            materials: by_handle(&preset.materials),
            classes: by_handle(&preset.classes),
            own: Sorted::of(&preset.extras, Owner::Preset)?,
            lacking: Cell::default(),
        })
    }

    /// Fails if what was written since the last call used an asset without a name. `field` is what that was.
    pub fn check_named(&self, field: impl Display) -> Result<()> {
        let lacking = |names| Error::invalid(field.to_string(), format!("it uses one that `{names}` does not name"));
        self.lacking.take().map_or(Ok(()), |names| Err(lacking(names)))
    }

    fn found(&self, name: Option<&&'a str>, list: &'static str) -> &'a str {
        let name = name.copied().unwrap_or_default();
        if name.is_empty() {
            self.lacking.set(Some(list));
        }
        name
    }

    pub fn mesh(&self, mesh: &Option<Arc<Mesh>>) -> Option<&'a str> {
        mesh.as_ref().map(|mesh| self.found(self.meshes.get(&Arc::as_ptr(mesh)), "meshes"))
    }

    pub fn material(&self, handle: &Handle) -> &'a str {
        if *handle == 0 { "" } else { self.found(self.materials.get(handle), "materials") }
    }

    pub fn class(&self, handle: &Handle) -> &'a str {
        self.found(self.classes.get(handle), "classes")
    }

    /// Gives the tables of a list, each under its heading. `identity` gives an item's name and id.
    fn list<T: WrittenKeys>(
        &self,
        [scope, list]: [&str; 2],
        items: &[T],
        owner: fn(usize) -> Owner,
        identity: fn(&T) -> (&str, u64),
    ) -> Result<Vec<String>> {
        // A reader counts what is turned off last.
        let is_enabled = |place| self.preset.is_enabled(owner(place));
        let mut counts = [(0..items.len()).filter(|&place| is_enabled(place)).count() as u64, 0];
        let table_of = |(place, item): (usize, &T)| {
            let count = &mut counts[usize::from(is_enabled(place))];
            *count += 1;
            let mut table = item.to_table(self);
            // The id that a reader would give the item is left out.
            let (name, id) = identity(item);
            if id == if name.is_empty() { *count } else { id_from_name(name) } {
                table.remove("id");
            }
            self.check_named(format_args!("{list}[{place}]")).map(|()| table)
        };
        let mut tables = items.iter().enumerate().map(table_of).collect::<Result<Vec<_>>>()?;

        // A copy of an item has a copy of its extras, but may not have its id.
        let mut ids: BTreeSet<String> = tables.iter().filter_map(|table| Some(table.get("id")?.0)).collect();
        for (place, table) in tables.iter_mut().enumerate() {
            for (key, value) in Sorted::of(&self.preset.extras, owner(place))?.members {
                if table.get(&key).is_none() && (key != "id" || ids.insert(value.0.clone())) {
                    table.set(&key, value);
                }
            }
        }

        let heading = format!("[[{scope}{list}]]");
        let mut texts: Vec<_> = tables.iter().map(|table| table.under(&heading)).collect();
        for ((_, place), table) in self.own.disabled.iter().filter(|((own, _), _)| own == list) {
            texts.insert(texts.len().min(*place), table.under(&heading));
        }
        Ok(texts)
    }

    /// The host's meshes with the keys that it does not know, and the file's that it does not list.
    pub fn mesh_tables(&self) -> BTreeMap<&str, Table> {
        let mut tables: BTreeMap<_, _> =
            self.own.meshes.iter().map(|(name, table)| (name.as_str(), table.clone())).collect();
        for (&name, source) in &self.sources {
            // A box that has become a file has its slots from that.
            let keys = MESH_KEYS.into_iter().filter(|&key| key != "slots" || source.file.is_empty());
            let carried = |key| self.own.meshes.get(name).and_then(|table| table.get(key));
            let own_origin = source.own_origin && carried("own_origin").is_none_or(|flag| flag.0 != "false");
            let source = MeshSource { own_origin, ..(*source).clone() };
            let table = keys.fold(mesh_source(&source), |table, key| table.with(key, carried(key)));
            tables.insert(name, table);
        }
        tables
    }

    /// Gives the keys at the top of the preset.
    pub fn head(&self) -> Table {
        let style = &self.preset.style;
        let mut head = Table::default()
            .with("format", FORMAT)
            .with("mode", (style.mode != Default::default()).then(|| style.mode.word()))
            .with("priority", (style.priority != 0).then_some(style.priority))
            .with("clear", (style.clearing != Clearing::default()).then(|| style.clearing.write(self)));
        head.set("shape", write_steps(&style.steps));
        style.land.write_keys(&mut head, self);
        self.own.members.iter().fold(head, |head, (key, value)| head.with(key, value))
    }

    /// Gives the tables of some zones and channels. `scope` stands before each heading's key.
    pub fn zones_and_channels(&self, scope: &str, zones: &[Zone], channels: &[Channel]) -> Vec<String> {
        let zones = zones.iter().map(|own| (own.name.as_str(), own.write(self)));
        let channels = channels.iter().map(|own| (own.name.as_str(), own.write(self)));
        named(&format!("[{scope}zones]"), zones)
            .into_iter()
            .chain(named(&format!("[{scope}channels]"), channels))
            .collect()
    }

    /// Gives the tables of the style's lists. `scope` stands before each heading's key.
    pub fn lists(&self, scope: &str) -> Result<Vec<String>> {
        let style = &self.preset.style;
        let mut parts = self.zones_and_channels(scope, &style.zones, &style.channels);
        parts.extend(self.list([scope, "lofts"], &style.lofts, Owner::Loft, |loft| (&loft.name, loft.id))?);
        parts.extend(self.list([scope, "layers"], &style.layers, Owner::Layer, |layer| (&layer.name, layer.id))?);
        parts.extend(self.list([scope, "actors"], &style.actors, Owner::ActorRow, |row| (&row.name, row.id))?);
        parts.extend(self.list([scope, "fills"], &style.fills, Owner::Fill, |fill| (&fill.name, fill.id))?);
        Ok(parts)
    }

    /// Gives the preset as a file of its own.
    pub fn file(&self) -> Result<String> {
        let mut parts = vec![self.head().under(&format!("{}{UNITS_COMMENT}", self.own.comment))];
        parts.extend(named(
            "[meshes]",
            self.mesh_tables().into_iter().map(|(name, table)| (name, table.unless_empty())),
        ));
        parts.extend(named("[materials]", self.own.materials.iter().map(|(name, look)| (name.as_str(), look))));
        parts.extend(self.lists("")?);
        Ok(parts.join("\n"))
    }
}

pub fn mesh_source(source: &MeshSource) -> Table {
    let default = MeshSource::default();
    Table::default()
        .with("file", (source.file != default.file).then_some(&source.file))
        .with("node", (source.node != default.node).then_some(&source.node))
        .with("own_origin", (!source.own_origin && !source.node.is_empty()).then_some(Written("false".to_owned())))
        .with("box", source.box_size)
        .with("scale", (source.scale != default.scale).then_some(source.scale))
        .with("forward", (source.forward != default.forward).then(|| name_in(&AXES, source.forward)))
        .with("pivot", (source.pivot != default.pivot).then(|| name_in(&PIVOTS, source.pivot)))
}

fn by_handle(names: &[(String, Handle)]) -> HashMap<Handle, &str> {
    names.iter().map(|(name, handle)| (*handle, name.as_str())).collect()
}

/// A table of named members under its heading, unless it has none.
pub fn named<'a>(heading: &str, members: impl Iterator<Item = (&'a str, impl ToToml)>) -> Option<String> {
    let table = members.fold(Table::default(), |table, (name, value)| table.with(&key(name), value));
    table.unless_empty().map(|all| all.under(heading))
}
