//! glTF and GLB, and FBX once it is restated as glTF: walks the nodes and flattens their triangles into one model.

mod accessor;
mod document;
mod materials;
mod primitive;

use std::collections::BTreeSet;
use std::path::Path;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::hulls::{self, Marking};
use super::{MAX_ELEMENTS, Model, Part, Pick, Warnings, no_such_node, picks, split_lod, too_large};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, MAX_ASSET_BYTES};
use document::{Document, Node};
use materials::Slots;
use primitive::Geometry;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// The most times that primitives may be placed, which bounds the work even when they hold nothing.
const MAX_PLACEMENTS: usize = 1_000_000;

/// One appearance of a mesh.
struct Placement<'a> {
    mesh: usize,
    /// The name of its node.
    name: &'a str,
    transform: DAffine3,
    lod: usize,
    hull: Option<Marking<'a>>,
}

pub fn read(path: &Path, pick: Pick, inputs: &mut Inputs) -> Result<Model> {
    let bytes = inputs.read(path, MAX_ASSET_BYTES)?;
    flatten(&Document::parse(path, &bytes, inputs)?, pick, inputs)
}

pub fn read_fbx(path: &Path, pick: Pick, inputs: &mut Inputs) -> Result<Model> {
    let bytes = inputs.read(path, MAX_ASSET_BYTES)?;
    let document = Document::from_fbx(path, bytes, inputs)?;
    flatten(&document, pick, inputs)
}

fn flatten(document: &Document, pick: Pick, inputs: &mut Inputs) -> Result<Model> {
    let (mut model, mut slots) = (Model::default(), Slots::default());
    let placements = placements(document, pick, &mut model.warnings)?;
    check_size(document, &placements)?;
    let mut told = BTreeSet::new();
    for placement in placements {
        let mesh = document.get(&document.root.meshes, "meshes", placement.mesh)?;
        let is_drawn = placement.hull.is_none_or(|marking| marking.is_drawn);
        let mut hull = placement
            .hull
            .filter(|_| !is_drawn || placement.lod == 0)
            .map(|marking| marking.empty_hull(placement.name));
        let is_new = is_drawn && told.insert(placement.mesh);
        for (index, primitive) in mesh.primitives.iter().enumerate() {
            let geometry = Geometry::of(document, placement.mesh, index)?;
            if is_new {
                document.leave_out(geometry.left_out(), (&geometry.key, placement.name), &mut model.warnings);
            }
            let mut part = if is_drawn { geometry.part() } else { geometry.hull() }?;
            if is_drawn && part.indices.is_empty() {
                continue;
            }
            part.transform(&placement.transform);
            if !part.positions.iter().all(|position| position.is_finite()) {
                return Err(
                    document.named_error((&geometry.key, placement.name), "has a position that is not a finite number")
                );
            }
            if let Some(hull) = &mut hull {
                let mut corners =
                    Part { positions: part.positions.clone(), indices: part.indices.clone(), ..Part::default() };
                if is_drawn {
                    corners.unweld();
                }
                hulls::extend(hull, &corners.positions, corners.indices);
            }
            if is_drawn {
                part.lod = placement.lod;
                part.slot = slots.slot(document, primitive.material, &mut model, inputs)?;
                model.parts.push(part);
            }
        }
        model.hulls.extend(hull);
    }
    Ok(model)
}

/// Counts all that the placements ask for, before any of it is built.
fn check_size(document: &Document, placements: &[Placement]) -> Result<()> {
    let (mut vertices, mut triangles, mut placed) = (0_u64, 0_u64, 0);
    for placement in placements {
        for index in 0..document.get(&document.root.meshes, "meshes", placement.mesh)?.primitives.len() {
            let (corners, faces) = Geometry::of(document, placement.mesh, index)?.size(placement.hull.is_some());
            vertices = vertices.saturating_add(corners);
            (triangles, placed) = (triangles.saturating_add(faces), placed + 1);
            if vertices.max(triangles) > MAX_ELEMENTS as u64 {
                return Err(Diagnostic::new(document.path, too_large()));
            }
            if placed > MAX_PLACEMENTS {
                return Err(too_many_placements(document.path));
            }
        }
    }
    Ok(())
}

fn too_many_placements(path: &Path) -> Box<Diagnostic> {
    Diagnostic::new(path, format!("places more than {MAX_PLACEMENTS} primitives, which is the limit for one mesh"))
}

