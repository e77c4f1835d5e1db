//! A class as the text of a preset.

use std::collections::BTreeMap;

use super::Class;
use crate::preset::{MeshSource, NamedMesh, Preset, Style};

impl Class {
    /// It defines no meshes: their names are the scene's.
    pub fn to_toml(&self) -> String {
        const CHECKED: &str = "a class's settings are checked when it is read";
        let stand_in = |name: String| (name.clone(), NamedMesh::stand_in(&name, MeshSource::default()).expect(CHECKED));
        let meshes: BTreeMap<_, _> = self.mesh_names().into_iter().map(stand_in).collect();
        let mesh = |name: &str| meshes.get(name).map(|named| named.mesh.clone());
        let style = Style {
            lofts: self.lofts.iter().map(|(loft, _)| loft.clone()).collect(),
            layers: self.generators.iter().map(|generator| generator.layer_with(mesh)).collect(),
            clearing: self.clearing.clone(),
            ..Style::default()
        };
        let materials = self.materials.list.iter().cloned().zip(1..).collect();
        let preset = Preset { style, meshes: meshes.into_values().collect(), materials, classes: Vec::new() };
        preset.to_toml().expect(CHECKED)
    }
}
