//! Layers and actor rows.

use std::sync::Arc;

use splinelay_core::Mesh;
use splinelay_core::settings::{ActorRow, Align, Collider, Collision, Fit, Layer, LayerMode, Link, MaterialRange};
use splinelay_core::settings::{Measure, SlotMaterial};

use super::Names;
use super::document::{Value, members};
use super::extras::ITEM_KEYS;
use super::placing::{SECTION_KEYS, drive, read_ground, read_sections};
use super::stack::Stack;
use super::variety::{custom_value, meshes_of, piece, read_random, written_pieces};
use crate::diagnostic::Result;

pub const MODES: [(&str, LayerMode); 2] = [("curve", LayerMode::Curve), ("line", LayerMode::Line)];
pub const FITS: [(&str, Fit); 5] =
    [("clamp", Fit::Clamp), ("stretch", Fit::Stretch), ("drop", Fit::Drop), ("cut", Fit::Cut), ("chord", Fit::Chord)];
pub const ALIGNS: [(&str, Align); 3] = [("start", Align::Start), ("center", Align::Center), ("end", Align::End)];
pub const MEASURES: [(&str, Measure); 2] = [("path", Measure::Path), ("offset", Measure::Offset)];
pub const COLLISIONS: [(&str, Collision); 4] = [
    ("none", Collision::None),
    ("query_only", Collision::QueryOnly),
    ("physics_only", Collision::PhysicsOnly),
    ("query_and_physics", Collision::QueryAndPhysics),
];
pub const COLLIDERS: [(&str, Collider); 3] =
    [("hulls", Collider::Hulls), ("box", Collider::Box), ("triangles", Collider::Triangles)];
/// Only the last table that gives one of these is read, since a mesh that is replaced need not exist.
pub const MESH_KEYS: [&str; 5] = ["mesh", "pieces", "first", "last", "corner"];

pub fn layer(stack: &Stack, names: &mut dyn Names) -> Result<Layer> {
    let mesh = stack.member("mesh").map_or(Ok(None), |name| names.mesh(name))?;
    let pieces = written_pieces(stack).into_iter().map(|(role, written)| piece(role, written, names));
    let mut layer = Layer { mesh, pieces: pieces.collect::<Result<_>>()?, ..Layer::default() };
    // They say what material names mean.
    let meshes: Vec<_> = meshes_of(&layer).cloned().collect();
    let mut link = Link::default();
    for table in stack.tables() {
        members!(table, besides SECTION_KEYS, besides MESH_KEYS, besides ITEM_KEYS, |value| {
            "id" => layer.id = value.long_id()?,
            "name" => layer.name = value.text()?.to_owned(),
            "notes" => layer.notes = value.free_text()?.to_owned(),
            "mode" => layer.mode = value.choice(&MODES)?,
            "sequence" => layer.sequence = value.text()?.to_owned(),
            "fit" => layer.fitting.fit = value.choice(&FITS)?,
            "align" => layer.fitting.align = value.choice(&ALIGNS)?,
            "measure" => layer.fitting.measure = value.choice(&MEASURES)?,
            "length" => layer.fitting.length = value.unless_off(Value::length)?,
            "step" => layer.fitting.step = value.unless_off(Value::length)?,
            "step_jitter" => layer.fitting.step_jitter = value.length()?,
            "start_jitter" => layer.fitting.start_jitter = value.length()?,
            "between" => link.between = if value.is_off() { "" } else { value.text()? }.to_owned(),
            "socket" => link.socket = value.lengths()?,
            "sag" => link.sag = value.length()?,
            "sag_jitter" => link.sag_jitter = value.length()?,
            "spacing" => layer.spacing = value.length()?,
            "offset" => layer.offset = value.lengths()?,
            "rotation" => value.read_rotation(&mut layer.rotation)?,
            "scale" => layer.scale = value.scale()?,
            "use_point_scale" => layer.use_point_scale = value.boolean()?,
            "use_point_roll" => layer.use_point_roll = value.boolean()?,
            "drives" => layer.drives = value.list(drive)?,
            "ground" => read_ground(value, &mut layer.ground)?,
            "custom_data" => layer.custom_data = value.list(custom_value)?,
            "vertical_align" => layer.vertical_align = value.boolean()?,
            "twist" => layer.twist = value.number()?,
            "tolerance" => layer.tolerance = value.length()?,
            "hidden" => layer.hidden = value.list(Value::range)?,
            "materials" => layer.materials = value.list(|name| names.material(name, &meshes))?,
            "every" => layer.every = value.count()?,
            "material_ranges" => layer.material_ranges = value.list(|rule| material_range(rule, &meshes, names))?,
            "slot_materials" => layer.slot_materials = value.list(|rule| slot_material(rule, &meshes, names))?,
            "cell_size" => layer.cell_size = value.unless_off(Value::length)?,
            "collision" => layer.collision = value.choice(&COLLISIONS)?,
            "collider" => layer.collider = value.choice(&COLLIDERS)?,
            "far" => layer.far = value.boolean()?,
            "receive_decals" => layer.receive_decals = value.boolean()?,
            "cast_shadows" => layer.cast_shadows = value.boolean()?,
            "cull_distance" => layer.cull_distance = value.unless_off(Value::length)?,
            "user_handle" => layer.user_handle = value.long_id()?,
            "seed" => layer.seed = value.long_id()?,
            "random" => read_random(value, &mut layer.random)?,
            "max_pieces" => layer.max_pieces = value.count()?,
        });
        read_sections(table, &mut layer.sections)?;
    }
    let of_a_link = ["socket", "sag", "sag_jitter"].into_iter().find_map(|key| stack.member(key));
    if let Some(value) = of_a_link.filter(|_| stack.member("between").is_none()) {
        return Err(value.error("is for links; name an earlier layer in `between`"));
    }
    Ok(Layer { link: Some(link).filter(|link| !link.between.is_empty()), ..layer })
}

