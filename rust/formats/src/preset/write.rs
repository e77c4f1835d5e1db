//! A preset as text. What has its default is left out.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use splinelay_core::settings::*;
use splinelay_core::{Error, Mesh, Result, id_from_name};

use super::extras::{Extras, MESH_KEYS, Owner, Sorted, UNITS_COMMENT};
use super::layer::{ALIGNS, COLLIDERS, COLLISIONS, FITS, MEASURES, MODES};
use super::loft::{NORMALS, RING_MODES, SEATS, SNAPS};
use super::pins::TURNS;
use super::placing::{CLEARERS, DRIVEN, PROBES, RESTARTS, TILTS};
use super::style::{FORMAT, SPLINE_MODES};
use super::values::name_in;
use super::variety::{FACINGS, PIECE_KEYS};
use super::{AXES, MeshSource, PIVOTS, Preset, Style};
use crate::toml_text::{Table, ToToml, Written, key, lines};

/// A table with each `key = field` of `$value` that differs from the default's, after those of `$table`.
macro_rules! differing {
    ($table:expr, $value:expr, $kind:ty; $($key:literal = $($field:ident).+ $(=> $convert:expr)?),+ $(,)?) => {{
        let (mut table, value, default): (Table, &$kind, $kind) = ($table, $value, Default::default());
        $(if value.$($field).+ != default.$($field).+ {
            let field = &value.$($field).+;
            $(let field = $convert(field);)?
            table.set($key, field);
        })+
        table
    }};
}

fn written(value: impl ToToml) -> Written {
    Written(value.to_toml())
}

fn table() -> Table {
    Table::default()
}

fn word<T: PartialEq + Copy>(choices: &'static [(&'static str, T)]) -> impl Fn(&T) -> &'static str {
    |&choice| name_in(choices, choice)
}

fn each<T, U: ToToml>(convert: impl Fn(&T) -> U) -> impl Fn(&Vec<T>) -> Written {
    move |items| {
        if let [only] = &items[..] { written(vec![convert(only)]) } else { written(lines(items.iter().map(&convert))) }
    }
}

/// TOML's whole numbers are signed, so the upper half goes in quotes.
fn long(number: &u64) -> Written {
    if i64::try_from(*number).is_ok() { written(number) } else { written(number.to_string()) }
}

fn interval(interval: &Interval) -> Vec<f64> {
    vec![interval.from, interval.to]
}

fn extent(extent: Extent) -> Written {
    match extent {
        Extent::Distance(distance) => written(distance),
        Extent::Percent(percent) => written(format!("{percent}%")),
    }
}

fn station(station: Station) -> Written {
    match station {
        Station::FromStart(along) => extent(along),
        Station::FromEnd(back) => written(table().with("end", back)),
        Station::Point { id, plus } => {
            written(table().with("point", long(&id)).with("plus", (plus != 0.0).then_some(plus)))
        }
        Station::Near(position) => written(table().with("near", position)),
    }
}

fn range(range: &Range) -> Table {
    let table = table().with("from", station(range.begin));
    match range.end {
        RangeEnd::Length(length) => table.with("length", extent(length)),
        RangeEnd::To(end) => table.with("to", station(end)),
    }
}

fn rotation(rotation: &Rotation) -> Table {
    differing!(table(), rotation, Rotation; "roll" = roll, "pitch" = pitch, "yaw" = yaw)
}

fn unless_empty(table: Table) -> Option<Table> {
    (table.len() > 0).then_some(table)
}

fn random(random: &Random) -> Table {
    let axes = |table: Table, intervals: [Interval; 3], neutral: Interval| {
        let drawn = ["x", "y", "z"].into_iter().zip(intervals).filter(|(_, own)| *own != neutral);
        unless_empty(drawn.fold(table, |table, (key, own)| table.with(key, interval(&own))))
    };
    let scale = differing!(table(), &random.scale, RandomScale;
        "uniform" = uniform => interval, "same_ends" = same_ends, "match_previous" = match_previous);
    let turn = differing!(table(), &random.rotation, RandomRotation;
        "roll" = roll => interval, "pitch" = pitch => interval, "yaw" = yaw => interval,
        "flip_x" = flip_x, "flip_y" = flip_y);
    table()
        .with("scale", axes(scale, random.scale.axes, Interval::ONE))
        .with("offset", axes(table(), random.offset, Interval::ZERO))
        .with("rotation", unless_empty(turn))
}

