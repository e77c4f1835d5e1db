//! Splinelay's files: scenes and meshes in, reports and glTF out.

mod diagnostic;
pub mod export;
mod files;
pub mod material;
pub mod model;
pub mod report;
pub mod scene;

pub use diagnostic::{Diagnostic, Result, byte_size, suggest};
pub use files::{Inputs, PendingFile};
