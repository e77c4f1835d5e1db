use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::limits::{MAX_CUSTOM_DATA, MAX_DRIVES, MAX_RANGES};
use splinelay_core::memory::Gather;
use splinelay_core::settings::{Channel, ChannelKey, CustomValue, Drive, Driven, Interval};

use super::random::SplinelayInterval;
use super::range::SplinelayStation;
use crate::boundary::*;

/// Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChannelKey {
    pub at: SplinelayStation,
    pub value: f64,
}

/// A named number along the spline, blended between its keys without overshoot.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChannel {
    pub size: u32,
    pub key_count: u32,
    /// In any order. Two at one place make a step. One whose point is gone is left out, with a warning.
    pub keys: *const SplinelayChannelKey,
    /// Required, and unique in the spline.
    pub name: *const c_char,
}
growable!(SplinelayChannel, name);

pub type SplinelayDriveTarget = u32;
pub const SPLINELAY_DRIVE_TARGET_OFFSET_Y: SplinelayDriveTarget = 0;
pub const SPLINELAY_DRIVE_TARGET_OFFSET_Z: SplinelayDriveTarget = 1;
pub const SPLINELAY_DRIVE_TARGET_OFFSET_X: SplinelayDriveTarget = 2;
/// All three axes.
pub const SPLINELAY_DRIVE_TARGET_SCALE: SplinelayDriveTarget = 3;
pub const SPLINELAY_DRIVE_TARGET_SCALE_X: SplinelayDriveTarget = 4;
pub const SPLINELAY_DRIVE_TARGET_SCALE_Y: SplinelayDriveTarget = 5;
pub const SPLINELAY_DRIVE_TARGET_SCALE_Z: SplinelayDriveTarget = 6;
const DRIVEN: [Driven; 7] =
    [Driven::OffsetY, Driven::OffsetZ, Driven::OffsetX, Driven::Scale, Driven::ScaleX, Driven::ScaleY, Driven::ScaleZ];

/// `factor` * channel + `plus` is added to an offset, or multiplies a scale.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayDrive {
    pub size: u32,
    /// Default offset Y.
    pub target: SplinelayDriveTarget,
    /// Default 1.
    pub factor: f64,
    pub plus: f64,
    /// The channel's name. If the spline lacks it, the drive is off and gives a warning.
    pub channel: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayDrive, reserved_word);

pub type SplinelayCustomKind = u32;
pub const SPLINELAY_CUSTOM_KIND_CONSTANT: SplinelayCustomKind = 0;
pub const SPLINELAY_CUSTOM_KIND_RANDOM: SplinelayCustomKind = 1;
/// Of the piece's middle from the spline's start, in centimetres.
pub const SPLINELAY_CUSTOM_KIND_DISTANCE: SplinelayCustomKind = 2;
pub const SPLINELAY_CUSTOM_KIND_CHANNEL: SplinelayCustomKind = 3;

/// One of a piece's floats for the engine's materials.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayCustomValue {
    pub size: u32,
    /// Says which of the next three is read. Default constant.
    pub kind: SplinelayCustomKind,
    pub constant: f64,
    /// Default 0 to 1.
    pub random: SplinelayInterval,
    /// The channel's name. If the spline lacks it, the value is zero and gives a warning.
    pub channel: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayCustomValue, reserved_word);

impl SplinelayChannel {
    pub(crate) unsafe fn convert(self) -> Result<Channel> {
        let stride = size_of::<SplinelayChannelKey>() as u32;
        // SAFETY: the crate's contract.
        let (name, keys) =
            unsafe { (text(self.name), Array::new("keys", self.keys, self.key_count, stride, MAX_RANGES)?) };
        let key = |(i, key): (usize, SplinelayChannelKey)| -> Result<_> {
            let at = key.at.convert("at").map_err(|error| error.within(format_args!("keys[{i}]")))?;
            Ok(ChannelKey { at, value: key.value })
        };
        Ok(Channel { name, keys: keys.values()?.into_iter().enumerate().map(key).try_gather()? })
    }
}

impl SplinelayDrive {
    pub(crate) unsafe fn list(first: *const Self, count: u32, stride: u32) -> Result<Vec<Drive>> {
        // SAFETY: the crate's contract.
        unsafe {
            Array::new("drives", first, count, stride, MAX_DRIVES)?.list(
                |Self { target, factor, plus, channel, .. }| {
                    Ok(Drive { channel: text(channel), target: choose("target", target, &DRIVEN)?, factor, plus })
                },
            )
        }
    }
}

impl SplinelayCustomValue {
    pub(super) unsafe fn list(first: *const Self, count: u32, stride: u32) -> Result<Vec<CustomValue>> {
        // SAFETY: the crate's contract.
        unsafe {
            Array::new("custom_data", first, count, stride, MAX_CUSTOM_DATA)?.list(|value| {
                let kinds = [
                    &CustomValue::Constant(value.constant),
                    &CustomValue::Random(value.random.into()),
                    &CustomValue::Distance,
                    &CustomValue::Channel(text(value.channel)),
                ];
                choose("kind", value.kind, &kinds).cloned()
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_channel_init(channel: *mut SplinelayChannel, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(channel, size, SplinelayChannel { size: 0, key_count: 0, keys: null(), name: null() }) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_drive_init(drive: *mut SplinelayDrive, size: usize) {
    let Drive { target, factor, plus, .. } = Drive::default();
    let defaults =
        SplinelayDrive { size: 0, target: value_of(target, &DRIVEN), factor, plus, channel: null(), reserved_word: 0 };
    // SAFETY: the crate's contract.
    unsafe { init(drive, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_custom_value_init(value: *mut SplinelayCustomValue, size: usize) {
    let defaults = SplinelayCustomValue {
        size: 0,
        kind: SPLINELAY_CUSTOM_KIND_CONSTANT,
        constant: 0.0,
        random: Interval::new(0.0, 1.0).into(),
        channel: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(value, size, defaults) }
}
