//! One picture that holds a square tile for each mesh and set of materials.

use std::sync::Arc;

use glam::Vec2;
use parking_lot::Mutex;

use super::picture::{Canvas, MaterialLook, Picture, View, filled};
use crate::base::hash::hash;
use crate::base::memory::List;
use crate::base::{check, jobs};
use crate::model::settings::Handle;
use crate::{Error, Executor, Layout, Mesh, Result, World};

pub const MAX_SPRITES: usize = 4096;
/// In pixels.
const MAX_SIDE: usize = 8192;
/// A tile's clear margin is this part of its side, which serves its first few mipmaps.
const MARGIN_DIVISOR: usize = 32;

/// A mesh that the host names, for instances of its own or to give it a picture.
#[derive(Clone, Debug)]
pub struct SpriteDef {
    pub mesh: Arc<Mesh>,
    /// It is stretched over the piece's bounds, and serves every set of materials. `None` draws the mesh.
    pub picture: Option<Picture>,
}

#[derive(Clone, Debug)]
pub struct AtlasDef {
    pub sprites: Vec<SpriteDef>,
    /// A material that is not among them is white.
    pub looks: Vec<MaterialLook>,
    /// In pixels.
    pub tile_size: usize,
}

impl Default for AtlasDef {
    fn default() -> Self {
        Self { sprites: Vec::new(), looks: Vec::new(), tile_size: 256 }
    }
}

pub(super) struct Sprite {
    mesh: Arc<Mesh>,
    /// `None` for a picture of the host's.
    materials: Option<Vec<Handle>>,
    pub view: View,
    /// The UVs of its top left and bottom right corners.
    pub corners: [Vec2; 2],
}

pub struct Atlas {
    pub picture: Picture,
    /// Of the picture.
    pub hash: u64,
    pub(super) sprites: List<Sprite>,
}

pub(super) fn own_materials(mesh: &Mesh) -> Vec<Handle> {
    mesh.slots().iter().map(|slot| slot.material).collect()
}

fn far_meshes(layout: &Layout) -> impl Iterator<Item = (&Arc<Mesh>, &[Handle])> {
    layout.groups().filter(|group| group.far).filter_map(|group| Some((group.mesh?, group.materials)))
}

impl Atlas {
    /// Has the meshes of `def`, and then those of the layouts' far groups.
    pub fn new(world: &World, layouts: &[Arc<Layout>], def: &AtlasDef, executor: &dyn Executor) -> Result<Self> {
        Self::of_meshes(world, layouts.iter().flat_map(|layout| far_meshes(layout)), def, executor)
    }

    /// Has the meshes of `def`, and then these, each in its materials.
    pub fn of_meshes<'a>(
        world: &World,
        meshes: impl Iterator<Item = (&'a Arc<Mesh>, &'a [Handle])>,
        def: &AtlasDef,
        executor: &dyn Executor,
    ) -> Result<Self> {
        check::between("tile_size", def.tile_size as f64, 32.0, 2048.0)?;
        check::list("materials", &def.looks, usize::MAX, MaterialLook::check)?;
        check::list("sprites", &def.sprites, MAX_SPRITES, |sprite| {
            sprite.picture.as_ref().map_or(Ok(()), Picture::check)
        })?;
        let mut atlas = Self { picture: Picture::default(), hash: 0, sprites: List::new() };
        for SpriteDef { mesh, picture } in &def.sprites {
            atlas.add(mesh, picture.is_none().then(|| own_materials(mesh)))?;
        }
        for (mesh, materials) in meshes {
            if atlas.find(mesh, materials).is_none() {
                atlas.add(mesh, Some(materials.to_vec()))?;
            }
        }

        let (tile, margin, count) = (def.tile_size, def.tile_size / MARGIN_DIVISOR, atlas.sprites.len().max(1));
        let columns = ((count - 1).isqrt() + 1).next_power_of_two();
        let (width, height) = (columns * tile, count.div_ceil(columns).next_power_of_two() * tile);
        if width > MAX_SIDE {
            let message = format!("{count} tiles need {width} pixels a side, and the limit is {MAX_SIDE}; lower it");
            return Err(Error::invalid("tile_size", message));
        }
        world.afford(8 * (width * height) as u64, "the atlas", "lower the tile size")?;

        let white = MaterialLook::default();
        let work: List<_> = atlas.sprites.iter().enumerate().map(|job| Mutex::new((job, Vec::new()))).collect();
        jobs::run(executor, &work, |((index, sprite), pixels)| {
            let mut canvas = Canvas::new(tile - 2 * margin)?;
            let look = |slot: usize| {
                let material = sprite.materials.as_ref().map(|materials| materials[slot]);
                def.looks.iter().find(|look| Some(look.material) == material).unwrap_or(&white)
            };
            match def.sprites.get(*index).and_then(|given| given.picture.as_ref()) {
                Some(picture) => canvas.copy(picture),
                None => canvas.draw(&sprite.mesh, look)?,
            }
            *pixels = canvas.develop(margin)?;
            Ok(())
        })?;
        let tiles: List<_> = work.into_iter().map(|job| job.into_inner().1).collect();

        let mut pixels = filled(width * height, [0; 4])?;
        for (index, (sprite, drawn)) in atlas.sprites.iter_mut().zip(tiles).enumerate() {
            let (left, top) = (index % columns * tile, index / columns * tile);
            for (row, line) in drawn.chunks(tile).enumerate() {
                pixels[(top + row) * width + left..][..tile].copy_from_slice(line);
            }
            let uv =
                |inset: usize| Vec2::new((left + inset) as f32 / width as f32, (top + inset) as f32 / height as f32);
            sprite.corners = [uv(margin), uv(tile - margin)];
        }
        atlas.hash = hash(pixels.iter().map(|&pixel| u32::from_le_bytes(pixel).into()));
        atlas.picture = Picture { width, height, pixels };
        Ok(atlas)
    }

    fn add(&mut self, mesh: &Arc<Mesh>, materials: Option<Vec<Handle>>) -> Result<()> {
        if materials.is_some() && mesh.parts.is_empty() {
            let message = format!("the mesh with the handle {} needs triangles, or a picture", mesh.handle());
            return Err(Error::invalid("sprites", message));
        }
        self.sprites.push(Sprite { mesh: mesh.clone(), materials, view: View::of(mesh), corners: [Vec2::ZERO; 2] });
        check::count("sprites", self.sprites.len(), MAX_SPRITES)
    }

    pub(super) fn find(&self, mesh: &Mesh, materials: &[Handle]) -> Option<usize> {
        let fits =
            |sprite: &Sprite| *sprite.mesh == *mesh && sprite.materials.as_ref().is_none_or(|own| own == materials);
        self.sprites.iter().position(fits)
    }

    /// Whether it has a tile for each of the layout's far groups.
    pub fn covers(&self, layout: &Layout) -> bool {
        far_meshes(layout).all(|(mesh, materials)| self.find(mesh, materials).is_some())
    }

    /// The mesh of a billboard's `sprite`.
    pub fn mesh(&self, sprite: usize) -> &Mesh {
        &self.sprites[sprite].mesh
    }
}
