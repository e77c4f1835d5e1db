//! The node tree of an export: a node for each spline, and under it chunks, instanced groups and actors.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use splinelay_core::geometry::Chunk;
use splinelay_core::settings::Handle;
use splinelay_core::{Group, PieceKind, Space, Transform};

use super::glb::GlbWriter;
use super::totals::{INSTANCE_BYTES, chunk_bytes};
use super::{Export, Progress};
use crate::diagnostic::Result;
use crate::files::{PendingFile, output_folder, unwritable};
use crate::model::{Model, Part};
use crate::scene::{Scene, SceneSpline, placed};

/// Instances lie at most this many metres from their node along any axis, where an `f32` is still good to 0.1 mm.
const INSTANCE_REACH: f64 = 2048.0;
/// In one node, which bounds the memory that it takes to write.
const MOST_INSTANCES: usize = 1 << 16;

struct NodeWriter<'a> {
    scene: &'a Scene,
    glb: GlbWriter,
    /// Each material's index in the file, and how many UV sets it needs.
    materials: BTreeMap<Handle, (usize, usize)>,
    /// For each instanced mesh, a primitive for each of its parts.
    stored_meshes: BTreeMap<Handle, Vec<Value>>,
    /// For each instanced mesh and list of materials, a glTF mesh for each LOD.
    dressed_meshes: BTreeMap<(Handle, Vec<Handle>), Vec<usize>>,
}

pub fn write(export: &Export, path: &Path, progress: Progress) -> Result<PendingFile> {
    let failed = |error: io::Error| unwritable(path, &error);
    let glb = output_folder(path).and_then(GlbWriter::new).map_err(failed)?;
    let (materials, stored_meshes, dressed_meshes) = Default::default();
    let mut writer = NodeWriter { scene: export.scene, glb, materials, stored_meshes, dressed_meshes };
    let mut written = 0;
    let mut advance = |bytes: u64| {
        written += bytes;
        progress(written as f64 / export.totals.bytes as f64);
    };

    let mut roots = Vec::new();
    for (spline, geometry) in export.scene.splines.iter().zip(&export.geometries) {
        let mut children = Vec::new();
        export.bake(geometry, &mut |chunk, parts| {
            children.push(writer.chunk(spline, chunk, parts, children.len()).map_err(failed)?);
            advance(chunk_bytes(chunk));
            Ok(())
        })?;
        for (index, group, model) in export.instanced_groups(spline) {
            writer.instances(spline, index, &group, model, &mut children).map_err(failed)?;
            advance(group.piece_count as u64 * INSTANCE_BYTES);
        }
        writer.actors(spline, &mut children);
        let mut node = placed_node(&spline.name, &spline.transform);
        if !children.is_empty() {
            node["children"] = children.into();
        }
        roots.push(writer.glb.add("nodes", &node));
    }
    PendingFile::write(path, |file| writer.glb.finish(&roots, file))
}

fn placed_node(name: &str, transform: &Transform) -> Value {
    let Transform { position, rotation, scale } = Space::GLTF.transform_to_host(transform);
    let mut node = json!({ "name": name });
    if position != DVec3::ZERO {
        node["translation"] = json!(position.to_array());
    }
    if rotation != DQuat::IDENTITY {
        node["rotation"] = json!(rotation.normalize().to_array());
    }
    if scale != DVec3::ONE {
        node["scale"] = json!(scale.to_array());
    }
    node
}

