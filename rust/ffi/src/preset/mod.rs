//! Presets as text.

pub mod assets;
pub mod extras;
pub mod inheritance;
pub mod read;
#[cfg(test)]
mod tests;

use std::ffi::{CString, c_char};
use std::sync::Arc;

use glam::DVec3;
use splinelay_core::limits::{MAX_LAYERS, MAX_NAMED};
use splinelay_core::settings::{Choice, Handle, SplineMode};
use splinelay_core::shape::MAX_STEPS;
use splinelay_core::{Error, Result};
use splinelay_formats::preset::{Extras, MeshSource, NamedMesh, Preset, Style};

use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::mesh::{PIVOTS, SplinelayMesh, SplinelayPivot};
use crate::shape::steps::SplinelayShapeStep;
use crate::status::*;
use crate::style::*;
use crate::warning::{SplinelayWarning, Warnings};
use crate::world::{AXES, SplinelayAxis, SplinelayHandle};
use extras::SplinelayPresetExtra;

/// Of meshes, of materials, of classes and of extras.
pub(crate) const MAX_NAMES: usize = 1 << 20;

/// A mesh that a preset names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetMesh {
    pub size: u32,
    /// Which of our axes the mesh was modelled along. That axis is turned onto +X, after the scale. Default X.
    pub forward: SplinelayAxis,
    /// Where the mesh's origin is put, after the scale and the turn onto +X. Default mesh.
    pub pivot: SplinelayPivot,
    pub reserved: u32,
    /// The mesh's own scale, in our axes. It is applied before `forward` and `pivot`. Default 1.
    pub scale: SplinelayVec3,
    /// The size of a centred box that serves in place of a file, in centimetres and our axes. Default 0, which is none.
    pub box_size: SplinelayVec3,
    /// The mesh that the preset's layers and pieces point to. In a preset that was read, it is an empty stand-in, which
    /// only serves to tell the meshes apart. Replace it with your own mesh, or let splinelay_spline_set_preset do that.
    pub mesh: *const SplinelayMesh,
    /// The name that the preset's text calls the mesh by.
    pub name: *const c_char,
    /// The file in which the command finds the mesh, relative to the preset's folder. If there is neither a file nor a
    /// box, the command takes the scene's mesh of this name.
    pub file: *const c_char,
    /// The glTF node, or the OBJ object or group, to take from `file`. Default none, which takes the whole file.
    pub node: *const c_char,
    /// Whether a glTF `node` stands on its own origin, wherever it lies in its file. Default on.
    pub own_origin: u32,
    pub reserved_1: u32,
}
growable!(SplinelayPresetMesh, node);

/// A material or an actor class that a preset names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetName {
    pub size: u32,
    pub reserved: u32,
    /// The handle that the preset's settings use for this asset. In a preset that was read, the handle is the asset's
    /// place in its list, counted from 1.
    pub handle: SplinelayHandle,
    /// The name that the preset's text calls it by.
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayPresetName, reserved_word);

/// A style without a shape, and the names of all the assets that it uses.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetDef {
    pub size: u32,
    /// Whether each layer keeps its own mode, all are forced to Line or Curve, or nothing is made. Default per layer.
    pub mode: SplinelaySplineMode,
    /// The spline's priority. Its corridor opens gaps in the level's splines that have a lower priority.
    pub priority: i32,
    pub reserved: u32,
    /// The number of `lofts`.
    pub loft_count: u32,
    /// The bytes from one of `lofts` to the next.
    pub loft_stride: u32,
    /// The number of `layers`.
    pub layer_count: u32,
    /// The bytes from one of `layers` to the next.
    pub layer_stride: u32,
    /// The number of `actor_rows`.
    pub actor_row_count: u32,
    /// The bytes from one of `actor_rows` to the next.
    pub actor_row_stride: u32,
    /// The number of `zones`.
    pub zone_count: u32,
    /// The bytes from one of `zones` to the next.
    pub zone_stride: u32,
    /// The number of `channels`.
    pub channel_count: u32,
    /// The bytes from one of `channels` to the next.
    pub channel_stride: u32,
    /// The number of `meshes`.
    pub mesh_count: u32,
    /// The bytes from one of `meshes` to the next.
    pub mesh_stride: u32,
    /// The number of `materials`.
    pub material_count: u32,
    /// The bytes from one of `materials` to the next.
    pub material_stride: u32,
    /// The number of `classes`.
    pub class_count: u32,
    /// The bytes from one of `classes` to the next.
    pub class_stride: u32,
    /// The style's lofts, which sweep profiles along the spline.
    pub lofts: *const SplinelayLoft,
    /// The style's layers, which lay meshes along the spline.
    pub layers: *const SplinelayLayer,
    /// The style's actor rows, which place actors along the spline.
    pub actor_rows: *const SplinelayActorRow,
    /// The style's zones, which are named parts of the spline.
    pub zones: *const SplinelayZone,
    /// The style's channels, which are named values that vary along the spline.
    pub channels: *const SplinelayChannel,
    /// The corridor that the spline clears. Null is none.
    pub clearing: *const SplinelayClearing,
    /// The name and source of each mesh that the style uses.
    pub meshes: *const SplinelayPresetMesh,
    /// The name of each material that the style uses.
    pub materials: *const SplinelayPresetName,
    /// The name of each actor class that the style uses.
    pub classes: *const SplinelayPresetName,
    pub reserved_word: usize,
    /// The number of `extras`.
    pub extra_count: u32,
    /// The bytes from one of `extras` to the next.
    pub extra_stride: u32,
    /// The things in the preset's text that no setting holds.
    pub extras: *const SplinelayPresetExtra,
    /// How the spline follows the ground and shapes the terrain. Null is neither.
    pub land: *const SplinelayLand,
    /// The number of `steps`.
    pub step_count: u32,
    /// The bytes from one of `steps` to the next.
    pub step_stride: u32,
    /// The modifiers that run on the spline's points. See splinelay_spline_set_steps.
    pub steps: *const SplinelayShapeStep,
    pub reserved_word_1: usize,
    /// The number of `fills`.
    pub fill_count: u32,
    /// The bytes from one of `fills` to the next.
    pub fill_stride: u32,
    /// The style's fills, for the inside of a closed spline.
    pub fills: *const SplinelayFill,
    pub reserved_word_2: usize,
}
growable!(SplinelayPresetDef, reserved_word);

