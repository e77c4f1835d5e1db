//! The model layer: what a host gives us. That is settings, meshes, a ground to cast rays at, and heights.

pub(crate) mod ground;
pub(crate) mod heights;
pub(crate) mod mesh;
pub mod settings;
