//! Puts a scene's splines into a level, with the host's assets in the place of its names.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};
use std::sync::Arc;

use splinelay_core::{Error, Mesh, Quoted, Result, Spline};
use splinelay_formats::preset::{HostAssets, Preset};

use super::SplinelayScene;
use crate::boundary::*;
use crate::level::SplinelayLevel;
use crate::mesh::SplinelayMesh;
use crate::preset::SplinelayPresetMesh;
use crate::spline::SplinelaySpline;
use crate::status::*;
use crate::style::{Arena, Mirror};
use crate::world::SplinelayHandle;

/// Finds the host's assets by the names that a scene has for them. Each asset that the scene uses is asked for once.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySceneAssets {
    pub size: u32,
    pub reserved: u32,
    /// Gives the host's mesh, made with the scale, forward axis and pivot of `named`. The mesh stays yours, and you may
    /// free it once the load has returned. A null mesh makes the load fail. This callback may call the library.
    pub find_mesh:
        Option<unsafe extern "C" fn(user: *mut c_void, named: *const SplinelayPresetMesh) -> *const SplinelayMesh>,
    /// Gives the host's handle for a material, or zero for none. If this callback is null, every material is zero.
    pub find_material: Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char) -> SplinelayHandle>,
    /// Does the same for an actor class. A row without a class places no actors.
    pub find_class: Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char) -> SplinelayHandle>,
    /// The host's pointer, which is passed to all three.
    pub user: *mut c_void,
}
growable!(SplinelaySceneAssets, user);

/// Remembers what the host has answered, since several presets may name one asset.
struct Asker {
    host: SplinelaySceneAssets,
    /// A mesh's key is the text of its name and its source, whose numbers have no order of their own.
    meshes: BTreeMap<String, Arc<Mesh>>,
    materials: BTreeMap<String, SplinelayHandle>,
    classes: BTreeMap<String, SplinelayHandle>,
}

fn ask(
    find: Option<unsafe extern "C" fn(*mut c_void, *const c_char) -> SplinelayHandle>,
    user: *mut c_void,
    name: &str,
) -> SplinelayHandle {
    // SAFETY: this is the host's callback, with the host's pointer.
    find.map_or(0, |find| unsafe { find(user, c_string(name).as_ptr()) })
}

impl HostAssets for Asker {
    fn mesh(&mut self, preset: &Preset, place: usize) -> Result<Arc<Mesh>> {
        let named = &preset.meshes[place];
        let key = format!("{:?}", (&named.name, &named.source));
        if let Some(mesh) = self.meshes.get(&key) {
            return Ok(mesh.clone());
        }
        let mut arena = Arena::default();
        let lent = SplinelayPresetMesh::from_core(named, &mut arena);
        // SAFETY: this is the host's callback, with the host's pointer. It returns null or a mesh.
        let found =
            self.host.find_mesh.and_then(|find| unsafe { SplinelayMesh::share(find(self.host.user, &raw const lent)) });
        let lacking = || Error::invalid("assets.find_mesh", format!("it found no mesh for {}", Quoted(&named.name)));
        found.inspect(|mesh| _ = self.meshes.insert(key, mesh.clone())).ok_or_else(lacking)
    }

    fn material(&mut self, preset: &Preset, place: usize) -> SplinelayHandle {
        let name = &preset.materials[place].0;
        *self.materials.entry(name.clone()).or_insert_with(|| ask(self.host.find_material, self.host.user, name))
    }

    fn class(&mut self, preset: &Preset, place: usize) -> SplinelayHandle {
        let name = &preset.classes[place].0;
        *self.classes.entry(name.clone()).or_insert_with(|| ask(self.host.find_class, self.host.user, name))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_assets_init(assets: *mut SplinelaySceneAssets, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(assets, size, blank()) }
}

/// Makes the scene's splines in a level, and replaces the level's network with the scene's. Rebuild the level
/// afterwards.
/// `count` must be the scene's `spline_count`, and `splines` must have room for that many. Each spline is yours to
/// free, and its user handle is its index in the scene. The call does not set up the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_load(
    scene: *const SplinelayScene,
    level: *mut SplinelayLevel,
    assets: *const SplinelaySceneAssets,
    splines: *mut *mut SplinelaySpline,
    count: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (scene, level) = (&object("scene", scene)?.core, share(level).ok_or_else(|| missing("level"))?);
            if count as usize != scene.splines.len() {
                let message = format!("expected the scene's {} splines, found {count}", scene.splines.len());
                return Err(Error::invalid("count", message).into());
            }
            let room = items_mut("splines", splines, count)?;
            let (meshes, materials, classes) = Default::default();
            let mut asker = Asker { host: read("assets", assets, Ok)?, meshes, materials, classes };
            let mut cores: Vec<_> = scene.splines.iter().map(|_| Spline::new(&level.world.core)).collect();
            let network = scene.give_to(&mut cores, &level.world.core, &mut asker)?;
            let made = |(core, index)| Arc::new(SplinelaySpline::new(level.world.clone(), core, index));
            let made: Vec<_> = cores.into_iter().zip(0..).map(made).collect();
            made.iter().try_for_each(|spline| spline.set_level(Some(&level)))?;
            level.core.set_network(network)?;
            room.iter_mut().zip(made).for_each(|(place, spline)| *place = Arc::into_raw(spline).cast_mut());
            Ok(())
        })
    }
}
