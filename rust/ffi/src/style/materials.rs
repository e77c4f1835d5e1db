use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::limits::MAX_SLOTS;
use splinelay_core::settings::{Handle, MaterialRange, SlotMaterial};

use super::range::SplinelayRange;
use super::zone::SplinelayZoneFilter;
use crate::boundary::*;
use crate::world::SplinelayHandle;

/// Materials by slot for the pieces in some ranges. The first rule that matches a piece wins.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMaterialRange {
    pub size: u32,
    /// Matches the pieces whose ordinal + 1 is a multiple of this. Default 1.
    pub every: u32,
    pub material_count: u32,
    pub range_count: u32,
    pub range_stride: u32,
    pub reserved: u32,
    /// Zero keeps the mesh's material. An empty list leaves the piece to the layer's materials.
    pub materials: *const SplinelayHandle,
    pub ranges: *const SplinelayRange,
    /// Narrows the ranges. Without ranges, it alone says where the rule applies. Null is none.
    pub zones: *const SplinelayZoneFilter,
    pub reserved_word: usize,
}
growable!(SplinelayMaterialRange, reserved_word);

/// One slot's material for the pieces in some ranges, on top of all other rules. A later one wins.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySlotMaterial {
    pub size: u32,
    /// Default 1.
    pub every: u32,
    /// Zero is the mesh's own material.
    pub material: SplinelayHandle,
    pub range_count: u32,
    pub range_stride: u32,
    /// Without ranges or zones the rule does nothing.
    pub ranges: *const SplinelayRange,
    /// The slot's name. An unknown one gives a warning.
    pub slot: *const c_char,
    /// Narrows the ranges. Without ranges, it alone says where the rule applies. Null is none.
    pub zones: *const SplinelayZoneFilter,
    pub reserved_word: usize,
}
growable!(SplinelaySlotMaterial, reserved_word);

pub(super) unsafe fn materials(first: *const SplinelayHandle, count: u32) -> Result<Vec<Handle>> {
    // SAFETY: the crate's contract.
    unsafe { Array::new("materials", first, count, size_of::<Handle>() as u32, MAX_SLOTS) }?.values()
}

impl SplinelayMaterialRange {
    pub(super) unsafe fn convert(self) -> Result<MaterialRange> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(MaterialRange {
                materials: materials(self.materials, self.material_count)?,
                ranges: SplinelayRange::list("ranges", self.ranges, self.range_count, self.range_stride)?,
                zones: SplinelayZoneFilter::read(self.zones)?,
                every: self.every,
            })
        }
    }
}

impl SplinelaySlotMaterial {
    pub(super) unsafe fn convert(self) -> Result<SlotMaterial> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(SlotMaterial {
                slot: text(self.slot),
                material: self.material,
                ranges: SplinelayRange::list("ranges", self.ranges, self.range_count, self.range_stride)?,
                zones: SplinelayZoneFilter::read(self.zones)?,
                every: self.every,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_material_range_init(rule: *mut SplinelayMaterialRange, size: usize) {
    let defaults = SplinelayMaterialRange {
        size: 0,
        every: MaterialRange::default().every,
        material_count: 0,
        range_count: 0,
        range_stride: 0,
        reserved: 0,
        materials: null(),
        ranges: null(),
        zones: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(rule, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_slot_material_init(rule: *mut SplinelaySlotMaterial, size: usize) {
    let defaults = SplinelaySlotMaterial {
        size: 0,
        every: SlotMaterial::default().every,
        material: 0,
        range_count: 0,
        range_stride: 0,
        ranges: null(),
        zones: null(),
        reserved_word: 0,
        slot: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(rule, size, defaults) }
}
