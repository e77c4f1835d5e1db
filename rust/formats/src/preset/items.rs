//! What the generated keys leave to be read by hand: a layer's meshes, links, and what an override names.

use std::collections::BTreeMap;
use std::sync::Arc;

use splinelay_core::settings::{Choice, Fill, Layer, Override, Piece, PieceList, Role};
use splinelay_core::{Mesh, id_from_name};

use super::document::Value;
use super::keys::{Form, Keys, Reader, WrittenKeys};
use super::stack::Stack;
use super::write::Writer;
use super::{Names, Style};
use crate::diagnostic::Result;
use crate::toml_text::{Table, Written, lines, long, written};

/// Only the last table that gives one of these is read, since a mesh that is replaced need not exist.
pub const MESH_KEYS: [&str; 5] = ["mesh", "pieces", "first", "last", "corner"];
/// A file has these four lists where the core has one.
pub const PIECE_KEYS: [(&str, Role); 4] =
    [("pieces", Role::Ordinary), ("first", Role::First), ("last", Role::Last), ("corner", Role::Corner)];

/// Reads the stack's tables on top of `item` and of each other.
pub fn stacked<T: Keys>(item: T, stack: &Stack, reader: &mut Reader) -> Result<T> {
    stack.tables().try_fold(item, |item, table| item.with_table(table, reader))
}

/// Reads the `mesh` and the pieces of a layer or a fill.
fn meshes(stack: &Stack, reader: &mut Reader) -> Result<(Option<Arc<Mesh>>, Vec<Piece>)> {
    let mesh = stack.member("mesh").map_or(Ok(None), |name| reader.mesh(name))?;
    let pieces = written_pieces(stack).into_iter().map(|(role, written)| piece(role, written, reader));
    Ok((mesh, pieces.collect::<Result<_>>()?))
}

pub fn fill(stack: &Stack, names: &mut dyn Names) -> Result<Fill> {
    let reader = &mut Reader::new(names);
    let (mesh, pieces) = meshes(stack, reader)?;
    let fill = Fill { mesh, pieces, ..Fill::default() };
    reader.meshes = fill.meshes().cloned().collect();
    stacked(fill, stack, reader)
}

pub fn layer(stack: &Stack, names: &mut dyn Names) -> Result<Layer> {
    let reader = &mut Reader::new(names);
    let (mesh, pieces) = meshes(stack, reader)?;
    let layer = Layer { mesh, pieces, ..Layer::default() };
    reader.meshes = layer.meshes().cloned().collect();
    let layer = stacked(layer, stack, reader)?;

    let of_a_link = ["socket", "sag", "sag_jitter"].into_iter().find_map(|key| stack.member(key));
    if let Some(value) = of_a_link.filter(|_| stack.member("between").is_none()) {
        return Err(value.error("is for links; name an earlier layer in `between`"));
    }
    Ok(Layer { link: layer.link.filter(|link| !link.between.is_empty()), ..layer })
}

/// Gives the pieces in the order of the layer's `pieces`.
pub fn written_pieces<'a>(layer: &Stack<'a>) -> Vec<(Role, Value<'a>)> {
    let of_role = |(key, role)| {
        let written = layer.member(key).filter(|value| !value.is_off());
        written.into_iter().flat_map(Value::one_or_many).map(move |piece| (role, piece))
    };
    PIECE_KEYS.into_iter().flat_map(of_role).collect()
}

/// Gives each key that a piece of this role may not have, with the lists whose pieces may.
pub fn keys_not_for(role: Role) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_in_row = matches!(role, Role::Ordinary | Role::Filler);
    let keys = [
        ("tag", is_in_row, "`pieces`"),
        ("filler", role == Role::Filler, "`pieces`"),
        ("takes_room", !is_in_row, "`first`, `last` and `corner`"),
        ("facing", role == Role::Corner, "`corner`"),
    ];
    keys.into_iter().filter(|(_, applies, _)| !applies).map(|(key, _, owners)| (key, owners))
}

fn piece(role: Role, written: Value, reader: &mut Reader) -> Result<Piece> {
    let role = if role == Role::Ordinary && written.member("filler").is_some() { Role::Filler } else { role };
    let piece = Piece { role, ..Piece::read_new(written, reader)? };
    match keys_not_for(role).find_map(|(key, owners)| Some((written.member(key)?, owners))) {
        Some((value, owners)) => Err(value.error(format!("is only for {owners}"))),
        None => Ok(piece),
    }
}

pub fn write_pieces(pieces: &[Piece], table: &mut Table, writer: &Writer) {
    for (key, role) in PIECE_KEYS {
        let is_listed = |piece: &&Piece| piece.role == role || (piece.role, role) == (Role::Filler, Role::Ordinary);
        table.set(key, lines(pieces.iter().filter(is_listed).map(|piece| piece.write(writer))));
    }
}

