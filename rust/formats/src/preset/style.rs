//! All that a preset may hold, read from a stack of tables.

use std::collections::BTreeSet;

use splinelay_core::settings::{ActorRow, Channel, Clearing, Layer, Loft, SplineMode, Zone};
use splinelay_core::{Spline, World, id_from_name};

use super::document::{Value, members};
use super::extras::{Disabled, engine_settings};
use super::origins::Origins;
use super::stack::Stack;
use super::{Names, layer, loft, pins};
use crate::diagnostic::{Diagnostic, Result};

/// The newest `format` of scenes and presets that this version reads.
pub const FORMAT: u64 = 1;
/// What a preset and a spline have in common.
pub const STYLE_KEYS: [&str; 10] =
    ["preset", "mode", "priority", "clear", "zones", "channels", "lofts", "layers", "actors", "engine"];
pub const SPLINE_MODES: [(&str, SplineMode); 4] = [
    ("per_layer", SplineMode::PerLayer),
    ("line", SplineMode::Line),
    ("curve", SplineMode::Curve),
    ("spline_only", SplineMode::SplineOnly),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub mode: SplineMode,
    pub priority: i32,
    pub clearing: Clearing,
    pub lofts: Vec<Loft>,
    pub layers: Vec<Layer>,
    pub actors: Vec<ActorRow>,
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
}

impl Style {
    pub(crate) fn read<'a>(stack: Stack<'a>, disabled: Disabled, names: &mut dyn Names) -> Result<(Self, Origins<'a>)> {
        let (mut mode, mut priority, mut clearing) = Default::default();
        for table in stack.tables() {
            engine_settings(table)?;
            mode = table.member("mode").map_or(Ok(mode), |mode| mode.choice(&SPLINE_MODES))?;
            priority = table.member("priority").map_or(Ok(priority), Value::signed)?;
            table.member("clear").map_or(Ok(()), |clear| read_clearing(clear, &mut clearing))?;
        }
        let (zones, channels) = (stack.named_members("zones")?, stack.named_members("channels")?);
        let origins = Origins::new(stack, disabled, &zones, &channels)?;
        let mut lofts = read_each(&origins.lofts, |stack| loft::read(stack, names))?;
        let mut layers = read_each(&origins.layers, |stack| layer::layer(stack, names))?;
        let mut actors = read_each(&origins.actors, |stack| layer::actor_row(stack, names))?;
        settle_ids(lofts.iter_mut().map(|loft| &mut loft.id), &origins.lofts);
        settle_ids(layers.iter_mut().map(|layer| &mut layer.id), &origins.layers);
        settle_ids(actors.iter_mut().map(|row| &mut row.id), &origins.actors);
        let zones = read_each(&zones, |&(name, value)| pins::zone(name, value))?;
        let channels = read_each(&channels, |&(name, value)| pins::channel(name, value))?;
        Ok((Self { mode, priority, clearing, lofts, layers, actors, zones, channels }, origins))
    }

    /// Sets all but the mode and the priority, which are among a spline's own settings.
    pub fn give_to(&self, spline: &mut Spline) -> splinelay_core::Result<()> {
        spline.set_zones(self.zones.clone())?;
        spline.set_channels(self.channels.clone())?;
        spline.set_lofts(self.lofts.clone())?;
        spline.set_layers(self.layers.clone())?;
        spline.set_actor_rows(self.actors.clone())?;
        spline.set_clearing(self.clearing.clone())
    }

    pub fn check(&self) -> splinelay_core::Result<()> {
        self.give_to(&mut Spline::new(&World::default()))
    }
}

fn read_each<S, T>(sources: &[S], read: impl FnMut(&S) -> Result<T>) -> Result<Vec<T>> {
    sources.iter().map(read).collect()
}

/// An id that is not given follows the name, so that it outlives a change of order, or else the place in the list.
fn settle_ids<'a>(ids: impl Iterator<Item = &'a mut u64>, stacks: &[Stack]) {
    let ids: Vec<_> = ids.collect();
    let mut taken: BTreeSet<u64> = ids.iter().map(|id| **id).collect();
    for ((place, id), stack) in (1..).zip(ids).zip(stacks).filter(|((_, id), _)| **id == 0) {
        *id = stack.name().map(id_from_name).filter(|id| !taken.contains(id)).unwrap_or(place);
        while !taken.insert(*id) {
            *id += 1;
        }
    }
}

fn read_clearing(table: Value, clearing: &mut Clearing) -> Result<()> {
    if table.is_off() {
        *clearing = Clearing::default();
        return Ok(());
    }
    members!(table, |value| {
        "width" => clearing.width = value.length()?,
        "fuzz" => clearing.fuzz = value.length()?,
        "generated_width" => clearing.generated_width = value.length()?,
        "height" => clearing.height = value.length()?,
        "depth" => clearing.depth = value.length()?,
        "only" => clearing.zones.only = value.names()?,
        "except" => clearing.zones.except = value.names()?,
    });
    Ok(())
}

/// Comes before all else, since a newer file may have keys that this version would call misspelt.
pub fn check_format(root: Value) -> Result<()> {
    let Some(value) = root.member("format") else { return Ok(()) };
    match value.id() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(0) | Err(_) => Err(value.expected(&format!("the number {FORMAT}"))),
        Ok(newer) => Err(value.error(format!(
            "format {newer} is newer than this version of Splinelay, which reads format {FORMAT}; update Splinelay"
        ))),
    }
}

pub fn check_preset(root: Value) -> Result<()> {
    check_format(root)?;
    // What an interrupted save leaves must not pass for a style with nothing in it.
    if root.entries()?.next().is_none() {
        return Err(Diagnostic::new(
            &root.document.file.path,
            "is empty; expected [[lofts]], [[layers]] or [[actors]]",
        ));
    }
    let known = [&["format", "meshes", "materials"][..], &STYLE_KEYS].concat();
    root.entries()?.find(|(key, _)| !known.contains(key)).map_or(Ok(()), |(key, _)| Err(root.unknown_key(key, &known)))
}
