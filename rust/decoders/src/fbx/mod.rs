//! FBX, restated as glTF, so that one reader picks nodes, finds LODs and hulls, and keeps the limits for both.
//!
//! The document differs from glTF in three ways, which that reader knows of. An image's `uri` is a plain file name.
//! A material may have the maps that MTL files have, such as `opacityTexture`. And a node or a material may have
//! `leftOut`, which names what it loses.

mod geometry;
mod materials;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use ufbx::{AllocatorOpts, ElementType, ErrorType, LoadOpts, Node, Scene};

/// The most that ufbx may hold while it parses, and again for the scene that it gives.
const MOST_MEMORY: u64 = 4 << 30;
const MOST_DEPTH: u32 = 1000;
/// Instances times their mesh's materials can be millions in a small file, and each takes a kilobyte or two here.
const MOST_REPEATS: usize = 100_000;

/// The document so far.
#[derive(Default)]
struct Gltf {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
    /// By the FBX mesh, its primitives without materials, each with its place in a node's materials.
    primitives: BTreeMap<u32, Vec<(usize, Value)>>,
    /// By the FBX mesh and the node's materials.
    meshes: BTreeMap<(u32, Vec<u32>), usize>,
    materials: BTreeMap<u32, usize>,
    /// By the FBX texture file and the address of its embedded bytes.
    images: BTreeMap<(u32, usize), usize>,
    /// How many primitives have been written again for an instance with other materials.
    repeats: usize,
}

/// Gives the JSON and the one buffer of a glTF file, in metres and with Y up.
pub fn fbx(bytes: &[u8], most_triangles: usize) -> Result<(String, Vec<u8>), String> {
    let scene = load(bytes)?;
    if scene.meshes.iter().map(|mesh| mesh.num_triangles).sum::<usize>() > most_triangles {
        return Err(format!("has more than {most_triangles} triangles, which is the limit for an FBX file"));
    }
    let mut gltf = Gltf::default();
    gltf.add_nodes(&scene)?;
    gltf.add("buffers", json!({ "byteLength": gltf.buffer.len() }));
    let mut root = Value::from_iter(gltf.lists);
    root["asset"] = json!({ "version": "2.0" });
    Ok((root.to_string(), gltf.buffer))
}

fn load(bytes: &[u8]) -> Result<ufbx::SceneRoot, String> {
    let memory_limit = usize::try_from(MOST_MEMORY).unwrap_or(usize::MAX);
    let allocator = || AllocatorOpts { memory_limit, ..AllocatorOpts::default() };
    let options = LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        node_depth_limit: MOST_DEPTH,
        index_error_handling: ufbx::IndexErrorHandling::AbortLoading,
        ignore_animation: true,
        skip_skin_vertices: true,
        generate_missing_normals: true,
        use_blender_pbr_material: true,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        // With these two, each node's place is its parent's times its own, as in glTF.
        geometry_transform_handling: ufbx::GeometryTransformHandling::HelperNodes,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        ..LoadOpts::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ErrorType::MemoryLimit => format!("needs more than {} GiB to read, which is the limit", MOST_MEMORY >> 30),
        ErrorType::NodeDepthLimit => format!("has nodes more than {MOST_DEPTH} deep, which is the limit"),
        _ => format!("is not a sound FBX file: {} {}", error.description, error.info()).trim_end().to_owned(),
    })
}

impl Gltf {
    fn add(&mut self, list: &'static str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.add("bufferViews", view)
    }

