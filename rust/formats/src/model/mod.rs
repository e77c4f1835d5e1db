//! What a mesh file holds, in the file's own space: metres, Y up, right-handed, anticlockwise front faces.

mod gltf;
mod hulls;
mod maps;
mod obj;
mod part;
mod warnings;

use std::path::Path;

use glam::{Vec2, Vec3};
use splinelay_core::HullDef;
use splinelay_core::limits::MAX_SLOTS;

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::files::Inputs;
use crate::material::Material;
use hulls::Marking;
pub use obj::{Outline, read_polylines};
pub use part::Part;
pub use warnings::Warnings;
use warnings::{LEFT_OUT, MISSING_ATTRIBUTE, MISSING_TEXTURE, NOT_UTF8_CODE};

/// The most vertices, and the most triangles, in one model. Nodes that repeat a mesh count each time.
const MAX_ELEMENTS: usize = 20_000_000;
/// The slot of triangles that name no material.
pub(crate) const DEFAULT_SLOT: &str = "default";

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// One a slot, in the order of first use.
    pub materials: Vec<Material>,
    /// Unlike the parts, they are in the core's axes and units.
    pub hulls: Vec<HullDef>,
    pub warnings: Warnings,
}

/// What to take out of a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pick<'a> {
    /// The node to take, with its children, LODs and hulls. `None` takes the whole file.
    pub node: Option<&'a str>,
    /// A glTF or FBX node is moved to its own origin. An OBJ file's objects have none.
    pub own_origin: bool,
}

impl<'a> Pick<'a> {
    /// Leaves the node where its file has it.
    pub fn in_place(node: Option<&'a str>) -> Self {
        Self { node, own_origin: false }
    }
}

impl Model {
    /// Reads a `.glb`, `.gltf`, `.fbx` or `.obj` file.
    pub fn read(path: &Path, pick @ Pick { node, .. }: Pick, inputs: &mut Inputs) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut model = match extension.as_str() {
            "glb" | "gltf" => gltf::read(path, pick, inputs)?,
            "fbx" => gltf::read_fbx(path, pick, inputs)?,
            "obj" => obj::read(path, node, inputs)?,
            _ => return Err(Diagnostic::new(path, "expected a .glb, .gltf, .fbx or .obj file")),
        };
        model.parts.retain(|part| !part.indices.is_empty());
        model.hulls.retain(|hull| !hull.positions.is_empty());
        if model.parts.is_empty() {
            let subject = node.map_or(String::new(), |node| format!("node `{node}` "));
            return Err(Diagnostic::new(
                path,
                format!("{subject}has no triangles (points, lines and hulls do not count)"),
            ));
        }
        model.parts.iter_mut().for_each(Part::repair_directions);
        model.close_gaps_between_lods();
        Ok(model)
    }

    /// A box around the origin. Its top wears the first slot, and its other faces the second if there is one.
    pub(crate) fn centred_box(size: Vec3, slots: &[&str]) -> Self {
        let faces = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        let mut parts = vec![Part::default(); slots.len().min(2)];
        for normal in faces {
            let slot = usize::from(normal != Vec3::Y).min(parts.len() - 1);
            let right = if normal.y == 0.0 { Vec3::Y.cross(normal) } else { Vec3::X };
            let (up, part) = (normal.cross(right), &mut parts[slot]);
            part.slot = slot;
            part.uv_sets.resize(1, Vec::new());
            part.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| part.positions.len() as u32 + corner));
            for (u, v) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                part.positions.push((normal + right * u + up * v) * size / 2.0);
                part.normals.push(normal);
                part.uv_sets[0].push(Vec2::new(1.0 + u, 1.0 - v) / 2.0);
            }
        }
        Self { parts, materials: slots.iter().map(|slot| Material::plain(slot)).collect(), ..Self::default() }
    }

    /// Renumbers the LODs 0, 1, 2 …, whichever numbers the file used.
    fn close_gaps_between_lods(&mut self) {
        let mut levels: Vec<usize> = self.parts.iter().map(|part| part.lod).collect();
        levels.sort_unstable();
        levels.dedup();
        for part in &mut self.parts {
            part.lod = levels.partition_point(|&level| level < part.lod);
        }
    }
}

/// Splits `rock_LOD2` into `rock` and 2. Blender adds `.001` to a name that it already has.
fn split_lod(name: &str) -> Option<(&str, usize)> {
    let name = Marking::of(name).filter(|marking| marking.is_drawn).map_or(name, |marking| marking.stem);
    let (stem, suffix) = name.rsplit_once('_')?;
    let number = suffix.get(3..).filter(|_| suffix[..3].eq_ignore_ascii_case("lod"))?;
    Some((stem, number.split('.').next()?.parse().ok()?))
}

/// Whether `node = wanted` picks the node called `name`.
fn picks(wanted: &str, name: &str) -> bool {
    name == wanted
        || split_lod(name).is_some_and(|(stem, _)| stem == wanted)
        || Marking::of(name).is_some_and(|marking| marking.belongs_to(wanted))
}

fn no_such_node<'a>(path: &Path, wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Box<Diagnostic> {
    Diagnostic::new(path, format!("has no node named `{wanted}`; {}", suggest(wanted, names)))
}

fn too_many_materials() -> String {
    format!("uses more than {MAX_SLOTS} materials, which is the limit for one mesh")
}

fn too_large() -> String {
    format!("has more than {MAX_ELEMENTS} vertices or triangles, which is the limit for one mesh")
}
