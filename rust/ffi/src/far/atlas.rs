//! The picture that billboards are cut from.

use std::sync::Arc;

use splinelay_core::far::{Atlas, AtlasDef, MAX_PICTURE_SIDE, MAX_SPRITES, MaterialLook};
use splinelay_core::far::{Picture, SpriteDef};
use splinelay_core::{Result, Space};

use crate::boundary::*;
use crate::layout::SplinelayLayout;
use crate::mesh::SplinelayMesh;
use crate::status::*;
use crate::world::SplinelayCancel;
use crate::world::{SplinelayHandle, SplinelayWorld};

/// A picture as packed rows, from the top down. Each pixel has 4 bytes: sRGB red, green and blue, and an alpha that is
/// not premultiplied. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPicture {
    /// The number of pixels in a row: from 1 to 16,384.
    pub width: u32,
    /// The number of rows: from 1 to 16,384.
    pub height: u32,
    /// The pixels, width * height * 4 bytes in all. Null is no picture.
    pub pixels: *const u8,
    pub reserved_word: usize,
}

/// How a material looks in the atlas.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAtlasMaterial {
    pub size: u32,
    /// The alpha, from 0 to 1, below which there is a hole. Default 0, which is opaque.
    pub alpha_cutoff: f32,
    /// The handle of the material that looks like this.
    pub material: SplinelayHandle,
    /// The base colour, as linear RGBA. It multiplies the texture and the vertex colours. Default white.
    pub color: [f32; 4],
    /// The base colour's texture, which repeats over the first UV set. Default none.
    pub texture: SplinelayPicture,
}
growable!(SplinelayAtlasMaterial, texture);

/// One more entry for the atlas. Use it to give a mesh a ready picture, or to add a mesh that only the host's own
/// instances use.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySprite {
    pub size: u32,
    pub reserved: u32,
    /// A ready picture of the mesh. It is stretched over the wider side of the piece's bounds, and serves every set of
    /// materials. The mesh then needs no triangles. Default none, which draws the mesh with its own materials.
    pub picture: SplinelayPicture,
    /// The mesh that the sprite stands for. Required.
    pub mesh: *const SplinelayMesh,
    pub reserved_word: usize,
}
growable!(SplinelaySprite, reserved_word);

/// What an atlas shows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAtlasDef {
    pub size: u32,
    /// The side of the tile for each mesh and set of materials, in pixels: from 32 to 2,048. Default 256.
    pub tile_size: u32,
    /// The number of `layouts`.
    pub layout_count: u32,
    /// The number of `materials`.
    pub material_count: u32,
    /// The bytes from one of `materials` to the next.
    pub material_stride: u32,
    /// The number of `sprites`.
    pub sprite_count: u32,
    /// The bytes from one of `sprites` to the next.
    pub sprite_stride: u32,
    pub reserved: u32,
    /// The layouts whose far groups' meshes are drawn.
    pub layouts: *const *const SplinelayLayout,
    /// How each material looks. A material that is not among them is white.
    pub materials: *const SplinelayAtlasMaterial,
    /// The meshes that have a ready picture, or that the host has instances of.
    pub sprites: *const SplinelaySprite,
    pub reserved_word: usize,
}
growable!(SplinelayAtlasDef, reserved_word);

/// One immutable texture with a side view of each mesh that is drawn as a billboard.
pub struct SplinelayAtlas {
    pub(super) space: Space,
    pub(super) core: Arc<Atlas>,
}

impl SplinelayPicture {
    unsafe fn convert(self) -> Result<Option<Picture>> {
        if self.pixels.is_null() {
            return Ok(None);
        }
        let count = self.width.saturating_mul(self.height);
        // SAFETY: the crate's contract.
        let pixels =
            unsafe { Array::new("pixels", self.pixels.cast(), count, 4, MAX_PICTURE_SIDE.pow(2)) }?.values()?;
        Ok(Some(Picture { width: self.width as usize, height: self.height as usize, pixels }))
    }
}

impl SplinelayAtlasDef {
    unsafe fn convert(self) -> Result<AtlasDef> {
        // SAFETY: the crate's contract.
        unsafe {
            let look = |SplinelayAtlasMaterial { alpha_cutoff, material, color, texture, .. }| {
                Ok(MaterialLook { material, color: color.into(), texture: texture.convert()?, alpha_cutoff })
            };
            let sprite = |SplinelaySprite { picture, mesh, .. }| {
                let mesh = SplinelayMesh::share(mesh).ok_or_else(|| missing("mesh"))?;
                Ok(SpriteDef { mesh, picture: picture.convert()? })
            };
            let looks = Array::new("materials", self.materials, self.material_count, self.material_stride, 1 << 16)?;
            let sprites = Array::new("sprites", self.sprites, self.sprite_count, self.sprite_stride, MAX_SPRITES)?;
            Ok(AtlasDef {
                sprites: sprites.list(sprite)?,
                looks: looks.list(look)?,
                tile_size: self.tile_size as usize,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_material_init(material: *mut SplinelayAtlasMaterial, size: usize) {
    let MaterialLook { material: handle, color, alpha_cutoff, .. } = MaterialLook::default();
    // SAFETY: the crate's contract.
    unsafe {
        init(material, size, SplinelayAtlasMaterial { alpha_cutoff, material: handle, color: color.into(), ..blank() })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_sprite_init(sprite: *mut SplinelaySprite, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(sprite, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_def_init(def: *mut SplinelayAtlasDef, size: usize) {
    let defaults = SplinelayAtlasDef { tile_size: AtlasDef::default().tile_size as u32, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Draws an atlas of at most 8,192 pixels a side, with one job for each tile. `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_create(
    world: *const SplinelayWorld,
    def: *const SplinelayAtlasDef,
    cancel: *const SplinelayCancel,
    atlas: *mut *mut SplinelayAtlas,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, atlas) = (object("world", world)?, output("atlas", atlas)?);
            let core = read("def", def, |def| {
                let executor = world.threads.executor(c"splinelay_atlas_create", cancel.as_ref());
                Atlas::new(
                    &world.core,
                    &SplinelayLayout::list(def.layouts, def.layout_count)?,
                    &def.convert()?,
                    &executor,
                )
            })?;
            let made = SplinelayAtlas { space: world.core.space(), core: Arc::new(core) };
            atlas.write(hand_out(made));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_free(atlas: *mut SplinelayAtlas) {
    // SAFETY: the crate's contract.
    unsafe { release(atlas) }
}

/// Gives the atlas's pixels. A transparent pixel has the colour of the nearest one that is not transparent, so that
/// mipmaps get no dark fringe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_picture(
    atlas: *const SplinelayAtlas,
    picture: *mut SplinelayPicture,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let Picture { width, height, pixels } = &object("atlas", atlas)?.core.picture;
            let (width, height, pixels) = (*width as u32, *height as u32, pixels.as_ptr().cast());
            output("picture", picture)?.write(SplinelayPicture { width, height, pixels, reserved_word: 0 });
            Ok(())
        })
    }
}

/// Whether the atlas has a picture for each group of the layout that has `is_far`, with that group's mesh and
/// materials. If it does not, make a new atlas. The answer is also zero if the allocator refuses the memory to list the
/// groups.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_covers(atlas: *const SplinelayAtlas, layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { Some(atlas.as_ref()?.core.covers(&*SplinelayLayout::share(layout)?).into()) })
}
