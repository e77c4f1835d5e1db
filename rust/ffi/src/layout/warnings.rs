use super::SplinelayLayout;
use crate::boundary::*;
use crate::status::*;
use crate::warning::*;

/// The number of the layout's warnings. That includes those that earlier layouts had too.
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
            let (source, index) = (source_of(item.source), item.source.index());
            Ok(write(
                "warning",
                warning,
                size,
                SplinelayWarning::new(source, index, item.code.c_name(), item.c_message),
            )?)
        })
    }
}
