//! Splines that were copied out of Unreal as text.

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::sync::Arc;

use splinelay_core::Error;
use splinelay_formats::clipboard::{self, MAX_CLIPBOARD_BYTES};
use splinelay_formats::import::NamedShape;

use super::SplinelayShape;
use crate::boundary::{Array, guard, guard_value, object, output, release};
use crate::status::*;
use crate::world::SplinelayWorld;

/// The splines in a text that was copied out of Unreal's editor. Immutable.
pub struct SplinelayClipboard {
    splines: Vec<(CString, SplinelayShape)>,
    warnings: Vec<CString>,
}

/// Reads at most 256 MiB of UTF-8, or of UTF-16 with a byte order mark. A text that holds no spline is an error.
/// The message for a broken one starts with clipboard:LINE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_read(
    world: *const SplinelayWorld,
    bytes: *const c_void,
    byte_count: usize,
    clipboard: *mut *mut SplinelayClipboard,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, result) = (object("world", world)?.core, output("clipboard", clipboard)?);
            let count = byte_count.try_into().unwrap_or(u32::MAX);
            let bytes: Vec<u8> = Array::new("bytes", bytes.cast(), count, 1, MAX_CLIPBOARD_BYTES as usize)?.values()?;
            let pasted = clipboard::parse(Path::new("clipboard"), &bytes)
                .map_err(|diagnostic| Error::invalid("", diagnostic.to_string()))?;
            let convert = |spline: NamedShape| {
                let shape = SplinelayShape::new(spline.shape.to_host(&world.space()), world, Vec::new());
                (CString::new(spline.name).unwrap_or_default(), shape)
            };
            let splines = pasted.splines.into_iter().map(convert).collect();
            let warnings =
                pasted.warnings.iter().filter_map(|warning| CString::new(warning.to_string()).ok()).collect();
            result.write(Arc::into_raw(Arc::new(SplinelayClipboard { splines, warnings })).cast_mut());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_free(clipboard: *mut SplinelayClipboard) {
    // SAFETY: the crate's contract.
    unsafe { release(clipboard) }
}

/// A spline, with its transform in the world. It belongs to the clipboard: do not free it. Null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_shape(
    clipboard: *const SplinelayClipboard,
    index: u32,
) -> *const SplinelayShape {
    // SAFETY: the crate's contract.
    guard_value(|| Some(&raw const unsafe { clipboard.as_ref() }?.splines.get(index as usize)?.1))
}

/// A spline's name, made from its actor's label. Null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_name(clipboard: *const SplinelayClipboard, index: u32) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { clipboard.as_ref() }?.splines.get(index as usize)?.0.as_ptr()))
}

/// A sentence about a spline that was left out, or whose parent was not copied with it. Null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_warning(
    clipboard: *const SplinelayClipboard,
    index: u32,
) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { clipboard.as_ref() }?.warnings.get(index as usize)?.as_ptr()))
}
