//! What makes a layer's pieces differ: several meshes, randomness and custom data.

use std::sync::Arc;

use splinelay_core::Mesh;
use splinelay_core::settings::{CustomValue, Facing, Layer, Piece, Random, RandomRotation, RandomScale, Role};

use super::Names;
use super::document::{Value, members};
use super::stack::Stack;
use crate::diagnostic::Result;

pub const PIECE_KEYS: [(&str, Role); 4] =
    [("pieces", Role::Ordinary), ("first", Role::First), ("last", Role::Last), ("corner", Role::Corner)];
pub const FACINGS: [(&str, Facing); 3] =
    [("bisect", Facing::Bisect), ("arriving", Facing::Arriving), ("leaving", Facing::Leaving)];

/// A layer's own mesh, and then its pieces'.
pub fn meshes_of(layer: &Layer) -> impl Iterator<Item = &Arc<Mesh>> {
    layer.mesh.iter().chain(layer.pieces.iter().filter_map(|piece| piece.mesh.as_ref()))
}

/// In the order of the layer's `pieces`.
pub fn written_pieces<'a>(layer: &Stack<'a>) -> Vec<(Role, Value<'a>)> {
    let of_role = |(key, role)| {
        let written = layer.member(key).filter(|value| !value.is_off());
        written.into_iter().flat_map(Value::one_or_many).map(move |piece| (role, piece))
    };
    PIECE_KEYS.into_iter().flat_map(of_role).collect()
}

pub fn piece(role: Role, written: Value, names: &mut dyn Names) -> Result<Piece> {
    let mut piece = Piece { role, ..Piece::default() };
    if written.raw().is_str() {
        return Ok(Piece { mesh: names.mesh(written)?, ..piece });
    }
    if !written.raw().is_table() {
        return Err(written.expected("a mesh's name, or a table such as { mesh = \"post\" }"));
    }
    members!(written, |value| {
        "mesh" => piece.mesh = names.mesh(value)?,
        "tag" => piece.tag = Some(tag(value)?),
        "weight" => piece.weight = value.number()?,
        "length" => piece.length = Some(value.length()?),
        "filler" => (piece.role, piece.stretch) = (Role::Filler, value.interval(Value::number)?),
        "takes_room" => piece.takes_room = value.boolean()?,
        "facing" => piece.facing = value.choice(&FACINGS)?,
        "offset" => piece.offset = value.lengths()?,
        "rotation" => piece.rotation = value.rotation()?,
        "scale" => piece.scale = value.scale()?,
        "random" => read_random(value, piece.random.get_or_insert_default())?,
    });
    let only_for = [
        ("tag", role == Role::Ordinary, "`pieces`"),
        ("filler", role == Role::Ordinary, "`pieces`"),
        ("takes_room", role != Role::Ordinary, "`first`, `last` and `corner`"),
        ("facing", role == Role::Corner, "`corner`"),
    ];
    for (key, _, owners) in only_for.into_iter().filter(|(_, applies, _)| !applies) {
        written.member(key).map_or(Ok(()), |value| Err(value.error(format!("is only for {owners}"))))?;
    }
    Ok(piece)
}

fn tag(value: Value) -> Result<char> {
    value.text()?.parse().map_err(|_| value.expected("one character"))
}

pub fn custom_value(written: Value) -> Result<CustomValue> {
    const FORMS: &str = "a number, \"distance\", { random = [from, to] } or { channel = \"name\" }";
    if written.raw().as_str() == Some("distance") {
        return Ok(CustomValue::Distance);
    }
    if !written.raw().is_table() {
        return written.length().map(CustomValue::Constant).map_err(|_| written.expected(FORMS));
    }
    let mut custom = None;
    members!(written, |value| {
        "random" => custom = Some(CustomValue::Random(value.interval(Value::length)?)),
        "channel" => custom = Some(CustomValue::Channel(value.text()?.to_owned())),
    });
    written.at_most_one_of("random", "channel")?;
    custom.ok_or_else(|| written.expected(FORMS))
}

pub fn read_random(table: Value, random: &mut Random) -> Result<()> {
    if table.is_off() {
        *random = Random::default();
        return Ok(());
    }
    members!(table, |group| {
        "scale" => read_random_scale(group, &mut random.scale)?,
        "offset" => members!(group, |value| {
            "x" => random.offset[0] = value.interval(Value::length)?,
            "y" => random.offset[1] = value.interval(Value::length)?,
            "z" => random.offset[2] = value.interval(Value::length)?,
        }),
        "rotation" => read_random_rotation(group, &mut random.rotation)?,
    });
    Ok(())
}

fn read_random_scale(table: Value, scale: &mut RandomScale) -> Result<()> {
    members!(table, |value| {
        "uniform" => scale.uniform = value.interval(Value::number)?,
        "x" => scale.axes[0] = value.interval(Value::number)?,
        "y" => scale.axes[1] = value.interval(Value::number)?,
        "z" => scale.axes[2] = value.interval(Value::number)?,
        "same_ends" => scale.same_ends = value.boolean()?,
        "match_previous" => scale.match_previous = value.boolean()?,
    });
    Ok(())
}

fn read_random_rotation(table: Value, rotation: &mut RandomRotation) -> Result<()> {
    members!(table, |value| {
        "roll" => rotation.roll = value.interval(Value::number)?,
        "pitch" => rotation.pitch = value.interval(Value::number)?,
        "yaw" => rotation.yaw = value.interval(Value::number)?,
        "flip_x" => rotation.flip_x = value.boolean()?,
        "flip_y" => rotation.flip_y = value.boolean()?,
    });
    Ok(())
}
