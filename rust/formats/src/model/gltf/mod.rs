//! glTF and GLB: walks the nodes and flattens their triangles into one model.

mod accessor;
mod document;
mod materials;

use std::path::Path;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4, Vec2, Vec3, Vec4};

use super::hulls::{self, Marking};
use super::{MAX_ELEMENTS, Model, Part, Pick, no_such_node, picks, split_lod, too_large};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, MAX_ASSET_BYTES};
use document::{Document, Node, Primitive};
use materials::Slots;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
/// The most times that primitives may be placed, which bounds the work even when they hold nothing.
const MAX_PLACEMENTS: usize = 1_000_000;

/// One appearance of a mesh.
struct Placement<'a> {
    mesh: usize,
    transform: DAffine3,
    lod: usize,
    /// If it is a hull, with its node's name.
    hull: Option<(Marking<'a>, &'a str)>,
}

pub fn read(path: &Path, pick: Pick, inputs: &mut Inputs) -> Result<Model> {
    let bytes = inputs.read(path, MAX_ASSET_BYTES)?;
    let document = Document::parse(path, &bytes, inputs)?;
    let (mut model, mut slots) = (Model::default(), Slots::default());
    let placements = placements(&document, pick)?;
    check_size(&document, &placements)?;
    for placement in placements {
        let mesh = document.get(&document.root.meshes, "meshes", placement.mesh)?;
        let is_drawn = placement.hull.is_none_or(|(marking, _)| marking.is_drawn);
        let mut hull =
            placement.hull.filter(|_| !is_drawn || placement.lod == 0).map(|(marking, name)| marking.empty_hull(name));
        for (index, primitive) in mesh.primitives.iter().enumerate() {
            let key = format!("meshes[{}].primitives[{index}]", placement.mesh);
            let mut part = if is_drawn {
                read_primitive(&document, primitive, &key)
            } else {
                read_hull(&document, primitive, &key)
            }?;
            if is_drawn && part.indices.is_empty() {
                continue;
            }
            part.transform(&placement.transform);
            if !part.positions.iter().all(|position| position.is_finite()) {
                return Err(document.error(key, "has a position that is not a finite number"));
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
                part.slot = slots.slot(&document, primitive.material, &mut model, inputs)?;
                model.parts.push(part);
            }
        }
        model.hulls.extend(hull);
    }
    Ok(model)
}

/// From the accessors' counts alone, since a small file can ask for any amount.
fn check_size(document: &Document, placements: &[Placement]) -> Result<()> {
    let (mut vertices, mut triangles, mut placed) = (0_u64, 0_u64, 0);
    for placement in placements {
        for primitive in &document.get(&document.root.meshes, "meshes", placement.mesh)?.primitives {
            let positions = primitive.attributes.get("POSITION").map_or(0, |&accessor| document.count(accessor));
            let corners = primitive.indices.map_or(positions, |accessor| document.count(accessor));
            let faces =
                if matches!(primitive.mode, Some(STRIP | FAN)) { corners.saturating_sub(2) } else { corners / 3 };
            let is_unwelded = placement.hull.is_some() || !primitive.attributes.contains_key("NORMAL");
            vertices = vertices.saturating_add(positions.max(if is_unwelded { faces.saturating_mul(3) } else { 0 }));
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

fn placements<'a>(document: &'a Document, Pick { node: wanted, own_origin }: Pick) -> Result<Vec<Placement<'a>>> {
    let root = &document.root;
    if let Some(wanted) = wanted.filter(|wanted| !root.nodes.iter().any(|node| picks(wanted, &node.name))) {
        let names = root.nodes.iter().map(|node| node.name.as_str()).filter(|name| !name.is_empty());
        return Err(no_such_node(document.path, wanted, names));
    }
    if root.nodes.is_empty() {
        return Ok((0..root.meshes.len())
            .map(|mesh| Placement { mesh, transform: DAffine3::IDENTITY, lod: 0, hull: None })
            .collect());
    }
    // A node is looked for in every scene.
    let tops = if root.scenes.is_empty() || wanted.is_some() {
        let children: std::collections::BTreeSet<&usize> = root.nodes.iter().flat_map(|node| &node.children).collect();
        (0..root.nodes.len()).filter(|index| !children.contains(index)).collect()
    } else {
        document.get(&root.scenes, "scenes", root.scene.unwrap_or(0))?.nodes.clone()
    };

    let mut placements = Vec::new();
    let mut picks_made: Vec<Picked> = Vec::new();
    let mut visited = vec![false; root.nodes.len()];
    let mut stack: Vec<_> =
        tops.iter().rev().map(|&index| (index, DAffine3::IDENTITY, 0, wanted.is_none(), None)).collect();
    while let Some((index, parent, lod, mut picked, level)) = stack.pop() {
        let node = document.get(&root.nodes, "nodes", index)?;
        if std::mem::replace(&mut visited[index], true) {
            return Err(document.error(format!("nodes[{index}]"), "has two parents, or is its own ancestor"));
        }
        let transform = parent * local_transform(node);
        let lod = split_lod(&node.name).map_or(lod, |(_, lod)| lod);
        let marking: Option<Marking> = level.or_else(|| Marking::of(&node.name));
        if !picked && wanted.is_some_and(|wanted| picks(wanted, &node.name)) {
            let is_hull = marking.is_some_and(|marking| !marking.is_drawn);
            picks_made.push(Picked { origin: transform.translation, lod, is_hull, first: placements.len() });
            picked = true;
        }
        let (hull, level) =
            (marking.map(|marking| (marking, node.name.as_str())), marking.filter(|marking| marking.is_inherited));
        if let Some(mesh) = node.mesh.filter(|_| picked) {
            let copies = instances(document, node)?;
            placements.extend(copies.into_iter().map(|copy| Placement {
                mesh,
                transform: transform * copy,
                lod,
                hull,
            }));
            if placements.len() > MAX_PLACEMENTS {
                return Err(too_many_placements(document.path));
            }
        }
        stack.extend(node.children.iter().rev().map(|&child| (child, transform, lod, picked, level)));
    }
    if own_origin {
        move_to_origin(&mut placements, &picks_made);
    }
    Ok(placements)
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
    let attributes = &node.extensions["EXT_mesh_gpu_instancing"]["attributes"];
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

/// The positions in an accessor, and the primitive's indices into them.
fn read_corners(
    document: &Document,
    primitive: &Primitive,
    positions: usize,
    key: &str,
) -> Result<(Vec<Vec3>, Vec<u32>)> {
    let positions = document.accessor(positions, &[3], |value| DVec4::from(value).truncate().as_vec3())?;
    let count = positions.len();
    let corners = match primitive.indices {
        Some(indices) => document.accessor(indices, &[1], |[index, ..]| index as u32)?,
        None => (0..count as u32).collect(),
    };
    if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
        return Err(document.error(key, format!("uses vertex {index}, but has only {count}")));
    }
    Ok((positions, corners))
}

/// Each position that the primitive uses, also as a point or in a line.
fn read_hull(document: &Document, primitive: &Primitive, key: &str) -> Result<Part> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(Part::default()) };
    let (positions, indices) = read_corners(document, primitive, positions, key)?;
    let (mut part, mode) = (Part { positions, indices, ..Part::default() }, primitive.mode.unwrap_or(TRIANGLES));
    part.unweld();
    part.indices = if (TRIANGLES..=FAN).contains(&mode) { triangle_list(mode, &part.indices) } else { Vec::new() };
    Ok(part)
}

