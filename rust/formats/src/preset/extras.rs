//! What a preset's text says beyond its settings. A host hands it back unread, so that saving loses nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use splinelay_core::Error;
use splinelay_core::limits::DEFAULT_MAX_PIECES;
use splinelay_core::settings::{Fill, Layer};
use toml::de::DeValue;

use super::Preset;
use super::document::Value;
use super::origins::Origins;
use super::stack::Stack;
use crate::diagnostic::Result;
use crate::toml_text::{Table, ToToml, Written, key};

/// The keys of a mesh that only a scene reads.
pub const MESH_KEYS: [&str; 2] = ["slots", "collision_profile"];
const LISTS: [&str; 4] = ["lofts", "layers", "actors", "fills"];
/// The line that the writer puts above `format`.
pub const UNITS_COMMENT: &str = "# Lengths are in centimetres.";

/// A loft, layer, row or fill is given by its place in the style's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Preset,
    Loft(usize),
    Layer(usize),
    ActorRow(usize),
    Fill(usize),
}

/// Keys and values, as `SplinelayPresetExtra` describes them.
pub type Extras = BTreeMap<Owner, BTreeMap<String, String>>;

/// What becomes of the lofts, layers and rows that have `enabled = false`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Disabled {
    /// The style is as if they were not written. A preset keeps their text among its extras.
    #[default]
    LeftOut,
    Listed,
}

/// Refuses an `engine` that is not a table of tables of strings. Gives each string under `engine.NAME.KEY`.
pub fn engine_settings(table: Value) -> Result<BTreeMap<String, String>> {
    let mut settings = BTreeMap::new();
    for (engine, own) in table.member("engine").map(Value::entries).transpose()?.into_iter().flatten() {
        if engine.contains('.') {
            return Err(own.error("expected an engine's name without a dot"));
        }
        for (name, value) in own.entries()? {
            settings.insert(format!("engine.{engine}.{name}"), value.free_text()?.to_owned());
        }
    }
    Ok(settings)
}

/// Checks the item's `engine` too.
pub fn is_enabled(item: &Stack) -> Result<bool> {
    item.tables().try_for_each(|table| engine_settings(table).map(drop))?;
    item.member("enabled").map_or(Ok(true), Value::boolean)
}

