//! Wavefront OBJ.
//!
//! Read here, not by `tobj`, which gives no line numbers, ignores smoothing groups and fans out concave faces.

mod mtl;
mod outline;
mod polylines;
mod statement;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use glam::{Vec2, Vec3, Vec4};
use splinelay_core::HullDef;
use splinelay_core::limits::MAX_SLOTS;

use super::hulls::{self, Marking};
use super::{DEFAULT_SLOT, MAX_ELEMENTS, Model, Part, no_such_node, picks, split_lod, too_large, too_many_materials};
use crate::diagnostic::Result;
use crate::files::{Inputs, MAX_ASSET_BYTES};
use crate::material::Material;
use crate::text::{NOT_UTF8, has_lost_letters};
pub use outline::Outline;
pub use polylines::read_polylines;
use statement::{Statement, statements};

/// Ear clipping takes quadratic time at worst.
const MAX_FACE_CORNERS: usize = 10_000;
const MAX_LIBRARIES: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    position: usize,
    uv: Option<usize>,
    normal: Normal,
}

/// Corners with equal values share a normal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Normal {
    Given(usize),
    OfSmoothingGroup(u32),
    OfFace(usize),
}

#[derive(Default)]
struct Reader<'a> {
    positions: Vec<Vec3>,
    /// Empty until a vertex has a colour.
    colors: Vec<Vec4>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    object: &'a str,
    group: &'a str,
    /// How many objects have begun, since two may have one name.
    object_count: usize,
    /// If the object or group is a hull, with the hull's name.
    hull: Option<(Marking<'a>, &'a str)>,
    /// By object and name.
    hulls: BTreeMap<(usize, &'a str), HullDef>,
    material: &'a str,
    smoothing_group: u32,
    triangle_count: usize,
    slots: BTreeMap<&'a str, usize>,
    /// Triangle corners, by LOD and slot.
    triangles: BTreeMap<(usize, usize), Vec<Corner>>,
    /// Sums of face normals, by position, for corners that give none. Keyed so, a UV seam leaves no crease.
    face_normals: HashMap<(usize, Normal), Vec3>,
    materials: Vec<Material>,
}

pub fn read(path: &Path, node: Option<&str>, inputs: &mut Inputs) -> Result<Model> {
    let text = inputs.read_text(path, MAX_ASSET_BYTES)?;
    let mut reader = Reader { material: DEFAULT_SLOT, ..Reader::default() };
    let (mut names, mut libraries, mut lost_letters) = (BTreeSet::new(), BTreeSet::new(), None);
    for statement in statements(path, &text) {
        let rest = statement.rest;
        match &*statement.keyword {
            "v" | "vt" | "vn" => reader.add_vertex(&statement)?,
            "f" if node.is_none_or(|node| picks(node, reader.object) || picks(node, reader.group)) => {
                reader.add_face(&statement)?;
            }
            "o" => {
                (reader.object, reader.object_count) = (statement.name()?, reader.object_count + 1);
                reader.enter_group("");
            }
            "g" => reader.enter_group(statement.name()?),
            "s" => {
                let word = statement.words().next().unwrap_or_default();
                reader.smoothing_group = word.parse().unwrap_or(u32::from(word.eq_ignore_ascii_case("on")));
            }
            "usemtl" => {
                reader.material = if rest.is_empty() { DEFAULT_SLOT } else { statement.name()? };
                if lost_letters.is_none() && has_lost_letters(rest) {
                    lost_letters = Some(*statement.refuse(NOT_UTF8));
                }
            }
            "mtllib" => {
                libraries.extend(mtl::library_names(path, &statement).take(MAX_LIBRARIES + 1));
                if libraries.len() > MAX_LIBRARIES {
                    return Err(statement.refuse(format!("expected at most {MAX_LIBRARIES} libraries")));
                }
            }
            _ => {}
        }
        if matches!(&*statement.keyword, "o" | "g") && !rest.is_empty() {
            names.insert(rest);
        }
    }
    if let Some(node) = node.filter(|node| !names.iter().any(|name| picks(node, name))) {
        return Err(no_such_node(path, node, names));
    }

    let parts = reader.triangles.iter().map(|(&(lod, slot), corners)| Part { lod, slot, ..reader.weld(corners) });
    let (parts, hulls) = (parts.collect(), reader.hulls.into_values().collect());
    let mut model = Model { parts, materials: reader.materials, hulls, warnings: Vec::new(), lost_letters };
    let mut library = mtl::Library::new(path, &mut model, inputs);
    libraries.iter().for_each(|name| library.read(path, name));
    Ok(model)
}

impl<'a> Reader<'a> {
    /// The groups of an object with Torque's name are the meshes below it. Those of any other hull are parts of it.
    fn enter_group(&mut self, group: &'a str) {
        let name_below =
            |marking: &Marking| if marking.is_inherited && !group.is_empty() { group } else { self.object };
        let of_object = Marking::of(self.object).map(|marking| (marking, name_below(&marking)));
        (self.group, self.hull) = (group, of_object.or_else(|| Some((Marking::of(group)?, group))));
    }

