use std::ffi::c_char;

pub type SplinelayStatus = u32;
pub const SPLINELAY_STATUS_OK: SplinelayStatus = 0;
/// A null pointer, an impossible size, an unknown enum value, NaN or a number out of range.
pub const SPLINELAY_STATUS_INVALID: SplinelayStatus = 1;
/// The result would be above the world's memory budget. Nothing large was allocated.
pub const SPLINELAY_STATUS_OVER_BUDGET: SplinelayStatus = 2;
pub const SPLINELAY_STATUS_OUT_OF_MEMORY: SplinelayStatus = 3;
pub const SPLINELAY_STATUS_CANCELLED: SplinelayStatus = 4;
/// Another call is changing the same object.
pub const SPLINELAY_STATUS_BUSY: SplinelayStatus = 5;
/// A bug in Splinelay. Please report the message.
pub const SPLINELAY_STATUS_INTERNAL: SplinelayStatus = 6;

/// Why a call failed. Frozen; it needs no initialising.
#[repr(C)]
pub struct SplinelayError {
    /// The status that the call returned.
    pub status: SplinelayStatus,
    /// The argument at fault, or the setting by its key in scene files, such as `layers[2].spacing`. It may be empty.
    pub field: [c_char; 124],
    /// A sentence for people, which starts with the field.
    pub message: [c_char; 384],
}

/// The version of the library that is linked, such as "1.2.0". SPLINELAY_VERSION is that of this header.
#[unsafe(no_mangle)]
pub extern "C" fn splinelay_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
