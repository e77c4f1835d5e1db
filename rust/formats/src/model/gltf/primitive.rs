//! One primitive's vertices and triangles, from its accessors or from its Draco data.

use std::collections::BTreeMap;

use glam::{DVec4, Vec2, Vec3, Vec4};
use serde::Deserialize;
use splinelay_core::limits::MAX_UV_SETS;

use super::document::{Document, Primitive};
use crate::diagnostic::Result;
use crate::material::linear_from_srgb_share;
use crate::model::{MAX_ELEMENTS, Part};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
const DRACO: &str = "KHR_draco_mesh_compression";
const UV_SETS: [&str; MAX_UV_SETS] = ["TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Draco {
    buffer_view: usize,
    attributes: BTreeMap<String, u32>,
}

/// What a primitive's Draco data holds.
pub struct Unpacked {
    indices: Vec<u32>,
    /// By name, each with its numbers for one vertex.
    attributes: BTreeMap<String, (usize, Vec<f32>)>,
}

pub struct Geometry<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    unpacked: Option<&'a Unpacked>,
    /// The primitive's place in the file.
    pub key: String,
}

fn is_read(attribute: &str) -> bool {
    ["POSITION", "NORMAL", "TANGENT", "COLOR_0"].contains(&attribute) || UV_SETS.contains(&attribute)
}

fn unpack(document: &Document, primitive: &Primitive, key: &str) -> Result<Unpacked> {
    let error = |why: String| document.error(key, why);
    let draco = Draco::deserialize(&primitive.extensions[DRACO]).map_err(|why| error(format!("{DRACO}: {why}")))?;
    let (mut names, mut wanted) = (Vec::new(), Vec::new());
    for (name, &id) in draco.attributes.iter().filter(|(name, _)| is_read(name)) {
        if let Some(&accessor) = primitive.attributes.get(name) {
            names.push(name.clone());
            wanted.push((id, document.elements(accessor)?.width));
        }
    }
    let (bytes, _) = document.view(draco.buffer_view)?;
    let (indices, numbers) = (document.decoders.draco)(bytes, &wanted, MAX_ELEMENTS).map_err(error)?;
    let widths = wanted.into_iter().map(|(_, width)| width);
    Ok(Unpacked { indices, attributes: names.into_iter().zip(widths.zip(numbers)).collect() })
}

impl<'a> Geometry<'a> {
    /// Draco data is decoded once, and only if the file has no plain copy beside it.
    pub fn of(document: &'a Document, mesh: usize, index: usize) -> Result<Self> {
        let primitive = &document.root.meshes[mesh].primitives[index];
        let key = format!("meshes[{mesh}].primitives[{index}]");
        let positions = primitive.attributes.get("POSITION").and_then(|&index| document.root.accessors.get(index));
        let is_packed =
            primitive.extensions.contains_key(DRACO) && positions.is_some_and(|it| it.buffer_view.is_none());
        if is_packed && primitive.unpacked.get().is_none() {
            _ = primitive.unpacked.set(unpack(document, primitive, &key)?);
        }
        Ok(Self { document, primitive, unpacked: primitive.unpacked.get(), key })
    }

    fn mode(&self) -> u32 {
        // Draco gives a list of triangles, also where it was given a strip.
        let mode = self.primitive.mode.unwrap_or(TRIANGLES);
        if self.unpacked.is_some() && mode == STRIP { TRIANGLES } else { mode }
    }

    fn has_triangles(&self) -> bool {
        (TRIANGLES..=FAN).contains(&self.mode())
    }

    /// Gives its vertices and its triangles without reading an accessor, since a small file can ask for any amount.
    pub fn size(&self, is_hull: bool) -> (u64, u64) {
        let attributes = &self.primitive.attributes;
        let positions = match self.unpacked.and_then(|unpacked| unpacked.attributes.get("POSITION")) {
            Some((width, numbers)) => (numbers.len() / width) as u64,
            None => attributes.get("POSITION").map_or(0, |&accessor| self.document.count(accessor)),
        };
        let corners = match self.unpacked {
            Some(unpacked) => unpacked.indices.len() as u64,
            None => self.primitive.indices.map_or(positions, |accessor| self.document.count(accessor)),
        };
        let faces = if matches!(self.mode(), STRIP | FAN) { corners.saturating_sub(2) } else { corners / 3 };
        let is_unwelded = is_hull || !attributes.contains_key("NORMAL");
        (positions.max(if is_unwelded { faces.saturating_mul(3) } else { 0 }), faces)
    }