impl NodeWriter<'_> {
    /// Such as `street_kerb_3`.
    fn node_name(&self, spline: &SceneSpline, layer: usize, number: usize) -> String {
        let layer = &spline.layers[layer];
        let mesh = layer.mesh.as_ref().filter(|_| layer.name.is_empty());
        let name = mesh.map_or(&layer.name, |mesh| &self.scene.assets.mesh(mesh.handle()).name);
        format!("{}_{name}_{number}", spline.name)
    }

    /// Makes a mesh for each LOD out of stored primitives, each with its part and its material.
    fn meshes<'a>(
        &mut self,
        name: &str,
        parts: impl Iterator<Item = (Value, &'a Part, Handle)>,
    ) -> io::Result<Vec<usize>> {
        let mut lods: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
        for (mut primitive, part, handle) in parts {
            if !self.materials.contains_key(&handle) {
                let material = self.scene.assets.material(handle);
                self.materials.insert(handle, (self.glb.material(material)?, material.uv_sets_needed()));
            }
            let (material, uv_sets) = self.materials[&handle];
            primitive["material"] = material.into();
            self.glb.supply_uv_sets(&mut primitive, part, uv_sets)?;
            lods.entry(part.lod).or_default().push(primitive);
        }
        let mesh = |(lod, primitives)| json!({ "name": lod_name(name, lod), "primitives": primitives });
        Ok(lods.into_iter().map(|lod| self.glb.add("meshes", &mesh(lod))).collect())
    }

    /// Coarser LODs are twins outside the scene, which `MSFT_lod` points at, so a viewer without it draws one LOD.
    fn mesh_node(&mut self, name: &str, mut node: Value, meshes: &[usize]) -> usize {
        let mut coarser = Vec::new();
        for (lod, &mesh) in meshes.iter().enumerate().skip(1) {
            (node["name"], node["mesh"]) = (lod_name(name, lod).into(), mesh.into());
            coarser.push(self.glb.add("nodes", &node));
        }
        if !coarser.is_empty() {
            node["extensions"]["MSFT_lod"] = json!({ "ids": coarser });
        }
        (node["name"], node["mesh"]) = (name.into(), meshes[0].into());
        self.glb.add("nodes", &node)
    }

    fn chunk(&mut self, spline: &SceneSpline, chunk: &Chunk, parts: &[Part], number: usize) -> io::Result<usize> {
        let name = self.node_name(spline, chunk.layer_index, number);
        let stored = parts.iter().map(|part| self.glb.primitive(part)).collect::<io::Result<Vec<_>>>()?;
        let parts = stored.into_iter().zip(parts).zip(chunk.primitives());
        let meshes = self.meshes(&name, parts.map(|((stored, part), primitive)| (stored, part, primitive.material)))?;
        let extras = self.scene.finish_json(spline, chunk.layer_index, &chunk.finish);
        Ok(self.mesh_node(&name, json!({ "translation": chunk.origin.to_array(), "extras": extras }), &meshes))
    }

    /// Groups that differ only in their materials share their vertices.
    fn instanced_meshes(&mut self, group: &Group, model: &Model) -> io::Result<Vec<usize>> {
        let key = (group.mesh.map_or(0, |mesh| mesh.handle()), group.materials.to_vec());
        if !self.stored_meshes.contains_key(&key.0) {
            let stored = model.parts.iter().map(|part| self.glb.primitive(part)).collect::<io::Result<_>>()?;
            self.stored_meshes.insert(key.0, stored);
        }
        if !self.dressed_meshes.contains_key(&key) {
            let parts = self.stored_meshes[&key.0].clone().into_iter().zip(&model.parts);
            let parts = parts.map(|(stored, part)| (stored, part, group.materials[part.slot]));
            let meshes = self.meshes(self.scene.asset_name(group), parts)?;
            self.dressed_meshes.insert(key.clone(), meshes);
        }
        Ok(self.dressed_meshes[&key].clone())
    }

    fn instances(
        &mut self,
        spline: &SceneSpline,
        index: usize,
        group: &Group,
        model: &Model,
        children: &mut Vec<usize>,
    ) -> io::Result<()> {
        let meshes = self.instanced_meshes(group, model)?;
        let extras = self.scene.finish_json(spline, group.layer_index, &group.finish);
        // Viewers turn triangles over for a mirrored node but not for a mirrored instance, so the node takes the mirror.
        let mirror = if group.mirrored { DVec3::new(-1.0, 1.0, 1.0) } else { DVec3::ONE };
        let pieces = spline.layout.runs(index).flat_map(placed);
        let mut pieces = pieces.map(|piece| Space::GLTF.transform_to_host(&piece.transform)).peekable();
        while let Some(first) = pieces.peek() {
            let origin = (first.position / INSTANCE_REACH).round() * INSTANCE_REACH + 0.0;
            let is_near = |piece: &Transform| (piece.position - origin).abs().max_element() <= INSTANCE_REACH;
            let near = std::iter::from_fn(|| pieces.next_if(is_near)).take(MOST_INSTANCES);
            let (translations, rotations, scales): (Vec<_>, Vec<_>, Vec<_>) = near
                .map(|Transform { position, rotation, scale }| {
                    let rotation = (rotation.xyz() * mirror * mirror.x).extend(rotation.w);
                    (((position - origin) * mirror).as_vec3(), rotation.as_vec4(), (scale * mirror).as_vec3())
                })
                .collect();
            let attributes = json!({
                "TRANSLATION": self.glb.instance_attribute(&translations)?,
                "ROTATION": self.glb.instance_attribute(&rotations)?,
                "SCALE": self.glb.instance_attribute(&scales)?,
            });
            let node = json!({
                "translation": origin.to_array(),
                "scale": mirror.to_array(),
                "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } },
                "extras": extras,
            });
            children.push(self.mesh_node(&self.node_name(spline, group.layer_index, children.len()), node, &meshes));
        }
        Ok(())
    }

    fn actors(&mut self, spline: &SceneSpline, children: &mut Vec<usize>) {
        for (index, group) in spline.layout.groups().enumerate().filter(|(_, group)| group.kind == PieceKind::Actor) {
            let class = self.scene.asset_name(&group);
            for actor in spline.layout.runs(index).flat_map(placed) {
                let mut node = placed_node(&format!("{class}_{}", actor.index), &actor.transform);
                node["extras"] = json!({ "class": class, "row": group.layer_index, "index": actor.index });
                children.push(self.glb.add("nodes", &node));
            }
        }
    }
}

fn lod_name(name: &str, lod: usize) -> String {
    if lod == 0 { name.to_owned() } else { format!("{name}_LOD{lod}") }
}