/// Points and lines give an empty part.
fn read_primitive(document: &Document, primitive: &Primitive, key: &str) -> Result<Part> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    let Some(&positions) = primitive.attributes.get("POSITION").filter(|_| (TRIANGLES..=FAN).contains(&mode)) else {
        return Ok(Part::default());
    };
    let (positions, corners) = read_corners(document, primitive, positions, key)?;
    let count = positions.len();
    let attribute = |name: &str, widths: &[usize]| {
        let Some(&accessor) = primitive.attributes.get(name) else { return Ok(Vec::new()) };
        // Exporters leave NaN in the normals and UVs of degenerate triangles.
        let values = document.accessor(accessor, widths, |value| {
            Vec4::from(value.map(|number| Some(number as f32).filter(|number| number.is_finite()).unwrap_or(0.0)))
        })?;
        if values.len() != count {
            return Err(document.error(key, format!("has {} values of {name} for {count} positions", values.len())));
        }
        Ok(values)
    };
    let uv_names = ["TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3"];
    let uv_sets = uv_names.into_iter().take_while(|&name| primitive.attributes.contains_key(name));
    let uv_sets = uv_sets.map(|name| Ok(attribute(name, &[2])?.iter().map(|uv| Vec2::new(uv.x, uv.y)).collect()));

    let mut part = Part {
        normals: attribute("NORMAL", &[3])?.into_iter().map(Vec4::truncate).collect::<Vec<Vec3>>(),
        tangents: attribute("TANGENT", &[4])?,
        colors: attribute("COLOR_0", &[3, 4])?.iter().map(|color| color.clamp(Vec4::ZERO, Vec4::ONE)).collect(),
        uv_sets: uv_sets.collect::<Result<_>>()?,
        indices: triangle_list(mode, &corners),
        positions,
        ..Part::default()
    };
    if part.normals.is_empty() {
        part.unweld();
    }
    Ok(part)
}

/// Leaves out triangles that repeat a vertex, with which strips are joined.
fn triangle_list(mode: u32, corners: &[u32]) -> Vec<u32> {
    let count = if mode == TRIANGLES { corners.len() / 3 } else { corners.len().saturating_sub(2) };
    let triangle = |n: usize| match mode {
        STRIP => [n, n + 1 + n % 2, n + 2 - n % 2],
        FAN => [n + 1, n + 2, 0],
        _ => [3 * n, 3 * n + 1, 3 * n + 2],
    };
    let triangles = (0..count).map(|n| triangle(n).map(|corner| corners[corner]));
    triangles.filter(|[a, b, c]| a != b && b != c && c != a).flatten().collect()
}