/// An immutable preset, both as settings and as the TOML text that scene files link to.
pub struct SplinelayPreset {
    def: SplinelayPresetDef,
    text: CString,
    warnings: Warnings,
    /// `def` points into these two.
    pub(crate) core: Arc<Preset>,
    _arena: Arena,
}

// SAFETY: nothing changes after it is made, and its pointers lead only into what it owns.
unsafe impl Send for SplinelayPreset {}
// SAFETY: as above.
unsafe impl Sync for SplinelayPreset {}

impl SplinelayPreset {
    pub(crate) fn new(core: Arc<Preset>, warnings: Warnings) -> Result<Self> {
        let (text, mut arena) = (c_string(core.to_toml()?), Arena::default());
        Ok(Self { def: SplinelayPresetDef::from_core(&core, &mut arena), text, warnings, core, _arena: arena })
    }
}

impl Mirror for SplinelayPresetMesh {
    type Core = NamedMesh;

    unsafe fn to_core(self) -> Result<NamedMesh> {
        // SAFETY: the crate's contract.
        let (mesh, [name, file, node]) =
            unsafe { (SplinelayMesh::share(self.mesh), [self.name, self.file, self.node].map(|at| text(at))) };
        let box_size = Some(DVec3::from(self.box_size)).filter(|size| *size != DVec3::ZERO);
        let box_size = box_size.map(|size| size.map(|side| unless_zero(side).unwrap_or_default()));
        if box_size
            .is_some_and(|size| !size.is_finite() || size.min_element() < 0.0 || !(file.is_empty() && node.is_empty()))
        {
            return Err(Error::invalid("box_size", "expected sizes of 0 or more, and no file beside them"));
        }
        let forward = choose("forward", self.forward, &AXES)?;
        let pivot = choose("pivot", self.pivot, &PIVOTS)?;
        let own_origin = self.own_origin != 0 || node.is_empty();
        let source = MeshSource { file, node, own_origin, box_size, scale: self.scale.into(), forward, pivot };
        Ok(NamedMesh { name, mesh: mesh.ok_or_else(|| missing("mesh"))?, source })
    }

    fn from_core(NamedMesh { name, mesh, source }: &NamedMesh, arena: &mut Arena) -> Self {
        // A box with no size at all must not pass for none.
        let box_size = |size| if size == DVec3::ZERO { DVec3::splat(zero_for_none(Some(0.0))) } else { size };
        Self {
            forward: value_of(source.forward, &AXES),
            pivot: value_of(source.pivot, &PIVOTS),
            scale: source.scale.into(),
            box_size: source.box_size.map_or(DVec3::ZERO, box_size).into(),
            mesh: Arc::as_ptr(mesh).cast(),
            name: arena.text(name),
            file: arena.text(&source.file),
            node: arena.text(&source.node),
            own_origin: source.own_origin.into(),
            ..sized()
        }
    }
}

impl Mirror for SplinelayPresetName {
    type Core = (String, Handle);

    unsafe fn to_core(self) -> Result<Self::Core> {
        // SAFETY: the crate's contract.
        Ok((unsafe { text(self.name) }, self.handle))
    }

    fn from_core((name, handle): &Self::Core, arena: &mut Arena) -> Self {
        Self { name: arena.text(name), handle: *handle, ..sized() }
    }
}

impl Mirror for SplinelayPresetDef {
    type Core = Preset;

