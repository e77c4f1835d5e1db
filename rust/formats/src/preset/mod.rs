//! Presets as text: settings, with meshes, materials and classes by name. It opens no file.
//!
//! Scenes read their splines' styles with the same code.

// Some of it serves only the scenes that are laid out from files.
#![cfg_attr(not(feature = "files"), allow(dead_code, unused_imports))]

mod assets;
pub(crate) mod document;
pub(crate) mod extras;
pub(crate) mod items;
pub(crate) mod keys;
pub(crate) mod origins;
pub(crate) mod stack;
pub(crate) mod steps;
mod style;
pub(crate) mod values;
pub(crate) mod write;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use splinelay_core::settings::Handle;
use splinelay_core::{Axis, Bounds, Error, Mesh, MeshDef, Pivot, World};

use crate::diagnostic::Result;

pub use assets::HostAssets;
use document::{Document, TextFile, Value, members};
pub(crate) use extras::keeps_place;
pub use extras::{Disabled, Extras, Owner};
use stack::Stack;
pub use style::FORMAT;
pub use style::Style;
pub(crate) use style::{STYLE_KEYS, check_format, check_preset, zones_and_channels};

/// The most that a preset's text may hold.
pub const MAX_BYTES: usize = 64 << 20;

pub(crate) const AXES: [(&str, Axis); 6] = [
    ("x", Axis::X),
    ("y", Axis::Y),
    ("z", Axis::Z),
    ("-x", Axis::NegativeX),
    ("-y", Axis::NegativeY),
    ("-z", Axis::NegativeZ),
];
pub(crate) const PIVOTS: [(&str, Pivot); 3] = [("mesh", Pivot::Mesh), ("center", Pivot::Center), ("base", Pivot::Base)];

/// What the names in a file mean. An empty name is none.
pub(crate) trait Names {
    fn mesh(&mut self, name: Value) -> Result<Option<Arc<Mesh>>>;
    /// `meshes` are those that will wear it.
    fn material(&mut self, name: Value, meshes: &[Arc<Mesh>]) -> Result<Handle>;
    fn class(&mut self, name: Value) -> Result<Handle>;
}

/// A style, and the names of all that it refers to.
#[derive(Debug, Default)]
pub struct Preset {
    pub style: Style,
    pub meshes: Vec<NamedMesh>,
    pub materials: Vec<(String, Handle)>,
    pub classes: Vec<(String, Handle)>,
    pub extras: Extras,
}

#[derive(Clone, Debug)]
pub struct NamedMesh {
    pub name: String,
    /// As the style's layers have it.
    pub mesh: Arc<Mesh>,
    pub source: MeshSource,
}

/// What `[meshes.NAME]` says.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshSource {
    /// Empty is none, like `node`.
    pub file: String,
    pub node: String,
    pub own_origin: bool,
    pub box_size: Option<DVec3>,
    pub scale: DVec3,
    pub forward: Axis,
    pub pivot: Pivot,
}

impl Default for MeshSource {
    fn default() -> Self {
        let MeshDef { scale, forward, pivot, .. } = MeshDef::default();
        Self { file: String::new(), node: String::new(), own_origin: true, box_size: None, scale, forward, pivot }
    }
}

impl NamedMesh {
    /// An empty mesh, which only stands for its name.
    pub fn stand_in(name: &str, source: MeshSource) -> splinelay_core::Result<Self> {
        let def = MeshDef { bounds: Some(Bounds::default()), scale: source.scale, ..MeshDef::default() };
        Ok(Self { name: name.to_owned(), mesh: Mesh::new(&World::default(), def)?, source })
    }
}

/// Gives out stand-ins, and handles that count from 1.
#[derive(Default)]
struct Register {
    meshes: BTreeMap<String, NamedMesh>,
    materials: BTreeMap<String, Handle>,
    classes: BTreeMap<String, Handle>,
}

