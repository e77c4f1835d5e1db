//! What a preset's text says beyond its settings.

use std::ffi::c_char;

use splinelay_core::Result;
use splinelay_formats::preset::Owner;

use crate::boundary::*;
use crate::style::{Arena, Mirror};

pub type SplinelayExtraOwner = u32;
pub const SPLINELAY_EXTRA_OWNER_PRESET: SplinelayExtraOwner = 0;
pub const SPLINELAY_EXTRA_OWNER_LOFT: SplinelayExtraOwner = 1;
pub const SPLINELAY_EXTRA_OWNER_LAYER: SplinelayExtraOwner = 2;
pub const SPLINELAY_EXTRA_OWNER_ACTOR_ROW: SplinelayExtraOwner = 3;
pub const SPLINELAY_EXTRA_OWNER_FILL: SplinelayExtraOwner = 4;

/// Something in a preset's text that no setting holds, such as an entry of its [materials]. Keep each extra with its
/// owner, and hand it back to splinelay_preset_create. Saving then loses nothing. If a setting writes the same key as
/// an extra, the setting wins.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPresetExtra {
    pub size: u32,
    /// What the extra belongs to: the preset itself, a loft, a layer, an actor row or a fill. Default preset.
    pub owner: SplinelayExtraOwner,
    /// The owner's place in its list. An extra whose place is past the end is dropped.
    pub index: u32,
    pub reserved: u32,
    /// The extra's name. You may read and write two kinds, and all others are the library's:
    /// - "engine.NAME.KEY" is a setting that only the engine NAME has. Its value is any text.
    /// - "enabled" has the value "false" on a loft, layer or row that is turned off.
    pub key: *const c_char,
    /// The text that the key has.
    pub value: *const c_char,
}
growable!(SplinelayPresetExtra, value);

impl Mirror for SplinelayPresetExtra {
    type Core = (Owner, String, String);

    unsafe fn to_core(self) -> Result<Self::Core> {
        let index = self.index as usize;
        let owners =
            [Owner::Preset, Owner::Loft(index), Owner::Layer(index), Owner::ActorRow(index), Owner::Fill(index)];
        // SAFETY: the crate's contract.
        unsafe { Ok((choose("owner", self.owner, &owners)?, text(self.key), text(self.value))) }
    }

    fn from_core((owner, key, value): &Self::Core, arena: &mut Arena) -> Self {
        let (owner, index) = match *owner {
            Owner::Preset => (SPLINELAY_EXTRA_OWNER_PRESET, 0),
            Owner::Loft(index) => (SPLINELAY_EXTRA_OWNER_LOFT, index),
            Owner::Layer(index) => (SPLINELAY_EXTRA_OWNER_LAYER, index),
            Owner::ActorRow(index) => (SPLINELAY_EXTRA_OWNER_ACTOR_ROW, index),
            Owner::Fill(index) => (SPLINELAY_EXTRA_OWNER_FILL, index),
        };
        Self { owner, index: index as u32, key: arena.text(key), value: arena.text(value), ..sized() }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_preset_extra_init(extra: *mut SplinelayPresetExtra, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(extra, size, blank()) }
}
