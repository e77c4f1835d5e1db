//! `[ground]`: a mesh file or a heightmap, which answers the core's rays and shows in exports.

mod files;
mod grid;
mod heightmap;
mod raw;
mod source;
mod tiles;
mod triangles;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, Vec4};
use splinelay_core::limits::{MAX_COORDINATE, MAX_SCALE};
use splinelay_core::settings::{Earthworks, Handle, Surfaces};
use splinelay_core::{
    GroundHit, GroundRay, HeightGrid, HostGround, HostHeights, Level, ShapedTerrain, Space, Transform,
};

use super::assets::AssetReader;
use super::document::{Value, members};
use crate::diagnostic::Result;
use crate::files::beside;
use crate::model::{Model, Part, Pick};
pub use files::HeightmapFiles;
use heightmap::Heightmap;
use tiles::{Shaping, Tile};
use triangles::TriangleGround;

/// How far, in centimetres, a ray may pass the ground or fall short of it and still hit. Meshes are `f32` metres, so
/// an edge that was modelled at a round number lies a little to one side of it.
const REACH: f64 = 0.01;
const HEIGHTMAP_KEYS: [&str; 8] =
    ["cell_size", "size", "height_range", "samples", "sample_type", "sample_unit", "material", "uv_size"];
const MESH_KEYS: [&str; 2] = ["node", "scale"];

pub struct Ground {
    shape: Shape,
    /// By slot.
    pub materials: Vec<Handle>,
    pub is_visible: bool,
    /// This is set once all the splines have their beds, if any shapes a heightmap.
    shaped: OnceLock<ShapedTerrain>,
    /// These are the paints that have a material's look, with their colours, and the colour of the bare ground.
    paints: (Vec<(String, Vec4)>, Vec4),
}

enum Shape {
    Heightmap(Heightmap),
    Mesh { model: Arc<Model>, transform: Transform, tree: TriangleGround },
}

/// Where a vertical line meets the ground.
#[derive(Clone, Copy, Debug)]
struct Contact {
    height: f64,
    normal: DVec3,
}

impl Ground {
    pub fn read(table: Value, assets: &mut AssetReader) -> Result<Self> {
        let (mut origin, mut is_visible) = (DVec3::ZERO, true);
        members!(table, besides ["file", "heightmap"], besides HEIGHTMAP_KEYS, besides MESH_KEYS, |value| {
            "origin" => origin = value.position()?,
            "visible" => is_visible = value.boolean()?,
        });
        table.at_most_one_of("file", "heightmap")?;
        let refuse = |keys: &[&str], owner: &str| match keys.iter().find_map(|key| table.member(key)) {
            Some(value) => Err(value.error(format!("is for {owner}"))),
            None => Ok(()),
        };
        let (shape, materials) = match (table.member("file"), table.member("heightmap")) {
            (Some(file), _) if source::is_heightmap(file.text()?) => {
                return Err(file.error("expected a mesh file; name a heightmap in `heightmap`"));
            }
            (Some(file), _) => {
                refuse(&HEIGHTMAP_KEYS, "a `heightmap`, not a mesh `file`")?;
                read_mesh(table, file, origin, assets)?
            }
            (None, Some(file)) => {
                refuse(&MESH_KEYS, "a mesh `file`, not a `heightmap`")?;
                let path = beside(&file.document.file.path, file.text()?);
                let heightmap = Heightmap::read(table, &path, origin, assets)?;
                let name = table.member("material").map_or(Ok(""), Value::text)?;
                (Shape::Heightmap(heightmap), vec![assets.material(if name.is_empty() { "ground" } else { name }, &[])])
            }
            (None, None) => return Err(table.error("expected a mesh `file` or a `heightmap`")),
        };
        Ok(Self { shape, materials, is_visible, shaped: OnceLock::new(), paints: Default::default() })
    }

    /// Gives a heightmap's fine grid, for a level to shape.
    pub(super) fn heights(&self) -> Option<(HeightGrid, Box<dyn HostHeights>)> {
        let Shape::Heightmap(heightmap) = &self.shape else { return None };
        Some((heightmap.fine_grid(), Box::new(heightmap.clone())))
    }

    /// Lets each paint that has a material's look show in that colour.
    pub(super) fn take_paints(&mut self, earthworks: &[&Earthworks], assets: &mut AssetReader) {
        let (paints, bare) = &mut self.paints;
        let mut seen = std::collections::BTreeSet::new();
        let names =
            earthworks.iter().flat_map(|own| &own.paint).map(|paint| &paint.name).filter(|name| seen.insert(*name));
        paints.extend(names.filter_map(|name| Some((name.clone(), assets.color_of(name)?))));
        if !paints.is_empty() && matches!(self.shape, Shape::Heightmap(_)) {
            *bare = assets.assets.material(self.materials[0]).base_color();
            self.materials.push(assets.whitened(self.materials[0]));
        }
    }

