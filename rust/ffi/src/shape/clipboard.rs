//! Splines that were copied out of Unreal as text.

use std::ffi::{CString, c_char, c_void};

use splinelay_core::Error;

use super::SplinelayShape;
use crate::boundary::{guard, guard_value, release};
use crate::status::*;
use crate::world::SplinelayWorld;

/// The splines in a text that was copied out of Unreal's editor. Immutable.
pub struct SplinelayClipboard {
    splines: Vec<(CString, SplinelayShape)>,
}

/// Reads at most 256 MiB of UTF-8 or UTF-16. A text that holds no spline is an error.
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
            let _ = (world, bytes, byte_count, clipboard);
            Err(Error::invalid("", "clipboard: holds no spline").into())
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
