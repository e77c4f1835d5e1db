use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::ptr::null;
use std::sync::Arc;

use parking_lot::RwLock;
use splinelay_core::memory::Gather;
use splinelay_core::{Error, Result};
use splinelay_formats::map::{MAX_MAP_BYTES, Map, MapOptions, UNIT_RANGE};

use super::{
    SplinelayControlPoint, SplinelaySubdivisions, SplinelayTessellation, SplinelayTessellationDef, segments,
    subdivisions,
};
use crate::boundary::*;
use crate::status::*;
use crate::world::{SplinelayCancel, SplinelayWorld};

/// How a map is read.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMapDef {
    pub size: u32,
    /// What a subdivision count of 0 in the file means. The map compiler takes it as automatic, while the map editors
    /// show the control points. Default automatic.
    pub zero_subdivisions: SplinelaySubdivisions,
    /// The length of the map's unit, in centimetres. The map's Z is up. Default 2.54.
    pub centimetres_per_unit: f64,
    /// The map's name, which stands before the line and column in messages. Default "map".
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayMapDef, reserved_word);

/// One patch of a map.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMapPatch {
    /// The number of columns of control points: odd, from 3 to 255.
    pub columns: u32,
    /// The number of rows of control points: odd, from 3 to 255.
    pub rows: u32,
    /// How finely each 3 x 3 piece is cut from column to column.
    pub column_subdivisions: SplinelaySubdivisions,
    /// How finely each 3 x 3 piece is cut from row to row.
    pub row_subdivisions: SplinelaySubdivisions,
    /// Which of the map's entities holds it, counted from 0.
    pub entity: u32,
    /// The line of the patch's keyword in the file, counted from 1.
    pub line: u32,
    /// Whether any control point has a colour other than opaque white.
    pub has_colors: u32,
    pub reserved: u32,
    /// The texture's name, as the file writes it. It is empty if the file's name stands for no texture.
    pub texture: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayMapPatch, reserved_word);

/// A .map file of the Quake family, and the colours painted on its patches. Any thread may use it.
pub struct SplinelayMap {
    world: Arc<SplinelayWorld>,
    core: RwLock<Map>,
    textures: Vec<CString>,
}

impl SplinelayMapDef {
    unsafe fn convert(self) -> Result<(MapOptions, String)> {
        let centimetres_per_unit = self.centimetres_per_unit;
        if !UNIT_RANGE.contains(&centimetres_per_unit) {
            let (least, most) = UNIT_RANGE.into_inner();
            let message = format!("expected a number from {least} to {most}, found {centimetres_per_unit}");
            return Err(Error::invalid("centimetres_per_unit", message));
        }
        let zero_subdivisions = segments(self.zero_subdivisions);
        zero_subdivisions.check("zero_subdivisions")?;
        // SAFETY: the crate's contract.
        Ok((MapOptions { centimetres_per_unit, zero_subdivisions }, unsafe { text(self.name) }))
    }
}