fn with_zones(table: Table, zones: &ZoneFilter) -> Table {
    differing!(table, zones, ZoneFilter; "only" = only, "except" = except)
}

fn with_sections(table: Table, sections: &Sections) -> Table {
    differing!(with_zones(table, &sections.zones), sections, Sections;
        "restart" = restart => word(&RESTARTS), "start_padding" = start_padding, "end_padding" = end_padding,
        "cleared_by" = cleared_by => word(&CLEARERS))
}

fn rays(rays: &Rays) -> Table {
    let names = |on: Surfaces| -> Vec<_> {
        let surfaces = [("terrain", on.terrain), ("props", on.props), ("layers", on.layers), ("splines", on.splines)];
        surfaces.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect()
    };
    let on = Some(names(rays.on)).filter(|on| *on != names(Surfaces::default()));
    differing!(table().with("on", on), rays, Rays; "mask" = on.mask, "above" = above, "below" = below)
}

fn ground(ground: &Option<Ground>) -> Option<Written> {
    let ground = ground.as_ref()?;
    let table = differing!(rays(&ground.rays), ground, Ground;
        "tilt" = tilt => word(&TILTS), "probe" = probe => word(&PROBES), "drape" = drape, "drape_step" = drape_step);
    Some(unless_empty(table).map_or(written(true), written))
}

fn loft_ground(ground: &LoftGround) -> Table {
    differing!(rays(&ground.rays), ground, LoftGround;
        "follow_hills" = follow_hills, "follow_hollows" = follow_hollows, "tolerance" = tolerance,
        "hill_tolerance" = hill_tolerance, "road" = road, "road_slope" = road_slope, "road_width" = road_width)
}

fn drive(drive: &Drive) -> Table {
    differing!(table().with("channel", &drive.channel), drive, Drive;
        "target" = target => word(&DRIVEN), "factor" = factor, "plus" = plus)
}

fn custom_value(value: &CustomValue) -> Written {
    match value {
        CustomValue::Constant(value) => written(value),
        CustomValue::Random(draw) => written(table().with("random", interval(draw))),
        CustomValue::Distance => written("distance"),
        CustomValue::Channel(name) => written(table().with("channel", name)),
    }
}

fn profile_point(point: &ProfilePoint) -> Written {
    let table = differing!(table().with("position", point.position), point, ProfilePoint;
        "smooth" = smooth, "v" = v, "group" = group, "edge_group" = edge_group, "drives" = drives => each(drive));
    if table.len() == 1 { written(point.position) } else { written(table) }
}

fn opacity(opacity: &Opacity) -> Table {
    differing!(table(), opacity, Opacity;
        "channel" = channel, "fade" = fade, "along" = along => interval, "across" = across => interval)
}

fn zone(zone: &Zone) -> Table {
    let rule = differing!(table(), &zone.rule.unwrap_or_default(), ZoneRule; "turn" = turn => word(&TURNS),
        "radius_below" = radius_below, "slope_above" = slope_above, "slope_below" = slope_below);
    differing!(rule, zone, Zone; "grow" = grow, "ranges" = ranges => each(range))
}

fn channel(channel: &Channel) -> Written {
    match channel.keys[..] {
        [] => Written("[]".to_owned()),
        [ChannelKey { at: Station::FromStart(Extent::Distance(0.0)), value }] => written(value),
        _ => each(|key: &ChannelKey| table().with("at", station(key.at)).with("value", key.value))(&channel.keys),
    }
}

/// The start of a layer, loft or row at `place` in its list. The id that a reader would give it is left out.
fn heading(name: &str, id: u64, place: usize) -> Table {
    let implied = if name.is_empty() { place as u64 + 1 } else { id_from_name(name) };
    table().with("name", (!name.is_empty()).then_some(name)).with("id", (id != 0 && id != implied).then(|| long(&id)))
}