    fn add_vertex(&mut self, statement: &Statement) -> Result<()> {
        let (numbers, count) = statement.numbers::<6>(if statement.keyword == "vt" { 1 } else { 3 })?;
        let [x, y, z, red, green, blue] = numbers.map(|number| if number.is_finite() { number } else { 0.0 });
        match &*statement.keyword {
            "vt" => self.uvs.push(Vec2::new(x, 1.0 - y)),
            "vn" => self.normals.push(Vec3::new(x, y, z)),
            _ if !numbers.iter().all(|number| number.is_finite()) => {
                return Err(statement.error(statement.rest, "expected finite numbers"));
            }
            _ => {
                if count == 6 {
                    self.colors.resize(self.positions.len(), Vec4::ONE);
                    self.colors.push(Vec4::new(red, green, blue, 1.0).clamp(Vec4::ZERO, Vec4::ONE));
                }
                self.positions.push(Vec3::new(x, y, z));
            }
        }
        if self.positions.len().max(self.uvs.len()).max(self.normals.len()) > MAX_ELEMENTS {
            return Err(statement.refuse(format!("the file {}", too_large())));
        }
        Ok(())
    }

    /// Reads `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, statement: &Statement, word: &str) -> Result<Corner> {
        let mut fields = word.split('/');
        let mut index = |what: &str, count: usize| {
            let Some(field) = fields.next().filter(|field| !field.is_empty()) else { return Ok(None) };
            let index = field.parse::<i64>().ok().map(|index| if index < 0 { count as i64 + index } else { index - 1 });
            match index.filter(|index| (0..count as i64).contains(index)) {
                Some(index) => Ok(Some(index as usize)),
                None => {
                    Err(statement.error(field, format!("expected one of the {count} {what} above, found `{field}`")))
                }
            }
        };
        let position = index("vertices", self.positions.len())?;
        let (uv, normal) = (index("texture coordinates", self.uvs.len())?, index("normals", self.normals.len())?);
        let normal = match (normal, self.smoothing_group) {
            (Some(normal), _) => Normal::Given(normal),
            (None, 0) => Normal::OfFace(self.triangle_count),
            (None, group) => Normal::OfSmoothingGroup(group),
        };
        Ok(Corner { position: position.ok_or_else(|| statement.error(word, "names no vertex"))?, uv, normal })
    }

    fn add_face(&mut self, statement: &Statement) -> Result<()> {
        let words = statement.words().take(MAX_FACE_CORNERS + 1);
        let corners = words.map(|word| self.corner(statement, word)).collect::<Result<Vec<_>>>()?;
        if !(3..=MAX_FACE_CORNERS).contains(&corners.len()) {
            return Err(statement.refuse(format!("expected 3 to {MAX_FACE_CORNERS} corners")));
        }
        let outline: Vec<Vec3> = corners.iter().map(|corner| self.positions[corner.position]).collect();
        let (order, normal) = triangulate(&outline);
        for corner in corners.iter().filter(|corner| !matches!(corner.normal, Normal::Given(_))) {
            *self.face_normals.entry((corner.position, corner.normal)).or_default() += normal;
        }
        self.triangle_count += order.len() / 3;
        if self.triangle_count > MAX_ELEMENTS {
            return Err(statement.refuse(format!("the file {}", too_large())));
        }
        let lod = split_lod(self.group).or(split_lod(self.object)).map_or(0, |(_, lod)| lod);
        if let Some((marking, name)) = self.hull.filter(|(marking, _)| !marking.is_drawn || lod == 0) {
            let hull = self.hulls.entry((self.object_count, name)).or_insert_with(|| marking.empty_hull(name));
            hulls::extend(hull, &outline, order.iter().map(|&corner| corner as u32));
            if !marking.is_drawn {
                return Ok(());
            }
        }
        if self.slots.len() == MAX_SLOTS && !self.slots.contains_key(self.material) {
            return Err(statement.refuse(format!("the file {}", too_many_materials())));
        }
        let slot = *self.slots.entry(self.material).or_insert_with(|| {
            self.materials.push(Material::plain(self.material));
            self.materials.len() - 1
        });
        self.triangles.entry((lod, slot)).or_default().extend(order.into_iter().map(|corner| corners[corner]));
        Ok(())
    }

    fn weld(&self, corners: &[Corner]) -> Part {
        let mut part = Part::default();
        part.uv_sets.resize(usize::from(corners.iter().any(|corner| corner.uv.is_some())), Vec::new());
        let mut vertices = HashMap::new();
        for corner in corners {
            let vertex = *vertices.entry(corner).or_insert_with(|| {
                part.positions.push(self.positions[corner.position]);
                part.normals.push(match corner.normal {
                    Normal::Given(index) => self.normals[index],
                    shared => self.face_normals[&(corner.position, shared)],
                });
                if let Some(uvs) = part.uv_sets.first_mut() {
                    uvs.push(corner.uv.map_or(Vec2::ZERO, |index| self.uvs[index]));
                }
                if !self.colors.is_empty() {
                    part.colors.push(self.colors.get(corner.position).copied().unwrap_or(Vec4::ONE));
                }
                part.positions.len() as u32 - 1
            });
            part.indices.push(vertex);
        }
        part
    }
}

/// The triangles of a polygon, as indices into its outline, and its normal, twice as long as its area.
fn triangulate(outline: &[Vec3]) -> (Vec<usize>, Vec3) {
    let fan = (1..outline.len() - 1).map(|corner| [0, corner, corner + 1]);
    let area = |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).cross(outline[c] - outline[a]);
    let normal: Vec3 = fan.clone().map(area).sum();
    let Some(axis) = normal.try_normalize().filter(|_| fan.clone().any(|triangle| area(triangle).dot(normal) < 0.0))
    else {
        return (fan.flatten().collect(), normal);
    };
    let (right, up) = axis.any_orthonormal_pair();
    let flat = outline.iter().map(|&corner| corner - outline[0]).map(|corner| [corner.dot(right), corner.dot(up)]);
    let mut order: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut order);
    for triangle in order.chunks_exact_mut(3) {
        if area([triangle[0], triangle[1], triangle[2]]).dot(normal) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    (order, normal)
}