/// Copies `values` into a buffer of the host's that has room for `capacity`.
unsafe fn copy_out<T: Copy>(field: &str, values: &[T], buffer: *mut T, capacity: usize) -> Result<()> {
    if buffer.is_null() {
        return Err(missing(field));
    }
    if capacity < values.len() {
        return Err(Error::invalid("capacity", format!("expected at least {}, found {capacity}", values.len())));
    }
    // SAFETY: the host lent that much room.
    unsafe { buffer.cast::<u8>().copy_from_nonoverlapping(values.as_ptr().cast(), size_of_val(values)) };
    Ok(())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_def_init(def: *mut SplinelayMapDef, size: usize) {
    let MapOptions { centimetres_per_unit, zero_subdivisions } = MapOptions::default();
    let zero_subdivisions = subdivisions(zero_subdivisions);
    let defaults = SplinelayMapDef { size: 0, zero_subdivisions, centimetres_per_unit, name: null(), reserved_word: 0 };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Reads the patches of a Quake 3, Doom 3 or WorldSpawn map of at most 256 MiB. A null `def` takes the defaults.
/// If the map is broken, the error's message starts with NAME:LINE:COLUMN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_read(
    world: *const SplinelayWorld,
    bytes: *const c_void,
    byte_count: usize,
    def: *const SplinelayMapDef,
    map: *mut *mut SplinelayMap,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let map = output("map", map)?;
            let world = share(world).ok_or_else(|| missing("world"))?;
            let (options, name) = read_or_default("def", def, |def| def.convert())?;
            let bytes = copy_bytes(bytes, byte_count, MAX_MAP_BYTES as usize)?;
            let core = Map::parse(Path::new(if name.is_empty() { "map" } else { &name }), bytes, &options)
                .map_err(|diagnostic| Error::invalid("", diagnostic.to_string()))?;
            let textures =
                core.patches().iter().map(|patch| CString::new(&*patch.texture).unwrap_or_default()).gather();
            map.write(hand_out(SplinelayMap { world, core: core.into(), textures }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_free(map: *mut SplinelayMap) {
    // SAFETY: the crate's contract.
    unsafe { release(map) }
}

/// The number of patches. They come in the order of the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_patch_count(map: *const SplinelayMap) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { map.as_ref() }?.textures.len() as u32))
}

/// Gives one of its patches, without the control points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_patch(
    map: *const SplinelayMap,
    patch_index: u32,
    patch: *mut SplinelayMapPatch,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let map = object("map", map)?;
            let core = map.core.read();
            let item = found("patch_index", patch_index, core.patches().get(patch_index as usize))?;
            let value = SplinelayMapPatch {
                columns: item.columns as u32,
                rows: item.rows as u32,
                column_subdivisions: subdivisions(item.segments[0]),
                row_subdivisions: subdivisions(item.segments[1]),
                entity: item.entity as u32,
                line: item.line as u32,
                has_colors: item.has_colors().into(),
                reserved: 0,
                texture: map.textures[patch_index as usize].as_ptr(),
                reserved_word: 0,
            };
            Ok(write("patch", patch, size, value)?)
        })
    }
}

/// Copies a patch's control points, in the host's axes and units, to points[column * rows + row].
/// `capacity` is at least columns * rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_points(
    map: *const SplinelayMap,
    patch_index: u32,
    points: *mut SplinelayControlPoint,
    capacity: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let map = object("map", map)?;
            let core = map.core.read();
            let patch = found("patch_index", patch_index, core.patches().get(patch_index as usize))?;
            let values = core.control_points(patch, &map.world.core.space()).into_iter().map(Into::into);
            Ok(copy_out("points", &values.gather(), points, capacity as usize)?)
        })
    }
}

/// Sets one control point's colour: four floats from 0 to 1.
/// To undo it, paint the colour that splinelay_map_points gave before. The map's bytes are then as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_paint(
    map: *mut SplinelayMap,
    patch_index: u32,
    column: u32,
    row: u32,
    color: *const f32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (mut core, color) = (object("map", map)?.core.write(), *object("color", color.cast::<[f32; 4]>())?);
            found("patch_index", patch_index, core.patches().get(patch_index as usize))?;
            Ok(core.paint(patch_index as usize, column as usize, row as usize, color)?)
        })
    }
}

/// Whether any colour differs from that in the bytes that were read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_is_modified(map: *const SplinelayMap) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { map.as_ref() }?.core.read().is_modified().into()))
}

/// Copies the map's bytes. They are the bytes that were read, except for the painted colours and the keywords of the
/// painted patches. If `bytes` is null, the call only sets `byte_count` to the capacity that they need.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_write(
    map: *const SplinelayMap,
    bytes: *mut c_void,
    capacity: usize,
    byte_count: *mut usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (written, byte_count) = (object("map", map)?.core.read().to_bytes(), output("byte_count", byte_count)?);
            if !bytes.is_null() {
                copy_out("bytes", &written, bytes.cast(), capacity)?;
            }
            byte_count.write(written.len());
            Ok(())
        })
    }
}

/// Does the same as splinelay_tessellation_create, for all the map's patches with their present colours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_map_tessellate(
    map: *const SplinelayMap,
    def: *const SplinelayTessellationDef,
    cancel: *const SplinelayCancel,
    tessellation: *mut *mut SplinelayTessellation,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (map, tessellation) = (object("map", map)?, output("tessellation", tessellation)?);
            let patches = map.core.read().grids(&map.world.core.space());
            tessellation.write(SplinelayTessellation::create(&map.world, &patches, def, cancel)?);
            Ok(())
        })
    }
}