pub(crate) fn handle(known: &mut BTreeMap<String, Handle>, name: Value) -> Result<Handle> {
    let (name, next) = (name.text()?, known.len() as Handle + 1);
    Ok(if name.is_empty() { 0 } else { *known.entry(name.to_owned()).or_insert(next) })
}

pub(crate) fn names_by_handle(names: BTreeMap<String, Handle>) -> Vec<(String, Handle)> {
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_by_key(|(_, handle)| *handle);
    names
}

impl Register {
    fn add_mesh(&mut self, name: &str, source: MeshSource, written: Value) -> Result<Arc<Mesh>> {
        let named =
            NamedMesh::stand_in(name, source).map_err(|error| written.descend(&error.field).error(error.message))?;
        Ok(self.meshes.entry(name.to_owned()).or_insert(named).mesh.clone())
    }
}

impl Names for Register {
    fn mesh(&mut self, written: Value) -> Result<Option<Arc<Mesh>>> {
        match written.text()? {
            "" => Ok(None),
            name => self.add_mesh(name, MeshSource::default(), written).map(Some),
        }
    }

    fn material(&mut self, name: Value, _: &[Arc<Mesh>]) -> Result<Handle> {
        handle(&mut self.materials, name)
    }

    fn class(&mut self, name: Value) -> Result<Handle> {
        handle(&mut self.classes, name)
    }
}

/// Reads a mesh's table on top of `source`.
pub(crate) fn mesh_source(table: Value, mut source: MeshSource) -> Result<MeshSource> {
    source.own_origin &= !keeps_place(table);
    members!(table, besides extras::MESH_KEYS, |value| {
        "file" => source.file = value.text()?.to_owned(),
        "node" => source.node = value.text()?.to_owned(),
        "own_origin" => source.own_origin = value.boolean()?,
        "box" => source.box_size = Some(value.position()?),
        "scale" => source.scale = value.scale()?,
        "forward" => source.forward = value.choice(&AXES)?,
        "pivot" => source.pivot = value.choice(&PIVOTS)?,
    });
    Ok(source)
}

impl Preset {
    /// Its meshes are stand-ins. `path` is only for messages.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::parse_with(path, bytes, Disabled::LeftOut)
    }

    pub fn parse_with(path: &Path, bytes: &[u8], disabled: Disabled) -> Result<Self> {
        let file = TextFile::of_bytes(path, bytes)?;
        let document = Document::parse(&file)?;
        let root = document.root();
        check_preset(root)?;
        if let Some(link) = root.member("preset") {
            return Err(link.error("only a scene's presets may link to other files; copy its settings in here"));
        }
        let (stack, mut register) = (Stack(vec![root]), Register::default());
        // The rest of a look is left to the scenes that use it.
        stack.named_members("materials")?.into_iter().try_for_each(|(_, look)| look.entries().map(drop))?;
        for (name, table) in stack.named_members("meshes")? {
            register.add_mesh(name, mesh_source(table, MeshSource::default())?, table)?;
        }
        let (style, origins) = Style::read(stack.clone(), stack.member("shape"), disabled, &mut register)?;
        style.check().map_err(|error| origins.error(&error.field, &error.message))?;
        let (materials, classes) = (names_by_handle(register.materials), names_by_handle(register.classes));
        let preset =
            Self { style, meshes: register.meshes.into_values().collect(), materials, classes, extras: Extras::new() };
        Ok(Self { extras: extras::read(root, &preset, &origins, disabled)?, ..preset })
    }

    /// Refuses a bad setting, or an asset without a name of its own.
    pub fn to_toml(&self) -> splinelay_core::Result<String> {
        write::Writer::new(self)?.file()
    }

    /// For settings that came from no file, and so have not met the rules that only the reader has.
    pub fn check_reads_back(&self) -> splinelay_core::Result<()> {
        let read = Self::parse(Path::new(""), self.to_toml()?.as_bytes());
        read.map(drop).map_err(|why| Error::invalid(why.key, why.message))
    }
}
