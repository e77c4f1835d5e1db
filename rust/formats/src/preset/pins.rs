//! What pins things to places on a spline: zones, channels and overrides.

use std::collections::BTreeMap;

use splinelay_core::id_from_name;
use splinelay_core::settings::{ActorRow, Channel, ChannelKey, Extent, Layer, Override, Role, Station};
use splinelay_core::settings::{Turn, Zone, ZoneRule};

use super::Names;
use super::document::{Value, members};
use super::variety::meshes_of;
use crate::diagnostic::Result;

pub const TURNS: [(&str, Turn); 3] = [("left", Turn::Left), ("right", Turn::Right), ("either", Turn::Either)];
pub const ROLES: [(&str, Role); 5] = [
    ("ordinary", Role::Ordinary),
    ("first", Role::First),
    ("last", Role::Last),
    ("corner", Role::Corner),
    ("filler", Role::Filler),
];

pub fn zone(name: &str, written: Value) -> Result<Zone> {
    let mut zone = Zone { name: name.to_owned(), ..Zone::default() };
    if written.raw().is_array() {
        zone.ranges = written.list(Value::range)?;
        return Ok(zone);
    }
    if !written.raw().is_table() || ["from", "begin"].iter().any(|key| written.member(key).is_some()) {
        return Err(written.expected("a list of ranges in [ ], or a rule such as { radius_below = \"150m\" }"));
    }
    fn rule(zone: &mut Zone) -> &mut ZoneRule {
        zone.rule.get_or_insert_default()
    }
    members!(written, |value| {
        "ranges" => zone.ranges = value.list(Value::range)?,
        "turn" => rule(&mut zone).turn = value.choice(&TURNS)?,
        "radius_below" => rule(&mut zone).radius_below = Some(value.length()?),
        "slope_above" => rule(&mut zone).slope_above = Some(value.number()?),
        "slope_below" => rule(&mut zone).slope_below = Some(value.number()?),
        "grow" => zone.grow = value.length()?,
    });
    Ok(zone)
}

pub fn channel(name: &str, written: Value) -> Result<Channel> {
    let keys = if written.raw().is_array() {
        written.list(channel_key)?
    } else {
        let value = written.length().map_err(|_| written.expected("a number, or a list of { at = …, value = … }"))?;
        vec![ChannelKey { at: Station::FromStart(Extent::Distance(0.0)), value }]
    };
    Ok(Channel { name: name.to_owned(), keys })
}

fn channel_key(table: Value) -> Result<ChannelKey> {
    let (mut at, mut number) = (None, None);
    members!(table, |value| {
        "at" => at = Some(value.station()?),
        "value" => number = Some(value.length()?),
    });
    let (at, value) = at.zip(number).ok_or_else(|| table.error("expected both `at` and `value`"))?;
    Ok(ChannelKey { at, value })
}

/// What an override may name.
pub struct Targets<'a> {
    layers: &'a [Layer],
    rows: &'a [ActorRow],
    /// By whether it is a row, and its name.
    places: BTreeMap<(bool, &'a str), usize>,
}

impl<'a> Targets<'a> {
    pub fn new(layers: &'a [Layer], rows: &'a [ActorRow]) -> Self {
        let of_layers = layers.iter().enumerate().map(|(place, layer)| ((false, layer.name.as_str()), place));
        let of_rows = rows.iter().enumerate().map(|(place, row)| ((true, row.name.as_str()), place));
        Self { layers, rows, places: of_layers.chain(of_rows).rev().collect() }
    }

    /// The id that a name or a place means, and its layer. One that is gone gets an id too, for the core to report.
    fn find(&self, is_row: bool, written: Value) -> Result<(u64, Option<&'a Layer>)> {
        let (place, orphan) = match written.raw().as_str() {
            Some(name) => (self.places.get(&(is_row, name)).copied(), id_from_name(name)),
            None => {
                let place = written.count().map_err(|_| written.expected("a name, or a place in the list from 0"))?;
                (Some(place as usize), u64::MAX)
            }
        };
        let layer = place.and_then(|place| self.layers.get(place)).filter(|_| !is_row);
        let row = place.and_then(|place| self.rows.get(place)).filter(|_| is_row);
        Ok((layer.map(|layer| layer.id).or(row.map(|row| row.id)).unwrap_or(orphan), layer))
    }
}

pub fn piece_override(table: Value, targets: &Targets, names: &mut dyn Names) -> Result<Override> {
    let mut change = Override::default();
    members!(table, besides ["layer", "row", "materials"], |value| {
        "section" => change.key.section = value.long_id()?,
        "role" => change.key.role = value.choice(&ROLES)?,
        "ordinal" => change.key.ordinal = value.count()?,
        "hidden" => change.hidden = value.boolean()?,
        "mesh" => change.mesh = names.mesh(value)?,
        "offset" => change.offset = value.lengths()?,
        "rotation" => change.rotation = value.rotation()?,
        "scale" => change.scale = value.scale()?,
    });
    table.at_most_one_of("layer", "row")?;
    let target = table.member("layer").or(table.member("row"));
    let target = target.ok_or_else(|| table.error("expected the `layer` or the `row` that has the piece"))?;
    change.key.is_actor = table.member("row").is_some();
    let (id, layer) = targets.find(change.key.is_actor, target)?;
    change.key.layer = id;
    if let Some(materials) = table.member("materials") {
        let meshes: Vec<_> = change.mesh.iter().chain(layer.into_iter().flat_map(meshes_of)).cloned().collect();
        change.materials = materials.list(|name| names.material(name, &meshes))?;
    }
    Ok(change)
}
