//! Dagor Engine's spline classes.

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use splinelay_core::{Error, Result};
use splinelay_formats::dagor::blk::MAX_BLK_BYTES;
use splinelay_formats::dagor::{Class, HostIncludes};

use crate::boundary::{
    Array, Growable, guard, guard_value, init, object, output, read, read_or_default, release, text,
};
use crate::mesh::SplinelayMesh;
use crate::spline::SplinelaySpline;
use crate::status::*;
use crate::world::SplinelayHandle;

/// Finds a file that a class includes, and returns non-zero if it has set `bytes` and `byte_count`. They are copied
/// before the next call. `path` has forward slashes and no "..". It starts from the same root folder as the class's
/// name, or with "%name/" for one of Dagor's mounts. The host must not follow a symbolic link out of those folders.
pub type SplinelayReadInclude = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        path: *const c_char,
        bytes: *mut *const c_void,
        byte_count: *mut usize,
    ) -> u32,
>;

/// The host's mesh for an object's name, which it still owns. Null is an error.
pub type SplinelayFindMesh =
    Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char) -> *const SplinelayMesh>;

/// The host's material for a name. Zero is none.
pub type SplinelayFindMaterial =
    Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char) -> SplinelayHandle>;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayDagorDef {
    pub size: u32,
    pub reserved: u32,
    /// The class's path within a root folder that includes may not leave, such as "styles/road.spline.blk". Given an
    /// absolute path or a URL, its own folder is the root, and stands before each include's path. Default "class".
    pub name: *const c_char,
    /// Null refuses every include.
    pub read_include: SplinelayReadInclude,
    pub user: *mut c_void,
}

/// Resolves a class's names. Each is asked for once in a call.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayDagorAssets {
    pub size: u32,
    pub reserved: u32,
    /// Either may be null, and then finds nothing.
    pub find_mesh: SplinelayFindMesh,
    pub find_material: SplinelayFindMaterial,
    pub user: *mut c_void,
}

// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayDagorDef {}
// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayDagorAssets {}

/// An immutable spline class of the Dagor Engine, converted to lofts, layers and clearing.
pub struct SplinelayDagor {
    core: Class,
    mesh_names: Vec<CString>,
    material_names: Vec<CString>,
    warnings: Vec<CString>,
}

impl Default for SplinelayDagorDef {
    fn default() -> Self {
        Self { size: 0, reserved: 0, name: null(), read_include: None, user: null_mut() }
    }
}

/// A class has no NUL in it.
fn c_string(text: impl ToString) -> CString {
    CString::new(text.to_string()).unwrap_or_default()
}

unsafe fn copy_bytes(bytes: *const c_void, count: usize) -> Result<Vec<u8>> {
    // SAFETY: the crate's contract.
    unsafe { Array::new("bytes", bytes.cast(), count.try_into().unwrap_or(u32::MAX), 1, MAX_BLK_BYTES as usize) }?
        .values()
}

impl SplinelayDagorDef {
    unsafe fn include(&self, path: &str) -> std::result::Result<Vec<u8>, String> {
        let (mut bytes, mut count) = (null(), 0);
        let read = self.read_include.ok_or("the host reads no includes")?;
        // SAFETY: the crate's contract.
        unsafe {
            if read(self.user, c_string(path).as_ptr(), &raw mut bytes, &raw mut count) == 0 {
                return Err(format!("there is no file `{path}`"));
            }
            copy_bytes(bytes, count).map_err(|error| error.to_string())
        }
    }
}

unsafe fn listed(class: *const SplinelayDagor, list: fn(&SplinelayDagor) -> &[CString], index: u32) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(list(unsafe { class.as_ref() }?).get(index as usize)?.as_ptr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_def_init(def: *mut SplinelayDagorDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, SplinelayDagorDef::default()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_assets_init(assets: *mut SplinelayDagorAssets, size: usize) {
    let defaults =
        SplinelayDagorAssets { size: 0, reserved: 0, find_mesh: None, find_material: None, user: null_mut() };
    // SAFETY: the crate's contract.
    unsafe { init(assets, size, defaults) }
}

/// Reads the text of a .spline.blk: at most 16 MiB with its includes. A null `def` takes the defaults.
/// The message for a broken one starts with NAME:LINE:COLUMN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_read(
    bytes: *const c_void,
    byte_count: usize,
    def: *const SplinelayDagorDef,
    dagor: *mut *mut SplinelayDagor,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (dagor, def) = (output("dagor", dagor)?, read_or_default("def", def, Ok)?);
            let name = Some(text(def.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "class".to_owned());
            let mut includes = HostIncludes::new(&name, |path: &str| def.include(path));
            let core = Class::parse(Path::new(&name), &copy_bytes(bytes, byte_count)?, &mut includes)
                .map_err(|diagnostic| Error::invalid("", diagnostic.to_string()))?;
            let made = SplinelayDagor {
                mesh_names: core.mesh_names().iter().map(c_string).collect(),
                material_names: core.material_names().iter().map(c_string).collect(),
                warnings: core.warnings.iter().map(c_string).collect(),
                core,
            };
            dagor.write(Arc::into_raw(Arc::new(made)).cast_mut());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_free(dagor: *mut SplinelayDagor) {
    // SAFETY: the crate's contract.
    unsafe { release(dagor) }
}

/// A sentence about a key that was not converted, or not exactly. Null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_warning(dagor: *const SplinelayDagor, index: u32) -> *const c_char {
    // SAFETY: the crate's contract.
    unsafe { listed(dagor, |class| &class.warnings, index) }
}

/// One of the meshes that the class needs. Null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_mesh_name(dagor: *const SplinelayDagor, index: u32) -> *const c_char {
    // SAFETY: the crate's contract.
    unsafe { listed(dagor, |class| &class.mesh_names, index) }
}

/// One of the materials that the class names. Null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_dagor_material_name(dagor: *const SplinelayDagor, index: u32) -> *const c_char {
    // SAFETY: the crate's contract.
    unsafe { listed(dagor, |class| &class.material_names, index) }
}

/// Replaces the spline's lofts, layers and clearing by the class's. The class may be freed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_dagor(
    spline: *mut SplinelaySpline,
    dagor: *const SplinelayDagor,
    assets: *const SplinelayDagorAssets,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (spline, class) = (object("spline", spline)?, &object("dagor", dagor)?.core);
            let SplinelayDagorAssets { find_mesh, find_material, user, .. } = read("assets", assets, Ok)?;
            let layers = class
                .layers(|name| SplinelayMesh::share(find_mesh?(user, c_string(name).as_ptr())))
                .map_err(|diagnostic| Error::invalid("assets.find_mesh", diagnostic.to_string()))?;
            let lofts = class.lofts(|name| find_material.map_or(0, |find| find(user, c_string(name).as_ptr())));
            // Reading checked all but the meshes, so only the first of these can fail.
            spline.change(|core| {
                core.set_layers(layers)?;
                core.set_lofts(lofts)?;
                core.set_clearing(class.clearing.clone())
            })
        })
    }
}
