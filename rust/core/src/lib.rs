//! Splinelay's kernels. This crate is internal and changes freely: programs use the C header.
//!
//! Data flows one way, with a folder for each stage:
//! `settings` → `path` (fit) → `site` → `plan` → `place` → `layout` → `geometry`.

mod box_tree;
pub mod collision;
mod error;
pub mod far;
pub mod geometry;
mod hash;
mod jobs;
mod layout;
mod level;
pub mod limits;
mod loft;
pub mod memory;
mod mesh;
pub mod patch;
mod path;
mod place;
mod plan;
mod pool;
mod rope;
pub mod settings;
pub mod shape;
mod simd;
mod site;
mod space;
mod spline;
mod warning;
mod world;

pub use error::{Error, ErrorKind, Quoted, Result, suggest};
pub use hash::id_from_name;
pub use jobs::{Executor, Serial};
pub use layout::{Change, ChangeKind, Group, Layout, Run, Sample, ZoneStretch};
pub use level::{GroundHit, GroundRay, HostGround, Level};
pub use loft::LoftStretch;
pub use mesh::{HullDef, HullWarning, Mesh, MeshDef, MeshPart, Pivot, Slot};
pub use place::{Instance, Segment, SegmentEnd};
pub use plan::{Finish, PieceKind, Response};
pub use simd::SimdLevel;
pub use space::{Axis, Bounds, Space, Transform, Winding};
pub use spline::Spline;
pub use warning::{Source, Warning, WarningCode};
pub use world::{World, WorldSettings};
