use super::SplinelayLayout;
use crate::boundary::*;
use crate::status::*;

/// One stretch of a zone, for an editor to draw. It is one of the zone's ranges, or a stretch that its rule has found.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayZonePart {
    /// The zone's place in the spline's list of zones. If the spline shapes the terrain, "steep_left" and "steep_right"
    /// follow that list. If it is a road, "approach", "approach_in" and "approach_out" come last.
    pub zone_index: u32,
    /// The part's place among the zone's ranges, or -1 if the zone's rule found it.
    pub range_index: i32,
    /// The distance along the spline where the part starts, in the host's units. It includes the zone's `grow`.
    pub from: f64,
    /// The distance along the spline where the part ends, in the host's units. It includes the zone's `grow`.
    /// On a closed spline, it is past the spline's length if the part crosses the seam.
    pub to: f64,
}
growable!(SplinelayZonePart, to);

/// The number of the zones' parts. They come in order of zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_zone_part_count(layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, |layout| layout.zones().len() as u32) }
}

/// Gives one of the zones' parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_zone_part(
    layout: *const SplinelayLayout,
    part_index: u32,
    part: *mut SplinelayZonePart,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let mut zones = SplinelayLayout::core(layout)?.zones();
            let item = found("part_index", part_index, zones.nth(part_index as usize))?;
            let (zone_index, range_index) = (item.zone as u32, item.range.map_or(-1, |range| range as i32));
            Ok(write("part", part, size, SplinelayZonePart { zone_index, range_index, from: item.from, to: item.to })?)
        })
    }
}
