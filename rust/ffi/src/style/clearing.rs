use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::settings::Clearing;

use super::zone::SplinelayZoneFilter;
use crate::boundary::*;

/// The corridor that a spline keeps free in its level. Its lengths are in the world, whatever the spline's scale.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayClearing {
    pub size: u32,
    pub reserved: u32,
    /// The full width that is cleared of the host's scatter: see splinelay_level_cleared.
    pub width: f64,
    /// A ragged band on each side of that, the same on every rebuild.
    pub fuzz: f64,
    /// The full width of the gap in the layers, lofts and rows of splines with a lower priority.
    pub generated_width: f64,
    /// How far the corridor reaches above the path, and below it. Default 500 each.
    pub height: f64,
    pub depth: f64,
    /// Null is everywhere.
    pub zones: *const SplinelayZoneFilter,
    pub reserved_word: usize,
}
growable!(SplinelayClearing, reserved_word);

impl SplinelayClearing {
    pub(crate) unsafe fn convert(self) -> Result<Clearing> {
        let Self { width, fuzz, generated_width, height, depth, .. } = self;
        // SAFETY: the crate's contract.
        let zones = unsafe { SplinelayZoneFilter::read(self.zones) }?;
        Ok(Clearing { width, fuzz, generated_width, height, depth, zones })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clearing_init(clearing: *mut SplinelayClearing, size: usize) {
    let Clearing { width, fuzz, generated_width, height, depth, .. } = Clearing::default();
    let defaults = SplinelayClearing {
        size: 0,
        reserved: 0,
        width,
        fuzz,
        generated_width,
        height,
        depth,
        zones: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(clearing, size, defaults) }
}
