//! The billboards of each cell, as one mesh.

use glam::DVec2;
use splinelay_core::far::{FarCells, FarInstance, Grid};
use splinelay_core::memory::Gather;
use splinelay_core::{Error, Result, Space};

use super::atlas::SplinelayAtlas;
use crate::boundary::*;
use crate::layout::SplinelayLayout;
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::mesh::SplinelayMesh;
use crate::status::*;

const MAX_INSTANCES: usize = 1 << 26;

/// The `terrain_index` of a cell that lies outside the terrain.
pub const SPLINELAY_NO_TERRAIN_INDEX: u64 = 0xffff_ffff_ffff_ffff;

/// An instance of the host's own. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFarInstance {
    /// Where the piece's pivot is in the world, in the host's axes and units.
    pub pivot: SplinelayVec3,
    /// The factor for the billboard's width, from 0 to 10,000.
    pub width_scale: f32,
    /// The factor for the billboard's height, from 0 to 10,000.
    pub height_scale: f32,
    /// The mesh that the billboard shows, which must be that of one of the atlas's sprites.
    pub mesh: *const SplinelayMesh,
    pub reserved_word: usize,
}

/// Which instances go into which cells. Its lengths are centimetres.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFarCellsDef {
    pub size: u32,
    /// The number of `layouts`.
    pub layout_count: u32,
    /// The number of `instances`.
    pub instance_count: u32,
    pub reserved: u32,
    /// The side of a cell, in centimetres. At least 100. Default 6,400, which is 64 m.
    pub cell_size: f64,
    /// How far the terrain reaches from the origin along our +X and +Y, in centimetres. Default 409,600: 4,096 m.
    pub terrain_size: f64,
    /// The least that splinelay_far_cells_billboard_size may be, in centimetres. When that size changes, so does every
    /// cell. Set this above what any instance needs, and no edit changes the size.
    pub min_billboard_size: f64,
    /// The layouts whose far groups are taken, each placed by its spline's transform.
    pub layouts: *const *const SplinelayLayout,
    /// The host's own instances, which are added to those of the layouts.
    pub instances: *const SplinelayFarInstance,
}
growable!(SplinelayFarCellsDef, instances);

/// The billboards in one square of the world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFarCell {
    /// The cell's number along our X, counted from the world's origin as in a group's `cell`.
    pub x: i32,
    /// The cell's number along our Y, counted from the world's origin as in a group's `cell`.
    pub y: i32,
    /// The cell's index in the terrain: y * cells in a row + x, or SPLINELAY_NO_TERRAIN_INDEX outside it.
    pub terrain_index: u64,
    /// A hash of the cell's mesh. If the hash has not changed, you need not upload the mesh again.
    pub hash: u64,
    /// The point that the vertices are relative to, in the world and in the host's axes and units.
    pub origin: SplinelayVec3,
    /// A box in the world that holds the expanded quads, so give it to the engine for culling.
    pub bounds: SplinelayBounds,
    /// The number of billboards, each of which is one quad.
    pub quad_count: u32,
    pub reserved: u32,
}
growable!(SplinelayFarCell, reserved);

/// An immutable plan of the billboards in each cell. It holds no vertices, and keeps its layouts and atlas alive.
pub struct SplinelayFarCells {
    space: Space,
    core: FarCells,
}

impl SplinelayFarCellsDef {
    unsafe fn convert(self, atlas: &SplinelayAtlas) -> Result<FarCells> {
        let (grid, stride) =
            (Grid { cell_size: self.cell_size, terrain_size: self.terrain_size }, size_of::<SplinelayFarInstance>());
        // SAFETY: the crate's contract.
        unsafe {
            let instance = |SplinelayFarInstance { pivot, width_scale, height_scale, mesh, .. }| -> Result<_> {
                let mesh = SplinelayMesh::share(mesh).ok_or_else(|| missing("instances.mesh"))?;
                let scale = DVec2::new(width_scale.into(), height_scale.into());
                Ok(FarInstance { mesh, pivot: atlas.space.position_from_host(pivot.into()), scale })
            };
            let given = Array::new("instances", self.instances, self.instance_count, stride as u32, MAX_INSTANCES)?;
            let instances = given.values()?.into_iter().map(instance).try_gather()?;
            FarCells::new(
                atlas.core.clone(),
                SplinelayLayout::list(self.layouts, self.layout_count)?,
                &instances,
                grid,
                self.min_billboard_size,
            )
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_def_init(def: *mut SplinelayFarCellsDef, size: usize) {
    let Grid { cell_size, terrain_size } = Grid::default();
    let defaults = SplinelayFarCellsDef { cell_size, terrain_size, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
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
            let (atlas, cells) = (share(atlas).ok_or_else(|| missing("atlas"))?, output("cells", cells)?);
            let made = SplinelayFarCells { space: atlas.space, core: read("def", def, |def| def.convert(&atlas))? };
            cells.write(hand_out(made));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_free(cells: *mut SplinelayFarCells) {
    // SAFETY: the crate's contract.
    unsafe { release(cells) }
}

/// The one constant that the billboards' material needs, in the host's units. The vertex shader moves each vertex by
/// (right * (offset.x - 0.5) + up * (0.5 - offset.y)) * this, where right and up span a plane that faces the camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_billboard_size(cells: *const SplinelayFarCells) -> f64 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { cells.as_ref() }.map(|cells| cells.space.length_to_host(cells.core.size)))
}

/// The number of cells. They come row by row, and none is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_count(cells: *const SplinelayFarCells) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { cells.as_ref() }?.core.cells.len() as u32))
}

/// Gives one of the cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_cell(
    cells: *const SplinelayFarCells,
    cell_index: u32,
    cell: *mut SplinelayFarCell,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let SplinelayFarCells { space, core } = object("cells", cells)?;
            let item = found("cell_index", cell_index, core.cells.get(cell_index as usize))?;
            let value = SplinelayFarCell {
                x: item.cell.x,
                y: item.cell.y,
                terrain_index: item.index.unwrap_or(SPLINELAY_NO_TERRAIN_INDEX),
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

/// Writes a cell's mesh into packed buffers that have room for `quad_capacity` quads. A null buffer is skipped.
/// Each quad has four vertices and six indices. Each vertex has 3 floats of position, 2 of UV in the atlas, and 2 of
/// offset, which are its second UV set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_far_cells_write(
    cells: *const SplinelayFarCells,
    cell_index: u32,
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
            let cell = found("cell_index", cell_index, core.cells.get(cell_index as usize))?;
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
