//! Layers and actor rows: all that a preset holds.

use splinelay_core::Mesh;
use splinelay_core::settings::{
    ActorRow, Collision, Layer, LayerMode, MaterialRange, Random, RandomRotation, RandomScale, Restart, SlotMaterial,
};

use super::assets::AssetReader;
use super::document::{Value, members};
use crate::diagnostic::Result;

const MODES: [(&str, LayerMode); 2] = [("curve", LayerMode::Curve), ("line", LayerMode::Line)];
const RESTARTS: [(&str, Restart); 3] =
    [("never", Restart::Never), ("corner", Restart::Corner), ("point", Restart::Point)];
pub const COLLISIONS: [(&str, Collision); 4] = [
    ("none", Collision::None),
    ("query_only", Collision::QueryOnly),
    ("physics_only", Collision::PhysicsOnly),
    ("query_and_physics", Collision::QueryAndPhysics),
];

/// Sets what `table` gives. The layer already has its mesh, which says what material names mean.
pub fn read_layer(table: Value, layer: &mut Layer, assets: &mut AssetReader) -> Result<()> {
    let mesh = layer.mesh.clone();
    let mesh = mesh.as_deref();
    members!(table, |value| {
        "mesh" => {},
        "id" => layer.id = value.id()?,
        "name" => layer.name = value.text()?.to_owned(),
        "notes" => layer.notes = value.free_text()?.to_owned(),
        "mode" => layer.mode = value.choice(&MODES)?,
        "restart" => layer.sections.restart = value.choice(&RESTARTS)?,
        "start_padding" => layer.sections.start_padding = value.length()?,
        "end_padding" => layer.sections.end_padding = value.length()?,
        "spacing" => layer.spacing = value.length()?,
        "offset" => layer.offset = value.lengths()?,
        "rotation" => layer.rotation = value.rotation()?,
        "scale" => layer.scale = value.scale()?,
        "vertical_align" => layer.vertical_align = value.boolean()?,
        "twist" => layer.twist = value.number()?,
        "tolerance" => layer.tolerance = value.length()?,
        "hidden" => layer.hidden = value.list(Value::range)?,
        "materials" => layer.materials = value.list(|name| assets.material(name, mesh))?,
        "every" => layer.every = value.count()?,
        "material_ranges" => layer.material_ranges = value.list(|rule| material_range(rule, mesh, assets))?,
        "slot_materials" => layer.slot_materials = value.list(|rule| slot_material(rule, mesh, assets))?,
        "cell_size" => layer.cell_size = Some(value.length()?),
        "collision" => layer.collision = value.choice(&COLLISIONS)?,
        "receive_decals" => layer.receive_decals = value.boolean()?,
        "cast_shadows" => layer.cast_shadows = value.boolean()?,
        "cull_distance" => layer.cull_distance = Some(value.length()?),
        "user_handle" => layer.user_handle = value.id()?,
        "seed" => layer.seed = value.id()?,
        "random" => layer.random = random(value)?,
        "max_pieces" => layer.max_pieces = value.count()?,
    });
    Ok(())
}

pub fn read_actor_row(table: Value, row: &mut ActorRow, assets: &mut AssetReader) -> Result<()> {
    members!(table, |value| {
        "class" => row.class = assets.class(value.text()?),
        "id" => row.id = value.id()?,
        "name" => row.name = value.text()?.to_owned(),
        "notes" => row.notes = value.free_text()?.to_owned(),
        "step" => row.step = value.length()?,
        "restart" => row.sections.restart = value.choice(&RESTARTS)?,
        "start_padding" => row.sections.start_padding = value.length()?,
        "end_padding" => row.sections.end_padding = value.length()?,
        "offset" => row.offset = value.lengths()?,
        "rotation" => row.rotation = value.rotation()?,
        "scale" => row.scale = value.scale()?,
        "scale_multiplier" => row.scale_multiplier = value.number()?,
        "vertical_align" => row.vertical_align = value.boolean()?,
        "twist" => row.twist = value.number()?,
        "hidden" => row.hidden = value.list(Value::range)?,
        "max_pieces" => row.max_pieces = value.count()?,
    });
    Ok(())
}

fn material_range(table: Value, mesh: Option<&Mesh>, assets: &mut AssetReader) -> Result<MaterialRange> {
    let mut rule = MaterialRange::default();
    members!(table, |value| {
        "materials" => rule.materials = value.list(|name| assets.material(name, mesh))?,
        "ranges" => rule.ranges = value.list(Value::range)?,
        "every" => rule.every = value.count()?,
    });
    Ok(rule)
}

fn slot_material(table: Value, mesh: Option<&Mesh>, assets: &mut AssetReader) -> Result<SlotMaterial> {
    let mut rule = SlotMaterial::default();
    members!(table, |value| {
        "slot" => rule.slot = value.text()?.to_owned(),
        "material" => rule.material = assets.material(value, mesh)?,
        "ranges" => rule.ranges = value.list(Value::range)?,
        "every" => rule.every = value.count()?,
    });
    Ok(rule)
}

fn random(table: Value) -> Result<Random> {
    let mut random = Random::default();
    members!(table, |group| {
        "scale" => random.scale = random_scale(group)?,
        "offset" => members!(group, |value| {
            "x" => random.offset[0] = value.interval(Value::length)?,
            "y" => random.offset[1] = value.interval(Value::length)?,
            "z" => random.offset[2] = value.interval(Value::length)?,
        }),
        "rotation" => random.rotation = random_rotation(group)?,
    });
    Ok(random)
}

fn random_scale(table: Value) -> Result<RandomScale> {
    let mut scale = RandomScale::default();
    members!(table, |value| {
        "uniform" => scale.uniform = value.interval(Value::number)?,
        "x" => scale.axes[0] = value.interval(Value::number)?,
        "y" => scale.axes[1] = value.interval(Value::number)?,
        "z" => scale.axes[2] = value.interval(Value::number)?,
        "same_ends" => scale.same_ends = value.boolean()?,
        "match_previous" => scale.match_previous = value.boolean()?,
    });
    Ok(scale)
}

fn random_rotation(table: Value) -> Result<RandomRotation> {
    let mut rotation = RandomRotation::default();
    members!(table, |value| {
        "roll" => rotation.roll = value.interval(Value::number)?,
        "pitch" => rotation.pitch = value.interval(Value::number)?,
        "yaw" => rotation.yaw = value.interval(Value::number)?,
        "flip_x" => rotation.flip_x = value.boolean()?,
        "flip_y" => rotation.flip_y = value.boolean()?,
    });
    Ok(rotation)
}