    /// Each node keeps its number. The nodes that stand for the levels of an LOD group follow them.
    fn add_nodes(&mut self, scene: &Scene) -> Result<(), String> {
        let properties = scene.anim_layers.iter().flat_map(|layer| &layer.anim_props);
        let animated: BTreeSet<u32> = properties.map(|property| property.element.element_id).collect();
        let mut levels = Vec::new();
        for node in &scene.nodes {
            let (helpers, own): (Vec<&Node>, Vec<_>) =
                node.children.iter().map(AsRef::as_ref).partition(|it| is_helper(it));
            let mut children: Vec<usize> = helpers.iter().map(|child| child.element.typed_id as usize).collect();
            for (level, child) in own.iter().map(|child| child.element.typed_id as usize).enumerate() {
                if node.attrib_type == ElementType::LodGroup {
                    children.push(scene.nodes.len() + levels.len());
                    levels.push(json!({ "name": format!("{}_LOD{level}", node.element.name), "children": [child] }));
                } else {
                    children.push(child);
                }
            }
            let mut left_out = left_out_of(node);
            left_out.extend(animated.contains(&node.element.element_id).then_some("an animation"));
            let mesh = node.mesh.as_ref().map(|mesh| self.mesh(scene, node, mesh)).transpose()?;
            let matrix = columns(&node.node_to_parent);
            let entry = json!({ "name": &*node.element.name, "matrix": matrix, "children": children, "mesh": mesh, "leftOut": left_out });
            self.add("nodes", entry);
        }
        self.lists.entry("nodes").or_default().extend(levels);
        Ok(())
    }

    fn mesh(&mut self, scene: &Scene, node: &Node, mesh: &ufbx::Mesh) -> Result<usize, String> {
        // Instances of one mesh may wear different materials, which a helper node leaves with its parent.
        let wearer = node.parent.as_deref().filter(|_| is_helper(node) && node.materials.is_empty()).unwrap_or(node);
        let id = mesh.element.typed_id;
        let key = (id, wearer.materials.iter().map(|material| material.element.typed_id).collect());
        if let Some(&known) = self.meshes.get(&key) {
            return Ok(known);
        }
        self.repeats += self.primitives.get(&id).map_or(0, Vec::len);
        if self.repeats > MOST_REPEATS {
            return Err(format!(
                "has instances that change more than {MOST_REPEATS} material slots, which is the limit"
            ));
        }
        let bare = self.primitives.remove(&id).unwrap_or_else(|| self.add_primitives(mesh));
        let mut primitives = Vec::new();
        for (slot, mut primitive) in bare.iter().cloned() {
            let material = wearer.materials.get(slot).or(mesh.materials.get(slot));
            primitive["material"] = json!(material.map(|material| self.material(scene, material, mesh)));
            primitives.push(primitive);
        }
        self.primitives.insert(id, bare);
        let index = self.add("meshes", json!({ "primitives": primitives }));
        Ok(*self.meshes.entry(key).or_insert(index))
    }
}

/// A helper has no name, and holds its parent's mesh or children.
fn is_helper(node: &Node) -> bool {
    node.is_geometry_transform_helper || node.is_scale_helper
}

fn left_out_of(node: &Node) -> Vec<&'static str> {
    use ElementType::{LineCurve, NurbsCurve, NurbsSurface, NurbsTrimSurface};
    let has = |test: fn(&ufbx::Mesh) -> bool| node.mesh.as_deref().is_some_and(test);
    let losses = [
        (has(|mesh| !mesh.skin_deformers.is_empty()), "a skin"),
        (has(|mesh| !mesh.blend_deformers.is_empty()), "morph targets"),
        (has(|mesh| !mesh.cache_deformers.is_empty()), "a geometry cache"),
        (has(|mesh| mesh.num_point_faces + mesh.num_line_faces > 0), "points or lines"),
        (has(|mesh| mesh.uv_sets.len() > geometry::UV_SETS), "more than four UV sets"),
        (has(|mesh| mesh.color_sets.len() > 1), "a second set of vertex colours"),
        (matches!(node.attrib_type, LineCurve | NurbsCurve | NurbsSurface | NurbsTrimSurface), "curves or NURBS"),
    ];
    losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
}

/// JSON cannot hold a number that is not finite. The largest one takes its place, and is refused where it is used.
fn columns(m: &ufbx::Matrix) -> [f64; 16] {
    [m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03, m.m13, m.m23, 1.0]
        .map(|number| if number.is_finite() { number } else { f64::from(f32::MAX).powi(2) })
}
