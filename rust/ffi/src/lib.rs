//! The C ABI. Its conventions are stated once, at the top of `include/splinelay.h` (see `splinelay.h.in`).
//!
//! Each export has the same safety contract: every pointer is null, or valid for what the header says of it.
#![allow(unsafe_code, reason = "this crate is the FFI module")]
#![allow(clippy::missing_safety_doc, reason = "the one contract is stated above")]

pub mod allocator;
mod boundary;
/// cbindgen:ignore
#[cfg(feature = "cxx")]
mod bridge;
pub mod collision;
pub mod far;
pub mod geometry;
pub mod hooks;
pub mod layout;
pub mod level;
pub mod math;
pub mod mesh;
pub mod patch;
pub mod point;
pub mod preset;
pub mod scene;
pub mod shape;
pub mod spline;
pub mod status;
pub mod style;
mod threads;
pub mod warning;
pub mod world;
