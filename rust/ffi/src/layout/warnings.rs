use std::ffi::c_char;

use splinelay_core::Source;

use super::SplinelayLayout;
use crate::boundary::{Growable, found, guard, write};
use crate::status::*;

/// Something that the designer should know. The layout is still valid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayWarning {
    /// The index of the layer that it is about, or -1.
    pub layer_index: i32,
    /// The index of the actor row that it is about, or -1.
    pub row_index: i32,
    /// A fixed word, such as "step_too_small". Later releases may add more.
    pub code: *const c_char,
    /// A sentence for people.
    pub message: *const c_char,
}

// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayWarning {}

/// The number of warnings that hold for this layout, new or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_warning_count(layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, |layout| layout.warnings().len() as u32) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_warning(
    layout: *const SplinelayLayout,
    warning_index: u32,
    warning: *mut SplinelayWarning,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let mut warnings = SplinelayLayout::core(layout)?.warnings();
            let item = found("warning_index", warning_index, warnings.nth(warning_index as usize))?;
            let (layer_index, row_index) = match item.source {
                Source::Spline => (-1, -1),
                Source::Layer(index) => (index as i32, -1),
                Source::ActorRow(index) => (-1, index as i32),
            };
            let (code, message) = (item.code.c_name().as_ptr(), item.c_message.as_ptr());
            Ok(write("warning", warning, size, SplinelayWarning { layer_index, row_index, code, message })?)
        })
    }
}
