//! Splinelay's files: scenes and meshes in, reports and glTF out.

#[cfg(feature = "files")]
pub mod bake;
pub mod clipboard;
pub mod dagor;
mod diagnostic;
#[cfg(feature = "files")]
pub mod export;
#[cfg(feature = "files")]
mod files;
pub mod import;
pub mod map;
#[cfg(feature = "files")]
pub mod material;
#[cfg(feature = "files")]
pub mod model;
#[cfg(feature = "files")]
mod picture;
pub mod preset;
#[cfg(feature = "files")]
pub mod report;
#[cfg(feature = "files")]
pub mod scene;
pub mod scene_file;
#[cfg(feature = "files")]
mod stamp;
mod text;
pub mod toml_text;

pub use diagnostic::{Diagnostic, Result, byte_size, suggest};
#[cfg(feature = "files")]
pub use files::{Decoders, IncludeFolders, Inputs, PendingFile};
