use splinelay_core::Source;

use super::SplinelayLayout;
use crate::boundary::*;
use crate::status::*;
use crate::warning::*;

/// The number of warnings that hold for this layout, new or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_warning_count(layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, |layout| layout.warnings().len() as u32) }
}

/// Gives one of its warnings.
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
            Ok(write(
                "warning",
                warning,
                size,
                SplinelayWarning::new(source, index, item.code.c_name(), item.c_message),
            )?)
        })
    }
}
