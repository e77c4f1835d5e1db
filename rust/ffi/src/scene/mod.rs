//! Whole scenes as text.

pub mod load;
pub mod parts;
pub mod read;

use std::ffi::{CString, c_char};
use std::sync::{Arc, OnceLock};

use parts::{SplinelaySceneGround, SplinelayScenePreset, SplinelaySceneSpline};
use splinelay_core::{Result, Space};
use splinelay_formats::scene_file::{MAX_SPLINES, SceneFile, SplineEntry};

use crate::boundary::*;
use crate::preset::SplinelayPreset;
use crate::status::*;
use crate::style::*;
use crate::warning::{SplinelayWarning, Warnings};
use crate::world::SplinelayWorld;

/// All that a scene file holds. Points and transforms are in the host's axes and units, and the rest is in ours.
/// Every file path is relative to the scene's folder, and so are those in its presets.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySceneDef {
    pub size: u32,
    pub reserved: u32,
    /// The number of `splines`: at most 100,000.
    pub spline_count: u32,
    /// The bytes from one of `splines` to the next.
    pub spline_stride: u32,
    /// The number of `presets`: at most 100,000.
    pub preset_count: u32,
    /// The bytes from one of `presets` to the next.
    pub preset_stride: u32,
    /// The splines. The text lists them by the `order` of their settings. In a scene that was read, each spline's
    /// `order` is its index in this list.
    pub splines: *const SplinelaySceneSpline,
    /// The styles that the splines use.
    pub presets: *const SplinelayScenePreset,
    /// The side that traffic keeps to, and the changes to single junctions. Null is the defaults.
    pub network: *const SplinelayNetwork,
    /// The ground. Null is none.
    pub ground: *const SplinelaySceneGround,
    /// A preset that has no style. It only names the meshes and materials that the overrides and the junctions use. Its
    /// extras say how all the scene's materials look. It may be null if there is nothing to name.
    pub assets: *const SplinelayPreset,
    /// The text of the keys that only the command's report uses. Hand it back, and saving keeps them.
    pub carried: *const c_char,
}
growable!(SplinelaySceneDef, carried);

/// An immutable scene, both as settings and as the TOML text that the command reads.
pub struct SplinelayScene {
    def: SplinelaySceneDef,
    /// A game that only loads the scene never asks for this.
    text: OnceLock<CString>,
    warnings: Warnings,
    /// `def` points into these two.
    core: SceneFile,
    _arena: Arena,
}

// SAFETY: only `text` changes after it is made, and its pointers lead only into what it owns.
unsafe impl Send for SplinelayScene {}
// SAFETY: as above.
unsafe impl Sync for SplinelayScene {}

impl SplinelayScene {
    fn new(core: SceneFile, space: &Space, warnings: Warnings) -> Result<Self> {
        let mut arena = Arena::default();
        let lend = |core: &Arc<_>, arena: &mut Arena| {
            let preset = Arc::new(SplinelayPreset::new(Arc::clone(core), Warnings::default())?);
            let lent = Arc::as_ptr(&preset);
            arena.keep(vec![preset]);
            Result::Ok(lent)
        };
        let mut presets = Vec::new();
        for (name, preset) in &core.presets {
            presets.push(SplinelayScenePreset { name: arena.text(name), preset: lend(preset, &mut arena)?, ..sized() });
        }
        let spline = |it: &SplineEntry| SplinelaySceneSpline::from_core(it, &it.placement.to_host(space), &mut arena);
        let splines = core.splines.iter().map(spline).collect();
        let mut def = SplinelaySceneDef {
            network: arena.optional(Some(&core.network)),
            ground: arena.optional(core.ground.as_ref()),
            assets: lend(&core.assets, &mut arena)?,
            carried: arena.text(&core.carried),
            ..sized()
        };
        (def.splines, def.spline_count, def.spline_stride) = arena.keep(splines);
        (def.presets, def.preset_count, def.preset_stride) = arena.keep(presets);
        Ok(Self { def, text: OnceLock::new(), warnings, core, _arena: arena })
    }
}

impl SplinelaySceneDef {
    unsafe fn to_core(self, space: &Space) -> Result<SceneFile> {
        // SAFETY: the crate's contract.
        unsafe {
            let preset = |it: SplinelayScenePreset| Ok((text(it.name), object("preset", it.preset)?.core.clone()));
            let spline = |it: SplinelaySceneSpline| {
                let entry = it.to_core()?;
                entry.placement.shape().check(space)?;
                Ok(SplineEntry { placement: entry.placement.to_native(space), ..entry })
            };
            let presets = Array::new("presets", self.presets, self.preset_count, self.preset_stride, MAX_SPLINES)?;
            let splines = Array::new("splines", self.splines, self.spline_count, self.spline_stride, MAX_SPLINES)?;
            Ok(SceneFile {
                presets: presets.list(preset)?,
                splines: splines.list(spline)?,
                network: read_or_default("network", self.network, |network| network.to_core())?,
                ground: read_optional("ground", self.ground, |ground| ground.to_core())?,
                assets: self.assets.as_ref().map(|assets| assets.core.clone()).unwrap_or_default(),
                carried: text(self.carried),
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_def_init(def: *mut SplinelaySceneDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, blank()) }
}

/// Makes a scene from the host's settings, so that you can save its text. It fails if that text could not be read back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_create(
    world: *const SplinelayWorld,
    def: *const SplinelaySceneDef,
    scene: *mut *mut SplinelayScene,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (space, scene) = (object("world", world)?.core.space(), output("scene", scene)?);
            scene.write(hand_out(read("def", def, |def| {
                let core = def.to_core(&space)?;
                let text = c_string(core.to_checked_toml()?).into();
                Ok(SplinelayScene { text, ..SplinelayScene::new(core, &space, Warnings::default())? })
            })?));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_free(scene: *mut SplinelayScene) {
    // SAFETY: the crate's contract.
    unsafe { release(scene) }
}

/// Gives all the scene's settings, as splinelay_preset_def does for a preset. The only pointers that can be null are
/// `ground`, `start_on`, `end_on` and those of empty lists. The presets live as long as the scene. Do not free them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_def(
    scene: *const SplinelayScene,
    def: *mut SplinelaySceneDef,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let whole = SplinelaySceneDef { size: size as u32, ..object("scene", scene)?.def };
            Ok(write("def", def, size, whole)?)
        })
    }
}

/// Gives the scene as TOML in UTF-8, ending in a NUL. The text contains its presets, and so links to no preset file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_text(
    scene: *const SplinelayScene,
    text: *mut *const c_char,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (scene, text) = (object("scene", scene)?, output("text", text)?);
            let made = if scene.text.get().is_none() { scene.core.to_toml()? } else { String::new() };
            text.write(scene.text.get_or_init(|| c_string(made)).as_ptr());
            Ok(())
        })
    }
}

/// The number of warnings from reading it. They come from the splines' own steps, and from Dagor classes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_warning_count(scene: *const SplinelayScene) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { scene.as_ref() }?.warnings.count()))
}

/// Gives one of its warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_warning(
    scene: *const SplinelayScene,
    warning_index: u32,
    warning: *mut SplinelayWarning,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || Ok(write("warning", warning, size, object("scene", scene)?.warnings.get(warning_index)?)?))
    }
}
