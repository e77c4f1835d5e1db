//! Splinelay's kernels. This crate is internal and changes freely: programs use the C header.
#![allow(dead_code)]

mod error;
mod hash;
mod jobs;
pub mod limits;
mod mesh;
pub mod settings;
mod simd;
mod space;
mod world;

pub use error::{Error, ErrorKind, Result};
pub use hash::id_from_name;
pub use jobs::{Executor, Serial};
pub use mesh::{Mesh, MeshDef, MeshPart, Pivot, Slot};
pub use simd::SimdLevel;
pub use space::{Axis, Bounds, Space, Transform, Winding};
pub use world::{World, WorldSettings};
