use std::ffi::c_char;

use splinelay_core::Source;

use super::SplinelayLayout;
use crate::boundary::{Growable, found, guard, write};
use crate::status::*;

/// What a warning is about. Later releases may add more.
pub type SplinelaySource = u32;
pub const SPLINELAY_SOURCE_SPLINE: SplinelaySource = 0;
pub const SPLINELAY_SOURCE_LAYER: SplinelaySource = 1;
pub const SPLINELAY_SOURCE_ACTOR_ROW: SplinelaySource = 2;
pub const SPLINELAY_SOURCE_LOFT: SplinelaySource = 3;
pub const SPLINELAY_SOURCE_ZONE: SplinelaySource = 4;
pub const SPLINELAY_SOURCE_CHANNEL: SplinelaySource = 5;
pub const SPLINELAY_SOURCE_OVERRIDE: SplinelaySource = 6;
/// Of a shape's stack.
pub const SPLINELAY_SOURCE_STEP: SplinelaySource = 7;
/// One of a mesh's hulls.
pub const SPLINELAY_SOURCE_HULL: SplinelaySource = 8;

/// Something that the designer should know. The layout is still valid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayWarning {
    pub source: SplinelaySource,
    /// The source's place in its list; zero for the spline.
    pub index: u32,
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
            let (source, index) = match item.source {
                Source::Spline => (SPLINELAY_SOURCE_SPLINE, 0),
                Source::Layer(index) => (SPLINELAY_SOURCE_LAYER, index),
                Source::ActorRow(index) => (SPLINELAY_SOURCE_ACTOR_ROW, index),
                Source::Loft(index) => (SPLINELAY_SOURCE_LOFT, index),
                Source::Zone(index) => (SPLINELAY_SOURCE_ZONE, index),
                Source::Channel(index) => (SPLINELAY_SOURCE_CHANNEL, index),
                Source::Override(index) => (SPLINELAY_SOURCE_OVERRIDE, index),
            };
            let (code, message) = (item.code.c_name().as_ptr(), item.c_message.as_ptr());
            Ok(write("warning", warning, size, SplinelayWarning { source, index: index as u32, code, message })?)
        })
    }
}
