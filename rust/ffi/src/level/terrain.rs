//! The terrain: the host lends base heights, and gets the shaped ones.

use std::ffi::{c_char, c_void};

use splinelay_core::limits::MAX_PAINTS;
use splinelay_core::memory::{Gather, List};
use splinelay_core::{HeightGrid, HostHeights, Result, TerrainTarget, Window};

use super::SplinelayLevel;
use crate::boundary::*;
use crate::layout::SplinelayLayout;
use crate::math::SplinelayVec3;
use crate::status::*;
use crate::style::read_packed_texts;
use crate::world::SplinelayCancel;

/// The number of samples along each side of a tile that a level lists. Tiles at the terrain's far edges may be smaller.
pub const SPLINELAY_TERRAIN_TILE_SIDE: u32 = 64;
const _: () = assert!(SPLINELAY_TERRAIN_TILE_SIDE == splinelay_core::TILE_SIDE);

/// A rectangle of a terrain's samples. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayTerrainWindow {
    /// The column of its first sample.
    pub column: u32,
    /// The row of its first sample.
    pub row: u32,
    /// How many samples each of its rows has.
    pub columns: u32,
    /// How many rows it has.
    pub rows: u32,
}

impl From<Window> for SplinelayTerrainWindow {
    fn from(Window { column, row, columns, rows }: Window) -> Self {
        Self { column, row, columns, rows }
    }
}

impl From<SplinelayTerrainWindow> for Window {
    fn from(SplinelayTerrainWindow { column, row, columns, rows }: SplinelayTerrainWindow) -> Self {
        Self { column, row, columns, rows }
    }
}

/// The host's callback that writes the base heights of a window. The window always lies on the grid, and `stride` is
/// the number of floats from one row to the next. Heights are in the host's units, above the grid's origin. A height
/// that is not finite is a hole.
/// The callback is called on any thread, on several at once, and often for only 2 × 2 samples. It must not call the
/// library.
pub type SplinelayReadHeights = Option<
    unsafe extern "C" fn(user: *mut c_void, window: *const SplinelayTerrainWindow, heights: *mut f32, stride: u32),
>;

/// A grid of base heights, which the library only reads. The library splits each cell into two triangles, along the
/// diagonal from the cell's first sample to its last. The host may split cells either way, and still no triangle shows
/// through a road.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayTerrainDef {
    pub size: u32,
    /// The number of samples in each row: from 2 to 262,145.
    pub columns: u32,
    /// The number of rows: from 2 to 262,145.
    pub rows: u32,
    pub reserved: u32,
    /// Where in the world the first sample is, if its height is zero.
    pub origin: SplinelayVec3,
    /// The vector from a sample to the next in its row, in the world. It must be horizontal.
    pub column_step: SplinelayVec3,
    /// The vector from a sample to the one in the next row, in the world. It must be horizontal.
    pub row_step: SplinelayVec3,
    /// Gives the base heights. It is required.
    pub read: SplinelayReadHeights,
    /// Called once, on any thread, when the library no longer needs the heights or has refused them. It may be null.
    pub release: Option<unsafe extern "C" fn(user: *mut c_void)>,
    /// The host's pointer, which is passed to `read` and `release`.
    pub user: *mut c_void,
    pub reserved_word: usize,
}
growable!(SplinelayTerrainDef, reserved_word);

/// The buffers for one window of the shaped terrain. Each array is packed, row by row. A null array is skipped.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayTerrainBuffers {
    pub size: u32,
    pub reserved: u32,
    /// The samples to shape. The window may have any size and place on the grid. A sample has the same value in any
    /// window.
    pub window: SplinelayTerrainWindow,
    /// A height for each sample, measured as the base's are. If no spline moves a sample, it has the base's exact
    /// value.
    pub heights: *mut f32,
    /// A byte for each sample: 1 if the four cells around it are to be left out, and otherwise 0.
    pub holes: *mut u8,
    /// For each sample, a byte for each of the call's paints: its weight from 0 to 255.
    pub weights: *mut u8,
    pub reserved_word: usize,
}
growable!(SplinelayTerrainBuffers, reserved_word);

/// How much ground a spline moves, in the host's units cubed. Frozen.
#[repr(C)]
pub struct SplinelayVolumes {
    /// What it digs away.
    pub cut: f64,
    /// What it heaps up.
    pub fill: f64,
}

struct Heights(SplinelayTerrainDef);

// SAFETY: the header says on which threads the callbacks run.
unsafe impl Send for Heights {}
// SAFETY: as above.
unsafe impl Sync for Heights {}

impl HostHeights for Heights {
    fn read(&self, window: Window, heights: &mut [f32], stride: usize) {
        let Some(read) = self.0.read else { return };
        assert!(heights.len() >= (window.rows as usize - 1) * stride + window.columns as usize);
        // SAFETY: the array holds the window at that stride.
        unsafe { read(self.0.user, &window.into(), heights.as_mut_ptr(), stride as u32) };
    }
}

