//! A map's patches as a GLB, and as a JSON report.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;
use splinelay_core::patch::{PatchMesh, Segments, Tolerances, tessellate};
use splinelay_core::{Executor, Space, World, WorldSettings};

use super::{MAX_MAP_BYTES, Map, MapOptions};
use crate::diagnostic::{Diagnostic, Result};
use crate::export::GlbWriter;
use crate::files::{Inputs, PendingFile, output_folder, unwritable};
use crate::material::Material;
use crate::model::{DEFAULT_SLOT, Part};
use crate::text::{NOT_UTF8, has_lost_letters};

/// A map's triangles, in glTF's axes and units.
pub struct MapExport<'a> {
    map: &'a Map,
    /// One for each patch. Those with no area are empty.
    pub parts: Vec<Part>,
    /// One for each texture, named after it.
    pub materials: Vec<Material>,
    pub warnings: Vec<Diagnostic>,
}

impl Map {
    pub fn open(path: &Path, options: &MapOptions, inputs: &mut Inputs) -> Result<Self> {
        Self::parse(path, inputs.read(path, MAX_MAP_BYTES)?, options)
    }

    /// A warning at the first texture whose name is not UTF-8.
    pub fn lost_letters(&self) -> Option<Diagnostic> {
        let patch = self.patches.iter().find(|patch| has_lost_letters(&patch.texture))?;
        Some(*self.source.locate(&self.path, patch.keyword.clone(), format!("the texture's name {NOT_UTF8}")))
    }

    /// Lists the patches, one on each line, with their points as the file has them.
    pub fn write_report(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"format":1,"patches":["#)?;
        for (index, patch) in self.patches.iter().enumerate() {
            let points = patch.points.iter().map(|point| {
                // A plain conversion would show 0.6 as 0.6000000238.
                let color = point.color.to_array().map(|channel| channel.to_string().parse::<f64>().ok());
                json!({ "position": point.position.to_array(), "uv": point.uv.to_array(), "color": color })
            });
            let subdivisions = patch.segments.map(|segments| match segments {
                Segments::Automatic => json!("automatic"),
                Segments::ControlPoints => json!("control_points"),
                Segments::Fixed(count) => json!(count),
            });
            let entry = json!({
                "index": index, "entity": patch.entity, "line": patch.line, "texture": patch.texture,
                "columns": patch.columns, "rows": patch.rows, "subdivisions": subdivisions,
                "points": points.collect::<Vec<_>>(),
            });
            write!(out, "{}\n  {entry}", if index > 0 { "," } else { "" })?;
        }
        writeln!(out, "]}}")
    }
}

fn part(mesh: PatchMesh, slot: usize) -> Part {
    fn vectors<A, V: From<A>>(arrays: Vec<A>) -> Vec<V> {
        arrays.into_iter().map(V::from).collect()
    }
    Part {
        slot,
        positions: vectors(mesh.positions),
        normals: vectors(mesh.normals),
        tangents: vectors(mesh.tangents),
        uv_sets: vec![vectors(mesh.uvs)],
        colors: vectors(mesh.colors),
        indices: mesh.indices,
        ..Part::default()
    }
}

impl<'a> MapExport<'a> {
    pub fn new(map: &'a Map, tolerances: &Tolerances, memory_budget: u64, executor: &dyn Executor) -> Result<Self> {
        /// Finding a place takes a pass over the file.
        const MOST_LOCATED: usize = 20;
        let settings = WorldSettings { space: Space::GLTF, memory_budget, ..WorldSettings::default() };
        let meshes = World::new(settings)
            .and_then(|world| tessellate(&world, &map.grids(&Space::GLTF), tolerances, executor))
            .map_err(|error| map.locate(&error))?;

        let mut export = Self { map, parts: Vec::new(), materials: Vec::new(), warnings: Vec::new() };
        if meshes.is_empty() {
            export.warnings.push(*Diagnostic::new(&map.path, "has no patches, and brushes are not built"));
        }
        export.warnings.extend(map.lost_letters());
        let mut slots = BTreeMap::new();
        for (index, (patch, mesh)) in map.patches.iter().zip(meshes).enumerate() {
            if mesh.indices.is_empty() {
                let message = format!("patch {index} has no area, and is left out");
                export.warnings.push(match export.warnings.len() {
                    ..MOST_LOCATED => *map.source.locate(&map.path, patch.keyword.clone(), message),
                    _ => *Diagnostic::new(&map.path, message),
                });
                export.parts.push(Part::default());
                continue;
            }
            let name = if patch.texture.is_empty() { DEFAULT_SLOT } else { &patch.texture };
            let slot = *slots.entry(name).or_insert_with(|| {
                export.materials.push(Material::plain(name));
                export.materials.len() - 1
            });
            export.parts.push(part(mesh, slot));
        }
        Ok(export)
    }

    /// Writes a GLB with a node for each patch, which replaces the file at `path` once it is committed.
    pub fn write(&self, path: &Path) -> Result<PendingFile> {
        let gather = || {
            let mut glb = GlbWriter::new(output_folder(path)?)?;
            let materials = self.materials.iter().map(|material| glb.material(material));
            let materials = materials.collect::<io::Result<Vec<_>>>()?;
            let mut roots = Vec::new();
            let patches = self.map.patches.iter().zip(&self.parts).enumerate();
            for (index, (patch, part)) in patches.filter(|(_, (_, part))| !part.indices.is_empty()) {
                let (name, mut primitive) = (format!("patch_{index}"), glb.primitive(part)?);
                primitive["material"] = materials[part.slot].into();
                let mesh = glb.add("meshes", &json!({ "name": name, "primitives": [primitive] }));
                let extras = json!({ "patch": index, "entity": patch.entity, "line": patch.line });
                roots.push(glb.add("nodes", &json!({ "name": name, "mesh": mesh, "extras": extras })));
            }
            Ok((glb, roots))
        };
        let (glb, roots) = gather().map_err(|error| unwritable(path, &error))?;
        PendingFile::write(path, |file| glb.finish(&roots, file))
    }
}
