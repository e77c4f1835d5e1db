//! `[[splines.lofts]]`: a profile, its groups, and how it is swept.

use glam::DVec2;
use splinelay_core::settings::{Loft, LoftGround, Normals, Opacity, ProfileGroup, ProfilePoint, RingMode, Seat, Snap};

use super::Names;
use super::document::{Value, members};
use super::extras::ITEM_KEYS;
use super::layer::{COLLIDERS, COLLISIONS, material_range, slot_material};
use super::placing::{RAY_KEYS, SECTION_KEYS, drive, read_rays, read_sections};
use super::stack::Stack;
use crate::diagnostic::Result;

pub const RING_MODES: [(&str, RingMode); 3] =
    [("tolerance", RingMode::Tolerance), ("count", RingMode::Count), ("angle", RingMode::Angle)];
pub const SNAPS: [(&str, Snap); 3] = [("seams", Snap::Seams), ("always", Snap::Always), ("never", Snap::Never)];
pub const NORMALS: [(&str, Normals); 3] =
    [("surface", Normals::Surface), ("fixed", Normals::Fixed), ("radial", Normals::Radial)];
pub const SEATS: [(&str, Seat); 6] = [
    ("spline", Seat::Spline),
    ("ground", Seat::Ground),
    ("first_ground", Seat::FirstGround),
    ("lowest_ground", Seat::LowestGround),
    ("highest_ground", Seat::HighestGround),
    ("lowest_point", Seat::LowestPoint),
];

pub fn read(stack: &Stack, names: &mut dyn Names) -> Result<Loft> {
    let mut loft = Loft::default();
    for table in stack.tables() {
        members!(table, besides SECTION_KEYS, besides ITEM_KEYS, |value| {
            "id" => loft.id = value.long_id()?,
            "name" => loft.name = value.text()?.to_owned(),
            "notes" => loft.notes = value.free_text()?.to_owned(),
            "material" => loft.material = names.material(value, &[])?,
            "profile" => loft.profile = value.list(profile_point)?,
            "closed" => loft.closed = value.boolean()?,
            "subdivisions" => loft.subdivisions = value.unless_off(Value::count)?,
            "groups" => loft.groups = value.list(|table| group(table, names))?,
            "flip" => loft.flip = value.boolean()?,
            "caps" => loft.caps = value.boolean()?,
            "hidden" => loft.hidden = value.list(Value::range)?,
            "ring_mode" => loft.rings.mode = value.choice(&RING_MODES)?,
            "tolerance" => loft.rings.tolerance = value.length()?,
            "ring_count" => loft.rings.count = value.count()?,
            "max_angle" => loft.rings.max_angle = value.number()?,
            "min_step" => loft.rings.min_step = value.length()?,
            "max_step" => loft.rings.max_step = value.unless_off(Value::length)?,
            "probe_step" => loft.rings.probe_step = value.length()?,
            "offset" => loft.offset = side_and_up(value)?,
            "scale" => loft.scale = value.one_or_two("a number or [side, up]", Value::number)?,
            "roll" => loft.roll = value.number()?,
            "use_point_scale" => loft.use_point_scale = value.boolean()?,
            "use_point_roll" => loft.use_point_roll = value.boolean()?,
            "vertical_align" => loft.vertical_align = value.boolean()?,
            "drives" => loft.drives = value.list(drive)?,
            "ground" => read_ground(value, &mut loft.ground)?,
            "u_size" => loft.mapping.u_size = value.length()?,
            "restart_u" => loft.mapping.restart_u = value.boolean()?,
            "snap" => loft.mapping.snap = value.choice(&SNAPS)?,
            "snap_limit" => loft.mapping.snap_limit = value.unless_off(Value::number)?,
            "v_scale" => loft.mapping.v_scale = value.number()?,
            "v_offset" => loft.mapping.v_offset = value.number()?,
            "swap_uv" => loft.mapping.swap_uv = value.boolean()?,
            "opacity" => read_opacity(value, &mut loft.opacity)?,
            "normals" => loft.normals = value.choice(&NORMALS)?,
            "normal_direction" => loft.normal_direction = value.direction()?,
            "material_ranges" => loft.material_ranges = value.list(|rule| material_range(rule, &[], names))?,
            "slot_materials" => loft.slot_materials = value.list(|rule| slot_material(rule, &[], names))?,
            "visible" => loft.visible = value.boolean()?,
            "draw_order" => loft.draw_order = value.signed()?,
            "collision" => loft.collision = value.choice(&COLLISIONS)?,
            "collider" => loft.collider = value.choice(&COLLIDERS)?,
            "receive_decals" => loft.receive_decals = value.boolean()?,
            "cast_shadows" => loft.cast_shadows = value.boolean()?,
            "cull_distance" => loft.cull_distance = value.unless_off(Value::length)?,
            "user_handle" => loft.user_handle = value.long_id()?,
            "seed" => loft.seed = value.long_id()?,
            "max_rings" => loft.max_rings = value.count()?,
        });
        read_sections(table, &mut loft.sections)?;
    }
    Ok(loft)
}

fn side_and_up(value: Value) -> Result<DVec2> {
    value.array("[side, up]", Value::length).map(DVec2::from)
}

fn profile_point(written: Value) -> Result<ProfilePoint> {
    let mut point = ProfilePoint::default();
    if !written.raw().is_table() {
        return Ok(ProfilePoint { position: side_and_up(written)?, ..point });
    }
    members!(written, |value| {
        "position" => point.position = side_and_up(value)?,
        "smooth" => point.smooth = value.boolean()?,
        "v" => point.v = Some(value.number()?),
        "group" => point.group = value.text()?.to_owned(),
        "edge_group" => point.edge_group = Some(value.text()?.to_owned()),
        "drives" => point.drives = value.list(drive)?,
    });
    written.member("position").map(|_| point).ok_or_else(|| written.error("expected `position = [side, up]`"))
}

fn group(table: Value, names: &mut dyn Names) -> Result<ProfileGroup> {
    let mut group = ProfileGroup::default();
    members!(table, |value| {
        "name" => group.name = value.text()?.to_owned(),
        "material" => group.material = names.material(value, &[])?,
        "seat" => group.seat = value.choice(&SEATS)?,
    });
    Ok(group)
}

fn read_ground(written: Value, ground: &mut LoftGround) -> Result<()> {
    if let Some(follows) = written.raw().as_bool() {
        (ground.follow_hills, ground.follow_hollows, ground.road) = (follows, follows, follows && ground.road);
        return Ok(());
    }
    members!(written, besides RAY_KEYS, |value| {
        "follow_hills" => ground.follow_hills = value.boolean()?,
        "follow_hollows" => ground.follow_hollows = value.boolean()?,
        "tolerance" => ground.tolerance = value.length()?,
        "hill_tolerance" => ground.hill_tolerance = value.unless_off(Value::length)?,
        "road" => ground.road = value.boolean()?,
        "road_slope" => ground.road_slope = value.number()?,
        "road_width" => ground.road_width = value.length()?,
    });
    read_rays(written, &mut ground.rays)
}

fn read_opacity(table: Value, opacity: &mut Opacity) -> Result<()> {
    if table.is_off() {
        *opacity = Opacity::default();
        return Ok(());
    }
    members!(table, |value| {
        "channel" => opacity.channel = value.text()?.to_owned(),
        "fade" => opacity.fade = value.length()?,
        "along" => opacity.along = value.interval(Value::number)?,
        "across" => opacity.across = value.interval(Value::number)?,
    });
    Ok(())
}