fn placements<'a>(
    document: &'a Document,
    Pick { node: wanted, own_origin }: Pick,
    warnings: &mut Warnings,
) -> Result<Vec<Placement<'a>>> {
    let root = &document.root;
    if let Some(wanted) = wanted.filter(|wanted| !root.nodes.iter().any(|node| picks(wanted, &node.name))) {
        let names = root.nodes.iter().map(|node| node.name.as_str()).filter(|name| !name.is_empty());
        return Err(no_such_node(document.path, wanted, names));
    }
    if root.nodes.is_empty() {
        return Ok((0..root.meshes.len())
            .map(|mesh| Placement { mesh, name: "", transform: DAffine3::IDENTITY, lod: 0, hull: None })
            .collect());
    }
    // A node is looked for in every scene.
    let tops = if root.scenes.is_empty() || wanted.is_some() {
        let children: BTreeSet<&usize> = root.nodes.iter().flat_map(|node| &node.children).collect();
        (0..root.nodes.len()).filter(|index| !children.contains(index)).collect()
    } else {
        let others = (root.scenes.len() > 1).then_some("more scenes than its default one");
        document.leave_out(others, ("scenes", ""), warnings);
        document.get(&root.scenes, "scenes", root.scene.unwrap_or(0))?.nodes.clone()
    };

    let animated = document.animated_nodes();
    let mut placements = Vec::new();
    let mut picks_made: Vec<Picked> = Vec::new();
    let mut visited = vec![false; root.nodes.len()];
    let mut stack: Vec<_> =
        tops.iter().rev().map(|&index| (index, DAffine3::IDENTITY, 0, wanted.is_none(), None, "")).collect();
    while let Some((index, parent, lod, mut picked, level, holder)) = stack.pop() {
        let node = document.get(&root.nodes, "nodes", index)?;
        if std::mem::replace(&mut visited[index], true) {
            return Err(document.error(format!("nodes[{index}]"), "has two parents, or is its own ancestor"));
        }
        let transform = parent * local_transform(node);
        let lod = split_lod(&node.name).map_or(lod, |(_, lod)| lod);
        // Optimisers move a node's mesh into a child without a name, which must not make a hull visible.
        let name = if node.name.is_empty() { holder } else { &node.name };
        let marking: Option<Marking> = level.or_else(|| Marking::of(name));
        if !picked && wanted.is_some_and(|wanted| picks(wanted, &node.name)) {
            let is_hull = marking.is_some_and(|marking| !marking.is_drawn);
            picks_made.push(Picked { origin: transform.translation, lod, is_hull, first: placements.len() });
            picked = true;
        }
        let level = marking.filter(|marking| marking.is_inherited);
        if picked {
            let losses = left_out_of(node, animated.contains(&index));
            document.leave_out(losses, (&format!("nodes[{index}]"), name), warnings);
        }
        if let Some(mesh) = node.mesh.filter(|_| picked) {
            let copies = instances(document, node)?;
            placements.extend(copies.into_iter().map(|copy| Placement {
                mesh,
                name,
                transform: transform * copy,
                lod,
                hull: marking,
            }));
            if placements.len() > MAX_PLACEMENTS {
                return Err(too_many_placements(document.path));
            }
        }
        let holder = if node.mesh.is_none() { name } else { "" };
        stack.extend(node.children.iter().rev().map(|&child| (child, transform, lod, picked, level, holder)));
    }
    if own_origin {
        move_to_origin(&mut placements, &picks_made);
    }
    Ok(placements)
}

/// Cameras and lights are no part of a mesh, so nobody misses them.
fn left_out_of(node: &Node, is_animated: bool) -> Vec<String> {
    let extensions = node.extensions.as_object().into_iter().flat_map(|extensions| extensions.keys());
    let extensions = extensions.filter(|name| *name != INSTANCING && !name.contains("_lights_"));
    let others = [(node.skin.is_some(), "a skin"), (is_animated, "an animation")];
    let others = others.into_iter().filter(|other| other.0).map(|other| other.1.to_owned());
    others.chain(extensions.map(|name| format!("the extension `{name}`"))).chain(node.left_out.clone()).collect()
}

/// A node that was picked by its own name, and not as the child of one.
struct Picked {
    origin: DVec3,
    lod: usize,
    is_hull: bool,
    /// Its placements run from this one to the next picked node's first.
    first: usize,
}

/// Hulls and namesakes keep their places beside the first drawn node. Kits often set LODs side by side, so each LOD goes
/// by its own first node.
fn move_to_origin(placements: &mut [Placement], picked: &[Picked]) {
    let mut origins = std::collections::BTreeMap::new();
    for node in picked.iter().filter(|node| !node.is_hull) {
        origins.entry(node.lod).or_insert(node.origin);
    }
    let finest = origins.values().next().copied().unwrap_or_default();
    for (index, node) in picked.iter().enumerate() {
        let end = picked.get(index + 1).map_or(placements.len(), |next| next.first);
        let origin = if node.is_hull { finest } else { origins[&node.lod] };
        placements[node.first..end].iter_mut().for_each(|placement| placement.transform.translation -= origin);
    }
}

fn compose(translation: DVec3, rotation: DVec4, scale: DVec3) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(scale, DQuat::from_vec4(rotation.normalize_or(DVec4::W)), translation)
}

fn local_transform(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => {
            let (rotation, scale) = (node.rotation.map_or(DVec4::W, Into::into), node.scale.unwrap_or([1.0; 3]));
            compose(node.translation.into(), rotation, scale.into())
        }
    }
}

/// The copies that `EXT_mesh_gpu_instancing` asks for, or else the one.
fn instances(document: &Document, node: &Node) -> Result<Vec<DAffine3>> {
    let attributes = &node.extensions[INSTANCING]["attributes"];
    let stream = |name: &str, width: usize| match attributes[name].as_u64() {
        Some(accessor) if document.count(accessor as usize) > MAX_PLACEMENTS as u64 => {
            Err(too_many_placements(document.path))
        }
        Some(accessor) => document.accessor(accessor as usize, &[width], DVec4::from),
        None => Ok(Vec::new()),
    };
    let (translations, rotations, scales) = (stream("TRANSLATION", 3)?, stream("ROTATION", 4)?, stream("SCALE", 3)?);
    let count = translations.len().max(rotations.len()).max(scales.len()).max(1);
    let copy = |index: usize| {
        let or = |stream: &[DVec4], default| stream.get(index).copied().unwrap_or(default);
        compose(or(&translations, DVec4::ZERO).truncate(), or(&rotations, DVec4::W), or(&scales, DVec4::ONE).truncate())
    };
    Ok((0..count).map(copy).collect())
}
