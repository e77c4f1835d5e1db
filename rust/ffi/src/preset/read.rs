//! Presets from bytes: our own TOML, or a spline class of the Dagor Engine.

use std::ffi::{c_char, c_void};
use std::path::Path;
use std::ptr::null;

use splinelay_core::{Error, Result};
use splinelay_formats::Diagnostic;
use splinelay_formats::dagor::blk::MAX_BLK_BYTES;
use splinelay_formats::dagor::{Class, HostIncludes};
use splinelay_formats::preset::{Disabled, MAX_BYTES, Preset};

use super::SplinelayPreset;
use crate::boundary::*;
use crate::status::*;
use crate::warning::Warnings;

pub type SplinelayPresetFormat = u32;
/// Splinelay's own format, of at most 64 MiB. A text that links to another preset is refused.
pub const SPLINELAY_PRESET_FORMAT_TOML: SplinelayPresetFormat = 0;
/// A .spline.blk of the Dagor Engine, of at most 16 MiB with its includes. It gives lofts, layers and clearing.
pub const SPLINELAY_PRESET_FORMAT_DAGOR: SplinelayPresetFormat = 1;

/// The host's callback that finds a file that a Dagor class includes. It returns non-zero if it has set `bytes` and
/// `byte_count`. The library copies those bytes before it calls again.
/// `path` has forward slashes and no "..". It is relative to the same root folder as the class's name, or it starts
/// with "%name/" for one of Dagor's mounts. The host must not follow a symbolic link out of those folders.
pub type SplinelayReadInclude = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        path: *const c_char,
        bytes: *mut *const c_void,
        byte_count: *mut usize,
    ) -> u32,
>;

/// How a preset's text is read.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetReadDef {
    pub size: u32,
    /// The format of the text. Default TOML.
    pub format: SplinelayPresetFormat,
    /// The text's name, which stands before the line in messages. Default "preset".
    ///
    /// For a Dagor class, give its path within a root folder, such as "styles/road.spline.blk". Its includes may not
    /// leave that root. If you give an absolute path or a URL, the class's own folder is the root. Each include's path
    /// then starts with that folder.
    pub name: *const c_char,
    /// Finds the files that a Dagor class includes. Null refuses every include.
    pub read_include: SplinelayReadInclude,
    /// The host's pointer, which is passed to `read_include`.
    pub user: *mut c_void,
    pub reserved_word: usize,
    /// Whether lofts, layers and rows with `enabled = false` are listed among the others. Each of them then has the
    /// extra "enabled". This is for an editor that can turn items off. By default they are only extras of the preset.
    pub lists_disabled: u32,
    pub reserved: u32,
}
growable!(SplinelayPresetReadDef, reserved_word);

/// Asks the host for a file of at most `most` bytes.
pub(crate) unsafe fn ask_for_file(
    (read, user): (SplinelayReadInclude, *mut c_void),
    path: &str,
    most: usize,
) -> std::result::Result<Vec<u8>, String> {
    let (mut bytes, mut count) = (null(), 0);
    let read = read.ok_or("the host reads no includes")?;
    // SAFETY: the crate's contract.
    unsafe {
        if read(user, c_string(path).as_ptr(), &raw mut bytes, &raw mut count) == 0 {
            return Err(format!("there is no file `{path}`"));
        }
        copy_bytes(bytes, count, most).map_err(|error| error.to_string())
    }
}

impl SplinelayPresetReadDef {
    unsafe fn parse(&self, bytes: *const c_void, count: usize) -> Result<(Preset, Warnings)> {
        let refusal = |diagnostic: Box<Diagnostic>| Error::invalid("", diagnostic.to_string());
        let is_dagor = choose("def.format", self.format, &[false, true])?;
        // SAFETY: the crate's contract.
        unsafe {
            let name = Some(text(self.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "preset".to_owned());
            if !is_dagor {
                let disabled = if self.lists_disabled == 0 { Disabled::LeftOut } else { Disabled::Listed };
                let preset = Preset::parse_with(Path::new(&name), &copy_bytes(bytes, count, MAX_BYTES)?, disabled);
                return Ok((preset.map_err(refusal)?, Warnings::default()));
            }
            let bytes = copy_bytes(bytes, count, MAX_BLK_BYTES as usize)?;
            let mut includes = HostIncludes::new(&name, |path: &str| {
                ask_for_file((self.read_include, self.user), path, MAX_BLK_BYTES as usize)
            });
            let class = Class::parse(Path::new(&name), &bytes, &mut includes).map_err(refusal)?;
            Ok((class.to_preset(), Warnings::about_text(c"dagor", &class.warnings)))
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_read_def_init(def: *mut SplinelayPresetReadDef, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(def, size, blank()) }
}

/// Reads a preset from UTF-8, or from UTF-16 with a byte order mark. A null `def` takes the defaults.
/// If the text is bad, the error's message starts with NAME:LINE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_read(
    bytes: *const c_void,
    byte_count: usize,
    def: *const SplinelayPresetReadDef,
    preset: *mut *mut SplinelayPreset,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let preset = output("preset", preset)?;
            let (core, warnings) = read_optional("def", def, Ok)?.unwrap_or_else(blank).parse(bytes, byte_count)?;
            preset.write(hand_out(SplinelayPreset::new(core.into(), warnings)?));
            Ok(())
        })
    }
}
