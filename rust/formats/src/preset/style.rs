//! All that a preset may hold, read from a stack of tables.

use std::collections::BTreeSet;

use splinelay_core::settings::{ActorRow, Channel, Clearing, Fill, Land, Layer, Loft, Reference, SplineMode, Zone};
use splinelay_core::shape::Step;
use splinelay_core::{Spline, World, id_from_name};

use super::Names;
use super::document::Value;
use super::extras::{Disabled, engine_settings};
use super::items::{fill, layer, stacked};
use super::keys::{Form, Keys, Reader};
use super::origins::Origins;
use super::stack::Stack;
use super::steps::read_steps;
use crate::diagnostic::{Diagnostic, Result};

/// The newest `format` of scenes and presets that this version reads.
pub const FORMAT: u64 = 2;
/// What a preset and a spline have in common.
pub const STYLE_KEYS: [&str; 15] = [
    "preset",
    "mode",
    "priority",
    "shape",
    "clear",
    "follow_ground",
    "terrain",
    "road",
    "zones",
    "channels",
    "lofts",
    "layers",
    "actors",
    "fills",
    "engine",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub mode: SplineMode,
    pub priority: i32,
    pub clearing: Clearing,
    pub land: Land,
    /// These are a preset's modifiers. A spline's own steps have made its points already.
    pub steps: Vec<Step>,
    pub lofts: Vec<Loft>,
    pub layers: Vec<Layer>,
    pub actors: Vec<ActorRow>,
    pub fills: Vec<Fill>,
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
}

impl Style {
    /// `steps` is the `shape` of the topmost preset that has one.
    pub(crate) fn read<'a>(
        stack: Stack<'a>,
        steps: Option<Value<'a>>,
        disabled: Disabled,
        names: &mut dyn Names,
    ) -> Result<(Self, Origins<'a>)> {
        let (mut mode, mut priority, mut clearing) = (SplineMode::default(), 0, Clearing::default());
        let mut land = Land::default();
        for table in stack.tables() {
            engine_settings(table)?;
            mode = table.member("mode").map_or(Ok(mode), Value::word)?;
            priority = table.member("priority").map_or(Ok(priority), Value::signed)?;
            table.member("clear").map_or(Ok(()), |clear| clearing.read(clear, &mut Reader::new(names)))?;
            for (key, value) in Land::KEYS.iter().filter_map(|key| Some((key, table.member(key)?))) {
                land.read_key(key, value, &mut Reader::new(names))?;
            }
        }
        let (zones, channels) = (stack.named_members("zones")?, stack.named_members("channels")?);
        let origins = Origins::new(stack, steps, disabled, &zones, &channels)?;
        let steps = steps.map_or(Ok(Vec::new()), read_steps)?;
        let mut lofts = read_each(&origins.lofts, |stack| stacked(Loft::default(), stack, &mut Reader::new(names)))?;
        let mut layers = read_each(&origins.layers, |stack| layer(stack, names))?;
        let mut actors =
            read_each(&origins.actors, |stack| stacked(ActorRow::start(stack.0[0]), stack, &mut Reader::new(names)))?;
        let mut fills = read_each(&origins.fills, |stack| fill(stack, names))?;
        settle_ids(fills.iter_mut().map(|fill| &mut fill.id), &origins.fills);
        settle_ids(lofts.iter_mut().map(|loft| &mut loft.id), &origins.lofts);
        settle_ids(layers.iter_mut().map(|layer| &mut layer.id), &origins.layers);
        settle_ids(actors.iter_mut().map(|row| &mut row.id), &origins.actors);
        let (zones, channels) = zones_and_channels(&origins.spline, names)?;
        Ok((Self { mode, priority, clearing, land, steps, lofts, layers, actors, fills, zones, channels }, origins))
    }

    /// Sets all but the mode and the priority, which are among a spline's own settings.
    pub fn give_to(&self, spline: &mut Spline) -> splinelay_core::Result<()> {
        spline.set_zones(self.zones.clone())?;
        spline.set_channels(self.channels.clone())?;
        spline.set_lofts(self.lofts.clone())?;
        spline.set_layers(self.layers.clone())?;
        spline.set_actor_rows(self.actors.clone())?;
        spline.set_fills(self.fills.clone())?;
        spline.set_land(self.land.clone())?;
        spline.set_steps(self.steps.clone())?;
        spline.set_clearing(self.clearing.clone())
    }

    pub(crate) fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        self.clearing.visit_references(visit);
        self.land.visit_references(visit);
        self.lofts.iter_mut().for_each(|loft| loft.visit_references(visit));
        self.layers.iter_mut().for_each(|layer| layer.visit_references(visit));
        self.actors.iter_mut().for_each(|row| row.visit_references(visit));
        self.fills.iter_mut().for_each(|fill| fill.visit_references(visit));
    }

    /// Gives the name of each zone that a setting speaks of, once.
    pub fn zone_names(&mut self) -> Vec<String> {
        let mut found = BTreeSet::new();
        self.visit_references(&mut |reference| {
            if let Reference::Zones(names) = reference {
                found.extend(names.iter().cloned());
            }
        });
        found.into_iter().collect()
    }

    pub fn check(&self) -> splinelay_core::Result<()> {
        self.give_to(&mut Spline::new(&World::default()))
    }
}