/// These are the keys by which an override names an item, in the order of [`PieceList`].
const TARGET_KEYS: [(&str, PieceList); 3] =
    [("layer", PieceList::Layers), ("row", PieceList::ActorRows), ("fill", PieceList::Fills)];

/// What an override may name.
pub struct Targets<'a> {
    style: &'a Style,
    places: BTreeMap<(PieceList, &'a str), usize>,
    /// This has each item's place and name, by its id.
    by_id: BTreeMap<(PieceList, u64), (usize, &'a str)>,
}

impl<'a> Targets<'a> {
    pub fn new(style: &'a Style) -> Self {
        let layers = style.layers.iter().map(|it| (PieceList::Layers, it.id, it.name.as_str())).enumerate();
        let rows = style.actors.iter().map(|it| (PieceList::ActorRows, it.id, it.name.as_str())).enumerate();
        let fills = style.fills.iter().map(|it| (PieceList::Fills, it.id, it.name.as_str())).enumerate();
        let items = layers.chain(rows).chain(fills).rev();
        // An id of zero takes the item's place, counted from 1.
        let id_at = |place: usize, id| if id == 0 { place as u64 + 1 } else { id };
        Self {
            style,
            places: items.clone().map(|(place, (list, _, name))| ((list, name), place)).collect(),
            by_id: items.map(|(place, (list, id, name))| ((list, id_at(place, id)), (place, name))).collect(),
        }
    }

    /// Gives the name or the place by which a file means the item with this id. One that is gone is named by the id.
    /// `whole` also has the items that are turned off, which keep their names for when they are turned on again.
    fn write(&self, list: PieceList, id: u64, whole: &Self) -> Written {
        match self.by_id.get(&(list, id)) {
            Some(&(place, name)) if !name.is_empty() && self.places[&(list, name)] == place => written(name),
            Some(&(place, _)) => written(place as u64),
            None => match whole.by_id.get(&(list, id)) {
                Some(&(_, name)) if !name.is_empty() && !self.places.contains_key(&(list, name)) => written(name),
                _ => written(id.to_string()),
            },
        }
    }

    /// The id that a name or a place means, and its item's meshes. One that is gone gets an id too, for the core to report.
    fn find(&self, list: PieceList, written: Value) -> Result<(u64, Vec<&'a Arc<Mesh>>)> {
        let (place, orphan) = match written.raw().as_str() {
            Some(name) => (self.places.get(&(list, name)).copied(), id_from_name(name)),
            None => {
                let place = written.count().map_err(|_| written.expected("a name, or a place in the list from 0"))?;
                (Some(place as usize), u64::MAX)
            }
        };
        let found = place.and_then(|place| match list {
            PieceList::Layers => self.style.layers.get(place).map(|layer| (layer.id, layer.meshes().collect())),
            PieceList::ActorRows => self.style.actors.get(place).map(|row| (row.id, Vec::new())),
            PieceList::Fills => self.style.fills.get(place).map(|fill| (fill.id, fill.meshes().collect())),
        });
        Ok(found.unwrap_or((orphan, Vec::new())))
    }
}

/// The targets are those that are turned on, and then all.
pub fn write_override(change: &Override, [targets, whole]: &[Targets; 2], writer: &Writer) -> Table {
    let key = change.key;
    let mut table = Table::default()
        .with(TARGET_KEYS[key.list as usize].0, targets.write(key.list, key.layer, whole))
        .with("section", (key.section != 0).then(|| long(&key.section)))
        .with("role", (key.role != Role::Ordinary).then(|| key.role.word()))
        .with("ordinal", key.ordinal);
    change.write_keys(&mut table, writer);
    table
}

pub fn piece_override(table: Value, targets: &Targets, names: &mut dyn Names) -> Result<Override> {
    let reader = &mut Reader::new(names);
    let mut change = Override::default().with_table(table, reader)?;
    table.at_most_one_of("layer", "row")?;
    table.at_most_one_of("layer", "fill")?;
    table.at_most_one_of("row", "fill")?;
    let target = TARGET_KEYS.into_iter().find_map(|(key, list)| Some((list, table.member(key)?)));
    let (list, target) =
        target.ok_or_else(|| table.error("expected the `layer`, the `row` or the `fill` that has the piece"))?;
    let key = &mut change.key;
    key.list = list;
    key.section = table.member("section").map_or(Ok(0), Value::long_id)?;
    key.role = table.member("role").map_or(Ok(Role::Ordinary), Value::word)?;
    key.ordinal = table.member("ordinal").map_or(Ok(0), Value::count)?;
    let (id, meshes) = targets.find(list, target)?;
    key.layer = id;
    if let Some(materials) = table.member("materials") {
        reader.meshes = change.mesh.iter().chain(meshes).cloned().collect();
        change.materials = materials.list(|name| reader.material(name))?;
    }
    Ok(change)
}
