//! The C ABI. Its conventions are stated once, at the top of `include/splinelay.h` (see `cbindgen.toml`).
//!
//! Each export has the same safety contract: every pointer is null, or valid for what the header says of it.
#![allow(unsafe_code, reason = "this crate is the FFI module")]
#![allow(clippy::missing_safety_doc, reason = "the one contract is stated above")]

// In the order of the header; the blank lines keep rustfmt from sorting them.
pub mod status;

pub mod allocator;

pub mod world;

pub mod mesh;

pub mod point;

pub mod style;

pub mod level;

pub mod spline;

pub mod layout;

pub mod geometry;

pub mod collision;

pub mod far;

pub mod shape;

pub mod preset;

pub mod patch;

pub mod dagor;

mod boundary;
/// cbindgen:ignore
#[cfg(feature = "cxx")]
mod bridge;
mod math;
mod threads;
