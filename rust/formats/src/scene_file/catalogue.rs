//! Gathers the names of the assets that one style uses, from all the files that it stands on.

use std::collections::BTreeMap;
use std::sync::Arc;

use splinelay_core::Mesh;
use splinelay_core::settings::Handle;

use super::host_links::from_scene;
use crate::diagnostic::Result;
use crate::preset::document::Value;
use crate::preset::extras::MESH_KEYS;
use crate::preset::stack::Stack;
use crate::preset::{self, Extras, MeshSource, NamedMesh, Names, Owner, Preset, Style, handle, names_by_handle};
use crate::toml_text::{Table, ToToml, Written};

/// Has the table of each material's look, by name.
pub type Looks = BTreeMap<String, String>;

/// Gives out stand-ins, and handles that count from 1.
pub struct Catalogue<'a> {
    /// These are the roots of the scene, and then of the style's presets from the nearest.
    roots: Vec<Value<'a>>,
    meshes: BTreeMap<String, NamedMesh>,
    /// This has each mesh by the document that defines it, and by its name there.
    found: BTreeMap<(Option<*const ()>, String), Arc<Mesh>>,
    /// This has the meshes of each written name, by the text of their settings.
    namesakes: BTreeMap<String, BTreeMap<String, Arc<Mesh>>>,
    materials: BTreeMap<String, Handle>,
    classes: BTreeMap<String, Handle>,
    extras: BTreeMap<String, String>,
}

/// Gives the path from the scene's folder of the file that a value names.
fn path_of(scene: Value, written: Value) -> Result<String> {
    Ok(from_scene(&scene.document.file.path, &written.document.file.path, written.text()?))
}

/// `roots` are the scene's and its presets'. Of several looks with one name, the first counts.
pub fn looks(roots: &[Value]) -> Result<Looks> {
    let mut looks = Looks::new();
    for &root in roots {
        for (name, look) in Stack(vec![root]).named_members("materials")? {
            let mut table = look.raw().as_table().map(Table::of).ok_or_else(|| look.expected("a table"))?;
            if let Some(texture) = look.member("texture") {
                table.remove("texture");
                table.set("texture", path_of(roots[0], texture)?);
            }
            looks.entry(name.to_owned()).or_insert_with(|| table.to_toml());
        }
    }
    Ok(looks)
}

impl<'a> Catalogue<'a> {
    pub fn new(roots: Vec<Value<'a>>) -> Self {
        let (meshes, found, namesakes, materials, classes, extras) = Default::default();
        Self { roots, meshes, found, namesakes, materials, classes, extras }
    }

    /// Gives the mesh that `roots[root]` defines as `name`. One that no file defines is left to the host.
    pub fn add_mesh(&mut self, root: Option<usize>, name: &str, written: Value) -> Result<Arc<Mesh>> {
        let key = (root.map(|root| std::ptr::from_ref(self.roots[root].document).cast()), name.to_owned());
        if let Some(mesh) = self.found.get(&key) {
            return Ok(mesh.clone());
        }
        let table_in = |root: usize| self.roots[root].member("meshes")?.member(name);
        let own = root.and_then(table_in);
        // A preset's mesh without a file or a box is the scene's of that name, with its own settings on top.
        let borrowed =
            table_in(0).filter(|_| own.is_some_and(|own| own.member("file").or(own.member("box")).is_none()));
        let tables = Stack(borrowed.into_iter().chain(own).collect());
        let mut source = tables.tables().try_fold(MeshSource::default(), |it, table| preset::mesh_source(table, it))?;
        source.file = tables.member("file").map_or(Ok(String::new()), |file| path_of(self.roots[0], file))?;

        let carried: Vec<_> = MESH_KEYS.into_iter().filter_map(|key| Some((key, tables.member(key)?))).collect();
        let has_extra = !carried.is_empty() || !source.own_origin;
        let add = |table: Table, (key, value): (&str, Value)| table.with(key, Written(value.raw().to_toml()));
        let text = carried.into_iter().fold(preset::write::mesh_source(&source), add).to_toml();

        // Two files may give one name to different meshes.
        let namesakes = self.namesakes.entry(name.to_owned()).or_default();
        if !namesakes.contains_key(&text) {
            let numbered = |count| if count == 1 { name.to_owned() } else { format!("{name}_{count}") };
            let unique = (namesakes.len() + 1..).map(numbered).find(|name| !self.meshes.contains_key(name));
            let named = NamedMesh::stand_in(&unique.unwrap_or_default(), source)
                .map_err(|error| own.unwrap_or(written).descend(&error.field).error(error.message))?;
            self.extras.extend(has_extra.then(|| (format!("meshes.{}", named.name), text.clone())));
            namesakes.insert(text.clone(), named.mesh.clone());
            self.meshes.insert(named.name.clone(), named);
        }
        Ok(self.found.entry(key).or_insert(namesakes[&text].clone()).clone())
    }

    /// Lets `read` find the meshes of these presets too, from the nearest.
    pub fn with_presets<T>(&mut self, roots: impl Iterator<Item = Value<'a>>, read: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.roots.len();
        self.roots.extend(roots);
        let outcome = read(self);
        self.roots.truncate(count);
        outcome
    }

    /// Gives the names of the materials that were asked for.
    pub fn material_names(&self) -> impl Iterator<Item = &String> {
        self.materials.keys()
    }

    /// `looks` are the names and tables of those that the preset is to carry.
    pub fn into_preset(self, style: Style, mut extras: Extras, looks: Looks) -> Preset {
        let own = extras.entry(Owner::Preset).or_default();
        own.extend(self.extras);
        own.extend(looks.into_iter().map(|(name, look)| (format!("materials.{name}"), look)));
        let (materials, classes) = (names_by_handle(self.materials), names_by_handle(self.classes));
        Preset { style, meshes: self.meshes.into_values().collect(), materials, classes, extras }
    }
}

impl Names for Catalogue<'_> {
    /// A mesh's name is looked up first in the file that uses it.
    fn mesh(&mut self, written: Value) -> Result<Option<Arc<Mesh>>> {
        let name = written.text()?;
        if name.is_empty() {
            return Ok(None);
        }
        let own = self.roots.iter().position(|root| std::ptr::addr_eq(root.document, written.document));
        let defines = |&root: &usize| self.roots[root].member("meshes").and_then(|all| all.member(name)).is_some();
        self.add_mesh(own.into_iter().chain(0..self.roots.len()).find(defines), name, written).map(Some)
    }

    fn material(&mut self, name: Value, _: &[Arc<Mesh>]) -> Result<Handle> {
        handle(&mut self.materials, name)
    }

    fn class(&mut self, name: Value) -> Result<Handle> {
        handle(&mut self.classes, name)
    }
}