pub fn actor_row(stack: &Stack, names: &mut dyn Names) -> Result<ActorRow> {
    let mut row = ActorRow::default();
    for table in stack.tables() {
        members!(table, besides SECTION_KEYS, besides ITEM_KEYS, |value| {
            "class" => row.class = names.class(value)?,
            "id" => row.id = value.long_id()?,
            "name" => row.name = value.text()?.to_owned(),
            "notes" => row.notes = value.free_text()?.to_owned(),
            "step" => row.step = value.length()?,
            "step_jitter" => row.step_jitter = value.length()?,
            "start_jitter" => row.start_jitter = value.length()?,
            "offset" => row.offset = value.lengths()?,
            "rotation" => value.read_rotation(&mut row.rotation)?,
            "scale" => row.scale = value.scale()?,
            "scale_multiplier" => row.scale_multiplier = value.number()?,
            "vertical_align" => row.vertical_align = value.boolean()?,
            "twist" => row.twist = value.number()?,
            "hidden" => row.hidden = value.list(Value::range)?,
            "drives" => row.drives = value.list(drive)?,
            "ground" => read_ground(value, &mut row.ground)?,
            "seed" => row.seed = value.long_id()?,
            "max_pieces" => row.max_pieces = value.count()?,
        });
        read_sections(table, &mut row.sections)?;
    }
    Ok(row)
}

pub fn material_range(table: Value, meshes: &[Arc<Mesh>], names: &mut dyn Names) -> Result<MaterialRange> {
    let mut rule = MaterialRange::default();
    members!(table, |value| {
        "materials" => rule.materials = value.list(|name| names.material(name, meshes))?,
        "ranges" => rule.ranges = value.list(Value::range)?,
        "only" => rule.zones.only = value.names()?,
        "except" => rule.zones.except = value.names()?,
        "every" => rule.every = value.count()?,
    });
    Ok(rule)
}

pub fn slot_material(table: Value, meshes: &[Arc<Mesh>], names: &mut dyn Names) -> Result<SlotMaterial> {
    let mut rule = SlotMaterial::default();
    members!(table, |value| {
        "slot" => rule.slot = value.text()?.to_owned(),
        "material" => rule.material = names.material(value, meshes)?,
        "ranges" => rule.ranges = value.list(Value::range)?,
        "only" => rule.zones.only = value.names()?,
        "except" => rule.zones.except = value.names()?,
        "every" => rule.every = value.count()?,
    });
    Ok(rule)
}