pub(crate) fn zones_and_channels(stack: &Stack, names: &mut dyn Names) -> Result<(Vec<Zone>, Vec<Channel>)> {
    let reader = &mut Reader::new(names);
    let zone = |&(name, it): &(&str, Value)| Ok(Zone { name: name.into(), ..Zone::read_new(it, reader)? });
    let zones = read_each(&stack.named_members("zones")?, zone)?;
    let channel = |&(name, it): &(&str, Value)| Ok(Channel { name: name.into(), ..Channel::read_new(it, reader)? });
    Ok((zones, read_each(&stack.named_members("channels")?, channel)?))
}

fn read_each<S, T>(sources: &[S], read: impl FnMut(&S) -> Result<T>) -> Result<Vec<T>> {
    sources.iter().map(read).collect()
}

/// An id that is not given follows the name, so that it outlives a change of order, or else the place in the list.
fn settle_ids<'a>(ids: impl Iterator<Item = &'a mut u64>, stacks: &[Stack]) {
    let mut items: Vec<_> = ids.zip(stacks).collect();
    // What is turned off counts last, so that listing it changes no other id.
    items.sort_by_key(|(_, stack)| stack.member("enabled").is_some_and(Value::is_off));
    let mut taken: BTreeSet<u64> = items.iter().map(|(id, _)| **id).collect();
    for (place, (id, stack)) in (1..).zip(items).filter(|(_, (id, _))| **id == 0) {
        *id = stack.name().map(id_from_name).filter(|id| !taken.contains(id)).unwrap_or(place);
        while !taken.insert(*id) {
            *id += 1;
        }
    }
}

/// Comes before all else, since a newer file may have keys that this version would call misspelt.
pub fn check_format(root: Value) -> Result<()> {
    let Some(value) = root.member("format") else { return Ok(()) };
    match value.id() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(0) | Err(_) => Err(value.expected(&format!("a number from 1 to {FORMAT}"))),
        Ok(newer) => Err(value.error(format!(
            "format {newer} is newer than this version of Splinelay, which reads up to format {FORMAT}; update Splinelay"
        ))),
    }
}

pub fn check_preset(root: Value) -> Result<()> {
    check_format(root)?;
    // What an interrupted save leaves must not pass for a style with nothing in it.
    if root.entries()?.next().is_none() {
        return Err(Diagnostic::new(
            &root.document.file.path,
            "is empty; expected [[lofts]], [[layers]], [[actors]] or [[fills]]",
        ));
    }
    let known = [&["format", "meshes", "materials"][..], &STYLE_KEYS].concat();
    root.entries()?.find(|(key, _)| !known.contains(key)).map_or(Ok(()), |(key, _)| Err(root.unknown_key(key, &known)))
}