impl Drop for Heights {
    fn drop(&mut self) {
        if let Some(release) = self.0.release {
            // SAFETY: the host asked for this call.
            unsafe { release(self.0.user) }
        }
    }
}

impl SplinelayTerrainBuffers {
    unsafe fn to_core<'a>(self, paint_count: usize) -> Result<TerrainTarget<'a>> {
        unsafe fn room<'a, T>(first: *mut T, count: usize) -> Option<&'a mut [T]> {
            // SAFETY: the host lent this many.
            (!first.is_null()).then(|| unsafe { std::slice::from_raw_parts_mut(first, count) })
        }
        let window = Window::from(self.window);
        let count = (window.columns as usize).saturating_mul(window.rows as usize);
        if count.saturating_mul(paint_count.max(size_of::<f32>())) > isize::MAX as usize {
            return Err(splinelay_core::Error::invalid("window", "expected one on the terrain"));
        }
        // SAFETY: the crate's contract.
        unsafe {
            let (heights, holes) = (room(self.heights, count), room(self.holes, count));
            Ok(TerrainTarget { window, heights, holes, weights: room(self.weights, count * paint_count) })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_terrain_def_init(def: *mut SplinelayTerrainDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_terrain_buffers_init(buffers: *mut SplinelayTerrainBuffers, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(buffers, size, blank()) }
}

/// Lends the level a terrain for its splines to shape, in place of any earlier one. Null takes the terrain away.
/// Over the grid, the library then answers rays at the terrain itself, and asks `trace` only for props.
/// The splines that stand on the ground become stale, and the tiles that splines reach become dirty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_set_terrain(
    level: *mut SplinelayLevel,
    def: *const SplinelayTerrainDef,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let terrain = read_optional("def", def, |def| {
                let (heights, SplinelayTerrainDef { columns, rows, .. }) = (Box::new(Heights(def)), def);
                let [origin, column_step, row_step] = [def.origin, def.column_step, def.row_step].map(Into::into);
                def.read.ok_or_else(|| missing("read"))?;
                Ok((HeightGrid { origin, column_step, row_step, columns, rows }, heights as Box<dyn HostHeights>))
            })?;
            Ok(object("level", level)?.core.set_terrain(terrain).map_err(|error| error.within("def"))?)
        })
    }
}

/// Takes up to `capacity` dirty tiles, and sets `count` to how many it wrote. The rest stay dirty.
/// A tile is dirty if it must be shaped again, because of a rebuild, a removed spline or a change of the base.
/// A tile that no spline has reached is never listed. It simply has the base heights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_take_dirty_tiles(
    level: *mut SplinelayLevel,
    tiles: *mut SplinelayTerrainWindow,
    capacity: u32,
    count: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (room, count) = (items_mut("tiles", tiles, capacity)?, output("count", count)?);
            let dirty = object("level", level)?.core.take_dirty_tiles(room.len());
            room.iter_mut().zip(&dirty).for_each(|(place, &tile)| *place = tile.into());
            count.write(dirty.len() as u32);
            Ok(())
        })
    }
}

/// Fills the buffers with the terrain, as the splines' last rebuilds have shaped it. No two buffers may overlap in
/// memory. `paints` names the weight maps to give: at most 64. `cancel` may be null.
/// The work runs on the threads of the level's world. The library keeps no heights, so it needs memory only for the
/// windows that it is working on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_shape_terrain(
    level: *const SplinelayLevel,
    buffers: *const SplinelayTerrainBuffers,
    count: u32,
    stride: u32,
    paints: *const *const c_char,
    paint_count: u32,
    cancel: *const SplinelayCancel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (level, paints) =
                (object("level", level)?, read_packed_texts("paints", paints, paint_count, MAX_PAINTS)?);
            let targets =
                Array::new("buffers", buffers, count, stride, 1 << 26)?.list(|it| it.to_core(paints.len()))?;
            let windows: List<_> = targets.iter().map(|target| target.window).collect();
            let (paints, executor) = (
                paints.iter().map(String::as_str).gather(),
                level.world.threads.executor(c"splinelay_level_shape_terrain", cancel.as_ref()),
            );
            Ok(level.core.shaped_terrain(Some(&windows))?.shape(targets, &paints, &executor)?)
        })
    }
}

/// Gives the volumes of the level's base that a layout's spline would cut and fill if it were alone. They include the
/// bed's margin and its `sink`. This takes about as long as shaping all the spline's tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_earthworks(
    level: *const SplinelayLevel,
    layout: *const SplinelayLayout,
    volumes: *mut SplinelayVolumes,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let volumes = output("volumes", volumes)?;
            let moved = object("level", level)?.core.earthworks(SplinelayLayout::core(layout)?)?;
            volumes.write(SplinelayVolumes { cut: moved.cut, fill: moved.fill });
            Ok(())
        })
    }
}
