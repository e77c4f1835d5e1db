//! A class as a preset.

use std::collections::BTreeMap;

use super::Class;
use crate::preset::{MeshSource, NamedMesh, Preset, Style};

const CHECKED: &str = "a class's settings are checked when it is read";

impl Class {
    /// It defines no meshes: their names are the scene's.
    pub fn to_toml(&self) -> String {
        self.to_preset().to_toml().expect(CHECKED)
    }

    /// Its meshes are stand-ins.
    pub fn to_preset(&self) -> Preset {
        let mut meshes = BTreeMap::new();
        let names = self.generators.iter().flat_map(|generator| &generator.objects).map(|object| &*object.mesh);
        for name in names.filter(|name| !name.is_empty()) {
            meshes.entry(name).or_insert_with(|| NamedMesh::stand_in(name, MeshSource::default()).expect(CHECKED));
        }
        let mesh = |name: &str| meshes.get(name).map(|named| named.mesh.clone());
        let style = Style {
            lofts: self.lofts(),
            layers: self.generators.iter().map(|generator| generator.layer_with(mesh)).collect(),
            clearing: self.clearing.clone(),
            ..Style::default()
        };
        let materials = self.materials.list.iter().cloned().zip(1..).collect();
        Preset { style, meshes: meshes.into_values().collect(), materials, ..Preset::default() }
    }
}
