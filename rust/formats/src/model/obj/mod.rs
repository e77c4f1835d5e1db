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
use super::{
    DEFAULT_SLOT, LEFT_OUT, MAX_ELEMENTS, MISSING_ATTRIBUTE, Model, NOT_UTF8_CODE, Part, Warnings, no_such_node, picks,
    split_lod, too_large, too_many_materials,
};
use crate::diagnostic::Result;
use crate::files::{Inputs, MAX_ASSET_BYTES};
use crate::material::{Material, linear_from_srgb_share};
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
    warnings: Warnings,
}

pub fn read(path: &Path, node: Option<&str>, inputs: &mut Inputs) -> Result<Model> {
    let text = inputs.read_text(path, MAX_ASSET_BYTES)?;
    let mut reader = Reader { material: DEFAULT_SLOT, ..Reader::default() };
    let (mut names, mut libraries) = (BTreeSet::new(), BTreeSet::new());
    for statement in statements(path, &text) {
        let rest = statement.rest;
        let is_picked = || node.is_none_or(|node| picks(node, reader.object) || picks(node, reader.group));
        match &*statement.keyword {
            "v" | "vt" | "vn" => reader.add_vertex(&statement)?,
            "f" if is_picked() => reader.add_face(&statement)?,
            "p" | "l" if is_picked() => reader.leave_out("points and lines", &statement),
            "curv" | "surf" if is_picked() => reader.leave_out("curves and NURBS", &statement),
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
                if has_lost_letters(rest) {
                    reader.warnings.add_once(NOT_UTF8_CODE, NOT_UTF8, || statement.refuse(NOT_UTF8));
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
    let mut model = Model { parts, materials: reader.materials, hulls, warnings: reader.warnings };
    if !libraries.is_empty() {
        let mut library = mtl::Library::new(path, &mut model, inputs);
        libraries.iter().for_each(|name| library.read(path, name));
        library.finish(path);
    }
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

    fn leave_out(&mut self, what: &str, statement: &Statement) {
        self.warnings.add_once(LEFT_OUT, what, || statement.refuse(format!("{what} are left out of a mesh")));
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
                    let srgb = Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE);
                    self.colors.push(srgb.map(linear_from_srgb_share).extend(1.0));
                }
                self.positions.push(Vec3::new(x, y, z));
            }
        }
        if self.positions.len().max(self.uvs.len()).max(self.normals.len()) > MAX_ELEMENTS {
            return Err(statement.refuse(format!("the file {}", too_large())));
        }
        Ok(())
    }

    /// Gives the vertex that a corner of a face or a line names.
    fn position(&self, statement: &Statement, word: &str) -> Result<usize> {
        let (field, count) = (word.split('/').next().unwrap_or_default(), self.positions.len());
        if field.is_empty() {
            return Err(statement.error(word, "names no vertex"));
        }
        let index = field.parse().ok().and_then(|index| resolve(index, count));
        index.ok_or_else(|| {
            statement.error(field, format!("expected one of the {count} vertices above, found `{field}`"))
        })
    }

    /// Reads `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&mut self, statement: &Statement, word: &str) -> Result<Corner> {
        let position = self.position(statement, word)?;
        let mut fields = word.split('/').skip(1);
        let mut index = |what: &str, count: usize, instead: &str| -> Result<_> {
            let Some(field) = fields.next().filter(|field| !field.is_empty()) else { return Ok(None) };
            let expected = || format!("expected one of the {count} {what} above, found `{field}`");
            let index = resolve(field.parse().map_err(|_| statement.error(field, expected()))?, count);
            if index.is_none() {
                let locate = || statement.error(field, format!("{}; such corners get {instead}", expected()));
                self.warnings.add_once(MISSING_ATTRIBUTE, what, locate);
            }
            Ok(index)
        };
        let uv = index("texture coordinates", self.uvs.len(), "none")?;
        let normal = index("normals", self.normals.len(), "those of their faces")?;
        let normal = match (normal, self.smoothing_group) {
            (Some(normal), _) => Normal::Given(normal),
            (None, 0) => Normal::OfFace(self.triangle_count),
            (None, group) => Normal::OfSmoothingGroup(group),
        };
        Ok(Corner { position, uv, normal })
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

/// An index counts from 1, or back from the last of the `count` so far.
fn resolve(index: i64, count: usize) -> Option<usize> {
    let index = if index < 0 { count as i64 + index } else { index - 1 };
    usize::try_from(index).ok().filter(|&index| index < count)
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