    /// Names what a drawn primitive has and a part cannot hold.
    pub fn left_out(&self) -> Vec<String> {
        let Primitive { attributes, extensions, targets, .. } = self.primitive;
        // Those of a skin are told with the node that has it.
        let is_told = |name: &&String| !is_read(name) && !name.starts_with("JOINTS_") && !name.starts_with("WEIGHTS_");
        let attributes = attributes.keys().filter(is_told).map(|name| format!("the attribute `{name}`"));
        let extensions = extensions.keys().filter(|name| *name != DRACO).map(|name| format!("the extension `{name}`"));
        let others = [(!self.has_triangles(), "points or lines"), (!targets.is_empty(), "morph targets")];
        let others = others.into_iter().filter(|other| other.0).map(|other| other.1.to_owned());
        others.chain(attributes).chain(extensions).collect()
    }

    /// Is empty if the primitive lacks the attribute.
    fn attribute<T: Clone>(&self, name: &str, widths: &[usize], convert: fn([f64; 4]) -> T) -> Result<Vec<T>> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(Vec::new()) };
        let Some((width, numbers)) = self.unpacked.and_then(|unpacked| unpacked.attributes.get(name)) else {
            return self.document.accessor(accessor, widths, convert);
        };
        let elements = self.document.elements_of_width(accessor, widths)?;
        let element =
            |numbers: &[f32]| std::array::from_fn(|n| numbers.get(n).map_or(1.0, |&it| elements.scaled(it.into())));
        Ok(numbers.chunks_exact(*width).map(element).map(convert).collect())
    }

    /// Gives the positions, and the indices into them.
    fn corners(&self) -> Result<(Vec<Vec3>, Vec<u32>)> {
        let positions = self.attribute("POSITION", &[3], |value| DVec4::from(value).truncate().as_vec3())?;
        let count = positions.len();
        let corners = match (self.unpacked, self.primitive.indices) {
            (Some(unpacked), _) => unpacked.indices.clone(),
            (None, Some(indices)) => self.document.accessor(indices, &[1], |[index, ..]| index as u32)?,
            (None, None) => (0..count as u32).collect(),
        };
        if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
            return Err(self.document.error(&self.key, format!("uses vertex {index}, but has only {count}")));
        }
        Ok((positions, corners))
    }

    /// Gives each position that the primitive uses, also as a point or in a line.
    pub fn hull(&self) -> Result<Part> {
        if !self.primitive.attributes.contains_key("POSITION") {
            return Ok(Part::default());
        }
        let (positions, indices) = self.corners()?;
        let mut part = Part { positions, indices, ..Part::default() };
        part.unweld();
        part.indices = if self.has_triangles() { triangle_list(self.mode(), &part.indices) } else { Vec::new() };
        Ok(part)
    }

    /// Points and lines give an empty part.
    pub fn part(&self) -> Result<Part> {
        let has = |name: &str| self.primitive.attributes.contains_key(name);
        if !has("POSITION") || !self.has_triangles() {
            return Ok(Part::default());
        }
        let (positions, corners) = self.corners()?;
        let count = positions.len();
        let attribute = |name: &str, widths: &[usize]| {
            // Exporters leave NaN in the normals and UVs of degenerate triangles.
            let values = self.attribute(name, widths, |value| {
                Vec4::from(value.map(|number| Some(number as f32).filter(|number| number.is_finite()).unwrap_or(0.0)))
            })?;
            if has(name) && values.len() != count {
                let message = format!("has {} values of {name} for {count} positions", values.len());
                return Err(self.document.error(&self.key, message));
            }
            Ok(values)
        };
        let uv_sets = UV_SETS.into_iter().take_while(|name| has(name));
        let uv_sets = uv_sets.map(|name| Ok(attribute(name, &[2])?.iter().map(|uv| Vec2::new(uv.x, uv.y)).collect()));
        let linear = |color: &Vec4| match color.clamp(Vec4::ZERO, Vec4::ONE) {
            color if self.document.is_fbx => color.truncate().map(linear_from_srgb_share).extend(color.w),
            color => color,
        };

        let mut part = Part {
            normals: attribute("NORMAL", &[3])?.into_iter().map(Vec4::truncate).collect::<Vec<Vec3>>(),
            tangents: attribute("TANGENT", &[4])?,
            colors: attribute("COLOR_0", &[3, 4])?.iter().map(linear).collect(),
            uv_sets: uv_sets.collect::<Result<_>>()?,
            indices: triangle_list(self.mode(), &corners),
            positions,
            ..Part::default()
        };
        if part.normals.is_empty() {
            part.unweld();
        }
        Ok(part)
    }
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
