//! Presets as text.

mod mirror;
#[cfg(test)]
mod tests;

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::ptr::null;
use std::sync::Arc;

use glam::DVec3;
use splinelay_core::limits::{MAX_LAYERS, MAX_NAMED};
use splinelay_core::settings::{Handle, SplineMode};
use splinelay_core::{Error, Pivot, Result};
use splinelay_formats::preset::{MAX_BYTES, MeshSource, NamedMesh, Preset, Style};

use crate::boundary::{Array, Growable, choose, guard, guard_value, init, object, output, read, read_or_default};
use crate::boundary::{release, text, write};
use crate::math::SplinelayVec3;
use crate::mesh::{SplinelayMesh, SplinelayPivot};
use crate::spline::SplinelayMode;
use crate::status::*;
use crate::style::channel::SplinelayChannel;
use crate::style::clearing::SplinelayClearing;
use crate::style::loft::SplinelayLoft;
use crate::style::zone::SplinelayZone;
use crate::style::{SplinelayActorRow, SplinelayLayer};
use crate::world::{AXES, SplinelayAxis, SplinelayHandle};
use mirror::{Arena, blank};

/// Of meshes, of materials and of classes.
const MAX_NAMES: usize = 1 << 20;

/// A mesh that a preset names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetMesh {
    pub size: u32,
    /// These three are as in SplinelayMeshDef, and have its defaults.
    pub forward: SplinelayAxis,
    pub pivot: SplinelayPivot,
    pub reserved: u32,
    pub scale: SplinelayVec3,
    /// The size of a centred box that serves in place of a file. Default 0, which is none.
    pub box_size: SplinelayVec3,
    /// What the preset's layers and pieces point to. In a preset that was read it is an empty stand-in, which only
    /// tells them apart: replace it by a mesh of your own.
    pub mesh: *const SplinelayMesh,
    pub name: *const c_char,
    /// Where the command finds it, from the preset's folder. Without a file or a box, it takes the scene's mesh of
    /// this name.
    pub file: *const c_char,
    pub node: *const c_char,
}

/// A material or an actor class that a preset names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetName {
    pub size: u32,
    pub reserved: u32,
    /// What the preset's settings call it. In a preset that was read it is the place in the list, counted from 1.
    pub handle: SplinelayHandle,
    pub name: *const c_char,
    pub reserved_word: usize,
}

/// A style without a shape, and the names of all the assets that it uses.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetDef {
    pub size: u32,
    /// These two are as in SplinelaySplineSettings.
    pub mode: SplinelayMode,
    pub priority: i32,
    pub reserved: u32,
    pub loft_count: u32,
    pub loft_stride: u32,
    pub layer_count: u32,
    pub layer_stride: u32,
    pub actor_row_count: u32,
    pub actor_row_stride: u32,
    pub zone_count: u32,
    pub zone_stride: u32,
    pub channel_count: u32,
    pub channel_stride: u32,
    pub mesh_count: u32,
    pub mesh_stride: u32,
    pub material_count: u32,
    pub material_stride: u32,
    pub class_count: u32,
    pub class_stride: u32,
    pub lofts: *const SplinelayLoft,
    pub layers: *const SplinelayLayer,
    pub actor_rows: *const SplinelayActorRow,
    pub zones: *const SplinelayZone,
    pub channels: *const SplinelayChannel,
    /// Null is none.
    pub clearing: *const SplinelayClearing,
    pub meshes: *const SplinelayPresetMesh,
    pub materials: *const SplinelayPresetName,
    pub classes: *const SplinelayPresetName,
    pub reserved_word: usize,
}

// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayPresetMesh {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayPresetName {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayPresetDef {}

/// An immutable preset, both as settings and as the TOML text that scene files link to.
pub struct SplinelayPreset {
    def: SplinelayPresetDef,
    text: CString,
    /// What `def` points into.
    _owners: (Arena, Preset),
}

// SAFETY: nothing changes after it is made, and its pointers lead only into what it owns.
unsafe impl Send for SplinelayPreset {}
// SAFETY: as above.
unsafe impl Sync for SplinelayPreset {}

impl SplinelayPreset {
    fn hand_out(preset: Preset) -> Result<*mut Self> {
        // The text has NUL only as an escape.
        let (text, mut arena) = (CString::new(preset.to_toml()?).unwrap_or_default(), Arena::default());
        Ok(Arc::into_raw(Arc::new(Self { def: arena.preset(&preset), text, _owners: (arena, preset) })).cast_mut())
    }
}

