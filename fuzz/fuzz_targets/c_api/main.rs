//! Sequences of C ABI calls: valid pointers, but any numbers, sizes, strides, enum values, and order of calls and frees.
//!
//! No call may give `SPLINELAY_STATUS_INTERNAL`, no result may hold a NaN, and each layout must equal that of a new
//! spline which was given only the calls that succeeded.
#![no_main]
#![allow(unsafe_op_in_unsafe_fn, reason = "every line is a call of the C ABI, with pointers that `Source` keeps valid")]

#[macro_use]
mod source;
mod assets;
mod results;
mod session;
mod style;

/// What `splinelay.h` declares.
mod api {
    pub use splinelay::collision::{hulls::*, rays::*};
    pub use splinelay::far::{atlas::*, cells::*};
    pub use splinelay::geometry::{buffers::*, *};
    pub use splinelay::layout::{changes::*, groups::*, queries::*, warnings::*, zones::*, *};
    pub use splinelay::mesh::{parts::*, *};
    pub use splinelay::patch::*;
    pub use splinelay::preset::{assets::*, read::*, *};
    pub use splinelay::shape::{steps::*, *};
    pub use splinelay::spline::{style::*, *};
    pub use splinelay::style::*;
    pub use splinelay::{level::*, math::*, point::*, status::*, world::*};
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // SAFETY: see the top of the file.
    unsafe { session::run(&mut source::Source::new(input)) }
});