struct Writer<'a> {
    meshes: HashMap<*const Mesh, &'a str>,
    materials: HashMap<Handle, &'a str>,
    classes: HashMap<Handle, &'a str>,
    extras: &'a Extras,
    /// The extras of the preset itself.
    own: Sorted,
    /// The list in which a name was not found.
    lacking: Cell<Option<&'static str>>,
}

impl<'a> Writer<'a> {
    fn found(&self, name: Option<&&'a str>, list: &'static str) -> &'a str {
        let name = name.copied().unwrap_or_default();
        if name.is_empty() {
            self.lacking.set(Some(list));
        }
        name
    }

    fn mesh(&self, mesh: &Option<Arc<Mesh>>) -> Option<&'a str> {
        mesh.as_ref().map(|mesh| self.found(self.meshes.get(&Arc::as_ptr(mesh)), "meshes"))
    }

    fn material(&self, handle: &Handle) -> &'a str {
        if *handle == 0 { "" } else { self.found(self.materials.get(handle), "materials") }
    }

    fn materials(&self, handles: &[Handle]) -> Vec<&'a str> {
        handles.iter().map(|handle| self.material(handle)).collect()
    }

    fn with_rules(&self, table: Table, by_range: &Vec<MaterialRange>, by_slot: &Vec<SlotMaterial>) -> Table {
        let material_range = |rule: &MaterialRange| {
            differing!(with_zones(self::table().with("materials", self.materials(&rule.materials)), &rule.zones),
                rule, MaterialRange; "ranges" = ranges => each(range), "every" = every)
        };
        let slot_material = |rule: &SlotMaterial| {
            let table = self::table().with("slot", &rule.slot).with("material", self.material(&rule.material));
            differing!(with_zones(table, &rule.zones), rule, SlotMaterial; "ranges" = ranges => each(range), "every" = every)
        };
        table
            .with("material_ranges", each(material_range)(by_range))
            .with("slot_materials", each(slot_material)(by_slot))
    }

    /// Without the settings that its role does not have.
    fn piece(&self, piece: &Piece) -> Table {
        let table = table().with("mesh", self.mesh(&piece.mesh));
        let table = match piece.role {
            Role::Ordinary => table.with("tag", piece.tag),
            Role::Filler => table.with("tag", piece.tag).with("filler", interval(&piece.stretch)),
            Role::First | Role::Last => differing!(table, piece, Piece; "takes_room" = takes_room),
            Role::Corner => {
                differing!(table, piece, Piece; "takes_room" = takes_room, "facing" = facing => word(&FACINGS))
            }
        };
        let table = differing!(table, piece, Piece;
            "weight" = weight, "length" = length, "offset" = offset, "rotation" = rotation => rotation, "scale" = scale);
        table.with("random", piece.random.as_ref().map(random))
    }

    fn layer(&self, layer: &Layer, place: usize) -> Table {
        let mut table = heading(&layer.name, layer.id, place).with("mesh", self.mesh(&layer.mesh));
        table = differing!(with_sections(table, &layer.sections), layer, Layer;
            "notes" = notes, "mode" = mode => word(&MODES), "fit" = fitting.fit => word(&FITS),
            "align" = fitting.align => word(&ALIGNS), "measure" = fitting.measure => word(&MEASURES),
            "length" = fitting.length, "step" = fitting.step, "step_jitter" = fitting.step_jitter, "spacing" = spacing,
            "offset" = offset, "rotation" = rotation => rotation, "scale" = scale, "vertical_align" = vertical_align,
            "use_point_scale" = use_point_scale, "use_point_roll" = use_point_roll, "twist" = twist,
            "tolerance" = tolerance, "drives" = drives => each(drive), "ground" = ground => ground,
            "custom_data" = custom_data => each(custom_value), "hidden" = hidden => each(range),
            "materials" = materials => (|handles| self.materials(handles)), "every" = every, "cell_size" = cell_size,
            "collision" = collision => word(&COLLISIONS), "collider" = collider => word(&COLLIDERS), "far" = far,
            "receive_decals" = receive_decals, "cast_shadows" = cast_shadows, "cull_distance" = cull_distance,
            "user_handle" = user_handle => long, "seed" = seed => long, "random" = random => random,
            "start_jitter" = fitting.start_jitter, "max_pieces" = max_pieces, "sequence" = sequence);
        if let Some(link) = &layer.link {
            table = differing!(table, link, Link;
                "between" = between, "socket" = socket, "sag" = sag, "sag_jitter" = sag_jitter);
        }
        for (key, role) in PIECE_KEYS {
            let is_listed = |piece: &&Piece| piece.role == role || (piece.role, role) == (Role::Filler, Role::Ordinary);
            table.set(key, lines(layer.pieces.iter().filter(is_listed).map(|piece| self.piece(piece))));
        }
        self.with_rules(table, &layer.material_ranges, &layer.slot_materials)
    }

    fn loft(&self, loft: &Loft, place: usize) -> Table {
        let material = |handle| self.material(handle);
        let group = |group: &ProfileGroup| {
            differing!(table(), group, ProfileGroup;
                "name" = name, "material" = material => (|handle| self.material(handle)), "seat" = seat => word(&SEATS))
        };
        let table = differing!(with_sections(heading(&loft.name, loft.id, place), &loft.sections), loft, Loft;
            "notes" = notes, "material" = material => material, "closed" = closed, "subdivisions" = subdivisions,
            "flip" = flip, "caps" = caps, "hidden" = hidden => each(range), "ring_mode" = rings.mode => word(&RING_MODES),
            "tolerance" = rings.tolerance, "ring_count" = rings.count, "max_angle" = rings.max_angle,
            "min_step" = rings.min_step, "max_step" = rings.max_step, "probe_step" = rings.probe_step,
            "offset" = offset, "scale" = scale, "roll" = roll, "use_point_scale" = use_point_scale,
            "use_point_roll" = use_point_roll, "vertical_align" = vertical_align, "drives" = drives => each(drive),
            "ground" = ground => loft_ground, "u_size" = mapping.u_size, "restart_u" = mapping.restart_u,
            "snap" = mapping.snap => word(&SNAPS), "snap_limit" = mapping.snap_limit, "v_scale" = mapping.v_scale,
            "v_offset" = mapping.v_offset, "swap_uv" = mapping.swap_uv, "opacity" = opacity => opacity,
            "normals" = normals => word(&NORMALS), "normal_direction" = normal_direction, "visible" = visible,
            "draw_order" = draw_order, "collision" = collision => word(&COLLISIONS),
            "collider" = collider => word(&COLLIDERS), "receive_decals" = receive_decals, "cast_shadows" = cast_shadows,
            "cull_distance" = cull_distance, "user_handle" = user_handle => long, "seed" = seed => long,
            "max_rings" = max_rings, "groups" = groups => each(group), "profile" = profile => each(profile_point));
        self.with_rules(table, &loft.material_ranges, &loft.slot_materials)
    }

    fn actor_row(&self, row: &ActorRow, place: usize) -> Table {
        differing!(with_sections(heading(&row.name, row.id, place), &row.sections), row, ActorRow;
            "notes" = notes, "class" = class => (|class| self.found(self.classes.get(class), "classes")), "step" = step,
            "step_jitter" = step_jitter, "offset" = offset, "rotation" = rotation => rotation, "scale" = scale,
            "scale_multiplier" = scale_multiplier, "vertical_align" = vertical_align, "twist" = twist,
            "hidden" = hidden => each(range), "drives" = drives => each(drive), "ground" = ground => ground,
            "start_jitter" = start_jitter, "seed" = seed => long, "max_pieces" = max_pieces)
    }

    /// Its tables, each under its heading.
    fn list<T>(
        &self,
        list: &str,
        items: &[T],
        owner: fn(usize) -> Owner,
        table: fn(&Self, &T, usize) -> Table,
    ) -> Result<Vec<String>> {
        let table_of = |(place, item)| {
            let table = table(self, item, place);
            let lacking =
                |names| Error::invalid(format!("{list}[{place}]"), format!("it uses one that `{names}` does not name"));
            self.lacking.take().map_or(Ok(table), |names| Err(lacking(names)))
        };
        let mut tables = items.iter().enumerate().map(table_of).collect::<Result<Vec<_>>>()?;

        // A copy of an item has a copy of its extras, but may not have its id.
        let mut ids: BTreeSet<String> = tables.iter().filter_map(|table| Some(table.get("id")?.0)).collect();
        for (place, table) in tables.iter_mut().enumerate() {
            for (key, value) in Sorted::of(self.extras, owner(place))?.members {
                if table.get(&key).is_none() && (key != "id" || ids.insert(value.0.clone())) {
                    table.set(&key, value);
                }
            }
        }

        let heading = format!("[[{list}]]");
        let mut texts: Vec<_> = tables.iter().map(|table| table.under(&heading)).collect();
        for ((_, place), table) in self.own.disabled.iter().filter(|((own, _), _)| own == list) {
            texts.insert(texts.len().min(*place), table.under(&heading));
        }
        Ok(texts)
    }

    /// The host's meshes with the keys that it does not know, and the file's that it does not list.
    fn mesh_tables<'s>(&'s self, sources: &BTreeMap<&'s str, &MeshSource>) -> BTreeMap<&'s str, Option<Written>> {
        let mut tables: BTreeMap<_, _> =
            self.own.meshes.iter().map(|(name, table)| (name.as_str(), Some(written(table)))).collect();
        for (&name, source) in sources {
            // A box that has become a file has its slots from that.
            let keys = MESH_KEYS.into_iter().filter(|&key| key != "slots" || source.file.is_empty());
            let carried = |key| self.own.meshes.get(name).and_then(|table| table.get(key));
            let table = keys.fold(mesh_source(source), |table, key| table.with(key, carried(key)));
            tables.insert(name, unless_empty(table).map(written));
        }
        tables
    }
}

