//! Scenes from bytes.

use std::ffi::{c_char, c_void};
use std::path::Path;

use splinelay_core::{Error, HostGround};
use splinelay_formats::preset::MAX_BYTES;
use splinelay_formats::scene_file::{SceneFile, Surroundings};

use super::SplinelayScene;
use crate::boundary::*;
use crate::level::SplinelayLevel;
use crate::preset::read::{SplinelayReadInclude, ask_for_file};
use crate::status::*;
use crate::warning::{SPLINELAY_SOURCE_TEXT, Warnings};
use crate::world::SplinelayWorld;

/// How a scene's text is read.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySceneReadDef {
    pub size: u32,
    pub reserved: u32,
    /// The text's name, which stands before the line in messages. Default "scene".
    pub name: *const c_char,
    /// Finds the presets that the scene links to, and the files that a Dagor class includes. If it is null, every link
    /// is refused. Each path is relative to the scene's folder. But unlike a class, a scene may name any file, so a
    /// path may also be absolute or start with "../". Refuse such paths in a scene that you do not trust.
    pub read_file: SplinelayReadInclude,
    /// The host's pointer, which is passed to `read_file`.
    pub user: *mut c_void,
    /// The level whose ground the splines' own steps drop their points onto. If it is null, such a step gives the
    /// warning "no_ground". In that case, set up the ground that the scene describes, and read the scene again.
    pub level: *const SplinelayLevel,
}
growable!(SplinelaySceneReadDef, level);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_read_def_init(def: *mut SplinelaySceneReadDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, blank()) }
}

/// Reads a scene of at most 64 MiB from UTF-8, or from UTF-16 with a byte order mark. A null `def` takes the defaults.
/// If the text is bad, the error's message starts with NAME:LINE.
/// A mesh needs no file here, since the host finds it by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_read(
    world: *const SplinelayWorld,
    bytes: *const c_void,
    byte_count: usize,
    def: *const SplinelaySceneReadDef,
    scene: *mut *mut SplinelayScene,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (space, scene) = (object("world", world)?.core.space(), output("scene", scene)?);
            let (def, bytes) =
                (read_optional("def", def, Ok)?.unwrap_or_else(blank), copy_bytes(bytes, byte_count, MAX_BYTES)?);
            let name = Some(text(def.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "scene".to_owned());
            let read_link = &|path: &str| match def.read_file {
                None => Err("the host gave no `read_file`".to_owned()),
                read => ask_for_file((read, def.user), path, MAX_BYTES),
            };
            let parse = |ground: Option<(&dyn HostGround, _)>| {
                SceneFile::parse(Path::new(&name), &bytes, &Surroundings { read_link, ground })
            };
            let parsed = match def.level.as_ref() {
                Some(level) => level.core.with_base_ground(|ground| parse(ground.zip(Some(level.world.core.space())))),
                None => parse(None),
            };
            let (core, remarks) = parsed.map_err(|diagnostic| Error::invalid("", diagnostic.to_string()))?;
            let warnings =
                Warnings::new(SPLINELAY_SOURCE_TEXT, remarks.into_iter().map(|(code, text)| (0, code, text)));
            scene.write(hand_out(SplinelayScene::new(core, &space, warnings)?));
            Ok(())
        })
    }
}
