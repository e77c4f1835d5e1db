//! Far billboards, merged by cell.

use std::ptr::null;
use std::sync::Arc;

use glam::DVec2;
use splinelay_core::far::{Atlas, AtlasDef, FarCells, FarInstance, Grid, Look, MAX_PICTURE_SIDE, MAX_SPRITES};
use splinelay_core::far::{Picture, SpriteDef};
use splinelay_core::{Error, Layout, Result, Space};

use crate::boundary::{self, Array, Growable, found, guard, guard_value, init, object, output, read, release};
use crate::boundary::{share, write};
use crate::layout::SplinelayLayout;
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::mesh::SplinelayMesh;
use crate::spline::SplinelayCancel;
use crate::status::*;
use crate::world::{SplinelayHandle, SplinelayWorld};

const MAX_LAYOUTS: usize = 1 << 20;
const MAX_INSTANCES: usize = 1 << 26;

/// As a cell's index: it lies outside the terrain.
pub const SPLINELAY_NO_CELL_INDEX: u64 = 0xffff_ffff_ffff_ffff;

/// Packed rows from the top, with 4 bytes a pixel: sRGB red, green and blue, and straight alpha. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPicture {
    /// Each at most 16,384.
    pub width: u32,
    pub height: u32,
    /// Null is no picture.
    pub pixels: *const u8,
    pub reserved_word: usize,
}

/// How a material looks in the atlas.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAtlasMaterial {
    pub size: u32,
    /// Where alpha is below this there is a hole. Default 0, which is opaque.
    pub alpha_cutoff: f32,
    pub material: SplinelayHandle,
    /// Linear RGBA. It multiplies the texture and the vertex colours. Default white.
    pub color: [f32; 4],
    /// It repeats over the first UV set. Default none.
    pub texture: SplinelayPicture,
}

/// A mesh for the atlas, to give it a picture or for instances of the host's own.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySprite {
    pub size: u32,
    pub reserved: u32,
    /// It is stretched over the wider side of the piece's bounds, and serves every set of materials. The mesh then
    /// needs no triangles. Default none, which draws the mesh with its own materials.
    pub picture: SplinelayPicture,
    pub mesh: *const SplinelayMesh,
    pub reserved_word: usize,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAtlasDef {
    pub size: u32,
    /// Pixels a side for each mesh and set of materials, from 32 to 2,048. Default 256.
    pub tile_size: u32,
    pub layout_count: u32,
    pub material_count: u32,
    pub material_stride: u32,
    pub sprite_count: u32,
    pub sprite_stride: u32,
    pub reserved: u32,
    /// The meshes of their far groups are drawn.
    pub layouts: *const *const SplinelayLayout,
    /// A material that is not among them is white.
    pub materials: *const SplinelayAtlasMaterial,
    pub sprites: *const SplinelaySprite,
    pub reserved_word: usize,
}

/// An instance of the host's own. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFarInstance {
    /// In the world.
    pub pivot: SplinelayVec3,
    pub width_scale: f32,
    pub height_scale: f32,
    /// One of the atlas's sprites.
    pub mesh: *const SplinelayMesh,
    pub reserved_word: usize,
}

/// Its lengths are centimetres.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFarCellsDef {
    pub size: u32,
    pub layout_count: u32,
    pub instance_count: u32,
    pub reserved: u32,
    /// Default 64 m; at least 1 m.
    pub cell_size: f64,
    /// The terrain reaches this far from the origin along our X and Y. Default 4,096 m.
    pub terrain_size: f64,
    /// The least that splinelay_far_cells_size may be. Enough keeps an edit from changing every cell. Default 0.
    pub least_size: f64,
    /// Their far groups are taken, placed by their splines' transforms.
    pub layouts: *const *const SplinelayLayout,
    pub instances: *const SplinelayFarInstance,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFarCell {
    /// Along our X and Y, as in a group's cell.
    pub x: i32,
    pub y: i32,
    /// y * cells in a row of the terrain + x, or SPLINELAY_NO_CELL_INDEX.
    pub index: u64,
    /// Of its mesh: one whose hash is as before needs no upload.
    pub hash: u64,
    /// In the world. Vertices are relative to it.
    pub origin: SplinelayVec3,
    /// In the world. They hold the expanded quads, so give them to the engine for culling.
    pub bounds: SplinelayBounds,
    pub quad_count: u32,
    pub reserved: u32,
}

// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayAtlasMaterial {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelaySprite {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayAtlasDef {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayFarCellsDef {}
// SAFETY: numbers.
unsafe impl Growable for SplinelayFarCell {}

/// An immutable picture of meshes, seen from the side.
pub struct SplinelayAtlas {
    space: Space,
    core: Arc<Atlas>,
}

/// An immutable plan of the billboards in each cell. It holds no vertices, and keeps its layouts and atlas alive.
pub struct SplinelayFarCells {
    space: Space,
    core: FarCells,
}

impl SplinelayPicture {
    const NONE: Self = Self { width: 0, height: 0, pixels: null(), reserved_word: 0 };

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

unsafe fn layouts(first: *const *const SplinelayLayout, count: u32) -> Result<Vec<Arc<Layout>>> {
    // SAFETY: the crate's contract.
    unsafe {
        let given = Array::new("layouts", first, count, size_of::<usize>() as u32, MAX_LAYOUTS)?.values()?;
        given
            .into_iter()
            .map(|layout| SplinelayLayout::share(layout).ok_or_else(|| boundary::null("layouts")))
            .collect()
    }
}

impl SplinelayAtlasDef {
    unsafe fn convert(self) -> Result<AtlasDef> {
        // SAFETY: the crate's contract.
        unsafe {
            let look = |SplinelayAtlasMaterial { alpha_cutoff, material, color, texture, .. }| {
                Ok(Look { material, color: color.into(), texture: texture.convert()?, alpha_cutoff })
            };
            let sprite = |SplinelaySprite { picture, mesh, .. }| {
                let mesh = SplinelayMesh::share(mesh).ok_or_else(|| boundary::null("mesh"))?;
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

impl SplinelayFarCellsDef {
    unsafe fn convert(self, atlas: &SplinelayAtlas) -> Result<FarCells> {
        let (grid, stride) =
            (Grid { cell_size: self.cell_size, terrain_size: self.terrain_size }, size_of::<SplinelayFarInstance>());
        // SAFETY: the crate's contract.
        unsafe {
            let instance = |SplinelayFarInstance { pivot, width_scale, height_scale, mesh, .. }| {
                let mesh = SplinelayMesh::share(mesh).ok_or_else(|| boundary::null("instances.mesh"))?;
                let scale = DVec2::new(width_scale.into(), height_scale.into());
                Ok(FarInstance { mesh, pivot: atlas.space.position_from_host(pivot.into()), scale })
            };
            let given = Array::new("instances", self.instances, self.instance_count, stride as u32, MAX_INSTANCES)?;
            let instances = given.values()?.into_iter().map(instance).collect::<Result<Vec<_>>>()?;
            FarCells::new(
                atlas.core.clone(),
                layouts(self.layouts, self.layout_count)?,
                &instances,
                grid,
                self.least_size,
            )
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_material_init(material: *mut SplinelayAtlasMaterial, size: usize) {
    let Look { material: handle, color, alpha_cutoff, .. } = Look::default();
    let (color, texture) = (color.into(), SplinelayPicture::NONE);
    // SAFETY: the crate's contract.
    unsafe { init(material, size, SplinelayAtlasMaterial { size: 0, alpha_cutoff, material: handle, color, texture }) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_sprite_init(sprite: *mut SplinelaySprite, size: usize) {
    let defaults =
        SplinelaySprite { size: 0, reserved: 0, picture: SplinelayPicture::NONE, mesh: null(), reserved_word: 0 };
    // SAFETY: the crate's contract.
    unsafe { init(sprite, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_def_init(def: *mut SplinelayAtlasDef, size: usize) {
    let defaults = SplinelayAtlasDef {
        size: 0,
        tile_size: AtlasDef::default().tile_size as u32,
        layout_count: 0,
        material_count: 0,
        material_stride: 0,
        sprite_count: 0,
        sprite_stride: 0,
        reserved: 0,
        layouts: null(),
        materials: null(),
        sprites: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_def_init(def: *mut SplinelayFarCellsDef, size: usize) {
    let Grid { cell_size, terrain_size } = Grid::default();
    let defaults = SplinelayFarCellsDef {
        size: 0,
        layout_count: 0,
        instance_count: 0,
        reserved: 0,
        cell_size,
        terrain_size,
        least_size: 0.0,
        layouts: null(),
        instances: null(),
    };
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
                let executor = world.threads.executor(cancel.as_ref());
                Atlas::new(&world.core, &layouts(def.layouts, def.layout_count)?, &def.convert()?, &executor)
            })?;
            let made = SplinelayAtlas { space: world.core.space(), core: Arc::new(core) };
            atlas.write(Arc::into_raw(Arc::new(made)).cast_mut());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_free(atlas: *mut SplinelayAtlas) {
    // SAFETY: the crate's contract.
    unsafe { release(atlas) }
}

/// Gives the atlas's pixels. Clear ones have the colour of the nearest that is not, so mipmaps get no dark fringe.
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

/// Whether the atlas has the mesh and materials of each of the layout's far groups. If not, make a new one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_atlas_covers(atlas: *const SplinelayAtlas, layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { Some(atlas.as_ref()?.core.covers(&*SplinelayLayout::share(layout)?).into()) })
}

/// Sorts far instances into cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_create(
    atlas: *const SplinelayAtlas,
    def: *const SplinelayFarCellsDef,
    cells: *mut *mut SplinelayFarCells,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (atlas, cells) = (share(atlas).ok_or_else(|| boundary::null("atlas"))?, output("cells", cells)?);
            let made = SplinelayFarCells { space: atlas.space, core: read("def", def, |def| def.convert(&atlas))? };
            cells.write(Arc::into_raw(Arc::new(made)).cast_mut());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_free(cells: *mut SplinelayFarCells) {
    // SAFETY: the crate's contract.
    unsafe { release(cells) }
}

/// The material's one constant, in the host's units. The vertex shader moves each vertex by
/// (right * (offset.x - 0.5) + up * (0.5 - offset.y)) * size, where right and up span a plane that faces the camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_size(cells: *const SplinelayFarCells) -> f64 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { cells.as_ref() }.map(|cells| cells.space.length_to_host(cells.core.size)))
}

/// The number of cells. They come row by row, and none is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_count(cells: *const SplinelayFarCells) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { cells.as_ref() }?.core.cells.len() as u32))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_cell(
    cells: *const SplinelayFarCells,
    number: u32,
    cell: *mut SplinelayFarCell,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let SplinelayFarCells { space, core } = object("cells", cells)?;
            let item = found("number", number, core.cells.get(number as usize))?;
            let value = SplinelayFarCell {
                x: item.cell.x,
                y: item.cell.y,
                index: item.index.unwrap_or(SPLINELAY_NO_CELL_INDEX),
                hash: item.hash,
                origin: space.position_to_host(item.origin).into(),
                bounds: space.bounds_to_host(&item.bounds).into(),
                quad_count: item.quad_count as u32,
                reserved: 0,
            };
            Ok(write("cell", cell, size, value)?)
        })
    }
}

/// Writes a cell's mesh into packed buffers with room for `quad_capacity` quads. Each has four vertices, with 3 floats
/// of position, 2 of atlas UV and 2 of offset (the second UV set), and six indices. A null buffer is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_write(
    cells: *const SplinelayFarCells,
    number: u32,
    quad_capacity: u32,
    positions: *mut f32,
    uvs: *mut f32,
    offsets: *mut f32,
    indices: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract, and the capacity is checked.
    unsafe {
        guard(error, || {
            let SplinelayFarCells { space, core } = object("cells", cells)?;
            let cell = found("number", number, core.cells.get(number as usize))?;
            if (quad_capacity as usize) < cell.quad_count {
                let message = format!("expected at least {}, found {quad_capacity}", cell.quad_count);
                return Err(Error::invalid("quad_capacity", message).into());
            }
            let mesh = core.mesh(cell, space)?;
            let floats = [mesh.positions.as_flattened(), mesh.uvs.as_flattened(), mesh.offsets.as_flattened()];
            for (buffer, values) in [positions, uvs, offsets].into_iter().zip(floats).filter(|pair| !pair.0.is_null()) {
                buffer.copy_from_nonoverlapping(values.as_ptr(), values.len());
            }
            if !indices.is_null() {
                indices.copy_from_nonoverlapping(mesh.indices.as_ptr(), mesh.indices.len());
            }
            Ok(())
        })
    }
}
