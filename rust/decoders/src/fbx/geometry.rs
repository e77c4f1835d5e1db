//! An FBX mesh's polygons, as indexed triangles.

use std::collections::HashMap;

use serde_json::{Value, json};
use ufbx::{Mesh, Vec3};

use super::Gltf;

pub(super) const UV_SETS: usize = 4;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// A position, a normal, a tangent, a colour and the UV sets.
const VERTEX_FLOATS: usize = 3 + 3 + 4 + 4 + 2 * UV_SETS;

/// Each attribute's name in glTF, its place in a vertex, its width, and whether the mesh has it.
fn attributes(mesh: &Mesh) -> Vec<(String, usize, usize, bool)> {
    let mut all = vec![
        ("POSITION".to_owned(), 0, 3, true),
        ("NORMAL".to_owned(), 3, 3, mesh.vertex_normal.exists),
        ("TANGENT".to_owned(), 6, 4, has_tangents(mesh)),
        ("COLOR_0".to_owned(), 10, 4, mesh.vertex_color.exists),
    ];
    all.extend((0..UV_SETS).map(|set| (format!("TEXCOORD_{set}"), 14 + 2 * set, 2, set < mesh.uv_sets.len())));
    all
}

fn has_tangents(mesh: &Mesh) -> bool {
    mesh.vertex_normal.exists && mesh.vertex_tangent.exists && mesh.vertex_bitangent.exists
}

fn vertex(mesh: &Mesh, corner: usize) -> [f32; VERTEX_FLOATS] {
    let mut floats = [0.0; VERTEX_FLOATS];
    let parts = |vector: Vec3| [vector.x, vector.y, vector.z];
    floats[..3].copy_from_slice(&parts(mesh.vertex_position[corner]));
    if mesh.vertex_normal.exists {
        floats[3..6].copy_from_slice(&parts(mesh.vertex_normal[corner]));
    }
    if has_tangents(mesh) {
        let (n, t, b) = (mesh.vertex_normal[corner], mesh.vertex_tangent[corner], mesh.vertex_bitangent[corner]);
        let volume = (n.y * t.z - n.z * t.y) * b.x + (n.z * t.x - n.x * t.z) * b.y + (n.x * t.y - n.y * t.x) * b.z;
        floats[6..10].copy_from_slice(&[t.x, t.y, t.z, volume.signum()]);
    }
    if mesh.vertex_color.exists {
        let color = mesh.vertex_color[corner];
        floats[10..14].copy_from_slice(&[color.x, color.y, color.z, color.w]);
    }
    for (place, set) in floats[14..].chunks_mut(2).zip(&mesh.uv_sets).filter(|(_, set)| set.vertex_uv.exists) {
        // In glTF, V runs down the picture.
        place.copy_from_slice(&[set.vertex_uv[corner].x, 1.0 - set.vertex_uv[corner].y]);
    }
    floats.map(|number| number as f32)
}

impl Gltf {
    /// Gives a primitive for each material that has triangles, with that material's place in a node's list.
    pub(super) fn add_primitives(&mut self, mesh: &Mesh) -> Vec<(usize, Value)> {
        let mut corners = vec![0; 3 * mesh.max_face_triangles];
        let mut primitives = Vec::new();
        for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
            let (mut vertices, mut indices, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
            for face in part.face_indices.iter().map(|&face| mesh.faces[face as usize]) {
                let count = mesh.triangulate_face(&mut corners, face) as usize;
                for floats in corners[..3 * count].iter().map(|&corner| vertex(mesh, corner as usize)) {
                    indices.push(*numbers.entry(floats.map(f32::to_bits)).or_insert_with(|| {
                        vertices.push(floats);
                        vertices.len() as u32 - 1
                    }));
                }
            }
            let mut primitive = json!({ "indices": self.add_accessor(&indices, UNSIGNED_INT, 1) });
            for (name, first, width, _) in attributes(mesh).into_iter().filter(|attribute| attribute.3) {
                let floats = vertices.iter().flat_map(|floats| &floats[first..first + width]);
                let words: Vec<u32> = floats.map(|number| number.to_bits()).collect();
                primitive["attributes"][name] = self.add_accessor(&words, FLOAT, width).into();
            }
            primitives.push((part.index as usize, primitive));
        }
        primitives
    }

    fn add_accessor(&mut self, words: &[u32], component: u32, width: usize) -> usize {
        let view = self.add_view(bytemuck::cast_slice(words));
        let (shape, count) = (["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1], words.len() / width);
        self.add("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }
}