fn mesh_source(source: &MeshSource) -> Table {
    differing!(table(), source, MeshSource; "file" = file, "node" = node, "box" = box_size, "scale" = scale,
        "forward" = forward => word(&AXES), "pivot" = pivot => word(&PIVOTS))
}

fn by_handle(names: &[(String, Handle)]) -> HashMap<Handle, &str> {
    names.iter().map(|(name, handle)| (*handle, name.as_str())).collect()
}

/// A table of named members under its heading, unless it has none.
fn named<'a>(heading: &str, members: impl Iterator<Item = (&'a str, impl ToToml)>) -> Option<String> {
    unless_empty(members.fold(table(), |table, (name, value)| table.with(&key(name), value)))
        .map(|all| all.under(heading))
}

pub fn preset(preset: &Preset, sources: &BTreeMap<&str, &MeshSource>) -> Result<String> {
    let style = &preset.style;
    let writer = Writer {
        meshes: preset.meshes.iter().map(|named| (Arc::as_ptr(&named.mesh), named.name.as_str())).collect(),
        materials: by_handle(&preset.materials),
        classes: by_handle(&preset.classes),
        extras: &preset.extras,
        own: Sorted::of(&preset.extras, Owner::Preset)?,
        lacking: Cell::default(),
    };
    let clearing = |clearing: &Clearing| {
        differing!(with_zones(table(), &clearing.zones), clearing, Clearing; "width" = width, "fuzz" = fuzz,
            "generated_width" = generated_width, "height" = height, "depth" = depth)
    };
    let head = differing!(table().with("format", FORMAT), style, Style;
        "mode" = mode => word(&SPLINE_MODES), "priority" = priority, "clear" = clearing => clearing);
    let head = writer.own.members.iter().fold(head, |head, (key, value)| head.with(key, value));
    let mut parts = vec![head.under(&format!("{}{UNITS_COMMENT}", writer.own.comment))];
    parts.extend(named("[meshes]", writer.mesh_tables(sources).into_iter()));
    parts.extend(named("[materials]", writer.own.materials.iter().map(|(name, look)| (name.as_str(), look))));
    parts.extend(named("[zones]", style.zones.iter().map(|own| (own.name.as_str(), zone(own)))));
    parts.extend(named("[channels]", style.channels.iter().map(|own| (own.name.as_str(), channel(own)))));
    parts.extend(writer.list("lofts", &style.lofts, Owner::Loft, Writer::loft)?);
    parts.extend(writer.list("layers", &style.layers, Owner::Layer, Writer::layer)?);
    parts.extend(writer.list("actors", &style.actors, Owner::ActorRow, Writer::actor_row)?);
    Ok(parts.join("\n"))
}