/// Gives the `engine` settings of all the tables, of which a later one wins.
pub fn stacked_engine_settings(stack: &Stack) -> Result<BTreeMap<String, String>> {
    Ok(stack.tables().map(engine_settings).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn of_item(item: &Stack) -> Result<BTreeMap<String, String>> {
    let mut extras = stacked_engine_settings(item)?;
    let mut keep = |key: &str, is_kept: fn(&Value) -> bool| {
        extras.extend(item.member(key).filter(is_kept).map(|value| (key.to_owned(), value.raw().to_toml())));
    };
    keep("enabled", |value| value.is_off());
    // A host may have uses of its own for these two fields.
    keep("id", |_| true);
    keep("user_handle", |_| true);
    // The writer leaves a default out, but a limit that is written means that the rest may be dropped.
    for key in ["max_pieces", "max_rings"] {
        keep(key, |value| value.count().is_ok_and(|count| count == DEFAULT_MAX_PIECES));
    }
    Ok(extras)
}

/// Gives the extras of each loft, layer, row and fill.
pub fn of_items(origins: &Origins) -> Result<Extras> {
    let owners = [Owner::Loft, Owner::Layer, Owner::ActorRow, Owner::Fill];
    let lists = [&origins.lofts, &origins.layers, &origins.actors, &origins.fills].into_iter().zip(owners);
    lists.flat_map(|(items, owner)| (0..).map(owner).zip(items)).map(|(owner, it)| Ok((owner, of_item(it)?))).collect()
}

/// Gives the comment at the top of a file as an extra, if there is one.
pub fn comment(root: Value) -> Option<(String, String)> {
    let lines = root.document.file.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let comment = lines.take_while(|line| line.starts_with('#'));
    let comment = comment.filter(|&line| line != UNITS_COMMENT).collect::<Vec<_>>().join("\n");
    (!comment.is_empty()).then(|| ("comment".to_owned(), comment))
}

/// Says whether a mesh's table picks a node in a format in which nodes kept their places in their files by default.
pub fn keeps_place(mesh: Value) -> bool {
    mesh.is_of_format_1() && mesh.member("node").is_some()
}

/// Gives the text of a member of `list` that is carried unread, with the defaults that its own format had written out.
fn in_newest_format(list: &str, item: Value) -> String {
    let off = |table: &DeValue, key: &str| {
        let mut table = table.as_table().map(Table::of).unwrap_or_default();
        if table.get(key).is_none() {
            table.set(key, Written("false".to_owned()));
        }
        table
    };
    let Some(mut table) = item.raw().as_table().map(Table::of).filter(|_| item.is_of_format_1()) else {
        return item.raw().to_toml();
    };
    match (list, item.member("ground").filter(|ground| !ground.is_off())) {
        ("meshes", _) if keeps_place(item) => table = off(item.raw(), "own_origin"),
        ("actors", _) => table = off(item.raw(), "turn_upright"),
        ("layers", Some(ground)) => {
            table.remove("ground");
            table.set("ground", off(ground.raw(), "follow_slope"));
        }
        _ => {}
    }
    table.to_toml()
}

/// `preset` has all else that was read from `root`.
pub fn read(root: Value, preset: &Preset, origins: &Origins, disabled: Disabled) -> Result<Extras> {
    let (stack, mut own) = (Stack(vec![root]), engine_settings(root)?);
    own.extend(comment(root));
    for (name, look) in stack.named_members("materials")? {
        own.insert(format!("materials.{name}"), look.raw().to_toml());
    }

    // A host that makes its list of meshes from its layers would not know of the others.
    let used: BTreeSet<_> = preset
        .style
        .layers
        .iter()
        .flat_map(Layer::meshes)
        .chain(preset.style.fills.iter().flat_map(Fill::meshes))
        .map(Arc::as_ptr)
        .collect();
    let used = preset.meshes.iter().filter(|named| used.contains(&Arc::as_ptr(&named.mesh)));
    let used: BTreeSet<_> = used.map(|named| named.name.as_str()).collect();
    for (name, mesh) in stack.named_members("meshes")? {
        // An engine's meshes always stand on their own origins, so its plugin has nowhere else to keep this.
        let is_in_place = mesh.member("own_origin").map_or(keeps_place(mesh), Value::is_off);
        if !used.contains(name) || is_in_place || MESH_KEYS.iter().any(|key| mesh.member(key).is_some()) {
            own.insert(format!("meshes.{name}"), in_newest_format("meshes", mesh));
        }
    }

    for list in LISTS.into_iter().filter(|_| disabled == Disabled::LeftOut) {
        for (place, item) in stack.named_items(list)?.iter().enumerate() {
            if !is_enabled(item)? {
                own.insert(format!("{list}.{place}"), in_newest_format(list, item.top()));
            }
        }
    }

    let mut extras = of_items(origins)?;
    extras.insert(Owner::Preset, own);
    Ok(extras)
}

/// The extras of one owner, on their way back into text.
#[derive(Default)]
pub struct Sorted {
    pub comment: String,
    /// The keys of the owner's own table.
    pub members: Vec<(String, Written)>,
    pub materials: Vec<(String, Table)>,
    pub meshes: BTreeMap<String, Table>,
    /// By their list and their place in it.
    pub disabled: BTreeMap<(String, usize), Table>,
}

impl Sorted {
    /// Refuses a key that the reader never gives, and a value that is not TOML.
    pub fn of(extras: &Extras, owner: Owner) -> splinelay_core::Result<Self> {
        let mut sorted = Self::default();
        for (name, text) in extras.get(&owner).into_iter().flatten() {
            let refusal = |why: &str| Error::invalid("extras", format!("`{name}` {why}"));
            let value = || DeValue::parse(text).map(toml::Spanned::into_inner).map_err(|_| refusal("is not TOML"));
            let table = || value()?.as_table().map(Table::of).ok_or_else(|| refusal("is not a table"));
            match (owner, name.split_once('.')) {
                (_, Some(("engine", rest))) => {
                    let (engine, setting) = rest.split_once('.').ok_or_else(|| refusal("is not engine.NAME.KEY"))?;
                    sorted.members.push((format!("engine.{}.{}", key(engine), key(setting)), Written(text.to_toml())));
                }
                (Owner::Preset, None) if name == "comment" && text.lines().all(|line| line.starts_with('#')) => {
                    sorted.comment = text.lines().flat_map(|line| [line, "\n"]).collect();
                }
                (Owner::Preset, Some(("materials", material))) => {
                    sorted.materials.push((material.to_owned(), table()?))
                }
                (Owner::Preset, Some(("meshes", mesh))) => _ = sorted.meshes.insert(mesh.to_owned(), table()?),
                (Owner::Preset, Some((list, place))) if LISTS.contains(&list) => {
                    let place = place.parse().map_err(|_| refusal("has no place in its list"))?;
                    sorted.disabled.insert((list.to_owned(), place), table()?);
                }
                (Owner::Preset, _) => return Err(refusal("is no extra of a preset's")),
                _ => sorted.members.push((key(name), Written(value()?.to_toml()))),
            }
        }
        Ok(sorted)
    }
}
