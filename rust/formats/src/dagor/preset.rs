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
        Preset { style, meshes: meshes.into_values().collect(), materials, classes: Vec::new() }
    }
}
