//! Gives a preset to a spline, with the host's assets in place of its names.

use std::sync::Arc;

use splinelay_core::{Error, Mesh, Quoted, Result, Spline};
use splinelay_formats::preset::{HostAssets, Preset, Style};

use super::{MAX_NAMES, SplinelayPreset};
use crate::boundary::*;
use crate::mesh::SplinelayMesh;
use crate::spline::SplinelaySpline;
use crate::status::*;
use crate::world::SplinelayHandle;

/// The host's asset for each name in a preset. Each list has the same length and order as the one in
/// SplinelayPresetDef.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetAssets {
    pub size: u32,
    /// The number of `meshes`.
    pub mesh_count: u32,
    /// The number of `materials`.
    pub material_count: u32,
    /// The number of `classes`.
    pub class_count: u32,
    /// The host's mesh for each of the preset's meshes. None may be null.
    /// Make each with the scale, forward axis and pivot of its SplinelayPresetMesh.
    pub meshes: *const *const SplinelayMesh,
    /// The host's handle for each of the preset's materials.
    pub materials: *const SplinelayHandle,
    /// The host's handle for each of the preset's actor classes.
    pub classes: *const SplinelayHandle,
    pub reserved_word: usize,
}
growable!(SplinelayPresetAssets, reserved_word);

unsafe fn one_for_each<T: Copy>(field: &str, first: *const T, count: u32, names: usize) -> Result<Vec<T>> {
    if count as usize != names {
        return Err(Error::invalid(field, format!("expected one for each of the preset's {names}, found {count}")));
    }
    // SAFETY: the crate's contract.
    unsafe { Array::new(field, first, count, size_of::<T>() as u32, MAX_NAMES) }?.values()
}

/// Each list is in the order of the preset's own.
pub(super) struct Listed {
    pub meshes: Vec<Arc<Mesh>>,
    pub materials: Vec<SplinelayHandle>,
    pub classes: Vec<SplinelayHandle>,
}

impl HostAssets for Listed {
    fn mesh(&mut self, _: &Preset, place: usize) -> Result<Arc<Mesh>> {
        Ok(self.meshes[place].clone())
    }

    fn material(&mut self, _: &Preset, place: usize) -> SplinelayHandle {
        self.materials[place]
    }

    fn class(&mut self, _: &Preset, place: usize) -> SplinelayHandle {
        self.classes[place]
    }
}

impl SplinelayPresetAssets {
    unsafe fn dress(self, preset: &Preset) -> Result<Style> {
        // SAFETY: the crate's contract.
        unsafe {
            let meshes = one_for_each("meshes", self.meshes, self.mesh_count, preset.meshes.len())?;
            let share = |(i, mesh): (usize, _)| {
                let message = || format!("expected a mesh for {}, found null", Quoted(&preset.meshes[i].name));
                SplinelayMesh::share(mesh).ok_or_else(|| Error::invalid(format!("meshes[{i}]"), message()))
            };
            preset.style_with(&mut Listed {
                meshes: meshes.into_iter().enumerate().map(share).collect::<Result<_>>()?,
                materials: one_for_each("materials", self.materials, self.material_count, preset.materials.len())?,
                classes: one_for_each("classes", self.classes, self.class_count, preset.classes.len())?,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_assets_init(assets: *mut SplinelayPresetAssets, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(assets, size, blank()) }
}

/// Gives the spline the preset's lofts, layers, actor rows, fills, zones, channels, clearing, land and steps, in place
/// of its own. The zone names that the preset uses become the spline's optional zones.
/// The spline's mode and priority stay as they are. Set those with splinelay_spline_set_settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_preset(
    spline: *mut SplinelaySpline,
    preset: *const SplinelayPreset,
    assets: *const SplinelayPresetAssets,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let preset = &object("preset", preset)?.core;
            let mut style = read("assets", assets, |assets| assets.dress(preset))?;
            let named = style.zone_names();
            let restyle = |draft: &mut Spline| style.give_to(draft).and_then(|()| draft.set_optional_zones(named));
            object("spline", spline)?.change(|core| core.restyle(restyle))
        })
    }
}