    /// Keeps what the level's splines now make of it, if they shape it.
    pub(super) fn take_shape(&self, level: &Level) {
        level.shaped_terrain(None).into_iter().for_each(|shaped| _ = self.shaped.set(shaped));
    }

    pub fn is_shaped(&self) -> bool {
        self.shaped.get().is_some()
    }

    fn tiles<'a>(&'a self, heightmap: &'a Heightmap) -> impl Iterator<Item = Tile<'a>> {
        heightmap.tiles(self.shaped.get().map(|terrain| Shaping {
            terrain,
            paints: &self.paints.0,
            bare: self.paints.1,
        }))
    }

    /// Visits the triangles a tile at a time, in glTF's axes and units, each with our transform to the world.
    pub fn for_each_tile(&self, visit: &mut dyn FnMut(&Transform, &[Part]) -> Result<()>) -> Result<()> {
        match &self.shape {
            Shape::Mesh { model, transform, .. } => visit(transform, &model.parts),
            Shape::Heightmap(heightmap) => {
                let mut tiles =
                    self.tiles(heightmap).map(|tile| tile.triangles()).filter(|(_, part)| !part.indices.is_empty());
                tiles.try_for_each(|(position, part)| visit(&Transform { position, ..Transform::default() }, &[part]))
            }
        }
    }

    /// The model of a mesh ground.
    pub fn model(&self) -> Option<&Model> {
        match &self.shape {
            Shape::Mesh { model, .. } => Some(model),
            Shape::Heightmap(_) => None,
        }
    }

    /// How many vertices and indices each tile of a heightmap has, and whether it has colours.
    pub fn tile_sizes(&self) -> Vec<(usize, usize, bool)> {
        match &self.shape {
            Shape::Mesh { .. } => Vec::new(),
            Shape::Heightmap(heightmap) => {
                self.tiles(heightmap).map(|tile| tile.size()).filter(|size| size.1 > 0).collect()
            }
        }
    }

    fn hit(&self, ray: &GroundRay) -> GroundHit {
        let heights = ray.origin.z - ray.length - REACH..=ray.origin.z + REACH;
        let under = |place: DVec2| match &self.shape {
            Shape::Heightmap(heightmap) => heightmap.under(place).filter(|contact| heights.contains(&contact.height)),
            Shape::Mesh { tree, .. } => tree.highest(place, &heights),
        };
        let place = ray.origin.truncate();
        let aside = REACH + place.abs().max_element() * f64::from(f32::EPSILON);
        let tries = [[0.0, 0.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
        match tries.into_iter().find_map(|side| under(place + DVec2::from(side) * aside)) {
            Some(Contact { height, normal }) => {
                GroundHit::new((ray.origin.z - height).max(0.0).min(ray.length), normal)
            }
            None => GroundHit::MISS,
        }
    }
}

fn read_mesh(table: Value, file: Value, origin: DVec3, assets: &mut AssetReader) -> Result<(Shape, Vec<Handle>)> {
    let scale = table.member("scale").map_or(Ok(DVec3::ONE), Value::scale)?;
    if scale.abs().max_element() > MAX_SCALE || scale.abs().min_element() < 1.0 / MAX_SCALE {
        return Err(table.descend("scale").expected(&format!("a size from {} to {MAX_SCALE}", 1.0 / MAX_SCALE)));
    }
    let model = assets.read_model(file, Pick::in_place(table.member("node").map(Value::text).transpose()?))?;
    let transform = Transform { position: origin, scale, ..Transform::default() };
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for part in model.parts.iter().filter(|part| part.lod == 0) {
        triangles.extend(part.triangles().map(|corners| corners.map(|corner| (vertices.len() + corner) as u32)));
        vertices.extend(part.positions.iter().map(|at| transform.apply(Space::GLTF.position_from_host(at.as_dvec3()))));
    }
    if !vertices.iter().all(|vertex| vertex.abs().cmple(DVec3::splat(MAX_COORDINATE)).all()) {
        return Err(file.error(format!("expected vertices within {MAX_COORDINATE} cm of the origin")));
    }
    let materials = model.materials.iter().map(|material| assets.add_material(material.clone())).collect();
    Ok((Shape::Mesh { model, transform, tree: TriangleGround::new(vertices, triangles) }, materials))
}

/// A scene's ground is its terrain, and it has no props.
pub struct Terrain(pub Arc<Ground>);

impl HostGround for Terrain {
    fn trace(&self, on: Surfaces, _: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        if on.terrain {
            hits.iter_mut().zip(rays).for_each(|(hit, ray)| *hit = self.0.hit(ray));
        }
    }

    fn is_concurrent(&self) -> bool {
        true
    }
}