    unsafe fn to_core(self) -> Result<Preset> {
        // SAFETY: the crate's contract.
        unsafe {
            let (rows, row_count, row_stride) = (self.actor_rows, self.actor_row_count, self.actor_row_stride);
            let style = Style {
                mode: choose("mode", self.mode, SplineMode::ALL)?,
                priority: self.priority,
                clearing: read_or_default("clear", self.clearing, |clearing| clearing.to_core())?,
                land: read_or_default("land", self.land, |land| land.to_core())?,
                steps: read_structs("steps", self.steps, self.step_count, self.step_stride, MAX_STEPS)?,
                lofts: read_structs("lofts", self.lofts, self.loft_count, self.loft_stride, MAX_LAYERS)?,
                layers: read_structs("layers", self.layers, self.layer_count, self.layer_stride, MAX_LAYERS)?,
                actors: read_structs("actors", rows, row_count, row_stride, MAX_LAYERS)?,
                fills: read_structs("fills", self.fills, self.fill_count, self.fill_stride, MAX_LAYERS)?,
                zones: read_structs("zones", self.zones, self.zone_count, self.zone_stride, MAX_NAMED)?,
                channels: read_structs("channels", self.channels, self.channel_count, self.channel_stride, MAX_NAMED)?,
            };
            let mut extras = Extras::new();
            let listed = read_structs("extras", self.extras, self.extra_count, self.extra_stride, MAX_NAMES)?;
            for (owner, key, value) in listed {
                extras.entry(owner).or_default().insert(key, value);
            }
            let names = |field, first, count, stride| read_structs(field, first, count, stride, MAX_NAMES);
            Ok(Preset {
                style,
                extras,
                meshes: read_structs("meshes", self.meshes, self.mesh_count, self.mesh_stride, MAX_NAMES)?,
                materials: names("materials", self.materials, self.material_count, self.material_stride)?,
                classes: names("classes", self.classes, self.class_count, self.class_stride)?,
            })
        }
    }

    fn from_core(Preset { style, meshes, materials, classes, extras }: &Preset, arena: &mut Arena) -> Self {
        let clearing = arena.optional(Some(&style.clearing));
        let mut made = Self { mode: style.mode as u32, priority: style.priority, clearing, ..sized() };
        made.land = arena.optional(Some(&style.land));
        (made.steps, made.step_count, made.step_stride) = arena.structs(&style.steps);
        (made.lofts, made.loft_count, made.loft_stride) = arena.structs(&style.lofts);
        (made.layers, made.layer_count, made.layer_stride) = arena.structs(&style.layers);
        (made.actor_rows, made.actor_row_count, made.actor_row_stride) = arena.structs(&style.actors);
        (made.fills, made.fill_count, made.fill_stride) = arena.structs(&style.fills);
        (made.zones, made.zone_count, made.zone_stride) = arena.structs(&style.zones);
        (made.channels, made.channel_count, made.channel_stride) = arena.structs(&style.channels);
        (made.meshes, made.mesh_count, made.mesh_stride) = arena.structs(meshes);
        (made.materials, made.material_count, made.material_stride) = arena.structs(materials);
        (made.classes, made.class_count, made.class_stride) = arena.structs(classes);
        let extras = extras.iter().flat_map(|(&owner, own)| own.clone().into_iter().map(move |it| (owner, it.0, it.1)));
        (made.extras, made.extra_count, made.extra_stride) = arena.structs(&extras.collect::<Vec<_>>());
        made
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_def_init(def: *mut SplinelayPresetDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_mesh_init(mesh: *mut SplinelayPresetMesh, size: usize) {
    let defaults = SplinelayPresetMesh { scale: MeshSource::default().scale.into(), own_origin: 1, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(mesh, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_name_init(name: *mut SplinelayPresetName, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(name, size, blank()) }
}

/// Makes a preset from the host's settings, so that you can save its text. Each mesh, material and class that the
/// settings use needs a name.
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
            preset.write(read("def", def, |def| {
                let core = def.to_core()?;
                core.check_reads_back()?;
                SplinelayPreset::new(core.into(), Warnings::default()).map(hand_out)
            })?);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_free(preset: *mut SplinelayPreset) {
    // SAFETY: the crate's contract.
    unsafe { release(preset) }
}

/// Gives all the preset's settings. Step through its arrays by their strides. If you copy one of its structs, set the
/// copy's `size` to your own sizeof, since ours may be larger.
/// No string is null, except that a profile point's `edge_group` may be. These are never null either: zone filters,
/// `clearing`, `land`, a layer's `random` and a loft's `ground`.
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

/// The preset as TOML in UTF-8, ending in a NUL. If the preset was read from a text, only the comments at the top of
/// that text are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_text(preset: *const SplinelayPreset) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { preset.as_ref() }?.text.as_ptr()))
}

/// The number of warnings from reading the preset. Each has the code "dagor", and says that a key of a Dagor class was
/// not converted, or was not converted exactly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_warning_count(preset: *const SplinelayPreset) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { preset.as_ref() }?.warnings.count()))
}

/// Gives one of its warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_warning(
    preset: *const SplinelayPreset,
    warning_index: u32,
    warning: *mut SplinelayWarning,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || Ok(write("warning", warning, size, object("preset", preset)?.warnings.get(warning_index)?)?))
    }
}
