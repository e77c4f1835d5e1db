use super::SplinelayLayout;
use crate::boundary::{Growable, found, guard, write};
use crate::status::*;

/// Where one range of a zone lies, or one stretch that its rule found: for an editor to draw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayZoneStretch {
    pub zone_index: u32,
    /// Among the zone's ranges, or -1 if its rule found it.
    pub range_index: i32,
    /// Distances, with the zone's grow. On a closed spline, `to` is past the length if it crosses the seam.
    pub from: f64,
    pub to: f64,
}

// SAFETY: numbers.
unsafe impl Growable for SplinelayZoneStretch {}

/// The number of the zones' stretches. They come in order of zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_zone_stretch_count(layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, |layout| layout.zones().len() as u32) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_zone_stretch(
    layout: *const SplinelayLayout,
    stretch_index: u32,
    stretch: *mut SplinelayZoneStretch,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let mut zones = SplinelayLayout::core(layout)?.zones();
            let item = found("stretch_index", stretch_index, zones.nth(stretch_index as usize))?;
            let (zone_index, range_index) = (item.zone as u32, item.range.map_or(-1, |range| range as i32));
            Ok(write(
                "stretch",
                stretch,
                size,
                SplinelayZoneStretch { zone_index, range_index, from: item.from, to: item.to },
            )?)
        })
    }
}