impl SplinelayPresetMesh {
    unsafe fn convert(self) -> Result<NamedMesh> {
        // SAFETY: the crate's contract.
        let (mesh, [name, file, node]) =
            unsafe { (SplinelayMesh::share(self.mesh), [self.name, self.file, self.node].map(|at| text(at))) };
        let box_size = Some(DVec3::from(self.box_size)).filter(|size| *size != DVec3::ZERO);
        if box_size
            .is_some_and(|size| !size.is_finite() || size.min_element() < 0.0 || !(file.is_empty() && node.is_empty()))
        {
            return Err(Error::invalid("box_size", "expected sizes of 0 or more, and no file beside them"));
        }
        let forward = choose("forward", self.forward, &AXES)?;
        let pivot = choose("pivot", self.pivot, &[Pivot::Mesh, Pivot::Center, Pivot::Base])?;
        let source = MeshSource { file, node, box_size, scale: self.scale.into(), forward, pivot };
        Ok(NamedMesh { name, mesh: mesh.ok_or_else(|| crate::boundary::null("mesh"))?, source })
    }
}

impl SplinelayPresetDef {
    unsafe fn convert(self) -> Result<Preset> {
        let modes = [SplineMode::PerLayer, SplineMode::Line, SplineMode::Curve, SplineMode::SplineOnly];
        // SAFETY: the crate's contract.
        unsafe {
            let names = |field, first, count, stride| -> Result<Vec<(String, Handle)>> {
                let named = |named: SplinelayPresetName| Ok((text(named.name), named.handle));
                Array::new(field, first, count, stride, MAX_NAMES)?.list(named)
            };
            let style = Style {
                mode: choose("mode", self.mode, &modes)?,
                priority: self.priority,
                clearing: read_or_default("clearing", self.clearing, |clearing| clearing.convert())?,
                lofts: Array::new("lofts", self.lofts, self.loft_count, self.loft_stride, MAX_LAYERS)?
                    .list(|loft| loft.convert())?,
                layers: Array::new("layers", self.layers, self.layer_count, self.layer_stride, MAX_LAYERS)?
                    .list(|layer| layer.convert())?,
                actors: Array::new(
                    "actor_rows",
                    self.actor_rows,
                    self.actor_row_count,
                    self.actor_row_stride,
                    MAX_LAYERS,
                )?
                .list(|row| row.convert())?,
                zones: Array::new("zones", self.zones, self.zone_count, self.zone_stride, MAX_NAMED)?
                    .list(|zone| zone.convert())?,
                channels: Array::new("channels", self.channels, self.channel_count, self.channel_stride, MAX_NAMED)?
                    .list(|channel| channel.convert())?,
            };
            Ok(Preset {
                style,
                meshes: Array::new("meshes", self.meshes, self.mesh_count, self.mesh_stride, MAX_NAMES)?
                    .list(|mesh| mesh.convert())?,
                materials: names("materials", self.materials, self.material_count, self.material_stride)?,
                classes: names("classes", self.classes, self.class_count, self.class_stride)?,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_def_init(def: *mut SplinelayPresetDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_mesh_init(mesh: *mut SplinelayPresetMesh, size: usize) {
    let defaults = SplinelayPresetMesh { scale: MeshSource::default().scale.into(), mesh: null(), ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(mesh, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_name_init(name: *mut SplinelayPresetName, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(name, size, blank()) }
}

/// Reads a preset's TOML: at most 64 MiB of UTF-8, or of UTF-16 with a byte order mark. One that links to another preset
/// is refused. The message for a bad one starts with NAME:LINE: KEY, where `name` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_read(
    bytes: *const c_void,
    byte_count: usize,
    name: *const c_char,
    preset: *mut *mut SplinelayPreset,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (preset, count) = (output("preset", preset)?, byte_count.try_into().unwrap_or(u32::MAX));
            let bytes: Vec<u8> = Array::new("bytes", bytes.cast(), count, 1, MAX_BYTES)?.values()?;
            let name = Some(text(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "preset".to_owned());
            let read = Preset::parse(Path::new(&name), &bytes).map_err(|why| Error::invalid("", why.to_string()))?;
            preset.write(SplinelayPreset::hand_out(read)?);
            Ok(())
        })
    }
}

/// Makes a preset of the host's settings, for its text. Each mesh, material and class that they use needs a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_create(
    def: *const SplinelayPresetDef,
    preset: *mut *mut SplinelayPreset,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let preset = output("preset", preset)?;
            preset.write(read("def", def, |def| SplinelayPreset::hand_out(def.convert()?))?);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_free(preset: *mut SplinelayPreset) {
    // SAFETY: the crate's contract.
    unsafe { release(preset) }
}

/// Gives every setting. Step through its arrays by their strides. Strings are never null, except a profile point's
/// `edge_group`; nor are zone filters, `clearing`, a layer's `random` or a loft's `ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_def(
    preset: *const SplinelayPreset,
    def: *mut SplinelayPresetDef,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let whole = SplinelayPresetDef { size: size as u32, ..object("preset", preset)?.def };
            Ok(write("def", def, size, whole)?)
        })
    }
}

/// The preset as TOML in UTF-8, ending in a NUL. Comments and [materials] of a text that was read are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_text(preset: *const SplinelayPreset) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { preset.as_ref() }?.text.as_ptr()))
}
