//! Splines that were copied out of Unreal as text.

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::sync::Arc;

use splinelay_core::Error;
use splinelay_core::memory::Gather;
use splinelay_formats::clipboard::{self, MAX_CLIPBOARD_BYTES};
use splinelay_formats::import::NamedShape;

use super::SplinelayShape;
use crate::boundary::*;
use crate::status::*;
use crate::warning::{SplinelayWarning, Warnings};
use crate::world::SplinelayWorld;

/// The immutable splines in a text that was copied out of Unreal's editor.
pub struct SplinelayClipboard {
    splines: Vec<(CString, Arc<SplinelayShape>)>,
    warnings: Warnings,
}

/// Reads at most 256 MiB of UTF-8, or of UTF-16 with a byte order mark. A text that holds no spline is an error.
/// If the text is broken, the error's message starts with clipboard:LINE.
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
            let (world, result) = (&object("world", world)?.core, output("clipboard", clipboard)?);
            let bytes = copy_bytes(bytes, byte_count, MAX_CLIPBOARD_BYTES as usize)?;
            let pasted = clipboard::parse(Path::new("clipboard"), &bytes)
                .map_err(|diagnostic| Error::invalid("", diagnostic.to_string()))?;
            let convert = |spline: NamedShape| {
                let shape = SplinelayShape::new(spline.shape.to_host(&world.space()), world.clone(), Vec::new());
                (c_string(spline.name), Arc::new(shape))
            };
            let splines = pasted.splines.into_iter().map(convert).gather();
            let warnings = Warnings::about_text(c"clipboard", &pasted.warnings);
            result.write(hand_out(SplinelayClipboard { splines, warnings }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_free(clipboard: *mut SplinelayClipboard) {
    // SAFETY: the crate's contract.
    unsafe { release(clipboard) }
}

/// The number of splines that it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_shape_count(clipboard: *const SplinelayClipboard) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { clipboard.as_ref() }?.splines.len() as u32))
}

/// Hands out one spline, with its transform in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_shape(
    clipboard: *const SplinelayClipboard,
    shape_index: u32,
    shape: *mut *mut SplinelayShape,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let splines = &object("clipboard", clipboard)?.splines;
            let (_, item) = found("shape_index", shape_index, splines.get(shape_index as usize))?;
            output("shape", shape)?.write(Arc::into_raw(item.clone()).cast_mut());
            Ok(())
        })
    }
}

/// One spline's name, made from its actor's label. Null if there is no such spline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_shape_name(
    clipboard: *const SplinelayClipboard,
    shape_index: u32,
) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { clipboard.as_ref() }?.splines.get(shape_index as usize)?.0.as_ptr()))
}

/// The number of warnings. Each has the code "clipboard", and says that a spline was left out, or that its parent was
/// not copied with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_warning_count(clipboard: *const SplinelayClipboard) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { clipboard.as_ref() }?.warnings.count()))
}

/// Gives one of its warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clipboard_warning(
    clipboard: *const SplinelayClipboard,
    warning_index: u32,
    warning: *mut SplinelayWarning,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            Ok(write("warning", warning, size, object("clipboard", clipboard)?.warnings.get(warning_index)?)?)
        })
    }
}
